"""`/privacy forget` leaves no trace of its user, and everyone else plays on."""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.engine.request import Person, Request
from bot.store import housekeeping
from tests.store.sql import journal_json, query

FORGET = (":as Zelda", "/privacy forget", ":press Erase everything")


def on_disk(path):
    """Read by another process, since closing the file here would drop this one's locks."""
    script = "import sys; sys.stdout.buffer.write(b''.join(open(n, 'rb').read() for n in sys.argv[1:]))"
    as_stored = subprocess.check_output([sys.executable, "-c", script, path, f"{path}-wal"])
    return as_stored + "".join(journal_json(path, "record", "buttons", "undo")).encode()


def deflated_records(path, user):
    """No search of the file for their words would find these."""
    return query(path, f"SELECT record FROM journal WHERE user = '{user}' AND record IS NOT NULL")


@pytest.fixture
async def fight(seat):
    await seat.do(":as gm", "/fight start d10", "/fight add Orc init:1 hp:30", ":as Bob")
    await seat.do("/sheet new Ox game:d10 stats:STR 3, STA 3", "/fight join init:5", ":as Zelda")
    await seat.do("/sheet new Quenby game:d10 stats:STR 3, STA 217", "/fight join init:9")


async def test_nothing_stays_in_the_file_or_its_log(seat, path):
    await seat.do(":as Zelda", "/fight start d10", "/sheet new Quenby game:d10 stats:STR 3, STA 217")
    await seat.do("/fight join init:3", "/roll STR # xyzzy", "/ask 3", ":as Bob", ":press Roll")
    traces = (
        b"Zelda",
        b"zelda",
        b"Quenby",
        b"quenby",
        b"xyzzy",
        b'"STA":217',
        *deflated_records(path, "zelda"),
    )
    assert all(trace in on_disk(path) for trace in traces)
    await seat.do(*FORGET)
    assert [trace for trace in traces if trace in on_disk(path)] == []
    assert "Someone asks" in (await seat.do(":as Cy", ":press Roll")).public


async def test_a_bestiary_is_exported_and_erased(seat, path):
    await seat.do(":as Zelda", "/npc new Quenby game:d10 stats:STR 3", "/npc encounter Xyzzy text:Quenby x2")
    exported = (await seat.do("/privacy export")).file["text"]
    assert "Quenby" in exported
    assert "Xyzzy" in exported
    await seat.do(*FORGET)
    assert [trace for trace in (b"quenby", b"xyzzy", b"zelda") if trace in on_disk(path).lower()] == []


async def test_an_npc_that_they_ran_goes_back_to_the_gm(seat, path):
    await seat.do(
        ":as gm", "/fight start d10", "/fight add Wolf init:1 hp:217", "/fight give Wolf user:Zelda"
    )
    exported = json.loads((await seat.do(":as Zelda", "/privacy export")).file["text"])
    assert exported["runs"] == [{"server": "home", "channel": "home>main", "name": "Wolf"}]
    await seat.do(*FORGET)
    assert b'"zelda"' not in on_disk(path)
    await seat.refused("/sheet show Wolf")
    assert (await seat.do(":as gm", "/sheet show Wolf")).result["intact"] == 217


async def test_the_log_is_wiped_once_a_long_read_is_over(seat, path, monkeypatch):
    monkeypatch.setattr(housekeeping, "_WIPE_PATIENCE_SECONDS", 0.01)
    await seat.do(":as Zelda", "/roll 1d6 # xyzzy")
    (roll,) = deflated_records(path, "zelda")
    with closing(sqlite3.connect(path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM journal").fetchall()
        await seat.do(*FORGET, ":as Bob", "/roll 1d6")
        assert roll in on_disk(path)
    async with asyncio.timeout(20):
        while roll in on_disk(path):  # noqa: ASYNC110 - a file gives no signal
            await asyncio.sleep(0.1)


@pytest.mark.parametrize("place", ["home/main", "home/other", "away/main"])
async def test_the_tracker_is_redrawn_and_their_turn_passes(fight, seat, place):
    await seat.do(":as gm", "/fight next")
    key = seat.reply.boards[0].key
    public = (await seat.do(f":in {place}", *FORGET)).public
    assert "Ox" in public
    assert "Quenby" not in public
    homes = [message.board for message in seat.reply.notices if message.board]
    assert {(board.server, board.key) for board in (*seat.reply.boards, *homes)} == {("home", key)}
    turn = (await seat.do(":in home/main", ":as Bob", ":press End turn")).result
    assert turn == {"round": 1, "turn": "Orc", "order": ["Ox", "Orc"]}


async def test_a_tracker_that_they_last_redrew_keeps_its_buttons(fight, seat):
    await seat.do(":as gm", "/fight next", ":as Zelda", "/sheet leave", "/sheet delete Quenby")
    await seat.do(*FORGET, ":as Bob")
    assert (await seat.do(":press End turn")).result["turn"] == "Orc"


async def test_a_request_that_they_last_redrew_keeps_its_buttons(fight, seat):
    await seat.do(":as gm", "/ask STR", ":as Zelda", ":press Roll")
    (button,) = (each for each in seat.reply.boards[0].message.controls if each.label == "Roll")
    await seat.do(*FORGET, ":as Bob")
    assert button.id in [each.id for each in seat.table.buttons_in_view(seat.session.place, "bob")]
    public = (await seat.do(":press Roll")).public
    assert "Everyone asked has answered" in public
    assert "Quenby" not in public


@pytest.mark.parametrize("latest", [(":as gm", "/fight next"), (":as Zelda", "/damage Quenby amount:1")])
async def test_undo_doesnt_pass_over_an_erased_change(fight, seat, latest):
    await seat.do(":as gm", "/sheet new Villain game:d10 stats:STR 5", *latest, *FORGET, ":as gm")
    assert "erased their data" in await seat.refused("/undo")
    assert "Villain" in (await seat.do("/sheet list")).text


async def test_an_earlier_undo_button_says_why_it_no_longer_works(fight, seat):
    await seat.do(":as gm", "/gm add Zelda", "/damage Orc amount:1")
    (undo,) = (each for each in seat.reply.message.controls if each.label == "Undo")
    await seat.do(":as Zelda", "/damage Orc amount:2", *FORGET)
    request = Request(id=1, person=Person("gm", "gm"), place=seat.session.place, button=undo.id)
    assert "erased" in (await seat.table.handle(request)).message.lines[0]
