"""The tree of a d10 roll. A tree prints as the words that were typed, which parse to the same tree."""

from dataclasses import dataclass, field
from typing import Literal

from bot.games.d10.rules.keywords import ExtraDamage, Rider


@dataclass(frozen=True)
class Part:
    typed: str = field(compare=False, kw_only=True)
    """The part's text, led by the space or sign that joins it to the previous part."""


@dataclass(frozen=True)
class Pool(Part):
    dice: int
    again: int | None = None
    """The again figure of the shorthand: the 9 of 7a9."""


@dataclass(frozen=True)
class Rating(Part):
    kind: Literal["attribute", "skill", "trait"]
    name: str
    figure: int | None


@dataclass(frozen=True)
class Specialties(Part):
    names: tuple[str, ...]
    quoted: frozenset[str] = frozenset()
    """The names to take as typed, whether or not the book lists them."""


@dataclass(frozen=True)
class Task(Part):
    name: str


@dataclass(frozen=True)
class Condition(Part):
    name: str
    figure: int | None


@dataclass(frozen=True)
class Modifier(Part):
    amount: int
    type: str | None
    changes: Literal["dice", "successes"]


@dataclass(frozen=True)
class Again(Part):
    lowest: int


@dataclass(frozen=True)
class Setting(Part):
    """A flag such as wp, or a figure such as dc4."""

    name: str
    figure: int | None


@dataclass(frozen=True)
class Tag(Part):
    """A word in square brackets: a way that the weapon can fire, or a keyword that the book doesn't list."""

    name: str


@dataclass(frozen=True)
class OnHit(Part):
    brings: Rider | ExtraDamage


@dataclass(frozen=True)
class ParsedCheck:
    """One side's words. `declare` reads them, and the rules then build a `Check` from a sheet."""

    parts: tuple[Part, ...]
    task: str | None = None
    """The task that was named, or that a Specialty implies."""

    def __str__(self) -> str:
        return "".join(part.typed for part in self.parts).strip()


@dataclass(frozen=True)
class Opponent:
    name: str | None
    """The opponent's name, or None for a typed pool."""
    check: ParsedCheck | None
    """The opponent's typed check, or None if the task decides what the opponent rolls."""
    watches: bool
    introduced_by: str = field(compare=False, default="vs")
    is_tended: bool = False
    """Whether the roll is made for this character, as first aid is, rather than against them."""

    def __str__(self) -> str:
        return " ".join(str(each) for each in (self.introduced_by, self.name, self.check) if each)


@dataclass(frozen=True)
class Contest:
    """The root of every roll's tree. An ordinary check is a contest with no `opponent`."""

    check: ParsedCheck
    opponent: Opponent | None = None
    label: str = ""

    def __str__(self) -> str:
        label = f"# {self.label}" if self.label else None
        return " ".join(str(each) for each in (self.check, self.opponent, label) if each)
