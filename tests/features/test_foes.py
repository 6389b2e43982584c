"""Quick NPCs and sample foes."""

import pytest

GRADES = [
    ("Frail", "A nuisance"),
    ("Ordinary", "A fair fight"),
    ("Tough", "Dangerous"),
    ("A match for", "Deadly"),
]


async def trade_blows(seat, foe, hero):
    sheet = (await seat.do(":as gm", f"/sheet show {foe}")).result
    await seat.do(f"/attack {hero['name']} with:{sheet['weapons'][0]} who:{foe}")
    await seat.do(f"/heal {hero['name']} amount:all")
    await seat.do(":as Ann", f"/attack {foe} with:{hero['weapons'][0]}", ":as gm")
    return sheet


async def begin(seat, game, language="en"):
    await seat.do(":as gm", f":lang {language}", f"/fight start {game}")
    return (await seat.do(":as Ann", f"/sheet sample {game}", "/fight join", "/sheet show")).result


@pytest.mark.parametrize("language", ["en", "zh-CN"])
@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_every_sample_can_be_seated_and_fight(seat, game, language):
    hero = await begin(seat, game, language)
    (names,) = (await seat.do(":as gm", f":lang {language}", "/npc samples")).menus.values()
    assert len(names) == 4
    for name in names:
        await seat.do("/npc samples", f":pick {name}")
        await trade_blows(seat, name, hero)


@pytest.mark.parametrize("game", ["d10", "soterion"])
async def test_each_grade_of_quick_npc_fights_and_outlasts_the_last(seat, game):
    hero, health = await begin(seat, game), []
    for name, (toughness, danger) in zip(["Imp", "Thug", "Troll", "Titan"], GRADES, strict=True):
        await seat.do(":as gm", "/npc quick", f"/fill {name} | {toughness} | {danger} | 1")
        sheet = await trade_blows(seat, name, hero)
        health.append(sheet.get("hp") or sheet["intact"])
    assert health == sorted(set(health))


async def test_the_panel_seats_quick_npcs_and_keeps_their_figures_private(seat):
    await seat.do("/fight start d10", ":press GM", ":press Quick NPC")
    seen = await seat.do("/fill Cultist | Tough | Deadly | 3")
    assert "Cultist" in seen.public
    assert "STR" not in seen.public
    assert "Cultist 3" in seat.reply.message.lines[-1]


async def test_outside_a_fight_a_quick_npc_waits_in_the_bestiary(seat):
    assert (await seat.do("/npc quick soterion", "/fill Guard | Tough | Dangerous")).private
    assert (await seat.do("/npc show Guard")).result["hp"] == 30


async def test_samples_leave_namesakes_alone_and_join_no_fight_of_another_game(seat):
    await seat.do("/sheet new Hound game:d10 stats:STR 9", "/npc new Brute game:soterion stats:hp 1")
    seen = await seat.do("/fight start soterion", "/npc samples d10")
    assert "Hound is left out" in seen.text
    assert "Brute is left out" in seen.text
    assert not seen.menus
    assert len((await seat.do("/npc quick d10")).form) == 3
