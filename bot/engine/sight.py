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
    """This channel's order. A GM's has the hidden turns in it."""
    fight = ctx.fight
    if fight is None:
        return []
    return [turn for turn in fight.turns if turn.members] if ctx.is_gm else fight.order


def combatants(ctx: Context) -> list[Character]:
    return everyone(ctx) if ctx.is_gm else ctx.combatants()


def everyone(ctx: Context) -> list[Character]:
    """For upkeep, such as a round going by, which befalls the hidden too whoever the caller is."""
    fight = ctx.fight
    return ctx.docs.many(Character, fight.everyone) if fight else []


def known(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """Without those who are hidden from the caller."""
    return [who for who in characters if ctx.is_gm or not permissions.is_hidden(ctx, who)]


def public(ctx: Context, characters: Iterable[Character]) -> list[Character]:
    """Without those who are hidden from the channel."""
    return [who for who in characters if not permissions.is_hidden(ctx, who)]


def is_noticed(ctx: Context, before: object, after: Fight | Character) -> bool:
    """Whether a change shows in the channel. Even an edit that leaves a message the same is marked as one."""
    if isinstance(after, Character):
        return not permissions.is_hidden(ctx, after)
    return not isinstance(before, Fight) or _as_seen(before) != _as_seen(after)


def _as_seen(fight: Fight) -> Fight:
    return replace(fight, turns=tuple(fight.order), turns_made=0, numbering={})


def with_hidden_change(fight: Fight, before: Fight, after: Fight) -> Fight:
    """Make the change from `before` to `after` again on this fight. It is refused unless only the hidden changed."""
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


def faces(ctx: Context) -> list[int]:
    """The command's dice, without those thrown for the hidden."""
    unseen = {
        place
        for subjects, places in ctx.thrown_about
        if any(permissions.is_hidden(ctx, who) for who in subjects)
        for place in places
    }
    return [face for place, face in enumerate(ctx.dice.faces) if place not in unseen]


def hidden_turns(ctx: Context) -> list[Turn]:
    """Those of all this campaign's fights."""
    return [
        turn
        for fight in ctx.docs.starting(Fight, "")
        for turn in fight.turns
        if turn.hidden and ctx.campaign_at(fight.key, fight.parent).key == ctx.campaign.key
    ]


def alike(ctx: Context, said: Iterable[tuple[Character, Phrase]]) -> list[tuple[list[Character], Phrase]]:
    """Group those of whom the same is said, for one line each.

    The hidden get lines of their own, since a line that names one is withheld whole.
    """
    groups: dict[tuple[bool, Phrase], list[Character]] = {}
    for who, phrase in said:
        groups.setdefault((permissions.is_hidden(ctx, who), phrase), []).append(who)
    return [(members, phrase) for (_, phrase), members in groups.items()]
