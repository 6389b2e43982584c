"""The journal as rows of a log, each as one reader may see it."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from bot.engine.approval import Apply
from bot.engine.replies.folding import folded
from bot.store.journal import Entry
from bot.store.records import Role, record_of
from bot.text import Text, word
from bot.text.markup import BOLD, SCORING


class Row(NamedTuple):
    time: str
    player: str
    result: str
    label: str
    working: str
    dice: str
    status: str


def time_of(entry: Entry) -> str:
    return datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds")


def row(entry: Entry, reader: str, language: str, most_lines: int | None = None) -> Row | None:
    """None if they may see none of it. With `most_lines` it is in brief, with like results said once."""
    record = record_of(entry)
    if not ((lines := record.seen_by(reader, revealed=entry.revealed)) or record.events):
        return None
    own = record.lines
    if most_lines:
        lines, own = [*folded(lines)], [*folded(own)]
    said: dict[Role, list[str]] = {role: [] for role in Role}
    for line in lines[:most_lines]:
        said[line.role].append(word(line.phrase, language))
    working = [*filter(None, said[Role.LINE])]
    # With no headline, each line is a result, as when several take damage. A GM's details repeat them.
    results = said[Role.HEADLINE] + said[Role.ROW] or working[: len(own) or None]
    if entry.command == Apply.command:
        # Its headline says only who agreed.
        results = [*dict.fromkeys(results + working[: sum(line.role is Role.LINE for line in own)])]
    events = [word(each, language) for each in record.events[:most_lines]]
    told = (each.removesuffix(word(Text("log.full-stop"), language)) for each in results + events)
    still_secret = bool(record.audience) and not entry.revealed
    in_full = (reader in record.audience or not still_secret) and (reader in record.gms or not record.details)
    status = Text("log.taken-back") if entry.undone else Text("log.secret") if still_secret else ""
    return Row(
        time=time_of(entry),
        player=entry.user_name,
        result=word(Text("list.semicolon"), language).join(told).replace(BOLD, "").replace(SCORING, ""),
        label=word(Text("list.comma"), language).join(said[Role.LABEL]),
        working=" | ".join(line for line in working if line not in results),
        dice=entry.dice[1:-1].replace(",", " ") if in_full else "",
        status=word(status, language),
    )


def rows(
    entries: Iterable[Entry], reader: str, language: str, most_lines: int | None = None
) -> Iterator[Row]:
    return filter(None, (row(entry, reader, language, most_lines) for entry in entries))
