"""Conditions that a character bears, and the moments at which they end."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.model.sources import ADD, BONUS, EVERY_ROLL, Grant
from bot.text import DEFAULT_LANGUAGE, Phrase, Text
from bot.text.catalogue import catalogue


class Known(StrEnum):
    """Effects that bring rules with them. Any other name is a reminder, with a modifier at most."""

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


class Moment(Struct, frozen=True):
    """A point in a fight: the start or end of a turn, or with no turn, the top of the round."""

    round: int
    turn: int | None = None
    at_end: bool = False

    def reached_at(self, now: "Moment") -> bool:
        return (self.turn, self.at_end) == (now.turn, now.at_end) and now.round >= self.round


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str
    mod: int = 0
    rounds: int | None = None
    """How long it runs. Outside a fight the rounds wait."""
    ends: Moment | None = None
    level: int = 0
    """The effect's own figure: the DC of a climb or a binding, or the Defense of a parry."""
    count: int = 0
    """Rounds spent without air, or times that a binding has been tied."""
    progress: int = 0
    """Successes gathered towards escaping a binding."""
    damage: str = ""
    """The amount that it deals at the end of each of the bearer's turns."""
    on: str = ""
    """What `mod` is narrowed to: `attacks`, `defense`, `damage`, `speed`, or a rating or save by its English name."""
    grants: tuple[Grant, ...] = ()

    @property
    def all_grants(self) -> tuple[Grant, ...]:
        """`mod` and `on` are a short way to write one more."""
        if not self.mod:
            return self.grants
        kind = ADD if self.on in _FIGURES else BONUS
        return (*self.grants, Grant(kind, self.on or EVERY_ROLL, self.mod))

    @property
    def title(self) -> Phrase:
        key = f"effect.{self.name}"
        return Text(key) if key in catalogue(DEFAULT_LANGUAGE).messages else self.name

    def started(self, now: Moment) -> "Effect":
        """With its end fixed, if it has rounds to run."""
        if self.rounds and not self.ends:
            return replace(self, ends=replace(now, round=now.round + self.rounds))
        return self

    def after(self, rounds: int, round_number: int) -> "Effect | None":
        """What is left of it once that many rounds have passed outside the order of turns."""
        if self.ends:
            ends = replace(self.ends, round=self.ends.round - rounds)
            return replace(self, ends=ends) if ends.round > round_number else None
        if self.rounds:
            return replace(self, rounds=self.rounds - rounds) if self.rounds > rounds else None
        return self
