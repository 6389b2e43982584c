"""`/privacy forget` leaves no trace of its user, and everyone else plays on."""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.engine.request import Person, Request
from bot.model.character import Character
from bot.store import housekeeping
from bot.store.compression import unpacked
from bot.store.shapes import RollRequest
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


def everything_stored(path):
    """Each value of each column of each table, unpacked, with where it is."""
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for row in connection.execute(f"SELECT * FROM {table}"):
                for column, value in dict(row).items():
                    is_packed = table == "journal" and isinstance(value, bytes)
                    text = unpacked(value, row["interaction"], row["user"]) if is_packed else str(value)
                    yield f"{table}.{column}", text.casefold()


def traces_left(path):
    """What others' commands said and offered may still name the user, but holds nothing that they wrote."""
    others_words = ("journal.record", "journal.buttons")
    return {
        (where, marker)
        for where, text in everything_stored(path)
        for marker in ("xyzzy", *(() if where in others_words else ("zelda", "quenby")))
        if marker in text
    }


STATS = "STR 3, STA 3, DEX 3, PER 2, COM 2, RES 2, Athletics 2, Brawl 1, Firearms 1"
HER_SHEET = (":as Zelda", f"/sheet new Quenby game:d10 stats:{STATS}; note: xyzzy", "/party join")
HER_HELP = (*HER_SHEET, ":dice 8 8 8 8 8", "/roll assist STR+Athletics for Ox")
HER_NPCS = ("/gm add Zelda", "/fight start d10", ":as Zelda")
HER_ENTRY = (
    *HER_NPCS,
    "/npc new Imp game:d10 stats:STA 2; note: xyzzy; portrait https://example.com/xyzzy.png",
    "/fight add Imp x2",
)
HER_FIGHT = (*HER_SHEET, ":as gm", "/fight start d10", "/fight add party", ":as Bob")
HER_EMPTY_TURN = (*HER_FIGHT, ":as Zelda", "/sheet leave")
EVENINGS = {
    "help that waits": HER_HELP,
    "help that was used": (*HER_HELP, ":as Bob", "/roll STR+Athletics"),
    "help from a deleted character": (*HER_HELP, "/sheet delete Quenby"),
    "an aim": (*HER_FIGHT, "/maneuver aim target:Quenby"),
    "a GM's edits": (*HER_SHEET, ":as gm", "/sheet set gold+1 who:party", "/damage Quenby amount:1"),
    "copies in a fight": HER_ENTRY,
    "copies whose fight a GM ended": (*HER_ENTRY, ":as gm", "/fight end"),
    "copies that a GM added to": (*HER_ENTRY, ":as gm", "/fight add Imp", "/fight remove Imp 1"),
    "copies of a deleted entry": (*HER_ENTRY, "/npc delete Imp", ":as gm", "/fight end"),
    "a copy whose note a GM changed": (*HER_ENTRY, ":as gm", "/sheet set STA 3; note: sly who:Imp 1"),
    "an NPC with no entry": (*HER_NPCS, "/fight add Imp stats:STA 2; note: xyzzy", ":as gm", "/fight end"),
    "a campaign of her own": (":in home/hers", ":as Zelda", "/gm claim", "/gm add Bob", *HER_SHEET),
    "a campaign that she left": (
        ":in home/hers",
        ":as Zelda",
        "/gm claim",
        "/gm add Bob",
        "/gm remove Zelda",
        *HER_SHEET,
    ),
    "a turn that outlasts its deleted character": (*HER_EMPTY_TURN, "/sheet delete Quenby"),
    "a turn that outlasts its character's name": (
        *HER_SHEET,
        "/sheet rename Quenby II",
        ":as gm",
        "/fight start d10",
        "/fight add party",
        "/fight remove Quenby II",
        ":as Zelda",
        "/sheet rename Zed",
    ),
    "an empty turn that told her from a namesake": (
        *HER_SHEET,
        "/sheet rename Ox",
        ":as gm",
        "/fight start d10",
        ":as Bob",
        "/fight join init:1",
        ":as Zelda",
        "/fight join init:1",
        "/sheet leave",
        "/sheet delete Ox",
    ),
    "an empty turn that a GM dropped": (*HER_EMPTY_TURN, ":as gm", "/fight next", "/fight next"),
    "a removal from the party": (*HER_SHEET, ":as gm", "/party remove Quenby"),
    "a character that she was given": (
        ":as gm",
        "/sheet new Pregen game:d10 stats:STR 2, STA 2",
        "/sheet give Pregen user:Zelda",
        ":as Zelda",
        ":press Accept",
        "/sheet rename Quenby",
        "/sheet set STR 3; note: xyzzy",
        ":as gm",
        "/fight start d10",
        "/fight add Quenby init:1",
        "/ask STR",
    ),
    "an answer": (*HER_SHEET, ":as gm", "/ask STR", ":as Zelda", ":press Roll", ":as Bob", ":press Roll"),
}


@pytest.mark.parametrize("evening", EVENINGS)
async def test_no_trace_is_left_anywhere_in_the_database(seat, path, evening):
    await seat.do(
        ":as gm", "/gm claim", ":as Bob", f"/sheet new Ox game:d10 stats:{STATS}", "/party join", ":as gm"
    )
    await seat.do(*EVENINGS[evening])
    assert {marker for _, marker in traces_left(path)} >= {"zelda", "xyzzy"}
    await seat.do(*FORGET)
    assert traces_left(path) == set()


async def test_their_help_stays_with_the_friend(seat):
    await seat.do(":as Bob", f"/sheet new Ox game:d10 stats:{STATS}", "/party join", *HER_HELP, *FORGET)
    assert "Someone" in (await seat.do(":as Bob", "/sheet show")).text


async def test_a_namesakes_undo_is_left_alone(seat):
    await seat.do(*HER_SHEET, ":as Bob", "/sheet new Quenby game:d10 stats:STR 1; note: his own", *FORGET)
    await seat.do(":as Bob", "/undo")


async def test_anothers_sheet_keeps_a_note_that_begins_like_hers(seat):
    await seat.do(*HER_SHEET, ":as Bob", "/sheet new Ox game:d10 stats:STR 1; note: xyzzy too", *FORGET)
    assert "xyzzy too" in (await seat.do(":as Bob", "/sheet export")).file["text"]


async def test_a_second_answer_shows_beside_the_mark_of_the_first(seat):
    await seat.do("/ask 3", ":as Zelda", ":press Roll", *FORGET)
    assert "Someone answered, and then erased their data" in (await seat.do(":press Roll")).public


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


async def test_a_box_that_outlives_her_is_no_longer_filled_in_with_her_character(seat):
    await seat.do(":as gm", "/gm claim", *HER_SHEET, "/sheet new Zed game:d10 stats:STR 1", "/party join Zed")
    await seat.do(":as gm", "/ask STR who:Zed, Quenby", ":as Zelda", ":press Roll")
    await seat.do(*FORGET, ":as gm", ":press Roll for")
    assert [each.value for each in seat.reply.opens.box.inputs] == [""]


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


async def test_she_leaves_every_fight_and_request_and_nobody_else_does(seat, path):
    await seat.do(
        ":as gm", "/gm claim", ":as Bob", "/sheet new Ox game:d10 stats:STR 1", "/party join", ":as Zelda"
    )
    for name in ("Quenby A", "Quenby B", "Quenby C", "Quenby D"):
        await seat.do(f"/sheet new {name} game:d10 stats:STR 1; note: xyzzy {name}")
    await seat.do("/party join Quenby A", "/party join Quenby B", "/party join Quenby C", ":as gm")
    await seat.do("/fight start d10", "/fight add Quenby A, Quenby B init:1", "/fight add Wolf init:2 hp:5")
    await seat.do(
        "/fight give Wolf user:Zelda", "/ask STR who:Quenby A, Ox", ":press Roll for", "/fill Quenby A"
    )
    await seat.do(":in home/cellar", "/gm link", "/fight start d10", "/fight add Quenby C init:1")
    await seat.do("/fight add Bat init:2 hp:5", "/fight give Bat user:Zelda", "/ask STR who:Quenby C, Ox")
    await seat.do(":as Zelda", "/sheet leave Quenby C", "/sheet delete Quenby C", *FORGET)
    assert traces_left(path) == set()
    for channel, npc in (("main", "Wolf"), ("cellar", "Bat")):
        assert (await seat.do(f":in home/{channel}", ":as gm", "/fight show")).result["order"] == [npc]
        board = (await seat.do(":as Bob", ":press Roll")).public
        assert "gm asks" in board
        assert "Everyone asked has answered" in board


async def test_what_is_others_is_left_as_it_was(seat):
    await seat.do(":as gm", "/gm claim", "/gm add Zelda", ":as Eve", "/sheet new Rex game:d10 stats:STR 1")
    await seat.do("/party join", ":as gm", "/party remove Rex", "/fight start d10", ":as Zelda")
    await seat.do("/fight add Imp init:1 hp:9 stats:STR 1; note: xyzzy")
    await seat.do("/fight add Bat init:2 hp:9 stats:STR 1; portrait https://example.com/xyzzy.png", ":as gm")
    await seat.do("/sheet set portrait https://example.com/imp.png who:Imp", '/sheet set note "sly" who:Bat')
    await seat.do("/sheet set defense 0 who:Imp", "/attack Imp with:3 who:Bat", "/ask 1d6", ":press Roll")
    await seat.do(":as Zelda", "/sheet new Quenby game:d10 stats:STR 1", "/fight join init:3", *FORGET)
    assert seat.reply.notices == []
    docs = seat.table.database.reader.documents("home")
    npcs = {who.name: who for who in docs.starting(Character, "") if not who.owner}
    assert (npcs["Imp"].notes, npcs["Imp"].portrait) == ("", "https://example.com/imp.png")
    assert (npcs["Bat"].notes, npcs["Bat"].portrait) == ("sly", "")
    assert npcs["Bat"].last_attack.target == npcs["Imp"].key
    assert [answer.user for answer in docs.starting(RollRequest, "")[0].answers] == ["gm"]
    shown = await seat.do(":as gm", "/gm show")
    assert (shown.result["campaign"], shown.result["gms"]) == ("gm's game", ["gm"])
    assert "lets them back: Eve" in shown.text
