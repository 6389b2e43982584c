"""A sheet as its owner sees it."""

from typing import Any

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.features.fights.wording import effect_span
from bot.model.character import Character
from bot.sheet_text.reader import SheetReader
from bot.text import Phrase, Text, bold, clauses, code, commas, quoted

_MOST_REMARKS = 5
_MOST_HEADINGS = 10


def described(ctx: Context, who: Character) -> Blocks:
    game, fight = ctx.game(who), ctx.fight_of(who)
    attributes, skills, other, _ = game.sheets.sections(who)
    sections: dict[str, list[Phrase]] = {
        "health": [game.health.with_state(who)],
        "effects": [
            *(clauses([who.describe(effect), effect_span(effect, fight)]) for effect in who.effects),
            *who.afflictions,
        ],
        "attributes": [commas(attributes)],
        "skills": [commas(skills)],
        "other": [commas(other)],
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
    if skipped := reading.skipped:
        shown = commas(map(quoted, skipped[:_MOST_HEADINGS]))
        yield Line(Text("sheet.skipped", lines=(shown, "…") if len(skipped) > _MOST_HEADINGS else shown))
