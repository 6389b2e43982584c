"""What /sheet and [Fill in] need of a Soterion character."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from bot.dice.terms import total
from bot.engine.games.sheets import SheetRolls, Sheets
from bot.games.soterion import movement
from bot.games.soterion.rules.book import BOOK, OPEN_TO_ALL, named, named_class, named_skill
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.sheet import entries, grants  # noqa: F401 (it registers the game's words)
from bot.games.soterion.sheet.reader import SoterionReader
from bot.sheet_text.spelling import Sections
from bot.store.buttons import Field
from bot.text import Phrase

_HINTS: dict[str, Phrase] = {
    "class": named_class("Commoner"),
    "height": "5.5",
    "modifier": "+2",
    "initiative": "0",
    "level": "1",
}


class SoterionSheets(Sheets[SoterionCharacter]):
    reader = SoterionReader
    health_word = "hp"

    def rating_name(self, name: str) -> Phrase:
        return entries.rating_name(name)

    def sections(self, who: SoterionCharacter) -> Sections:
        return entries.sections(who)

    def in_force(self, who: SoterionCharacter) -> SoterionCharacter:
        modified = (name for name in BOOK.attributes if name in who.modifiers or who.modifier_figure(name))
        return replace(
            who,
            scores={name: who.full_score(name) for name in who.scores},
            modifiers={name: who.modifier_figure(name) for name in modified},
            skills=who.ranks,
            armor=who.armor_rating,
            initiative_bonus=total(who.initiative),
        )

    def level(self, who: SoterionCharacter) -> int | None:
        return who.level

    def derived(self, who: SoterionCharacter) -> list[Phrase]:
        return movement.derived(who)

    def in_play(self, who: SoterionCharacter) -> list[Phrase]:
        return [(self.rating_name("ar"), " ", who.armor_rating)] if who.armor_rating else []

    def rolls(self, who: SoterionCharacter) -> SheetRolls:
        return SheetRolls(
            [named_skill(skill) for skill in sorted(who.ranks)],
            [named(name) for name in BOOK.attributes if entries.attribute(who, name)],
            [named_skill(skill) for skill in sorted(OPEN_TO_ALL) if skill not in who.ranks],
        )

    def facts(self, who: SoterionCharacter) -> dict[str, Any]:
        paces = {pace: who.feet_a_round(pace) for pace in BOOK.strides}
        scores = {name: who.score(name) for name in who.scores}
        ratings = {**scores, **who.ranks, "ar": who.armor_rating, "size": who.size}
        return {
            "hp": who.hp,
            "health": who.health,
            "points": who.points,
            **paces,
            "throw": who.throw,
            "ratings": ratings,
            "initiative": total(who.initiative),
        }

    def fields(self, rating: str, specialties: Sequence[str]) -> Iterator[Field]:
        yield Field(rating, self.rating_name(rating), _HINTS.get(rating.split()[-1], "12"))
