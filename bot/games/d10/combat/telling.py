"""Tells what came of an attack, naming each thing that changed it."""

from bot.dice.terms import added, summed, total
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Working
from bot.games.d10.checks.showing import show, show_contest
from bot.games.d10.checks.stories import successes
from bot.games.d10.checks.working import pool_sum
from bot.games.d10.combat.health import damage_dealt, reductions
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Outcome
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.conditions.table import STATES, title
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.fighting import weapons
from bot.games.d10.rules.fighting.blows import Attack, Blow
from bot.model.character import State
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text, clauses


def show_blow(
    ctx: Context,
    declared: Declaration,
    blow: Blow,
    who: D10Character,
    target: D10Character | None,
    *,
    with_dice: bool,
) -> Blocks:
    plan = blow.attack
    if plan.at_item:
        yield from _show_blow_to_item(ctx, blow, who, target)
        return
    if weapons.is_spell(declared) and not (target or declared.severity):
        yield Headline(
            Text("d10.attack.casts", who=who, successes=successes(plan.capped(blow.roll.successes)))
        )
    else:
        yield _headline(blow, who, target)
    if plan.coup:
        yield Working(Figure(who, Text("d10.attack.coup", pool=pool_sum(plan.check)), named("coup")))
    elif with_dice:
        yield from show(ctx, who, blow.roll)
    if plan.overreach:
        word = named("all-out" if "all-out" in declared.flags else "charge")
        yield Working(Figure(who, Text("d10.attack.overreach", word=word, count=plan.overreach), word))
    if target and not plan.area:
        yield from show_defense(ctx, plan, who, target)
    if plan.cap is not None and blow.roll.successes > total(plan.cap):
        yield Working(
            Figure(who, Text("d10.attack.capped-at", cap=summed(plan.cap)), Text("d10.attack.capped"))
        )
    if plan.extra_damage and blow.hit:
        yield Working(Figure(who, Text("d10.attack.extra-damage", terms=added(plan.extra_damage))))
    if target and blow.reflex:
        yield from show(ctx, target, blow.reflex, Text("d10.attack.reflex", target=target))
    yield reductions(target or who, blow.damage.steps)
    if plan.called_shot and blow.hit:
        yield from _show_rider(ctx, blow, named(plan.called_shot), target)


def _show_rider(ctx: Context, blow: Blow, place: Phrase, target: D10Character | None) -> Blocks:
    if not (target and blow.attack.fortitude):
        yield Line(Text("d10.attack.called-shot", place=place))
    elif blow.fortitude:
        yield from show(ctx, target, blow.fortitude, Text("d10.attack.fortitude", target=target))
        if not blow.unsaved:
            yield Line(Text("d10.attack.shrugs-off", target=target, place=place))
        elif blow.attack.rider and blow.attack.rider.worsens:
            yield Line(Text("d10.attack.worsens", place=place, count=blow.unsaved))


def defense_line(plan: Attack, who: D10Character, target: D10Character) -> Phrase:
    threat = plan.threat
    figures = {"high-speed": threat.high_speed, "pierce": threat.pierce, "magic-pierce": threat.magic_pierce}
    seen: list[Phrase] = [
        *[named("flat-footed")] * plan.flat_footed,
        *[Text("d10.defense.feinted")] * threat.feinted,
        *(
            Figure(
                who,
                Text(f"d10.defense.after.{name}", points=points),
                Text("d10.defense.after", word=named(name)),
            )
            for name, points in figures.items()
            if points
        ),
    ]
    worn = hindrance.wear(target, from_source=threat.from_source)
    unseen: list[Phrase] = [
        *(title(name) for name in target.states if STATES[name].loses and target.state is State.UP),
        *(Text("d10.defense.worn", condition=term.label, points=term.value) for term in worn),
    ]
    if points := target.combat.overreach:
        unseen.append(Text("d10.defense.overreached", points=points))
    whose = Figure(target, _whose_defense(target, [*seen, *unseen]), _whose_defense(target, seen))
    return Text(
        "d10.defense.line", whose=whose, defense=Figure(target, summed(plan.defense), total(plan.defense))
    )


def _whose_defense(target: D10Character, circumstances: list[Phrase]) -> Phrase:
    whose = Text("d10.defense.whose", target=target)
    return Text("d10.defense.qualified", whose=whose, how=clauses(circumstances)) if circumstances else whose


def show_defense(ctx: Context, plan: Attack, who: D10Character, target: D10Character) -> Blocks:
    with ctx.about(who):
        yield Working(defense_line(plan, who, target))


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
