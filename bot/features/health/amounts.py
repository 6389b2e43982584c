"""Amounts of damage and healing, which may be dice."""

from collections.abc import Generator
from typing import Any

from bot import dice, limits
from bot.engine.context import Context
from bot.engine.games.health import Amounts, Health
from bot.engine.parameters.base import Parameter
from bot.engine.replies.blocks import Block, ForGms, SmallPrint
from bot.features.health.attributes import attribute_kind
from bot.text import Refusal, Text

EVERYTHING: int = 10**limits.TOTAL_DIGITS
"""The points that `/heal all` stands for."""


class Amount(Parameter):
    takes_readings = True


def _kind(health: Health[Any], typed: str) -> str:
    return attribute_kind(health, typed) or health.kind(typed)


def read_kinds(
    typed: str, health: Health[Any], default: str = "", *, healing: bool = False
) -> list[tuple[dice.Formula | None, str]]:
    """Read typed amounts into pairs of a formula and a kind. `all`, for healing only, has no formula."""
    found: list[tuple[dice.Formula | None, str]] = []
    for formula, words in dice.read_amounts(typed):
        if formula is None and not healing:
            raise Refusal(Text("health.not-an-amount", typed=typed))
        if formula and dice.is_constant(formula) and dice.roll(formula, dice.Dice()).total < 1:
            raise Refusal(Text("health.too-little"))
        if words:
            found.append((formula, _kind(health, " ".join(words))))
        elif formula:
            found.append((formula, default))
        else:
            found += [(None, kind) for kind in health.every_kind]
    return found


def roll_amounts(
    ctx: Context,
    typed: str,
    health: Health[Any],
    default: str = "",
    *,
    veiled: bool = False,
    healing: bool = False,
) -> Generator[Block, None, Amounts]:
    """Roll typed amounts and return the points of each kind.

    A bare number is of the `default` kind. `veiled` dice, such as an NPC's, are shown only to GMs.
    """
    amounts: dict[str, int] = {}
    for formula, kind in read_kinds(typed, health, default, healing=healing):
        points = EVERYTHING
        if formula:
            rolled = dice.roll(formula, ctx.dice)
            points = max(0, rolled.total)
            if rolled.throws:
                working = dice.working(rolled), " = ", points
                yield ForGms(working) if veiled else SmallPrint(working)
        amounts[kind] = min(EVERYTHING, amounts.get(kind, 0) + points)
    return amounts
