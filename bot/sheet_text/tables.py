"""Turns a spreadsheet's rows into a line for each rating, whichever way round it had them."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot import limits
from bot.notation.folding import fold
from bot.notation.phrases import Lexicon
from bot.sheet_text.cursor import SEED

_HEADINGS = Lexicon((spelling, role) for role, spellings in SEED["columns"].items() for spelling in spellings)
_NAMES = Lexicon((spelling, True) for spelling in SEED["columns"]["name"])
_LONGEST_ROW = 2000
_LONGEST_SPACED_ROW = 400
_MOST_BLOCKS = 20
_DELIMITERS = "\t|;,"
_FIGURE = re.compile(r"'?[-+]?([0-9][0-9.,/+' \"]*|[^\w\x00-\x7f]+) ?([(\[].*[)\]])?|\([-+]?[0-9]+\)")
_PART_OF_A_FIGURE = re.compile(r"\d|[^\w\x00-\x7f]")
# An export's quoted entries may hold anything.
_QUOTED_ENTRY = re.compile(r'\w+[: ]+"')
_THOUSANDS_CELL = re.compile(
    r'(?<=[,;\t])"[0-9]{1,3}(?:,[0-9]{3})+"|(?<=\t)[0-9]{1,3}(?:,[0-9]{3})+(?![^\t\n])'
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
    lines.reverse()
    delimiter, blocks = "", list[_Block]()
    while lines:
        if blocks:
            _mend_last_row(lines, delimiter)
        line = lines.pop()
        own = next((each for each in _DELIMITERS if each in line), " ")
        heads = _cells(line, own)
        found = _blocks(heads) if own != " " else []
        is_a_roster = own != " " and "name" in map(_role_across, heads) and _could_name_columns(heads)
        if is_a_roster:
            _mend_last_row(lines, own)
        has_figures_below = lines and _PART_OF_A_FIGURE.search(lines[-1])
        if (
            has_figures_below
            and not found
            and _could_name_columns(heads)
            and _is_above(heads, _cells(lines[-1], own))
        ):
            while lines and _is_above(heads, _cells(lines[-1], own)):
                yield from _across(heads, _cells(lines.pop(), own))
                if is_a_roster:
                    _mend_last_row(lines, own)
        elif found:
            delimiter, blocks = own, found
        else:
            entries = _down(blocks, _cells(line, delimiter)) if blocks else []
            yield from entries or [line]


def _mend_last_row(lines: list[str], delimiter: str) -> None:
    """A cell in quotes may have line breaks. The lines are in reverse."""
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
        return [line.strip()] if _FIGURE.fullmatch(fold(line)) and "(" in fold(line) else line.split()
    return [cell.strip(" *") for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _is_figure(cell: str) -> bool:
    return _FIGURE.fullmatch(fold(cell)) is not None


@lru_cache(maxsize=1024)
def _role(heading: str) -> str | None:
    """What a column holds. A heading may add a remark, as in `Rank (0-15)`."""
    return _HEADINGS.find(fold(heading).partition("(")[0]) if len(heading) <= limits.NAME_LENGTH else None


def _role_across(heading: str) -> str | None:
    """Down a column 名称 heads ratings, and beside ratings it heads characters."""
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
        fits = len(cells) == len(heads) and all(
            head or not cell for head, cell in zip(heads, cells, strict=True)
        )
        return fits and any(first and second for first, second in pairwise(map(_is_figure, cells)))
    is_as_wide = not any(cells[len(heads) :]) and (len(cells) > 1 or len(heads) == 1)
    return is_as_wide and 2 * sum(filled) > len(filled)


def _across(heads: list[str], cells: list[str]) -> Iterator[str]:
    pairs = [(_role_across(head), head, cell) for head, cell in zip(heads, cells, strict=False) if cell]
    if any(role == "name" and _role(cell) == "total" for role, _, cell in pairs):
        return
    yield from (f'name: "{cell}"' for role, _, cell in pairs if role == "name")
    yield from (f"{head}:\t{_tidy(cell)}" for role, head, cell in pairs if role != "name")


def _blocks(heads: list[str]) -> list[_Block]:
    """The blocks of columns, if the row is a table's headings."""
    roles = [*map(_role, heads)]
    if not {"total", "value", "base", "current"} & set(roles) or any(map(_is_figure, heads)):
        return []
    starts = [at for at, role in enumerate(roles) if role == "rating"]
    if not starts:
        # `Name, STR, DEX, Level` heads a row for each character.
        unknown = [at for at, role in enumerate(roles) if role is None]
        named = [roles.index("name")] if "name" in roles else unknown[:1]
        starts = named if len(unknown) <= len(roles) - len(unknown) else []
    starts = starts[:_MOST_BLOCKS]
    edges = [0, *starts[1:], len(roles)]
    blocks = []
    for start, (left, right) in zip(starts, pairwise(edges), strict=False):
        columns: dict[str, int] = {}
        for at, role in enumerate(roles[left:right], left):
            if role:
                columns.setdefault(role, at)
        blocks.append(_Block(start, columns))
    return blocks


def _down(blocks: list[_Block], cells: list[str]) -> list[str]:
    """The entries of a row. There are none if it isn't one of the table's."""
    entries = []
    for block in blocks:
        row = {role: cells[at] for role, at in block.columns.items() if at < len(cells) and cells[at]}
        name, figure = "".join(cells[block.rating : block.rating + 1]), _figure(row)
        held = row.get("specialties", "").strip("-—/")
        if len(cells) < 2 or _is_figure(held) or (not figure and any(map(str.isdigit, name))):
            return []
        if name:
            modifier = f"\t{row['modifier']}" if "modifier" in row else ""
            entries.append(f"{name}:\t{figure}{modifier}" + (f" ({held})" if held else ""))
    return entries


def _figure(row: dict[str, str]) -> str:
    figure = _tidy(row.get("total") or row.get("value") or row.get("current", ""))
    if not figure:
        figure, bonus = _tidy(row.get("base", "")), _tidy(row.get("bonus", ""))
        if figure and bonus.strip("0+-"):
            figure += bonus if fold(bonus)[0] in "+-" else f"+{bonus}"
    return f"{figure}/{_tidy(row['most'])}" if "most" in row and "current" in row else figure


def _tidy(cell: str) -> str:
    """Much of Europe writes 5.5 as 5,5 and 1500 as 1 500."""
    if re.fullmatch(r"[0-9](\.[0-9]+)?E[-+]0[0-9]", cell):
        return f"{float(cell):.2f}"
    cell = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", cell)
    return re.sub(r"^([-+]?[0-9]+),([0-9]{1,2})$", r"\1.\2", cell)
