"""Surprise, and hiding NPCs from the players."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CharacterName
from bot.engine.replies.blocks import Blocks, Headline
from bot.features.fights import hiding, seating, turns
from bot.features.fights.commands.parameters import (
    COMBATANTS,
    TURN_MEMBERS,
    turn_of_their_own,
)
from bot.model.character import Character
from bot.text import Refusal, Text


class Surprise(Action, command="fight surprise", gm=True, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(COMBATANTS, several=True)]

    def run(self, ctx: Context) -> Blocks:
        yield from ctx.game(ctx.running_fight()).combat.surprise(ctx, self.who)
        yield turns.facts(ctx)


class Hide(Action, command="fight hide", gm=True, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(TURN_MEMBERS, several=True)]

    def run(self, ctx: Context) -> Blocks:
        turn = turn_of_their_own(ctx, self.who)
        fight = ctx.running_fight()
        if not turn.npc:
            raise Refusal(Text("hiding.a-player", who=turn.mention))
        if turn.hidden:
            raise Refusal(Text("hiding.already-hidden", who=turn.mention))
        if any(fight.hold_on(key) or fight.hold_by(key) for key in turn.members):
            raise Refusal(Text("hiding.in-a-hold", who=turn.mention))
        yield Headline(Text("hiding.hides", who=turn.mention))
        hiding.hide(ctx, turn)
        yield from seating.pass_vacant_turn(ctx)
        yield turns.facts(ctx)


class Reveal(Action, command="fight reveal", gm=True, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(TURN_MEMBERS, several=True)]

    def run(self, ctx: Context) -> Blocks:
        turn = turn_of_their_own(ctx, self.who)
        if not turn.npc:
            raise Refusal(Text("hiding.a-player", who=turn.mention))
        if not turn.hidden:
            raise Refusal(Text("hiding.already-in-sight", who=turn.mention))
        yield from hiding.reveal(ctx, turn)
        revealed = ctx.turn_of(self.who[0]) or turn
        yield Headline(Text("hiding.appears", who=revealed.mention), first=True)
        yield turns.facts(ctx)
