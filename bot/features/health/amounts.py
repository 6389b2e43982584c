"""Amounts of damage and healing, which may be dice."""

from collections.abc import Generator
from typing import Any

from bot import dice
from bot.engine.context import Context
from bot.engine.games.health import Amounts, Health
from bot.engine.replies.blocks import Block, ForGms, SmallPrint
from bot.text import Refusal, Text


def roll_amounts(
    ctx: Context, typed: str, health: Health[Any], default: str = "", *, veiled: bool = False
) -> Generator[Block, None, Amounts]:
    """Roll them once. A bare number is of the `default` kind, and an NPC's dice are `veiled`."""
    amounts: dict[str, int] = {}
    for formula, words in dice.read_amounts(typed):
        if formula is None:
            raise Refusal(Text("health.not-an-amount", typed=typed))
        kind = health.kind(" ".join(words)) if words else default
        rolled = dice.roll(formula, ctx.dice)
        points = max(0, rolled.total)
        if rolled.throws:
            working = dice.working(rolled), " = ", points
            yield ForGms(working) if veiled else SmallPrint(working)
        elif not points:
            raise Refusal(Text("health.too-little"))
        amounts[kind] = amounts.get(kind, 0) + points
    return amounts
