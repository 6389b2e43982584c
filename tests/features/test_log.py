"""The log's pages, files and erasure. tests/transcripts/log.txt has who reads what."""

import csv
import io
import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.cogs.markdown import to_markdown
from bot.engine.request import Request
from bot.text import moment, word
from bot.text.markup import clip_words, plain
from tests.support.undoing import button_of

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
    assert "has what came before" in (await seat.do("/gm end session")).public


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


async def test_a_characters_file_holds_its_history_and_nothing_else(seat):
    await join(seat)
    await seat.do("/roll 1d1+76", "/sheet set stats:DEX 5, STA 4", "/log who:Ilsa")
    text = (await seat.do(":press CSV")).file["text"]
    assert "DEX 3, STA 3 → DEX 5, STA 4" in text
    assert "77" not in text


async def test_removed_text_past_the_file_limit_comes_in_parts_that_miss_nothing(seat):
    await join(seat)
    await seat.do("/sheet set notes = none", "/sheet set stats:DEX 5, STA 4", "/log who:Ilsa")
    button, parts = button_of(seat.reply, "Removed text"), []
    while button and len(parts) < 3:
        session = seat.session
        request = Request(
            id=len(parts) + 1, person=session.person, place=session.place, button=button, file_limit=200
        )
        reply = await seat.table.handle(request)
        parts.append(reply.message.file.content.decode())
        button = button_of(reply, "Next part")
    newest, oldest = parts
    assert newest.endswith("Ann\nDEX 3\nSTA 3\n")
    assert oldest.endswith(f"Ann\n{STORY}!\nSecond line\n")


async def test_a_former_gm_and_a_stranger_read_no_more_than_a_bystander(seat):
    await join(seat)
    await seat.do("/sheet set stats:gold 987", ":as gm", "/gm add Hal", ":in home/wings", "/gm link")
    await seat.do("/roll 1d6 # treachery", ":in home/main", ":as Hal")
    assert re.findall("gold 987|treachery", (await seat.do("/log csv")).file["text"]) == [
        "gold 987",
        "treachery",
    ]
    for lines in ([":as gm", "/gm remove Hal", ":as Hal"], [":in home/dusk", "/gm claim"]):
        assert not re.search("gold 987|treachery", (await seat.do(*lines, "/log csv")).file["text"])


async def test_the_logs_dice_are_kept_from_whoever_may_not_know_the_roll_or_the_figures(seat):
    async def dice_for(user):
        text = (await seat.do(f":as {user}", "/log csv")).file["text"]
        return [row["dice"] for row in csv.DictReader(io.StringIO(text)) if row["dice"]]

    await seat.do(
        ":as gm", "/gm claim", "/sheet new Imp game:d10 stats:STR 2", ":dice 8 2", "/roll STR who:Imp"
    )
    await seat.do(":as Ann", ":dice 3", "/roll 1d6", ":dice 4", "/roll 1d6 secret:gm")
    await seat.do(":dice 5", "/roll 1d6 secret:blind")
    assert await dice_for("gm") == ["8 2", "3", "4", "5"]
    assert await dice_for("Ann") == ["3", "4"]
    assert await dice_for("Bob") == ["3"]
    await seat.do(":as gm", ":press Reveal", "/gm add Hal")
    assert await dice_for("Hal") == ["3", "5"]
    await seat.do(":as gm", "/fight start d10", "/fight add Orc init:1 stats:PER 1, Investigation 1")
    await seat.do(":as Bob", ":dice 8 2 2", "/roll 1 sneak vs Orc")
    assert await dice_for("Bob") == ["3", "5"]


async def test_the_best_and_worst_are_players_open_rolls_that_the_reader_saw(seat):
    async def best_and_worst(*lines):
        return re.findall("(?:Best|Worst) roll: .*“(.*)”", (await seat.do(*lines)).text)

    await join(seat)
    for label, faces in (("fair", "8 8 2"), ("middling", "8 2 2"), ("poor", "2 2 2")):
        await seat.do(f":dice {faces}", f"/roll 3 dc1 # {label}")
    await seat.do(":dice 8 8 8 8 8", "/roll 5 dc1 # secret secret:gm", ":as gm")
    await seat.do("/sheet new Imp game:d10 stats:STR 5", ":dice 8 8 8 8 8", "/roll 5 dc1 # npc who:Imp")
    await seat.do(":in home/wings", "/gm link", ":as Ann", ":dice 8 8 8", "/roll 3 dc1 # elsewhere")
    assert await best_and_worst(":in home/main", "/log") == ["fair", "poor"]
    assert await best_and_worst(":as gm", "/log") == ["elsewhere", "poor"]
    assert await best_and_worst("/gm end session") == ["fair", "poor"]


async def test_a_recap_names_everyone_whom_one_event_befell(seat):
    await seat.do(":as gm", "/fight start d10")
    for name in ("Mei", "Kit", "Lin"):
        await seat.do(f":as {name}", f"/sheet new {name} game:d10 stats:health 5", "/fight join init:1")
    await seat.do(
        ":as gm", "/fight add Orc, Imp hp:3 init:5", "/damage Orc, Imp amount:3A", "/fight remove Imp"
    )
    await seat.do("/damage party amount:5L", "/damage Kit amount:5A", "/fight end")
    recap = (await seat.do("/party award xp 2 who:Mei, Lin", "/gm end session")).public
    assert "A fight with Orc and Imp. 💀 Kit died. 💫 Mei and Lin fell." in recap
    assert re.search("Brought down: (Orc and Imp|Imp and Orc)", recap)
    assert "Award to Mei and Lin: xp 2" in recap


async def test_a_gm_reads_nothing_from_a_characters_earlier_campaign(seat):
    await join(seat)
    await seat.do("/sheet set stats:gold 987", ":in home/dusk", ":as Hal", "/gm claim Dusk", ":as Ann")
    await seat.refused("/party join")
    history = (await seat.do(":press Move", ":as Hal", "/log who:Ilsa")).text
    assert "joins Dusk" in history
    assert not re.search("987|Frost", history)


async def test_a_recap_tells_nothing_of_an_npc_outside_the_fight_or_of_an_npcs_gains(seat):
    await seat.do(":as gm", "/gm claim", "/sheet new Vey game:soterion stats:hp 9, level 1")
    await seat.do("/party award xp 5 who:Vey", "/sheet set level 2 who:Vey", "/sheet set hp 0/9 who:Vey")
    assert "Vey" not in (await seat.do("/gm end session")).public


async def test_a_fight_that_a_takeover_ends_is_no_part_of_the_new_campaigns_story(seat, clock):
    await seat.do(":as gm", "/fight start d10", "/fight add Abbot hp:3 init:9", ":as Eve")
    clock.pass_days(31)
    await seat.refused("/gm claim")
    assert "Abbot" not in (await seat.do(":press New campaign", "/gm end session")).text
