"""Amounts of damage and healing, which may be dice."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.dice.parser.comparisons import unambiguous
from bot.dice.parser.options import refuse_too_many
from bot.dice.parser.syntax import parse_amounts
from bot.dice.tree import Formula, dice_in, ratings
from bot.notation.normalize import fold_expression, with_digits
from bot.text import Refusal, Text

_FILLER = re.compile(r"(?<=[0-9)]) ?[点點]|[伤傷]害|和|\b(?:points?|pts|of|damage|dmg|and)\b", re.IGNORECASE)
_KIND_FIRST = re.compile(
    r"^(?!d[0-9%f]|all\b|全部|所有)([a-z]+(?=[ :])|[\u3400-\u9fff]+)[ :]*([0-9][-+0-9d]*)$", re.IGNORECASE
)


class Amount(NamedTuple):
    formula: Formula | None
    """None for `all`."""
    words: tuple[str, ...]
    """The words after the amount, in lower case, for the game to read: `lethal`, `严重`."""


@lru_cache(maxsize=1024)
def read_amounts(text: str) -> tuple[Amount, ...]:
    text = _FILLER.sub(" ", with_digits(fold_expression(text), before="点點")).strip()
    parsed = parse_amounts(_KIND_FIRST.sub(r"\2 \1", text))
    formulas = [formula for formula, _ in parsed if formula]
    named = [name for formula in formulas for name in ratings(formula)]
    if named:
        raise Refusal(Text("dice.no-amount", name=named[0]))
    refuse_too_many(sum(map(dice_in, formulas)))
    try:
        return tuple(
            Amount(formula and unambiguous(formula, " ".join(words)), words) for formula, words in parsed
        )
    except Refusal as refusal:
        if len(parsed) == 1:
            raise
        # A reading of one amount would drop the others.
        raise Refusal(*refusal.sentences) from None


def read_formula(text: str) -> Formula:
    """Parse dice and numbers with nothing after them, such as a weapon's damage."""
    try:
        (formula, words), *others = read_amounts(text)
    except Refusal as refusal:
        # The readings would be of these dice alone, and not of the roll around them.
        raise Refusal(*refusal.sentences) from None
    if formula is None or words or others:
        raise Refusal(Text("dice.no-amount", name=words[0] if words else text))
    return formula
