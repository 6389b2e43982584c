"""Counters, items and traits that are awarded, handed over or bought."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.model.changes import CharacterChange
from bot.model.character import Character, Counter
from bot.model.counters import REWARD_POINTS, SIDE_PLOTS, as_held, counter_name, counter_value
from bot.model.sources import Source
from bot.text import Phrase, Refusal, Text, commas


class Goods(Struct, frozen=True, omit_defaults=True):
    counters: dict[str, int] = {}
    sources: tuple[Source, ...] = ()
    """An item's count is how many of it change hands."""

    def __bool__(self) -> bool:
        return bool(self.counters or self.sources)

    @property
    def phrase(self) -> Phrase:
        named = [(each.name, f" x{each.count}" if each.count != 1 else "") for each in self.sources]
        return commas([*named, *_amounts(self.counters)])


def _amounts(counters: Mapping[str, int]) -> list[Phrase]:
    """Word each amount. Side plots and reward points make one sum, as in the book's `D+1000`."""
    plots = counters.get(SIDE_PLOTS)
    points = counters.get(REWARD_POINTS)
    amounts: dict[str, Phrase] = {
        key: (counter_name(key), " ", counter_value(key, value)) for key, value in counters.items()
    }
    if plots and points:
        amounts[SIDE_PLOTS] = f"{counter_value(SIDE_PLOTS, plots)}+{points}"
        del amounts[REWARD_POINTS]
    return [*amounts.values()]


def _balance(who: Character, counter: str) -> int:
    key = as_held(counter, who.counters)
    return who.counters[key].value if key in who.counters else 0


def _count(who: Character, name: str) -> int:
    held = who.source(name)
    return held.count if held and held.kind == "item" else 0


def holdings(who: Character, counters: Iterable[str], sources: Iterable[Source]) -> Goods:
    """Return what a character has of these counters, and of the items among these sources."""
    items = (replace(each, count=_count(who, each.name)) for each in sources if each.kind == "item")
    return Goods({key: _balance(who, key) for key in counters}, tuple(items))


class Exchange(CharacterChange[Character], frozen=True, tag="exchange"):
    """One character's side of an award, a gift or a purchase. It is made whole, or refused."""

    occasion: Literal["award", "gift", "purchase"]
    gains: Goods = Goods()
    losses: Goods = Goods()
    other: str = ""
    """The name of whoever is on a gift's other side."""
    reason: str = ""

    @property
    def is_award(self) -> bool:
        return self.occasion == "award"

    def apply(self, who: Character) -> Character:
        who = self._after_losses(who)
        for key, amount in self.gains.counters.items():
            who = _with_more(who, key, amount)
        for source in self.gains.sources:
            who = who.with_source(self._joined(who, source))
        if self.gains.sources:
            self._check_limits(who)
        return who

    def _check_limits(self, who: Character) -> None:
        if len(who.sources) > limits.SOURCES:
            raise Refusal(Text("sheet.for", who=who), Text("sources.too-many", most=limits.SOURCES))
        if sum(bool(each.attack) for each in who.sources) > limits.WEAPONS:
            too_many = Text("sheet.read.many-weapons", most=limits.WEAPONS, name=self.gains.sources[-1].name)
            raise Refusal(Text("sheet.for", who=who), too_many)

    def _after_losses(self, who: Character) -> Character:
        lacks_counter = any(_balance(who, key) < amount for key, amount in self.losses.counters.items())
        lacks_item = any(_count(who, item.name) < item.count for item in self.losses.sources)
        if lacks_counter or lacks_item:
            has = holdings(who, self.losses.counters, self.losses.sources)
            raise Refusal(Text("loot.short", who=who, needs=self.losses.phrase, has=has.phrase))
        for lost, amount in self.losses.counters.items():
            key = as_held(lost, who.counters)
            left = replace(who.counters[key], value=_balance(who, key) - amount)
            who = replace(who, counters=who.counters | {key: left})
        for item in self.losses.sources:
            held = who.source(item.name)
            if held and held.count > item.count:
                who = who.with_source(replace(held, count=held.count - item.count))
            else:
                who = who.without_source(item.name)
        return who

    def _joined(self, who: Character, new: Source) -> Source:
        """Merge a gain with its namesake. Like items stack, and a trait with new grants replaces the old."""
        held = who.source(new.name)
        if held is None:
            return new
        if held.kind != new.kind:
            raise Refusal(Text("sheet.for", who=who), Text(f"sources.already-{held.kind}", name=held.name))
        # A plain rope that is handed over must not pass for more of the magic rope already held.
        is_only_named = _nature(new) == Source(new.kind, "") and self.occasion != "gift"
        is_alike = is_only_named or _nature(new) == _nature(held)
        if new.kind == "trait":
            if is_alike:
                raise Refusal(Text("loot.has-it", who=who, name=held.name))
            return new
        if not is_alike:
            if held.count:
                raise Refusal(Text("loot.has-another", who=who, name=held.name))
            return new
        if held.use and not (held.is_consumable or new.is_consumable):
            # A second sword would make a count, which each blow would take from.
            raise Refusal(Text("loot.has-it", who=who, name=held.name))
        if held.count + new.count > limits.HIGHEST_FIGURE:
            raise Refusal(Text("sources.many-of-one", name=held.name, most=limits.HIGHEST_FIGURE))
        off = held.off if held.count else new.off
        return replace(held, count=held.count + new.count, off=off, counted=held.counted or new.counted)

    def still_counts(self, with_it: Character, without_it: Character) -> bool:
        for key in self.gains.counters | self.losses.counters:
            gained = self.gains.counters.get(key, 0) - self.losses.counters.get(key, 0)
            if _balance(with_it, key) - _balance(without_it, key) != gained:
                return False
        signed = [(each, 1) for each in self.gains.sources] + [(each, -1) for each in self.losses.sources]
        for source, _ in signed:
            name = source.name
            gained = sum(sign * each.count for each, sign in signed if each.name == name)
            if source.kind == "item" and _count(with_it, name) - _count(without_it, name) != gained:
                return False
            if source.kind == "trait" and with_it.source(name) == without_it.source(name):
                return False
        return True

    def told(self, who: Phrase) -> Phrase:
        gains = self.gains.phrase
        losses = self.losses.phrase
        if self.is_award:
            told = Text("loot.awarded", who=who, goods=gains)
        elif self.occasion == "purchase":
            told = Text("loot.buys", who=who, goods=gains, price=losses)
        elif self.gains:
            told = Text("loot.is-given", who=who, goods=gains, other=self.other)
        else:
            told = Text("loot.gives", who=who, goods=losses, other=self.other)
        return Text("loot.with-reason", told=told, reason=self.reason) if self.reason else told


def _nature(source: Source) -> Source:
    """Strip a source down to what it does, ignoring its name and count."""
    return replace(source, name="", count=1, off=False, counted=False)


def _with_more(who: Character, key: str, amount: int) -> Character:
    key = as_held(key, who.counters)
    counter = who.counters.get(key, Counter(0))
    most = who.most_of(counter)
    if most is None:
        most = 10**limits.DIGITS - 1
    if counter.value + amount > most:
        room = counter_value(key, max(0, most - counter.value))
        raise Refusal(Text("loot.no-room", who=who, room=room, counter=counter_name(key)))
    if key not in who.counters and len(who.counters) >= limits.COUNTERS:
        raise Refusal(Text("sheet.for", who=who), Text("sheet.read.many-counters", most=limits.COUNTERS))
    return replace(who, counters=who.counters | {key: replace(counter, value=counter.value + amount)})
