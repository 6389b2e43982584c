import random
from collections import Counter

import pytest

from bot.dice import Dice, ScriptedDice, Term, faces, roller
from bot.dice.terms import summed
from bot.text import Refusal, Text


def test_words_that_would_favour_low_faces_are_thrown_away(monkeypatch):
    limit = 2**32 - 2**32 % 1000
    words = iter([limit, 2**32 - 1, limit - 1, 0])
    monkeypatch.setattr(
        roller.os,
        "urandom",
        lambda count: b"".join(next(words).to_bytes(4, "little") for _ in range(count // 4)),
    )
    assert Dice().throw(2, 1000) == [1000, 1]


@pytest.mark.parametrize("sides", [6, 10, 100, 300])
def test_faces_pass_a_chi_squared_test(monkeypatch, sides):
    monkeypatch.setattr(roller.os, "urandom", random.Random(sides).randbytes)
    seen = Counter(face for _ in range(300) for face in Dice().throw(333, sides))
    expected = 300 * 333 / sides
    chi_squared = sum((seen[face] - expected) ** 2 / expected for face in range(1, sides + 1))
    assert chi_squared < sides - 1 + 5 * (2 * (sides - 1)) ** 0.5


def test_scripted_faces_come_first_and_have_to_fit_the_die():
    scripted = ScriptedDice([6, 7])
    assert scripted.throw(1, 6) == [6]
    with pytest.raises(Refusal):
        scripted.throw(1, 6)


def test_a_long_throw_is_cut_short(table):
    assert table.say(faces([1] * 62)).endswith("1 1 and 2 more")


def test_terms_show_their_sum(table):
    terms = [Term("DEX", 4), Term(Text("dice.roll-gm"), -5), Term("", 0)]
    assert table.say(summed(terms), "zh-CN") == "DEX 4 − 暗骰 5 + 0 = −1"
    assert table.say(summed(terms[:1])) == "DEX 4"
