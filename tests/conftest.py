import gc
import logging
from contextlib import aclosing
from random import Random
from types import SimpleNamespace

import aiosqlite
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers

from bot.dice import roller
from bot.store import files
from tests.support.databases import Databases, commit_on_the_loop
from tests.support.seat import Seat

_ANY_SPEED = settings(database=None, deadline=None, suppress_health_check=list(HealthCheck))
# Shrinking a failure can take minutes, so only the long search does it.
settings.register_profile("seeded", _ANY_SPEED, derandomize=True, phases=[Phase.explicit, Phase.generate])
settings.register_profile("long", _ANY_SPEED, derandomize=False, max_examples=5000)
settings.load_profile("seeded")

# By default the collector takes a sixth of the run, going over modules and collected tests.
gc.set_threshold(100_000)


def pytest_collection_modifyitems(items):
    """The long property tests first, so that the run doesn't end on one."""
    items.sort(key=lambda item: item.path.parent.name != "properties")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def same_examples_every_run():
    """Hypothesis also draws on the constants of whichever modules are loaded, which no seed fixes."""
    with pytest.MonkeyPatch.context() as patch:
        if settings().derandomize:
            patch.setattr(providers, "is_local_module_file", lambda _: False)
        yield


@pytest.fixture(autouse=True)
def same_dice_every_run(request, monkeypatch):
    if settings().derandomize:
        monkeypatch.setattr(roller, "os", SimpleNamespace(urandom=Random(request.node.name).randbytes))


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now

    def pass_days(self, days):
        self.now += days * 24 * 60 * 60


@pytest.fixture(autouse=True)
def errors_are_failures(caplog):
    """The error boundary turns a crash into a polite reply, so only the log shows it.

    A test that expects an error checks it and then calls `caplog.clear()`.
    """
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture(scope="session", autouse=True)
def real_pragmas():
    """Tests in this process don't wait for the disk, which took half of their time. A bot in its own process does."""
    real = files._PRAGMAS
    files._PRAGMAS = ("synchronous = OFF", *(each for each in real if not each.startswith("synchronous")))
    yield real
    files._PRAGMAS = real


@pytest.fixture(scope="session", autouse=True)
def real_commit():
    real = aiosqlite.Connection.commit
    aiosqlite.Connection.commit = commit_on_the_loop
    yield real
    aiosqlite.Connection.commit = real


@pytest.fixture
def commits_on_a_thread(real_commit, monkeypatch):
    """As in a real bot. For tests of the store, and of commands that overlap."""
    monkeypatch.setattr(aiosqlite.Connection, "commit", real_commit)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
async def databases(tmp_path_factory):
    async with aclosing(Databases(tmp_path_factory.mktemp("databases"))) as lender:
        yield lender


@pytest.fixture
async def table(databases, clock):
    async with databases.table(clock) as opened:
        yield opened


@pytest.fixture
def seat(table):
    return Seat(table)
