import re
from dataclasses import dataclass

import pytest

from bot.dice import ScriptedDice, read_rolls, roll
from bot.text import LANGUAGES, Refusal, Text, word
from bot.text.markup import plain


@dataclass(frozen=True)
class Check:
    words: tuple[str, ...]
    label: str = ""

    def __str__(self):
        return " ".join(self.words)


class SmallGame:
    """Pools of d10s with a handful of words: just enough to have a notation."""

    def read(self, text):
        words = tuple(text.lower().split())
        if not all(
            re.fullmatch(r"[-+]?[0-9]+|dc[0-9]+|[0-9]+again|wp|climb|vs|开门", each) for each in words
        ):
            raise Refusal(Text("notation.unreadable", rest=text))
        return Check(tuple(each for each in words if each != "开门"), "开门" if "开门" in words else "")

    def continued(self, check, more):
        return Check(check.words + self.read(more).words)

    def disclosed(self, check):
        return check.words[0]

    def claims(self, text):
        return text.startswith("3d8 hard")

    def pool(self, count, sides):
        return str(count) if sides == 10 else None

    def keyword_in(self, label):
        return "wp" if "wp" in label.split() else None

    def rating(self, name):
        return {"dex": "DEX", "敏捷": "DEX", "com": "COM"}.get(name.lower())


class Table:
    game = SmallGame()

    def read(self, text, *saved):
        return read_rolls(text, self.game, *saved)

    def one(self, text, *saved):
        (only,) = self.read(text, *saved).each
        return only

    def roll(self, text, faces):
        dice = ScriptedDice(faces)
        rolled = roll(self.one(text).formula, dice)
        assert dice.faces == faces
        return rolled

    def refusal(self, text, *saved):
        with pytest.raises(Refusal) as caught:
            self._roll_all(text, saved)
        for language in LANGUAGES:
            word(caught.value.sentences, language)
        return caught.value

    def _roll_all(self, text, saved):
        for each in self.read(text, *saved).each:
            roll(each.formula, ScriptedDice([]))

    def say(self, phrase, language="en"):
        return plain(word(phrase, language))


@pytest.fixture
def table():
    return Table()
