"""What is stored is dated by Discord's clock, whatever the host's says."""

import pytest

from bot import limits
from tests.loopback import wire
from tests.loopback.ledger import NEW_SHEET
from tests.store.sql import query


@pytest.mark.usefixtures("punctual")
@pytest.mark.parametrize("days_ahead", [-730, 730])
async def test_a_command_is_dated_by_discord(discord, launcher, ann, monkeypatch, days_ahead):
    monkeypatch.setattr(wire, "clock_ahead", days_ahead * limits.DAY)
    async with launcher.serve() as bot:
        await ann.do(NEW_SHEET)
        await bot.stop()
    assert query(launcher.database, "SELECT at FROM journal") == [pytest.approx(wire.now(), abs=120)]
