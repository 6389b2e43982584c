"""A character's health, movement and levels, and what a crush does to them."""

import re

import pytest
from msgspec.structs import replace

from bot.dice.roller import ScriptedDice
from bot.dice.terms import total
from bot.games.soterion import movement
from bot.games.soterion.rules import crush, progression
from bot.games.soterion.rules.changes import GoWithoutAir, Injure, Mend
from bot.model.changes import TakeRest
from bot.model.character import State
from bot.model.fight import Fight, Grip, Hold, Turn
from bot.text import commas, word
from tests.games.soterion.rules.sheets import HOUSE, sheet
from tests.support.refusals import refusal

WREN = "Health 12 (+1), hp 30"
HOUR = 60


def toll(who):
    return who.damage, who.nonlethal, who.core


@pytest.mark.parametrize(
    ("change", "after"),
    [
        (Injure("wren", 16), (6 + 15, 9, 2 + 1)),
        (Injure("wren", 16, "nonlethal"), (6, 9 + 15, 2 + 1)),
        (Mend("wren", {"": 8}), (0, 7, 2)),
        (Mend("wren", {"nonlethal": 4}), (6, 5, 2)),
        (Mend("wren", {"nonlethal": 99}), (6, 0, 2)),
        (Mend("wren", {"core": 3, "": 1}), (5, 9, 0)),
        (TakeRest("wren", 8 * HOUR - 1), (6, 9, 2)),
        (TakeRest("wren", 8 * HOUR), (6 + 3 - 1, 0, 2)),
        (TakeRest("wren", 24 * HOUR - 1), (6 + 3 - 2, 0, 2)),
        (TakeRest("wren", 24 * HOUR), (6 + 3 - 3, 0, 1)),
    ],
)
def test_what_a_change_does_to_each_kind_of_damage(change, after):
    assert toll(change.apply(sheet(WREN, damage=6, nonlethal=9, core=2))) == after


@pytest.mark.parametrize(
    ("rested", "hours", "after"), [(16, 8, (8, 0, 1)), (24, 7, (9, 0, 2)), (24, 8, (8, 0, 2))]
)
def test_hours_of_rest_add_up_and_each_counts_once(rested, hours, after):
    assert toll(sheet(WREN, damage=9, core=2, minutes_rested=rested * HOUR).rested(hours * HOUR)) == after


def test_a_blow_that_does_nothing_does_not_break_a_rest():
    resting = sheet(WREN, minutes_rested=HOUR)
    assert resting.wounded(0) == resting


@pytest.mark.parametrize("kind", ["", "nonlethal", "core"])
def test_damage_of_any_kind_breaks_a_rest(kind):
    assert sheet(WREN, minutes_rested=HOUR).wounded(1, kind).minutes_rested == 0


def test_a_nights_healing_goes_by_the_modifier_with_its_sources_even_when_surprised():
    troll = sheet(f"{WREN}; trait Troll = Health modifier +2", "surprised", damage=9)
    assert troll.rested(8 * HOUR).damage == 9 - 3


def test_an_unhurt_copy_has_no_toll_of_any_kind():
    hurt = sheet(WREN, damage=1, nonlethal=1, core=1, attribute_damage={"Agility": 1}, broke_free=(1, 1))
    assert hurt.unhurt() == sheet(WREN)


@pytest.mark.parametrize(
    ("stats", "figure", "value"),
    [
        ("hp 30, damage 20; trait Curse = hp-15", "hp", 0),
        ("trait Hale = hp+5", "hp", None),
        ("Health 10, core 22; trait Hale = Health+1", "state", State.UNCONSCIOUS),
        ("Health 10, core 23; trait Hale = Health+1", "state", State.DEAD),
        ("Health 12, hp 20, damage 5, core 6", "health_left", 0.5),
        ("Health 12, hp 20, damage 15, core 6", "health_left", 0.25),
        ("Health 12, core 18", "health_left", 0),
        ("", "health_left", 1),
        ("Health 12, core 18", "breath_rounds", 0),
        ("Health 3", "breath_rounds", 1),
        ("Health 10, core 3; trait Hale = Health+1", "breath_rounds", 4),
        ("hp 30, damage 20, nonlethal 10", "state", State.UNCONSCIOUS),
        ("hp 30, damage 30; trait Hale = hp+5", "state", State.UP),
        ("hp 10, damage 10; trait Hale = hp+10", "health_left", 0.5),
        ("Health 10, core 6; trait Hale = Health+2", "health_left", 0.5),
        ("Agility 11; trait Cat = Agility+1", "maneuvers", 4),
        ("Strength 9, size large; trait Ox = Strength+1", "throw", (10.5, 42, 105, 210)),
    ],
)
def test_a_figure_in_force(stats, figure, value):
    assert getattr(sheet(stats), figure) == value


def test_initiative_is_the_sheets_figure_and_what_sources_add():
    assert total(sheet("initiative 1; trait Quick = initiative+2, +8 on all rolls").initiative) == 3


@pytest.mark.parametrize(
    ("speed", "feet"), [("+6", [30, 90, 300]), ("-12", [12, 36, 120]), ("-30", [0, 0, 0])]
)
def test_a_change_to_speed_is_feet_at_a_walk(speed, feet):
    who = sheet(f"height 6; trait Pace = speed{speed}")
    assert [who.feet_a_round(pace) for pace in ("walk", "jog", "sprint")] == feet


@pytest.mark.parametrize(
    ("stats", "rounds"),
    [("Health 5", [1800, 25, 1]), ("Health 5, core 8", [1800, 0, 0]), ("", [1800, None, None])],
)
def test_the_rounds_before_a_rest(stats, rounds):
    assert [sheet(stats).rounds_before_rest(pace) for pace in ("walk", "jog", "sprint")] == rounds


@pytest.mark.parametrize(("rounds", "time"), [(14, None), (15, "2 minutes"), (450, "1 hour")])
def test_a_journey_of_two_minutes_or_more_gives_its_time(rounds, time):
    told = word(movement.journey(sheet("height 6"), "walk", rounds), "en")
    assert time in told if time else "minute" not in told


@pytest.mark.parametrize(
    ("rule", "arguments", "why"),
    [
        (sheet("hp 9").wounded, (1, "core"), ["Health"]),
        (sheet("Health 9").wounded, (1,), ["hp"]),
        (sheet("Health 9").wounded, (1, "core"), None),
        (sheet("Health 9").rounds_to_cover, (1, "walk"), ["height"]),
        (sheet("height 6; trait Rooted = speed-24").rounds_to_cover, (1, "walk"), "cant"),
        (GoWithoutAir("wren", 1).apply, (sheet("Health 9", core=18),), None),
    ],
)
def test_what_is_refused_or_asked_for(rule, arguments, why):
    assert refusal(rule, *arguments) == why


@pytest.mark.parametrize(("cause", "depends"), [("held-breath", True), ("blow", False)])
def test_only_a_held_breath_is_premised_on_health(cause, depends):
    premise = Injure("wren", 1, "core", cause).premise
    assert (premise(sheet("Health 8")) != premise(sheet("Health 10"))) == depends


GIANT = "Strength 20 (+3), size huge"
HOLD = Hold("giant", "wren", Grip.CRUSHED, margin=5, since=2)


@pytest.mark.parametrize(
    ("victim", "rule", "why"),
    [
        ("Strength 9, hp 9", "score", None),
        ("hp 9", "score", ["Strength"]),
        ("hp 9", "modifier", None),
        ("Strength 9", "score", ["hp"]),
    ],
)
def test_a_grab_asks_for_all_that_the_crush_will_need(victim, rule, why):
    assert refusal(crush.check_grab, sheet(GIANT), sheet(victim), {"crush": rule}) == why


@pytest.mark.parametrize(
    ("grant", "effect", "rule", "totals"),
    [
        ("+2 on all rolls", "", "score", (3 + 9 + 2, 3 + 20 + 5 + 2)),
        ("+2 on Strength checks", "", "score", (3 + 9 + 2, 3 + 20 + 5 + 2)),
        ("+2 on attacks", "surprised", "score", (3 + 9, 3 + 20 + 5)),
        ("Strength modifier +2", "", "modifier", (3 - 1 + 2, 3 + 3 + 5 + 2)),
        ("Strength modifier +2", "surprised", "modifier", (3, 3 + 5)),
    ],
)
def test_what_each_side_adds_to_a_struggle(grant, effect, rule, totals):
    holder, victim = (sheet(f"{stats}; trait Gift = {grant}", effect) for stats in (GIANT, "Strength 9 (-1)"))
    made = crush.struggle(HOLD, holder, victim, HOUSE | {"crush": rule}, ScriptedDice([1] * 6))
    assert (made.victim.total, made.holder.total) == totals


@pytest.mark.parametrize(("struggled", "now", "damage"), [(2, 3, 4), (3, 4, 4 + 7), (3, 5, 4), (4, 4, 4)])
def test_only_last_rounds_struggle_adds_to_the_squeeze(struggled, now, damage):
    holder = sheet(f"{GIANT}; trait Ox = Strength modifier +1", "surprised")
    assert total(crush.damage(replace(HOLD, struggled=struggled, lost_by=7), holder, now)) == damage


@pytest.mark.parametrize(("now", "ended", "may"), [(2, 1, True), (2, 2, False), (3, 3, True)])
def test_a_passed_turn_bars_a_struggle_only_in_the_grabs_round(now, ended, may):
    fight = Fight(
        key="table", id=1, game="soterion", round=now, turns=(Turn(1, "Wren", 1, ("wren",), ended=ended),)
    )
    assert (crush.obstacle_to_struggle(HOLD, sheet(), fight) is None) == may


@pytest.mark.parametrize(
    ("stats", "typed", "points"),
    [
        ("class Commoner, level 3, points 1", 0, 1),
        ("class Commoner, level 3, points 1", None, 7),
        ("class Rogue, level 3, race Showrad", None, 4),
        ("class Rogue, level 4, points 1", 9, 10),
    ],
)
def test_the_points_of_a_level(stats, typed, points):
    assert progression.levelled(sheet(stats), typed).points == points


@pytest.mark.parametrize(
    ("stats", "rule", "argument", "why"),
    [
        ("class Rogue, level 4", progression.levelled, None, "type-points"),
        ("class Rogue", progression.levelled, None, ["level"]),
        ("level 2", progression.levelled, None, ["class"]),
        ("class Rogue, level 14, race Showrad", progression.in_guild, "Bard", "too-soon"),
        ("class Aristocrat, level 4, race Adam", progression.in_guild, "Bard", None),
        ("points 1, Learning 9", progression.check_lesson, "Sneak", ["class"]),
        ("points 1, Learning 9", progression.check_lesson, "Fire Magic", None),
        ("points 1, Learning 9, Swim 0", progression.check_lesson, "Swim", None),
        ("points 1, Learning 9; trait Fish = Swim+2", progression.check_lesson, "Swim", None),
        ("points 1", progression.check_lesson, "Swim", ["Learning"]),
        ("points 1, Learning 9, level 4, guild-since 5", progression.check_lesson, "Swim", "level-first"),
        ("points 1, Learning 9, level 5, guild-since 5", progression.check_lesson, "Swim", None),
        ("points 1, Learning 9, level 4", progression.check_lesson, "Swim", None),
    ],
)
def test_what_growth_is_refused(stats, rule, argument, why):
    assert refusal(rule, sheet(stats), argument) == why


def test_no_ranks_are_bought_between_a_first_guild_and_level_5():
    member = progression.in_guild(sheet("class Commoner, level 4, points 2, Swim 1"), "Rogue")
    assert (member.guild_since, refusal(progression.raised, member, "Swim", 1)) == (5, "level-first")


def test_each_change_of_guild_restarts_the_wait_and_freezes_only_the_marked_skills():
    ranger = sheet("class Ranger, level 17, Climb 1, Survival (Desert) 1", former_skills=frozenset(["Hide"]))
    bard = progression.in_guild(ranger, "Bard")
    assert (bard.guild_since, bard.former_skills) == (17, {"Hide", "Survival (Desert)"})


def test_a_rank_is_raised_from_what_was_learned_and_not_from_what_a_source_adds():
    assert progression.raised(sheet("points 2, Swim 1; trait Fish = Swim+5"), "Swim", 2).skills == {"Swim": 3}


def test_each_skill_has_its_own_three_tries():
    who = sheet("points 1, Learning 9, level 2")
    for skill in ("Swim", "Ride", "Swim"):
        who = progression.TakeLesson("wren", skill, passed=False).apply(who)
    assert [progression.tries_left(who, skill) for skill in ("Swim", "Ride", "Spot")] == [1, 2, 3]
    assert (
        refusal(progression.TakeLesson("wren", "Swim", passed=True).apply, replace(who, skills={"Swim": 1}))
        == "known"
    )


@pytest.mark.parametrize(("points", "depends"), [(3, True), (None, False)])
def test_typed_points_are_meant_for_one_level(points, depends):
    premise = progression.GainLevel("wren", points).premise
    assert (premise(sheet("level 2")) != premise(sheet("level 3"))) == depends


def test_the_dead_stay_dead_under_an_effect_that_knocks_out():
    assert [sheet(WREN, "unconscious", core=core).state for core in (0, 25)] == [
        State.UNCONSCIOUS,
        State.DEAD,
    ]


def test_a_blow_takes_the_hit_points_that_a_source_adds_before_any_health():
    assert toll(sheet(f"{WREN}; trait Hale = hp+5").wounded(36)) == (35, 0, 1)


def test_nonlethal_damage_lingers_once_however_long_the_rest():
    assert toll(sheet(WREN, nonlethal=18).rested(16 * HOUR)) == (6 - 2, 0, 0)


def test_a_grab_asks_for_the_holders_score_as_well_as_the_modifier():
    holder = sheet("Strength (+3), size huge")
    assert refusal(crush.check_grab, holder, sheet("Strength 9, hp 9"), HOUSE) == ["Strength"]


def test_a_struggle_adds_the_scores_in_force():
    holder, victim = (sheet(f"{stats}; trait Ox = Strength+2") for stats in (GIANT, "Strength 9"))
    made = crush.struggle(HOLD, holder, victim, HOUSE, ScriptedDice([1] * 6))
    assert (made.victim.total, made.holder.total) == (3 + 11, 3 + 22 + 5)


def test_failures_from_an_earlier_level_stay_behind_when_another_skill_is_failed():
    who = sheet("level 3", failed_lessons={"Swim": 3}, lessons_level=2)
    assert progression.tries_left(progression.after_lesson(who, "Ride", passed=False), "Swim") == 3


@pytest.mark.parametrize(
    ("stats", "shown"),
    [
        ("Strength 10", ["6", "24", "60", "120"]),
        ("Health 12, core 4", ["4"]),
        ("Agility 12, Flight 1", ["4"]),
        ("Agility 12", []),
        ("height 5, Health 9", ["20", "4", "60", "45", "200", "3", "4"]),
    ],
)
def test_the_figures_that_a_sheet_derives(stats, shown):
    assert re.findall("[0-9]+", word(commas(movement.derived(sheet(stats))), "en")) == shown
