"""/gm add, /gm remove and /gm show: who is in a campaign."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import User
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.engine.request import Person
from bot.engine.selectors import reach
from bot.store.buttons import Button, Call, MenuEntry, menus
from bot.store.shapes import Link, RollRequest
from bot.text import Phrase, Refusal, Text, channel, commas, dotted, series

_MOST_WAITING = 10


class Add(Action, command="gm add", gm=True):
    user: Annotated[Person, User(help="option.target")]

    def run(self, ctx: Context) -> Blocks:
        campaign, new = ctx.campaign, self.user
        if new.id in campaign.gms:
            raise Refusal(Text("gm.already", name=new.name))
        if len(campaign.gms) >= limits.GMS:
            raise Refusal(Text("gm.too-many", most=limits.GMS))
        gms, invited = campaign.gms | {new.id: new.name}, (*campaign.invited, new.id)
        ctx.docs.put(replace(campaign, gms=gms, invited=invited, appointed=ctx.now))
        yield Headline(Text("gm.added", name=new.name))


class Remove(Action, command="gm remove", gm=True):
    user: Annotated[Person, User(help="option.target")]

    def run(self, ctx: Context) -> Blocks:
        if self.user.id not in ctx.gms:
            raise Refusal(Text("gm.not-one", name=self.user.name, gms=series(ctx.gms.values())))
        if len(ctx.gms) == 1 and ctx.fight:
            raise Refusal(Text("campaign.fight-first"))
        ctx.docs.put(ctx.campaign.without_gm(self.user.id))
        yield Headline(Text("gm.removed", name=self.user.name))
        if not ctx.gms:
            yield Line(Text("gm.free"))


class Show(Action, command="gm show", audience="caller"):
    """Shows the campaign. Only GMs see its channels, since the bot can't tell who else may view them."""

    def run(self, ctx: Context) -> Blocks:
        campaign = ctx.campaign
        if not campaign.key:
            raise Refusal(Text("campaign.none-here"))
        party = reach.members(ctx)
        game = ctx.game(campaign.game).title if campaign.game else None
        yield Headline(dotted(filter(None, [campaign.name, game])))
        yield Line(Text("campaign.gms", gms=series(campaign.gms.values())) if ctx.gms else Text("gm.free"))
        players = commas(Text("campaign.player", who=who, owner=who.owner_name) for who in party)
        yield Line(Text("campaign.party", party=players) if party else Text("party.empty"))
        yield Line(Text("party.is-locked") if campaign.locked else None)
        yield Result(
            {"campaign": campaign.name, "gms": [*campaign.gms.values()], "party": [who.name for who in party]}
        )
        if not ctx.is_gm:
            return
        channels = [link.key for link in ctx.docs.in_campaign(Link, campaign.key)]
        yield Line(Text("campaign.channels", channels=commas(map(channel, channels))))
        yield from map(Line, _waiting(ctx))
        if campaign.removed:
            yield Line(Text("campaign.removed", names=series(campaign.removed.values())))
            entries = [MenuEntry(name, user) for user, name in campaign.removed.items()]
            yield from menus(Button(Text("party.let-back"), Call("let back"), fills="user"), entries)
        yield Result({"channels": channels})


def _waiting(ctx: Context) -> Iterator[Phrase]:
    """Yield the campaign's fights, and its latest requests that someone has yet to answer."""
    for fight in ctx.fights_in(ctx.campaign):
        if turn := fight.up_now:
            yield Text("campaign.fight-waits", channel=channel(fight.key), name=turn.name)
        else:
            yield Text("campaign.fight-gathers", channel=channel(fight.key))
    unanswered = [each for each in ctx.docs.in_campaign(RollRequest, ctx.campaign.key) if each.missing]
    for request in sorted(unanswered, key=lambda each: -int(each.key))[:_MOST_WAITING]:
        names = series(request.missing.values())
        yield Text("campaign.request-waits", channel=channel(request.channel), names=names)
