"""What attacking and being attacked leave on a fighter: aim, feints, open guards and spent defenses."""

from typing import ClassVar

from msgspec.structs import replace

from bot.games.d10.rules.book import BOOK
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions import hindrance
from bot.model.changes import CharacterChange
from bot.model.effects import Known
from bot.model.fight import Fight

MOST_AIM = 5


class LoseAim(CharacterChange[D10Character], frozen=True, tag="d10.lose-aim"):
    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        return replace(who, aim=0, combat=replace(who.combat, aimed_at=""))


class SpendAim(LoseAim, frozen=True, tag="d10.spend-aim"):
    """Any other action of their own ends it, whether or not it is the shot."""

    is_cost: ClassVar[bool] = True


def aimed(who: D10Character, target: str, *, whole_turn: bool) -> D10Character:
    """Turning to another target starts afresh."""
    before = who.combat.aimed_at
    so_far = 0 if target and before and target != before else who.aim
    practised = not so_far and any(who.holds(skill, "Aiming") for skill in BOOK.specialties["Aiming"].skills)
    aim = min(MOST_AIM, so_far + (3 if whole_turn else 1) + practised)
    return replace(who, aim=aim, combat=replace(who.combat, aimed_at=target or before))


class Feint(CharacterChange[D10Character], frozen=True, tag="d10.feint"):
    """An opening in the target's guard, for that many of the feinter's turns."""

    target: str
    turns: int

    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        target = self.target if self.turns else ""
        return replace(who, combat=replace(who.combat, feinted=target, feint_turns=self.turns))


class SpendFeint(Feint, frozen=True, tag="d10.spend-feint"):
    is_cost: ClassVar[bool] = True


class Overreach(CharacterChange[D10Character], frozen=True, tag="d10.overreach"):
    is_cost: ClassVar[bool] = True

    points: int
    all_out: bool

    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        was = who.combat
        return replace(
            who,
            combat=replace(was, overreach=was.overreach + self.points, all_out=was.all_out or self.all_out),
        )


class Suffer(CharacterChange[D10Character], frozen=True, tag="d10.suffer"):
    """One more attack this round, which wears Defense down whether or not it hits."""

    round: int
    negated: int = 0
    willpower: bool = False

    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        if self.willpower and who.willpower:
            who = who.spending_willpower()
        if not who.fight:
            return who
        # It may be applied late, when the wear has passed or their turn has given the negations back.
        # An undo makes it again with no fight to hand, and takes it to have been on time.
        turn = fight.turn_of(who.key) if fight else None
        if fight is None or self.round == fight.round:
            last_round, attacks = who.attacks_suffered
            who = replace(who, attacks_suffered=(self.round, attacks + 1 if last_round == self.round else 1))
        return who if turn and turn.began > self.round else replace(who, negated=who.negated + self.negated)


class BeginTurn(CharacterChange[D10Character], frozen=True, tag="d10.begin-turn"):
    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        # A stance that was taken outside a fight had no turn to end on.
        stances = filter(None, map(who.effect, (Known.PARRYING, Known.DEFENDING)))
        stays_up = who.combat.stays_up and who.combat.turn_paid
        return replace(
            hindrance.at_turn_start(who).without(*(stance.name for stance in stances if not stance.ends)),
            negated=0,
            combat=replace(who.combat, overreach=0, all_out=False, stays_up=stays_up, turn_paid=False),
        )
