"""What /ask keeps from the channel."""

import re

import pytest


def shown(seen):
    return re.search("`([^`]*)`", seen.public)[1]


@pytest.mark.parametrize("secret", ["gm", "blind"])
@pytest.mark.parametrize(
    ("asked", "what_to_roll"),
    [
        ("敏捷+运动dc4", "敏捷+运动"),
        ("敏捷+运动难度4＃陷阱", "敏捷+运动"),
        ("DEX+Athletics(Climbing) -3 dc4 harder 2", "DEX+Athletics (Climbing)"),
        ('PER+Investigation("the trap")', "PER+Investigation"),
        ("lockpick vault", "lockpick"),
        ("climb smooth slippery", "climb"),
        ("balance width 12", "balance"),
        ("swim rough", "swim"),
        ("sneak vs 9", "sneak"),
        ("敏捷+躲藏对抗9", "敏捷+躲藏"),
        ("pickpocket watched-by 6", "pickpocket"),
        ("7 dc4", "7"),
        ("7d10 dc4", "7"),
        ("7a9 dc4", "7"),
        ("7 defense 3 dr 2", "7"),
        ("1d20+3>=17", "1d20+3"),
        ("1d20>=17", "1d20"),
        ("1d20 tn17 harder 2 poison", "1d20"),
        ("1d20+2 poison save", "1d20+2"),
        ("1d20 [poison] + 2 [curse]", "1d20+2"),
        ("5d6t5", "5d6"),
        ("2x 1d20 dc9; 4 dc2 # pit", "2x 1d20; 4"),
        ("spot difficult game:soterion", "Spot"),
        ("cognizance tn25 resist 12 game:soterion", "Cognizance"),
        ("3d8 tn21 rank15", "3d8"),
        ("bow long target-ar 6 dmg 2d8 game:soterion", "Bow"),
    ],
)
async def test_a_secret_request_shows_only_what_to_roll(seat, asked, what_to_roll, secret):
    seen = await seat.do(f"/ask {asked} secret:{secret}")
    assert shown(seen).casefold() == what_to_roll.casefold()


async def test_an_open_request_shows_all_of_it(seat):
    assert shown(await seat.do("/ask lockpick vault # the bank")) == "lockpick vault # the bank"


async def test_a_refused_answer_does_not_quote_a_secret_request(seat):
    await seat.do("/fight start d10", "/fight add Stalker init:9 hp:5", "/ask sneak vs Stalker secret:blind")
    await seat.do("/fight hide Stalker", ":as Ann", "/sheet sample d10")
    assert "Stalker" not in await seat.refused(":press Roll")


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("刺客", "敏捷+隐藏对抗刺客"),
        ("刺客", "敏捷+隐藏对抗刺"),
        ("刺客", "1d20 小心刺客的刀"),
        ("Lurker", "sneak vs lurk"),
        ("Lurker", "sneak vs lurk secret:gm"),
        ("Lurker", "敏捷+隐藏对抗Lurker"),
        ("Lurker", "1d4; sneak vs.LURKER"),
        ("Lurker", "pickpocket watched-by:Lurker"),
        ("Lurker", "spot dc2 # the Lurker's knife"),
        ("Lurker", "1d20 [Lurker] secret:gm"),
        ("Lurker count:2", "sneak vs Lurker2"),
    ],
)
async def test_a_request_does_not_name_a_hidden_npc(seat, name, asked):
    await seat.do("/fight start d10", f"/fight add {name} hidden:true init:9 hp:5 stats:DEX 3, PER 3")
    assert "is hidden" in await seat.refused(f"/ask {asked}")


@pytest.mark.parametrize("asked", ["spot dc2 # orchard", "sneak vs 5", "spot dc2 # Orc secret:blind"])
async def test_a_hidden_npc_does_not_stand_in_the_way_of_other_requests(seat, asked):
    await seat.do("/fight start d10", "/fight add Orc hidden:true init:9 hp:5")
    assert "asks for a roll" in (await seat.do(f"/ask {asked}")).public


async def test_an_opponent_that_nobody_could_roll_against_is_not_posted(seat):
    await seat.do("/fight start d10", "/fight add Lurker hidden:true init:9 hp:5")
    assert "Did you mean `Lurker`" in await seat.refused("/ask sneak vs Lurkr")
