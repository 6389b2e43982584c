"""Tasks that are done for someone else: care, diagnosis, treatment and a likeness."""

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line, Proposal, Rolled
from bot.games.d10.checks.building import check_for
from bot.games.d10.checks.opposition import matchup, refuse_misfits
from bot.games.d10.checks.showing import count_dice
from bot.games.d10.checks.unopposed import roll_check
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.consequences import Impersonate
from bot.games.d10.rules.fighting.harm import Ease
from bot.games.d10.rules.wounds import KINDS
from bot.games.d10.scenes.assisting import roll_assist
from bot.games.d10.scenes.extended import roll_extended
from bot.games.d10.scenes.first_aid import roll_first_aid
from bot.games.d10.syntax import Contest
from bot.text import Figure, Text


def roll_for(ctx: Context, typed: Contest, who: D10Character) -> Rolled:
    match = matchup(ctx, typed, who)
    refuse_misfits(match)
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
        count_dice(ctx, check)
        result = yield from roll_check(ctx, declared, check, who, marks=False)
        if declared.task_name == "impersonate" and not check.fails:
            yield Proposal([Impersonate(other.key, result["successes"])], other)
    yield Line(Text("d10.tend.for", who=other))
    return result


@report.register
def _eased(change: Ease, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    told = f"d10.tend.eased.{change.kind}" if who.wounds != before.wounds else "d10.tend.no-wound"
    yield Line(Figure(who, Text(told, who=who)))


@report.register
def _made_up(change: Impersonate, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    yield Line(Text("d10.tend.likeness", who=who))
