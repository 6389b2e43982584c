"""Work is committed in groups, and each piece stands or falls whole."""

import asyncio
import sqlite3
from contextlib import closing

from bot.store import database as storage
from bot.store.failures import Trouble
from bot.store.journal import Journal
from bot.store.upkeep import Upkeep
from tests.loopback.ledger import NEW_SHEET, WOUND
from tests.store.sql import query

NOTES = "SELECT name FROM notes ORDER BY name"


def note(table, name, value=""):
    return table.database.transact(lambda store: store.upkeep.set_note(name, value))


def writer(table):
    return table.database._connection


def fill_the_disk(table):
    """SQLite then gives the error that it gives for a full disk."""
    writer(table).execute("PRAGMA max_page_count = 1")


async def test_waiting_work_shares_one_commit(table, path, monkeypatch):
    monkeypatch.setattr(storage, "_LONGEST_GROUP_SECONDS", 60)
    statements = []
    writer(table).set_trace_callback(statements.append)
    await asyncio.gather(*(note(table, str(number)) for number in range(50)))
    assert statements.count("COMMIT") == 1
    assert len(query(path, NOTES)) == 50


async def test_a_long_queue_lets_the_event_loop_run(table, monkeypatch):
    monkeypatch.setattr(storage, "_LONGEST_GROUP_SECONDS", 0)
    queue = [asyncio.create_task(note(table, str(number))) for number in range(20)]
    await queue[0]
    assert not queue[-1].done()
    await queue[-1]


async def test_work_that_raises_is_rolled_back_alone(table, path):
    def fail(store):
        store.upkeep.set_note("b", "")
        assert table.note("b") is None, "readers see only what is committed"
        raise KeyError

    results = await asyncio.gather(
        note(table, "a"), table.database.transact(fail), note(table, "c"), return_exceptions=True
    )
    assert [type(each) for each in results] == [type(None), KeyError, type(None)]
    assert query(path, NOTES) == ["a", "c"]


async def test_a_full_disk_fails_the_whole_group(table, path, monkeypatch):
    monkeypatch.setattr(storage, "_LONGEST_GROUP_SECONDS", 60)
    fill_the_disk(table)
    results = await asyncio.gather(
        note(table, "small"), note(table, "large", "x" * 99_999), return_exceptions=True
    )
    assert [each.trouble for each in results] == [Trouble.FULL] * 2
    await note(table, "later")
    assert query(path, NOTES) == ["later"]


async def test_a_full_disk_is_named_and_keeps_all_that_was_acknowledged(seat, table, caplog):
    full = (await seat.do(NEW_SHEET, "/sheet show")).result["hp"]
    fill_the_disk(table)
    replies = [await seat.send(WOUND) for _ in range(40)]
    assert Trouble.FULL in replies[-1].text
    writer(table).execute("PRAGMA max_page_count = 100000")
    assert (await seat.do("/sheet show")).result["hp"] == full - sum(reply.ok for reply in replies)
    caplog.clear()


async def test_a_brief_lock_is_waited_out(table, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(note(table, "a"))
        await asyncio.sleep(0.05)
        assert not waiting.done()
    await waiting
    assert query(path, NOTES) == ["a"]


async def test_an_erasure_that_is_cut_short_says_what_is_left(seat, monkeypatch, caplog):
    def fail(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    await seat.do(NEW_SHEET, "/privacy forget")
    monkeypatch.setattr(Upkeep, "erase_some_entries_by", fail)
    assert "not yet all of your rolls" in await seat.refused(":press Erase everything")
    caplog.clear()


async def test_work_whose_caller_gave_up_doesnt_hold_up_the_rest(table):
    given_up, wanted = (asyncio.create_task(note(table, name)) for name in "ab")
    await asyncio.sleep(0)
    given_up.cancel()
    await asyncio.wait_for(wanted, 5)
    assert table.note("b") == ""


async def test_a_fault_after_a_command_has_saved_keeps_none_of_it(seat, monkeypatch, caplog):
    def fail(*_):
        raise KeyError("xyzzy")

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "add", fail)
        refusal = await seat.refused("/macro save hit text:1d6")
    assert ("nothing was changed" in refusal, "xyzzy" in refusal) == (True, False)
    assert "xyzzy" in caplog.text
    caplog.clear()
    await seat.refused("/macro delete hit")
