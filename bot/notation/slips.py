"""Slips that can be made in either game's words, and the readings to offer for them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from lark import Token

from bot.notation.lexicon import is_chinese
from bot.notation.normalize import whole_number
from bot.notation.postlexer import span, touches
from bot.text import Phrase, Reading, Refusal, Text

T = TypeVar("T")

_UNREAD = ("UNKNOWN", "STRAY")


def once(found: dict[str, T], name: str, value: T, shown: Phrase) -> None:
    """Record a word in `found`, and refuse one that was typed twice."""
    if name in found:
        raise Refusal(Text("notation.twice", word=shown))
    found[name] = value


def replacing(text: str, where: tuple[int, int], options: Iterable[str]) -> list[Reading]:
    return [Reading(text[: where[0]] + option + text[where[1] :]) for option in options]


def with_working_readings(read: Callable[[str], T], text: str) -> T:
    """Read the text. A refusal keeps only the readings that can themselves be read."""
    try:
        return read(text)
    except Refusal as refusal:
        raise keep_working_readings(refusal, read) from None


def keep_working_readings(refusal: Refusal, read: Callable[[str], object]) -> Refusal:
    working = []
    for reading in dict.fromkeys(refusal.readings):
        with suppress(Refusal):
            read(reading.text)
            working.append(reading)
    return Refusal(*refusal.sentences, readings=working)


def unknown_word(tokens: Sequence[Token], first: Token) -> tuple[int, int]:
    """Return the span of the word that starts at `first`. In Chinese it runs on to the next known word."""
    last = first
    for token in tokens:
        if token.type == "UNKNOWN" and touches(last, token) and is_chinese(last) and is_chinese(token):
            last = token
    return span(first, last)


def unread_stretch(tokens: Sequence[Token]) -> list[Token]:
    """Return the tokens from the first unknown word to the last, with the small words on either side."""
    unread = [position for position, token in enumerate(tokens) if token.type in _UNREAD]
    start = unread[0]
    stop = unread[-1] + 1
    while start and tokens[start - 1].type == "SMALL":
        start -= 1
    while stop < len(tokens) and tokens[stop].type == "SMALL":
        stop += 1
    return list(tokens[start:stop])


def as_label(text: str, stretch: Sequence[Token]) -> Reading:
    start, end = span(stretch[0], stretch[-1])
    rest, _, label = text[end:].partition("#")
    roll = f"{text[:start].strip(' +,:')} {rest.strip()}".strip()
    return Reading(f"{roll} # {text[start:end]} {label.strip()}".strip())


def check_touching_sign(text: str, tokens: Sequence[Token], shift: Callable[[str], str]) -> None:
    """Refuse `dc4+2`, whose sign could change the roll or the target. `tokens` start at the target's word."""
    kinds = [each.type for each in tokens[1:4]]
    if kinds not in (["NUMBER", "PLUS", "NUMBER"], ["NUMBER", "MINUS", "NUMBER"]):
        return
    word, figure, sign, number = tokens[:4]
    if touches(figure, sign):
        target = f"{word}{figure}"
        change = whole_number(number)
        roll = f"{target} {sign}{change}"
        reach = f"{target} {shift('harder' if sign == '+' else 'easier')} {change}"
        raise Refusal(
            Text("notation.touching-sign", typed=f"{target}{sign}{change}", roll=roll, reach=reach),
            readings=replacing(text, span(word, number), [roll, reach]),
        )
