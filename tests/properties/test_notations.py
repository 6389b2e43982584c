"""Seeded mixtures of each game's real words, with plain dice and other bots' habits among them."""

import random
from functools import cache

import pytest

from bot.dice import Plain, read_rolls
from bot.games.d10.syntax import D10Notation
from bot.games.d10.syntax.vocabulary import vocabulary as d10_words
from bot.games.soterion.syntax import SoterionNotation
from bot.games.soterion.syntax.vocabulary import vocabulary as soterion_words
from bot.notation.lexicon import in_script_of, phrase_key
from bot.text import LANGUAGES, Refusal, word

GAMES = {
    "d10": (
        D10Notation(),
        d10_words,
        ["7", "DEX+Athletics", "敏捷+運動", "8a10", "ww8", "climb", "7d10", "2d6"],
    ),
    "soterion": (
        SoterionNotation(),
        soterion_words,
        ["spot", "3d8", "axe", "弓", "體質 困難", "rank5", "check", "1d20"],
    ),
}
OTHERS = [
    "+2", "-1", "3", "dc4", "tn15", "2d6", "dmg 1d8", "resist 4", "vs Bandit spot", "vs 5", "spend 1 arrows", "消耗1箭",
    "開門", "door", "stelth", ",", "; d20", "# why", "3次", "plus 2", "取大", "adv", "blind", "(Axes)",
]  # fmt: skip
WORDS_THAT_CHANGE_NOTHING = {"SMALL", "UNIT", "DICE"}

each_game = pytest.mark.parametrize("game", GAMES)


def outcome(game, text):
    try:
        return read_rolls(text, GAMES[game][0])
    except Refusal as refusal:
        return refusal


@cache
def outcomes(game):
    _, vocabulary, starts = GAMES[game]
    chance, found = random.Random(1), {}
    for _ in range(1200):
        words = [
            chance.choice(chance.choice([OTHERS, OTHERS, vocabulary().spellings]))
            for _ in range(chance.randint(0, 3))
        ]
        text = chance.choice(["", "", "2x ", ".r ", "2#"]) + " ".join([chance.choice(starts), *words])
        found[text] = outcome(game, text)
    return found


@each_game
def test_a_tree_prints_back_to_itself(game):
    read = {text: rolls for text, rolls in outcomes(game).items() if not isinstance(rolls, Refusal)}
    assert len(read) > 200
    assert [text for text, rolls in read.items() if outcome(game, str(rolls)) != rolls] == []


@each_game
def test_every_reading_can_be_read_and_every_refusal_worded(game):
    refusals = [each for each in outcomes(game).values() if isinstance(each, Refusal)]
    assert all(word(each.sentences, language) for each in refusals for language in LANGUAGES)
    readings = [reading.text for each in refusals for reading in each.readings]
    assert len(readings) > 200
    assert [text for text in readings if isinstance(outcome(game, text), Refusal)] == []


@each_game
def test_no_word_of_a_game_slips_into_a_checks_label(game):
    _, vocabulary, starts = GAMES[game]
    swallowed = []
    for spelling in vocabulary().spellings:
        if {
            each.terminal for each in vocabulary().meanings(phrase_key(spelling))
        } & WORDS_THAT_CHANGE_NOTHING:
            continue
        # A task's condition, such as `door`, changes nothing without the task, so there it may be part of a reason.
        homes = [each.among for each in vocabulary().meanings(phrase_key(spelling))]
        start = f"{starts[3]} {homes[0] if all(homes) else ''}" if game == "d10" else starts[1]
        for typed in {spelling, in_script_of("體", spelling)}:
            rolls = outcome(game, f"{start} 開門 {typed}")
            if not isinstance(rolls, Refusal) and typed in rolls.label:
                swallowed.append(typed)
    assert swallowed == []


@pytest.mark.parametrize(
    "words", ["wp", "爆意志", "9again", "9加骰", "nospec", "weapon 2", "halve", "spend arrows"]
)
def test_no_word_that_changes_a_pool_slips_into_the_label_of_bare_dice(words):
    rolls = outcome("d10", f"7d10 door {words}")
    assert isinstance(rolls, Refusal) or not isinstance(rolls.each[0], Plain)


@each_game
def test_every_chinese_word_means_the_same_in_traditional_characters(game):
    vocabulary = GAMES[game][1]()
    for spelling in vocabulary.spellings:
        assert vocabulary.find(in_script_of("體", spelling)) == vocabulary.find(spelling)


@pytest.mark.parametrize("cost", ["spend 1 willpower", "消耗1点意志力"])
def test_spending_willpower_is_no_counters_cost(cost):
    assert outcome("d10", f"7 {cost}") == outcome("d10", "7 wp")
