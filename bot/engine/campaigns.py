"""Begins campaigns, brings channels and characters into them, and ends their scenes and sessions."""

from itertools import count

from msgspec.structs import replace

from bot import limits
from bot.engine import permissions
from bot.engine.actions import Question
from bot.engine.context import Context
from bot.engine.refusing import refused_call
from bot.engine.replies.blocks import Blocks, Line
from bot.engine.request import Person
from bot.model.changes import EndSpan, SetCampaign
from bot.model.character import Character
from bot.model.fight import Fight
from bot.model.spans import Span
from bot.notation.folding import name_key
from bot.store.buttons import Call
from bot.store.shapes import Campaign, Link
from bot.text import Phrase, Refusal, Text, series, word

_MOST_OFFERED = 9


def run_by_caller(ctx: Context) -> list[Campaign]:
    """Newest first."""
    theirs = [each for each in ctx.docs.starting(Campaign, "") if ctx.user in each.gms]
    return sorted(theirs, key=lambda each: -each.appointed)


def unused_name(ctx: Context, name: str) -> str:
    """No two campaigns of a server share a name, so a later one is numbered."""
    taken = {name_key(each.name) for each in ctx.docs.starting(Campaign, "")}
    spellings = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in spellings if name_key(each) not in taken)


def begin(ctx: Context, gm: Person, name: str = "") -> Blocks:
    """A new campaign in this channel. It can't be undone, and stands even if the fight that began it is."""
    name = name or word(Text("campaign.usual-name", name=gm.name[: limits.NAME_LENGTH]), ctx.language)
    _create(ctx, name, {gm.id: gm.name})
    yield Line(Text("gm.claimed", name=gm.name))


def begin_without_gm(ctx: Context) -> None:
    """For players who gather by themselves. It never gains a GM, since whoever claims the channel begins another."""
    _create(ctx, word(Text("party.title"), ctx.language), {})


def _create(ctx: Context, name: str, gms: dict[str, str]) -> None:
    campaign = Campaign(str(ctx.entry), unused_name(ctx, name), gms, appointed=ctx.now)
    ctx.docs.put(campaign, permanent=True)
    link(ctx, campaign)


def ask_before_beginning(ctx: Context) -> None:
    """For a command that would begin a campaign in passing. Whoever has one already may have meant that."""
    if theirs := run_by_caller(ctx)[:_MOST_OFFERED]:
        then = ctx.with_the_rest(refused_call(ctx))
        answers: list[tuple[Phrase, Call]] = []
        for campaign in theirs:
            label = (
                Text("campaign.add-to", name=campaign.name) if theirs[1:] else Text("campaign.add-channel")
            )
            answers.append((label, Call("gm link", {"campaign": campaign.name, "then": then})))
        answers.append((Text("campaign.new"), Call("begin campaign", {"then": then})))
        raise Question(
            Text("campaign.yours-or-new", names=series(each.name for each in theirs)), answers=answers
        )
    for who in ctx.docs.owned(Character, ctx.user):
        if not who.is_npc and (campaign := ctx.campaign_of(who)).gms:
            raise Refusal(Text("campaign.ask-your-gm", name=campaign.name, gms=series(campaign.gms.values())))


def accept_invitation(ctx: Context) -> None:
    """Someone who was made a GM becomes one in full by acting as one."""
    campaign = ctx.campaign
    if ctx.user in campaign.invited:
        rest = tuple(user for user in campaign.invited if user != ctx.user)
        ctx.docs.put(replace(campaign, invited=rest), permanent=True)


def link(ctx: Context, campaign: Campaign) -> None:
    _leave_fights_behind(ctx)
    ctx.docs.put(Link(ctx.place.channel, campaign.key, since=ctx.entry), permanent=True)


def unlink(ctx: Context, own: Link) -> None:
    _leave_fights_behind(ctx)
    ctx.docs.delete(own, permanent=True)


def _leave_fights_behind(ctx: Context) -> None:
    """A fight never changes campaign, so a thread that has one stays in the campaign that its channel leaves."""
    if ctx.fight:
        raise Refusal(Text("campaign.fight-first") if ctx.is_gm else Text("campaign.fight-in-the-way"))
    if old := ctx.docs.get(Link, ctx.place.channel):
        for fight in ctx.docs.starting(Fight, ""):
            if fight.parent == old.key and not ctx.docs.get(Link, fight.key):
                ctx.docs.put(replace(old, key=fight.key), permanent=True)


def place(ctx: Context, who: Character, campaign: str, *, npc: bool) -> None:
    """Put them in a campaign, or with an empty key, in none."""
    ctx.docs.apply(SetCampaign(who.key, campaign, npc))


def is_elsewhere(ctx: Context, who: Character) -> bool:
    """Whether they are in another campaign. One that has lost both its GMs and its channels doesn't count."""
    theirs = ctx.campaign_of(who)
    if theirs.key in ("", ctx.campaign.key):
        return False
    return bool(theirs.gms or ctx.docs.in_campaign(Link, theirs.key))


def refuse_if_elsewhere(ctx: Context, who: Character) -> None:
    if is_elsewhere(ctx, who):
        raise Refusal(Text("party.in-another", who=who))


def join_party(ctx: Context, who: Character) -> None:
    """Shares them with this campaign's GMs, as a player's character."""
    if not permissions.in_party(ctx, who):
        refuse_if_elsewhere(ctx, who)
        permissions.require_a_place(ctx, ctx.campaign, who)
        place(ctx, who, ctx.campaign.key, npc=False)


def end_span(ctx: Context, span: Span) -> list[Character]:
    """Ends it for the campaign's characters and this channel's fighters. Returns them as they were.

    A fight in another channel is a scene of its own. A bestiary entry that is only ever copied has no life to end.
    """
    everyone = {
        who.key: who for who in (*ctx.docs.in_campaign(Character, ctx.campaign.key), *ctx.combatants())
    }
    affected = []
    for who in everyone.values():
        is_in_another_scene = span is Span.SCENE and who.fight not in (None, ctx.place.channel)
        is_a_pattern = who.entry and not (who.unique or who.fight)
        if not (is_in_another_scene or is_a_pattern):
            ctx.docs.apply(EndSpan(who.key, span))
            affected.append(who)
    return affected
