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
from bot.notation.normalize import fold, name_key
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
    """Ratings that a roll needs and a sheet lacks. The user is asked for them; they never count as 0."""

    def __init__(self, who: "Character", names: Iterable[str], specialties: Iterable[str] = ()) -> None:
        super().__init__()
        self.who = who
        self.names = tuple(dict.fromkeys(names))
        self.specialties = tuple(specialties)


class Counter(Struct, frozen=True, omit_defaults=True):
    value: int
    most: int | None = None
    most_from: tuple[str, ...] = ()
    """Ratings whose sum is the maximum, in place of `most`."""
    most_plus: int = 0
    """Added to that sum."""
    rests: bool = False
    """Whether eight hours' rest refills the counter."""


class LastAttack(Struct, frozen=True):
    target: str
    words: str


class Character(Struct, frozen=True, kw_only=True, tag_field="game", omit_defaults=True, dict=True):
    """A PC, an NPC or a bestiary entry. It is immutable, so what follows from its fields can be cached."""

    game: ClassVar[str]
    seconds_a_round: ClassVar[int]
    brief_states: ClassVar[frozenset[str]] = frozenset()
    """The effects that end as their bearer's turn begins, unless they are given a length."""
    scopes: ClassVar[Mapping[str, Text]] = {}
    """The title of each rating and save that an effect can be narrowed to."""
    shared_fields: ClassVar[tuple[str, ...]] = ("sources", "notes", "portrait")
    """The large fields that play seldom changes, which are stored once for all the copies of a sheet."""

    key: str
    """A permanent id, or empty for someone who rolls with no sheet. Don't read a name or an owner from it."""
    name: str
    owner: str = ""
    """Empty for an NPC that exists only in its fight."""
    owner_name: str = ""
    made: int = 0
    """Higher for a character that was made later."""
    campaign: str = ""
    """The campaign whose GMs may see and change this character, as a member of its party or as its NPC."""
    npc: bool = False
    """Whether the sheet is an NPC wherever it is used."""
    fight: str | None = None
    """The channel of the fight that the character is in."""
    partial: bool = False
    """Whether the sheet was begun by answering a box, so that a missing Skill is unknown, not rank 0."""
    sources: tuple[Source, ...] = ()
    """Traits and items, in the order in which they were written."""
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
    def player(self) -> str:
        """The user who plays this character. It is empty for an NPC that the GMs run."""
        return self.runner if self.is_npc else self.owner

    @property
    def bodily_state(self) -> State:
        """The state that wounds alone would give, ignoring effects."""
        raise NotImplementedError

    @property
    def health_left(self) -> float:
        """The share of health that is left, from 1 when unhurt down to 0."""
        raise NotImplementedError

    def unhurt(self) -> Self:
        raise NotImplementedError

    def rested(self, minutes: int, first: str = "") -> Self:
        """Heal what the game's rest heals, starting with wounds of the kind `first` if there is a choice."""
        raise NotImplementedError

    def refilled(self) -> Self:
        """Refill the counters that a night's rest refills."""
        full = {}
        for key, counter in self.counters.items():
            most = self.most_of(counter) if counter.rests else None
            if most is not None and most > counter.value:
                full[key] = replace(counter, value=most)
        return replace(self, counters=self.counters | full)

    @cached_property
    def state(self) -> State:
        state = self.bodily_state
        if state is State.UP and self.effect(Known.UNCONSCIOUS):
            return State.UNCONSCIOUS
        return state

    @property
    def look(self) -> Text:
        """The character's health as an onlooker sees it."""
        if self.state is not State.UP:
            return Text("look.down")
        left = self.health_left
        if left >= 1:
            return Text("look.unhurt")
        return Text("look.hurt" if left > 0.5 else "look.badly-hurt")

    @property
    def figures(self) -> Figures:
        """Every figure in force, as the character's game works it out."""
        raise NotImplementedError

    def temporary_grants(self) -> list[Granted]:
        """Return the temporary grants: those of effects and of Attribute damage."""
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
        """The words of each attack that is ready to use, by its weapon's name."""
        return {each.name: each.attack for each in self.sources if each.attack and each.is_ready}

    @cached_property
    def saved_attacks(self) -> dict[str, str]:
        """What each weapon's name stands for in a roll.

        A weapon that can run out or is off costs one of itself, so that every way of rolling it pays.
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
        if self.sources and not self.sources[0].name:
            return self.sources[0].grants
        return ()

    def with_sheet_grants(self, grants: Iterable[Grant]) -> Self:
        # Sorted, so that the order in which a text gives them makes no difference.
        held = tuple(sorted(grants, key=lambda each: (each.kind, each.on, each.type)))
        unnamed = [Source("trait", "", held)] if held else []
        return replace(self, sources=(*unnamed, *self.named_sources))

    def source(self, name: str) -> Source | None:
        """Find a trait or an item by name. No two of one character's share a name."""
        wanted = name_key(name)
        return next((each for each in self.sources if name_key(each.name) == wanted), None)

    def with_source(self, source: Source) -> Self:
        """Put a source in the place of its namesake, or else last."""
        old = self.source(source.name)
        if old is None:
            return replace(self, sources=(*self.sources, source))
        return replace(self, sources=tuple(source if each is old else each for each in self.sources))

    def without_source(self, name: str) -> Self:
        old = self.source(name)
        return replace(self, sources=tuple(each for each in self.sources if each is not old))

    def with_attribute_damage(self, attribute: str, points: int) -> Self:
        damage = self.attribute_damage | {attribute: points}
        return replace(self, attribute_damage={name: each for name, each in damage.items() if each > 0})

    def recovered(self, points: int) -> Self:
        """Heal that many points of Attribute damage, the worst first."""
        left = {}
        for attribute, damage in sorted(self.attribute_damage.items(), key=lambda each: -each[1]):
            if damage > points:
                left[attribute] = damage - points
            points = max(0, points - damage)
        return replace(self, attribute_damage=left)

    def refitted(self, before: Self) -> Self:
        """Fit wounds and spent points to the maximums, which may have moved since `before`."""
        return self

    def has_sources_of(self, other: "Character") -> bool:
        """Whether the same traits, items, effects and Attribute damage act on both characters."""
        return self.sources == other.sources and self.temporary_grants() == other.temporary_grants()

    def with_typed(self, figures: Mapping[str, int]) -> Self:
        """Return a copy for one roll, with figures typed in place of the sheet's. It is never saved."""
        return replace(self, typed={**self.typed, **figures}) if figures else self

    @property
    def afflictions(self) -> list[Phrase]:
        """The conditions that the character's game counts in points."""
        return []

    @cached_property
    def burdens(self) -> tuple[Phrase, ...]:
        """Every effect and affliction in words, except being unconscious, which `state` shows."""
        effects = (each for each in self.effects if each.name != Known.UNCONSCIOUS)
        return (*map(self.describe, effects), *self.afflictions)

    @property
    def rounds_without_air(self) -> int:
        return max((effect.count for effect in self.effects if effect.name in AIRLESS), default=0)

    def describe(self, effect: Effect, grants: Phrase = "") -> Phrase:
        """Word an effect. A lone modifier is always shown, and other grants only if `grants` words them."""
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
        """Add an effect in place of any namesake, so that nothing ticks twice."""
        return replace(self, effects=(*self.without(effect.name).effects, effect))

    def modified(self, mod: int) -> Self:
        """Return a copy for one roll, with a typed modifier. It is never saved."""
        return self.with_effect(Effect("", grants=modifier(mod))) if mod else self

    def leaving_fight(self, round_number: int) -> Self:
        """Leave the fight. Effects keep the rounds that they have left, and those tied to a turn end."""
        effects = []
        for effect in self.effects:
            if not effect.ends:
                effects.append(effect)
            elif effect.rounds:
                left = effect.ends.round - max(1, round_number)
                effects.append(replace(effect, ends=None, rounds=max(1, left)))
        return replace(self, fight=None, effects=tuple(effects), last_attack=None, runner="")

    def after(self, span: Span) -> Self:
        """End a span: drop the effects that last that long, and renew the uses that come once in it."""
        effects = tuple(each for each in self.effects if not span.ends(each.lasts))
        return replace(self, effects=effects, sources=tuple(each.renewed_by(span) for each in self.sources))

    def after_minutes(self, minutes: int, round_number: int) -> Self:
        """Run the effects' clocks on by that many minutes. Effects with no set end stay."""
        passed = minutes * 60 // self.seconds_a_round
        effects = (effect.after(passed, round_number) for effect in self.effects)
        return replace(self, effects=tuple(filter(None, effects)))

    def without(self, *names: str) -> Self:
        unwanted = {name.casefold() for name in names}
        return replace(self, effects=tuple(e for e in self.effects if e.name.casefold() not in unwanted))


def any_character() -> Any:
    """Return the union of every game's character class, which msgspec tells apart by tag."""
    return reduce(or_, Character.__subclasses__())
