"""A d10 check, a task, or an attack on figures that are typed."""

from bot.commands.context import Context
from bot.commands.d10 import aftermath, attacks, contests
from bot.commands.d10.opposition import check_for, order_for
from bot.commands.d10.showing import count_dice, show_attempt
from bot.commands.pending import follow
from bot.commands.telling import note, say
from bot.notation.d10.opposed import split_opposed
from bot.replies.d10 import checks
from bot.replies.message import Facts
from bot.replies.working import percent
from bot.rules.d10.attempt import attempt, each_hour
from bot.rules.d10.character import D10Character
from bot.rules.d10.check import Check, success_chance
from bot.rules.d10.order import Order


def roll(ctx: Context, words: str, who: D10Character) -> Facts:
    opposed = split_opposed(words)
    if opposed.other:
        return contests.roll_contest(ctx, opposed, who)
    order = order_for(words, who)
    if order.attack_words:
        return attacks.roll_attack(ctx, order, attacks.plan_attack(ctx, order, who, None), who, None)[1]
    hours = each_hour(order)
    each = []
    for hour in hours:
        check = check_for(ctx, hour, who)
        count_dice(ctx, check)
        each.append(roll_check(ctx, hour, check, who, alone=len(hours) == 1))
    return {"rolls": each} if "hours" in order.conditions else each[0]


def roll_check(ctx: Context, order: Order, check: Check, who: D10Character, *, alone: bool = True) -> Facts:
    made = attempt(order, check, who, ctx.dice)
    show_attempt(ctx, who, made, "" if alone else f"Hour {order.conditions['hour']}: ")
    aftermath.spend_willpower(ctx, order, check, who)
    if made.roll.throws and alone and check.dc is not None:
        say(ctx, checks.dc_line(check), who)
        note(ctx, who, [f"Chance of success: {percent(success_chance(check))}"])
    follow(ctx, aftermath.consequences(ctx, who, made))
    aftermath.offer_next_steps(ctx, who, made)
    return checks.facts(made)
