"""The one way to read the log. It hands over only what its reader may know.

A campaign's GMs read all of its channels and characters. Anyone else reads this channel and their own
characters, since the bot can't tell which other channels they may see.
"""

import heapq
from collections.abc import Generator, Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.engine.context import Context
from bot.engine.log_writer import creation_id
from bot.model.character import Character
from bot.store.database import Store
from bot.store.events import Edited, Event
from bot.store.journal import Entry, Rows
from bot.store.records import Record, StoredLine, record_of
from bot.store.shapes import NO_CAMPAIGN, Campaign
from bot.text import Phrase

_ROLLS_RANKED = 2000
"""How many of a session's latest commands compete for best and worst roll. A session may never be ended."""


class Command(NamedTuple):
    """A command, as one reader may know it."""

    entry: int
    at: float
    channel: str
    user_name: str
    name: str
    lines: list[StoredLine]
    public_lines: list[StoredLine]
    """The lines that everyone got. A GM's further lines repeat them with figures."""
    events: list[Phrase]
    faces: str
    status: Literal["", "taken-back", "secret"]


class Session(NamedTuple):
    number: int
    rows: Rows
    is_over: bool


def as_read_by(reader: str, entry: Entry) -> Command | None:
    """Return a journal row as this user may know it, or None if they may know nothing of it."""
    return _as_read(reader, entry, record_of(entry))


def _as_logged_for(reader: str, entry: Entry) -> Command | None:
    """Like `as_read_by`, but a command that changed only the hidden is in the GMs' log alone."""
    record = record_of(entry)
    if record.gms_only and reader not in record.gms:
        return None
    return _as_read(reader, entry, record)


def _as_read(reader: str, entry: Entry, record: Record) -> Command | None:
    lines = record.seen_by(reader, revealed=entry.revealed)
    if not (lines or record.events):
        return None
    is_secret = bool(record.audience) and not entry.revealed
    knows_the_roll = reader in record.audience or not is_secret
    knows_the_figures = reader in record.gms or not record.details
    faces = entry.dice[1:-1].replace(",", " ") if knows_the_roll and knows_the_figures else ""
    status: Literal["", "taken-back", "secret"] = "secret" if is_secret else ""
    if entry.undone:
        status = "taken-back"
    return Command(
        entry=entry.id,
        at=entry.at,
        channel=entry.channel,
        user_name=entry.user_name,
        name=entry.command,
        lines=lines,
        public_lines=record.lines,
        events=record.events,
        faces=faces,
        status=status,
    )


class Logbook:
    """The log as one reader may see it, newest first."""

    def __init__(self, ctx: Context, *, for_channel: bool = False, store: Store | None = None) -> None:
        """`for_channel` reads as a bystander would, for a public reply. A long read brings a `store` of its own."""
        self._ctx = ctx
        self._store = store or ctx.store
        self._reader = "" if for_channel else ctx.user
        self._campaign = ctx.campaign.key
        self._is_gm = self._reader in ctx.gms

    def happenings(self, rows: Rows) -> Generator[Command | Event, None, None]:
        """Yield the commands, and the changes to characters that none of those commands tells of."""
        both: Iterator[Command | Event] = heapq.merge(
            self._commands(rows), self._of_characters("edit", rows), key=_newest_first
        )
        for _, group in groupby(both, _newest_first):
            first, *rest = group
            yield first
            if not isinstance(first, Command):
                yield from rest

    def history(self, who: Character, rows: Rows) -> Generator[Event, None, None]:
        """Yield a character's history.

        The owner reads all but an earlier owner's notes, and a GM reads what was done in their campaign.
        """
        ctx = self._ctx
        for event in ctx.slow.each(
            self._store.events.of_character(ctx.place.server, who.key, creation_id(who), rows)
        ):
            campaign = ctx.docs.get(Campaign, event.campaign) or NO_CAMPAIGN
            if self._reader == event.owner or self._reader in campaign.gms:
                yield event
            elif self._reader == who.owner and isinstance(event.fact, Edited):
                rest = replace(event.fact, old_notes="", new_notes="")
                if event.remark or rest != Edited(rest.name):
                    yield event._replace(fact=rest)

    def highlights(self, rows: Rows) -> Iterator[Event]:
        place = self._ctx.place
        here = self._store.events.seen_in(place.server, place.channel, rows)
        others = (
            each
            for each in self._of_characters("highlight", rows)
            if not (each.public and each.channel == place.channel)
        )
        both = heapq.merge(here, others, key=_newest_first)
        return (each for each in self._ctx.slow.each(both) if not each.undone)

    def ranked_rolls(self, rows: Rows) -> list[int]:
        """Return the journal rows of the players' open rolls, from the worst to the best."""
        place, journal = self._ctx.place, self._store.journal
        margins = journal.margins("channel", place.channel, place.server, rows, _ROLLS_RANKED)
        if self._is_gm:
            margins |= journal.margins("campaign", self._campaign, place.server, rows, _ROLLS_RANKED)
        return sorted(margins, key=lambda row: (margins[row], row))

    def command(self, row: int) -> Command | None:
        return next(self._commands(Rows(row - 1, row)), None)

    def session(self, row: int) -> Session:
        """Return the session that a journal row is in."""
        ends = self._store.events.of_campaign(self._campaign, "session", Rows())
        end_rows = [each.entry for each in ends if not each.undone]
        earlier = [end for end in end_rows if end < row]
        later = [end for end in end_rows if end >= row]
        rows = Rows(max(earlier, default=0), min(later, default=Rows().last))
        return Session(len(earlier) + 1, rows, is_over=bool(later))

    def _commands(self, rows: Rows) -> Iterator[Command]:
        place, journal = self._ctx.place, self._store.journal
        entries: Iterable[Entry] = journal.logged("channel", place.channel, place.server, rows)
        if self._is_gm:
            elsewhere = journal.logged("campaign", self._campaign, place.server, rows)
            both = heapq.merge(entries, elsewhere, key=lambda entry: -entry.id)
            entries = (next(same) for _, same in groupby(both, lambda entry: entry.id))
        return filter(None, (_as_logged_for(self._reader, entry) for entry in self._ctx.slow.each(entries)))

    def _of_characters(self, kind: str, rows: Rows) -> Iterator[Event]:
        if not (self._campaign and self._reader):
            return iter(())
        if self._is_gm:
            return self._store.events.of_campaign(self._campaign, kind, rows)
        return self._store.events.of_member(self._reader, self._campaign, kind, rows)


def _newest_first(happening: Command | Event) -> int:
    return -happening.entry


def page(newest_first: Iterable[Command | Event], size: int) -> tuple[list[Command | Event], int | None]:
    """Return about `size` items, and the row at which the next page begins.

    A command's events stay together.
    """
    taken: list[Command | Event] = []
    for _, group in groupby(newest_first, _newest_first):
        if len(taken) >= size:
            return taken, next(group).entry
        taken += group
    return taken, None
