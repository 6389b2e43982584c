"""What both games' characters share: effects and their clocks, Attribute damage, counters, uses and grants."""

import pytest

from bot.dice.terms import total
from bot.model import changes, counters
from bot.model.changes import DamageAttribute, HealAttribute, RenewEffect, Spend, TakeRest, UseUp
from bot.model.character import Counter, LastAttack
from bot.model.effects import Effect, Moment
from bot.model.sources import ADD, BONUS, REMINDER, Grant, Source, Use, UseKind
from bot.model.spans import Span
from tests.games.d10.rules.sheets import sheet
from tests.games.soterion.rules.sheets import sheet as soterion_sheet
from tests.support.refusals import refusal

HOUR = 60


@pytest.mark.parametrize(
    ("stats", "look"),
    [
        ("", "unhurt"),
        ("lethal 1", "hurt"),
        ("lethal 49", "hurt"),
        ("lethal 50", "badly-hurt"),
        ("lethal 100", "down"),
    ],
)
def test_half_of_health_is_badly_hurt(stats, look):
    assert sheet(f"health 100, {stats}").look.key == f"look.{look}"


@pytest.mark.parametrize(
    ("make", "effect", "left"),
    [
        (sheet, Effect("haste", rounds=20), None),
        (sheet, Effect("haste", rounds=21), Effect("haste", rounds=1)),
        (soterion_sheet, Effect("haste", rounds=15), None),
        (soterion_sheet, Effect("haste", rounds=16), Effect("haste", rounds=1)),
        (sheet, Effect("haste", ends=Moment(23, 1)), None),
        (sheet, Effect("haste", ends=Moment(24, 1)), Effect("haste", ends=Moment(4, 1))),
        (sheet, Effect("haste"), Effect("haste")),
        (sheet, Effect("haste", lasts=Span.SCENE), None),
        (sheet, Effect("haste", lasts=Span.SESSION), Effect("haste", lasts=Span.SESSION)),
    ],
)
def test_what_two_minutes_rest_in_round_3_leaves_of_an_effect(make, effect, left):
    assert TakeRest("mei", 2, round=3).apply(make("", effect)).effect("haste") == left


@pytest.mark.parametrize(
    ("effect", "round_number", "left"),
    [
        (Effect("haste", rounds=9, ends=Moment(5, 1)), 2, Effect("haste", rounds=3)),
        (Effect("haste", rounds=9, ends=Moment(5, 1)), 5, Effect("haste", rounds=1)),
        (Effect("haste", rounds=4, ends=Moment(5)), 0, Effect("haste", rounds=4)),
        (Effect("haste", ends=Moment(5, 1)), 2, None),
    ],
)
def test_leaving_a_fight_keeps_the_rounds_that_are_left(effect, round_number, left):
    assert sheet("", effect).leaving_fight(round_number).effect("haste") == left


@pytest.mark.parametrize(("level", "kept"), [(0, 4), (2, 2)])
def test_renewing_an_effect_keeps_its_progress(level, kept):
    who = sheet("", Effect("Bound", level=4, count=2, progress=3))
    renewed = RenewEffect("mei", Effect("bound", level=level)).apply(who)
    assert renewed.effects == (Effect("bound", level=kept, count=2, progress=3),)


@pytest.mark.parametrize(
    ("borne", "name", "why"), [(19, "new", None), (20, "new", "too-many"), (20, "0", None)]
)
def test_twenty_effects_leave_room_only_for_a_namesake(borne, name, why):
    assert refusal(RenewEffect("mei", Effect(name)).apply, sheet("", *map(str, range(borne)))) == why


def test_every_want_of_air_shares_the_longest_count():
    who = sheet("", Effect("sunk", count=1), Effect("underwater", count=4), Effect("bound", count=9))
    assert [each.count for each in changes.LoseBreath("mei").apply(who).effects] == [5, 5, 9]


@pytest.mark.parametrize(
    ("change", "damage"),
    [
        (DamageAttribute("mei", "STR", 1), 2),
        (DamageAttribute("mei", "STR", 3), 3),
        (DamageAttribute("mei", "STR", 1, stacks=True), 3),
        (DamageAttribute("mei", "STR", 9), 6),
        (DamageAttribute("mei", "STR", 5, stacks=True), 6),
        (HealAttribute("mei", "STR", 1), 1),
        (HealAttribute("mei", "STR", 2), None),
        (HealAttribute("mei", "STR", 3), None),
    ],
)
def test_attribute_damage_runs_from_nothing_to_the_whole_score(change, damage):
    who = sheet("STR 5, attribute-damage STR 2; trait Ox = STR+1")
    assert change.apply(who).attribute_damage.get("STR") == damage


@pytest.mark.parametrize(
    ("minutes", "left"),
    [
        (24 * HOUR - 1, {"STR": 1, "DEX": 3}),
        (24 * HOUR, {"STR": 1, "DEX": 2}),
        (3 * 24 * HOUR, {"STR": 1}),
        (4 * 24 * HOUR, {}),
    ],
)
def test_each_whole_day_mends_a_point_of_the_worst_attribute(minutes, left):
    who = sheet("STR 5, DEX 5", attribute_damage={"STR": 1, "DEX": 3})
    assert TakeRest("mei", minutes).apply(who).attribute_damage == left


@pytest.mark.parametrize(
    ("counter", "minutes", "value"),
    [
        (Counter(1, 5, rests=True), 8 * HOUR, 5),
        (Counter(1, 5, rests=True), 8 * HOUR - 1, 1),
        (Counter(7, 5, rests=True), 8 * HOUR, 7),
        (Counter(1, 5), 8 * HOUR, 1),
    ],
)
def test_eight_hours_refill_a_counter_that_rests_and_never_lower_it(counter, minutes, value):
    assert TakeRest("mei", minutes).apply(sheet(counters={"mana": counter})).counters["mana"].value == value


def test_a_counter_can_be_spent_to_nothing_and_no_further():
    who = sheet(counters={"mana": Counter(3, 5)})
    assert Spend("mei", "mana", 3).apply(who).counters == {"mana": Counter(0, 5)}
    assert [refusal(Spend("mei", *cost).apply, who) for cost in (("mana", 4), ("ki", 1))] == [
        "too-little"
    ] * 2


@pytest.mark.parametrize(("graded", "value"), [("D", 1), ("C+2D", 5), ("B", 9), ("2A+C", 57), ("S+B", 90)])
def test_three_side_plots_make_one_of_the_next_grade(graded, value):
    assert (counters.plots_value(graded), counters.counter_value(counters.SIDE_PLOTS, value)) == (
        value,
        graded,
    )


def wand(once=None, spent=False, **fields):
    return Source("item", "Wand", use=Use(UseKind.HEAL, "1", once, spent), **fields)


@pytest.mark.parametrize(
    ("held", "times", "left"),
    [
        (wand(), 3, wand()),
        (wand(count=3), 2, wand(count=1, counted=True)),
        (wand(counted=True), 1, wand(count=0, counted=True)),
        (wand(Span.SCENE), 1, wand(Span.SCENE, spent=True)),
        (wand(count=2), 3, "too-few"),
        (wand(count=0), 1, "too-few"),
        (wand(off=True), 1, "off"),
        (wand(Span.SCENE), 2, "spent-scene"),
        (wand(Span.SESSION, spent=True), 1, "spent-session"),
    ],
)
def test_what_a_use_takes(held, times, left):
    use, who = UseUp("mei", "wand", times).apply, sheet(sources=(held,))
    assert (refusal(use, who) or use(who).sources[0]) == left


@pytest.mark.parametrize(
    ("span", "spent"), [(Span.SCENE, True), (Span.SESSION, False), (Span.ADVENTURE, False)]
)
def test_a_use_comes_back_with_its_span_or_a_longer(span, spent):
    assert sheet(sources=(wand(Span.SESSION, spent=True),)).after(span).sources == (
        wand(Span.SESSION, spent),
    )


@pytest.mark.parametrize(
    ("stats", "figure", "value"),
    [
        ("armor 3; item Vest = armor 2", "armor", 3),
        ("armor 1; item Vest = armor 2; item Mail = armor 4; item Ring = armor+1", "armor", 5),
        ("item Vest = armor 2; item Vest off", "armor", 0),
        ("item Vest = armor 2; item Vest x0", "armor", 0),
        ("item Hat = armor-penalty 1; item Ring = armor-penalty 2", "armor-penalty", 3),
        ("item Hat = dodge 1; item Ring = dodge 2", "dodge", 3),
        ("item Hat = perfect 1; item Ring = perfect 2", "perfect", 3),
        ("item Hat = negations 1; item Ring = negations 2", "negations", 3),
        ("item Hat = natural+1; item Ring = natural+2", "natural", 3),
        ("item Hat = deflection+1; item Ring = deflection+2", "deflection", 2),
        ("item Ring = armor+1; item Ring x3", "armor", 1),
        ("STR 2; trait Ox = STR+1 feat; trait Bull = STR+3 feat; trait Ill = STR-2 feat", "STR", 3),
        ("STR 2; trait Ox = STR+1; trait Bull = STR+1", "STR", 4),
        ("STR 2; trait Ill = STR-5", "STR", 0),
        ("trait Ox = size+1 feat; trait Bull = size+2 feat", "size", 8),
        ("trait Ox = STR+1", "STR", 0),
    ],
)
def test_how_grants_add_up(stats, figure, value):
    assert sheet(stats).rating(figure) == value


def test_changes_to_speed_add_whatever_their_type():
    assert sheet("STR 2, DEX 2; trait Hare = speed+1 feat; trait Deer = speed+2 feat").speed == 9 + 1 + 2


def test_a_typed_figure_stands_in_for_the_base_and_its_sources():
    who = sheet("STR 2; trait Ox = STR+3")
    assert [term.value for term in who.working("STR")] == [2, 3]
    assert [term.value for term in who.with_typed({"STR": 4}).working("STR")] == [4]


@pytest.mark.parametrize("mod", [-2, 0, 3])
def test_a_typed_modifier_reaches_every_roll(mod):
    assert total(sheet().modified(mod).figures.bonuses("all")) == mod


@pytest.mark.parametrize(("make", "minutes", "rounds"), [(sheet, 10, 100), (soterion_sheet, 1, 7)])
def test_only_whole_rounds_pass_in_a_rest(make, minutes, rounds):
    assert make("", Effect("haste", rounds=999)).after_minutes(minutes, 0).effects[0].rounds == 999 - rounds


@pytest.mark.parametrize(
    ("held", "is_ready", "is_limited"),
    [
        (Source("item", "Rope"), True, False),
        (wand(), True, False),
        (wand(count=2), True, True),
        (wand(count=0), False, True),
        (wand(off=True), False, False),
        (wand(Span.SCENE), True, True),
        (wand(Span.SCENE, spent=True), False, True),
    ],
)
def test_what_is_ready_and_what_can_run_out(held, is_ready, is_limited):
    assert (held.is_ready, held.is_limited) == (is_ready, is_limited)


def test_a_fight_takes_its_runner_and_its_last_target_with_it():
    who = sheet(fight="table", runner="ann", last_attack=LastAttack("orc", "sword")).leaving_fight(1)
    assert (who.fight, who.runner, who.last_attack) == (None, "", None)


@pytest.mark.parametrize(
    ("change", "fields", "why"),
    [
        (changes.EnterFight("mei", "table", Moment(1)), {"fight": "cellar"}, "in-another"),
        (UseUp("mei", "wand"), {}, "gone"),
        (changes.Create("mei", {}), {"entry": True}, "name-taken"),
        (changes.Create("mei", {}, replacing=True), {}, "name-taken"),
        (changes.Create("mei", {}, replacing=True), {"entry": True, "fight": "table"}, "name-taken"),
    ],
)
def test_a_change_that_is_made_again_refuses_a_sheet_that_it_no_longer_fits(change, fields, why):
    assert refusal(change.apply, sheet(**fields)) == why


LUCK = Source(
    "trait",
    "Luck",
    (
        Grant(ADD, "STR"),
        Grant(BONUS, "all", 2, unless=("attacks", "will")),
        Grant(REMINDER, text="roll twice"),
        Grant(REMINDER, "attacks", text="shout"),
    ),
)


@pytest.mark.parametrize(
    ("scope", "bonus", "reminders"),
    [("reflex", 2, ["roll twice"]), ("attacks", 0, ["shout"]), ("will", 0, [])],
)
def test_any_one_exception_spares_a_roll_the_bonus_and_its_reminder(scope, bonus, reminders):
    figures = sheet(sources=(LUCK, Source("trait", "Omen", (Grant(REMINDER, text="beware"),)))).figures
    assert total(figures.bonuses("all", scope)) == bonus
    assert [each.arguments["text"] for each in figures.reminders(("all", scope))] == reminders


def test_a_source_with_several_grants_changes_rolls_if_any_does_and_its_use_skips_a_rolls_reminders():
    assert LUCK.changes_rolls
    assert [each.arguments["text"] for each in LUCK.reminders] == ["roll twice"]


def test_a_typed_figure_leaves_the_working_of_the_others():
    who = sheet("STR 2, DEX 1; trait Ox = STR+3, DEX+2").with_typed({"STR": 4})
    assert [term.value for term in who.working("DEX")] == [1, 2]
