"""Tells a misspelled entry from a note, and asks what was meant."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from bot.model.counters import counter_key
from bot.notation.lexicon import Lexicon, is_chinese, simplified
from bot.notation.postlexer import Meaning
from bot.sheet_text.cursor import SMALL_WORDS, VALUES, Cursor, take_end_of_field
from bot.sheet_text.questions import Fix, Question, Span, Spellings
from bot.sheet_text.rule_words import rated_spellings
from bot.text import Text, choices
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_SHORTEST_BARE_SLIP = 6
_SIGNS_IN_WORDS = {" x": "*", " X": "*", "乘": "*", "加": "+", "减": "-", "減": "-"}


def slip_question(
    reader: "SheetReader[Any]", cursor: Cursor, start: int, *, follows_a_weapon: bool, is_among_notes: bool
) -> Question | None:
    """Return a question if the unknown name between `start` and the cursor looks misspelled."""
    name = cursor.typed(start, cursor.position)
    ahead = cursor.lookahead()
    ahead.take("GROUP")
    has_figure = ahead.at_figure or re.search("[0-9]", cursor.peek("GROUP") or "")
    could_be_a_keyword = follows_a_weapon and (has_figure or len(name) >= _SHORTEST_BARE_SLIP)
    keywords = _near_keywords(reader, name) if could_be_a_keyword else []
    if keywords:
        return _near_miss(name, keywords, cursor.since(start))
    if not has_figure or SMALL_WORDS["biography"].find(name) or reader.vocabulary.find(name):
        return None
    if _is_a_counter(reader, name):
        return _words_after_a_counter(cursor, start)
    # Any two Chinese words that share a character are a slip apart, so prose is left alone.
    if is_among_notes and is_chinese(name):
        return None
    if ahead.at_figure and not take_end_of_field(ahead):
        return None
    near = _with_its_sign(reader, name) or reader.slips(name) or _near_names(reader, name)
    return _near_miss(name, near, cursor.since(start)) if near else None


def _near_miss(typed: str, near: list[str], where: Span) -> Question:
    sentence = Text("sheet.read.near-miss", word=typed, near=choices(near))
    return Question(sentence, [Fix(where, each) for each in near], is_slip=True)


def _near_keywords(reader: "SheetReader[Any]", name: str) -> list[str]:
    """Return `pierce` for the `pirece` of `weapon sword = Blade(Longswords) 2L, pirece 1`."""
    near = Spellings(reader.weapon_words).near(name)
    if not near or name.casefold() in near or _near_names(reader, name):
        return []
    return near


def _near_names(reader: "SheetReader[Any]", name: str) -> list[str]:
    """Return the ratings or counters that a name may be short for, or a slip for."""
    return (
        _attributes_by_abbreviation(reader.vocabulary).get(simplified(name.casefold()))
        or _rating_spellings(reader.vocabulary).near(name)
        or Spellings(reader.original.counters).near(name)
    )


def _words_after_a_counter(cursor: Cursor, start: int) -> Question | None:
    """Ask about `gold+5 for the sword`, which may be a change with its reason, or only a note."""
    if not cursor.take(*VALUES) or cursor.at_end_of_cell:
        return None
    after_figure = cursor.position
    while not cursor.at_end_of_cell:
        cursor.next()
    entry = cursor.typed(start, after_figure)
    rest = cursor.typed(after_figure, cursor.position)
    sentence = Text("sheet.read.unreadable-after", word=clip(rest, 40), after=entry)
    return Question(sentence, [Fix(cursor.since(start), entry)], is_slip=True)


def _with_its_sign(reader: "SheetReader[Any]", name: str) -> list[str]:
    """Return `gold*` for the start of `gold x2`, and `金币+` for that of `金币加5`."""
    if not reader.revising:
        return []
    for spelled, sign in _SIGNS_IN_WORDS.items():
        stem = name.removesuffix(spelled)
        if stem != name and (reader.vocabulary.find(stem) or _is_a_counter(reader, stem)):
            return [stem + sign]
    return []


def _is_a_counter(reader: "SheetReader[Any]", name: str) -> bool:
    held = reader.original.counters
    return counter_key(name, held) in held


@cache
def _rating_spellings(vocabulary: Lexicon[Meaning]) -> Spellings:
    return Spellings(rated_spellings(vocabulary))


@cache
def _attributes_by_abbreviation(vocabulary: Lexicon[Meaning]) -> dict[str, list[str]]:
    """Index the Attributes by their first three letters or first character, as in `AGI 11` or `敏4`."""
    found: dict[str, dict[str, str]] = {}
    for spelling in vocabulary.spellings:
        meaning = vocabulary.find(spelling)
        if meaning and meaning.terminal == "ATTRIBUTE":
            short = spelling[:1] if is_chinese(spelling) else spelling[:3]
            found.setdefault(short.casefold(), {}).setdefault(meaning.name, spelling)
    return {short: [*spellings.values()] for short, spellings in found.items()}
