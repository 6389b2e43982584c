"""Defense, part by part: what each attack, state and figure takes from it, and in which order."""

import pytest
from msgspec.structs import replace

from bot.dice.terms import total
from bot.games.d10.rules.combat import defense
from bot.games.d10.rules.combat.defense import Exposure, Threat
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.wounds import Wounds
from bot.model.effects import Effect
from bot.model.fight import Grip, Hold
from tests.games.d10.rules.sheets import fight_of, ida, labelled, plan, sheet
from tests.support.refusals import refusal

PARRY = Effect("parrying", level=2)
MOVING = ["base", "dodge", "insight", "insight-bonus", "parry"]
WORN = ["shield", "armor", "natural"]
MAGICAL = [
    "deflection", "force", "energy", "morale", "luck", "sacred", "profane", "enhancement", "technique",
    "inherent", "cultivation", "performance", "feat", "insight-bonus", "perfect",
]  # fmt: skip
LISTED = ["dodge", *WORN, "cover", "speed-defense", "equipment", "circumstance", *MAGICAL]
WHOLE = dict.fromkeys([*LISTED, "base", "insight", "parry"], 2)


def knight(*effects, **ratings):
    """Parrying, with 2 of every part: DEX gives the base, and the PER legend the insight."""
    held = dict.fromkeys(LISTED, 2) | {"DEX": 2, "PER": 11, "RES": 3, "COM": 2, "STA": 4} | ratings
    return sheet("", PARRY, *effects, ratings=held)


def parts(who, exposed=None, **threat):
    return labelled(defense.guard(who, exposed or Exposure(), Threat(**threat)).terms)


def without(*lost, **left):
    return {part: points for part, points in (WHOLE | left).items() if part not in lost}


@pytest.mark.parametrize(
    ("threat", "left"),
    [
        ({}, WHOLE),
        ({"touch": True}, without(*WORN)),
        ({"mental": True}, without(*WORN, will=5)),
        ({"feinted": True}, without("base", "dodge")),
        ({"barrage": True}, without(*MOVING)),
        ({"warned_by": 4}, without(dodge=6)),
        ({"warned_by": 4, "feinted": True}, without("base", "dodge")),
        ({"meets_willpower": True}, without(willpower=3)),
        ({"unseen_target": True}, without("circumstance", unseen=4)),
        ({"pierce": 99}, without(*WORN, "equipment")),
        ({"pierce": 99, "force": True}, without(*WORN, "equipment", "force")),
        ({"pierce": 1, "through_cover": True}, without(shield=1, cover=1)),
        ({"high_speed": 99}, without("speed-defense", "parry", "dodge", "insight", "base")),
        ({"magic_pierce": 99}, without(*MAGICAL)),
        ({"magic_pierce": 99, "mental": True, "meets_willpower": True}, without(*MAGICAL, *WORN)),
    ],
)
def test_what_an_attack_leaves(threat, left):
    assert parts(knight(), **threat) == left


@pytest.mark.parametrize(
    ("exposed", "left"),
    [
        (Exposure(yet_to_act=True), without(*MOVING)),
        (Exposure(grappling_another=True), without("base")),
        (Exposure(pinned=True), without("base", "dodge", "parry")),
        (Exposure(held_by=1), without(parry=1)),
        (Exposure(held_by=3), without("parry")),
    ],
)
def test_what_the_fight_leaves(exposed, left):
    assert parts(knight(), exposed) == left


def test_a_called_shot_gives_no_dodge_to_someone_without_base_defense():
    assert parts(knight(), Exposure(grappling_another=True), warned_by=4) == without("base")


def test_spent_willpower_takes_nothing_from_the_defense_of_the_mind():
    assert parts(replace(knight(), willpower_spent=2), mental=True)["will"] == 3 + 2


LOST_TO_STATES = {
    "flat-footed surprised off-balance banished": MOVING,
    "helpless unconscious asleep": [*MOVING, "shield"],
    "airborne immobilized frozen sunk": ["base", "dodge", "parry"],
    "blind retching floundering": ["base", "dodge"],
    "world-weary climbing": ["dodge", "parry"],
    "stunned deaf exhausted manic panicked anchored silenced stalled half-petrified bound prone": [],
}


@pytest.mark.parametrize("states", LOST_TO_STATES)
def test_what_a_state_leaves(states):
    for state in states.split():
        assert parts(knight(state)) == without(*LOST_TO_STATES[states]), state


def test_a_spider_climber_keeps_their_defense():
    assert parts(knight("climbing", **{"spider-climb": 1})) == WHOLE


@pytest.mark.parametrize(
    ("nature", "lost"),
    [("spirit", ["shield", "armor"]), ("swarm", ["cover", "base", "dodge", "parry"])],
)
def test_what_an_elusive_attacker_passes(nature, lost):
    assert labelled(plan("30 0L", knight(), ida(nature)).defense) == without(*lost)


ORDERS = {
    "high speed": (["speed-defense", "parry", "dodge", "insight", "base"], lambda n: parts(knight(), high_speed=n)),
    "pierce": ([*WORN, "equipment"], lambda n: parts(knight(), pierce=n)),
    "repeats": (["parry", "dodge", "base"], lambda n: parts(knight(), Exposure(attacks_suffered=n))),
    "wear": (["base", "dodge", "parry"], lambda n: parts(replace(knight(RES=9), points=sheet(f"pain {n}").points))),
}  # fmt: skip


@pytest.mark.parametrize("figure", ORDERS)
def test_each_figure_takes_the_parts_in_the_books_order(figure):
    order, left_by = ORDERS[figure]
    for place, part in enumerate(order):
        assert left_by(2 * place + 1) == without(*order[:place], **{part: 1})
    assert left_by(2 * len(order) + 1) == without(*order)


@pytest.mark.parametrize(
    ("stats", "effect", "left"), [("", "", 3), ("", "deaf", 1), ("elemental", "", 5), ("ooze", "deaf", 5)]
)
def test_two_earlier_attacks(stats, effect, left):
    who = sheet(f"DEX 5, PER 5, {stats}", effect)
    assert total(defense.defense(who, Exposure(attacks_suffered=2))) == left


@pytest.mark.parametrize(
    ("state", "high_speed", "left"),
    [
        (CombatState(overreach=1), 0, without(base=1)),
        (CombatState(overreach=3), 0, without("base")),
        (CombatState(overreach=1), 1, without(base=1, **{"speed-defense": 1})),
        (CombatState(overreach=1, all_out=True), 0, without(base=1)),
        (CombatState(overreach=1, all_out=True), 1, without(*MOVING)),
        (CombatState(overreach=3, all_out=True), 0, without(*MOVING)),
    ],
)
def test_only_an_all_out_attack_loses_the_rest_with_the_base(state, high_speed, left):
    assert parts(replace(knight(), combat=state), high_speed=high_speed) == left


@pytest.mark.parametrize(
    ("stats", "threat", "points"),
    [
        ("", {}, 3),
        ("", {"ranged": False}, 1),
        ("", {"ranged": True}, 5),
        ("circumstance 1", {"ranged": False}, 2),
        ("circumstance 1", {"ranged": True}, 5),
        ("circumstance 3", {"ranged": True}, 6),
        ("", {"ranged": False, "unseen_target": True}, 5),
        ("", {"ranged": False, "high_speed": 2}, 0),
    ],
)
def test_prone_is_a_circumstance_of_which_the_best_bonus_and_every_penalty_count(stats, threat, points):
    assert sum(parts(sheet(f"DEX 3, PER 3, {stats}", "prone"), **threat).values()) == points


@pytest.mark.parametrize(
    ("stats", "threat", "points"),
    [
        ("defense 6, armor 2", {"touch": True}, 4),
        ("defense 6, armor 2", {"feinted": True}, 2),
        ("defense 1, armor 3", {}, 1),
        ("defense 1, armor 3", {"touch": True}, 0),
        ("DEX 1, PER 1, armor 3/5", {"ranged": False}, 4),
        ("DEX 1, PER 1, armor 3/5", {"ranged": True}, 6),
        ("DEX 1, PER 1, armor 3", {"ranged": True}, 4),
        ("DEX 1, PER 1, shield 3", {}, 1),
        ("DEX 1, PER 1; trait Ward = defense+2", {"magic_pierce": 9}, 3),
        ("DEX 1, PER 1; trait Curse = defense-2", {}, 0),
        ("DEX 1, PER 1; trait Ward = defense+2; trait Curse = defense-1", {}, 2),
        ("defense 1, armor 3", {"pierce": 1}, 0),
        ("DEX 3, PER 4, armor-penalty 1", {}, 2),
        ("DEX 4, PER 3, armor-penalty 1", {}, 2),
        ("DEX 1, PER 1, armor-penalty 3, armor 2", {}, 2),
    ],
)
def test_a_sheets_figures(stats, threat, points):
    assert sum(parts(sheet(stats), **threat).values()) == points


@pytest.mark.parametrize(
    ("stats", "threat", "asked"),
    [
        ("DEX 2", {}, ["PER"]),
        ("PER 2", {}, ["DEX"]),
        ("STR 2", {"barrage": True}, None),
        ("defense 2", {"mental": True}, ["RES", "COM"]),
        ("defense 2, willpower 3", {"mental": True}, None),
    ],
)
def test_only_the_ratings_that_count_are_asked_for(stats, threat, asked):
    assert refusal(parts, sheet(stats), **threat) == asked


@pytest.mark.parametrize(
    ("pierce", "spare", "holed", "plating"),
    [(0, 0, False, 4), (3, 0, False, 3), (4, 0, True, 2), (8, 0, True, 0), (9, 1, True, 0)],
)
def test_what_piercing_leaves_for_the_damage(pierce, spare, holed, plating):
    for touch in (False, True):
        met = defense.guard(knight(), Exposure(), Threat(pierce=pierce, touch=touch))
        assert (met.spare_pierce, met.armor_holed, met.plating, met.blocking) == (spare, holed, plating, 4)


def test_piercing_holes_nothing_on_someone_who_wears_nothing():
    assert not defense.guard(sheet("defense 2, natural 2"), Exposure(), Threat(pierce=5)).armor_holed


@pytest.mark.parametrize(
    ("threat", "dice"),
    [
        ({}, {"shield": 2, "armor": 2, "natural": 2, "cover": 2}),
        ({"pierce": 5}, {"natural": 1, "cover": 2}),
        ({"mental": True, "high_speed": 3}, {"cover": 2, "high-speed": -3}),
        ({"barrage": True, "high_speed": 3}, {"high-speed": -3}),
    ],
)
def test_what_shelters_from_an_area(threat, dice):
    who = knight("prone", Effect("defending", level=5))
    assert labelled(defense.shelter(who, Threat(**threat)).terms) == dice | {"dodge": 5, "prone": 2}


@pytest.mark.parametrize(
    ("spent", "has_base", "left"), [(0, True, 6), (2, True, 4), (7, True, 0), (0, False, 3), (4, False, 2)]
)
def test_negations_come_from_both_legends_and_the_sheet(spent, has_base, left):
    who = sheet("DEX 6, PER 11, negations 3", negated=spent)
    assert defense.negations_left(who, has_base=has_base) == left


def test_the_helpless_and_the_fallen_negate_nothing():
    assert defense.negations_left(sheet("negations 3", "asleep")) == 0
    assert defense.negations_left(sheet("negations 3, health 1", wounds=Wounds(1))) == 0


@pytest.mark.parametrize(("high_speed", "has_base"), [(1, True), (2, False)])
def test_base_defense_lasts_to_its_last_point(high_speed, has_base):
    met = defense.guard(sheet("DEX 2, PER 2"), Exposure(), Threat(high_speed=high_speed))
    assert met.has_base == has_base


def test_a_construct_is_flat_footed_only_when_it_is_down():
    unready = Exposure(yet_to_act=True)
    assert not defense.flat_footed(sheet("construct, health 2", "surprised"), unready)
    assert defense.flat_footed(sheet("construct, health 2", wounds=Wounds(lethal=2)), Exposure())


@pytest.mark.parametrize(
    ("holds", "exposed"),
    [
        ([], Exposure()),
        ([Hold("ida", "mei", Grip.GRAPPLED, 2)], Exposure(held_by=2)),
        ([Hold("orc", "mei", Grip.PINNED, 3)], Exposure(held_by=3, pinned=True, grappling_another=True)),
        ([Hold("mei", "orc", Grip.PINNED, 3)], Exposure(grappling_another=True)),
        ([Hold("mei", "ida", Grip.PINNED, 3)], Exposure()),
    ],
)
def test_what_a_hold_exposes_to_ida(holds, exposed):
    assert defense.exposure(sheet(), "ida", fight_of("ida", "mei", "orc", holds=tuple(holds))) == exposed


@pytest.mark.parametrize(("keys", "in_round", "counted"), [(["mei"], 2, 3), (["mei"], 1, 0), (["orc"], 2, 0)])
def test_only_this_rounds_attacks_on_a_combatant_count(keys, in_round, counted):
    who = sheet(attacks_suffered=(in_round, 3))
    assert defense.exposure(who, "ida", fight_of(*keys)) == Exposure(attacks_suffered=counted)


@pytest.mark.parametrize(
    ("stats", "points"),
    [
        ("Blade 3, Brawl 1 (Parry)", 3),
        ("Blade 3 (Parry)", 4),
        ("Blade 3 (Parry), specialty-bonus 2", 5),
        ("Blade 3; trait Fencer = parry+2", 5),
        ("Blade 3 (Parry); trait Fencer = parry+2 feat; trait Guard = parry+1 luck", 7),
    ],
)
def test_a_parry_is_the_rank_with_its_specialty_and_sources(stats, points):
    assert total(defense.parry(sheet(stats), "Blade")) == points


@pytest.mark.parametrize(
    ("hider", "seeker", "unseen"),
    [
        (sheet("invisible"), sheet(), True),
        (sheet("", "invisible"), sheet(), True),
        (sheet(), sheet("", "blind"), True),
        (sheet("invisible, blindsight"), sheet(), True),
        (sheet("invisible"), sheet("blindsight"), False),
        (sheet(), sheet("blindsight", "blind"), False),
        (sheet("", "blind"), sheet("invisible"), False),
    ],
)
def test_who_is_unseen(hider, seeker, unseen):
    assert defense.is_unseen(replace(hider), by=replace(seeker)) == unseen


def test_a_full_defense_and_a_called_shot_both_add_to_dodge():
    defending = knight(Effect("defending", level=3))
    assert parts(defending, warned_by=4) == without(dodge=2 + 3 + 4)
    assert parts(defending, Exposure(yet_to_act=True)) == without(*MOVING)


def test_each_kind_of_points_wears_defense():
    assert total(defense.defense(sheet("DEX 5, PER 5, pain 1, fear 2"), Exposure())) == 2


def test_either_of_two_holders_meets_the_victims_base_defense():
    holds = (Hold("orc", "mei", Grip.GRAPPLED, 1), Hold("ida", "mei", Grip.GRAPPLED, 1))
    assert not defense.exposure(sheet(), "ida", fight_of("ida", "mei", "orc", holds=holds)).grappling_another


@pytest.mark.parametrize(("ranged", "armor"), [(False, 1), (True, 4)])
def test_a_blast_from_afar_meets_the_armor_against_shots(ranged, armor):
    assert total(defense.shelter(sheet("armor 1/4"), Threat(ranged=ranged)).terms) == armor
