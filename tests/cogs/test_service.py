"""Staying up: which failures are waited out, the daily clear-out, and what the log leaves out."""

import logging
import sqlite3
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from bot import limits
from bot.cogs import service
from bot.cogs.client import Eightup
from bot.store.failures import HostingProblem, StorageFailure
from tests.cogs.wire import refused

FULL = StorageFailure(sqlite3.OperationalError("disk full"))


class NeverReady(nullcontext):
    def is_ready(self):
        return False


@pytest.fixture
def waits(monkeypatch, wire):
    monkeypatch.setattr(service, "asyncio", SimpleNamespace(sleep=wire.sleep))
    return wire.waits


@pytest.mark.parametrize("status", [400, 401, 403])
async def test_logins_back_off_to_five_minutes_and_stop_at_a_refusal(monkeypatch, waits, status):
    passing = [refused(503), refused(429), TimeoutError(), discord.GatewayNotFound(), FULL, None] * 2
    monkeypatch.setattr(service, "Eightup", lambda *_, **__: NeverReady())
    monkeypatch.setattr(service, "_log_in_and_run", AsyncMock(side_effect=[*passing, refused(status)]))
    with pytest.raises(HostingProblem):
        await service._stay_connected("token", None, None, None)
    assert waits == [1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300, 300]


@pytest.mark.parametrize(("left", "seconds"), [(100, []), (98, [100]), (0, [4900])])
async def test_the_last_hundred_logins_are_made_to_last(waits, left, seconds):
    budget = SimpleNamespace(remaining=left, reset_after=4_900_000)
    await service._wait_if_logins_are_low(
        SimpleNamespace(fetch_session_start_limits=AsyncMock(return_value=budget))
    )
    assert waits == seconds


async def test_the_daily_clear_out_follows_attendance_and_outlasts_failures(waits):
    bot = AsyncMock()
    bot.table.tidy.side_effect = [FULL, PermissionError(), EOFError("enough days")]
    with pytest.raises(EOFError):
        await service._tidy_daily(bot)
    steps = [name for name, *_ in bot.method_calls]
    assert steps == ["wait_until_ready", *["take_attendance", "table.tidy"] * 3]
    assert waits.count(limits.DAY) == 2


@pytest.mark.parametrize(
    ("said", "logged"),
    [
        ("Bot my.token", "Bot [token]"),
        ("/interactions/1/aW50-x_y.z=/callback", "/interactions/1/[token]/callback"),
        ("/webhooks/1/aW50/messages/2", "/webhooks/1/[token]/messages/2"),
        ("http://ann:se@same@proxy:80", "http://[password]@proxy:80"),
    ],
)
def test_no_secret_is_logged_even_in_a_traceback(said, logged):
    record = logging.makeLogRecord({"msg": said, "exc_info": (OSError, OSError(said), None)})
    lines = service._RedactingFormatter("my.token").format(record).splitlines()
    assert [line.endswith(f": {logged}") for line in lines] == [True, True]


@pytest.mark.parametrize("token", ["Bot my.token", "my.token\t"])
async def test_a_token_with_more_pasted_in_is_refused_before_anything_starts(monkeypatch, token):
    monkeypatch.setattr(service, "_start_logging", pytest.fail)
    with pytest.raises(HostingProblem, match="Paste only the token"):
        await service.serve(token, None, None)


async def test_work_is_finished_before_the_gateway_closes_and_again_for_latecomers(monkeypatch):
    steps = AsyncMock()
    monkeypatch.setattr(Eightup, "shards", {0: steps.first, 1: steps.second})
    monkeypatch.setattr(Eightup.__base__, "close", steps.close)
    bot = Eightup(None)
    bot.relay = steps.relay
    await bot.close()
    done = [name for name, *_ in steps.method_calls]
    assert done == ["relay.finish", "first.disconnect", "second.disconnect", "relay.finish", "close"]
