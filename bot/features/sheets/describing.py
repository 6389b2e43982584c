"""A sheet as its owner sees it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.features.fights.wording import effect_span
from bot.model.character import Character
from bot.sheet_text.reader import SheetReading
from bot.text import Phrase, Text, bold, clauses, code, commas, quoted
from bot.text.markup import clip
from bot.text.rows import in_rows

_MOST_REMARKS = 5
_MOST_NOTES = 10
_NOTES_SHOWN = 600


def described(ctx: Context, who: Character) -> Blocks:
    yield from map(Line, laid_out(ctx, who, ctx.language))


def laid_out(ctx: Context, who: Character, language: str) -> Iterator[Phrase]:
    """What changes in play comes first. An empty line parts one section from the next."""
    game, fight = ctx.game(who), ctx.fight_of(who)
    attributes, skills, *_ = game.sheets.sections(who)
    yield game.health.gauge(who)
    yield from (clauses([who.describe(effect), effect_span(effect, fight)]) for effect in who.effects)
    yield from who.afflictions
    yield from in_rows(game.sheets.counters(who), language)
    sections: dict[str, Iterable[Phrase]] = {
        "attributes": in_rows(attributes, language, most=3),
        "skills": in_rows(skills, language, most=3),
        "weapons": [
            Text("sheet.weapon-line", name=name, words=code(words)) for name, words in who.weapons.items()
        ],
        "other": in_rows(game.sheets.other_figures(who), language),
    }
    for section, rows in sections.items():
        if lines := [*rows]:
            yield from ("", bold(Text(f"sheet.section.{section}")), *lines)


def remarks(reading: SheetReading[Any]) -> Blocks:
    """Whatever in a paste may not have been read as it was meant."""
    yield from map(Line, reading.doubts[:_MOST_REMARKS])
    if notes := reading.notes:
        shown = commas(quoted(_opening(line)) for line in notes[:_MOST_NOTES])
        yield Line(Text("sheet.kept", count=len(notes), lines=(shown, "…") if notes[_MOST_NOTES:] else shown))


def _opening(line: str) -> str:
    return re.sub(" [A-Za-z]+…$", "…", clip(line, 24))


def notes_of(who: Character) -> Blocks:
    """Their start. An export has them whole."""
    if who.notes:
        yield from map(
            Line, ("", bold(Text("sheet.section.notes")), *clip(who.notes, _NOTES_SHOWN).split("\n"))
        )
        yield Line(Text("sheet.more-notes") if len(who.notes) > _NOTES_SHOWN else None)
