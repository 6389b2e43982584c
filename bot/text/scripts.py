"""Chinese in its two scripts. OpenCC and its tables aren't loaded until someone types or reads Traditional."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from msgspec import Struct

from bot.resources import load_seed

_HAN = re.compile(r"[\u3400-\u9fff]")
# Big5 lists the characters of Traditional Chinese, with the common ones first.
_BIG5_ROWS = range(0xA4, 0xFA)
_BIG5_CELLS = (*range(0x40, 0x7F), *range(0xA1, 0xFF))


class Choices(Struct, frozen=True, forbid_unknown_fields=True):
    """seeds/traditional.toml explains the fields."""

    also_in_gb2312: str
    characters: str
    words: tuple[str, ...]
    vocabulary: dict[str, str]


CHOICES = load_seed("traditional", Choices)


def is_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


@lru_cache(maxsize=4096)
def simplified(text: str) -> str:
    """Convert to Simplified one character at a time, so that a name reads the same in any context."""
    return _HAN.sub(lambda found: _simplified_character(found[0]), text)


@cache
def _simplified_character(character: str) -> str:
    if character.encode("gb2312", "ignore") and character not in CHOICES.also_in_gb2312:
        return character
    return _simplifier()(character)


@cache
def _simplifier() -> Callable[[str], str]:
    """Load Taiwan's table, since it also knows 著 for 着."""
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("tw2s").convert
    return convert


@cache
def _character_table() -> tuple[str, str]:
    """Simplified characters, and the Traditional one for each. The first that is listed wins.

    It is OpenCC's table read backwards, because OpenCC's own way there takes 40 MB and never gives it back.
    """
    rows = [CHOICES.characters]
    for row in _BIG5_ROWS:
        cells = (bytes([row, cell]).decode("big5", "ignore") for cell in _BIG5_CELLS)
        rows.append("".join(filter(is_chinese, cells)))
    # The spaces keep OpenCC from reading neighbours as a word.
    simple = "".join(_simplifier()(" ".join(row)).replace(" ", "") for row in rows)
    return simple, "".join(rows)


@cache
def _traditional_character(character: str) -> str:
    simple, full = _character_table()
    place = simple.find(character)
    return character if place < 0 else full[place]


@cache
def _word_table() -> tuple[re.Pattern[str], dict[str, str]]:
    words = {simplified(each): each for each in CHOICES.words} | CHOICES.vocabulary
    longest_first = sorted(words, key=len, reverse=True)
    return re.compile("|".join([*longest_first, _HAN.pattern])), words


@lru_cache(maxsize=4096)
def traditional(text: str) -> str:
    """Convert the bot's own Simplified text to Taiwan's Traditional. Never use it on users' text."""
    pattern, words = _word_table()
    return pattern.sub(lambda found: words.get(found[0]) or _traditional_character(found[0]), text)
