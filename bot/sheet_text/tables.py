"""Turns a spreadsheet's rows into a line for each rating.

A table runs *across* (a row of names above rows of figures) or *down* (a rating in each row, under
headings such as `Skill, Rank`).
"""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot import limits
from bot.notation.lexicon import Lexicon
from bot.notation.normalize import fold
from bot.sheet_text.cursor import SEED

_HEADINGS = Lexicon((spelling, role) for role, spellings in SEED["columns"].items() for spelling in spellings)
_NAMES = Lexicon((spelling, True) for spelling in SEED["columns"]["name"])
_LONGEST_ROW = 2000
_LONGEST_SPACED_ROW = 400
_MOST_BLOCKS = 20
_DELIMITERS = "\t|;,"
_FIGURE = re.compile(
    r"'?[-+]?"  # A spreadsheet marks text with an apostrophe.
    r"([0-9][0-9.,/+' \"]*|[^\w\x00-\x7f]+)"  # Digits, or a row of dots
    r" ?([(\[].*[)\]])?"  # Any Specialties or modifier
    r"|\([-+]?[0-9]+\)"  # Or only a modifier
)
_PART_OF_A_FIGURE = re.compile(r"\d|[^\w\x00-\x7f]")
# An export's quoted entries may hold anything.
_QUOTED_ENTRY = re.compile(r'\w+[: ]+"')
_THOUSANDS_CELL = re.compile(
    r'(?<=[,;\t])"[0-9]{1,3}(?:,[0-9]{3})+"'  # "1,500" in quotes
    r"|(?<=\t)[0-9]{1,3}(?:,[0-9]{3})+(?![^\t\n])"  # 1,500 between tabs
)
_NO_ROW = re.compile(r"[-\s|:,;\"]*|sep=.")


class _Block(NamedTuple):
    """Columns that describe one rating a row. A table may have several side by side."""

    rating: int
    columns: dict[str, int]


def as_lines(text: str) -> str:
    text = _THOUSANDS_CELL.sub(lambda cell: re.sub('[",]', "", cell[0]), text)
    return "\n".join(_lines([line for line in text.split("\n") if not _NO_ROW.fullmatch(line)]))


def _lines(lines: list[str]) -> Iterator[str]:
    """Yield a line for each rating of any tables, and every other line as it is."""
    unread = lines[::-1]  # A stack, with the next line last.
    blocks: list[_Block] = []
    table_delimiter = ""
    while unread:
        if blocks:
            _mend_next_row(unread, table_delimiter)
        line = unread.pop()
        delimiter = next((each for each in _DELIMITERS if each in line), " ")
        heads = _cells(line, delimiter)
        has_cells = delimiter != " "
        is_a_roster = has_cells and "name" in map(_role_across, heads) and _could_name_columns(heads)
        if is_a_roster:
            _mend_next_row(unread, delimiter)
        new_blocks = _blocks(heads) if has_cells else []
        if new_blocks:
            blocks, table_delimiter = new_blocks, delimiter
        elif unread and _heads_a_row(heads, unread[-1], delimiter):
            yield from _rows_under(heads, unread, delimiter, is_a_roster=is_a_roster)
        elif blocks:
            yield from _down(blocks, _cells(line, table_delimiter)) or [line]
        else:
            yield line


def _rows_under(heads: list[str], unread: list[str], delimiter: str, *, is_a_roster: bool) -> Iterator[str]:
    """Take each row of figures that stands under these heads off the end of `unread`, and yield its lines."""
    while unread and _is_above(heads, _cells(unread[-1], delimiter)):
        yield from _across(heads, _cells(unread.pop(), delimiter))
        if is_a_roster:
            _mend_next_row(unread, delimiter)


def _heads_a_row(heads: list[str], below: str, delimiter: str) -> bool:
    if not _PART_OF_A_FIGURE.search(below):
        return False
    return _could_name_columns(heads) and _is_above(heads, _cells(below, delimiter))


def _mend_next_row(lines: list[str], delimiter: str) -> None:
    """Join the lines of a row that has line breaks inside a quoted cell. `lines` is in reverse order."""
    while len(lines) > 1 and len(lines[-1]) < _LONGEST_ROW:
        row = lines[-1]
        if row.count('"') % 2 == 0 or f'{delimiter}"' not in delimiter + row:
            return
        lines[-2:] = [f"{row}, {lines[-2]}"]


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " " and len(line) > _LONGEST_SPACED_ROW:
        return []
    if _QUOTED_ENTRY.match(line) or len(line) > limits.SHEET_BYTES:
        return []
    if delimiter == " ":
        is_one_figure = _is_figure(line) and "(" in fold(line)
        return [line.strip()] if is_one_figure else line.split()
    return [cell.strip(" *") for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(fold(cell)) is not None


@lru_cache(maxsize=1024)
def _role(heading: str) -> str | None:
    """Return what a column holds. Its heading may add a remark, as in `Rank (0-15)`."""
    if len(heading) > limits.NAME_LENGTH:
        return None
    return _HEADINGS.find(fold(heading).partition("(")[0])


def _role_across(heading: str) -> str | None:
    """Return a column's role in a table that runs across, where 名称 heads characters and not ratings."""
    return "name" if _role(heading) and _NAMES.find(fold(heading)) else _role(heading)


def _could_name_columns(heads: list[str]) -> bool:
    if not any(heads) or re.search("[0-9]", "".join(heads)):
        return False
    are_names = all(len(head) <= limits.NAME_LENGTH and not _is_figure(head) for head in heads)
    return are_names and "rating" not in map(_role_across, heads)


def _is_above(heads: list[str], cells: list[str]) -> bool:
    """Whether a row of names heads this row of figures."""
    filled = [_is_figure(cell) for cell in cells if cell]
    if "name" in map(_role_across, heads):
        # Under `Name, Mei` or `Name, Mei, Sex, F` come names and figures by turns.
        if len(cells) != len(heads) or any(
            cell and not head for head, cell in zip(heads, cells, strict=True)
        ):
            return False
        return any(first and second for first, second in pairwise(map(_is_figure, cells)))
    is_as_wide = not any(cells[len(heads) :]) and (len(cells) > 1 or len(heads) == 1)
    return is_as_wide and 2 * sum(filled) > len(filled)


def _across(heads: list[str], cells: list[str]) -> Iterator[str]:
    pairs = [(_role_across(head), head, cell) for head, cell in zip(heads, cells, strict=False) if cell]
    if any(role == "name" and _role(cell) == "total" for role, _, cell in pairs):
        return
    yield from (f'name: "{cell}"' for role, _, cell in pairs if role == "name")
    yield from (f"{head}:\t{_tidy(cell)}" for role, head, cell in pairs if role != "name")


def _blocks(heads: list[str]) -> list[_Block]:
    """Return the blocks of columns, if the row heads a table that runs down."""
    roles = [*map(_role, heads)]
    if not {"total", "value", "base", "current"} & set(roles) or any(map(_is_figure, heads)):
        return []
    starts = _rating_columns(roles)[:_MOST_BLOCKS]
    edges = [0, *starts[1:], len(roles)]
    blocks = []
    for start, (left, right) in zip(starts, pairwise(edges), strict=False):
        columns: dict[str, int] = {}
        for at, role in enumerate(roles[left:right], left):
            if role:
                columns.setdefault(role, at)
        blocks.append(_Block(start, columns))
    return blocks


def _rating_columns(roles: list[str | None]) -> list[int]:
    """Return the columns that hold the ratings' names."""
    if "rating" in roles:
        return [at for at, role in enumerate(roles) if role == "rating"]
    # Mostly unknown headings, as in `Name, STR, DEX, PER, Level`, head a row for each character.
    if 2 * roles.count(None) > len(roles):
        return []
    if "name" in roles:
        return [roles.index("name")]
    return [roles.index(None)] if None in roles else []


def _down(blocks: list[_Block], cells: list[str]) -> list[str]:
    """Return the entries of a row, or none if the row isn't one of the table's."""
    entries = []
    for block in blocks:
        row = {role: cells[at] for role, at in block.columns.items() if at < len(cells) and cells[at]}
        name = cells[block.rating] if block.rating < len(cells) else ""
        figure = _figure(row)
        held = row.get("specialties", "").strip("-—/")
        if len(cells) < 2 or _is_figure(held) or (not figure and any(map(str.isdigit, name))):
            return []
        if not name:
            continue
        entry = f"{name}:\t{figure}"
        if "modifier" in row:
            entry += f"\t{row['modifier']}"
        if held:
            entry += f" ({held})"
        entries.append(entry)
    return entries


def _figure(row: dict[str, str]) -> str:
    figure = _tidy(row.get("total") or row.get("value") or row.get("current", ""))
    if not figure:
        figure, bonus = _tidy(row.get("base", "")), _tidy(row.get("bonus", ""))
        if figure and bonus.strip("0+-"):
            figure += bonus if fold(bonus)[0] in "+-" else f"+{bonus}"
    return f"{figure}/{_tidy(row['most'])}" if "most" in row and "current" in row else figure


def _tidy(cell: str) -> str:
    """Return a number as a sheet has it. A cell may have 5,5 for 5.5, and 1 500 or 1.5E+03 for 1500."""
    if re.fullmatch(r"[0-9](\.[0-9]+)?E[-+]0[0-9]", cell):
        return f"{float(cell):.2f}"
    cell = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", cell)
    return re.sub(r"^([-+]?[0-9]+),([0-9]{1,2})$", r"\1.\2", cell)
