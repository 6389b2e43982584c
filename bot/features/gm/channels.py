"""/gm claim, /gm link and /gm unlink: which campaign a channel belongs to."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from bot import limits
from bot.engine import campaigns, permissions
from bot.engine.actions import Action, Question
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.replies.blocks import Blocks, Checkpoint, Emphasis, Headline, Line, Private, SmallPrint
from bot.engine.selectors import names
from bot.features.fights import seats
from bot.notation.normalize import name_key
from bot.store.buttons import Button, Call
from bot.store.shapes import Campaign, Link
from bot.text import Phrase, Reading, Refusal, Text, choices, series
from bot.text.markup import clip


class _CampaignName(Parameter):
    longest = limits.NAME_LENGTH


class OwnCampaign(Parameter):
    """A campaign that the caller runs. A GM of only one campaign may leave the option out."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> Campaign:
        theirs = campaigns.run_by_caller(ctx)
        whole = [each for each in theirs if name_key(each.name) == name_key(typed)]
        found = whole or [each for each in theirs if names.begins(each.name, typed)]
        if theirs and not found:
            raise _which(Text("campaign.unknown", typed=clip(typed, 60)), theirs)
        return _only(found)

    def default(self, ctx: Context, earlier: Earlier) -> Campaign:
        theirs = campaigns.run_by_caller(ctx)
        return _only([each for each in theirs if each.key != ctx.campaign.key] or theirs)

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return matching(typed, [each.name for each in campaigns.run_by_caller(ctx)])


def _only(found: list[Campaign]) -> Campaign:
    if not found:
        raise Refusal(Text("campaign.you-run-none"))
    if len(found) > 1:
        raise _which(None, found)
    return found[0]


def _which(cause: Text | None, among: list[Campaign]) -> Refusal:
    offered = [each.name for each in among[: limits.MENU_ENTRIES]]
    return Refusal(cause, Text("campaign.which", names=choices(offered)), readings=map(Reading, offered))


def _require_free_channel(ctx: Context) -> None:
    if not permissions.may_take_channel(ctx):
        days = limits.GM_SILENCE // limits.DAY
        raise Refusal(Text("gm.taken", gms=series(ctx.gms.values()), days=days))


def _carry_on(news: Phrase, then: Call | None) -> Blocks:
    """Run the command that led to the question. If it is refused, the answer still stands."""
    if then:
        yield Checkpoint(news)
        yield then


class Claim(Action, command="gm claim"):
    name: Annotated[str, _CampaignName()] = ""

    def run(self, ctx: Context) -> Blocks:
        _require_free_channel(ctx)
        new = (Text("campaign.new"), Begin.call(name=self.name, replaces=ctx.campaign.key))
        if ctx.is_gm and self.name and name_key(self.name) != name_key(ctx.campaign.name):
            rename = (Text("campaign.rename"), Rename.call(name=self.name))
            raise Question(Text("campaign.rename-or-new", name=ctx.campaign.name), answers=[rename, new])
        if ctx.is_gm:
            campaigns.accept_invitation(ctx)
            yield Private()
            yield Line(Text("gm.you-already", gms=series(ctx.gms.values())))
        elif ctx.fight:
            raise Question(Text("campaign.would-end-fight"), answers=[new])
        else:
            runs_another = bool(campaigns.run_by_caller(ctx))
            yield from Begin(name=self.name, replaces=ctx.campaign.key).run(ctx)
            yield Emphasis(None, ())
            if not ctx.pressed:
                yield Button(Text("guide.next-steps"), Call("guide", {"role": "gm"}), users=(), or_gm=True)
            if runs_another:
                yield SmallPrint(Text("campaign.or-link"))


class Begin(Action, command="begin campaign", listed=False):
    name: str = ""
    replaces: str = ""
    """The campaign that the channel was in when the button was offered."""
    then: Call | None = None

    def run(self, ctx: Context) -> Blocks:
        if ctx.gms and ctx.campaign.key != self.replaces:
            raise Refusal(Text("campaign.begun-since", name=ctx.campaign.name))
        _require_free_channel(ctx)
        old = ctx.campaign
        if ctx.fight and not ctx.is_gm:
            seats.close_fight(ctx)
        yield from campaigns.begin(ctx, ctx.person, self.name)
        news = Text("campaign.begun", name=ctx.campaign.name)
        yield Line(news)
        if old.key:
            yield Line(
                Text("campaign.old-one-stays", name=old.name) if old.gms else Text("campaign.join-again")
            )
            yield Button(Text("button.join"), Call("party join"), "primary")
        yield from _carry_on(news, self.then)


class Rename(Action, command="rename campaign", listed=False, gm=True, outlasts_fight=True):
    name: str

    def run(self, ctx: Context) -> Blocks:
        name = campaigns.unused_name(ctx, self.name)
        ctx.docs.put(replace(ctx.campaign, name=name))
        yield Headline(Text("campaign.renamed", name=name))


class LinkChannel(Action, command="gm link"):
    campaign: Annotated[Campaign, OwnCampaign()]
    then: Call | None = None

    def run(self, ctx: Context) -> Blocks:
        if self.campaign.key != ctx.campaign.key:
            _require_free_channel(ctx)
            campaigns.link(ctx, self.campaign)
        elif self.then is None:
            raise Refusal(Text("campaign.linked-already", name=self.campaign.name))
        campaigns.accept_invitation(ctx)
        news = Text("campaign.linked", name=self.campaign.name)
        yield Line(news)
        yield from _carry_on(news, self.then)


class UnlinkChannel(Action, command="gm unlink", gm=True):
    def run(self, ctx: Context) -> Blocks:
        name = ctx.campaign.name
        own = ctx.docs.get(Link, ctx.place.channel)
        if own is None:
            raise Refusal(Text("campaign.thread-follows"))
        campaigns.unlink(ctx, own)
        yield Headline(Text("campaign.unlinked", name=name))
        if ctx.campaign.key:
            yield Line(Text("campaign.linked", name=ctx.campaign.name))
        yield Line(Text("campaign.keeps-all", name=name))
