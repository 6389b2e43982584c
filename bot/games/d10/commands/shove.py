"""Trips and bull rushes."""

from typing import Annotated

from bot.engine.context import Context
from bot.engine.holds import can_act
from bot.engine.parameters.values import Boolean
from bot.engine.replies.blocks import Blocks, Proposal, Result
from bot.features.fights import whose
from bot.games.d10.checks.showing import roll_facts
from bot.games.d10.combat import arms
from bot.games.d10.combat.attacks import resolve, verdict_facts
from bot.games.d10.combat.telling import show_resisted
from bot.games.d10.commands.maneuver import Maneuver
from bot.games.d10.rules import maneuvers
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.fighting.blows import Blow
from bot.model.changes import AddEffect
from bot.model.effects import Effect, Known
from bot.store.buttons import Button
from bot.text import Text

_OFF_STRIDE = 2
"""The dice that someone whose rush was stopped loses against a rush back."""


class Trip(Maneuver, command="maneuver trip"):
    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        blow = resolve(ctx, maneuvers.trip(arms.flexible_ways(who), who, target, ctx.fight, ctx.house))
        won = Text("d10.maneuver.trips", who=who, target=target)
        lost = Text("d10.maneuver.stands-firm", who=who, target=target)
        missed = Text("d10.maneuver.trip-misses", who=who, target=target)
        yield from show_resisted(ctx, blow, who, target, won=won, lost=lost, missed=missed)
        yield Result(roll_facts(blow.roll) | verdict_facts(blow.verdict))
        yield _aftermath(blow, who, target, fells=True)


class Rush(Maneuver, command="maneuver rush"):
    knock_down: Annotated[bool, Boolean()] = False
    counter: Annotated[bool, Boolean()] = False

    def attempt(self, ctx: Context, who: D10Character, target: D10Character) -> Blocks:
        rushed = target.modified(-_OFF_STRIDE) if self.counter else target
        blow = resolve(ctx, maneuvers.shove(maneuvers.BULL_RUSH, who, rushed, ctx.fight, ctx.house))
        metres = blow.verdict.margin if blow.verdict.winner == "first" and not self.knock_down else 0
        told = "d10.maneuver.knocks-down" if self.knock_down else "d10.maneuver.pushes"
        won = Text(told, who=who, target=target, metres=metres)
        lost = Text("d10.maneuver.stands-firm", who=who, target=target)
        missed = Text("d10.maneuver.rush-misses", who=who, target=target)
        yield from show_resisted(ctx, blow, who, target, won=won, lost=lost, missed=missed)
        yield Result(roll_facts(blow.roll) | verdict_facts(blow.verdict) | {"metres": float(metres)})
        yield _aftermath(blow, who, target, fells=self.knock_down)
        if blow.resisted and blow.verdict.winner != "first" and not self.counter and can_act(ctx, target):
            back = Rush.call(target=who, who=target, counter=True)
            yield Button(whose(Text("d10.maneuver.rush-back"), target), back, once="ever")


def _aftermath(blow: Blow, who: D10Character, target: D10Character, *, fells: bool) -> Proposal:
    felled = [AddEffect(target.key, Effect(Known.PRONE))] if fells and blow.verdict.winner == "first" else []
    return Proposal([*blow.attack.costs, *blow.attack.wear, *felled], target, who)
