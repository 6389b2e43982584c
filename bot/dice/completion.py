"""Autocomplete for the words that belong to no game: those of plain dice, and costs."""

from collections.abc import Iterable, Iterator

from bot.dice.costs import Cost
from bot.dice.parser.plain import starts_with_dice
from bot.notation.completion import Completion, Words, complete
from bot.text import Text, word

_PLAIN_WORDS = (
    Text("dice.word.tn"),
    Text("dice.word.adv"),
    Text("dice.word.dis"),
    Text("dice.word.keep-highest"),
    Text("dice.word.keep-lowest"),
    Text("dice.word.drop-highest"),
    Text("dice.word.drop-lowest"),
)


def complete_any_roll(typed: str, language: str, counters: Iterable[str]) -> Iterator[Completion]:
    """Complete a roll with dice options, and with costs in the counters that the user may see."""
    costs = [str(Cost(1, name)) for name in counters]

    def words_after(before: str, begun: bool) -> Words:
        words = []
        if starts_with_dice(before):
            words += [word(each, language) for each in _PLAIN_WORDS]
        if before and begun:
            words += costs
        return dict.fromkeys(words, "")

    return complete(typed, words_after)
