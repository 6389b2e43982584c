"""What undo and redo refuse: to pass a limit, to outlive their record, or to overrule an owner."""

import pytest

from bot import limits
from tests.support.undoing import button_of, press

LEE = "/sheet new Lee game:soterion stats:hp 10"
ARMED = LEE + ", Axe 9; weapon axe = Axe dmg 5"


async def button(seat, *lines, label="Undo"):
    await seat.do(*lines)
    found = button_of(seat.reply, label)
    assert found
    return found


async def refusal(seat, button):
    reply = await press(seat, button)
    assert not reply.ok
    return "\n".join(reply.message.lines)


async def expire(seat, button):
    """Drop what is needed to take back the command that drew a button, as upkeep does to an old one."""

    def drop(store):
        entry = store.journal.of_interaction(int(button.partition(":")[0]))
        store.journal.rewrite(entry._replace(undo=None))

    await seat.table.database.transact(drop)


@pytest.mark.parametrize(
    ("limit", "make", "delete"),
    [
        ("CHARACTERS", "/sheet new {} game:soterion stats:hp 5", "/sheet delete One"),
        ("ENTRIES", "/npc new {} game:soterion stats:hp 5", "/npc delete who:One"),
        ("MACROS", "/macro save {} text:1d6", "/macro delete One"),
        ("ENCOUNTERS", "/npc encounter {} text:Orc", "/npc delete encounter:One"),
    ],
)
async def test_what_was_deleted_comes_back_only_if_there_is_room(seat, monkeypatch, limit, make, delete):
    await seat.do("/gm claim", "/npc new Orc game:soterion stats:hp 5")
    undo = await button(seat, make.format("One"), make.format("Other"), delete)
    needed = 3 if limit == "ENTRIES" else 2
    monkeypatch.setattr(limits, limit, needed - 1)
    assert str(needed - 1) in await refusal(seat, undo)
    monkeypatch.setattr(limits, limit, needed)
    assert (await press(seat, undo)).ok


async def test_undo_doesnt_pass_over_a_change_that_is_too_old(seat):
    await expire(seat, undo := await button(seat, "/macro save hit text:1d6", LEE))
    assert "can no longer be taken back" in await seat.refused("/undo")
    assert "too old" in await refusal(seat, undo)
    await seat.do("/roll hit")


async def test_a_change_that_is_too_old_isnt_put_back(seat):
    undo = await button(seat, LEE, "/damage Lee amount:1")
    redo = await button(seat, "/undo", label="Redo")
    await expire(seat, undo)
    assert "too old" in await refusal(seat, redo)


@pytest.mark.parametrize(
    "change", ["/macro save hit text:1d6", "/sheet use Lee", "/sheet delete Lee", "/sheet set hp 3"]
)
async def test_a_gm_cant_tap_undo_on_what_is_a_players_alone(seat, change):
    await seat.do(":as gm", "/gm claim", ":as Ann", LEE, "/party join", LEE.replace("Lee", "Kit"))
    await seat.do("/sheet use Kit")
    undo = await button(seat, change)
    await seat.do(":as gm")
    assert "That is for" in await refusal(seat, undo)


async def test_redo_says_when_the_change_no_longer_fits(seat):
    redo = await button(seat, LEE, "/damage Lee amount:1", "/undo", label="Redo")
    await seat.do("/undo")
    assert "what it was done to has changed" in await refusal(seat, redo)


async def test_an_older_undo_lists_the_effects_that_are_left(seat):
    undo = await button(seat, LEE, "/effect add dazed")
    await seat.do("/effect add cursed")
    assert "keeps the later changes" in "\n".join((await press(seat, undo)).message.lines)


async def test_an_apply_button_dies_with_the_attack_that_drew_it(seat):
    await seat.do(":as gm", "/fight start d10", "/fight add Orc init:9 hp:10", ":as Ann")
    await seat.do("/sheet new Mei game:d10 stats:STR 2, RES 2, COM 2, Blade 1 (Longswords)")
    await seat.do("/fight join init:1", ":dice " + "8 " * 20)
    apply = await button(seat, "/attack Orc with:Blade(Longswords) 2L wp", label="Apply to Orc")
    await seat.do(":as gm", "/undo")
    assert "taken back" in await refusal(seat, apply)


async def test_a_result_that_was_applied_again_isnt_put_back_as_well(seat):
    await seat.do(":as gm", "/fight start soterion", "/fight add Orc init:9 hp:20", ":as Ann", ARMED)
    await seat.do("/fight join init:1", ":as gm", "/fight next", ":as Ann")
    apply = await button(seat, ":dice 4 4 4", "/attack Orc with:axe", label="Apply to Orc")
    await seat.do(":as gm")
    assert (await press(seat, apply)).ok
    assert (await press(seat, await button(seat, "/undo", label="Redo"))).ok
    redo = await button(seat, "/undo", label="Redo")
    assert (await press(seat, apply)).ok
    assert "used again" in await refusal(seat, redo)


@pytest.mark.parametrize("unknown", [":", "word", "12345:0", f"{2**63}:0", "²:0"])
async def test_a_button_that_was_never_drawn_is_refused(seat, unknown):
    assert "erased" in await refusal(seat, unknown)


async def test_a_button_that_its_command_never_drew_is_refused(seat):
    undo = await button(seat, LEE)
    assert "erased" in await refusal(seat, undo + "99")


async def test_an_older_undo_comes_out_from_under_many_later_changes(seat):
    undo = await button(seat, "/sheet new Lee game:soterion stats:hp 90", "/damage Lee amount:7")
    await seat.do(*["/damage Lee amount:1"] * 31)
    assert (await press(seat, undo)).ok
    assert (await seat.do("/sheet show")).result["hp"] == 59


async def test_a_gm_is_told_which_unseen_change_of_another_gms_is_in_the_way(seat):
    await seat.do(":as gm", "/fight start soterion", "/gm add Hal", "/fight add Orc init:9 hp:9")
    undo = await button(seat, "/fight add Imp init:1 hp:9 hidden:true")
    await seat.do(":as Hal", "/fight add Spy init:5 hp:9 hidden:true")
    await seat.do(":as gm")
    assert "Hal's" in await refusal(seat, undo)


async def test_a_gm_who_has_stepped_down_takes_back_no_house_rule(seat):
    undo = await button(seat, ":as gm", "/gm claim", "/gm add Hal", "/gm rule ties value:exceed")
    await seat.do(":as Hal", "/gm remove gm", ":as gm")
    assert "GM" in await refusal(seat, undo)


async def test_a_gm_cant_read_a_players_private_change_by_taking_it_back(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", LEE, "/party join")
    undo = await button(seat, "/sheet set gold 4321")
    await seat.do(":as gm")
    reply = await press(seat, undo)
    assert (reply.ok, reply.message.private) == (True, True)
    assert "4321" not in reply.message.lines[0]


async def test_an_undone_card_loses_its_waiting_buttons(seat):
    await seat.do(":as gm", "/fight start d10", "/fight add Orc init:9 hp:10", ":as Ann")
    await seat.do("/sheet new Mei game:d10 stats:STR 2, RES 2, COM 2, Blade 1 (Longswords)")
    await seat.do("/fight join init:1", ":dice " + "8 " * 20)
    apply = await button(seat, "/attack Orc with:Blade(Longswords) 2L wp", label="Apply to Orc")
    undo = button_of(seat.reply, "Undo")
    await seat.do(":as gm")
    assert apply in (await press(seat, undo)).spent.controls
    assert apply in (await press(seat, apply)).spent.controls


async def test_a_full_party_counts_only_its_players_characters(seat, monkeypatch):
    monkeypatch.setattr(limits, "PARTY", 1)
    await seat.do(":as gm", "/gm claim", "/npc new Orc game:soterion stats:hp 5", "/npc share Orc")
    undo = await button(seat, ":as Ann", LEE, "/party join", "/party leave")
    assert (await press(seat, undo)).ok
    await seat.do(":as Bob", LEE.replace("Lee", "Kit"))
    assert "A party holds 1" in await seat.refused("/party join")


async def test_a_former_runner_cant_take_back_what_they_applied(seat):
    await seat.do(
        ":as gm", "/fight start soterion", "/fight add Orc init:1 hp:20", "/fight give Orc user:Bob"
    )
    await seat.do(":as Ann", LEE, "/fight join init:9")
    await seat.do("/damage Orc amount:3", ":as Bob", ":press Apply")
    undo = button_of(seat.reply, "Undo")
    await seat.do(":as gm", "/fight give Orc", ":as Bob")
    assert "no longer change" in await refusal(seat, undo)


async def test_a_namesake_in_another_campaign_doesnt_stop_a_sheet_coming_back(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", LEE, "/party join", LEE.replace("Lee", "Kit"))
    undo = await button(seat, "/sheet rename Max who:Lee")
    await seat.do("/sheet rename Lee who:Kit")
    assert (await press(seat, undo)).ok


async def test_the_channel_hears_of_an_undo_that_changes_whose_turn_it_is(seat):
    await seat.do(
        ":as gm", "/fight start soterion", "/fight add Orc init:9 hp:9", "/fight add Imp init:1 hp:9"
    )
    await seat.do("/fight next", "/fight hide Orc")
    assert "Orc's turn" in (await seat.do("/undo")).public


async def test_a_rerolled_answer_leaves_its_request_answered(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", "/sheet new Mei game:d10 stats:STR 2, MAN 11")
    roll = await button(seat, "/party join", ":as gm", "/ask STR", label="Roll")
    await seat.do(":as Ann")
    assert (await press(seat, roll)).ok
    await seat.do(":press Reroll")
    assert not (await press(seat, roll)).ok


async def test_undo_on_a_redo_is_refused_once_the_change_is_erased(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", LEE, "/party join", "/damage Lee amount:1")
    undo = await button(seat, ":as gm", "/undo", ":press Redo")
    await seat.do(":as Ann", "/privacy forget", ":press Erase everything", ":as gm")
    assert not (await press(seat, undo)).ok


async def test_nobody_is_pinged_to_apply_their_own_attack(seat):
    await seat.do(":as gm", "/fight start soterion", "/fight add Orc init:9 hp:9", "/fight give Orc user:Ann")
    await seat.do(":as Ann", ARMED, "/fight join init:1")
    await button(seat, ":dice 4 4 4", "/attack Orc who:Lee with:axe", label="Apply to Orc")
    assert seat.reply.message.pings == ()


async def test_sheets_and_entries_each_have_a_limit_of_their_own(seat, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 1)
    monkeypatch.setattr(limits, "CHARACTERS", 1)
    await seat.do(":as Ann", "/npc new Orc game:soterion stats:hp 5", LEE)
    await seat.do(":as Bob", LEE, "/npc new Orc game:soterion stats:hp 5")
    await seat.refused("/npc new Imp game:soterion stats:hp 5")
    await seat.refused(LEE.replace("Lee", "Kit"))


async def test_undo_seats_another_gms_npc_again_only_while_they_are_a_gm(seat):
    await seat.do(
        ":as Gil", ":in home/dawn", "/gm claim", LEE, ":in home/dusk", "/gm claim Dusk", "/gm add Ned"
    )
    await seat.do("/fight start soterion", "/fight add Lee init:1", ":as Ned")
    assert (await press(seat, await button(seat, "/fight remove Lee"))).ok
    undo = await button(seat, "/fight remove Lee")
    await seat.do("/gm remove Gil")
    assert "never shares someone else's sheet" in await refusal(seat, undo)


async def test_an_old_button_takes_back_or_puts_back_only_once(seat):
    undo = await button(seat, LEE, "/damage Lee amount:1")
    redo = button_of(await press(seat, undo), "Redo")
    assert "already been taken back" in await refusal(seat, undo)
    assert (await press(seat, redo)).ok
    assert "already been put back" in await refusal(seat, redo)
    assert (await seat.do("/sheet show")).result["hp"] == 9


async def test_a_roll_that_can_no_longer_be_taken_back_isnt_rerolled(seat):
    await seat.do("/sheet new Mei game:d10 stats:STR 2, RES 2, COM 2, MAN 11")
    await expire(seat, await button(seat, "/roll STR wp"))
    assert "moved on" in await seat.refused(":press Reroll")


async def test_a_hit_that_can_no_longer_be_taken_back_isnt_corrected(seat):
    await seat.do("/fight start d10", "/fight add Orc, Imp init:1 stats:health 9, defense 0")
    await expire(seat, await button(seat, ":dice 8 2 2", "/attack Imp with:3 who:Orc"))
    await seat.do(":press Correct")
    assert "Too much has changed" in await seat.refused("/fill 3")
    assert (await seat.do("/sheet show Imp")).result["intact"] == 8


@pytest.mark.parametrize("deed", [(":as Bob", "/roll 1d6"), (":as gm", "/party lock")])
async def test_a_roll_or_a_change_since_each_keep_a_player_from_taking_back_their_turn(seat, deed):
    await seat.do(":as gm", "/fight start soterion", "/fight add Orc init:1 hp:9", ":as Ann", LEE)
    await seat.do("/fight join init:9", ":as gm", "/fight next", ":as Ann", "/fight next", *deed, ":as Ann")
    assert "once someone else has acted" in await seat.refused("/undo")


async def test_a_former_gm_doesnt_unseat_their_own_npc_by_undo(seat):
    await seat.do(":as gm", "/fight start soterion", "/gm add Hal", LEE)
    undo = await button(seat, "/fight add Lee init:1")
    await seat.do("/gm remove gm")
    assert "as a GM" in await refusal(seat, undo)


async def test_a_box_that_is_corrected_uses_up_the_button_that_opened_it(seat):
    await seat.do("/fight start d10", "/fight add Orc, Imp init:1 stats:health 9, defense 0", ":dice 8 2 2")
    await seat.do("/attack Imp with:3 who:Orc")
    [correct] = (each.id for each in seat.session.in_view() if each.call.command == "correct hit")
    await seat.do(":press Correct")
    await seat.refused("/fill plenty")
    await seat.do("/fill 3")
    assert "already been used" in await refusal(seat, correct)


async def test_a_wound_isnt_put_back_on_a_new_character_of_the_same_name(seat):
    redo = await button(seat, LEE, "/damage Lee amount:1", "/undo", label="Redo")
    await seat.do("/sheet delete Lee", LEE)
    await press(seat, redo)
    assert (await seat.do("/sheet show")).result["hp"] == 10


async def test_a_player_is_told_which_open_change_of_a_gms_is_in_the_way(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", LEE, "/party join")
    undo = await button(seat, "/sheet set gold 5")
    await seat.do(":as gm", "/advance buy item Rope price:5 gold who:Lee", ":as Ann")
    assert "Lee buys Rope" in await refusal(seat, undo)


async def test_leaving_from_another_channel_is_taken_back_on_the_partys_own_terms(seat):
    await seat.do(":in home/dawn", ":as Gil", "/fight start soterion", ":as Ann", LEE, "/fight join init:1")
    await seat.do(":in home/tavern", "/sheet leave", "/undo", "/sheet leave")
    await seat.do(":in home/dawn", ":as Gil", "/party lock", ":in home/tavern", ":as Ann")
    assert "locked" in await seat.refused("/undo")


async def test_a_player_doesnt_put_back_what_a_gm_took_back(seat):
    await seat.do(":as Gil", "/gm claim", ":as Ann", LEE, "/party join", "/damage Lee amount:1")
    await seat.do(":as Gil", "/undo", ":as Ann")
    await seat.refused(":press Redo")


async def test_a_gm_takes_back_a_players_first_joining(seat):
    await seat.do(":as Gil", "/gm claim", ":in home/tavern", ":as Ann", LEE, ":in home/dawn", ":as Gil")
    await seat.do("/gm link", ":as Ann", "/party join", ":as Gil", "/undo")
    assert (await seat.do("/gm show")).result["party"] == []


async def test_a_runner_takes_back_an_older_wound_on_a_gms_own_npc(seat):
    await seat.do(
        ":as Gil", "/fight start soterion", LEE, "/fight add Lee init:1", "/fight give Lee user:Bob"
    )
    undo = await button(seat, ":as Bob", "/damage Lee amount:1")
    await seat.do("/damage Lee amount:2")
    assert (await press(seat, undo)).ok
    assert (await seat.do("/sheet show Lee")).result["hp"] == 8


async def test_a_gms_undo_gives_no_player_two_names_that_differ_only_in_case(seat):
    await seat.do(":as Gil", "/gm claim", ":as Ann", LEE, "/party join")
    undo = await button(seat, ":as Gil", "/sheet rename Lin who:Lee")
    await seat.do(":as Ann", LEE.replace("Lee", "LEE"), "/party join LEE", ":as Gil")
    assert "two characters" in await refusal(seat, undo)


async def test_a_gms_unseen_edit_of_their_own_npc_doesnt_block_a_players_undo(seat):
    await seat.do(":as Gil", "/fight start soterion", LEE.replace("Lee", "Orc"), "/fight add Orc init:1")
    await seat.do(
        ":as Ann", LEE, "/fight join init:9", ":as Gil", "/effect add dazed who:Orc until:end of Lee"
    )
    await seat.do("/fight next", ":as Ann", "/fight next", ":as Gil", "/sheet set Axe 7 who:Orc", ":as Ann")
    assert "Lee's turn" in (await seat.do("/undo")).text
