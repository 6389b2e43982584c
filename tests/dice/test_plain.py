import pytest

from bot.dice import ScriptedDice, Target, Term, headline, roll, small_print, with_ratings, working
from tests.support.refused_dice import REFUSED_DICE


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("d20", [7], 7),
        ("2 d 6", [1, 2], 3),
        ("d%", [100], 100),
        ("4dF", [-1, 0, 1, 1], 1),
        ("1d6 × 2 − 3", [4], 5),
        ("１ｄ６＋２", [4], 6),
        ("(1d6+1)*2/3", [4], 3),
        ("-1d6/4", [5], -2),
        ("1d6+1d4*2", [1, 4], 9),
        ("10-(1d6-1d4)", [6, 1], 5),
        ("2d6 [fire] + 1【100%】", [1, 2], 4),
        ("4d6k3", [6, 1, 4, 3], 13),
        ("4d6d1", [6, 1, 4, 3], 13),
        ("2d20kh", [3, 17], 17),
        ("2d20kl1", [3, 17], 3),
        ("3d6dh1", [6, 2, 3], 5),
        ("5d6dl1dh1", [1, 6, 2, 3, 4], 9),
        ("2d6kh9", [1, 2], 3),
        ("2d6dl9", [1, 2], 0),
        ("2d6!", [6, 1, 6, 2], 15),
        ("2d6e6", [6, 1, 2], 9),
        ("2d10!9", [9, 10, 1, 9, 2], 31),
        ("2d6!kh1", [6, 1, 2], 6),
        ("2d6ro1", [1, 4, 1], 5),
        ("1d6rr<3", [2, 1, 3], 3),
        ("1d6rr<=3", [3, 4], 4),
        ("1d6ro>4", [5, 6], 6),
        ("1d6rr>=5", [5, 4], 4),
        ("3d6mi2ma5", [1, 3, 6], 10),
        ("1d20>=15", [18], 1),
        ("3d10t8", [7, 8, 10], 2),
        ("3d10 >= 8", [7, 8, 10], 2),
        ("2d10>=8+1", [8, 1], 2),
        ("1+2d10>=8", [8, 1], 2),
        ("2d10>=8 + 2d6>=5", [8, 1, 5, 6], 3),
        ("1d20+5 two-handed swing", [1], 6),
        ("2d10+0", [9, 9], 18),
        ("2d20khro1", [1, 4, 9], 9),
        ("3d10>=8!", [10, 2, 3, 9], 2),
        ("4d10!>=9>=8", [9, 8, 1, 2, 3], 2),
        ("2d10!>=8", [8, 10, 5], 2),
        ("3d10 t8 ie10", [10, 2, 3, 9], 2),
        ("4d6 k3", [6, 1, 4, 3], 13),
        ("4d6 drop lowest", [6, 1, 4, 3], 13),
        ("4d6+1 keep the highest 2", [6, 1, 4, 3], 11),
        ("4d6去掉最低", [6, 1, 4, 3], 13),
        ("d20 adv", [4, 17], 17),
        ("d20优势+1", [4, 17], 18),
        ("d20劣勢", [4, 17], 4),
        ("1d20+1d4 with advantage", [4, 17, 2], 19),
        ("1d20+5 dc15 dis", [4, 17], 9),
        ("3d6x5", [1, 2, 3], 30),
        ("2d6*1.5", [3, 4], 10),
        ("1.5*1d6", [3], 4),
        ("1d6/1.5", [5], 3),
        ("(1+2)d6", [1, 2, 3], 6),
        ("1d20+-5", [12], 7),
        (".r 2d6", [1, 2], 3),
        ("。rd20", [7], 7),
        ("!roll d20", [7], 7),
        ("3d6x1.5", [1, 2, 4], 10),
        ("--1d6", [4], 4),
        ("4d6dl1kl2", [6, 1, 4, 3], 7),
        ("4d6kh3dh1dl1", [6, 1, 4, 3], 4),
        ("2d6ro1!", [1, 2, 6, 1, 3], 11),
        ("2d6!ma4", [6, 1, 5], 9),
        ("3d6mi5t5", [1, 2, 3], 3),
        ("2d20 adv", [4, 17], 17),
        ("4d6 drop highest 2", [6, 1, 4, 3], 4),
        ("4d6 keep lowest", [6, 1, 4, 3], 1),
        ("1d4+4d6 drop lowest", [1, 6, 2, 4, 3], 14),
        ("2d6ro>=0", [1, 2, 3, 4], 7),
        ("4d10!>=9>=6", [9, 6, 1, 2, 3], 2),
        ("4d10!>=9t3", [9, 3, 1, 2, 2], 2),
    ],
)
def test_totals(table, expression, faces, total):
    assert table.roll(expression, faces).total == total


@pytest.mark.parametrize(
    "target", ["dc15", "DC 15", "dc=15", "tn15", ">=15", "难度15", "難度15", "vs 15", "vs AC 15"]
)
@pytest.mark.parametrize("formula", ["1d20+5", "5+1d20", "d20 adv", "2d6", "1d20+1d4"])
def test_a_target_is_for_the_total(table, formula, target):
    assert table.one(f"{formula} {target}").target == Target(15)


@pytest.mark.parametrize(
    ("expression", "meaning"),
    [
        ("1d20 dc15 +2", "1d20+2 tn15"),
        ("1d20 dc15 +2 harder 1 to hit", "1d20+2 tn16 to hit"),
        ("1d20 dc15 easier 3 - 1", "1d20-1 tn12"),
        ("1d100 <= 60 harder 10", "1d100<=50"),
        ("10d10>=8>=3", "10d10>=8 tn3"),
        ("1d100 <= 60 easier 10", "1d100<=70"),
        ("1d100 <= 10 harder 10", "1d100<=0"),
        ("1d20 dc2 easier 2", "1d20 tn0"),
        ("1d20 dc2 easier 5", "1d20 tn0 easier 3"),
        ("2d6<=6", "2d6<=6"),
        ("1d4+2d6>=6", "1d4+2d6 tn6"),
    ],
)
def test_after_a_target_signs_change_the_roll_and_harder_the_target(table, expression, meaning):
    assert str(table.one(expression)) == meaning


@pytest.mark.parametrize(
    ("expression", "label"),
    [
        ("1d20+6 dex save", "dex save"),
        ("2d6 ! torch", "torch"),
        ("2d6, torch", "torch"),
        ("2d6 kill shot", "kill shot"),
        ("2d6 disarm", "disarm"),
        ("2d6 xp", "xp"),
        ("5d10,", ""),
        ("5d10>=8torch", "torch"),
        ("d20攻击", "攻击"),
        ("1d20 dc15 (poison)", "(poison)"),
    ],
)
def test_words_after_the_dice_are_a_label(table, expression, label):
    plain = table.one(expression)
    assert plain.label == label
    assert expression.startswith(str(plain.formula))
    assert "!" not in str(plain.formula)


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        *REFUSED_DICE,
        ("1d6+1.5", "whole number"),
        ("(1d4)d6", "numbers only"),
        ("1d10+luck", "luck"),
        ("1d10+DEX", "sheet"),
        ("1d20foo", "foo"),
        ("d20 adv dis", "twice"),
        ("1d100<=10 harder 11", "0"),
        ("1.5/1d6", "1.5"),
        ("(2)3d6", "(2)3d6"),
        ("-(" * 21 + "1d6" + ")" * 21, "20"),
        ("(1+" * 21 + "1d6" + ")" * 21, "20"),
        ("(" * 21 + "1d6" + "+1)" * 21, "20"),
    ],
)
def test_refusals_say_what_to_type(table, expression, advice):
    assert advice in table.say(table.refusal(expression).sentences)


@pytest.mark.parametrize(
    ("expression", "readings"),
    [
        ("+d20+1", ["2d20kh1+1", "d20+1"]),
        ("-d20", ["2d20kl1", "-1d20"]),
        ("2d20 d1", ["2d20dl1", "2d20 # d1"]),
        ("1d20+4, 1d8", ["1d20+4; 1d8", "1d20+4+1d8", "1d20+4 # 1d8"]),
        ("6 3d6", ["6x 3d6", "6+3d6", "6 # 3d6"]),
        ("4d6kh3 x6", ["6x 4d6kh3", "4d6kh3*6", "4d6kh3 # x6"]),
        ("1d20 attack +5", ["1d20+5 attack", "1d20 # attack +5"]),
        ("d20 攻击优势", ["2d20kh1 攻击", "d20 # 攻击优势"]),
        ("2d6 reroll 1s", ["2d6ro1", "2d6rr1", "2d6 # reroll 1s"]),
        ("2d6 tn9!", ["2d6! tn9", "2d6 tn9 # !"]),
        ("2d6 adv", ["2d6kh1", "3d6kh2"]),
        ("1d6+1d8 adv", ["2d6kh1+1d8", "1d6+2d8kh1"]),
        ("1d20>=15+2", ["1d20+2 tn15", "1d20t15+2"]),
        ("1d100<60", ["1d100<=60", "1d100<=59"]),
        ("5d6<=2", ["(5d6)<=2"]),
        ("10d10!>=8>=3", ["10d10!>=8 tn3", "10d10!8>=3"]),
        ("7d10+2 dc4", ["9 dc4", "7d10+2 tn4"]),
        ("attack 1d20+5", ["1d20+5 # attack"]),
        ("7#climb", ["7x climb", "7 # climb"]),
        ("1d4; 2x 8d10e8+1 fire # ouch", ["1d4; 2x 8d10!8+1 fire # ouch", "1d4; 2x 8d10!+1 fire # ouch"]),
        ("2d6 d4; 1d8", ["2d6; d4; 1d8", "2d6+d4; 1d8", "2d6; 1d8 # d4"]),
        ("1d20 tn15+2", ["1d20 tn15 +2", "1d20 tn15 harder 2"]),
        ("1d20 tn15-2 to hit", ["1d20 tn15 -2 to hit", "1d20 tn15 easier 2 to hit"]),
        ("1d100<=60+5", ["1d100 <=60 +5", "1d100 <=60 easier 5"]),
        ("1d100<=60-5", ["1d100 <=60 -5", "1d100 <=60 harder 5"]),
        ("7d10-2 dc4 climb", ["5 dc4 climb", "7d10-2 tn4 climb"]),
        ("7d10 dc8", ["7 dc8", "7d10 tn8"]),
        ("4d10!>=9>=5", ["4d10!>=9 tn5", "4d10!9>=5"]),
        ("2d6r<3", ["2d6ro<3", "2d6rr<3"]),
    ],
)
def test_what_could_mean_two_things_is_refused_with_both(table, expression, readings):
    assert [reading.text for reading in table.refusal(expression).readings] == readings


@pytest.mark.parametrize(
    "expression",
    [
        "1000d6",
        "1d1000000",
        "30x 1d6",
        "(" * 20 + "1d6" + ")" * 20,
        "1d6+999999999",
        "-" * 490 + "1d6",
        "1d6" + "+1" * 248,
        "d6" + "+d6" * 166,
    ],
    ids=lambda expression: expression[:12],
)
def test_the_limits_themselves_are_allowed(table, expression):
    for plain in table.read(expression).each:
        assert "d" in table.say(working(roll(plain.formula, ScriptedDice([]))))


def test_the_working_strikes_out_what_does_not_count(table):
    shown = working(table.roll("(4d6kh3+2)*1.5-1d4 [fire]", [6, 1, 4, 3, 2]))
    assert table.say(shown) == "(4d6kh3 (3 4 6, not ~1~) + 2) × 1.5 − 1d4 (2) [fire]"


@pytest.mark.parametrize(
    ("expression", "faces", "english", "chinese"),
    [
        ("2d6", [3, 4], "Mei rolls 7", "Mei 掷出 7"),
        ("2d6>=8", [3, 4], "Mei fails: 7 against 8", "Mei 失败：7，目标 8"),
        ("1d100<=60", [60], "Mei succeeds: 60 against 60 or under", "Mei 成功：60，目标 60 或以下"),
    ],
)
def test_headlines(table, expression, faces, english, chinese):
    said = headline("Mei", table.roll(expression, faces), table.one(expression).target)
    assert (table.say(said), table.say(said, "zh-CN")) == (english, chinese)


def test_counted_dice_say_so_where_a_total_was_possible(table):
    assert table.say(headline("Mei", table.roll("2d6>=6", [6, 1]), None)) == "Mei rolls 1 success"
    assert "2d6 tn6" in table.say(small_print(table.one("2d6>=6")))
    assert small_print(table.one("10d10>=8")) is None


def test_ratings_are_looked_up_when_the_dice_are_rolled(table):
    formula = table.one("1d10+敏捷+com").formula
    rolled = roll(
        with_ratings(formula, lambda name: Term(name, {"DEX": 4, "COM": 3}[name])), ScriptedDice([5])
    )
    assert (rolled.total, table.say(working(rolled))) == (12, "1d10 (5) + DEX 4 + COM 3")
