"""Rolls made for someone else: assisting, First Aid, treatment and a disguise."""

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Proposal, RollBlocks
from bot.games.d10.checks import aftermath
from bot.games.d10.checks.opposition import Matchup, check_words_fit, matchup
from bot.games.d10.checks.pools import check_for
from bot.games.d10.checks.throws import reserve_dice, roll_facts, show, throw
from bot.games.d10.checks.unopposed import roll_check
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Outcome
from bot.games.d10.rules.combat.harm import Ease
from bot.games.d10.rules.conditions.changes import Relieve, StopDying
from bot.games.d10.rules.consequences import Impersonate
from bot.games.d10.rules.scenes.assistance import Assist
from bot.games.d10.rules.wounds import KINDS
from bot.games.d10.scenes.extended import roll_extended
from bot.games.d10.syntax import Contest
from bot.model.character import State
from bot.store.records import Tone
from bot.text import Figure, Refusal, Text


def roll_for(ctx: Context, typed: Contest, who: D10Character) -> RollBlocks:
    match = matchup(ctx, typed, who)
    check_words_fit(match)
    declared = match.own
    other = match.opponent
    if declared.assists:
        return (yield from roll_assist(ctx, match))
    if declared.task_name == "first-aid" and not declared.is_extended:
        return (yield from roll_first_aid(ctx, match))
    if declared.is_extended:
        result = yield from roll_extended(ctx, match.typed, declared, who)
        wound = next((kind for kind in KINDS if kind in declared.conditions), None)
        if wound and result["outcome"] == "success":
            yield Proposal([Ease(other.key, wound)], other)
    else:
        check = check_for(ctx, declared, who)
        reserve_dice(ctx, check)
        result = yield from roll_check(ctx, declared, check, who, with_consequences=False)
        if declared.task_name == "impersonate" and not check.fails:
            yield Proposal([Impersonate(other.key, result["successes"])], other)
    yield Line(Text("d10.tend.for", who=other))
    return result


@report.register
def _report_eased_wound(change: Ease, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    told = f"d10.tend.eased.{change.kind}" if who.wounds != before.wounds else "d10.tend.no-wound"
    yield Line(Figure(who, Text(told, who=who)))


@report.register
def _report_disguise(change: Impersonate, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    yield Line(Text("d10.tend.likeness", who=who))


def roll_assist(ctx: Context, match: Matchup) -> RollBlocks:
    who = match.who
    friend = match.opponent
    skill = match.own.skill or ""
    check = match.own_check(ctx)
    rolled = throw(ctx, check)
    with ctx.about(who, friend):
        if rolled.successes:
            dice = Text("count.dice", count=rolled.successes)
            told = Text("d10.assist.gives", who=who, friend=friend, dice=dice, skill=named(skill))
            yield Headline(told, Tone.GOOD)
            yield Assist(friend.key, who.name, skill, rolled.successes)
        else:
            yield Headline(Text("d10.assist.fails", who=who, friend=friend), Tone.POOR)
        yield from show(ctx, who, rolled)
    yield from aftermath.spend_willpower(match.own, check, who)
    return roll_facts(rolled)


def roll_first_aid(ctx: Context, match: Matchup) -> RollBlocks:
    who = match.who
    patient = match.opponent
    if patient.state is State.DEAD and not patient.is_npc:
        raise Refusal(Text("d10.aid.too-late", who=patient))
    check = check_for(ctx, match.own, who)
    reserve_dice(ctx, check)
    result = yield from roll_check(ctx, match.own, check, who)
    if not Outcome(result["outcome"]).succeeded:
        return result
    if "bleeding" in patient.points and ("stanch" in match.own.conditions or not patient.bleeding):
        yield Proposal([Relieve(patient.key, "bleeding", result["successes"])], patient)
    elif patient.intact == 0 and "stanch" not in match.own.conditions:
        # Whether an NPC who is down is dying is for the GM alone to know.
        yield Proposal([StopDying(patient.key)], patient)
    else:
        yield Line(Text("d10.aid.needless", who=patient))
    return result


@report.register
def _report_dying_stopped(change: StopDying, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    yield Line(Text("d10.aid.stable", who=who))
