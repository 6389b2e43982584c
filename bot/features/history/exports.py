"""Exported files: cutting them to Discord's size limit, and writing the log as Markdown or CSV."""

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
    """Return the leading pieces that fit in `room` bytes, allowing two bytes between pieces.

    The first piece is always taken, so that an export in several parts always ends.
    """
    kept: list[bytes] = []
    for piece in pieces:
        room -= len(piece) + 2
        if room < 0 and kept:
            break
        kept.append(piece)
    return kept


def drain_backwards(pieces: list[bytes], file: io.BytesIO, between: bytes = b"") -> None:
    """Move the pieces into the file, last first. Joining them would hold a large export twice over."""
    while pieces:
        file.write(pieces.pop())
        if pieces:
            file.write(between)


def offer_next_part(part: int, call: Call) -> Blocks:
    yield Line(Text("export.more-parts", part=part))
    yield Button(Text("export.next-part"), call, "primary")


def _csv_cell(cell: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula."""
    text = plain(cell)
    if text.lstrip().startswith(_FORMULA_STARTS):
        text = f"'{text}"
    # Some spreadsheets split cells on semicolons.
    return re.sub(r";(?= *[=+@-])", ";'", text)


def _csv_line(cells: Iterable[str]) -> bytes:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_csv_cell, cells))
    return line.getvalue().encode()


def _escape_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", plain(text))


def _markdown_line(row: Row) -> bytes:
    line = f"- {row.time} {_escape_markdown(row.player)}: **{_escape_markdown(row.result)}**"
    if row.label:
        line += _escape_markdown(f" “{row.label}”")
    if row.status:
        line += f" ({row.status})"
    if row.working:
        line += _escape_markdown(f" — {row.working}")
    return f"{line}\n".encode()


def log_file(newest_first: Iterable[Row], kind: str, room: int, language: str) -> tuple[File, int]:
    """Return a file of the newest rows that fit in `room` bytes, and how many rows it holds."""
    if kind == "csv":
        name = "rolls.csv"
        columns = [word(Text(f"log.column.{field}"), language) for field in Row._fields]
        # The byte-order mark is how Excel knows that the names are UTF-8.
        header = "\ufeff".encode() + _csv_line(columns)
        lines = map(_csv_line, newest_first)
    else:
        name = "rolls.md"
        header = f"# {word(Text('log.title'), language)}\n\n".encode()
        lines = map(_markdown_line, newest_first)
    kept = first_that_fit(lines, room - len(header))
    count = len(kept)
    file = io.BytesIO()
    file.write(header)
    drain_backwards(kept, file)
    return File(name, file.getvalue()), count
