"""Walks a line of a sheet, matching whole phrases against a vocabulary."""

from collections.abc import Sequence
from typing import TypeVar

from lark import Token

from bot.notation.phrases import Lexicon, is_chinese, near_phrases
from bot.notation.postlexer import span, touches
from bot.notation.suggestions import nearest
from bot.resources import load_seed

T = TypeVar("T")

SMALL_WORDS = {
    word: Lexicon((spelling, word) for spelling in spellings)
    for word, spellings in load_seed("sheets", dict[str, list[str]]).items()
}


class Cursor:
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text = text
        self.tokens = tokens
        self.position = 0

    def __bool__(self) -> bool:
        return self.position < len(self.tokens)

    def peek(self, *types: str) -> Token | None:
        return self.tokens[self.position] if self and self.tokens[self.position].type in types else None

    def take(self, *types: str) -> Token | None:
        return self.next() if self.peek(*types) else None

    def mark(self, mark: str) -> bool:
        """Take a mark, such as the slash of `2/4`, if it is next."""
        return self.peek("OTHER") == mark and bool(self.next())

    def next(self) -> Token:
        self.position += 1
        return self.tokens[self.position - 1]

    def skip(self, *types: str) -> int:
        start = self.position
        while self.take(*types):
            pass
        return self.position - start

    def typed(self, start: int, stop: int) -> str:
        """The text of these tokens, as it was typed."""
        return self.text[slice(*span(self.tokens[start], self.tokens[stop - 1]))]

    def _words_ahead(self, most: int) -> list[Token]:
        ahead = self.tokens[self.position : self.position + most]
        return list(ahead[: next((n for n, token in enumerate(ahead) if token.type != "WORD"), most)])

    def phrase(self, lexicon: Lexicon[T]) -> list[T]:
        """Take the longest known phrase that starts here, and give its meanings."""
        words = [word.casefold() for word in self._words_ahead(lexicon.longest + 1)]
        for length in range(len(words), 0, -1):
            if meanings := lexicon.meanings(words[:length]):
                self.position += length
                return meanings
        return []

    def is_at(self, lexicon: Lexicon[T]) -> bool:
        start = self.position
        found, self.position = self.phrase(lexicon), start
        return bool(found)

    def small_word(self, word: str) -> bool:
        """Take a word of seeds/sheets.toml, if it is next."""
        return bool(self.phrase(SMALL_WORDS[word]))

    def word(self) -> str:
        """Take any word. In Chinese that is a run of characters with no gap."""
        start = self.position
        last = self.take("WORD")
        while last and (token := self.peek("WORD")) and is_chinese(token) and touches(last, token):
            last = self.next()
        return self.typed(start, self.position) if last else ""

    def unknown(self, spellings: Sequence[str], cutoff: int | None = None) -> tuple[str, list[str]]:
        """The word that starts here, and the known phrases nearest to it or to it and the next."""
        start, ahead = self.position, len(self._words_ahead(2))
        word, self.position = self.word(), start
        if not word:
            return str(self.tokens[start]), []
        near = nearest(word, spellings, 80) or nearest(self.typed(start, start + ahead), spellings, 80)
        # Most Chinese names have two characters, so one slip is half of the name.
        return word, near or near_phrases(word, spellings, cutoff or (50 if is_chinese(word) else 65))
