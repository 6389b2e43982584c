"""A planned attack, and what comes of it. Rolling and odds share the `Attack`."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from bot.dice import chances
from bot.dice.chances import Chances
from bot.dice.roller import Dice
from bot.dice.terms import Terms, total
from bot.games.d10.rules.book import BOOK
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, Roll, roll, success_chances
from bot.games.d10.rules.conditions.changes import Inflict
from bot.games.d10.rules.contest import Verdict, judge
from bot.games.d10.rules.fighting.combat_book import COMBAT, Rider
from bot.games.d10.rules.fighting.damage import Hit, Reduced, reduced
from bot.games.d10.rules.fighting.defense import Threat
from bot.games.d10.rules.fighting.exertions import LoseAim
from bot.games.d10.rules.fighting.harm import Wound, past_temporary_health
from bot.games.d10.rules.wounds import Wounds
from bot.model.changes import Change
from bot.model.effects import Known

_DAMAGE_A_POINT = 2


class Attack(Struct, frozen=True, kw_only=True):
    """Everything that is settled before the dice are thrown."""

    check: Check
    target: D10Character
    """As this attack meets them. With no target it is a blank sheet, with the figures typed."""
    threat: Threat
    defense: Terms
    flat_footed: bool
    coup: bool
    area: bool
    overreach: int
    """The dice of a charge or an all-out attack."""
    resistance: Check | None
    """What the target rolls against a hit, which then has to beat it."""
    reflex: Check | None
    """Their save against an area."""
    fortitude: Check | None
    """Their save against a called shot's rider, if their sheet has the ratings."""
    cap: Terms | None
    extra_damage: Terms
    kind: str
    hit: Hit
    called_shot: str | None
    costs: tuple[Change, ...]
    """The attacker's, paid once."""
    wear: tuple[Change, ...]
    """What being attacked does to the target, hit or miss."""

    @property
    def at_item(self) -> bool:
        return self.called_shot is not None and BOOK.called_shots[self.called_shot].at_item

    @property
    def rider(self) -> Rider | None:
        return COMBAT.riders.get(self.called_shot or "")

    def capped(self, successes: int) -> int:
        return successes if self.cap is None else min(successes, total(self.cap))

    def dealt(self, successes: int, saved: int = 0) -> int:
        """The damage before any reducer."""
        if self.at_item or not successes:
            return 0
        return max(0, self.capped(successes) + total(self.extra_damage) - saved)

    def taken(self, points: int) -> Reduced:
        return reduced(Wounds(**{self.kind: points}), self.hit, self.target)

    def success_chances(self) -> Chances:
        return {self.check.score(self.check.pool): 1.0} if self.coup else success_chances(self.check)

    def damage_chances(self) -> Chances:
        saves = success_chances(self.reflex) if self.reflex else {0: 1.0}
        dealt: defaultdict[int, float] = defaultdict(float)
        for successes, chance in self.success_chances().items():
            for saved, chance_saved in saves.items():
                dealt[self.dealt(successes, saved)] += chance * chance_saved
        return chances.mapped(dealt, lambda points: self.taken(points).wounds.total)


class Blow(Struct, frozen=True):
    """What came of an attack."""

    attack: Attack
    roll: Roll
    damage: Reduced
    resisted: Roll | None = None
    reflex: Roll | None = None
    fortitude: Roll | None = None

    @property
    def hit(self) -> bool:
        return self.roll.successes > 0

    @property
    def verdict(self) -> Verdict:
        return judge(self.roll.successes, self.resisted.successes if self.resisted else 0)

    @property
    def rider_points(self) -> int:
        """Before the save. What temporary Health takes doesn't count."""
        if (rider := self.attack.rider) is None:
            return 0
        felt = past_temporary_health(self.damage.wounds, self.attack.target).total
        return felt // _DAMAGE_A_POINT if rider.points else felt

    @property
    def unsaved(self) -> int:
        return max(0, self.rider_points - self.fortitude.successes) if self.fortitude else 0

    @property
    def wounds(self) -> Wounds:
        worsens = (rider := self.attack.rider) and rider.worsens
        return self.damage.wounds.worsened(self.unsaved if worsens else 0)

    def changes(self) -> list[Change]:
        target, rider, changes = self.attack.target, self.attack.rider, [*self.attack.wear]
        wounds = self.wounds
        if wounds.total or (self.hit and target.effect(Known.OFF_BALANCE)):
            deepens = rider is not None and rider.worsens == "any" and self.attack.kind == "aggravated"
            changes.append(Wound(target.key, wounds, self.unsaved * deepens))
        if rider and rider.points and self.unsaved:
            changes.append(Inflict(target.key, rider.points, self.unsaved))
        if self.hit and target.aim and self.attack.threat.ranged is False:
            changes.append(LoseAim(target.key))
        return changes


def strike(attack: Attack, dice: Dice) -> Roll:
    """The attacker's own roll. A coup de grâce throws no dice."""
    if attack.coup:
        successes = attack.check.score(attack.check.pool)
        return Roll(attack.check, (), successes, attack.check.outcome(successes))
    return roll(attack.check, dice)


def resolve(attack: Attack, rolled: Roll, dice: Dice) -> Blow:
    def answer(check: Check | None) -> Roll | None:
        return roll(check, dice) if check and rolled.successes else None

    resisted, reflex = answer(attack.resistance), answer(attack.reflex)
    damage = attack.taken(attack.dealt(rolled.successes, reflex.successes if reflex else 0))
    blow = Blow(attack, rolled, damage, resisted, reflex)
    return replace(blow, fortitude=answer(attack.fortitude)) if blow.rider_points else blow
