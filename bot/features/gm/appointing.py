"""Who a channel's GMs are."""

from typing import Annotated

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import User
from bot.engine.permissions import become_gm
from bot.engine.replies.blocks import Blocks, Headline, Line, Private
from bot.engine.request import Person
from bot.store.shapes import Gms
from bot.text import Refusal, Text, series


def _long_silent(ctx: Context) -> bool:
    appointed = [gms.since for gms in ctx.docs.many(Gms, ctx.place.channels)]
    heard = [ctx.store.journal.last_seen(ctx.place.server, gm) for gm in ctx.gms]
    return ctx.now - max([*heard, *appointed]) >= limits.GM_SILENCE


class Claim(Action, command="gm claim"):
    def run(self, ctx: Context) -> Blocks:
        gms = ctx.gms
        if ctx.is_gm:
            yield Private()
            yield Line(Text("gm.you-already", gms=series(gms.values())))
        elif ctx.user in (channels_gms := ctx.gms_of(ctx.place.parent)):
            yield from become_gm(ctx, beside=channels_gms)
        elif not gms or _long_silent(ctx):
            yield from become_gm(ctx)
        elif ctx.person.manages_channels:
            yield from become_gm(ctx, beside=gms)
        else:
            raise Refusal(Text("gm.taken", gms=series(gms.values()), days=limits.GM_SILENCE // limits.DAY))


class Add(Action, command="gm add", gm=True):
    user: Annotated[Person, User(help="option.target")]

    def run(self, ctx: Context) -> Blocks:
        if self.user.id in ctx.gms:
            raise Refusal(Text("gm.already", name=self.user.name))
        if len(ctx.gms) >= limits.GMS:
            raise Refusal(Text("gm.too-many", most=limits.GMS))
        ctx.docs.put(Gms(ctx.place.channel, ctx.gms | {self.user.id: self.user.name}, ctx.now))
        yield Headline(Text("gm.added", name=self.user.name))


class Remove(Action, command="gm remove", gm=True):
    user: Annotated[Person, User(help="option.target")]

    def run(self, ctx: Context) -> Blocks:
        if self.user.id not in ctx.gms:
            raise Refusal(Text("gm.not-one", name=self.user.name, gms=series(ctx.gms.values())))
        rest = {gm: name for gm, name in ctx.gms.items() if gm != self.user.id}
        ctx.docs.put(Gms(ctx.place.channel, rest, ctx.now))
        if self.user.id in ctx.gms:
            raise Refusal(Text("gm.of-the-channel", name=self.user.name))
        yield Headline(Text("gm.removed", name=self.user.name))
        if not ctx.gms:
            yield Line(Text("gm.free"))
