"""How a character is made and grows: the points of a new one, what XP buys, and gene lock."""

import pytest
from msgspec.structs import replace

from bot.dice import chances
from bot.dice.terms import total
from bot.games.d10.rules import gene_lock
from bot.games.d10.rules.creation import ATTRIBUTE_POINTS, CREATION, SKILL_POINTS
from bot.games.d10.rules.gene_lock import BoostAttribute, HoldOpen, OpenLock, Price
from bot.games.d10.rules.gene_lock_tiers import TIERS
from bot.games.d10.rules.scenes.growth import Buy
from bot.games.d10.rules.wounds import Wounds
from bot.model.effects import Effect
from bot.model.spans import Span
from tests.games.d10.rules.sheets import check, sheet
from tests.support.refusals import refusal


@pytest.mark.parametrize(
    ("points", "raised", "left", "rooms"),
    [
        (ATTRIBUTE_POINTS, {}, 9, [6, 6, 6]),
        (ATTRIBUTE_POINTS, {"STR": 4}, 6, [3, 5, 5]),
        (ATTRIBUTE_POINTS, {"STR": 5}, 4, [1, 3, 3]),
        (ATTRIBUTE_POINTS, {"STR": 5, "DEX": 2}, 3, [0, 2, 2]),
        (ATTRIBUTE_POINTS, {"STR": 5, "DEX": 2, "RES": 3}, 1, [0, 0, 1]),
        (ATTRIBUTE_POINTS, {"STA": 4, "PER": 4, "COM": 4}, 0, [0, 0, 0]),
        (SKILL_POINTS, {}, 20, [11, 11, 11]),
        (SKILL_POINTS, {"Blade": 3, "Brawl": 3, "Drive": 3, "Stealth": 2}, 9, [0, 5, 5]),
        (SKILL_POINTS, {"Blade": 3, "Brawl": 3, "Science": 3, "Occult": 2}, 9, [5, 5, 9]),
    ],
)
def test_the_points_that_each_group_can_still_take(points, raised, left, rooms):
    points = replace(points, raised=raised)
    assert (points.left, [points.room(group) for group in ("physical", "mental", "social")]) == (left, rooms)


@pytest.mark.parametrize(
    ("points", "raised", "name", "figures"),
    [
        (ATTRIBUTE_POINTS, {}, "STR", [2, 3, 4, 5]),
        (ATTRIBUTE_POINTS, {"STR": 4, "DEX": 2}, "STR", [5]),
        (ATTRIBUTE_POINTS, {"STR": 4, "DEX": 3}, "STR", []),
        (ATTRIBUTE_POINTS, {"STR": 4, "DEX": 3}, "DEX", [4]),
        (SKILL_POINTS, {}, "Blade", [1, 2, 3]),
        (SKILL_POINTS, {}, "Crafts-Cooking", [1, 2, 3]),
        (SKILL_POINTS, {}, "Crafts", []),
    ],
)
def test_the_figures_that_a_rating_may_be_raised_to(points, raised, name, figures):
    assert [figure for each, figure in replace(points, raised=raised).all_raises() if each == name] == figures


def test_the_rest_is_spent_on_what_is_wanted_first():
    filled = ATTRIBUTE_POINTS.filled({"COM": 4, "MAN": 5, "PER": 2})
    assert (filled.left, [filled.rating(name) for name in ("COM", "MAN", "PER")]) == (0, [4, 4, 2])


def test_what_else_a_new_character_gets():
    assert (CREATION.specialties, CREATION.feat_points, CREATION.language_points_per_int) == (3, 5, 2)


@pytest.mark.parametrize(
    ("stats", "buy", "cost", "owed"),
    [
        ("Blade 2", Buy("mei", "Blade"), 2, {"Blade": 1}),
        ("Blade 3", Buy("mei", "Blade"), 4, {}),
        ("Blade 4", Buy("mei", "Blade", ranks=2), 6 + 8, {"Blade": 1}),
        ("Blade 5", Buy("mei", "Blade", pay="mid-movie"), 2 * 8, {}),
        ("Blade 1; trait Fencer = Blade+3", Buy("mei", "Blade"), 1, {}),
        ("Crafts-Cooking 2", Buy("mei", "Crafts-Cooking"), 2, {}),
        ("Crafts 2", Buy("mei", "Crafts"), 2, {}),
        ("Blade 1", Buy("mei", "Blade", "Fans", pay="mid-movie"), 2, {}),
        ("Blade 5, free-specialties Blade 2", Buy("mei", "Blade", "Fans"), 0, {"Blade": 1}),
        ("STR 15", Buy("mei", "STR"), 60, {}),
    ],
)
def test_what_is_paid_and_the_specialties_that_are_owed(stats, buy, cost, owed):
    grown = buy.apply(sheet(f"xp 60, {stats}"))
    assert (60 - grown.counters["xp"].value, grown.free_specialties) == (cost, owed)


@pytest.mark.parametrize(
    ("stats", "buy", "why"),
    [
        ("STR 3, xp 11", Buy("mei", "STR"), "too-little"),
        ("xp 11", Buy("mei", "STR"), ["STR"]),
        ("Blade 3, free-specialties Blade 1", Buy("mei", "Blade", "Fans"), None),
        ("Blade 3 (all specialties), xp 9", Buy("mei", "Blade", "Fans"), "held"),
    ],
)
def test_what_cannot_be_bought(stats, buy, why):
    assert refusal(buy.apply, sheet(stats)) == why


@pytest.mark.parametrize(("held", "why"), [(98, None), (99, "too-many")])
def test_sub_skills_count_towards_the_most_specialties(held, why):
    who = sheet("Blade 1, Crafts-Cooking 1, xp 9", specialties={"Drive": tuple(map(str, range(held)))})
    assert refusal(Buy("mei", "Blade", "Fans").apply, who) == why


def lock(tier=1, rounds=1, over=0):
    return Effect("gene-lock", level=tier, count=rounds, progress=over)


@pytest.mark.parametrize(
    ("stats", "before", "after", "triggers"),
    [
        ("health 8", Wounds(), Wounds(0, 4), True),
        ("health 8", Wounds(), Wounds(4, 3), False),
        ("health 7", Wounds(), Wounds(0, 3), False),
        ("health 8", Wounds(0, 1), Wounds(0, 4), False),
        ("health 8", Wounds(0, 8), Wounds(0, 7, 1), True),
        ("health 8", Wounds(0, 0, 1), Wounds(0, 1, 1), False),
        ("health 8, ooze", Wounds(), Wounds(0, 0, 1), False),
    ],
)
def test_what_triggers_gene_lock(stats, before, after, triggers):
    assert gene_lock.is_triggered(sheet(stats, wounds=before), sheet(stats, wounds=after)) == triggers


FIRST = "proficiency 10"
SECOND = f"{FIRST}, second-proficiency"


@pytest.mark.parametrize(
    ("who", "forced", "tier", "costs_willpower"),
    [
        (sheet("proficiency 9"), False, 1, False),
        (sheet(FIRST), False, 2, False),
        (sheet("proficiency 1"), True, 1, True),
        (sheet(FIRST), True, 1, True),
        (sheet(f"{SECOND} 17"), True, 1, True),
        (sheet(f"{SECOND} 1", lock()), True, 2, True),
        (sheet(f"{SECOND} 18"), True, 2, False),
    ],
)
def test_the_tier_that_is_tried_and_whether_it_costs_willpower(who, forced, tier, costs_willpower):
    opening = gene_lock.opening(who, None, forced=forced)
    assert (opening.number, opening.costs_willpower) == (tier, costs_willpower)


@pytest.mark.parametrize(
    ("who", "tier", "forced", "why"),
    [
        (sheet("plant-creature"), None, False, "has-none"),
        (sheet("proficiency 9"), 2, False, "master-first"),
        (sheet(f"{SECOND} 17"), 3, False, "master-first"),
        (sheet(f"{SECOND} 17"), 4, False, "master-first"),
        (sheet(f"{SECOND} 18"), 3, False, "3"),
        (sheet(f"{SECOND} 18", lock(2)), 4, False, None),
        (sheet(FIRST, lock(2)), 1, False, "already-open"),
        (sheet(FIRST, lock(0)), None, True, "already-open"),
        (sheet(), None, True, "never-opened"),
        (sheet(FIRST, lock()), 2, True, "never-opened"),
        (sheet(f"{SECOND} 2"), 2, True, "open-first"),
        (sheet(f"{SECOND} 2"), 2, False, None),
    ],
)
def test_who_cannot_try_a_tier(who, tier, forced, why):
    assert refusal(gene_lock.opening, who, tier, forced=forced) == why


@pytest.mark.parametrize(
    ("stats", "tier", "chance", "stake"),
    [
        ("proficiency 2, PRE 11", 1, 5 / 10, 3),
        (FIRST, 2, 6 / 100, 7),
        (f"{SECOND} 1", 2, 10 / 100, 7),
        (f"{SECOND} 18", 4, 70 / 10_000, 15),
        (f"{SECOND} 18, fourth-proficiency 1", 4, 126 / 10_000, 15),
    ],
)
def test_each_tiers_chance_and_stake(stats, tier, chance, stake):
    opening = gene_lock.opening(sheet(stats), tier, forced=False)
    assert chances.at_least(opening.total_chances(), opening.tier.target) == pytest.approx(chance)
    assert opening.tier.stake == stake


def test_the_stamina_that_a_failure_to_force_it_costs():
    assert (TIERS[1].stamina_damage, TIERS[2].stamina_damage) == (1, 2)


@pytest.mark.parametrize(
    ("before", "after"), [((0, 0, 0), (0, 0, 0)), ((2, 3, 4), (4, 5, 4)), ((9, 17, 0), (10, 18, 0)), ((12, 0, 0), (12, 0, 0))]
)  # fmt: skip
def test_a_movie_is_practice_in_the_first_two_tiers_once_opened_and_up_to_mastery(before, after):
    names = ("proficiency", "second-proficiency", "fourth-proficiency")
    who = sheet(ratings=dict(zip(names, before, strict=True)))
    assert tuple(map(who.after(Span.ADVENTURE).rating, names)) == after
    assert tuple(map(who.after(Span.SESSION).rating, names)) == before


def test_the_second_tier_keeps_the_rounds_of_the_first():
    who = OpenLock("mei", 2).apply(sheet(FIRST, lock(1, rounds=4, over=1)))
    assert (who.effects, who.rating("second-proficiency")) == ((lock(2, rounds=4, over=1),), 2)


@pytest.mark.parametrize(("tier", "added"), [(1, 2), (2, 4), (4, 4)])
@pytest.mark.parametrize("stats", ["PER 2, INT 4", "PER 4, INT 2"])
def test_what_an_open_lock_adds_to_willpower(stats, tier, added):
    assert total(gene_lock.willpower_terms(sheet(stats, lock(tier)))) == added


def test_only_the_second_tier_drives_an_attribute_and_instinct_stays():
    boost = BoostAttribute("mei", "STA").apply
    who = boost(sheet("STA 1, PER 6, INT 6", lock(2)))
    assert (who.rating("STA"), check("STA", who).pool, total(check("STA", who).extras)) == (7, 7 + 1, 2 + 1)
    assert [refusal(boost, sheet("STA 1", each)) for each in ("", lock(1))] == ["open-first"] * 2
    assert refusal(boost, sheet("", lock(2))) == ["STA"]


@pytest.mark.parametrize(
    ("stats", "tier", "rounds"),
    [
        ("STA 2, COM 3, RES 4", 1, 2),
        ("STA 4, COM 2, RES 3", 1, 2),
        ("STA 3, COM 4, RES 2", 1, 2),
        ("STA 3, COM 3, RES 3, second-proficiency 1", 1, 6),
        ("STA 3, COM 3, RES 3, second-proficiency 1", 2, 3),
        ("STA 3, COM 3, RES 3, fourth-proficiency 1", 2, 6),
    ],
)
def test_the_safe_rounds(stats, tier, rounds):
    assert gene_lock.safe_rounds(sheet(stats, lock(tier))) == rounds


def test_the_price_grows_round_by_round():
    who = OpenLock("mei", 1).apply(sheet("STA 2, COM 2, RES 2"))
    due = []
    for _ in range(8):
        due.append(gene_lock.price(who))
        who = HoldOpen("mei").apply(who)
    assert [each.pain for each in due] == [0, 0, 2, 4, 6, 8, 10, 12]
    assert [each.stamina_damage for each in due] == [0, 0, 0, 0, 2, 2, 2, 4]
    assert [each.pain_to_save_against for each in due] == [1, 2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("stats", "tier", "pain"), [(FIRST, 1, 0), (FIRST, 2, 3), (f"{SECOND} 18", 2, 0), (f"{SECOND} 18", 4, 0)]
)
def test_mastery_of_the_open_tier_spares_the_pain_of_closing(stats, tier, pain):
    assert gene_lock.price(sheet(stats, lock(tier, rounds=3))) == Price(0, 0, pain)


@pytest.mark.parametrize(
    ("stats", "over", "closes"),
    [
        ("STA 1, RES 2", 3, False),
        ("STA 1, RES 2, pain 1 stacking", 3, True),
        ("STA 1, RES 2, pain 1", 3, False),
        ("STA 1, RES 2, pain 9", 0, False),
        ("STA 1", 9, False),
    ],
)
def test_a_lock_closes_itself_once_its_pain_would_be_ruinous(stats, over, closes):
    assert gene_lock.is_overwhelmed(sheet(stats, lock(over=over))) == closes


def test_opening_a_tier_is_premised_on_its_own_proficiency():
    premise = OpenLock("mei", 2).premise
    assert (
        premise(sheet(f"{SECOND} 2"))
        == premise(sheet("second-proficiency 2"))
        != premise(sheet(f"{SECOND} 4"))
    )


def test_closing_the_lock_is_premised_on_its_whole_price():
    bearers = [sheet("", lock(rounds=4)), sheet("", lock(rounds=5)), sheet("", lock(rounds=4, over=1))]
    assert (
        len({gene_lock.CloseLock("mei").premise(who) for who in (*bearers, sheet(FIRST, lock(rounds=4)))})
        == 4
    )


def test_a_round_holds_open_no_lock_whose_opening_was_undone():
    assert HoldOpen("mei").apply(sheet()) == sheet()


def test_a_free_specialty_is_for_its_own_skill_and_leaves_the_others_owed():
    who = sheet("Blade 3, Brawl 3, Drive 1, xp 1", free_specialties={"Blade": 1, "Brawl": 2})
    assert Buy("mei", "Blade", "Fans").apply(who).free_specialties == {"Brawl": 2}
    assert Buy("mei", "Drive", "Mecha").apply(who).counters["xp"].value == 0
