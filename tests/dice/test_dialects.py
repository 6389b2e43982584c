"""What people bring from other bots, and plain speech."""

import pytest

from bot.dice import complete_any_roll, read_amounts
from bot.notation.selectors import read_duration


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("[[1d20+5]]", "1d20+5"),
        ("`1d20+5`", "1d20+5"),
        ("roll 2d6", "2d6"),
        ("&2d6", "2d6"),
        ("rd20", "d20"),
        ("(Attack) 1d20+5", "1d20+5 Attack"),
        ("1d20 // attack", "1d20 attack"),
        ("!rr 3 1d20", "3x 1d20"),
        ("!rrr 3 1d20 15", "3x 1d20 tn15"),
        ("repeat(4d6k3, 6)", "6x 4d6k3"),
        ("x3 2d6", "3x 2d6"),
        ("4d6 6 times", "6x 4d6"),
        ("4d6pl1", "4d6dl1"),
        ("4d6 - L + 2", "4d6dl+2"),
        ("4d6q2", "4d6kl2"),
        ("4d6min3", "4d6mi3"),
        ("4d6 ir2", "4d6rr<=2"),
        ("2d6 e", "2d6!"),
        ("adv 1d20+5", "2d20kh1+5"),
        ("4d6 best 3", "4d6kh3"),
        ("d20 plus 5 at least 15", "d20+5 tn15"),
        ("d20 ac15", "d20 tn15"),
        ("擲骰 2d6", "2d6"),
        ("三次 两个d6加3", "3x 2d6+3"),
        ("2d6三次", "3x 2d6"),
        ("2顆六面骰", "2d6"),
        ("2d20取小", "2d20kl1"),
        ("4d6取最高3个", "4d6kh3"),
        ("4d6去掉1個最低", "4d6dl1"),
        ("2d6除以2", "2d6/2"),
        ("1d100 不超過60", "1d100<=60"),
        ("2d6加3 傷害", "2d6+3 傷害"),
        ("d20 目标值15", "d20 目标值15"),
        ("d20 難度15", "d20 目標值15"),
        ("1d10+敏捷", "1d10+敏捷"),
        ("spend 2 arrows 1d20+1", "1d20+1 spend 2 arrows"),
    ],
)
def test_what_can_mean_only_one_thing_is_rolled(table, typed, meant):
    assert str(table.read(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("D66", ["d6*10+d6", "1d66"]),
        ("5d10x10", ["5d10*10", "5d10!"]),
        (".rd+5", ["d100+5", "d20+5"]),
        (".ra 侦查 50", ["1d100<=50 侦查"]),
        ("2B6>=4", ["2d6t4"]),
        ("2d20h1", ["2d20kh1"]),
        ("10d10cs>=8", ["10d10t8"]),
        ("{1d20,1d20}kh1", ["2d20kh1"]),
        ("d20+5 a", ["d20+5 adv", "d20+5 # a"]),
        ("3d6爆炸", ["3d6!", "3d6 # 爆炸"]),
        ("2d6 and 1d8", ["2d6; 1d8", "2d6+1d8", "2d6 # and 1d8"]),
        ("d20 target 2", ["d20 tn2", "d20 # target 2"]),
        ("d20 pl1", ["d20 # pl1"]),
        ("2d6/2 round up", ["2d6/2 # round up"]),
        ("2d20 d1 spend 1 gold", ["2d20dl1 spend 1 gold", "2d20 spend 1 gold # d1"]),
    ],
)
def test_what_bots_disagree_about_is_asked(table, typed, readings):
    assert [each.text for each in table.refusal(typed).readings] == readings


@pytest.mark.parametrize(
    "typed",
    ["/gmroll 2d6", "/gr 2d6", "/w gm 2d6", "/br 2d6", "p 2d6", "2d6 p", "!r 2d6 -h", "S2d6", "2d6 私骰"],
)
def test_another_bots_hidden_roll_is_never_made_in_public(table, typed):
    first = table.refusal(typed).readings[0]
    assert (first.text, first.options[0][0]) == ("2d6", "secret")


@pytest.mark.parametrize(
    "label",
    [
        "please don't miss",
        "dex save",
        "best friend",
        "hit and run",
        "at the door",
        "加油",
        "第三次",
        "最后一次",
        "爆炸伤害",
        "和平",
    ],
)
def test_ordinary_words_stay_a_label(table, label):
    assert table.one(f"1d20+6 {label}").label == label


def test_a_macros_cost_is_paid_for_each_repeat(table):
    rolls = table.read("3x shot +1 spend 1 psi", {"shot": "1d20 spend 2 arrows"})
    assert rolls.costs == [(6, "arrows"), (3, "psi")]


@pytest.mark.parametrize(
    ("typed", "amounts"),
    [
        ("3 points of fire damage", [("3", ("fire",))]),
        ("兩點嚴重傷害", [("2", ("嚴重",))]),
        ("严重2", [("2", ("严重",))]),
        ("lethal 1d6+1", [("1d6+1", ("lethal",))]),
        ("2 lethal and 1 bashing", [("2", ("lethal",)), ("1", ("bashing",))]),
    ],
)
def test_amounts_as_they_are_said(typed, amounts):
    assert [(str(formula), words) for formula, words in read_amounts(typed)] == amounts


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("十二小時", 720),
        ("三十分钟", 30),
        ("一个半小时", 90),
        ("半天", 720),
        ("half an hour", 30),
        ("a day", 1440),
        ("一晚", 480),
    ],
)
def test_durations_as_they_are_said(typed, minutes):
    assert read_duration(typed) == minutes


@pytest.mark.parametrize(
    ("typed", "language", "counter", "offered"),
    [
        ("4d6 dr", "en", "arrows", "4d6 drop lowest"),
        ("d20 优", "zh-CN", "箭", "d20 优势"),
        ("d20 優", "zh-CN", "箭", "d20 優勢"),
        ("bow sp", "en", "arrows", "bow spend 1 arrows"),
        ("弓 消", "zh-CN", "箭", "弓 消耗1箭"),
    ],
)
def test_autocomplete_follows_the_script(typed, language, counter, offered):
    assert offered in [each.text for each in complete_any_roll(typed, language, [counter])]


@pytest.mark.parametrize("typed", [".wh7", ".wwh 7"])
def test_another_bots_hidden_pool_is_never_rolled_in_public(table, typed):
    assert "`secret`" in table.say(table.refusal(typed).sentences)
