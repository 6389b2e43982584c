"""Soterion's skill rolls, attribute checks and rolls for damage."""

from bot.commands import access, combat
from bot.commands.amounts import roll_amounts
from bot.commands.context import Context
from bot.commands.pending import Consequence, follow, hold_back
from bot.commands.soterion.health import KINDS_AS_TYPED, Injure, distractions
from bot.commands.telling import figures, headline, lead, name_of, note, say
from bot.errors import Refusal
from bot.notation.soterion.roll import read_roll
from bot.replies import plain
from bot.replies.message import Facts
from bot.replies.soterion import checks
from bot.replies.working import percent, summed
from bot.rules.plain import Throw
from bot.rules.soterion import attack as attack_rules
from bot.rules.soterion import check as dice
from bot.rules.soterion import target as targets
from bot.rules.soterion.character import SoterionCharacter
from bot.rules.soterion.check import Roll
from bot.rules.soterion.data import family
from bot.rules.soterion.order import Order


def show(
    ctx: Context, who: SoterionCharacter, rolled: Roll, defender: SoterionCharacter | None = None
) -> None:
    """The dice and the target, with every term that the channel may read."""
    check, other = rolled.check, defender or who
    figures(ctx, who, checks.dice_line(rolled), None, other)
    ctx.draft.tone = checks.tone(rolled)
    note(ctx, who, checks.notes(check))
    if check.target is None:
        return
    veiled = defender is not None and access.readers(ctx, defender) != "all"
    figures(ctx, who, checks.target_line(check, defenses_as_one=veiled), None, other)
    if veiled:
        figures(ctx, other, f"{other.name}'s defenses: {summed(check.defenses)}", None, who)
    if not access.is_hidden(ctx, other):
        note(ctx, who, [f"Chance of success: {percent(dice.success_chance(check) or 0)}"])


def roll(ctx: Context, words: str, who: SoterionCharacter) -> Facts:
    order = read_roll(words)
    check = targets.build(order, who, ctx.house)
    # An attribute check may be a reaction, which anyone gets and which distracts no holder.
    acts = bool(check.skill or order.attack_words)
    if acts:
        combat.check_can_act(ctx, who)
    rolled = dice.roll(check, ctx.dice)
    headline(ctx, checks.headline(name_of(ctx, who), rolled, check.skill or order.attribute), who)
    facts = checks.facts(rolled)
    if family(check.skill or "") == "Craft" and rolled.quality is not None:
        facts["quality"] = rolled.quality
        say(ctx, checks.quality(rolled.quality), who)
    if (effect := order.figures.get("resist")) is not None:
        facts["amount"] = rolled.resisted(effect)
        say(ctx, checks.resistance(effect, facts["amount"]), who)
    show(ctx, who, rolled)
    if order.damage and rolled.succeeded:
        facts["damage"] = roll_damage(ctx, order, who, who)
    elif "harm" in order.choices and rolled.succeeded:
        say(ctx, f"The damage is {order.choices['harm']}.", who)
    sinking = _sinking(ctx, who) if check.skill == "Swim" and rolled.succeeded is False else []
    follow(ctx, [*sinking, *(distractions(ctx, who) if acts else [])])
    return facts


def _sinking(ctx: Context, who: SoterionCharacter) -> list[Consequence]:
    say(ctx, "A failed Swim roll costs 1 Health.", who)
    return [] if who.health is None else [Injure(who.key, 1, "core")]


def roll_damage(ctx: Context, order: Order, who: SoterionCharacter, target: SoterionCharacter) -> int:
    assert order.damage is not None
    throws: list[Throw] = []
    points = max(0, order.damage.roll(ctx.dice, throws))
    dealt = f"{points} {attack_rules.damage_kind(order)}".rstrip()
    working = f"{plain.working(order.damage, throws)} = " if throws else ""
    figures(ctx, who, f"Damage: {working}{dealt}", f"Damage: {dealt}", target)
    return points


def deal_damage(
    ctx: Context, target: str, kind: str, at_once: bool, by_npc: bool, amount: str, fight: int | None = None
) -> None:
    """The [Damage] button of a hit that had no `dmg`."""
    if fight != (ctx.fight.id if ctx.fight else None):
        raise Refusal("A fight has begun or ended since that hit, so it no longer applies. Use `/damage`.")
    victim = ctx.character(target, SoterionCharacter)
    if access.is_hidden(ctx, victim) and not access.controls(ctx, victim):
        raise Refusal("That character is no longer here.")
    amounts = roll_amounts(ctx, amount, KINDS_AS_TYPED, default=kind)
    if by_npc:
        # The working shows the NPC's weapon.
        ctx.draft.details += ctx.draft.notes
        ctx.draft.notes.clear()
    ctx.draft.result = {"damage": sum(amounts.values())}
    harm = [Injure(target, points, each) for each, points in amounts.items()]
    if (at_once and access.turn_here(ctx, victim)) or access.controls(ctx, victim):
        follow(ctx, harm)
    else:
        lead(ctx, f"{sum(amounts.values())} damage to {victim.name}", victim)
        hold_back(ctx, harm, victim)
