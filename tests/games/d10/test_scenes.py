"""The mental and social tasks, row by row."""

import pytest

from bot.games.d10.rules.book import TASKS, named
from bot.text import LANGUAGES, word
from tests.games.d10.faces import pool, roll

SU = (
    "STR 1, DEX 2, INT 4, PER 3, RES 2, COM 5, PRE 1, MAN 5, Academics 4 (all specialties), Science 2 (Physics), "
    "Computer 3 (all specialties), Investigation 1 (all specialties), Medicine 2 (all specialties), "
    "Occult 1 (all specialties), Empathy 1 (all specialties), Socialize 4 (all specialties), "
    "Intimidation 3 (all specialties), Subterfuge 2 (all specialties), Animal Ken 1 (all specialties), "
    "Crafts-Cooking 3, Crafts-Pottery 1, Expression-Singing 2"
)
COP = "INT 1, PER 3, RES 4, COM 2, MAN 1, Empathy 2, Computer 2 (Firewall), Investigation 1 (Spotting)"


@pytest.fixture
async def su(seat):
    await seat.do("/gm claim", f"/sheet new Cop game:d10 stats:{COP}", f"/sheet new Su game:d10 stats:{SU}")
    return seat


def rows(table):
    """`task: words N, words N` as (roll, N)."""
    return [
        (f"{task} {words}".strip(), int(figure))
        for task, listed in table.items()
        for words, _, figure in (row.rpartition(" ") for row in listed.split(", "))
    ]


def ladder(start, *dcs):
    goals = ["unfriendly", "wary", "indifferent", "friendly", "warm", "devoted"][-len(dcs) :]
    return ", ".join(f"{start} to {goal} {dc}" for goal, dc in zip(goals, dcs, strict=True))


DIPLOMACY = ", ".join(
    [
        ladder("hostile", 4, 7, 10, 13, 16, 20),
        ladder("unfriendly", 3, 6, 9, 12, 15),
        ladder("wary", 3, 6, 9, 12),
        ladder("indifferent", 3, 6, 9),
        ladder("friendly", 3, 7),
        ladder("warm", 5),
        "hostile 4, 3",
    ]
)
SQUARES = "no-grade 1, grade-d 4, grade-c 9, grade-b 16, grade-a 25, grade-s 36"
DCS = {
    "decipher": "simple 4, hard 6, complex 8, hard fluent 5, hard no-language 8",
    "decipher simple damaged": "9 4, 10 5, 20% 7, 30 10, 40 14",
    "knowledge History": "common 2, basic 3, hard 4, obscure 6",
    "knowledge Physics": "common 2, basic 3, hard 4, obscure 6",
    "monster-lore": "no-grade 1, grade-d 1, grade-c 4, grade-b 9, grade-a 16, grade-s 25, grade-ss 36",
    "hack": SQUARES,
    "search": "junk-box 1, rubbish-bin 2, simple-trap 4, hidden-door 5, fine-trap 7, secret-door 8",
    "search secret-door item": "0 10, 1 8, 3 8, 4 7, 6 7, 7 6, 9 6, 10 5",
    "listen": "battle 1, battle asleep 3, conversation 1, conversation vault-door 3, footsteps 1, cat 3, owl 6",
    "listen cat": "distance 14 3, distance 15 m 4, distance 45 6, door 4, vault-door 6, asleep 8, door words 8",
    "spot": "lookalikes 3, distance 15 2, distance 30 lookalikes 5",
    "lip-read": "3, harder 2 5",
    "long-term-care": "lethal 5, aggravated 10",
    "diagnose": f"wounds 1, {SQUARES}",
    "identify-spell": "grade-d 2, grade-c 6, grade-c raised 1 7, grade-b 12, grade-a 20, grade-s 30",
    "identify-spell in-effect": "no-grade 1, grade-d 5, grade-c 11, grade-b 19, grade-a 29, grade-s 41",
    "sense-motive": "mood 3",
    "diplomacy": DIPLOMACY,
    "befriend": f"{DIPLOMACY}, wary supernatural 3 6",
    "gather-information": "news 1, specific 2, uncommon 4, insider 7, secret 10",
    "gather-information news": "other-race 3, no-language 4, weeks 5 6",
    "perform": "poor 1, ordinary 3, professional 5, outstanding 7, historic 10",
    "ride": "keep-seat 2, swift-mount 5",
    "train": "fighting 40, guarding 30, seeking 30, fetching 30, protecting 30, carrying 20, trick 20, following 20",
    "train guarding known 40": "70, handlers 2 100",
}
POOLS = {
    "": "decipher 9, knowledge History 9, knowledge Physics 7, monster-lore 9, hack 8, firewall 8, video-game 8, "
    "program 8, craft 8, craft Pottery 6, craft Cooking Pottery 6, lip-read 5, first-aid 5, long-term-care 7, "
    "diagnose 7, treat 7, identify-spell 6, stand-firm 7, sense-motive 5, diplomacy 10, persuade 10, "
    "gather-information 10, intimidate 9, roar 5, bluff 8, disguise 8, disguise INT 7, impersonate 8, perform 8, "
    "Singing 4, ride 7, ride keep-seat 4, train 7, befriend 7, decipher mounted 10",
    "diagnose": "future-hospital 15, sterile-room 11, jungle 3, mire -1",
    "first-aid": "future-hospital 13, mire -3",
    "hurried": "diplomacy 5, persuade 5, bluff 3, intimidate 9",
    "persuade": "charm 3 13",
}
ADDED = {
    "persuade": "hostile 15, unfriendly 11, wary 7, indifferent 3, friendly -1, warm -3, devoted -5, harder 2 2",
    "bluff": "wishful -1, plausible 0, odd 2, hard-to-believe 4, incredible 7, impossible 12, hostile 3, "
    "unfriendly 2, wary 1, indifferent 0, friendly -1, warm -2, devoted -4, odd wary easier 1 2",
    "disguise": "other-sex 2, other-faction 1, other-race 2, age-bands 2 2, no-language 5",
    "impersonate": "hostile 9, unfriendly 6, wary 3, indifferent 0, friendly 3, warm 6, devoted 9",
    "unmask": "hostile -9, unfriendly -6, wary -3, indifferent 0, friendly -3, warm -6, devoted -9",
    "diplomacy": "wary to warm 9",
    "listen": "door distance 30 3",
}
SCORES = {
    "intimidate": "hurried 3, no-threat 3, hurried no-threat 2, fear 2 8, fearless 0",
    "roar": "fearless 0",
    "bluff": "animal-mind 0",
    "diagnose": "sight-only 3, touch-only 3",
    "identify-spell": "unknown-school 3",
    "impersonate": "other-sex 4, other-race 4, age-bands 2 2",
}


@pytest.mark.parametrize(("figures", "fact"), [(DCS, "dc"), (POOLS, "pool")], ids=["dc", "pool"])
async def test_rows(su, figures, fact):
    assert [(words, (await su.do(f"/roll {words}")).result[fact]) for words, _ in rows(figures)] == rows(
        figures
    )


async def test_what_six_successes_come_to(su):
    found = [
        (words, (await roll(su, f"/roll 6 {words}", 6)).result["successes"]) for words, _ in rows(SCORES)
    ]
    assert found == rows(SCORES)


async def test_adjustments_add_to_the_other_side(su):
    for words, added in rows(ADDED):
        seen = await su.do(f"/roll 30 {words} vs 10", dice=pool(30, 30) + pool(10, 10))
        assert (seen.result["winner"], seen.result["margin"]) == ("first", 20 - added), words


@pytest.mark.parametrize(
    ("words", "own", "theirs", "winner", "told"),
    [
        ("diplomacy wary", 4, (4, 1), "first", "brings Cop round to indifferent"),
        ("diplomacy wary", 3, (4, 1), "second", "doesn't move Cop"),
        ("befriend", 3, (4, 0), "first", "round to friendly"),
        ("persuade", 2, (4, 2), "second", "can't talk Cop"),
        ("persuade devoted", 0, (4, 1), "second", "can't talk Cop"),
        ("persuade devoted", 1, (4, 4), "first", "talks Cop into it"),
        ("diplomacy easier 9", 0, (4, 0), "second", "doesn't move"),
        ("intimidate", 3, (4, 2), "first", "a step less"),
        ("bluff", 2, (5, 2), "second", "doesn't fool"),
        ("disguise", 3, (5, 2), "first", "gets past Cop"),
        ("hack grade-d", 5, (4, 2), "first", "notices nothing"),
        ("hack grade-d", 3, (4, 1), "second", "notices nothing"),
        ("hack grade-d", 4, (4, 2), "second", "may hack back"),
        ("hack no-grade", 3, (4, 2), "first", "may hack back"),
        ("hack no-grade", 2, (4, 2), "second", "may hack back"),
    ],
)
async def test_contests(su, words, own, theirs, winner, told):
    seen = await su.do(f"/roll 6 {words} vs Cop", dice=pool(6, own) + pool(*theirs))
    assert seen.result["winner"] == winner
    assert told in seen.public


async def test_stand_firm_takes_the_higher_attribute_with_the_specialty(su):
    assert (await su.do("/roll stand-firm who:Cop")).result["pool"] == 2 + 2
    await su.do("/sheet set Empathy 2 (Stand Firm) who:Cop")
    assert (await su.do("/roll stand-firm who:Cop")).result["pool"] == 4 + 2 + 1


async def test_only_the_gm_learns_that_an_expert_knows_the_lie(su):
    assert "deliberate" not in (await su.do("/roll 1 bluff vs Cop", dice=pool(1) + pool(5, 1))).text
    await su.do("/sheet set Empathy 2 (Sense Motive) who:Cop")
    seen = await su.do("/roll 1 bluff vs Cop", dice=pool(1) + pool(6, 1))
    assert "deliberate" in seen.text
    assert "deliberate" not in seen.public


async def test_a_roar_gives_its_margin_as_fear_and_does_not_stack(su):
    for hits in (4, 3):
        await su.do("/roll roar vs Cop", dice=pool(5, hits) + pool(4, 1))
        assert "fear 3" in (await su.do("/sheet show who:Cop")).text


async def test_a_likeness_is_kept(su):
    assert "40 minutes" in (await su.do("/roll impersonate other-sex", dice=[*pool(8, 7), 4])).text
    assert (await su.do("/roll unmask vs Su who:Cop", dice=pool(5, 4))).result["winner"] == "second"
    assert (await su.do("/roll unmask wary vs Su who:Cop", dice=pool(5, 2))).result["winner"] == "first"


@pytest.mark.parametrize(
    ("words", "dice", "told"),
    [
        ("12 monster-lore grade-c", pool(12, 10), "4 facts"),
        ("12 monster-lore grade-c", pool(12, 5), "1 fact"),
        ("decipher hard", pool(9, 4), "after 4 rounds"),
        ("decipher hard", pool(9, 2), "misread"),
        ("firewall", pool(8, 3), "firewall of 3, in 3 days"),
        ("treat", pool(7, 2), "+2 enhancement"),
        ("gather-information specific", [*pool(10, 4), 1], "takes 1 hour"),
        ("gather-information specific", [*pool(10, 2), 4], "takes 5 hours"),
        ("disguise", [*pool(8, 2), 2], "takes 20 minutes"),
        ("perform", pool(8, 4), "is ordinary"),
        ("perform", pool(8, 5), "is professional"),
        ("long-term-care lethal", pool(7, 3) + pool(7, 2), "5 of 5 successes in 2 hours"),
        ("knowledge Chemistry common", [], "without that Specialty"),
        ("impersonate who:Cop", [], "without that Specialty"),
        ("perform Dance", [], "without that sub-skill"),
        ("hack mounted Computer 4 who:Cop", pool(3), "No Riding"),
    ],
)
async def test_stories(su, words, dice, told):
    assert told in (await su.do(f"/roll {words}", dice=dice)).text


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("knowledge hard", "Name the field"),
        ("diplomacy warm to wary", "a better one"),
        ("diplomacy devoted", "a better one"),
        ("persuade warm wary", "`warm` or `wary`"),
        ("bluff dc3 vs Cop", "successes are the DC"),
        ("listen battle vs Cop", "successes are the DC"),
        ("sense-motive vs Cop bluff odd", "successes are the DC"),
        ("listen cat distance 20%", "measured in `m`"),
    ],
)
async def test_refusals(su, words, told):
    assert told in await su.refused(f"/roll {words}")


async def test_odds_count_the_adjustment(seat):
    async def chance(words):
        return (await seat.do(f"/odds {words}")).result["chance"]

    assert await chance("2 noagain bluff wary vs 1 noagain") == pytest.approx(0.09 * 0.7, abs=1e-4)
    assert await chance("3 noagain diplomacy vs 1 noagain") == pytest.approx(0.027 * 0.7, abs=1e-4)
    assert await chance("2 noagain hack no-grade vs 1 noagain") == pytest.approx(
        0.51 * 0.7 + 0.09 * 0.3, abs=1e-4
    )


@pytest.mark.parametrize("language", LANGUAGES)
async def test_each_task_completes_is_weighed_and_can_be_asked_for(su, language):
    await su.do(f":lang {language}")
    for name, task in TASKS.items():
        if task.group == "physical":
            continue
        typed = word((named(name), " ", named("History")) if name == "knowledge" else named(name), language)
        offered = " ".join(su.complete(f"/roll {typed} "))
        assert [each for each in task.conditions if word(named(each), language) not in offered] == []
        await su.do(f"/odds {typed}", f"/ask {typed}")


async def test_a_player_answers_a_request_to_persuade(su):
    await su.do(
        "/ask persuade wary vs Cop",
        ":as Ann",
        "/sheet new Mei game:d10 stats:MAN 5, Socialize 4 (Persuasion)",
    )
    assert "talks Cop into it" in (await su.do(":press Roll", dice=pool(10, 8) + pool(4))).text


@pytest.mark.parametrize("reason", ["看守大门", "一般检查", "open the door", "恐惧"])
async def test_a_reason_after_the_shorthand_may_hold_a_conditions_word(seat, reason):
    assert reason in (await seat.do(f"/roll 8a10 {reason}", dice=pool(8))).text
