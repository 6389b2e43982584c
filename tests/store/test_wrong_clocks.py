"""A host's wrong clock erases nothing, and whatever does expire is logged."""

import logging
import os
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

from bot import limits
from bot.app import APP
from bot.cogs.clock import DiscordClock
from bot.engine.table import Table
from bot.store import files
from tests.loopback.ledger import NEW_SHEET, WOUND
from tests.store.sql import load, query

SHEETS = "SELECT count(*) FROM documents WHERE kind = 'character'"


async def test_one_use_at_an_early_date_doesnt_hide_the_latest(seat, table, clock, path):
    await seat.do(NEW_SHEET)
    clock.pass_days(-800)
    await seat.do("/roll 1d6")
    clock.pass_days(801)
    await table.tidy()
    assert query(path, SHEETS) == [1]


async def test_play_at_a_terminal_whose_clock_was_never_set_has_no_age(seat, table, clock, path):
    today, clock.now = clock.now, 60
    await seat.do(NEW_SHEET, WOUND)
    clock.now = today
    await table.tidy()
    assert query(path, SHEETS) == [1]
    await seat.do("/undo")


async def test_a_gm_isnt_silent_for_one_command_at_an_early_date(seat, clock):
    await seat.do("/gm claim")
    clock.pass_days(40)
    await seat.do("/roll 1d6")
    today, clock.now = clock.now, 60
    await seat.do("/roll 1d6", ":as Bob")
    clock.now = today
    await seat.refused("/gm claim")


@pytest.mark.parametrize("host_time", [60, 4_000_000_000])
def test_discords_clock_takes_no_notice_of_the_hosts(monkeypatch, host_time):
    sent, clock = datetime(2027, 3, 1, tzinfo=UTC), DiscordClock()
    clock.arrived(SimpleNamespace(created_at=sent))
    monkeypatch.setattr(time, "time", lambda: host_time)
    assert clock.now() == pytest.approx(sent.timestamp(), abs=5)


@pytest.mark.parametrize("file_date", [0, 4_000_000_000])
async def test_only_automatic_backups_expire_and_only_after_30_days(
    table, clock, path, tmp_path, file_date, caplog
):
    caplog.set_level(logging.INFO)
    manual = files.back_up(path)
    automatic = manual.with_name(f"{path.name}.auto-19700101-000000-format-2.db")
    automatic.touch()
    os.utime(automatic, (file_date, file_date))
    for days in (0, 29.9):
        clock.pass_days(days)
        await table.tidy()
        assert automatic.exists()
    clock.pass_days(0.2)
    await table.tidy()
    assert list(manual.parent.iterdir()) == [manual]
    assert automatic.name in caplog.text


async def test_what_expires_is_logged(seat, table, clock, caplog):
    caplog.set_level(logging.INFO)
    await table.joined("home")
    await seat.do(NEW_SHEET, ":in visited/table", NEW_SHEET)
    await table.tidy()
    assert not caplog.text
    clock.now += limits.SERVER_SILENCE + 1
    await table.tidy()
    assert "server visited" in caplog.text
    assert "undo of 1 changes" in caplog.text


async def test_an_upgrade_dates_discords_commands_by_their_ids(tmp_path):
    sent, path = datetime(2027, 1, 1, tzinfo=UTC), tmp_path / "old.db"
    load("format-2", path)
    columns = "interaction, at, server, channel, user, user_name, command, dice, logged, delivered"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany(
            f"INSERT INTO journal ({columns}) VALUES (?, 60, 'dm:5', '5', '7', 'Ann', 'roll', '[]', 0, 1)",
            [(discord.utils.time_snowflake(sent),), (2**63 - 100_000,)],
        )
    at_the_terminal = query(path, "SELECT at FROM journal WHERE server != 'dm:5'")
    async with Table.open(APP, path):
        assert query(path, "SELECT at FROM journal WHERE server = 'dm:5'") == [sent.timestamp()] * 2
        assert query(path, "SELECT at FROM journal WHERE server != 'dm:5'") == at_the_terminal
