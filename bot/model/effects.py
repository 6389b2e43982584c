"""Conditions that a character bears, and the moments at which they end."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.model.sources import ADD, BONUS, EVERY_ROLL, Grant
from bot.model.spans import Span
from bot.text import DEFAULT_LANGUAGE, Phrase, Text
from bot.text.catalogue import catalogue


class Known(StrEnum):
    """Effects that bring rules with them. Any other name is a reminder, with whatever grants it is given."""

    FLAT_FOOTED = "flat-footed"
    PRONE = "prone"
    SURPRISED = "surprised"
    UNDERWATER = "underwater"
    SUFFOCATING = "suffocating"
    UNCONSCIOUS = "unconscious"
    CLIMBING = "climbing"
    OFF_BALANCE = "off-balance"
    FLOUNDERING = "floundering"
    SUNK = "sunk"
    PARRYING = "parrying"
    DEFENDING = "defending"
    BOUND = "bound"

    @property
    def phrase(self) -> Text:
        return Text(f"effect.{self}")


SCOPES = {name: Text(f"effects.on.{name}") for name in ("attacks", "defense", "damage", "speed")}
"""What a modifier can be narrowed to in any game."""
_FIGURES = ("defense", "damage", "speed")
AIRLESS = (Known.UNDERWATER, Known.SUNK, Known.SUFFOCATING)


def modifier(mod: int, on: str = "") -> tuple[Grant, ...]:
    """Return the grant that `mod:` and `on:` stand for. `on` is one of `SCOPES`, or a rating's English name."""
    if not mod:
        return ()
    kind = ADD if on in _FIGURES else BONUS
    return (Grant(kind, on or EVERY_ROLL, mod),)


class Moment(Struct, frozen=True):
    """A point in a fight: the start or end of a turn, or with no turn, the top of the round."""

    round: int
    turn: int | None = None
    at_end: bool = False

    def reached_at(self, now: "Moment") -> bool:
        return (self.turn, self.at_end) == (now.turn, now.at_end) and now.round >= self.round


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str
    rounds: int | None = None
    """How long the effect runs. Outside a fight its rounds don't pass."""
    ends: Moment | None = None
    level: int = 0
    """The effect's own figure: the DC of a climb or a binding, or the Defense of a parry."""
    count: int = 0
    """Rounds spent without air, or times that a binding has been tied."""
    progress: int = 0
    """Successes gathered towards escaping a binding."""
    damage: str = ""
    """The amount dealt at the end of each of the bearer's turns."""
    grants: tuple[Grant, ...] = ()
    timed: bool = False
    """Whether the rounds stand for a length of time, and are shown as one."""
    lasts: Span | None = None
    """The scene, session or adventure that the effect ends with."""

    @property
    def title(self) -> Phrase:
        key = f"effect.{self.name}"
        return Text(key) if key in catalogue(DEFAULT_LANGUAGE).messages else self.name

    def started(self, now: Moment) -> "Effect":
        """Fix the moment at which the effect ends, if it has rounds to run."""
        if self.rounds and not self.ends:
            return replace(self, ends=replace(now, round=now.round + self.rounds))
        return self

    def after(self, rounds: int, round_number: int) -> "Effect | None":
        """Return what is left after that many rounds outside the order of turns, or None if it has ended."""
        if self.ends:
            ends = replace(self.ends, round=self.ends.round - rounds)
            return replace(self, ends=ends) if ends.round > round_number else None
        if self.rounds:
            return replace(self, rounds=self.rounds - rounds) if self.rounds > rounds else None
        return self
