"""A sheet as its owner sees it."""

import re
from typing import Any

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.features.fights.wording import effect_span
from bot.model.character import Character
from bot.sheet_text.reader import SheetReader
from bot.text import Phrase, Text, bold, clauses, code, commas, quoted
from bot.text.markup import clip

_MOST_REMARKS = 5
_MOST_NOTES = 10
_NOTES_SHOWN = 600


def described(ctx: Context, who: Character) -> Blocks:
    game, fight = ctx.game(who), ctx.fight_of(who)
    attributes, skills, other, *_ = game.sheets.sections(who)
    sections: dict[str, list[Phrase]] = {
        "health": [game.health.with_state(who)],
        "effects": [
            *(clauses([who.describe(effect), effect_span(effect, fight)]) for effect in who.effects),
            *who.afflictions,
        ],
        "attributes": [commas(attributes)],
        "skills": [commas(skills)],
        "other": [commas(other)],
        "counters": [commas(game.sheets.counters(who))],
        "derived": game.sheets.derived(who),
        "weapons": [(name, ": ", code(words)) for name, words in who.weapons.items()],
    }
    for section, lines in sections.items():
        if any(lines):
            yield Line((bold(Text(f"sheet.section.{section}")), " ", lines[0]))
            yield from map(Line, lines[1:])


def remarks(reading: SheetReader[Any]) -> Blocks:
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
        first, *rest = clip(who.notes, _NOTES_SHOWN).split("\n")
        yield Line((bold(Text("sheet.section.notes")), " ", first))
        yield from map(Line, rest)
        yield Line(Text("sheet.more-notes") if len(who.notes) > _NOTES_SHOWN else None)
