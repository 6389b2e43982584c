"""Opening, migrating, backing up and restoring the file."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store import files, migrations
from bot.store.failures import HostingProblem
from tests.store.sql import query

NOTES = "SELECT name FROM notes ORDER BY name"
TODAY = migrations.newest_format()


def write_note(path, name):
    with closing(files.open_current(path)) as connection:
        connection.execute("INSERT INTO notes VALUES (?, '')", (name,))


@pytest.fixture
def next_format(monkeypatch):
    def declare(sql):
        def step(connection):
            for statement in sql.split(";"):
                connection.execute(statement)

        monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS[: TODAY - 1], step])

    return declare


def test_commits_wait_for_the_disk(path, real_pragmas, monkeypatch):
    monkeypatch.setattr(files, "_PRAGMAS", real_pragmas)
    with closing(files.open_current(path)) as connection:
        settings = [
            connection.execute(f"PRAGMA {name}").fetchone() for name in ("journal_mode", "synchronous")
        ]
    assert settings == [("wal",), (2,)]


def test_only_the_owner_can_read_the_data_or_its_backups(tmp_path):
    path = tmp_path / "data" / "eightup.db"
    with closing(files.open_current(path)):
        files.back_up(path)
        made = [path.parent, *path.parent.rglob("*")]
        assert len(made) == 6
        assert [each for each in made if each.stat().st_mode & 0o077] == []


def test_a_migration_is_backed_up_first(path, next_format):
    write_note(path, "old")
    next_format("UPDATE notes SET name = 'new'")
    for _ in range(2):
        files.open_current(path).close()
    (backup,) = (path.parent / "backups").iterdir()
    assert (query(backup, NOTES), query(backup, "PRAGMA user_version")) == (["old"], [TODAY])
    assert (query(path, NOTES), query(path, "PRAGMA user_version")) == (["new"], [TODAY + 1])


def test_a_failed_migration_leaves_nothing_half_applied(path, next_format):
    write_note(path, "old")
    next_format("CREATE TABLE half (x); DELETE FROM notes; INSERT INTO nowhere VALUES (1)")
    with pytest.raises(HostingProblem, match="nowhere"):
        files.open_current(path)
    assert (query(path, NOTES), query(path, "PRAGMA user_version")) == (["old"], [TODAY])
    assert "half" not in query(path, "SELECT name FROM sqlite_schema")


def test_no_migration_runs_without_its_backup(path, next_format):
    write_note(path, "old")
    (path.parent / "backups").write_text("A file, where the folder should go")
    next_format("DELETE FROM notes")
    with pytest.raises(HostingProblem):
        files.open_current(path)
    assert query(path, NOTES) == ["old"]


@pytest.mark.parametrize(
    ("pragma", "reason"),
    [(f"user_version = {TODAY + 1}", "newer Eightup"), ("application_id = 7", "other program")],
)
def test_a_file_that_isnt_this_versions_is_refused_untouched(path, pragma, reason):
    write_note(path, "old")
    query(path, f"PRAGMA {pragma}")
    before = path.read_bytes()
    for use in (files.open_current, files.back_up, lambda path: files.restore(path, path.with_name("x.db"))):
        with pytest.raises(HostingProblem, match=reason):
            use(path)
    assert path.read_bytes() == before


def test_a_backup_neither_overwrites_nor_invents_a_database(path):
    with pytest.raises(HostingProblem, match="Check EIGHTUP_DB"):
        files.back_up(path)
    assert not path.exists()
    write_note(path, "old")
    with pytest.raises(HostingProblem, match="already exists"):
        files.back_up(path, path)


def test_a_damaged_database_can_be_restored_over(path):
    write_note(path, "old")
    backup = files.back_up(path)
    path.write_bytes(b"damaged" * 1000)
    assert files.restore(backup, path).read_bytes() == b"damaged" * 1000
    assert query(path, NOTES) == ["old"]


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_truncated_backup_restores_nothing(path, kept):
    write_note(path, "old")
    backup = files.back_up(path)
    os.truncate(backup, int(backup.stat().st_size * kept))
    with pytest.raises(HostingProblem):
        files.restore(backup, path)
    assert query(path, NOTES) == ["old"]


def test_a_restore_that_cant_write_its_copy_leaves_the_database_in_place(path):
    write_note(path, "old")
    backup = files.back_up(path)
    write_note(path, "recent")
    path.with_name(f"{path.name}.part").mkdir()
    with pytest.raises(HostingProblem):
        files.restore(backup, path)
    assert query(path, NOTES) == ["old", "recent"]


def test_the_log_of_a_deleted_database_is_not_replayed_over_a_restore(path, tmp_path):
    write_note(path, "old")
    backup = files.back_up(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("DELETE FROM notes")
        shutil.copy(f"{path}-wal", tmp_path / "new.db-wal")
    assert files.restore(backup, tmp_path / "new.db") is None
    assert query(tmp_path / "new.db", NOTES) == ["old"]


def test_another_databases_backups_in_the_same_folder_arent_this_ones_to_expire(path):
    ours, theirs = (files._automatic_backup(each, "replaced") for each in (path, path.with_name("other.db")))
    ours.parent.mkdir(exist_ok=True)
    for backup in (ours, theirs):
        backup.touch()
    assert files.automatic_backups(path) == [ours]
