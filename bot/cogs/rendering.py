"""Messages and forms as discord.py wants them."""

import asyncio
import io
from typing import Any

import discord

from bot.cogs.markdown import fitted, in_full, shortened
from bot.markup import clip, length, plain
from bot.replies.message import Button, Message, Tone

_DESCRIPTION = 4096
_FOOTER = 500
_ROWS = 5
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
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
    "plain": discord.ButtonStyle.secondary.value,
    "primary": discord.ButtonStyle.primary.value,
    "danger": discord.ButtonStyle.danger.value,
}


def _short(text: str, most: int) -> str:
    text = plain(text)
    return text if length(text) <= most else clip(text, most if length(text) == len(text) else most // 2)


class _Rows(discord.ui.View):
    """Buttons that are only drawn. Presses are looked up in the journal, so discord.py has nothing to keep."""

    def __init__(self, buttons: list[Button]) -> None:
        super().__init__(timeout=None)
        self._buttons = buttons
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        drawn = [
            {
                "type": _BUTTON,
                "style": _STYLES[each.style],
                "label": _short(each.label, 80),
                "custom_id": each.id,
            }
            for each in self._buttons
        ]
        # Four short labels fill a phone's width.
        width = 4 if len(drawn) <= 4 * _ROWS else 5
        starts = range(0, len(drawn), width)[:_ROWS]
        return [{"type": _ROW, "components": drawn[start : start + width]} for start in starts]


def _embed(message: Message, text: str) -> discord.Embed:
    embed = discord.Embed(description=text, colour=_COLOURS[message.tone])
    if message.small_print:
        embed.set_footer(text=_short(message.small_print, _FOOTER))
    return embed


def for_edit(message: Message) -> dict[str, Any]:
    text = fitted(message.lines, _DESCRIPTION)
    return {"embed": _embed(message, text), "view": _Rows(message.buttons)}


async def for_send(message: Message) -> dict[str, Any]:
    whole = in_full(message.lines, _DESCRIPTION)
    text = whole or shortened(message.lines, _DESCRIPTION)
    fields: dict[str, Any] = {"embed": _embed(message, text)}
    if message.buttons:
        fields["view"] = _Rows(message.buttons)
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


def modal(button: Button) -> discord.ui.Modal:
    assert button.form is not None
    box = discord.ui.Modal(title=_short(button.form.title, 45), custom_id=button.id)
    for field in button.form.fields:
        entry: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.option,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            placeholder=_short(field.hint, 100) or None,
            default=plain(field.value) or None,
            required=field.required,
        )
        box.add_item(discord.ui.Label(text=_short(field.label, 45), component=entry))
    box.stop()
    return box
