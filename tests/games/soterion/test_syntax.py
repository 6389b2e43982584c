"""What the words of a Soterion roll mean, and what is said about those that mean nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.app import APP
from bot.dice import read_formula
from bot.games.soterion.rules.book import BOOK, SKILLS, named, named_size
from bot.games.soterion.syntax import SoterionNotation, complete_roll, declare, read_skill
from bot.games.soterion.syntax.vocabulary import CHOICES, vocabulary
from bot.text import LANGUAGES, Refusal, sentences, word

NOTATION = SoterionNotation()


def declared(text):
    return declare(NOTATION.read(text))


def refusal(text):
    with pytest.raises(Refusal) as raised:
        NOTATION.read(text)
    return raised.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3d8 tn21 rank15", {"figures": {"tn": 21, "rank": 15}}),
        ("craft (smithing) 4 hard", {"skill": "Craft (Smithing)", "figures": {"rank": 4}}),
        ("Strength 14 +agility -2", {"attribute": "Strength", "plus": ("Agility",), "bonuses": (-2,)}),
        ("bow medium size medium", {"choices": {"range": "medium", "size": "medium"}}),
        ("thrown 30 ft", {"feet": 30, "figures": {}}),
        ("thrown 10 feet 30", {"feet": 30, "figures": {"rank": 10}}),
        ("bow ranges 10/50/100/200 target-agility -1", {"ranges": (10, 50, 100, 200)}),
        ("axe dmg 1d8 +2 behind", {"damage": read_formula("1d8+2"), "flags": {"behind"}}),
        ("axe dmg 1d8, +2", {"damage": read_formula("1d8"), "bonuses": (2,)}),
        ("Hunting/Tracking easy", {"skill": "Hunting/Tracking"}),
    ],
)
def test_words_reach_the_rules(text, expected):
    assert {name: getattr(declared(text), name) for name in expected} == expected


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("a hard spot check", "spot hard"),
        ("侦查检定 困难 ＋敏捷", "spot difficult +agility"),
        ("雙手劍 傷害2d8+3 非致命", "two-handed sword dmg 2d8+3 nonlethal"),
    ],
)
def test_a_roll_as_people_type_it_is_the_clean_one(typed, clean):
    assert declared(typed) == declared(clean)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("spot dc15", "spot tn15"),
        ("3d8 15", "3d8 tn15"),
        ("spot tn15+2", "spot tn15 harder 2"),
        ("axe 1d8", "axe dmg 1d8"),
        ("axe huge", "axe target-size huge"),
        ("craft smithing easy", "craft (Smithing) easy"),
        ("spot easy under the bridge", "spot easy # under the bridge"),
        ("agil easy", "Agility easy"),
    ],
)
def test_what_was_likely_meant_is_offered(text, reading):
    assert reading in [each.text for each in refusal(text).readings]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("spot tn", "`tn` needs a number"),
        ("spot easy hard", "Choose one of"),
        ("axe defense 5", "target-defense 5"),
        ("disguise medium", "isn't a weapon skill"),
        ("spot vs", "who the other side is"),
        ("axe dmg", "needs dice"),
        ("axe dmg 1d8+strength", "put a space"),
        ("bow ranges 10/5", "four band ends"),
        ("spot agility 12", "not its score"),
        ("spot +", "needs a number or an attribute"),
        ("axe size small size huge", "twice"),
        ("axe dmg 1 dmg 2", "twice"),
        ("axe feet 1 feet 2", "twice"),
        ("jump +agility +agility", "twice"),
        ("craft (?!) easy", "Name the kind"),
        ("spot (keen)", "can't go there"),
        ("bow ranges 10/10/20/30", "four band ends"),
        ("axe strength feet 3", "not its score"),
        ("spot final vs rank 2", "only target"),
    ],
)
def test_a_refusal_names_its_cause(text, said):
    assert said in word(sentences(refusal(text).sentences), "en")


def test_a_secret_request_shows_only_what_to_roll():
    assert NOTATION.disclosed(NOTATION.read("spot difficult +1 harder 1 # ambush")) == "spot"
    assert NOTATION.disclosed(NOTATION.read("tn21 rank3 -2")) == "3d8"
    assert NOTATION.disclosed(NOTATION.read("health hard resist 2d6 nonlethal")) == "health"
    assert NOTATION.disclosed(NOTATION.read("spot vs Lurker sneak")) == "spot"
    assert NOTATION.disclosed(NOTATION.read("bow dmg 1d8 ranges 1/2/3/4 feet 3 target-ar 2")) == "bow"


def test_more_words_change_a_weapons_roll_and_not_its_damage():
    assert str(NOTATION.continued(NOTATION.read("axe dmg 1d8"), "+2")) == "axe dmg 1d8, +2"


def test_only_d8s_that_are_meant_as_a_roll_are_claimed():
    assert [NOTATION.claims(text) for text in ("3d8+2", "2d8 hard", "2d8+3", "3d80")] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_that_is_shown_can_be_typed(language):
    assert [read_skill(word(named(name), language)) for name in SKILLS] == list(SKILLS)
    for name in BOOK.attributes:
        assert declared(word(named(name), language)).attribute == name
    for among, names in CHOICES.items():
        assert all(declared(word(named(name), language)).choices == {among: name} for name in names)
    for size in BOOK.sizes:
        assert declared(word((named("size"), " ", named_size(size)), language)).choices == {"size": size}


@pytest.mark.parametrize(
    ("typed", "language", "offered"),
    [
        ("", "en", "Spot"),
        ("spot ", "en", "spot easy"),
        ("", "zh-CN", "侦查"),
        ("侦查困", "zh-CN", "侦查困难"),
    ],
)
def test_autocomplete_offers_the_next_word(typed, language, offered):
    assert offered in [each.text for each in complete_roll(typed, language, {}, {"Spot": 3})][:25]


FRAGMENTS = st.sampled_from(vocabulary().spellings) | st.sampled_from(
    [
        "3d8",
        "2d6",
        "30",
        "+2",
        "-1",
        "tn15",
        "ft",
        "dmg",
        "1d8+2",
        "size",
        "huge",
        "10/20/30/40",
        "(Smithing)",
        "craft",
        "the",
        "bridge",
        "桥",
        "!",
        "#note",
    ]
)
TEXTS = st.lists(st.tuples(FRAGMENTS, st.sampled_from([" ", " ", "+", ", ", ""])), max_size=5).map(
    lambda pieces: "".join(map("".join, pieces))
)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["", "bow ", "axe dmg 1d8"]), TEXTS)
def test_a_tree_prints_back_to_itself_and_every_reading_can_be_rolled(start, text):
    try:
        roll = NOTATION.read(start + text)
    except Refusal as refused:
        for language in LANGUAGES:
            word(sentences(refused.sentences), language)
        for reading in refused.readings:
            NOTATION.read(reading.text)
    else:
        assert NOTATION.read(str(roll)) == roll


def test_more_words_change_the_first_side_of_a_saved_contest():
    longer = declare(NOTATION.continued(NOTATION.read("sneak vs rank 4"), "+2"))
    assert (longer.bonuses, longer.opponent) == ((2,), "rank 4")


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("bow +agility ranges 1/2/3/4 feet 3 walking dmg 1d8", "bow +agility ranges 1/2/3/4 dmg 1d8"),
        ("3d8 rank 15 +2 nonlethal behind dark called hard target-ar 1", "3d8 rank 15 nonlethal"),
    ],
)
def test_a_repeated_attack_keeps_the_weapon_and_drops_the_circumstances(text, weapon):
    assert str(NOTATION.read(text).weapon()) == weapon


def test_no_attribute_is_added_to_plain_dice():
    game = APP.games["soterion"]
    assert NOTATION.rating("Strength") is None
    with pytest.raises(Refusal) as raised:
        game.rolling.rating(game.nobody, "Strength")
    assert "isn't a rating that I can add" in word(sentences(raised.value.sentences), "en")
