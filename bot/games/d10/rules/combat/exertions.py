"""What attacking and being attacked leave on a fighter: aim, feints, open guards and spent defenses."""

from typing import ClassVar, Self

from msgspec.structs import replace

from bot.dice.terms import total
from bot.games.d10.rules.book import BOOK
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat import defense
from bot.games.d10.rules.conditions import hindrance
from bot.model.changes import AddEffect, CharacterChange
from bot.model.character import Character
from bot.model.effects import Known
from bot.model.fight import Fight
from bot.text import Refusal, Text

MOST_AIM = 5


def aim_with(who: D10Character, *skills: str) -> int:
    """Return the aim for a shot with the best of these Skills, each of which has its own Aiming Specialty."""
    practised = any(who.holds(skill, "Aiming") for skill in skills or BOOK.specialties["Aiming"].skills)
    return min(MOST_AIM, who.aim + practised) if who.aim else 0


class LoseAim(CharacterChange[D10Character], frozen=True, tag="d10.lose-aim"):
    def apply(self, who: D10Character) -> D10Character:
        return replace(who, aim=0, combat=replace(who.combat, aimed_at=""))


class SpendAim(LoseAim, frozen=True, tag="d10.spend-aim"):
    """Ends a character's aim as the cost of any other action, whether or not that is the shot."""

    is_cost: ClassVar[bool] = True


class TakeAim(CharacterChange[D10Character], frozen=True, tag="d10.take-aim"):
    """Adds to a character's aim. Turning to another target starts afresh."""

    target: str
    whole_turn: bool

    def apply(self, who: D10Character) -> D10Character:
        before = who.combat.aimed_at
        so_far = 0 if self.target and before and self.target != before else who.aim
        aim = min(MOST_AIM, so_far + (3 if self.whole_turn else 1))
        return replace(who, aim=aim, combat=replace(who.combat, aimed_at=self.target or before))

    def premise(self, who: D10Character) -> object:
        return who.state, sorted(who.states)


class TakeStance(AddEffect, frozen=True, tag="d10.take-stance"):
    """A parry with the best of `skills`, or with none, a full defense."""

    skills: tuple[str, ...] = ()

    def premise(self, who: Character) -> object:
        assert isinstance(who, D10Character)
        levels = [total(defense.parry(who, skill)) for skill in self.skills] or [defense.base_defense(who)]
        return who.state, sorted(who.states), sorted(hindrance.lost_defense(who)), max(levels)


class DropDefense(CharacterChange[D10Character], frozen=True, tag="d10.drop-defense"):
    """Ends a full defense, as the cost of attacking."""

    is_cost: ClassVar[bool] = True

    def apply(self, who: D10Character) -> D10Character:
        return who.without(Known.DEFENDING)


class SetGuard(CharacterChange[D10Character], frozen=True, tag="d10.set-guard"):
    negates: int | None
    willpower: bool

    def apply(self, who: D10Character) -> D10Character:
        if self.willpower and who.willpower is None:
            who.need("RES", "COM")
        if self.negates and not who.most_negations:
            raise Refusal(Text("d10.guard.no-negations", who=who))
        combat = replace(who.combat, guard_negates=self.negates, guard_willpower=self.willpower)
        return replace(who, combat=combat)


class Feint(CharacterChange[D10Character], frozen=True, tag="d10.feint"):
    """Records a feint, which opens the target's guard for that many of the feinter's turns."""

    target: str
    turns: int

    def apply(self, who: D10Character) -> D10Character:
        target = self.target if self.turns else ""
        return replace(who, combat=replace(who.combat, feinted=target, feint_turns=self.turns))


class AgeFeint(CharacterChange[D10Character], frozen=True, tag="d10.age-feint"):
    def apply(self, who: D10Character) -> D10Character:
        return Feint(self.key, who.combat.feinted, max(0, who.combat.feint_turns - 1)).apply(who)


class SpendFeint(Feint, frozen=True, tag="d10.spend-feint"):
    is_cost: ClassVar[bool] = True


class LockOn(CharacterChange[D10Character], frozen=True, tag="d10.lock-on"):
    """Locks a guided weapon on a target, in place of any earlier lock."""

    target: str
    margin: int

    def apply(self, who: D10Character) -> D10Character:
        return replace(who, combat=replace(who.combat, locked_at=self.target, lock_margin=self.margin))


class SpendLock(CharacterChange[D10Character], frozen=True, tag="d10.spend-lock"):
    is_cost: ClassVar[bool] = True

    def apply(self, who: D10Character) -> D10Character:
        return LockOn(self.key, "", 0).apply(who)


class Overreach(CharacterChange[D10Character], frozen=True, tag="d10.overreach"):
    """Gives up base Defense for a charge or an all-out attack, until the attacker's next turn."""

    is_cost: ClassVar[bool] = True

    points: int
    all_out: bool

    def apply(self, who: D10Character) -> D10Character:
        was = who.combat
        combat = replace(was, overreach=was.overreach + self.points, all_out=was.all_out or self.all_out)
        return replace(who, combat=combat)


class Suffer(CharacterChange[D10Character], frozen=True, tag="d10.suffer"):
    """Counts one more attack on a character this round, which wears Defense down whether or not it hits."""

    round: int
    negated: int = 0
    willpower: bool = False
    late: bool = False
    """Whether this was applied in a later round, when the wear had passed."""

    def resolved(self, fight: Fight) -> Self:
        turn = fight.turn_of(self.key)
        # A turn that has begun since would have given the negations back.
        negated = 0 if turn and turn.began > self.round else self.negated
        return replace(self, negated=negated, late=self.round != fight.round)

    def apply(self, who: D10Character) -> D10Character:
        if self.willpower and who.willpower:
            who = who.spending_willpower()
        if not who.fight:
            return who
        if not self.late:
            last_round, attacks = who.attacks_suffered
            if last_round != self.round:
                attacks = 0
            who = replace(who, attacks_suffered=(self.round, attacks + 1))
        return replace(who, negated=who.negated + self.negated)


class BeginTurn(CharacterChange[D10Character], frozen=True, tag="d10.begin-turn"):
    def apply(self, who: D10Character) -> D10Character:
        # A stance that was taken outside a fight had no turn to end on.
        stances = filter(None, map(who.effect, (Known.PARRYING, Known.DEFENDING)))
        stays_up = who.combat.stays_up and who.combat.turn_paid
        return replace(
            hindrance.at_turn_start(who).without(*(stance.name for stance in stances if not stance.ends)),
            negated=0,
            combat=replace(who.combat, overreach=0, all_out=False, stays_up=stays_up, turn_paid=False),
        )
