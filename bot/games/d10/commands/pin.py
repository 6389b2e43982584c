"""Turning a grapple into a pin."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import Controlled
from bot.engine.replies.blocks import Blocks, Proposal
from bot.features.fights.grapple import held_by, what_is_left
from bot.features.fights.holds import parties
from bot.games.d10.checks.showing import show_contest, throw
from bot.games.d10.commands.maneuver import Mod
from bot.games.d10.rules import maneuvers
from bot.games.d10.rules.character import D10Character
from bot.model.changes import ChangeGrip
from bot.model.character import Character
from bot.model.fight import Grip
from bot.text import Refusal, Text


class Pin(Action, command="grapple pin"):
    who: Annotated[Character | None, Controlled()] = None
    mod: Mod = 0

    def run(self, ctx: Context) -> Blocks:
        if (hold := held_by(ctx, self.who)).grip is Grip.CRUSHED:
            raise Refusal(Text("d10.hold.no-pins-in-a-crush"))
        holder, victim = parties(ctx, hold, D10Character)
        if hold.grip is Grip.PINNED:
            raise Refusal(Text("d10.hold.already-pinned", victim=victim))
        grip, wriggle = maneuvers.grapple_pools(holder.modified(self.mod), victim, ctx.house)
        own, theirs = throw(ctx, grip), throw(ctx, wriggle)
        won = own.successes > theirs.successes
        outcome = Text("d10.hold.pins" if won else "d10.hold.fails-to-pin", holder=holder, victim=victim)
        yield from show_contest(ctx, outcome, (holder, own), (victim, theirs))
        if won:
            yield Proposal([ChangeGrip(holder.key, victim.key, Grip.PINNED)], victim, holder)
        yield from what_is_left(ctx, hold)
