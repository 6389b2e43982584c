"""Feinting."""

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line, Result
from bot.games.d10.checks.showing import roll_facts, show_contest, throw
from bot.games.d10.combat.attacks import verdict_facts
from bot.games.d10.commands.maneuver import Maneuver
from bot.games.d10.rules import maneuvers
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.contest import judge
from bot.games.d10.rules.fighting.exertions import Feint
from bot.text import Text


class MakeFeint(Maneuver, command="maneuver feint"):
    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        own, theirs = (throw(ctx, check) for check in maneuvers.feint_pools(who, target, ctx.house))
        verdict = judge(own.successes, theirs.successes)
        outcome = "d10.maneuver.feints" if verdict.winner == "first" else "d10.maneuver.sees-through"
        yield from show_contest(ctx, Text(outcome, who=who, target=target), (who, own), (target, theirs))
        yield Result(roll_facts(own) | verdict_facts(verdict))
        if verdict.winner == "first":
            # It lasts to the end of their next turn, and this one may be theirs too.
            yield Feint(who.key, target.key, 2 if ctx.fight and ctx.fight.is_turn_of(who.key) else 1)
            yield Line(Text("d10.maneuver.opening", who=who, target=target))
