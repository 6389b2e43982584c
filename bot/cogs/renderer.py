"""Renders messages as Components V2: one coloured container, with the controls inside it.

A lock screen shows nothing of such a message, so one that pings is sent as plain text and then edited.
"""

import asyncio
import io
import math
import re
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

import discord
from discord import ui

from bot.cogs.markdown import in_full, short, shortened, to_markdown
from bot.engine.replies.layout import BUTTONS_A_ROW, ROOM_FOR_CONTROLS, arranged
from bot.engine.replies.messages import Control, File, Message, Spent
from bot.store.records import Tone
from bot.text.markup import BOLD, HEADING, SMALL, WAITING, clip, length, plain
from bot.text.rows import columns

Item = ui.Item[ui.LayoutView]

_TEXT_LENGTH = 4000
_PLAIN_TEXT_LENGTH = 2000
_PLAIN_ROWS = 5
_ALERT_LENGTH = 150
_MOST_ALERTED = 50
"""Any more mentions would fill a plain message."""
_COMPONENTS = 40
_SMALL_PRINT_LENGTH = 250
_MOST_WAITING = 3
_ROW_COLUMNS = 36
_BUTTON_MARGINS = 4
_WAITING_ID = 1000
"""The id of the component that says what a card waits for. Discord numbers the others from 1."""
_CHART_FILE = "odds.png"
_SIGNED_ATTACHMENT = re.compile(
    r"(https://(?:cdn|media)\.discordapp\.(?:com|net)/[\w-]*attachments/[^?]+)\?.*"
)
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


def _rows(controls: list[Control]) -> Iterator[list[ui.Item[Any]]]:
    menus = [each for each in controls if each.entries]
    yield from ([_menu(menu)] for menu in menus if not menu.rare)
    buttons = [each for each in controls if not each.entries]
    # A row that wraps on a phone leaves a ragged gap, but narrower rows cost components.
    rows = _button_rows(buttons, _ROW_COLUMNS)
    components = len(controls) + len(menus) + len(rows)
    if components > ROOM_FOR_CONTROLS:
        rows = _button_rows(buttons, math.inf)
    for row in rows:
        yield [
            ui.Button(custom_id=each.id, label=short(each.label, 80), style=_STYLES[each.style])
            for each in row
        ]
    yield from ([_menu(menu)] for menu in menus if menu.rare)


def _menu(menu: Control) -> ui.Item[Any]:
    entries = options(menu.entries)
    for entry, button in zip(entries, menu.presses, strict=False):
        entry.value = button
    most = len(entries) if menu.many else 1
    return ui.Select(custom_id=menu.id, placeholder=short(menu.label, 150), options=entries, max_values=most)


def _button_rows(buttons: list[Control], widest: float) -> list[list[Control]]:
    rows: list[list[Control]] = []
    for button in buttons:
        width = sum(columns(each.label) + _BUTTON_MARGINS for each in (*rows[-1], button)) if rows else 0
        if not rows or width > widest or len(rows[-1]) == BUTTONS_A_ROW:
            rows.append([])
        rows[-1].append(button)
    return rows


def _lasting(address: str) -> str:
    """Strip the expiring signature from an attachment's link. Discord signs a bare link afresh."""
    signed = _SIGNED_ATTACHMENT.fullmatch(address)
    return signed[1] if signed else address


def _paragraphs(text: str, picture: str, spare: int) -> Iterator[Item]:
    """Yield the text's components. A blank line becomes a rule, if there are components to spare."""
    parts = ["\n".join(lines) for has_text, lines in groupby(text.split("\n"), bool) if has_text]
    if not parts or 2 * len(parts) > spare:
        parts = [text or "…"]
    first, *rest = parts
    yield ui.Section(first, accessory=ui.Thumbnail(_lasting(picture))) if picture else ui.TextDisplay(first)
    for part in rest:
        yield ui.Separator()
        yield ui.TextDisplay(part)


class Layout:
    """Renders one message. Presses are looked up in the journal, so discord.py keeps no view."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._controls = arranged(message.controls, message.language)
        self._users = [discord.Object(int(user)) for user in message.pings if user.isdecimal()]
        self._pings = " ".join(f"<@{user.id}>" for user in self._users)
        self._small_print = (
            message.small_print and f"\n-# {to_markdown(clip(message.small_print, _SMALL_PRINT_LENGTH))}"
        )
        waiting = [line for line in message.lines if line.startswith(WAITING)][:_MOST_WAITING]
        self._waiting = "\n".join(map(to_markdown, waiting))
        lines = [line for line in message.lines if line not in waiting]
        room = _TEXT_LENGTH - length(self._pings + self._small_print + self._waiting)
        self._whole = in_full(lines, room)
        self._text = shortened(lines, room, message.language) if self._whole is None else self._whole

    def _view(self, *attached: Item) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        if self._pings:
            view.add_item(ui.TextDisplay(self._pings))
        below = [*attached, *(ui.ActionRow(*row) for row in _rows(self._controls))]
        if self._waiting:
            below.insert(0, ui.TextDisplay(self._waiting, id=_WAITING_ID))
        # Besides these: the pings, the container, and a portrait's section and thumbnail.
        spare = _COMPONENTS - len(below) - len(self._controls) - 4
        # The small print is about the result, and not about a card that it carries.
        first, rule, rest = self._text.partition("\n\n")
        paragraphs = _paragraphs(first + self._small_print + rule + rest, self._message.picture, spare)
        view.add_item(ui.Container(*paragraphs, *below, accent_colour=_COLOURS[self._message.tone]))
        view.stop()
        return view

    def _plain(self) -> dict[str, Any]:
        """Render the message as plain text, whole and with working controls, since it shows until the edit."""
        message = self._message
        if message.alert:
            alert, lines = message.alert, message.lines
        else:
            alert, *lines = message.lines
        alert = clip(alert.removeprefix(HEADING).replace(BOLD, ""), _ALERT_LENGTH)
        opening = f"{self._pings} {to_markdown(alert)}\n"
        room = _PLAIN_TEXT_LENGTH - length(opening)
        text = in_full(lines, room)
        if text is None:
            text = shortened(lines, room, message.language)
        view = ui.View(timeout=None)
        for number, row in enumerate(islice(_rows(self._controls), _PLAIN_ROWS)):
            for item in row:
                item.row = number
                view.add_item(item)
        view.stop()
        return {"content": opening + text, "view": view}

    def _mentions(self) -> dict[str, Any]:
        return {"allowed_mentions": discord.AllowedMentions(users=self._users)} if self._users else {}

    def for_edit(self) -> dict[str, Any]:
        """Return the fields that replace a message, even plain text or an embed from version 0.1."""
        return self._mentions() | {"content": None, "embed": None, "view": self._view()}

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
        fields = self._mentions()
        if starts_plain(self._message):
            return fields | self._plain()
        if file is None:
            return fields | {"view": self._view()}
        upload = as_upload(file)
        shown: Item = (
            ui.MediaGallery(discord.MediaGalleryItem(upload)) if self._message.chart else ui.File(upload)
        )
        return fields | {"view": self._view(shown), "files": [upload]}


def starts_plain(message: Message) -> bool:
    """Whether the message is sent for a lock screen, and so has to be edited into its layout."""
    return 0 < len(message.pings) <= _MOST_ALERTED and not (message.file or message.chart)


def up_to_date(message: discord.Message, spent: Spent) -> ui.View | ui.LayoutView:
    """Return a message's present components, without the spent ones."""
    view_class = ui.LayoutView if message.flags.components_v2 else ui.View
    view = view_class.from_message(message)
    for item in view.walk_children():
        # Discord gives a file's address, but takes only its name.
        if isinstance(item, ui.File):
            item.media = "attachment://" + item.url.partition("?")[0].rpartition("/")[2]
    _remove_controls(view, spent.controls)
    if isinstance(view, ui.LayoutView):
        _add_note(view, spent)
    view.stop()
    return view


def _remove_controls(view: ui.View | ui.LayoutView, ids: frozenset[str]) -> None:
    for item in [*view.walk_children()]:
        if isinstance(item, ui.Select):
            item.options = [entry for entry in item.options if entry.value not in ids]
            is_spent = item.custom_id in ids or not item.options
        else:
            is_spent = isinstance(item, ui.Button) and item.custom_id in ids
        if is_spent:
            _remove(view, item)
    for item in [*view.walk_children()]:
        if isinstance(item, ui.ActionRow) and not item.children:
            _remove(view, item)


def _remove(view: ui.View | ui.LayoutView, item: ui.Item[Any]) -> None:
    holder = item.parent if isinstance(item.parent, ui.ActionRow | ui.Container) else view
    holder.remove_item(item)


def _add_note(view: ui.LayoutView, spent: Spent) -> None:
    waiting = view.find_item(_WAITING_ID)
    if waiting and not spent.still_waits:
        _remove(view, waiting)
    texts = [
        item for item in view.walk_children() if isinstance(item, ui.TextDisplay) and item.id != _WAITING_ID
    ]
    note = f"\n{to_markdown(SMALL + spent.note)}"
    if spent.note and texts and view.content_length() + length(note) <= _TEXT_LENGTH:
        texts[-1].content += note


def has_any(message: discord.Message, ids: frozenset[str]) -> bool:
    """Whether one of these controls is on the message, by itself or behind a menu."""
    for item in ui.LayoutView.from_message(message).walk_children():
        if isinstance(item, ui.Select) and any(entry.value in ids for entry in item.options):
            return True
        if isinstance(item, ui.Select | ui.Button) and item.custom_id in ids:
            return True
    return False


class _Upload(discord.File):
    def close(self) -> None:
        """Close the stream too. discord.py leaves it in a cycle, which would hold an export until the next collection."""
        super().close()
        self.fp.close()


def as_upload(file: File) -> discord.File:
    # A component finds its file by name, and Discord changes any name that isn't plain ASCII.
    name = file.name if file.name.isascii() else f"eightup.{file.name.rpartition('.')[2]}"
    return _Upload(io.BytesIO(file.content), name)


def for_edit(message: Message) -> dict[str, Any]:
    return Layout(message).for_edit()


async def for_send(message: Message) -> dict[str, Any]:
    layout = Layout(message)
    return layout.for_send(await layout.file())
