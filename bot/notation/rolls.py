"""A command's text into its rolls: plain dice in full, and anything else as words."""

import re
from functools import lru_cache
from typing import Any

from lark import Token, Transformer
from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.errors import Forbidden, Refusal
from bot.notation import parsers
from bot.notation.plain import Plain, finish_plain
from bot.notation.pools import read_pool
from bot.notation.text import fold, fold_expression, whole_number
from bot.rules.plain import Formula, Pool, Product

_EXAMPLE = "2d6+3"
_EXPLODING_FROM = re.compile(r"!>=(?=[0-9]+ ?(>=|t[0-9]))")
_BARE_COUNT = re.compile(r"(^|;) *[0-9]+ *$")
# Dice, a pool, or one rating added to another. Any other words after a # are a label.
_STARTS_A_ROLL = re.compile(
    r" *(\(*[0-9]*d([0-9]|%|f\b)|[0-9]+a[0-9]|ww ?[0-9]|[0-9]+ ?(dc|难度) ?[0-9]|[^\W0-9]+\+[^\W0-9])|[0-9]+ *($|[;#])",
    re.IGNORECASE,
)
_SIGNED_DIE = re.compile(r"(?:^|;) *(?:[0-9]+ ?x *)?(\+ ?[0-9]*|- ?)d([0-9]+)", re.IGNORECASE)


class Rolls(Struct, frozen=True):
    each: tuple[Plain | str, ...]
    label: str = ""


class Outline(Struct, frozen=True):
    pieces: tuple[tuple[int, str], ...]
    """Each roll's text, and how many times it is made."""
    label: str = ""

    @property
    def each(self) -> list[str]:
        return [text for times, text in self.pieces for _ in range(times)]


def _times(token: Token) -> int:
    if not 1 <= (times := whole_number(token.lower().rstrip("x "))) <= limits.ROLLS:
        raise Forbidden("too_many_rolls")
    return times


def _label(children: list[Any]) -> str:
    last = children[-1]
    return str(children.pop()[1:].strip()) if isinstance(last, Token) else ""


def _tagged(formula: Formula, tag: Token) -> Formula:
    return replace(formula, layout=f"{formula.layout} {tag.replace('%', '%%')}")


class _Builder(Transformer[Token, Any]):
    """Lark calls these as it reduces each rule, so no tree is ever built."""

    def number(self, children: list[Token]) -> Formula:
        value = whole_number(children[0])
        formula = Formula(str(value), value)
        return _tagged(formula, children[1]) if len(children) > 1 else formula

    def dice(self, children: list[Token]) -> Formula:
        formula = _pool_formula(children[0].value)
        return _tagged(formula, children[1]) if len(children) > 1 else formula

    def pool(self, children: list[Token]) -> Pool:
        return read_pool(children[0], children[1:])

    def brackets(self, children: list[Any]) -> Formula:
        inner: Formula = children[0]
        if inner.nesting >= limits.NESTING:
            raise Refusal(f"Brackets can be nested {limits.NESTING} deep.")
        formula = replace(inner, layout=f"({inner.layout})", nesting=inner.nesting + 1)
        return _tagged(formula, children[1]) if len(children) > 1 else formula

    def signed(self, children: list[Any]) -> Formula:
        inner: Formula = children[1]
        return replace(_negated(inner), layout=f"−{inner.layout}") if children[0].value == "-" else inner

    def sum(self, children: list[Any]) -> Formula:
        left, sign, right = children
        if sign.value == "-":
            layout, right = f"{left.layout} − {right.layout}", _negated(right)
        else:
            layout = f"{left.layout} + {right.layout}"
        nesting = max(left.nesting, right.nesting)
        return Formula(
            layout, left.constant + right.constant, left.terms + right.terms, left.dice + right.dice, nesting
        )

    def product(self, children: list[Any]) -> Formula:
        left, factor, right = children
        product = Product(left, right, divides=factor.value == "/")
        layout = f"{left.layout} {'/' if product.divides else '×'} {right.layout}"
        nesting = max(left.nesting, right.nesting)
        if not right.terms:
            # Worked out now, so that dividing by zero is refused before any die is thrown.
            constant = product.of(left.constant, right.constant)
            if not left.terms:
                return Formula(layout, constant, nesting=nesting)
        return Formula(layout, 0, ((1, product),), left.dice + right.dice, nesting)

    def roll(self, children: list[Any]) -> tuple[Plain | str, ...]:
        times = 1
        if isinstance(children[0], Token) and children[0].type == "REPEAT":
            times = _times(children.pop(0))
        first = children[0]
        if isinstance(first, Token):
            return (first.strip(),) * times
        if len(children) == 1 and first.constant:
            return (Plain(first),) * times
        target = children[1] if len(children) > 1 and children[1].type == "TARGET" else None
        trailing = children[-1] if len(children) > 1 and children[-1] is not target else None
        return (finish_plain(first, target, trailing),) * times

    def more_rolls(self, children: list[tuple[Plain | str, ...]]) -> tuple[Plain | str, ...]:
        return tuple(roll for repeats in children for roll in repeats)

    def rolls(self, children: list[Any]) -> Rolls:
        label = _label(children)
        each = children[0] + children[1] if len(children) > 1 else children[0]
        if len(each) > limits.ROLLS:
            raise Forbidden("too_many_rolls")
        if sum([roll.formula.dice for roll in each if isinstance(roll, Plain)]) > limits.DICE_ASKED:
            raise Forbidden("too_many_dice")
        return Rolls(each, label)

    def piece(self, children: list[Token]) -> tuple[int, str]:
        return _times(children[0]) if len(children) > 1 else 1, children[-1].strip()

    def outline(self, children: list[Any]) -> Outline:
        label = _label(children)
        if sum(times for times, _ in children) > limits.ROLLS:
            raise Forbidden("too_many_rolls")
        return Outline(tuple(children), label)

    def amounts(self, children: list[Any]) -> list[tuple[Formula, str]]:
        kind = children[1].lower() if len(children) > 1 else ""
        return [(children[0], kind), *(children[2] if len(children) > 2 else [])]


def _negated(formula: Formula) -> Formula:
    return replace(formula, constant=-formula.constant, terms=tuple((-s, term) for s, term in formula.terms))


_PARSER = parsers.load("roll", ["rolls", "outline", "pool"], _Builder(), re.ASCII)
# Apart, or its lexer would take the word after an amount for a label.
_AMOUNTS = parsers.load("roll", ["amounts"], _Builder(), re.ASCII)


@lru_cache(maxsize=4096)
def _pool_formula(text: str) -> Formula:
    pool = parsers.parse(_PARSER, text, "pool", _EXAMPLE)
    return Formula("%s", 0, ((1, pool),), pool.count)


def _folded(text: str) -> str:
    """With `3#d20` as `3x d20`, and `4d10!>=9>=8` as `4d10!9>=8`."""
    roll, mark, after = fold_expression(text).partition("#")
    if _BARE_COUNT.search(roll) and _STARTS_A_ROLL.match(fold(after)):
        return _folded(f"{roll.rstrip()}x {after}")
    return _EXPLODING_FROM.sub("!", roll) + mark + after


def _refuse_signed_die(text: str) -> None:
    if signed := _SIGNED_DIE.search(text.partition("#")[0]):
        die = f"d{signed[2]}"
        edge, alone = ("adv", die) if signed[1].startswith("+") else ("dis", f"-1{die}")
        raise Refusal(
            f"Bots disagree about a sign before the first die. Type `{die} {edge}` to roll it twice and keep one, "
            f"or `{alone}` to roll it once."
        )


@lru_cache(maxsize=4096)
def read_rolls(text: str) -> Rolls:
    _refuse_signed_die(text := _folded(text))
    rolls: Rolls = parsers.parse(_PARSER, text, "rolls", _EXAMPLE)
    return rolls


@lru_cache(maxsize=4096)
def read_outline(text: str) -> Outline:
    outline: Outline = parsers.parse(_PARSER, _folded(text), "outline", "7 dc4")
    return outline


def read_amounts(text: str) -> list[tuple[Formula, str]]:
    """Each amount of damage or healing, with the word after it, if any."""
    amounts: list[tuple[Formula, str]] = parsers.parse(_AMOUNTS, fold_expression(text), "amounts", "2d6+1")
    if sum(formula.dice for formula, _ in amounts) > limits.DICE_ASKED:
        raise Forbidden("too_many_dice")
    return amounts
