"""Bad pages, unreadable documents, locks and kills."""

import asyncio
import json
import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.app import APP
from bot.engine.table import Table
from bot.store import files
from bot.store.failures import HostingProblem
from tests.store.sql import query
from tests.store.test_files import NOTES, write_note
from tests.support.seat import Seat


def spoil(path, name):
    """Overwrite the first page of a table or an index."""
    (page,) = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    (size,) = query(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize("harm", [lambda path: spoil(path, "notes"), lambda path: os.truncate(path, 0)])
def test_a_damaged_or_empty_database_isnt_backed_up(path, tmp_path, harm):
    write_note(path, "old")
    harm(path)
    (folder := tmp_path / "copies").mkdir()
    with pytest.raises(HostingProblem, match="No backup was made"):
        files.back_up(path, folder)
    assert list(folder.iterdir()) == []


def test_a_backup_with_a_bad_page_isnt_restored(path):
    write_note(path, "old")
    spoil(backup := files.back_up(path), "notes")
    with pytest.raises(HostingProblem, match="Try another backup"):
        files.restore(backup, path)
    assert query(path, NOTES) == ["old"]


def test_backups_and_restores_in_one_second_overwrite_nothing(path, monkeypatch):
    monkeypatch.setattr(files.time, "strftime", lambda *_: "now")
    write_note(path, "old")
    backups = [files.back_up(path), files.back_up(path)]
    write_note(path, "recent")
    replaced = [files.restore(backup, path) for backup in backups]
    assert [query(each, NOTES) for each in replaced] == [["old", "recent"], ["old"]]


def test_a_restore_goes_through_a_symbolic_link(path, tmp_path):
    write_note(real := tmp_path / "disk" / "real.db", "old")
    path.symlink_to(Path("disk/real.db"))
    backup = files.back_up(path)
    write_note(path, "recent")
    replaced = files.restore(backup, path)
    assert path.is_symlink()
    assert (query(real, NOTES), query(replaced, NOTES)) == (["old"], ["old", "recent"])


def test_a_kill_at_any_rename_of_a_restore_leaves_a_whole_database(path, tmp_path, monkeypatch):
    write_note(path, "old")
    backup = files.back_up(path)
    write_note(path, "recent")
    rename, moments = Path.replace, []

    def watched(source, target):
        rename(source, target)
        moments.append(shutil.copy(path, tmp_path / f"moment-{len(moments)}.db"))

    monkeypatch.setattr(Path, "replace", watched)
    files.restore(backup, path)
    assert [query(each, NOTES) for each in moments] == [["old", "recent"], ["old"]]


@pytest.mark.parametrize("name", ["journal_undelivered", "notes"])
async def test_a_bad_page_at_start_up_gets_one_line_with_the_cure(path, name):
    write_note(path, "old")
    spoil(path, name)
    threads = set(threading.enumerate())
    with pytest.raises(HostingProblem, match=r"is damaged .* `eightup restore"):
        async with Table.open(APP, path) as table:
            table.note("old")
    for thread in set(threading.enumerate()) - threads:
        thread.join(20)
        assert not thread.is_alive(), "it would keep the program from ending"


@pytest.mark.parametrize("line", ["/sheet sample", "/privacy export"])
async def test_a_bad_page_met_in_play_is_named(path, caplog, line):
    write_note(path, "old")
    spoil(path, "documents_by_owner")
    async with Table.open(APP, path) as table:
        assert "The database is damaged" in await Seat(table).refused(line)
    assert "eightup restore" in caplog.text
    assert "Traceback" not in caplog.text
    caplog.clear()


async def test_a_lock_at_start_up_is_waited_out(path, caplog):
    async def start():
        async with Table.open(APP, path) as table:
            return table.note("old")

    write_note(path, "old")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        starting = asyncio.create_task(start())
        await asyncio.sleep(0.01)
        assert "Waiting" in caplog.text
    assert await starting == ""


def test_an_sqlite_that_is_too_old_is_named(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.22.0")
    with pytest.raises(HostingProblem, match=r"SQLite 3\.22\.0.* 3\.24 or later"):
        files.open_current(path)


@pytest.fixture(params=["'{\"game\":'", '\'{"game":"d10","key":7}\'', "CAST(x'7bff' AS TEXT)"])
async def broken(request, seat, path):
    """Ann's Mei is up, and can't be read."""
    await seat.do(":as gm", "/fight start d10", "/fight add Orc init:1 hp:9", ":as Ann")
    await seat.do("/sheet new Kai game:d10 stats:STR 2", "/sheet new Mei game:d10 stats:STR 3")
    await seat.do("/fight join Mei init:9", ":as gm", "/fight next", ":as Ann")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"UPDATE documents SET body = {request.param} WHERE key = 'ann/mei'")


async def test_an_unreadable_character_is_logged_and_play_goes_on(broken, seat, caplog):
    assert (await seat.do("/roll 1d1+6")).result == {"total": 7}
    assert "ann/mei" in caplog.text
    assert (await seat.do("/sheet list")).result == {"characters": ["Kai"]}
    assert json.loads((await seat.do("/privacy export")).file["text"])["documents"]
    await seat.do(":as gm", "/fight show", "/damage Orc amount:1")
    assert (await seat.do("/fight next")).result["turn"] == "Orc"
    assert (await seat.do("/fight next")).result["round"] == 2


@pytest.mark.parametrize("lines", [["/sheet delete Mei"], ["/privacy forget", ":press Erase everything"]])
async def test_an_unreadable_character_can_be_erased(broken, seat, path, lines):
    await seat.do(*lines)
    assert query(path, "SELECT key FROM documents WHERE key = 'ann/mei' AND body IS NOT NULL") == []
    await seat.do(":as gm", "/fight next")
