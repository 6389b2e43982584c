"""Replies say each thing once, and in sentences that read well."""

import pytest

from bot.app import APP
from bot.text import Text, choices, series, word
from bot.text.lists import numbered
from tests.support.evening import text_of

AXEMEN = "init:1 hp:900 stats:Axe 9; weapon axe = Axe dmg 1d8"


async def shown(evening, name, line, dice=()):
    await evening.say(name, line, dice=dice)
    return text_of(evening.history("Onlooker")[-1])


@pytest.mark.parametrize("hidden", [False, True])
async def test_an_area_attack_shows_its_one_roll_once(evening, hidden):
    await evening.say("Gus", "/fight start d10")
    await evening.say("Gus", "/fight add Orc count:4 init:1 hp:9 stats:DEX 1, PER 1, Athletics 0")
    if hidden:
        await evening.say("Gus", "/fight hide Orc 1")
    card = await shown(evening, "Gus", "/attack Orc 1, Orc 2, Orc 3 with:7 area who:Orc 4", [9] * 7)
    assert card.count("7 dice") == 1
    assert card.count("'s Reflex") == 3 - hidden


async def test_a_soterion_hit_states_its_damage_once(evening):
    await evening.say("Gus", "/fight start soterion")
    await evening.say("Gus", f"/fight add Orc count:2 {AXEMEN}")
    card = await shown(evening, "Gus", "/attack Orc 2 who:Orc 1", [7, 7, 7, 4])
    assert card == "### Orc 1 hits Orc 2 for 4\n🟨🟨🟨⬛⬛ Orc 2: hurt\n-# 21 against 0"


async def test_a_hit_that_waits_for_approval_states_its_damage(evening):
    await evening.say("Ann", "/sheet new Kit game:soterion stats:Axe 9; weapon axe = Axe dmg 1d8")
    await evening.say("Gus", "/fight start soterion")
    await evening.say("Gus", f"/fight add Orc count:7 {AXEMEN}")
    card = await shown(evening, "Ann", "/attack Orc 1-7", [7, 7, 7, 4] * 7)
    assert card.count(" for 4\n") == 7


async def test_a_hundred_soterion_attacks_fit_on_a_card(evening):
    await evening.say("Gus", "/fight start soterion")
    await evening.say("Gus", f"/fight add Ogre {AXEMEN}")
    await evening.say("Gus", f"/fight add Orc count:99 {AXEMEN}")
    card = await shown(evening, "Gus", "/attack Ogre who:Orc 1-99", [7, 7, 7, 1] * 98 + [6, 6, 6, 2])
    assert card.split("\n") == ["### Orc 1-99 attack", "🟨🟨🟨⬛⬛ Ogre −100: hurt", "-# 99 hits"]
    assert "Orc 1-99 attack" in await shown(evening, "Gus", "/undo")


@pytest.mark.parametrize(
    ("stats", "once"),
    [
        ("game:d10 stats:STA 2, size 6, speed 25, willpower 4", ("size", "speed", "willpower")),
        ("game:soterion stats:hp 40", ("hp",)),
    ],
)
async def test_a_sheet_gives_each_figure_once(evening, stats, once):
    sheet = text_of((await evening.say("Ann", f"/sheet new Kit {stats}")).response).lower()
    assert [sheet.count(each) for each in once] == [1] * len(once)


async def test_an_extended_check_works_out_its_pool_once(evening):
    card = await shown(evening, "Ann", "/roll INT3+Science2 extended dc20 periods 3", [7] * 15)
    assert (card.count("Science 2"), card.count("5 dice")) == (1, 3)


async def test_every_house_rule_says_what_it_does(evening):
    await evening.say("Gus", "/gm claim")
    said = [
        (await shown(evening, "Gus", f"/gm rule {name} value:{setting}")).split("\n")[1]
        for game in APP.games.values()
        for name, settings in game.house_rules.items()
        for setting in settings
    ]
    assert len(set(said)) == len(said) > 0


@pytest.mark.parametrize(
    ("phrase", "words"),
    [
        (Text("log.dead", who="兽人"), "兽人死了"),
        (Text("log.dead", who="兽人 1"), "兽人 1 死了"),
        (Text("log.dead", who=numbered(["兽人 1", "兽人 3"])), "兽人 1、3 死了"),
        (series(["2 点", "1 点"]), "2 点和 1 点"),
        (choices(["甲", "乙"]), "`甲` 或 `乙`"),
    ],
)
def test_numbers_and_code_among_chinese_are_spaced_evenly(phrase, words):
    assert word(phrase, "zh-CN") == words
