"""Turning a grapple into a pin."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.holds import check_can_act, parties
from bot.engine.parameters.characters import CONTROLLED, CharacterName
from bot.engine.replies.blocks import Blocks, Proposal
from bot.features.fights import held_by, what_is_left
from bot.games.d10.combat import holds
from bot.games.d10.combat.arms import flexible_ways
from bot.games.d10.commands.maneuver import Mod
from bot.games.d10.rules import grappling
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions import hindrance
from bot.model.changes import ChangeGrip
from bot.model.character import Character
from bot.model.fight import Grip
from bot.text import Refusal, Text


class Pin(Action, command="grapple pin"):
    who: Annotated[Character | None, CharacterName(CONTROLLED)] = None
    mod: Mod = 0

    def run(self, ctx: Context) -> Blocks:
        hold = held_by(ctx, self.who)
        if hold.grip is Grip.CRUSHED:
            raise Refusal(Text("d10.hold.no-pins-in-a-crush"))
        holder, victim = parties(ctx, hold, D10Character)
        if hold.grip is Grip.PINNED:
            raise Refusal(Text("d10.hold.already-pinned", victim=victim))
        check_can_act(ctx, holder)
        hindrance.check_can(holder, "standard")
        contest = grappling.tussle(holder.modified(self.mod), victim, ctx.house, flexible_ways)
        bout = holds.roll_tussle(ctx, contest)
        told = "d10.hold.pins" if bout.margin else "d10.hold.fails-to-pin"
        yield from holds.show_bout(ctx, bout, Text(told, holder=holder, victim=victim))
        if bout.margin:
            yield Proposal([ChangeGrip(holder.key, victim.key, Grip.PINNED)], victim, holder)
        yield from what_is_left(ctx, hold)
