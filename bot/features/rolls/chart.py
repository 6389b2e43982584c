"""The bars that picture a roll's chances."""

from array import array
from bisect import bisect_left
from itertools import accumulate

from bot.engine.games.rolls import Odds
from bot.engine.replies.messages import Bar, Chart
from bot.text import number

_MOST_BARS = 20
_UNSEEN_TAIL = 0.0005


def chart(odds: Odds) -> Chart:
    """Group the odds into bars. Far tails are left off, and no bar mixes success and failure."""
    values, chances = odds.chances
    below = array("d", accumulate(chances, initial=0.0))
    lowest = values[max(0, bisect_left(below, _UNSEEN_TAIL) - 1)]
    highest = values[min(len(values) - 1, max(0, bisect_left(below, 1 - _UNSEEN_TAIL) - 1))]
    width = (highest - lowest) // _MOST_BARS + 1
    edge = odds.needed + 1 if odds.under and odds.needed is not None else odds.needed
    first = lowest if edge is None else lowest - (lowest - edge) % width
    bars = []
    for start in range(first, highest + 1, width):
        chance = below[bisect_left(values, start + width)] - below[bisect_left(values, start)]
        label = number(start) if width == 1 else f"{number(start)}…{number(start + width - 1)}"
        succeeds = None if edge is None else (start >= edge) != odds.under
        bars.append(Bar(label, max(0.0, chance), succeeds))
    return Chart(tuple(bars))
