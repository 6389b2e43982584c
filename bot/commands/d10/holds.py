"""d10 grapples: the grab, struggles and pins."""

from bot.commands import access, names
from bot.commands.combat import Regrip, check_is_up, parties
from bot.commands.context import Context
from bot.commands.d10.attacks import show_defense, wear
from bot.commands.d10.showing import count_dice, show, show_contest, throw
from bot.commands.pending import follow, hold_back, strike
from bot.commands.play import Grab
from bot.commands.telling import headline
from bot.errors import Refusal
from bot.replies.message import Button, Tone
from bot.rules.d10 import maneuvers
from bot.rules.d10.character import D10Character
from bot.rules.d10.check import roll
from bot.rules.encounter import Grip, Hold


def grab(ctx: Context, holder: D10Character, victim: D10Character, margin: int | None) -> Grab:
    if margin is not None:
        headline(ctx, f"{holder.name} grapples {victim.name}", holder, victim)
        return Grab([], margin)
    grip, wriggle = maneuvers.grapple_pools(holder, victim, ctx.house)
    plan = maneuvers.grab(holder, victim, ctx.fight, ctx.house)
    count_dice(ctx, plan.check, grip, wriggle)
    touch = roll(plan.check, ctx.dice)
    if touch.successes:
        own, theirs = roll(grip, ctx.dice), roll(wriggle, ctx.dice)
        margin = own.successes - theirs.successes if own.successes > theirs.successes else None
        outcome = (
            f"{holder.name} grapples {victim.name}" if margin else f"{victim.name} slips {holder.name}'s grab"
        )
        show_contest(ctx, outcome, (holder, own), (victim, theirs))
    else:
        headline(ctx, f"{holder.name} grabs at {victim.name} and misses", holder, victim)
        ctx.draft.tone = Tone.POOR
    show(ctx, holder, touch, "Touch attack", victim)
    show_defense(ctx, plan, holder, victim)
    return Grab(wear(ctx, victim, plan), margin)


def struggle(ctx: Context, hold: Hold, mod: int) -> None:
    holder, victim = parties(ctx, hold, D10Character)
    check_is_up(victim)
    grip, wriggle = maneuvers.grapple_pools(holder, victim.modified(mod), ctx.house)
    own, theirs = throw(ctx, wriggle), throw(ctx, grip)
    if own.successes <= theirs.successes:
        show_contest(ctx, f"{victim.name} is still {hold.grip}", (victim, own), (holder, theirs))
        return
    show_contest(ctx, breakout(victim, hold), (victim, own), (holder, theirs))
    loosen(ctx, hold)


def breakout(victim: D10Character, hold: Hold) -> str:
    return f"{victim.name} breaks {'out of the pin' if maneuvers.after_winning_struggle(hold) else 'free'}"


def loosen(ctx: Context, hold: Hold) -> None:
    """A won struggle counts at once on the victim's own turn. Out of turn, the holder's side decides."""
    holder = ctx.character(hold.holder, D10Character)
    freed = [Regrip(hold.holder, hold.victim, maneuvers.after_winning_struggle(hold))]
    if access.controls(ctx, holder) or ctx.running_fight().is_turn_of(hold.victim):
        follow(ctx, freed)
    else:
        hold_back(ctx, freed, holder)


def pin(ctx: Context, hold: Hold, mod: int) -> None:
    holder, victim = parties(ctx, hold, D10Character)
    if hold.grip is Grip.PINNED:
        raise Refusal(f"{victim.name} is already pinned.")
    grip, wriggle = maneuvers.grapple_pools(holder.modified(mod), victim, ctx.house)
    own, theirs = throw(ctx, grip), throw(ctx, wriggle)
    won = own.successes > theirs.successes
    show_contest(
        ctx,
        f"{holder.name} {'pins' if won else 'fails to pin'} {victim.name}",
        (holder, own),
        (victim, theirs),
    )
    if won:
        strike(ctx, holder, victim, [Regrip(holder.key, victim.key, Grip.PINNED)])


def card(ctx: Context, hold: Hold) -> tuple[str, list[Button]]:
    holder, victim = parties(ctx, hold, D10Character)
    cost = (
        f"{victim.name} can't attack, and has no base Defense, dodge or parry"
        if hold.grip is Grip.PINNED
        else f"−{hold.margin} on {victim.name}'s attacks and parries"
    )
    line = f"{holder.name} has {victim.name} {hold.grip}: {cost}."
    pin_button = Button("Pin", "grapple pin", {"who": names.ref(holder)}, once="ever")
    return line, [pin_button] if hold.grip is Grip.GRAPPLED else []
