"""Small notations: lists of targets, the ends of effects, and lengths of rest."""

from collections.abc import Iterable

from lark import Token, Tree

from bot import limits
from bot.errors import Refusal
from bot.notation import parsers
from bot.notation.cursor import Cursor, Lexicon
from bot.notation.text import fold, fold_expression, measure, name_key

_UNTIL_FILLERS = {"start", "end", "the", "of", "their", "next", "turn"}
_MINUTES = Lexicon(
    (spelling, minutes)
    for minutes, spellings in {
        1: "m min mins minute minutes 分钟",
        60: "h hr hrs hour hours 小时",
        24 * 60: "d day days 天",
        7 * 24 * 60: "w week weeks 周",
    }.items()
    for spelling in spellings.split()
)


def read_targets(text: str) -> list[tuple[str, range | None]]:
    """Each name, with the numbers after it. A number by itself goes with the name before."""
    found: list[tuple[str, range | None]] = []
    for target in parsers.tree("lists", "targets", fold(text).replace("#", " "), "goblin 1-4, Mei").children:
        assert isinstance(target, Tree)
        parts = {token.type: token.strip() for token in target.children if isinstance(token, Token)}
        name = parts.get("TARGET") or (found[-1][0] if found else "")
        ends = [int(end) for end in parts["SPAN"].split("-")] if "SPAN" in parts else []
        numbers = range(min(ends), max(ends) + 1) if ends else None
        if numbers and len(numbers) > limits.COMBATANTS:
            raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants, so that range is too long.")
        found.append((name, numbers))
    return found


def _until_words(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in name_key(text).split()]


def read_until(text: str, names: Iterable[str]) -> tuple[bool, str]:
    """Whether an effect lasts to the end of a turn rather than its start, and whose: nobody named means its bearer's.

    The names are looked for first, since they may hold the same words: end of The Lich.
    """
    padded = f" {' '.join(_until_words(text))} "
    for name in sorted(names, key=len, reverse=True):
        before, found, after = padded.rpartition(f" {' '.join(_until_words(name))} ")
        rest = [*before.split(), *after.split()]
        if found and set(rest) <= _UNTIL_FILLERS and rest.count("start") + rest.count("end") == 1:
            return "end" in rest, name
    words = [word.removesuffix("'s") for word in fold_expression(text).split()]
    edges = [word.casefold() for word in words if word.casefold() in ("start", "end")]
    if len(edges) != 1:
        raise Refusal("Say which edge of whose next turn: `until:start of Mei` or `until:end of Mei`.")
    return edges[0] == "end", " ".join(word for word in words if word.casefold() not in _UNTIL_FILLERS)


def read_duration(text: str) -> int:
    """In minutes."""
    cursor = Cursor.over_words(fold_expression(text), "8h")
    minutes = 0.0
    while cursor:
        number = cursor.take("NUMBER")
        if number is None or not (unit := cursor.phrase(_MINUTES)):
            raise Refusal(
                f"I can't tell how long `{text}` is. Give a number and a unit: `30m`, `8h` or `2 days`."
            )
        minutes += measure(number) * unit[0]
        cursor.word("and")
    if minutes < 1:
        raise Refusal("A rest lasts at least a minute. Try `30m`, `8h` or `2 days`.")
    return round(minutes)
