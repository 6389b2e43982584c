"""Begins campaigns, brings channels and characters into them, and ends their scenes and sessions."""

from itertools import count

from msgspec.structs import replace

from bot import limits
from bot.engine import permissions, sight
from bot.engine.actions import Question
from bot.engine.context import Context
from bot.engine.refusals import refused_call
from bot.engine.replies.blocks import Blocks, Line
from bot.engine.request import Person
from bot.model.changes import EndSpan, SetCampaign
from bot.model.character import Character
from bot.model.fight import Fight
from bot.model.spans import Span
from bot.notation.normalize import name_key
from bot.store.buttons import Call
from bot.store.shapes import Campaign, Link
from bot.text import Phrase, Refusal, Text, series, word

_MOST_OFFERED = 9


def run_by_caller(ctx: Context) -> list[Campaign]:
    """Return the campaigns of which the caller is a GM, newest first."""
    theirs = [each for each in ctx.docs.starting(Campaign, "") if ctx.user in each.gms]
    return sorted(theirs, key=lambda each: -each.appointed)


def unused_name(ctx: Context, name: str) -> str:
    """Return the name, with a number added if another campaign on this server has it."""
    taken = {name_key(each.name) for each in ctx.docs.starting(Campaign, "")}
    spellings = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in spellings if name_key(each) not in taken)


def begin(ctx: Context, gm: Person, name: str = "") -> Blocks:
    """Begin a campaign in this channel. This is permanent, even if the fight that began it is undone."""
    name = name or word(Text("campaign.usual-name", name=gm.name[: limits.NAME_LENGTH]), ctx.language)
    _create(ctx, name, {gm.id: gm.name})
    yield Line(Text("gm.claimed", name=gm.name))


def begin_without_gm(ctx: Context) -> None:
    """Begin a campaign for players alone. It never gains a GM: whoever claims the channel begins another."""
    _create(ctx, word(Text("party.title"), ctx.language), {})


def _create(ctx: Context, name: str, gms: dict[str, str]) -> None:
    campaign = Campaign(str(ctx.entry_id), unused_name(ctx, name), gms, appointed=ctx.now)
    ctx.docs.put(campaign, permanent=True)
    link(ctx, campaign)


def ask_before_beginning(ctx: Context) -> None:
    """Stop a command from beginning a campaign in passing, if the caller already runs or plays in one."""
    if theirs := run_by_caller(ctx)[:_MOST_OFFERED]:
        raise _link_or_begin(ctx, theirs)
    for who in ctx.docs.owned(Character, ctx.user):
        campaign = ctx.campaign_of(who)
        if campaign.gms and not who.is_npc:
            raise Refusal(Text("campaign.ask-your-gm", name=campaign.name, gms=series(campaign.gms.values())))


def _link_or_begin(ctx: Context, campaigns: list[Campaign]) -> Question:
    then = ctx.wrap_step(refused_call(ctx))
    answers: list[tuple[Phrase, Call]] = []
    for campaign in campaigns:
        if len(campaigns) > 1:
            label = Text("campaign.add-to", name=campaign.name)
        else:
            label = Text("campaign.add-channel")
        answers.append((label, Call("gm link", {"campaign": campaign.name, "then": then})))
    answers.append((Text("campaign.new"), Call("begin campaign", {"then": then})))
    names = series(campaign.name for campaign in campaigns)
    return Question(Text("campaign.yours-or-new", names=names), answers=answers)


def accept_invitation(ctx: Context) -> None:
    """Make an invited GM a full one. Running any GM's command counts as accepting."""
    campaign = ctx.campaign
    if ctx.user in campaign.invited:
        rest = tuple(user for user in campaign.invited if user != ctx.user)
        ctx.docs.put(replace(campaign, invited=rest), permanent=True)


def link(ctx: Context, campaign: Campaign) -> None:
    _leave_fights_behind(ctx)
    ctx.docs.put(Link(ctx.place.channel, campaign.key, since=ctx.entry_id), permanent=True)


def unlink(ctx: Context, own: Link) -> None:
    _leave_fights_behind(ctx)
    ctx.docs.delete(own, permanent=True)


def _leave_fights_behind(ctx: Context) -> None:
    """Keep running fights in their campaign when this channel leaves it.

    A fight in the channel itself is refused, and a thread with a fight gets a link of its own.
    """
    if ctx.fight:
        raise Refusal(Text("campaign.fight-first") if ctx.is_gm else Text("campaign.fight-in-the-way"))
    if old := ctx.docs.get(Link, ctx.place.channel):
        for fight in ctx.docs.starting(Fight, ""):
            if fight.parent == old.key and not ctx.docs.get(Link, fight.key):
                ctx.docs.put(replace(old, key=fight.key), permanent=True)


def place(ctx: Context, who: Character, campaign: str, *, npc: bool) -> None:
    """Put a character in a campaign, or in none if the key is empty."""
    ctx.docs.apply(SetCampaign(who.key, campaign, npc))


def is_elsewhere(ctx: Context, who: Character) -> bool:
    """Whether a character is in another campaign. One with no GMs and no channels left doesn't count."""
    theirs = ctx.campaign_of(who)
    if theirs.key in ("", ctx.campaign.key):
        return False
    return bool(theirs.gms or ctx.docs.in_campaign(Link, theirs.key))


def refuse_if_elsewhere(ctx: Context, who: Character) -> None:
    if is_elsewhere(ctx, who):
        raise Refusal(Text("party.in-another", who=who))


def join_party(ctx: Context, who: Character) -> None:
    """Add a player's character to this campaign's party, which shares it with the GMs."""
    if not permissions.in_party(ctx, who):
        refuse_if_elsewhere(ctx, who)
        permissions.require_a_place(ctx, ctx.campaign, who)
        place(ctx, who, ctx.campaign.key, npc=False)


def end_span(ctx: Context, span: Span) -> list[Character]:
    """End a scene, session or adventure for the campaign's characters and this channel's fighters.

    Returns those characters as they were before. A fight in another channel is a scene of its own, and a
    bestiary entry that is only ever copied is left alone.
    """
    everyone = {
        who.key: who for who in (*ctx.docs.in_campaign(Character, ctx.campaign.key), *sight.everyone(ctx))
    }
    affected = []
    for who in everyone.values():
        is_in_another_scene = span is Span.SCENE and who.fight not in (None, ctx.place.channel)
        is_a_template = who.entry and not (who.unique or who.fight)
        if not (is_in_another_scene or is_a_template):
            ctx.docs.apply(EndSpan(who.key, span))
            affected.append(who)
    return affected
