"""Words settled lines and buttons for one reader, in one language."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.replies.folding import folded
from bot.engine.replies.messages import Box, Control, Input, Message
from bot.store.buttons import Button
from bot.store.records import Role, Said, Tone
from bot.text import Phrase, Text, quoted, word
from bot.text.markup import BOLD

BUTTONS_A_ROW = 4
"""Four short labels fill a phone's width."""
ROOM_FOR_CONTROLS = 30
"""Of Discord's 40 components. The rest are for the text, and for a board that may have to ride along."""


def worded(lines: Iterable[Said], language: str) -> list[str]:
    return [_line(said, language) for said in folded(lines)]


def _line(said: Said, language: str) -> str:
    words = word(quoted(said.phrase) if said.role is Role.LABEL else said.phrase, language)
    return f"{BOLD}{words.replace(BOLD, '')}{BOLD}" if said.role is Role.HEADLINE else words


def control(button: Button, language: str) -> Control:
    box = None
    if form := button.form:
        inputs = tuple(
            Input(
                field.argument,
                word(field.label, language),
                word(field.hint, language),
                word(field.value, language),
                field.required,
                field.long,
                tuple([word(entry.label, language) for entry in field.entries]),
                field.many,
            )
            for field in form.fields
        )
        box = Box(word(form.title, language), inputs)
    entries = tuple([word(entry.label, language) for entry in button.entries])
    return Control(button.id, word(button.label, language), button.style, box, entries, button.many)


def remark(phrase: Phrase, language: str, tone: Tone = Tone.NEUTRAL) -> Message:
    """A private message that tells of no character."""
    return Message([word(phrase, language)], tone, private=True, language=language)


def _components(controls: list[Control]) -> int:
    """A row counts as one, and a menu fills a row."""
    menus = sum(bool(each.entries) for each in controls)
    return len(controls) + menus + math.ceil((len(controls) - menus) / BUTTONS_A_ROW)


def within_control_limit(message: Message) -> list[Message]:
    """The message, and as many more as it takes to lose none of its controls."""
    pages: list[list[Control]] = [[]]
    for each in message.controls:
        if _components([*pages[-1], each]) > ROOM_FOR_CONTROLS:
            pages.append([])
        pages[-1].append(each)
    if len(pages) == 1:
        return [message]
    more = [word(Text("reply.more-buttons"), message.language)]
    return [
        replace(message, controls=pages[0]),
        *(
            Message(more, private=message.private, controls=page, language=message.language)
            for page in pages[1:]
        ),
    ]
