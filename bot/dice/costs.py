"""`spend 1 arrows`, which may stand anywhere in a roll of any game."""

import re
from typing import NamedTuple

from bot.notation.folding import whole_number
from bot.notation.phrases import is_chinese, spelled_like
from bot.text import Text

_COST = re.compile(
    r"(?:(?<![a-z-])spend|消耗|花[费費])[ :=]*([0-9]+) ?"
    r'(?!d[0-9])(?:"([^"]+)"|([\u3400-\u9fff]+|[^\W0-9_]+(?:-[^\W0-9_]+)*))',
    re.IGNORECASE,
)


class Cost(NamedTuple):
    amount: int
    counter: str
    """As it was typed."""

    def __str__(self) -> str:
        name = self.counter if self.counter.isalpha() else f'"{self.counter}"'
        gap = "" if is_chinese(name) else " "
        return gap.join([spelled_like(name, Text("dice.word.spend")), str(self.amount), name])


def lift_costs(roll: str) -> tuple[str, tuple[Cost, ...]]:
    """The roll without them, and the costs."""
    costs = tuple(Cost(whole_number(amount), quoted or bare) for amount, quoted, bare in _COST.findall(roll))
    if not costs:
        return roll, ()
    return " ".join(filter(None, (each.strip(" ,") for each in _COST.split(roll)[::4]))), costs
