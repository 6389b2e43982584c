"""Tying someone up."""

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Proposal, Result
from bot.games.d10.checks.showing import roll_facts, show, throw
from bot.games.d10.checks.stories import successes
from bot.games.d10.commands.maneuver import Maneuver
from bot.games.d10.rules import maneuvers, pool
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.maneuvers import Tie
from bot.model.effects import Known
from bot.text import Text


class Bind(Maneuver, command="maneuver bind"):
    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        knots = throw(ctx, pool.build(maneuvers.BIND, who, ctx.house))
        binding = target.effect(Known.BOUND)
        told = "d10.maneuver.reinforces" if binding else "d10.maneuver.binds"
        yield Headline(Text(told, who=who, target=target, successes=successes(knots.successes)))
        yield from show(ctx, who, knots, "", target)
        yield Result(roll_facts(knots) | {"dc": maneuvers.tied(binding, knots.successes).level})
        yield Proposal([Tie(target.key, knots.successes)], target, who)


@report.register
def _tied(tie: Tie, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    if binding := who.effect(Known.BOUND):
        yield Line(Text("d10.maneuver.is-bound", who=who, dc=binding.level))
