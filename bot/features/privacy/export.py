"""/privacy export: everything that is stored under a user's name, as JSON."""

import heapq
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, groupby, islice
from typing import Any

import msgspec

from bot import limits
from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.logbook import as_read_by
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.engine.replies.messages import File
from bot.engine.request import Place
from bot.features.history.exports import drain_backwards, first_that_fit, offer_next_part
from bot.features.history.recap import describe_highlight
from bot.features.history.rows import command_row, describe_edit, iso_time
from bot.model.character import Character
from bot.store.events import Edited, Event
from bot.store.journal import Entry, Rows
from bot.store.records import record_of
from bot.store.shapes import NO_CAMPAIGN, Campaign
from bot.text import Text, thousands, word
from bot.text.markup import plain

_OPENING = b'{"user": %b,\n"documents": [\n'
_MIDDLE = b'],\n"runs": %b,\n"campaigns": %b,\n"commands": [\n'
_CLOSING = b"]}\n"


class Export(Action, command="privacy export", audience="caller"):
    """Exports documents and then commands, newest first. Whatever doesn't fit goes in a further part."""

    part: int = 1
    last_document: tuple[str, ...] = ("", "", "")
    """The server, kind and key of the last document in the earlier parts."""
    last_command: int | None = None

    def run(self, ctx: Context) -> Blocks:
        archive = ctx.store.journal.archive
        runs = msgspec.json.encode([*_runs(ctx, ctx.slow(archive.run_by, ctx.user))])
        campaigns = msgspec.json.encode([*_campaigns(ctx, ctx.slow(archive.campaigns_naming, ctx.user))])
        opening, middle = _OPENING % msgspec.json.encode(ctx.user), _MIDDLE % (runs, campaigns)
        stored = archive.documents_of(ctx.user, self.last_document)
        offered: list[int] = []
        pieces = chain(map(_document, stored), self._commands(ctx, offered))
        room = ctx.request.file_limit - len(opening) - len(middle) - len(_CLOSING)
        kept = first_that_fit(ctx.slow.each(pieces), room)
        documents = min(len(kept), len(stored))
        commands = len(kept) - documents
        content = _content(opening, middle, kept, documents)
        has_more = documents + commands < len(stored) + len(offered)
        is_whole = self.part == 1 and not has_more
        yield Headline(Text("privacy.exported"))
        if is_whole:
            yield Line(Text("privacy.holds", count=commands))
        yield File("eightup-data.json" if is_whole else f"eightup-data-{self.part}.json", content)
        if has_more:
            last_document = self.last_document
            if documents:
                server, kind, key, _ = stored[documents - 1]
                last_document = (server, kind, key)
            last_command = offered[commands - 1] if commands else self.last_command
            next_part = Export.call(
                part=self.part + 1, last_document=last_document, last_command=last_command
            )
            yield from offer_next_part(self.part, next_part)
        elif not is_whole:
            yield Line(Text("privacy.last-part", part=self.part, most=thousands(limits.EXPORT_ROWS)))
        yield Result({"rows": commands})

    def _commands(self, ctx: Context, offered: list[int]) -> Iterator[bytes]:
        """Yield each command as JSON, and add its journal row to `offered`."""
        rows = Rows(last=self.last_command - 1) if self.last_command else Rows()
        entries = (each for each in ctx.store.journal.archive.entries_by(ctx.user) if each.id <= rows.last)
        with ctx.store.snapshot() as store, closing(store.events.of_owner(ctx.user, rows)) as events:
            both: list[Iterable[Entry | Event]] = [entries, islice(events, limits.EXPORT_ROWS)]
            for row, parts in groupby(heapq.merge(*both, key=_row_of, reverse=True), _row_of):
                offered.append(row)
                yield msgspec.json.encode(_with_events(ctx, list(parts)))


def _content(opening: bytes, middle: bytes, kept: list[bytes], documents: int) -> bytes:
    """Empty `kept` into the file. Its leading `documents` keep their order, and the commands go oldest first."""
    file = io.BytesIO()
    file.write(opening)
    file.write(b",\n".join(kept[:documents]))
    del kept[:documents]
    file.write(middle)
    drain_backwards(kept, file, b",\n")
    file.write(_CLOSING)
    return file.getvalue()


def _row_of(part: Entry | Event) -> int:
    return part.id if isinstance(part, Entry) else part.entry


def _with_events(ctx: Context, parts: Sequence[Entry | Event]) -> dict[str, Any]:
    """Return one journal row: the command if the user gave it, and what it did to their characters."""
    first = parts[0]
    command: dict[str, Any] = {"time": iso_time(first.at), "server": first.server}
    if isinstance(first, Entry):
        command |= _command(first, ctx.language)
    events = [_event(ctx, each) for each in parts if isinstance(each, Event)]
    if events:
        command["characters"] = events
    return command


def _event(ctx: Context, event: Event) -> str:
    description = describe_edit(ctx, event) if isinstance(event.fact, Edited) else describe_highlight([event])
    return plain(word(description, ctx.language))


def _document(stored: tuple[str, str, str, bytes]) -> bytes:
    server, kind, _, body = stored
    return msgspec.json.encode({"server": server, "kind": kind, "data": _as_data(body)})


def _runs(ctx: Context, given: list[tuple[str, str]]) -> Iterator[dict[str, str]]:
    """Yield the NPCs that the user runs, by name alone, since the sheets are a GM's."""
    for server, key in given:
        who = ctx.store.documents(server).get(Character, key)
        if who and who.fight and permissions.runs(ctx.at(Place(server, who.fight)), who):
            yield {"server": server, "channel": who.fight, "name": plain(who.name)}


def _campaigns(ctx: Context, naming: list[tuple[str, str]]) -> Iterator[dict[str, str]]:
    """Yield the campaigns that the user runs or was removed from. A character's sheet names its own."""
    for server, key in naming:
        campaign = ctx.store.documents(server).get(Campaign, key) or NO_CAMPAIGN
        for role, people in (("gm", campaign.gms), ("removed", campaign.removed)):
            if ctx.user in people:
                yield {"server": server, "key": key, "name": plain(campaign.name), "role": role}


def _as_data(body: bytes) -> object:
    """Decode a stored document. A damaged one is still the user's, and is returned as text."""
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


def _command(entry: Entry, language: str) -> dict[str, str]:
    pressed = record_of(entry).pressed
    command = {
        "channel": entry.channel,
        "name": entry.user_name,
        "command": f"[{word(pressed, language)}]" if pressed else f"/{entry.command}",
    }
    if known := as_read_by(entry.user, entry):
        seen = command_row(known, language)
        command |= {"result": seen.result, "label": seen.label, "working": seen.working, "dice": seen.dice}
    return {name: plain(text) for name, text in command.items()}
