"""Clears away what has been kept for as long as it may be, and the traces of whatever was erased."""

import asyncio
from functools import partial

from bot.store import files
from bot.store.database import Database, Store
from bot.store.failures import StorageFailure

_WIPE_PATIENCE_SECONDS = 1


class Housekeeping:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._log_wiper: asyncio.Task[None] | None = None

    async def tidy(self, now: float) -> None:
        database = self._database
        for server in await database.read(lambda store: store.upkeep.abandoned_servers(now)):
            await database.until_done(partial(_erase_some_abandoned, server, now))
        old = await database.read(lambda store: store.upkeep.too_old_to_undo(now))
        await database.until_done(lambda store: store.upkeep.drop_some_undo(old))
        await database.until_done(lambda store: store.upkeep.drop_some_tombstones())
        await self.wipe_log()
        await asyncio.to_thread(files.expire_backups, database.path, now)

    async def wipe_log(self) -> None:
        """If someone's long export is in the way, it is finished in the background."""
        if self._log_wiper is None or self._log_wiper.done():
            self._log_wiper = asyncio.create_task(self._wipe())
        await asyncio.wait([self._log_wiper], timeout=_WIPE_PATIENCE_SECONDS)

    async def _wipe(self) -> None:
        try:
            await self._database.empty_log()
        except StorageFailure as failure:
            self._database.log_failure(failure)

    def close(self) -> None:
        if self._log_wiper:
            self._log_wiper.cancel()


def _erase_some_abandoned(server: str, now: float, store: Store) -> bool:
    return store.upkeep.erase_some_abandoned(server, now)
