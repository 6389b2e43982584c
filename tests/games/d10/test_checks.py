"""The steps of a check: pool, dice, losses, extra successes, halvings and outcome."""

import pytest

from bot.games.d10.game import D10
from bot.games.d10.syntax import D10Notation
from tests.games.d10.faces import pool, roll

MEI = "STR 3, DEX 4, INT 2, PRE 2, RES 1, COM 1, Athletics 5 (Climbing, Balance), Drive 4 (Mecha, EVA), Brawl 1 (Parry)"


@pytest.fixture
async def mei(seat):
    await seat.do(f"/sheet new Mei game:d10 stats:{MEI}")
    return seat


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("DEX+Athletics", 9),
        ("STR+DEX", 7),
        ("DEX+Athletics(Climbing)", 10),
        ("DEX+Athletics(Climbing) specialty-bonus 3", 12),
        ("DEX+Athletics(Swimming)", 6),
        ("DEX+Drive(Mecha, EVA)", 9),
        ("DEX+Drive(Mecha, Gundam)", 6),
        ("DEX+Athletics(Self-Protection)", 9),
        ("DEX+Athletics2(Self-Protection)", 7),
        ("Athletics(Self-Protection)", 9),
        ("STR+Brawl(Parry)", 4),
        ("STR+Brawl(Called Shot)", 4),
        ("DEX+Firearms4(Pistols, Aiming)", 9),
        ("DEX1+Athletics3(Swimming)", 5),
        ("DEX1+Athletics3(Swimming) nospec", 2),
        ("STR5", 5),
        ("STR6", 7),
        ("STR11", 13),
        ("DEX11", 11),
        ("DEX+Athletics wp", 12),
        ("5 +2 +2 -1 -1", 7),
        ("5 +2 morale +1 luck", 8),
        ("DEX+Athletics(Climbing) +2 specialty", 11),
        ("敏捷＋运动（攀爬）－１　难度４", 9),
        ("dex athletics climbing DC 4", 10),
        ("will RES3 COM2", 5),
    ],
)
async def test_pool(mei, words, size):
    assert (await mei.do(f"/roll {words}", dice=pool(size))).result["pool"] == size


@pytest.mark.parametrize(
    ("kinds", "change"),
    [
        ("perfect dodge size", 4 + 1 - 2 - 1),
        ("equipment speed circumstance", 4 - 2 - 1),
        ("enhancement morale luck insight technique specialty", 4 - 2),
    ],
)
async def test_stacking(seat, kinds, change):
    for kind in kinds.split():
        await seat.do(f"/roll 5 +1 {kind} +4 {kind} -2 {kind} -1 {kind}", dice=pool(5 + change))


@pytest.mark.parametrize(
    ("words", "faces", "successes"),
    [
        ("4", [7, 8, 9, 1], 2),
        ("2", [10, 10, 10, 7, 8], 4),
        ("3 9again", [8, 9, 10, 9, 1, 8], 5),
        ("2 8again", [8, 7, 8, 7], 2),
        ("2 noagain", [10, 10], 2),
        ("2a9+3", [9, 1, 1], 4),
        ("ww 2a10+3", [9, 1], 4),
        ("2a10+3", [7, 1], 0),
        ("2+1", [8, 1, 1], 1),
    ],
)
async def test_successes_and_added_dice(seat, words, faces, successes):
    assert (await seat.do(f"/roll {words}", dice=faces)).result["successes"] == successes


@pytest.mark.parametrize(
    ("words", "hits", "successes"),
    [
        ("5 lose 2", 3, 1),
        ("5 lose 4", 3, 0),
        ("DEX4+Stealth0", 3, 2),
        ("PRE4+Empathy0", 3, 1),
        ("DEX4+Stealth1(Hiding) nospec", 3, 3),
        ("INT4+Investigation1(Spotting) nospec", 3, 3),
        ("5 extra 2", 0, 0),
        ("5 extra 2", 1, 3),
        ("5 extra 2 lose 1", 1, 0),
        ("DEX6", 1, 2),
        ("DEX6+PER11", 1, 4),
        *[
            (f"DEX1+Drive{rank}", 1, 1 + extra)
            for rank, extra in enumerate([0] * 4 + [1] * 5 + [2, 3, 3, 4, 4, 5], 1)
        ],
        ("DEX1+Drive9(Mecha) nospec", 1, 1),
        ("DEX1+Drive10(Mecha) nospec", 1, 2),
        ("9 halve", 7, 3),
        ("9 halve halve", 8, 2),
        ("9 halve halve", 9, 3),
        ("9 halve lose 2 extra 5", 3, 3),
    ],
)
async def test_losses_then_extras_then_halvings(seat, words, hits, successes):
    assert (await roll(seat, f"/roll {words}", hits)).result["successes"] == successes


@pytest.mark.parametrize(
    ("words", "hits", "outcome"),
    [
        ("dc4", 8, "great_success"),
        ("dc4", 7, "success"),
        ("dc4", 4, "success"),
        ("dc4", 3, "failure"),
        ("dc4", 2, "failure"),
        ("dc4", 1, "bad_failure"),
        ("dc5", 2, "failure"),
        ("dc3", 0, "bad_failure"),
        ("dc1", 0, "failure"),
        ("dc4 extra 3", 1, "success"),
        ("dc4 harder 1", 4, "failure"),
        ("dc2 easier 5", 0, "failure"),
        ("dc2 easier 5", 1, "success"),
        ("", 0, "failure"),
        ("", 1, "success"),
        ("", 9, "success"),
    ],
)
async def test_outcome(seat, words, hits, outcome):
    assert (await seat.do(f"/roll 9 {words}", dice=pool(9, hits))).result["outcome"] == outcome


@pytest.mark.parametrize(
    ("words", "faces", "successes", "outcome"),
    [
        ("0", [9], 0, "failure"),
        ("0", [1], 0, "critical_failure"),
        ("2 -5", [10, 7], 1, "success"),
        ("0", [10, 10, 8], 3, "success"),
        ("0 8again", [10, 9], 2, "success"),
        ("0 noagain", [10], 1, "success"),
        ("0 extra 3", [10, 2], 1, "success"),
        ("0 lose 1", [10, 8], 1, "success"),
        ("0 halve", [10, 2], 0, "failure"),
        ("PRE11 -20", [8], 1, "success"),
        ("PRE11 -20", [7], 0, "failure"),
        ("PRE46 -50", [1], 0, "critical_failure"),
        ("1", [1], 0, "failure"),
    ],
)
async def test_chance_die(seat, words, faces, successes, outcome):
    seen = await seat.do(f"/roll {words}", dice=faces)
    assert (seen.result["successes"], seen.result["outcome"]) == (successes, outcome)
    assert "-again" not in seen.text


async def test_an_untrained_mental_skill_fails_with_no_roll_and_costs_no_willpower(mei):
    for words in ("INT+Science dc4 wp", "INT+Science wp vs 0"):
        seen = await roll(mei, f"/roll {words}")
        assert (seen.result["successes"], seen.result["outcome"]) == (0, "failure")
        assert "untrained" in seen.text
    assert (await mei.do("/sheet show")).result["willpower"] == 2


async def test_willpower_runs_out(mei):
    await mei.do("/roll 2x DEX wp", dice=pool(14))
    assert "no Willpower" in await mei.refused("/roll DEX wp")


@pytest.mark.parametrize(
    ("words", "remark"),
    [
        ("DEX+Athletics", "No Specialty was named"),
        ("DEX+Athletics(Swimming)", "rank 5 is halved"),
        ("5 +2 luck +1 luck", "luck +1 doesn't stack"),
        ("7 ap2", "armor-penalty changes nothing"),
        ("lockpick simple ap2", "armor-penalty changes nothing"),
        ("7 size 3", "size changes nothing"),
        ("hide speed 3", "speed changes nothing"),
        ("7 nospec", "nospec changes nothing"),
        ("Brawl(Hands) draw 2", "draw changes nothing"),
        ("7 touch defense 2", "touch changes nothing"),
        ("7 flat-footed defense 2", "flat-footed changes nothing"),
    ],
)
async def test_rolls_and_odds_say_what_did_not_count(mei, words, remark):
    assert remark in (await mei.do(f"/roll {words}")).text
    assert remark in (await mei.do(f"/odds {words}")).text


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("7 dc0", "at least 1"),
        ("7 dc4+1", "harder 1"),
        ("7 4", "`dc4`"),
        ("7 7again", "9again"),
        ("DEX+Athletics16", "0 to 15"),
        ("DEX+Athletics+Brawl", "one Skill"),
        ("Drive", "DEX+Drive"),
        ("Blade weapon 2", "Blade(Longswords)"),
        ("STR+Blade weapon 2", "Blade(Longswords)"),
        ("7 weapon 2 dc3", "no task or DC"),
        ("climb rope weapon 2", "no task or DC"),
        ("will DEX", "leave `will` out"),
        ("1001", "1,000"),
    ],
)
async def test_refusals_say_what_to_type(mei, words, advice):
    assert advice in await mei.refused(f"/roll {words}")
    assert advice in await mei.refused(f"/odds {words} game:d10")


@pytest.mark.parametrize(("words", "total"), [("initiative", 13), ("先攻+2", 15), ("init DEX6 -1", 15)])
async def test_initiative_is_one_die_with_dex_and_com(seat, words, total):
    await seat.do("/sheet new Kit game:d10 stats:DEX 3, COM 2")
    assert (await seat.do(f"/roll {words}", dice=[8])).result == {"total": total}
    assert (await seat.do(f"/odds {words}")).result["mean"] == pytest.approx(total - 2.5)


@pytest.mark.parametrize(
    ("words", "reads"),
    [
        ("7 dc2", False),
        ("7 vs 3", False),
        ("7 wp", True),
        ("7 climb", True),
        ("7 vs Orc", True),
        ("DEX", True),
    ],
)
def test_which_rolls_need_to_know_whose_they_are(words, reads):
    assert D10.rolling.reads_sheet(D10Notation().read(words)) == reads


@pytest.mark.parametrize(("dc", "margin"), [(None, 3), (5, -2)])
def test_the_margin_that_a_recap_ranks_a_roll_by(dc, margin):
    assert D10.rolling.margin({"pool": 9, "successes": 3, "dc": dc}) == margin
