"""The log, its exports, a user's own data, and limits that take many commands to reach."""

import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from bot.engine.request import Request
from tests.store.sql import journal_json


@pytest.mark.parametrize("name", ["=HYPERLINK(A1)", "+1+x", "-2+x", "@SUM(A1)", "＝x"])
async def test_users_text_cant_become_a_formula(seat, name):
    await seat.do(
        f"/sheet new {name} stats:STR 1", "/roll STR # a;=1+1", "/roll -1d6", "/roll 4dF", dice=[-1, 0, 0, 0]
    )
    text = (await seat.do("/log csv")).file["text"].removeprefix("\ufeff")
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@", "＝"))]
    assert name in text


async def test_the_markdown_export_is_oldest_first_and_escaped(seat):
    await seat.do("/roll 1d1 # <b>*one*</b> [x](y)", "/roll 2d1")
    lines = (await seat.do("/log", ":press Markdown")).file["text"].splitlines()
    assert r"\<b\>\*one\*\</b\> \[x\](y)" in lines[2]
    assert "**Player rolls 2**" in lines[3]


async def test_the_log_belongs_to_its_channel(seat):
    await seat.do("/roll 1d1+40", ":in home/other")
    assert (await seat.do("/log")).result == {"rolls": []}


async def test_an_export_keeps_the_newest_rolls_that_fit(seat):
    await seat.do(*(f"/roll 1d1+{number}" for number in range(100, 130)))
    session = seat.session
    request = Request(
        id=1,
        person=session.person,
        place=session.place,
        command="log",
        options={"export": "csv"},
        file_limit=600,
    )
    content = (await seat.table.handle(request)).message.file.content
    assert 400 < len(content) <= 600
    assert b"rolls 130" in content


async def test_privacy_export_holds_a_users_own_data_from_every_server(seat):
    await seat.do(":as Bob", "/sheet new Ox stats:STR 5", ":as Ann", "/sheet new Mei stats:STR 3")
    await seat.do(":in away/main", "/macro save zap text:1d1+41", "/roll zap")
    text = (await seat.do("/privacy export")).file["text"]
    exported = json.loads(text)
    assert {each["data"].get("name") for each in exported["documents"]} == {"Mei", "zap", None}
    assert "Ann rolls 42" in [each.get("result") for each in exported["commands"]]
    assert "Ox" not in text


async def test_forget_erases_a_user_everywhere_and_the_fight_goes_on(seat):
    await seat.do(":as gm", "/fight start d10", "/gm add Zelda", "/fight add Orc init:1 hp:3", ":as Zelda")
    await seat.do(
        "/sheet new Mei stats:STR 3, STA 217",
        "/fight join init:9",
        "/roll STR # xyzzy",
        ":as gm",
        "/fight next",
    )
    await seat.do(
        "/damage Mei amount:1",
        "/ask 3",
        ":as Zelda",
        ":press Roll",
        ":in away/main",
        "/macro save plugh text:1d6",
    )
    await seat.do("/privacy forget", "/roll plugh", ":press Erase everything")
    with closing(sqlite3.connect(path := seat.table.database.path)) as connection:
        stored = "\n".join([*connection.iterdump(), *journal_json(path, "record", "buttons", "undo")])
        assert not connection.execute("SELECT 1 FROM journal WHERE user = 'zelda'").fetchall()
    for trace in ("xyzzy", "plugh", '"STA":217'):
        assert trace not in stored
    await seat.refused("/undo")
    await seat.do(":as gm", ":in home/main")
    assert "Zelda" not in (await seat.do("/gm claim")).text
    assert (await seat.do("/fight next")).result == {"round": 2, "turn": "Orc", "order": ["Orc"]}


async def test_undo_goes_fifty_deep_for_each_user(seat):
    await seat.do(":as Ann", "/sheet new Mei stats:STR 0", *(f"/sheet set STR {n}" for n in range(1, 51)))
    await seat.do(":as Bob", "/sheet new Ox stats:STR 0", *(f"/sheet set STR {n}" for n in range(1, 151)))
    await seat.do(":as Ann", *["/undo"] * 50)
    assert "STR 0" in (await seat.do("/sheet show")).text


async def test_a_silent_gm_can_be_replaced_after_thirty_days(seat, clock):
    await seat.do(":as gm", "/gm claim")
    clock.pass_days(20)
    await seat.do(":in home/main/thread", "/roll 1d6", ":in home/main", ":as Ann")
    clock.pass_days(29.9)
    await seat.refused("/gm claim")
    clock.pass_days(0.2)
    await seat.do("/gm claim", ":as gm")
    await seat.refused("/gm game d10")


@pytest.mark.parametrize(
    ("set_up", "line", "limit"),
    [
        ([], "/sheet new C{} stats:STR 1", 100),
        ([], "/macro save m{}z text:1d6", 200),
        (["/fight start d10"], "/fight add N{}z init:1", 100),
        (["/sheet sample d10"], "/effect add e{}", 20),
    ],
)
async def test_counted_limits(seat, set_up, line, limit):
    await seat.do(*set_up, *map(line.format, range(limit)))
    assert str(limit) in await seat.refused(line.format(limit))
