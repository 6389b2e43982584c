"""Makes an attack on one target or several."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from bot.engine import sight
from bot.engine.context import Context
from bot.engine.games.combat import Strike, StrikeBlocks
from bot.engine.holds import check_can_act, check_defenders_words
from bot.games.d10.checks.aftermath import spend_willpower
from bot.games.d10.checks.throws import reserve_dice, roll_facts, show, throw
from bot.games.d10.combat import arms
from bot.games.d10.combat.attack_lines import show_blow
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Roll
from bot.games.d10.rules.combat import attack, blows, weapons
from bot.games.d10.rules.combat.blows import AttackPlan, Blow
from bot.games.d10.rules.combat.exertions import SpendLock
from bot.games.d10.rules.combat.harm import Wound
from bot.games.d10.rules.contest import Verdict
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.syntax import ways_to_attack
from bot.model.effects import Known
from bot.text import Refusal, Text, choices

EXAMPLE = Text("d10.attack.example")
_MANEUVERS = {"Trip": "maneuver trip", "Bull Rush": "maneuver rush"}
_DEFENDERS_WORDS = ("defense", "negate")


def plan_attack(
    ctx: Context,
    declared: Declaration,
    who: D10Character,
    target: D10Character | None,
    targets: int = 1,
    *,
    grabs: bool = False,
) -> AttackPlan:
    """Check an attack and work out its pool, defense and costs, without rolling it."""
    _check_is_an_attack(ctx, declared, grabs=grabs)
    if target:
        typed_figures = [named(word) for word in _DEFENDERS_WORDS if word in declared.figures]
        check_defenders_words(ctx, target, typed_figures)
    _check_charge(ctx, declared, who)
    is_locked = target is not None and who.combat.locked_at == target.key and weapons.is_guided(declared)
    if is_locked:
        declared = replace(declared, figures={"locked-on": who.combat.lock_margin} | declared.figures)
    plan = attack.plan(declared, who, target, ctx.fight, ctx.house_rules, targets=targets)
    if is_locked:
        return replace(plan, costs=(*plan.costs, SpendLock(who.key)))
    if weapons.is_guided(declared) and "locked-on" not in declared.figures:
        reminders = (*plan.check.reminders, Text("d10.lock.none"))
        return replace(plan, check=replace(plan.check, reminders=reminders))
    return plan


def _check_is_an_attack(ctx: Context, declared: Declaration, *, grabs: bool) -> None:
    """Refuse words that belong to another kind of roll, or that don't say what to attack with."""
    if declared.is_gene_lock:
        raise Refusal(Text("d10.syntax.gene-lock"))
    if declared.meets_passive_spot:
        raise Refusal(Text("d10.passive.needs-watcher"))
    if declared.task_name or declared.figures.keys() & {"dc", "harder", "easier"}:
        raise Refusal(Text("d10.attack.takes-no-dc", example=EXAMPLE))
    if grabs:
        return
    for specialty in declared.specialties:
        if command := _MANEUVERS.get(specialty):
            raise Refusal(Text("d10.attack.is-a-maneuver", command=ctx.app.actions[command].title()))
    is_bare_pool = declared.dice is not None and not declared.skill
    if not (declared.weapon or weapons.is_spell(declared) or is_bare_pool):
        ways = ways_to_attack(declared.skill) if declared.skill else []
        raise Refusal(Text("d10.attack.needs-specialty", ways=choices(ways or [EXAMPLE])))


def _check_charge(ctx: Context, declared: Declaration, who: D10Character) -> None:
    """Refuse a charge of over half the attacker's speed in a surprise round, where it is a standard action."""
    metres = declared.figures.get("charge")
    if not (metres and ctx.turn_of(who)) or who.speed is None or metres <= who.speed // 2:
        return
    if any(each.effect(Known.SURPRISED) for each in ctx.combatants()):
        raise Refusal(Text("d10.attack.too-far-by-surprise", who=who))


def resolve(ctx: Context, plan: AttackPlan, rolled: Roll | None = None) -> Blow:
    """Roll an attack and the saves against it. An area attack is already `rolled`, once for all its targets."""
    checks = [] if rolled else [plan.check]
    saves = [plan.resistance, plan.reflex, *(rider.save for rider in plan.riders)]
    reserve_dice(ctx, *checks, *filter(None, saves))
    return blows.resolve(plan, rolled or blows.strike(plan, ctx.dice), ctx.dice)


def unobstructed_attacks(
    ctx: Context, declared: Declaration, who: D10Character, targets: Sequence[D10Character]
) -> Iterator[StrikeBlocks]:
    # Aim that was taken at nobody in particular counts against the first target.
    who = replace(who, combat=replace(who.combat, aimed_at=who.combat.aimed_at or targets[0].key))
    plans = [plan_attack(ctx, declared, who, target, len(targets)) for target in targets]
    rolled = throw(ctx, plans[0].check) if plans[0].area else None
    # An area's one roll is shown once, in a row that the channel gets.
    first = (sight.public(ctx, targets) or targets)[0]
    for plan, target in zip(plans, targets, strict=True):
        yield roll_attack(ctx, declared, plan, who, target, rolled, with_dice=not rolled or target is first)


def roll_attack(
    ctx: Context,
    declared: Declaration,
    plan: AttackPlan,
    who: D10Character,
    target: D10Character | None,
    rolled: Roll | None = None,
    *,
    with_dice: bool = True,
) -> StrikeBlocks:
    check_can_act(ctx, who)
    yield from arms.fire(declared, who)
    noticed = throw(ctx, plan.ambush.notice) if plan.ambush else None
    if plan.ambush and noticed and not noticed.outcome.succeeded:
        plan = plan.ambush.unnoticed
    blow = resolve(ctx, plan, rolled)
    with ctx.about(who, target):
        yield from show_blow(ctx, declared, blow, who, target, with_dice=with_dice)
        if target and noticed:
            yield from show(ctx, target, noticed, Text("d10.keyword.notices", target=target))
    yield from plan.costs
    yield from spend_willpower(declared, plan.check, who)
    result = roll_facts(blow.roll) | {"damage": blow.wounds.total}
    if target is None:
        return Strike(result)
    verdict = verdict_facts(blow.verdict) if plan.resistance else {}
    changes = [
        replace(each, is_friendly=not who.is_npc) if isinstance(each, Wound) else each
        for each in blow.changes()
    ]
    return Strike(result | verdict, changes, hit=blow.hit)


def verdict_facts(verdict: Verdict) -> dict[str, Any]:
    return {"winner": verdict.winner, "margin": verdict.margin}
