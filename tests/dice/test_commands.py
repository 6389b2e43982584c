import pytest

from bot.dice import Plain, read_amounts, read_formula
from bot.text import Refusal

MACROS = {
    "fireball": "8d6+1 # boom",
    "hit": "1d20+5 dc15 sword",
    "stats": "6x 4d6kh3",
    "both": "1d20; 1d8",
    "luck": "7d10",
    "big swing": "sabre +1",
}
WEAPONS = {"sabre": "5 9again"}


@pytest.mark.parametrize(
    ("expression", "meaning"),
    [
        ("2x 1d4; 2 dc1; # all of it", "2x 1d4; 2 dc1 # all of it"),
        ("3#d20", "3x d20"),
        ("1d4；２＃7 dc1 ＃ 门（北）", "1d4; 2x 7 dc1 # 门（北）"),
        (".r3#d20+1 # why", "3x d20+1 # why"),
        ("7#the door", "7 # the door"),
        ("7 # climb", "7 # climb"),
        ("7 开门; 1d4", "7; 1d4 # 开门"),
        ("!climb", "climb"),
        ("7d10 dc4 wp", "7 dc4 wp"),
        ("7d10 dc7", "7 dc7"),
        ("3 # d20", "3x d20"),
        ("7d10 9again", "7 9again"),
        ("7d10 vs 5", "7 vs 5"),
        ("1d20 # it’s +20 feet up; really", "1d20 # it’s +20 feet up; really"),
    ],
)
def test_the_outline(table, expression, meaning):
    assert str(table.read(expression)) == meaning


def test_a_game_may_claim_dice(table):
    assert isinstance(table.one("3d8 easy"), Plain)
    assert "can't read" in table.say(table.refusal("3d8 hard").sentences)


def test_bare_dice_are_a_pool_only_where_pools_are_played(table):
    rolls = table.read("2x 2d10 for luck; 1d10; 2d10+0")
    summed, (as_sum,) = rolls.with_bare_dice(table.game, as_pools=False)
    pooled, (as_pool,) = rolls.with_bare_dice(table.game, as_pools=True)
    assert (summed, table.say(as_sum)) == (rolls, "Read as a sum. To count successes, type 2")
    assert str(pooled) == "2x 2; 1d10; 2d10+0 # for luck"
    assert table.say(as_pool) == "Read as a pool of 2. To add the dice up, type 2d10+0"


def test_a_pools_label_keeps_no_word_of_the_game(table):
    assert "might be part of the roll" in table.say(table.refusal("7d10 door wp").sentences)


@pytest.mark.parametrize(
    ("expression", "meaning"),
    [
        ("fireball *2 # again", "(8d6+1)*2 # boom, again"),
        ("hit +1d4", "1d20+5+1d4 tn15 # sword"),
        ("luck /2", "7d10/2"),
        ("fireball /2", "(8d6+1)/2 # boom"),
        ("HIT adv harder 2", "2d20kh1+5 tn17 # sword"),
        ("2x stats", "12x 4d6kh3"),
        ("2x both", "2x 1d20; 2x 1d8"),
        ("luck dc4", "7 dc4"),
        ("big-swing dc3; sabre", "5 9again +1 dc3; 5 9again"),
    ],
)
def test_saved_rolls_stand_in_with_more_words(table, expression, meaning):
    assert str(table.read(expression, MACROS, WEAPONS)) == meaning


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        ("both +1", "several rolls"),
        ("6x stats", "30"),
        ("hit +1 dc3", "target already"),
        ("both spend 1 arrows", "several rolls"),
    ],
)
def test_saved_rolls_that_do_not_fit(table, expression, advice):
    assert advice in table.say(table.refusal(expression, MACROS).sentences)


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("1d20+3>=17", "1d20+3"),
        ("1d20+2 poison save", "1d20+2"),
        ("2x 1d6 [venom]+1 vs 4; 7 dc4 # trap", "2x 1d6+1; 7"),
        ("5d6!t5", "5d6!"),
        ("5d6>=5", "5d6"),
        ("(2d6t5+2d8t7)*2 spend 1 arrows", "(2d6+2d8)*2"),
        ("1d100<=35", "1d100"),
    ],
)
def test_a_secret_request_shows_only_what_to_roll(table, expression, shown):
    assert table.read(expression).disclosed(table.game) == shown


@pytest.mark.parametrize(
    ("expression", "text", "kinds"),
    [
        ("1d20 blind", "1d20", ["blind"]),
        ("1d20+2 暗骰", "1d20+2", ["gm", "blind"]),
        ("7 dc4 secretly", "7 dc4", ["gm", "blind"]),
        (".rh d20", "d20", ["gm", "blind"]),
        ("/br d20", "d20", ["blind"]),
        ("1d20 secret:blind", "1d20", ["blind"]),
        ("1d20 # Secret : gm", "1d20", ["gm"]),
    ],
)
def test_a_wish_for_secrecy_is_offered_the_option(table, expression, text, kinds):
    refusal = table.refusal(expression)
    assert "`secret`" in table.say(refusal.sentences)
    offered = [(reading.text, *reading.options) for reading in refusal.readings if reading.options]
    assert offered == [(text, ("secret", kind)) for kind in kinds]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("2d8+3 Non-lethal", [("2d8+3", "non-lethal")]),
        ("3B 2L, 1d4A", [("3", "b"), ("2", "l"), ("1d4", "a")]),
        ("6L slashing silver", [("6", "l", "slashing", "silver")]),
        ("２严重1冲击", [("2", "严重"), ("1", "冲击")]),
        ("4d6kh3*1.5", [("4d6kh3*1.5",)]),
        ("all", [("None",)]),
        ("全部严重", [("None", "严重")]),
    ],
)
def test_amounts(text, amounts):
    assert [(str(formula), *words) for formula, words in read_amounts(text)] == amounts


@pytest.mark.parametrize("text", ["", "lots", "3 2", "600d6 B 600d6 L", "1d6/0"])
def test_what_is_no_amount(text):
    with pytest.raises(Refusal):
        read_amounts(text)


@pytest.mark.parametrize("text", ["all", "1d6 fire", "1d6, 2"])
def test_a_weapons_damage_is_one_formula_and_no_more(text):
    with pytest.raises(Refusal):
        read_formula(text)


def test_a_doubtful_amount_among_several_offers_no_reading_that_would_drop_the_others():
    with pytest.raises(Refusal) as caught:
        read_amounts("2d6>=7 lethal, 1 bashing")
    assert not caught.value.readings


def test_the_dice_of_every_repeat_and_roll_count_towards_the_limit(table):
    assert table.read("2x 400d6; 100d4+100d8").dice == 1000
    assert "1,000" in table.say(table.refusal("2x 400d6; 100d4+101d8").sentences)
