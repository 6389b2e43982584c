"""Rolls a check or a task that nobody opposes."""

from bot.dice.terms import total
from bot.engine.context import Context
from bot.engine.replies.blocks import Headline, RollBlocks, Working
from bot.games.d10.checks import aftermath
from bot.games.d10.checks.pools import check_for
from bot.games.d10.checks.throws import facts, reserve_dice, show_attempt
from bot.games.d10.checks.working import dc_line, initiative_sum
from bot.games.d10.rules import pool
from bot.games.d10.rules.attempt import attempt, each_hour
from bot.games.d10.rules.book import SIDES
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.declaration import Declaration
from bot.text import Figure, Phrase, Text


def roll_unopposed(ctx: Context, declared: Declaration, who: D10Character) -> RollBlocks:
    """Roll a check once, or once an hour for `endure hours N`."""
    hours = each_hour(declared)
    rolled = []
    for hour in hours:
        check = check_for(ctx, hour, who)
        reserve_dice(ctx, check)
        rolled.append((yield from roll_check(ctx, hour, check, who, alone=len(hours) == 1)))
    return {"rolls": rolled} if "hours" in declared.conditions else rolled[0]


def roll_check(
    ctx: Context,
    declared: Declaration,
    check: Check,
    who: D10Character,
    *,
    alone: bool = True,
    with_consequences: bool = True,
) -> RollBlocks:
    """Roll one check and apply its results. `with_consequences` is False for a roll made for someone else."""
    made = attempt(declared, check, who, ctx.dice)
    title: Phrase = "" if alone else Text("d10.roll.hour", hour=declared.measures["hour"])
    yield from show_attempt(ctx, who, made, title)
    yield from aftermath.spend_willpower(declared, check, who)
    yield from aftermath.use_help(ctx, declared, check, who)
    if made.roll.throws and alone and check.dc is not None:
        with ctx.about(who):
            yield Working(dc_line(check))
    if with_consequences:
        yield from aftermath.apply_consequences(ctx, who, made)
    yield from aftermath.next_steps(ctx, who, made)
    return facts(made)


def roll_initiative(ctx: Context, declared: Declaration, who: D10Character) -> RollBlocks:
    """Roll initiative without taking a place in the order, which `/fight join` does."""
    pool.as_rolled(declared, who).need_initiative()
    (face,) = ctx.dice.throw(1, SIDES)
    terms = pool.initiative(declared, who, face)
    rolled = face + total(terms)
    yield Headline(Text("d10.roll.initiative", who=who, total=rolled))
    yield Working(Figure(who, initiative_sum(face, terms)))
    return {"total": rolled}
