"""Turns the words of a roll into typed terminals, between Lark's lexer and its parser.

Names stay out of the grammars. Lark calls every word UNKNOWN, and those that a game's seeds list then
take the type of their meaning, so what is still UNKNOWN is a typo or a label.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken

from bot.notation import parsers
from bot.notation.lexicon import Lexicon
from bot.text import Refusal


class Meaning(NamedTuple):
    terminal: str
    name: str
    among: str = ""
    """The task that a condition belongs to, or the set that a choice is one of."""


def meanings(token: Token) -> tuple[Meaning, ...]:
    return token.value if isinstance(token.value, tuple) else ()


def name_of(token: Token) -> str:
    return meanings(token)[0].name


def terminal(kind: str, text: str, start: int, end: int, *meant: Meaning) -> Token:
    """Make a token of `text[start:end]` that carries its meanings."""
    token = Token(kind, text[start:end], start_pos=start, end_pos=end)
    if meant:
        token.value = meant
    return token


def retyped(token: Token, kind: str, *meant: Meaning) -> Token:
    changed = token.update(kind, str(token))
    changed.value = meant or token.value
    return changed


def span(first: Token, last: Token | None = None) -> tuple[int, int]:
    if last is None:
        last = first
    return first.start_pos or 0, last.end_pos or 0


def with_next(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token | None]]:
    return zip_longest(tokens, tokens[1:])


def touches(first: Token, second: Token) -> bool:
    return first.end_pos == second.start_pos


class Grammar:
    """A grammar whose words come from lexicons, which may differ from one roll to the next."""

    def __init__(self, name: str) -> None:
        self._name = name

    @cached_property
    def _lark(self) -> Lark:
        return parsers.load(self._name, ["roll"], lexer="basic")

    def scan(self, text: str, *lexicons: Lexicon[Meaning], start: int = 0) -> list[Token]:
        """Split text into typed tokens. The longest phrase wins, and in a tie the earlier lexicon."""
        # The parser's own lexer, since `Lark.lex` builds a new one at every call.
        lexer = self._lark.parse_interactive(text[start:].rjust(len(text)), "roll").lexer_thread
        tokens = _without_hyphens(list(lexer.lex(None)))  # type: ignore[no-untyped-call]
        scanned: list[Token] = []
        while tokens:
            length, found = max((_phrase(tokens, each) for each in lexicons), key=lambda match: match[0])
            if found:
                where = span(tokens[0], tokens[length - 1])
                scanned.append(terminal(found[0].terminal, text, *where, *found))
                del tokens[:length]
            else:
                scanned.append(tokens.pop(0))
        return scanned

    def parse(
        self, tokens: Sequence[Token], explain: Callable[[Token | None, Token | None], Refusal]
    ) -> Tree[Token]:
        """Parse scanned tokens. On an error, raise `explain(previous, unexpected)`, with None for an end."""
        parser = self._lark.parse_interactive(start="roll")
        previous = None
        try:
            for token in tokens:
                parser.feed_token(token)
                previous = token
            tree: Tree[Token] = parser.feed_token(Token("$END", ""))
        except UnexpectedToken as error:
            raise explain(previous, error.token or None) from None
        return tree


def _without_hyphens(tokens: list[Token]) -> list[Token]:
    """Drop each hyphen or slash that joins two words of a name, as in long-jump and Hunting/Tracking."""
    inner = set()
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        between_words = token in ("-", "/") and before.type == after.type == "UNKNOWN"
        if between_words and touches(before, token) and touches(token, after):
            inner.add(token.start_pos)
    return [token for token in tokens if token.start_pos not in inner]


def _phrase(tokens: list[Token], lexicon: Lexicon[Meaning]) -> tuple[int, list[Meaning]]:
    """Match the longest phrase at the start. It may have small words inside, as `pick the lock` does."""
    words: list[str] = []
    needed: list[str] = []
    longest: tuple[int, list[Meaning]] = 0, []
    for token in tokens[: lexicon.longest + 2]:
        if token.type != "UNKNOWN":
            break
        words.append(token.casefold())
        small = bool(needed) and any(each.terminal == "SMALL" for each in lexicon.meanings(words[-1:]))
        found = lexicon.meanings(words)
        if not small:
            needed.append(words[-1])
            found = found or lexicon.meanings(needed)
        if found:
            longest = len(words), found
    return longest


def mark_leading(tokens: Sequence[Token], units: Container[str]) -> list[Token]:
    """Retype as LEADING the number in `9again` or `30 ft`, unless the unit has a number of its own after it."""
    marked: list[Token] = []
    for position, token in enumerate(tokens):
        ahead = [each.type for each in tokens[position + 1 : position + 3]]
        leads = token.type == "NUMBER" and bool(ahead) and ahead[0] in units and ahead[1:] != ["NUMBER"]
        marked.append(retyped(token, "LEADING") if leads else token)
    return marked
