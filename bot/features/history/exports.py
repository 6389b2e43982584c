"""Files that fit Discord's limit, and the log as one, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable

from bot.engine.replies.blocks import Blocks, Line
from bot.engine.replies.messages import File
from bot.features.history.rows import Row
from bot.store.buttons import Button, Call
from bot.text import Text, word
from bot.text.markup import plain

FORMATS = ("markdown", "csv")
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&!]|^[-+=]|(?<=^[0-9])[.)]|:(?=//)")


def first_that_fit(pieces: Iterable[bytes], room: int) -> list[bytes]:
    """With two bytes between each and the next. The first is always taken, so that parts come to an end."""
    kept: list[bytes] = []
    for piece in pieces:
        room -= len(piece) + 2
        if room < 0 and kept:
            break
        kept.append(piece)
    return kept


def offer_next_part(part: int, call: Call) -> Blocks:
    yield Line(Text("export.more-parts", part=part))
    yield Button(Text("export.next-part"), call, "primary")


def _csv_line(cells: Iterable[str]) -> bytes:
    line = io.StringIO()
    # A leading apostrophe makes a spreadsheet read the cell as text. Every cell is quoted, so that one
    # which splits on semicolons can't find a formula inside it either.
    safe = (f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell for cell in map(plain, cells))
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(re.sub(r";(?= *[=+@-])", ";'", cell) for cell in safe)
    return line.getvalue().encode()


def _markdown_line(row: Row) -> bytes:
    texts = (
        row.player,
        row.result,
        f" “{row.label}”" if row.label else "",
        f" — {row.working}" if row.working else "",
    )
    player, result, label, working = (_MARKDOWN.sub(r"\\\g<0>", plain(text)) for text in texts)
    status = f" ({row.status})" if row.status else ""
    return f"- {row.time} {player}: **{result}**{label}{status}{working}\n".encode()


def log_file(newest_first: Iterable[Row], kind: str, room: int, language: str) -> tuple[File, int]:
    """The file, and how many rows it holds."""
    if kind == "csv":
        # The byte-order mark is how Excel knows that the names are UTF-8.
        head = "\ufeff".encode() + _csv_line(
            word(Text(f"log.column.{name}"), language) for name in Row._fields
        )
        name, lines = "rolls.csv", map(_csv_line, newest_first)
    else:
        head = f"# {word(Text('log.title'), language)}\n\n".encode()
        name, lines = "rolls.md", map(_markdown_line, newest_first)
    kept = first_that_fit(lines, room - len(head))[::-1]
    return File(name, head + b"".join(kept)), len(kept)
