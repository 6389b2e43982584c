"""A roll is read as its writer meant it, or refused. A label never swallows what would change it."""

import re

import pytest


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("3d10>=8!", [10, 2, 3, 9], 2),
        ("3d10!>=8", [10, 2, 3, 9], 2),
        ("3d10t8!", [10, 2, 3, 9], 2),
        ("3d10>=8!9+1", [9, 2, 3, 8], 3),
        ("3d10>=8e10", [10, 2, 3, 9], 2),
        ("3d10>=8ro1", [1, 2, 9, 8], 2),
        ("3d10>=8k2", [8, 9, 10], 2),
        ("4d10!>=9>=8", [9, 8, 1, 1, 8], 3),
        *[
            (f"d20{word}", [4, 17], 17)
            for word in ("优势", "優勢", " 优势", " adv", "adv", " Advantage", " with advantage")
        ],
        *[(f"1d20{word}", [4, 17], 4) for word in ("劣势", "劣勢", " dis", " disadv", " disadvantage")],
        ("2d20 adv", [4, 17], 17),
        ("d20优势+5 攻击", [4, 17], 22),
        *[
            (f"4d6{words}", [6, 1, 4, 3], 13)
            for words in (" drop lowest", " drop the lowest", " keep highest 3", "去最低", "取高3")
        ],
        ("4d6 drop lowest 2", [6, 1, 4, 3], 10),
        ("4d6 drop highest + 1", [6, 1, 4, 3], 9),
        ("2d20 keep lowest", [4, 17], 4),
    ],
)
async def test_dice_are_rolled_as_they_say(seat, expression, faces, total):
    assert (await seat.do(f"/roll {expression}", dice=faces)).result == {"total": total}


@pytest.mark.parametrize(
    "expression", ["3#d20", "3 # 1d20", "３＃ｄ２０", "d20; 2#d20", "1#d20; 2#d20 # arrows", "3#d20 arrows"]
)
async def test_a_count_before_a_hash_repeats_the_roll_after_it(seat, expression):
    rolled = await seat.do(f"/roll {expression}", dice=[4, 7, 9])
    assert [each["total"] for each in rolled.result["rolls"]] == [4, 7, 9]


@pytest.mark.parametrize("roll", ["7a10", "7", "7 dc2", "ww7", "DEX+Athletics", "敏捷+运动"])
async def test_checks_repeat_after_a_hash_too(seat, roll):
    await seat.do("/sheet new Mei game:d10 stats:DEX 4, Athletics 3")
    assert [each["pool"] for each in (await seat.do(f"/roll 2#{roll}")).result["rolls"]] == [7, 7]


@pytest.mark.parametrize("label", ["door", "2nd try", "3 orcs", "dfa", "开门"])
async def test_other_words_after_a_hash_are_a_label(seat, label):
    rolled = await seat.do(f"/roll 3#{label}")
    assert (rolled.result["pool"], label in rolled.text) == (3, True)


@pytest.mark.parametrize("label", ["disarm", "advance", "drop the rope", "keep watch", "half-orc", "去开门"])
async def test_a_label_may_start_like_an_option(seat, label):
    rolled = await seat.do(f"/roll d20 {label}", dice=[4])
    assert (rolled.result, label in rolled.text) == ({"total": 4}, True)


@pytest.mark.parametrize("dice", ["2d6+1 axe", "1d20+2 dc15 to hit", "3d10>=8 arrows"])
@pytest.mark.parametrize(
    "words",
    [
        "adv",
        "攻击优势",
        "劣勢",
        "drop lowest",
        "drop the worst",
        "exploding",
        "reroll ones",
        "halved",
        "取高",
    ],
)
async def test_words_that_would_change_the_roll_are_no_label(seat, dice, words):
    assert f"{words}`" in await seat.refused(f"/roll {dice} {words}")


@pytest.mark.parametrize("dice", ["2d6+1", "1d20+2 dc15"])
@pytest.mark.parametrize("words", ["攻击优势", "drop the worst", "exploding", "reroll ones", "halved"])
async def test_nor_are_they_straight_after_the_dice(seat, dice, words):
    assert f"{words}`" in await seat.refused(f"/roll {dice} {words}")


@pytest.mark.parametrize("words", ["加一百二十", "加五攻击", "减三点"])
async def test_nor_is_a_sum_in_chinese_numerals_that_cannot_be_read(seat, words):
    await seat.refused(f"/roll d20{words}")


@pytest.mark.parametrize("words", ["drop lowest", "keep highest", "keep the best", "取高"])
async def test_one_die_leaves_nothing_to_choose_from(seat, words):
    assert "`2d20" in await seat.refused(f"/roll 1d20+2 dc15 {words}")


@pytest.mark.parametrize("dice", ["1d20", "7d10", "1d20+2 dc15"])
@pytest.mark.parametrize("words", ["blind", "Secret", "spot, secretly", "gm", "hidden", "暗骰", "盲骰"])
async def test_words_that_ask_for_secrecy_are_no_label(seat, dice, words):
    refusal = await seat.refused(f"/roll {dice} {words}")
    assert "secret:blind" in refusal
    assert words in (await seat.do("/roll " + re.findall("`([^`]*)`", refusal)[-1])).public


@pytest.mark.parametrize("expression", ["+d20+1", "+1d20", "-d20", "2x +d20", "1d4; +d20", "2d6 adv"])
async def test_what_bots_read_differently_is_refused_with_forms_that_work(seat, expression):
    await seat.refused(f"/roll {expression}")
    offered = [button.label for button in seat.reply.message.controls]
    assert len(offered) == 2
    await seat.do(*(f"/roll {each}" for each in offered))
