"""The pinned tracker is edited when it would read differently, and only then."""

import re

import pytest

from bot.features.fights import tracker
from bot.features.fights.commands import order


@pytest.fixture
async def gm(seat):
    await seat.do(
        ":as Ann", "/sheet new Mei game:d10 stats:DEX 2, COM 2, STA 5", ":as gm", "/fight start d10"
    )
    await seat.do("/fight add Ogre init:5 hp:40", "/fight add Rat count:10 init:3 hp:40")
    await seat.do(":as Ann", "/fight join init:20", ":as gm", "/fight next")
    await seat.do("/damage Ogre, Rat 1, Mei amount:1")
    return seat


@pytest.mark.parametrize(
    ("line", "is_edited"),
    [
        ("/damage Ogre amount:1", False),
        ("/damage Rat 1 amount:1", False),
        ("/damage Rat 2 amount:1", True),
        ("/damage Ogre amount:20", True),
        ("/damage Ogre amount:40", True),
        ("/heal Ogre amount:1", True),
        ("/effect add prone who:Ogre", True),
        ("/damage Mei amount:1", True),
        ("/sheet set who:Mei stats:Athletics 2", False),
    ],
)
async def test_a_change_edits_the_tracker_if_it_shows(gm, line, is_edited):
    await gm.do(line)
    assert bool(gm.reply.boards) is is_edited


async def test_a_new_language_redraws_the_tracker_and_its_undo_names_it(gm):
    await gm.do("/gm language zh-TW")
    assert "第 1 輪" in gm.reply.boards[0].message.lines[0]
    assert "now in Traditional Chinese" in (await gm.do("/undo")).text
    assert "Round 1" in gm.reply.boards[0].message.lines[0]


async def test_a_tracker_that_is_shown_again_keeps_its_small_print(seat):
    await seat.do("/fight start soterion", "/fight add Ogre", "/fight next", "/fight show")
    assert seat.reply.message.small_print == "Attacks are easy (9)"


async def test_a_new_language_redraws_every_tracker_of_the_campaign_in_its_own_channel(seat):
    await seat.do("/fight start d10", ":in home/main/cellar", "/fight start d10", "/gm language zh-CN")
    assert sorted(board.channel for board in seat.reply.boards) == ["home>main", "home>main>cellar"]


async def test_a_long_order_is_windowed_on_the_turn_and_sent_whole_in_pages(seat, monkeypatch):
    monkeypatch.setattr(tracker, "TURNS_SHOWN", 4)
    monkeypatch.setattr(order, "_PAGE_LENGTH", 1)
    await seat.do("/fight start d10", "/fight add Imp x9 separately init:1", *["/fight next"] * 5)
    seen = await seat.do(":as Ann", "/fight show")
    assert re.findall(r"Imp (\d)(?!')", seen.public) == [*"3456"]
    assert "2 turns above" in seen.public
    assert "3 turns below" in seen.public
    pages = [" ".join(notice.lines) for notice in seat.reply.notices if notice.private]
    assert [re.findall(r"Imp (\d)", page) for page in pages] == [[*"1234"], [*"5678"], ["9"]]
