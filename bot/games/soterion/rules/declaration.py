"""A Soterion roll as it was asked for, before any sheet is read."""

from msgspec import Struct

from bot.dice import Formula
from bot.games.soterion.rules.book import WORDS


class Declaration(Struct, frozen=True, kw_only=True):
    skill: str | None = None
    attribute: str | None = None
    """The attribute of an attribute check."""
    scores: dict[str, int] = {}
    """Scores typed in the roll, which win over the sheet's."""
    plus: tuple[str, ...] = ()
    """Attributes whose modifiers are added."""
    bonuses: tuple[int, ...] = ()
    figures: dict[str, int] = {}
    """tn, rank, harder, easier and a target's figures."""
    choices: dict[str, str] = {}
    """One word from each set: difficulty, called, motion, wind, range, size, target-size, harm."""
    flags: frozenset[str] = frozenset()
    """Such as final, dark and behind."""
    feet: float | None = None
    ranges: tuple[float, ...] | None = None
    damage: Formula | None = None
    resisted: Formula | None = None
    """The damage to the roller that a success halves."""
    opponent: str = ""
    """All that follows `vs`. Only the table can tell where its name ends."""

    @property
    def attack_words(self) -> list[str]:
        """Those of its words that only an attack has."""
        given = {"feet": self.feet, "ranges": self.ranges, "dmg": self.damage}
        return [
            *(
                among if among in WORDS else word
                for among, word in self.choices.items()
                if among != "difficulty" and not (among == "harm" and self.resisted)
            ),
            *(word for word in (*self.figures, *sorted(self.flags)) if WORDS[word].attack),
            *(word for word, value in given.items() if value is not None),
        ]
