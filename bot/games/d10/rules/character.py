"""A d10 character: ratings, the figures derived from them, and the state of their body."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Self

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, LISTED_AS, legend_of, named
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.conditions.table import KINDS, STATES, FixedState, Points, title
from bot.games.d10.rules.declaration import Bonus
from bot.games.d10.rules.scopes import SAVES
from bot.games.d10.rules.wounds import Wounds
from bot.model.character import Character, Counter, MissingRatings, State
from bot.text import Phrase, Refusal, Text, commas

USUAL_SIZE = 5
MINUTES_STAYING_UP = 60


def triangular(number: int) -> int:
    return number * (number + 1) // 2


class D10Character(Character, frozen=True, kw_only=True, tag="d10"):
    game: ClassVar[str] = "d10"
    seconds_a_round: ClassVar[int] = 6
    scopes: ClassVar[Mapping[str, Text]] = {
        name: named(name) for name in (*BOOK.attributes, *BOOK.skills, *SAVES, "initiative")
    }

    ratings: dict[str, int] = {}
    """Attributes, Skills and the other sheet words, by their English names. A sub-skill is `Crafts-Cooking`."""
    boosts: dict[str, int] = {}
    """The part of an Attribute's rating that is a bonus to its base."""
    bonuses: tuple[Bonus, ...] = ()
    points: dict[str, Points] = {}
    """Condition points, by kind."""
    combat: CombatState = CombatState()
    specialties: dict[str, tuple[str, ...]] = {}
    wounds: Wounds = Wounds()
    willpower_spent: int = 0
    minutes_mending: int = 0
    minutes_recovering_will: int = 0
    concealed: int | None = None
    """The successes of their last Concealment roll."""
    likeness: int | None = None
    """The successes of their last Impersonation roll."""
    assisted: dict[str, Bonus] = {}
    """The dice that wait on their next check of a Skill, by each helper's name."""
    free_specialties: dict[str, int] = {}
    """Those earned and not yet chosen, by Skill."""
    aim: int = 0
    negated: int = 0
    """Defensive extra successes spent since their last turn."""
    attacks_suffered: tuple[int, int] = (0, 0)
    """A round, and the number of attacks in it."""

    def need(self, *names: str, specialties: tuple[str, ...] = ()) -> None:
        """Ask for whichever of these ratings the sheet can't supply."""
        unknown = [n for n in names if n not in self.ratings and (self.partial or n not in BOOK.skills)]
        if unknown:
            raise MissingRatings(self, unknown, specialties)

    def rating(self, name: str) -> int:
        return self.ratings.get(name, 0)

    def legend(self, attribute: str) -> int:
        return max(0, self.rating(attribute) - 1) // 5

    def lists(self, skill: str | None, specialty: str) -> bool:
        """Whether the sheet names it, under any of its names."""
        held = (*self.specialties.get(skill or "", ()), *self.sub_skills(skill))
        return specialty.casefold() in (LISTED_AS.get(name.casefold(), name).casefold() for name in held)

    def holds(self, skill: str | None, specialty: str) -> bool:
        if self.lists(skill, specialty):
            return True
        return skill not in BOOK.branching_skills and self.lists(skill, ALL_SPECIALTIES)

    @property
    def own_specialties(self) -> tuple[str, ...]:
        """Those that the book doesn't list."""
        lists = (*self.specialties.values(), *map(self.sub_skills, BOOK.branching_skills))
        held = {name: None for names in lists for name in names}
        return tuple(name for name in held if name not in BOOK.specialties and name != ALL_SPECIALTIES)

    def sub_skills(self, skill: str | None) -> dict[str, int]:
        if skill not in BOOK.branching_skills:
            return {}
        stem = f"{skill}-"
        return {name.removeprefix(stem): rank for name, rank in self.ratings.items() if name.startswith(stem)}

    def most_of(self, counter: Counter) -> int | None:
        summed = max(0, sum(map(self.rating, counter.most_from)) + counter.most_plus)
        return summed if counter.most_from else counter.most

    def points_of(self, kind: str) -> int:
        return self.points.get(kind, Points()).in_force

    def with_points(self, kind: str, points: Points) -> Self:
        borne = self.points | {kind: points}
        return replace(self, points={name: each for name, each in borne.items() if each.in_force})

    def threshold(self, kind: str) -> int | None:
        """The points at which it turns severe, if the sheet has the Attributes to tell."""
        return sum(map(self.rating, keys)) if self._has(*(keys := KINDS[kind].keys)) else None

    def ruin(self, kind: str) -> int:
        """The points past twice the threshold."""
        return 0 if (limit := self.threshold(kind)) is None else max(0, self.points_of(kind) - 2 * limit)

    def brought_by(self, kind: str) -> list[str]:
        """The fixed states that their points of this kind have reached."""
        limit, row = self.threshold(kind), KINDS[kind]
        is_severe = limit is not None and self.points_of(kind) >= max(1, limit)
        reached = (row.severe if is_severe else None, row.ruinous if self.ruin(kind) else None)
        return list(dict.fromkeys(filter(None, reached)))

    @property
    def afflictions(self) -> list[Phrase]:
        def described(kind: str) -> Phrase:
            points = (title(kind), " ", self.points_of(kind))
            states = commas(map(title, self.brought_by(kind)))
            return Text("d10.working.with-reason", what=points, why=states) if states else points

        return [*map(described, self.points)]

    @property
    def states(self) -> dict[str, FixedState]:
        """The fixed states that they are in, from effects, points and wounds."""
        names = [effect.name for effect in self.effects if effect.name in STATES]
        names += [state for kind in self.points for state in self.brought_by(kind)]
        if self.bodily_state is not State.UP:
            names.append("unconscious")
        return {name: STATES[name] for name in names}

    @cached_property
    def state(self) -> State:
        state = self.bodily_state
        return State.UNCONSCIOUS if state is State.UP and "unconscious" in self.states else state

    def _has(self, *names: str) -> bool:
        return all(name in self.ratings for name in names)

    @property
    def size(self) -> int:
        return self.ratings.get("size", USUAL_SIZE)

    @property
    def specialty_bonus(self) -> int:
        return self.ratings.get("specialty-bonus", 1)

    @property
    def speed(self) -> int | None:
        if (usual := self.usual_speed) is None:
            return None
        slowed = sum(self.points_of(kind) for kind in self.points if KINDS[kind].slows)
        share = min((state.speed for state in self.states.values()), default=1)
        return int(max(0, usual + total(self.mods_on("speed")) - slowed) * share)

    @property
    def usual_speed(self) -> int | None:
        if self._has("speed") or not self._has("STR", "DEX"):
            return self.ratings.get("speed")
        unburdened = self.rating("STR") + self.rating("DEX") + self.size + 3 * self.legend("DEX")
        return max(0, unburdened - self.rating("armor-penalty"))

    @cached_property
    def boxes(self) -> int | None:
        if self._has("health") or not self._has("STA"):
            return self.ratings.get("health")
        boxes = self.rating("STA") + self.size + triangular(self.legend("STA"))
        return 2 * boxes if self.rating("undead") else boxes

    @property
    def intact(self) -> int | None:
        return None if (boxes := self.boxes) is None else max(0, boxes - self.wounds.total)

    @property
    def most_willpower(self) -> int | None:
        if self._has("willpower") or not self._has("RES", "COM"):
            return self.ratings.get("willpower")
        return self.rating("RES") + self.rating("COM") + self.legend("RES") + self.legend("COM")

    @property
    def willpower(self) -> int | None:
        return None if (most := self.most_willpower) is None else max(0, most - self.willpower_spent)

    @property
    def initiative(self) -> Terms:
        terms = [Term(named(name), self.ratings[name]) for name in ("DEX", "COM") if name in self.ratings]
        terms += nonzero(Term(legend_of("COM"), self.legend("COM")))
        if self._has("initiative"):
            terms = [Term(named("initiative"), self.rating("initiative"))]
        return (
            *terms,
            *(bonus.term for bonus in self.bonuses if bonus.on == "initiative"),
            *self.mods_on("initiative"),
            *(Term(title(k), -self.points_of(k)) for k in self.points if "initiative" in KINDS[k].hampers),
        )

    def initiative_with(self, face: int, bonuses: Terms = ()) -> Terms:
        """All that is added to the die, since a state may halve the whole."""
        terms = (*self.initiative, *bonuses)
        half = (max(0, face + total(terms)) + 1) // 2
        return (*terms, *(Term(title(n), -half) for n, s in self.states.items() if "initiative" in s.halves))

    def need_initiative(self) -> None:
        if not self._has("initiative"):
            self.need("DEX", "COM")

    @property
    def breath_rounds(self) -> int | None:
        return self.rating("STA") * 5 << self.legend("STA") if self._has("STA") else None

    @property
    def suffocation_dc(self) -> int:
        """The rounds that they have gone past their breath."""
        rounds = self.rounds_without_air
        return (
            0 if self.breath_rounds is None or self.rating("undead") else max(0, rounds - self.breath_rounds)
        )

    @property
    def bodily_state(self) -> State:
        if self.combat.suffocated:
            return State.DEAD
        if (boxes := self.boxes) is None or self.wounds.total < boxes:
            return State.UP
        if self.rating("object"):
            return State.DEAD
        if self.wounds.aggravated + (self.wounds.lethal if self.rating("undead") else 0) >= boxes:
            return State.DEAD
        return State.UP if self.combat.stays_up else State.UNCONSCIOUS

    @property
    def health_left(self) -> float:
        return max(0.0, 1 - self.wounds.total / boxes) if (boxes := self.boxes) else 1.0

    @property
    def bleeding(self) -> bool:
        is_dying = self.wounds.aggravated > 0 and self.intact == 0 and not self.combat.stable
        return is_dying and self.bodily_state is not State.DEAD

    def unhurt(self) -> Self:
        return replace(self, wounds=Wounds(), willpower_spent=0, points={}, combat=CombatState())

    def leaving_fight(self, round_number: int) -> Self:
        left = super().leaving_fight(round_number)._after_scene()
        return replace(
            left, assisted={}, aim=0, negated=0, attacks_suffered=(0, 0), combat=self.combat.leaving_fight()
        )

    def _after_scene(self) -> Self:
        """Temporary Health lasts no longer."""
        return replace(
            self, ratings={name: each for name, each in self.ratings.items() if name != "temp-health"}
        )

    def need_health(self) -> int:
        """Their Health boxes, which are asked for if the sheet can't supply them."""
        if (boxes := self.boxes) is None:
            raise MissingRatings(self, ["STA" if self.owner else "health"])
        return boxes

    def wounded(self, damage: Wounds) -> Self:
        boxes = self.need_health()
        if not damage.total:
            return self
        wounds, combat = self.wounds.plus(damage, boxes), replace(self.combat, stable=False, stays_up=False)
        return replace(self.without("asleep"), wounds=wounds, minutes_mending=0, combat=combat)

    def spending_willpower(self) -> Self:
        if self.willpower is None:
            self.need("RES", "COM")
        if not self.willpower:
            raise Refusal(Text("d10.willpower.none-left", who=self))
        return replace(self, willpower_spent=self.willpower_spent + 1)

    def rested(self, minutes: int) -> Self:
        wounds, mending = self.wounds.rested(self.minutes_mending + minutes)
        calm = 0 if "manic" in self.states else minutes
        regained, recovering = divmod(self.minutes_recovering_will + calm, BOOK.rest_minutes["willpower"])
        spent = max(0, self.willpower_spent - regained)
        return replace(
            self._after_scene(),
            wounds=wounds,
            minutes_mending=mending,
            combat=replace(self.combat, stays_up=self.combat.stays_up and minutes < MINUTES_STAYING_UP),
            willpower_spent=spent,
            minutes_recovering_will=recovering if spent else 0,
        )


NOBODY = D10Character(key="", name="", partial=True)
"""Rolls for someone with no sheet, who must type or be asked for every rating."""
