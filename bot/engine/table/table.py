"""`Table`: everything that Discord or the terminal can ask of the bot."""

import logging
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

from bot.engine import completion, presses
from bot.engine.context import App
from bot.engine.replies.layout import remark
from bot.engine.replies.messages import Reply
from bot.engine.request import Place, Request
from bot.engine.table.receipts import Receipts
from bot.engine.table.runner import Runner
from bot.engine.table.shares import Shares
from bot.engine.table.workers import Workers
from bot.store import files
from bot.store.buttons import Button
from bot.store.database import Database, Store
from bot.store.documents import NO_REVISION
from bot.store.failures import StorageFailure, as_failure
from bot.store.housekeeping import Housekeeping
from bot.store.records import Tone
from bot.store.shapes import Post
from bot.text import LANGUAGES, Phrase, Refusal, Text, language_for, sentences
from bot.text.catalogue import catalogue

log = logging.getLogger(__name__)


def refusal(phrase: Phrase, language: str) -> Reply:
    return Reply(remark(phrase, language, Tone.REFUSED), ok=False)


class Table:
    def __init__(self, app: App, database: Database, clock: Callable[[], float], runner: Runner) -> None:
        self.app = app
        self.database = database
        self._clock = clock
        self._runner = runner
        self._receipts = Receipts(app, database)
        self._housekeeping = Housekeeping(database)

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        app: App,
        path: Path,
        clock: Callable[[], float] = time.time,
        *,
        workers: Workers | None = None,
        shares: Shares | None = None,
    ) -> AsyncIterator[Self]:
        # Read before serving, or the first reply in each language would hold up everyone else's.
        for language in LANGUAGES:
            catalogue(language)
        database = await Database.open(path)
        try:
            with files.damage_explained(path):
                runner = Runner(app, database, clock, workers or Workers(), shares or Shares())
                table = cls(app, database, clock, runner)
                try:
                    yield table
                finally:
                    await table._close()
        finally:
            await database.close()

    async def _close(self) -> None:
        self._housekeeping.close()
        await self._receipts.close()
        self._runner.close()

    async def handle(self, request: Request) -> Reply | None:
        """Return the reply once its changes are on disk, or None if the request was repeated or late.

        This is the one error boundary. Call `delivered` or `lost` with the reply afterwards.
        """
        try:
            reply = await self._perform(request)
        except Refusal as refused:
            return refusal(sentences(refused.sentences), language_for(request.locale))
        except Exception as error:
            failure = as_failure(error)
            if isinstance(failure, StorageFailure):
                return self._failed(request, failure, "table.nothing-changed")
            log.exception("Interaction %s (%s) failed", request.id, request.command or "a button")
            return refusal(Text("table.fault"), language_for(request.locale))
        if reply and not reply.opens:
            self._receipts.catch_up(request, reply)
        return reply

    def _failed(self, request: Request, failure: StorageFailure, message: str) -> Reply:
        self.database.log_failure(failure)
        return refusal(Text(message, trouble=Text(f"table.{failure.trouble}")), language_for(request.locale))

    async def _perform(self, request: Request) -> Reply | None:
        done = await self._runner.run(request)
        if done is None:
            return None
        if done.erasure:
            try:
                await done.erasure.erase(self.database, done.reply)
            except StorageFailure as failure:
                return self._failed(request, failure, "table.not-all-erased")
            self._receipts.forget(request.person.id)
            await self._housekeeping.wipe_log()
        return done.reply

    def delivered(self, reply: Reply) -> None:
        self._receipts.delivered(reply)

    async def delivered_now(self, reply: Reply) -> None:
        self._receipts.delivered(reply)
        await self._receipts.save()

    def lost(self, user: str, reply: Reply) -> None:
        self._receipts.lost(user, reply)

    def complete(self, request: Request, option: str, typed: str) -> list[completion.Completion]:
        return self._runner.complete(request, option, typed)

    async def complete_in_turn(
        self, request: Request, option: str, typed: str
    ) -> list[completion.Completion]:
        """Like `complete`, but queued, so that one user's keystrokes can't crowd out the rest."""
        return await self._runner.complete_in_turn(request, option, typed)

    def buttons_in_view(self, place: Place, user: str) -> Iterator[Button]:
        return presses.in_view(self.database.reader, place, user)

    def post(self, server: str, key: str) -> Post | None:
        return self.database.reader.documents(server).get(Post, key)

    async def save_post(self, server: str, post: Post) -> None:
        def save(store: Store) -> None:
            docs = store.documents(server)
            docs.put(post)
            docs.save(NO_REVISION)

        await self.database.transact(save)

    def note(self, name: str) -> str | None:
        return self.database.reader.upkeep.note(name)

    async def save_note(self, name: str, value: str) -> None:
        await self.database.transact(lambda store: store.upkeep.set_note(name, value))

    async def take_attendance(self, servers: Collection[str]) -> None:
        await self.database.transact(lambda store: store.upkeep.take_attendance(servers, self._clock()))

    async def joined(self, server: str) -> None:
        await self.database.transact(lambda store: store.upkeep.joined(server))

    async def left(self, server: str) -> None:
        await self.database.transact(lambda store: store.upkeep.left(server, self._clock()))

    async def tidy(self) -> None:
        await self._housekeeping.tidy(self._clock())
