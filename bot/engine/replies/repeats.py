"""Merges the lines of a long list that differ only in whom they are about. The journal keeps every line."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from bot.store.records import Role, StoredLine
from bot.text import Phrase, Text
from bot.text.lists import numbered
from bot.text.wording import as_json

MOST_UNFOLDED = 12


def folded(lines: list[StoredLine]) -> list[StoredLine]:
    if len(lines) <= MOST_UNFOLDED:
        return lines
    kept: list[StoredLine] = []
    for are_results, group in groupby(lines, _is_a_result):
        run = [*group]
        kept += _fold(run) if are_results and len(run) > MOST_UNFOLDED else run
    return kept


def _is_a_result(line: StoredLine) -> bool:
    return line.role in (Role.LINE, Role.ROW) and _subject(line.phrase) is not None


def _fold(run: list[StoredLine]) -> Iterator[StoredLine]:
    alike: dict[str, list[StoredLine]] = {}
    for line in run:
        anonymous = _with_subject(line.phrase, _subject(line.phrase), "")
        alike.setdefault(repr(anonymous), []).append(line)
    for same in alike.values():
        names = [_subject(line.phrase) or "" for line in same]
        if len(names) == 1 or len(set(names)) < len(names):
            # The same thing twice to one character has to be seen twice.
            yield from same
        else:
            each = Text("list.each", names=numbered(names))
            yield StoredLine(same[0].role, _with_subject(same[0].phrase, names[0], each))


def _subject(phrase: Any) -> str | None:
    """Return a phrase's first argument called `who`. A phrase from the journal has dicts for its texts."""
    match phrase:
        case str():
            return None
        case Text():
            return _subject(phrase.arguments)
        case {"who": str(name)}:
            return name
        case dict():
            return _subject([*phrase.values()])
        case tuple() | list():
            return next(filter(None, map(_subject, phrase)), None)
    return None


def _with_subject(phrase: Any, old: str | None, new: Phrase) -> Any:
    """Return the phrase with `new` in place of each `who` argument that is `old`."""
    match phrase:
        case Text():
            return _with_subject(as_json(phrase), old, new)
        case dict():
            return {
                name: new if (name, each) == ("who", old) else _with_subject(each, old, new)
                for name, each in phrase.items()
            }
        case tuple() | list():
            return [_with_subject(part, old, new) for part in phrase]
    return phrase
