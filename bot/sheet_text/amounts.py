"""Reads the figure of an entry, written as `3`, `(3)`, `●●●` or `三`, and whether it sets or changes a rating."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, NamedTuple

from lark import Token

from bot import limits
from bot.model.changes import C
from bot.notation.lexicon import Lexicon
from bot.notation.normalize import whole_number, with_digits
from bot.notation.postlexer import Meaning, span
from bot.sheet_text.changes import Amount
from bot.sheet_text.cursor import Cursor, filled_dots
from bot.sheet_text.questions import Fix, Question, Span, two_readings
from bot.text import Phrase, Refusal, Text
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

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


def take_amount(
    reader: "SheetReader[C]",
    name: str,
    cursor: Cursor,
    now: Callable[[C], int | None],
    title: Phrase = "",
    *,
    signed: bool = False,
) -> Amount:
    """Take the figure that is next. `now` returns the old figure, and a `signed` one may be below 0."""
    title = title or reader.named(name)
    typed = _take_typed_figure(cursor, title, reader.vocabulary)
    if signed:
        return Amount(_signed_figure(reader, typed, cursor.text, now, title))
    value = typed.value
    if not reader.revising:
        return Amount(value)
    if typed.multiplies(cursor.text):
        return _relative(reader, name, title, value, "*")
    if typed.subtracts:
        return _relative(reader, name, title, -value, "+")
    if typed.adds:
        return _relative(reader, name, title, value, "+")
    if typed.follows_a_dash:
        old = now(reader.character)
        if old and 0 < value <= old:
            raise two_readings(title, f"- {value}", typed.span, str(old - value), str(value))
    return Amount(value)


def _signed_figure(
    reader: "SheetReader[C]", typed: TypedFigure, line: str, now: Callable[[C], int | None], title: Phrase
) -> int:
    """Return a new figure that may be below 0. Its sign may also mean a change, so any doubt is asked."""
    value = typed.value
    if reader.revising and typed.multiplies(line):
        return (now(reader.character) or 0) * value
    if reader.revising and typed.subtracts:
        return (now(reader.character) or 0) - value
    if typed.follows_a_dash:
        fixes = [Fix(typed.span, f" = {each}", (title, " ", each)) for each in (-value, value)]
        raise Question(Text("sheet.read.dash", name=title, figure=str(typed.token)), fixes)
    if reader.revising and typed.adds:
        old = now(reader.character)
        if old:
            raise two_readings(title, f"{value:+}", typed.span, f"= {old + value}", f"= {value}")
    return value


def _relative(
    reader: "SheetReader[C]", name: str, title: Phrase, figure: int, operator: Literal["+", "*"]
) -> Amount:
    if name in reader.maximums:
        reader.doubts.append(Text("sheet.read.maximum", name=title, instead=reader.maximums[name]))
    return Amount(figure, operator)


def take_outright(
    reader: "SheetReader[C]",
    name: str,
    cursor: Cursor,
    lowest: int = 0,
    highest: int = limits.HIGHEST_FIGURE,
    title: Phrase = "",
) -> int:
    """Take a figure that can only be given outright, such as the second of `2/4`."""
    title = title or reader.named(name)
    return take_amount(reader, name, cursor, lambda who: None, title).onto(None, title, lowest, highest)


def take_most(reader: "SheetReader[C]", name: str, left: Amount, cursor: Cursor) -> int | None:
    """Take the 8 of `5/8`, if that is next."""
    if left.is_relative or not cursor.take_mark("/"):
        return None
    most = take_outright(reader, name, cursor, lowest=1)
    if left.onto(None, reader.named(name)) > most:
        raise Refusal(Text("sheet.read.over-most", name=reader.named(name), value=left.figure, most=most))
    return most


def _take_typed_figure(cursor: Cursor, title: Phrase, vocabulary: Lexicon[Meaning]) -> TypedFigure:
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
