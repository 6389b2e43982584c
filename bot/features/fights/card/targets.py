"""Whom a combatant is likely to aim at. /attack still reaches anyone."""

from collections.abc import Iterable, Sequence

from bot import limits
from bot.engine.context import Context
from bot.model.character import Character, State
from bot.store.buttons import CHARACTER, MenuEntry
from bot.text import dotted


def foes(ctx: Context, attackers: Sequence[Character]) -> list[Character]:
    """Return the other side's combatants who are standing. NPCs with no party to fight may fight each other."""
    players = {key for turn in ctx.running_fight().order if not turn.npc for key in turn.members}

    def is_with_the_party(who: Character) -> bool:
        return bool(who.runner) or who.key in players

    own = {who.key for who in attackers}
    are_party = is_with_the_party(attackers[0])
    others = [who for who in ctx.combatants() if who.key not in own]
    opposed = [who for who in others if is_with_the_party(who) != are_party]
    if not opposed and not are_party:
        opposed = others
    return [who for who in opposed if who.state is State.UP]


def is_won(ctx: Context) -> bool:
    keys = [key for turn in ctx.running_fight().order if turn.npc for key in turn.members]
    enemies = [who for who in ctx.docs.many(Character, keys) if not who.runner]
    return bool(enemies) and all(who.state is not State.UP for who in enemies)


def likeliest(ctx: Context, foes: Sequence[Character], last: Character | None) -> list[Character]:
    """Return the foes for a menu, with the last target first. If too many, prefer the most wounded."""
    by_key = {foe.key: foe for foe in foes}
    # A foe's rank is their place within their own turn, so that no large group crowds out the others.
    ranks: dict[str, int] = {}
    for turn in ctx.running_fight().order:
        members = [by_key[key] for key in turn.members if key in by_key]
        members.sort(key=lambda foe: foe.health_left)
        for rank, foe in enumerate(members):
            ranks[foe.key] = -1 if foe is last else rank
    listed = sorted(ranks, key=lambda key: ranks[key])[: limits.MENU_ENTRIES]
    return sorted((foe for foe in foes if foe.key in listed), key=lambda foe: foe is not last)


def last_foe(who: Character, among: Iterable[Character]) -> Character | None:
    return next((foe for foe in among if who.last_attack and foe.key == who.last_attack.target), None)


def entries(characters: Iterable[Character]) -> tuple[MenuEntry, ...]:
    """Return a menu entry for each character, with their health as anyone can see it."""
    return tuple(
        MenuEntry(dotted([who, who.look]) if who.health_left < 1 else who, {CHARACTER: who.key})
        for who in characters
    )
