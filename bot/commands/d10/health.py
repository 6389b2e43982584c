"""Wounds, bleeding and suffocation in play."""

from msgspec.structs import replace

from bot.commands import access, combat
from bot.commands.context import Context
from bot.commands.d10.aftermath import fall_button, roll_button
from bot.commands.d10.showing import show
from bot.commands.pending import Consequence
from bot.commands.play import Amounts
from bot.commands.telling import figures, offer, say
from bot.markup import count
from bot.replies.d10 import sheet
from bot.rules.character import State
from bot.rules.d10 import maneuvers, pool
from bot.rules.d10.character import D10Character
from bot.rules.d10.check import roll
from bot.rules.d10.order import Order
from bot.rules.d10.wounds import KINDS, Wounds
from bot.rules.effects import Effect, Known

KINDS_AS_TYPED = {"": "", "agg": "aggravated"} | {typed: kind for kind in KINDS for typed in (kind, kind[0])}


class Wound(Consequence, frozen=True):
    """A hit. One that does no damage still shakes someone who is off balance."""

    key: str
    wounds: Wounds

    def apply(self, ctx: Context) -> None:
        who = ctx.character(self.key, D10Character)
        if self.wounds.total:
            wound(ctx, who, self.wounds)
        else:
            _threaten_balance(ctx, who)


def wound(ctx: Context, who: D10Character, wounds: Wounds) -> None:
    hurt = who.wounded(wounds)
    combat.report_health(ctx, hurt, f"takes {sheet.wounds(wounds)}", sheet.health(hurt))
    if wounds.total:
        _threaten_grip(ctx, hurt)
        _threaten_balance(ctx, hurt)


def _threaten_grip(ctx: Context, who: D10Character) -> None:
    needs_no_roll = who.state is State.UP and (who.rating("spider-climb") or who.rating("climb-speed"))
    if (climbing := who.effect(Known.CLIMBING)) and not needs_no_roll:
        _call_for_roll(ctx, who, "hold on", "climb hold-on", climbing.level)


def _threaten_balance(ctx: Context, who: D10Character) -> None:
    if wobbling := who.effect(Known.OFF_BALANCE):
        _call_for_roll(ctx, who, "stay up", "balance stay-up", wobbling.level)


def _call_for_roll(ctx: Context, who: D10Character, feat: str, words: str, dc: int) -> None:
    if who.state is State.UP:
        say(ctx, f"{who.name} must roll to {feat}" + (f", at DC {dc}." if dc else "."), who)
        offer(
            ctx, roll_button(f"{feat.capitalize()}: {who.name}", who, f"{words} dc{dc}" if dc else words), who
        )
    else:
        say(ctx, f"{who.name} can't {feat}, and falls.", who)
        offer(ctx, replace(fall_button(who), label=f"Fall: {who.name}"), who)


def harm(ctx: Context, who: D10Character, amounts: Amounts) -> None:
    """A bare number is lethal."""
    points = {kind: amounts.get(kind, 0) for kind in KINDS}
    points["lethal"] += amounts.get("", 0)
    wound(ctx, who, Wounds(**points))


def heal(ctx: Context, who: D10Character, amounts: Amounts) -> None:
    wounds = who.wounds
    # A bare number goes last, or it would use itself up on boxes that were named.
    for kind in (*KINDS, ""):
        wounds = wounds.healed(amounts.get(kind, 0), kind or None)
    healed = replace(who, wounds=wounds)
    # The boxes that a full healing clears would tell how many there are.
    cleared = count(who.wounds.total - wounds.total, "box", "boxes")
    event = f"heals {cleared}" if access.readers(ctx, who) == "all" else "is healed"
    combat.report_health(ctx, healed, event, sheet.health(healed))


def bleed(ctx: Context, who: D10Character) -> None:
    if not who.bleeding:
        return
    bled = replace(who, wounds=who.wounds.bled())
    if not access.is_npc(ctx, who):
        combat.report_health(ctx, bled, "bleeds", sheet.health(bled))
        return
    # To the players an NPC is down, dying or dead alike, so this is news only to the GM.
    figures(ctx, bled, f"{who.name} bleeds: {sheet.health(bled)}, {bled.state}")
    combat.save(ctx, bled)


def suffocate(ctx: Context) -> None:
    for who, rounds in combat.without_air(ctx):
        assert isinstance(who, D10Character)
        if who.breath_rounds is None and rounds == 1:
            say(ctx, f"{who.name}'s breath can't be timed without STA. Give it with `/sheet set`.", who)
        if who.state is not State.UP or (dc := maneuvers.suffocation_dc(who, rounds)) is None:
            continue
        held = roll(pool.build(Order(attributes=("STA",), words={"dc": dc}), who, ctx.house), ctx.dice)
        verb = "holds out" if held.outcome.succeeded else "passes out"
        say(ctx, f"{who.name} has run out of air, and {verb} at DC {dc}.", who)
        show(ctx, who, held, "STA")
        if not held.outcome.succeeded:
            out = who.without(Known.UNDERWATER, Known.SUNK).with_effect(Effect(Known.UNCONSCIOUS))
            combat.report_health(ctx, out, "is out cold", sheet.health(out))
            say(ctx, "Once they have air, wake them with `/effect remove unconscious`.", who)
