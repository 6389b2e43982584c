"""The log and a user's own data, as files."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from bot.markup import BOLD, plain
from bot.replies.labels import headlines, label_in, quoted
from bot.replies.message import File, Record
from bot.store.journal import Entry

_RECORD = msgspec.json.Decoder(Record)
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&!]|^[-+=]|(?<=^[0-9])[.)]|:(?=//)")


class Row(NamedTuple):
    time: str
    player: str
    result: str
    label: str
    working: str
    dice: str
    status: str


def record_of(entry: Entry) -> Record:
    return _RECORD.decode(entry.record) if entry.record else Record([])


def row(entry: Entry, reader: str) -> Row | None:
    """The entry as this reader may see it, or None if they may see none of it."""
    record = record_of(entry)
    if not (lines := record.seen_by(reader, revealed=entry.revealed)):
        return None
    still_secret = bool(record.audience) and not entry.revealed
    in_full = (reader in record.audience or not still_secret) and (reader in record.gms or not record.details)
    results, label = headlines(lines), label_in(lines)
    return Row(
        time=_time(entry),
        player=entry.user_name,
        result="; ".join(results).replace(BOLD, ""),
        label=label[1:-1],
        working=" | ".join(line for line in lines if line and line != label and line not in results),
        dice=entry.dice[1:-1].replace(",", " ") if in_full else "",
        status="taken back" if entry.undone else "secret" if still_secret else "",
    )


def _time(entry: Entry) -> str:
    return datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds")


def rows(entries: Iterable[Entry], reader: str) -> Iterator[Row]:
    return filter(None, (row(entry, reader) for entry in entries))


def _newest_that_fit(pieces: Iterable[bytes], room: int) -> list[bytes]:
    """From pieces that come newest first, as many as fit, oldest first."""
    kept = []
    for piece in pieces:
        if (room := room - len(piece) - 2) < 0:
            break
        kept.append(piece)
    return kept[::-1]


def _csv_line(cells: Iterable[str]) -> bytes:
    line = io.StringIO()
    # A leading apostrophe makes a spreadsheet read the cell as text. Every cell is quoted, so that one
    # which splits on semicolons can't find a formula inside it either.
    safe = (f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell for cell in map(plain, cells))
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(re.sub(r";(?= *[=+@-])", ";'", cell) for cell in safe)
    return line.getvalue().encode()


def _markdown_line(each: Row) -> bytes:
    label = f" {quoted(each.label)}" if each.label else ""
    texts = (each.player, each.result, label, f" — {each.working}" if each.working else "")
    player, result, label, working = (_MARKDOWN.sub(r"\\\g<0>", plain(text)) for text in texts)
    status = f" ({each.status})" if each.status else ""
    return f"- {each.time} {player}: **{result}**{label}{status}{working}\n".encode()


def log_file(newest_first: Iterable[Row], kind: str, room: int) -> tuple[File, int]:
    """The file, and how many rolls it holds."""
    # The byte-order mark is how Excel knows that the names are UTF-8.
    head = "\ufeff".encode() + _csv_line(Row._fields) if kind == "csv" else b"# Roll log\n\n"
    lines = _newest_that_fit(
        map(_csv_line if kind == "csv" else _markdown_line, newest_first), room - len(head)
    )
    return File(f"rolls.{kind}", head + b"".join(lines)), len(lines)


def _as_data(body: bytes) -> object:
    """A damaged document is still theirs, and is given as text."""
    try:
        data = msgspec.json.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return body.decode(errors="replace")
    if isinstance(data, dict):
        # These point at other combatants, who may be hidden.
        data.pop("last_attack", None)
        for effect in data.get("effects", ()):
            effect.pop("ends", None)
    return data


def personal_file(
    user: str, documents: Iterable[tuple[str, str, bytes]], newest_first: Iterable[Entry], room: int
) -> tuple[File, int]:
    """Everything stored under a user's name, as JSON, and how many commands it lists."""
    owned = msgspec.json.encode(
        [{"server": s, "kind": kind, "data": _as_data(body)} for s, kind, body in documents]
    )

    def command(entry: Entry) -> bytes:
        seen = row(entry, user)
        reply = (
            {
                "result": plain(seen.result),
                "label": plain(seen.label),
                "working": plain(seen.working),
                "dice": seen.dice,
            }
            if seen
            else {}
        )
        place = {"time": _time(entry), "server": entry.server, "channel": entry.channel}
        return msgspec.json.encode(place | {"name": plain(entry.user_name), "command": entry.command} | reply)

    commands = _newest_that_fit(map(command, newest_first), room - len(owned) - 200)
    content = b'{"user": %b,\n"documents": %b,\n"commands": [\n%b]}\n' % (
        msgspec.json.encode(user),
        owned,
        b",\n".join(commands),
    )
    return File("eightup-data.json", content), len(commands)
