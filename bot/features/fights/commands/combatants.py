"""Who is in a fight: a player joins, and a GM removes anyone or gives an NPC to a player."""

from typing import Annotated

from bot.dice import Formula
from bot.engine import permissions, sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import OWNED, CharacterName
from bot.engine.parameters.values import User
from bot.engine.replies.blocks import Blocks, Headline, Ping, SmallPrint, Working
from bot.engine.request import Person
from bot.engine.selectors import reach
from bot.features.fights import newcomers, npcs, seats, turn_card
from bot.features.fights.commands.parameters import (
    COMBATANTS,
    INITIATIVE,
    TURN_MEMBERS,
    rolled,
    turn_of_their_own,
)
from bot.features.fights.phrases import arrival, roll_call
from bot.model.changes import SetRunner
from bot.model.character import Character, MissingRatings
from bot.text import Refusal, Text


def seat_player(ctx: Context, who: Character, init: Formula | None) -> Blocks:
    initiative, dice = rolled(ctx, init)
    turn, working = seats.seat(ctx, who, initiative)
    yield Headline(arrival(turn.mention, 1, turn, ctx.running_fight()))
    yield Working(dice or working or None)


class Give(Action, command="fight give", gm=True, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(TURN_MEMBERS, several=True)]
    user: Annotated[Person | None, User()] = None

    def run(self, ctx: Context) -> Blocks:
        turn = turn_of_their_own(ctx, self.who)
        if not turn.npc:
            raise Refusal(Text("giving.a-player", who=turn.mention))
        if turn not in ctx.running_fight().order:
            raise Refusal(Text("giving.hidden", who=turn.mention))
        if self.user is None and not any(who.runner for who in self.who):
            raise Refusal(Text("giving.to-whom"))
        for who in self.who:
            ctx.docs.apply(SetRunner(who.key, self.user.id if self.user else ""))
        if self.user:
            yield Headline(Text("giving.given", who=turn.mention, name=self.user.name))
            yield Ping([self.user.id])
        else:
            yield Headline(Text("giving.taken-back", who=turn.mention))


class Join(Action, command="fight join", in_fight=True):
    who: Annotated[Character | None, CharacterName(OWNED)] = None
    init: Annotated[Formula | None, INITIATIVE] = None

    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        if fight.locked and not ctx.is_gm:
            raise Refusal(Text("fight.is-locked"))
        who = self.who or _newcomer(ctx, fight.game)
        if who is None and ctx.pressed:
            yield newcomers.build_first(ctx, fight.game)
            return
        if who is None:
            raise MissingRatings(ctx.game(fight).nobody, ctx.game(fight).combat.joins_with)
        if who.game == fight.game and not ctx.turn_of(who):
            newcomers.ask_to_move_or_copy(ctx, who, then=Join.call(init=self.init))
        was_shared = permissions.in_party(ctx, who)
        yield from seat_player(ctx, who, self.init)
        if ctx.gms.keys() - {ctx.user} and not was_shared:
            yield SmallPrint(Text("seating.shared"))
        yield turn_card.facts(ctx)


def _newcomer(ctx: Context, game: str) -> Character | None:
    """Choose which of the caller's characters joins. Party members who have yet to join come first."""
    own = [who for who in reach.own(ctx) if who.game == game]
    waiting = [who for who in own if not ctx.turn_of(who)]
    members = [who for who in waiting if permissions.in_party(ctx, who)]
    seated = [who for who in own if ctx.turn_of(who) and not who.is_npc]
    if seated and not members:
        return seated[0]
    return newcomers.which(ctx, members or waiting)


class Remove(Action, command="fight remove", gm=True, in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(COMBATANTS, several=True)]

    def run(self, ctx: Context) -> Blocks:
        for leavers, _ in sight.grouped(ctx, ((each, "") for each in self.who)):
            yield Headline(Text("seating.leaves", who=roll_call(leavers), count=len(leavers)))
        npcs.send_offstage(ctx, self.who)
        for each in self.who:
            seats.unseat(ctx, each)
        yield from seats.pass_vacant_turn(ctx)
        yield turn_card.facts(ctx)
