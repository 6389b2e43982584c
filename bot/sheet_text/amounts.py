"""Finds the figure of an entry, whether it is written as `3`, `(3)`, `●●●` or `三`."""

import re
from decimal import Decimal
from typing import NamedTuple

from lark import Token

from bot.notation.lexicon import Lexicon
from bot.notation.normalize import whole_number, with_digits
from bot.notation.postlexer import Meaning, span
from bot.sheet_text.cursor import Cursor, filled_dots
from bot.sheet_text.questions import Span
from bot.text import Phrase, Refusal, Text
from bot.text.markup import clip

_NUMERALS = frozenset("一二两兩三四五六七八九十")
# Markdown's stars, and words that no later star has closed: `**Strength`.
_OPEN_EMPHASIS = re.compile(r"(?<![\w*])\*+[^\W0-9][^*\n]*$")
_LONGEST_EMPHASIS = 60


class TypedFigure(NamedTuple):
    """An entry's figure, with the marks that say what to do with it."""

    token: Token
    gap: str
    """The spaces and marks between the entry's name and the figure."""

    @property
    def value(self) -> int:
        if self.token.type == "DOTS":
            return filled_dots(self.token)
        return whole_number(self.token.strip("()[]"))

    @property
    def span(self) -> Span:
        """Where the gap and the figure stand in the line."""
        start, end = span(self.token)
        return start - len(self.gap), end

    @property
    def adds(self) -> bool:
        """Whether the figure is written as `STR+1` or `STR-1`, and not as `STR = -1`."""
        return self.token.type == "SIGNED" and "=" not in self.gap

    @property
    def subtracts(self) -> bool:
        """Whether the figure is written as `STR -= 1`."""
        return self.token.type == "NUMBER" and "-=" in self.gap

    @property
    def follows_a_dash(self) -> bool:
        """Whether the figure is written as `STR - 1`, where the dash may be a minus sign or a separator."""
        return self.token.type == "NUMBER" and "-" in self.gap and "=" not in self.gap

    def multiplies(self, line: str) -> bool:
        """Whether a star before the figure is a times sign, rather than Markdown."""
        if "*" not in self.gap or self.token.type not in ("NUMBER", "SIGNED"):
            return False
        start, end = self.span
        before = line[max(0, start - _LONGEST_EMPHASIS) : start]
        return not (line.startswith("*", end) or _OPEN_EMPHASIS.search(before))


def take_figure(cursor: Cursor, title: Phrase, vocabulary: Lexicon[Meaning]) -> TypedFigure:
    """Take the figure that is next, or refuse the entry that `title` names."""
    cursor.skip("CELL")
    cursor.take_small_word("base")
    ahead = cursor.lookahead()
    if ahead.take_small_word("rank") and ":" not in ahead.gap and ahead.peek("NUMBER"):
        cursor.advance_to(ahead)
    gap = cursor.gap
    cursor.join_dots()
    if cursor.peek("NUMBER", "SIGNED", "DOTS") or is_bracketed_figure(cursor):
        return TypedFigure(cursor.next(), gap)
    if numeral := _take_numeral(cursor, vocabulary):
        return TypedFigure(numeral, gap)
    if not cursor.is_at(vocabulary):
        word = cursor.take("DICE") or cursor.take_word()
        if word:
            raise Refusal(Text("sheet.read.not-a-number", name=title, word=clip(word, 20)))
    raise Refusal(Text("sheet.read.needs-number", name=title))


def is_bracketed_figure(cursor: Cursor) -> bool:
    return re.fullmatch(r". *[0-9]+ *.", cursor.peek("GROUP") or "") is not None


def in_digits(number: str) -> str:
    """Return a number such as 十二 in digits. Any other text is returned as it is."""
    return with_digits(number + ";", before=";").removesuffix(";")


def scaled_up(number: str, scale: str) -> str:
    """Return the digits of a number that is followed by 千 or 万, such as `1.5千`."""
    factor = 1000 if scale == "千" else 10_000
    return f"{Decimal(number) * factor:f}"


def _take_numeral(cursor: Cursor, vocabulary: Lexicon[Meaning]) -> Token | None:
    """Take the 三 of `力量三` or `运动三级`, but not the 一 of `力量一般`."""
    start = cursor.position
    ahead = cursor.lookahead()
    while ahead.peek("WORD") in _NUMERALS:
        ahead.next()
    if ahead.position == start:
        return None
    digits = in_digits(cursor.typed(start, ahead.position))
    after = ahead.lookahead()
    after.take_small_word("unit")
    begins_a_word = after.peek("WORD") and not after.gap and not after.is_at(vocabulary)
    if begins_a_word or not digits.isdecimal():
        return None
    cursor.advance_to(ahead)
    begin, end = cursor.since(start)
    return Token("NUMBER", digits, begin, end_pos=end)
