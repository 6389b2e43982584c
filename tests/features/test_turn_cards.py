"""Whom a turn's card pings, what it shows, and the boxes that it opens."""

import pytest

from bot import limits
from tests.support.undoing import press


@pytest.fixture
async def gm(seat):
    """Kit, the Wolf that Bob runs, and three Imps, in that order. The fight is yet to begin."""
    await seat.do(":as Bob", "/roll d6", ":as Hal", "/roll d6", ":as Ann")
    await seat.do(
        "/sheet new Kit game:soterion stats:hp 30, Axe 9, mana 2/5, gold 77; weapon axe = Axe dmg 5"
    )
    await seat.do(":as gm", "/fight start soterion", "/gm add Hal", "/fight add Wolf init:5 hp:9")
    await seat.do("/fight add Imp count:3 init:3 hp:9 stats:Strength 5, Axe 9; weapon axe = Axe dmg 2")
    await seat.do(":as Ann", "/fight join init:9", ":as gm", "/fight give Wolf user:Bob")
    return seat


def pinged(seat):
    return {user for message in (seat.reply.message, *seat.reply.notices) for user in message.pings}


def picked(seat):
    """What each menu of the open box has ticked."""
    return {each.label: each.value for each in seat.reply.opens.box.inputs if each.entries}


async def test_a_turn_pings_whoever_takes_it_once(gm):
    assert pinged(gm) == {"bob"}
    card = await gm.do("/fight next")
    assert pinged(gm) == {"ann"}
    assert "mana 2/5" in card.public
    assert "77" not in card.public
    assert "Next: Wolf, Imp" in card.public
    for line in ("/fight show", ":pick Roll a check"):
        await gm.do(line)
        assert not pinged(gm)
    await gm.do("/fill Axe | | | Keep")
    assert not pinged(gm)
    await gm.do(":as Ann", "/fight next")
    assert pinged(gm) == {"bob"}
    assert "Attack" not in (await gm.do("/fight show")).buttons
    assert "Attack" in (await gm.do(":as Bob", "/fight show")).buttons
    await gm.do(":as Hal", "/fight next")
    assert pinged(gm) == {"gm"}


async def test_the_last_foe_comes_first_and_a_sweep_or_a_waiting_blow_isnt_remembered(gm):
    await gm.do("/fight next", ":as Ann", "/attack Imp 3", "/attack Imp 1, Imp 2")
    card = await gm.do("/fight show")
    assert card.menus["Attack with axe…"][0].startswith("Imp 3")
    await gm.do(":press Attack options")
    assert picked(gm)["Whom?"] == "2"
    card = await gm.do("/fight next", "/attack Imp 1", ":as gm", "/fight next", "/fight next")
    assert card.menus["Attack with axe…"][0].startswith("Imp 3")


async def test_an_attack_from_the_panel_draws_the_panel_again(gm):
    await gm.do("/fight next", "/fight next", "/fight next", ":press GM view", ":press Attack")
    await gm.do("/fill | Kit | | | Keep", dice=[5] * 9)
    assert gm.reply.in_place
    assert "24/30" in "\n".join(gm.reply.message.lines)


async def test_a_box_that_is_opened_out_of_turn_ends_nobodys_turn_and_leaves_the_fallen_out(gm):
    await gm.do("/fight hide Imp", "/fight next", "/fight next", "/fight next", "/damage Imp 1 amount:30")
    box = await gm.do(":press Act for")
    assert "Imp 1" not in box.text
    assert "And then" not in box.form
    assert "Imp" not in (await gm.do("/fill | Kit", dice=[5] * 6)).public
    shown = await gm.do("/fight show")
    assert shown.result["turn"] == "Kit"
    assert "26/30" in shown.public
    await gm.do("/damage Imp 2-3 amount:30")
    assert "can't act" in await gm.refused(":press Act for")


async def test_several_of_a_group_flee_at_once_unless_one_has_been_seized_meanwhile(gm):
    await gm.do("/fight add Giant init:1 stats:Strength 24 (+5), size huge, hp 90", "/damage Imp 2 amount:4")
    await gm.do("/fight next", "/fight next", "/fight next", ":pick Flee")
    box = gm.session.open_box
    await gm.do("/grapple start Imp 3 who:Giant margin:5")
    gm.session.open_box = box
    assert "Imp 3 is held" in await gm.refused("/fill Imp 2, Imp 3")
    fled = await gm.do("/fill Imp 1, Imp 2")
    assert "Imp 1-2 flee" in fled.public
    assert fled.result["turn"] == "Imp"
    await gm.refused("/damage Imp 2 amount:1")
    assert (await gm.do("/fight add Imp 1-2", "/sheet show Imp 2")).result["hp"] == 5


async def test_a_box_lists_as_many_as_a_menu_holds(gm, monkeypatch):
    await gm.do("/fight next")
    monkeypatch.setattr(limits, "MENU_ENTRIES", 3)
    await gm.do(":press Attack options")
    assert "Whom?" in picked(gm)
    await gm.do("/fight next", "/fight next", ":press Attack options")
    assert picked(gm)["Which of them?"] == "0,1,2"
    # With more foes than fit, a group types its targets.
    monkeypatch.setattr(limits, "MENU_ENTRIES", 1)
    assert "Whom?" in (await gm.do(":press Attack options")).form
    assert "Whom?" not in picked(gm)


async def test_a_stunned_npcs_card_offers_what_any_npcs_does(seat):
    await seat.do("/fight start d10", "/fight add Imp init:9 hp:9", "/fight add Orc init:1 hp:9")
    before = await seat.do("/fight next", "/fight show")
    after = await seat.do("/effect add stunned who:Imp", "/fight show")
    assert {"Attack", "Defend", "Flee"} <= {*before.buttons} & {*after.buttons}


async def test_twenty_blows_can_each_be_corrected_and_their_sum_leads_with_the_worst_off(seat):
    await seat.do("/fight start soterion", "/fight add Ox init:1 hp:900", "/fight add Elk init:1 hp:20")
    await seat.do("/fight add Imp count:20 init:9 stats:Axe 30; weapon axe = Axe dmg 1")
    seen = await seat.do("/attack Ox, Elk who:Imp", dice=[5] * 60)
    assert sum(label.startswith("Correct") for label in seen.buttons) == 20
    assert seen.public.index("Elk −10") < seen.public.index("Ox −10")


async def test_a_group_that_flees_to_the_last_and_ends_its_turn_skips_nobody(gm):
    await gm.do("/fight init Imp value:20", "/fight next", ":pick Flee")
    assert (await gm.do("/fill Imp 1, Imp 2, Imp 3 | End")).result["turn"] == "Kit"


async def test_a_menu_of_many_foes_expires_with_the_turn(gm, monkeypatch):
    await gm.do("/fight next", ":as Ann")
    monkeypatch.setattr(limits, "MENU_ENTRIES", 2)
    await gm.do(":press Attack options")
    [menu, *_] = (each for each in gm.session.in_view() if each.call.command == "card box" and each.entries)
    await gm.do("/fight next")
    assert "earlier turn" in "".join((await press(gm, menu.id)).message.lines)
