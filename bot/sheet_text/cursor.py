"""Walks a line of a sheet, matching whole phrases against a vocabulary."""

import re
from functools import cache
from typing import Self, TypeVar

from lark import Token
from lark.lexer import BasicLexer

from bot.notation import parsers
from bot.notation.lexicon import Lexicon, is_chinese
from bot.notation.normalize import fold
from bot.notation.postlexer import span, touches
from bot.resources import load_seed
from bot.sheet_text.spelling import QUOTED, TRAIT_WORDS

T = TypeVar("T")

VALUES = ("NUMBER", "SIGNED", "DOTS", "FEET_INCHES", "DICE")
SEED = load_seed("sheets", dict[str, dict[str, list[str]]])
SMALL_WORDS = {
    word: Lexicon((spelling, word) for spelling in spellings) for word, spellings in SEED["words"].items()
}
_FILLED_DOTS = "●◉⬤•⚫★⭐■◼⬛◆🔴🔵🟢🟡🟠🟣♦✦⬢☑"


def filled_dots(dots: str) -> int:
    """Count the filled dots. The bullet that ends `●●● • ` only separates entries."""
    rating, _, last = dots.strip().rpartition(" ")
    is_separator = last == "•" and rating and "•" not in rating
    counted = rating if is_separator else dots
    return sum(counted.count(dot) for dot in _FILLED_DOTS)


@cache
def _scanner() -> tuple[re.Pattern[str], frozenset[str]]:
    """Return the grammar's terminals as one pattern, in Lark's order, and the names of the ignored ones.

    Any run of terminals is a valid line, so a parser would only add time.
    """
    grammar = parsers.load("sheets", ["sheet"], terminals={"TRAIT_WORDS": TRAIT_WORDS})
    lexer = BasicLexer(grammar.lexer_conf)
    choices = (f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in lexer.terminals)
    return re.compile("|".join(choices), re.IGNORECASE), lexer.ignore_types


def folded_in_place(text: str) -> str:
    """Fold a text one character for one, so that a span of the result is a span of what was typed.

    Curly quotes inside straight ones become apostrophes, so that they don't end the quotation.
    """
    if text.isascii():
        return text
    inner = {ord(each): "'" for each in set(text) if not each.isascii() and fold(each) in '"\\'}
    text = re.sub(QUOTED, lambda quoted: quoted[0].translate(inner), text)
    return text.translate({ord(each): fold(each)[0] for each in set(text)})


def cursor_over(line: str) -> "Cursor":
    """Return a cursor at the start of one folded line, which may end in a line break."""
    pattern, ignored = _scanner()
    tokens = []
    for found in pattern.finditer(line):
        kind = found.lastgroup or ""
        if kind not in ignored and kind != "_NEWLINE":
            start, end = found.span()
            tokens.append(Token(kind, found[0], start, None, None, None, None, end))
    return Cursor(line, tokens)


class Cursor:
    """A position among the tokens of one line. It is true while there are tokens left.

    `take` and the `take_` methods move on if they match, and otherwise stay put. To try several steps,
    make them on a `lookahead`, and `advance_to` it if they all match. The types of token are those of the
    `sheets` grammar: a CELL is a separator such as a comma or a tab, and a GROUP is anything in brackets.
    """

    def __init__(self, text: str, tokens: list[Token], position: int = 0) -> None:
        self.text = text
        self.tokens = tokens
        self.position = position

    def __bool__(self) -> bool:
        return self.position < len(self.tokens)

    def lookahead(self) -> Self:
        """Return a copy, which can move without moving this cursor."""
        return type(self)(self.text, self.tokens, self.position)

    def advance_to(self, ahead: "Cursor") -> None:
        self.position = ahead.position

    @property
    def last(self) -> Token:
        """The token that was taken last."""
        return self.tokens[self.position - 1]

    @property
    def at_end_of_cell(self) -> bool:
        return not self or self.peek("CELL") is not None

    def peek(self, *types: str) -> Token | None:
        if self.position < len(self.tokens) and self.tokens[self.position].type in types:
            return self.tokens[self.position]
        return None

    def take(self, *types: str) -> Token | None:
        token = self.peek(*types)
        if token:
            self.position += 1
        return token

    def take_mark(self, mark: str) -> bool:
        """Take a mark, such as the slash of `2/4`, if it is next."""
        return self.peek("OTHER") == mark and bool(self.next())

    def next(self) -> Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def skip(self, *types: str) -> int:
        """Take every token of these types that is next, and return how many there were."""
        start = self.position
        while self.take(*types):
            pass
        return self.position - start

    def join_dots(self) -> None:
        """Make one token of a row of dots that is set out in groups: `●●●●● . ●●○○○`."""
        if not self.peek("DOTS"):
            return
        ahead = self.lookahead()
        while ahead.take("DOTS") and "/" not in ahead.gap:
            pass
        if ahead.position > self.position + 1:
            start, end = ahead.since(self.position)
            self.tokens[self.position : ahead.position] = [
                Token("DOTS", self.text[start:end], start, end_pos=end)
            ]

    @property
    def gap(self) -> str:
        """The spaces and marks that follow the last token taken."""
        start = span(self.tokens[self.position - 1])[1]
        if self:
            return self.text[start : self.tokens[self.position].start_pos]
        return self.text[start : start + 9].partition("\n")[0]

    @property
    def at_figure(self) -> bool:
        """Whether a figure is next, in this cell or a later one."""
        ahead = self.lookahead()
        ahead.skip("CELL")
        return ahead.peek(*VALUES) is not None

    def since(self, start: int) -> tuple[int, int]:
        """Return the span of the text from the token at `start` to the last one taken."""
        return span(self.tokens[start], self.tokens[self.position - 1])

    def typed(self, start: int, stop: int) -> str:
        """Return the text of a range of tokens, with the gaps between them."""
        return self.text[slice(*span(self.tokens[start], self.tokens[stop - 1]))]

    def take_phrase(self, lexicon: Lexicon[T]) -> list[T]:
        """Take the longest known phrase that starts here, and give its meanings."""
        words: list[str] = []
        for token in self.tokens[self.position : self.position + lexicon.longest + 1]:
            if token.type != "WORD":
                break
            words.append(token.casefold())
        for length in range(len(words), 0, -1):
            if meanings := lexicon.meanings(words[:length]):
                self.position += length
                return meanings
        return []

    def is_at(self, lexicon: Lexicon[T]) -> bool:
        start = self.position
        found = self.take_phrase(lexicon)
        self.position = start
        return bool(found)

    def take_small_word(self, word: str) -> bool:
        """Take a word of seeds/sheets.toml, if it is next."""
        return bool(self.take_phrase(SMALL_WORDS[word]))

    def take_yes_or_no(self) -> bool:
        """Take any `yes` or `no` after a flag's name. With neither, the answer is yes."""
        return self.take_small_word("yes") or not self.take_small_word("no")

    def take_word(self) -> str:
        """Take any word. In Chinese that is a run of characters with no gap."""
        start = self.position
        last = self.take("WORD")
        while last:
            token = self.peek("WORD")
            if not (token and is_chinese(token) and touches(last, token)):
                break
            last = self.next()
        return self.typed(start, self.position) if last else ""

    def take_words(self) -> float:
        """Take the words up to any colon, and count them. Two Chinese characters make one."""
        count = 0.0
        while token := self.take("WORD"):
            count += 0.5 if is_chinese(token) else 1
            if ":" in self.gap:
                break
        return count


def take_ornament(cursor: Cursor) -> bool:
    """Take an emoji or a bullet. An ASCII mark is left, since it could be arithmetic."""
    token = cursor.peek("OTHER")
    if token is None or token.isascii():
        return False
    cursor.next()
    return True


def take_end_of_field(cursor: Cursor) -> bool:
    """Take what follows the name in `age 24` or `政治:`, and return whether it was a short field, not prose."""
    if not cursor.at_figure:
        return cursor.at_end_of_cell
    cursor.skip("CELL")
    cursor.next()
    cursor.take("GROUP")
    ahead = cursor.lookahead()
    another_follows = ahead.take_words() and (ahead.peek(*VALUES) or ":" in ahead.gap)
    return bool(cursor.at_end_of_cell or another_follows or take_ornament(cursor.lookahead()))
