"""Messages as Components V2: one coloured container, with the controls inside it."""

import asyncio
import io
import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.cogs.markdown import in_full, short, shortened, to_markdown
from bot.engine.replies.drawing import BUTTONS_A_ROW, ROOM_FOR_CONTROLS
from bot.engine.replies.messages import Control, File, Message
from bot.store.records import Tone
from bot.text.markup import clip, length, plain
from bot.text.rows import columns

Item = ui.Item[ui.LayoutView]

_TEXT = 4000
_COMPONENTS = 40
_SMALL_PRINT = 250
_ROW_COLUMNS = 36
_BUTTON_MARGINS = 4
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


def options(entries: tuple[str, ...], picked: str = "") -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=short(entry, 100), value=str(place), default=str(place) in picked.split(",")
        )
        for place, entry in enumerate(entries)
    ]


def _rows(controls: list[Control]) -> Iterator[Item]:
    for menu in (each for each in controls if each.entries):
        most = len(menu.entries) if menu.many else 1
        hint = short(menu.label, 150)
        yield ui.ActionRow(
            ui.Select(custom_id=menu.id, placeholder=hint, options=options(menu.entries), max_values=most)
        )
    buttons = [each for each in controls if not each.entries]
    # A row that wraps on a phone leaves a ragged gap, but narrower rows cost components.
    rows = _button_rows(buttons, _ROW_COLUMNS)
    if 2 * len(controls) - len(buttons) + len(rows) > ROOM_FOR_CONTROLS:
        rows = _button_rows(buttons, math.inf)
    for row in rows:
        yield ui.ActionRow(
            *(
                ui.Button(custom_id=each.id, label=short(each.label, 80), style=_STYLES[each.style])
                for each in row
            )
        )


def _button_rows(buttons: list[Control], widest: float) -> list[list[Control]]:
    rows: list[list[Control]] = []
    for button in buttons:
        width = sum(columns(each.label) + _BUTTON_MARGINS for each in (*rows[-1], button)) if rows else 0
        if not rows or width > widest or len(rows[-1]) == BUTTONS_A_ROW:
            rows.append([])
        rows[-1].append(button)
    return rows


def _paragraphs(text: str, picture: str, spare: int) -> Iterator[Item]:
    """A blank line becomes a rule, if there are components to spare."""
    parts = ["\n".join(lines) for said, lines in groupby(text.split("\n"), bool) if said]
    first, *rest = parts if parts and 2 * len(parts) <= spare else [text or "…"]
    yield ui.Section(first, accessory=ui.Thumbnail(picture)) if picture else ui.TextDisplay(first)
    for part in rest:
        yield ui.Separator()
        yield ui.TextDisplay(part)


class Layout:
    """One message. Presses are looked up in the journal, so discord.py is given nothing to keep."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._users = [discord.Object(int(user)) for user in message.pings if user.isdecimal()]
        self._pings = " ".join(f"<@{user.id}>" for user in self._users)
        self._small_print = (
            message.small_print and f"\n-# {to_markdown(clip(message.small_print, _SMALL_PRINT))}"
        )
        room = _TEXT - length(self._pings + self._small_print)
        self._whole = in_full(message.lines, room)
        self._text = shortened(message.lines, room, message.language) if self._whole is None else self._whole

    def _view(self, *attached: Item) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        if self._pings:
            view.add_item(ui.TextDisplay(self._pings))
        below = [*attached, *_rows(self._message.controls)]
        # Besides these: the pings, the container, and a portrait's section and thumbnail.
        spare = _COMPONENTS - len(below) - len(self._message.controls) - 4
        # The small print is about the result, and not about a card that it carries.
        first, rule, rest = self._text.partition("\n\n")
        paragraphs = _paragraphs(first + self._small_print + rule + rest, self._message.picture, spare)
        view.add_item(ui.Container(*paragraphs, *below, accent_colour=_COLOURS[self._message.tone]))
        view.stop()
        return view

    def for_edit(self) -> dict[str, Any]:
        """The message may still be an embed from version 0.1."""
        return {"content": None, "embed": None, "view": self._view()}

    async def file(self) -> File | None:
        message = self._message
        if message.chart:
            # Imported on use, to keep the bot small at rest.
            from bot.cogs.chart import draw

            return File(_CHART_FILE, await asyncio.to_thread(draw, message.chart))
        if message.private and self._whole is None and not message.file:
            return File("in-full.txt", plain("\n".join(message.lines)).encode())
        return message.file

    def for_send(self, file: File | None) -> dict[str, Any]:
        fields: dict[str, Any] = (
            {"allowed_mentions": discord.AllowedMentions(users=self._users)} if self._users else {}
        )
        if file is None:
            return fields | {"view": self._view()}
        upload = as_upload(file)
        shown: Item = (
            ui.MediaGallery(discord.MediaGalleryItem(upload)) if self._message.chart else ui.File(upload)
        )
        return fields | {"view": self._view(shown), "files": [upload]}


def as_upload(file: File) -> discord.File:
    # A component finds its file by name, and Discord changes any name that isn't plain ASCII.
    name = file.name if file.name.isascii() else f"eightup.{file.name.rpartition('.')[2]}"
    return discord.File(io.BytesIO(file.content), name)


def for_edit(message: Message) -> dict[str, Any]:
    return Layout(message).for_edit()


async def for_send(message: Message) -> dict[str, Any]:
    layout = Layout(message)
    return layout.for_send(await layout.file())
