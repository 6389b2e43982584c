"""Tells the entries of one line from its notes, and from text whose figures would be lost among the notes."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from lark import Token

from bot.model.counters import counter_key
from bot.notation.folding import fold
from bot.notation.phrases import Lexicon, is_chinese, phrase_key, simplified
from bot.notation.postlexer import Meaning, span
from bot.sheet_text.cursor import SMALL_WORDS, VALUES, Cursor, cursor_over, filled_dots, folded_in_place
from bot.sheet_text.questions import Fix, Question, Span, Spellings
from bot.sheet_text.rule_words import rule_words
from bot.sheet_text.writing import out_of_quotes, trimmed, unquoted
from bot.text import Refusal, Text, choices
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_OPENING_LENGTH = 80
_LONGEST_OPENING = 8
_WORDS_IN_A_NAME = 3
_LENGTHS = ("speed", "height")
_SHORTEST_BARE_SLIP = 6
_SIGNS_IN_WORDS = {" x": "*", " X": "*", "乘": "*", "加": "+", "减": "-", "減": "-"}
_NEAREST_FIGURE = 40
_NOT_A_WORD = re.compile(r"[^\w ,.'!?。]|[0-9]")
_ONLY_WORDS = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'!?。])*")
# After any short label, more words in a row than a name has.
_SENTENCE = re.compile(
    r"(?:[^\W\d_]{1,12}(?: [A-Za-z]{1,12}){0,2}: ?)?(?:[\u3400-\u9fff]{7}|[A-Za-z']+ [A-Za-z']+ [A-Za-z']+,? [A-Za-z']+ |[\u3400-\u9fff]{2,6},[\u3400-\u9fff]{7})"
)
# Cells, and the entries that the grammar takes whole.
_NOT_PROSE = re.compile(
    r'[|｜\t=＝]|^ *(?i:name|character|姓名|portrait|[头頭]像|trait|item|特性 |物品|weapon|武器)|(?i:notes?|[备備][注註]):? ?["“]'
)


@cache
def _spellings(vocabulary: Lexicon[Meaning]) -> Spellings:
    """The names that take a figure, which no Specialty does."""
    meanings = ((each, vocabulary.find(each)) for each in vocabulary.spellings)
    return Spellings(each for each, meant in meanings if meant and meant.terminal != "SPECIALTY")


@cache
def _shortened(vocabulary: Lexicon[Meaning]) -> dict[str, list[str]]:
    """Attributes by their first three letters or their first character, as in `AGI 11` or `敏4`."""
    found: dict[str, dict[str, str]] = {}
    for each in vocabulary.spellings:
        meant = vocabulary.find(each)
        if meant and meant.terminal == "ATTRIBUTE":
            short = each[:1] if is_chinese(each) else each[:3]
            found.setdefault(short.casefold(), {}).setdefault(meant.name, each)
    return {short: [*spellings.values()] for short, spellings in found.items()}


class LineReader:
    """Reads one line at a time onto a sheet reader, and leaves each problem there with its span in the line."""

    def __init__(self, reader: "SheetReader[Any]", *, is_flat: bool) -> None:
        self._reader = reader
        self._flat = is_flat
        """Discord runs the lines of a paste together, so here a note can't take all the rest of its line."""
        self.has_quoted_notes = False
        self.unplaced: list[Span] = []
        """The parts of the last line that have a rule word and a figure, and are no entry."""
        self.text = self._folded = ""
        self._in_notes = False
        self._rated_here = False
        self._asides: list[Span] = []
        self._last_entry: tuple[int, int] = (0, 0)
        """The positions of its first token, and of the one after it."""

    def read(self, line: str, *, afresh: bool = False) -> None:
        """Reads a line. With `afresh`, the lines above have no bearing on it."""
        self.text, self.unplaced = line, []
        self._in_notes &= not afresh
        if not self._flat and self._is_prose(line):
            self._asides, self._in_notes = [(0, len(line))], True
            self._keep_asides()
            return
        self._folded = folded_in_place(line) + "\n"
        cursor = cursor_over(self._folded)
        self._rated_here, self._last_entry = False, (0, 0)
        while cursor:
            self._read_piece(cursor)
        if self._asides and not self._rated_here and not self._reader.problems:
            self._asides = [(0, len(line))]
        self._keep_asides()

    def _is_prose(self, line: str) -> bool:
        """Whether a line opens as only a sentence does. That is told without its tokens, which cost far more."""
        opening = fold(line[:_OPENING_LENGTH])
        found = _SENTENCE.match(opening) or (_ONLY_WORDS.fullmatch(line) and _ONLY_WORDS.match(opening))
        if not found or _NOT_PROSE.search(line):
            return False
        words = phrase_key(simplified(found[0]))[:_LONGEST_OPENING]
        lexicons = (*self._reader.openings, SMALL_WORDS["heading"])
        return not any(lexicon.opens(words) for lexicon in lexicons)

    def _keep_asides(self) -> None:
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
            self._rated_here = self.has_quoted_notes = True
            reader.keep(out_of_quotes(self.text[slice(*cursor.since(start))][note.index('"') :]))
        elif reader.understood and cursor.peek("CAPTION"):
            # Below the ratings it names a power or an item.
            self._read_aside(cursor)
        elif cursor.take("CAPTION"):
            caption = self.text[slice(*cursor.since(start))]
            reader.caption = unquoted(re.split("[:：=＝]", caption, maxsplit=1)[-1].strip("* "))
        elif cursor.peek("DOTS") and self._could_be_a_figure(cursor):
            self._read_aside(cursor)
        elif cursor.take("CELL", "DOTS") or _ornament(cursor):
            pass
        elif not self._read_entry(cursor) and not self._read_heading(cursor):
            self._read_aside(cursor)

    def _could_be_a_figure(self, cursor: Cursor) -> bool:
        """Whether dots that no entry took are more than a bullet, an ornament or the last figure drawn again."""
        dots = cursor.tokens[cursor.position]
        count, start = filled_dots(dots), self._last_entry[0]
        if not count or self._in_notes:
            return False
        if not self._rated_here:
            return len(cursor.tokens) == 1 and bool(self._reader.understood)
        is_bullet = len(dots.strip(" \ufe0f")) == 1
        return not is_bullet and str(count) not in cursor.tokens[start : cursor.position]

    def _read_heading(self, cursor: Cursor) -> bool:
        self._in_notes &= not cursor.is_at(SMALL_WORDS["specialties"])
        group = cursor.peek("GROUP")
        if group and not self._rated_here and SMALL_WORDS["heading"].find(group):
            return bool(cursor.next())
        return cursor.small_word("heading")

    def _read_entry(self, cursor: Cursor) -> bool:
        """Reads the entry that starts here. If there is none, returns False with nothing taken or changed."""
        reader, start = self._reader, cursor.position
        meanings = reader.begin_entry(cursor)
        # An inventory's `Pistol` is no Specialty.
        if not meanings or (self._in_notes and meanings[0].terminal == "SPECIALTY"):
            cursor.position = start
            return False
        kind, after_name, undo = meanings[0].terminal, cursor.scout(), reader.checkpoint()
        heads_notes = False
        try:
            reader.read_any_entry(meanings, cursor, self.text)
        except Refusal as refusal:
            undo()
            if self._is_blank(kind, after_name):
                cursor.position, heads_notes = after_name.position, kind != "SKILL"
                reader.read_blank(meanings[0])
            elif self._only_begins_like_one(kind, after_name) or (
                cursor.tokens[cursor.position - 1].type in VALUES and self._opens_a_sentence(start, cursor)
            ):
                cursor.position = start
                return False
            else:
                self._refuse(refusal, cursor, start)
        else:
            unit = _take_unit(cursor)
            if self._opens_a_sentence(start, cursor):
                undo()
                cursor.position = start
                return False
            if unit and not _suits(unit, meanings[0]):
                entry = cursor.typed(start, cursor.position - len(unit))
                undo()
                stray = Text("sheet.read.unreadable-after", word="".join(unit), after=entry)
                where = cursor.since(start)
                reader.problems.append((Question(stray, [Fix(where, entry)], is_slip=True), where))
            self._last_entry = start, cursor.position
        self._keep_asides()
        self._rated_here, self._in_notes = True, heads_notes
        return True

    def _is_blank(self, kind: str, after_name: Cursor) -> bool:
        """Whether a name's figure is left blank, as on a card that isn't filled in."""
        scout = after_name.scout()
        if kind in ("WEAPON", "EFFECT", "PORTRAIT", "QUOTED_COUNTER", "SOURCE") or after_name.at_figure:
            return False
        end = scout.since(scout.position - 1)[1]
        # Stars that close no Markdown are a rank.
        if (
            re.fullmatch(r"[ :]+\*+ ?", scout.gap.rstrip(",;|"))
            and "*" not in self._folded[max(0, end - 60) : end]
        ):
            return False
        cells = scout.skip("CELL")
        is_empty = not scout or _ornament(scout) or scout.is_at(self._reader.vocabulary)
        # A word in the very next cell stands where the figure should, unless it heads something else.
        is_passed = cells and (self._flat or cells > 1 or (scout.words() and ":" in scout.gap))
        if not (is_empty or is_passed):
            return False
        is_marked = after_name.gap.strip() or (not self._flat and (cells or self._in_notes))
        return bool(is_marked) or (kind == "SKILL" and not self._reader.revising)

    def _only_begins_like_one(self, kind: str, after_name: Cursor) -> bool:
        """Whether a rating's name opens other text, as in `Armor: a leather jacket` but not `STR lots`."""
        if kind in ("PORTRAIT", "QUOTED_COUNTER", "SOURCE"):
            return False
        if kind == "WEAPON":
            return not self._flat and "=" not in after_name.tokens[after_name.position - 1]
        scout = after_name.scout()
        if scout.skip("CELL") and kind in ("ATTRIBUTE", "SKILL") and after_name.peek("CELL") == "\t":
            return False
        words = 0 if scout.is_at(self._reader.vocabulary) else scout.words()
        if not words:
            return self._in_notes and not after_name.at_figure
        is_described = not self._flat and ":" in after_name.gap and kind not in ("ATTRIBUTE", "SKILL")
        is_longer_name = ":" in scout.gap or scout.peek(*VALUES) is not None
        return self._in_notes or is_described or (kind != "COUNTERS" and (words > 1 or is_longer_name))

    def _opens_a_sentence(self, start: int, cursor: Cursor) -> bool:
        """Whether an entry runs on into words, as in `Stealth 2 is needed`, `力量9也不止` and `gold 5k`."""
        scout, is_first = cursor.scout(), not start or cursor.tokens[start - 1].type in ("CELL", "OTHER")
        if not cursor.peek("WORD") or cursor.gap.strip() or self._reader.begin_entry(cursor.scout()):
            return False
        words = scout.words()
        if ":" in scout.gap or (words <= _WORDS_IN_A_NAME and scout.peek(*VALUES)):
            return False
        return (is_first and words > 1) or not (cursor.gap or is_chinese(cursor.tokens[cursor.position]))

    def _refuse(self, refusal: Refusal, cursor: Cursor, start: int) -> None:
        """Records a problem and skips to the next entry, so that every problem is named at once."""
        self._keep_asides()
        cursor.position = max(cursor.position, start + 1)
        while cursor.at_figure or (
            cursor and not cursor.peek("CELL") and not cursor.is_at(self._reader.vocabulary)
        ):
            if cursor.peek("WORD", "NOTE") and cursor.tokens[cursor.position - 1].type != "WORD":
                break
            cursor.skip("CELL")
            cursor.next()
        could_be_a_note = not isinstance(refusal, Question) or refusal.is_slip
        self._reader.problems.append((refusal, cursor.since(start) if could_be_a_note else None))

    def _read_aside(self, cursor: Cursor) -> None:
        start, first = cursor.position, cursor.tokens[cursor.position]
        if self._rated_here and not self._in_notes and _is_stray(first):
            last = [*self._reader.understood.values()][-1:] or [""]
            stray = Text("sheet.read.unreadable-after", word=clip(first, 40), after=last[0])
            # Kept as a note, it takes along the entry whose figure it puts in doubt.
            entry, after = self._last_entry
            follows = after and all(each.type in ("CELL", "OTHER") for each in cursor.tokens[after:start])
            self._last_entry = 0, 0
            cursor.next()
            self._refuse(Refusal(stray), cursor, entry if follows else start)
            return
        is_name = 0 < cursor.words() <= _WORDS_IN_A_NAME
        slip = self._slip(start, cursor) if is_name else None
        if slip:
            self._refuse(slip, cursor, start)
            return
        if not (is_name and self._ends_briefly(cursor)):
            cursor.position = start
            self._pass_prose(cursor)
        self._in_notes = first.type != "GROUP" or not self._rated_here
        begin, end = cursor.since(start)
        if self._flat and self._asides and ";" in self._folded[self._asides[0][1] : begin]:
            self._keep_asides()
        self._asides = [(self._asides[0][0] if self._asides else begin, end)]

    def _slip(self, start: int, cursor: Cursor) -> Question | None:
        """A question, if the unknown name just before the cursor looks misspelled."""
        name, scout = cursor.typed(start, cursor.position), cursor.scout()
        scout.take("GROUP")
        has_figure = scout.at_figure or re.search("[0-9]", cursor.peek("GROUP") or "")
        could_be_a_keyword = has_figure or len(name) >= _SHORTEST_BARE_SLIP
        slip = self._weapons_slip(start, cursor) if could_be_a_keyword else None
        if slip:
            return slip
        if not has_figure or SMALL_WORDS["biography"].find(name):
            return None
        if self._reader.vocabulary.find(name):
            return None
        if self._is_a_counter(name):
            return self._words_after_a_counter(start, cursor)
        # Any two Chinese words that share a character are a slip apart, so prose is left alone.
        is_among_notes = is_chinese(name) and self._in_notes and not self._rated_here
        if is_among_notes or (scout.at_figure and not self._ends_briefly(scout)):
            return None
        near = self._with_its_sign(name) or self._reader.slips(name) or self._near(name)
        return _near_miss(name, near, cursor.since(start)) if near else None

    def _weapons_slip(self, start: int, cursor: Cursor) -> Question | None:
        """A question about a slip such as the `pirece` of `weapon sword = Blade(Longswords) 2L, pirece 1`."""
        entry, after = self._last_entry
        if not after or cursor.tokens[entry].type != "WEAPON" or cursor.tokens[after:start] != [","]:
            return None
        name = cursor.typed(start, cursor.position)
        near = Spellings(self._reader.weapon_words).near(name)
        if not near or name.casefold() in near or self._near(name):
            return None
        return _near_miss(name, near, cursor.since(start))

    def _words_after_a_counter(self, start: int, cursor: Cursor) -> Question | None:
        """`gold+5 for the sword` may be a change with its reason, or only a note."""
        if not cursor.take(*VALUES) or not cursor or cursor.peek("CELL"):
            return None
        after = cursor.position
        while cursor and not cursor.peek("CELL"):
            cursor.next()
        entry, rest = cursor.typed(start, after), cursor.typed(after, cursor.position)
        sentence = Text("sheet.read.unreadable-after", word=clip(rest, 40), after=entry)
        return Question(sentence, [Fix(cursor.since(start), entry)], is_slip=True)

    def _with_its_sign(self, name: str) -> list[str]:
        """`gold*` for the start of `gold x2`, and `金币+` for that of `金币加5`."""
        reader = self._reader
        for spelled, sign in _SIGNS_IN_WORDS.items():
            stem = name.removesuffix(spelled)
            is_known = reader.vocabulary.find(stem) or self._is_a_counter(stem)
            if stem != name and is_known and reader.revising:
                return [stem + sign]
        return []

    def _is_a_counter(self, name: str) -> bool:
        held = self._reader.original.counters
        return counter_key(name, held) in held

    def _near(self, name: str) -> list[str]:
        vocabulary = self._reader.vocabulary
        shortened = _shortened(vocabulary).get(simplified(name.casefold()))
        return (
            shortened
            or _spellings(vocabulary).near(name)
            or Spellings(self._reader.original.counters).near(name)
        )

    def _ends_briefly(self, cursor: Cursor) -> bool:
        """Takes the rest of `age 24`, `政治:` or a cell's `Notes`, which leave the line open to ratings."""
        if not cursor.at_figure:
            return not cursor or cursor.peek("CELL") is not None
        cursor.skip("CELL")
        cursor.next()
        cursor.take("GROUP")
        scout = cursor.scout()
        is_another = scout.words() and (scout.peek(*VALUES) or ":" in scout.gap)
        return bool(not cursor or cursor.peek("CELL") or is_another or _ornament(cursor.scout()))

    def _pass_prose(self, cursor: Cursor) -> None:
        """Takes prose, which runs to the end of its line or its table cell."""
        start = span(cursor.next())[0]
        while cursor and cursor.peek("CELL") not in ("|", "\t") and not cursor.peek("NOTE"):
            if self._flat and self._resumes(cursor, start):
                return
            cursor.next()

    def _takes_a_rating(self, cursor: Cursor) -> bool:
        """Takes an attribute or a skill with its figure, if one is next."""
        meanings = cursor.phrase(self._reader.vocabulary)
        return bool(meanings and meanings[0].terminal in ("ATTRIBUTE", "SKILL") and cursor.take(*VALUES))

    def _resumes(self, cursor: Cursor, start: int) -> bool:
        """Whether a line break has been lost here, in prose that began at `start`."""
        if cell := cursor.peek("CELL"):
            so_far = self._folded[max(start, span(cell)[0] - _OPENING_LENGTH) : span(cell)[0]]
            return cell == ";" or not rule_words(self._reader.vocabulary).are_in(so_far)
        if not cursor.gap and cursor.peek("WORD") and cursor.tokens[cursor.position - 1].type == "WORD":
            return False
        at = span(cursor.tokens[cursor.position])[0]
        if not _NOT_A_WORD.search(self._folded, at, at + _NEAREST_FIGURE):
            return False
        scout, row = cursor.scout(), cursor.scout()
        is_captioned = cursor.gap.endswith(" ") and scout.phrase(self._reader.vocabulary) and ":" in scout.gap
        starts_a_row = ":" not in cursor.gap and all(
            self._takes_a_rating(row) and row.skip("CELL") < 2 for _ in range(3)
        )
        return bool(_ornament(cursor.scout()) or is_captioned or starts_a_row)


def _near_miss(typed: str, near: list[str], where: Span) -> Question:
    sentence = Text("sheet.read.near-miss", word=typed, near=choices(near))
    return Question(sentence, [Fix(where, each) for each in near], is_slip=True)


def _take_unit(cursor: Cursor) -> list[Token]:
    """Takes the `m` of `speed 12 m`, but not the `xp` of `gold 5 xp 20`."""
    scout = cursor.scout()
    if not scout.small_word("unit") or scout.at_figure or (scout.peek("WORD") and not scout.gap):
        return []
    start, cursor.position = cursor.position, scout.position
    return cursor.tokens[start : cursor.position]


def _suits(unit: list[Token], entry: Meaning) -> bool:
    """Whether a unit fits its entry. A counter has checked its own."""
    typed = "".join(unit)
    if SMALL_WORDS["rank-unit"].find(typed) or "COUNTER" in entry.terminal:
        return True
    is_a_length = any(word in entry.name for word in _LENGTHS)
    return is_a_length and SMALL_WORDS["metres"].find(typed) is not None


def _ornament(cursor: Cursor) -> bool:
    """Takes an emoji or a bullet, which say nothing between entries. Anything that could be arithmetic does."""
    token = cursor.peek("OTHER")
    return bool(token and not token.isascii() and cursor.next())


def _is_stray(token: Token) -> bool:
    """Whether a token after a rating could be part of that rating's figure."""
    return token.type in (*VALUES, "OTHER") or (token.type == "GROUP" and token.strip("()[]+- ").isdigit())
