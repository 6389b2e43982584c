"""The tree of a Soterion roll. A tree prints as the words that were typed, which parse to the same tree."""

from dataclasses import dataclass, field

from bot.dice import Formula


@dataclass(frozen=True)
class Part:
    typed: str = field(compare=False, kw_only=True)


@dataclass(frozen=True)
class Dice(Part):
    """The 3d8 that every roll is made with, typed or not."""


@dataclass(frozen=True)
class Skill(Part):
    name: str
    """The full name, with any kind: Craft (Smithing)."""
    rank: int | None


@dataclass(frozen=True)
class Attribute(Part):
    name: str
    score: int | None


@dataclass(frozen=True)
class Added(Part):
    """An attribute whose modifier is added to the roll, as in +agility."""

    name: str


@dataclass(frozen=True)
class Modifier(Part):
    amount: int


@dataclass(frozen=True)
class Choice(Part):
    among: str
    name: str


@dataclass(frozen=True)
class Setting(Part):
    """A flag such as behind, or a figure such as tn21."""

    name: str
    figure: int | None


@dataclass(frozen=True)
class Distance(Part):
    feet: float


@dataclass(frozen=True)
class Ranges(Part):
    ends: tuple[float, ...]


@dataclass(frozen=True)
class Damage(Part):
    name: str
    """`dmg` for damage that is dealt, or `resist` for damage that is taken."""
    formula: Formula


@dataclass(frozen=True)
class Versus(Part):
    opponent: str


@dataclass(frozen=True)
class Roll:
    parts: tuple[Part, ...]
    label: str = ""

    def __str__(self) -> str:
        # A comma keeps the +2 of `dmg 1d8, +2` on the roll.
        words = [
            part.typed + ("," if isinstance(part, Damage) and isinstance(following, Modifier) else "")
            for part, following in zip(self.parts, [*self.parts[1:], None], strict=False)
        ]
        return " ".join([*words, "#", self.label] if self.label else words)

    def disclosed(self) -> "Roll":
        """Return the roll without anything that tells how hard it is."""
        return Roll(tuple(part for part in self.parts if isinstance(part, Dice | Skill | Attribute)))

    def weapon(self) -> "Roll":
        """Return the parts that describe the weapon, without the circumstances of this attack."""
        return Roll(tuple(filter(_is_of_the_weapon, self.parts)))


def _is_of_the_weapon(part: Part) -> bool:
    match part:
        case Setting(name="rank") | Choice(among="harm"):
            return True
    return isinstance(part, Dice | Skill | Attribute | Added | Ranges | Damage)
