"""Traits and items, and the grants by which they change a character's figures and rolls."""

import re
from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.model.spans import Span
from bot.notation.normalize import fold
from bot.text import Phrase, Text

ADD = "add"
"""Adds to a figure, as far as its bonus type lets it stack."""
BEST = "best"
"""A figure such as armor, of which only the highest counts. An immunity is such a figure, with the amount 1."""
BONUS = "bonus"
"""Adds to the rolls in a scope: dice to a pool, or points to a total."""
REMINDER = "reminder"
"""Text that the GM applies."""

EVERY_ROLL = "all"


class Grant(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One thing that a trait, an item or an effect does, such as +2 to Defense."""

    kind: str
    """One of the four above, or one of the game's own."""
    on: str = ""
    """A figure or a scope of rolls, by its English name."""
    amount: int = 1
    type: str = ""
    """The bonus type. A grant with none always stacks."""
    text: str = ""
    when: str = ""
    """A word that the roll must have."""
    unless: tuple[str, ...] = ()
    """Scopes that the grant doesn't apply to."""


class UseKind(StrEnum):
    """The command that a use stands for."""

    ROLL = "roll"
    ATTACK = "attack"
    HEAL = "heal"
    DAMAGE = "damage"
    EFFECT = "effect"


class Use(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: UseKind
    words: str
    """The text for the command, with any costs."""
    once: Span | None = None
    spent: bool = False
    """Whether a `once` use has been made since its span last ended."""


class Source(Struct, frozen=True, omit_defaults=True, gc=False):
    """A trait or an item. The one with no name holds the bonuses that are written straight on the sheet."""

    kind: Literal["trait", "item"]
    name: str
    grants: tuple[Grant, ...] = ()
    count: int = 1
    off: bool = False
    counted: bool = False
    """Whether the item was written with a count, which tells the last potion from a wand."""
    use: Use | None = None

    @property
    def is_active(self) -> bool:
        return self.count > 0 and not self.off

    @property
    def is_consumable(self) -> bool:
        """Whether each use takes one from its count."""
        return self.counted or self.count != 1

    @property
    def is_limited(self) -> bool:
        return self.is_consumable or bool(self.use and self.use.once)

    @property
    def is_ready(self) -> bool:
        return self.is_active and not (self.use and self.use.spent)

    @property
    def attack(self) -> str:
        """The words of its attack, if it is a weapon."""
        return self.use.words if self.use and self.use.kind is UseKind.ATTACK else ""

    @property
    def changes_rolls(self) -> bool:
        return any(grant.kind not in (ADD, BEST, REMINDER) for grant in self.grants)

    @property
    def reminders(self) -> list[Text]:
        """Its reminders that name no roll, and so are about its use."""
        unscoped = (grant for grant in self.grants if grant.kind == REMINDER and not grant.on)
        return [Text("sources.reminder", name=self.name, text=grant.text) for grant in unscoped]

    @property
    def name_in_a_cost(self) -> str:
        """The name without the marks that would end a cost, or the roll that it is in."""
        return re.sub('["#;]', "_", fold(self.name))

    def renewed_by(self, span: Span) -> "Source":
        if self.use and self.use.spent and span.ends(self.use.once):
            return replace(self, use=replace(self.use, spent=False))
        return self


class Granted(Struct, frozen=True):
    """A grant in force, and where it comes from."""

    grant: Grant
    name: str
    title: Phrase
