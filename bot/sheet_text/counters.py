"""Reads a counter: `arrows 12/20`, `gold+5`, `gold-1d3`, `ammo full`, `counter psi RES+COM rest`, `counter luck none`."""

import re
from typing import TYPE_CHECKING, Any

from lark import Token

from bot import dice, limits
from bot.model.character import Character, Counter
from bot.model.counters import GRADES, REWARD_POINTS, SIDE_PLOTS, counter_key, counter_name, plots_value
from bot.notation.normalize import fold, whole_number
from bot.notation.postlexer import span, touches
from bot.sheet_text.amounts import scaled_up, take_amount, take_outright
from bot.sheet_text.changes import HIGHEST_COUNT, Amount, DropCounter, SetCounter
from bot.sheet_text.cursor import SMALL_WORDS, VALUES, Cursor
from bot.sheet_text.spelling import out_of_quotes
from bot.text import Refusal, Text

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}([,.][0-9]{3}){1,3}(?![0-9])")  # 1,500
_SCALED = re.compile(r"([-+]?) ?([0-9]{1,9}(?:\.[0-9]{1,4})?) ?([千万萬])")  # 1.5千
_GRADE = "(?:[0-9]{1,6}[个個]?)?[DCBASdcbas][级級]?"
# Side plots, as in `+1C2D` or `2个D级`.
_GRADED = re.compile(rf"[ :=]*([-+]?) ?({_GRADE}(?:(?: ?\+ ?)?{_GRADE})*)(?![A-Za-z0-9支])")
_POINTS = ("点", "點", "分", "级", "級")
# Side plots, as in `C*1, D*2`.
_GRADES_TIMES = re.compile(r"[ :=]*(?:[ ,]{0,3}[DCBAS][级級]? ?[*xX] ?[0-9]{1,6})+")
# The C of `C级支线`.
_GRADE_IN_NAME = re.compile("([DCBAS]) ?[级級]?支[线線]([剧劇]情)?$", re.IGNORECASE)


def read_named_counter(reader: "SheetReader[Any]", cursor: Cursor) -> None:
    """Read what follows the word `counter`. The name runs to the figure, or else to `none` or an Attribute."""
    start, ahead = cursor.position, cursor.lookahead()
    while _take_name_part(ahead, start):
        pass
    while _take_name_part(cursor, start):
        is_word = cursor.is_at(SMALL_WORDS["none"]) or cursor.is_at(SMALL_WORDS["full"])
        if not ahead.peek(*VALUES) and (is_word or _take_summed_maximum(reader, cursor.lookahead())):
            break
    name = cursor.typed(start, cursor.position) if cursor.position > start else ""
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise Refusal(Text("sheet.read.counter-name"))
    read_counter(reader, counter_key(name, reader.original.counters), cursor)


def _take_name_part(cursor: Cursor, start: int) -> bool:
    """Take a word, or the figure in `9mm` or in `AK47 30`."""
    if cursor.take("WORD"):
        return True
    ahead = cursor.lookahead()
    figure = ahead.take("NUMBER")
    if figure is None:
        return False
    if cursor.position == start:
        is_part = ahead.peek("WORD") and not ahead.gap
    else:
        is_part = touches(cursor.last, figure) and ahead.peek(*VALUES)
    return bool(is_part and cursor.next())


def read_quoted_counter(reader: "SheetReader[Any]", entry: str, cursor: Cursor) -> None:
    name = counter_key(out_of_quotes(entry[fold(entry).index('"') :]), reader.original.counters)
    # Folding its case may have made a name longer than it was typed.
    if not any(map(str.isalpha, name)) or len(name) > 3 * limits.NAME_LENGTH:
        raise Refusal(Text("sheet.read.counter-name"))
    read_counter(reader, name, cursor)


def read_counter(reader: "SheetReader[Any]", name: str, cursor: Cursor) -> None:
    """Read what follows a counter's name."""
    key = reader.original.key
    if cursor.take_small_word("none"):
        reader.write(DropCounter(key, name))
        return
    if cursor.take_small_word("full"):
        counter = reader.character.counters.get(name, Counter(0))
        if counter.most is None and not counter.most_from:
            raise Refusal(Text("counter.no-most", counter=counter_name(name)))
        reader.write(SetCounter(key, name, None))
        return
    grade = ""
    if name == SIDE_PLOTS:
        is_begun = any(subject.startswith(f"counter {name}") for subject in reader.understood)
        so_far = _value_of(reader.character, name) if is_begun else 0
        grade = _in_lowest_grade(cursor, so_far=so_far)
    cursor.skip("CELL")
    amount = None
    afresh = None if cursor.peek(*VALUES) else _take_summed_maximum(reader, cursor)
    if afresh is None:
        amount = _take_amount(reader, name, cursor)
        afresh = _take_maximum(reader, name, cursor)
    _refuse_another_unit(name, cursor)
    reader.write(SetCounter(key, name, amount, afresh, _take_rest(cursor)), grade)
    following = cursor.peek("SIGNED") or ""
    if name == SIDE_PLOTS and amount and following.startswith("+"):
        _read_points(reader, amount, cursor)


def _value_of(who: Character, name: str) -> int:
    return who.counters.get(name, Counter(0)).value


def _take_amount(reader: "SheetReader[Any]", name: str, cursor: Cursor) -> Amount:
    _join_thousands(cursor)
    _roll(reader, cursor)
    amount = take_amount(
        reader, f"counter {name}", cursor, lambda who: _value_of(who, name), counter_name(name)
    )
    if amount.operator == "*" and name not in reader.original.counters:
        # With nothing to multiply, `arrows×20` is a count.
        return Amount(amount.figure)
    return amount


def _take_maximum(reader: "SheetReader[Any]", name: str, cursor: Cursor) -> Counter | None:
    """Take `/20` or `/RES+COM`, and return an empty counter with that maximum."""
    if cursor.take_mark("/"):
        _join_thousands(cursor)
        return Counter(
            0, take_outright(reader, f"counter {name}", cursor, 0, HIGHEST_COUNT, counter_name(name))
        )
    if "/" in cursor.gap:
        return _take_summed_maximum(reader, cursor)
    return None


def _refuse_another_unit(name: str, cursor: Cursor) -> None:
    """Refuse `gold 5 m`, which may be millions, and `gold 5 xp`, which may have lost a figure."""
    ahead = cursor.lookahead()
    if cursor.gap.strip() or not ahead.take_small_word("unit") or ahead.at_figure or ahead.peek("WORD"):
        return
    unit = cursor.typed(cursor.position, ahead.position)
    if not (unit in _POINTS or counter_key(unit, [name]) == name):
        raise Refusal(Text("sheet.read.unreadable-after", word=unit, after=counter_name(name)))


def _read_points(reader: "SheetReader[Any]", plots: Amount, cursor: Cursor) -> None:
    """Read the 1000 of `side-plots-D+1000`. The two are one price, so the points go the way of the plots."""
    _join_thousands(cursor)
    points = whole_number(cursor.next())
    amount = Amount(-points if plots.figure < 0 else points, plots.operator)
    reader.write(SetCounter(reader.original.key, REWARD_POINTS, amount))


def _roll(reader: "SheetReader[Any]", cursor: Cursor) -> None:
    """If dice are next, roll them and put the result in their place."""
    token = cursor.peek("DICE")
    if token is None or reader.dice is None:
        return
    reader.keep_personal()
    rolled = dice.roll(dice.read_formula(token.removeprefix("+")), reader.dice)
    reader.doubts.append((dice.working(rolled), " = ", rolled.total))
    start, end = span(token)
    if token[0] in "+-":
        result = Token("SIGNED", f"{rolled.total:+}", start, end_pos=end)
    else:
        result = Token("NUMBER", str(max(0, rolled.total)), start, end_pos=end)
    _replace_up_to(cursor, result)


def _in_lowest_grade(cursor: Cursor, *, so_far: int) -> str:
    """Make one token, counted in Ds, of the figure in `side-plots+1C2D` or `C级支线 2`.

    Return the grade in the counter's name, if any. A card lists each grade apart, so such a figure adds to
    those read `so_far`.
    """
    _, end = span(cursor.last)
    ahead = cursor.lookahead()
    ahead.skip("CELL")
    in_name = _GRADE_IN_NAME.search(cursor.text, max(0, end - 7), end)
    grade = in_name[1].upper() if in_name else ""
    figure = ahead.take("NUMBER", "SIGNED")
    if grade and figure:
        sign = figure[0] if figure.type == "SIGNED" else ""
        stop = span(figure)[1]
        total = abs(whole_number(figure)) * GRADES[grade]
        if not sign:
            total += so_far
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
    """Put a token in place of the next tokens, as far as it reaches."""
    ahead = cursor.lookahead()
    while ahead and span(ahead.tokens[ahead.position])[0] < span(joined)[1]:
        ahead.next()
    cursor.tokens[cursor.position : ahead.position] = [joined]


def _join_thousands(cursor: Cursor) -> None:
    """Make one token of the `1,500`, `1.500` or `1.5千` that is next. A counter has no fractions."""
    first = cursor.peek("NUMBER", "SIGNED")
    if first is None:
        return
    if found := _SCALED.match(cursor.text, span(first)[0]):
        scaled = scaled_up(found[2], found[3])
        _replace_up_to(cursor, Token(first.type, found[1] + scaled, found.start(), end_pos=found.end()))
    elif found := _THOUSANDS.match(cursor.text, span(first)[0]):
        joined = Token(first.type, re.sub("[,.]", "", found[0]), found.start(), end_pos=found.end())
        _replace_up_to(cursor, joined)


def _take_summed_maximum(reader: "SheetReader[Any]", cursor: Cursor) -> Counter | None:
    """Take `RES+COM` or `RES+COM+5`, and return an empty counter with that maximum."""
    found: list[str] = []
    ahead = cursor.lookahead()
    while meanings := ahead.take_phrase(reader.vocabulary):
        if meanings[0].name not in reader.summable:
            break
        found.append(meanings[0].name)
        cursor.advance_to(ahead)
        if not ahead.take_mark("+"):
            break
    if not found:
        return None
    plus = cursor.take("SIGNED")
    if cursor.peek(*VALUES):
        return None
    return Counter(0, most_from=tuple(found), most_plus=whole_number(plus) if plus else 0)


def _take_rest(cursor: Cursor) -> bool:
    """Take `rest` or `(rest)`, which marks a counter that a rest refills."""
    group = cursor.peek("GROUP")
    if group and SMALL_WORDS["rest"].find(group):
        cursor.next()
        return True
    return cursor.take_small_word("rest")
