"""Several characters at once: lists, numbered ranges, groups and the party."""

from collections.abc import Callable, Collection

from bot import limits
from bot.engine import permissions, sight
from bot.engine.context import Context
from bot.engine.selectors import names, reach
from bot.model.character import Character
from bot.notation.normalize import name_key, without_number
from bot.notation.selectors import EVERYONE, and_to_commas, read_targets, singulars, without_every
from bot.text import Refusal, Text


def party(ctx: Context) -> list[Character]:
    """Return the players' characters in this fight or, if it has none, the campaign's party."""
    turns = ctx.fight.turns if ctx.fight else ()
    seated = [key for turn in turns if not turn.npc for key in turn.members]
    return ctx.docs.many(Character, seated) or reach.members(ctx)


def several(
    ctx: Context, typed: str, characters: list[Character], find: Callable[..., Character] = names.mine
) -> list[Character]:
    """Return the characters that a list of names, ranges, groups and `party` means. `find` takes one name."""
    if names.exactly(typed, characters) and not _group(ctx, typed, characters):
        return [find(ctx, typed, characters)]
    found: list[Character] = []
    # So that a long list of whole names doesn't search everyone for each.
    stems = _stems(ctx)
    whole = {name_key(label): who for label, who in names.labelled(characters).items()}
    for name, numbers in read_targets(and_to_commas(typed, map(without_number, whole))):
        key = name_key(f"{name} {numbers[0]}" if numbers else name)
        if key in whole and key not in stems and len(numbers or ()) <= 1:
            found.append(whole[key])
        elif numbers:
            found += _in_range(ctx, name, numbers, characters, find)
        elif names.means_party(without_every(key)) or _is_everyone(ctx, key, characters):
            found += _party_among(ctx, characters)
        else:
            # The name of a group that has left isn't the start of somebody else's.
            was_a_group = key in stems
            found += _group(ctx, name, characters) or [find(ctx, name, characters, prefix=not was_a_group)]
        found = reach.distinct(found)
        if len(found) > limits.COMBATANTS:
            raise Refusal(Text("who.too-many", most=limits.COMBATANTS))
    return [names.guarded(ctx, who) for who in found]


def _is_everyone(ctx: Context, key: str, characters: list[Character]) -> bool:
    """Whether a word means the party. Not in a fight, where it might mean foes too, nor if `all` is Allan."""
    return key in EVERYONE and not ctx.fight and not any(names.begins(who.name, key) for who in characters)


def _party_among(ctx: Context, characters: list[Character]) -> list[Character]:
    everyone = party(ctx)
    keys = {who.key for who in characters}
    found = [who for who in everyone if who.key in keys]
    if not found or len(found) < len(everyone):
        permissions.require_gm(ctx, Text("gm.only-names-party"))
    if not found:
        raise Refusal(Text("who.no-party"))
    return found


def _stems(ctx: Context) -> Collection[str]:
    """Return the names of this fight's groups that the caller may know of: `goblin` for Goblin 1 to 3."""
    numbering = ctx.fight.numbering if ctx.fight else {}
    if ctx.is_gm:
        return numbering.keys()
    in_sight = (without_number(who.name) for who in sight.combatants(ctx))
    return {stem for stem in in_sight if numbering.get(stem)}


def _stem(ctx: Context, typed: str, characters: list[Character]) -> str | None:
    """Return the group that was typed in full, as a plural, or by a short name that nobody else shares."""
    wanted, stems = name_key(typed), _stems(ctx)
    spellings = dict.fromkeys([*singulars(wanted), *singulars(without_every(wanted))])
    if whole := next((each for each in spellings if each in stems), None):
        return whole
    in_play = {without_number(who.name): who for who in characters if who.fight or not who.entry}
    sharing = [without_number(who.name) for who in names.shortened(wanted, in_play)]
    if not sharing:
        sharing = [stem for stem in in_play if stem.rpartition(" ")[2] in spellings]
    return sharing[0] if len(sharing) == 1 and sharing[0] in stems else None


def _npcs_among(ctx: Context, characters: list[Character]) -> list[Character]:
    turns = map(ctx.turn_of, characters)
    return [who for who, turn in zip(characters, turns, strict=True) if turn and turn.npc]


def _group(ctx: Context, typed: str, characters: list[Character]) -> list[Character]:
    """Return the members of the named group.

    Only NPCs count, whatever a player has called their character.
    """
    fighting = [who for who in characters if who.fight == ctx.place.channel]
    if names.exactly(typed, fighting):
        return []
    stem = _stem(ctx, typed, characters)
    if stem is None:
        return []
    return [who for who in _npcs_among(ctx, fighting) if without_number(who.name) == stem]


def _in_range(
    ctx: Context, name: str, numbers: range, characters: list[Character], find: Callable[..., Character]
) -> list[Character]:
    stem = _stem(ctx, name, characters)
    npcs = _npcs_among(ctx, characters)
    if stem and len(numbers) > 1:
        characters = npcs
    by_name = {name_key(who.name): who for who in (*characters, *npcs)}
    found = [by_name.get(name_key(f"{stem or name} {number}")) for number in numbers]
    # A range may have gaps where some have left, but both of its ends must be there.
    for number, who in ((numbers[0], found[0]), (numbers[-1], found[-1])):
        if who is None:
            found[numbers.index(number)] = find(ctx, f"{name} {number}", characters, prefix=False)
    return list(filter(None, found))
