"""The daily clear-out of expired servers, undo history and backups. Its SQL is in `upkeep.py`."""

import asyncio
import logging
from functools import partial

import msgspec

from bot import limits
from bot.store import files
from bot.store.database import Database, Store
from bot.store.failures import StorageFailure

log = logging.getLogger(__name__)

_WIPE_PATIENCE_SECONDS = 1
_BACKUPS_NOTE = "backups"


class Housekeeping:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._log_wiper: asyncio.Task[None] | None = None

    async def tidy(self, now: float) -> None:
        database = self._database
        for server in await database.read(lambda store: store.upkeep.abandoned_servers(now)):
            log.info("Erasing the data of server %s, which lacks the bot and is no longer in use", server)
            await database.until_done(partial(_erase_some_abandoned, server, now))
        old = await database.read(lambda store: store.upkeep.too_old_to_undo(now))
        if old:
            log.info("Dropping the undo of %d changes, which are too old to take back", len(old))
        await database.until_done(lambda store: store.upkeep.drop_some_undo(old))
        await database.until_done(lambda store: store.upkeep.drop_some_tombstones())
        await self.wipe_log()
        await self._expire_backups(now)

    async def _expire_backups(self, now: float) -> None:
        """Delete old backups. Age counts from when each was first seen, as the host's clock may be wrong."""
        database = self._database
        note = database.reader.upkeep.note(_BACKUPS_NOTE) or "{}"
        first_seen = msgspec.json.decode(note, type=dict[str, float])
        kept = {}
        for backup in await asyncio.to_thread(files.automatic_backups, database.path):
            since = first_seen.get(backup.name, now)
            if since < now - limits.RETENTION:
                log.info("Deleting the expired backup %s", backup.name)
                await asyncio.to_thread(backup.unlink)
            else:
                kept[backup.name] = since
        if kept != first_seen:
            note = msgspec.json.encode(kept).decode()
            await database.transact(lambda store: store.upkeep.set_note(_BACKUPS_NOTE, note))

    async def wipe_log(self) -> None:
        """Wipe the write-ahead log. If a long export is in the way, the wipe finishes in the background."""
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
