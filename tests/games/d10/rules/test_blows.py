"""What a hit deals, what each reducer leaves of it, and what rides on it."""

import pytest
from msgspec.structs import replace

from bot.dice.roller import ScriptedDice
from bot.games.d10.rules.combat import blows
from bot.games.d10.rules.combat.damage import Hit, reaction_to_damage, reduced
from bot.games.d10.rules.combat.exertions import LoseAim
from bot.games.d10.rules.combat.harm import Wound
from bot.games.d10.rules.conditions.changes import Inflict
from bot.games.d10.rules.wounds import Wounds
from bot.model.changes import DamageAttribute
from tests.games.d10.faces import pool
from tests.games.d10.rules.sheets import ida, plan, sheet

ORC = "defense 0, health 99, STR 3, DEX 4, STA 3, Athletics 1, Survival 1"
"""Five dice of Reflex, and four of Fortitude."""
ENERGIES = ["pure-energy", "fire", "cold", "lightning", "acid", "sonic", "light", "holy", "unholy"]
PHYSICAL = ["physical", "slashing", "piercing", "bludgeoning"]
TYPES = [*PHYSICAL, *ENERGIES, "mental", "force", "poison", "falling"]


def taken(stats, words, wounds=Wounds(lethal=9), **hit):  # noqa: B008
    return reduced(wounds, Hit(frozenset(words.split()), **hit), sheet(stats))


def blow(words, hits, target, saved=0, attacker=None):
    """Attack, with that many successes on the attack's dice and on the target's first save."""
    attack = plan(words, target, attacker)
    rolled = blows.strike(attack, ScriptedDice(pool(attack.check.pool, hits)))
    return blows.resolve(attack, rolled, ScriptedDice(pool(30, saved)))


@pytest.mark.parametrize(
    ("reducer", "stops"),
    [
        ("dr", [*PHYSICAL, "force"]),
        ("resist-all", ENERGIES),
        ("absorb", [*PHYSICAL, "falling"]),
        ("absorb-all", [*PHYSICAL, *ENERGIES, "mental", "force", "falling"]),
        ("ignore", [*PHYSICAL, *ENERGIES, "mental", "force", "falling"]),
        ("offset", [*PHYSICAL, *ENERGIES, "mental", "force", "falling"]),
    ],
)
def test_the_types_that_each_reducer_stops(reducer, stops):
    left = {name: taken(f"{reducer} 2", name).wounds.total for name in TYPES}
    assert left == dict.fromkeys(TYPES, 9) | dict.fromkeys(stops, 7)


@pytest.mark.parametrize(
    ("stats", "left"),
    [
        (
            "hardness 2",
            {"pure-energy": 4, "acid": 5, **dict.fromkeys([*PHYSICAL, "fire", "cold", "holy", "unholy"], 7)},
        ),
        (
            "hardness 2, object",
            dict.fromkeys(PHYSICAL, 7)
            | dict.fromkeys(["pure-energy", "fire", "cold", "holy", "unholy"], 4)
            | {"lightning": 5, "acid": 5},
        ),
        ("object", dict.fromkeys(["pure-energy", "fire", "cold", "holy", "unholy", "lightning", "acid"], 5)),
    ],
)
def test_what_hardness_leaves_of_nine_points_of_each_type(stats, left):
    assert {name: taken(stats, name).wounds.total for name in TYPES} == dict.fromkeys(TYPES, 9) | left


@pytest.mark.parametrize(
    ("stats", "words", "hit", "steps"),
    [
        ("dr 2", "", {}, {"dr": 2}),
        ("dr 2", "spell", {}, {}),
        ("resist fire 2", "fire", {}, {"resist": 2}),
        ("resist fire 1, resist all 3", "fire", {}, {"resist": 3}),
        ("resist fire 3, resist all 1", "fire", {}, {"resist": 3}),
        ("resist cold 5, resist all 1", "fire", {}, {"resist": 1}),
        ("absorb 1, absorb-all 3", "slashing", {}, {"absorb": 3}),
        ("dr 5, dr 2/silver", "", {}, {"dr": 5}),
        ("dr 2/silver, dr 4/magic", "", {}, {"dr": 4}),
        ("dr 2/silver, dr 4/magic", "magic", {}, {"dr": 2}),
        ("dr 1, dr 4/magic", "force", {}, {"dr": 1}),
        ("dr 3, spell-resist 2", "slashing spell", {}, {"dr": 3}),
        ("dr 2, spell-resist 3", "slashing spell", {}, {"spell-resist": 3}),
        ("hardness 3", "fire sonic", {}, {}),
        ("hardness 3", "", {"spare_pierce": 1}, {"hardness": 2}),
        ("hardness 2, dr 3, absorb 1", "", {"spare_pierce": 2}, {"absorb": 1, "dr": 3}),
        ("resist fire 2, dr 3", "fire slashing", {}, {"dr": 2}),
        ("resist fire 4, absorb 2, dr 1", "fire slashing", {}, {"dr": 3}),
        ("resist fire 2, absorb-all 1, absorb 5", "fire slashing", {}, {"absorb": 1, "dr": 2}),
        ("object", "fire slashing", {}, {}),
        ("resist fire 2, spell-resist 3", "fire spell", {}, {"spell-resist": 3}),
        ("resist fire 3, spell-resist 2", "fire spell", {}, {"resist": 3}),
        ("spell-resist 2", "fire", {}, {}),
        ("dr 3/magic", "divine", {}, {}),
        ("dr 3/silver", "divine", {}, {"dr": 3}),
        ("immune slashing", "slashing", {}, {"immune": 9}),
        ("immune slashing", "piercing", {}, {}),
        ("immune fire", "fire cold", {}, {}),
        ("immune physical", "piercing", {}, {"immune": 9}),
        ("immune mind", "mental", {}, {"immune": 9}),
        ("hardness 5", "divine", {}, {"hardness": 5}),
        ("hardness 5, object", "divine", {}, {"hardness": 2}),
        ("hardness 2", "", {"spare_pierce": 3}, {}),
        ("hardness 99", "", {}, {"hardness": 9}),
        ("spirit", "slashing", {}, {"bodiless": 9}),
        ("spirit", "slashing fire", {}, {}),
        ("spirit", "force", {}, {}),
        ("spirit", "magic", {}, {}),
        ("spirit", "divine", {}, {}),
        ("spirit", "", {"keywords": frozenset(["ghost-touch"])}, {}),
        ("swarm", "slashing", {}, {"swarm": 5}),
        ("swarm", "piercing", {}, {"swarm": 5}),
        ("swarm", "bludgeoning", {}, {}),
        ("swarm", "slashing fire", {}, {}),
        ("tiny-swarm", "bludgeoning", {}, {"swarm": 9}),
        ("tiny-swarm", "fire", {}, {}),
        ("dark-creature", "holy fire", {}, {"worse": 9}),
        ("light-creature", "unholy", {}, {"worse": 9}),
        ("light-creature", "holy", {}, {}),
        ("bulletproof", "piercing", {}, {}),
        ("bulletproof", "bullet", {}, {"bulletproof": 9}),
        ("bulletproof", "bullet", {"armor_holed": True}, {}),
        ("enclosed 3", "fire", {}, {}),
        ("enclosed 3", "fire", {"is_area": True, "armor_holed": True}, {}),
        ("enclosed 3, offset 2", "fire", {"is_area": True}, {"enclosed": 3}),
        ("enclosed 3, offset 4", "fire", {"is_area": True}, {"offset": 4}),
        ("enclosed 3, armor 9/6", "fire", {"is_area": True}, {"enclosed": 3}),
        ("enclosed 3, armor 1/7", "fire", {"is_area": True}, {"enclosed-lighter": 9, "enclosed": 3}),
        ("enclosed 3, natural 7", "fire", {"is_area": True}, {"enclosed-lighter": 9, "enclosed": 3}),
        ("enclosed 3, armor 1, natural 7", "fire", {"is_area": True}, {"enclosed": 3}),
    ],
)
def test_the_steps_that_change_nine_lethal_points(stats, words, hit, steps):
    assert taken(stats, words, **hit).steps == steps


@pytest.mark.parametrize("swarm", ["swarm", "tiny-swarm"])
def test_an_area_is_doubled_on_a_swarm(swarm):
    assert taken(swarm, "slashing", is_area=True).wounds == Wounds(lethal=18)


@pytest.mark.parametrize(
    ("hit", "wounds"),
    [
        ({"aggravates": 1}, Wounds(1, 2, 2)),
        ({"aggravates": 3}, Wounds(0, 1, 4)),
        ({"aggravates": 9}, Wounds(0, 0, 5)),
        ({"worsens": 3}, Wounds(0, 3, 2)),
    ],
)
def test_keywords_turn_the_lightest_points(hit, wounds):
    assert taken("", "", Wounds(2, 2, 1), **hit).wounds == wounds


@pytest.mark.parametrize(
    "stats",
    [
        *(
            f"{name} 1"
            for name in ("dr", "hardness", "absorb", "absorb-all", "resist-all", "ignore", "offset")
        ),
        *(f"{name} 1" for name in ("convert", "enclosed", "spell-resist", "resist fire")),
        *("immune fire", "bulletproof", "object", "dark-creature", "light-creature"),
    ],
)
def test_a_wound_is_premised_on_whatever_would_reduce_it(stats):
    wound = Wound("mei", Wounds(1))
    assert wound.premise(sheet(stats)) != wound.premise(sheet()) == wound.premise(sheet("STA 3, dr 0"))


@pytest.mark.parametrize("nature", ["bodiless", "swarm", "tiny-swarm"])
def test_a_wound_is_premised_on_the_targets_body(nature):
    with_and_without = (sheet(ratings={"swarm": int(nature == "tiny-swarm"), nature: n}) for n in (1, 0))
    assert len({str(reaction_to_damage(who)) for who in with_and_without}) == 2


@pytest.mark.parametrize(
    ("stats", "words", "successes", "saved", "dealt"),
    [
        ("", "9 0L", 0, 0, ()),
        ("", "9 0L", 1, 0, (1,)),
        ("", "9 0L cap 3", 5, 1, (2,)),
        ("", "9 0L disarm", 5, 0, ()),
        ("", "9 0L on-hit 2L on-hit 3B", 4, 0, (4, 2, 3)),
        ("", "9 0L on-hit 2L on-hit 3B", 4, 5, (0, 1, 3)),
        ("", "9 0L on-hit 2L on-hit 3B", 4, 7, (0, 0, 2)),
        ("trait Strong = damage+2", "9 0L cap 3", 5, 0, (3, 2)),
        ("trait Weak = damage-2", "9 0L cap 3", 5, 0, (1,)),
        ("trait Weak = damage-2 luck; trait Sick = damage-1 morale", "9 0L", 5, 0, (2,)),
        ("trait Weak = damage-1 luck; trait Strong = damage+2 feat", "9 0L", 5, 0, (4, 2)),
        (
            "trait Keen = damage+1 luck; trait Strong = damage+2 feat on Longswords",
            "Longswords",
            5,
            0,
            (5, 1, 2),
        ),
        ("trait Strong = damage+2 on Pistols", "Longswords", 5, 0, (5,)),
        ("trait Strong = damage+2", "9 0L", 0, 0, ()),
        ("", "9 0L cap 3 fixed-damage 7", 1, 2, (5,)),
        ("trait Weak = damage-2", "9 0L on-hit 2L", 1, 1, (0, 1)),
        ("", "Pistols 6L suppressive", 0, 2, (4,)),
        ("", "Pistols 1L suppressive needs-str 6", 0, 0, (0,)),
        ("", "Pistols 3L suppressive needs-str 6", 0, 0, (1,)),
        ("", "Pistols 3L bombard needs-str 6", 0, 0, (3,)),
    ],
)
def test_the_damage_of_the_blow_and_of_each_extra(stats, words, successes, saved, dealt):
    assert plan(words, attacker=ida(stats)).dealt(successes, saved) == dealt


def test_an_attack_that_fails_with_no_roll_is_no_barrage_and_no_coup():
    mindless = ida("INT -")
    assert not plan("Artillery 6L bombard", attacker=mindless).hits(0)
    assert not plan("INT+Science(Physics) 5L coup", attacker=ida("Science (Physics)")).coup


@pytest.mark.parametrize(
    ("words", "coup"), [("1 0L coup", True), ("1 0L coup defense 1", False), ("1 0L", False)]
)
def test_a_coup_needs_a_die_left(words, coup):
    assert plan(words).coup == coup


def test_a_creature_with_no_dexterity_is_immune_to_what_reflex_saves_against():
    assert plan("9 0L area", sheet("DEX -")).dealt(5) == ()


def test_only_a_barrage_takes_its_successes_from_reflex():
    orc = sheet(f"{ORC}, armor 2")
    assert plan("9 0L area", orc).reflex_against(3).pool == 5 + 2
    assert plan("9 0L suppressive", orc).reflex_against(3).pool == 5 - 3
    assert plan("9 0L suppressive").reflex_against(3) is None


@pytest.mark.parametrize(
    ("stats", "words", "wounds"),
    [
        ("dark-creature", "Longswords 2L holy on-hit 3B", Wounds(3, 2, 2)),
        ("", "Pistols 5L energy-weapon on-hit 3B", Wounds(3, 2, 2)),
        ("", "Pistols 5B energy-weapon", Wounds(2, 0, 2)),
        ("energy-proof, armor 2", "Pistols 5L energy-weapon pierce 1", Wounds(0, 4, 0)),
        ("energy-proof, armor 2", "Pistols 5L energy-weapon pierce 2", Wounds(0, 2, 2)),
        ("", "Longswords 2L holy", Wounds(0, 4, 0)),
        ("light-creature", "Longswords 3L unholy", Wounds(0, 1, 3)),
        ("resist fire 2", "Longswords 0L fire on-hit 3B", Wounds(1, 2, 0)),
        ("resist fire 2", "Longswords 0L on-hit 3B fire", Wounds(1, 4, 0)),
        ("swarm", "9 0L area", Wounds(0, 8, 0)),
        ("swarm", "9 0L suppressive", Wounds(0, 8, 0)),
        ("armor 2, hardness 5", "9 0L pierce 4", Wounds(0, 1, 0)),
        ("armor 2, hardness 5, object", "9 0L pierce 4", Wounds(0, 3, 0)),
        ("", "Pistols weapon -3 energy-weapon", Wounds(0, 4, 0)),
        ("dark-creature", "Longswords weapon -3 holy", Wounds(0, 4, 0)),
        ("armor 1, natural 2", "Pistols 3L bolter weapon-size 5", Wounds(0, 4, 0)),
        ("armor 1, natural 2", "Pistols 4L bolter weapon-size 5", Wounds(0, 2, 2)),
    ],
)
def test_a_keyword_turns_the_blows_own_damage_alone(stats, words, wounds):
    attack = plan(words, sheet(f"{ORC}, {stats}"))
    assert attack.taken((4, 3)).wounds == wounds


def test_the_steps_of_the_blow_and_its_extras_add_up():
    assert plan("9 0L on-hit 3B", sheet(f"{ORC}, dr 2")).taken((4, 3)).steps == {"dr": 4}


@pytest.mark.parametrize(
    ("words", "passes"),
    [("magic", True), ("silver", False), ("magic fire", False), ("magic ghost-touch", False)],
)
def test_only_a_merely_magic_weapon_may_pass_through_a_spirit(words, passes):
    assert plan(f"Longswords 0L {words}", sheet(f"{ORC}, spirit")).may_pass_through == passes
    assert not plan(f"Longswords 0L {words}", sheet(ORC)).may_pass_through


@pytest.mark.parametrize(
    ("words", "saved", "change"),
    [
        ("head", 1, Inflict("mei", "dizzy", 2)),
        ("eyes", 1, Inflict("mei", "dazzle", 2)),
        ("belly", 1, Inflict("mei", "nausea", 2)),
        ("ribs", 1, Inflict("mei", "pain", 2)),
        ("on-hit pain equal-to-weapon", 0, Inflict("mei", "pain", 2)),
        ("on-hit STR 3 stacking", 0, DamageAttribute("mei", "STR", 3, stacks=True)),
        ("on-hit STR 3 save fortitude", 1, DamageAttribute("mei", "STR", 2)),
    ],
)
def test_what_rides_on_seven_points_of_damage(words, saved, change):
    assert blow(f"20 2L {words}", 7, sheet(ORC), saved).changes() == [Wound("mei", Wounds(lethal=7)), change]


def test_each_called_shot_and_keyword_has_its_own_save():
    saves = {
        "head": 4,
        "eyes": 4,
        "belly": 4,
        "ribs": 4,
        "throat": 4,
        "temple": 4,
        "stunning": 4,
        "knockback": 5,
    }
    assert {words: plan(f"20 2L {words}", sheet(ORC)).riders[0].save.pool for words in saves} == saves


@pytest.mark.parametrize(
    ("stats", "words", "points"),
    [
        ("temp-health 3", "head", 2),
        ("temp-health 3", "on-hit pain equal-to-damage", 4),
        ("temp-health 3", "throat", 7),
        ("temp-health 1", "knockback", 1),
        ("STA 6", "knockback", 1),
        ("size 7", "knockback", 0),
        ("STA 7", "stunning", 0),
        ("", "weapon -1 stunning", 0),
    ],
)
def test_a_riders_points_go_by_what_was_felt(stats, words, points):
    target = sheet(f"defense 0, DEX 1, {stats}")
    assert plan(f"20 lethal {words}", target).riders[0].points(Wounds(lethal=7), target) == points


def test_a_rider_on_an_attribute_that_the_sheet_lacks_is_the_gms():
    assert blow("9 0L on-hit INT 2", 1, sheet(ORC)).changes() == [Wound("mei", Wounds(lethal=1))]


@pytest.mark.parametrize(
    ("stats", "save", "chance"),
    [("STA 1", "", 1), ("STA 1", "save STA", 0.7), ("STA -", "save fortitude", 0)],
)
def test_the_chance_that_one_point_of_a_rider_holds(stats, save, chance):
    target = sheet(f"defense 0, health 9, {stats}")
    (rider,) = plan(f"9 0L on-hit fear 1 {save}", target).riders
    assert rider.chance_to_hold(Wounds(1), target) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("words", "stats", "wound"),
    [
        ("0L throat", "", Wound("mei", Wounds(0, 1, 3))),
        ("0B temple", "", Wound("mei", Wounds(1, 3, 0))),
        ("0L temple", "", Wound("mei", Wounds(0, 1, 3))),
        ("0A temple", "", Wound("mei", Wounds(0, 0, 4), deepens=3)),
        ("0A throat", "", Wound("mei", Wounds(0, 0, 4))),
        ("2L temple holy", "dark-creature", Wound("mei", Wounds(0, 0, 4), deepens=1)),
    ],
)
def test_a_blow_to_the_temple_worsens_older_wounds_with_what_its_own_cannot_take(words, stats, wound):
    assert blow(f"40 {words}", 4, sheet(f"{ORC}, {stats}"), saved=1).changes() == [wound]


@pytest.mark.parametrize(
    ("effect", "hits", "changes"),
    [("off-balance", 1, [Wound("mei", Wounds())]), ("off-balance", 0, []), ("prone", 1, [])],
)
def test_a_hit_that_does_no_damage_still_shakes_someone_off_balance(effect, hits, changes):
    assert blow("9 0L", hits, sheet(f"{ORC}, dr 5", effect)).changes() == changes


@pytest.mark.parametrize(
    ("words", "hits", "aim", "lost"),
    [
        ("Longswords 0L", 1, 1, True),
        ("STR+Brawl(Trip)", 1, 1, True),
        ("Longswords 0L", 0, 1, False),
        ("Longswords 0L", 1, 0, False),
        ("Pistols 0L", 1, 1, False),
        ("9 0L", 1, 1, False),
    ],
)
def test_only_a_melee_hit_spoils_aim(words, hits, aim, lost):
    assert (LoseAim("mei") in blow(words, hits, sheet(ORC, aim=aim)).changes()) == lost


def test_the_odds_of_a_barrage_take_each_success_from_the_save():
    # The save's one die stops the point 3 times in 10, and the chance die that is left after a hit, once.
    attack = plan("1 noagain 1L suppressive", sheet("DEX 1, PER 1, Athletics 1"))
    attack = replace(attack, reflex=replace(attack.reflex, terms=attack.reflex.terms[:1]))
    hurt = sum(chance for left, chance in attack.damage_chances() if left.wounds.total)
    assert hurt == pytest.approx(0.7 * 0.7 + 0.3 * 0.9)


def test_wounds_are_softened_lightest_first():
    assert [Wounds(1, 2, 3).softened(n) for n in (1, 3, 9)] == [
        Wounds(2, 1, 3),
        Wounds(3, 1, 2),
        Wounds(3, 3, 0),
    ]


@pytest.mark.parametrize(
    ("words", "stats", "effect", "chance"),
    [
        ("1 noagain 0L", "defense 0", "", 0.3),
        ("1 noagain 0L coup", "defense 0", "asleep", 1),
        ("1 noagain 0L magic", "defense 0, spirit", "", 0.3 * 0.5),
        ("1 noagain 0L area", "DEX 0, Athletics 1", "", 0.3 * 0.7),
        # One die to notice it, and then one die against the ready or two against the flat-footed.
        ("2 noagain 0L concealed-weapon", "defense 1, PER 0, Investigation 1", "", 0.3 * 0.3 + 0.7 * 0.51),
    ],
)
def test_the_chance_that_an_attack_wounds(words, stats, effect, chance):
    outcomes = plan(words, sheet(f"health 9, {stats}", effect)).damage_chances()
    assert sum(each for left, each in outcomes if left.wounds.total) == pytest.approx(chance)
    assert sum(each for _, each in outcomes) == pytest.approx(1)


@pytest.mark.parametrize(("hits", "face", "wounds"), [(2, 5, 0), (2, 6, 2), (0, None, 0)])
def test_a_magic_weapon_that_hits_touches_a_spirit_on_a_six(hits, face, wounds):
    attack = plan("9 0L magic", sheet(f"{ORC}, spirit"))
    made = blows.resolve(attack, blows.strike(attack, ScriptedDice(pool(9, hits))), ScriptedDice([face or 1]))
    assert (made.touch_die, made.wounds.total) == (face, wounds)


@pytest.mark.parametrize(
    ("words", "order"),
    [
        ("piercing bullet", "swarm ignore hardness absorb keyword bulletproof convert dr offset"),
        ("holy", "ignore hardness absorb worse keyword convert resist offset"),
    ],
)
def test_a_hit_meets_the_reducers_in_the_books_order(words, order):
    stats = "ignore 1, hardness 1, absorb-all 1, convert 1, dr 1, resist all 1, offset 1"
    left = taken(f"{stats}, swarm, bulletproof, dark-creature", words, Wounds(20, 20), aggravates=1)
    assert list(left.steps) == order.split()


def test_a_bonus_to_damage_is_as_severe_as_its_blow_and_comes_before_what_is_typed():
    strong = ida("trait Strong = damage+2")
    assert blow("Hands 1B on-hit 3L", 1, sheet(ORC), attacker=strong).wounds == Wounds(
        bashing=1 + 2, lethal=3
    )


def test_each_of_several_riders_lands_and_only_a_worsening_one_worsens():
    made = blow("30 2L throat stunning on-hit pain 3 on-hit fear 1 stacking", 6, sheet(ORC), saved=1)
    # The one success falls to the first save, which is the throat's.
    assert made.changes() == [
        Wound("mei", Wounds(0, 1, 5)),
        Inflict("mei", "dizzy", 2),
        Inflict("mei", "pain", 3),
        Inflict("mei", "fear", 1, stacking=True),
    ]


def test_only_the_temples_own_points_worsen_older_wounds():
    assert blow("40 0A temple on-hit pain 3", 4, sheet(ORC), saved=1).changes()[0].deepens == 3


def test_a_rider_with_a_save_that_the_target_is_spared_does_nothing():
    made = blow("9 0L on-hit fear 3 save fortitude", 1, sheet("defense 0, health 9, STA -"))
    assert made.changes() == [Wound("mei", Wounds(lethal=1))]


def test_a_weapon_that_passes_through_a_spirit_brings_no_extra_damage_and_no_rider():
    assert blow("9 0L magic on-hit 2L on-hit fear 3", 2, sheet(f"{ORC}, spirit")).changes() == []
