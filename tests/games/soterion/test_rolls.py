"""Skill rolls, attribute checks, resisting and crafting."""

import pytest

WREN = (
    "/sheet new Wren game:soterion stats:Agility 15 (+2), Health 12 (+1), Cognizance 14, Knowledge 20, hp 20, "
    "Disguise 10, Swim 3, Running: Speed 2, Craft (Smithing) 4"
)


def verdict(seen):
    return seen.result["total"], seen.result["target"], seen.result["outcome"]


async def test_the_books_skill_roll(seat):
    seen = await seat.do("/soterion 3d8 tn21 rank15", dice=[5, 8, 8, 8, 5])
    assert seen.result == {"total": 34, "target": 6, "margin": 28, "outcome": "success"}


@pytest.mark.parametrize(
    ("words", "target"),
    [
        ("easy", 9),
        ("average", 15),
        ("difficult", 21),
        ("hard", 27),
        ("heroic", 36),
        ("impossible", 48),
        ("tn 20 rank 4", 16),
        ("tn20 rank4 final", 20),
        ("tn20 harder 3 easier 1", 22),
        ("tn20 +5", 20),
        ("disguise difficult", 11),
        ("Disguise, Rank 3, Difficult", 18),
        ("disguise 3 ＴＮ＝２１", 18),
        ("running speed average", 13),
        ("Running: Speed average", 13),
        ("craft average", 11),
        ("backstab rank2 average", 13),
        ("flight average", 15),
        ("balance average", 15),
        ("cognizance tn25", 11),
        ("CG 12 tn25", 13),
        ("learning tn13 final", 13),
        ("disguise", None),
    ],
)
async def test_target(seat, words, target):
    seen = await seat.do(WREN, f"/soterion {words}", dice=[3, 4, 5])
    assert seen.result["target"] == target


@pytest.mark.parametrize(
    ("words", "total"), [("+2", 14), ("−2", 10), ("+agility", 14), ("+ knowledge +1", 13)]
)
async def test_signed_words_change_the_total(seat, words, total):
    seen = await seat.do(WREN, f"/soterion disguise hard {words}", dice=[3, 4, 5])
    assert verdict(seen) == (total, 17, "failure")


@pytest.mark.parametrize(
    ("words", "first", "rerolls"),
    [
        ("rank4", [8, 8, 1], []),
        ("rank5", [8, 8, 1], [3]),
        ("rank9", [8, 8, 1], [3]),
        ("rank10", [8, 8, 1], [3, 4]),
        ("rank15", [8, 8, 1], [3, 4, 5]),
        ("rank40", [1, 1, 1], [8, 8, 1]),
        ("rank15", [2, 7, 8], [8]),
        ("rank15", [2, 7, 7], []),
        ("rank5 tn9 final", [1, 3, 3], [6]),
        ("knowledge tn30", [8, 8, 1], []),
    ],
)
async def test_rerolls_are_added_and_never_chain(seat, words, first, rerolls):
    seen = await seat.do(WREN, f"/soterion {words}", dice=first + rerolls)
    assert seen.result["total"] == sum(first + rerolls)


@pytest.mark.parametrize(
    ("ties", "words", "dice", "outcome"),
    [
        ("meet", "jump average", [5, 5, 4], "failure"),
        ("meet", "jump average", [5, 5, 5], "success"),
        ("exceed", "jump average", [5, 5, 5], "failure"),
        ("exceed", "jump average", [5, 5, 6], "success"),
        ("exceed", "cognizance tn29", [5, 5, 5], "success"),
        ("meet", "disguise easy +20", [2, 2, 2], "failure"),
        ("meet", "knowledge easy", [2, 2, 2], "failure"),
        ("meet", "disguise", [2, 2, 2], "failure"),
        ("meet", "knowledge easy", [1, 2, 3], "success"),
        ("meet", "rank15 tn99 dark", [8] * 6, "success"),
        ("meet", "rank15 tn99", [8] * 6, "failure"),
        ("meet", "rank15 tn99 dark +1", [8] * 5 + [7], "failure"),
        ("meet", "rank15 hard shot in the dark", [4, 4, 4], "success"),
    ],
)
async def test_outcome(seat, ties, words, dice, outcome):
    seen = await seat.do(WREN, "/gm claim", f"/gm rule ties value:{ties}", f"/soterion {words}", dice=dice)
    assert seen.result["outcome"] == outcome


@pytest.mark.parametrize(("dice", "amount"), [([5, 5, 5], 5), ([5, 5, 4], 11)])
async def test_resisting_halves_and_rounds_down(seat, dice, amount):
    seen = await seat.do(WREN, "/soterion health hard resist 11", dice=dice)
    assert seen.result["amount"] == amount


@pytest.mark.parametrize(
    ("words", "dice", "quality", "said"),
    [
        ("average", [3, 4, 4], 0, "ordinary"),
        ("average", [5, 5, 5], 0, "ordinary"),
        ("average", [5, 5, 6], 1, "+1 combat modifier and +2% value"),
        ("average", [7, 7, 7], 6, "+12% value"),
        ("average", [3, 3, 4], -1, "−1 combat modifier"),
        ("average", [2, 2, 3], -4, "−8% value"),
        ("tn5", [2, 2, 2], -1, "−2% value"),
    ],
)
async def test_crafting_quality(seat, words, dice, quality, said):
    seen = await seat.do(WREN, f"/soterion craft (smithing) {words}", dice=dice)
    assert seen.result["quality"] == quality
    assert said in seen.text


@pytest.mark.parametrize(("dice", "health"), [([4, 4, 4], 12), ([4, 4, 3], 11)])
async def test_a_failed_swim_costs_health(seat, dice, health):
    await seat.do(WREN, "/soterion swim average", dice=dice)
    sheet = (await seat.do("/sheet show")).result
    assert (sheet["hp"], sheet["health"]) == (20, health)


async def test_lowered_health_lowers_its_check_and_flags_its_modifier(seat):
    seen = await seat.do(WREN, "/damage Wren amount:5 core", "/soterion health average", dice=[3, 3, 3])
    assert verdict(seen) == (9, 8, "success")
    assert "may now be lower" in (await seat.do("/soterion jump easy +health")).text


async def test_the_unconscious_roll_no_skills_but_still_resist(seat):
    await seat.do(WREN, "/damage Wren amount:12 core")
    assert "unconscious" in await seat.refused("/soterion disguise easy")
    assert (await seat.do("/soterion health easy resist 4", dice=[3, 3, 3])).result["amount"] == 2


async def test_with_no_sheet_a_rank_and_a_modifier_are_asked_for(seat):
    await seat.refused("/soterion disguise hard +agility")
    await seat.do(":press Fill in")
    assert "Agility modifier" in await seat.refused("/fill Ann | 4")
    seen = await seat.do(":press Fill in", "/fill +2", dice=[7, 7, 7])
    assert verdict(seen) == (23, 23, "success")


async def test_a_score_with_no_difficulty_is_not_passed_over_in_silence(seat):
    assert "Cognizance 25 comes off any difficulty" in (await seat.do("/soterion cognizance 25")).text


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("backstab easy", "only General skills"),
        ("craft (pottery) easy", "only General skills"),
        ("rank14 easy dark", "rank 15"),
        ("cognizance easy dark", "rank 15"),
        ("disguise medium", "`average`"),
        ("jump long", "isn't a weapon skill"),
        ("cognizance behind", "isn't a weapon skill"),
        ("craft smithing hard", "`Craft (Smithing)`"),
        ("cog tn25", "`Cognizance`"),
        ("disgiuse easy", "`Disguise`"),
        ("rank5 difficulty 21", "`tn`"),
        ("spot vs", "who the other side is"),
        ("disguise agility easy", "`+Agility`"),
        ("disguise swim easy", "one skill"),
        ("health agility easy", "one attribute"),
        ("easy tn15", "more than one difficulty"),
        ("easy hard", "Choose one"),
        ("rank5 rank6", "twice"),
        ("health resist 4", "needs a target"),
        ("rank5 harder 2", "needs a target"),
        ("tn21+2", "harder 2"),
        ("4d8 easy", "3d8"),
        ("21", "`tn21`"),
    ],
)
async def test_refusal(seat, words, advice):
    await seat.do(WREN)
    assert advice in await seat.refused(f"/soterion {words}")


@pytest.mark.parametrize(
    ("scope", "helped"),
    [
        ("all rolls", ["Swim tn9", "Swim tn9 +agility", "Agility tn9", "Health tn9"]),
        ("Swim checks", ["Swim tn9", "Swim tn9 +agility"]),
        ("Agility checks", ["Swim tn9 +agility", "Agility tn9"]),
        ("attacks", []),
    ],
)
async def test_a_traits_bonus_reaches_every_roll_in_its_scope_and_no_other(seat, scope, helped):
    async def totals():
        rolls = ["Swim tn9", "Swim tn9 +agility", "Agility tn9", "Health tn9"]
        return {roll: (await seat.do(f"/soterion {roll}", dice=[3, 3, 3])).result["total"] for roll in rolls}

    await seat.do(WREN)
    before = await totals()
    await seat.do(f"/sheet set stats:trait Gifted = +3 on {scope}")
    assert await totals() == {roll: total + 3 * (roll in helped) for roll, total in before.items()}


@pytest.mark.parametrize(
    ("words", "dice", "headline"),
    [
        ("swim average", [5, 5, 5], "Wren succeeds at Swim by 3: 15 against 12"),
        ("swim average", [4, 4, 4], "Wren succeeds at Swim: 12 against 12"),
        ("agility hard", [3, 3, 4], "Wren fails at Agility by 2: 10 against 12"),
        ("agility easy", [2, 2, 2], "Wren fails at Agility: 6 against −6, but 2, 2, 2 always fails"),
        ("rank15 tn99 dark", [8] * 6, "succeeds: 48 against 84, and six 8s can't miss"),
    ],
)
async def test_a_headline_gives_the_margin_unless_the_dice_alone_decided(seat, words, dice, headline):
    assert headline in (await seat.do(WREN, f"/soterion {words}", dice=dice)).text


async def test_a_roll_that_misses_or_has_no_target_has_no_consequences(seat):
    await seat.do(WREN)
    for words in ("axe hard dmg 1d8", "swim", "craft"):
        result = (await seat.do(f"/soterion {words}", dice=[3, 3, 3])).result
        assert result.keys() == {"total", "target", "margin", "outcome"}
    assert (await seat.do("/sheet show")).result["health"] == 12


async def test_a_swimmer_who_fails_to_resist_takes_both_tolls(seat):
    await seat.do(WREN, "/soterion swim hard resist 5", dice=[3, 3, 3])
    sheet = (await seat.do("/sheet show")).result
    assert (sheet["hp"], sheet["health"]) == (15, 11)


async def test_plain_dice_take_no_rating_from_a_soterion_sheet(seat):
    await seat.do(WREN)
    assert "agility" in (await seat.refused("/soterion 1d20+agility")).lower()


async def test_a_modifier_alone_is_read_from_a_gms_npc(seat):
    seen = await seat.do("/gm claim", WREN, "/soterion tn9 +agility", dice=[3, 3, 3])
    assert seen.result["total"] == 9 + 2


async def test_a_recaps_best_roll_is_the_one_with_the_widest_margin(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", WREN, "/party join")
    for words, dice in (("swim hard", [7, 7, 7]), ("disguise easy", [4, 4, 4]), ("agility hard", [5, 5, 5])):
        await seat.do(f"/soterion {words}", dice=dice)
    recap = (await seat.do(":as gm", "/gm end session")).text
    assert [skill in recap for skill in ("Disguise", "Swim", "Agility")] == [True, True, False]


@pytest.mark.parametrize("secret", ["gm", "blind"])
async def test_a_secret_roll_does_its_harm_only_when_that_is_applied(seat, secret):
    await seat.do(":as gm", "/gm claim", ":as Ann", WREN, "/party join")
    await seat.do(":dice 3 3 3", f"/soterion swim hard resist 5 secret:{secret}")
    sheet = (await seat.do("/sheet show")).result
    assert (sheet["hp"], sheet["health"]) == (20, 12)
