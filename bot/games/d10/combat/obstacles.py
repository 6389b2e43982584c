"""Attacks that bodies get in the way of: inside a hold, into one, and through a line of targets."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from bot.dice.terms import Term, nonzero, total
from bot.engine.context import Context
from bot.engine.games.combat import Strike, StrikeBlocks
from bot.engine.holds import as_held, check_can_act
from bot.engine.replies.blocks import Headline, SmallPrint, Working
from bot.games.d10.checks.throws import reserve_dice
from bot.games.d10.combat import attacks, holds
from bot.games.d10.combat.arms import flexible_ways
from bot.games.d10.rules import grapples
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat import weapons
from bot.games.d10.rules.combat.blows import AttackPlan
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.declaration import Bonus, Declaration
from bot.games.d10.rules.grapples import Tussle
from bot.model.fight import Grip
from bot.text import Text


class CloseBlow(NamedTuple):
    """An attack on someone in the same hold, which has to win a contest first."""

    declared: Declaration
    opening: Tussle
    attack: AttackPlan


class StrayBlow(NamedTuple):
    """An attack into a hold, with one plan for each who is in it. The one aimed at comes first."""

    attacks: list[AttackPlan]
    faces: list[int]


def plan(
    ctx: Context, declared: Declaration, who: D10Character, target: D10Character, targets: int = 1
) -> CloseBlow | StrayBlow | None:
    """Plan an attack inside a hold or into one. Return None if no hold gets in its way."""
    fight = ctx.fight
    partners = fight.grappling_with(target.key) if fight else []
    if not (fight and partners) or "area" in declared.flags or weapons.is_barrage(declared):
        return None
    if who.key not in partners:
        if "coup" in declared.flags:
            # A coup de grâce can't stray to someone else in the hold.
            return None
        return _into_hold(ctx, declared, who, target, targets)
    hold = fight.hold_between(who.key, target.key)
    is_held = hold is not None and hold.victim == who.key
    if weapons.is_spell(declared) or (hold and hold.grip is Grip.PINNED and not is_held):
        return None
    hindrance.check_can(who, "full-round")
    close = grapples.as_close_blow(declared, who)
    attack = attacks.plan_attack(ctx, close, who, target, targets)
    return CloseBlow(
        close, grapples.tussle(who, target, ctx.house_rules, flexible_ways, is_held=is_held), attack
    )


def _into_hold(
    ctx: Context, declared: Declaration, who: D10Character, target: D10Character, targets: int
) -> StrayBlow:
    partners = ctx.running_fight().grappling_with(target.key)
    tangled = [target, *(as_held(ctx, ctx.character(key, D10Character)) for key in partners)]
    if who.combat.aimed_at == target.key:
        # Aim at one of them is aim at the hold.
        who = replace(who, combat=replace(who.combat, aimed_at=""))
    plans = [attacks.plan_attack(ctx, declared, who, each, targets) for each in tangled]
    lowest = min(total(each.defense) for each in plans)
    return StrayBlow([_with_defense(lowest, each) for each in plans], grapples.faces_of(tangled))


def _with_defense(defense: int, attack: AttackPlan) -> AttackPlan:
    opening = nonzero(Term(Text("d10.hold.lower-defense"), total(attack.defense) - defense))
    return replace(attack, check=replace(attack.check, terms=(*attack.check.terms, *opening)))


def attack_each(
    ctx: Context, declared: Declaration, who: D10Character, targets: Sequence[D10Character]
) -> Iterator[StrikeBlocks]:
    """Return an attack for each target. Every /attack starts here, obstructed or not."""
    if weapons.penetrates(declared):
        return _PenetratingAttack(ctx, declared, who).strikes(targets)
    return _attack_past_holds(ctx, declared, who, targets)


class _PenetratingAttack:
    """One penetrating attack, which meets its targets in the order named."""

    def __init__(self, ctx: Context, declared: Declaration, who: D10Character) -> None:
        self._ctx = ctx
        self._declared = declared
        self._who = who
        self._dice_lost = 0
        self._is_slowed = False
        self._is_spent = False

    def strikes(self, targets: Sequence[D10Character]) -> Iterator[StrikeBlocks]:
        # Planning them all first refuses a misfit before any dice are thrown.
        for target in targets:
            self._planned(target)
        return (self._strike(target, is_last=target is targets[-1]) for target in targets)

    def _planned(self, target: D10Character) -> StrikeBlocks:
        loss = [Bonus(-self._dice_lost, reason="penetrating")] if self._dice_lost else []
        declared = replace(self._declared, bonuses=(*self._declared.bonuses, *loss))
        return next(_attack_past_holds(self._ctx, declared, self._who, [target]))

    def _strike(self, target: D10Character, *, is_last: bool) -> StrikeBlocks:
        if self._is_spent:
            yield Headline(Text("d10.attack.stops-short", who=self._who, target=target))
            return Strike({"damage": 0})
        strike = yield from self._planned(target)
        damage = strike.result["damage"]
        self._is_slowed = self._is_slowed or weapons.is_slowed_by(self._declared, target)
        self._dice_lost = damage if self._is_slowed else 0
        self._is_spent = not damage
        if damage and is_last:
            yield SmallPrint(Text("d10.attack.goes-on", target=target, dice=self._dice_lost))
        return strike


def _attack_past_holds(
    ctx: Context, declared: Declaration, who: D10Character, targets: Sequence[D10Character]
) -> Iterator[StrikeBlocks]:
    targets = [as_held(ctx, target) for target in targets]
    tangles = [plan(ctx, declared, who, target, len(targets)) for target in targets]
    unobstructed = attacks.unobstructed_attacks(ctx, declared, who, targets)
    for tangle, plain in zip(tangles, unobstructed, strict=True):
        match tangle:
            case CloseBlow():
                yield _strike_partner(ctx, tangle, who)
            case StrayBlow():
                yield _strike_into_hold(ctx, declared, tangle, who)
            case None:
                yield plain


def _strike_partner(ctx: Context, blow: CloseBlow, who: D10Character) -> StrikeBlocks:
    check_can_act(ctx, who)
    target = blow.opening.second.who
    reserve_dice(ctx, blow.attack.check)
    bout = holds.roll_tussle(ctx, blow.opening)
    if not bout.margin:
        yield from holds.show_bout(ctx, bout, Text("d10.hold.no-opening", who=who, target=target))
        return Strike({"damage": 0})
    strike = yield from attacks.roll_attack(ctx, blow.declared, blow.attack, who, target)
    yield from holds.show_bout(ctx, bout, Text("d10.hold.opening", who=who), headline=False)
    return strike


def _strike_into_hold(
    ctx: Context, declared: Declaration, blow: StrayBlow, who: D10Character
) -> StrikeBlocks:
    ctx.reserve_dice(1)
    sides = sum(blow.faces)
    (face,) = ctx.dice.throw(1, sides)
    attack = next(
        each for each, last in zip(blow.attacks, accumulate(blow.faces), strict=True) if face <= last
    )
    struck = ctx.character(attack.target.key, D10Character)
    strike = yield from attacks.roll_attack(ctx, declared, attack, who, struck)
    yield Working(Text("d10.hold.lands-on", sides=sides, face=face, target=struck))
    return strike._replace(result=strike.result | {"struck": struck.name}, landed_on=struck)
