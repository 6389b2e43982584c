"""/fight surprise, /fight hide and /fight reveal, and the GM's button after a sneak wins."""

from typing import Annotated

from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.fights import hidden_npcs, seats, tracker, turn_card
from bot.features.fights.commands.parameters import (
    COMBATANTS,
    TURN_MEMBERS,
    turn_of_their_own,
)
from bot.model.changes import AddEffect
from bot.model.character import Character
from bot.model.effects import Effect, Known
from bot.text import Figure, Refusal, Text


class Surprise(Action, command="fight surprise", gm=True, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(COMBATANTS, several=True)]

    def run(self, ctx: Context) -> Blocks:
        yield from ctx.game(ctx.running_fight()).combat.surprise(ctx, self.who)
        yield turn_card.facts(ctx)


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
        hidden_npcs.hide(ctx, turn)
        yield from seats.pass_vacant_turn(ctx)
        yield turn_card.facts(ctx)


class Reveal(Action, command="fight reveal", gm=True, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(TURN_MEMBERS, several=True)]

    def run(self, ctx: Context) -> Blocks:
        turn = turn_of_their_own(ctx, self.who)
        if not turn.npc:
            raise Refusal(Text("hiding.a-player", who=turn.mention))
        if not turn.hidden:
            raise Refusal(Text("hiding.already-in-sight", who=turn.mention))
        yield from hidden_npcs.reveal(ctx, turn)
        revealed = ctx.turn_of(self.who[0]) or turn
        yield Headline(Text("hiding.appears", who=revealed.mention), first=True)
        yield turn_card.facts(ctx)


class Ambush(Action, command="ambush", listed=False, gm=True):
    sneak: Annotated[Character, CharacterName(REFERRED)]
    who: Annotated[Character, CharacterName(REFERRED)]

    def run(self, ctx: Context) -> Blocks:
        if ctx.fight is None:
            yield tracker.board(ctx, seats.open_fight(ctx, self.who.game))
        for each in (self.sneak, self.who):
            if not ctx.turn_of(each) and permissions.controls(ctx, each):
                turn, working = seats.seat(ctx, each, npc=each.is_npc)
                yield Line(Figure(each, Text("ambush.joins", who=turn.mention, working=working or "")))
        victim = ctx.current(self.who)
        if not ctx.turn_of(victim):
            raise Refusal(Text("ambush.not-in-a-fight", who=victim))
        if ctx.running_fight().round:
            yield AddEffect(victim.key, Effect(Known.FLAT_FOOTED), until_next_turn=True)
            yield Headline(Text("ambush.flat-footed", who=victim))
        else:
            yield from ctx.game(victim).combat.surprise(ctx, [victim])
        yield turn_card.facts(ctx)
