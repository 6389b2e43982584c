"""What a GM does out of sight changes nothing that a player may do, or is told."""

import json

import pytest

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
