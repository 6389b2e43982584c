"""Who may see and change what."""

from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot import limits
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.engine.request import Person
from bot.model.character import Character
from bot.model.fight import Fight, Turn
from bot.store.shapes import Gms, Membership
from bot.text import Refusal, Text, series

if TYPE_CHECKING:
    from bot.engine.actions import Action


class Readers(Enum):
    """Who may read a character's figures in a public reply to the caller."""

    ALL = auto()
    GMS = auto()
    NOBODY = auto()


def admit(ctx: Context, action: "type[Action]") -> Blocks:
    """The checks that an action declares, made however it was reached."""
    if action.in_fight:
        ctx.running_fight()
    if action.claims and not ctx.gms:
        yield from become_gm(ctx)
    if action.gm:
        require_gm(ctx)


def require_gm(ctx: Context, only_a_gm: Text | None = None) -> None:
    """`only_a_gm` is a sentence that says what it takes a GM to do."""
    if not ctx.is_gm:
        who = Text("gm.here", gms=series(ctx.gms.values())) if ctx.gms else Text("gm.none-here")
        raise Refusal(only_a_gm or Text("gm.only"), who)


def become_gm(ctx: Context, person: Person | None = None, *, beside: dict[str, str] | None = None) -> Blocks:
    """A claim can't be undone, and stands even if the fight that made it is."""
    person = person or ctx.person
    ctx.docs.put(Gms(ctx.place.channel, (beside or {}) | {person.id: person.name}, ctx.now), permanent=True)
    yield Line(Text("gm.claimed", name=person.name))


def _turn_anywhere(ctx: Context, who: Character) -> Turn | None:
    """Someone whom this command takes out of a fight keeps their secrets until it is over."""
    if (fight := ctx.fight_of(who)) and (turn := fight.turn_of(who.key)):
        return turn
    was = ctx.docs.original(Character, who.key) if who.key else None
    fight = ctx.docs.original(Fight, was.fight) if was and was.fight else None
    return fight.turn_of(who.key) if fight else None


def is_hidden(ctx: Context, who: Character) -> bool:
    return (turn := _turn_anywhere(ctx, who)) is not None and turn.hidden


def membership(ctx: Context, who: Character) -> Membership | None:
    """Of this channel's party."""
    return ctx.docs.get(Membership, Membership.key_for(ctx.place.table, who.key))


def join_party(ctx: Context, who: Character) -> None:
    """Shares them with this channel's GMs, and in a thread, with the thread's own."""
    table, thread = ctx.place.table, ctx.place.channel
    if (member := membership(ctx, who)) is None:
        if len(ctx.docs.newest(Membership, f"{table}/", limits.PARTY)) >= limits.PARTY:
            raise Refusal(Text("party.full", most=limits.PARTY))
        member = Membership(Membership.key_for(table, who.key), who.owner, who.key, table)
    if thread not in (table, *member.threads):
        member = replace(member, threads=(*member.threads, thread))
    ctx.docs.put(member)


def is_npc(ctx: Context, who: Character) -> bool:
    """An entry, or seated by a GM in any channel; or outside a fight, a GM's sheet that isn't in the party."""
    if who.entry:
        return True
    if turn := _turn_anywhere(ctx, who):
        return turn.npc
    return not who.owner or (who.owner in ctx.gms and membership(ctx, who) is None)


def is_npc_away(ctx: Context, who: Character) -> bool:
    """An NPC of another channel's fight, whose figures this channel's GMs have no right to."""
    if who.fight in (None, ctx.place.channel) or who.owner in ctx.gms:
        return False
    return (turn := _turn_anywhere(ctx, who)) is not None and turn.npc


def shares(ctx: Context, member: Membership) -> bool:
    """Whether the caller is a GM of that party, or of a thread in which the character joined it."""
    return any(ctx.user in ctx.gms_of(channel) for channel in (member.table, *member.threads))


def runs(ctx: Context, who: Character) -> bool:
    """Whether the caller has been given this NPC. That lasts while it is in sight in this channel's fight."""
    return who.runner == ctx.user and (turn := ctx.turn_of(who)) is not None and not turn.hidden


def controls(ctx: Context, who: Character) -> bool:
    """Whether the caller may see, roll for and change them."""
    if who.owner == ctx.user or (who.fight == ctx.place.channel and ctx.is_gm) or runs(ctx, who):
        return True
    memberships = ctx.docs.owned(Membership, who.owner) if who.owner else ()
    return any(member.character == who.key and shares(ctx, member) for member in memberships)


def may_rewrite(ctx: Context, who: Character) -> bool:
    """Whether the caller may change their ratings. A runner may not, on a sheet that outlasts the fight."""
    return controls(ctx, who if not who.owner else replace(who, runner=""))


def require_rewriter(ctx: Context, who: Character) -> None:
    if not may_rewrite(ctx, who):
        raise Refusal(Text("giving.not-the-sheet", who=who))


def changed_in_care(ctx: Context) -> tuple[str, ...]:
    """Those whom this command changed as their runner, or as their party's GM outside this channel's fight."""
    return tuple(
        who.key
        for _, who in list(ctx.docs.changes())
        if isinstance(who, Character)
        and who.owner != ctx.user
        and not (ctx.is_gm and who.fight == ctx.place.channel)
        and controls(ctx, who)
    )


def readers(ctx: Context, who: Character) -> Readers:
    if not who.key:
        return Readers.ALL
    if is_npc(ctx, who):
        strangers = who.entry and who.owner not in ctx.gms and not ctx.turn_of(who)
        return Readers.NOBODY if strangers or is_npc_away(ctx, who) else Readers.GMS
    if controls(ctx, who):
        return Readers.ALL
    member = membership(ctx, who)
    shared = member is not None and ctx.gms.keys() <= ctx.gms_of(member.table).keys()
    return Readers.GMS if shared or ctx.turn_of(who) else Readers.NOBODY
