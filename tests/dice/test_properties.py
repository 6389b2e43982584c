"""Seeded mixtures of everything that the notation has, sense and nonsense alike."""

import random

import pytest

from bot.dice import Dice, Plain, Term, roll, with_ratings, working
from bot.text import LANGUAGES, Refusal, word

DICE = ["d20", "1d20", "2d6", "4d6", "7d10", "3dF", "d%", "(1+2)d6", "(2d4+1)", "+d20", "-1d4", "6", "1.5*d6"]
CHANGES_THE_ROLL = [
    "adv", "dis", "advantage", "优势", "劣勢", "drop lowest", "keep highest 2", "取高", "kh", "kl1", "k3", "dl1", "d1",
    "ro1", "r2", "rr<3", "e5", "ie6", "mi2", "t4", "dc4", "tn15", "vs 15", "难度3", "harder 1", "+2", "-1", "*2",
    "x3", "+1d4", "explode", "reroll", "blind", "secret", "暗骰",
]  # fmt: skip
OTHERS = [
    "!", "!5", ">=5", ">=9", ">8", "<=3", "<=60", "=4", "/2", "*1.5", "+DEX", "[fire]", "torch", "开门", ",", ":", "3",
    "1d8", "; 2d6", "; 3#d4", "# why", "(", ")", "wp", "kill",
]  # fmt: skip


def expressions(seed, count=1500):
    chance = random.Random(seed)
    for _ in range(count):
        words = chance.choices(CHANGES_THE_ROLL + OTHERS, k=chance.randint(0, 4))
        start = chance.choice(["", "", "", "2x ", ".r ", "2#"]) + chance.choice(DICE)
        yield start + "".join(chance.choice(["", " ", " "]) + each for each in words)


def outcomes(table, kind):
    for text in expressions(seed=1):
        try:
            outcome = table.read(text)
        except Refusal as refusal:
            outcome = refusal
        if isinstance(outcome, Refusal) == (kind == "refused"):
            yield text, outcome


def test_a_tree_prints_back_to_itself(table):
    read = list(outcomes(table, "read"))
    assert len(read) > 400
    assert [text for text, rolls in read if table.read(str(rolls)) != rolls] == []


def test_every_reading_can_be_rolled_and_every_refusal_worded(table):
    offered = 0
    for _, refusal in outcomes(table, "refused"):
        assert all(word(refusal.sentences, language) for language in LANGUAGES)
        for reading in refusal.readings:
            offered += 1
            for each in table.read(reading.text).each:
                if isinstance(each, Plain):
                    formula = with_ratings(each.formula, lambda name: Term(name, 2))
                    assert word(working(roll(formula, Dice())), "en")
    assert offered > 400


@pytest.mark.parametrize("words", CHANGES_THE_ROLL)
@pytest.mark.parametrize("form", ["4d6 {}", "1d20+5 torch {}", "d20 dc9 door {} now", "2d6 ! {}", "2d6, {}"])
def test_no_word_of_the_notation_ends_up_in_a_label(table, form, words):
    try:
        label = table.one(form.format(words)).label
    except Refusal:
        label = ""
    assert words not in label
