"""Messages and forms as discord.py wants them."""

import asyncio
import io
from typing import Any

import discord

from bot.cogs.markdown import fitted, in_full, shortened
from bot.engine.replies.messages import Control, Message
from bot.store.records import Tone
from bot.text.markup import clip, length, plain

_DESCRIPTION = 4096
_FOOTER = 500
_ROWS = 5
_CHART_FILE = "odds.png"
_COLOURS = {
    Tone.NEUTRAL: 0x5865F2,
    Tone.GREAT: 0x1ABC9C,
    Tone.GOOD: 0x3BA55C,
    Tone.POOR: 0xF0B232,
    Tone.BAD: 0xDA373C,
    Tone.REFUSED: 0x80848E,
}
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "primary": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}


def _short(text: str, most: int) -> str:
    text = plain(text)
    return text if length(text) <= most else clip(text, most if length(text) == len(text) else most // 2)


def _view(controls: list[Control]) -> discord.ui.View:
    """It is only drawn. Presses are looked up in the journal, so discord.py is given nothing to keep."""
    view = discord.ui.View(timeout=None)
    menus = [each for each in controls if each.entries]
    buttons = [each for each in controls if not each.entries]
    for row, menu in enumerate(menus):
        options = [
            discord.SelectOption(label=_short(entry, 100), value=str(at))
            for at, entry in enumerate(menu.entries)
        ]
        most = len(options) if menu.many else 1
        view.add_item(
            discord.ui.Select(
                custom_id=menu.id,
                placeholder=_short(menu.label, 150),
                options=options,
                max_values=most,
                row=row,
            )
        )
    # Four short labels fill a phone's width.
    width = 4 if len(buttons) <= 4 * (_ROWS - len(menus)) else 5
    for place, button in enumerate(buttons):
        label, row = _short(button.label, 80), len(menus) + place // width
        view.add_item(
            discord.ui.Button(custom_id=button.id, label=label, style=_STYLES[button.style], row=row)
        )
    view.stop()
    return view


def _embed(message: Message, text: str) -> discord.Embed:
    embed = discord.Embed(description=text, colour=_COLOURS[message.tone])
    if message.small_print:
        embed.set_footer(text=_short(message.small_print, _FOOTER))
    return embed


def for_edit(message: Message) -> dict[str, Any]:
    text = fitted(message.lines, _DESCRIPTION, message.language)
    return {"embed": _embed(message, text), "view": _view(message.controls)}


async def for_send(message: Message) -> dict[str, Any]:
    whole = in_full(message.lines, _DESCRIPTION)
    text = whole or shortened(message.lines, _DESCRIPTION, message.language)
    fields: dict[str, Any] = {"embed": _embed(message, text)}
    if message.controls:
        fields["view"] = _view(message.controls)
    if users := [discord.Object(int(user)) for user in message.pings if user.isdecimal()]:
        fields["content"] = " ".join(f"<@{user.id}>" for user in users)
        fields["allowed_mentions"] = discord.AllowedMentions(users=users)
    if message.chart:
        # Imported on use, to keep the bot small at rest.
        from bot.cogs.chart import draw

        fields["files"] = [
            discord.File(io.BytesIO(await asyncio.to_thread(draw, message.chart)), _CHART_FILE)
        ]
        fields["embed"].set_image(url=f"attachment://{_CHART_FILE}")
    elif message.file:
        fields["files"] = [discord.File(io.BytesIO(message.file.content), message.file.name)]
    elif message.private and whole is None:
        fields["files"] = [discord.File(io.BytesIO(plain("\n".join(message.lines)).encode()), "in-full.txt")]
    return fields


def modal(button: Control) -> discord.ui.Modal:
    assert button.box is not None
    box = discord.ui.Modal(title=_short(button.box.title, 45), custom_id=button.id)
    for field in button.box.inputs:
        entry: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.name,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            placeholder=_short(field.hint, 100) or None,
            default=plain(field.value) or None,
            required=field.required,
        )
        box.add_item(discord.ui.Label(text=_short(field.label, 45), component=entry))
    box.stop()
    return box
