"""An uploaded file as text: plain text or CSV in any usual encoding, or the cells of a workbook."""

import csv
import io
import zipfile
from collections.abc import Iterator

from bot import limits
from bot.text import Refusal, Text
from bot.text.markup import clean

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252"]


def file_text(data: bytes) -> str:
    """Slow work. The libraries are imported here, since most tables never upload anything."""
    if data.startswith(b"PK\x03\x04"):
        return clean(_workbook_text(data))
    import chardet

    if not (
        encoding := chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    ):
        raise Refusal(Text("sheet.file.unreadable"))
    return clean(data.decode(encoding, "replace"))


def _workbook_text(data: bytes) -> str:
    text = io.StringIO()
    writer, cells = csv.writer(text, delimiter="\t"), 0
    try:
        for row in _rows(data):
            writer.writerow(" ".join(str(cell).split()) if cell is not None else "" for cell in row)
            # One long string can fill any number of cells.
            if (cells := cells + max(1, len(row))) > limits.WORKBOOK_CELLS or text.tell() > limits.FILE_BYTES:
                raise _too_large()
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook can fail in the zip, the XML or any value.
        raise Refusal(Text("sheet.file.unreadable")) from error
    return text.getvalue()


def _rows(data: bytes) -> Iterator[tuple[object, ...]]:
    """Of the visible worksheets, with formulas as their last results."""
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise _too_large()
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False):
        if sheet.sheet_state == "visible":
            # Programs often save a wrong size.
            sheet.reset_dimensions()
            yield from sheet.iter_rows(values_only=True)
            yield ()


def _too_large() -> Refusal:
    megabytes = limits.WORKBOOK_BYTES // 1_000_000
    return Refusal(Text("sheet.file.too-large", count=limits.WORKBOOK_CELLS, megabytes=megabytes))
