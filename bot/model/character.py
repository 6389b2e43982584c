"""What a character is in either game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, reduce
from operator import or_
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from bot.model.effects import AIRLESS, SCOPES, Effect, Known, modifier
from bot.model.figures import Figures
from bot.model.sources import ADD, EVERY_ROLL, Grant, Granted, Source
from bot.model.spans import Span
from bot.notation.folding import fold, name_key
from bot.text import Phrase, Refusal, Text, signed


class State(StrEnum):
    UP = "up"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"

    @property
    def phrase(self) -> Text:
        return Text(f"state.{self}")


@dataclass(frozen=True, slots=True)
class Mention:
    """Words that stand for a character in a phrase, such as their group's name."""

    key: str
    name: Phrase


class MissingRatings(Refusal):
    """Ratings that a sheet doesn't hold. They are asked for, and never taken as 0."""

    def __init__(self, who: "Character", names: Iterable[str], specialties: Iterable[str] = ()) -> None:
        super().__init__()
        self.who = who
        self.names = tuple(dict.fromkeys(names))
        self.specialties = tuple(specialties)


class Counter(Struct, frozen=True, omit_defaults=True):
    value: int
    most: int | None = None
    most_from: tuple[str, ...] = ()
    """Ratings whose sum is the most, in place of a figure."""
    most_plus: int = 0
    """Added to that sum."""
    rests: bool = False
    """Eight hours' rest refills it."""


class LastAttack(Struct, frozen=True):
    target: str
    words: str


class Character(Struct, frozen=True, kw_only=True, tag_field="game", omit_defaults=True, dict=True):
    """It never changes, so what follows from its fields can be cached."""

    game: ClassVar[str]
    seconds_a_round: ClassVar[int]
    scopes: ClassVar[Mapping[str, Text]] = {}
    """The title of each rating and save that an effect can be narrowed to."""

    key: str
    """It never changes, and says nothing reliable of their name or owner."""
    name: str
    owner: str = ""
    """Empty for an NPC that exists only in its fight."""
    owner_name: str = ""
    made: int = 0
    """Higher for a character that was made later."""
    campaign: str = ""
    """The one campaign whose GMs may see and change them: as a member of its party, or as its NPC."""
    npc: bool = False
    """A sheet that is an NPC wherever it is used."""
    fight: str | None = None
    """The channel whose fight they are in."""
    partial: bool = False
    """Begun by answering a box, so a Skill that is missing is unknown rather than rank 0."""
    sources: tuple[Source, ...] = ()
    """Their traits and items, in the order in which they were written."""
    effects: tuple[Effect, ...] = ()
    attribute_damage: dict[str, int] = {}
    typed: dict[str, int] = {}
    """Figures that one roll gives in place of the sheet's."""
    last_attack: LastAttack | None = None
    counters: dict[str, Counter] = {}
    notes: str = ""
    portrait: str = ""
    """An https address, which only Discord ever fetches."""
    entry: bool = False
    """A bestiary entry, which is nobody's default character."""
    unique: bool = False
    """An entry that is seated as itself, rather than copied."""
    runner: str = ""
    """The player who runs this NPC's turns."""

    @property
    def is_npc(self) -> bool:
        return self.npc or self.entry or not self.owner

    @property
    def bodily_state(self) -> State:
        """What their wounds alone make of them."""
        raise NotImplementedError

    @property
    def health_left(self) -> float:
        """From 1 when unhurt down to 0."""
        raise NotImplementedError

    def unhurt(self) -> Self:
        raise NotImplementedError

    def rested(self, minutes: int, first: str = "") -> Self:
        """What their game's rest mends. Where it lets them choose, that begins with wounds of the kind `first`."""
        raise NotImplementedError

    def refilled(self) -> Self:
        full = {
            key: replace(counter, value=most)
            for key, counter in self.counters.items()
            if counter.rests and (most := self.most_of(counter)) is not None and most > counter.value
        }
        return replace(self, counters=self.counters | full)

    @cached_property
    def state(self) -> State:
        state = self.bodily_state
        return State.UNCONSCIOUS if state is State.UP and self.effect(Known.UNCONSCIOUS) else state

    @property
    def look(self) -> Text:
        """Their health as anyone can see it."""
        if self.state is not State.UP:
            return Text("look.down")
        left = self.health_left
        return Text("look.unhurt" if left >= 1 else "look.hurt" if left > 0.5 else "look.badly-hurt")

    @property
    def figures(self) -> Figures:
        """Every figure in force, as their game works it out."""
        raise NotImplementedError

    def passing_grants(self) -> list[Granted]:
        """Those of their effects and their Attribute damage."""
        granted = [
            Granted(grant, effect.name, effect.title) for effect in self.effects for grant in effect.grants
        ]
        for attribute, points in self.attribute_damage.items():
            granted.append(Granted(Grant(ADD, attribute, -points), "", Text("sources.attribute-damage")))
        return granted

    @property
    def named_sources(self) -> list[Source]:
        return [each for each in self.sources if each.name]

    @cached_property
    def weapons(self) -> dict[str, str]:
        """The words of each attack that they could make now, by its name."""
        return {each.name: each.attack for each in self.sources if each.attack and each.is_ready}

    @cached_property
    def saved_attacks(self) -> dict[str, str]:
        """What each weapon's name stands for in a roll.

        One that can run out or is off costs one of itself, so that no way of rolling it escapes paying.
        """
        saved = {}
        for each in self.sources:
            if each.attack:
                cost = f'spend 1 "{each.name_in_a_cost}" ' if each.is_limited or each.off else ""
                saved[fold(each.name)] = cost + each.attack
        return saved

    @property
    def sheet_grants(self) -> tuple[Grant, ...]:
        """The bonuses that are written straight on the sheet, under no name."""
        return self.sources[0].grants if self.sources and not self.sources[0].name else ()

    def with_sheet_grants(self, grants: Iterable[Grant]) -> Self:
        # Sorted, so that the order in which a text gives them makes no difference.
        held = tuple(sorted(grants, key=lambda each: (each.kind, each.on, each.type)))
        unnamed = [Source("trait", "", held)] if held else []
        return replace(self, sources=(*unnamed, *self.named_sources))

    def source(self, name: str) -> Source | None:
        """A trait or an item. No two of a character's share a name."""
        wanted = name_key(name)
        return next((each for each in self.sources if name_key(each.name) == wanted), None)

    def with_source(self, source: Source) -> Self:
        """It takes the place of its namesake, or else comes last."""
        if (old := self.source(source.name)) is None:
            return replace(self, sources=(*self.sources, source))
        return replace(self, sources=tuple(source if each is old else each for each in self.sources))

    def without_source(self, name: str) -> Self:
        old = self.source(name)
        return replace(self, sources=tuple(each for each in self.sources if each is not old))

    def with_attribute_damage(self, attribute: str, points: int) -> Self:
        damage = self.attribute_damage | {attribute: points}
        return replace(self, attribute_damage={name: each for name, each in damage.items() if each > 0})

    def recovered(self, points: int) -> Self:
        """With that much Attribute damage healed, the worst first."""
        left = {}
        for attribute, damage in sorted(self.attribute_damage.items(), key=lambda each: -each[1]):
            if damage > points:
                left[attribute] = damage - points
            points = max(0, points - damage)
        return replace(self, attribute_damage=left)

    def settled(self, before: Self) -> Self:
        """With what they have lost or spent fitted to their maximums, which a change may have moved."""
        return self

    def has_sources_of(self, other: "Character") -> bool:
        """Whether the same traits, items, effects and Attribute damage act on both."""
        return self.sources == other.sources and self.passing_grants() == other.passing_grants()

    def with_typed(self, figures: Mapping[str, int]) -> Self:
        """As they are for one roll, with figures typed in place of the sheet's. This is never saved."""
        return replace(self, typed={**self.typed, **figures}) if figures else self

    @property
    def afflictions(self) -> list[Phrase]:
        """The conditions that their game counts in points."""
        return []

    @property
    def burdens(self) -> list[Phrase]:
        """All but being unconscious, which their state tells."""
        effects = (each for each in self.effects if each.name != Known.UNCONSCIOUS)
        return [*map(self.describe, effects), *self.afflictions]

    @property
    def rounds_without_air(self) -> int:
        return max((effect.count for effect in self.effects if effect.name in AIRLESS), default=0)

    def describe(self, effect: Effect, grants: Phrase = "") -> Phrase:
        """A lone modifier is always shown. Other grants are only if they come already worded."""
        name = effect.title
        if effect.grants:
            first = effect.grants[0]
            is_modifier = effect.grants == modifier(first.amount, first.on)
            scope = SCOPES.get(first.on) or self.scopes.get(first.on)
            if is_modifier and scope:
                name = Text("effects.with-mod-on", name=name, mod=signed(first.amount), on=scope)
            elif is_modifier and first.on == EVERY_ROLL:
                name = Text("effects.with-mod", name=name, mod=signed(first.amount))
            elif grants:
                name = Text("effects.with-grants", name=name, grants=grants)
        return Text("effects.with-damage", name=name, damage=effect.damage) if effect.damage else name

    def most_of(self, counter: Counter) -> int | None:
        return counter.most

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name.casefold() == name.casefold():
                return effect
        return None

    def with_effect(self, effect: Effect) -> Self:
        """An effect replaces its namesake, so nothing ticks twice."""
        return replace(self, effects=(*self.without(effect.name).effects, effect))

    def modified(self, mod: int) -> Self:
        """As they are for one roll with a typed modifier. This is never saved."""
        return self.with_effect(Effect("", grants=modifier(mod))) if mod else self

    def leaving_fight(self, round_number: int) -> Self:
        """Effects keep the rounds that they have left. Those that were tied to a turn end."""
        effects = tuple(
            replace(effect, ends=None, rounds=max(1, effect.ends.round - max(1, round_number)))
            if effect.ends
            else effect
            for effect in self.effects
            if effect.rounds or not effect.ends
        )
        return replace(self, fight=None, effects=effects, last_attack=None, runner="")

    def after(self, span: Span) -> Self:
        """As the end of a span leaves them: what lasts that long is over, and what is once in it is renewed."""
        effects = tuple(each for each in self.effects if not span.ends(each.lasts))
        return replace(self, effects=effects, sources=tuple(each.renewed_by(span) for each in self.sources))

    def outlasted_by(self, minutes: int, round_number: int) -> Self:
        """With their effects that much further on. Those with no set end stay."""
        passed = minutes * 60 // self.seconds_a_round
        effects = (effect.after(passed, round_number) for effect in self.effects)
        return replace(self, effects=tuple(filter(None, effects)))

    def without(self, *names: str) -> Self:
        unwanted = {name.casefold() for name in names}
        return replace(self, effects=tuple(e for e in self.effects if e.name.casefold() not in unwanted))


def any_character() -> Any:
    """The type to decode as. Each game has its own kind of character, told apart by its tag."""
    return reduce(or_, Character.__subclasses__())
