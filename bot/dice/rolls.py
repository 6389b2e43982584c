"""All the rolls of one command."""

import dataclasses
from collections.abc import Iterable
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.costs import Cost
from bot.dice.notation import Check, Notation
from bot.dice.parser.plain import bare_pool
from bot.dice.tree import Formula, Plain, Pool, Tagged, dice_in, rewritten
from bot.text import Phrase, Text


def labelled(labels: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, labels)))


def repeated(times: int, roll: str) -> str:
    return roll if times == 1 else f"{times}x {roll}"


def _bare(node: Formula) -> Formula:
    """Strip a node of its tag, and of the face that its dice have to reach."""
    if isinstance(node, Pool) and node.threshold is not None:
        others = tuple(option for option in node.options if not option.lower().startswith((">=", "t")))
        return replace(node, options=others, threshold=None)
    return node.inner if isinstance(node, Tagged) else node


class Repeated(Struct, Generic[Check], frozen=True):
    times: int
    roll: Plain | Check
    costs: tuple[Cost, ...] = ()

    def __str__(self) -> str:
        return repeated(self.times, " ".join(map(str, (self.roll, *self.costs))))


class Rolls(Struct, Generic[Check], frozen=True):
    repeats: tuple[Repeated[Check], ...]
    label: str = ""

    def __str__(self) -> str:
        rolls = "; ".join(map(str, self.repeats))
        return f"{rolls} # {self.label}" if self.label else rolls

    @property
    def each(self) -> list[Plain | Check]:
        return [repeat.roll for repeat in self.repeats for _ in range(repeat.times)]

    def with_label(self, roll: Any) -> Any:
        """A check with the command's label, for any button that rolls it on."""
        return roll if isinstance(roll, Plain) else dataclasses.replace(roll, label=self.label)

    @property
    def costs(self) -> list[Cost]:
        """The costs of all the rolls, with repeats multiplied in."""
        return [Cost(each.times * amount, name) for each in self.repeats for amount, name in each.costs]

    @property
    def dice(self) -> int:
        """How many plain dice are asked for. A check's depend on the sheet."""
        return sum(
            each.times * dice_in(each.roll.formula) for each in self.repeats if isinstance(each.roll, Plain)
        )

    def disclosed(self, game: Notation[Check]) -> str:
        """What a secret request may show: what to roll, but not against what, or why."""
        shown = []
        for repeat in self.repeats:
            roll = repeat.roll
            words = str(rewritten(roll.formula, _bare)) if isinstance(roll, Plain) else game.disclosed(roll)
            shown.append(repeated(repeat.times, words))
        return "; ".join(shown)

    def with_bare_dice(self, game: Notation[Check], *, as_pools: bool) -> tuple["Rolls[Check]", list[Phrase]]:
        """Read each bare 7d10 as a pool or as a sum. Return the rolls, and small print that says which."""
        repeats = []
        labels = []
        notes: dict[Phrase, None] = {}
        for repeat in self.repeats:
            roll = repeat.roll
            if isinstance(roll, Plain) and (words := bare_pool(roll, game)):
                if as_pools:
                    notes[Text("dice.read-as-pool", pool=words, sum=f"{roll.formula}+0")] = None
                    labels.append(roll.label)
                    roll = game.read(words)
                else:
                    notes[Text("dice.read-as-sum", pool=words)] = None
            repeats.append(replace(repeat, roll=roll))
        return Rolls(tuple(repeats), labelled([*labels, self.label])), list(notes)
