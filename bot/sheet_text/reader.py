"""Reads text onto a character: its figures, counters, weapons and notes. A game reads its own entries."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, ClassVar, Generic, Literal, TypeVar

from lark import Token
from msgspec.structs import replace

from bot import limits
from bot.dice import Dice, Notation
from bot.model.changes import CharacterChange
from bot.model.character import Character
from bot.model.counters import listed_counters
from bot.model.sources import Source, Use
from bot.notation.folding import name_key, whole_number, with_digits
from bot.notation.phrases import Lexicon, phrase_key, simplified
from bot.notation.postlexer import Meaning, span
from bot.sheet_text import counters, quoted, sources
from bot.sheet_text.captions import split_game
from bot.sheet_text.changes import AddNotes, Amount, AskForSkills, SetCounter, SheetChange
from bot.sheet_text.cursor import SMALL_WORDS, Cursor, filled_dots
from bot.sheet_text.draft import Drafter
from bot.sheet_text.passages import Layout
from bot.sheet_text.questions import Fix, OpenLine, Question, Span, refusal_of, two_readings
from bot.sheet_text.rewrites import without_command
from bot.sheet_text.uses import unknown_costs
from bot.sheet_text.writing import game_name
from bot.text import Phrase, Refusal, Text
from bot.text.markup import clip

C = TypeVar("C", bound=Character)

_NUMERALS = frozenset("一二两兩三四五六七八九十")
_SHORT_TEXT = 1000
_EXPORTED = re.compile(r"(?:[^\n]*; *\n)+[^\n]*")
_OPEN_EMPHASIS = re.compile(r"(?<![\w*])\*+[^\W0-9][^*\n]*$")


@dataclass
class SheetReading(Generic[C]):
    """What a text does to one character, as far as it could be read."""

    changes: list[CharacterChange[Any]]
    character: C
    """With the changes applied."""
    understood: dict[str, Phrase]
    """Each entry by its subject, as an export would write it, or with its old figure if it was relative."""
    notes: list[str]
    """The lines that it adds to the notes."""
    doubts: list[Phrase]
    refusal: Refusal | None
    text: str = ""
    """What was read, as a draft keeps it."""
    open_lines: tuple[OpenLine, ...] = ()
    """With any, `refusal` names them, and `character` is what the rest of the text makes."""

    @property
    def faulty(self) -> int:
        """How many entries were refused, other than for their spelling."""
        return sum(line.refusal is not None and not line.is_slip for line in self.open_lines)

    @property
    def lost_figures(self) -> int:
        """How many figures went into the notes, or found no place."""
        unplaced = (line.typed for line in self.open_lines if line.refusal is None)
        return len(re.findall(r"\d+", "\n".join([*self.notes, *unplaced])))


class SheetReader(ABC, Generic[C]):
    example: ClassVar[Text]
    maximums: ClassVar[dict[str, Text]]
    """Ratings that someone may take for what is left of them, each with how to change that instead."""
    summable: ClassVar[Container[str]] = ()
    """Ratings whose sum can be a counter's maximum."""
    weapon_words: ClassVar[Sequence[str]] = ()
    """The spellings that a stray word after a weapon may be a slip for."""

    def __init__(self, character: C) -> None:
        self._begin(character)
        self.dice: Dice | None = None
        """With these, a counter's figure may be rolled."""
        self.notes: list[str] = []
        self.doubts: list[Phrase] = []
        self.problems: list[tuple[Refusal, Span | None]] = []
        """Those of the line that is being read, each with the span that could be kept as a note."""
        self.is_export = False
        """Whether the text is in our own form, which is read with no guesses."""
        self._text = ""
        self._open_lines: tuple[OpenLine, ...] = ()
        self.revising = self.has_ratings(character) or bool(character.counters)
        self.caption = ""
        """A name that the text gives its character."""
        self._notes_length = 0
        self._is_personal = False
        self._clears_notes = False
        self._own_counters = Lexicon((key, key) for key in character.counters if not re.search("[0-9]", key))
        self._numbered_counters = [key for key in character.counters if re.search("[0-9]", key)]
        """Those such as `9mm`, whose figures a lexicon would overlook."""

    def _begin(self, character: C) -> None:
        self.original = character
        self._character = character
        self._entries: list[SheetChange[Any]] = []
        self._closing: list[CharacterChange[Any]] = []
        self.understood: dict[str, Phrase] = {}
        self._was: dict[str, str] = {}

    @property
    def character(self) -> C:
        """The character as read so far. A reading that has looked at it can't be reused for anyone else."""
        self._is_personal = True
        return self._character

    def keep_personal(self) -> None:
        """The text has to be read afresh for anybody else, as when it rolls dice."""
        self._is_personal = True

    @property
    def so_far(self) -> C:
        """The character as read so far, only for what `situation` covers, such as the words that they add to a roll."""
        return self._character

    @property
    def openings(self) -> tuple[Lexicon[Any], ...]:
        """Every phrase that begins an entry."""
        return _openings(self.vocabulary), self._own_counters

    def situation(self, text: str) -> Hashable:
        """All that the text may read from `original`. It means the same for any two characters who share it."""
        return self.revising, self.original.partial, named_in(text, self.original.counters)

    @property
    @abstractmethod
    def vocabulary(self) -> Lexicon[Meaning]: ...

    @property
    @abstractmethod
    def notation(self) -> Notation[Any]:
        """How the character's rolls are read."""

    @abstractmethod
    def named(self, rating: str) -> Phrase: ...

    @abstractmethod
    def has_ratings(self, character: C) -> bool: ...

    @abstractmethod
    def read_entry(self, meanings: list[Meaning], cursor: Cursor) -> None:
        """Reads one of the game's entries. The cursor stands just after its name."""

    @abstractmethod
    def check_weapon(self, name: str, words: str) -> None: ...

    @abstractmethod
    def check_damage(self, amount: str) -> None: ...

    def check_fits(self, use: Use) -> None:
        """Refuses a use that this sheet can't roll. It waits for the whole text, whose order is free."""

    def adopted(self, use: Use, giver: C) -> tuple[Use, list[CharacterChange[Any]]]:
        """A use that comes from another sheet, with any changes that let this one read it."""
        return use, []

    def runs_on(self, words: str) -> bool:
        """Whether a weapon's words end in a list of ratings, which are then its own and not the sheet's."""
        return False

    def read_blank(self, meaning: Meaning) -> None:
        """A name with no figure, which by default leaves the sheet as it is."""

    @classmethod
    def is_laid_out(cls, text: str) -> bool:
        """Whether a text is in one of the layouts of the game's book, and so can be for no other game."""
        return False

    @classmethod
    def blocks_in(cls, text: str) -> list[tuple[str, int]]:
        """The name of each of the book's stat blocks, and where it starts."""
        return []

    def layout(self, text: str) -> Layout | None:
        return None

    def restated(self, line: str) -> str:
        """A line, with anything that the game's players write in their own way turned into ordinary entries."""
        return line

    def attack_dice(self, who: C, words: str) -> int | None:
        """A weapon's pool, in a game that has pools."""
        return None

    def take_problems(self) -> list[tuple[Refusal, Span | None]]:
        problems, self.problems = self.problems, []
        return [(refusal.copy(), where) for refusal, where in problems]

    def forget(self, subject: str) -> None:
        """Lets a later entry give this subject afresh."""
        self.understood.pop(subject, None)

    def slips(self, typed: str) -> list[str]:
        """What this game calls a thing that was typed by another game's name."""
        return []

    def finish(self) -> None:
        """Settle whatever depends on entries that may come in any order."""
        who = self._character
        for each in [*self._entries]:
            if isinstance(each, SetCounter) and each.amount is None:
                self.write(SetCounter(who.key, each.name, None))
        self._review_uses()
        if self.revising and self.caption and name_key(self.caption) != name_key(who.name):
            self.doubts.append(Text("sheet.read.keeps-name", who=who.name, name=clip(self.caption, 40)))
        if self.notes or self._clears_notes:
            notes = AddNotes(who.key, tuple(self.notes), self._clears_notes)
            self.notes = notes.new_lines(who)
            self.close_with(notes)
        if self._clears_notes and who.notes:
            self.understood["notes"] = Text("sheet.read.dropped", name=Text("sheet.section.notes"))

    def _review_uses(self) -> None:
        who = self._character
        written = (each for each in self._entries if isinstance(each, sources.SetSource | sources.SetWeapon))
        for source in filter(None, map(who.source, dict.fromkeys(each.name for each in written))):
            before = self.original.source(source.name)
            if source.use is None or (before and before.use == source.use):
                continue
            # An export has to open whole, even with a weapon whose Specialty has since been dropped.
            if not self.is_export:
                self.check_source(source)
            self.doubts += unknown_costs(who, source)

    def check_source(self, source: Source) -> None:
        try:
            if source.use:
                self.check_fits(source.use)
        except Refusal as refusal:
            raise Refusal(Text("sources.bad-entry", entry=source.name), *refusal.sentences) from None

    def read(self, text: str) -> SheetReading[C]:
        """Reads a text. A refusal is returned and not raised, since how far each game got tells which game a sheet is for."""
        try:
            self._read(text)
        except Refusal as refusal:
            return self._reading(refusal)
        return self._finished()

    def _read(self, text: str) -> None:
        game, body = self._body(text)
        if game not in (None, self.original.game):
            raise Refusal(
                Text("sheet.read.other-game", game=game_name(game or ""), own=game_name(self.original.game))
            )
        # An export spells everything out, so the largest sheet takes more room than any paste of it.
        most = limits.FILE_BYTES if game else limits.SHEET_FILE_BYTES
        if len(text.encode()) > most:
            raise Refusal(Text("sheet.read.too-long", most=most // 1000))
        self.is_export = game is not None and _EXPORTED.fullmatch(body.strip()) is not None
        drafter = Drafter(self)
        drafter.read(body, most)
        heading = text[: len(text) - len(body)] if game else ""
        self._text = heading + drafter.text
        self._open_lines = tuple(line.moved(len(heading)) for line in drafter.open_lines)
        if not (self.understood or self._open_lines or drafter.has_quoted_notes or game):
            raise Refusal(Text("sheet.read.no-ratings", example=self.example), self._as_a_source(body))

    def _as_a_source(self, text: str) -> Text | None:
        """Advice for `Vest off`, which lacks its first word."""
        for source in self.character.named_sources:
            if name_key(source.name) in name_key(text):
                change = " x2" if source.is_used_up else (" ", Text("sources.off"))
                example = Text(f"sources.{source.kind}"), " ", source.name, change
                return Text("use.name-the-source", example=example)
        return None

    def _finished(self) -> SheetReading[C]:
        """Finishes a copy, so that the entries can still be made on another character."""
        reader = copy(self)
        reader._entries, reader._closing = [*self._entries], []
        reader.understood, reader.doubts = dict(self.understood), [*self.doubts]
        try:
            reader.finish()
        except Refusal as refusal:
            if not self._open_lines:
                return reader._reading(refusal)
        return reader._reading(refusal_of(self._text, self._open_lines) if self._open_lines else None)

    def _reading(self, refusal: Refusal | None) -> SheetReading[C]:
        changes = [*self._entries, *self._closing]
        refusal = refusal and refusal.copy()
        return SheetReading(
            changes,
            self._character,
            self.understood,
            self.notes,
            self.doubts,
            refusal,
            self._text,
            self._open_lines,
        )

    @classmethod
    def read_each(
        cls, characters: Sequence[C], text: str, dice: Dice | None = None
    ) -> Iterator[SheetReading[C]]:
        """The text is read once for all who share a situation. It stops after a refusal."""
        read: dict[Hashable, SheetReader[C]] = {}
        for who in characters:
            reader = cls(who)
            reader.dice = dice
            situation = reader.situation(text), reader._body(text)
            reading = read[situation]._onto(who) if situation in read else None
            if reading is None:
                reading = reader.read(text)
                if not reader._is_personal:
                    read[situation] = reader
            yield reading
            if reading.refusal:
                return

    def _onto(self, who: C) -> SheetReading[C] | None:
        """The same entries for another character. None if one is refused, since only the text shows where."""
        other = copy(self)
        other._begin(who)
        try:
            for entry in self._entries:
                other.write(replace(entry, key=who.key))
        except Refusal:
            return None
        if self._clears_notes:
            other.understood["notes"] = self.understood["notes"]
        return other._finished()

    def _body(self, text: str) -> tuple[str | None, str]:
        """The game that an export names, and the entries. Other text may open with a command or their name."""
        game, text = split_game(text)
        if game:
            return game, text
        text, name = without_command(text, self.vocabulary), self.original.name
        if not name.strip() or self.vocabulary.find(name.split()[0]) is not None:
            return None, text
        return None, re.compile(rf"^\W*{re.escape(name)}(?![\w']) *[-:,：，]?", re.IGNORECASE).sub("", text)

    def write(self, change: SheetChange[Any], part: str = "") -> None:
        """Make an entry. `part` tells apart entries that may share a subject."""
        before, subject = self._character, change.subject + part
        after = change.apply(before)
        old = change.changed_from(before)
        if old is not None:
            self._was = self._was | {subject: f"{old} → "}
        entry, first = change.entry(after, self._was.get(subject, "")), self.understood.get(subject)
        if first not in (None, entry) and not change.amends:
            raise Refusal(Text("sheet.read.twice", first=first or "", second=entry))
        is_repeated = first is not None and after == before and change in self._entries
        if not is_repeated:
            self._entries.append(change)
        self._character, self.understood[subject] = after, entry

    def close_with(self, change: CharacterChange[Any]) -> C:
        """Make a change that is no entry of its own, after all the entries."""
        self._character = change.apply(self._character)
        self._closing.append(change)
        return self._character

    def keep(self, *lines: str) -> None:
        for line in filter(None, (" ".join(line.split()) for line in lines)):
            self.notes.append(line)
            self._notes_length += len(line) + 1
        # Lines that the sheet already holds won't be added, and there can be as many again of those.
        if self._notes_length > 2 * limits.NOTES_LENGTH + 2:
            raise Refusal(Text("sheet.read.long-notes", count=limits.NOTES_LENGTH))

    def checkpoint(self) -> Callable[[], None]:
        """Gives a way to take back whatever is read from here on."""
        count = len(self._entries)
        before = self._character, dict(self.understood), self._was, [*self.doubts], [*self.problems]

        def undo() -> None:
            self._character, self.understood, self._was, self.doubts, self.problems = before
            del self._entries[count:]

        return undo

    def begin_entry(self, cursor: Cursor) -> list[Meaning]:
        """Take the name that starts an entry, if one is next. The longest wins, and then the game's own."""
        if token := cursor.take("WEAPON", "EFFECT", "PORTRAIT", "SOURCE"):
            return [Meaning(token.type, token)]
        if token := cursor.take("COUNTER"):
            return [Meaning("QUOTED_COUNTER", token)]
        group = cursor.peek("GROUP")
        bracketed = self.vocabulary.find(group) if group else None
        if bracketed and bracketed.terminal == "SPECIALTY":
            return []
        if bracketed:
            cursor.next()
            return [bracketed]
        if key := counters.take_name(cursor, self._numbered_counters):
            return [Meaning("COUNTER", key)]
        if not any(map(cursor.is_at, self.openings)):
            return []
        start = cursor.position
        longest, meanings = start, list[Meaning]()
        for found in self._names_at(cursor):
            if found and cursor.position > longest:
                longest, meanings = cursor.position, found
            cursor.position = start
        cursor.position = longest
        return meanings

    def _names_at(self, cursor: Cursor) -> Iterator[list[Meaning]]:
        """Takes each kind of name in turn, and yields its meanings. The caller puts the cursor back each time."""
        yield cursor.phrase(self.vocabulary)
        for counter_names in (self._own_counters, listed_counters()):
            yield [Meaning("COUNTER", key) for key in cursor.phrase(counter_names)]
        kinds = cursor.phrase(_opening_words())
        yield [Meaning(kind, "") for kind in kinds[:1] if kind != "NO_NOTES" or _clears(cursor)]

    def read_any_entry(self, meanings: list[Meaning], cursor: Cursor, typed: str) -> None:
        """Reads the entry whose name was just taken. `typed` is the whole line, unfolded."""
        kind, name, _ = meanings[0]
        match kind:
            case "WEAPON":
                quoted.read_weapon(self, name, cursor)
            case "EFFECT":
                quoted.read_effect(self, name, typed[slice(*cursor.since(cursor.position - 1))])
            case "PORTRAIT":
                quoted.read_portrait(self, typed[slice(*cursor.since(cursor.position - 1))])
            case "SOURCE":
                sources.read_source(self, typed[slice(*cursor.since(cursor.position - 1))])
            case "ATTRIBUTE_DAMAGE":
                sources.read_attribute_damage(self, cursor)
            case "COUNTER":
                counters.read_counter(self, name, cursor)
            case "QUOTED_COUNTER":
                counters.read_quoted_counter(self, typed[slice(*cursor.since(cursor.position - 1))], cursor)
            case "COUNTERS":
                counters.read_named_counter(self, cursor)
            case "PARTIAL":
                asks = cursor.small_word("yes") or not cursor.small_word("no")
                self.write(AskForSkills(self.original.key, asks))
            case "NO_NOTES":
                self._clears_notes = True
                self.understood["notes"] = Text("sheet.read.no-notes")
            case _:
                self.read_entry(meanings, cursor)

    def amount(
        self,
        name: str,
        cursor: Cursor,
        now: Callable[[C], int | None],
        title: Phrase = "",
        *,
        signed: bool = False,
    ) -> Amount:
        """The figure that is next. `now` gives the old one, and `signed` says that it may be below 0."""
        title = title or self.named(name)
        token, gap = self._figure_token(title, cursor)
        value = filled_dots(token) if token.type == "DOTS" else whole_number(token.strip("()[]"))
        where = span(token)[0] - len(gap), span(token)[1]
        if self.revising and _multiplies(cursor.text, token, gap):
            if signed:
                return Amount((now(self.character) or 0) * value)
            return self._relative(name, title, value, "*")
        if self.revising and "-=" in gap and token.type == "NUMBER":
            if signed:
                return Amount((now(self.character) or 0) - value)
            return self._relative(name, title, -value, "+")
        if "-" in gap and "=" not in gap and token.type == "NUMBER":
            if signed:
                fixes = [Fix(where, f" = {each}", (title, " ", each)) for each in (-value, value)]
                raise Question(Text("sheet.read.dash", name=title, figure=str(token)), fixes)
            old = now(self.character) if self.revising else None
            if old and 0 < value <= old:
                raise two_readings(title, f"- {value}", where, str(old - value), str(value))
        if token.type != "SIGNED" or not self.revising or "=" in gap:
            return Amount(value)
        if signed:
            if old := now(self.character) or 0:
                raise two_readings(title, f"{value:+}", where, f"= {old + value}", f"= {value}")
            return Amount(value)
        return self._relative(name, title, value, "+")

    def _relative(self, name: str, title: Phrase, figure: int, operator: Literal["+", "*"]) -> Amount:
        if name in self.maximums:
            self.doubts.append(Text("sheet.read.maximum", name=title, instead=self.maximums[name]))
        return Amount(figure, operator)

    def figure(
        self,
        name: str,
        cursor: Cursor,
        lowest: int = 0,
        highest: int = limits.HIGHEST_FIGURE,
        title: Phrase = "",
    ) -> int:
        """A figure that can only be given outright, such as the second of `2/4`."""
        title = title or self.named(name)
        return self.amount(name, cursor, lambda who: None, title).onto(None, title, lowest, highest)

    def most(self, name: str, left: Amount, cursor: Cursor) -> int | None:
        """The 8 of `5/8`, if that is next."""
        if left.is_relative or not cursor.mark("/"):
            return None
        most = self.figure(name, cursor, lowest=1)
        if left.onto(None, self.named(name)) > most:
            raise Refusal(Text("sheet.read.over-most", name=self.named(name), value=left.figure, most=most))
        return most

    def _figure_token(self, title: Phrase, cursor: Cursor) -> tuple[Token, str]:
        """The figure, and the marks that stand before it."""
        cursor.skip("CELL")
        cursor.small_word("base")
        scout = cursor.scout()
        if scout.small_word("rank") and ":" not in scout.gap and scout.peek("NUMBER"):
            cursor.position = scout.position
        gap = cursor.gap
        cursor.join_dots()
        if cursor.peek("NUMBER", "SIGNED", "DOTS") or is_bracketed_figure(cursor):
            return cursor.next(), gap
        if numeral := self._numeral(cursor):
            return numeral, gap
        word = "" if cursor.is_at(self.vocabulary) else cursor.take("DICE") or cursor.word()
        if word:
            raise Refusal(Text("sheet.read.not-a-number", name=title, word=clip(word, 20)))
        raise Refusal(Text("sheet.read.needs-number", name=title))

    def _numeral(self, cursor: Cursor) -> Token | None:
        """The 三 of `力量三` or `运动三级`, but not the 一 of `力量一般`."""
        start, scout = cursor.position, cursor.scout()
        while scout.peek("WORD") in _NUMERALS:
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


@cache
def _opening_words() -> Lexicon[str]:
    """The small words that begin an entry, each with the kind of entry."""
    kinds = {
        "counter": "COUNTERS",
        "notes": "NO_NOTES",
        "partial": "PARTIAL",
        "attribute-damage": "ATTRIBUTE_DAMAGE",
    }
    return Lexicon((each, kind) for word, kind in kinds.items() for each in SMALL_WORDS[word].spellings)


@cache
def _openings(vocabulary: Lexicon[Meaning]) -> Lexicon[bool]:
    """Every phrase that begins an entry on any of a game's sheets, so that prose is passed at one look."""
    lexicons: tuple[Lexicon[Any], ...] = vocabulary, listed_counters(), _opening_words()
    return Lexicon((spelling, True) for lexicon in lexicons for spelling in lexicon.spellings)


def named_in(text: str, names: Iterable[str]) -> frozenset[str]:
    """Those of a character's own names that bear on a text. In a short one, a slip may stand for any."""
    if len(text) <= _SHORT_TEXT:
        return frozenset(names)
    return frozenset(name for name in names if _run_together(name) in _run_together(text))


@lru_cache(maxsize=8)
def _run_together(text: str) -> str:
    return simplified("".join(phrase_key(text)))


def _multiplies(text: str, token: Token, gap: str) -> bool:
    """Whether the marks before a figure are a times sign, rather than Markdown's stars."""
    start, end = span(token)
    if "*" not in gap or token.type not in ("NUMBER", "SIGNED") or text.startswith("*", end):
        return False
    name_ends = start - len(gap)
    return not _OPEN_EMPHASIS.search(text[max(0, name_ends - 60) : name_ends])


def is_bracketed_figure(cursor: Cursor) -> bool:
    return re.fullmatch(r". *[0-9]+ *.", cursor.peek("GROUP") or "") is not None


def _clears(cursor: Cursor) -> bool:
    """`notes = none`. A card's `Notes: none` leaves the sheet's notes alone."""
    return ":" not in cursor.gap and cursor.small_word("none")
