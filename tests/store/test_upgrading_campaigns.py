"""Channels, threads and shared characters become campaigns. Each fixture's first lines show how it was played."""

import re
from itertools import product

import pytest

from bot.app import APP
from bot.engine.table import Table
from tests.store.sql import FIXTURES, load

CHANNELS = ("tale", "tale/cellar", "arena", "solo", "pub", "games", "games/ashes", "porch")
ONLY_FORMAT_2 = pytest.mark.parametrize("fixture", ["format-2-channels"], indirect=True)


@pytest.fixture(params=["format-1-channels", "format-2-channels"])
def fixture(request):
    return request.param


@pytest.fixture
async def table(fixture, path, clock):
    load(fixture, path)
    async with Table.open(APP, path, clock) as opened:
        yield opened


async def campaign(seat, channel, gm):
    return (await seat.do(f":in club/{channel}", f":as {gm}", "/gm show")).result


async def test_nobody_can_open_a_sheet_that_they_could_not_before(seat, fixture):
    notes = (FIXTURES / f"{fixture}.sql").read_text(encoding="utf-8")
    before = {user: set(re.findall(r"\w+", saw)) for user, saw in re.findall(r"-- (\w+) saw:(.*)", notes)}
    everyone = set().union(*before.values())
    after = {user: set() for user in before}
    for user, channel, name in product(before, CHANNELS, everyone):
        await seat.do(f":as {user}", f":in club/{channel}")
        if (await seat.send(f"/sheet show {name}")).ok:
            after[user].add(name)
    # Ox was in two parties, and last rolled in Eve's.
    assert after == before | {gm: before[gm] - {"Ox"} for gm in ("Gil", "Hal")}


async def test_channels_go_together_by_their_gms_and_a_member(seat, fixture):
    # Format 1 kept only the last channel in which a character had joined each GM.
    together = ["club>arena"] if fixture == "format-2-channels" else []
    tale = await campaign(seat, "tale/cellar", "Hal")
    assert tale == {
        "campaign": tale["campaign"],
        "gms": ["Gil", "Hal"],
        "party": ["Noor"],
        "channels": [*together, "club>tale"],
    }
    assert "Ox" in (await campaign(seat, "pub", "Eve"))["party"]
    assert (await campaign(seat, "solo", "Gil"))["channels"] == ["club>solo"]
    assert (await campaign(seat, "solo", "Gil"))["campaign"] != tale["campaign"]
    assert "Soterion" in (await seat.do("/gm show")).text
    assert "Infinite Horror" in (await seat.do(":in club/tale", "/gm show")).text


async def test_a_threads_game_is_out_of_its_parents_reach(seat):
    assert (await campaign(seat, "games/ashes", "Tom"))["party"] == ["Pike"]
    await seat.do(":in club/games", ":as Zed", "/ask 1d6")
    await seat.refused("/sheet show Pike")
    assert "Shade" not in (await seat.do(":in club/games/ashes", "/fight show")).text
    await seat.refused("/gm claim")
    assert "Shade" in (await seat.do(":as Tom", "/fight reveal Shade")).public


async def test_a_gms_sheet_is_an_npc_everywhere(seat):
    for channel in ("tale", "elsewhere"):
        assert "STR 3" not in (await seat.do(f":in club/{channel}", ":as Gil", "/roll STR who:Baron")).public
    await seat.do(":in club/tale", "/npc share Baron", ":as Hal", "/sheet show Baron")


async def test_a_threads_request_fight_and_undo_carry_on(seat):
    assert "Noor rolls" in (await seat.do(":in club/tale/cellar", ":as Ann", ":press Roll")).text
    assert (await seat.do(":as Hal", "/sheet show Noor")).result["lethal"] == 2
    await seat.do(":as Gil", *["/undo"] * 3)
    assert (await seat.do(":as Hal", "/sheet show Noor")).result["lethal"] == 0
    await seat.do(":as Gil", *["/undo"] * 3)
    assert "no fight" in await seat.refused("/fight show")
    assert (await campaign(seat, "tale", "Hal"))["party"] == ["Noor"]


async def test_a_change_of_settings_can_be_taken_back_and_put_back(seat):
    assert "Soterion" not in (await seat.do(":in club/solo", ":as Gil", "/undo", "/gm show")).text
    assert "Soterion" in (await seat.do(":press Redo", "/gm show")).text


@ONLY_FORMAT_2
async def test_joining_a_party_can_be_taken_back(seat):
    await seat.do(":in club/pub", ":as Fay", "/undo", "/undo")
    assert (await campaign(seat, "pub", "Eve"))["party"] == ["Ox"]
    await seat.do(":as Fay", ":press Redo")
    assert (await campaign(seat, "pub", "Eve"))["party"] == ["Late", "Ox"]


@ONLY_FORMAT_2
async def test_a_party_with_no_gm_stays_and_passes_to_nobody(seat):
    assert (await campaign(seat, "porch", "Cat"))["party"] == ["Loner"]
    await seat.do(":as Zed", "/gm claim")
    await seat.refused("/sheet show Loner")


@ONLY_FORMAT_2
async def test_old_rows_are_read_where_they_were_and_new_ones_by_the_whole_campaign(seat):
    await seat.do(":in club/tale/cellar", ":as Ann", "/roll 1d6 # a new roll", ":as Gil")
    assert "Noor takes 2 lethal" in (await seat.do("/log")).text
    elsewhere = (await seat.do(":in club/tale", "/log")).text
    assert "a new roll" in elsewhere
    assert "Noor takes 2 lethal" not in elsewhere
