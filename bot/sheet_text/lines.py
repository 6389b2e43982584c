"""Sorts one line into entries, notes, and text whose figures would be lost among the notes."""

import re
from typing import TYPE_CHECKING, Any

from lark import Token

from bot.notation.lexicon import is_chinese, phrase_key, simplified
from bot.notation.normalize import fold
from bot.notation.postlexer import Meaning, span
from bot.sheet_text.cursor import (
    SMALL_WORDS,
    VALUES,
    Cursor,
    cursor_over,
    filled_dots,
    folded_in_place,
    take_end_of_field,
    take_ornament,
)
from bot.sheet_text.questions import Fix, Question, Span
from bot.sheet_text.rule_words import rule_words
from bot.sheet_text.slips import slip_question
from bot.sheet_text.spelling import out_of_quotes, trimmed, unquoted
from bot.text import Refusal, Text
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_OPENING_LENGTH = 80
_LONGEST_OPENING = 8
_WORDS_IN_A_NAME = 3
_LENGTHS = ("speed", "height")
_NEAREST_FIGURE = 40
_NOT_A_WORD = re.compile(r"[^\w ,.'!?。]|[0-9]")
_ONLY_WORDS = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'!?。])*")
# More words in a row than any name has.
_SENTENCE = re.compile(
    r"(?:[^\W\d_]{1,12}(?: [A-Za-z]{1,12}){0,2}: ?)?"  # Any short label, and then:
    r"(?:[\u3400-\u9fff]{7}"  # seven Chinese characters,
    r"|[A-Za-z']+ [A-Za-z']+ [A-Za-z']+,? [A-Za-z']+ "  # four English words,
    r"|[\u3400-\u9fff]{2,6},[\u3400-\u9fff]{7})"  # or a short Chinese clause and a long one.
)
_NOT_PROSE = re.compile(
    r"[|｜\t=＝]"  # A table's cells, or a definition
    r"|^ *(?i:name|character|姓名|portrait|[头頭]像|trait|item|特性 |物品|weapon|武器)"  # An entry taken whole
    r'|(?i:notes?|[备備][注註]):? ?["“]'  # A quoted note
)
_NEVER_BLANK = ("WEAPON", "EFFECT", "PORTRAIT", "QUOTED_COUNTER", "SOURCE")
_RATINGS = ("ATTRIBUTE", "SKILL")


class LineReader:
    """Reads one line at a time onto a sheet reader, and leaves each problem there with its span in the line.

    An *aside* is a run of text that is no entry. It becomes a note, unless it has a figure beside a rule word.
    """

    def __init__(self, reader: "SheetReader[Any]", *, is_flat: bool) -> None:
        self._reader = reader
        self._is_flat = is_flat
        """Whether the whole text is one line. Discord joins a paste's lines, so entries may follow a note."""
        self.has_quoted_notes = False
        self.unplaced: list[Span] = []
        """The parts of the last line that have a rule word and a figure, and are no entry."""
        self.text = ""
        self._folded = ""
        self._in_notes = False
        """Whether the latest text was a note, in which case what follows is likely to be one too."""
        self._has_entry = False
        """Whether this line has had an entry."""
        self._asides: list[Span] = []
        self._last_entry: tuple[int, int] = (0, 0)
        """The positions of the latest entry's first token, and of the token after its last."""

    def read(self, line: str, *, afresh: bool = False) -> None:
        """Read a line. With `afresh`, the lines above have no bearing on it."""
        self.text = line
        self.unplaced = []
        if afresh:
            self._in_notes = False
        if not self._is_flat and self._is_prose(line):
            self._in_notes = True
            self._asides = [(0, len(line))]
            self._keep_asides()
            return
        self._folded = folded_in_place(line) + "\n"
        self._has_entry = False
        self._last_entry = 0, 0
        cursor = cursor_over(self._folded)
        while cursor:
            self._read_piece(cursor)
        if self._asides and not self._has_entry and not self._reader.problems:
            self._asides = [(0, len(line))]
        self._keep_asides()

    def _is_prose(self, line: str) -> bool:
        """Whether a line opens as only a sentence does. This is far cheaper than finding its tokens."""
        opening = fold(line[:_OPENING_LENGTH])
        found = _SENTENCE.match(opening)
        if not found and _ONLY_WORDS.fullmatch(line):
            found = _ONLY_WORDS.match(opening)
        if not found or _NOT_PROSE.search(line):
            return False
        words = phrase_key(simplified(found[0]))[:_LONGEST_OPENING]
        lexicons = (*self._reader.openings.lexicons, SMALL_WORDS["heading"])
        return not any(lexicon.opens(words) for lexicon in lexicons)

    def _keep_asides(self) -> None:
        """Add the pending asides to the notes, or to `unplaced` if a figure would be lost there."""
        for start, end in self._asides:
            typed = trimmed(self.text[start:end])
            if rule_words(self._reader.vocabulary).are_in(typed) or (self._reader.is_export and typed):
                at = self.text.index(typed, start)
                self.unplaced.append((at, at + len(typed)))
            else:
                self._reader.keep(typed)
        self._asides = []

    def _read_piece(self, cursor: Cursor) -> None:
        reader, start = self._reader, cursor.position
        if note := cursor.take("NOTE"):
            self._keep_asides()
            self._has_entry = True
            self.has_quoted_notes = True
            typed = self.text[slice(*span(note))]
            reader.keep(out_of_quotes(typed[note.index('"') :]))
        elif reader.understood and cursor.peek("CAPTION"):
            # Below the ratings, `Name:` names a power or an item.
            self._read_aside(cursor)
        elif cursor.take("CAPTION"):
            caption = self.text[slice(*cursor.since(start))]
            reader.caption = unquoted(re.split("[:：=＝]", caption, maxsplit=1)[-1].strip("* "))
        elif cursor.peek("DOTS") and self._could_be_a_figure(cursor):
            self._read_aside(cursor)
        elif cursor.take("CELL", "DOTS") or take_ornament(cursor):
            pass
        elif not self._read_entry(cursor) and not self._read_heading(cursor):
            self._read_aside(cursor)

    def _could_be_a_figure(self, cursor: Cursor) -> bool:
        """Whether dots that no entry took are more than a bullet, an ornament or the last figure drawn again."""
        dots = cursor.tokens[cursor.position]
        count, start = filled_dots(dots), self._last_entry[0]
        if not count or self._in_notes:
            return False
        if not self._has_entry:
            return len(cursor.tokens) == 1 and bool(self._reader.understood)
        is_bullet = len(dots.strip(" \ufe0f")) == 1
        return not is_bullet and str(count) not in cursor.tokens[start : cursor.position]

    def _read_heading(self, cursor: Cursor) -> bool:
        if cursor.is_at(SMALL_WORDS["specialties"]):
            self._in_notes = False
        group = cursor.peek("GROUP")
        if group and not self._has_entry and SMALL_WORDS["heading"].find(group):
            cursor.next()
            return True
        return cursor.take_small_word("heading")

    def _read_entry(self, cursor: Cursor) -> bool:
        """Read the entry that starts here. If there is none, return False with nothing taken or changed."""
        start = cursor.position
        meanings = self._reader.begin_entry(cursor)
        # An inventory's `Pistol` is no Specialty.
        has_a_name = bool(meanings) and not (self._in_notes and meanings[0].terminal == "SPECIALTY")
        if has_a_name and self._read_after_name(meanings, cursor, start):
            self._keep_asides()
            self._has_entry = True
            return True
        cursor.position = start
        return False

    def _read_after_name(self, meanings: list[Meaning], cursor: Cursor, start: int) -> bool:
        """Read the rest of an entry. Return False if its name turns out to begin other text."""
        after_name = cursor.lookahead()
        undo = self._reader.checkpoint()
        try:
            self._reader.read_any_entry(meanings, cursor, self.text)
        except Refusal as refusal:
            undo()
            return self._settle_refusal(refusal, meanings[0], cursor, start, after_name)
        unit = _take_unit(cursor)
        if self._opens_a_sentence(start, cursor):
            undo()
            return False
        if unit and not _suits(unit, meanings[0]):
            undo()
            self._ask_about_unit(unit, cursor, start)
        self._last_entry = start, cursor.position
        self._in_notes = False
        return True

    def _settle_refusal(
        self, refusal: Refusal, name: Meaning, cursor: Cursor, start: int, after_name: Cursor
    ) -> bool:
        """Treat a refused entry as a blank or as a problem. Return False if it is only text."""
        # Any words that the entry took on the way to its figure are its own, as in `Crafts-Cooking 20`.
        took_a_figure = cursor.position > after_name.position and cursor.last.type in VALUES
        if not took_a_figure and self._is_blank(name.terminal, after_name):
            cursor.advance_to(after_name)
            self._reader.read_blank(name)
            # A bare `Armor:` heads a description.
            self._in_notes = name.terminal != "SKILL"
            return True
        if not took_a_figure and self._begins_other_text(name.terminal, after_name):
            return False
        if cursor.last.type in VALUES and self._opens_a_sentence(start, cursor):
            return False
        self._refuse(refusal, cursor, start)
        self._in_notes = False
        return True

    def _ask_about_unit(self, unit: list[Token], cursor: Cursor, start: int) -> None:
        entry = cursor.typed(start, cursor.position - len(unit))
        sentence = Text("sheet.read.unreadable-after", word="".join(unit), after=entry)
        where = cursor.since(start)
        self._reader.problems.append((Question(sentence, [Fix(where, entry)], is_slip=True), where))

    def _is_blank(self, kind: str, after_name: Cursor) -> bool:
        """Whether a name's figure is left blank, as on a card that isn't filled in."""
        if kind in _NEVER_BLANK or after_name.at_figure or self._is_ranked_in_stars(after_name):
            return False
        ahead = after_name.lookahead()
        cells = ahead.skip("CELL")
        is_empty = not ahead or take_ornament(ahead) or ahead.is_at(self._reader.vocabulary)
        # A word in the very next cell stands where the figure should, unless it heads something else.
        is_passed = cells and (self._is_flat or cells > 1 or (ahead.take_words() and ":" in ahead.gap))
        if not (is_empty or is_passed):
            return False
        is_marked = after_name.gap.strip() or (not self._is_flat and (cells or self._in_notes))
        return bool(is_marked) or (kind == "SKILL" and not self._reader.revising)

    def _is_ranked_in_stars(self, after_name: Cursor) -> bool:
        """Whether stars that close no Markdown follow a name, as in `Stealth: ***`."""
        if not re.fullmatch(r"[ :]+\*+ ?", after_name.gap.rstrip(",;|")):
            return False
        _, end = span(after_name.last)
        return "*" not in self._folded[max(0, end - 60) : end]

    def _begins_other_text(self, kind: str, after_name: Cursor) -> bool:
        """Whether a rating's name opens other text, as in `Armor: a leather jacket` but not `STR lots`."""
        if kind in ("PORTRAIT", "QUOTED_COUNTER", "SOURCE"):
            return False
        if kind == "WEAPON":
            return not self._is_flat and "=" not in after_name.last
        ahead = after_name.lookahead()
        if ahead.skip("CELL") and kind in _RATINGS and after_name.peek("CELL") == "\t":
            return False
        words = 0 if ahead.is_at(self._reader.vocabulary) else ahead.take_words()
        if not words:
            return self._in_notes and not after_name.at_figure
        is_described = not self._is_flat and ":" in after_name.gap and kind not in _RATINGS
        is_longer_name = ":" in ahead.gap or ahead.peek(*VALUES) is not None
        return self._in_notes or is_described or (kind != "COUNTERS" and (words > 1 or is_longer_name))

    def _opens_a_sentence(self, start: int, cursor: Cursor) -> bool:
        """Whether an entry runs on into words, as in `Stealth 2 is needed`, `力量9也不止` and `gold 5k`."""
        if not cursor.peek("WORD") or cursor.gap.strip() or self._reader.begin_entry(cursor.lookahead()):
            return False
        ahead = cursor.lookahead()
        words = ahead.take_words()
        if ":" in ahead.gap or (words <= _WORDS_IN_A_NAME and ahead.peek(*VALUES)):
            return False
        opens_its_cell = start == 0 or cursor.tokens[start - 1].type in ("CELL", "OTHER")
        letters_touch_figure = not cursor.gap and not is_chinese(cursor.tokens[cursor.position])
        return (opens_its_cell and words > 1) or letters_touch_figure

    def _refuse(self, refusal: Refusal, cursor: Cursor, start: int) -> None:
        """Record a problem and skip to the next entry, so that every problem is named at once."""
        self._keep_asides()
        cursor.position = max(cursor.position, start + 1)
        while cursor.at_figure or not (cursor.at_end_of_cell or cursor.is_at(self._reader.vocabulary)):
            if cursor.peek("WORD", "NOTE") and cursor.last.type != "WORD":
                break
            cursor.skip("CELL")
            cursor.next()
        could_be_a_note = not isinstance(refusal, Question) or refusal.is_slip
        where = cursor.since(start) if could_be_a_note else None
        self._reader.problems.append((refusal, where))

    def _read_aside(self, cursor: Cursor) -> None:
        """Read text that is no entry: a stray figure, a misspelled entry, a short field or prose."""
        start = cursor.position
        first = cursor.tokens[start]
        if self._has_entry and not self._in_notes and _is_stray(first):
            self._refuse_stray(cursor)
            return
        is_name = 0 < cursor.take_words() <= _WORDS_IN_A_NAME
        slip = self._slip(start, cursor) if is_name else None
        if slip:
            self._refuse(slip, cursor, start)
            return
        if not (is_name and take_end_of_field(cursor)):
            cursor.position = start
            self._pass_prose(cursor)
        self._in_notes = first.type != "GROUP" or not self._has_entry
        self._add_aside(*cursor.since(start))

    def _add_aside(self, start: int, end: int) -> None:
        """Extend the pending aside. In a flat text, a semicolon begins a new one."""
        if self._asides:
            pending_start, pending_end = self._asides[0]
            if self._is_flat and ";" in self._folded[pending_end:start]:
                self._keep_asides()
            else:
                start = pending_start
        self._asides = [(start, end)]

    def _refuse_stray(self, cursor: Cursor) -> None:
        """Refuse a figure or a mark that follows an entry, such as the 4 of `STR 3 4`."""
        start = cursor.position
        latest = next(reversed(self._reader.understood.values()), "")
        refusal = Refusal(Text("sheet.read.unreadable-after", word=clip(cursor.next(), 40), after=latest))
        entry_start, entry_end = self._last_entry
        # Kept as a note, the stray takes along the entry whose figure it puts in doubt.
        if entry_end and all(token.type in ("CELL", "OTHER") for token in cursor.tokens[entry_end:start]):
            start = entry_start
        self._last_entry = 0, 0
        self._refuse(refusal, cursor, start)

    def _slip(self, start: int, cursor: Cursor) -> Question | None:
        entry_start, entry_end = self._last_entry
        was_a_weapon = entry_end > 0 and cursor.tokens[entry_start].type == "WEAPON"
        return slip_question(
            self._reader,
            cursor,
            start,
            follows_a_weapon=was_a_weapon and cursor.tokens[entry_end:start] == [","],
            is_among_notes=self._in_notes and not self._has_entry,
        )

    def _pass_prose(self, cursor: Cursor) -> None:
        """Take prose, which runs to the end of its line or its table cell."""
        start = span(cursor.next())[0]
        while cursor and cursor.peek("CELL") not in ("|", "\t") and not cursor.peek("NOTE"):
            if self._is_flat and self._is_a_lost_break(cursor, start):
                return
            cursor.next()

    def _starts_a_row(self, cursor: Cursor) -> bool:
        """Whether three Attributes or Skills are next, each with its figure."""
        ahead = cursor.lookahead()
        for _ in range(3):
            meanings = ahead.take_phrase(self._reader.vocabulary)
            is_rated = meanings and meanings[0].terminal in _RATINGS and ahead.take(*VALUES)
            if not is_rated or ahead.skip("CELL") > 1:
                return False
        return True

    def _is_a_lost_break(self, cursor: Cursor, start: int) -> bool:
        """Whether a line break has been lost here, in prose that began at `start`."""
        if cell := cursor.peek("CELL"):
            so_far = self._folded[max(start, span(cell)[0] - _OPENING_LENGTH) : span(cell)[0]]
            return cell == ";" or not rule_words(self._reader.vocabulary).are_in(so_far)
        if not cursor.gap and cursor.peek("WORD") and cursor.last.type == "WORD":
            return False
        at = span(cursor.tokens[cursor.position])[0]
        if not _NOT_A_WORD.search(self._folded, at, at + _NEAREST_FIGURE):
            return False
        ahead = cursor.lookahead()
        is_labelled = (
            cursor.gap.endswith(" ") and ahead.take_phrase(self._reader.vocabulary) and ":" in ahead.gap
        )
        if is_labelled or take_ornament(cursor.lookahead()):
            return True
        return ":" not in cursor.gap and self._starts_a_row(cursor)


def _take_unit(cursor: Cursor) -> list[Token]:
    """Take the `m` of `speed 12 m`, but not the `xp` of `gold 5 xp 20`."""
    ahead = cursor.lookahead()
    if not ahead.take_small_word("unit") or ahead.at_figure or (ahead.peek("WORD") and not ahead.gap):
        return []
    start, cursor.position = cursor.position, ahead.position
    return cursor.tokens[start : cursor.position]


def _suits(unit: list[Token], entry: Meaning) -> bool:
    """Whether a unit fits its entry. A counter has checked its own."""
    typed = "".join(unit)
    if SMALL_WORDS["rank-unit"].find(typed) or "COUNTER" in entry.terminal:
        return True
    is_a_length = any(word in entry.name for word in _LENGTHS)
    return is_a_length and SMALL_WORDS["metres"].find(typed) is not None


def _is_stray(token: Token) -> bool:
    """Whether a token after a rating could be part of that rating's figure."""
    return token.type in (*VALUES, "OTHER") or (token.type == "GROUP" and token.strip("()[]+- ").isdigit())
