"""The plumbing of a fight that both games use: effects, holds and reports of health."""

from msgspec.structs import replace

from bot.commands import access
from bot.commands.context import C, Context
from bot.commands.pending import Consequence
from bot.commands.telling import figures, say
from bot.errors import Refusal
from bot.replies.fight import health_word
from bot.rules.character import Character, State
from bot.rules.effects import AIRLESS, Effect
from bot.rules.encounter import Fight, Grip, Hold


def started(ctx: Context, who: Character, effect: Effect) -> Effect:
    """The effect with its end fixed, if it has rounds to run and they are in the fight."""
    if effect.rounds and not effect.ends and access.turn_here(ctx, who):
        return replace(effect, ends=ctx.running_fight().rounds_on(effect.rounds))
    return effect


def until_their_turn(ctx: Context, who: Character, effect: Effect) -> Effect:
    turn = access.turn_here(ctx, who)
    return replace(effect, ends=ctx.running_fight().next_start_of(turn)) if turn else effect


class Bear(Consequence, frozen=True):
    key: str
    effect: Effect
    briefly: bool = False
    """Until their next turn."""

    def apply(self, ctx: Context) -> None:
        who = ctx.character(self.key, Character)
        effect = until_their_turn(ctx, who, self.effect) if self.briefly else started(ctx, who, self.effect)
        ctx.docs.put(who.with_effect(effect))


class Shed(Consequence, frozen=True):
    key: str
    names: tuple[str, ...]

    def apply(self, ctx: Context) -> None:
        ctx.docs.put(ctx.character(self.key, Character).without(*self.names))


class Regrip(Consequence, frozen=True):
    """A hold that tightens or loosens, or with no grip, ends."""

    holder: str
    victim: str
    grip: Grip | None

    def apply(self, ctx: Context) -> None:
        fight = ctx.running_fight()
        if (hold := fight.hold_on(self.victim)) is None or hold.holder != self.holder:
            raise Refusal("That hold is already over.")
        ctx.docs.put(
            fight.with_hold(replace(hold, grip=self.grip)) if self.grip else fight.freeing(self.victim)
        )


def hold_on(ctx: Context, victim: Character) -> Hold | None:
    return fight.hold_on(victim.key) if (fight := ctx.fight) else None


def parties(ctx: Context, hold: Hold, kind: type[C]) -> tuple[C, C]:
    """The holder and the victim."""
    return ctx.character(hold.holder, kind), ctx.character(hold.victim, kind)


def is_pinned(ctx: Context, who: Character) -> bool:
    return (hold := hold_on(ctx, who)) is not None and hold.grip is Grip.PINNED


def check_is_up(who: Character) -> None:
    if who.state is not State.UP:
        raise Refusal(f"{who.name} is {who.state}, and can't act.")


def check_can_act(ctx: Context, who: Character) -> None:
    check_is_up(who)
    if is_pinned(ctx, who):
        raise Refusal(f"{who.name} is pinned, and has to get out of that first, with `/grapple struggle`.")
    if (hold := hold_on(ctx, who)) and hold.grip is Grip.CRUSHED:
        raise Refusal(f"{who.name} is being crushed, and can do nothing but `/grapple struggle`.")


def check_can_strike(ctx: Context, who: Character, target: Character) -> None:
    check_can_act(ctx, who)
    if who.key == target.key:
        raise Refusal(f"{who.name} can't be their own target. Say who acts with `who:`.")


def check_defenders_words(ctx: Context, target: Character, words: set[str]) -> None:
    """Words that set a target's figures aren't the attacker's to type, nor for a player to read."""
    if words and not (ctx.is_gm or access.controls(ctx, target)):
        raise Refusal(f"`{min(words)}` is for the defender or the GM to give. Attack without it.")
    ctx.draft.discreet |= bool(words) and access.is_npc(ctx, target)


def report_health(ctx: Context, who: Character, event: str, in_figures: str) -> None:
    """Save a change of health and tell of it: in figures where they may be read, otherwise in a word."""
    state = "" if who.state is State.UP else f", {who.state}"
    figures(ctx, who, f"{who.name} {event}: {in_figures}{state}", f"{who.name} {event}: {health_word(who)}")
    save(ctx, who)


def save(ctx: Context, who: Character) -> None:
    """Save a change that may have felled them. Someone who is down holds nobody, and nobody holds the dead."""
    ctx.docs.put(who)
    if who.state is State.UP or not who.fight or (fight := ctx.docs.get(Fight, who.fight)) is None:
        return
    for hold in (fight.hold_by(who.key), fight.hold_on(who.key) if who.state is State.DEAD else None):
        if hold:
            ctx.docs.put(fight := fight.freeing(hold.victim))
            say(ctx, f"The hold on {ctx.character(hold.victim, Character).name} ends.")


def without_air(ctx: Context) -> list[tuple[Character, int]]:
    """Count another round for each combatant who can't breathe. Returns them, with their counts."""
    found = []
    for who in ctx.combatants():
        airless = [effect for effect in who.effects if effect.name in AIRLESS]
        if airless and who.state is not State.DEAD:
            rounds = 1 + max(effect.count for effect in airless)
            effects = tuple(replace(each, count=rounds) if each in airless else each for each in who.effects)
            ctx.docs.put(breathless := replace(who, effects=effects))
            found.append((breathless, rounds))
    return found
