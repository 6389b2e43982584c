"""The log's pages, files and erasure. tests/transcripts/log.txt has who reads what."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.cogs.markdown import to_markdown
from bot.text import moment, word
from bot.text.markup import clip_words, plain

STORY = "She left the valley in the year of the long frost, and never looked back at it. " * 20


async def join(seat):
    await seat.do(":as gm", "/gm claim Frost", ":as Ann")
    await seat.do(
        f'/sheet new Ilsa game:d10 stats:DEX 3, STA 3; note "{STORY}!"; note "Second line"', "/party join"
    )


async def test_removed_text_comes_back_whole(seat):
    await join(seat)
    await seat.do("/sheet set stats:trait Keen = DEX+1", ":as gm", "/sheet set notes = none who:Ilsa")
    await seat.do("/sheet set stats:trait Keen = DEX+2 who:Ilsa", ":as Ann", "/log who:Ilsa")
    text = (await seat.do(":press Removed text")).file["text"]
    assert f"{STORY}!\nSecond line" in text
    assert "trait Keen = DEX+1" in text


async def test_pages_miss_nothing(seat):
    await seat.do(*(f"/roll 1d1+{number}" for number in range(100, 135)), "/log")
    pages = [
        await seat.do(":press Details"),
        await seat.do(":press Earlier"),
        await seat.do(":press Earlier"),
    ]
    rolls = [roll for page in reversed(pages) for roll in page.result["rolls"]]
    assert rolls == [f"Player rolls {number}" for number in range(101, 136)]


async def test_a_long_recap_goes_on_a_tap_away(seat):
    await join(seat)
    await seat.do(":as gm", *(f"/party award xp 1 who:Ilsa reason:deed {number}." for number in range(15)))
    latest = (await seat.do("/log")).text.split("The latest")[0]
    earlier = (await seat.do(":press Earlier")).text.split("The latest")[0]
    assert [f"deed {number}." in latest for number in range(15)] == [False] * 3 + [True] * 12
    assert [f"deed {number}." in earlier for number in range(15)] == [True] * 3 + [False] * 12


async def test_an_undone_end_leaves_the_session_open(seat):
    await join(seat)
    await seat.do(":as gm", "/party award xp 1 who:Ilsa", "/gm end session", "/undo")
    assert "The story so far" in (await seat.do("/log")).text


async def test_an_export_has_what_others_did_to_ones_character(seat):
    await join(seat)
    await seat.do(":as gm", "/sheet set stats:DEX 5 who:Ilsa", ":as Ann")
    commands = json.loads((await seat.do("/privacy export")).file["text"])["commands"]
    assert ["Ilsa's sheet: DEX 3 → DEX 5"] in [each.get("characters") for each in commands]


async def test_a_forgotten_owner_leaves_no_events(seat):
    await join(seat)
    await seat.do(":as gm", "/damage Ilsa amount:8A", ":as Ann", "/privacy forget", ":press Erase everything")
    with closing(sqlite3.connect(seat.table.database.path)) as connection:
        assert connection.execute("SELECT count(*) FROM events").fetchone() == (0,)


async def test_a_forgotten_gm_leaves_the_change_without_their_name_or_reason(seat):
    await join(seat)
    await seat.do(":as gm", "/party award xp 2 who:Ilsa reason:a whim", "/sheet set notes = none who:Ilsa")
    await seat.do("/privacy forget", ":press Erase everything", ":as Ann")
    text = (await seat.do("/log who:Ilsa")).text
    assert "She left the valley" in text
    assert "— Someone" in text
    assert "— gm" not in text
    assert "whim" not in text


def test_times_are_timestamps_on_discord_and_utc_elsewhere():
    line = word(moment(1_800_000_000, with_date=True), "en")
    assert to_markdown(line) == "<t:1800000000:f>"
    assert plain(line) == "`2027-01-15 08:00 UTC`"


@pytest.mark.parametrize(
    ("text", "clipped"),
    [
        ("the long winter ends", "the long…"),
        ("a long frost ends", "a long frost…"),
        ("漫长的冬天终于结束了，春天来到山谷", "漫长的冬天终于结束了，春…"),
        ("x" * 20, "x" * 12 + "…"),
    ],
)
def test_a_line_is_cut_between_words(text, clipped):
    assert clip_words(text, 13) == clipped
