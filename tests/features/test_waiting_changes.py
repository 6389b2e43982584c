"""What a roll does to a sheet when it has to wait behind Apply."""

import pytest

from tests.support.undoing import button_of, press

STATS = "game:d10 stats:STR 2, DEX 2, STA 2, INT 2, PER 2, Larceny 2 (Binding), Survival 1"


async def test_a_binding_waits_for_the_captives_player(seat):
    await seat.do(":as Bob", f"/sheet new Hu {STATS}", "/party join", ":as Ann", f"/sheet new Mei {STATS}")
    await seat.do("/maneuver bind Hu", dice=[8, 8, 8, 1, 1])
    assert (await seat.do(":as Bob", "/sheet show")).result["effects"] == []
    assert "Hu is bound at DC 3" in (await seat.do(":press Apply")).public
    assert (await seat.do("/sheet show")).result["effects"] == ["bound"]


async def test_a_secret_rolls_fatigue_waits_for_the_roller(seat):
    await seat.do(f"/sheet new Mei {STATS}")
    await seat.do("/roll endure hour 1 secret:gm", dice=[8, 2, 2])
    assert "fatigue" not in (await seat.do("/sheet show")).text
    applied = await seat.do(":press Apply")
    assert ("fatigue is now 3" in applied.text, applied.public) == (True, "")
    assert "fatigue 3" in (await seat.do("/sheet show")).text


@pytest.mark.parametrize("size", [12, 40])
async def test_a_blind_request_keeps_an_apply_for_everyone(seat, size):
    heroes = [f"Hero {number}" for number in range(1, size + 1)]
    await seat.do(":as Gil", "/fight start d10")
    for hero in heroes:
        await seat.do(f":as {hero}'s player", f"/sheet new {hero} {STATS}", "/fight join init:1")
    await seat.do(":as Gil", "/ask endure hour 1 secret:blind")
    for hero in heroes:
        await seat.do(f":as {hero}'s player", ":dice 2 2 2", ":press Roll")
    offered = [
        label for label in (await seat.do(":as Gil", ":press View")).buttons if label.startswith("Apply")
    ]
    for hero, label in zip(heroes, offered, strict=True):
        assert label.endswith(hero)
        assert f"{hero}'s fatigue is now 4" in (await seat.do(f":press {label}")).text


async def test_a_change_that_waits_pings_the_player_or_else_every_gm(seat):
    await seat.do(":as Gil", "/fight start d10", "/gm add Mia", ":as Mia", "/fight add Orc, Imp init:1 hp:9")
    await seat.do("/fight give Imp user:Bob", ":as Bob", "/roll 1d6")
    await seat.do(":as Ann", f"/sheet new Mei {STATS}", "/fight join init:1", "/damage Orc amount:1")
    assert seat.reply.message.pings == ("gil", "mia")
    await seat.do("/damage Imp amount:1")
    assert seat.reply.message.pings == ("bob",)


async def test_a_change_to_several_npcs_is_applied_only_by_whoever_controls_them_all(seat):
    await seat.do(":as Gil", "/fight start d10", "/fight add Orc, Imp init:1 hp:9", ":as Ann")
    await seat.do(f"/sheet new Mei {STATS}", "/fight join init:1", "/damage Orc, Imp amount:1")
    for npc in ("Orc", "Imp"):
        await seat.do(":as Gil", f"/fight give {npc} user:Ann", ":as Ann")
        assert "owner or GM" in await seat.refused(":press Apply")
        await seat.do(":as Gil", f"/fight give {npc}")
    await seat.do(":press Apply")
    assert [(await seat.do(f"/sheet show {npc}")).result["intact"] for npc in ("Orc", "Imp")] == [8, 8]


async def test_a_secret_result_on_an_unshared_sheet_is_for_its_owner_and_the_gms_who_saw_it(seat):
    await seat.do(":as Gil", "/gm claim", "/gm add Mia", ":as Ann", f"/sheet new Mei {STATS}")
    await seat.do("/roll endure hour 1 secret:gm", dice=[8, 2, 2])
    apply = button_of(seat.reply, "Apply to Mei")
    await seat.do(":as Gil", "/gm remove Mia", "/gm add Ned", ":press Reveal", ":as Bob")
    assert (await seat.do(":press View")).buttons == []
    for user, is_allowed in (("Mia", False), ("Ned", False), ("Gil", True)):
        await seat.do(f":as {user}")
        assert (await press(seat, apply)).ok is is_allowed


async def test_a_secret_change_to_another_players_sheet_isnt_offered_to_the_roller(seat):
    await seat.do(":as Gil", "/gm claim", ":as Bob", f"/sheet new Hu {STATS}, bleeding 3", "/party join")
    await seat.do(":as Ann", f"/sheet new Mei {STATS}, Medicine 2", "/party join", ":dice 8 8 8 8")
    assert "Apply to Hu" not in (await seat.do("/roll first aid Hu secret:gm")).buttons
    assert "Apply to Hu" in (await seat.do(":as Gil", ":press View")).buttons


async def test_the_note_on_an_applied_card_is_in_the_campaigns_language(seat):
    await seat.do(":as Gil", "/fight start d10", "/fight add Orc init:1 hp:9", ":as Ann")
    await seat.do(f"/sheet new Mei {STATS}", "/fight join init:1", "/damage Orc amount:1")
    apply = button_of(seat.reply, "Apply to Orc")
    await seat.do(":as Gil", "/gm language en", ":lang zh-CN")
    assert (await press(seat, apply)).spent.note == "Gil applies it"


async def test_a_lent_npc_has_an_apply_of_its_own(seat):
    await seat.do(
        ":as Gil", "/fight start d10", "/fight add Orc, Imp init:1 hp:9", "/fight give Imp user:Bob"
    )
    await seat.do(":as Ann", f"/sheet new Mei {STATS}", "/fight join init:1", "/damage Orc, Imp amount:1")
    assert (await seat.do(":as Bob", ":press Apply to Imp", "/sheet show Imp")).result["intact"] == 8
