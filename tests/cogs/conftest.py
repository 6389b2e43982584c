from types import SimpleNamespace

import pytest

from bot.cogs import routes, sender
from tests.cogs.wire import Wire
from tests.support.databases import new_database
from tests.support.evening import open_evening


@pytest.fixture
async def evening(tmp_path, commits_on_a_thread):
    async with open_evening(new_database(tmp_path)) as opened:
        yield opened


@pytest.fixture
def wire(monkeypatch):
    made = Wire()
    monkeypatch.setattr(routes, "async_context", SimpleNamespace(get=lambda: made))
    monkeypatch.setattr(sender, "asyncio", SimpleNamespace(sleep=made.sleep))
    return made
