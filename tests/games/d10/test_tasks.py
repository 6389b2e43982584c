"""Every task: its pool, its DCs and what comes of it."""

import pytest

from tests.games.d10.faces import pool, roll

# Each Attribute differs, so a pool tells which was used. Speed is 3 + 4 + 5 = 12.
MEI = (
    "STR 3, DEX 4, STA 1, INT 2, PER 5, RES 6, COM 2, Athletics 4 (Balance, Jumping, Climbing, Escape, Swimming), "
    "Larceny 3 (Lockpicking, Pickpocketing, Concealment), Stealth 2 (Hiding, Sneaking), "
    "Survival 2 (Wilderness Survival, Tracking), Investigation 1 (Spotting, Listening, Searching)"
)


@pytest.fixture
async def mei(seat):
    await seat.do(f"/sheet new Mei game:d10 stats:{MEI}")
    return seat


@pytest.mark.parametrize(
    ("tasks", "size", "armor"),
    [
        ("balance", 9, 1),
        ("long-jump high-jump jump", 8, 2),
        ("judge-jump", 7, 2),
        ("climb", 8, 1),
        ("escape", 9, 0),
        ("swim", 8, 3),
        ("fortitude endure", 3, 0),
        ("lockpick disable conceal", 6, 0),
        ("pickpocket", 8, 0),
        ("hide", 7, 1),
        ("sneak", 7, 2),
        ("spot listen", 7, 0),
        ("search", 4, 0),
        ("direction quicksand forecast guide forage shelter track", 8, 0),
        ("reflex", 8, 0),
        ("will", 6 + 2 + 1 + 1, 0),
    ],
)
async def test_pool_and_armor(mei, tasks, size, armor):
    await mei.do("/sheet set armor-penalty 1")
    for task in tasks.split():
        for typed, penalty in (("", 1), ("ap 0", 0), ("armor-penalty 2", 2)):
            assert (await mei.do(f"/roll {task} {typed}")).result["pool"] == size - armor * penalty, task


DCS = {
    "balance": {
        "": None, "width 41": None, "width 40": 1, "width 30": 1, "width 29": 2, "width 10 cm": 2, "width 9": 3,
        "icy": 1, "width 50 obstructed sloped": 2, "width 9 slippery obstructed sloped": 6, "dc2 icy": 3,
    },
    "climb": {
        "ladder": 1, "rope": 1, "handholds": 2, "hands-only": 3, "natural wall": 3, "rope hands-only": 3,
        "brick wall": 4, "dangling": 5, "dangling handholds": 5, "smooth": 10, "smooth overhang": 20,
        "dangling smooth": 20, "smooth parallel walls": 8, "smooth corner": 9, "smooth slippery": 11,
        "rope parallel-walls": 1, "dc6 corner": 5, "brick-wall slippery arrest": 10, "rope corner arrest": 2,
        "brick-wall corner catch": 5, "rope parallel-walls catch": 3, "brick-wall arrest harder 1": 9,
        "砖墙 湿滑": 5,
    },
    "escape": {"tight space": 6},
    "swim": {
        "calm": 2, "rough": 3, "stormy": 4, "rough slow-current": 6, "stormy rapids": 11, "dc5 rapids": 13,
        "calm current 5": 2, "calm current 6": 5, "calm current 25": 5, "calm current 26": 7, "steady": 3,
    },
    "endure": {"": 4, "hour 1": 4, "hour 2": 4, "hour 3": 5, "hour 4": 5, "hour 5": 6},
    "lockpick": {"simple": 1, "harder": 2, "difficult": 3, "vault": 10, "harder harder 2": 4},
    "disable": {"simple": 1, "harder": 2, "difficult": 3, "vault": 10},
    "pickpocket": {"unattended": 2, "person": 4, "person item 0": 4, "person item 1": 5, "unattended item 2": 4},
    "direction": {"": 1},
    "quicksand": {"": 2},
    "forecast": {"": 3},
    "guide": {"": 3},
    "track": {"snow": 1, "mud": 2, "grass": 3, "rock": 4, "snow quarry 11": 1},
    "track dc9": {
        "quarry 1": 11, "quarry 2": 10, "quarry 3": 10, "quarry 4": 9, "quarry 6": 9, "quarry 7": 8,
        "quarry 10": 8, "quarry 11": 7, "quarry 15": 7, "quarry 16": 6, "quarry 21": 6, "quarry 22": 5,
        "group 5": 9, "group 6": 8, "group 10": 8, "group 11": 7, "days 4": 9, "days 5": 10, "days 10": 11,
        "rain-hours 4": 9, "rain hours 5": 10, "hidden trail": 10, "dim": 10, "fog": 11, "raining": 11,
        "fresh snow": 11, "dark": 14,
    },
}  # fmt: skip


@pytest.mark.parametrize("task", DCS)
async def test_dcs(mei, task):
    assert {words: (await mei.do(f"/roll {task} {words}")).result["dc"] for words in DCS[task]} == DCS[task]


@pytest.mark.parametrize(
    ("words", "hits", "metres", "story"),
    [
        ("balance dc4", 8, 12, "moves 12 m"),
        ("balance dc4", 4, 6, "moves 6 m"),
        ("balance dc4", 2, 0, "can't move"),
        ("balance dc4", 1, 0, "falls"),
        ("balance dc4 stay-up", 3, 0, "falls"),
        ("climb brick wall", 8, 6, "climbs 6 m"),
        ("climb brick wall", 7, 3, "brick wall"),
        ("climb brick wall speed 11", 4, 2, "climbs 2 m"),
        ("climb brick wall ap1", 4, 2, "climbs 2 m"),
        ("climb brick wall", 2, 0, "stuck"),
        ("climb brick wall", 1, 0, "falls"),
        ("DEX+Athletics(Climbing) dc4", 4, 3, "climbs 3 m"),
        ("climb dc4 hold-on", 4, None, "holds on"),
        ("climb dc4 hold-on", 3, 0, "falls"),
        ("climb handholds arrest", 4, None, "stops their fall"),
        ("climb handholds arrest", 3, 0, "keeps falling"),
        ("climb handholds catch", 4, None, "holds the faller"),
        ("climb handholds catch", 2, 0, "the other keeps falling"),
        ("climb handholds catch", 1, 0, "both fall"),
        ("swim stormy", 8, 6, "good mobility"),
        ("swim stormy", 4, 3, "clumsily"),
        ("swim stormy", 2, 0, "no base Defense or dodge"),
        ("swim stormy", 1, 0, "suffocate"),
        ("swim calm current 5", 1, 0, "flounders"),
        ("swim calm current 6", 4, 0, "carries them 6 m"),
        ("swim calm current 6", 1, 0, "swept away and sinks"),
        ("swim calm rapids", 6, 0, "swim steady"),
        ("swim steady", 6, None, "steadies"),
        ("swim steady", 5, 0, "loses the whole turn"),
        ("long jump", 5, 3.2, "peaking at 0.8 m"),
        ("long jump runup 0", 1, 0, "gets nowhere"),
        ("long jump running start", 5, 8, "peaking at 2 m"),
        ("long jump runup 1 trim 2", 5, 4.8, "jumps 4.8 m"),
        ("long jump runup 1 dc3", 2, 3.2, "comes up short"),
        ("high jump runup 1m", 3, 1.2, "1.2 m high"),
        ("STR+Athletics(Jumping)", 4, 3.2, "3.2 m along or 0.8 m high"),
        ("跳远 助跑2", 1, 1.6, "jumps 1.6 m"),
    ],
)
async def test_movement(mei, words, hits, metres, story):
    seen = await roll(mei, f"/roll {words}", hits)
    assert seen.result["metres"] == metres
    assert story in seen.text


@pytest.mark.parametrize(
    ("words", "size", "hits", "successes", "story"),
    [
        ("long jump runup 2", 10, 3, 3, "run-up 2"),
        ("long jump runup 9", 11, 1, 1, "run-up 3"),
        ("long jump runup 3 +2 enhancement", 11, 1, 1, "doesn't stack"),
        ("INT+Athletics(Jumping)", 7, 3, 3, "trim 3"),
        ("escape tight-space", 9, 6, 6, "squeezes through"),
        ("escape tight-space", 9, 5, 5, "can't squeeze"),
        ("lockpick dc4", 6, 4, 4, "lock open"),
        ("lockpick dc4", 6, 1, 1, "GM decides"),
        ("disable dc4", 6, 2, 2, "working as before"),
        ("disable dc4", 6, 1, 1, "GM decides"),
        ("pickpocket person quick", 3, 3, 3, "doesn't get"),
        ("pickpocket person item 2", 8, 6, 6, "lifts"),
        ("pickpocket person item 3", 8, 7, 3, "bulky"),
        ("pickpocket person item 5", 8, 7, 3, "bulky"),
        ("pickpocket person item 2 victim-size 3", 8, 6, 3, "bulky"),
        ("pickpocket person item 2 size 3", 8, 6, 3, "bulky"),
        ("pickpocket person item 3 size 6 victim-size 6", 8, 7, 7, "lifts"),
        ("pickpocket unattended item 3 size 6", 8, 5, 5, "lifts"),
        ("conceal item 0", 6, 1, 2, "hides"),
        ("conceal item 0", 6, 0, 0, "can't hide"),
        ("conceal item 1", 6, 3, 3, "hides"),
        ("conceal item 2", 6, 3, 2, "hides"),
        ("conceal item 3", 6, 6, 2, "bulky"),
        ("conceal item 5", 6, 6, 1, "bulky"),
        ("conceal item 9 roomy", 6, 3, 3, "hides"),
        ("conceal quick", 3, 1, 1, "DEX 4"),
        ("DEX+Larceny(Concealment)", 3, 1, 1, "quick 5"),
        ("sneak full-speed", 7, 5, 2, "moves quietly"),
        ("search touch", 7, 1, 3, "Searching"),
        ("search touch", 7, 0, 0, "Searching"),
        ("guide", 8, 2, 2, "lost"),
        ("forecast", 8, 3, 3, "24 hours"),
        ("forage", 8, 4, 4, "4 portions"),
        ("PER+Survival(Wilderness Survival)", 8, 4, 4, "rolls 4 successes"),
        ("track mud", 8, 2, 2, "2,000 m"),
        ("track mud full-speed", 8, 3, 1, "loses the trail"),
        ("reflex", 8, 2, 2, "a Reflex save"),
        ("will dc2", 10, 1, 2, "makes the Will save"),
        ("tumble", 6, 1, 1, "Tumbling"),
    ],
)
async def test_conditions_that_change_dice_or_successes(mei, words, size, hits, successes, story):
    seen = await mei.do(f"/roll {words}", dice=pool(size, hits))
    assert seen.result["successes"] == successes
    assert story in seen.text


@pytest.mark.parametrize(
    "words",
    [
        "climb rope catch full-load",
        "pickpocket person held",
        "pickpocket person worn",
        "pickpocket person item 6",
        "pickpocket person item 4 victim-size 3",
        "pickpocket person item 6 size 9",
        "conceal item 6",
    ],
)
async def test_automatic_failures(mei, words):
    assert (await mei.do(f"/roll {words}", dice=[])).result["outcome"] == "failure"


@pytest.mark.parametrize(
    ("gift", "metres"), [("spider-climb", 12), ("climb-speed 7", 7), ("climb-speed", None)]
)
async def test_born_climbers_need_no_roll(mei, gift, metres):
    result = (await mei.do(f"/sheet set {gift}", "/roll climb smooth", dice=[])).result
    assert (result["outcome"], result["metres"]) == ("success", metres)


@pytest.mark.parametrize(("first", "second"), [(4, 1), (1, 4)])
async def test_a_charge_takes_the_worse_of_two_balance_rolls(mei, first, second):
    seen = await mei.do("/roll balance width 20 charge", dice=pool(9, first) + pool(9, second))
    assert (seen.result["successes"], seen.result["outcome"]) == (1, "failure")


@pytest.mark.parametrize(("runup", "passes"), [(12, False), (13, True)])
async def test_run_up_and_jump_count_against_speed(mei, runup, passes):
    seen = await roll(mei, f"/roll long jump runup {runup} speed 20", 5)
    assert ("pass Speed by 1 m" in seen.text, "pass Speed" in seen.text) == (passes, passes)


@pytest.mark.parametrize(
    ("words", "faces", "story"),
    [
        ("disable simple", pool(6, 1), "1 round"),
        ("disable harder", [*pool(6, 1), 3], "3 rounds"),
        ("lockpick difficult", [*pool(6, 1), 4, 3], "7 rounds"),
        ("lockpick vault", [*pool(6, 1), 4], "4 minutes"),
        ("shelter", [*pool(8, 3), 4], "4 hours"),
        ("shelter", [*pool(8, 3), 4], "3 people, for +2 dice"),
    ],
)
async def test_time_is_rolled_after_the_pool(mei, words, faces, story):
    assert story in (await mei.do(f"/roll {words}", dice=faces)).text


async def test_small_words_say_nothing(mei):
    assert (await mei.do("/roll climb a brick wall")).result["dc"] == 4


@pytest.mark.parametrize(
    ("words", "size"),
    [("search", 4), ("搜索", 4), ("search touch", 7), ("search vs 2", 7), ("PER search", 7)],
)
async def test_searching_a_place_takes_int_and_a_person_per(mei, words, size):
    assert (await mei.do(f"/roll {words}")).result["pool"] == size


async def test_each_hour_of_swimming_adds_its_shortfall_to_fatigue(mei):
    seen = await mei.do("/roll endure hours 3 +2", dice=pool(5, 4) + pool(5, 1) + pool(5, 3))
    assert [each["dc"] for each in seen.result["rolls"]] == [4, 4, 5]
    assert "fatigue 5" in (await mei.do("/sheet show")).text


@pytest.mark.parametrize(
    ("words", "hits", "successes"),
    [
        ("slow-current", 6, 2),
        ("slow-current", 4, 0),
        ("rapids +3", 11, 2),
        ("rapids extra 2", 8, 3),
        ("rapids", 7, 0),
    ],
)
async def test_the_house_rule_takes_currents_off_successes_instead(mei, words, hits, successes):
    await mei.do("/gm claim", "/gm rule currents value:successes")
    seen = await roll(mei, f"/roll swim calm {words}", hits)
    assert (seen.result["dc"], seen.result["successes"]) == (2, successes)
    assert ("swept away" in seen.text) == (successes < 2)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("climb rope smooth", "more than one DC"),
        ("balance width 20 dc3", "more than one DC"),
        ("forecast dc5", "harder 1"),
        ("climb slippery", "`brick-wall`"),
        ("swim rapids", "`calm`"),
        ("climb rope corner parallel-walls", "`corner`"),
        ("climb rope arrest catch", "`arrest`"),
        ("climb rope full-load", "`catch`"),
        ("swim calm rapids current 3", "`current`"),
        ("track mud dim dark", "`dark`"),
        ("pickpocket unattended worn", "`worn`"),
        ("swim brick wall", "`climb`"),
        ("climb brik wall", "`brick-wall`"),
        ("climb swim", "two tasks"),
        ("endure hour 0", "starts at 1"),
        ("endure hour 2 hours 3", "`hours`"),
        ("endure hours 3 wp", "endure hour 3 wp"),
    ],
)
async def test_conditions_that_make_no_sense_are_refused(mei, words, advice):
    assert advice in await mei.refused(f"/roll {words}")
