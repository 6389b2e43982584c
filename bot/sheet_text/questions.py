"""What stops a draft being saved, and the ways to put it right."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot import limits
from bot.notation.lexicon import is_two_characters, one_character_off, phrase_key, simplified
from bot.sheet_text.spelling import in_quotes
from bot.text import Phrase, Reading, Refusal, Text, commas, sentences
from bot.text.markup import clip

Span = tuple[int, int]

MOST_NAMED = 8
"""How many of a draft's open lines are named. The rest are counted."""


class Fix(NamedTuple):
    """What to write in place of part of the text."""

    span: Span
    text: str
    label: Phrase = ""


class Question(Refusal):
    """A refusal that comes with the fixes to choose from."""

    def __init__(self, sentence: Phrase, fixes: Iterable[Fix], *, is_slip: bool = False) -> None:
        super().__init__(sentence)
        self.fixes = tuple(fixes)
        self.is_slip = is_slip
        """Whether it is about a misspelling, for which the first fix is the likeliest."""

    def copy(self) -> "Question":
        return Question(self.sentences[0], self.fixes, is_slip=self.is_slip)


class OpenLine(NamedTuple):
    """A part of a draft that has to be settled before it is saved."""

    span: Span
    typed: str
    refusal: Refusal | None = None
    """What is wrong with an entry. With None, it is only text whose figure found no place."""
    fixes: tuple[Fix, ...] = ()
    """The ways to settle it."""
    can_be_a_note: bool = True

    def moved(self, by: int) -> "OpenLine":
        """Return the same line, in a text that has `by` more characters before it."""
        fixes = tuple(fix._replace(span=(fix.span[0] + by, fix.span[1] + by)) for fix in self.fixes)
        return self._replace(span=(self.span[0] + by, self.span[1] + by), fixes=fixes)

    @property
    def is_slip(self) -> bool:
        return isinstance(self.refusal, Question) and self.refusal.is_slip

    @property
    def sentences(self) -> tuple[Phrase, ...]:
        if self.refusal:
            return self.refusal.sentences
        return (Text("draft.unplaced", typed=clip(self.typed, 120)),)


def two_readings(name: Phrase, typed: str, span: Span, change: str, value: str) -> Question:
    """Ask whether a figure such as the `- 1` of `STR - 1` changes the old one or replaces it."""
    sentence = Text("sheet.read.change-or-figure", name=name, typed=typed, change=change, value=value)
    return Question(sentence, [Fix(span, f" {answer}", (name, " ", answer)) for answer in (change, value)])


class Spellings:
    """Names that an unknown one may be a slip for."""

    def __init__(self, spellings: Iterable[str]) -> None:
        words = {spelling: phrase_key(spelling) for spelling in spellings}
        keys = {spelling: "".join(each) for spelling, each in words.items()}
        self._keys = {spelling: key for spelling, key in keys.items() if not _is_too_short(key)}
        self._by_word: dict[str, list[str]] = {}
        for spelling, each in words.items():
            for word in each:
                self._by_word.setdefault(word, []).append(spelling)

    def near(self, typed: str) -> list[str]:
        """Return the names that `typed` is a slip or two away from, or else those that it is a word of."""
        key = simplified("".join(phrase_key(typed)))
        if _is_too_short(key):
            return []
        if is_two_characters(key):
            return one_character_off("".join(phrase_key(typed)), self._keys)
        # Imported at the first slip, as in notation/suggestions.py.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        most_slips = 1 if len(key) < 8 else 2
        close = process.extract(key, self._keys, scorer=OSA.distance, score_cutoff=most_slips)
        if not close:
            return self._by_word.get(key, [])[:3]
        _, fewest_slips, _ = close[0]
        return [spelling for _, slips, spelling in close if slips == fewest_slips][:3]


def _is_too_short(key: str) -> bool:
    """Whether nearly anything is a slip away from a name."""
    return len(key) <= (2 if key.isascii() else 1)


def answers(lines: Sequence[OpenLine]) -> list[tuple[Phrase, list[Fix]]]:
    """Return a label and fixes for each answer to the first question. Each also mends every other slip."""
    questions = [line for line in lines if line.refusal and line.fixes]
    if not questions:
        return []
    first, *others = questions
    likeliest = {line.fixes[0].span: line.fixes[0] for line in others if line.is_slip}
    found = []
    for answer in first.fixes:
        fixes = [answer, *(fix for fix in likeliest.values() if fix.span != answer.span)]
        found.append((commas(fix.label or fix.text for fix in fixes), fixes))
    return found


def as_notes(lines: Sequence[OpenLine]) -> list[Fix]:
    return [Fix(line.span, f" note {in_quotes(line.typed)}") for line in lines if line.can_be_a_note]


def named_problems(lines: Sequence[OpenLine]) -> list[Phrase]:
    named: list[Phrase] = [*dict.fromkeys(sentences(line.sentences) for line in lines[:MOST_NAMED])]
    if len(lines) > MOST_NAMED:
        named.append(Text("draft.more-lines", count=len(lines) - MOST_NAMED))
    return named


def refusal_of(text: str, lines: Sequence[OpenLine]) -> Refusal:
    """Return the open lines as a refusal, for a command that shows no draft."""
    ways = answers(lines)
    if notes := as_notes(lines):
        ways.append((Text("sheet.read.keep-as-notes"), notes))
    short_ways = ways if len(text) <= limits.SHEET_BYTES else []
    readings = [Reading(mended(text, fixes), label=label, option="stats") for label, fixes in short_ways]
    return Refusal(*named_problems(lines), Text("sheet.read.not-saved"), readings=readings)


def mended(text: str, fixes: Iterable[Fix]) -> str:
    """Return a text with these fixes made. Of two that overlap, only the one that starts first is made."""
    parts, done = list[str](), 0
    for (start, end), written, _ in sorted(fixes, key=lambda fix: fix.span):
        if start >= done:
            parts += text[done:start], written
            done = end
    return "".join([*parts, text[done:]])
