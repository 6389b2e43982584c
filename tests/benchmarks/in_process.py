"""The rows that need no process: dice against d20, and odds against icepool."""

import random
import statistics
import time

import d20
import icepool

from bot.notation.rolls import read_rolls
from bot.replies import plain
from bot.rules.d10.check import Check, rolled_chances, success_chances
from bot.dice.roller import Dice
from bot.rules.terms import Term
from tests.benchmarks.report import Row

ROUNDS = 5
# For each again-number, a chain of added dice just deep enough for the two to agree to 1e-9.
ICEPOOL_DEPTH = {10: 10, 9: 15}


def shapes(pick):
    """Half small rolls and half large, with numbers drawn afresh for every run."""
    n, sides = pick.randint, pick.choices((4, 6, 8, 10, 12, 20), k=2)
    return [
        f"1d20+{n(1, 9999)}",
        f"{n(2, 4)}d{sides[0]}+{n(1, 9999)}",
        f"4d6kh3+{n(1, 9999)}",
        f"2d{sides[0]}+1d{sides[1]}-{n(1, 9999)}",
        f"{n(10, 20)}d{sides[1]}+{n(1, 9999)}",
        f"{n(20, 40)}d{sides[0]}kh{n(5, 15)}+{n(1, 9999)}",
        f"({n(30, 50)}d{sides[1]}+{n(1, 9999)})*2",
        f"{n(80, 120)}d6+{n(10, 30)}d{sides[0]}+{n(1, 9999)}",
    ]


def ours(text):
    """The calls that /roll makes to parse, roll and word plain dice."""
    (one,) = read_rolls(text).each
    throws = []
    total = one.formula.roll(Dice(), throws)
    return plain.headline("Mei", one.formula, total, one.target), plain.working(one.formula, throws)


def theirs(text):
    return str(d20.roll(text))


def _seconds_each(work, inputs):
    started = time.perf_counter()
    for each in inputs:
        work(each)
    return (time.perf_counter() - started) / len(inputs)


def _side_by_side(subject, baseline, batches):
    """Each one's best time over the rounds, which take turns."""
    times = [(_seconds_each(subject, batch), _seconds_each(baseline, batch)) for batch in batches]
    return tuple(map(min, zip(*times, strict=True)))


def _row(work, pairs, target):
    own, peer = (statistics.geometric_mean(times) for times in zip(*pairs, strict=True))
    ratios = [slow / quick for quick, slow in pairs]
    spread = f"{own * 1e6:.1f} µs ({min(ratios):.1f}× to {max(ratios):.1f}×)"
    return Row(work, spread, f"{peer * 1e6:,.1f} µs", peer / own, f"{target}× as fast", peer / own >= target)


def dice():
    pick = random.Random()
    repeated = [_side_by_side(ours, theirs, [[text] * 1000] * ROUNDS) for text in shapes(pick)]
    new = []
    for texts in zip(*(shapes(pick) for _ in range(300 * ROUNDS)), strict=True):
        unseen = list(dict.fromkeys(texts))
        new.append(_side_by_side(ours, theirs, [unseen[start::ROUNDS] for start in range(ROUNDS)]))
    return [
        _row("A repeated expression, against d20", repeated, 10),
        _row("A new expression, against d20", new, 2),
    ]


def our_odds(case):
    pool, again = case
    rolled_chances.cache_clear()
    return success_chances(Check(terms=(Term("", pool),), again=again))


def their_odds(case):
    pool, again = case
    faces = [0] * 7 + [1] * (again - 8) + [1 + icepool.Again] * (11 - again)
    summed = pool @ icepool.Die(faces, again_depth=ICEPOOL_DEPTH[again])
    return {value: ways / summed.denominator() for value, ways in summed.items()}


def odds():
    pick = random.Random()
    pairs = []
    for lowest in (30, 40, 60, 90):
        case = (pick.randint(lowest, lowest + 9), pick.choice(list(ICEPOOL_DEPTH)))
        own, peer = our_odds(case), their_odds(case)
        assert max(abs(own.get(value, 0) - chance) for value, chance in peer.items()) < 1e-9
        pairs.append(_side_by_side(our_odds, their_odds, [[case]] * 3))
    return [_row("Exact odds of pools of 30 to 99, against icepool", pairs, 100)]


BENCHMARKS = {"dice": dice, "odds": odds}
