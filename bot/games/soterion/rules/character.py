"""A Soterion character: scores, skills, movement and health."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Self

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.soterion.rules.book import BOOK, SKILLS, family, is_own, named, named_skill
from bot.model.character import Character, MissingRatings, State
from bot.model.effects import Known
from bot.model.figures import Figures, Stacking, with_sources
from bot.text import Refusal, Text, choices

HOUR = 60
SLEEP = 8 * HOUR
DAY = 24 * HOUR
WALKING_HOURS = 4
MODIFIER = " modifier"
"""The suffix that turns an attribute's name into the name of its modifier."""

_STACKING = Stacking({}, needs_base=frozenset([*BOOK.attributes, "hp"]))


def throw_bands(strength: int, size: str) -> tuple[float, ...]:
    """Where each range band ends, in feet."""
    longest = strength * BOOK.throw_feet_per_strength[size]
    return tuple(longest * band.percent / 100 for band in BOOK.ranges.values())


class SoterionCharacter(Character, frozen=True, kw_only=True, tag="soterion"):
    game: ClassVar[str] = "soterion"
    seconds_a_round: ClassVar[int] = BOOK.seconds_a_round
    shared_fields: ClassVar[tuple[str, ...]] = (*Character.shared_fields, "scores", "modifiers", "skills")
    scopes: ClassVar[Mapping[str, Text]] = {
        **{name: named(name) for name in (*BOOK.attributes, *SKILLS)},
        "initiative": Text("soterion.term.initiative"),
    }

    scores: dict[str, int] = {}
    modifiers: dict[str, int] = {}
    skills: dict[str, int] = {}
    pool: int | None = None
    """The Health Pool: hit points when unhurt."""
    armor: int = 0
    initiative_bonus: int = 0
    size: str = "medium"
    height: float | None = None
    race: str | None = None
    calling: str | None = None
    """The subclass or guild."""
    level: int | None = None
    points: int = 0
    guild_since: int | None = None
    former_skills: frozenset[str] = frozenset()
    """Skills that were learned as class-specific skills of a class that the character has left."""
    failed_lessons: dict[str, int] = {}
    """Failed Learning checks, by skill."""
    lessons_level: int | None = None
    """The level at which `failed_lessons` were failed."""
    broke_free: tuple[int, int] | None = None
    """The fight and the round whose action went on escaping a crush."""
    damage: int = 0
    nonlethal: int = 0
    core: int = 0
    minutes_rested: int = 0

    @cached_property
    def figures(self) -> Figures:
        base = self.scores | self.skills | {"ar": self.armor}
        if self.pool is not None:
            base["hp"] = self.pool
        return (
            with_sources(base, self.sources, _STACKING).plus(self.temporary_grants()).overridden(self.typed)
        )

    @property
    def most_hp(self) -> int | None:
        return self.figures.ratings.get("hp")

    @property
    def armor_rating(self) -> int:
        return self.figures.ratings["ar"]

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The skills in force, with any that only a source gives."""
        rated = self.figures.ratings.items()
        return {name: rank for name, rank in rated if name in self.skills or family(name) in SKILLS}

    @cached_property
    def own_skills(self) -> tuple[str, ...]:
        return tuple(sorted(filter(is_own, self.skills)))

    def missing(self, *names: str) -> MissingRatings:
        return MissingRatings(self, names)

    def missing_modifiers(self, *attributes: str) -> MissingRatings:
        return self.missing(*(name + MODIFIER for name in attributes))

    def score(self, attribute: str) -> int:
        """The current score: core damage lowers Health."""
        return self.full_score(attribute) - (self.core if attribute == "Health" else 0)

    def full_score(self, attribute: str) -> int:
        if attribute not in self.figures.ratings:
            raise self.missing(attribute)
        return self.figures.ratings[attribute]

    def modifier_figure(self, attribute: str) -> int:
        return self.modifiers.get(attribute, 0) + total(self.figures.added_to(attribute + MODIFIER))

    def modifier(self, attribute: str) -> Terms:
        """Return an attribute's modifier as terms: its base, and then what each source adds."""
        if self.effect(Known.SURPRISED):
            return (Term(Text("soterion.term.surprised", attribute=named(attribute)), 0),)
        base = Term(named(attribute), self.modifiers.get(attribute, 0))
        return (base, *self.figures.added_to(attribute + MODIFIER))

    def skill_named(self, skill: str) -> str:
        """Return the sheet's name for a skill: `Craft` means its one Craft, if it has only one."""
        if skill in self.ranks or skill not in BOOK.skills_with_kinds:
            return skill
        kinds = [name for name in self.ranks if family(name) == skill]
        if len(kinds) > 1:
            raise Refusal(Text("soterion.which-kind", skills=choices(map(named_skill, kinds))))
        return kinds[0] if kinds else skill

    def rank(self, skill: str) -> int | None:
        """The rank in force, or None if neither the sheet nor a source lists it."""
        learned = self.learned_rank(skill)
        if learned is None:
            return self.ranks.get(skill)
        return max(0, learned + total(self.figures.added_to(skill)))

    def learned_rank(self, skill: str) -> int | None:
        """Return the sheet's rank, or None. The General weapon group stands in for any of its weapons."""
        names = (skill, "Weapon Group: General") if skill in BOOK.general_weapons else (skill,)
        return max((self.skills[name] for name in names if name in self.skills), default=None)

    @property
    def initiative(self) -> Terms:
        own = nonzero(Term(self.scopes["initiative"], self.initiative_bonus))
        return (*own, *self.figures.added_to("initiative"), *self.figures.bonuses("initiative"))

    @property
    def hp(self) -> int | None:
        return None if self.most_hp is None else max(0, self.most_hp - self.damage - self.nonlethal)

    @property
    def health(self) -> int | None:
        return self.score("Health") if "Health" in self.figures.ratings else None

    @property
    def bodily_state(self) -> State:
        health = self.health
        if health is None:
            # With no Health to draw on, they drop when the hit points run out.
            return State.UNCONSCIOUS if self.hp == 0 else State.UP
        if health > 0:
            return State.UP
        return State.DEAD if health < -self.full_score("Health") else State.UNCONSCIOUS

    @property
    def health_left(self) -> float:
        shares = [(self.hp, self.most_hp), (self.health, self.figures.ratings.get("Health"))]
        return min((max(0, left or 0) / full for left, full in shares if full), default=1.0)

    @property
    def throw(self) -> tuple[float, ...] | None:
        return throw_bands(self.score("Strength"), self.size) if "Strength" in self.scores else None

    def feet_a_round(self, pace: str) -> float | None:
        """Return the speed at a pace. A change to speed is in feet at a walk, and scales with the pace."""
        if self.height is None:
            return None
        height = self.height + total(self.figures.added_to("speed")) / BOOK.strides["walk"]
        return round(max(0, height) * BOOK.strides[pace], 2)

    def rounds_to_cover(self, feet: float, pace: str) -> int:
        stride = self.feet_a_round(pace)
        if stride is None:
            raise self.missing("height")
        if not stride:
            raise Refusal(Text("soterion.move.cant", who=self))
        # In floats, 19.8 / 6.6 is a hair over 3.
        return math.ceil(round(feet / stride, 9))

    def rounds_before_rest(self, pace: str) -> int | None:
        if pace == "walk":
            return WALKING_HOURS * 60 * 60 // BOOK.seconds_a_round
        if self.health is None:
            return None
        rounds = 5 * self.health if pace == "jog" else self.health // 3
        return max(0, rounds)

    @property
    def breath_rounds(self) -> int | None:
        if self.health is None:
            return None
        return max(0, self.health) * BOOK.breath_seconds // BOOK.seconds_a_round

    @property
    def maneuvers(self) -> int | None:
        """How many maneuvers a flier makes in one action without a Flight roll."""
        return min(BOOK.most_maneuvers, self.score("Agility") // 3) if "Agility" in self.scores else None

    def unhurt(self) -> Self:
        return replace(self, damage=0, nonlethal=0, core=0, attribute_damage={}, broke_free=None)

    def wounded(self, points: int, kind: str = "") -> Self:
        """Take damage off hit points, and what is left over off Health."""
        if kind == "core":
            self.score("Health")  # Asks for the score if the sheet lacks it.
            absorbed = 0
        elif self.hp is None:
            raise self.missing("hp")
        else:
            absorbed = min(points, self.hp)
        if not points:
            return self
        hurt = replace(self, core=self.core + points - absorbed, minutes_rested=0)
        if kind == "nonlethal":
            return replace(hurt, nonlethal=self.nonlethal + absorbed)
        return replace(hurt, damage=self.damage + absorbed)

    def healed(self, points: int, kind: str = "") -> Self:
        """Heal ordinary damage first, since nonlethal damage mends faster by itself."""
        if kind == "core":
            return replace(self, core=max(0, self.core - points))
        ordinary = 0 if kind == "nonlethal" else min(points, self.damage)
        nonlethal = max(0, self.nonlethal - (points - ordinary))
        return replace(self, damage=self.damage - ordinary, nonlethal=nonlethal)

    def rested(self, minutes: int, first: str = "") -> Self:
        """Heal by sleep and by days of rest. Hours add up across rests, until new damage is taken."""
        before = self.minutes_rested
        after = before + minutes
        sleeps = after // SLEEP - before // SLEEP
        days = after // DAY - before // DAY
        rested = replace(self, minutes_rested=after).healed(days, "core")
        if sleeps:
            lingering = self.nonlethal - 2 * self.nonlethal // 3
            rested = replace(rested, damage=self.damage + lingering, nonlethal=0)
        return rested.healed(sleeps * max(1, self.modifier_figure("Health")))


NOBODY = SoterionCharacter(key="", name="", partial=True)
"""Rolls for someone with no sheet, who must type or be asked for every figure."""
