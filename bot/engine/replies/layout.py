"""Lays out a card: turns settled lines and buttons into text and controls, in one language."""

import math
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bot import limits
from bot.engine.replies.messages import Box, Control, Input, Message
from bot.engine.replies.repeats import folded
from bot.store.buttons import Button, Form
from bot.store.records import Role, StoredLine, Tone
from bot.text import Phrase, Text, quoted, word
from bot.text.markup import BOLD, HEADING, SMALL
from bot.text.rows import columns

MOST_CONTROLS = 5
_WIDEST_HEADING = 80
"""Two lines on a phone. A longer headline is only bold."""
BUTTONS_A_ROW = 4
"""Four short labels fill a phone's width."""
ROOM_FOR_CONTROLS = 30
"""Of Discord's 40 components. The rest are for the text, and for a board that may have to ride along."""


def render_lines(lines: Iterable[StoredLine], language: str) -> list[str]:
    in_order = folded(_working_last(lines))
    drawn = [_render_line(line, language) for line in in_order]
    if _opens_with_lone_headline(in_order) and columns(drawn[0]) <= _WIDEST_HEADING:
        drawn[0] = HEADING + drawn[0]
    return drawn


def _working_last(lines: Iterable[StoredLine]) -> list[StoredLine]:
    """Move each result's working below its other lines. A result ends at a headline, row or blank line."""
    in_order: list[StoredLine] = []
    working: list[StoredLine] = []
    for line in lines:
        if line.role is Role.WORKING:
            working.append(line)
            continue
        if working and (line.role in (Role.HEADLINE, Role.ROW) or not line.phrase):
            in_order += working
            working = []
        in_order.append(line)
    return in_order + working


def _opens_with_lone_headline(lines: list[StoredLine]) -> bool:
    """Whether the first line is the only headline in its paragraph."""
    if not (lines and lines[0].phrase and lines[0].role is Role.HEADLINE):
        return False
    for line in lines[1:]:
        if not line.phrase:
            break
        if line.role is Role.HEADLINE:
            return False
    return True


def _render_line(line: StoredLine, language: str) -> str:
    words = word(quoted(line.phrase) if line.role is Role.LABEL else line.phrase, language)
    if line.role is Role.WORKING and words:
        return SMALL + words
    return f"{BOLD}{words.replace(BOLD, '')}{BOLD}" if line.role is Role.HEADLINE else words


def render_control(button: Button, language: str) -> Control:
    return Control(
        id=button.id,
        label=word(button.label, language),
        style=button.style,
        box=_render_box(button.form, language) if button.form else None,
        entries=tuple([word(entry.label, language) for entry in button.entries]),
        many=button.many,
        rare=button.rare,
        under=word(button.under, language),
    )


def _render_box(form: Form, language: str) -> Box:
    inputs = tuple(
        Input(
            name=field.argument,
            label=word(field.label, language),
            hint=word(field.hint, language),
            value=word(field.value, language),
            required=field.required and not form.file,
            long=field.long,
            entries=tuple([word(entry.label, language) for entry in field.entries]),
            many=field.many,
        )
        for field in form.fields
    )
    file_label = word(Text("box.or-a-file"), language) if form.file else ""
    return Box(word(form.title, language), inputs, file_label)


def arranged(controls: list[Control], language: str) -> list[Control]:
    """Return the controls as they are shown, with the rare and the surplus in a **More** menu at the end."""
    shown = _in_their_menus(controls)
    rare = [each for each in shown if each.rare and not each.entries]
    # A menu of one entry takes more room than its button, and another tap.
    if len(shown) <= MOST_CONTROLS and len(rare) <= 1:
        return shown
    usual = [each for each in shown if not (each.rare or each.entries)]
    menus = len(shown) - len(usual) - len(rare)
    behind = usual[max(1, MOST_CONTROLS - 1 - menus) :] + rare
    if len(behind) <= 1:
        return shown
    more = _menus_of(word(Text("button.more"), language), behind, rare=True)
    moved = {each.id for each in behind}
    return [each for each in shown if each.id not in moved] + list(more)


def _in_their_menus(controls: list[Control]) -> list[Control]:
    """Gather the buttons that share an `under` label into a menu, at the position of the first."""
    shown = []
    gathered = set()
    for control in controls:
        if not control.under:
            shown.append(control)
        elif control.under not in gathered:
            gathered.add(control.under)
            together = [other for other in controls if other.under == control.under]
            # Menus are drawn above buttons, but not above the likeliest one.
            goes_last = any(other.style == "primary" for other in controls)
            shown += _menus_of(control.under, together, rare=goes_last)
    return shown


def _menus_of(label: str, buttons: list[Control], *, rare: bool) -> Iterator[Control]:
    for start in range(0, len(buttons), limits.MENU_ENTRIES):
        some = buttons[start : start + limits.MENU_ENTRIES]
        ids = tuple(each.id for each in some)
        yield Control(f"{ids[0]}+", label, entries=tuple(each.label for each in some), rare=rare, presses=ids)


def remark(phrase: Phrase, language: str, tone: Tone = Tone.NEUTRAL) -> Message:
    """Return a private message of one phrase, which must name no character."""
    return Message([word(phrase, language)], tone, private=True, language=language)


def _components(controls: list[Control]) -> int:
    """Count the Discord components that controls take. A row counts as one, and a menu fills a row."""
    menus = sum(bool(each.entries) for each in controls)
    return len(controls) + menus + math.ceil((len(controls) - menus) / BUTTONS_A_ROW)


def _fit(controls: list[Control], language: str) -> bool:
    return _components(arranged(controls, language)) <= ROOM_FOR_CONTROLS


def split_by_controls(message: Message) -> list[Message]:
    """Split a message into as many as it takes to hold all its controls."""
    if len(message.controls) <= MOST_CONTROLS or _fit(message.controls, message.language):
        return [message]
    pages: list[list[Control]] = [[]]
    for each in message.controls:
        if not _fit([*pages[-1], each], message.language):
            pages.append([])
        pages[-1].append(each)
    more = [word(Text("reply.more-buttons"), message.language)]
    first, *rest = pages
    overflow = [
        Message(more, private=message.private, controls=page, language=message.language) for page in rest
    ]
    return [replace(message, controls=first), *overflow]
