"""What a GM does out of sight changes nothing that a player may do, or is told."""

import json

import pytest

from bot.store.records import Tone
from tests.support.undoing import button_of, press

STATS = "STR 2, DEX 2, STA 5, PER 2, COM 2, Stealth 2, Investigation 2"


@pytest.fixture
async def ann(seat):
    await seat.do(":as gm", "/fight start d10", f"/fight add Ogre init:5 stats:{STATS}")
    await seat.do(f"/fight add Lurker init:10 hidden:true stats:{STATS}")
    await seat.do(":as Ann", f"/sheet new Mei game:d10 stats:{STATS}, gold 5", "/fight join init:20")
    await seat.do(":as gm", "/fight next", ":as Ann")
    return seat


@pytest.mark.parametrize(
    "secret",
    [
        "/damage Lurker amount:1",
        "/roll spot who:Lurker",
        "/roll spot who:party secret:silent",
        "/fight add Ghost hidden:true init:7",
        "/fight init Lurker value:1",
    ],
)
@pytest.mark.parametrize("poison", ["", "1", "1d4"])
async def test_a_player_takes_back_a_turn_past_any_secret(ann, secret, poison):
    if poison:
        await ann.do(":as gm", f"/effect add poisoned who:Lurker damage:{poison}", ":as Ann")
    await ann.do("/fight next", ":as gm", secret, ":as Ann")
    undone = await ann.do("/undo")
    assert undone.result["turn"] == "Mei"
    assert not any(word in undone.text for word in ("Lurker", "Ghost", "dice"))
    assert (await ann.do(":press Redo")).result["turn"] == "Ogre"


async def test_a_player_takes_back_a_turn_past_a_hidden_npcs_leaving(ann):
    await ann.do("/fight next", ":as gm", "/fight remove Lurker", ":as Ann")
    assert (await ann.do("/undo")).result["turn"] == "Mei"


async def test_the_secret_outlasts_the_undo_and_can_still_be_taken_back(ann):
    await ann.do("/fight next", ":as gm", "/fight add Ghost hidden:true init:7", ":as Ann", "/undo", ":as gm")
    assert "Ghost" in (await ann.do("/sheet show Ghost")).text
    await ann.do("/undo")
    assert "no character" in await ann.refused("/sheet show Ghost")


async def test_a_secret_does_not_mask_what_really_stands_in_the_way(ann):
    await ann.do(":as Bo", f"/sheet new Kit game:d10 stats:{STATS}", "/fight join init:1")
    await ann.do(":as gm", "/fight add Rat init:2", ":as Bo")
    without = await ann.refused("/undo")
    await ann.do(":as gm", "/fight add Ghost hidden:true init:7", ":as Bo")
    assert await ann.refused("/undo") == without


async def test_dice_that_the_channel_saw_still_take_a_gm(ann):
    await ann.do(":as gm", "/effect add poisoned who:Mei, Lurker damage:1d4", ":as Ann", "/fight next")
    assert "GM" in await ann.refused("/undo")


async def test_a_reason_cannot_be_used_to_try_hidden_names(ann):
    await ann.do(":as Bo", f"/sheet new Kit game:d10 stats:{STATS}", "/party join", ":as Ann")
    assert "Lurker" in (await ann.do("/party give gold 1 to:Kit reason:Lurker")).text
    await ann.do(":as gm", ":in home/story", "/gm link")
    assert "Lurker" in await ann.refused("/party award gold 1 reason:for the Lurker")


async def test_another_campaigns_npc_is_an_unknown_name(seat):
    await seat.do(":as gm", ":in home/one", "/gm claim One", f"/sheet new Spy game:d10 stats:{STATS}")
    await seat.do(":in home/two", "/gm claim Two", ":as Ann", "/sheet sample d10", "/party join")
    assert "no character called `Spy`" in await seat.refused("/roll sneak vs Spy")


async def test_someone_who_cannot_join_cannot_roll_against_a_gms_prep(seat):
    await seat.do(":as gm", "/gm claim", f"/npc new Spy game:d10 stats:{STATS}")
    await seat.do(":as Ann", "/sheet sample d10", "/party join", ":as gm", "/party lock")
    await seat.do(":as Ann", f"/sheet new Spare game:d10 stats:{STATS}", "/roll sneak vs Spy")
    await seat.do(":as Eve", "/sheet sample d10")
    assert "no character called `Spy`" in await seat.refused("/roll sneak vs Spy")


async def test_a_hidden_npc_never_shares_an_apply_with_those_in_sight(ann):
    seen = await ann.do(":as gm", "/roll endure hour 1 who:Ogre, Lurker secret:gm", dice=[2] * 10)
    applies = [label for label in seen.buttons if label.startswith("Apply")]
    assert sorted(applies) == ["Apply to Lurker", "Apply to Ogre"]


async def test_a_secret_that_cant_be_replayed_isnt_named(ann):
    # Lurker waits offstage with the wound, where the undo can't follow.
    await ann.do(":as gm", "/effect add poisoned who:Lurker damage:1", ":as Ann", "/fight next")
    await ann.do(":as gm", "/fight remove Lurker", ":as Ann")
    refusal = await ann.refused("/undo")
    assert "stands in the way" in refusal
    assert not any(word in refusal for word in ("Lurker", "remove", "gm"))


async def test_an_export_doesnt_say_on_whose_turn_an_effect_ends(ann):
    await ann.do(":as gm", "/effect add dazed who:Mei until:end of Lurker", ":as Ann", "/privacy export")
    documents = json.loads(ann.reply.message.file.content)["documents"]
    [mei] = [each["data"] for each in documents if each["kind"] == "character"]
    [dazed] = mei["effects"]
    assert "ends" not in dazed


async def test_an_export_names_no_hidden_npc_that_the_user_runs_or_attacked(ann):
    await ann.do(":as gm", "/fight give Ogre user:Ann", ":as Ann", "/attack Ogre with:3 who:Mei")
    await ann.do(":as gm", "/fight hide Ogre", ":as Ann")
    exported = json.loads((await ann.do("/privacy export")).file["text"])
    assert exported["runs"] == []
    assert "ogre" not in repr(exported["documents"]).casefold()


async def test_a_name_is_kept_back_whichever_of_the_campaigns_fights_it_is_hidden_in(ann):
    await ann.do(":as gm", f"/npc new Ghost game:d10 stats:{STATS}", ":in home/cellar", "/gm link")
    await ann.do("/fight start d10", "/fight add Ghost hidden:true init:7", ":in home/main")
    for name in ("Lurker", "Ghost"):
        assert f"{name} is hidden" in await ann.refused(f"/party award gold 1 reason:for the {name}")
    await ann.do(":as Ann")
    assert "no character called `Ghost`" in await ann.refused("/roll sneak vs Ghost")


async def test_a_scenes_end_reaches_a_hidden_npc_unseen(ann):
    await ann.do(":as gm", "/effect add blessed who:Ogre, Lurker until:scene")
    ended = await ann.do("/gm end scene")
    assert ("Ogre" in ended.public, "Lurker" in ended.public) == (True, False)
    assert (await ann.do("/sheet show Lurker")).result["effects"] == []


async def test_what_a_gm_types_of_a_hidden_npc_stays_out_of_the_channel(ann):
    seen = await ann.do(":as gm", "/effect add dazed who:Mei until:end of Lurker")
    assert (seen.private, "dazed" in seen.public, "Lurker" in seen.public) == (True, True, False)
    assert "gm's change" in (await ann.do("/undo")).public
    seen = await ann.do("/party award gold 1d1+76 who:Mei, Lurker")
    assert (seen.private, seen.public.count("+ 76")) == (True, 1)


async def test_a_players_log_has_what_befell_those_in_sight_and_no_turn_that_hurt_only_the_hidden(ann):
    async def players_log():
        return (await ann.do(":as Bo", "/log")).result["rolls"]

    await ann.do(":as gm", "/effect add poisoned who:Lurker damage:1")
    before = await players_log()
    await ann.do(":as Ann", "/fight next")
    assert await players_log() == before
    await ann.do(":as gm", "/effect add dazed who:Mei, Lurker")
    assert "View" not in [control.label for each in ann.reply.notices for control in each.controls]
    assert "dazed" in (await players_log())[-1]


async def test_a_player_may_take_a_hidden_npcs_name(ann):
    assert "Lurker" in (await ann.do("/sheet rename Lurker")).public


async def test_a_hidden_npcs_turn_is_as_unknown_as_nobodys(ann):
    right, wrong = [
        await ann.refused(f"/effect add dazed who:Mei until:end of {name}") for name in ("lurker", "nobody")
    ]
    assert right.replace("lurker", "nobody") == wrong


async def test_a_group_that_has_hidden_is_as_unknown_as_one_that_never_came(ann):
    await ann.do(":as gm", "/fight add Rat x2 init:1", "/fight hide Rat", ":as Ann")
    for guess in ("{}", "{} 1-2"):
        right, wrong = [await ann.refused(f"/heal {guess.format(name)} amount:1") for name in ("Rat", "Yak")]
        assert right.replace("Rat", "Yak") == wrong


async def test_a_hidden_npcs_fall_doesnt_draw_the_turns_card_again(ann):
    await ann.do(":as gm", "/damage Ogre amount:99L")
    assert (await ann.do("/damage Lurker amount:99L")).public == ""


async def test_a_hidden_npcs_wound_doesnt_change_the_colour_of_a_players(ann):
    await ann.do(":as gm", "/damage Mei, Lurker amount:1")
    assert [each.tone for each in ann.reply.notices if not each.private] == [Tone.POOR]


async def test_a_contest_against_a_hidden_npc_shows_neither_side(ann):
    assert (await ann.do(":as gm", "/roll STR vs Lurker STR who:Mei")).public == ""


async def test_a_soterion_attack_on_a_hidden_npc_shows_no_dice(seat):
    await seat.do(":as gm", "/fight start soterion", "/fight add Imp hidden:true stats:hp 9, Agility 12")
    await seat.do(":as Ann", "/sheet sample soterion", "/fight join", ":as gm")
    assert (await seat.do("/attack Imp with:Brawling +30 dmg 1d4 who:party")).public == ""


async def test_only_the_gm_repeats_a_roll_that_names_a_hidden_npc(ann):
    await ann.do(":as gm", "/roll STR vs Lurker STR who:Mei")
    again = button_of(ann.reply, "Again")
    await ann.do(":as Ann")
    assert (await press(ann, again)).message.lines == ["That button is for someone else."]


async def test_a_hidden_npcs_effect_still_ends_on_the_turn_of_someone_who_left(ann):
    async def effects():
        return (await ann.do("/sheet show Lurker")).result["effects"]

    await ann.do(":as gm", "/fight add Rat init:1", "/fight next")
    await ann.do("/effect add dazed who:Lurker until:start of Ogre", "/fight remove Ogre")
    assert await effects() == ["dazed"]
    assert (await ann.do("/fight next")).result["turn"] == "Rat"
    assert await effects() == []


async def test_a_hidden_npcs_gene_lock_runs_on_when_a_player_ends_the_round(ann):
    await ann.do(":as gm", "/sheet set RES 3, proficiency 2 who:Lurker", "/fight init Mei value:1")
    await ann.do("/roll gene-lock who:Lurker", dice=[10])
    await ann.do("/fight next", "/fight next", "/fight next", ":as Ann", "/fight next", ":as gm")
    assert "Lurker holds gene lock too long" in (await ann.do("/log markdown")).file["text"]


async def test_a_gms_private_change_that_stands_in_the_way_isnt_named(ann):
    await ann.do("/sheet set gold 50")
    undo = button_of(ann.reply, "Undo")
    await ann.do(":as gm", "/sheet set gold-40 who:Mei", ":as Ann")
    [refusal] = (await press(ann, undo)).message.lines
    assert "stands in the way" in refusal
    assert "gm" not in refusal


async def test_a_takeover_frees_the_npcs_hidden_in_the_old_campaigns_fight(seat, clock):
    await seat.do(":as gm", "/npc new Boss game:d10 unique:true stats:health 7", "/fight start d10")
    await seat.do("/fight add Boss hidden:true init:1")
    clock.pass_days(31)
    await seat.do(":as Ivy")
    await seat.refused("/gm claim")
    await seat.do(":press New campaign", ":as gm", ":in home/cellar", "/gm link", "/fight start d10")
    assert "Boss joins" in (await seat.do("/fight add Boss init:1")).public
