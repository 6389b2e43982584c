"""The commands that show a fight's order, move it on, and move turns within it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from bot.engine import holds, permissions, sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CONTROLLED, CharacterName
from bot.engine.parameters.values import Integer
from bot.engine.replies.blocks import Blocks, Headline, Line, Notice
from bot.features.fights import npcs, rounds, seats, tracker, turn_card
from bot.features.fights.card.act import CARRY_ON, SAME_TURN
from bot.features.fights.card.move_boxes import FLEE
from bot.features.fights.card.offers import PASS
from bot.features.fights.commands.parameters import TURN_MEMBERS, turn_of_their_own
from bot.features.fights.phrases import roll_call
from bot.model.character import Character
from bot.text import Refusal, Text, clauses

_PAGE_LENGTH = 2000
"""Half of a message, since escaping can double it."""


def _require_turn(ctx: Context, otherwise: Text) -> None:
    """Refuse unless the caller is a GM or the player who is up."""
    turn = ctx.running_fight().up_now
    if not (ctx.is_gm or (turn and ctx.user in turn_card.players(ctx, turn))):
        raise Refusal(Text("turn.it-is", turn=turn.title) if turn else None, otherwise)


def _move_on(ctx: Context) -> Blocks:
    yield from rounds.pass_turn(ctx)
    yield from turn_card.announce(ctx)
    yield turn_card.facts(ctx)


class Next(Action, command="fight next", in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        _require_turn(ctx, Text("order.who-moves-on"))
        if not rounds.anyone_able(ctx):
            raise Refusal(Text("order.nobody-able"))
        yield from _move_on(ctx)


class CarryOn(Action, command=CARRY_ON, follows=True, in_fight=True):
    """Ends the turn of whoever has just acted."""

    def run(self, ctx: Context) -> Blocks:
        _require_turn(ctx, Text("order.who-moves-on"))
        yield from _move_on(ctx)


class SameTurn(Action, command=SAME_TURN, follows=True, in_fight=True):
    """Draws the turn card again, after an action that took its place and left the turn open."""

    def run(self, ctx: Context) -> Blocks:
        yield turn_card.card(ctx, is_new=False)


class Pass(Action, command=PASS, listed=False, in_fight=True):
    """[End turn] on a turn card: ends the turn with no action, and says who passed or skipped it."""

    def run(self, ctx: Context) -> Blocks:
        _require_turn(ctx, Text("order.who-moves-on"))
        if turn := ctx.running_fight().up_now:
            players = turn_card.players(ctx, turn)
            if players and ctx.user not in players:
                yield Line(Text("card.skipped", gm=ctx.person.name, turn=turn.title))
            else:
                yield Line(Text("card.passed", turn=turn.title))
        yield from _move_on(ctx)


class Flee(Action, command=FLEE, listed=False, in_fight=True):
    """Takes combatants out of the fight. An NPC waits offstage, and a player can join again."""

    who: Annotated[tuple[Character, ...], CharacterName(CONTROLLED, several=True)]

    def run(self, ctx: Context) -> Blocks:
        _check_can_flee(ctx, self.who)
        yield Headline(Text("card.flees", who=roll_call(self.who), count=len(self.who)))
        npcs.send_offstage(ctx, self.who)
        for who in self.who:
            seats.unseat(ctx, who)
        yield from seats.pass_vacant_turn(ctx)
        yield turn_card.facts(ctx)


def _check_can_flee(ctx: Context, everyone: Sequence[Character]) -> None:
    for who in everyone:
        holds.check_is_up(who)
        if holds.hold_on(ctx, who):
            raise Refusal(Text("card.held-fast", who=who))


class Delay(Action, command="fight delay", in_fight=True):
    to: Annotated[int | None, Integer()] = None

    def run(self, ctx: Context) -> Blocks:
        _require_turn(ctx, Text("order.who-delays"))
        fight = ctx.running_fight()
        turn = fight.up_now
        if turn is None:
            raise Refusal(Text("order.nothing-to-delay"))
        ahead = rounds.still_to_act(ctx)
        if ahead is None:
            raise Refusal(Text("order.last-to-act"))
        initiative = ahead.initiative - 1 if self.to is None else self.to
        if replace(turn, initiative=initiative).rank < ahead.rank:
            raise Refusal(Text("order.not-later", ahead=ahead.mention, most=ahead.initiative - 1))
        yield Line(Text("order.delays", who=turn.mention, initiative=initiative))
        ctx.docs.put(fight.delay(turn, initiative))
        yield from _move_on(ctx)


class SetInitiative(Action, command="fight init", in_fight=True):
    who: Annotated[tuple[Character, ...], CharacterName(TURN_MEMBERS, several=True)]
    value: Annotated[int, Integer()]

    def run(self, ctx: Context) -> Blocks:
        turn = turn_of_their_own(ctx, self.who)
        fight = ctx.running_fight()
        if not ctx.is_gm and turn.id == fight.current and self.value < turn.initiative:
            yield Delay.call(to=self.value)
            return
        permissions.require_gm(ctx, Text("order.gms-to-change"))
        fight = fight.reorder(turn, self.value)
        ctx.docs.put(fight)
        news = [Text("order.moves", who=turn.mention, initiative=self.value)]
        moved = fight.turn(turn.id)
        if moved and fight.has_overtaken(moved) and moved.ended < fight.round:
            news.append(Text("order.from-next-round"))
        yield Headline(clauses(news))
        yield turn_card.facts(ctx)


def _long_order(ctx: Context) -> Blocks:
    """Send the whole order in private, if the tracker has no room for it."""
    order = tracker.order(ctx)
    if len(order) <= tracker.TURNS_SHOWN:
        return
    lines = [tracker.public_line(ctx, turn, ctx.language) for turn in order]
    # As few messages as will do, since a user install may send only five after its first.
    per_page = max(tracker.TURNS_SHOWN, _PAGE_LENGTH // max(map(len, lines)))
    for start in range(0, len(lines), per_page):
        yield Notice(map(Line, lines[start : start + per_page]), private=True)


class Show(Action, command="fight show", in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        fight = ctx.running_fight()
        yield tracker.board(ctx, fight)
        if ctx.is_gm and any(turn.npc for turn in sight.turns(ctx)):
            panel = ctx.app.actions[tracker.GM_VIEW].read(ctx, {})
            yield Notice(panel.run(ctx), private=True)
        else:
            yield from _long_order(ctx)
        if fight.up_now and (ctx.is_gm or ctx.user in turn_card.players(ctx, fight.up_now)):
            # Whoever can take the turn may have lost its card in the talk.
            yield turn_card.card(ctx, is_new=False)
        yield turn_card.facts(ctx)
