"""Exact odds for plain dice, and what they would cost to work out.

Import this on use: numpy adds a fifth to the bot's memory.
"""

import math
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot import limits
from bot.dice.chances import NEGLIGIBLE, Columns
from bot.dice.tree import Brackets, Formula, Operation, Pool, Scaled, Signed, Tagged, Target
from bot.text import Refusal, Text

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Rough costs in seconds, on the slow side.
_CALL = 5e-6
_ARRAY_CELL = 2e-9
_SORTED_CELL = 2.5e-7
_SCALED_CELL = 2e-6
_DIRECT_CONVOLUTION_CELLS = 100_000
_PAIRS_AT_A_TIME = 50_000


class Spread(NamedTuple):
    """Possible totals, ascending, and the chance of each."""

    totals: Ints
    chances: Floats

    @property
    def mean(self) -> float:
        return float(self.totals @ self.chances)

    @property
    def columns(self) -> Columns:
        """The same arrays, uncopied, as sequences of Python's own numbers."""
        return Columns(self.totals.data, self.chances.data)

    def at_least(self, target: int) -> float:
        return min(1.0, float(self.chances[self.totals >= target].sum()))

    def chance_of(self, target: Target) -> float:
        if target.under:
            return min(1.0, float(self.chances[self.totals <= target.figure].sum()))
        return self.at_least(target.figure)


class _Run(NamedTuple):
    """The chances of consecutive totals, from `lowest` up."""

    lowest: int
    chances: Floats


_NOTHING = _Run(0, np.ones(1))


def spread(formula: Formula) -> Spread:
    """Return a formula's distribution. One that would take too long is refused before any work."""
    if seconds(formula) > limits.ODDS_SECONDS:
        raise Refusal(Text("dice.odds-too-costly"))
    return _spread(formula)


def _spread(formula: Formula) -> Spread:
    match formula:
        case Pool():
            return _as_spread(_pool(formula))
        case Operation(left, "+" | "-" as operator, right):
            return _sum(_spread(left), _signed(_spread(right), 1 if operator == "+" else -1))
        case Operation():
            return _product(formula, _spread(formula.left), _spread(formula.right))
        case Scaled():
            inner = _spread(formula.inner)
            return _gathered(np.array([formula.of(total) for total in inner.totals.tolist()]), inner.chances)
        case Signed():
            return _signed(_spread(formula.inner), formula.sign)
        case Brackets() | Tagged():
            return _spread(formula.inner)
    return Spread(np.array([formula.value]), np.ones(1))


@lru_cache(maxsize=1024)
def seconds(formula: Formula) -> float:
    """An estimate of how long `spread` would take, made without running it."""
    return _estimate(formula).seconds


def _as_spread(run: _Run) -> Spread:
    (places,) = np.nonzero(run.chances)
    return Spread(places + run.lowest, run.chances[places])


def _as_run(totals: Ints, chances: Floats) -> _Run:
    lowest = int(totals.min())
    return _Run(lowest, np.bincount(totals - lowest, weights=chances).astype(np.float64, copy=False))


def _convolve(first: _Run, second: _Run) -> _Run:
    a, b = first.chances, second.chances
    if len(a) * len(b) <= _DIRECT_CONVOLUTION_CELLS:
        return _Run(first.lowest + second.lowest, np.convolve(a, b))
    length = len(a) + len(b) - 1
    size = 1 << length.bit_length()
    chances = np.fft.irfft(np.fft.rfft(a, size) * np.fft.rfft(b, size), size)[:length]
    # What lies below the transform's own rounding error is noise. Of many dice, that is most totals.
    chances[chances <= 1e-15 * chances.max()] = 0
    (places,) = np.nonzero(chances)
    start, stop = int(places[0]), int(places[-1]) + 1
    return _Run(first.lowest + second.lowest + start, chances[start:stop].copy())


def _either(first: _Run, second: _Run) -> _Run:
    """The chances of two cases that exclude each other, added up."""
    lowest = min(first.lowest, second.lowest)
    chances = np.zeros(max(run.lowest + len(run.chances) for run in (first, second)) - lowest)
    for run in (first, second):
        chances[run.lowest - lowest :][: len(run.chances)] += run.chances
    return _Run(lowest, chances)


def _repeat(die: _Run, times: int) -> _Run:
    if times <= 1:
        return die if times else _NOTHING
    half = _repeat(die, times // 2)
    double = _convolve(half, half)
    return _convolve(double, die) if times % 2 else double


def _signed(inner: Spread, sign: int) -> Spread:
    return Spread(sign * inner.totals[::sign], inner.chances[::sign])


def _distinct(totals: Ints) -> Ints:
    """The different totals, ascending. It sorts in place, where `np.unique` would make several copies."""
    totals.sort()
    is_new = np.ones(len(totals), dtype=np.bool_)
    is_new[1:] = totals[1:] != totals[:-1]
    return totals[is_new]


def _gathered(totals: Ints, chances: Floats) -> Spread:
    distinct, places = np.unique(totals, return_inverse=True)
    return Spread(distinct, np.bincount(places, weights=chances).astype(np.float64))


def _pairwise(operation: np.ufunc, first: Spread, second: Spread) -> Spread:
    """Combine every pair of totals. There may be millions, so their chances are added a block at a time."""
    totals = _distinct(operation.outer(first.totals, second.totals).ravel())
    chances = np.zeros(len(totals))
    rows = max(1, _PAIRS_AT_A_TIME // len(second.totals))
    for start in range(0, len(first.totals), rows):
        block = slice(start, start + rows)
        places = totals.searchsorted(operation.outer(first.totals[block], second.totals).ravel())
        np.add.at(chances, places, np.outer(first.chances[block], second.chances).ravel())
    return Spread(totals, chances)


def _sum(first: Spread, second: Spread) -> Spread:
    if len(second.totals) == 1:
        return Spread(first.totals + second.totals, first.chances)
    span = np.ptp(first.totals) + np.ptp(second.totals)
    if span < len(first.totals) * len(second.totals):
        return _as_spread(_convolve(_as_run(*first), _as_run(*second)))
    return _pairwise(np.add, first, second)


def _product(product: Operation, left: Spread, right: Spread) -> Spread:
    # The roll's own arithmetic refuses a zero divisor or a runaway total.
    product.of(int(abs(left.totals).max()), int(abs(right.totals).min()))
    product.of(int(abs(left.totals).max()), int(abs(right.totals).max()))
    operation = np.floor_divide if product.operator == "/" else np.multiply
    return _pairwise(operation, left, right)


def _share(pool: Pool, faces: range) -> float:
    """The chance that one die settles on one of these consecutive faces, rerolls included."""
    rerolled = pool.reroll or range(0)
    overlap = len(range(max(faces.start, rerolled.start), min(faces.stop, rerolled.stop)))
    kept = len(faces) - overlap
    if pool.reroll_until_clear:
        return kept / (pool.sides - len(rerolled))
    return (kept + len(faces) * len(rerolled) / pool.sides) / pool.sides


def _bands(pool: Pool) -> tuple[range, range]:
    """The faces that add no die, and those that do."""
    faces = pool.faces
    edge = faces.stop if pool.explode_from is None else pool.explode_from
    return range(faces.start, edge), range(edge, faces.stop)


def _die(pool: Pool, faces: range) -> _Run:
    """What one die is worth, given that it settled on one of these faces."""
    shown = np.arange(faces.start, faces.stop)
    weights = np.ones(len(shown))
    if again := pool.reroll:
        weights[(shown >= again.start) & (shown < again.stop)] = 0
        weights += 0 if pool.reroll_until_clear else len(again) / pool.sides
    if pool.bounds:
        shown = shown.clip(*pool.bounds)
    if pool.threshold is not None:
        shown = (shown >= pool.threshold).astype(np.int64)
    # Added up while the weights are still near whole numbers, since any error is raised to a power later.
    lowest, ways = _as_run(shown, weights)
    return _Run(lowest, ways / ways.sum())


def _added_dice(pool: Pool) -> Iterator[tuple[int, float]]:
    """The chance of each number of added dice: a negative binomial."""
    explodes = _share(pool, _bands(pool)[1])
    if not explodes:
        yield 0, 1.0
        return
    log_chance = pool.count * math.log1p(-explodes)
    left = 1.0
    for added in range(limits.DICE_THROWN - pool.count + 1):
        chance = math.exp(log_chance)
        yield added, chance
        left -= chance
        if left < NEGLIGIBLE or (left < 0.5 and chance < NEGLIGIBLE**1.5):
            return
        log_chance += math.log(explodes * (pool.count + added) / (added + 1))
    raise Refusal(Text("dice.odds-too-costly"))


def _kept_sum(die: _Run, count: int, kept: range) -> _Run:
    """The sum of the dice at these places, counted from the lowest, among `count` dice."""
    if not kept:
        return _NOTHING
    if len(kept) == count:
        return _repeat(die, count)
    if count - kept.start < kept.stop:
        # The highest few are the lowest few of the die turned upside down.
        flipped = _kept_sum(_Run(0, die.chances[::-1]), count, range(count - kept.stop, count - kept.start))
        return _Run(die.lowest * len(kept), flipped.chances[::-1])
    # Deal out the values from the lowest. sums[n] is the spread so far when n dice have one, and its last
    # row gathers every case in which all the kept dice do.
    last = kept.stop
    sums = np.zeros((last + 1, len(kept) * (len(die.chances) - 1) + 1))
    sums[0, 0] = 1
    log_factorials = np.array([math.lgamma(n + 1) for n in range(count + 1)])
    this_or_higher = np.cumsum(die.chances[::-1])[::-1]
    for value in np.flatnonzero(die.chances):
        share = min(die.chances[value] / this_or_higher[value], 1.0)
        dealt = np.zeros_like(sums)
        dealt[last] = sums[last]
        for done in range(last):
            ways = _binomial(count - done, share, log_factorials)
            for more, chance in enumerate([*ways[: last - done], ways[last - done :].sum()]):
                gain = value * len(range(max(done, kept.start), done + more))
                dealt[done + more, gain:] += chance * sums[done, : sums.shape[1] - gain]
        sums = dealt
    return _Run(die.lowest * len(kept), sums[last])


def _binomial(trials: int, share: float, log_factorials: Floats) -> Floats:
    hits = np.arange(trials + 1)
    if share == 1:
        return np.array(hits == trials, dtype=np.float64)
    ways = log_factorials[trials] - log_factorials[hits] - log_factorials[trials - hits]
    return np.array(np.exp(ways + hits * math.log(share) + (trials - hits) * math.log1p(-share)))


def _pool(pool: Pool) -> _Run:
    # Every chain ends in one die that adds none, so there are `count` of those. The others all rank
    # above them, which lets the two bands be kept and summed apart.
    quiet_faces, exploding_faces = _bands(pool)
    quiet = _die(pool, quiet_faces)
    if not _share(pool, exploding_faces):
        return _kept_sum(quiet, pool.count, pool.kept(pool.count))
    exploding = _die(pool, exploding_faces)
    quiet_sums: dict[range, _Run] = {}

    def with_added(added: int, chance: float) -> _Run:
        kept = pool.kept(pool.count + added)
        low = range(kept.start, min(kept.stop, pool.count))
        high = range(max(kept.start - pool.count, 0), kept.stop - pool.count)
        if low not in quiet_sums:
            quiet_sums[low] = _kept_sum(quiet, pool.count, low)
        run = _convolve(quiet_sums[low], _kept_sum(exploding, added, high))
        return _Run(run.lowest, chance * run.chances)

    return reduce(_either, starmap(with_added, _added_dice(pool)))


class _Estimate(NamedTuple):
    seconds: float
    totals: float
    """At most how many different totals there are."""
    reach: float
    """At most how far from zero a total is."""


def _estimate(formula: Formula) -> _Estimate:
    match formula:
        case Pool():
            return _pool_estimate(formula)
        case Operation(adds=True):
            return _sum_estimate(_estimate(formula.left), _estimate(formula.right))
        case Operation():
            return _product_estimate(formula, _estimate(formula.left), _estimate(formula.right))
        case Scaled():
            inner = _estimate(formula.inner)
            reach = inner.reach * (abs(formula.of(1)) + 1)
            return _Estimate(inner.seconds + 10 * _CALL + inner.totals * _SCALED_CELL, inner.totals, reach)
        case Signed() | Brackets() | Tagged():
            return _estimate(formula.inner)
    return _Estimate(_CALL, 1, abs(formula.value))


def _sum_estimate(left: _Estimate, right: _Estimate) -> _Estimate:
    reach = left.reach + right.reach
    totals = min(left.totals * right.totals, 2 * reach + 1)
    cell = _ARRAY_CELL if right.totals == 1 else _SORTED_CELL
    return _Estimate(left.seconds + right.seconds + 10 * _CALL + totals * cell, totals, reach)


def _product_estimate(product: Operation, left: _Estimate, right: _Estimate) -> _Estimate:
    pairs = left.totals * right.totals
    if product.operator == "/":
        reach = left.reach
    else:
        reach = min(left.reach * right.reach, 10.0**limits.TOTAL_DIGITS)
    cost = left.seconds + right.seconds + 10 * _CALL + pairs * _SORTED_CELL
    return _Estimate(cost, min(pairs, 2 * reach + 1), reach)


def _pool_estimate(pool: Pool) -> _Estimate:
    values = 2 if pool.threshold is not None else pool.sides
    chains = sum(1 for _ in _added_dice(pool))
    dice = pool.count + chains - 1
    kept = pool.kept(dice)
    span = max(1, len(kept)) * values
    cost = chains * (10 * _CALL * dice.bit_length() + span * _SORTED_CELL) + pool.sides * _SORTED_CELL / 4
    if pool.keeps:
        depth = min(kept.stop, dice - kept.start)
        deals = values * min(chains, depth + 1) + chains * min(values, len(_bands(pool)[1]))
        cost += deals * (depth + 1) * (depth + 12) / 2 * (_CALL + span * _ARRAY_CELL + dice * _ARRAY_CELL)
    return _Estimate(cost + span * _SORTED_CELL, span, dice * max(values, pool.bounded(1)))
