"""[Undo] on an older reply, and [Redo] on an older undo."""

import pytest

from bot import limits
from bot.games.soterion.rules.changes import Injure
from bot.model.character import Character
from bot.sheet_text.reader import SheetReader
from tests.support.undoing import button_of, press

LEE = "/sheet new Lee game:soterion stats:hp 10, Health 12, gold 5"


async def later(seat, *lines, label="Undo"):
    """Type the lines. Gives a function that presses the last reply's button, as whoever is then seated."""
    await seat.do(*lines)
    button = button_of(seat.reply, label)
    assert button

    async def press_it():
        reply = await press(seat, button)
        return reply.ok, "\n".join(reply.message.lines)

    return press_it


async def shown(seat, who="Lee"):
    return (await seat.do(f"/sheet show {who}")).result


async def test_damage_that_overflowed_into_health_comes_back_out_of_it(seat):
    undo = await later(seat, LEE, "/damage Lee amount:8")
    await seat.do("/damage Lee amount:6")
    assert (await shown(seat))["health"] == 8
    assert "keeps the later changes" in (await undo())[1]
    assert [(await shown(seat))[name] for name in ("hp", "health")] == [4, 12]
    await seat.do("/undo")
    assert (await shown(seat))["hp"] == 10


async def test_bashing_that_overflowed_into_lethal_is_bashing_again(seat):
    undo = await later(seat, "/sheet new Lee game:d10 stats:STA 1", "/damage Lee amount:5B")
    await seat.do("/damage Lee amount:4B")
    assert (await shown(seat))["lethal"]
    await undo()
    assert [(await shown(seat))[name] for name in ("bashing", "lethal")] == [4, 0]


async def test_it_names_the_later_change_that_would_no_longer_apply(seat):
    undo = await later(seat, LEE, "/sheet set gold+10")
    await seat.do("/damage Lee amount:1", "/soterion 3d8 tn9 spend 12 gold", "/damage Lee amount:2")
    ok, text = await undo()
    assert not ok
    assert "/soterion" in text
    assert (await shown(seat))["counters"] == {"gold": 3}


async def test_an_effect_is_taken_out_from_among_others_while_turns_pass(seat):
    await seat.do("/fight start soterion", "/fight add Orc init:5 hp:30", "/fight add Imp init:1 hp:9")
    await seat.do("/fight next", "/effect add dazed who:Orc rounds:1")
    undo = await later(seat, "/effect add cursed who:Orc rounds:9")
    await seat.do("/effect add slow who:Orc rounds:3", *["/fight next"] * 4)
    assert (await undo())[0]
    assert (await shown(seat, "Orc"))["effects"] == ["slow"]
    await seat.do(*["/fight next"] * 4)
    assert (await shown(seat, "Orc"))["effects"] == []


async def test_an_effect_that_is_put_back_after_its_fight_waits_for_the_next(seat):
    await seat.do(LEE, "/fight start soterion", "/fight add Lee init:5", "/fight next")
    redo = await later(seat, "/effect add slow rounds:3", "/undo", label="Redo")
    await seat.do("/fight end")
    assert (await redo())[0]
    assert "slow, for 3 rounds of their next fight" in (await seat.do("/sheet show Lee")).text


async def test_a_turn_isnt_put_back_once_the_fight_has_moved_on(seat):
    await seat.do("/fight start soterion", "/fight add Orc init:5 hp:30", "/fight next")
    redo = await later(seat, "/fight next", "/undo", label="Redo")
    await seat.do("/fight add Imp init:1 hp:9")
    assert not (await redo())[0]
    await seat.do("/undo")
    assert (await redo())[0]
    assert (await seat.do("/fight show")).result["round"] == 2


async def test_a_former_gm_cant_reach_back_into_a_sheet(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", LEE, "/party join", ":as gm")
    undo = await later(seat, "/damage Lee amount:1")
    redo = await later(seat, "/damage Lee amount:2", "/undo", label="Redo")
    await seat.do(":as Ann", "/sheet leave", ":as gm")
    assert not (await undo())[0]
    assert not (await redo())[0]
    await seat.do(":as Ann")
    assert (await shown(seat))["hp"] == 9


async def test_it_reaches_back_only_so_far(seat, monkeypatch):
    monkeypatch.setattr(limits, "LATER_CHANGES", 2)
    too_far = await later(seat, LEE, "/damage Lee amount:1")
    near = await later(seat, "/damage Lee amount:2")
    await seat.do(*["/damage Lee amount:1"] * 2)
    assert "More than 2 changes" in (await too_far())[1]
    assert (await near())[0]


async def test_a_blow_to_many_is_taken_back_whole(seat):
    await seat.do("/fight start soterion", "/fight add Orc count:40 init:5 hp:30")
    undo = await later(seat, "/damage Orc amount:7")
    await seat.do("/damage Orc amount:2", "/heal Orc 3 amount:5")
    assert (await undo())[0]
    assert [(await shown(seat, f"Orc {n}"))["hp"] for n in (1, 3, 40)] == [28, 30, 28]


@pytest.mark.parametrize("forgets", ["Ann", "gm"])
async def test_what_was_erased_isnt_put_back(seat, forgets):
    await seat.do(":as gm", "/gm claim", "/gm add Hal", ":as Ann", LEE, "/party join", ":as gm")
    redo = await later(seat, "/damage Lee amount:2", ":as Hal", "/undo", label="Redo")
    await seat.do(f":as {forgets}", "/privacy forget", ":press Erase everything", ":as Hal")
    assert not (await redo())[0]


async def test_an_older_attack_is_taken_back_though_the_attacker_has_struck_another_since(seat):
    await seat.do("/fight start soterion", "/fight add Imp count:2 init:1 hp:30")
    await seat.do("/fight add Orc init:9 hp:30 stats:Axe 9; weapon axe = Axe dmg 5", "/fight next")
    undo = await later(seat, ":dice 4 4 4", "/attack Imp 1 with:axe")
    await seat.do(":dice 4 4 4", "/attack Imp 2 with:axe")
    assert (await undo())[0]
    assert [(await shown(seat, f"Imp {n}"))["hp"] for n in (1, 2)] == [30, 25]


MEI = "/sheet new Mei game:d10 stats:STA 3, DEX 6, PER 6, RES 2, COM 2, xp 5"
ORC = "/fight add Orc init:10 hp:20 stats:STR 3, DEX 1, PER 1, Blade 2 (Longswords)"
BRAWL = (":as Ann", MEI, ":as Gus", "/fight start d10", ORC, ":as Ann", "/fight join init:20", ":as Gus")


def blow(successes):
    return ":dice " + "9 " * successes + "1 " * 30, "/attack Mei who:Orc with:Blade(Longswords) weapon 12"


@pytest.mark.parametrize("since", [(), ("/fight next",) * 2, ("/fight end",)])
async def test_an_older_attack_comes_out_from_under_a_later_one(seat, since):
    undo = await later(seat, *BRAWL, "/fight next", "/maneuver guard negate:1 wp:true", *blow(4))
    await seat.do(*blow(3), *since)
    assert [(await shown(seat, "Mei"))[name] for name in ("lethal", "willpower")] == [5, 2]
    assert (await undo())[0]
    assert [(await shown(seat, "Mei"))[name] for name in ("lethal", "willpower")] == [2, 3]


async def test_what_is_taken_back_after_a_fight_stays_out_when_the_fight_is_brought_back(seat):
    undo_blast = await later(seat, *BRAWL, "/fight next", "/damage Orc, Mei amount:2")
    undo_curse = await later(seat, "/effect add cursed who:Orc, Mei rounds:3")
    undo_end = await later(seat, "/fight end")
    assert [(await undo())[0] for undo in (undo_blast, undo_curse, undo_end)] == [True] * 3
    for who in ("Orc", "Mei"):
        assert [(await shown(seat, who))[name] for name in ("lethal", "effects")] == [0, []]


async def test_an_effect_from_before_a_fight_is_taken_back_during_it(seat):
    undo = await later(seat, LEE, "/effect add cursed rounds:3")
    await seat.do("/fight start soterion", "/fight join init:5", "/fight next")
    assert (await undo())[0]
    assert (await shown(seat))["effects"] == []


async def test_a_fight_does_not_come_back_for_someone_who_is_in_another(seat):
    undo = await later(seat, LEE, "/fight start soterion", "/fight join init:5", "/fight end")
    await seat.do(
        ":in home/other", "/gm link", "/fight start soterion", "/fight join Lee init:5", ":in home/main"
    )
    assert not (await undo())[0]


async def test_a_private_undo_says_what_went_and_what_is_left(seat):
    undo = await later(seat, LEE, "/sheet set gold+100")
    await seat.do("/sheet set gold+10")
    headline, standing = (await undo())[1].split("\n")
    assert "gold 5 → 105" in headline
    assert standing.endswith("gold 15")


@pytest.mark.parametrize(("ranks", "fits", "level", "points"), [(1, True, 1, 1), (3, False, 2, 5)])
async def test_a_level_is_taken_back_unless_its_points_were_needed(seat, ranks, fits, level, points):
    await seat.do(f"{LEE}, class Rogue, level 1, points 2, Short Blade 1")
    undo = await later(seat, "/advance level")
    await seat.do(f"/advance raise Short Blade ranks:{ranks}")
    assert (await undo())[0] == fits
    sheet = await seat.do("/sheet show")
    assert f"level {level}" in sheet.text.casefold()
    assert sheet.result["points"] == points


async def test_undoing_a_hidden_npcs_wound_tells_only_the_gm_what_it_was(seat):
    await seat.do("/fight start d10", "/fight add Lurker hp:9 hidden:true", "/damage Lurker amount:3")
    seen = await seat.do("/undo")
    assert "Lurker takes 3 lethal" in seen.text
    assert "Lurker" not in seen.public


async def test_a_later_import_of_the_same_value_is_kept(seat):
    undo = await later(seat, "/npc new Imp game:d10 stats:STR 2, STA 3", "/npc set DEX 4 who:Imp")
    await seat.do("/npc import Name: Imp; Game: d10; STR 5, STA 3, DEX 4")
    assert (await undo())[0]
    assert "DEX 4" in (await seat.do("/npc show Imp")).text
    assert "DEX" not in (await seat.do("/undo", "/npc show Imp")).text


async def test_a_later_write_of_the_same_value_is_kept(seat):
    undo = await later(seat, LEE, "/sheet set gold 9")
    await seat.do("/sheet set gold 9")
    assert (await undo())[0]
    assert (await shown(seat))["counters"] == {"gold": 9}


async def test_a_held_breath_costs_what_it_would_have_without_the_wound(seat):
    undo = await later(seat, LEE, "/damage Lee amount:16")
    assert (await seat.do("/move breath 12")).result["lost"]
    assert (await undo())[0]
    undone = await shown(seat)
    await seat.do(":in other/main", LEE, "/move breath 12")
    assert undone == await shown(seat)


D10_LEE = "/sheet new Lee game:d10 stats:STA 1, RES 2, COM 2"
BUILT_ON = {
    "/maneuver stay-up": ([D10_LEE, "/damage Lee amount:6B"], ""),
    "/damage": ([D10_LEE, "/sheet set DR 2"], "Lee amount:3L slashing"),
    "/heal": ([LEE, LEE.replace("Lee", "Kit"), "/damage Lee amount:99"], "Lee, Kit amount:3"),
    "/npc set": (
        ["/npc new Imp game:soterion stats:hp 5", "/npc import Name: Imp; Game: d10; STR 5"],
        "STR+1 who:Imp",
    ),
}


@pytest.mark.parametrize("command", BUILT_ON)
async def test_a_later_change_that_relied_on_it_is_named(seat, command):
    earlier, options = BUILT_ON[command]
    undo = await later(seat, *earlier)
    await seat.do(f"{command} {options}")
    ok, said = await undo()
    assert not ok
    assert command in said


async def test_an_effect_outlasts_a_shorter_namesake_that_is_taken_back(seat):
    await seat.do(LEE, "/fight start soterion", "/fight join init:3", "/fight next")
    undo = await later(seat, "/effect add blessed who:Lee rounds:9", "/effect add blessed who:Lee rounds:1")
    await seat.do("/fight next")
    assert (await shown(seat))["effects"] == []
    await undo()
    assert (await shown(seat))["effects"] == ["blessed"]


async def test_undo_never_reads_a_sheets_text_again(seat, monkeypatch):
    undo = await later(seat, LEE, "/sheet set gold+4")
    await seat.do("/sheet set gold+1")
    monkeypatch.delattr(SheetReader, "read")
    assert (await undo())[0]
    assert (await shown(seat))["counters"] == {"gold": 6}


async def test_a_change_whose_rule_has_changed_isnt_made_again(seat, monkeypatch):
    undo = await later(seat, LEE, "/sheet set gold+4")
    await seat.do("/damage Lee amount:3")
    monkeypatch.setattr(Injure, "apply", lambda change, who: who.wounded(2 * change.points))
    assert not (await undo())[0]
    assert (await seat.do("/undo", ":press Redo", "/sheet show")).result["hp"] == 7


async def test_a_character_cant_be_written_without_a_change(seat):
    await seat.do(LEE)
    docs = seat.table.database.reader.documents(seat.session.place.server)
    (lee,) = docs.starting(Character, "")
    with pytest.raises(TypeError):
        docs.put(lee)


async def test_a_rest_counts_for_someone_whose_death_is_taken_back(seat):
    undo = await later(seat, LEE + ", counter arrows 1/6 rest", "/damage Lee amount:99")
    await seat.do("/rest 8h")
    await undo()
    assert (await shown(seat))["counters"]["arrows"] == 6


async def test_the_damage_that_an_effect_has_dealt_stands(seat):
    await seat.do(
        "/sheet new Lee game:d10 stats:STA 3, DEX 2, COM 2", "/fight start d10", "/fight join init:3"
    )
    undo = await later(seat, "/fight next", "/effect add burning points:2 who:Lee")
    await seat.do("/fight next")
    burnt = (await shown(seat))["intact"]
    assert (await undo())[0]
    assert (await shown(seat))["intact"] == burnt < 8


@pytest.mark.parametrize(
    ("save", "show"),
    [("/macro save zap text:1d6", "/macro list"), ("/npc encounter zap text:Imp", "/npc list")],
)
async def test_an_older_undo_keeps_what_was_saved_again_unchanged(seat, save, show):
    undo = await later(seat, "/npc new Imp game:d10 stats:STR 2", save)
    await seat.do(save)
    assert not (await undo())[0]
    assert "zap" in (await seat.do(show)).text
    assert "zap" in (await seat.do("/undo", show)).text
    assert (await undo())[0]
    assert "zap" not in (await seat.do(show)).text


@pytest.mark.parametrize(
    ("frees", "takes"),
    [
        ("/sheet rename Lin who:Lee", LEE),
        ("/sheet rename Lin who:Lee", "/sheet rename Lee who:Kit"),
        ("/sheet delete Lee", "/sheet rename Lee who:Kit"),
    ],
)
async def test_an_undo_gives_nobody_two_characters_of_one_name(seat, frees, takes):
    undo = await later(seat, LEE, LEE.replace("Lee", "Kit"), frees)
    await seat.do(takes)
    ok, text = await undo()
    assert not ok
    assert "two characters called Lee" in text
    await seat.do("/sheet rename Moe who:Lee")
    assert (await undo())[0]


async def test_an_older_undo_keeps_a_setting_that_was_made_again(seat):
    undo = await later(seat, "/gm claim", "/gm game soterion")
    await seat.do("/gm game soterion")
    assert not (await undo())[0]
    assert "Soterion" in (await seat.do("/gm show")).text


@pytest.mark.parametrize(
    "crossing", [["/fight join init:5"], ["/fight join init:5", "/fight end"]], ids=["in", "out"]
)
async def test_a_later_change_is_never_carried_into_a_fight_or_out_of_one(seat, crossing):
    undo = await later(seat, LEE, "/fight start soterion", *crossing)
    await seat.do("/damage Lee amount:3")
    ok, text = await undo()
    assert not ok
    assert "/damage" in text


async def test_a_press_is_not_put_back_once_the_roll_behind_it_is_taken_back(seat):
    await seat.do("/sheet new Lee game:d10 stats:STA 2, RES 2, COM 2, Survival 1", ":dice 2 2 2 2 2 2")
    undo_the_roll = await later(seat, "/roll endure hour 1 wp secret:gm")
    redo = await later(seat, ":press Apply", "/undo", label="Redo")
    assert (await undo_the_roll())[0]
    assert not (await redo())[0]
    assert not (await shown(seat))["conditions"]


async def test_a_gene_locks_round_is_not_taken_back_once_its_price_is_paid(seat):
    await seat.do("/sheet new Lee game:d10 stats:STA 6, INT 2, PER 2, RES 6, COM 3, DEX 2, proficiency 10")
    await seat.do("/fight start d10", "/fight join init:5", "/fight next", "/use force gene lock")
    undo = await later(seat, "/sheet set COM 1")
    await seat.do("/fight next", "/use close gene lock")
    assert (await shown(seat))["conditions"] == {"pain": 2}
    assert not (await undo())[0]


async def test_a_change_in_another_channel_is_named_but_never_quoted(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", LEE, "/party join")
    undo = await later(seat, "/sheet set gold+10")
    await seat.do(":in home/wings", "/soterion 3d8 tn9 spend 12 gold", ":in home/main")
    ok, text = await undo()
    assert not ok
    assert "in another channel" in text
    assert not any(word in text for word in ("Lee", "against"))
