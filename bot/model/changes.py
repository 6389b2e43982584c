"""Changes to a character or a fight.

A change is data, so it can wait behind [Apply], and undo can replay it when an earlier one is taken back.
It holds what was parsed or decided, never what was typed.
"""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec.structs import replace

from bot import limits
from bot.model.character import Character, LastAttack, MissingRatings, State, any_character
from bot.model.counters import counter_name
from bot.model.effects import AIRLESS, Effect, Moment
from bot.model.fight import Fight, Grip
from bot.model.sources import Source
from bot.model.spans import Span
from bot.text import Phrase, Refusal, Text

_NIGHT_MINUTES = 8 * 60
_DAY_MINUTES = 24 * 60

C = TypeVar("C", bound=Character)


class Change(msgspec.Struct, frozen=True, tag_field="change", omit_defaults=True):
    """The base of all changes. Buttons and undo store each kind under its tag, so tags must never change."""

    is_cost: ClassVar[bool] = False
    """Whether the roller pays at once, even if the roll is secret or waits for the other side."""


class CharacterChange(Change, Generic[C], frozen=True):
    key: str

    def apply(self, who: C) -> C:
        """Return the changed character, with no side effects, or raise a `Refusal` if the change can't fit."""
        raise NotImplementedError

    def made_on(self, who: C) -> C:
        """Apply the change, then fit the character to any maximum that moved. Callers use this, not `apply`."""
        return self.apply(who).refitted(who)

    def resolved(self, fight: Fight) -> Self:
        """Return this change with what it needs from the character's fight. A replay doesn't call this."""
        return self

    def premise(self, who: C) -> object:
        """Return the facts about the character that this change was decided on, if `apply` doesn't check them.

        Undo refuses to replay the change on a character whose premise differs.
        """
        return None

    def still_counts(self, with_it: C, without_it: C) -> bool:
        """Whether this change still has its full effect once later changes are made too.

        Undo and redo refuse otherwise: a gift can't come back from a purse that has since been written over.
        """
        return True

    def told(self, who: Phrase) -> Phrase | None:
        """Return a line for the character's history, if there is more to say than what differs."""
        return None

    @property
    def is_award(self) -> bool:
        """Whether a session's recap repeats this change's line of history."""
        return False


class Create(Change, frozen=True, tag="create"):
    """A whole new character."""

    key: str
    character: dict[str, Any]
    replacing: bool = False
    """Whether the new character may replace a bestiary entry."""

    def apply(self, old: Character | None) -> Character:
        self.check_room(old)
        new: Character = msgspec.convert(self.character, any_character())
        return new

    def check_room(self, old: Character | None) -> None:
        if old is None:
            return
        if self.replacing and old.entry and not old.fight:
            return
        raise Refusal(Text("npc.name-taken" if old.entry else "sheet.name-taken", who=old))


class Delete(Change, frozen=True, tag="delete"):
    key: str
    copied: bool = False
    """Whether a copy of the character lives on under another key."""

    def made_on(self, who: Character) -> None:
        return None

    def premise(self, who: Character) -> object:
        return who if self.copied else None


class FightChange(Change, frozen=True):
    def apply(self, fight: Fight) -> Fight:
        raise NotImplementedError


class AddEffect(CharacterChange[Character], frozen=True, tag="add-effect"):
    effect: Effect
    until_next_turn: bool = False

    def resolved(self, fight: Fight) -> Self:
        turn = fight.turn_of(self.key)
        if turn is None:
            return self
        if self.until_next_turn:
            return replace(self, effect=replace(self.effect, ends=fight.next_start_of(turn)))
        return replace(self, effect=fight.started(self.effect))

    def apply(self, who: Character) -> Character:
        return who.with_effect(self.effect)


class RenewEffect(AddEffect, frozen=True, tag="renew-effect"):
    """Adds an effect for a user. A namesake's progress is kept, so renewing `underwater` gives no air."""

    def apply(self, who: Character) -> Character:
        new = self.effect
        if old := who.effect(new.name):
            new = replace(new, count=old.count, progress=old.progress, level=new.level or old.level)
        elif len(who.effects) >= limits.EFFECTS:
            raise Refusal(Text("effects.too-many", who=who, most=limits.EFFECTS))
        return who.with_effect(new)


class RemoveEffects(CharacterChange[Character], frozen=True, tag="remove-effects"):
    names: tuple[str, ...]

    def apply(self, who: Character) -> Character:
        return who.without(*self.names)


class ExpireEffects(CharacterChange[Character], frozen=True, tag="expire-effects"):
    """Removes effects by when they end rather than by name, since a namesake may have longer to run."""

    ends: tuple[Moment, ...]

    def apply(self, who: Character) -> Character:
        return replace(who, effects=tuple(each for each in who.effects if each.ends not in self.ends))


class LoseBreath(CharacterChange[Character], frozen=True, tag="lose-breath"):
    def apply(self, who: Character) -> Character:
        rounds = who.rounds_without_air + 1
        effects = (replace(each, count=rounds) if each.name in AIRLESS else each for each in who.effects)
        return replace(who, effects=tuple(effects))


class EnterFight(CharacterChange[Character], frozen=True, tag="enter-fight"):
    """Puts a character in a fight, which starts the clock on their waiting effects."""

    channel: str
    now: Moment

    def apply(self, who: Character) -> Character:
        if who.fight:
            raise Refusal(Text("seating.in-another", who=who))
        return replace(who, fight=self.channel, effects=tuple(each.started(self.now) for each in who.effects))


class LeaveFight(CharacterChange[Character], frozen=True, tag="leave-fight"):
    round: int

    def apply(self, who: Character) -> Character:
        return who.leaving_fight(self.round)


class EndSpan(CharacterChange[Character], frozen=True, tag="end-span"):
    span: Span

    def apply(self, who: Character) -> Character:
        return who.after(self.span)


class SetCampaign(CharacterChange[Character], frozen=True, tag="set-campaign"):
    """Moves a character into a campaign or, with an empty key, out of theirs."""

    campaign: str
    npc: bool

    def apply(self, who: Character) -> Character:
        return replace(who, campaign=self.campaign, npc=self.npc)


class Rename(CharacterChange[Character], frozen=True, tag="rename"):
    name: str

    def apply(self, who: Character) -> Character:
        return replace(who, name=self.name)


class HandOver(CharacterChange[Character], frozen=True, tag="hand-over"):
    owner: str
    owner_name: str

    def apply(self, who: Character) -> Character:
        return replace(who, owner=self.owner, owner_name=self.owner_name)


class CheckIfDead(CharacterChange[Character], frozen=True, tag="check-if-dead"):
    """Changes nothing, but lets undo know that a command depended on whether the character was dead."""

    def apply(self, who: Character) -> Character:
        return who

    def premise(self, who: Character) -> object:
        return who.state is State.DEAD


class SetRunner(CharacterChange[Character], frozen=True, tag="set-runner"):
    runner: str

    def apply(self, who: Character) -> Character:
        return replace(who, runner=self.runner)


class SetLastAttack(CharacterChange[Character], frozen=True, tag="set-last-attack"):
    attack: LastAttack | None

    def apply(self, who: Character) -> Character:
        return replace(who, last_attack=self.attack)


class SetUnique(CharacterChange[Character], frozen=True, tag="set-unique"):
    unique: bool

    def apply(self, who: Character) -> Character:
        return replace(who, unique=self.unique)


class Spend(CharacterChange[Character], frozen=True, tag="spend"):
    is_cost = True

    counter: str
    amount: int

    def apply(self, who: Character) -> Character:
        counter = who.counters.get(self.counter)
        if counter is None or counter.value < self.amount:
            has = counter.value if counter else 0
            name = counter_name(self.counter)
            raise Refusal(Text("counter.too-little", who=who, counter=name, has=has, cost=self.amount))
        left = replace(counter, value=counter.value - self.amount)
        return replace(who, counters=who.counters | {self.counter: left})


class DamageAttribute(CharacterChange[Character], frozen=True, tag="damage-attribute"):
    attribute: str
    points: int
    stacks: bool = False
    """Whether to add to the old damage. Otherwise the higher of the two stands."""

    def apply(self, who: Character) -> Character:
        if self.attribute not in who.figures.ratings:
            raise MissingRatings(who, [self.attribute])
        old = who.attribute_damage.get(self.attribute, 0)
        points = old + self.points if self.stacks else max(old, self.points)
        # Damage past 0 would only take longer to heal.
        most = old + who.figures.ratings[self.attribute]
        return who.with_attribute_damage(self.attribute, min(points, most))


class HealAttribute(CharacterChange[Character], frozen=True, tag="heal-attribute"):
    attribute: str
    points: int

    def apply(self, who: Character) -> Character:
        damage = who.attribute_damage.get(self.attribute, 0)
        return who.with_attribute_damage(self.attribute, damage - self.points)


class TakeRest(CharacterChange[Character], frozen=True, tag="rest"):
    minutes: int
    round: int = 0
    first: str = ""
    """The kind of wound to heal before any other."""

    def resolved(self, fight: Fight) -> Self:
        return replace(self, round=fight.round)

    def apply(self, who: Character) -> Character:
        if who.state is State.DEAD:
            return who
        who = who.after(Span.SCENE)
        who = who.rested(self.minutes, self.first)
        who = who.after_minutes(self.minutes, self.round)
        who = who.recovered(self.minutes // _DAY_MINUTES)
        return who.refilled() if self.minutes >= _NIGHT_MINUTES else who


class ChangeGrip(FightChange, frozen=True, tag="change-grip"):
    """Tightens or loosens a hold or, with no grip, ends it."""

    holder: str
    victim: str
    grip: Grip | None

    def apply(self, fight: Fight) -> Fight:
        hold = fight.hold_by(self.holder)
        if hold is None or hold.victim != self.victim:
            raise Refusal(Text("hold.already-over"))
        if self.grip is None:
            return fight.letting_go(self.holder)
        return fight.with_hold(replace(hold, grip=self.grip))


def _kinds(base: type[Change]) -> Iterator[type[Change]]:
    """Yield the subclasses that have a tag of their own. The others are only base classes."""
    for kind in base.__subclasses__():
        if kind.__struct_config__.tag != kind.__qualname__:
            yield kind
        yield from _kinds(kind)


@cache
def _decoder() -> msgspec.json.Decoder[Any]:
    """Build the decoder once, since `msgspec.convert` would study every kind of change at each call."""
    any_change: Any = reduce(or_, _kinds(Change))
    return msgspec.json.Decoder(any_change)


def as_json(changes: Iterable[Change]) -> list[dict[str, Any]]:
    return [msgspec.to_builtins(change) for change in changes]


def from_json(stored: Iterable[dict[str, Any]]) -> list[Change]:
    return [_decoder().decode(msgspec.json.encode(each)) for each in stored]


def check_is_ready(who: Character, source: Source, times: int = 1) -> None:
    if source.off:
        raise Refusal(Text("use.off", who=who, name=source.name))
    if source.count < 1 or (source.is_consumable and source.count < times):
        raise Refusal(Text("use.too-few", who=who, name=source.name, left=source.count))
    if source.use and source.use.once and (source.use.spent or times > 1):
        raise Refusal(Text(f"use.spent-{source.use.once}", who=who, name=source.name))


class UseUp(CharacterChange[Character], frozen=True, tag="use-up"):
    """Takes from an item's count, and marks a use that comes only once as spent."""

    is_cost = True

    name: str
    times: int = 1

    def apply(self, who: Character) -> Character:
        source = who.source(self.name)
        if source is None:
            raise Refusal(Text("sheet.tap.gone", who=who, name=self.name))
        check_is_ready(who, source, self.times)
        if source.is_consumable:
            source = replace(source, count=source.count - self.times, counted=True)
        if source.use and source.use.once:
            source = replace(source, use=replace(source.use, spent=True))
        return who.with_source(source)
