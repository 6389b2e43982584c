"""An uploaded file as text: plain text or CSV in any usual encoding, or the cells of a workbook."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot import limits
from bot.text import Refusal, Text
from bot.text.markup import clean, clean_line

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252"]
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x1f]")
"""A sign of UTF-16, or of a file that isn't text."""


class Tab(NamedTuple):
    """A worksheet, or the whole of any other file."""

    title: str
    text: str


def file_tabs(data: bytes) -> list[Tab]:
    """Return a file's text. This is slow work, and imports its libraries late since uploads are rare."""
    if data.startswith(b"PK\x03\x04"):
        try:
            return [*_worksheets(data)]
        except Refusal:
            raise
        except Exception as error:  # A damaged workbook can fail in the zip, the XML or any value.
            raise Refusal(Text("sheet.file.unreadable")) from error
    return [Tab("", clean(_decoded(data)))]


def _decoded(data: bytes) -> str:
    # Most files are UTF-8, and chardet would load 22 MB of models to say so.
    if not _CONTROL_BYTES.search(data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if not encoding:
        raise Refusal(Text("sheet.file.unreadable"))
    return data.decode(encoding, "replace")


def _worksheets(data: bytes) -> Iterator[Tab]:
    """Yield the visible worksheets, with formulas as their last results."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise _too_large()
    cells = length = 0
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False):
        if sheet.sheet_state != "visible":
            continue
        # Programs often save a wrong size.
        sheet.reset_dimensions()
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t")
        for row in sheet.iter_rows(values_only=True):
            length += writer.writerow(" ".join(str(cell).split()) if cell is not None else "" for cell in row)
            cells += max(1, len(row))
            # One long string can fill any number of cells.
            if cells > limits.WORKBOOK_CELLS or length > limits.FILE_BYTES:
                raise _too_large()
        yield Tab(clean_line(sheet.title), clean(text.getvalue()))


def _too_large() -> Refusal:
    megabytes = limits.WORKBOOK_BYTES // 1_000_000
    return Refusal(Text("sheet.file.too-large", count=limits.WORKBOOK_CELLS, megabytes=megabytes))
