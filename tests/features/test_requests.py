"""What /ask keeps from the channel."""

import re

import pytest

from bot import limits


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


@pytest.fixture
async def party(seat):
    """Ann plays Mei and Lin, and Bob plays Kit."""
    await seat.do(":as Gil", "/gm claim")
    for user, name in (("Ann", "Mei"), ("Ann", "Lin"), ("Bob", "Kit")):
        await seat.do(f":as {user}", f"/sheet new {name} game:d10 stats:STR 1", f"/party join {name}")
    await seat.do(":as Gil")


async def test_a_player_answers_once_for_each_of_their_characters(seat, party):
    await seat.do("/ask STR", ":as Ann", ":press Roll")
    assert "Waiting for Kit." in (await seat.do(":press Roll")).public
    assert "already answered" in await seat.refused(":press Roll")
    assert "isn't waiting" in await seat.refused(":press Decline")
    declined = (await seat.do(":as Gil", "/ask STR", ":as Ann", ":press Decline")).public
    assert all(each in declined for each in ("Mei declines", "Lin declines", "Waiting for Kit."))
    await seat.do(":as Gil", ":press Roll for", "/fill Kit")
    assert not any(notice.pings for notice in seat.reply.notices)
    await seat.do(":as Bob")
    assert "already answered" in await seat.refused(":press Roll")


@pytest.mark.parametrize(("secret", "bob_sees"), [("gm", ["Kit"]), ("blind", [])])
async def test_a_player_views_no_secret_answer_but_their_own_until_all_are_revealed(
    seat, party, secret, bob_sees
):
    def rollers(text):
        return re.findall(r"(\w+) rolls 77", text)

    await seat.do(f"/ask 1d1+76 who:Mei, Kit, Lin secret:{secret}", ":as Ann", ":press Roll", ":as Bob")
    assert rollers((await seat.do(":press Roll")).public) == []
    assert rollers((await seat.send(":press View")).text) == bob_sees
    await seat.refused(":press Reveal")
    assert rollers((await seat.do(":as Gil", ":press Reveal")).public) == ["Mei", "Kit"]
    await seat.do(":as Ann", ":press Roll")
    assert rollers((await seat.do(":as Bob", ":press View")).text) == ["Mei", "Kit"]
    assert rollers((await seat.do(":as Gil", ":press Reveal")).public) == ["Lin"]


async def test_a_bystanders_answer_cant_pass_for_a_members(seat, party):
    await seat.do("/ask 1d1", ":as Eve", "/sheet new \u041cei game:d10 stats:STR 1")
    board = (await seat.do(":press Roll")).public
    assert "\u041cei (Eve)" in board
    assert "Waiting for Kit, Lin and Mei" in board
    assert "Zed (Dan)" not in (await seat.do(":as Dan", "/sheet new Zed stats:STR 1", ":press Roll")).public
    assert "Zed (Cy)" in (await seat.do(":as Cy", "/sheet new Zed stats:STR 1", ":press Roll")).public


async def test_a_request_keeps_within_its_game_and_its_limits(seat, party, monkeypatch):
    assert "isn't a roll of that game" in await seat.refused("/ask 7 dc3 game:soterion")
    monkeypatch.setattr(limits, "REQUEST_ANSWERS", 2)
    assert "can ask 2" in await seat.refused("/ask STR who:party")
    board = (await seat.do("/ask 11x 1d1+76 who:Mei, Kit", ":as Bob", ":press Roll")).public
    assert (board.count("77"), "…" in board) == (10, True)


@pytest.mark.parametrize("secret", ["", "secret:gm", "secret:blind"])
async def test_a_secret_request_is_posted_apart_from_what_was_typed(seat, secret):
    seen = await seat.do(f"/ask 7 dc4 {secret}")
    assert (seen.private, "asks for a roll" in seen.public) == (bool(secret), True)
