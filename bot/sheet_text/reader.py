"""Reads text onto a character: its figures, counters, weapons and notes. A game reads its own entries."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from bot import limits
from bot.dice import Dice, Notation
from bot.model.changes import CharacterChange
from bot.model.character import Character
from bot.model.sources import Source, Use
from bot.notation.lexicon import Lexicon, phrase_key, simplified
from bot.notation.normalize import name_key
from bot.notation.postlexer import Meaning, span
from bot.sheet_text import counters, quoted, sources
from bot.sheet_text.captions import split_game
from bot.sheet_text.changes import AddNotes, AskForSkills, SetCounter, SheetChange
from bot.sheet_text.cursor import Cursor
from bot.sheet_text.draft import Drafter
from bot.sheet_text.openings import Openings
from bot.sheet_text.passages import Layout
from bot.sheet_text.questions import OpenLine, Span, refusal_of
from bot.sheet_text.rewrites import without_command
from bot.sheet_text.spelling import game_name
from bot.sheet_text.uses import unknown_costs
from bot.text import Phrase, Refusal, Text
from bot.text.markup import clip

C = TypeVar("C", bound=Character)

_SHORT_TEXT = 1000
# In an export, every line but the last ends in a semicolon.
_EXPORTED = re.compile(r"(?:[^\n]*; *\n)+[^\n]*")


@dataclass
class SheetReading(Generic[C]):
    """What a text does to one character, as far as it could be read."""

    changes: list[CharacterChange[Any]]
    character: C
    """The character, with the changes applied."""
    understood: dict[str, Phrase]
    """Each entry by its subject, as an export would write it, or with its old figure if it was relative."""
    notes: list[str]
    """The lines that it adds to the notes."""
    doubts: list[Phrase]
    refusal: Refusal | None
    text: str = ""
    """What was read, as a draft keeps it."""
    open_lines: tuple[OpenLine, ...] = ()
    """The parts still to be settled. `refusal` names them, and `character` is made from the rest."""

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
    """Reads one text onto one character. A game subclasses it, and fills in the abstract methods."""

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
        """The dice for a counter's figure, as in `gold+1d6`. Without any, a roll is refused."""
        self.notes: list[str] = []
        self.doubts: list[Phrase] = []
        self.problems: list[tuple[Refusal, Span | None]] = []
        """The refusals of the line being read, each with the span that could be kept as a note."""
        self.is_export = False
        """Whether the text is in our own form, which is read with no guesses."""
        self._text = ""
        self._open_lines: tuple[OpenLine, ...] = ()
        self.revising = self.has_ratings(character) or bool(character.counters)
        """Whether the sheet has figures already, so that `STR+1` changes one and doesn't set it."""
        self.caption = ""
        """A name that the text gives its character."""
        self._notes_length = 0
        self._is_personal = False
        """Whether the reading depends on this character, and so can't be reused for another."""
        self._clears_notes = False
        self.openings = Openings(self.vocabulary, character.counters)

    def _begin(self, character: C) -> None:
        self.original = character
        self._character = character
        self._entries: list[SheetChange[Any]] = []
        self._closing: list[CharacterChange[Any]] = []
        self.understood: dict[str, Phrase] = {}
        self._was: dict[str, str] = {}
        """The `3 → ` of each subject whose figure was changed rather than set."""

    @property
    def character(self) -> C:
        """The character as read so far. Using it stops the reading from being reused for anyone else."""
        self._is_personal = True
        return self._character

    def keep_personal(self) -> None:
        """Have the text read afresh for each character, as when it rolls dice."""
        self._is_personal = True

    @property
    def so_far(self) -> C:
        """The character as read so far. Use it only for what `situation` covers, such as own Specialties."""
        return self._character

    def situation(self, text: str) -> Hashable:
        """Return all that the text may read from `original`. Characters who share that share one reading."""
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
        """Read one of the game's entries. The cursor stands just after its name."""

    @abstractmethod
    def check_weapon(self, name: str, words: str) -> None: ...

    @abstractmethod
    def check_damage(self, amount: str) -> None: ...

    @abstractmethod
    def adopted(self, use: Use, giver: C) -> tuple[Use, list[CharacterChange[Any]]]:
        """Return a use from another sheet as this sheet would write it, and any changes that it needs."""

    @abstractmethod
    def restated(self, line: str) -> str:
        """Return a line with the players' own ways of writing things turned into ordinary entries."""

    def check_fits(self, use: Use) -> None:
        """Refuse a use that this sheet can't roll. This runs last, since entries come in any order."""

    def runs_on(self, words: str) -> bool:
        """Whether a weapon's words end in a list of ratings, which then belong to the weapon."""
        return False

    def review_weapon(self, name: str, words: str) -> None:
        """Add a doubt if a weapon's words may have taken in an entry of the sheet."""

    def read_blank(self, meaning: Meaning) -> None:
        """Read a name that has no figure. By default the sheet stays as it is."""

    @classmethod
    def is_laid_out(cls, text: str) -> bool:
        """Whether a text is in one of the layouts of the game's book, and so can be for no other game."""
        return False

    @classmethod
    def blocks_in(cls, text: str) -> list[tuple[str, int]]:
        """Return the name of each of the book's stat blocks in a text, and where it starts."""
        return []

    def layout(self, text: str) -> Layout | None:
        """Translate a text into passages, if it is in one of the layouts of the game's book."""
        return None

    def attack_dice(self, who: C, words: str) -> int | None:
        """Return a weapon's pool, in a game that has pools."""
        return None

    def take_problems(self) -> list[tuple[Refusal, Span | None]]:
        problems, self.problems = self.problems, []
        return [(refusal.copy(), where) for refusal, where in problems]

    def forget(self, subject: str) -> None:
        """Let a later entry give this subject afresh."""
        self.understood.pop(subject, None)

    def slips(self, typed: str) -> list[str]:
        """Return this game's names for a rating that was typed by another game's name, such as `hp`."""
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
        """Check each use that the text added or changed, and warn of costs that can't be paid."""
        who = self._character
        written = [
            each.name for each in self._entries if isinstance(each, sources.SetSource | sources.SetWeapon)
        ]
        for name in dict.fromkeys(written):
            source = who.source(name)
            if source is None or source.use is None:
                continue
            before = self.original.source(source.name)
            if before and before.use == source.use:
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
        """Read a text. A refusal is returned, not raised: how far each game gets tells whose sheet it is."""
        try:
            self._read(text)
        except Refusal as refusal:
            return self._reading(refusal)
        return self._finished()

    def _read(self, text: str) -> None:
        game, body = self._body(text)
        if game and game != self.original.game:
            own = game_name(self.original.game)
            raise Refusal(Text("sheet.read.other-game", game=game_name(game), own=own))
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
        """Return advice for a text such as `Vest off`, which lacks its `item`."""
        for source in self.character.named_sources:
            if name_key(source.name) in name_key(text):
                change = " x2" if source.is_consumable else (" ", Text("sources.off"))
                example = Text(f"sources.{source.kind}"), " ", source.name, change
                return Text("use.name-the-source", example=example)
        return None

    def _finished(self) -> SheetReading[C]:
        """Finish a copy of the reader, so that this one's entries can still be made on another character."""
        reader = copy(self)
        reader._entries = list(self._entries)
        reader._closing = []
        reader.understood = dict(self.understood)
        reader.doubts = list(self.doubts)
        try:
            reader.finish()
        except Refusal as refusal:
            if not self._open_lines:
                return reader._reading(refusal)
        if self._open_lines:
            return reader._reading(refusal_of(self._text, self._open_lines))
        return reader._reading(None)

    def _reading(self, refusal: Refusal | None) -> SheetReading[C]:
        return SheetReading(
            changes=[*self._entries, *self._closing],
            character=self._character,
            understood=self.understood,
            notes=self.notes,
            doubts=self.doubts,
            refusal=refusal.copy() if refusal else None,
            text=self._text,
            open_lines=self._open_lines,
        )

    @classmethod
    def read_each(
        cls, characters: Sequence[C], text: str, dice: Dice | None = None
    ) -> Iterator[SheetReading[C]]:
        """Yield each character's reading, up to the first refusal. The text is parsed once per `situation`."""
        read: dict[Hashable, SheetReader[C]] = {}
        for who in characters:
            reader = cls(who)
            reader.dice = dice
            situation = reader.situation(text), reader._body(text)
            reading = read[situation]._repeated_for(who) if situation in read else None
            if reading is None:
                reading = reader.read(text)
                if not reader._is_personal:
                    read[situation] = reader
            yield reading
            if reading.refusal:
                return

    def _repeated_for(self, who: C) -> SheetReading[C] | None:
        """Make the same entries on another character. Return None if one is refused: only the text shows where."""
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
        """Return the game that an export names, and the text without any heading, command or name before it."""
        game, text = split_game(text)
        if game:
            return game, text
        text = without_command(text, self.vocabulary)
        name = self.original.name
        # Compiling a pattern for a name takes longer than reading a short sheet.
        if name.casefold() not in text.casefold():
            return None, text
        if not name.strip() or self.vocabulary.find(name.split()[0]) is not None:
            return None, text
        leading_name = re.compile(rf"^\W*{re.escape(name)}(?![\w']) *[-:,：，]?", re.IGNORECASE)
        return None, leading_name.sub("", text)

    def write(self, change: SheetChange[Any], part: str = "") -> None:
        """Make an entry, unless it contradicts an earlier one. `part` tells apart entries that share a subject."""
        subject = change.subject + part
        before = self._character
        after = change.apply(before)
        old_figure = change.changed_from(before)
        if old_figure is not None:
            self._was = self._was | {subject: f"{old_figure} → "}
        entry = change.entry(after, self._was.get(subject, ""))
        earlier = self.understood.get(subject)
        if earlier is not None and earlier != entry and not change.amends:
            raise Refusal(Text("sheet.read.twice", first=earlier, second=entry))
        is_repeated = earlier is not None and after == before and change in self._entries
        if not is_repeated:
            self._entries.append(change)
        self._character = after
        self.understood[subject] = entry

    def close_with(self, change: CharacterChange[Any]) -> C:
        """Make a change that is no entry of its own, after all the entries."""
        self._character = change.apply(self._character)
        self._closing.append(change)
        return self._character

    def keep(self, *lines: str) -> None:
        """Add lines to the notes."""
        for line in lines:
            if note := " ".join(line.split()):
                self.notes.append(note)
                self._notes_length += len(note) + 1
        # Lines that the sheet already holds won't be added, and there can be as many again of those.
        if self._notes_length > 2 * limits.NOTES_LENGTH + 2:
            raise Refusal(Text("sheet.read.long-notes", count=limits.NOTES_LENGTH))

    def checkpoint(self) -> Callable[[], None]:
        """Return a function that takes back whatever is read from here on."""
        count = len(self._entries)
        before = self._character, dict(self.understood), self._was, [*self.doubts], [*self.problems]

        def undo() -> None:
            self._character, self.understood, self._was, self.doubts, self.problems = before
            del self._entries[count:]

        return undo

    def begin_entry(self, cursor: Cursor) -> list[Meaning]:
        """Take the name that begins an entry, if one is next, and return its meanings."""
        return self.openings.take(cursor)

    def read_any_entry(self, meanings: list[Meaning], cursor: Cursor, typed: str) -> None:
        """Read the entry whose name was just taken. `typed` is the whole line, unfolded."""
        kind, name, _ = meanings[0]
        # The grammar takes some entries whole, as one token.
        whole_entry = typed[slice(*span(cursor.last))]
        match kind:
            case "WEAPON":
                quoted.read_weapon(self, name, cursor)
            case "EFFECT":
                quoted.read_effect(self, name, whole_entry)
            case "PORTRAIT":
                quoted.read_portrait(self, whole_entry)
            case "SOURCE":
                sources.read_source(self, whole_entry)
            case "ATTRIBUTE_DAMAGE":
                sources.read_attribute_damage(self, cursor)
            case "COUNTER":
                counters.read_counter(self, name, cursor)
            case "QUOTED_COUNTER":
                counters.read_quoted_counter(self, whole_entry, cursor)
            case "COUNTERS":
                counters.read_named_counter(self, cursor)
            case "PARTIAL":
                self.write(AskForSkills(self.original.key, cursor.take_yes_or_no()))
            case "NO_NOTES":
                self._clears_notes = True
                self.understood["notes"] = Text("sheet.read.no-notes")
            case _:
                self.read_entry(meanings, cursor)


def named_in(text: str, names: Iterable[str]) -> frozenset[str]:
    """Return the names that bear on a text. In a short text they all do, since a slip may stand for any."""
    if len(text) <= _SHORT_TEXT:
        return frozenset(names)
    return frozenset(name for name in names if _run_together(name) in _run_together(text))


@lru_cache(maxsize=8)
def _run_together(text: str) -> str:
    return simplified("".join(phrase_key(text)))
