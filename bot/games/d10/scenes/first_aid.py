"""First Aid for someone."""

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line, Proposal, Rolled
from bot.games.d10.checks.building import check_for
from bot.games.d10.checks.opposition import Matchup
from bot.games.d10.checks.showing import count_dice
from bot.games.d10.checks.unopposed import roll_check
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Outcome
from bot.games.d10.rules.conditions.changes import Relieve, StopDying
from bot.model.character import State
from bot.text import Refusal, Text


def roll_first_aid(ctx: Context, match: Matchup) -> Rolled:
    who = match.who
    patient = match.opponent
    if patient.state is State.DEAD and not patient.is_npc:
        raise Refusal(Text("d10.aid.too-late", who=patient))
    check = check_for(ctx, match.own, who)
    count_dice(ctx, check)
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
def _steadied(change: StopDying, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    yield Line(Text("d10.aid.stable", who=who))
