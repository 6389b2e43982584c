"""Reads text onto a character: its lines, figures and weapons. A game reads its own entries."""

import re
from abc import ABC, abstractmethod
from functools import cache
from typing import ClassVar, Generic, Self, TypeVar

from lark import Lark, Token
from msgspec.structs import replace

from bot import limits
from bot.model.character import Character
from bot.notation import parsers
from bot.notation.folding import fold, name_key, whole_number
from bot.notation.phrases import Lexicon
from bot.notation.postlexer import Meaning
from bot.notation.suggestions import did_you_mean
from bot.sheet_text import titles
from bot.sheet_text.cells import rows
from bot.sheet_text.cursor import SMALL_WORDS, Cursor
from bot.text import Phrase, Refusal, Text, thousands
from bot.text.markup import clip

C = TypeVar("C", bound=Character)

_MOST_HEADINGS = 40
_FILLED_DOTS = "●◉⬤•"


@cache
def _parser() -> Lark:
    return parsers.load("sheets", ["sheet"])


def two_readings(name: Phrase, typed: str, as_change: str, as_value: str) -> Refusal:
    return Refusal(
        Text("sheet.read.change-or-figure", name=name, typed=typed, change=as_change, value=as_value)
    )


class SheetReader(ABC, Generic[C]):
    example: ClassVar[Text]
    maximums: ClassVar[dict[str, Text]]
    """Ratings that someone may take for what is left of them, each with how to change that instead."""

    def __init__(self, character: C) -> None:
        self.character = character
        self.understood: dict[str, Phrase] = {}
        """Each entry, as an export would write it, or with its old figure too if it was a change."""
        self.skipped: list[str] = []
        self.doubts: list[Phrase] = []
        self.refusal: Refusal | None = None
        self.revising = self.has_ratings(character)
        self._changed_from: dict[str, int] = {}

    @property
    @abstractmethod
    def vocabulary(self) -> Lexicon[Meaning]: ...

    @abstractmethod
    def named(self, rating: str) -> Phrase: ...

    @abstractmethod
    def has_ratings(self, character: C) -> bool: ...

    @abstractmethod
    def read_entry(self, meanings: list[Meaning], cursor: Cursor) -> None:
        """The cursor stands just after the entry's name."""

    @abstractmethod
    def check_weapon(self, name: str, words: str) -> None: ...

    def read(self, text: str) -> Self:
        """A refusal is kept, since how far each game got tells which game a sheet is for."""
        try:
            self._read(text)
        except Refusal as refusal:
            self.refusal = refusal
        return self

    def _read(self, text: str) -> None:
        if len(text.encode()) > limits.SHEET_BYTES:
            raise Refusal(Text("sheet.read.too-long", most=limits.SHEET_BYTES // 1000))
        text = titles.without_name(fold(text), self.character.name, self.vocabulary)
        tokens = parsers.parse(_parser(), text, "sheet", self.example).children
        for line in rows(tokens, lambda cell: Cursor(text, cell).is_at(self.vocabulary)):
            cursor, may_skip = Cursor(text, line), len(self.skipped) < _MOST_HEADINGS
            if may_skip and titles.is_title(cursor, self.vocabulary, at_top=not self.understood):
                self.skipped.append(clip(" ".join(cursor.typed(0, len(line)).split()), 40))
            else:
                self._read_line(cursor)
        if not self.understood:
            raise Refusal(Text("sheet.read.no-ratings", example=self.example))

    def _read_line(self, cursor: Cursor) -> None:
        while cursor:
            if weapon := cursor.take("WEAPON"):
                self._read_weapon(weapon)
            elif meanings := cursor.phrase(self.vocabulary):
                self.read_entry(meanings, cursor)
            elif not (cursor.take("CELL", "CAPTION") or cursor.small_word("heading") or _ornament(cursor)):
                raise self._unreadable(cursor)

    def _unreadable(self, cursor: Cursor) -> Refusal:
        word, near = cursor.unknown(self.vocabulary.spellings)
        trouble = Text("sheet.read.unreadable", word=clip(word, 40))
        if self.understood:
            last = [*self.understood.values()][-1]
            trouble = Text("sheet.read.unreadable-after", word=clip(word, 40), after=last)
        return Refusal(trouble, did_you_mean(near) or Text("sheet.read.write-like", example=self.example))

    def entry(self, name: str, value: Phrase) -> Phrase:
        old = f"{self._changed_from[name]} → " if name in self._changed_from else ""
        return self.named(name), " ", old, value

    def note(self, name: str, entry: Phrase) -> None:
        if (first := self.understood.setdefault(name, entry)) != entry:
            raise Refusal(Text("sheet.read.twice", first=first, second=entry))

    def figure(
        self,
        name: str,
        cursor: Cursor,
        now: int | None,
        lowest: int = 0,
        highest: int = limits.HIGHEST_FIGURE,
    ) -> int:
        """The rating's new figure. A signed one changes what it is `now`, which is None if unknown."""
        title = self.named(name)
        token, gap = self._figure_token(title, cursor)
        value = sum(map(token.count, _FILLED_DOTS)) if token.type == "DOTS" else whole_number(token)
        if "-" in gap and token.type == "NUMBER":
            if lowest < 0:
                raise Refusal(Text("sheet.read.dash", name=title, figure=str(token)))
            if now and 0 < value < now:
                raise two_readings(title, f"- {value}", str(now - value), str(value))
        if token.type == "SIGNED" and self.revising and "=" not in gap:
            value = self._changed(name, now, value, could_be_value=lowest < 0)
        if not lowest <= value <= highest:
            least, most = thousands(lowest), thousands(highest)
            raise Refusal(
                Text("sheet.read.out-of-range", name=title, value=str(value), least=least, most=most)
            )
        return value

    def _changed(self, name: str, now: int | None, change: int, *, could_be_value: bool) -> int:
        title = self.named(name)
        if now is None:
            raise Refusal(Text("sheet.read.nothing-to-change", name=title))
        if not could_be_value:
            self._changed_from[name] = now
            if name in self.maximums:
                self.doubts.append(Text("sheet.read.maximum", name=title, instead=self.maximums[name]))
        elif now:
            raise two_readings(title, f"{change:+}", f"= {now + change}", f"= {change}")
        return now + change

    def _figure_token(self, title: Phrase, cursor: Cursor) -> tuple[Token, str]:
        """The figure, and the marks that stand before it."""
        cursor.skip("CELL")
        if token := cursor.take("NUMBER", "SIGNED", "DOTS"):
            return token, cursor.text[cursor.tokens[cursor.position - 2].end_pos : token.start_pos]
        if not cursor.is_at(self.vocabulary) and (word := cursor.word()):
            raise Refusal(Text("sheet.read.not-a-number", name=title, word=clip(word, 20)))
        raise Refusal(Text("sheet.read.needs-number", name=title))

    def _read_weapon(self, token: Token) -> None:
        name, words = (" ".join(part.split()) for part in re.split("[=:]", token, maxsplit=1))
        name = re.sub("(?i)^(weapon|武器)", "", name).strip("*_\"' ")
        words = words.removesuffix('"') if words.count('"') % 2 else words
        if not 0 < len(name) <= limits.NAME_LENGTH or len(words) > limits.EXPRESSION_LENGTH // 2:
            raise Refusal(Text("sheet.read.long-weapon", name=clip(name, 40)))
        weapons = {
            old: text for old, text in self.character.weapons.items() if name_key(old) != name_key(name)
        }
        if not SMALL_WORDS["none"].find(words):
            try:
                self.check_weapon(name, words)
            except Refusal as refusal:
                raise Refusal(Text("sheet.read.bad-weapon", name=name), *refusal.sentences) from None
            weapons[name] = words
        if len(weapons) > limits.WEAPONS:
            raise Refusal(Text("sheet.read.many-weapons", most=limits.WEAPONS, name=name))
        self.note(f"weapon {name}", (Text("sheet.text.weapon", name=name), " = ", words))
        self.character = replace(self.character, weapons=weapons)


def _ornament(cursor: Cursor) -> Token | None:
    """Takes an emoji or a bullet, which say nothing between entries. Anything that could be arithmetic does."""
    token = cursor.peek("OTHER", "DOTS")
    return (
        cursor.next() if token and (token == "•" or (token.type == "OTHER" and not token.isascii())) else None
    )
