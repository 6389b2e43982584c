import pytest

from tests.support.databases import new_database
from tests.support.evening import open_evening


@pytest.fixture
async def evening(tmp_path, commits_on_a_thread):
    async with open_evening(new_database(tmp_path)) as opened:
        yield opened
