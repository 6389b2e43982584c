"""What the words of a d10 roll mean, and what is said about those that mean nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import read_rolls
from bot.games.d10.rules.book import BOOK, TASKS, WORDS, named
from bot.games.d10.rules.declaration import Bonus
from bot.games.d10.syntax import D10Notation, complete_attack, complete_roll, declare
from bot.games.d10.syntax.lexer import scan
from bot.games.d10.syntax.vocabulary import vocabulary
from bot.notation.postlexer import meanings
from bot.text import LANGUAGES, Refusal, sentences, word

NOTATION = D10Notation(("Hand Axes",))
OPPONENTS = {"Guard": (), "Old Tom": ("Whips",), "Goblin 2": (), "Will": (), "刺客": (), "R2-D2 (spare)": ()}


def read(text):
    return NOTATION.with_opponent(NOTATION.read(text), OPPONENTS.get)


def declared(text):
    return declare(read(text).check)


def refusal(text):
    with pytest.raises(Refusal) as raised:
        read(text)
    return raised.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7 dc4", {"dice": 7, "dc": 4}),
        (
            "DEX3+Stealth2(Hiding) 9again",
            {"inline": {"DEX": 3, "Stealth": 2}, "task_name": "hide", "again": 9},
        ),
        ("7 +2 enhancement -1", {"bonuses": (Bonus(2, "enhancement"), Bonus(-1))}),
        ("7 +2 size 6", {"bonuses": (Bonus(2),), "inline": {"size": 6}}),
        ("7 halve halve 2 noagain wp", {"halvings": 3, "again": 11, "spends_willpower": True}),
        ("balance width 20 cm", {"conditions": ("width",), "measures": {"width": 20}}),
        ("lockpick harder", {"conditions": ("harder",), "figures": {}}),
        ("lockpick simple harder 2", {"conditions": ("simple",), "figures": {"harder": 2}}),
        ("Hand Axes Blade weapon -1 head lethal", {"specialties": ("Hand Axes",), "called_shot": "head"}),
        ('STR+Blade(Flails, "Whips")', {"specialties": ("Flails", "Whips"), "unlisted": ("Flails",)}),
        ("力量+运动（专业：攀爬 跳跃）", {"specialties": ("Climbing", "Jumping")}),
        ("INT+Athletics(Jumping)", {"task_name": "judge-jump"}),
        ("DEX conceal", {"conditions": ("quick",)}),
        ("search", {"attributes": ("INT",), "usual_attribute": True}),
        ("search touch", {"attributes": ("PER",), "attack_words": []}),
        ("敏捷+隐藏+隐藏", {"skill": "Stealth", "specialties": ("Hiding",)}),
        ("盗窃", {"task_name": "pickpocket"}),
        ("敏捷+盗窃3", {"task_name": None, "inline": {"Larceny": 3}}),
        ("5a10+3-1", {"dice": 5, "figures": {"extra": 2}, "bonuses": ()}),
        ("ww5-2 +1DP +1 luck", {"figures": {"lose": 2}, "bonuses": (Bonus(1), Bonus(1, "luck"))}),
        ("initiative +2", {"is_initiative": True, "bonuses": (Bonus(2),)}),
        ("initiative DEX3 COM2", {"is_initiative": True, "inline": {"DEX": 3, "COM": 2}}),
        ("5a10+3 extra 1", {"figures": {"extra": 4}}),
        ("(2-5)", {"dice": 0}),
        ("d10", {"dice": 1}),
        ("DEX+Stealth a9", {"again": 9}),
        ("DEX conceal item 2", {"conditions": ("item", "quick")}),
        ("Pistols magazine 6 +1", {"figures": {"magazine": 6}, "bonuses": (Bonus(1),)}),
        ("Pistols size 3", {"inline": {"size": 3}, "figures": {}}),
        ("Pistols 1L size 3 weapon-size 2", {"inline": {}, "figures": {"weapon": 1, "weapon-size": 2}}),
        ("Pistols 1L requires STR 5 and DEX 2", {"figures": {"weapon": 1, "needs-str": 5, "needs-dex": 2}}),
        ("Pistols 1L requires STR 5 wp DEX 2", {"inline": {"DEX": 2}}),
        ("Longswords 2L [parry]", {"flags": {"lethal", "parrying"}}),
        ("Blade(Fans) 2L [Hand Axes]", {"specialties": ("Fans", "Hand Axes"), "tags": ()}),
        ("7 1L on-hit pain 2 fire", {"flags": {"lethal", "fire"}, "extra_damage": ()}),
        ("7 on-hit pain 2", {"is_attack": True}),
        ("climb for rope", {"conditions": ("rope",)}),
        ('STR+Blade("Axes", "Flails")', {"unlisted": ()}),
    ],
)
def test_words_reach_the_rules(text, expected):
    assert {name: getattr(declared(text), name) for name in expected} == expected


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("climb a slippery brick wall", "climb slippery brick-wall"),
        ("pick the lock", "lockpick"),
        ("roll 7 dice", "7"),
        ("7 9-again", "7 9again"),
        ("7 again 9", "7 9again"),
        ("Pistols 3L [9again] 30m", "Pistols 3L metres 30 9again"),
        ("Pistols 3L 9again 30 metres", "Pistols 3L metres 30 9again"),
        ("7 again 9 metres 30", "7 metres 30 9again"),
        ("Pistols 3L +2 force 30m", "Pistols 3L metres 30 +2 force"),
        ("威吓 9加骰", "intimidate 9again"),
        ("敏捷+盗窃3加骰9", "DEX+Larceny3 9again"),
        ("Pistols 3L energy-weapon 30m", "Pistols 3L metres 30 energy-weapon"),
        ("手枪3L能量武器30米", "Pistols 3L metres 30 energy-weapon"),
        ("Pistols 3L energy weapon 9-again 30m", "Pistols 3L 9again metres 30 energy-weapon"),
        ("DEX+Athletics(Rays) energy weapon 3 again 9", "DEX+Athletics(Rays) weapon 3 9again energy"),
        ("DEX+Athletics(Rays) energy-weapon 3", "DEX+Athletics(Rays) weapon 3 energy"),
        ("Pistols 3L 9-again 10 m", "Pistols 3L metres 10 9again"),
        ("手枪3L，9加骰30米", "Pistols 3L metres 30 9again"),
        ("decipher hard 9again 20%", "decipher hard damaged 20 9again"),
        ("gather-information news 9again 8 weeks", "gather-information news weeks 8 9again"),
        ("7 again 9 width 20 balance", "7 balance width 20 9again"),
        ("w8", "ww 8"),
        ("(7+2)a9k8+1", "9 9again extra 1"),
        ("敏捷+运动 +2DP -1环境 9加骰 爆意志", "DEX+Athletics +2 -1 circumstance 9again wp"),
        ("游泳 暴风雨", "swim stormy"),
        ("意志检定", "will"),
        ("先攻", "initiative"),
        ("沉著＋槍械（手槍）難度４", "COM+Firearms(Pistols) dc4"),
        ("攀爬 磚牆 濕滑", "climb brick-wall slippery"),
    ],
)
def test_a_roll_as_people_type_it_is_the_clean_one(typed, clean):
    assert declared(typed) == declared(clean)


@pytest.mark.parametrize(
    ("text", "own", "name", "theirs"),
    [
        ("sneak vs Old Tom", "sneak", "Old Tom", "None"),
        ("sneak vs. Goblin 2 full-speed", "sneak full-speed", "Goblin 2", "None"),
        ("sneak vs 5 full-speed", "sneak full-speed", None, "5"),
        ("sneak vs 5 listen door", "sneak", None, "5 listen door"),
        ("5 vs Will will", "5", "Will", "will"),
        ("5 vs Old Tom: STR+Blade Whips", "5", "Old Tom", "STR+Blade Whips"),
        ("5 vs PER3+Investigation2", "5", None, "PER3+Investigation2"),
        ("sneak vs R2-D2 (spare)", "sneak", "R2-D2 (spare)", "None"),
        ("sneak vs gua", "sneak", "gua", "None"),
        ("敏捷+隐藏对抗刺客感知+调查", "敏捷+隐藏", "刺客", "感知+调查"),
    ],
)
def test_an_opponents_name_and_check_are_kept_apart(text, own, name, theirs):
    contest = read(text)
    assert (str(contest.check), contest.opponent.name, str(contest.opponent.check)) == (own, name, theirs)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("stealth", ["DEX+stealth", "STR+stealth", "STA+stealth"]),
        ("学识 难度2", ["智力+学识 难度2", "感知+学识 难度2", "决心+学识 难度2"]),
        ("5 vs Guard science", [f"5 vs Guard {each}+science" for each in ("INT", "PER", "RES")]),
        ("DEX+Athletics dc4 over the fence", ["DEX+Athletics dc4 # over the fence"]),
        ("DEX+Athletcs dc4", ["DEX+Athletics dc4", "DEX dc4 # Athletcs"]),
        ("7 dc4+2", ["7 dc4 +2", "7 dc4 harder 2"]),
        ("7 3", ["7 +3", "7 dc3"]),
        ("8a10 开门 wp", ["8a10 wp # 开门"]),
        ("敏捷+运功", ["敏捷+运动", "敏捷 # 运功"]),
    ],
)
def test_what_could_mean_several_things_is_offered_as_each(text, readings):
    assert [each.text for each in refusal(text).readings] == readings


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "nothing to roll"),
        ("7 dc", "`dc` needs a number"),
        ("7 dc0", "at least 1"),
        ("7 wp wp", "`wp` is there twice"),
        ("7 7again", "9again"),
        ("7a10k6", "8 or more is a success"),
        ("1001", "too many dice"),
        ("7 luck", "follows a signed number"),
        ("swim brick-wall", "goes with `climb`"),
        ("climb swim", "two tasks"),
        ("DEX+Athletics+Stealth", "one Skill"),
        ("7 head eyes", "Choose one of"),
        ("balance width 2 m", "`cm`"),
        ("initiative dc4", "not a check"),
        ("initiative STR", "not a check"),
        ("7 9again 8again", "is there twice"),
        ("7a9 8again", "is there twice"),
        ("7a10k8m6", "8 or more is a success"),
        ("7 tier 2", "no check"),
        ("7 forced", "no check"),
        ("endure hours 2 wp", "adds dice to one roll"),
        ("DEX again", "`9again`"),
        ("7 2L extended", "one plain roll"),
        ("assist STR+Athletics extended", "one plain roll"),
        ("endure hours 2 extended", "one plain roll"),
        ("Pistols range 20 cm", "`cm`"),
        ("decipher damaged 20 m", "`m`"),
        ("endure hour 2 m", "`m`"),
        ("sneak vs", "needs a name or a pool"),
        ("sneak vs Guard and Old Tom", "one opponent"),
    ],
)
def test_a_refusal_names_its_cause(text, said):
    assert said in word(sentences(refusal(text).sentences), "en")


def test_a_reason_after_the_shorthand_is_its_label():
    assert read("ww 4a9k8 开门") == read("ww 4a9k8 # 开门")
    assert "Did you mean `nospec`" in word(sentences(refusal("8a10 nospek").sentences), "en")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("敏捷+运动dc4", "敏捷+运动"),
        ("lockpick vault harder 2", "lockpick"),
        ("sneak +1 full-speed vs Guard # the trap", "sneak"),
        ('DEX4+Athletics3(Climbing, "the trap") -3 lose 2 size 6', "DEX+Athletics (Climbing)"),
        ("7a9 +2 dc3", "7"),
        ("Pistols 3L on-hit pain 2 [cursed]", "Pistols"),
        ("knowledge History obscure", "knowledge History"),
        ('Blade("the trap") 3L', "Blade"),
    ],
)
def test_a_secret_request_shows_only_what_to_roll(text, shown):
    assert NOTATION.disclosed(NOTATION.read(text)) == shown


@pytest.mark.parametrize("text", ["8a10 暗骰", "ww8 blind", "DEX+Athletics secretly"])
def test_a_wish_for_secrecy_is_never_taken_for_a_label(text):
    with pytest.raises(Refusal) as raised:
        read_rolls(text, NOTATION)
    assert dict(raised.value.readings[0].options).keys() == {"secret"}


def test_another_bots_prefix_and_repeat_are_read():
    assert read_rolls(".ww 2a10", NOTATION).each == [read("ww 2a10")]
    assert read_rolls("2#7a10", NOTATION).each == [read("7a10")] * 2


def test_more_words_go_to_the_rollers_own_side():
    assert NOTATION.continued(NOTATION.read("5 vs 3 # tug"), "+2 wp") == read("5 +2 wp vs 3 # tug")


@pytest.mark.parametrize(
    ("label", "keyword"),
    [("torch wp", "wp"), ("with 9again", "9again"), ("dc 4", "dc 4"), ("DEX cover", None)],
)
def test_a_word_that_would_change_a_check_is_found_in_a_label(label, keyword):
    assert NOTATION.keyword_in(label) == keyword


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_that_is_shown_can_be_typed(language):
    conditions = [name for task in TASKS.values() for name in task.conditions]
    for name in [*BOOK.attributes, *BOOK.skills, *BOOK.specialties, *BOOK.bonus_types, *conditions, *WORDS]:
        (token,) = scan(word(named(name), language))
        assert name in [each.name for each in meanings(token)]
    for name, task in TASKS.items():
        # With no other word, 开锁 asks whether gene lock is meant.
        assert declared(word((named(name), " +1"), language)).task_name == name
        for each, condition in task.conditions.items():
            text = word((named(name), " ", named(each), " 2" if condition.number else ""), language)
            assert declared(text).conditions == (each,)


@pytest.mark.parametrize(
    ("typed", "language", "offered"),
    [
        ("cli", "en", "climb"),
        ("climb brick w", "en", "climb brick-wall"),
        ("DEX+Athletics(", "en", "DEX+Athletics(Climbing)"),
        ("", "zh-CN", "攀爬"),
        ("攀爬", "zh-CN", "攀爬 砖墙"),
        ("敏捷运", "zh-CN", "敏捷运动"),
        ("cli", "zh-CN", "climb"),
        ("sl", "en", "slash"),
    ],
)
def test_autocomplete_offers_the_next_word(typed, language, offered):
    found = list(complete_roll(typed, language, {"slash": "7"}))
    assert offered in [each.text for each in found[:25]]
    assert all(isinstance(word(each.hint, language), str) for each in found)


@pytest.mark.parametrize(
    ("typed", "language", "offered", "absent"),
    [
        ("knowledge ", "en", "knowledge Chemistry", "knowledge Decipher"),
        ("知识 历史 ", "zh-CN", "知识 历史 冷门", "知识 历史 地理"),
        ("perform ", "en", "perform Singing", "perform Cooking"),
        ("diplomacy wary ", "en", "diplomacy wary friendly", "diplomacy wary hostile"),
        ("diplomacy wary warm ", "en", "diplomacy wary warm hurried", "diplomacy wary warm devoted"),
        ("bluff vs ", "en", "bluff vs", "bluff vs hostile"),
        ("climb dc3 ", "en", "climb dc3 slippery", "climb dc3 rope"),
        ("bluff odd ", "en", "bluff odd wary", "bluff odd incredible"),
    ],
)
def test_autocomplete_offers_only_what_the_task_still_takes(typed, language, offered, absent):
    found = [each.text for each in complete_roll(typed, language, {})]
    assert offered in found
    assert absent not in found


def test_autocomplete_offers_no_second_dc_and_only_attacks_that_parse():
    assert "climb rope ladder" not in [each.text for each in complete_roll("climb rope ", "en", {})]
    for language in LANGUAGES:
        assert all(declared(each.text).weapon for each in complete_attack("", language, {}))


FRAGMENTS = st.sampled_from(vocabulary().spellings) | st.sampled_from(
    [
        "7",
        "3",
        "+2",
        "-1",
        "dc4",
        "9again",
        "5a9",
        "ww",
        "(5+2)",
        "(Climbing)",
        "DEX",
        "climb",
        "sneak",
        "敏捷",
        "vs",
        "Guard",
        "the",
        "fence",
        "门",
        "!",
        "#note",
        "2d6",
        "-",
    ]
)
TEXTS = st.lists(st.tuples(FRAGMENTS, st.sampled_from([" ", " ", "+", ""])), max_size=5).map(
    lambda pieces: "".join(map("".join, pieces))
)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["", "7 ", "climb ", "DEX+Athletics "]), TEXTS)
def test_a_tree_prints_back_to_itself_and_every_reading_can_be_rolled(start, text):
    try:
        contest = read(start + text)
    except Refusal as refused:
        for language in LANGUAGES:
            word(sentences(refused.sentences), language)
        for reading in refused.readings:
            NOTATION.read(reading.text)
    else:
        assert read(str(contest)) == contest
        if "#" not in text:
            # With no task, a condition such as `door` changes nothing.
            idle = () if contest.check.task else ("CONDITION", "MEASURE")
            assert all(token.type in ("UNKNOWN", "SMALL", *idle) for token in scan(contest.label))


@pytest.mark.parametrize(
    ("text", "name"), [("急救 阿光", "阿光"), ("急救 光仔", "光仔"), ("first-aid Kai # quick", "Kai")]
)
def test_unknown_words_beside_a_treatment_are_its_patient(text, name):
    patient = NOTATION.read(text).opponent
    assert (patient.name, patient.is_tended) == (name, True)


@pytest.mark.parametrize("text", ["first-aid jungel", "first-aid Kai!"])
def test_a_slip_beside_a_treatment_is_no_patient(text):
    with pytest.raises(Refusal):
        NOTATION.read(text)
