"""Reads a whole text into a draft: what is understood, and the lines that are still open."""

from typing import TYPE_CHECKING, Any, Literal

from bot import limits
from bot.model.sources import REMINDER, Grant
from bot.sheet_text import rewrites
from bot.sheet_text.lines import LineReader
from bot.sheet_text.passages import Described, Entries, Note, Ordinary, Passage, Remark, Unplaced
from bot.sheet_text.questions import MOST_NAMED, Fix, OpenLine, Question, Span, mended
from bot.sheet_text.rule_words import rule_words
from bot.sheet_text.sources import SetSource
from bot.sheet_text.spelling import in_quotes
from bot.sheet_text.tables import as_lines
from bot.text import Refusal, Text
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_MOST_OPEN = 300
_MOST_SUGGESTED = 5
_LONGEST_LABEL = 20


class Drafter:
    """Sends a text through its game's layout or else line by line, and gathers the open lines."""

    def __init__(self, reader: "SheetReader[Any]") -> None:
        self._reader = reader
        self._lines = LineReader(reader, is_flat=False)
        self.text = ""
        """What was read, with its tables set out as lines. The open lines' spans are of this."""
        self.open_lines: list[OpenLine] = []

    @property
    def has_quoted_notes(self) -> bool:
        return self._lines.has_quoted_notes

    def read(self, text: str, most: int) -> None:
        reader = self._reader
        if reader.is_export:
            self._read_lines(text.split("\n"), most)
            return
        text = rewrites.unescaped(text)
        if layout := reader.layout(text):
            self.text = layout.text
            for passage in layout.passages:
                self._read_passage(passage)
        else:
            lines = rewrites.rejoined(as_lines(text).split("\n"), reader.vocabulary)
            self._read_lines(lines, most)

    def _read_lines(self, lines: list[str], most: int) -> None:
        reader, restated, start = self._reader, [], 0
        self._lines = LineReader(reader, is_flat=len(lines) == 1)
        for typed in lines:
            line = typed if reader.is_export else reader.restated(rewrites.in_pairs(typed, reader.vocabulary))
            restated.append(line)
            if start + len(line) > most:
                raise Refusal(Text("sheet.read.too-long", most=most // 1000))
            self._read_line(line, start)
            start += len(line) + 1
        self.text = "\n".join(restated)

    def _read_line(self, line: str, start: int, *, afresh: bool = False) -> None:
        self._lines.read(line, afresh=afresh)
        opened = [self._unplaced(span, line[slice(*span)]) for span in self._lines.unplaced]
        for refusal, span in self._reader.take_problems():
            where = span or (0, len(line))
            opened.append(OpenLine(where, line[slice(*where)], refusal, _fixes_of(refusal), span is not None))
        self.open_lines += (each.moved(start) for each in sorted(opened, key=lambda each: each.span))
        if len(self.open_lines) > _MOST_OPEN:
            raise Refusal(Text("draft.too-many-lines", most=_MOST_OPEN), *self.open_lines[0].sentences)

    def _read_passage(self, passage: Passage) -> None:
        match passage:
            case Ordinary(span):
                self._read_line(self.text[slice(*span)], span[0], afresh=True)
            case Entries(span, entries):
                self._read_entries(span, entries)
            case Described():
                self._describe(passage)
            case Note(text):
                self._reader.keep(text)
            case Unplaced(span, fixes):
                opened = self._unplaced(span, self.text[slice(*span)])
                self.open_lines.append(opened._replace(fixes=fixes or opened.fixes))
            case Remark(phrase):
                self._reader.doubts.append(phrase)

    def _read_entries(self, span: Span, entries: str) -> None:
        """Read a passage's entries. If one is refused, the open line is the text that they stand for."""
        self._lines.read(entries, afresh=True)
        problems = [refusal for refusal, _ in self._reader.take_problems()]
        if (problems or self._lines.unplaced) and span not in (line.span for line in self.open_lines[-1:]):
            refusal = problems[0] if problems else None
            fixes = _fixes_of(refusal)
            whole = tuple(Fix(span, mended(entries, [fix]), fix.label or fix.text) for fix in fixes)
            self.open_lines.append(OpenLine(span, self.text[slice(*span)], refusal, whole))

    def _describe(self, described: Described) -> None:
        """Add a described trait or item. One that doesn't fit on the sheet is kept as a note."""
        reader = self._reader
        name = " ".join(described.name.split())
        text = " ".join(described.text.split())
        held = reader.so_far.source(name)
        if held and not text:
            return
        reminders = _reminders(text, described.scopes)
        is_taken = held is not None and (bool(held.grants) or held.kind == "item")
        is_full = len(reader.so_far.sources) >= limits.SOURCES - limits.WEAPONS
        is_too_long = len(name) > limits.NAME_LENGTH or len(reminders) > limits.GRANTS
        if held or is_full:
            reader.keep_personal()
        if not (is_taken or is_full or is_too_long):
            kind: Literal["trait", "item"] = "item" if described.is_item and not held else "trait"
            reader.write(SetSource(reader.original.key, kind, name, reminders, in_a_text=True), part=text[:1])
        elif not held or held.grants != reminders:
            reader.keep(f"{name}：{text}" if text else name)

    def _unplaced(self, span: Span, typed: str) -> OpenLine:
        """Return an open line for text whose figure found no place. Every fix on offer keeps the words too."""
        if len(self.open_lines) >= MOST_NAMED:
            return OpenLine(span, typed)
        note = f"note {in_quotes(typed)}"
        found = rule_words(self._reader.vocabulary).beside_figures(typed)
        pairs = list(dict.fromkeys(found))[:_MOST_SUGGESTED]
        fixes = [Fix(span, f"; {word} {figure}; {note}", f"{word} {figure}") for word, figure in pairs]
        if len(typed) <= limits.REMINDER_LENGTH:
            name = clip(typed.replace("：", ":").partition(":")[0], _LONGEST_LABEL)
            trait = f"; trait {in_quotes(name)} = {in_quotes(typed)};"
            fixes.append(Fix(span, trait, Text("draft.a-trait")))
        return OpenLine(span, typed, fixes=(*fixes, Fix(span, f" {note}", Text("draft.a-note"))))


def _reminders(text: str, scopes: tuple[str, ...]) -> tuple[Grant, ...]:
    """Cut a text into reminders of the greatest length allowed, under each scope."""
    length = limits.REMINDER_LENGTH
    parts = [text[start : start + length].strip() for start in range(0, len(text), length)]
    return tuple(Grant(REMINDER, scope, text=part) for scope in scopes or ("",) for part in parts)


def _fixes_of(refusal: Refusal | None) -> tuple[Fix, ...]:
    return refusal.fixes if isinstance(refusal, Question) else ()
