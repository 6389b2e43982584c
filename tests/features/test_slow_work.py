"""One user's long sum doesn't keep anyone else waiting."""

import asyncio
import threading

import pytest

from bot.engine.request import Request
from bot.features.history import log
from bot.games.d10.checks import odds
from bot.sheet_text.reader import SheetReader
from tests.support.seat import Seat

LONG_SHEET = "STR 3, " * 300 + "STA 4"


@pytest.fixture
def hold(monkeypatch):
    """Makes a function wait, once it has been reached, until it is let go."""
    reached, let_go = threading.Event(), threading.Event()

    def install(owner, name):
        real = getattr(owner, name)

        def held(*arguments):
            reached.set()
            assert let_go.wait(10), "the event loop was held up"
            return real(*arguments)

        monkeypatch.setattr(owner, name, held)
        return reached, let_go

    yield install
    let_go.set()


def asked(seat, number, command, **options):
    session = seat.session
    return seat.table.handle(
        Request(
            id=number,
            person=session.person,
            place=session.place,
            command=command,
            options=options,
            throttled=True,
        )
    )


@pytest.mark.parametrize(
    ("line", "owner", "name"),
    [
        ("/odds STR dc2", odds, "success_chances"),
        (f"/sheet new Kai game:d10 stats:{LONG_SHEET}", SheetReader, "read"),
        (f"/sheet new Kai stats:{LONG_SHEET}", SheetReader, "read"),
        (f"/sheet set {LONG_SHEET}", SheetReader, "read"),
    ],
    ids=["odds", "new", "either game", "set"],
)
async def test_others_roll_meanwhile(seat, table, hold, line, owner, name):
    await seat.do("/sheet new Mei game:d10 stats:STR 1")
    reached, let_go = hold(owner, name)
    slow = asyncio.create_task(seat.do(line))
    assert await asyncio.to_thread(reached.wait, 10)
    await Seat(table).do(":in away/main", ":as Bob", "/roll 1d6")
    assert not slow.done()
    let_go.set()
    await slow


async def test_a_wound_taken_while_a_sheet_is_read_is_kept(seat, table, hold):
    await seat.do("/sheet new Mei game:d10 stats:STR 1, STA 1")
    reached, let_go = hold(SheetReader, "read")
    slow = asyncio.create_task(seat.do(f"/sheet set {LONG_SHEET}"))
    assert await asyncio.to_thread(reached.wait, 10)
    await Seat(table).do("/damage Mei amount:1L")
    let_go.set()
    await slow
    shown = await seat.do("/sheet show")
    assert (shown.result["lethal"], "STA 4" in shown.text) == (1, True)


async def test_every_hour_of_odds_counts_towards_the_limit_of_rolls(seat):
    await seat.do("/sheet new Mei game:d10 stats:STA 3, Survival 1")
    assert len((await seat.do("/odds endure hours 15 +0; endure hours 15 +1")).result["rolls"]) == 30
    assert "30" in await seat.refused("/odds endure hours 15 +0; endure hours 16 +1")


async def test_a_log_of_large_cards_is_worded_while_others_play(seat, hold):
    await seat.do("/fight start d10", "/fight add Ghoul count:100 init:5 hp:900 stats:STR 3, Brawl 2")
    await seat.do(*["/roll STR+Brawl dc2 who:Ghoul"] * log.RECENT)
    reached, let_go = hold(log, "rows")
    listing = asyncio.create_task(asked(seat, 1, "log"))
    await asyncio.to_thread(reached.wait, 10)
    await seat.do("/roll 2d6")
    let_go.set()
    assert sum("Ghoul" in each for each in (await listing).result["rolls"]) == log.RECENT
