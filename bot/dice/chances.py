"""Exact distributions over whole numbers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

Chances = dict[int, float]

NEGLIGIBLE = 1e-12
"""Chains of added dice are followed until what is left is less likely than this."""


class Columns(NamedTuple):
    """Values, ascending, and the chance of each. Plain dice can have a million, which a dict holds in 100 MB."""

    values: Sequence[int]
    chances: Sequence[float]

    @property
    def mean(self) -> float:
        return float(sum(map(mul, self.values, self.chances)))

    def as_dict(self) -> Chances:
        return dict(zip(self.values, self.chances, strict=True))


def columns(chances: Chances) -> Columns:
    values = sorted(chances)
    return Columns(values, [chances[value] for value in values])


def mapped(chances: Chances, score: Callable[[int], int]) -> Chances:
    scored: Chances = defaultdict(float)
    for value, chance in chances.items():
        scored[score(value)] += chance
    return dict(scored)


def mean(chances: Chances) -> float:
    return sum([value * chance for value, chance in chances.items()])


def at_least(chances: Chances, target: int) -> float:
    return min(1.0, sum([chance for value, chance in chances.items() if value >= target], 0.0))


def _cumulative(chances: Chances, values: list[int]) -> list[float]:
    return list(accumulate(chances.get(value, 0.0) for value in values))


def _from_cumulative(values: list[int], cumulative: list[float]) -> Chances:
    return {v: upto - below for v, upto, below in zip(values, cumulative, [0.0, *cumulative], strict=False)}


def higher(first: Chances, second: Chances) -> Chances:
    """Return the distribution of the higher of two independent results."""
    values = sorted(first.keys() | second.keys())
    pairs = zip(_cumulative(first, values), _cumulative(second, values), strict=True)
    return _from_cumulative(values, [a * b for a, b in pairs])


def lower(first: Chances, second: Chances) -> Chances:
    values = sorted(first.keys() | second.keys())
    pairs = zip(_cumulative(first, values), _cumulative(second, values), strict=True)
    return _from_cumulative(values, [a + b - a * b for a, b in pairs])


def compare(first: Chances, second: Chances) -> tuple[float, float, float]:
    """The chances that the first result is higher than, equal to and lower than the second."""
    values = sorted(first.keys() | second.keys())
    up_to = _cumulative(second, values)
    not_lower = sum(first.get(value, 0.0) * chance for value, chance in zip(values, up_to, strict=True))
    equal = sum(chance * second.get(value, 0.0) for value, chance in first.items())
    return max(0.0, not_lower - equal), equal, max(0.0, 1 - not_lower)
