"""The figures and states that follow from a sheet: totals, creature types, null Attributes and conditions."""

from typing import get_args

import pytest
from msgspec.structs import replace

from bot.dice.terms import total
from bot.games.d10.rules.book import BOOK
from bot.games.d10.rules.combat.defense import Exposure, defense
from bot.games.d10.rules.conditions import hindrance, recovery
from bot.games.d10.rules.conditions.changes import Endure, Inflict, Relieve
from bot.games.d10.rules.conditions.table import KINDS, POSTURES, STATES, Deed, Points
from bot.games.d10.rules.creatures import IMMUNITIES
from bot.games.d10.rules.wounds import Wounds
from bot.model.character import Counter, State
from bot.model.effects import Effect
from bot.model.sources import ADD, BEST, Grant, Source
from tests.games.d10.rules.sheets import HOUSE, check, sheet
from tests.support.refusals import refusal

SLEEPLESS = "asleep sleepless"
OF_THE_MIND = (
    "mind mental mind-bind charm despair agitation fear drowsy world-weary manic panicked infatuated"
)
BODILESS = (f"poison disease falling starved {SLEEPLESS}", "bodiless breathless unfed no-gene-lock")
SWARMING = "again repeats called-shots grapples"
# Each type's immunities and natures, then its Health with STA 2 and Will 3, and the natures of its track.
CREATURES = {
    "undead": (f"poison disease paralysis nausea retching stunned starved {SLEEPLESS}", "dark-creature breathless unfed", 14, "no-aggravated"),
    "incorporeal": (*BODILESS, 10, "one-track breaks"),
    "spirit": (*BODILESS, 10, "one-track breaks"),
    "construct": (f"poison disease fatigue exhausted flat-footed again starved {SLEEPLESS} {OF_THE_MIND}", "breathless unfed no-recovery no-gene-lock", 7, ""),
    "elemental": (f"poison disease paralysis stunned again repeats starved {SLEEPLESS}", "breathless unfed no-gene-lock", 7, ""),
    "ooze": (f"poison disease paralysis stunned dazzle blind again repeats {SLEEPLESS}", "no-gene-lock", 7, ""),
    "plant": (f"paralysis stunned again {SLEEPLESS}", "no-gene-lock", 7, ""),
    "fantasy-creature": ("paralysis asleep", "", 7, ""),
    "swarm": (SWARMING, "", 7, ""),
    "tiny-swarm": (SWARMING, "swarm", 7, ""),
    "object": ("", "breathless", 7, "breaks"),
    "dark-creature": ("", "", 7, ""),
    "light-creature": ("", "", 7, ""),
}  # fmt: skip
BODY = {"STA": 2, "RES": 2, "COM": 1}
EVERY_SCORE = "STR 1, DEX 2, STA 4, INT 3, PER 5, RES 3, PRE 2, MAN 3, COM 5"


def immunities(who):
    return set(filter(who.is_immune, IMMUNITIES))


def natures(who):
    granted = {name for name in who.figures.changes if not name.startswith("immune/")}
    return granted - {"double-health", "will-health"}


def spell(figure, amount):
    return Effect("spell", grants=(Grant(ADD, figure, amount),))


@pytest.mark.parametrize("kind", CREATURES)
def test_what_a_creature_type_gives(kind):
    immune, own, health, track = CREATURES[kind]
    born = sheet(ratings=BODY | {kind: 1})
    assert immunities(born) == set(immune.split())
    assert (natures(born), born.boxes) == ({*own.split(), *track.split()}, health)

    bought = sheet(ratings=BODY, sources=(Source("trait", "Gift", (Grant(BEST, kind),)),))
    assert (natures(bought), bought.boxes) == ({kind, *own.split()}, 7)
    assert replace(bought, npc=True).boxes == health


def test_a_construct_with_no_stamina_has_one_doubled_track():
    robot = sheet("construct, STA -, size 6", wounds=Wounds(lethal=12))
    assert (robot.boxes, robot.rating("one-track"), robot.state) == (12, 1, State.DEAD)


@pytest.mark.parametrize(
    ("stats", "health"),
    [
        ("STA 6, undead", 24),
        ("STA 11, undead; trait Pill = health+5", 48),
        ("STA 11; trait Pill = health+5", 24),
        ("STA 2, RES 2, COM 1, undead, spirit; trait Pill = health+5", 15),
        ("STA 2, spirit", 7),
        ("STA 2; trait Curse = health-9", 1),
    ],
)
def test_health(stats, health):
    assert sheet(stats).boxes == health


def test_the_bodiless_have_no_natural_armor():
    assert total(defense(sheet("DEX 1, PER 1, natural 3, spirit"), Exposure())) == 1


@pytest.mark.parametrize(
    ("attribute", "immune"),
    [
        ("STR", "freeze entangle fatigue limb slow"),
        ("DEX", "freeze entangle limb slow burning"),
        ("STA", "tinnitus dazzle nausea paralysis pain dizzy fatigue limb bleeding"),
        ("INT", OF_THE_MIND),
        ("PER", f"tinnitus dazzle {OF_THE_MIND}"),
        ("RES", f"nausea crystallize paralysis pain dizzy {OF_THE_MIND}"),
        ("PRE", "charm"),
        ("MAN", ""),
        ("COM", "crystallize mind-bind despair agitation fear drowsy"),
    ],
)
def test_a_null_attribute_is_immune_to_what_it_would_resist(attribute, immune):
    who = sheet(f"{attribute} -", spell(attribute, 3))
    assert (immunities(who), who.rating(attribute), who.state) == (set(immune.split()), 0, State.UP)


def test_the_immune_are_not_hindered_by_what_they_bear():
    who = sheet("STR 2, DEX 2, STA 1, RES 1, undead", "stunned", points={"paralysis": Points(9)})
    assert (who.states, who.speed) == ((), 9)


@pytest.mark.parametrize(
    ("who", "state"),
    [
        (sheet("STA 2, attribute-damage STA 2"), State.DEAD),
        (sheet("STA 2, health 9, attribute-damage STA 2"), State.DEAD),
        (sheet("STA 0"), State.DEAD),
        (sheet("STA 0, health 9"), State.UP),
        (sheet("STA 2", typed={"STA": 0}), State.UP),
        (sheet("STA 2, INT 1, attribute-damage INT 1"), State.UNCONSCIOUS),
        (sheet("STA 2, INT 2, attribute-damage INT 1"), State.UP),
        (sheet("STA 2, INT 0", spell("INT", -1)), State.UP),
        (sheet("STA 2, Blade 1", spell("Blade", -1)), State.UP),
        (sheet("health 4, undead", wounds=Wounds(1, 3)), State.UNCONSCIOUS),
        (sheet("health 4, undead", wounds=Wounds(0, 4)), State.DEAD),
        (sheet("health 4, object", wounds=Wounds(3)), State.UP),
        (sheet("health 4, object", wounds=Wounds(4)), State.DEAD),
        (sheet("health 4", wounds=Wounds(4), roused=True), State.UP),
        (sheet("health 4", "unconscious", wounds=Wounds(aggravated=4)), State.DEAD),
    ],
)
def test_the_state_of_a_body(who, state):
    who = replace(who)
    assert (who.state, who.states) == (state, () if state is State.UP else ("unconscious",))


@pytest.mark.parametrize(("stats", "hardness"), [("STR 1, DEX 1", 3), ("STR 11, DEX 16, INT 21", 2 + 3 + 1)])
def test_the_petrified_are_armored_by_their_stamina(stats, hardness):
    statue = sheet(f"STA 6, {stats}", "petrified")
    assert [statue.rating(name) for name in ("armor", "armor-ranged", "hardness")] == [6, 6, hardness]
    assert (statue.is_immune("poison"), statue.breath_rounds) == (True, None)


@pytest.mark.parametrize(
    ("who", "figure", "value"),
    [
        (sheet("STR 1, DEX 1", spell("speed", -9)), "speed", 0),
        (sheet("STR 1, DEX 1, armor-penalty 9", spell("speed", 2)), "speed", 2),
        (sheet("speed 9", "blind"), "speed", 4),
        (sheet("speed 9", "blind", "stalled"), "speed", 0),
        (sheet("speed 9", "petrified"), "speed", 0),
        (sheet("speed 9", "pinned"), "speed", 0),
        (sheet("STR 1, DEX 0, slow 1"), "speed", 0),
        (sheet("STR 1, DEX 1", spell("speed", 1), typed={"speed": 20}), "speed", 21),
        (sheet("willpower 2", spell("willpower", -3)), "most_willpower", 0),
        (sheet("willpower 2, temp-willpower 3", willpower_spent=5), "willpower", 3),
        (sheet("health 2", wounds=Wounds(3)), "intact", 0),
        (sheet("health 2", wounds=Wounds(3)), "health_left", 0),
        (sheet("health 4", wounds=Wounds(1)), "health_left", 0.75),
        (sheet("Investigation 9, PER 11"), "passive_spot", 13),
        (sheet("Investigation 9, PER 11", "blind"), "passive_spot", 3),
        (sheet("Investigation 9, PER 11", "deaf"), "passive_spot", 8),
        (sheet("Investigation 9, PER 11", "blind", "deaf"), "passive_spot", 0),
        (sheet("STA 2", Effect("underwater", count=9)), "suffocation_dc", 0),
        (sheet("STA 2", Effect("suffocating", count=12)), "suffocation_dc", 2),
        (sheet("STA 2, undead", Effect("sunk", count=12)), "suffocation_dc", 0),
    ],
)
def test_a_figure_in_force(who, figure, value):
    assert getattr(replace(who), figure) == value


@pytest.mark.parametrize(
    "passing",
    [{"effects": (spell("STR", 1),)}, {"points": {"slow": Points(1)}}, {"attribute_damage": {"STR": 1}}],
)
def test_a_stated_total_leaves_out_what_passes(passing):
    stating = replace(sheet("STR 3, DEX 2"), **passing).stating("speed", 12)
    assert stating.stated == {"speed": 2}


@pytest.mark.parametrize(
    ("stats", "initiative"),
    [
        ("DEX 2, COM 6, initiative 12", 12),
        ("DEX 2, initiative 12", 12),
        ("DEX 2", 2),
        ("DEX 2, COM 1; trait Quick = initiative+1 feat; trait Quicker = initiative+2 feat", 6),
        ("DEX 2, COM 1; trait Lucky = +2 on all", 3),
    ],
)
def test_initiative(stats, initiative):
    assert total(sheet(stats).initiative) == initiative


@pytest.mark.parametrize(("figure", "face", "rolled"), [(3, 4, 3), (3, 5, 4), (-9, 1, -8)])
def test_the_deaf_keep_half_their_initiative(figure, face, rolled):
    assert face + total(sheet("", "deaf", stated={"initiative": figure}).initiative_with(face)) == rolled


def test_initiative_asks_for_its_attributes_unless_it_is_stated():
    assert refusal(sheet("STR 1").need_initiative) == ["DEX", "COM"]
    assert refusal(sheet("initiative 1").need_initiative) is None


@pytest.mark.parametrize(("plus", "most"), [(2, 7), (-9, 0)])
def test_a_pool_may_be_the_sum_of_its_key_attributes(plus, most):
    assert sheet("INT 3, STA 2").most_of(Counter(0, most_from=("INT", "STA"), most_plus=plus)) == most


def test_a_source_gives_no_rank_to_a_sheet_that_has_yet_to_say_its_own():
    stats = "STR 1; trait Fencer = Blade+1"
    assert (sheet(stats).knows("Blade"), sheet(stats, partial=True).knows("Blade")) == (True, False)


def test_all_specialties_covers_no_sub_skill():
    who = sheet(specialties={"Crafts": ("All Specialties",), "Blade": ("All Specialties",)})
    assert (who.holds("Blade", "Fans"), who.holds("Crafts", "Cooking"), who.own_specialties) == (
        True,
        False,
        (),
    )


EVERY_DEED = "act standard full-round attack charge"
BARRED = {
    **dict.fromkeys(["helpless", "unconscious", "asleep", "petrified", "stunned", "banished"], EVERY_DEED),
    "retching": "standard full-round attack charge",
    "immobilized": "attack charge",
    "frozen": "attack charge",
    "half-petrified": "full-round",
    "exhausted": "full-round charge",
}


def test_what_each_state_bars():
    for state in STATES:
        who = sheet("", state)
        barred = [deed for deed in get_args(Deed) if not hindrance.can(who, deed)]
        assert barred == BARRED.get(state, "").split(), state


def test_a_refusal_names_the_state_rather_than_its_points():
    with pytest.raises(Exception, match=r"effect\.exhausted"):
        hindrance.check_can(sheet("STR 1, STA 1, fatigue 2"), "charge")


ROLLS = {
    "physical": "5+Larceny1",
    "escape": "escape",
    "mental": "5+Science1",
    "spot": "spot",
    "listen": "listen",
    "lips": "lip-read",
    "sing": "5+Expression1(Singing)",
    "play": "5+Expression1(Playing)",
    "speak": "5+Expression1(Speech)",
    "long": "5 extended dc2",
    "reflex": "reflex",
    "fortitude": "fortitude",
    "will": "will",
}
HELPLESS = "physical escape mental spot listen lips sing play speak reflex"
# The rolls that each state fails, and those that it halves.
HINDERED = {
    "helpless": (HELPLESS, ""),
    "unconscious": (HELPLESS, ""),
    "petrified": (HELPLESS, ""),
    "asleep": (HELPLESS.replace("listen", ""), ""),
    "immobilized": ("physical escape reflex", ""),
    "frozen": ("physical escape reflex", ""),
    "pinned": ("physical reflex", ""),
    "blind": ("spot lips", "physical escape reflex"),
    "deaf": ("listen", "spot"),
    "silenced": ("sing play speak", ""),
    "manic": ("long", ""),
}


@pytest.mark.parametrize("state", [*STATES, *POSTURES])
def test_the_rolls_that_a_state_fails_or_halves(state):
    who = sheet(f"{EVERY_SCORE}, Investigation 1", state)
    checks = {name: check(words.replace("5+", "MAN+"), who) for name, words in ROLLS.items()}
    failed = [name for name, each in checks.items() if each.fails]
    halved = [name for name, each in checks.items() if each.halvings]
    assert (failed, halved) == tuple(names.split() for names in HINDERED.get(state, ("", "")))


def test_want_of_air_hampers_physical_rolls_alone():
    who = sheet("STA 1, INT 3, Larceny 2, Science 2", Effect("underwater", count=7))
    assert [check(words, who).pool for words in ("INT+Larceny", "INT+Science")] == [3, 5]


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("despair", "5 extended dc2"),
        ("fear", "RES+DEX"),
        ("limb", "STR+PRE limb"),
        ("limb", "INT+Crafts3 limb"),
        ("charm", "MAN+Socialize3 source"),
        ("dazzle", "5 0L"),
        ("nausea", "5 0L"),
        ("despair", "5 0L"),
    ],
)
def test_a_point_takes_a_die_in_its_rarer_scopes(kind, words):
    assert check(words, sheet(f"{EVERY_SCORE}, {kind} 1")).pool == check(words, sheet(EVERY_SCORE)).pool - 1


def test_burning_and_bleeding_deal_a_point_each_unless_banished():
    stats = "DEX 1, STA 1, burning 2, bleeding 3"
    assert [each[1:] for each in hindrance.ongoing(sheet(stats))] == [(2, "fire"), (3, "physical")]
    assert hindrance.ongoing(sheet(stats, "banished")) == []


def test_each_kinds_save():
    # Survival 4 and the lowest key, but for the kinds that name a save.
    who = sheet(f"{EVERY_SCORE}, Survival 4, Athletics 1")
    usual = {kind: 4 + min(map(who.rating, KINDS[kind].keys)) for kind in KINDS}
    named = {"freeze": 8, "nausea": 8, "crystallize": 8, "burning": 3, "bleeding": 4}
    assert {kind: recovery.save_against(kind, who, HOUSE).pool for kind in KINDS} == usual | named
    assert recovery.save_against("nausea", sheet("STA 1, RES 3, Survival 4"), HOUSE).pool == 7
    assert recovery.save_against("crystallize", sheet("RES 1, COM 1, Survival 4"), HOUSE).pool == 2


def test_points_do_not_hamper_the_save_that_removes_them():
    stats = "STR 2, DEX 2, STA 2, INT 2, PER 2, RES 2, PRE 2, MAN 2, COM 2, Survival 4"
    for kind in KINDS:
        suffering = sheet(stats, points={kind: Points(9)})
        assert recovery.save_against(kind, suffering, HOUSE) == recovery.save_against(
            kind, sheet(stats), HOUSE
        )


@pytest.mark.parametrize(("stats", "dice", "dc"), [("STA 3", 3, 3), ("STA 0, health 5", 0, 1)])
def test_the_daily_roll_against_hunger_has_stamina_for_its_dc(stats, dice, dc):
    daily = recovery.daily_roll(sheet(stats), HOUSE)
    assert (daily.pool, daily.dc) == (dice, dc)


@pytest.mark.parametrize(
    ("kind", "points", "damage"),
    [
        ("pain", [14], {}),
        ("pain", [16], {"STA": 1, "RES": 1}),
        ("pain", [18], {"STA": 2, "RES": 1, "COM": 1}),
        ("pain", [15, 16], {"STA": 1, "RES": 1}),
        ("pain", [17, 18], {"STA": 2, "RES": 1, "COM": 1}),
        ("fatigue", [12], {"STR": 1, "DEX": 1}),
        ("fatigue", [16], {"STR": 1, "DEX": 2, "STA": 2}),
        ("dizzy", [99], {}),
    ],
)
def test_ruinous_points_drain_attributes_in_turn(kind, points, damage):
    who = sheet(EVERY_SCORE)
    for dose in points:
        who = Inflict("mei", kind, dose).apply(who)
    assert who.attribute_damage == damage


@pytest.mark.parametrize(
    ("who", "kind", "borne"),
    [
        (sheet("", "unconscious"), "fear", 0),
        (sheet("", "unconscious"), "pain", 2),
        (sheet("", "banished"), "pain", 0),
        (sheet("immune pain"), "pain", 0),
        (sheet("health 5", "frozen"), "freeze", 0),
        (sheet("health 5", "frozen"), "slow", 2),
        (sheet("", "frozen"), "freeze", 2),
    ],
)
def test_who_takes_no_points(who, kind, borne):
    assert Inflict("mei", kind, 2).apply(who).points_of(kind) == borne


def test_new_points_interrupt_a_rest():
    assert Inflict("mei", "pain", 1).apply(sheet(minutes_recovering_will=99)).minutes_recovering_will == 0


def test_an_opposite_cancels_both_counters():
    who = Inflict("mei", "freeze", 3, stacking=True).apply(
        sheet(points={"burning": Points(5, 2), "freeze": Points(0, 1)})
    )
    assert who.points == {"burning": Points(2, 0), "freeze": Points(0, 1)}


@pytest.mark.parametrize(("stacking", "points"), [(True, Points(0, 999_999)), (False, Points(999_999, 5))])
def test_points_stop_at_the_highest_figure(stacking, points):
    who = Inflict("mei", "slow", 10**6, stacking).apply(sheet(points={"slow": Points(0, 5)}))
    assert who.points["slow"] == points


@pytest.mark.parametrize(("borne", "endured"), [(3, 3), (9, 4)])
def test_enduring_holds_down_twice_the_better_keys_legend(borne, endured):
    who = Endure("mei", "slow").apply(sheet(f"STR 6, DEX 11, slow {borne}"))
    assert (who.points["slow"].endured, who.points_of("slow")) == (endured, borne - endured)


@pytest.mark.parametrize("stacking", [False, True])
@pytest.mark.parametrize(("dose", "in_force"), [(14, 12), (15, 13 + 2 * 2)])
def test_endured_points_come_back_doubled_past_twice_the_better_key(stacking, dose, in_force):
    who = sheet("STR 1, DEX 6", points={"slow": Points(endured=2)})
    assert Inflict("mei", "slow", dose, stacking).apply(who).points_of("slow") == in_force


@pytest.mark.parametrize(
    ("before", "points", "after"),
    [
        (Points(5, 3), 4, Points(1, 3)),
        (Points(3, 3), 1, Points(3, 2)),
        (Points(5, 1), 9, Points(0, 1)),
        (Points(1, 5), 9, Points(1, 0)),
        (Points(5, 0, 4), 3, Points(2, 0, 2)),
        (Points(0, 5, 4), 3, Points(0, 2, 2)),
        (Points(0, 5, 1), 3, Points(0, 2, 1)),
    ],
)
def test_a_save_takes_from_the_counter_in_force(before, points, after):
    assert Relieve("mei", "pain", points).apply(sheet(points={"pain": before})).points == {"pain": after}


def test_points_that_are_all_endured_hinder_nothing():
    assert hindrance.can(sheet(points={"fatigue": Points(2, 0, 2)}), "charge")


STACKS = {
    "perfect dodge size roleplay aim": 4 + 1 - 2 - 1,
    "equipment speed circumstance": 4 - 2 - 1,
}


def test_what_stacks_within_each_type_of_bonus():
    sums = dict.fromkeys(BOOK.bonus_types, 4 - 2)
    for kinds, change in STACKS.items():
        sums |= dict.fromkeys(kinds.split(), change)
    assert {kind: check(f"0 +1 {kind} +4 {kind} -2 {kind} -1 {kind}").pool for kind in sums} == sums


def test_a_stated_defense_includes_the_insight_of_a_legend():
    assert total(defense(sheet("DEX 2, PER 6, defense 5"), Exposure())) == 5
