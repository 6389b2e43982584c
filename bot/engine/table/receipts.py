"""Tracks which results have reached their users.

A result that may not have is shown with their next reply.
"""

import asyncio
from collections import defaultdict

from bot.engine.actions import title_of
from bot.engine.context import App
from bot.engine.replies.layout import render_control, render_lines, split_by_controls
from bot.engine.replies.messages import Message, Reply
from bot.engine.request import Request
from bot.store.buttons import buttons_of
from bot.store.database import Database
from bot.store.failures import StorageFailure
from bot.store.journal import Entry
from bot.store.records import Role, StoredLine, record_of
from bot.text import Text, language_for

_MISSED_AT_A_TIME = 3
_DELAY_SECONDS = 2
"""Saving a delivery takes a commit, which is a good part of a roll's cost, so one commit saves many."""


class Receipts:
    def __init__(self, app: App, database: Database) -> None:
        self._app = app
        self._database = database
        self._unsaved: list[int] = []
        self._writer: asyncio.Task[None] | None = None
        self._missed: dict[str, list[int]] = defaultdict(list)
        for user, interaction in database.reader.journal.undelivered():
            self._missed[user].append(interaction)

    def delivered(self, reply: Reply) -> None:
        """Note a delivery, and save it shortly with others.

        After a crash in between, a result is shown again.
        """
        self._unsaved += reply.result_ids
        if self._unsaved and (self._writer is None or self._writer.done()):
            self._writer = asyncio.create_task(self._save_soon())

    def lost(self, user: str, reply: Reply) -> None:
        if reply.result_ids:
            self._missed[user] += reply.result_ids

    def forget(self, user: str) -> None:
        self._missed.pop(user, None)

    def catch_up(self, request: Request, reply: Reply) -> None:
        """Add some of what the caller has missed to the reply."""
        missed = self._missed.pop(request.person.id, [])
        if rest := missed[_MISSED_AT_A_TIME:]:
            self._missed[request.person.id] = rest
        for interaction in missed[:_MISSED_AT_A_TIME]:
            reply.result_ids += (interaction,)
            entry = self._database.reader.journal.of_interaction(interaction)
            if entry and not entry.undone:
                reply.notices += split_by_controls(self._missed_result(entry, request))

    def _missed_result(self, entry: Entry, request: Request) -> Message:
        record = record_of(entry)
        language = language_for(request.locale)
        is_here = entry.channel == request.place.channel
        action = ("[", record.pressed, "]") if record.pressed else title_of(self._app.actions, entry.command)
        lines = [
            StoredLine(
                Role.HEADLINE, Text("table.missed" if is_here else "table.missed-elsewhere", action=action)
            ),
            StoredLine(Role.LINE, Text("table.dont-repeat")),
            *record.seen_by(entry.user, revealed=entry.revealed),
        ]
        sees_kept = record.keeps_something_for(entry.user)
        controls = [
            render_control(each, language)
            for each in buttons_of(entry)
            if is_here and (sees_kept or not each.kept)
        ]
        distinct = {each.label: each for each in controls}
        return Message(
            render_lines(lines, language), private=True, controls=[*distinct.values()], language=language
        )

    async def save(self) -> bool:
        saving, self._unsaved = self._unsaved, []
        try:
            if saving:
                await self._database.transact(lambda store: store.journal.mark_delivered(saving))
        except StorageFailure:
            self._unsaved += saving
            return False
        return True

    async def _save_soon(self) -> None:
        while self._unsaved:
            await asyncio.sleep(_DELAY_SECONDS)
            if not await self.save():
                return

    async def close(self) -> None:
        if self._writer:
            self._writer.cancel()
        await self.save()
