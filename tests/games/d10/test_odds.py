"""/odds against brute force: every way that the dice can fall, put through the real command."""

import pytest

from tests.games.d10.duel import begin

MEI = (
    "STR 1, DEX 1, INT 1, PER 1, Athletics 1 (Escape), Stealth 1, Larceny 1 (Concealment), Blade 1 (Longswords), "
    "Investigation 1"
)
ORC = "DEX 1, PER 1, dr 1, Investigation 1, Stealth 1"
TEN_SIDED = dict.fromkeys(range(1, 11), 0.1)
MISS_OR_HIT = {2: 0.7, 8: 0.3}
WITH_TENS = {2: 0.7, 8: 0.2, 10: 0.1}
UNFOLLOWED = 1e-5


async def every_roll(seat, line, faces):
    """Each result with its chance. A script is lengthened for as long as the roll throws more than it holds."""
    found, scripts = [], [((), 1.0)]
    while scripts:
        script, chance = scripts.pop()
        await seat.do(":dice " + " ".join(map(str, (*script, *[2] * 20))))
        seen = await seat.do(line)
        if "Undo" in seen.buttons:
            await seat.do("/undo")
        if len(seen.dice) == len(script):
            found.append((seen, chance))
        elif chance > UNFOLLOWED:
            scripts += [((*script, face), chance * each) for face, each in faces.items()]
    return found


def average(rolls, value):
    return sum(chance * value(seen) for seen, chance in rolls)


def close_to(rolls, value):
    """Within what the chains of added dice that were cut short could have changed."""
    missing = 1 - average(rolls, lambda seen: 1)
    assert missing < 0.002
    return pytest.approx(average(rolls, value), abs=10 * abs(missing) + 1e-9)


@pytest.mark.parametrize(
    ("words", "faces"),
    [
        ("2 dc2", WITH_TENS),
        ("4 noagain lose 1 extra 2 halve dc2", MISS_OR_HIT),
        ("1 9again dc2", {2: 0.7, 8: 0.1, 9: 0.2}),
        ("0 dc2", {1: 0.1, 2: 0.6, 8: 0.2, 10: 0.1}),
        ("PRE11 -20 noagain", TEN_SIDED),
        ("0 balance icy charge noagain", TEN_SIDED),
        ("2 balance width 20 charge noagain", MISS_OR_HIT),
        ("4 long jump trim 1 noagain", MISS_OR_HIT),
        ("DEX+Drive +2 noagain", MISS_OR_HIT),
        ("conceal item 9", MISS_OR_HIT),
        ("climb spider-climb", MISS_OR_HIT),
    ],
)
async def test_checks(seat, words, faces):
    await seat.do(f"/sheet new Mei game:d10 stats:{MEI}")
    odds = (await seat.do(f"/odds {words}")).result
    rolls = await every_roll(seat, f"/roll {words}", faces)
    assert odds["mean"] == close_to(rolls, lambda seen: seen.result["successes"])
    assert odds["chance"] == close_to(rolls, lambda seen: "success" in seen.result["outcome"])
    for name, chance in odds["outcomes"].items():
        assert chance == close_to(
            rolls, lambda seen, name=name: seen.result["outcome"].replace("_", " ") == name
        )


@pytest.mark.parametrize(
    ("words", "faces"),
    [
        ("3 noagain vs 2 noagain extra 1", MISS_OR_HIT),
        ("sneak noagain vs Orc", WITH_TENS),
        ("2 listen noagain vs Orc", WITH_TENS),
        ("2 pickpocket noagain vs 2 noagain", MISS_OR_HIT),
    ],
)
async def test_contests(seat, words, faces):
    await begin(seat, MEI, ORC)
    odds = (await seat.do(f"/odds {words}")).result
    rolls = await every_roll(seat, f"/roll {words}", faces)
    assert odds["chance"] == odds["outcomes"]["win"]
    for name, winner in (("win", "first"), ("tie", None), ("lose", "second")):
        assert odds["outcomes"][name] == close_to(
            rolls, lambda seen, side=winner: seen.result["winner"] == side
        )


@pytest.mark.parametrize("task", ["3 pickpocket unattended", "1 escape dc1"])
async def test_being_watched(seat, task):
    await begin(seat, MEI, ORC)
    words = f"{task} noagain watched-by 1 noagain"
    odds = (await seat.do(f"/odds {words}")).result
    rolls = await every_roll(seat, f"/roll {words}", WITH_TENS)
    assert odds["chance"] == close_to(rolls, lambda seen: "success" in seen.result["outcome"])
    assert odds["outcomes"]["noticed"] == close_to(rolls, lambda seen: seen.result["noticed"])


async def test_a_search_against_a_kept_result(seat):
    await begin(seat, MEI, ORC)
    await seat.do("/roll 3 conceal who:Orc", dice=[8, 8, 2])
    # Two or three of three dice.
    assert (await seat.do("/odds 3 search noagain vs Orc")).result["chance"] == pytest.approx(0.189 + 0.027)


@pytest.mark.parametrize("words", ["escape noagain", "escape noagain vs Orc"])
async def test_slipping_a_binding(seat, words):
    await begin(seat, MEI, ORC)
    await seat.do("/effect add bound dc:1")
    rolls = await every_roll(seat, f"/roll {words}", MISS_OR_HIT)
    assert (await seat.do(f"/odds {words}")).result["chance"] == close_to(
        rolls, lambda seen: "slips" in seen.text
    )


@pytest.mark.parametrize("words", ["Longswords weapon 1 +2 noagain", "Longswords head +9 noagain cap 2"])
async def test_attacks(seat, words):
    await begin(seat, MEI, ORC)
    odds = (await seat.do(f"/odds {words} target:Orc")).result
    rolls = await every_roll(seat, f"/attack Orc with:{words}", MISS_OR_HIT)
    assert odds["chance"] == close_to(rolls, lambda seen: seen.result["successes"] > 0)
    assert odds["mean"] == close_to(rolls, lambda seen: seen.result["damage"])


async def test_a_disarm_has_to_beat_the_wielders_grip(seat):
    await begin(seat, MEI, "STR 1, Blade 1, " + ORC)
    odds = (await seat.do("/odds 7 disarm noagain defense 0 flat-footed target:Orc")).result
    assert odds["chance"] == pytest.approx((await seat.do("/odds 4 noagain vs 2")).result["chance"])


def _scores(dice):
    """Each count of successes that these dice can make, with tens rolled again, and its chance."""
    die = [0.7, *(0.27 * 0.1**tens for tens in range(12))]
    made = [1.0]
    for _ in range(dice):
        made = [
            sum(
                chance * die[total - so_far] for so_far, chance in enumerate(made) if 0 <= total - so_far < 13
            )
            for total in range(len(made) + 12)
        ]
    return list(enumerate(made))


@pytest.mark.parametrize(("words", "own", "theirs"), [("trip", 5, 5), ("rush", 3, 5), ("feint +1", 6, 3)])
async def test_a_maneuver_has_to_beat_the_targets_pool(seat, words, own, theirs):
    await seat.do(
        "/sheet new Mei game:d10 stats:STR 3, INT 2, Brawl 2 (Trip, Bull Rush), Subterfuge 2 (Feint)",
        "/sheet new Orc game:d10 stats:STR 2, DEX 1, PER 1, armor 2, Athletics 2 (Balance), Empathy 1 (Sense Motive)",
    )
    odds = (await seat.do(f"/odds {words} who:Mei target:Orc")).result
    wins = sum(p * q for first, p in _scores(own) for second, q in _scores(theirs) if first > second)
    assert odds["chance"] == pytest.approx(wins)


async def test_the_odds_of_what_needs_no_roll_or_wounds_nobody(seat):
    await seat.do("/sheet new Mei game:d10 stats:INT 2")
    assert (await seat.do("/odds INT+Science extended dc3")).result["chance"] == 0
    disarm = (await seat.do("/odds 4 noagain disarm")).result
    assert (disarm["chance"], disarm["mean"]) == pytest.approx((0.3, 0.3))


async def test_the_odds_of_an_attack_can_be_asked_with_vs_and_name_each_rider(seat):
    await begin(seat, MEI, "defense 0")
    seen = await seat.do("/odds 1 noagain 0L polearm on-hit pain 1 on-hit fear 1 vs Orc")
    for said in ("Takes hold (pain): 30", "Takes hold (fear): 30", "For the GM: polearm"):
        assert said in seen.text
