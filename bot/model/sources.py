"""Whatever changes a character's figures: a source has a name, and holds grants."""

from typing import Literal

from msgspec import Struct

from bot.text import Phrase

ADD = "add"
"""Adds to a figure, as far as its bonus type lets it stack."""
BEST = "best"
"""A figure such as armor, of which only the highest counts. An immunity is one of 1."""
BONUS = "bonus"
"""Adds to the rolls in a scope: dice to a pool, or points to a total."""
REMINDER = "reminder"
"""Text that the GM applies."""

EVERY_ROLL = "all"


class Grant(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    kind: str
    """One of the four above, or one of the game's own."""
    on: str = ""
    """A figure or a scope of rolls, by its English name."""
    amount: int = 1
    type: str = ""
    """Its bonus type. With none, it always stacks."""
    text: str = ""
    when: str = ""
    """A word that the roll must have."""
    unless: tuple[str, ...] = ()
    """Scopes that it spares."""


class Source(Struct, frozen=True, omit_defaults=True, gc=False):
    """A trait or an item. The one with no name holds the bonuses that are written straight on the sheet."""

    kind: Literal["trait", "item"]
    name: str
    grants: tuple[Grant, ...] = ()
    count: int = 1
    off: bool = False

    @property
    def is_active(self) -> bool:
        return self.count > 0 and not self.off


class Granted(Struct, frozen=True):
    """A grant in force, and where it comes from."""

    grant: Grant
    name: str
    title: Phrase
