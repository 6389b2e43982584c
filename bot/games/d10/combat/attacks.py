"""Makes an attack, and tells what came of it."""

from typing import Any

from bot.dice.terms import summed, total
from bot.engine.context import Context
from bot.engine.games.combat import Strike, Struck
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.fights.holds import check_can_act, check_defenders_words
from bot.games.d10.checks.aftermath import spend_willpower
from bot.games.d10.checks.showing import count_dice, roll_facts, show, show_contest, successes
from bot.games.d10.combat.health import damage_dealt
from bot.games.d10.rules import attack as rules
from bot.games.d10.rules.attack import Attack, Blow
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Outcome
from bot.games.d10.rules.contest import Verdict
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.syntax import ways_to_attack
from bot.store.records import Tone
from bot.text import Figure, Phrase, Refusal, Text, choices, clauses

EXAMPLE = Text("d10.attack.example")
_DEFENDERS_WORDS = ("defense", "negate")


def plan_attack(
    ctx: Context, declared: Declaration, who: D10Character, target: D10Character | None
) -> Attack:
    if declared.task_name or declared.figures.keys() & {"dc", "harder", "easier"}:
        raise Refusal(Text("d10.attack.takes-no-dc", example=EXAMPLE))
    if declared.weapon is None and (declared.skill or declared.dice is None):
        ways = choices((declared.skill and ways_to_attack(declared.skill)) or [EXAMPLE])
        raise Refusal(Text("d10.attack.needs-specialty", ways=ways))
    if target:
        check_defenders_words(
            ctx, target, [named(word) for word in _DEFENDERS_WORDS if word in declared.figures]
        )
    return rules.plan(declared, who, target, ctx.fight, ctx.house)


def resolve(ctx: Context, plan: Attack) -> Blow:
    count_dice(ctx, *filter(None, (plan.check, plan.resistance)))
    return rules.resolve(plan, ctx.dice)


def roll_attack(
    ctx: Context, declared: Declaration, plan: Attack, who: D10Character, target: D10Character | None
) -> Struck:
    check_can_act(ctx, who)
    blow = resolve(ctx, plan)
    with ctx.about(who, target):
        yield from (_show_blow_to_item if plan.at_item else _show_blow)(ctx, blow, who, target)
    yield from plan.costs
    yield from spend_willpower(declared, plan.check, who)
    result = roll_facts(blow.roll) | {"damage": blow.wounds.total}
    if target is None:
        return Strike(result)
    if blow.wounds.total and target.boxes is None:
        yield Line(Text("d10.attack.no-health", target=target))
    return Strike(result | (verdict_facts(blow.verdict) if plan.resistance else {}), blow.changes(target))


def verdict_facts(verdict: Verdict) -> dict[str, Any]:
    return {"winner": verdict.winner, "margin": verdict.margin}


def show_defense(ctx: Context, plan: Attack, who: D10Character, target: D10Character) -> Blocks:
    whose = [Text("d10.defense.whose", target=target)]
    if plan.flat_footed:
        whose.append(named("flat-footed"))
    if plan.high_speed:
        whose.append(Text("d10.defense.outpaced", points=plan.high_speed))
    defense = Figure(target, summed(plan.defense), total(plan.defense))
    with ctx.about(who):
        yield Line(Text("d10.defense.line", whose=clauses(whose), defense=defense))


def show_resisted(
    ctx: Context,
    blow: Blow,
    who: D10Character,
    target: D10Character,
    *,
    won: Phrase,
    lost: Phrase,
    missed: Phrase,
) -> Blocks:
    """An attack that has to hit, and then beat the target's own roll."""
    if blow.resisted:
        outcome = won if blow.verdict.winner == "first" else lost
        yield from show_contest(ctx, outcome, (who, blow.roll), (target, blow.resisted))
    else:
        yield Headline(missed, Tone.POOR)
        yield from show(ctx, who, blow.roll, "", target)
    yield from show_defense(ctx, blow.attack, who, target)


def _show_blow_to_item(ctx: Context, blow: Blow, who: D10Character, target: D10Character | None) -> Blocks:
    shot, made = blow.attack.called_shot or "", blow.roll.successes
    if target:
        won = Text(f"d10.attack.{shot}", who=who, target=target, damage=made)
        lost = Text("d10.attack.keeps-weapon", who=who, target=target)
        missed = Text("d10.attack.misses-weapon", who=who, target=target)
        yield from show_resisted(ctx, blow, who, target, won=won, lost=lost, missed=missed)
        return
    yield Headline(Text("d10.attack.tries-to", who=who, shot=named(shot), successes=successes(made)))
    yield from show(ctx, who, blow.roll)
    if blow.hit:
        yield Line(Text("d10.attack.wielder-resists"))


def _show_blow(ctx: Context, blow: Blow, who: D10Character, target: D10Character | None) -> Blocks:
    plan = blow.attack
    yield _headline(blow, who, target)
    yield from show(ctx, who, blow.roll)
    if target:
        yield from show_defense(ctx, plan, who, target)
    if plan.cap is not None and blow.roll.successes > total(plan.cap):
        yield Line(Figure(who, Text("d10.attack.capped-at", cap=summed(plan.cap)), Text("d10.attack.capped")))
    if plan.reduction and blow.hit:
        reduced = Text("d10.attack.reduced-by", points=plan.reduction)
        yield Line(Figure(target or who, reduced, Text("d10.attack.reduced")))
    if plan.called_shot and blow.hit:
        yield Line(Text("d10.attack.called-shot", place=named(plan.called_shot)))


def _headline(blow: Blow, who: D10Character, target: D10Character | None) -> Headline:
    damage, tally = damage_dealt(blow.wounds), successes(blow.roll.successes)
    tone = Tone.GOOD if blow.wounds.total else Tone.POOR
    if blow.roll.outcome is Outcome.CRITICAL_FAILURE:
        tally, tone = Text("d10.attack.botched", successes=tally), Tone.BAD
    if target is None:
        told = "d10.attack.hits" if blow.hit else "d10.attack.misses"
    else:
        told = "d10.attack.hits-target" if blow.hit else "d10.attack.misses-target"
    return Headline(Text(told, who=who, target=target or "", damage=damage, successes=tally), tone)
