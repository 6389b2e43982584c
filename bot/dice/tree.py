"""Plain dice as a tree: pools of like dice, and arithmetic on their totals."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.dice.terms import Term
from bot.text import Refusal, Text

_LARGEST_TOTAL = 10**limits.TOTAL_DIGITS


class _Node(Struct, frozen=True):
    def __str__(self) -> str:
        from bot.dice.printer import written

        return written(self)  # type: ignore[arg-type]


class Number(_Node, frozen=True):
    value: int


class Rating(_Node, frozen=True):
    name: str
    term: Term | None = None
    """The rating on the roller's sheet, once `with_ratings` has looked it up."""
    typed: str = ""
    """The Chinese name, if that is what was typed."""

    @property
    def value(self) -> int:
        if self.term is None:
            raise Refusal(Text("dice.needs-sheet", name=self.name))
        return self.term.value


class Pool(_Node, frozen=True):
    """Dice of one size. They are rerolled, exploded, bounded, kept and counted, in that order."""

    dice: str
    options: tuple[str, ...]
    """The options as written. The fields after `faces` hold what they mean."""
    count: int
    faces: range
    reroll: range | None = None
    reroll_until_clear: bool = False
    explode_from: int | None = None
    bounds: tuple[int, int] | None = None
    keeps: tuple[tuple[int | None, int | None], ...] = ()
    """Slices of the dice, sorted from the lowest."""
    threshold: int | None = None
    """Count the dice that reach this, instead of adding them up."""

    @property
    def sides(self) -> int:
        return len(self.faces)

    def bounded(self, face: int) -> int:
        return min(max(face, self.bounds[0]), self.bounds[1]) if self.bounds else face

    def kept(self, thrown: int) -> range:
        """Which of that many dice count, by their place from the lowest."""
        places = range(thrown)
        for start, stop in self.keeps:
            places = places[start:stop]
        return places


class Operation(_Node, frozen=True):
    left: Formula
    operator: str
    right: Formula

    @property
    def adds(self) -> bool:
        return self.operator in "+-"

    def of(self, left: int, right: int) -> int:
        match self.operator:
            case "+":
                return left + right
            case "-":
                return left - right
            case "*":
                return _scale(left, right, 1)
        return _scale(left, 1, right)


class Scaled(_Node, frozen=True):
    """Multiplied or divided by a fraction."""

    inner: Formula
    operator: str
    factor: Decimal

    def of(self, total: int) -> int:
        above, below = self.factor.as_integer_ratio()
        return _scale(total, above, below) if self.operator == "*" else _scale(total, below, above)


class Signed(_Node, frozen=True):
    inner: Formula
    sign: int


class Brackets(_Node, frozen=True):
    inner: Formula


class Tagged(_Node, frozen=True):
    inner: Formula
    tag: str


Leaf: TypeAlias = Number | Rating | Pool
Formula: TypeAlias = Leaf | Operation | Scaled | Signed | Brackets | Tagged


def _scale(total: int, times: int, over: int) -> int:
    """Multiply and divide a total, rounding down."""
    if over == 0:
        raise Refusal(Text("dice.division-by-zero"))
    scaled = total * times // over
    if abs(scaled) >= _LARGEST_TOTAL:
        raise Refusal(Text("dice.total-too-large", count=limits.TOTAL_DIGITS))
    return scaled


def nodes(formula: Formula) -> Iterator[Formula]:
    """Yield every node from the left, parents before their children."""
    waiting = [formula]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, Operation):
            waiting += node.right, node.left
        elif not isinstance(node, Leaf):
            waiting.append(node.inner)


def pools(formula: Formula) -> list[Pool]:
    return [node for node in nodes(formula) if isinstance(node, Pool)]


def ratings(formula: Formula) -> list[str]:
    return [node.name for node in nodes(formula) if isinstance(node, Rating)]


def dice_in(formula: Formula) -> int:
    return sum(pool.count for pool in pools(formula))


def is_constant(formula: Formula) -> bool:
    return not any(isinstance(node, Pool | Rating) for node in nodes(formula))


def rewritten(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Apply a change to every node, from the inside out."""
    if isinstance(formula, Operation):
        formula = Operation(
            rewritten(formula.left, change), formula.operator, rewritten(formula.right, change)
        )
    elif not isinstance(formula, Leaf):
        formula = replace(formula, inner=rewritten(formula.inner, change))
    return change(formula)


def swapped(formula: Formula, old: Pool, new: Formula) -> Formula:
    """Replace one pool, found by identity so that an equal pool elsewhere stays."""
    return rewritten(formula, lambda node: new if node is old else node)


def with_ratings(formula: Formula, look_up: Callable[[str], Term]) -> Formula:
    def filled(node: Formula) -> Formula:
        return replace(node, term=look_up(node.name)) if isinstance(node, Rating) else node

    return rewritten(formula, filled)


def addends(formula: Formula, sign: int = 1) -> list[tuple[int, Formula]]:
    """Return the parts of the outermost sum, each with its sign."""
    match formula:
        case Operation(left, "+" | "-" as operator, right):
            return addends(left, sign) + addends(right, sign if operator == "+" else -sign)
        case Signed():
            return addends(formula.inner, sign * formula.sign)
        case Brackets() | Tagged():
            return addends(formula.inner, sign)
    return [(sign, formula)]


def counts_successes(formula: Formula) -> bool:
    thrown = [part for _, part in addends(formula) if pools(part)]
    return bool(thrown) and all(isinstance(part, Pool) and part.threshold is not None for part in thrown)


@dataclass(frozen=True)
class Target:
    figure: int
    under: bool = False
    typed: str = field(default="", compare=False)
    """The word before the figure, whose script it is printed in."""

    def met_by(self, total: int) -> bool:
        return total <= self.figure if self.under else total >= self.figure


class Plain(Struct, frozen=True):
    """One roll of plain dice."""

    formula: Formula
    target: Target | None = None
    remark: str = ""
    """The label, with whatever set it apart from the dice."""

    @property
    def label(self) -> str:
        return (self.remark.lstrip("!") or self.remark).strip(",: ")

    def __str__(self) -> str:
        from bot.dice.printer import written_roll

        return written_roll(self)
