"""Normalizes what people type: full-width characters, lookalike marks, names and numbers."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol, TypeVar

from bot import limits
from bot.text import Refusal, Text
from bot.text.scripts import simplified

# Cyrillic and Greek letters that are drawn like Latin ones.
# The first two look like one Latin letter when small, and like another as capitals.
_LATIN_WHEN_SMALL = str.maketrans("\u03bd\u03c5", "vu")
_LATIN_IN_EITHER_CASE = str.maketrans(
    "\u0430\u0432\u0441\u0501\u0435\u0451\u04bb\u043d\u0456\u0457\u0458\u043a\u04cf\u043c\u043e\u0440\u051b"
    "\u0455\u0442\u0475\u051d\u0445\u0443\u04af"
    "\u03b1\u03b2\u03f2\u03b5\u03b7\u03b9\u03f3\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c7\u03c5\u03b3\u03b6",
    "abcdeëhhiïjklmopqstvwxyy" + "abcehijkmnoptxyyz",
)
# Not NFKC, which would read 1d6² as 1d62.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES = {
    "-": "−–—‐‑‒﹣",
    "*": "×✕",
    "/": "÷",
    ",": "、",
    "[": "【〔",
    "]": "】〕",
    '"': "“”„「」″",
    "'": "‘’′",
    " ": "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000",
    ">=": "≥",
    "<=": "≤",
}
_FOLDS: dict[int, int | str] = {
    **_FULL_WIDTH,
    **{ord(variant): usual for usual, variants in _LOOKALIKES.items() for variant in variants},
}
# Goblin3 and Goblin #3 are Goblin 3, and Jean-Luc is Jean Luc.
_GAPS = re.compile(r"(?<=[^\W0-9])(?=[0-9])|(?<=[^\W0-9])-(?=[^\W0-9])|#")
# Joiners and selectors shape a script or an emoji, so they stay in the text, but don't make another name.
_SHAPERS = re.compile("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]")
_LABEL = re.compile("[#＃]")
_NUMERALS = {"两": 2, "兩": 2} | {each: value for value, each in enumerate("一二三四五六七八九", 1)}
NUMERAL = "[{0}]?十[{0}]?|[{0}]|一?百".format("".join(_NUMERALS))


def fold(text: str) -> str:
    """Replace full-width characters and lookalike marks with their ASCII forms."""
    return text if text.isascii() else text.translate(_FOLDS)


def fold_expression(text: str) -> str:
    """Fold a roll, but leave its label as it was typed."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Refusal(Text("notation.too-long", count=limits.EXPRESSION_LENGTH))
    if text.isascii():
        return text
    roll, *label = _LABEL.split(text, maxsplit=1)
    return "#".join([fold(roll), *label])


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return the key that all spellings of a name share, in either Chinese script."""
    return simplified(evened_name(name))


@lru_cache(maxsize=4096)
def lookalike_key(name: str) -> str:
    """Return the shape that lookalike names share. Their keys still differ, so both can be typed."""
    return name_key(name.translate(_LATIN_WHEN_SMALL)).translate(_LATIN_IN_EITHER_CASE)


def evened_name(name: str) -> str:
    """Normalize a name's case, gaps and marks, but keep the script that it was typed in."""
    name = unicodedata.normalize("NFC", _SHAPERS.sub("", name))
    return " ".join(_GAPS.sub(" ", fold(name).casefold()).split())


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


_Saved = TypeVar("_Saved", bound=_HasName)


def by_name(typed: str, saved: Iterable[_Saved]) -> _Saved | None:
    """Find a saved thing by name. If there is one in each Chinese script, prefer the one as typed."""
    alike = [each for each in saved if name_key(each.name) == name_key(typed)]
    return min(alike, key=lambda each: each.name != typed, default=None)


def without_number(name: str) -> str:
    """The key of a numbered name's group: Goblin3 is a goblin."""
    stem, _, last = name_key(name).rpartition(" ")
    return stem if last.isdecimal() else name_key(name)


def numeral_value(numeral: str) -> int:
    if numeral.endswith("百"):
        return 100
    tens, ten, units = numeral.rpartition("十")
    return (_NUMERALS.get(tens, 1) * 10 if ten else 0) + _NUMERALS.get(units, 0)


def with_digits(text: str, before: str) -> str:
    """Turn Chinese numerals up to 100 into digits, where one of the measure words in `before` follows."""

    def digits(found: re.Match[str]) -> str:
        value = numeral_value(found[0])
        return f" {value}" if text[found.start() - 1 : found.start()].isdigit() else str(value)

    return text if text.isascii() else re.sub(f"(?:{NUMERAL})(?=[{before}])", digits, text)


def whole_number(text: str) -> int:
    """Parse a whole number, refusing one that is too large. A spreadsheet's 3.0 is 3."""
    digits, _, fraction = text.replace(" ", "").partition(".")
    if len(digits.lstrip("+-")) > limits.DIGITS:
        raise Refusal(Text("notation.too-large", count=limits.DIGITS))
    if fraction.strip("0"):
        raise Refusal(Text("notation.not-whole", typed=text))
    return int(digits)


def measure(text: str) -> float:
    """Parse a distance or a time, which may have a fraction."""
    whole_number(text.partition(".")[0])  # Refuses too many digits.
    return float(text)


def label_of(text: str) -> str:
    """What follows a roll's #, as it was typed."""
    _, *label = _LABEL.split(text, maxsplit=1)
    return "".join(label).strip()
