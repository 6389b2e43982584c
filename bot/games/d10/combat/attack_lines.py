"""The lines that show an attack's outcome, naming each thing that changed it."""

from bot.dice.terms import Term, added, summed, total
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Working
from bot.games.d10.checks.headlines import successes
from bot.games.d10.checks.throws import show, show_contest
from bot.games.d10.checks.working import pool_sum
from bot.games.d10.combat.health import damage_dealt, reductions
from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Outcome
from bot.games.d10.rules.combat import weapons
from bot.games.d10.rules.combat.blows import TOUCHES_FROM, AttackPlan, Blow
from bot.games.d10.rules.combat.riders import ON_HIT, LandedRider, PlannedRider
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.conditions.table import STATES, title
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.keywords import Rider
from bot.model.character import State
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text, clauses, commas, joined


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
        yield from _outcome(blow, who, target)
    if plan.coup:
        yield Working(Figure(who, Text("d10.attack.coup", pool=pool_sum(plan.check)), named("coup")))
    elif with_dice:
        yield from show(ctx, who, blow.roll)
    if plan.overreach:
        word = named("all-out" if "all-out" in declared.flags else "charge")
        yield Working(Figure(who, Text("d10.attack.overreach", word=word, count=plan.overreach), word))
    if target and not plan.area:
        yield from show_defense(ctx, plan, who, target)
    yield from _show_damage(ctx, declared, blow, who, target)


def _show_damage(
    ctx: Context, declared: Declaration, blow: Blow, who: D10Character, target: D10Character | None
) -> Blocks:
    plan = blow.attack
    if plan.cap is not None and blow.roll.successes > total(plan.cap):
        yield Working(
            Figure(who, Text("d10.attack.capped-at", cap=summed(plan.cap)), Text("d10.attack.capped"))
        )
    extra = _extra_damage(declared, plan) if blow.hit else None
    if extra:
        yield Working(Figure(who, extra))
    if target and blow.reflex:
        yield from show(ctx, target, blow.reflex, Text("d10.attack.reflex", target=target))
    if target and blow.touch_die:
        yield Working(Figure(target, Text("d10.keyword.touch-die", face=blow.touch_die, least=TOUCHES_FROM)))
    yield Working(reductions(target or who, blow.damage.steps).phrase)
    for rider in blow.riders:
        yield from _show_rider(ctx, rider, target)
    if blow.hit and plan.for_gm:
        yield Line(Figure(who, Text("d10.keyword.left-to-gm", keywords=commas(plan.for_gm))))


def _extra_damage(declared: Declaration, plan: AttackPlan) -> Phrase | None:
    typed = (
        Term(joined(map(named, (each.severity, *sorted(each.words))), " "), each.points)
        for each in declared.extra_damage
    )
    terms = (*plan.added_damage, *typed)
    return Text("d10.attack.extra-damage", terms=added(terms)) if terms else None


def rider_effect(rider: Rider, points: Phrase) -> Phrase:
    """Describe what a rider does, and the save against it."""
    save = named(rider.save or "reflex")
    if rider.knocks_back:
        return Text("d10.rider.knockback", metres=points, save=save)
    if rider.points:
        effect = Text("d10.rider.points", kind=title(rider.points), points=points)
    else:
        effect = Text("d10.rider.attribute", attribute=named(rider.attribute or ""), points=points)
    return Text("d10.rider.less-save", effect=effect, save=save) if rider.save else effect


def rider_name(plan: PlannedRider) -> Phrase:
    if plan.source != ON_HIT:
        return named(plan.source)
    return title(plan.rider.points) if plan.rider.points else named(plan.rider.attribute or "")


def _rider_for_gm(landed: LandedRider, target: D10Character | None) -> Text:
    """Describe a rider that the bot can't apply, and so leaves to the GM."""
    rider = landed.plan.rider
    if landed.plan.source in BOOK.called_shots:
        return Text("d10.attack.called-shot", place=rider_name(landed.plan))
    key = "d10.rider.if-over-bulk" if rider.over_bulk and not target else "d10.rider.for-gm"
    return Text(key, effect=rider_effect(rider, landed.points))


def _show_rider(ctx: Context, landed: LandedRider, target: D10Character | None) -> Blocks:
    rider = landed.plan.rider
    name = rider_name(landed.plan)
    is_called_shot = landed.plan.source in BOOK.called_shots
    if target is None or landed.plan.for_gm:
        yield Line(_rider_for_gm(landed, target))
        return
    if landed.saved and rider.save:
        whose = Text("d10.rider.save", target=target, save=named(rider.save), rider=name)
        yield from show(ctx, target, landed.saved, whose)
    if rider.knocks_back:
        key = "d10.rider.knocked-down" if landed.unsaved else "d10.rider.knocked-back"
        yield Line(Text(key, target=target, metres=landed.points))
    elif not landed.unsaved and is_called_shot:
        yield Line(Text("d10.attack.shrugs-off", target=target, place=name))
    elif not landed.unsaved:
        yield Line(Text("d10.rider.resisted", target=target, rider=name))
    elif rider.worsens:
        yield Line(Text("d10.attack.worsens", place=name, count=landed.unsaved))


def defense_line(plan: AttackPlan, who: D10Character, target: D10Character) -> Phrase:
    """Return the target's defense with what lowered it. Their own conditions show only to their sheet's readers."""
    threat = plan.threat
    figures = {"high-speed": threat.high_speed, "pierce": threat.pierce, "magic-pierce": threat.magic_pierce}
    seen: list[Phrase] = []
    if plan.flat_footed:
        seen.append(named("flat-footed"))
    if threat.feinted:
        seen.append(Text("d10.defense.feinted"))
    if threat.barrage:
        seen.append(Text("d10.defense.barrage"))
    for name, points in figures.items():
        if points:
            exactly = Text(f"d10.defense.after.{name}", points=points)
            seen.append(Figure(who, exactly, Text("d10.defense.after", word=named(name))))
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


def show_defense(ctx: Context, plan: AttackPlan, who: D10Character, target: D10Character) -> Blocks:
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
    """Show an attack that has to hit, and then beat the target's own roll."""
    if blow.resisted:
        outcome = won if blow.verdict.winner == "first" else lost
        yield from show_contest(ctx, outcome, (who, blow.roll), (target, blow.resisted))
    else:
        yield Headline(missed, Tone.POOR)
        yield from show(ctx, who, blow.roll, "", target)
    yield from show_defense(ctx, blow.attack, who, target)


def _show_blow_to_item(ctx: Context, blow: Blow, who: D10Character, target: D10Character | None) -> Blocks:
    shot = blow.attack.called_shot or ""
    made = blow.roll.successes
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


def _outcome(blow: Blow, who: D10Character, target: D10Character | None) -> Blocks:
    if not blow.hit:
        key = "attack.goes-wide" if target else "attack.goes-wide.alone"
    elif blow.wounds.total:
        key = "attack.strikes-for" if target else "attack.strikes-for.alone"
    else:
        key = "attack.harmless" if target else "attack.harmless.alone"
    headline = Text(key, who=who, target=target or "", damage=damage_dealt(blow.wounds))
    tally = successes(blow.roll.successes)
    if blow.roll.outcome is Outcome.CRITICAL_FAILURE:
        yield Headline(headline, Tone.BAD)
        yield Line(Text("d10.attack.botched", successes=tally))
    else:
        yield Headline(headline, Tone.GOOD if blow.wounds.total else Tone.POOR)
        yield Working(tally)
