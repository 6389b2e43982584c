import sqlite3
from contextlib import closing

import pytest

from bot.app import APP
from bot.engine.table import Table
from bot.store.database import Store
from tests.support.databases import new_database


@pytest.fixture(autouse=True)
def real_commits(commits_on_a_thread):
    pass


@pytest.fixture
def path(tmp_path):
    """The file that the `table` fixture opens."""
    return tmp_path / "eightup.db"


@pytest.fixture
async def table(tmp_path, clock):
    """On a file of the test's own, which it may damage, copy or open again."""
    async with Table.open(APP, new_database(tmp_path), clock) as opened:
        yield opened


@pytest.fixture(scope="session")
def empty_file(tmp_path_factory):
    path = new_database(tmp_path_factory.mktemp("queries"))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        yield connection, path


@pytest.fixture
def store(empty_file):
    """An empty store, in a transaction that is never committed."""
    connection, path = empty_file
    connection.execute("BEGIN")
    yield Store(connection, path)
    connection.rollback()
