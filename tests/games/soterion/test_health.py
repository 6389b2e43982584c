"""Damage, healing, rest and breath."""

import pytest

from bot.games.soterion.combat.health import HEALTH
from bot.text import word
from tests.games.soterion.rules import sheets

GIBLIT = "/sheet new Giblit game:soterion stats:Health 12 (+2), hp 30"


def hurt(amount):
    return f"/damage Giblit amount:{amount}"


def heal(amount):
    return f"/heal Giblit amount:{amount}"


@pytest.mark.parametrize(
    ("lines", "hp", "health", "state"),
    [
        ([hurt(30)], 0, 12, "up"),
        ([hurt(41)], 0, 1, "up"),
        ([hurt(42)], 0, 0, "unconscious"),
        ([hurt(54)], 0, -12, "unconscious"),
        ([hurt(55)], 0, -13, "dead"),
        ([hurt("33 nonlethal")], 0, 9, "up"),
        ([hurt("4 core")], 30, 8, "up"),
        ([hurt("5 lethal, 3 nonlethal, 2 core")], 22, 10, "up"),
        ([hurt(35), heal(99)], 30, 7, "up"),
        ([hurt(42), heal("1 core")], 0, 1, "up"),
        ([hurt(35), heal("99 health")], 0, 12, "up"),
        ([hurt(10), "/rest 7h"], 20, 12, "up"),
        ([hurt(10), "/rest 8h"], 22, 12, "up"),
        ([hurt(10), "/rest 5h", "/rest 3h"], 22, 12, "up"),
        ([hurt(10), "/rest 5h", hurt(1), "/rest 3h"], 19, 12, "up"),
        ([hurt(1), "/rest 8h"], 30, 12, "up"),
        (["/sheet set Health 12 (-1)", hurt(10), "/rest 16h"], 22, 12, "up"),
        ([hurt(35), "/rest 23h"], 4, 7, "up"),
        ([hurt(35), "/rest 2 days"], 12, 9, "up"),
        ([hurt("18 nonlethal"), "/rest 8h"], 26, 12, "up"),
        ([hurt("20 nonlethal"), "/rest 8h"], 25, 12, "up"),
        ([hurt("18 nonlethal"), "/rest 8h", "/rest 8h"], 28, 12, "up"),
        ([hurt("33 nonlethal"), "/rest 8h"], 22, 9, "up"),
        ([hurt(6), hurt("18 nonlethal"), heal(6), "/rest 8h"], 26, 12, "up"),
        ([hurt(55), "/rest 9 days"], 0, -13, "dead"),
        (["/move breath 6"], 30, 12, "up"),
        (["/move breath 7"], 30, 11, "up"),
        (["/sheet set Health 13", "/move breath 7"], 30, 12, "up"),
        ([hurt("4 core"), "/move breath 5"], 30, 7, "up"),
        (["/move breath 18"], 30, 0, "unconscious"),
        (["/move breath 31"], 30, -13, "dead"),
    ],
)
async def test_health(seat, lines, hp, health, state):
    sheet = (await seat.do(GIBLIT, *lines, "/sheet show")).result
    assert (sheet["hp"], sheet["health"], sheet["state"]) == (hp, health, state)


@pytest.mark.parametrize(("amount", "state"), [(7, "up"), (8, "unconscious"), (800, "unconscious")])
async def test_with_no_health_score_they_drop_at_0_hp(seat, amount, state):
    seen = await seat.do("/sheet new Giblit game:soterion stats:hp 8", hurt(amount), "/sheet show")
    assert seen.result["state"] == state


async def test_healing_tells_what_was_regained(seat):
    assert "regains 4 hp: 30/30" in (await seat.do(GIBLIT, hurt(4), heal(10))).text


async def test_drowning_by_the_round(seat):
    await seat.do(
        "/sheet new Giblit game:soterion stats:Health 4, hp 30",
        "/fight start soterion",
        "/fight join init:1",
        "/fight next",
        "/effect add underwater",
    )
    sheets = [(await seat.do("/fight next", "/sheet show")).result for _ in range(7)]
    assert [sheet["health"] for sheet in sheets] == [4, 4, 3, 2, 1, 0, -1]
    assert (sheets[5]["state"], sheets[5]["hp"]) == ("unconscious", 30)
    surfaced = await seat.do("/effect remove underwater", "/fight next", "/sheet show")
    assert surfaced.result["health"] == -1


async def test_an_npcs_breath_gives_no_figure_away(seat):
    await seat.do("/fight start soterion", "/fight add Eel init:1 hp:9 stats:Health 16")
    seen = await seat.do("/move breath 11 who:Eel")
    assert seen.result["lost"] == 3
    assert "Health" not in seen.public


async def test_the_dead_hold_no_breath(seat):
    await seat.do(GIBLIT, hurt(55))
    assert "dead" in await seat.refused("/move breath 1")


@pytest.mark.parametrize(("dice", "hp", "health"), [([5, 5, 5], 30 - 3, 12 - 1), ([5, 5, 4], 30 - 7, 12 - 3)])
async def test_a_save_halves_each_kind_of_damage_and_rounds_down(seat, dice, hp, health):
    await seat.do(GIBLIT, hurt("7 lethal, 3 core save:health hard"), dice=dice)
    sheet = (await seat.do("/sheet show")).result
    assert (sheet["hp"], sheet["health"]) == (hp, health)


async def test_healing_says_what_still_keeps_someone_down(seat):
    assert "amount:3 core" in (await seat.do(GIBLIT, hurt(44), heal(5))).text
    assert "An effect keeps" in (await seat.do("/effect add unconscious", heal("3 core"))).text


async def test_everyone_underwater_drowns_by_their_own_breath(seat):
    await seat.do("/fight start soterion", "/fight add Crab init:3 hp:9")
    await seat.do("/fight add Rat init:2 hp:9 stats:Health 4", "/fight add Cat init:1 hp:9 stats:Health 2")
    await seat.do("/fight next", "/effect add underwater who:Crab, Rat, Cat", *["/fight next"] * 9)
    assert [(await seat.do(f"/sheet show {name}")).result["health"] for name in ("Rat", "Cat")] == [3, 0]


@pytest.mark.parametrize(("owner", "is_told"), [("gm", False), ("Ann", True)])
async def test_the_channel_learns_what_keeps_a_player_down_and_not_an_npc(seat, owner, is_told):
    await seat.do(":as gm", "/fight start soterion", f":as {owner}", GIBLIT)
    await seat.do("/fight join init:1" if is_told else "/fight add Giblit init:1", hurt(44))
    assert ("Health" in (await seat.do(heal(5))).public) == is_told


@pytest.mark.parametrize(
    ("stats", "shown"),
    [
        ("hp 9, Health 12", "9/9 hp"),
        ("hp 9, Health 12, core 1", "9/9 hp, Health 11/12"),
        ("Health 12; trait Hale = Health+1", "Health 13/13"),
        ("hp 9, damage 2; trait Hale = hp+1", "8/10 hp"),
        ("Agility 9", "hp unknown"),
    ],
)
def test_health_is_shown_once_it_is_lost_or_if_there_are_no_hit_points(stats, shown):
    who = sheets.sheet(stats)
    assert (word(HEALTH.figures(who), "en"), HEALTH.is_known(who)) == (shown, "hp 9" in stats)
