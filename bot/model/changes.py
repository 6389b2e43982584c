"""What the rules do to the table. A change is data, so it can wait behind [Apply], and `apply` is pure."""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from bot import limits
from bot.model.character import Character
from bot.model.counters import counter_name
from bot.model.effects import AIRLESS, Effect, Moment
from bot.model.fight import Fight, Grip
from bot.text import Refusal, Text

_A_NIGHT = 8 * 60

C = TypeVar("C", bound=Character)


class Change(msgspec.Struct, frozen=True, tag_field="change", omit_defaults=True):
    """Buttons keep it under its tag, so each kind has a tag of its own, which is part of the stored format."""

    is_cost: ClassVar[bool] = False
    """The roller pays it at once, whether the roll is secret or waits for the other side."""


class CharacterChange(Change, Generic[C], frozen=True):
    key: str

    def apply(self, who: C, fight: Fight | None) -> C:
        """`fight` is the one that they are in."""
        raise NotImplementedError


class FightChange(Change, frozen=True):
    def apply(self, fight: Fight) -> Fight:
        raise NotImplementedError


class AddEffect(CharacterChange[Character], frozen=True, tag="add-effect"):
    effect: Effect
    until_next_turn: bool = False

    def apply(self, who: Character, fight: Fight | None) -> Character:
        turn = fight.turn_of(who.key) if fight else None
        if fight is None or turn is None:
            return who.with_effect(self.effect)
        if self.until_next_turn:
            return who.with_effect(replace(self.effect, ends=fight.next_start_of(turn)))
        return who.with_effect(fight.started(self.effect))


class RenewEffect(AddEffect, frozen=True, tag="renew-effect"):
    """One that a user puts on. Renewing `underwater` isn't a fresh breath."""

    def apply(self, who: Character, fight: Fight | None) -> Character:
        new = self.effect
        if old := who.effect(new.name):
            new = replace(new, count=old.count, progress=old.progress, level=new.level or old.level)
        elif len(who.effects) >= limits.EFFECTS:
            raise Refusal(Text("effects.too-many", who=who, most=limits.EFFECTS))
        return AddEffect(self.key, new).apply(who, fight)


class RemoveEffects(CharacterChange[Character], frozen=True, tag="remove-effects"):
    names: tuple[str, ...]

    def apply(self, who: Character, fight: Fight | None) -> Character:
        return who.without(*self.names)


class LoseBreath(CharacterChange[Character], frozen=True, tag="lose-breath"):
    def apply(self, who: Character, fight: Fight | None) -> Character:
        rounds = who.rounds_without_air + 1
        effects = (replace(each, count=rounds) if each.name in AIRLESS else each for each in who.effects)
        return replace(who, effects=tuple(effects))


class EnterFight(CharacterChange[Character], frozen=True, tag="enter-fight"):
    """Their waiting effects start to run."""

    channel: str
    now: Moment

    def apply(self, who: Character, fight: Fight | None) -> Character:
        if who.fight:
            raise Refusal(Text("seating.in-another", who=who))
        return replace(who, fight=self.channel, effects=tuple(each.started(self.now) for each in who.effects))


class LeaveFight(CharacterChange[Character], frozen=True, tag="leave-fight"):
    round: int

    def apply(self, who: Character, fight: Fight | None) -> Character:
        return who.leaving_fight(self.round)


class Vanish(Change, frozen=True, tag="vanish"):
    """An NPC with no sheet ends with its fight, whatever had happened to it."""


class Spend(CharacterChange[Character], frozen=True, tag="spend"):
    is_cost = True

    counter: str
    amount: int

    def apply(self, who: Character, fight: Fight | None) -> Character:
        counter = who.counters.get(self.counter)
        if counter is None or counter.value < self.amount:
            has = counter.value if counter else 0
            raise Refusal(
                Text(
                    "counter.too-little",
                    who=who,
                    counter=counter_name(self.counter),
                    has=has,
                    cost=self.amount,
                )
            )
        return replace(
            who, counters=who.counters | {self.counter: replace(counter, value=counter.value - self.amount)}
        )


class Retype(Change, frozen=True, tag="retype"):
    """Text that was read onto a sheet. Only a game's sheet reader can make it again."""

    key: str
    text: str


class TakeRest(CharacterChange[Character], frozen=True, tag="rest"):
    minutes: int

    def apply(self, who: Character, fight: Fight | None) -> Character:
        rested = who.rested(self.minutes).outlasted_by(self.minutes, fight.round if fight else 0)
        return rested.refilled() if self.minutes >= _A_NIGHT else rested


class ChangeGrip(FightChange, frozen=True, tag="change-grip"):
    """A hold that tightens or loosens, or with no grip, ends."""

    holder: str
    victim: str
    grip: Grip | None

    def apply(self, fight: Fight) -> Fight:
        if (hold := fight.hold_on(self.victim)) is None or hold.holder != self.holder:
            raise Refusal(Text("hold.already-over"))
        return fight.with_hold(replace(hold, grip=self.grip)) if self.grip else fight.freeing(self.victim)


def _kinds(base: type[Change]) -> Iterator[type[Change]]:
    for kind in base.__subclasses__():
        yield from _kinds(kind) if kind in (CharacterChange, FightChange) else (kind, *_kinds(kind))


@cache
def _any_change() -> Any:
    return reduce(or_, _kinds(Change))


def as_json(changes: Iterable[Change]) -> list[dict[str, Any]]:
    return [msgspec.to_builtins(change) for change in changes]


def from_json(stored: Iterable[dict[str, Any]]) -> list[Change]:
    return [msgspec.convert(each, _any_change()) for each in stored]
