"""A d10 character: ratings, the figures derived from them, and the state of their body."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar, Self

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, LISTED_AS, legend_of, named
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.conditions.table import STATES, Hinders, Points, title
from bot.games.d10.rules.creatures import null_key
from bot.games.d10.rules.declaration import Bonus
from bot.games.d10.rules.figures import (
    WorkedOut,
    boxes,
    brought_by,
    is_immune,
    legend,
    threshold,
    total_of,
    work_out,
)
from bot.games.d10.rules.gene_lock_tiers import after_a_movie
from bot.games.d10.rules.scopes import SAVES
from bot.games.d10.rules.wounds import Wounds
from bot.model.character import Character, Counter, MissingRatings, State
from bot.model.figures import Figures, terms
from bot.model.sources import BONUS
from bot.model.spans import Span
from bot.text import Phrase, Refusal, Text, commas

MINUTES_STAYING_UP = 60
_TEMPORARY = ("temp-health", "temp-willpower")
_DULLED_SENSES = {"blind": 10, "deaf": 5}


class D10Character(Character, frozen=True, kw_only=True, tag="d10"):
    game: ClassVar[str] = "d10"
    seconds_a_round: ClassVar[int] = 6
    brief_states: ClassVar[frozenset[str]] = frozenset(name for name, state in STATES.items() if state.brief)
    shared_fields: ClassVar[tuple[str, ...]] = (*Character.shared_fields, "ratings", "stated", "specialties")
    scopes: ClassVar[Mapping[str, Text]] = {
        name: named(name) for name in (*BOOK.attributes, *BOOK.skills, *SAVES, "initiative")
    }

    ratings: dict[str, int] = {}
    """The base of each Attribute, Skill and other sheet word, by its English name, such as `Crafts-Cooking`."""
    stated: dict[str, int] = {}
    """Each total that the sheet states, as its difference from what the rules and sources give."""
    points: dict[str, Points] = {}
    """Condition points, by kind."""
    combat: CombatState = CombatState()
    specialties: dict[str, tuple[str, ...]] = {}
    limbs: dict[str, str] = {}
    """What the sheet calls a Specialty that the book shares between limbs: a beast's 爪击 is its Hands."""
    wounds: Wounds = Wounds()
    willpower_spent: int = 0
    roused: bool = False
    """Whether regaining Willpower has woken a character with no intact box, until the next damage."""
    morals: dict[str, str] = {}
    """The character's `virtue` and `vice`."""
    virtue_used: bool = False
    vice_used: bool = False
    rerolls_used: int = 0
    fate_rerolls_used: int = 0
    """The rerolls spent on chance dice and gene lock."""
    minutes_mending: int = 0
    minutes_recovering_will: int = 0
    concealed: int | None = None
    """The successes of the last Concealment roll."""
    likeness: int | None = None
    """The successes of the last Impersonation roll."""
    assisted: dict[str, Bonus] = {}
    """The dice that wait on the next check of a Skill, by each helper's name."""
    free_specialties: dict[str, int] = {}
    """How many free Specialties have been earned and not yet chosen, by Skill."""
    aim: int = 0
    negated: int = 0
    """Defensive extra successes spent since the character's last turn."""
    attacks_suffered: tuple[int, int] = (0, 0)
    """A round, and the number of attacks in it."""

    @cached_property
    def _worked_out(self) -> WorkedOut:
        return work_out(self)

    @cached_property
    def figures(self) -> Figures:
        return self._worked_out.figures

    def knows(self, *names: str) -> bool:
        return all(name in self.figures.ratings for name in names)

    def need(self, *names: str, specialties: tuple[str, ...] = ()) -> None:
        """Ask for whichever of these ratings the sheet can't supply."""
        known = self.figures.ratings
        unknown = [name for name in names if name not in known and (self.partial or name not in BOOK.skills)]
        if unknown:
            raise MissingRatings(self, unknown, specialties)

    def rating(self, name: str) -> int:
        """Return a figure in force, or 0 if the sheet lacks it."""
        return self.figures.ratings.get(name, 0)

    def working(self, name: str) -> Terms:
        """An Attribute or a Skill, as its base and its sources."""
        return self.figures.working(name, named(name))

    def legend(self, attribute: str) -> int:
        return legend(self.figures.ratings, attribute)

    def lacks(self, attribute: str) -> bool:
        """Whether an Attribute is null, like a zombie's INT. It then counts as 0, and nothing changes it."""
        return null_key(attribute) in self.ratings

    def is_immune(self, name: str) -> bool:
        return is_immune(self.figures.ratings, name)

    def lists(self, skill: str | None, specialty: str) -> bool:
        """Whether the sheet lists a Specialty, under any of its names."""
        held = (*self.specialties.get(skill or "", ()), *self.sub_skills(skill))
        return specialty.casefold() in (LISTED_AS.get(name.casefold(), name).casefold() for name in held)

    def holds(self, skill: str | None, specialty: str) -> bool:
        if self.lists(skill, specialty):
            return True
        return skill not in BOOK.branching_skills and self.lists(skill, ALL_SPECIALTIES)

    @cached_property
    def own_specialties(self) -> tuple[str, ...]:
        """The sheet's Specialties that the book doesn't list."""
        lists = (*self.specialties.values(), *map(self.sub_skills, BOOK.branching_skills))
        held = {name: None for names in lists for name in names}
        return tuple(name for name in held if name not in BOOK.specialties and name != ALL_SPECIALTIES)

    def sub_skills(self, skill: str | None) -> dict[str, int]:
        if skill not in BOOK.branching_skills:
            return {}
        stem = f"{skill}-"
        ranks = self.figures.ratings.items()
        return {name.removeprefix(stem): rank for name, rank in ranks if name.startswith(stem)}

    def most_of(self, counter: Counter) -> int | None:
        if not counter.most_from:
            return counter.most
        return max(0, sum(map(self.rating, counter.most_from)) + counter.most_plus)

    def points_of(self, kind: str) -> int:
        return self.points.get(kind, Points()).in_force

    def with_points(self, kind: str, points: Points) -> Self:
        borne = self.points | {kind: points}
        return replace(self, points={name: each for name, each in borne.items() if each.borne})

    def threshold(self, kind: str) -> int | None:
        """Return the points at which a condition turns severe, if the sheet has the Attributes to tell."""
        return threshold(kind, self.figures.ratings)

    def ruin(self, kind: str) -> int:
        """Return a condition's points past twice its threshold."""
        limit = self.threshold(kind)
        if limit is None:
            return 0
        return max(0, self.points_of(kind) - 2 * limit)

    @property
    def afflictions(self) -> list[Phrase]:
        def described(kind: str) -> Phrase:
            points = (title(kind), " ", self.points_of(kind))
            notes = [*map(title, brought_by(kind, self.points[kind], self.figures.ratings))]
            if endured := self.points[kind].endured:
                notes.append(Text("d10.points.more-endured", points=endured))
            return Text("d10.working.with-reason", what=points, why=commas(notes)) if notes else points

        return [*map(described, self.points)]

    @property
    def states(self) -> tuple[str, ...]:
        """The fixed states that the character is in, from effects, points and wounds."""
        return self._worked_out.states

    @cached_property
    def state(self) -> State:
        state = self.bodily_state
        if state is State.UP and "unconscious" in self.states:
            return State.UNCONSCIOUS
        return state

    @property
    def size(self) -> int:
        return self.rating("size")

    @property
    def specialty_bonus(self) -> int:
        return self.rating("specialty-bonus")

    @property
    def speed(self) -> int | None:
        metres = total_of("speed", self, self.figures)
        if metres is None:
            return None
        percent = min((each.grant.amount for each in self.figures.of_kind(Hinders.SPEED)), default=100)
        return max(0, metres) * percent // 100

    @cached_property
    def lasting(self) -> Self:
        """The character without effects, conditions and Attribute damage, as a stated total describes them."""
        if not (self.effects or self.points or self.attribute_damage):
            return self
        return replace(self, effects=(), points={}, attribute_damage={})

    def usual_total(self, name: str) -> int | None:
        return total_of(name, self.lasting, self.lasting.figures)

    def stating(self, name: str, figure: int) -> Self:
        """Set one of the totals to exactly this figure."""
        unstated = replace(self, stated=self.stated | {name: 0}).usual_total(name) or 0
        return replace(self, stated=self.stated | {name: figure - unstated})

    @cached_property
    def boxes(self) -> int | None:
        return boxes(self, self.figures)

    @property
    def intact(self) -> int | None:
        return None if self.boxes is None else max(0, self.boxes - self.wounds.total)

    @property
    def most_willpower(self) -> int | None:
        most = total_of("willpower", self, self.figures)
        return None if most is None else max(0, most)

    @property
    def willpower(self) -> int | None:
        """The Willpower left, with any temporary points, which may take it past the maximum."""
        most = self.most_willpower
        if most is None:
            return None
        return max(0, most - self.willpower_spent) + self.ratings.get("temp-willpower", 0)

    @property
    def most_negations(self) -> int:
        return self.legend("DEX") + self.legend("PER") + self.rating("negations")

    @property
    def passive_spot(self) -> int:
        """The DC of getting past this character while they aren't looking."""
        dulled = sum(penalty for state, penalty in _DULLED_SENSES.items() if state in self.states)
        return max(0, self.rating("Investigation") + 2 * self.legend("PER") - dulled)

    @property
    def initiative(self) -> Terms:
        own = [term for name in ("DEX", "COM") if self.knows(name) for term in self.working(name)]
        own += nonzero(Term(legend_of("COM"), self.legend("COM")))
        if "initiative" in self.stated and not self.knows("DEX", "COM"):
            own = [Term(named("initiative"), self.stated["initiative"])]
        else:
            own += nonzero(Term(Text("d10.stated"), self.stated.get("initiative", 0)))
        return (
            *own,
            *self.figures.added_to("initiative"),
            *terms(self.figures.grants_on(BONUS, ["initiative"])),
        )

    def initiative_with(self, face: int, bonuses: Terms = ()) -> Terms:
        """Return all that is added to the initiative die. It needs the face, as a state may halve the sum."""
        added = (*self.initiative, *bonuses)
        half = (max(0, face + total(added)) + 1) // 2
        halvings = [
            Term(each.title, -half) for each in self.figures.grants_on(Hinders.HALVES, ["initiative"])
        ]
        return (*added, *halvings)

    def need_initiative(self) -> None:
        if "initiative" not in self.stated:
            self.need("DEX", "COM")

    @property
    def breath_rounds(self) -> int | None:
        """How long the character can hold their breath. None if the sheet can't tell, or they need no air."""
        if self.rating("breathless") or not self.knows("STA"):
            return None
        return self.rating("STA") * 5 << self.legend("STA")  # Doubled for each legend.

    @property
    def suffocation_dc(self) -> int:
        """The DC of staying conscious: the rounds since the character's breath ran out."""
        breath = self.breath_rounds
        return 0 if breath is None else max(0, self.rounds_without_air - breath)

    @property
    def bodily_state(self) -> State:
        return self._worked_out.bodily_state

    @property
    def health_left(self) -> float:
        return max(0.0, 1 - self.wounds.total / self.boxes) if self.boxes else 1.0

    @property
    def bleeding(self) -> bool:
        is_dying = self.wounds.aggravated > 0 and self.intact == 0 and not self.combat.stable
        return is_dying and self.bodily_state is not State.DEAD

    def refitted(self, before: Self) -> Self:
        if self.has_sources_of(before):
            return self
        return self.fitted(self.willpower_gained_since(before))

    def willpower_gained_since(self, before: Self) -> int:
        """Return how far maximum Willpower has risen or, if negative, fallen."""
        if self.most_willpower is None or before.most_willpower is None:
            return 0
        return self.most_willpower - before.most_willpower

    def fitted(self, willpower_gained: int) -> Self:
        """Fit wounds and Willpower to new maximums. Health loses intact boxes, then its lightest wounds."""
        wounds = self.wounds
        spent = max(0, self.willpower_spent + willpower_gained)
        if self.boxes is not None and wounds.total > self.boxes:
            wounds = wounds.healed(wounds.total - self.boxes)
        if self.most_willpower is not None:
            spent = min(spent, self.most_willpower)
        return replace(self, wounds=wounds, willpower_spent=spent)

    def unhurt(self) -> Self:
        return replace(
            self,
            wounds=Wounds(),
            roused=False,
            willpower_spent=0,
            points={},
            attribute_damage={},
            combat=CombatState(),
        )

    def leaving_fight(self, round_number: int) -> Self:
        left = super().leaving_fight(round_number)
        return replace(
            left, assisted={}, aim=0, negated=0, attacks_suffered=(0, 0), combat=self.combat.leaving_fight()
        )

    def after(self, span: Span) -> Self:
        """End a span. A scene resets temporary points, a Vice and rerolls; a movie, a Virtue and gene lock."""
        ratings = {name: each for name, each in self.ratings.items() if name not in _TEMPORARY}
        who = replace(super().after(span), ratings=ratings, vice_used=False, rerolls_used=0)
        if span is not Span.ADVENTURE:
            return who
        return replace(who, ratings=after_a_movie(ratings), virtue_used=False, fate_rerolls_used=0)

    def need_health(self) -> int:
        """Return the Health boxes, or ask for them if the sheet can't supply them."""
        if self.boxes is None:
            raise MissingRatings(self, ["STA" if self.owner else "health"])
        return self.boxes

    def wounded(self, damage: Wounds) -> Self:
        health = self.need_health()
        if not damage.total:
            return self
        wounds = self.wounds.plus(damage, health)
        combat = replace(self.combat, stable=False, stays_up=False)
        woken = self.without("asleep").disturbed()
        return replace(woken, wounds=wounds, roused=False, minutes_mending=0, combat=combat)

    def disturbed(self) -> Self:
        """Restart the clock on Willpower, which needs its hours of rest in one piece."""
        return replace(self, minutes_recovering_will=0)

    def regaining_willpower(self, points: int) -> Self:
        """Regain Willpower. A point wakes someone knocked out by wounds, unless any is aggravated."""
        if not (points and self.willpower_spent):
            return self
        wakes = self.intact == 0 and not self.wounds.aggravated
        spent = max(0, self.willpower_spent - points)
        return replace(self, willpower_spent=spent, roused=self.roused or wakes)

    def spending_willpower(self) -> Self:
        if self.willpower is None:
            self.need("RES", "COM")
        if not self.willpower:
            raise Refusal(Text("d10.willpower.none-left", who=self))
        ratings = dict(self.ratings)
        temporary = ratings.pop("temp-willpower", 0)
        if not temporary:
            return replace(self, willpower_spent=self.willpower_spent + 1)
        if temporary > 1:
            ratings["temp-willpower"] = temporary - 1
        return replace(self, ratings=ratings)

    def rested(self, minutes: int, first: str = "") -> Self:
        if self.bleeding:
            return self
        mending = 0 if self.rating("no-recovery") else self.minutes_mending + minutes
        wounds, mending = self.wounds.rested(mending, first)
        calm = 0 if "manic" in self.states else minutes
        regained, recovering = divmod(self.minutes_recovering_will + calm, BOOK.rest_minutes["willpower"])
        rested = replace(self, wounds=wounds).regaining_willpower(regained)
        return replace(
            rested,
            minutes_mending=mending,
            combat=replace(self.combat, stays_up=self.combat.stays_up and minutes < MINUTES_STAYING_UP),
            minutes_recovering_will=recovering if rested.willpower_spent else 0,
        )

    def recovered(self, points: int) -> Self:
        if "manic" in self.states or self.rating("no-recovery"):
            return self
        return super().recovered(points)

    def refilled(self) -> Self:
        return self if "manic" in self.states else super().refilled()


NOBODY = D10Character(key="", name="", partial=True)
"""Rolls for someone with no sheet, who must type or be asked for every rating."""
