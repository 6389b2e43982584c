"""Renders messages as Components V2: one coloured container, with the controls inside it.

A lock screen shows nothing of such a message, so one that pings is sent as plain text and then edited.
"""

import asyncio
import re
from itertools import groupby

import discord

from bot.cogs import components
from bot.cogs.components import Component
from bot.cogs.markdown import fitted, in_full, shortened, to_markdown
from bot.cogs.routes import Fields
from bot.engine.replies.layout import arranged
from bot.engine.replies.messages import File, Message
from bot.store.records import Tone
from bot.text.markup import BOLD, HEADING, WAITING, clip, length, plain

_PLAIN_TEXT_LENGTH = 2000
_PLAIN_ROWS = 5
_ALERT_LENGTH = 150
_MOST_ALERTED = 50
"""Any more mentions would fill a plain message."""
_COMPONENTS = 40
_SMALL_PRINT_LENGTH = 250
_MOST_WAITING = 3
_CHART_FILE = "odds.png"
_SIGNED_ATTACHMENT = re.compile(
    r"(https://(?:cdn|media)\.discordapp\.(?:com|net)/[\w-]*attachments/[^?]+)\?.*"
)
_PRIVATE = discord.MessageFlags.ephemeral.flag
_LAID_OUT = discord.MessageFlags.components_v2.flag
_COLOURS = {
    Tone.NEUTRAL: 0x5865F2,
    Tone.GREAT: 0x1ABC9C,
    Tone.GOOD: 0x3BA55C,
    Tone.POOR: 0xF0B232,
    Tone.BAD: 0xDA373C,
    Tone.REFUSED: 0x80848E,
}


def _fields(flags: int, pinged: list[str], **content: object) -> Fields:
    """Return a message's JSON. Every message is made here, so none can ping anyone but those `pinged`."""
    return {"flags": flags, "allowed_mentions": {"parse": [], "users": pinged}, **content}


def _listing(file: File) -> list[dict[str, object]]:
    return [{"id": 0, "filename": file.name}]


def _lasting(address: str) -> str:
    """Strip the expiring signature from an attachment's link. Discord signs a bare link afresh."""
    signed = _SIGNED_ATTACHMENT.fullmatch(address)
    return signed[1] if signed else address


def _paragraphs(text: str, picture: str, spare: int) -> list[Component]:
    """Return the text's components. A blank line becomes a rule, if there are components to spare."""
    parts = ["\n".join(lines) for has_text, lines in groupby(text.split("\n"), bool) if has_text]
    if not parts or 2 * len(parts) > spare:
        parts = [text or "…"]
    first = components.text(parts[0])
    if picture:
        portrait = {"type": components.THUMBNAIL, "media": {"url": _lasting(picture)}}
        first = {"type": components.SECTION, "components": [first], "accessory": portrait}
    paragraphs = [first]
    for part in parts[1:]:
        paragraphs += [{"type": components.SEPARATOR}, components.text(part)]
    return paragraphs


class Layout:
    """Renders one message."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._controls = arranged(message.controls, message.language)
        self._pinged = [user for user in message.pings if user.isdecimal()]
        self._pings = " ".join([f"<@{user}>" for user in self._pinged])
        self._small_print = (
            message.small_print and f"\n-# {to_markdown(clip(message.small_print, _SMALL_PRINT_LENGTH))}"
        )
        waiting = [line for line in message.lines if line.startswith(WAITING)][:_MOST_WAITING]
        lines = [line for line in message.lines if line not in waiting]
        room = components.TEXT_LENGTH - length(self._pings + self._small_print)
        # A long list of names would otherwise leave no room for the card itself.
        self._waiting = fitted(waiting, room // 2, message.language)
        room -= length(self._waiting)
        self._whole = in_full(lines, room)
        self._text = shortened(lines, room, message.language) if self._whole is None else self._whole

    def _components(self, *attached: Component) -> list[Component]:
        below = [*attached, *components.rows(self._controls)]
        if self._waiting:
            below.insert(0, components.text(self._waiting) | {"id": components.WAITING_ID})
        # Besides these: the pings, the container, and a portrait's section and thumbnail.
        spare = _COMPONENTS - len(below) - len(self._controls) - 4
        # The small print is about the result, and not about a card that it carries.
        first, rule, rest = self._text.partition("\n\n")
        paragraphs = _paragraphs(first + self._small_print + rule + rest, self._message.picture, spare)
        card = {
            "type": components.CONTAINER,
            "accent_color": _COLOURS[self._message.tone],
            "components": paragraphs + below,
        }
        return [components.text(self._pings), card] if self._pings else [card]

    def _plain_text(self) -> str:
        """Render the whole message as plain text, which shows until the edit."""
        message = self._message
        if message.alert:
            alert, lines = message.alert, message.lines
        else:
            alert, *lines = message.lines
        alert = clip(alert.removeprefix(HEADING).replace(BOLD, ""), _ALERT_LENGTH)
        opening = f"{self._pings} {to_markdown(alert)}\n"
        return opening + fitted(lines, _PLAIN_TEXT_LENGTH - length(opening), message.language)

    def for_edit(self) -> Fields:
        """Return the fields that replace a message, even plain text or an embed from version 0.1."""
        return _fields(_LAID_OUT, self._pinged, content=None, embeds=[], components=self._components())

    async def file(self) -> File | None:
        message = self._message
        if message.chart:
            # Imported on use, to keep the bot small at rest.
            from bot.cogs.chart import draw

            return File(_CHART_FILE, await asyncio.to_thread(draw, message.chart))
        if message.file is None:
            is_cut_short = message.private and self._whole is None
            return File("in-full.txt", plain("\n".join(message.lines)).encode()) if is_cut_short else None
        if message.file.name.isascii():
            return message.file
        # A component finds its file by name, and Discord changes any name that isn't plain ASCII.
        return File(f"eightup.{message.file.name.rpartition('.')[2]}", message.file.content)

    def for_send(self, file: File | None = None) -> Fields:
        privacy = _PRIVATE if self._message.private else 0
        if starts_plain(self._message):
            controls = components.rows(self._controls)[:_PLAIN_ROWS]
            return _fields(privacy, self._pinged, content=self._plain_text(), components=controls)
        if file is None:
            return _fields(privacy | _LAID_OUT, self._pinged, components=self._components())
        shown: Component
        if self._message.chart:
            shown = {"type": components.GALLERY, "items": [{"media": components.attachment(file.name)}]}
        else:
            shown = {"type": components.FILE, "file": components.attachment(file.name)}
        return _fields(
            privacy | _LAID_OUT, self._pinged, components=self._components(shown), attachments=_listing(file)
        )


def starts_plain(message: Message) -> bool:
    """Whether the message is sent for a lock screen, and so has to be edited into its layout."""
    return 0 < len(message.pings) <= _MOST_ALERTED and not (message.file or message.chart)


def for_edit(message: Message) -> Fields:
    return Layout(message).for_edit()


def private_line(line: str) -> Fields:
    return _fields(_PRIVATE, [], content=line)


def bare_file(file: File, *, private: bool) -> Fields:
    return _fields(_PRIVATE if private else 0, [], attachments=_listing(file))


def with_components(message: discord.Message, present: list[Component]) -> Fields:
    """Return the fields that change only a message's components."""
    return _fields(message.flags.value & _LAID_OUT, [], components=present)
