"""Reads text onto a character: its figures, counters, weapons and notes. A game reads its own entries."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from typing import ClassVar, Generic, Self, TypeVar

from lark import Token
from msgspec.structs import replace

from bot import limits
from bot.model.character import Character, Counter
from bot.model.counters import counter_name, listed_counters
from bot.notation.folding import whole_number, with_digits
from bot.notation.phrases import Lexicon
from bot.notation.postlexer import Meaning, span
from bot.sheet_text import counters, quoted, writing
from bot.sheet_text.cursor import Cursor
from bot.sheet_text.lines import Lines
from bot.sheet_text.questions import Fix, Question, Span, refusal_of, two_readings
from bot.text import Phrase, Refusal, Text, code, commas, thousands
from bot.text.markup import clip

C = TypeVar("C", bound=Character)

_NUMERALS = frozenset("一二两兩三四五六七八九十")
_FILLED_DOTS = "●◉⬤•⚫★⭐■◼⬛◆🔴🔵🟢🟡🟠🟣♦✦⬢☑"


class SheetReader(ABC, Generic[C]):
    example: ClassVar[Text]
    maximums: ClassVar[dict[str, Text]]
    """Ratings that someone may take for what is left of them, each with how to change that instead."""
    summable: ClassVar[Container[str]] = ()
    """Ratings whose sum can be a counter's maximum."""

    def __init__(self, character: C) -> None:
        self.character = character
        self.understood: dict[str, Phrase] = {}
        """Each entry, as an export would write it, or with its old figure too if it was a change."""
        self.notes: list[str] = []
        self.doubts: list[Phrase] = []
        self.problems: list[tuple[Refusal, Span | None]] = []
        self.refusal: Refusal | None = None
        self.passed_over: dict[str, str] = {}
        """What looked like ratings among the notes."""
        self.to_fill: set[str] = set()
        """Counters that start full, once the ratings that give their maximums are known."""
        self.revising = self.has_ratings(character) or bool(character.counters)
        self._changed_from: dict[str, int] = {}
        self._own_counters = Lexicon((key, key) for key in character.counters)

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

    @abstractmethod
    def check_damage(self, amount: str) -> None: ...

    def read_blank(self, meaning: Meaning) -> None:
        """A name with no figure, which by default leaves the sheet as it is."""

    def restated(self, line: str, folded: str) -> str:
        """With anything that the game's book lays out in its own way as ordinary entries."""
        return line

    def slips(self, typed: str) -> list[str]:
        """What this game calls a thing that was typed by another game's name."""
        return []

    def finish(self) -> None:
        """Settle whatever depends on entries that may come in any order."""
        who = self.character
        full = {
            k: replace(c, value=who.most_of(c) or 0) for k, c in who.counters.items() if k in self.to_fill
        }
        old = dict.fromkeys(who.notes.splitlines())
        self.notes = [line for line in self.notes if line not in old]
        self.character = replace(who, counters=who.counters | full, notes="\n".join([*old, *self.notes]))
        for key, counter in full.items():
            self.understood[f"counter {key}"] = counter_name(key), " ", self.counter_figures(counter)
        if unread := [typed for name, typed in self.passed_over.items() if name not in self.understood]:
            self.doubts.append(Text("sheet.read.in-notes", ratings=commas(map(code, unread[:5]))))
        if len(self.character.notes) > limits.NOTES_LENGTH:
            raise Refusal(Text("sheet.read.long-notes", count=limits.NOTES_LENGTH))

    def read(self, text: str) -> Self:
        """A refusal is kept, since how far each game got tells which game a sheet is for."""
        try:
            self._read(text)
        except Refusal as refusal:
            self.refusal = refusal
        return self

    def _read(self, text: str) -> None:
        if len(text.encode()) > limits.SHEET_FILE_BYTES:
            raise Refusal(Text("sheet.read.too-long", most=limits.SHEET_FILE_BYTES // 1000))
        (lines := Lines(self, text)).read()
        if self.problems:
            raise refusal_of(lines.text, self.problems)
        if not (self.understood or lines.has_quoted_notes):
            raise Refusal(Text("sheet.read.no-ratings", example=self.example))
        self.finish()

    @property
    def faulty(self) -> int:
        """How many entries were refused, other than for their spelling."""
        return sum(not (isinstance(each, Question) and each.is_slip) for each, _ in self.problems)

    @property
    def lost_figures(self) -> int:
        """How many figures went into the notes."""
        return sum(len(re.findall(r"\d+", note)) for note in self.notes)

    def keep(self, *lines: str) -> None:
        self.notes += filter(None, (" ".join(line.split()) for line in lines))

    def checkpoint(self) -> Callable[[], None]:
        """Gives a way to take back whatever is read from here on."""
        before = self.character, dict(self.understood), [*self.doubts], [*self.problems]

        def undo() -> None:
            self.character, self.understood, self.doubts, self.problems = before

        return undo

    def begin_entry(self, cursor: Cursor) -> list[Meaning]:
        """Take the name that starts an entry, if one is next. The longest wins, and then the game's own."""
        if token := cursor.take("WEAPON", "EFFECT", "PORTRAIT"):
            return [Meaning(token.type, token)]
        if (group := cursor.peek("GROUP")) and (meaning := self.vocabulary.find(group)):
            return [meaning] if meaning.terminal != "SPECIALTY" and cursor.next() else []
        scouts = [cursor.scout() for _ in range(6)]
        found = [
            scouts[0].phrase(self.vocabulary),
            [Meaning("COUNTER", key) for key in scouts[1].phrase(self._own_counters)],
            [Meaning("COUNTER", key) for key in scouts[2].phrase(listed_counters())],
            [Meaning("COUNTERS", "")] if scouts[3].small_word("counter") else [],
            [Meaning("NO_NOTES", "")] if scouts[4].small_word("notes") and _clears(scouts[4]) else [],
            [Meaning("PARTIAL", "")] if scouts[5].small_word("partial") else [],
        ]
        cursor.position, meanings = max(
            ((scout.position, each) for scout, each in zip(scouts, found, strict=True) if each),
            key=lambda pair: pair[0],
            default=(cursor.position, []),
        )
        return meanings

    def read_any_entry(self, meanings: list[Meaning], cursor: Cursor, typed: str) -> None:
        """`typed` is the whole text, unfolded."""
        kind, name, _ = meanings[0]
        match kind:
            case "WEAPON":
                quoted.read_weapon(self, name, cursor)
            case "EFFECT":
                quoted.read_effect(self, name, typed[slice(*cursor.since(cursor.position - 1))])
            case "PORTRAIT":
                quoted.read_portrait(self, typed[slice(*cursor.since(cursor.position - 1))])
            case "COUNTER":
                counters.read_counter(self, name, cursor)
            case "COUNTERS":
                counters.read_named_counter(self, cursor)
            case "PARTIAL":
                asks = cursor.small_word("yes") or not cursor.small_word("no")
                self.character, title = replace(self.character, partial=asks), Text("sheet.text.partial")
                self.note("partial", title if asks else Text("sheet.read.dropped", name=title))
            case "NO_NOTES":
                if self.character.notes:
                    self.note("notes", Text("sheet.read.dropped", name=Text("sheet.section.notes")))
                self.understood.setdefault("notes", Text("sheet.read.no-notes"))
                self.character = replace(self.character, notes="")
            case _:
                self.read_entry(meanings, cursor)

    def counter_figures(self, counter: Counter) -> Phrase:
        return writing.counter_figures(counter, [*map(self.named, counter.most_from)])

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
        title: Phrase = "",
    ) -> int:
        """The rating's new figure. A signed one changes what it is `now`, which is None if unknown."""
        title = title or self.named(name)
        token, gap = self._figure_token(title, cursor)
        value = (
            sum(map(token.count, _FILLED_DOTS)) if token.type == "DOTS" else whole_number(token.strip("()[]"))
        )
        where = span(token)[0] - len(gap), span(token)[1]
        if "-" in gap and "=" not in gap and token.type == "NUMBER":
            if lowest < 0:
                fixes = [Fix(where, f" = {each}", (title, " ", each)) for each in (-value, value)]
                raise Question(Text("sheet.read.dash", name=title, figure=str(token)), fixes)
            if now and 0 < value <= now and self.revising:
                raise two_readings(title, f"- {value}", where, str(now - value), str(value))
        if token.type == "SIGNED" and self.revising and "=" not in gap:
            if now is None:
                raise Refusal(Text("sheet.read.nothing-to-change", name=title))
            if now and lowest < 0:
                raise two_readings(title, f"{value:+}", where, f"= {now + value}", f"= {value}")
            if lowest >= 0:
                self._changed_from[name] = now
            if name in self.maximums:
                self.doubts.append(Text("sheet.read.maximum", name=title, instead=self.maximums[name]))
            value += now
        if not lowest <= value <= highest:
            raise out_of_range(title, value, lowest, highest)
        return value

    def most(self, name: str, left: int, cursor: Cursor) -> int | None:
        """The 8 of `5/8`, if that is next."""
        if not cursor.mark("/"):
            return None
        if left > (most := self.figure(name, cursor, None, lowest=1)):
            raise Refusal(Text("sheet.read.over-most", name=self.named(name), value=left, most=most))
        return most

    def _figure_token(self, title: Phrase, cursor: Cursor) -> tuple[Token, str]:
        """The figure, and the marks that stand before it."""
        cursor.skip("CELL")
        cursor.small_word("base")
        if (scout := cursor.scout()).small_word("rank") and ":" not in scout.gap and scout.peek("NUMBER"):
            cursor.position = scout.position
        gap = cursor.gap
        if token := (
            cursor.take("NUMBER", "SIGNED", "DOTS")
            or (is_bracketed_figure(cursor) and cursor.next())
            or self._numeral(cursor)
        ):
            return token, gap
        if not cursor.is_at(self.vocabulary) and (word := cursor.take("DICE") or cursor.word()):
            raise Refusal(Text("sheet.read.not-a-number", name=title, word=clip(word, 20)))
        raise Refusal(Text("sheet.read.needs-number", name=title))

    def _numeral(self, cursor: Cursor) -> Token | None:
        """The 三 of `力量三` or `运动三级`, but not the 一 of `力量一般`."""
        start, scout = cursor.position, cursor.scout()
        while (token := scout.peek("WORD")) and token in _NUMERALS:
            scout.next()
        if scout.position == start:
            return None
        after = scout.scout()
        after.small_word("unit")
        digits = with_digits(cursor.typed(start, scout.position) + ";", before=";")[:-1]
        if not digits.isdecimal() or (
            after.peek("WORD") and not after.gap and not after.is_at(self.vocabulary)
        ):
            return None
        cursor.position = scout.position
        begin, end = cursor.since(start)
        return Token("NUMBER", digits, begin, end_pos=end)


def out_of_range(title: Phrase, value: int, lowest: int, highest: int) -> Refusal:
    least, most = thousands(lowest), thousands(highest)
    return Refusal(Text("sheet.read.out-of-range", name=title, value=str(value), least=least, most=most))


def is_bracketed_figure(cursor: Cursor) -> bool:
    return re.fullmatch(r". *[0-9]+ *.", cursor.peek("GROUP") or "") is not None


def _clears(cursor: Cursor) -> bool:
    """`notes = none`. A card's `Notes: none` leaves the sheet's notes alone."""
    return ":" not in cursor.gap and cursor.small_word("none")
