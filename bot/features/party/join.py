"""/party join, leave, remove and lock: who is in a campaign's party."""

from typing import Annotated

from msgspec.structs import replace

from bot.engine import campaigns, permissions
from bot.engine.actions import Action, Question
from bot.engine.context import Context
from bot.engine.parameters.characters import OWNED, CharacterName, Scope
from bot.engine.replies.blocks import Blocks, Headline, Line, Ping, SmallPrint
from bot.engine.selectors import defaults, names, reach
from bot.features.fights import newcomers
from bot.features.sheets import manage
from bot.model.character import Character
from bot.store.buttons import Button
from bot.text import Refusal, Text, sentences, series


class Join(Action, command="party join", outlasts_fight=True):
    who: Annotated[Character | None, CharacterName(OWNED)] = None

    def run(self, ctx: Context) -> Blocks:
        who = self.who or _newcomer(ctx)
        if who is None:
            yield from _offer_to_build(ctx)
            return
        if not ctx.campaign.key:
            campaigns.ask_before_beginning(ctx)
            campaigns.begin_without_gm(ctx)
        if permissions.in_party(ctx, who):
            raise Refusal(Text("party.already-in", who=who))
        if who.fight and who.is_npc:
            raise Refusal(Text("party.fights-as-npc", who=who))
        newcomers.ask_to_move_or_copy(ctx, who)
        is_their_first = not any(each.owner == ctx.user for each in reach.members(ctx))
        campaigns.join_party(ctx, who)
        if is_their_first:
            defaults.choose(ctx, who)
        yield Headline(Text("party.joins", who=who))
        if not ctx.gms:
            yield SmallPrint(Text("party.no-gm-yet"))
        elif is_their_first and not ctx.pressed:
            # The invitation and the guide, whose buttons lead here, already say that the sheet is shared.
            yield SmallPrint(Text("seating.shared"))


def _newcomer(ctx: Context) -> Character | None:
    """Return the caller's character to join with, preferring one who isn't yet in the party."""
    game = ctx.campaign.game
    own = [who for who in reach.own(ctx) if game in (None, who.game)]
    outside = [who for who in own if not permissions.in_party(ctx, who)]
    return newcomers.which(ctx, outside) or next(iter(own), None)


def _offer_to_build(ctx: Context) -> Blocks:
    """Offer the sheet builder. A tap on [Join] goes straight to it."""
    game = ctx.campaign.game
    build = newcomers.build_first(ctx, game)
    if not ctx.pressed:
        nobody = Text("who.none-of-game", game=ctx.game(game).title) if game else Text("who.none")
        raise Question(sentences([nobody, Text("who.get-one")]), [(Text("build.button"), build)])
    yield build


def _own_member(ctx: Context, game: str | None) -> list[Character]:
    who = names.only(ctx, [each for each in reach.members(ctx) if each.owner == ctx.user])
    if who is None:
        raise Refusal(Text("party.you-have-none"))
    return [who]


class Leave(manage.Leave, command="party leave", audience="caller"):
    who: Annotated[Character, CharacterName(OWNED, unnamed=_own_member)]


class Remove(Action, command="party remove", gm=True):
    who: Annotated[tuple[Character, ...], CharacterName(Scope(reach.members), several=True)]

    def run(self, ctx: Context) -> Blocks:
        for who in self.who:
            if who.fight:
                raise Refusal(Text("party.in-the-fight", who=who))
            campaigns.place(ctx, who, "", npc=False)
        staying = {who.owner for who in reach.members(ctx)} | ctx.gms.keys()
        gone = {who.owner: who.owner_name for who in self.who if who.owner not in staying}
        ctx.docs.put(replace(ctx.campaign, removed=ctx.campaign.removed | gone))
        yield Headline(Text("party.leaves", who=series(self.who), count=len(self.who)))
        if gone:
            yield SmallPrint(Text("party.back-with-a-gm"))


class AskBack(Action, command="ask back", listed=False, outlasts_fight=True):
    def run(self, ctx: Context) -> Blocks:
        if ctx.user not in ctx.campaign.removed:
            raise Refusal(Text("party.not-removed"))
        yield Headline(Text("party.asks-back", name=ctx.person.name))
        yield Button(Text("party.let-back"), LetBack.call(user=ctx.user), "primary")


class LetBack(Action, command="let back", listed=False, gm=True, outlasts_fight=True):
    user: str

    def run(self, ctx: Context) -> Blocks:
        removed = dict(ctx.campaign.removed)
        name = removed.pop(self.user, None)
        if name is None:
            raise Refusal(Text("party.not-removed"))
        ctx.docs.put(replace(ctx.campaign, removed=removed))
        news = Text("party.may-come-back", name=name)
        yield Headline(news)
        yield Ping([self.user], about=news)
        yield Button(Text("button.join"), Join.call(), "primary")


class Lock(Action, command="party lock", gm=True):
    def run(self, ctx: Context) -> Blocks:
        ctx.docs.put(replace(ctx.campaign, locked=not ctx.campaign.locked))
        if ctx.campaign.locked:
            yield Headline(Text("party.locked"))
            yield Line(Text("party.how-to-unlock"))
        else:
            yield Headline(Text("party.unlocked"))
