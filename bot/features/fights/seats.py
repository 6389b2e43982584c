"""Opens a fight, and brings characters into it and out of it."""

from collections.abc import Sequence

from bot.engine import campaigns, sight
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line, Notice
from bot.engine.selectors import names
from bot.features.fights import hidden_npcs, npcs, rounds, turn_card
from bot.model.changes import EnterFight, LeaveFight
from bot.model.character import Character
from bot.model.fight import Fight, Turn
from bot.text import Phrase, Refusal, Text


def open_fight(ctx: Context, game: str) -> Fight:
    fight = Fight(
        key=ctx.place.channel, parent=ctx.place.parent, id=ctx.entry_id, game=game, stamp=ctx.entry_id
    )
    ctx.docs.put(fight)
    return fight


def close_fight(ctx: Context) -> None:
    fight = ctx.running_fight()
    for who in sight.everyone(ctx):
        _leave(ctx, who, fight.round, for_good=True)
    npcs.forget(ctx, npcs.offstage(ctx))
    ctx.docs.delete(fight)


def check_free(ctx: Context, who: Character) -> None:
    if who.fight == ctx.place.channel:
        raise Refusal(Text("seating.already-in", who=who))
    if who.fight:
        raise Refusal(Text("seating.in-another", who=who))
    fight = ctx.fight
    if fight and who.game != fight.game:
        raise Refusal(
            Text("seating.other-game", who=who, plays=ctx.game(who).title, game=ctx.game(fight).title)
        )


def seat(
    ctx: Context, who: Character, initiative: int | None = None, *, npc: bool = False
) -> tuple[Turn, Phrase | None]:
    """Give one character a turn of their own."""
    check_free(ctx, who)
    return give_turn(ctx, [who], who.name, initiative, npc=npc)


def give_turn(
    ctx: Context,
    members: Sequence[Character],
    name: str,
    initiative: int | None,
    *,
    npc: bool,
    hidden: bool = False,
    group: bool = False,
) -> tuple[Turn, Phrase | None]:
    """Put characters in the order on one new turn. Return the turn, and the working of any initiative roll."""
    hidden_npcs.check_room(ctx, len(members), hidden=hidden)
    fight = ctx.running_fight()
    first = members[0]
    rolled = ctx.game(fight).combat.initiative(ctx, first, initiative, npc=npc)
    if first.owner and any(names.look_alike(turn.name, name) for turn in fight.order):
        name = f"{name} ({first.owner_name})"
    keys = tuple(who.key for who in members)
    fight, turn = fight.seat(Turn(0, name, rolled.total, keys, rolled.tie_breaks, npc, hidden, group))
    ctx.docs.put(fight)
    enter(ctx, members, npc=npc)
    return turn, rolled.working


def enter(ctx: Context, members: Sequence[Character], *, npc: bool) -> None:
    """Mark characters as being in this fight, and create those who are NPCs with no sheet.

    Players' characters join the party, and a sheet that is seated as an NPC stays one.
    """
    fight = ctx.running_fight()
    for who in members:
        if not who.owner:
            ctx.docs.create(who)
        ctx.docs.apply(EnterFight(who.key, fight.key, fight.rounds_on(0)))
        if not npc:
            campaigns.join_party(ctx, who)
        elif not who.is_npc:
            campaigns.place(ctx, who, ctx.campaign.key, npc=True)


def unseat(ctx: Context, who: Character) -> None:
    """Take a character out of their fight. A sheetless NPC is deleted, though a copy may wait offstage."""
    fight = ctx.fight_of(who)
    if fight:
        ctx.docs.put(fight.unseat(who.key))
    _leave(ctx, who, fight.round if fight else 0, for_good=False)


def _leave(ctx: Context, who: Character, round_number: int, *, for_good: bool) -> None:
    if who.owner:
        ctx.docs.apply(LeaveFight(who.key, round_number))
    else:
        ctx.docs.delete(who, copied=not for_good)


def pass_vacant_turn(ctx: Context) -> Blocks:
    """Pass the turn and announce the next, if whoever was up has been removed or hidden."""
    fight = ctx.fight
    if fight and fight.current_turn and not fight.up_now:
        yield from rounds.pass_turn(ctx)
        yield from turn_card.announce(ctx)


def walk_out(ctx: Context, who: Character) -> Blocks:
    """Take a character out during their owner's private command, and tell the fight's channel separately."""
    here = ctx.turn_of(who) is not None
    unseat(ctx, who)
    if here:
        yield Notice(_departure(ctx, who))


def _departure(ctx: Context, who: Character) -> Blocks:
    yield Line(Text("seating.walks-out", who=who))
    yield from pass_vacant_turn(ctx)
