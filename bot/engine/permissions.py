"""Who may see and change what. Every answer comes from a campaign and a character.

The table under "Who may do what" in docs/campaigns.md says the same in words.
"""

from enum import Enum, auto
from typing import NamedTuple

from bot import limits
from bot.engine.actions import Question
from bot.engine.context import Context
from bot.model.character import Character
from bot.model.fight import Fight, Turn
from bot.store.buttons import Call
from bot.store.shapes import NO_CAMPAIGN, Campaign
from bot.text import Refusal, Text, series


class Readers(Enum):
    """Who may read a character's figures in a public reply to the caller."""

    ALL = auto()
    GMS = auto()
    NOBODY = auto()


class Rights(NamedTuple):
    """What the caller and this channel may do with one character."""

    readers: Readers
    keeps: bool = False
    """The caller owns the character, or is a GM of its campaign or its fight."""
    runs: bool = False
    """A GM has lent the caller this NPC, for as long as it is in sight in this channel's fight."""
    hidden: bool = False
    away: bool = False
    """The character is an NPC in another campaign's fight."""
    known: bool = True
    """The caller may know that the character is there."""

    @property
    def controls(self) -> bool:
        return self.keeps or self.runs


_WITH_NO_SHEET = Rights(Readers.ALL)


def rights(ctx: Context, who: Character) -> Rights:
    """Return the caller's rights over a character. They are cached in `Documents.rights_cache`."""
    if not who.key:
        return _WITH_NO_SHEET
    question = (Rights, ctx.place.channel, who.key)
    found: Rights | None = ctx.docs.rights_cache.get(question)
    if found is None:
        found = ctx.docs.rights_cache[question] = _compute_rights(ctx, ctx.last_known(who) or who)
    return found


def _compute_rights(ctx: Context, who: Character) -> Rights:
    fight, turn = _seat(ctx, who)
    fights_in = ctx.campaign_at(fight.key, fight.parent) if fight else NO_CAMPAIGN
    fights_here = fight is not None and fights_in.key == ctx.campaign.key
    hidden = turn is not None and turn.hidden
    keeps = ctx.user == who.owner or ctx.user in ctx.campaign_of(who).gms or ctx.user in fights_in.gms
    runs = who.runner == ctx.user and who.fight == ctx.place.channel and not hidden
    away = who.is_npc and fight is not None and not fights_here and who.owner not in ctx.gms
    if keeps and not who.is_npc:
        readers = Readers.ALL
    elif not away and (fights_here or _is_open_to_gms(ctx, who)):
        readers = Readers.GMS
    else:
        readers = Readers.NOBODY
    known = not hidden or keeps or (ctx.is_gm and not away)
    return Rights(readers, keeps, runs, hidden, away, known)


def _seat(ctx: Context, who: Character) -> tuple[Fight | None, Turn | None]:
    """Return a character's fight and turn. Someone who leaves a fight keeps both until the command ends."""
    fight = ctx.fight_of(who)
    turn = fight.turn_of(who.key) if fight else None
    if turn:
        return fight, turn
    was = ctx.docs.original(Character, who.key)
    fight = ctx.docs.original(Fight, was.fight) if was and was.fight else None
    return fight, fight.turn_of(who.key) if fight else None


def _is_open_to_gms(ctx: Context, who: Character) -> bool:
    """Whether this campaign's GMs may read a character's figures.

    They may read a GM's unshared NPC only if its owner is the caller or the only GM.
    """
    if not who.owner or belongs_here(ctx, who):
        return True
    return who.is_npc and who.owner in ctx.gms and (who.owner == ctx.user or len(ctx.gms) == 1)


def belongs_here(ctx: Context, who: Character) -> bool:
    """Whether a character is in this channel's campaign: in its party, or shared with its GMs as an NPC."""
    return bool(who.campaign) and who.campaign == ctx.campaign.key


def in_party(ctx: Context, who: Character) -> bool:
    return belongs_here(ctx, who) and not who.is_npc


def is_hidden(ctx: Context, who: Character) -> bool:
    return rights(ctx, who).hidden


def is_npc_away(ctx: Context, who: Character) -> bool:
    return rights(ctx, who).away


def readers(ctx: Context, who: Character) -> Readers:
    return rights(ctx, who).readers


def runs(ctx: Context, who: Character) -> bool:
    return rights(ctx, who).runs


def controls(ctx: Context, who: Character) -> bool:
    """Whether the caller may see, roll for and change a character."""
    return rights(ctx, who).controls


def may_rewrite(ctx: Context, who: Character) -> bool:
    """Whether the caller may change a character's ratings.

    A borrowed NPC's lasting sheet can't be changed.
    """
    return rights(ctx, who).keeps if who.owner else controls(ctx, who)


def may_oppose(ctx: Context, who: Character) -> bool:
    """Whether anyone here may roll against a character who isn't in play, by typing its exact name."""
    if belongs_here(ctx, who):
        return True
    is_a_gms = who.owner in ctx.gms and who.owner not in ctx.campaign.invited
    return is_a_gms and (who.entry or not who.campaign)


def is_shut_out(ctx: Context) -> bool:
    """Whether the caller has nobody in this campaign's party, and can't join it without a GM."""
    if not (ctx.campaign.locked or ctx.user in ctx.campaign.removed):
        return False
    return not any(in_party(ctx, who) for who in ctx.docs.owned(Character, ctx.user))


def changed_in_care(ctx: Context) -> tuple[str, ...]:
    """Return the keys of others' characters that the caller changed by a right that can be lost.

    That is the right of someone who runs an NPC, or of the GM of the character's campaign.
    """
    keys = []
    for _, who in ctx.docs.changes():
        if not isinstance(who, Character) or who.owner == ctx.user:
            continue
        if ctx.is_gm and who.fight == ctx.place.channel:
            continue
        if runs(ctx, who) or ctx.user in ctx.campaign_of(who).gms:
            keys.append(who.key)
    return tuple(keys)


def inherits(ctx: Context, row: int) -> bool:
    """Whether a journal row dates from this channel's present campaign, and not from an earlier one."""
    link = ctx.link_of(ctx.place.channel, ctx.place.parent)
    return link is None or row >= link.since


def may_take_channel(ctx: Context) -> bool:
    """Whether the caller may put this channel in another campaign."""
    if not ctx.gms or ctx.is_gm or ctx.person.manages_channels:
        return True
    heard = [ctx.store.journal.last_seen(ctx.place.server, gm) for gm in ctx.gms]
    return ctx.now - max(ctx.campaign.appointed, *heard) >= limits.GM_SILENCE


def require_gm(ctx: Context, only_a_gm: Text | None = None) -> None:
    """Refuse anyone but a GM. `only_a_gm` replaces the usual sentence with one that names the deed."""
    if not ctx.is_gm:
        who = Text("gm.here", gms=series(ctx.gms.values())) if ctx.gms else Text("gm.none-here")
        raise Refusal(only_a_gm or Text("gm.only"), who)


def require_rewriter(ctx: Context, who: Character) -> None:
    if not may_rewrite(ctx, who):
        raise Refusal(Text("giving.not-the-sheet", who=who))


def require_a_place(ctx: Context, campaign: Campaign, who: Character) -> None:
    """Refuse unless the party has room for the character and is open to its owner."""
    party = ctx.docs.in_campaign(Character, campaign.key)
    others = [each for each in party if not each.is_npc and each.key != who.key]
    if len(others) >= limits.PARTY:
        raise Refusal(Text("party.full", most=limits.PARTY))
    if who.owner in campaign.gms or ctx.user in campaign.gms:
        return
    if who.owner in campaign.removed:
        ask = (Text("party.ask-back"), Call("ask back"))
        raise Question(Text("party.was-removed"), answers=[ask] if campaign.key == ctx.campaign.key else [])
    if campaign.locked:
        raise Refusal(Text("party.is-locked"))
    if sum(each.owner == who.owner for each in others) >= limits.PLACES:
        raise Refusal(Text("party.no-more-places", most=limits.PLACES))


def refuse_regained(ctx: Context) -> None:
    """Refuse an undo or redo that would give back a right. Only an owner can share a character again so."""
    for before, after in ctx.docs.changes():
        if isinstance(before, Campaign) and isinstance(after, Campaign):
            if ctx.user not in before.gms or after.gms.keys() - before.gms.keys():
                raise Refusal(Text("undo.gives-back-gm"))
        elif isinstance(after, Fight):
            link = ctx.link_of(after.key, after.parent)
            if link is None or after.id < link.since:
                raise Refusal(Text("undo.other-campaigns-fight"))
        elif isinstance(after, Character):
            _refuse_regained_character(ctx, ctx.docs.original(Character, after.key), after)


def _refuse_regained_character(ctx: Context, before: Character | None, after: Character) -> None:
    if before and before.owner != after.owner:
        raise Refusal(Text("undo.gives-back-owner"))
    fight = ctx.fight_of(after)
    if fight and after.owner not in ("", ctx.user) and not (before and before.fight):
        fights_in = ctx.campaign_at(fight.key, fight.parent)
        if after.campaign != fights_in.key and after.owner not in fights_in.gms:
            raise Refusal(Text("undo.gives-back-member"))
    if not after.campaign or (before and before.campaign == after.campaign):
        return
    if after.owner != ctx.user:
        raise Refusal(Text("undo.gives-back-member"))
    if not after.is_npc:
        require_a_place(ctx, ctx.campaign_of(after), after)
