"""Exact odds for any d10 roll.

The checks are built as a roll would build them. The slow sums are returned as functions, to be called later.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.dice import chances
from bot.dice.terms import Terms, summed, total
from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.games.rolls import Odds
from bot.engine.holds import as_held
from bot.games.d10.checks.headlines import successes
from bot.games.d10.checks.opposition import Matchup, check_words_fit, matchup
from bot.games.d10.checks.pools import check_for
from bot.games.d10.checks.working import dc_line, no_roll, no_roll_reason, notes, pool_sum, titled
from bot.games.d10.combat import obstacles
from bot.games.d10.combat.arms import flexible_ways
from bot.games.d10.combat.attack_lines import defense_line, rider_name
from bot.games.d10.combat.attacks import plan_attack
from bot.games.d10.combat.holds import plan_grab
from bot.games.d10.rules import contest, grapples, maneuvers, pool
from bot.games.d10.rules.attempt import each_hour
from bot.games.d10.rules.book import SIDES
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, outcome_chances, success_chance, success_chances
from bot.games.d10.rules.combat.blows import AttackPlan
from bot.games.d10.rules.combat.damage import Reduced
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.scenes.gene_lock import gene_lock_odds
from bot.games.d10.syntax import Contest, declare
from bot.model.effects import Known
from bot.text import Phrase, Refusal, Text, commas, dotted, percent

Pending = Callable[[], Odds]


def odds(ctx: Context, typed: Contest, who: D10Character, target: D10Character | None) -> list[Pending]:
    subject = str(typed)
    if typed.opponent:
        if target:
            raise Refusal(Text("d10.odds.target-and-opponent"))
        return [_prepare_contest(ctx, subject, matchup(ctx, typed, who))]
    declared = declare(typed.check)
    if declared.is_gene_lock and not target:
        return [partial(gene_lock_odds, subject, declared, who)]
    if declared.is_initiative:
        totals = {face: face + total(pool.initiative(declared, who, face)) for face in range(1, SIDES + 1)}
        return [partial(_of_initiative, subject, totals)]
    if target or declared.attack_words:
        return [_prepare_attack(ctx, subject, declared, who, target)]
    hours = each_hour(declared)
    subjects = [Text("d10.odds.hour", hour=hour + 1) for hour in range(len(hours))]
    return [
        partial(_of_task, hour if len(hours) > 1 else subject, each, check_for(ctx, each, who), who)
        for hour, each in zip(subjects, hours, strict=True)
    ]


def _prepare_attack(
    ctx: Context, words: str, declared: Declaration, who: D10Character, target: D10Character | None
) -> Pending:
    subject = Text("d10.odds.on", roll=words, target=target) if target else words
    if target and "Trip" in declared.specialties:
        trip = maneuvers.trip(flexible_ways(who), who, target, ctx.fight, ctx.house_rules, declared)
        return partial(_of_attack, subject, who, trip)
    if target and "Bull Rush" in declared.specialties:
        return partial(
            _of_attack, subject, who, maneuvers.shove(declared, who, target, ctx.fight, ctx.house_rules)
        )
    if target and "Feint" in declared.specialties:
        check = check_for(ctx, declared, who)
        theirs = maneuvers.seeing_through(target, ctx.house_rules)
        return lambda: _of_resisted(subject, check, success_chances(check), theirs)
    if target and (move := _prepare_grapple(ctx, subject, declared, who, target)):
        return move
    return partial(_of_attack, subject, who, plan_attack(ctx, declared, who, target and as_held(ctx, target)))


def _prepare_grapple(
    ctx: Context, subject: Phrase, declared: Declaration, who: D10Character, target: D10Character
) -> Pending | None:
    """Prepare the odds of a grab, a contest or throw in a hold, or an attack that a hold hinders."""
    hold = ctx.fight.hold_between(who.key, target.key) if ctx.fight else None
    is_held = hold is not None and hold.victim == who.key
    if hold and ("Grappling" in declared.specialties or (is_held and declared.task_name == "escape")):
        contested = grapples.tussle(
            who, target, ctx.house_rules, flexible_ways, is_held=is_held, typed=declared
        )
        return partial(_of_tussle, subject, contested)
    if hold and not is_held and grapples.THROWING in declared.specialties:
        return partial(_of_tussle, subject, grapples.throw(who, target, ctx.house_rules, declared))
    if "Grappling" in declared.specialties:
        return partial(_of_grab, subject, who, *plan_grab(ctx, declared, who, target))
    match obstacles.plan(ctx, declared, who, target):
        case obstacles.CloseBlow(_, opening, attack):
            return lambda: _only_if(opening.chance, "d10.odds.opening", _of_attack(subject, who, attack))
        case obstacles.StrayBlow(attacks, faces):
            for each in attacks:
                if not permissions.controls(ctx, each.target):
                    raise Refusal(Text("d10.odds.gives-away", other=each.target))
            share = faces[0] / sum(faces)
            return lambda: _only_if(share, "d10.odds.into-hold", _of_attack(subject, who, attacks[0]))
    return None


def _of_tussle(subject: Phrase, tussle: grapples.Tussle) -> Odds:
    return _of_resisted(subject, tussle.first.check, success_chances(tussle.first.check), tussle.second.check)


def _of_grab(subject: Phrase, who: D10Character, touch: AttackPlan, tussle: grapples.Tussle) -> Odds:
    found = _only_if(
        chances.at_least(touch.success_chances(), 1), "d10.odds.touch", _of_tussle(subject, tussle)
    )
    first = [
        titled(Text("d10.hold.touch-attack"), pool_sum(touch.check)),
        defense_line(touch, who, touch.target),
    ]
    return replace(found, working=[*first, *found.working])


def _only_if(chance: float, key: str, then: Odds) -> Odds:
    """Scale the odds `then` by the chance of an earlier roll that they depend on."""
    scaled = {amount: chance * each for amount, each in then.chances.as_dict().items()}
    return replace(
        then,
        chances=chances.columns(scaled | {0: scaled.get(0, 0) + 1 - chance}),
        chance=chance * (then.chance or 0),
        working=[Text(key, chance=percent(chance)), *then.working],
    )


def _prepare_contest(ctx: Context, subject: str, match: Matchup) -> Pending:
    opponent = match.opponent
    unopposed = match.tends or match.works_on_binding(ctx)
    if opponent.key and not unopposed:
        if not permissions.controls(ctx, opponent):
            raise Refusal(Text("d10.odds.gives-away", other=opponent))
        if match.own.attack_words:
            return _prepare_attack(ctx, str(match.typed.check), match.own, match.who, opponent)
    check_words_fit(match)
    check = match.own_check(ctx)
    if unopposed:
        return partial(_of_task, subject, match.own, check, match.who)
    theirs = [each for _, each in match.their_checks(ctx)]
    return partial(_of_contest, subject, match, check, match.cover_up(ctx), theirs, match.weights(ctx))


def _working(check: Check) -> list[Phrase]:
    if check.skips_dice:
        return [Text("d10.working.not-rolled", reason=no_roll_reason(check))]
    cap = Text("d10.odds.cap", sum=summed(check.cap)) if check.cap else None
    return list(filter(None, [pool_sum(check), dc_line(check), cap, dotted(notes(check))]))


def of_check(subject: Phrase, check: Check) -> Odds:
    return Odds(
        subject=subject,
        chances=chances.columns(success_chances(check)),
        unit="successes",
        needed=check.dc or 1,
        chance=success_chance(check),
        outcomes={outcome.replace("_", " "): chance for outcome, chance in outcome_chances(check).items()},
        working=_working(check),
    )


def _of_task(subject: Phrase, declared: Declaration, check: Check, who: D10Character) -> Odds:
    found = of_check(subject, check)
    binding = who.effect(Known.BOUND)
    if not (binding and declared.task_name == "escape" and check.dc is None):
        return found
    needed = maneuvers.still_to_loosen(binding)
    chance = chances.at_least(found.chances.as_dict(), needed)
    return replace(found, needed=needed, chance=chance, goal=Text("d10.odds.to-slip"), outcomes={})


def _of_initiative(subject: Phrase, by_face: dict[int, int]) -> Odds:
    totals = chances.mapped(dict.fromkeys(by_face, 1 / SIDES), by_face.__getitem__)
    return Odds(subject=subject, chances=chances.columns(totals), unit="total", needed=None, chance=None)


def _of_resisted(subject: Phrase, check: Check, made: dict[int, float], resistance: Check) -> Odds:
    return Odds(
        subject=subject,
        chances=chances.columns(made),
        unit="successes",
        needed=None,
        chance=contest.verdict_chances(made, [success_chances(resistance)], None)["first"],
        goal=Text("d10.odds.to-win"),
        working=[*_working(check), Text("d10.odds.against", pool=dotted(_working(resistance)))],
    )


def _of_attack(subject: Phrase, who: D10Character, plan: AttackPlan) -> Odds:
    made = plan.success_chances()
    if plan.resistance:
        return _of_resisted(subject, plan.check, made, plan.resistance)
    if plan.at_item:
        return of_check(subject, plan.check)
    outcomes = plan.damage_chances()
    damage: defaultdict[int, float] = defaultdict(float)
    for taken, chance in outcomes:
        damage[taken.wounds.total] += chance
    return Odds(
        subject=subject,
        chances=chances.columns(damage),
        unit="damage",
        needed=1,
        chance=sum(chance for successes, chance in made.items() if plan.hits(successes)),
        goal=Text("d10.odds.to-hit"),
        working=[*_attack_working(who, plan, outcomes), *_keyword_odds(plan, outcomes)],
    )


def _attack_working(
    who: D10Character, plan: AttackPlan, outcomes: list[tuple[Reduced, float]]
) -> Iterator[Phrase]:
    yield from _working(plan.check)
    if plan.target.key and not plan.area:
        yield defense_line(plan, who, plan.target)
    if plan.cap is not None:
        yield Text("d10.odds.cap", sum=summed(plan.cap))
    if plan.reflex:
        yield Text("d10.odds.against", pool=_working(plan.reflex)[0])
    if any(taken.steps for taken, _ in outcomes):
        yield Text("d10.odds.reducers")


def _keyword_odds(plan: AttackPlan, outcomes: list[tuple[Reduced, float]]) -> Iterator[Phrase]:
    if plan.ambush:
        yield Text("d10.keyword.odds-unnoticed", chance=percent(1 - success_chance(plan.ambush.notice)))
    for rider in plan.riders:
        if not rider.for_gm:
            holds = sum(
                chance * rider.chance_to_hold(taken.wounds, plan.target) for taken, chance in outcomes
            )
            yield Text("d10.rider.odds", rider=rider_name(rider), chance=percent(max(0, holds)))
    if plan.for_gm:
        yield Text("d10.keyword.left-to-gm", keywords=commas(plan.for_gm))


def _of_contest(
    subject: Phrase, match: Matchup, check: Check, cover: Check | None, theirs: list[Check], weights: Terms
) -> Odds:
    kept = match.kept_result or 0
    against = [success_chances(each) for each in theirs] or [{kept: 1.0}]
    against = [
        chances.mapped(each, partial(contest.score_to_beat, match.own, total(weights))) for each in against
    ]
    wins = contest.verdict_chances(success_chances(cover or check), against, match.ties)
    opposing = [no_roll(each) if each.fails else pool_sum(each) for each in theirs] or [successes(kept)]
    weighed = "d10.hack.firewall" if match.own.task_name == "hack" else "d10.contest.added"
    working = [*_working(check)]
    if cover:
        working.append(titled(Text("d10.contest.cover-up"), pool_sum(cover)))
    working += [Text("d10.odds.against", pool=each) for each in opposing]
    if weights:
        working.append(Text(weighed, sum=summed(weights)))
    task = replace(_of_task(subject, match.own, check, match.who), working=working)
    if match.watched:
        return replace(task, outcomes=task.outcomes | {"noticed": wins["second"]})
    outcomes = {"win": wins["first"], "tie": wins[None], "lose": wins["second"]}
    return replace(task, needed=None, chance=wins["first"], goal=Text("d10.odds.to-win"), outcomes=outcomes)
