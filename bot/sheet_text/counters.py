"""Reads a counter: `arrows 12/20`, `gold+5`, `counter psi RES+COM rest`, `counter luck none`."""

import re
from typing import TYPE_CHECKING, Any

from lark import Token
from msgspec.structs import replace

from bot import limits
from bot.model.character import Counter
from bot.model.counters import counter_key, counter_name
from bot.notation.postlexer import span
from bot.sheet_text.cursor import SMALL_WORDS, VALUES, Cursor
from bot.text import Refusal, Text

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_HIGHEST = 10**limits.DIGITS - 1
_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}([,.][0-9]{3}){1,3}(?![0-9])")


def read_named_counter(reader: "SheetReader[Any]", cursor: Cursor) -> None:
    """After the word `counter`. The name runs to the figure, or failing one, to `none` or an attribute."""
    start, scout = cursor.position, cursor.scout()
    scout.skip("WORD")
    while cursor.take("WORD"):
        if not scout.peek(*VALUES) and (
            cursor.is_at(SMALL_WORDS["none"]) or _attributes(reader, cursor.scout())
        ):
            break
    if cursor.position == start or len(name := cursor.typed(start, cursor.position)) > limits.NAME_LENGTH:
        raise Refusal(Text("sheet.read.counter-name"))
    read_counter(reader, counter_key(name), cursor)


def read_counter(reader: "SheetReader[Any]", key: str, cursor: Cursor) -> None:
    who = reader.character
    if cursor.small_word("none"):
        reader.character = replace(who, counters={k: each for k, each in who.counters.items() if k != key})
        reader.note(f"counter {key}", Text("sheet.read.dropped", name=counter_name(key)))
        return
    old = who.counters.get(key, Counter(0))
    cursor.skip("CELL")
    is_change = bool(cursor.peek("SIGNED")) and reader.revising
    counter = _figures(reader, key, old, cursor)
    counter = replace(counter, rests=_rests(cursor) or counter.rests)
    if is_change and (most := who.most_of(counter)) is not None:
        counter = replace(counter, value=min(counter.value, max(most, old.value)))
    if counter.most is not None and counter.value > counter.most:
        raise Refusal(
            Text("sheet.read.over-most", name=counter_name(key), value=counter.value, most=counter.most)
        )
    if counter.rests and counter.most is None and not counter.most_from:
        raise Refusal(Text("sheet.read.rest-needs-most", name=counter_name(key)))
    reader.character = replace(who, counters=who.counters | {key: counter})
    if len(reader.character.counters) > limits.COUNTERS:
        raise Refusal(Text("sheet.read.many-counters", most=limits.COUNTERS))
    was = f"{old.value} → " if is_change else ""
    reader.note(f"counter {key}", (counter_name(key), " ", was, reader.counter_figures(counter)))


def _figures(reader: "SheetReader[Any]", key: str, old: Counter, cursor: Cursor) -> Counter:
    """Giving a maximum defines the counter afresh."""
    if not cursor.peek(*VALUES) and (most_from := _attributes(reader, cursor)):
        reader.to_fill.add(key)
        return Counter(0, most_from=most_from)
    _join_thousands(cursor)
    value = reader.figure(f"counter {key}", cursor, old.value, highest=_HIGHEST, title=counter_name(key))
    if cursor.mark("/"):
        _join_thousands(cursor)
        return Counter(value, reader.figure(key, cursor, None, highest=_HIGHEST, title=counter_name(key)))
    if "/" in cursor.gap and (most_from := _attributes(reader, cursor)):
        return Counter(value, most_from=most_from)
    return replace(old, value=value)


def _join_thousands(cursor: Cursor) -> None:
    """Makes one token of the `1,500` or `1.500` that is next. A counter has no fractions."""
    first, scout = cursor.peek("NUMBER", "SIGNED"), cursor.scout()
    if first and (found := _THOUSANDS.match(cursor.text, span(first)[0])):
        while scout and span(scout.tokens[scout.position])[0] < found.end():
            scout.next()
        joined = Token(first.type, re.sub("[,.]", "", found[0]), found.start(), end_pos=found.end())
        cursor.tokens[cursor.position : scout.position] = [joined]


def _attributes(reader: "SheetReader[Any]", cursor: Cursor) -> tuple[str, ...]:
    """`RES+COM`."""
    found: list[str] = []
    scout = cursor.scout()
    while (meanings := scout.phrase(reader.vocabulary)) and meanings[0].name in reader.summable:
        found.append(meanings[0].name)
        cursor.position = scout.position
        if not scout.mark("+"):
            break
    return () if cursor.peek(*VALUES) else tuple(found)


def _rests(cursor: Cursor) -> bool:
    if (group := cursor.peek("GROUP")) and SMALL_WORDS["rest"].find(group):
        return bool(cursor.next())
    return cursor.small_word("rest")
