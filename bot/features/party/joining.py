"""/party join and /party remove."""

from typing import Annotated

from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import Owned, Several
from bot.engine.replies.blocks import Blocks, Headline, SmallPrint
from bot.engine.selectors import playing, reach
from bot.model.character import Character
from bot.store.shapes import Appearance, Membership
from bot.text import Refusal, Text, series


class Join(Action, command="party join", outlasts_fight=True):
    who: Annotated[Character | None, Owned()] = None

    def run(self, ctx: Context) -> Blocks:
        usual = playing.chosen(ctx, ctx.user, ctx.setup.game) or playing.chosen(ctx, ctx.user)
        if (who := self.who or usual) is None:
            raise Refusal(Text("who.none"), Text("who.get-one"))
        if who.fight and permissions.is_npc(ctx, who):
            raise Refusal(Text("party.fights-as-npc", who=who))
        is_their_first = not any(each.owner == ctx.user for each in reach.members(ctx))
        before = permissions.membership(ctx, who)
        permissions.join_party(ctx, who)
        if permissions.membership(ctx, who) == before:
            raise Refusal(Text("party.already-in", who=who))
        if is_their_first:
            playing.choose(ctx, who)
        yield Headline(Text("party.joins", who=who))
        yield SmallPrint(Text("seating.shared"))


class Members(Several):
    def among(self, ctx: Context) -> list[Character]:
        return reach.shared(ctx)


class Remove(Action, command="party remove", gm=True):
    who: Annotated[tuple[Character, ...], Members()]

    def run(self, ctx: Context) -> Blocks:
        table = ctx.place.table
        if (tables_gms := ctx.gms_of(table)) and ctx.user not in tables_gms:
            raise Refusal(Text("party.the-channels", gms=series(tables_gms.values())))
        for who in self.who:
            if (fight := ctx.fight_of(who)) and table in (fight.key, fight.parent):
                raise Refusal(Text("party.in-the-fight", who=who))
            key = Membership.key_for(table, who.key)
            for trace in filter(None, [ctx.docs.get(Membership, key), ctx.docs.get(Appearance, key)]):
                ctx.docs.delete(trace)
        yield Headline(Text("party.leaves", who=series(self.who), count=len(self.who)))
