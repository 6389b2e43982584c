"""The part of a sheet that fits on one phone screen."""

import math
from typing import NamedTuple

from bot.engine.context import Context
from bot.features.sheets.layout import heading, worded
from bot.model.character import Character
from bot.text import Phrase, Text, commas
from bot.text.markup import clip
from bot.text.rows import columns

# About what a screen of 390 by 844 pixels has room for above five controls.
_LINES = 17
_COLUMNS = 36
_LINES_KEPT_FOR_WEAPONS = 5
_MOST_NAMES = 6


class FirstScreen(NamedTuple):
    sections: dict[str, list[Phrase]]
    left_out: list[Phrase]
    """The titles of the sections that are missing, or cut short."""


def first_screen(ctx: Context, who: Character, sections: dict[str, list[Phrase]]) -> FirstScreen:
    """Fill one screen with as much health and weapons as fits, then each section that fits whole."""
    screen = FirstScreen({}, [])
    room = _LINES
    if who.is_npc:
        # Whoever runs a foe rolls from the menus, but has to remember its traits.
        first = {name: sections[name] for name in ("health", "weapons", "traits") if name in sections}
        sections = first | sections
    for section, rows in sections.items():
        allowed = room - (_LINES_KEPT_FOR_WEAPONS if section == "health" else 1)
        fitting = _fitting(ctx, rows, allowed)
        is_whole = len(fitting) == len(rows)
        if not is_whole:
            screen.left_out.append(_title(who, section))
        if fitting and (is_whole or section in ("health", "weapons")):
            screen.sections[section] = fitting
            heading_lines = 0 if section == "health" else 1
            room -= heading_lines + sum(_height(ctx, row) for row in fitting)
    return screen


def _height(ctx: Context, row: Phrase) -> int:
    return max(1, math.ceil(columns(worded(ctx, row, ctx.language)) / _COLUMNS))


def _fitting(ctx: Context, rows: list[Phrase], room: int) -> list[Phrase]:
    for count, row in enumerate(rows):
        room -= _height(ctx, row)
        if room < 0:
            return rows[:count]
    return rows


def _title(who: Character, section: str) -> Phrase:
    """Return the title of a left-out section, naming its traits or items as a reminder."""
    names = [
        clip(each.name, 16) for each in who.named_sources if f"{each.kind}s" == section and not each.attack
    ]
    if not names:
        return heading(section)
    more = "…" if len(names) > _MOST_NAMES else ""
    return Text("sheet.section-of", section=heading(section), names=(commas(names[:_MOST_NAMES]), more))
