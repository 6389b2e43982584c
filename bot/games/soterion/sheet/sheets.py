"""What /sheet and [Fill in] need of a Soterion character."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.engine.games.sheets import SheetRolls, Sheets
from bot.games.soterion import movement
from bot.games.soterion.rules.book import BOOK, OPEN_TO_ALL, named, named_class, named_skill
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.sheet import entries
from bot.games.soterion.sheet.reader import SoterionReader
from bot.sheet_text.writing import Sections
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

    def derived(self, who: SoterionCharacter) -> list[Phrase]:
        return movement.derived(who)

    def rolls(self, who: SoterionCharacter) -> SheetRolls:
        return SheetRolls(
            [named_skill(skill) for skill in sorted(who.skills)],
            [named(name) for name in BOOK.attributes if entries.attribute(who, name)],
            [named_skill(skill) for skill in sorted(OPEN_TO_ALL) if skill not in who.skills],
        )

    def facts(self, who: SoterionCharacter) -> dict[str, Any]:
        paces = {pace: who.feet_a_round(pace) for pace in BOOK.strides}
        return {"hp": who.hp, "health": who.health, "points": who.points, **paces, "throw": who.throw}

    def fields(self, rating: str, specialties: Sequence[str]) -> Iterator[Field]:
        yield Field(rating, self.rating_name(rating), _HINTS.get(rating.split()[-1], "12"))
