"""Builds the tree as Lark reduces each rule. What a pool's options mean is settled afterwards."""

import re
from decimal import Decimal
from typing import Any, NamedTuple

from lark import Token, Transformer, v_args

from bot import limits
from bot.dice.parser.options import new_pool
from bot.dice.roller import constant_value
from bot.dice.tree import (
    Brackets,
    Formula,
    Number,
    Operation,
    Pool,
    Rating,
    Scaled,
    Signed,
    Tagged,
    is_constant,
)
from bot.notation import parsers
from bot.notation.normalize import whole_number
from bot.text import Refusal, Text

EXAMPLE = "2d6+3"


class Piece(NamedTuple):
    times: int
    text: str


class Outline(NamedTuple):
    pieces: tuple[Piece, ...]
    label: str


def _factor(typed: str) -> Decimal:
    whole_number(typed.replace(".", ""))
    return Decimal(typed)


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    def rolls(self, *parts: Piece | Token) -> Outline:
        label = parts[-1][1:].strip() if isinstance(parts[-1], Token) else ""
        return Outline(tuple(part for part in parts if isinstance(part, Piece)), label)

    def roll(self, *parts: Token) -> Piece:
        return Piece(whole_number(parts[0][:-1]) if len(parts) > 1 else 1, parts[-1].strip())

    def plain(self, formula: Formula, *tail: Token) -> tuple[Formula, tuple[Token, ...]]:
        return formula, tail

    def amounts(self, amount: Formula | Token, *rest: Any) -> list[tuple[Formula | None, tuple[str, ...]]]:
        words = tuple(word.lower() for word in rest if isinstance(word, Token))
        later = rest[-1] if len(rest) > len(words) else []
        return [(None if isinstance(amount, Token) else amount, words), *later]

    def operation(self, left: Formula, operator: Token, right: Formula) -> Formula:
        operation = Operation(left, str(operator), right)
        if operator == "/" and is_constant(right):
            # Tried now, so that dividing by zero is refused before any die is thrown.
            operation.of(1, constant_value(right))
        return operation

    def scaled(self, inner: Formula, operator: str, factor: str) -> Formula:
        scaled = Scaled(inner, str(operator), _factor(factor))
        scaled.of(1)
        return scaled

    def fraction_first(self, factor: Token, operator: str = "", inner: Formula | None = None) -> Formula:
        if inner is None or operator != "*":
            raise Refusal(Text("dice.fraction", typed=str(factor)))
        return self.scaled(inner, operator, factor)

    def times(self, inner: Formula, times: Token) -> Formula:
        factor = times[1:].strip()
        if "." in factor:
            return self.scaled(inner, "*", factor)
        return Operation(inner, "*", self.number(factor))

    def signed(self, symbol: Token, inner: Formula) -> Formula:
        sign = -1 if symbol == "-" else 1
        return Signed(inner.inner, sign * inner.sign) if isinstance(inner, Signed) else Signed(inner, sign)

    def tagged(self, inner: Formula, tag: Token) -> Formula:
        return Tagged(inner, tag[1:-1])

    def number(self, digits: str) -> Formula:
        return Number(whole_number(digits))

    def rating(self, name: Token) -> Formula:
        return Rating(str(name))

    def brackets(self, inner: Formula) -> Formula:
        if _nesting(inner) >= limits.NESTING:
            raise Refusal(Text("dice.too-deep", count=limits.NESTING))
        return Brackets(inner)

    def pool(self, first: Formula | Token, *rest: Token) -> Pool:
        if isinstance(first, Token):
            return new_pool(first, rest)
        if not is_constant(first) or rest[0][0].isdigit():
            raise Refusal(Text("dice.count-in-brackets", typed=f"({first}){rest[0]}"))
        return new_pool(f"{max(0, constant_value(first))}{rest[0]}", rest[1:])


def _nesting(formula: Formula) -> int:
    match formula:
        case Operation():
            return max(_nesting(formula.left), _nesting(formula.right))
        case Brackets():
            return 1 + _nesting(formula.inner)
        case Scaled() | Signed() | Tagged():
            return _nesting(formula.inner)
    return 0


_ROLLS = parsers.load("dice", ["rolls", "plain"], _Builder(), re.ASCII)
# A separate parser, or the lexer would take the word after an amount for a label.
_AMOUNTS = parsers.load("dice", ["amounts"], _Builder(), re.ASCII)


def parse_outline(text: str) -> Outline:
    outline: Outline = parsers.parse(_ROLLS, text, "rolls", EXAMPLE)
    return outline


def parse_plain(text: str) -> tuple[Formula, tuple[Token, ...]]:
    """The dice, and the tokens that follow them."""
    formula, tail = parsers.parse(_ROLLS, text, "plain", EXAMPLE)
    return formula, tail


def parse_amounts(text: str) -> list[tuple[Formula | None, tuple[str, ...]]]:
    amounts: list[tuple[Formula | None, tuple[str, ...]]] = parsers.parse(_AMOUNTS, text, "amounts", "2d6+1")
    return amounts
