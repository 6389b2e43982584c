"""The words of an attack, in both languages."""

import pytest

from bot.games.d10.syntax import D10Notation, declare
from bot.text import Refusal

read = D10Notation().read


@pytest.mark.parametrize(
    ("english", "chinese", "figures", "flags"),
    [
        ("4L", "武器伤害4L", {"weapon": 4}, "lethal"),
        ("weapon 12b", "武器12冲击", {"weapon": 12}, "bashing"),
        ("3A pierce 1", "3A，破甲1", {"weapon": 3, "pierce": 1}, "aggravated"),
        ("high-speed 2 magic-pierce 3", "高速2破魔3", {"high-speed": 2, "magic-pierce": 3}, ""),
        ("charge 3 all-out coup", "冲锋3全力一击致命攻击", {"charge": 3}, "all-out coup"),
        ("power 4 area mental", "威力值4范围精神", {"power": 4}, "area mental"),
        ("slashing silver short-burst", "挥砍 银 短点射", {}, "slashing silver short-burst"),
        ("long-burst", "长点射", {}, "long-burst"),
        ("full-auto force", "连射力场", {}, "full-auto force"),
        ("+2 force", "+2力场", {}, ""),
    ],
)
def test_each_word_means_the_same_in_either_language_and_reads_back(english, chinese, figures, flags):
    for text in (f"7 {english}", f"7 {chinese}"):
        declared = declare((roll := read(text)).check)
        assert (declared.dice, declared.figures, declared.flags) == (7, figures, set(flags.split()))
        assert read(str(roll)) == roll


@pytest.mark.parametrize("text", ["7 4L bashing", "7 4L 3L", "7 short-burst full-auto", "7 pierce", "4L"])
def test_words_that_clash_or_fall_short_are_refused(text):
    with pytest.raises(Refusal):
        read(text)


def test_a_charge_over_narrow_ground_is_still_a_balance_roll():
    assert declare(read("balance charge").check).conditions == ("double-move",)
