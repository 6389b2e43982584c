"""What stops a sheet being saved, and the buttons that put it right."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot import limits
from bot.notation.phrases import phrase_key, simplified
from bot.sheet_text.writing import in_quotes
from bot.text import Phrase, Reading, Refusal, Text, commas

Span = tuple[int, int]


class Fix(NamedTuple):
    """What to write in place of part of the text."""

    span: Span
    text: str
    label: Phrase = ""


class Question(Refusal):
    def __init__(self, sentence: Phrase, fixes: Iterable[Fix], *, is_slip: bool = False) -> None:
        super().__init__(sentence)
        self.fixes = tuple(fixes)
        self.is_slip = is_slip
        """A misspelling, whose first fix is the likeliest."""


def two_readings(name: Phrase, typed: str, span: Span, *answers: str) -> Question:
    change, value = answers
    sentence = Text("sheet.read.change-or-figure", name=name, typed=typed, change=change, value=value)
    return Question(sentence, [Fix(span, f" {answer}", (name, " ", answer)) for answer in answers])


class Spellings:
    """Names that an unknown one may be a slip for."""

    def __init__(self, spellings: Iterable[str]) -> None:
        words = {spelling: phrase_key(spelling) for spelling in spellings}
        # Any two characters are a slip away from each one of them.
        self._keys = {each: key for each in words if len(key := "".join(words[each])) > 1 + key.isascii()}
        self._holding: dict[str, list[str]] = {}
        for spelling, each in words.items():
            for word in each:
                self._holding.setdefault(word, []).append(spelling)

    def near(self, typed: str) -> list[str]:
        """Those that it is a slip or two away from, or else those that it is a word of."""
        key = simplified("".join(phrase_key(typed)))
        if len(key) <= 1 + key.isascii():
            return []
        close = process.extract(key, self._keys, scorer=OSA.distance, score_cutoff=1 if len(key) < 8 else 2)
        return ([each for _, slips, each in close if slips == close[0][1]] or self._holding.get(key, []))[:3]


def refusal_of(text: str, problems: Sequence[tuple[Refusal, Span | None]]) -> Refusal:
    """Names them all. Each has the span that could be kept as a note instead, if any."""
    questions = [problem for problem, _ in problems if isinstance(problem, Question)]
    others = [each.fixes[0] for each in questions[1:] if each.is_slip]
    answers = [[fix, *others] for each in questions[:1] for fix in each.fixes]
    readings = [(fixes, commas(fix.label or fix.text for fix in fixes)) for fixes in answers]
    if notes := [Fix(span, f" note {in_quotes(text[slice(*span)])}") for _, span in problems if span]:
        readings.append((notes, Text("sheet.read.keep-as-notes")))
    fixed = [Reading(_fixed(text, fixes), label=label, option="stats") for fixes, label in readings]
    return Refusal(
        *dict.fromkeys(sentence for problem, _ in problems for sentence in problem.sentences),
        Text("sheet.read.not-saved"),
        readings=[reading for reading in fixed if len(reading.text) <= limits.SHEET_BYTES],
    )


def _fixed(text: str, fixes: Sequence[Fix]) -> str:
    for (start, end), written, _ in sorted(fixes, key=lambda fix: fix.span, reverse=True):
        text = text[:start] + written + text[end:]
    return text
