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
    """All that follows `vs`. Only a command that knows the characters can tell where the name ends."""

    @property
    def attack_words(self) -> list[str]:
        """The words of this roll that only an attack has."""
        words = []
        for among, word in self.choices.items():
            if among == "difficulty" or (among == "harm" and self.resisted):
                continue
            words.append(among if among in WORDS else word)
        words += [word for word in (*self.figures, *sorted(self.flags)) if WORDS[word].attack]
        given = {"feet": self.feet, "ranges": self.ranges, "dmg": self.damage}
        words += [word for word, value in given.items() if value is not None]
        return words
