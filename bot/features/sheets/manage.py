"""/sheet use, list, rename, give, leave and delete: what is done to a sheet as a whole.

A renamed or given character keeps its key, and with that its history, undo and buttons.
"""

from typing import Annotated

from msgspec.structs import replace

from bot.engine import campaigns, permissions, sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.characters import (
    OWNED,
    READABLE,
    REFERRED,
    CharacterName,
    UnreadName,
    callers_sheet,
)
from bot.engine.parameters.values import User
from bot.engine.replies.blocks import Blocks, Headline, Line, Notice, Ping, Result, SmallPrint
from bot.engine.request import Person
from bot.engine.selectors import defaults, names, reach
from bot.features.fights import seats
from bot.features.fights.phrases import turn_name
from bot.model import changes
from bot.model.character import Character
from bot.notation.normalize import name_key
from bot.store.buttons import Button
from bot.store.shapes import ChosenCharacter
from bot.text import Phrase, Refusal, Text, commas


class Use(Action, command="sheet use", audience="caller"):
    who: Annotated[Character, CharacterName(OWNED)]

    def run(self, ctx: Context) -> Blocks:
        defaults.choose(ctx, self.who)
        yield Line(Text("sheet.chosen", who=self.who))


class List(Action, command="sheet list", audience="caller"):
    def run(self, ctx: Context) -> Blocks:
        own, chosen = reach.own(ctx), defaults.chosen(ctx, ctx.user)
        yield Headline(Text("sheet.yours" if own else "sheet.none"))
        for game in ctx.app.games.values():
            of_game = [who for who in own if who.game == game.name]
            marked = commas(_listed(ctx, who, playing=who == chosen) for who in of_game)
            yield Line(Text("sheet.of-game", game=game.title, names=marked) if marked else None)
        if others := [who for who in reach.distinct(reach.shared(ctx)) if who.owner != ctx.user]:
            yield Line(Text("sheet.shared", names=commas((who, f" ({who.owner_name})") for who in others)))
        yield Line(None if own else Text("sheet.make-one"))
        yield Result({"characters": [who.name for who in own]})


def _listed(ctx: Context, who: Character, *, playing: bool) -> Phrase:
    name: Phrase = Text("sheet.in-campaign", who=who, name=ctx.campaign_of(who).name) if who.campaign else who
    return Text("sheet.playing", who=name) if playing else name


class Rename(Action, command="sheet rename", audience="caller"):
    name: Annotated[str, Parameter()]
    who: Annotated[Character, CharacterName(READABLE, unnamed=callers_sheet)]

    def run(self, ctx: Context) -> Blocks:
        who, name = self.who, names.checked_name(self.name)
        if not permissions.rights(ctx, who).keeps:
            raise Refusal(Text("giving.not-the-sheet", who=who))
        if name_key(name) != name_key(who.name):
            _check_name_is_free(ctx, who, name)
        yield changes.Rename(who.key, name)
        _rename_turn(ctx, who, name)
        news = Text("sheet.renamed", old=who.name, who=ctx.current(who))
        yield Line(news)
        if ctx.turn_of(who):
            yield Notice([Line(news)])


def _check_name_is_free(ctx: Context, who: Character, name: str) -> None:
    """Refuse a name that is taken, without telling a GM what a player's other sheets are called."""
    if who.owner == ctx.user:
        reach.check_name_is_free(ctx, name)
    fight = ctx.fight_of(who)
    others = ctx.docs.many(Character, fight.combatants) if fight else []
    combatants = sight.combatants(ctx) if ctx.turn_of(who) else []
    for other in [*others, *combatants]:
        if other.key != who.key and names.look_alike(other.name, name):
            raise Refusal(Text("sheet.name-in-the-fight", who=other))


def _rename_turn(ctx: Context, who: Character, name: str) -> None:
    """Rename the character's turn in their fight, unless it goes by the bare name of their group."""
    fight = ctx.fight_of(who)
    turn = fight.turn_of(who.key) if fight else None
    if not (fight and turn):
        return
    if len(turn.members) == 1:
        ctx.docs.put(fight.with_turn(replace(turn, name=name, group=False)))
    elif name_key(turn.name) not in fight.numbering:
        members = ctx.docs.many(Character, turn.members)
        ctx.docs.put(fight.with_turn(replace(turn, name=turn_name(members))))


class Give(Action, command="sheet give"):
    who: Annotated[Character, CharacterName(OWNED)]
    user: Annotated[Person, User()]

    def run(self, ctx: Context) -> Blocks:
        who, taker = self.who, self.user
        if taker.id == ctx.user:
            raise Refusal(Text("handover.yours-already", who=who))
        _check_not_fighting_as_npc(who)
        offer = Text("handover.offered", giver=ctx.person.name, who=who, taker=taker.name)
        yield Headline(offer)
        yield Ping([taker.id], about=offer)
        accept = Accept.call(who=who, giver=ctx.user, made=who.made)
        yield Button(Text("handover.accept"), accept, "primary", (taker.id,), once="ever", token="offer")
        either = (taker.id, ctx.user)
        yield Button(Text("handover.cancel"), Cancel.call(), users=either, once="ever", token="offer")


def _check_not_fighting_as_npc(who: Character) -> None:
    if who.is_npc and who.fight:
        raise Refusal(Text("handover.fighting", who=who))


class Accept(Action, command="accept character", listed=False, outlasts_fight=True):
    who: Annotated[Character, CharacterName(REFERRED)]
    giver: str
    made: int
    """When the offered sheet was made, which tells it from a later sheet of the same name."""

    def run(self, ctx: Context) -> Blocks:
        who, campaign = self.who, ctx.campaign_of(self.who)
        if (who.owner, who.made) != (self.giver, self.made):
            raise Refusal(Text("handover.lapsed"))
        _check_not_fighting_as_npc(who)
        reach.check_name_is_free(ctx, who.name)
        reach.check_room(ctx, entry=False)
        yield changes.HandOver(who.key, ctx.user, ctx.person.name)
        if who.is_npc and ctx.user not in campaign.gms:
            # What a GM prepared for a player is that player's character.
            yield changes.SetCampaign(who.key, who.campaign, npc=False)
        who = ctx.current(who)
        if campaign.key and not who.is_npc and self.giver not in campaign.gms:
            permissions.require_a_place(ctx, campaign, who)
        defaults.choose(ctx, who)
        yield Headline(Text("handover.done", who=who, taker=ctx.person.name))
        if campaign.key:
            yield SmallPrint(Text("seating.shared"))


class Cancel(Action, command="cancel handover", listed=False, outlasts_fight=True):
    def run(self, ctx: Context) -> Blocks:
        yield Headline(Text("handover.cancelled", name=ctx.person.name))


class Leave(Action, command="sheet leave", audience="caller"):
    who: Annotated[Character, CharacterName(OWNED, unnamed=callers_sheet)]

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        if not (who.fight or who.campaign):
            raise Refusal(Text("sheet.nothing-to-leave", who=who))
        if who.fight:
            yield from seats.walk_out(ctx, who)
        campaigns.place(ctx, who, "", npc=who.npc)
        yield Line(Text("sheet.left", who=who))


class Delete(Action, command="sheet delete", audience="caller"):
    who: Annotated[str, UnreadName(CharacterName(OWNED))]
    """The name as typed, since a damaged sheet can't be loaded as a character."""

    def run(self, ctx: Context) -> Blocks:
        if ctx.docs.delete_unreadable(Character, reach.key_for(ctx.user, self.who)):
            yield Line(Text("sheet.damaged-deleted", name=self.who))
            return
        who = names.owned(ctx, self.who, reach.own(ctx), prefix=False)
        if who.fight:
            yield from seats.walk_out(ctx, who)
        ctx.docs.delete(who)
        for choice in ctx.docs.owned(ChosenCharacter, ctx.user):
            if choice.character == who.key:
                ctx.docs.delete(choice)
        yield Line(Text("sheet.deleted", who=who))
