"""Tumbling past someone."""

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Result
from bot.games.d10.checks.showing import roll_facts, show_contest, throw
from bot.games.d10.combat.attacks import verdict_facts
from bot.games.d10.commands.maneuver import Maneuver
from bot.games.d10.rules import maneuvers
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.contest import judge
from bot.text import Text


class Tumble(Maneuver, command="maneuver tumble"):
    takes = "act"

    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        own, theirs = (throw(ctx, check) for check in maneuvers.tumble_pools(who, target, ctx.house))
        verdict = judge(own.successes, theirs.successes)
        outcome = "d10.maneuver.tumbles" if verdict.winner == "first" else "d10.maneuver.is-blocked"
        yield from show_contest(ctx, Text(outcome, who=who, target=target), (who, own), (target, theirs))
        yield Result(roll_facts(own) | verdict_facts(verdict))
