"""Who is free to act, and the card that shows a grapple or a crush."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.model.character import Character, State
from bot.model.effects import Effect
from bot.model.fight import Grip, Hold, Turn
from bot.store.buttons import CHARACTER, Button, Call
from bot.text import Phrase, Refusal, Text

C = TypeVar("C", bound=Character)


def hold_on(ctx: Context, victim: Character) -> Hold | None:
    return fight.hold_on(victim.key) if (fight := ctx.fight) else None


def parties(ctx: Context, hold: Hold, kind: type[C]) -> tuple[C, C]:
    """The holder and the victim."""
    return ctx.character(hold.holder, kind), ctx.character(hold.victim, kind)


def of_turn(ctx: Context, turn: Turn) -> Iterator[Hold]:
    """Those in which its members have a part. One with a damaged sheet is passed over."""
    for hold in ctx.running_fight().holds:
        pair = {hold.holder, hold.victim}
        if pair & {*turn.members} and len(ctx.docs.many(Character, pair)) == len(pair):
            yield hold


def is_pinned(ctx: Context, who: Character) -> bool:
    return (hold := hold_on(ctx, who)) is not None and hold.grip is Grip.PINNED


def as_held(ctx: Context, who: C) -> C:
    """With a pin as one of their effects, for their game's rules to read. The fight keeps it, so this is never saved."""
    hold = fight.hold_on(who.key) if (fight := ctx.fight_of(who)) else None
    return who.with_effect(Effect(Grip.PINNED.value)) if hold and hold.grip is Grip.PINNED else who


def is_crushed(ctx: Context, who: Character) -> bool:
    return (hold := hold_on(ctx, who)) is not None and hold.grip is Grip.CRUSHED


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
    """Words that set a target's figures aren't the attacker's to type."""
    if words and not (ctx.is_gm or permissions.controls(ctx, target)):
        raise Refusal(Text("acting.defenders-word", word=words[0]))


def only_the_crush_is_left(ctx: Context, hold: Hold) -> bool:
    """Whether skipping to the next round would cost nobody else a turn."""
    fight, pair = ctx.running_fight(), (hold.holder, hold.victim)
    turns = filter(None, [fight.current_turn, *fight.waiting])
    others = ctx.docs.many(Character, [key for turn in turns for key in turn.members if key not in pair])
    return hold.grip is Grip.CRUSHED and all(who.state is not State.UP for who in others)


def whose(label: Phrase, who: Character) -> Phrase:
    """Both sides' buttons share a card."""
    return Text("card.whose", label=label, who=who)


def show_card(ctx: Context, hold: Hold) -> Blocks:
    """Who holds whom, what lands next, and what each side can do."""
    fight = ctx.running_fight()
    combat = ctx.game(fight).combat
    state, own_buttons = combat.card(ctx, hold)
    holder, victim = parties(ctx, hold, Character)
    yield from map(Line, ("", state))
    if only_the_crush_is_left(ctx, hold):
        label = Text("button.next-round")
        yield Button(label, Call("next round"), "primary", users=(), or_gm=True, stamp=fight.stamp)
    if victim.state is State.UP and hold == fight.hold_on(hold.victim) and combat.may_struggle(ctx, hold):
        struggle = Call("grapple struggle", {"who": {CHARACTER: hold.victim}})
        yield Button(whose(Text("button.struggle"), victim), struggle, once="ever")
    yield from own_buttons
    release = Call("grapple release", {"who": {CHARACTER: hold.holder}})
    yield Button(whose(Text("button.release"), holder), release, once="ever")
