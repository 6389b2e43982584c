"""A sheet's tokens as lines, whichever way round a spreadsheet had them."""

from collections.abc import Callable, Iterator

from lark import Token

VALUES = ("NUMBER", "SIGNED", "DOTS", "FEET_INCHES")

Tokens = list[Token]


def _split(tokens: Tokens, separator: str) -> list[Tokens]:
    parts: list[Tokens] = [[]]
    for token in tokens:
        if token.type == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def rows(tokens: Tokens, names_a_rating: Callable[[Tokens], bool]) -> Iterator[Tokens]:
    """The lines that say something. A row of names above a row of figures comes out as a line for each."""
    lines = [line for line in _split(tokens, "NEWLINE") if any(token.type != "CELL" for token in line)]
    lines.reverse()
    while lines:
        line = lines.pop()
        if lines and (columns := _columns(line, lines[-1], names_a_rating)):
            lines.pop()
            yield from columns
        else:
            yield _names_first(line)


def _names_first(line: Tokens) -> Tokens:
    """`3 STR, 4 DEX` as `STR 3 DEX 4`."""
    said = [token for token in line if token.type != "CELL"]
    if said[0].type != "NUMBER" or said[-1].type not in ("WORD", "GROUP"):
        return line
    turned: Tokens = []
    waiting: Tokens = []
    for token in said:
        if token.type != "WORD":
            turned += waiting
            waiting = []
        (waiting if token.type == "NUMBER" else turned).append(token)
    return turned + waiting


def looks_like_a_rating(line: Tokens) -> bool:
    """A short name and a figure, or a table's row with a figure in a cell of its own."""
    cells = _split(line, "CELL")
    short = len(cells) == 1 and len(line) <= 3 and line[-1].type in VALUES
    return short or any(len(cell) == 1 and cell[0].type in VALUES for cell in cells[1:])


def _most(found: list[bool]) -> bool:
    return 2 * sum(found) > len(found)


def _columns(names: Tokens, figures: Tokens, names_a_rating: Callable[[Tokens], bool]) -> list[Tokens]:
    if any(token.type in VALUES for token in names):
        return []
    heads, cells = _split(names, "CELL"), _split(figures, "CELL")
    if len(heads) == len(cells) == 1 and len(names) == len(figures):
        heads, cells = [[name] for name in names], [[figure] for figure in figures]
    if any(cells[len(heads) :]) or not _most([names_a_rating(head) for head in heads if head]):
        return []
    if not _most([cell[0].type in VALUES for cell in cells if cell]):
        return []
    return [head + cell for head, cell in zip(heads, cells, strict=False) if cell]
