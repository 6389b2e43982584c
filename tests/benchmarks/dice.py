"""Plain dice, from text to finished Markdown, against the d20 library."""

import functools
import gc
import random
import time
from statistics import geometric_mean, median

import d20

from bot import dice
from bot.cogs.markdown import to_markdown
from bot.games.d10.game import D10
from bot.text import word
from tests.benchmarks.report import Row

_ROUNDS = 300
_REPEATS = 5
_NOTATION = D10.rolling.notation(None, D10.nobody)


def _shapes():
    """Half small rolls and half large."""
    n, sides = random.randint, random.choices((4, 6, 8, 12, 20), k=2)
    return [
        f"1d20+{n(1, 20)}",
        f"{n(2, 4)}d{sides[0]}+{n(1, 20)}",
        f"4d6kh3+{n(1, 20)}",
        f"2d{sides[0]}+1d{sides[1]}-{n(1, 20)}",
        f"{n(10, 20)}d{sides[1]}+{n(1, 20)}",
        f"{n(20, 40)}d{sides[0]}kh{n(5, 15)}+{n(1, 20)}",
        f"({n(30, 50)}d{sides[1]}+{n(1, 20)})*2",
        f"{n(40, 60)}d6+{n(10, 30)}d{sides[0]}+{n(1, 20)}",
    ]


def _ours(text):
    """Every face and the total, as d20 gives them."""
    (plain,) = dice.read_rolls(text, _NOTATION).each
    rolled = dice.roll(plain.formula, dice.Dice())
    lines = dice.headline("Mei", rolled, plain.target), dice.working(rolled)
    return "\n".join([to_markdown(word(line, "en")) for line in lines])


def _theirs(text):
    return str(d20.roll(text))


def _caches():
    """Those of typed text, which are the ones with a size. The others hold grammars and tables."""
    every = (each for each in gc.get_objects() if isinstance(each, functools._lru_cache_wrapper))
    return [each for each in every if each.__module__.startswith("bot.") and each.cache_info().maxsize]


def _seconds(work, text, times):
    started = time.perf_counter()
    for _ in range(times):
        work(text)
    return (time.perf_counter() - started) / times


def _row(described, timings):
    """Each timing is ours and theirs, and there is a list of them for each shape."""
    pairs = [[median(side) for side in zip(*shape, strict=True)] for shape in timings]
    own, peer = (geometric_mean(side) for side in zip(*pairs, strict=True))
    ratios = [ours / theirs for ours, theirs in pairs]
    return Row(
        f"Plain dice, from text to Markdown: {described}",
        f"{own * 1e6:.1f} µs ({min(ratios):.1f}× to {max(ratios):.1f}× by shape)",
        f"d20: {peer * 1e6:.1f} µs",
        own / peer,
    )


async def against_d20():
    caches = _caches()
    cold, repeated = ([[] for _ in _shapes()] for _ in range(2))
    for _ in range(_ROUNDS):
        for shape, text in enumerate(_shapes()):
            for cache in caches:
                cache.cache_clear()
            d20._roller._parse_cache.clear()
            cold[shape].append([_seconds(work, text, 1) for work in (_ours, _theirs)])
            repeated[shape].append([_seconds(work, text, _REPEATS) for work in (_ours, _theirs)])
    return [_row("repeated", repeated), _row("every cache cold", cold)]
