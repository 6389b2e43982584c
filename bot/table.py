"""One request in, one transaction, one reply out. Both interfaces play at this table."""

import asyncio
import logging
import sqlite3
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache, partial
from pathlib import Path
from typing import Self

from bot import forgetting, limits
from bot.commands import dispatch, pressing
from bot.commands.catching_up import missed_result
from bot.commands.completion import Choice
from bot.commands.request import Place, Request
from bot.commands.slow import SlowWork, Unready
from bot.errors import Forbidden, HostingProblem, Refusal
from bot.replies.message import Button, Message, Reply, Tone, within_button_limit
from bot.replies.refusals import explain
from bot.store import files
from bot.store.database import Database, Store
from bot.store.failures import StorageFailure, Trouble, as_failure, trouble_of
from bot.store.shapes import Post

log = logging.getLogger(__name__)

_MISSED_AT_A_TIME = 3
_RECEIPT_DELAY_SECONDS = 0.25
_WIPE_PATIENCE_SECONDS = 1


def refusal(sentence: str) -> Reply:
    return Reply(Message([sentence], Tone.REFUSED, private=True), ok=False)


class _Allowance:
    """Each user's heavy commands in the last minute."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._recent: deque[tuple[float, str]] = deque()

    def gate(self, request: Request) -> Callable[[], None]:
        """Refuses a request that is over the allowance. However often it is called, the request counts once."""

        @cache
        def admit() -> None:
            if request.throttled and not self._take(request.person.id):
                raise Refusal(
                    f"You get {limits.HEAVY_COMMANDS_A_MINUTE} odds queries, exports or long sheets a minute. "
                    "Try again shortly."
                )

        return admit

    def _take(self, user: str) -> bool:
        now = self._clock()
        while self._recent and self._recent[0][0] <= now - 60:
            self._recent.popleft()
        if sum(each == user for _, each in self._recent) >= limits.HEAVY_COMMANDS_A_MINUTE:
            return False
        self._recent.append((now, user))
        return True


class Table:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database = database
        self._clock = clock
        self._allowance = _Allowance(clock)
        # One thread: more would only take the interpreter away from the event loop more often.
        self._slow_work = ThreadPoolExecutor(1, "slow-work")
        self._receipts: list[int] = []
        self._receipt_writer: asyncio.Task[None] | None = None
        self._log_wiper: asyncio.Task[None] | None = None
        self._servers_of_boards: dict[str, str] = {}
        """For boards that were redrawn from another server."""
        self._missed: dict[str, list[int]] = defaultdict(list)
        for user, interaction in database.reader.journal.undelivered():
            self._missed[user].append(interaction)

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, clock: Callable[[], float] = time.time) -> AsyncIterator[Self]:
        database = await Database.open(path)
        try:
            table = cls(database, clock)
            try:
                yield table
            finally:
                await table._finish()
        except sqlite3.Error as error:
            if trouble_of(error) is not Trouble.DAMAGED:
                raise
            raise HostingProblem(f"{path} is damaged ({error}). {files.RESTORE_ADVICE}") from error
        finally:
            await database.close()

    async def _finish(self) -> None:
        for task in filter(None, (self._receipt_writer, self._log_wiper)):
            task.cancel()
        await self._save_receipts()
        self._slow_work.shutdown(cancel_futures=True)

    async def handle(self, request: Request) -> Reply | None:
        """The reply, once whatever it reports is on disk. None if the request was repeated or late.

        This is the one error boundary. Call `delivered` or `lost` with the reply afterwards.
        """
        try:
            reply = await self._perform(request)
        except Forbidden as forbidden:
            reply = refusal(explain(forbidden))
        except Exception as error:
            if isinstance(failure := as_failure(error), StorageFailure):
                self._log_failure(failure)
                return refusal(
                    f"{failure.trouble}, so nothing was rolled or changed. "
                    "Try again, and if it goes on, tell whoever hosts the bot."
                )
            log.exception("Interaction %s (%s) failed", request.id, request.command or "a button")
            return refusal(
                "Something went wrong on my side, and nothing was changed. The host's log has the details."
            )
        if reply and not reply.opens:
            self._add_missed_results(request, reply)
        return reply

    def _log_failure(self, failure: StorageFailure) -> None:
        if failure.trouble is Trouble.DAMAGED:
            log.error("%s is damaged (%s). %s", self.database.path, failure, files.RESTORE_ADVICE)
        else:
            log.error("Can't write to %s: %s", self.database.path, failure)

    async def _perform(self, request: Request) -> Reply | None:
        if (done := await self._run_until_ready(request)) is None:
            return None
        reply, erases_caller = done
        if erases_caller:
            try:
                await self._forget(request, reply)
            except StorageFailure as failure:
                self._log_failure(failure)
                return refusal(
                    f"{failure.trouble}, so not yet all of your rolls and characters are erased. "
                    "Use `/privacy forget` again later."
                )
        if reply.later:
            reply.message, reply.result = await asyncio.get_running_loop().run_in_executor(
                self._slow_work, reply.later
            )
        return reply

    async def _run_until_ready(self, request: Request) -> tuple[Reply, bool] | None:
        slow_work = SlowWork(self._allowance.gate(request))
        while True:
            try:
                return await self.database.transact(
                    lambda store: dispatch.perform(store, request, self._clock(), slow_work)
                )
            except Unready as unready:
                await asyncio.get_running_loop().run_in_executor(self._slow_work, unready.work)

    async def _forget(self, request: Request, reply: Reply) -> None:
        user, here = request.person.id, request.place
        for place, departure in await forgetting.forget(self.database, user, here, self._clock()):
            reply.boards += departure.boards
            self._servers_of_boards |= {board.key: place.server for board in departure.boards}
            if place == here:
                reply.notices += [
                    each for each in (departure.message, *departure.notices) if not each.private
                ]
        self._missed.pop(user, None)
        await self._wipe_log()

    async def _wipe_log(self) -> None:
        """If someone's long export is in the way, it is finished in the background."""

        async def wipe() -> None:
            try:
                await self.database.empty_log()
            except StorageFailure as failure:
                self._log_failure(failure)

        if self._log_wiper is None or self._log_wiper.done():
            self._log_wiper = asyncio.create_task(wipe())
        await asyncio.wait([self._log_wiper], timeout=_WIPE_PATIENCE_SECONDS)

    def _add_missed_results(self, request: Request, reply: Reply) -> None:
        user = request.person.id
        if missed := self._missed.pop(user, None):
            if rest := missed[_MISSED_AT_A_TIME:]:
                self._missed[user] = rest
            shown = missed[:_MISSED_AT_A_TIME]
            reader = self.database.reader
            results = filter(
                None, (missed_result(reader, each, user, request.place.channel) for each in shown)
            )
            reply.notices += [part for result in results for part in within_button_limit(result)]
            reply.settles += tuple(shown)

    def delivered(self, reply: Reply) -> None:
        """Saved a moment later, with others. After a crash in between, a result is shown once more."""
        self._receipts += reply.settles
        if self._receipts and (self._receipt_writer is None or self._receipt_writer.done()):
            self._receipt_writer = asyncio.create_task(self._save_receipts_soon())

    async def delivered_now(self, reply: Reply) -> None:
        self._receipts += reply.settles
        await self._save_receipts()

    def lost(self, user: str, reply: Reply) -> None:
        if reply.settles:
            self._missed[user] += reply.settles

    async def _save_receipts_soon(self) -> None:
        while self._receipts:
            await asyncio.sleep(_RECEIPT_DELAY_SECONDS)
            if not await self._save_receipts():
                return

    async def _save_receipts(self) -> bool:
        saving, self._receipts = self._receipts, []
        try:
            if saving:
                await self.database.transact(lambda store: store.journal.mark_delivered(saving))
        except StorageFailure:
            self._receipts += saving
            return False
        return True

    def complete(self, request: Request, option: str, typed: str) -> list[Choice]:
        return dispatch.complete(self.database.reader, request, option, typed)

    def buttons_in_view(self, place: Place, user: str) -> Iterator[Button]:
        return pressing.in_view(self.database.reader, place, user)

    def _server_of(self, post_key: str, usual: str) -> str:
        """A post's key is its board's, perhaps with a part added."""
        boards = self._servers_of_boards
        return boards.get(post_key) or boards.get(post_key.rpartition("/")[0], usual)

    def post(self, server: str, key: str) -> Post | None:
        return self.database.reader.documents(self._server_of(key, server)).get(Post, key)

    async def save_post(self, server: str, post: Post) -> None:
        def save(store: Store) -> None:
            docs = store.documents(self._server_of(post.key, server))
            docs.put(post)
            docs.save(0)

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
        """Erase what has been kept for as long as it may be."""
        now, database = self._clock(), self.database
        for server in await database.read(lambda store: store.upkeep.abandoned_servers(now)):
            await database.until_done(partial(_erase_some_abandoned, server, now))
        old = await database.read(lambda store: store.upkeep.too_old_to_undo(now))
        await database.until_done(lambda store: store.upkeep.drop_some_undo(old))
        await database.until_done(lambda store: store.upkeep.drop_some_tombstones())
        await self._wipe_log()
        await asyncio.to_thread(files.expire_backups, database.path, now)


def _erase_some_abandoned(server: str, now: float, store: Store) -> bool:
    return store.upkeep.erase_some_abandoned(server, now)
