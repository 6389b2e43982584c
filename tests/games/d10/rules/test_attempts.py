"""What comes of a task once it is rolled, and of a job that takes many rolls."""

import pytest

from bot.dice.roller import ScriptedDice
from bot.games.d10.rules import consequences
from bot.games.d10.rules.attempt import attempt, each_hour
from bot.games.d10.rules.conditions.table import Points
from bot.games.d10.rules.consequences import Conceal, Impersonate, Tire, Wriggle
from bot.games.d10.rules.declaration import Bonus
from bot.games.d10.rules.scenes import assistance, extended
from bot.games.d10.rules.scenes.extended import Job, Tally
from bot.model.changes import AddEffect, RemoveEffects
from bot.model.effects import Effect
from tests.games.d10.faces import pool
from tests.games.d10.rules.sheets import HOUSE, check, declared, fight_of, sheet
from tests.support.refusals import refusal

MEI = "STR 3, DEX 4"
"""Speed 12."""


def made(words, hits, who=None, then=()):
    """Roll 20 dice for a task, and then any dice for its time."""
    who = who or sheet(MEI)
    words = f"20 {words}"
    return attempt(declared(words), check(words, who), who, ScriptedDice([*pool(20, hits), *then]))


def bears(name, level=0, *, briefly=False):
    return AddEffect("mei", Effect(name, level=level), until_next_turn=briefly)


OFF_THE_WALL = RemoveEffects("mei", ("climbing",))
AFLOAT = RemoveEffects("mei", ("floundering", "sunk"))


@pytest.mark.parametrize(
    ("words", "hits", "borne", "changes"),
    [
        ("climb dc5", 10, "", [bears("climbing", 5)]),
        ("climb dc5", 4, "", [bears("climbing", 5)]),
        ("climb dc5", 5, Effect("climbing", level=5), []),
        ("climb dc5", 5, Effect("climbing", level=3), [bears("climbing", 5)]),
        ("climb dc5", 1, "climbing", [OFF_THE_WALL]),
        ("climb dc5", 1, "", []),
        ("climb", 5, "", []),
        ("climb dc5 arrest", 10, "", [bears("climbing", 5)]),
        ("climb dc5 arrest", 9, "climbing", [OFF_THE_WALL]),
        ("climb dc4 catch", 3, "climbing", []),
        ("climb dc4 catch", 2, "climbing", [OFF_THE_WALL]),
        ("climb dc4 hold-on", 4, "climbing", []),
        ("climb dc4 hold-on", 3, "climbing", [OFF_THE_WALL]),
        ("climb hold-on", 0, "climbing", [OFF_THE_WALL]),
        ("climb spider-climb", 0, "climbing", [OFF_THE_WALL]),
        ("climb climb-speed", 0, "", [bears("climbing")]),
        ("balance dc4", 3, "", [bears("off-balance", 4, briefly=True)]),
        ("balance dc4", 3, Effect("off-balance", level=4), [bears("off-balance", 4, briefly=True)]),
        ("balance dc4", 1, "", []),
        ("swim dc4", 4, "floundering", [AFLOAT]),
        ("swim dc4", 3, "", [bears("floundering", briefly=True)]),
        ("swim dc4", 1, "", [bears("sunk")]),
        ("swim dc4", 1, Effect("sunk", count=9), []),
        ("swim", 4, "sunk", []),
        ("swim steady", 6, "sunk", [AFLOAT]),
        ("swim steady", 5, "", [bears("floundering", briefly=True)]),
        ("endure", 3, "", [Tire("mei", 1)]),
        ("endure", 0, "", [Tire("mei", 4)]),
        ("endure", 4, "", []),
        ("conceal", 0, "", [Conceal("mei", 0)]),
        ("impersonate", 0, "", [Impersonate("mei", 0)]),
        ("escape", 2, "bound", [Wriggle("mei", 2)]),
        ("escape", 0, "bound", [Wriggle("mei", 0)]),
        ("escape tight-space", 6, "bound", []),
        ("escape", 2, "", []),
    ],
)
def test_what_a_task_leaves_in_a_fight(words, hits, borne, changes):
    who = sheet(MEI, borne)
    assert list(consequences.consequences(made(words, hits), who, in_fight=True)) == changes


def test_outside_a_fight_a_task_ends_effects_but_brings_none():
    def changes(words, hits):
        return list(consequences.consequences(made(words, hits), sheet(MEI, "sunk"), in_fight=False))

    assert (changes("swim dc4", 3), changes("swim dc4", 4)) == ([], [AFLOAT])


def test_a_likeness_that_could_not_be_rolled_is_not_kept():
    who = sheet("MAN 2, Subterfuge 2")
    failed = attempt(declared("impersonate"), check("impersonate", who), who, ScriptedDice([]))
    assert (list(consequences.consequences(failed, who, in_fight=False)), failed.time) == ([], None)


@pytest.mark.parametrize(
    ("words", "hits", "falls", "saved_by"),
    [
        ("climb dc4", 1, True, "arrest"),
        ("climb dc4", 2, False, None),
        ("climb dc4 hold-on", 3, True, "arrest"),
        ("climb dc2 arrest", 3, True, None),
        ("climb dc2 catch", 1, True, None),
        ("balance dc4", 1, True, None),
    ],
)
def test_who_falls_and_who_may_stop_the_fall(words, hits, falls, saved_by):
    row = made(words, hits).consequence
    assert (row.falls, row.saved_by) == (falls, saved_by)


def test_fatigue_from_the_hours_adds_up():
    assert Tire("mei", 2).apply(sheet("fatigue 3")).points == {"fatigue": Points(0, 5)}


@pytest.mark.parametrize(
    ("words", "hits", "figure", "value"),
    [
        ("climb", 3, "metres", None),
        ("climb climb-speed", 0, "metres", None),
        ("swim dc1 speed 7", 2, "metres", 3),
        ("jump running-start", 7, "overshoot", 0),
        ("jump running-start", 8, "overshoot", 0.8),
        ("high-jump runup 12", 1, "overshoot", 0.4),
        ("climb dc1", 9, "overshoot", 0),
        ("swim calm rapids", 7, "swept_by", None),
        ("swim calm current 25", 4, "swept_by", "slow-current"),
        ("swim steady rapids", 0, "swept_by", None),
        ("dc3", 5, "shortfall", 0),
        ("monster-lore no-grade", 3, "facts_learned", 3),
        ("monster-lore grade-d", 3, "facts_learned", 3),
        ("monster-lore grade-c", 7, "facts_learned", 2),
        ("monster-lore grade-b", 14, "facts_learned", 2),
        ("monster-lore grade-b", 15, "facts_learned", 3),
        ("monster-lore grade-b easier 8", 7, "facts_learned", 3),
        ("monster-lore grade-a easier 15", 13, "facts_learned", 4),
        ("monster-lore grade-a easier 15", 12, "facts_learned", 3),
        ("monster-lore grade-s easier 24", 16, "facts_learned", 4),
        ("monster-lore grade-s easier 24", 15, "facts_learned", 3),
        ("monster-lore grade-ss easier 35", 19, "facts_learned", 4),
        ("monster-lore grade-ss easier 35", 18, "facts_learned", 3),
        ("monster-lore dc9", 15, "facts_learned", 3),
        ("perform", 0, "reached", None),
        ("perform", 9, "reached", "outstanding"),
        ("perform", 10, "reached", "historic"),
    ],
)
def test_a_figure_of_the_outcome(words, hits, figure, value):
    assert getattr(made(words, hits), figure) == value


@pytest.mark.parametrize(
    ("words", "hits", "highest_faces", "time"),
    [
        ("lockpick simple", 1, [], (1, "rounds")),
        ("lockpick harder", 1, [4], (4, "rounds")),
        ("lockpick difficult", 1, [4, 4], (8, "rounds")),
        ("lockpick vault", 1, [4], (4, "minutes")),
        ("shelter dc1", 9, [4], (4, "hours")),
        ("disguise", 1, [2], (20, "minutes")),
        ("impersonate", 1, [6], (60, "minutes")),
        ("gather-information", 20, [4], (5, "hours")),
        ("gather-information specific", 4, [4], (5, "hours")),
        ("gather-information specific", 5, [4], (2, "hours")),
        ("gather-information insider", 14, [4], (4, "hours")),
        ("gather-information secret", 9, [4], (5, "hours")),
    ],
)
def test_the_time_that_a_task_takes(words, hits, highest_faces, time):
    assert made(words, hits, then=highest_faces).time == time
    if highest_faces:
        assert refusal(made, words, hits, then=[highest_faces[0] + 1]) == "impossible-face"


@pytest.mark.parametrize(
    ("words", "dc"),
    [
        ("climb rope ladder", 1),
        ("climb natural-wall hands-only", 3),
        ("climb dangling hands-only", 5),
        ("climb dangling hands-only handholds", 5),
        ("gather-information specific uncommon", 4),
        ("search item 0", 1 + 2),
        ("track dc5 group 1", 5),
        ("track dc5 group 5", 5),
        ("track dc5 group 6", 4),
        ("diagnose harder 1", 1 + 1),
        ("listen battle asleep words", 2 * (5 - 2)),
        ("listen battle words", 1),
        ("swim steady rapids", 3),
        ("swim calm rapids harder 1", 2 * 2 + 3 + 1),
        ("train trick handlers 1", 30),
        ("train dc5 handlers 1", 7),
        ("identify-spell no-grade raised 2", 2),
        ("pickpocket held item 2", None),
        ("pickpocket held person", 4),
        ("pickpocket held person item 2", 6),
        ("climb spider-climb slippery", None),
    ],
)
def test_a_rarer_dc(words, dc):
    assert check(f"5 {words}").dc == dc


@pytest.mark.parametrize(
    "words",
    [
        "decipher simple fluent no-language",
        "diagnose sight-only touch-only",
        "treat jungle mire",
        "treat future-hospital sterile-room",
        "bluff odd incredible",
        "bluff wishful plausible",
        "bluff hard-to-believe impossible",
        *(
            f"{task} {attitudes}"
            for task in ("persuade", "bluff", "impersonate", "unmask")
            for attitudes in ("hostile unfriendly", "wary indifferent", "friendly warm", "warm devoted")
        ),
        "climb rope arrest hold-on",
        "climb rope catch hold-on",
        "swim calm slow-current rapids",
        "swim calm slow-current current 9",
        "pickpocket unattended held",
        "pickpocket unattended victim-size 3",
    ],
)
def test_conditions_that_rule_each_other_out(words):
    assert refusal(check, f"5 {words}") == "rivals"


@pytest.mark.parametrize(("hours", "why"), [(30, None), (31, "too-many-rolls")])
def test_the_most_hours_in_one_command(hours, why):
    assert refusal(each_hour, declared(f"endure hours {hours}")) == why


def job(words, ruin="exceed"):
    return Job.of(declared(words), check(words), HOUSE | {"ruin": ruin})


@pytest.mark.parametrize(
    ("words", "faces", "tally"),
    [
        ("2 extended dc3", [8, 1, 8, 8], Tally(3, 1)),
        ("1 extended dc9 periods 1", [10, 1], Tally(1, 1)),
        ("2 extended dc3 progress 2 ones 1", [8, 1], Tally(3, 2)),
        ("2 extended dc3 ones 2", [1, 2, 1, 8], Tally(1, 4)),
        ("1 extended dc5 extra 1 periods 2", [8, 8], Tally(4, 0)),
    ],
)
def test_a_job_adds_up_successes_and_every_one_until_it_ends(words, faces, tally):
    dice = ScriptedDice(faces)
    assert (extended.work(job(words), dice)[1], dice.faces) == (tally, faces)


def test_a_ruined_job_keeps_none_of_its_progress():
    totals, ends = extended.job_chances(job("1 noagain extended dc2 progress 1 ones 1 periods 1", "reach"))
    assert totals == pytest.approx({0: 0.1, 1: 0.6, 2: 0.3})
    assert ends == pytest.approx({"ruined": 0.1, "unfinished": 0.6, "success": 0.3})


def test_a_chance_die_ruins_a_job_on_its_own_one_or_an_added_dies():
    _, ends = extended.job_chances(job("0 extended dc99 ones 98 periods 1", "reach"))
    assert ends["ruined"] == pytest.approx(0.1 + 0.1 / 9)


@pytest.mark.parametrize(
    ("words", "helped"),
    [
        ("STR+Athletics", True),
        ("STR+Brawl", False),
        ("STR", False),
        ("reflex", False),
        ("Rays", False),
        ("STR+Athletics extended dc2", False),
        ("assist STR+Athletics", False),
    ],
)
def test_help_waits_for_a_plain_check_of_its_skill(words, helped):
    who = sheet(assisted={"Kit": Bonus(2, "perfect", "Athletics")})
    assert bool(assistance.help_with(declared(words), who)) == helped


def test_help_is_perfect_in_a_fight_and_a_circumstance_outside():
    helping = assistance.Assist("mei", "Kit", "Drive", 2)
    helped = helping.resolved(fight_of("mei")).apply(helping.apply(sheet()))
    assert helping.apply(sheet()).assisted == {"Kit": Bonus(2, "circumstance", "Drive")}
    assert helped.assisted == {"Kit": Bonus(2, "perfect", "Drive")}


def test_a_chance_dies_added_dice_count_towards_a_job():
    _, ends = extended.job_chances(job("0 extended dc2 periods 1"))
    assert ends["success"] == pytest.approx(0.1 * 0.3)


def test_a_climb_speed_of_two_is_a_speed():
    assert made("climb", 0, sheet("climb-speed 2")).metres == 2
