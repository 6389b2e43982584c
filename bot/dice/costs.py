"""`spend 1 arrows`, which may stand anywhere in a roll of any game."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.notation.lexicon import is_chinese, spelled_like
from bot.notation.normalize import whole_number
from bot.text import Text

_COST = re.compile(
    r"(?:(?<![a-z-])spend|消耗|花[费費])[ :=]*([0-9]+) ?"
    r'(?!d[0-9])(?:"([^"]+)"|([\u3400-\u9fff]+'
    # A calibre, such as 9mm, needs a space between it and the amount.
    r"|(?:(?<= )[0-9][0-9.]*(?!d[0-9]))?[^\W0-9_]+(?:-[^\W0-9_]+)*))",
    re.IGNORECASE,
)


class Cost(NamedTuple):
    amount: int
    counter: str
    """The counter's name, as typed."""

    def __str__(self) -> str:
        name = self.counter if self.counter.isalpha() else f'"{self.counter}"'
        gap = "" if is_chinese(name) else " "
        return gap.join([spelled_like(name, Text("dice.word.spend")), str(self.amount), name])


def lift_costs(
    roll: str, is_games_own: Callable[[str], object] | None = None
) -> tuple[str, tuple[Cost, ...]]:
    """Split a roll from its costs. `spend 1 willpower` stays in the roll, as the game's own keyword."""
    costs = []

    def lift(found: re.Match[str]) -> str:
        cost = Cost(whole_number(found[1]), found[2] or found[3])
        name = cost.counter.lstrip("点點")
        is_quoted = found[2] is not None
        if cost.amount == 1 and not is_quoted and is_games_own and is_games_own(name):
            return f" {name} "
        costs.append(cost)
        return " "

    rest, lifted = _COST.subn(lift, roll)
    if not lifted:
        return roll, ()
    return " ".join(rest.split()).strip(" ,"), tuple(costs)
