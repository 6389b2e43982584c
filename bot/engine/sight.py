"""What the caller may know of a fight. A `Fight` itself lists only what the whole channel may."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict, replace

from bot.engine import permissions
from bot.engine.context import Context
from bot.model.character import Character
from bot.model.fight import Fight, Turn
from bot.text import Phrase, Refusal


def turns(ctx: Context) -> list[Turn]:
    """Return this channel's turn order, with the hidden turns only for a GM."""
    fight = ctx.fight
    if fight is None:
        return []
    return [turn for turn in fight.turns if turn.members] if ctx.is_gm else fight.order


def combatants(ctx: Context) -> list[Character]:
    return everyone(ctx) if ctx.is_gm else ctx.combatants()


def everyone(ctx: Context) -> list[Character]:
    """Return all combatants, hidden or not. This is only for upkeep, such as a round going by."""
    fight = ctx.fight
    return ctx.docs.many(Character, fight.everyone) if fight else []


def known(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """Return the characters who aren't hidden from the caller."""
    return [who for who in characters if ctx.is_gm or not permissions.is_hidden(ctx, who)]


def public(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """Return the characters who aren't hidden from the channel."""
    return [who for who in characters if not permissions.is_hidden(ctx, who)]


def is_noticed(ctx: Context, before: object, after: Fight | Character) -> bool:
    """Whether the channel can see a change.

    Discord marks a message as edited even if its text is the same.
    """
    if isinstance(after, Character):
        return not permissions.is_hidden(ctx, after)
    return not isinstance(before, Fight) or _as_seen(before) != _as_seen(after)


def _as_seen(fight: Fight) -> Fight:
    return replace(fight, turns=tuple(fight.order), turns_made=0, numbering={})


def with_hidden_change(fight: Fight, before: Fight, after: Fight) -> Fight:
    """Repeat the change from `before` to `after` on `fight`. Refuse unless only hidden turns changed."""
    if _as_seen(before) != _as_seen(after):
        raise Refusal
    turns = {turn.id: turn for turn in fight.turns}
    for turn in after.turns:
        was, now = before.turn(turn.id), turns.get(turn.id)
        if was == turn:
            continue
        if was is None and now is None:
            turns[turn.id] = turn
        elif was and now and now.hidden and now.members == was.members:
            turns[turn.id] = replace(now, **_changed(asdict(was), asdict(turn)))
        else:
            raise Refusal
    return replace(
        fight,
        turns=tuple(sorted(turns.values(), key=lambda turn: turn.rank)),
        turns_made=max([fight.turns_made, *turns]),
        numbering=fight.numbering | _changed(before.numbering, after.numbering),
    )


def _changed(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if before.get(name) != value}


def public_faces(ctx: Context) -> list[int]:
    """Return the command's dice, without those thrown for the hidden."""
    unseen: set[int] = set()
    for subjects, places in ctx.dice_subjects:
        if any(permissions.is_hidden(ctx, who) for who in subjects):
            unseen.update(places)
    return [face for place, face in enumerate(ctx.dice.faces) if place not in unseen]


def hidden_turns(ctx: Context) -> list[Turn]:
    """Return the hidden turns of all this campaign's fights."""
    return [turn for fight in ctx.fights_in(ctx.campaign) for turn in fight.turns if turn.hidden]


def grouped(ctx: Context, said: Iterable[tuple[Character, Phrase]]) -> list[tuple[list[Character], Phrase]]:
    """Group the characters who have the same phrase, so that each group gets one line.

    The hidden are grouped apart, since a line that names one of them is withheld whole.
    """
    groups: dict[tuple[bool, Phrase], list[Character]] = {}
    for who, phrase in said:
        groups.setdefault((permissions.is_hidden(ctx, who), phrase), []).append(who)
    return [(members, phrase) for (_, phrase), members in groups.items()]
