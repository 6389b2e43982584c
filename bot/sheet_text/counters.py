"""Reads a counter: `arrows 12/20`, `gold+5`, `counter psi RES+COM rest`, `counter luck none`."""

import re
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from lark import Token
from msgspec.structs import replace

from bot import limits
from bot.model.character import Counter
from bot.model.counters import counter_key, counter_name
from bot.notation.folding import whole_number
from bot.notation.postlexer import span
from bot.sheet_text.cursor import SMALL_WORDS, VALUES, Cursor
from bot.text import Refusal, Text

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_HIGHEST = 10**limits.DIGITS - 1
_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}([,.][0-9]{3}){1,3}(?![0-9])")
_SCALED = re.compile(r"([-+]?) ?([0-9]{1,9}(?:\.[0-9]{1,4})?) ?([千万萬])")
_GRADES = {"D": 1, "C": 3, "B": 9, "A": 27, "S": 81}
_GRADED = re.compile(r"[ :=]*([-+]?) ?((?:(?:[0-9]{1,6}[个個]?)?[DCBASdcbas][级級]?)+)(?![A-Za-z0-9支])")
_GRADES_TIMES = re.compile(r"[ :=]*(?:[ ,]{0,3}[DCBAS][级級]? ?[*xX] ?[0-9]{1,6})+")
_GRADE_IN_NAME = re.compile("([DCBAS]) ?[级級]?支[线線]([剧劇]情)?$", re.IGNORECASE)


def read_named_counter(reader: "SheetReader[Any]", cursor: Cursor) -> None:
    """After the word `counter`. The name runs to the figure, or failing one, to `none` or an attribute."""
    start, scout = cursor.position, cursor.scout()
    scout.skip("WORD")
    while cursor.take("WORD"):
        if not scout.peek(*VALUES) and (cursor.is_at(SMALL_WORDS["none"]) or _summed(reader, cursor.scout())):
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
    entry = f"counter {key}"
    if key == "side-plots":
        is_begun = any(each.startswith(entry) for each in reader.understood)
        entry += _in_lowest_grade(cursor, so_far=old.value if is_begun else 0)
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
    reader.note(entry, (counter_name(key), " ", was, reader.counter_figures(counter)))


def _figures(reader: "SheetReader[Any]", key: str, old: Counter, cursor: Cursor) -> Counter:
    """Giving a maximum defines the counter afresh."""
    if not cursor.peek(*VALUES) and (summed := _summed(reader, cursor)):
        reader.to_fill.add(key)
        return summed
    _join_thousands(cursor)
    if reader.revising and (change := cursor.peek("SIGNED")) and (cost := -whole_number(change)) > old.value:
        who, name = reader.character.name, counter_name(key)
        raise Refusal(Text("counter.too-little", who=who, counter=name, has=old.value, cost=cost))
    value = reader.figure(f"counter {key}", cursor, old.value, highest=_HIGHEST, title=counter_name(key))
    if cursor.mark("/"):
        _join_thousands(cursor)
        return Counter(value, reader.figure(key, cursor, None, highest=_HIGHEST, title=counter_name(key)))
    if "/" in cursor.gap and (summed := _summed(reader, cursor)):
        return replace(summed, value=value)
    return replace(old, value=value)


def _in_lowest_grade(cursor: Cursor, *, so_far: int) -> str:
    """Makes one token, in Ds, of the figure in `side-plots+1C2D` or `C级支线 2`. Gives the grade in its name.

    A card lists each grade apart, so a figure for one of them adds to those read `so_far`.
    """
    end, scout = cursor.since(cursor.position - 1)[1], cursor.scout()
    scout.skip("CELL")
    in_name = _GRADE_IN_NAME.search(cursor.text, max(0, end - 7), end)
    grade = in_name[1].upper() if in_name else ""
    if grade and (figure := scout.take("NUMBER", "SIGNED")):
        sign, stop = figure[0] if figure.type == "SIGNED" else "", span(figure)[1]
        total = abs(whole_number(figure)) * _GRADES[grade] + (0 if sign else so_far)
    elif found := _GRADES_TIMES.match(cursor.text, end):
        sign, stop = "", found.end()
        counted = re.findall(r"([A-Z])\D+([0-9]+)", found[0].upper())
        total = sum(int(count) * _GRADES[letter] for letter, count in counted)
    elif found := _GRADED.match(cursor.text, end):
        sign, stop = found[1], found.end()
        each = re.findall("([0-9]*)[个個]?([A-Z])", found[2].upper())
        total = sum(int(count or 1) * _GRADES[letter] for count, letter in each)
    else:
        return ""
    _replace_up_to(cursor, Token("SIGNED" if sign else "NUMBER", f"{sign}{total}", end, end_pos=stop))
    return grade


def _replace_up_to(cursor: Cursor, joined: Token) -> None:
    """Puts it in place of the next tokens, as far as it reaches."""
    scout = cursor.scout()
    while scout and span(scout.tokens[scout.position])[0] < span(joined)[1]:
        scout.next()
    cursor.tokens[cursor.position : scout.position] = [joined]


def _join_thousands(cursor: Cursor) -> None:
    """Makes one token of the `1,500`, `1.500` or `1.5千` that is next. A counter has no fractions."""
    first = cursor.peek("NUMBER", "SIGNED")
    if first and (found := _SCALED.match(cursor.text, span(first)[0])):
        scaled = f"{Decimal(found[2]) * (1000 if found[3] == '千' else 10_000):f}"
        _replace_up_to(cursor, Token(first.type, found[1] + scaled, found.start(), end_pos=found.end()))
    elif first and (found := _THOUSANDS.match(cursor.text, span(first)[0])):
        joined = Token(first.type, re.sub("[,.]", "", found[0]), found.start(), end_pos=found.end())
        _replace_up_to(cursor, joined)


def _summed(reader: "SheetReader[Any]", cursor: Cursor) -> Counter | None:
    """An empty counter whose most is `RES+COM`, or `RES+COM+5`."""
    found: list[str] = []
    scout = cursor.scout()
    while (meanings := scout.phrase(reader.vocabulary)) and meanings[0].name in reader.summable:
        found.append(meanings[0].name)
        cursor.position = scout.position
        if not scout.mark("+"):
            break
    plus = whole_number(token) if found and (token := cursor.take("SIGNED")) else 0
    return Counter(0, most_from=tuple(found), most_plus=plus) if found and not cursor.peek(*VALUES) else None


def _rests(cursor: Cursor) -> bool:
    if (group := cursor.peek("GROUP")) and SMALL_WORDS["rest"].find(group):
        return bool(cursor.next())
    return cursor.small_word("rest")
