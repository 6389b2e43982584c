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

_RESULTS = (Role.HEADLINE, Role.ROW)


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


def row(entry: Entry, reader: str, language: str, *, with_working: bool = True) -> Row | None:
    """None if they may see none of it."""
    record = record_of(entry)
    if not ((lines := record.seen_by(reader, revealed=entry.revealed)) or record.events):
        return None
    has_results = entry.command != Apply.command and any(line.role in _RESULTS for line in lines)
    if has_results and not with_working:
        lines = [line for line in lines if line.role is not Role.LINE]
    own = record.lines
    if not with_working:
        lines, own = [*folded(lines)], [*folded(own)]
    said: dict[Role, list[str]] = {role: [] for role in Role}
    for line in lines:
        said[line.role].append(word(line.phrase, language))
    working = [*filter(None, said[Role.LINE])]
    # With no headline, each line is a result, as when several take damage. A GM's details repeat them.
    results = said[Role.HEADLINE] + said[Role.ROW] or working[: len(own) or None]
    if entry.command == Apply.command:
        # Its headline says only who agreed.
        results = [*dict.fromkeys(results + working[: sum(line.role is Role.LINE for line in own)])]
    events = [word(each, language) for each in record.events]
    told = (each.removesuffix(word(Text("log.full-stop"), language)) for each in results + events)
    still_secret = bool(record.audience) and not entry.revealed
    in_full = (reader in record.audience or not still_secret) and (reader in record.gms or not record.details)
    status = Text("log.taken-back") if entry.undone else Text("log.secret") if still_secret else ""
    return Row(
        time=time_of(entry),
        player=entry.user_name,
        result="; ".join(told).replace(BOLD, "").replace(SCORING, ""),
        label=", ".join(said[Role.LABEL]),
        working=" | ".join(line for line in working if line not in results),
        dice=entry.dice[1:-1].replace(",", " ") if in_full else "",
        status=word(status, language),
    )


def rows(entries: Iterable[Entry], reader: str, language: str, *, with_working: bool = True) -> Iterator[Row]:
    return filter(None, (row(entry, reader, language, with_working=with_working) for entry in entries))
