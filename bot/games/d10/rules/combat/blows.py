"""A planned attack, and what comes of it. Rolling and odds share the `AttackPlan`."""

from collections import Counter, defaultdict

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.chances import Chances
from bot.dice.roller import Dice
from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules.book import BOOK, SIDES
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, Roll, roll, success_chance, success_chances
from bot.games.d10.rules.combat.damage import Hit, Reduced, reduced
from bot.games.d10.rules.combat.defense import Threat
from bot.games.d10.rules.combat.exertions import LoseAim
from bot.games.d10.rules.combat.harm import Wound
from bot.games.d10.rules.combat.riders import LandedRider, PlannedRider
from bot.games.d10.rules.contest import Verdict, judge
from bot.games.d10.rules.keywords import ExtraDamage
from bot.games.d10.rules.wounds import Wounds
from bot.model.changes import Change
from bot.model.effects import Known
from bot.text import Phrase, Text

TOUCHES_FROM = 6

Dealt = tuple[int, ...]
"""The damage of the blow itself, and then of each extra, before any reducer."""


class Ambush(Struct, frozen=True):
    """A hidden weapon's attack: the target's check to notice it, and the plan to use if they don't."""

    notice: Check
    unnoticed: "AttackPlan"


class AttackPlan(Struct, frozen=True, kw_only=True):
    """Everything that is settled before the dice are thrown."""

    check: Check
    target: D10Character
    """The target with any typed figures. With no target it is a blank sheet that holds only those."""
    threat: Threat
    defense: Terms
    flat_footed: bool
    coup: bool
    area: bool
    """Whether one roll serves for every target, and meets no Defense."""
    barrage: bool
    """Whether the successes, instead of dealing damage, take as many dice from the target's Reflex."""
    overreach: int
    """The dice of a charge or an all-out attack."""
    resistance: Check | None
    """The target's check against a disarm or a sunder, which the hit has to beat."""
    reflex: Check | None
    """The target's save against an area or a barrage."""
    riders: tuple[PlannedRider, ...]
    ambush: Ambush | None = None
    cap: Terms | None
    fixed_damage: int | None
    added_damage: Terms
    """The bonuses and penalties to damage from the attacker's traits and items."""
    extras: tuple[ExtraDamage, ...]
    kind: str
    hit: Hit
    called_shot: str | None
    for_gm: tuple[Phrase, ...]
    """The keywords that a hit leaves to the GM."""
    costs: tuple[Change, ...]
    """The changes to the attacker, made once however many targets there are."""
    wear: tuple[Change, ...]
    """The changes to the target that follow from being attacked, hit or miss."""

    @property
    def at_item(self) -> bool:
        return self.called_shot is not None and BOOK.called_shots[self.called_shot].at_item

    @property
    def may_pass_through(self) -> bool:
        """Whether this is a magic weapon against the bodiless, which wounds only on a high enough die."""
        is_mere_magic = "magic" in self.hit.words and self.hit.is_physical and not self.hit.touches_spirits
        return is_mere_magic and bool(self.target.rating("bodiless"))

    def hits(self, successes: int) -> bool:
        return successes > 0 or (self.barrage and not self.check.fails)

    def capped(self, successes: int) -> int:
        return successes if self.cap is None else min(successes, total(self.cap))

    def reflex_against(self, successes: int) -> Check | None:
        if self.reflex is None or not self.barrage:
            return self.reflex
        pinned_down = nonzero(Term(Text("d10.attack.under-fire"), -successes))
        return replace(self.reflex, terms=(*self.reflex.terms, *pinned_down))

    def dealt(self, successes: int, saved: int = 0) -> Dealt:
        """Return the damage of the blow and of each extra. A save's successes come off them in order."""
        if self.at_item or not self.hits(successes) or (self.reflex and self.reflex.is_immune):
            return ()
        own = self.capped(successes) if self.fixed_damage is None else self.fixed_damage
        own += sum(term.value for term in self.added_damage if term.value < 0)
        left = []
        for points in (max(0, own), *(extra.points for extra in self.extras)):
            left.append(max(0, points - saved))
            saved = max(0, saved - points)
        return tuple(left)

    def taken(self, dealt: Dealt) -> Reduced:
        """Pass the blow and each extra through the target's reducers separately, and add up the wounds."""
        plain = replace(self.hit, worsens=0, aggravates=0)
        hits = [(self.kind, self.hit)]
        hits += [(extra.severity, replace(plain, words=extra.words or plain.words)) for extra in self.extras]
        wounds = Wounds()
        steps = Counter[str]()
        for points, (kind, hit) in zip(dealt, hits, strict=False):
            left = reduced(Wounds(**{kind: points}), hit, self.target)
            wounds += left.wounds
            steps.update(left.steps)
        return Reduced(wounds, dict(steps))

    def success_chances(self) -> Chances:
        made = {self.check.score(self.check.pool): 1.0} if self.coup else success_chances(self.check)
        if self.ambush is None:
            return made
        noticed = success_chance(self.ambush.notice)
        unnoticed = self.ambush.unnoticed.success_chances()
        return {
            successes: noticed * made.get(successes, 0) + (1 - noticed) * unnoticed.get(successes, 0)
            for successes in sorted(made.keys() | unnoticed.keys())
        }

    def damage_chances(self) -> list[tuple[Reduced, float]]:
        dealt: defaultdict[Dealt, float] = defaultdict(float)
        saves = success_chances(self.reflex) if self.reflex else {0: 1.0}
        for successes, chance in self.success_chances().items():
            reflex = self.reflex_against(successes)
            if reflex and self.barrage:
                saves = success_chances(reflex)
            for saved, chance_saved in saves.items():
                dealt[self.dealt(successes, saved)] += chance * chance_saved
        passes = (TOUCHES_FROM - 1) / SIDES if self.may_pass_through else 0
        outcomes = [(self.taken(points), chance * (1 - passes)) for points, chance in dealt.items()]
        return [*outcomes, (Reduced(Wounds()), passes)] if passes else outcomes


class Blow(Struct, frozen=True):
    """A rolled attack, with its damage and any rolls that the target made against it."""

    attack: AttackPlan
    roll: Roll
    damage: Reduced
    resisted: Roll | None = None
    reflex: Roll | None = None
    riders: tuple[LandedRider, ...] = ()
    touch_die: int | None = None
    """The die that a magic weapon rolls to touch the bodiless."""

    @property
    def hit(self) -> bool:
        return self.attack.hits(self.roll.successes)

    @property
    def verdict(self) -> Verdict:
        return judge(self.roll.successes, self.resisted.successes if self.resisted else 0)

    @property
    def wounds(self) -> Wounds:
        worsened = sum(each.unsaved for each in self.riders if each.plan.rider.worsens)
        return self.damage.wounds.worsened(worsened)

    def changes(self) -> list[Change]:
        target = self.attack.target
        wounds = self.wounds
        changes = list(self.attack.wear)
        if wounds.total or (self.hit and target.effect(Known.OFF_BALANCE)):
            changes.append(Wound(target.key, wounds, self._older_wounds_worsened()))
        changes += [change for rider in self.riders for change in rider.changes(target.key)]
        if self.hit and target.aim and self.attack.threat.ranged is False:
            changes.append(LoseAim(target.key))
        return changes

    def _older_wounds_worsened(self) -> int:
        """Return the points of a blow to the temple that are left over once its own wounds are worsened."""
        points = sum(each.unsaved for each in self.riders if each.plan.rider.worsens == "any")
        own = self.damage.wounds
        return max(0, points - own.bashing - own.lethal)


def strike(attack: AttackPlan, dice: Dice) -> Roll:
    """Make the attacker's own roll. A coup de grâce throws no dice."""
    if attack.coup:
        successes = attack.check.score(attack.check.pool)
        return Roll(attack.check, (), successes, attack.check.outcome(successes))
    return roll(attack.check, dice)


def resolve(attack: AttackPlan, rolled: Roll, dice: Dice) -> Blow:
    """Make the target's rolls against an attack roll, and work out the damage and the riders."""
    hit = attack.hits(rolled.successes)

    def answer(check: Check | None) -> Roll | None:
        return roll(check, dice) if check and hit else None

    resisted = answer(attack.resistance)
    reflex = answer(attack.reflex_against(rolled.successes))
    saved = reflex.successes if reflex else 0
    damage = attack.taken(attack.dealt(rolled.successes, saved))
    touch_die = None
    if hit and attack.may_pass_through:
        (touch_die,) = dice.throw(1, SIDES)
        if touch_die < TOUCHES_FROM:
            damage = Reduced(Wounds())
    riders = []
    for rider in attack.riders:
        points = rider.points(damage.wounds, attack.target)
        if points:
            riders.append(LandedRider(rider, points, answer(rider.save)))
    return Blow(attack, rolled, damage, resisted, reflex, tuple(riders), touch_die)
