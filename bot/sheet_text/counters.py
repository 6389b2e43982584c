"""Reads a counter: `arrows 12/20`, `gold+5`, `gold-1d3`, `ammo full`, `counter psi RES+COM rest`, `counter luck none`."""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from lark import Token

from bot import dice, limits
from bot.model.character import Character, Counter
from bot.model.counters import GRADES, REWARD_POINTS, SIDE_PLOTS, counter_key, counter_name, plots_value
from bot.notation.folding import fold, whole_number
from bot.notation.postlexer import span, touches
from bot.sheet_text.changes import HIGHEST_COUNT, Amount, DropCounter, SetCounter
from bot.sheet_text.cursor import SMALL_WORDS, VALUES, Cursor
from bot.sheet_text.writing import out_of_quotes
from bot.text import Refusal, Text

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}([,.][0-9]{3}){1,3}(?![0-9])")
_SCALED = re.compile(r"([-+]?) ?([0-9]{1,9}(?:\.[0-9]{1,4})?) ?([千万萬])")
_GRADE = "(?:[0-9]{1,6}[个個]?)?[DCBASdcbas][级級]?"
_GRADED = re.compile(rf"[ :=]*([-+]?) ?({_GRADE}(?:(?: ?\+ ?)?{_GRADE})*)(?![A-Za-z0-9支])")
_MOST_TOKENS_IN_A_NAME = 12
_POINTS = ("点", "點", "分", "级", "級")
_GRADES_TIMES = re.compile(r"[ :=]*(?:[ ,]{0,3}[DCBAS][级級]? ?[*xX] ?[0-9]{1,6})+")
_GRADE_IN_NAME = re.compile("([DCBAS]) ?[级級]?支[线線]([剧劇]情)?$", re.IGNORECASE)


def read_named_counter(reader: "SheetReader[Any]", cursor: Cursor) -> None:
    """Reads what follows the word `counter`. The name runs to the figure, or failing one, to `none` or an attribute."""
    start, scout = cursor.position, cursor.scout()
    while _take_name_part(scout, start):
        pass
    while _take_name_part(cursor, start):
        is_word = cursor.is_at(SMALL_WORDS["none"]) or cursor.is_at(SMALL_WORDS["full"])
        if not scout.peek(*VALUES) and (is_word or _summed(reader, cursor.scout())):
            break
    name = cursor.typed(start, cursor.position) if cursor.position > start else ""
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Refusal(Text("sheet.read.counter-name"))
    read_counter(reader, counter_key(name, reader.original.counters), cursor)


def _take_name_part(cursor: Cursor, start: int) -> bool:
    """Takes a word, or the figure in `9mm` or in `AK47 30`."""
    if cursor.take("WORD"):
        return True
    scout = cursor.scout()
    figure = scout.take("NUMBER")
    if figure is None:
        return False
    if cursor.position == start:
        is_part = scout.peek("WORD") and not scout.gap
    else:
        is_part = touches(cursor.tokens[cursor.position - 1], figure) and scout.peek(*VALUES)
    return bool(is_part and cursor.next())


def take_name(cursor: Cursor, keys: Collection[str]) -> str | None:
    """Takes the longest of these counters' names that is next."""
    last = min(len(cursor.tokens), cursor.position + _MOST_TOKENS_IN_A_NAME) if keys else 0
    for stop in range(last, cursor.position, -1):
        key = counter_key(cursor.typed(cursor.position, stop), keys)
        if key in keys:
            cursor.position = stop
            return key
    return None


def read_quoted_counter(reader: "SheetReader[Any]", entry: str, cursor: Cursor) -> None:
    name = counter_key(out_of_quotes(entry[fold(entry).index('"') :]), reader.original.counters)
    # Folding its case may have made a name longer than it was typed.
    if not any(map(str.isalpha, name)) or len(name) > 3 * limits.NAME_LENGTH:
        raise Refusal(Text("sheet.read.counter-name"))
    read_counter(reader, name, cursor)


def read_counter(reader: "SheetReader[Any]", name: str, cursor: Cursor) -> None:
    key, title, grade = reader.original.key, counter_name(name), ""
    if cursor.small_word("none"):
        reader.write(DropCounter(key, name))
        return
    if cursor.small_word("full"):
        counter = reader.character.counters.get(name, Counter(0))
        if counter.most is None and not counter.most_from:
            raise Refusal(Text("counter.no-most", counter=title))
        reader.write(SetCounter(key, name, None))
        return

    def now(who: Character) -> int:
        return who.counters.get(name, Counter(0)).value

    if name == SIDE_PLOTS:
        is_begun = any(each.startswith(f"counter {name}") for each in reader.understood)
        grade = _in_lowest_grade(cursor, so_far=now(reader.character) if is_begun else 0)
    cursor.skip("CELL")
    amount = None
    afresh = None if cursor.peek(*VALUES) else _summed(reader, cursor)
    if afresh is None:
        _join_thousands(cursor)
        _roll(reader, cursor)
        amount = reader.amount(f"counter {name}", cursor, now, title)
        if amount.operator == "*" and name not in reader.original.counters:
            # With nothing to multiply, `arrows×20` is a count.
            amount = Amount(amount.figure)
        if cursor.mark("/"):
            _join_thousands(cursor)
            afresh = Counter(0, reader.figure(f"counter {name}", cursor, 0, HIGHEST_COUNT, title))
        elif "/" in cursor.gap:
            afresh = _summed(reader, cursor)
    _refuse_another_unit(name, cursor)
    reader.write(SetCounter(key, name, amount, afresh, _rests(cursor)), grade)
    if name == SIDE_PLOTS and amount and (cursor.peek("SIGNED") or "").startswith("+"):
        _read_points(reader, amount, cursor)


def _refuse_another_unit(name: str, cursor: Cursor) -> None:
    """`gold 5 gp` is clear. `gold 5 m` may be millions, and `gold 5 xp` may have lost a figure."""
    scout = cursor.scout()
    if cursor.gap.strip() or not scout.small_word("unit") or scout.at_figure or scout.peek("WORD"):
        return
    unit = cursor.typed(cursor.position, scout.position)
    if not (unit in _POINTS or counter_key(unit, [name]) == name):
        raise Refusal(Text("sheet.read.unreadable-after", word=unit, after=counter_name(name)))


def _read_points(reader: "SheetReader[Any]", plots: Amount, cursor: Cursor) -> None:
    """The 1000 of `side-plots-D+1000`, which is one sum, and so is set, gained or paid as the plots are."""
    _join_thousands(cursor)
    points = whole_number(cursor.next())
    amount = Amount(-points if plots.figure < 0 else points, plots.operator)
    reader.write(SetCounter(reader.original.key, REWARD_POINTS, amount))


def _roll(reader: "SheetReader[Any]", cursor: Cursor) -> None:
    """Puts the figure that falls in place of any dice that are next."""
    token = cursor.peek("DICE")
    if token is None or reader.dice is None:
        return
    reader.keep_personal()
    rolled = dice.roll(dice.read_formula(token.removeprefix("+")), reader.dice)
    reader.doubts.append((dice.working(rolled), " = ", rolled.total))
    is_signed, (start, end) = token[0] in "+-", span(token)
    figure = f"{rolled.total:+}" if is_signed else str(max(0, rolled.total))
    _replace_up_to(cursor, Token("SIGNED" if is_signed else "NUMBER", figure, start, end_pos=end))


def _in_lowest_grade(cursor: Cursor, *, so_far: int) -> str:
    """Makes one token, in Ds, of the figure in `side-plots+1C2D` or `C级支线 2`. Gives the grade in its name.

    A card lists each grade apart, so a figure for one of them adds to those read `so_far`.
    """
    end, scout = cursor.since(cursor.position - 1)[1], cursor.scout()
    scout.skip("CELL")
    in_name = _GRADE_IN_NAME.search(cursor.text, max(0, end - 7), end)
    grade = in_name[1].upper() if in_name else ""
    figure = scout.take("NUMBER", "SIGNED")
    if grade and figure:
        sign = figure[0] if figure.type == "SIGNED" else ""
        stop = span(figure)[1]
        total = abs(whole_number(figure)) * GRADES[grade] + (0 if sign else so_far)
    elif found := _GRADES_TIMES.match(cursor.text, end):
        sign, stop = "", found.end()
        counted = re.findall(r"([A-Z])\D+([0-9]+)", found[0].upper())
        total = sum(int(count) * GRADES[letter] for letter, count in counted)
    elif found := _GRADED.match(cursor.text, end):
        sign, stop = found[1], found.end()
        total = plots_value(found[2])
    else:
        return ""
    _replace_up_to(cursor, Token("SIGNED" if sign else "NUMBER", f"{sign}{total}", end, end_pos=stop))
    return grade


def _replace_up_to(cursor: Cursor, joined: Token) -> None:
    """Puts a token in place of the next tokens, as far as it reaches."""
    scout = cursor.scout()
    while scout and span(scout.tokens[scout.position])[0] < span(joined)[1]:
        scout.next()
    cursor.tokens[cursor.position : scout.position] = [joined]


def _join_thousands(cursor: Cursor) -> None:
    """Makes one token of the `1,500`, `1.500` or `1.5千` that is next. A counter has no fractions."""
    first = cursor.peek("NUMBER", "SIGNED")
    if first is None:
        return
    if found := _SCALED.match(cursor.text, span(first)[0]):
        scaled = f"{Decimal(found[2]) * (1000 if found[3] == '千' else 10_000):f}"
        _replace_up_to(cursor, Token(first.type, found[1] + scaled, found.start(), end_pos=found.end()))
    elif found := _THOUSANDS.match(cursor.text, span(first)[0]):
        joined = Token(first.type, re.sub("[,.]", "", found[0]), found.start(), end_pos=found.end())
        _replace_up_to(cursor, joined)


def _summed(reader: "SheetReader[Any]", cursor: Cursor) -> Counter | None:
    """An empty counter whose most is `RES+COM`, or `RES+COM+5`."""
    found: list[str] = []
    scout = cursor.scout()
    while meanings := scout.phrase(reader.vocabulary):
        if meanings[0].name not in reader.summable:
            break
        found.append(meanings[0].name)
        cursor.position = scout.position
        if not scout.mark("+"):
            break
    if not found:
        return None
    plus = cursor.take("SIGNED")
    if cursor.peek(*VALUES):
        return None
    return Counter(0, most_from=tuple(found), most_plus=whole_number(plus) if plus else 0)


def _rests(cursor: Cursor) -> bool:
    group = cursor.peek("GROUP")
    if group and SMALL_WORDS["rest"].find(group):
        return bool(cursor.next())
    return cursor.small_word("rest")
