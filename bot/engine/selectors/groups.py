"""Several characters at once: lists, numbered ranges, groups and the party."""

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.selectors import names, reach
from bot.model.character import Character
from bot.notation.folding import name_key, without_number
from bot.notation.selectors import read_targets
from bot.text import Refusal, Text


def party(ctx: Context) -> list[Character]:
    """The players' characters in this fight, or with no fight, the members whom the caller looks after."""
    if fight := ctx.fight:
        return ctx.docs.many(Character, [key for turn in fight.turns if not turn.npc for key in turn.members])
    return [who for who in reach.members(ctx) if permissions.controls(ctx, who)]


def several(ctx: Context, typed: str, characters: list[Character]) -> list[Character]:
    """Those of these characters whom a list of names, numbered ranges, groups and `party` means."""
    if names.exactly(typed, characters) and not _group(ctx, typed, characters):
        return [names.pick(ctx, typed, characters)]
    found: list[Character] = []
    for name, numbers in read_targets(typed):
        if numbers:
            found += _in_range(ctx, name, numbers, characters)
        elif names.means_party(name):
            permissions.require_gm(ctx, Text("gm.only-names-party"))
            if not (members := party(ctx)):
                raise Refusal(Text("who.no-party"))
            found += members
        else:
            # The name of a group that has left isn't the start of somebody else's.
            was_a_group = (fight := ctx.fight) is not None and name_key(name) in fight.numbering
            found += _group(ctx, name, characters) or [
                names.mine(ctx, name, characters, prefix=not was_a_group)
            ]
    return [names.guarded(ctx, who) for who in reach.distinct(found)]


def _stem(ctx: Context, typed: str, characters: list[Character]) -> str | None:
    """The group that this names, in full, as a plural, or by a prefix that nobody else shares."""
    wanted, stems = name_key(typed), fight.numbering if (fight := ctx.fight) else {}
    for spelling in (wanted, wanted.removesuffix("s")):
        if spelling in stems:
            return spelling
    sharing = {without_number(who.name) for who in characters if name_key(who.name).startswith(wanted)}
    stem = sharing.pop() if len(sharing) == 1 else ""
    return stem if stem in stems and stem.startswith(wanted) else None


def _npcs_among(ctx: Context, characters: list[Character]) -> list[Character]:
    return [who for who in characters if (turn := ctx.turn_of(who)) and turn.npc]


def _group(ctx: Context, typed: str, characters: list[Character]) -> list[Character]:
    """A group is of NPCs, whatever a player has called their character."""
    fighting = [who for who in characters if who.fight == ctx.place.channel]
    stem = _stem(ctx, typed, characters)
    if stem is None or names.exactly(typed, fighting):
        return []
    return [who for who in _npcs_among(ctx, fighting) if without_number(who.name) == stem]


def _in_range(ctx: Context, name: str, numbers: range, characters: list[Character]) -> list[Character]:
    stem = _stem(ctx, name, characters)
    npcs = _npcs_among(ctx, characters)
    characters = npcs if stem and len(numbers) > 1 else characters
    by_name = {name_key(who.name): who for who in (*characters, *npcs)}
    found = [by_name.get(name_key(f"{stem or name} {number}")) for number in numbers]
    # A range may have gaps where some have left, but both of its ends must be there.
    for number, who in ((numbers[0], found[0]), (numbers[-1], found[-1])):
        if who is None:
            names.mine(ctx, f"{name} {number}", characters, prefix=False)
    return list(filter(None, found))
