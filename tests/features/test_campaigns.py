"""What a transcript can't show of campaigns: the passing of time, exports, and how often rights are worked out."""

import json
from collections import Counter

import pytest

from bot import limits
from bot.engine import permissions

NOOR = (":as Ann", "/sheet new Noor game:d10 stats:STR 3, DEX 3, STA 3, PER 2, COM 2")


async def test_a_silent_gms_channel_can_be_taken_but_not_their_campaign(seat, clock):
    await seat.do(":as gm", "/gm claim Ashes", "/fight start d10", "/fight add Shade hp:9 init:1 hidden:true")
    await seat.do(*NOOR, "/fight join init:3", ":as Eve")
    clock.now += limits.GM_SILENCE - 60
    assert "30 days" in await seat.refused("/gm claim")
    clock.now += 120
    assert "would end it" in await seat.refused("/gm claim")
    assert "Shade" not in (await seat.do(":press New campaign")).text
    await seat.refused("/sheet show Noor")
    await seat.refused("/undo")
    await seat.do(
        ":as gm", ":in home/other", "/gm link Ashes", "/sheet show Noor", ":in home/main", ":as Ann"
    )
    assert "Noor is in Ashes" in await seat.refused(":press Join")
    await seat.do(":press Move", ":as Eve", "/sheet show Noor")


async def test_an_export_lists_only_the_users_own_part_in_a_campaign(seat):
    await seat.do(":as gm", "/gm claim Ashes", *NOOR, "/party join", ":as gm", "/party remove Noor")
    for user, roles in (("gm", ["gm"]), ("Ann", ["removed"]), ("Ashes", [])):
        await seat.do(f":as {user}", "/privacy export")
        listed = json.loads(seat.reply.message.file.content)["campaigns"]
        assert [(each["name"], each["role"]) for each in listed] == [("Ashes", role) for role in roles]


async def test_a_command_that_changes_nothing_works_out_each_characters_rights_once(seat, monkeypatch):
    await seat.do(":as gm", "/fight start d10", "/fight add Orc count:5 hp:9 init:1")
    await seat.do(*NOOR, "/fight join init:3", ":as gm", "/fight next")
    times, work_out = Counter(), permissions._compute_rights

    def counted(ctx, who):
        times[who.key] += 1
        return work_out(ctx, who)

    monkeypatch.setattr(permissions, "_compute_rights", counted)
    await seat.do(":press GM view")
    assert set(times.values()) == {1}


@pytest.mark.parametrize("command", ["/npc share Orc", "/party award gold 1", "/gm end scene", "/party lock"])
async def test_a_gms_command_in_a_new_channel_offers_to_add_it(seat, command):
    await seat.do(":as Gus", "/gm claim Hive", "/npc new Orc game:d10 stats:STR 3")
    await seat.do(":as Ann", "/sheet sample d10", "/party join", ":as Gus", ":in home/dice")
    assert "You run Hive" in await seat.refused(command)
    assert "part of Hive" in (await seat.do(":press Add this channel")).text


async def test_a_copy_and_its_original_are_told_apart_by_campaign(seat):
    await seat.do(":as Gus", ":in home/one", "/gm claim Hive", ":as Ann", "/sheet sample d10", "/party join")
    await seat.do(":as Hal", ":in home/two", "/gm claim Tomb", ":as Ann")
    await seat.refused("/party join")
    await seat.do(":press Copy", ":as Ivy", ":in home/three", "/gm claim Reef", ":as Ann")
    asked = await seat.refused("/party join")
    assert "`Mei (Ann)` is in Hive" in asked
    assert "`Mei (Ann 2)` is in Tomb" in asked


async def test_the_other_games_notation_names_no_character_from_elsewhere(seat):
    await seat.do(":as Ann", "/sheet sample d10", ":as Gus", "/gm claim", "/gm game soterion", ":as Ann")
    assert (await seat.do("/roll 7 dc3")).text.split()[1] == "Ann"


async def test_a_gm_is_shown_no_fight_of_another_campaign(seat):
    await seat.do(":as Gil", ":in home/dawn", "/gm claim Dawn", "/fight start d10")
    await seat.do("/fight add Imp hp:9 init:1", "/fight next")
    assert "waits for Imp" in (await seat.do("/gm show")).text
    shown = await seat.do(":as Eve", ":in home/dusk", "/gm claim Dusk", "/gm show")
    assert "The fight" not in shown.text
