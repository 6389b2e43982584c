"""Who holds whom in a fight, and who is free to act."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from bot.engine import permissions
from bot.engine.context import Context
from bot.model.character import Character, State
from bot.model.effects import Effect
from bot.model.fight import Grip, Hold, Turn
from bot.text import Phrase, Refusal, Text

C = TypeVar("C", bound=Character)


def hold_on(ctx: Context, victim: Character) -> Hold | None:
    fight = ctx.fight
    return fight.hold_on(victim.key) if fight else None


def parties(ctx: Context, hold: Hold, kind: type[C]) -> tuple[C, C]:
    """Return the holder and the victim."""
    return ctx.character(hold.holder, kind), ctx.character(hold.victim, kind)


def of_turn(ctx: Context, turn: Turn) -> Iterator[Hold]:
    """Yield the holds that a turn's members are in, skipping any with an unreadable sheet."""
    for hold in ctx.running_fight().holds:
        pair = {hold.holder, hold.victim}
        if pair & {*turn.members} and len(ctx.docs.many(Character, pair)) == len(pair):
            yield hold


def is_pinned(ctx: Context, who: Character) -> bool:
    hold = hold_on(ctx, who)
    return hold is not None and hold.grip is Grip.PINNED


def as_held(ctx: Context, who: C) -> C:
    """Return the character with any pin added as an effect, for the rules to read.

    The result is never saved, since the fight keeps the pin.
    """
    fight = ctx.fight_of(who)
    hold = fight.hold_on(who.key) if fight else None
    if hold and hold.grip is Grip.PINNED:
        return who.with_effect(Effect(Grip.PINNED.value))
    return who


def is_crushed(ctx: Context, who: Character) -> bool:
    hold = hold_on(ctx, who)
    return hold is not None and hold.grip is Grip.CRUSHED


def check_is_up(who: Character) -> None:
    if who.state is not State.UP:
        raise Refusal(Text("acting.down", who=who, state=who.state.phrase))


def check_can_act(ctx: Context, who: Character) -> None:
    check_is_up(who)
    if is_pinned(ctx, who):
        raise Refusal(Text("acting.pinned", who=who))
    if is_crushed(ctx, who):
        raise Refusal(Text("acting.crushed", who=who))


def can_act(ctx: Context, who: Character) -> bool:
    return who.state is State.UP and not (is_pinned(ctx, who) or is_crushed(ctx, who))


def check_can_strike(ctx: Context, who: Character, target: Character) -> None:
    check_can_act(ctx, who)
    if who.key == target.key:
        raise Refusal(Text("acting.own-target", who=who))


def check_defenders_words(ctx: Context, target: Character, words: Sequence[Phrase]) -> None:
    """Refuse words that set the target's figures, unless the caller is a GM or controls the target."""
    if words and not (ctx.is_gm or permissions.controls(ctx, target)):
        raise Refusal(Text("acting.defenders-word", word=words[0]))
