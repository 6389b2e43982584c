"""Takes NPCs out of sight and into it, and keeps the numbers that players see free of gaps."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from bot import limits
from bot.engine import sight
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, ForGms
from bot.features.fights.phrases import group_name, roll_call, turn_name
from bot.model.changes import Rename
from bot.model.character import Character
from bot.model.fight import Turn
from bot.notation.normalize import name_key, without_number
from bot.text import Refusal, Text


def is_hidden(ctx: Context, who: Character) -> bool:
    turn = ctx.turn_of(who)
    return turn is not None and turn.hidden


def check_room(ctx: Context, newcomers: int, *, hidden: bool) -> None:
    """Refuse if the fight is full. The hidden have a limit of their own, so it can't give their number away."""
    fight = ctx.running_fight()
    present = sum(len(turn.members) for turn in fight.turns if turn.hidden == hidden)
    if present + newcomers > limits.COMBATANTS:
        raise Refusal(Text("seating.full", most=limits.COMBATANTS))


def hide(ctx: Context, turn: Turn) -> None:
    check_room(ctx, len(turn.members), hidden=True)
    ctx.docs.put(ctx.running_fight().with_turn(replace(turn, hidden=True)))


def reveal(ctx: Context, turn: Turn) -> Blocks:
    """Bring a turn into sight, which may renumber its members."""
    check_room(ctx, len(turn.members), hidden=False)
    ctx.docs.put(ctx.running_fight().with_turn(replace(turn, hidden=False, missed=False)))
    # A renamed member no longer has the group's name.
    one_of_each_name = {group_name(who.name): who for who in ctx.docs.many(Character, turn.members)}
    for who in one_of_each_name.values():
        yield from renumber(ctx, who.name)


def _last_number_seen(ctx: Context, name: str) -> int:
    """Return the highest number of a group that the players have seen. A lone, unnumbered NPC counts as 1."""
    stem = name_key(name)
    has_come_alone = any(name_key(who.name) == stem for who in ctx.combatants())
    return ctx.running_fight().numbering.get(stem) or int(has_come_alone)


def free_numbers(name: str, last: int, others: Sequence[Character]) -> Iterator[int]:
    taken = {name_key(who.name) for who in others}
    return (number for number in count(last + 1) if name_key(f"{name} {number}") not in taken)


def renumber(ctx: Context, member: str) -> Blocks:
    """Renumber `member`'s group: those newly in sight get the next numbers, and the hidden those after."""
    name = group_name(member)
    stem = name_key(name)
    last = _last_number_seen(ctx, name)
    unseen = _never_seen(ctx, stem, last)
    others = [who for who in sight.everyone(ctx) if who not in unseen]
    moved = []
    for who, number in zip(unseen, free_numbers(name, last, others), strict=False):
        if number != _number(who):
            moved.append(ctx.docs.apply(Rename(who.key, f"{name} {number}")))
        if not is_hidden(ctx, who):
            last = number
    if unseen:
        fight = ctx.running_fight()
        if all(is_hidden(ctx, who) for who in unseen):
            last = fight.numbering.get(stem, 0)
        ctx.docs.put(replace(fight, numbering=fight.numbering | {stem: last}))
    _rename_turns(ctx, stem, moved)
    if any(is_hidden(ctx, who) for who in moved):
        still_hidden = [ctx.current(who) for who in unseen if is_hidden(ctx, who)]
        yield ForGms(Text("hiding.renumbered", who=roll_call(still_hidden)))


def _number(who: Character) -> int:
    stem, _, last = name_key(who.name).rpartition(" ")
    return int(last) if stem and last.isdecimal() else 0


def _never_seen(ctx: Context, stem: str, last: int) -> list[Character]:
    """Return the members of a group whose numbers the players haven't seen, those now in sight first."""
    namesakes = [who for who in sight.everyone(ctx) if not who.owner and without_number(who.name) == stem]
    is_group = stem in ctx.running_fight().numbering
    unseen = [who for who in namesakes if is_group and _number(who) > last]
    if any(name_key(who.name) == stem for who in ctx.combatants()):
        unseen += [who for who in namesakes if not _number(who) and is_hidden(ctx, who)]
    return sorted(unseen, key=lambda who: (is_hidden(ctx, who), _number(who)))


def _rename_turns(ctx: Context, stem: str, moved: Sequence[Character]) -> None:
    """Rename turns after their renumbered members. A group's bare name stays, unless a visible turn has it."""
    fight = ctx.running_fight()
    keys = {who.key for who in moved}
    is_in_use = any(name_key(turn.name) == stem for turn in fight.order)
    for turn in fight.turns:
        if name_key(turn.name) == stem:
            is_stale = turn.hidden and is_in_use
        else:
            is_stale = not keys.isdisjoint(turn.members)
        if is_stale and turn.members:
            fight = fight.with_turn(replace(turn, name=turn_name(ctx.docs.many(Character, turn.members))))
    ctx.docs.put(fight)


def missed_turns(ctx: Context) -> list[Turn]:
    """Return the hidden turns that have come up since a GM was last reminded. A player gets none."""
    return [turn for turn in sight.turns(ctx) if turn.missed]
