"""The contests that prepare an attack: a feint, and a guided weapon's lock."""

from typing import ClassVar

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line, Proposal, Result
from bot.games.d10.checks.showing import roll_facts, show_contest, throw
from bot.games.d10.combat import arms
from bot.games.d10.combat.attacks import resolve, verdict_facts
from bot.games.d10.combat.telling import show_resisted
from bot.games.d10.commands.maneuver import Maneuver
from bot.games.d10.rules import maneuvers
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.table import Deed
from bot.games.d10.rules.contest import judge
from bot.games.d10.rules.fighting.exertions import Feint, LockOn
from bot.text import Refusal, Text


class MakeFeint(Maneuver, command="maneuver feint"):
    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        own, theirs = (throw(ctx, check) for check in maneuvers.feint_pools(who, target, ctx.house))
        verdict = judge(own.successes, theirs.successes)
        outcome = "d10.maneuver.feints" if verdict.winner == "first" else "d10.maneuver.sees-through"
        yield from show_contest(ctx, Text(outcome, who=who, target=target), (who, own), (target, theirs))
        yield Result(roll_facts(own) | verdict_facts(verdict))
        if verdict.winner == "first":
            # The opening lasts to the end of the feinter's next turn, and this turn may be theirs too.
            is_own_turn = ctx.fight and ctx.fight.is_turn_of(who.key)
            yield Feint(who.key, target.key, turns=2 if is_own_turn else 1)
            yield Line(Text("d10.maneuver.opening", who=who, target=target))


class TakeLock(Maneuver, command="maneuver lock-on"):
    takes: ClassVar[Deed] = "full-round"

    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        plans = [maneuvers.lock_on(each, who, target, ctx.fight, ctx.house) for each in arms.guided(who)]
        if not plans:
            raise Refusal(Text("d10.lock.no-weapon", who=who))
        blow = resolve(ctx, max(plans, key=lambda plan: plan.check.pool))
        won = Text("d10.lock.won", who=who, target=target)
        lost = Text("d10.lock.lost", who=who, target=target)
        yield from show_resisted(ctx, blow, who, target, won=won, lost=lost, missed=lost)
        yield Result(roll_facts(blow.roll) | verdict_facts(blow.verdict))
        yield from blow.attack.costs
        if blow.verdict.winner == "first":
            yield LockOn(who.key, target.key, blow.verdict.margin)
            yield Line(Text("d10.lock.gives", target=target, margin=blow.verdict.margin))
        if blow.attack.wear:
            yield Proposal([*blow.attack.wear], target, who)
