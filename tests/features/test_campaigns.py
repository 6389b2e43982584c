"""What a transcript can't show of campaigns: the passing of time, exports, and how often rights are worked out."""

import json
import re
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


async def member(seat, user, name):
    await seat.do(f":as {user}", f"/sheet new {name} game:soterion stats:hp 5", "/party join")


@pytest.mark.parametrize("active", ["Gil", "Mia"])
async def test_a_channel_is_free_only_once_every_gm_has_been_silent(seat, clock, active):
    await seat.do(":as Eve", ":in home/dusk", "/gm claim Dusk")
    await seat.do(":as Gil", ":in home/dawn", "/gm claim Dawn", "/gm add Mia")
    clock.pass_days(20)
    await seat.do(f":as {active}", ":in home/tavern", "/roll 1d6", ":as Eve", ":in home/dawn")
    clock.pass_days(20)
    assert "30 days" in await seat.refused("/gm claim")
    assert "30 days" in await seat.refused("/gm link Dusk")
    # Play on another server keeps no channel on this one.
    await seat.do(f":as {active}", ":in away/main", "/roll 1d6", ":as Eve", ":in home/dawn")
    clock.pass_days(11)
    assert "part of Dusk" in (await seat.do("/gm link Dusk")).public


async def test_a_new_gm_has_thirty_days_to_turn_up(seat, clock):
    await seat.do(":as Gil", "/gm claim")
    clock.pass_days(40)
    await seat.do("/gm add Mia", "/gm remove Gil", ":as Eve")
    clock.pass_days(29)
    assert "30 days" in await seat.refused("/gm claim")
    clock.pass_days(2)
    await seat.do("/gm claim")


async def test_a_fight_is_ended_only_by_a_takeover_whose_gms_are_still_silent(seat, clock):
    await seat.do(":as Eve", ":in home/dusk", "/gm claim Dusk")
    await seat.do(":as Gil", ":in home/dawn", "/gm claim Dawn", "/fight start d10")
    assert "already a GM" in (await seat.do("/gm claim dawn")).text
    await seat.refused("/gm claim Noon")
    assert "End it first" in await seat.refused(":press New campaign")
    clock.pass_days(31)
    await seat.do(":as Eve")
    assert "Another campaign's fight" in await seat.refused("/gm link Dusk")
    assert "would end it" in await seat.refused("/gm claim")
    await seat.do(":as Gil", "/roll 1d6", ":as Eve")
    assert "30 days" in await seat.refused(":press New campaign")


async def test_a_channel_is_linked_by_name_to_one_of_the_callers_own_campaigns(seat):
    await seat.do(":as Eve", ":in home/eve", "/gm claim Tomb", ":as Gil")
    await seat.do(":in home/one", "/gm claim Ash", ":in home/two", "/gm claim Ashes", ":in home/three")
    assert {*seat.complete("/gm link ")} == {"Ash", "Ashes"}
    assert "no campaign called `Tomb`" in await seat.refused("/gm link Tomb")
    assert "Which campaign" in await seat.refused("/gm link as")
    assert "part of Ashes." in (await seat.do("/gm link ashe")).text
    assert "part of Ash." in (await seat.do(":in home/three/aside", "/gm link ash")).text
    assert "now part of Ashes." in (await seat.do("/gm unlink")).text
    await seat.do(":as Ann")
    assert "You run no campaign on this server" in await seat.refused("/gm link Ash")


async def test_a_channel_that_was_linked_meanwhile_still_runs_the_command_that_asked(seat):
    await seat.do(":as Gil", ":in home/dawn", "/gm claim Dawn", ":in home/dice")
    await seat.refused("/party lock")
    await seat.do("/gm link")
    assert "party is locked" in (await seat.do(":press Add this channel")).text


async def test_only_gms_are_shown_what_waits_in_each_channel_and_who_was_removed(seat):
    await seat.do(":as Gil", ":in home/dawn", "/gm claim Dawn")
    for user, name in (("Ann", "Mei"), ("Bob", "Kit"), ("Cy", "Rex")):
        await member(seat, user, name)
    await seat.do(":as Gil", "/party remove Rex", "/party lock", "/ask 1d6 who:Kit", "/ask 1d6 who:Mei")
    await seat.do(":as Ann", ":press Roll", ":as Gil", "/fight start d10", ":in home/cellar", "/gm link")
    await seat.do("/ask 1d6 who:Mei", "/fight start d10", "/fight add Imp init:1 hp:5")
    await seat.do("/fight add Spy init:9 hp:5 hidden:true", "/fight next", ":in home/dawn")
    shown = (await seat.do("/gm show")).text
    assert {*re.findall("fight in .*>(.*)` waits for (.*)[.]", shown)} == {
        ("dawn", "a GM's `/fight next`"),
        ("cellar", "Imp"),
    }
    assert re.findall("request in .*>(.*)` waits for (.*)[.]", shown) == [("cellar", "Mei"), ("dawn", "Kit")]
    assert "lets them back: Cy" in shown
    seen = await seat.do(":as Ann", "/gm show")
    assert "party is locked" in seen.text
    assert not re.search("cellar|waits|Cy", repr(seen))


async def test_each_added_gm_shares_their_bestiary_only_once_they_have_accepted(seat):
    await seat.do(
        ":as Mia", "/npc new Moth game:d10 stats:STR 1", ":as Ned", "/npc new Newt game:d10 stats:STR 1"
    )
    await seat.do(":as Gil", "/gm claim", "/gm add Mia", "/gm add Ned", ":as Ned", "/gm game d10")
    await seat.do(*NOOR, "/party join", "/roll STR vs Newt STR")
    assert "Moth" in await seat.refused("/roll STR vs Moth STR")
    await seat.do(":as Mia", ":in home/study", "/gm link", ":as Ann", "/roll STR vs Moth STR")


async def test_each_removed_player_is_let_back_separately(seat):
    await seat.do(":as Gil", "/gm claim")
    await member(seat, "Ann", "Mei")
    await member(seat, "Bob", "Kit")
    await seat.do(":as Gil", "/party remove Mei", "/party remove Kit", ":as Ann")
    assert "removed you" in await seat.refused("/party join")
    await seat.do(":as Gil", "/gm show", ":pick Ann")
    assert seat.reply.message.pings == ("ann",)
    await seat.do(":as Ann")
    assert "no longer kept out" in await seat.refused(":press Ask to come back")
    await seat.do("/party join", ":as Bob")
    assert "removed you" in await seat.refused("/party join")
    await seat.do(":press Ask to come back")
    assert "Only a GM" in await seat.refused(":press Let back")
