"""Recognizes the name that begins an entry: a rating, a counter, or a word such as `item`."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from bot.model.counters import counter_key, listed_counters
from bot.notation.lexicon import Lexicon
from bot.notation.postlexer import Meaning
from bot.sheet_text.cursor import SMALL_WORDS, Cursor

_MOST_TOKENS_IN_A_NAME = 12
_KINDS_BY_SMALL_WORD = {
    "counter": "COUNTERS",
    "notes": "NO_NOTES",
    "partial": "PARTIAL",
    "attribute-damage": "ATTRIBUTE_DAMAGE",
}


class Openings:
    """The names that can begin an entry on one character's sheet."""

    def __init__(self, vocabulary: Lexicon[Meaning], counters: Collection[str]) -> None:
        self._vocabulary = vocabulary
        # A lexicon overlooks figures, so names such as `9mm` are matched apart.
        self._numbered_counters = [key for key in counters if re.search("[0-9]", key)]
        self._own_counters = Lexicon((key, key) for key in counters if key not in self._numbered_counters)
        self.lexicons: tuple[Lexicon[Any], ...] = _game_openings(vocabulary), self._own_counters

    def take(self, cursor: Cursor) -> list[Meaning]:
        """Take the name that begins an entry, if one is next, and return its meanings."""
        if token := cursor.take("WEAPON", "EFFECT", "PORTRAIT", "SOURCE"):
            return [Meaning(token.type, token)]
        if token := cursor.take("COUNTER"):
            return [Meaning("QUOTED_COUNTER", token)]
        group = cursor.peek("GROUP")
        bracketed = self._vocabulary.find(group) if group else None
        if bracketed and bracketed.terminal == "SPECIALTY":
            return []
        if bracketed:
            cursor.next()
            return [bracketed]
        if key := self._take_numbered_counter(cursor):
            return [Meaning("COUNTER", key)]
        if any(map(cursor.is_at, self.lexicons)):
            return self._take_longest(cursor)
        return []

    def _take_numbered_counter(self, cursor: Cursor) -> str | None:
        if not self._numbered_counters:
            return None
        farthest = min(len(cursor.tokens), cursor.position + _MOST_TOKENS_IN_A_NAME)
        for stop in range(farthest, cursor.position, -1):
            key = counter_key(cursor.typed(cursor.position, stop), self._numbered_counters)
            if key in self._numbered_counters:
                cursor.position = stop
                return key
        return None

    def _take_longest(self, cursor: Cursor) -> list[Meaning]:
        """Take the longest name of any kind. The game's own wins a tie."""
        longest: list[Meaning] = []
        farthest = cursor.position
        for meanings, end in self._candidates(cursor):
            if meanings and end > farthest:
                longest, farthest = meanings, end
        cursor.position = farthest
        return longest

    def _candidates(self, cursor: Cursor) -> Iterator[tuple[list[Meaning], int]]:
        """Yield what the next words mean as each kind of name, and where that name ends."""
        ahead = cursor.lookahead()
        yield ahead.take_phrase(self._vocabulary), ahead.position
        for counters in (self._own_counters, listed_counters()):
            ahead = cursor.lookahead()
            yield [Meaning("COUNTER", key) for key in ahead.take_phrase(counters)], ahead.position
        ahead = cursor.lookahead()
        kinds = ahead.take_phrase(_opening_words())
        if kinds and (kinds[0] != "NO_NOTES" or _take_none(ahead)):
            yield [Meaning(kinds[0], "")], ahead.position


def _take_none(cursor: Cursor) -> bool:
    """Take the end of `notes = none`. A card's `Notes: none` leaves the sheet's notes alone."""
    return ":" not in cursor.gap and cursor.take_small_word("none")


@cache
def _opening_words() -> Lexicon[str]:
    """Return the small words that begin an entry, each with its kind of entry."""
    return Lexicon(
        (spelling, kind)
        for word, kind in _KINDS_BY_SMALL_WORD.items()
        for spelling in SMALL_WORDS[word].spellings
    )


@cache
def _game_openings(vocabulary: Lexicon[Meaning]) -> Lexicon[bool]:
    """Return all of a game's opening phrases as one lexicon, so that prose is ruled out in one look."""
    lexicons: tuple[Lexicon[Any], ...] = vocabulary, listed_counters(), _opening_words()
    return Lexicon((spelling, True) for lexicon in lexicons for spelling in lexicon.spellings)
