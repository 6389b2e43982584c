"""The database as a file: opening, migrating, backing up and restoring it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from bot.store import migrations
from bot.store.failures import HostingProblem, Trouble, trouble_of

_APPLICATION_ID = int.from_bytes(b"8up!")
_OLDEST_SQLITE = (3, 24)
_PRAGMAS = (
    "journal_mode = WAL",
    "journal_size_limit = 16000000",
    "synchronous = FULL",
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_SIDE_FILES = ("-wal", "-shm", "-journal")
RESTORE_ADVICE = "Stop the bot, and put your latest backup in its place with `eightup restore BACKUP`."


class Locked(HostingProblem):
    """Another program is holding the database, which may pass by itself."""


class _Damaged(Exception):
    """SQLite could read the file, but what it read isn't a whole database."""


@contextmanager
def _explained(what: str, advice: str, if_damaged: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HostingProblem(f"Can't {what} ({error.strerror}). {advice}") from error
    except (sqlite3.Error, _Damaged) as error:
        trouble = Trouble.DAMAGED if isinstance(error, _Damaged) else trouble_of(error)
        cure = {Trouble.DAMAGED: if_damaged, Trouble.FULL: "Make room on the disk."}.get(trouble, advice)
        problem = Locked if trouble is Trouble.LOCKED else HostingProblem
        raise problem(f"Can't {what} ({error}). {cure}") from error


@contextmanager
def damage_explained(path: Path) -> Iterator[None]:
    """Turn damage into advice for the host. Damage may first show at any read, long after opening."""
    try:
        yield
    except sqlite3.Error as error:
        if trouble_of(error) is not Trouble.DAMAGED:
            raise
        raise HostingProblem(f"{path} is damaged ({error}). {RESTORE_ADVICE}") from error


def _create_private(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Never reopened: closing any handle on the file would drop this process's SQLite locks.
    if not path.exists():
        path.touch(mode=0o600)


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


def open_current(path: Path) -> sqlite3.Connection:
    """A connection to the database, created or migrated to this version's format."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise HostingProblem(
            f"This Python has SQLite {sqlite3.sqlite_version}. Eightup needs one with SQLite "
            f"{'.'.join(map(str, _OLDEST_SQLITE))} or later."
        )
    with _explained(
        f"use the database {path}",
        "Set EIGHTUP_DB, or --db, to a file that you can write.",
        f"If that is the right file, it is damaged. {RESTORE_ADVICE}",
    ):
        _create_private(path)
        connection = sqlite3.connect(path, timeout=0.2, isolation_level=None, check_same_thread=False)
        try:
            _migrate(connection, path)
            # Finds out now, rather than at the first roll, that the file is read-only.
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        except BaseException:
            connection.close()
            raise
        return connection


def _version(connection: sqlite3.Connection, path: Path) -> int:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if application != _APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise HostingProblem(f"{path} is some other program's database. Choose another file.")
    if version > migrations.newest_format():
        raise HostingProblem(f"{path} was written by a newer Eightup. Upgrade, or restore an older backup.")
    return int(version)


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    version = _version(connection, path)
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    newest = migrations.newest_format()
    if version == 0:
        # BEGIN goes inside the script: executescript commits any transaction that is already open.
        connection.executescript(
            f"BEGIN IMMEDIATE; {migrations.SCHEMA.read_text(encoding='utf-8')}; PRAGMA user_version = {newest}; "
            f"PRAGMA application_id = {_APPLICATION_ID}; COMMIT"
        )
    elif version < newest:
        with _drafting(_automatic_backup(path, f"format-{version}")) as draft:
            _copy_checked(connection, draft)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Asked again under the lock, in case another process has just done it.
            for step in migrations.STEPS[_version(connection, path) - 1 :]:
                step(connection)
            connection.execute(f"PRAGMA user_version = {newest}")


def _dated(folder: Path, start: str, end: str = "") -> Path:
    """Return a dated path that no file has yet, even one made in the same second."""
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime())
    path = folder / f"{start}-{stamp}{end}.db"
    copies = count(2)
    while path.exists():
        path = folder / f"{start}-{stamp}.{next(copies)}{end}.db"
    return path


def _automatic_backup(path: Path, reason: str) -> Path:
    return _dated(path.parent / "backups", f"{path.name}.auto", f"-{reason}")


def _remove_side_files(path: Path) -> None:
    for suffix in _SIDE_FILES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


@contextmanager
def _drafting(destination: Path) -> Iterator[Path]:
    """Yield a path to write, which replaces the destination in one step if the block succeeds."""
    draft = destination.with_name(f"{destination.name}.part")

    def clear() -> None:
        draft.unlink(missing_ok=True)
        _remove_side_files(draft)

    clear()
    try:
        _create_private(draft)
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(destination)
        if os.name == "posix":
            _sync(destination.parent, os.O_RDONLY)
    finally:
        clear()


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _copy_checked(source: sqlite3.Connection, draft: Path) -> None:
    """Copy a database and check the copy. SQLite copies pages unread, so only the check finds a bad one."""
    with closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        if copy.execute("PRAGMA user_version").fetchone() == (0,):
            raise _Damaged("it is empty")
        if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise _Damaged("it is damaged")


def back_up(path: Path, destination: Path | None = None) -> Path:
    """Copy the database as of one moment, and check the copy. The bot may be running."""
    with _explained(
        f"back up {path}",
        "Check EIGHTUP_DB, and that the destination is writable and has room.",
        f"No backup was made, so keep the earlier ones. If that is the right file: {RESTORE_ADVICE}",
    ):
        if destination is None or destination.is_dir():
            destination = _dated(destination or path.parent / "backups", path.stem)
        if destination.exists():
            raise HostingProblem(f"{destination} already exists. Choose a new name for the backup.")
        with closing(open_read_only(path)) as source:
            _version(source, path)
            with _drafting(destination) as draft:
                _copy_checked(source, draft)
    return destination


def restore(backup: Path, path: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced data was saved, if there was any.

    The database stays where it is until the last step, so a kill leaves either the old one or the new.
    """
    # Through a symbolic link, which stays a link.
    target = path.resolve()
    with (
        _explained(
            f"restore {backup}",
            "Stop the bot, and check both paths and the free space.",
            "Nothing was restored. Try another backup.",
        ),
        _drafting(target) as draft,
    ):
        with closing(open_read_only(backup)) as source:
            _version(source, backup)
            _copy_checked(source, draft)
        aside = _automatic_backup(path, "replaced") if target.exists() else None
        if aside:
            _fold_log_in(target)
            _copy_bytes(target, aside)
        # SQLite would replay the old database's log over the restored one.
        _remove_side_files(target)
    return aside


def _fold_log_in(path: Path) -> None:
    """Merge the write-ahead log into the file.

    This fails while anyone else has it open. A damaged file may keep its log.
    """
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError as error:
        if trouble_of(error) is not Trouble.DAMAGED:
            raise


def _copy_bytes(path: Path, destination: Path) -> None:
    """Copy a database and its side files without SQLite, since it may be damaged."""
    for suffix in (*_SIDE_FILES, ""):
        part = Path(f"{path}{suffix}")
        if part.exists():
            with _drafting(Path(f"{destination}{suffix}")) as draft:
                shutil.copyfile(part, draft)


def automatic_backups(path: Path) -> list[Path]:
    backups = (path.parent / "backups").glob("*.auto-*")
    return [backup for backup in backups if backup.name.startswith(f"{path.name}.auto-")]
