"""A sheet on a phone: its rows, its menus, its portrait, and showing it to the table."""

import pytest

from bot import limits

PICTURE = "https://pictures.example/Mei_1.png?size=96&v=2"


@pytest.mark.parametrize("language", ["en", "zh-CN"])
@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_every_entry_of_a_sheets_roll_menus_rolls_or_offers_ways_to(seat, game, language):
    await seat.do(f":lang {language}", f"/sheet sample {game}")
    sheet = await seat.do("/sheet show")
    untrained = await seat.do(":press Whole sheet", ":press Other Skills")
    entries = [entry for seen in (sheet, untrained) for menu in seen.menus.values() for entry in menu]
    assert len(entries) > 25
    for entry in entries:
        seen = await seat.send(f":pick {entry}")
        assert (seen.ok and not seen.private) or seen.buttons, f"{entry}: {seen.text}"


async def test_a_weapon_in_a_fight_asks_for_its_target(seat):
    await seat.do("/fight start d10", "/fight add Orc init:1 hp:9 stats:DEX 1, PER 1")
    await seat.do(":as Ann", "/sheet sample d10", "/fight join", "/sheet show")
    await seat.send(":pick sword")
    assert "Orc" in (await seat.do(":pick Orc")).public


async def test_a_sheets_menus_outlast_the_fight(seat):
    await seat.do(":as gm", "/fight start d10", ":as Ann", "/sheet sample d10", "/sheet show")
    await seat.do(":as gm", "/fight end")
    assert (await seat.do(":as Ann", ":pick Athletics(Climbing)")).result["pool"] == 7


@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_taps_change_a_counter_in_place(seat, game):
    await seat.do(f"/sheet sample {game}", "/sheet set counter lamp oil 3/6", "/sheet show")
    pad = await seat.do(":pick lamp oil 3/6")
    assert pad.buttons == ["−1", "+1", "Type it", "Back"]
    assert "lamp oil 2/6" in (await seat.do(":press −1")).text
    assert seat.reply.in_place
    assert "lamp oil 6/6" in (await seat.do(":press Type it", "/fill ６")).text
    await seat.do("/undo")
    assert (await seat.do(":press Back")).result["counters"] == {"lamp oil": 2}


@pytest.mark.parametrize("typed", ["lots", "none", "3, STR 9", "7", "-9", "1 or so, who knows"])
async def test_a_bad_amount_changes_nothing(seat, typed):
    await seat.do("/sheet sample d10", "/sheet set arrows 3/6")
    before = (await seat.do("/sheet export")).result
    await seat.do("/sheet show", ":pick arrows 3/6", ":press Type it")
    await seat.refused(f"/fill {typed}")
    assert (await seat.do("/sheet export")).result == before


@pytest.mark.parametrize("language", ["en", "zh-CN"])
@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_a_portrait_survives_export(seat, game, language):
    await seat.do(f":lang {language}", f"/sheet sample {game}", f"/sheet set Portrait: {PICTURE}")
    text = (await seat.do("/sheet export")).result["sheet"].replace("\n", " ")
    await seat.do(":as Bob", f":lang {language}", f"/sheet new Copy stats:{text}", "/sheet show")
    assert seat.reply.message.picture == PICTURE
    await seat.do("/sheet set 头像 无", "/sheet show")
    assert not seat.reply.message.picture


@pytest.mark.parametrize(
    "address",
    ["http://a.example/a.png", "https://", "https://a", "https://a.example/" + "a" * limits.PORTRAIT_LENGTH],
    ids=lambda address: address[:24],
)
async def test_a_portrait_that_discord_would_refuse_is_refused(seat, address):
    await seat.do("/sheet sample d10")
    assert "https://" in await seat.refused(f"/sheet set portrait {address}")


async def test_a_player_shows_their_sheet_without_its_notes(seat):
    await seat.do("/gm claim", ":as Ann", "/sheet sample d10", '/sheet set note "A spy"', "/sheet show")
    shown = (await seat.do(":press Whole sheet", ":press Show the table")).public
    assert "STR 3 · DEX 4 · STA 3" in shown
    assert "spy" not in shown


@pytest.mark.parametrize(
    ("made", "show"),
    [(["/npc new Orc"], "/npc show Orc"), (["/fight start d10", "/fight add Orc init:1"], "/sheet show Orc")],
)
async def test_of_an_npc_the_table_is_shown_only_the_portrait(seat, made, show):
    await seat.do("/gm claim", *made[:-1], f"{made[-1]} stats:STR 917, STA 2, portrait {PICTURE}")
    assert "Show the table" not in (await seat.do(show)).buttons
    assert "917" not in (await seat.do(":press Show the portrait")).public
    assert seat.reply.message.picture == PICTURE


async def test_an_npc_that_was_hidden_meanwhile_is_not_shown(seat):
    await seat.do("/fight start d10", f"/fight add Orc init:1 stats:STR 2, portrait {PICTURE}")
    await seat.do("/sheet show Orc", "/fight hide Orc")
    await seat.refused(":press Show the portrait")


@pytest.mark.parametrize(
    ("counter", "steps"),
    [("5/10", ["−5", "−1", "+1", "+5"]), ("0/1", ["+1"]), ("1/1", ["−1"]), ("4", ["−1", "+1", "+5"])],
)
async def test_a_counters_steps_reach_its_ends_and_go_no_further(seat, counter, steps):
    await seat.do(f"/sheet new Kit game:soterion stats:hp 9, arrows {counter}", "/sheet show")
    assert (await seat.do(f":pick arrows {counter}")).buttons[:-2] == steps


async def test_a_menu_entry_that_has_left_the_sheet_is_refused(seat):
    await seat.do("/sheet new Kit game:soterion stats:hp 9, arrows 3; weapon club = Axe dmg 1", "/sheet show")
    await seat.do("/sheet set arrows none; weapon club = none")
    for entry in ("club", "arrows 3"):
        assert "no longer on" in await seat.refused(f":pick {entry}")


async def test_a_gm_is_not_offered_to_show_the_table_a_players_sheet(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", "/sheet new Kit game:soterion stats:hp 9", "/party join")
    assert "Show the table" in (await seat.do("/sheet show")).buttons
    assert "Show the table" not in (await seat.do(":as gm", "/sheet show Kit")).buttons


async def test_a_long_export_is_whole_in_its_file_alone(seat):
    note = "a" * 1500
    seen = await seat.do(f'/sheet new Kit game:soterion stats:hp 9, note "{note}"', "/sheet export")
    assert (note in seen.file["text"], note in seen.text) == (True, False)


async def test_both_screens_of_a_sheet_show_a_pin(seat):
    await seat.do("/fight start d10", "/fight add Orc init:9 stats:STR 40, DEX 1, STA 1, Brawl 9 (Grappling)")
    await seat.do(":as Ann", "/sheet sample d10", "/fight join init:1")
    name = (await seat.do("/sheet show")).result["name"]
    await seat.do(":as you", f"/grapple start {name} who:Orc margin:9", "/grapple pin Orc", ":as Ann")
    for line in ("/sheet show", ":press Whole sheet"):
        assert (await seat.do(line)).result["effects"] == ["pinned"]
