"""Extended checks, assisting and spending XP."""

from itertools import product

import pytest

from bot.dice.terms import Term
from bot.games.d10.rules.check import Check, success_chance
from bot.games.d10.rules.scenes.extended import Job, Tally, job_chances
from tests.games.d10.faces import pool
from tests.support.undoing import button_of, press

MEI = "STR 3, DEX 3+1, STA 2, INT 2, PER 2, RES 2, COM 2, Athletics 3, Science 2, xp 500, reward-points 600"


@pytest.fixture
async def mei(seat):
    await seat.do(
        ":as Gm",
        "/gm claim",
        ":as Bob",
        "/sheet new Kit game:d10 stats:STR 2, DEX 1, COM 1, Athletics 2",
        "/party join",
    )
    await seat.do(":as Cy", "/sheet new Zed game:d10 stats:STR 2, DEX 1, COM 1, Athletics 2", "/party join")
    await seat.do(":as Ann", f"/sheet new Mei game:d10 stats:{MEI}", "/party join")
    return seat


@pytest.mark.parametrize(("rule", "periods"), [("exceed", 3), ("reach", 2), ("off", 4)])
async def test_ones_ruin_a_job(seat, rule, periods):
    await seat.do("/gm claim", f"/gm rule ruin value:{rule}")
    seen = await seat.do("/roll 1 extended dc2 periods 4", dice=[1] * periods)
    assert (seen.result["periods"], seen.result["ruined"]) == (periods, rule != "off")
    assert ("Carry on" in seen.buttons) == (rule == "off")


async def test_a_roll_that_finishes_and_ruins_finishes(seat):
    assert (await seat.do("/roll 3 extended dc1", dice=[8, 1, 1])).result["outcome"] == "success"


@pytest.mark.parametrize(("language", "button"), [("en", "Carry on"), ("zh-CN", "继续")])
async def test_the_totals_are_kept_from_period_to_period(mei, language, button):
    await mei.do(f":lang {language}", "/roll INT+Science extended dc5 periods 1", dice=[8, 8, 1, 2])
    await mei.do(f":press {button}", dice=[8, 1, 2, 2])
    seen = await mei.do(f":press {button}", dice=[8, 8, 2, 2])
    assert (seen.result["successes"], seen.result["ones"], seen.result["outcome"]) == (5, 2, "success")


async def test_a_secret_job_carries_on_in_secret(mei):
    await mei.do("/roll INT+Science extended dc5 periods 1 secret:gm", dice=pool(4, 1))
    assert "of 5" not in (await mei.do(":press Carry on", dice=pool(4, 1))).public


async def test_a_hopeless_job_stops_within_the_limits(seat):
    await seat.do("/gm claim", "/gm rule ruin value:off")
    assert (await seat.do("/roll 1 extended dc9999")).result["periods"] == 100
    assert (await seat.do("/roll 400 extended dc9999")).result["periods"] == 2


async def test_agitation_hampers_only_a_long_job(mei):
    await mei.do("/effect add agitation points:1")
    assert (await mei.do("/roll INT+Science")).result["pool"] == 4
    assert (await mei.do("/roll INT+Science extended dc2")).result["pool"] == 3


@pytest.mark.parametrize(("dc", "ruined_at"), [(2, 1), (3, 2), (2, None)])
def test_the_odds_of_a_job_agree_with_every_way_to_roll_it(dc, ruined_at):
    check = Check(terms=(Term("", 2),), again=11, extras=(Term("", 1),), dc=dc)
    job, expected = (
        Job(check, dc, ruined_at, 2, Tally(0, 0)),
        dict.fromkeys(["success", "ruined", "unfinished"], 0.0),
    )
    for faces in product(range(1, 11), repeat=4):
        tally = Tally(0, 0)
        for thrown in (faces[:2], faces[2:]):
            if job.end(tally) == "unfinished":
                hits = sum(face >= 8 for face in thrown)
                tally = Tally(tally.successes + hits + bool(hits), tally.ones + thrown.count(1))
        expected[job.end(tally)] += 1e-4
    assert job_chances(job)[1] == pytest.approx(expected)


@pytest.mark.parametrize(("size", "again"), [(-1, 10), (0, 11), (1, 10), (7, 8), (60, 9)])
def test_one_period_has_the_odds_of_one_check(size, again):
    check = Check(terms=(Term("", size),), again=again, luck=1, dc=max(1, size // 3))
    totals, ends = job_chances(Job(check, check.dc, 3, 1, Tally(0, 0)))
    assert ends["success"] == pytest.approx(success_chance(check))
    assert sum(totals.values()) == pytest.approx(1)


def test_an_added_die_can_show_a_one():
    # A 1, perhaps after 10s: 0.1 / 0.9.
    job = Job(Check(terms=(Term("", 1),), dc=99), 99, 1, 1, Tally(0, 0))
    assert job_chances(job)[1]["ruined"] == pytest.approx(1 / 9)


async def test_the_longest_training_in_the_book_has_odds(seat):
    assert (await seat.do("/odds 6 train fighting")).result["chance"] > 0.99


async def assist(seat, user, hits):
    await seat.do(f":as {user}", "/roll assist STR+Athletics for Mei", dice=pool(4, hits))
    await seat.do(":as Ann")


async def pool_of(seat, words="STR+Athletics"):
    return (await seat.do(f"/roll {words}")).result["pool"]


async def test_outside_a_fight_the_best_helper_counts_once(mei):
    await assist(mei, "Bob", 3)
    await assist(mei, "Cy", 2)
    assert [
        await pool_of(mei, words) for words in ("INT+Science", "reflex", "STR+Athletics extended dc1")
    ] == [4, 7, 6]
    assert "9 dice" in (await mei.do("/odds STR+Athletics")).text
    assert [each["pool"] for each in (await mei.do("/roll 2#STR+Athletics")).result["rolls"]] == [9, 6]


async def test_help_counts_on_either_side_of_a_contest(mei):
    await assist(mei, "Bob", 2)
    assert await pool_of(mei, "STR+Athletics vs 3") == 8
    await assist(mei, "Bob", 1)
    await mei.do(":as Bob", "/roll STR+Athletics vs Mei", ":as Ann")
    await mei.do(":press Roll", dice=pool(7))
    assert await pool_of(mei) == 6


async def test_in_a_fight_helpers_add_up_until_the_friends_turn_ends(mei):
    await mei.do(
        ":as Gm", "/fight start d10", ":as Ann", "/fight join init:9", ":as Bob", "/fight join init:5"
    )
    await mei.do(":as Gm", "/fight next")
    for user, hits in (("Bob", 1), ("Bob", 2), ("Cy", 1)):
        await assist(mei, user, hits)
    assert "9 dice" in (await mei.do("/odds STR+Athletics")).text
    await mei.do("/fight next")
    assert await pool_of(mei) == 6


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/roll INT+Science extended", "needs the total"),
        ("/roll INT+Science extended dc5 wp", "Willpower"),
        ("/roll INT+Science extended dc5 periods 101", "1 to 100"),
        ("/roll INT+Science extended dc5 progress 5", "already over"),
        ("/roll INT+Science extended vs 4", "one plain roll"),
        ("/roll balance double-move extended dc4", "one plain roll"),
        ("/odds 20 extended dc900", "deadline"),
        ("/odds 301 extended dc900", "fewer dice"),
        ("/roll assist STR+Athletics", "the friend"),
        ("/roll assist STR+Athletics for Mei", "the friend"),
        ("/roll assist STR+Athletics vs Kit", "the friend"),
        ("/roll assist reflex for Kit", "Only a Skill"),
        ("/roll assist Blade(Longswords) for Kit", "Only a Skill"),
        ("/advance raise Athletics ranks:13", "15"),
        ("/advance raise Athletics pay:reward-points", "only buy Attributes"),
        ("/advance raise DEX ranks:2 pay:reward-points", "1400"),
        ("/advance raise Crafts", "one sub-skill"),
        ("/advance raise Blade(Longswords)", "at least rank 1"),
        ("/advance raise Athletics(Clmbing)", "Climbing"),
        ("/advance raise Athletcs", "Athletics"),
        ("/advance raise DEX+Athletics(Climbing)", "Name one"),
    ],
)
async def test_refusals(mei, line, told):
    assert told in (await mei.refused(line)).replace(",", "")


async def cost(seat, words):
    return (await seat.do(f"/advance raise {words}")).result["cost"]


async def test_each_rank_of_a_skill(mei):
    assert [await cost(mei, "Blade") for _ in range(15)] == [3, 1, *range(2, 27, 2)]
    await mei.refused("/advance raise Blade")


async def test_prices(mei):
    await mei.do("/sheet set PRE 0")
    prices = {
        "DEX pay:reward-points": 600,
        "DEX": 16,
        "PRE ranks:3": 4 + 4 + 8,
        "STR pay:mid-movie": 24,
        "Crafts-Cooking ranks:3": 6,
        "Crafts(Pottery)": 3,
        "Crafts-pottery": 1,
        "Climbing": 1,
        'Athletics("Rowing")': 1,
    }
    assert {words: await cost(mei, words) for words in prices} == prices
    assert [await pool_of(mei, words) for words in ("DEX", "craft Cooking", "craft Pottery", "climb")] == [
        6,
        6,
        5,
        8,
    ]
    assert "already has" in await mei.refused("/advance raise Climbing")


async def test_ranks_three_and_five_each_earn_a_specialty(mei):
    assert "2 free Specialties" in (await mei.do("/advance raise Science ranks:3")).text
    assert [await cost(mei, each) for each in ("Climbing", "Physics", "Optics", "Biology")] == [1, 0, 0, 1]


async def test_a_purchase_can_be_undone(mei):
    await mei.do("/advance raise DEX", "/undo")
    assert (await mei.do("/sheet show")).result["counters"]["xp"] == 500
    assert await pool_of(mei, "DEX") == 4


async def test_what_can_be_bought_completes(mei):
    assert any("Athletics(Climbing)" in each for each in mei.complete("/advance raise Clim"))


async def test_only_a_players_blind_job_with_a_deadline_is_carried_on_whatever_came_of_it(mei):
    for user, deadline in (("Ann", ""), ("Gm", "periods 1")):
        seen = await mei.do(f":as {user}", ":dice 8", f"/roll 1 extended dc1 {deadline} secret:blind")
        assert "Carry on" not in seen.buttons


async def test_each_of_a_commands_jobs_is_carried_on_by_itself(seat):
    await seat.do("/roll 1 extended dc5 periods 1; 2 extended dc5 periods 1", dice=pool(3))
    buttons = [each.id for each in seat.reply.message.controls if each.label == "Carry on"]
    assert [(await press(seat, button)).ok for button in (*buttons, buttons[0])] == [True, True, False]


async def test_a_blind_job_that_the_gm_carries_on_is_not_carried_on_again_by_its_roller(mei):
    await mei.do(":dice 8", "/roll 1 extended dc5 periods 1 secret:blind")
    rollers = button_of(mei.reply, "Carry on")
    await mei.do(":as Gm", ":press View", ":press Carry on", ":as Ann")
    assert not (await press(mei, rollers)).ok
