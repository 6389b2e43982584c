"""`eightup serve`: logging in, staying up, and stopping cleanly."""

import asyncio
import gc
import logging
import re
import signal
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import discord

from bot import limits
from bot.app import APP
from bot.cogs import sender
from bot.cogs.client import Eightup
from bot.cogs.clock import DiscordClock
from bot.engine.table import Table
from bot.engine.table.workers import WorkerProcess, Workers
from bot.store.failures import HostingProblem, StorageFailure

log = logging.getLogger(__name__)

_LONGEST_WAIT_SECONDS = 300
_LOGINS_IN_RESERVE = 100
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_THREAD_SWITCH_SECONDS = 0.0002
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.=-]+")
_PROXY_PASSWORD = re.compile(r"(?<=://)[^/\s]+(?=@)")
_REJECTED = (
    "Discord rejected the token. On the Bot page of your application in the Developer Portal, "
    "choose Reset Token, and put the new one in .env as DISCORD_TOKEN."
)


class _RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        # discord.py logs some errors whole, with their addresses.
        text = _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record))
        return _PROXY_PASSWORD.sub("[password]", text).replace(self._token, "[token]")


def _start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    # Its chatter would bury the one line that tells a host what to do.
    logging.getLogger("discord").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _tune_interpreter() -> None:
    # The event loop waits this long for a thread that is searching or drawing after every query, and by default that is 5 ms.
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    # By default the collector takes a sixth of a busy bot's time, going over what is still in use.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


async def serve(token: str, database: Path, proxy: str | None) -> None:
    if not token.isascii() or not token.isprintable() or " " in token:
        raise HostingProblem(
            "DISCORD_TOKEN holds spaces or curly quotes. Paste only the token after the = sign."
        )
    _start_logging(token)
    if proxy:
        log.info("Reaching Discord through the proxy at %s", urlsplit(proxy).netloc.rpartition("@")[2])
    APP.warm_up()
    _tune_interpreter()
    clock = DiscordClock()
    async with Table.open(APP, database, clock.now, workers=Workers(partial(WorkerProcess, APP))) as table:
        playing = asyncio.create_task(_stay_connected(token, table, clock, proxy))
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(playing.cancel))
        await asyncio.wait([playing])
        if not playing.cancelled():
            playing.result()
    log.info("Stopped")


async def _stay_connected(token: str, table: Table, clock: DiscordClock, proxy: str | None) -> None:
    """Log in again after any failure.

    discord.py reconnects by itself only once it has reached the gateway.
    """
    wait = 0
    while True:
        bot = Eightup(table, clock=clock, proxy=proxy)
        reason = "the gateway closed"
        try:
            async with bot:
                await _log_in_and_run(bot, token)
        except discord.LoginFailure:
            raise HostingProblem(_REJECTED) from None
        except (
            *sender.FAILURES,
            discord.GatewayNotFound,
            discord.ConnectionClosed,
            StorageFailure,
        ) as error:
            _give_up_if_refused(error)
            reason = sender.reason(error)
        wait = 1 if bot.is_ready() or not wait else min(2 * wait, _LONGEST_WAIT_SECONDS)
        log.warning("Can't play (%s). Trying again in %d s", reason, wait)
        await asyncio.sleep(wait)


def _give_up_if_refused(error: BaseException) -> None:
    """Stop for good if Discord refused the bot, since asking again would only count towards a ban."""
    if isinstance(error, discord.ConnectionClosed) and error.code == 4004:
        raise HostingProblem(_REJECTED) from None
    if isinstance(error, discord.HTTPException) and error.status in (400, 401, 403):
        reason = " ".join(error.text.split())[:200]
        raise HostingProblem(
            f"Discord refused the bot's set-up ({reason}). Check the token, and that both User Install and "
            "Guild Install are ticked on the application's Installation page."
        ) from None


async def _log_in_and_run(bot: Eightup, token: str) -> None:
    await bot.login(token)
    log.info("Logged in as %s, keeping data in %s", bot.user, bot.table.database.path)
    print(f"Add Eightup to a server: {bot.invite_link}", flush=True)
    await _wait_if_logins_are_low(bot)
    connection, tidying = asyncio.create_task(bot.connect()), asyncio.create_task(_tidy_daily(bot))
    try:
        # Shielded, so that the gateway stays up while the work in hand is finished.
        await asyncio.shield(connection)
    finally:
        tidying.cancel()
        await bot.close()
        connection.cancel()


async def _wait_if_logins_are_low(bot: Eightup) -> None:
    """Slow down a bot that keeps restarting. Discord resets the token after 1,000 logins in a day."""
    budget = await bot.fetch_session_start_limits()
    if budget.remaining < _LOGINS_IN_RESERVE:
        wait = budget.reset_after / 1000 / max(1, budget.remaining // 2)
        log.warning("Only %d of today's logins are left. Waiting %d s", budget.remaining, wait)
        await asyncio.sleep(wait)


async def _tidy_daily(bot: Eightup) -> None:
    await bot.wait_until_ready()
    while True:
        await asyncio.sleep(60)
        try:
            # First, or a server that has added the bot again could be taken for abandoned.
            await bot.take_attendance()
            await bot.table.tidy()
        except (StorageFailure, OSError) as error:
            log.warning("Couldn't clear out old data: %s", error)
        await asyncio.sleep(limits.DAY)
