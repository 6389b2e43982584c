"""Planning an attack: its dice, cap and piercing figures, what it costs, and what is refused."""

import pytest

from bot.dice.terms import Term, total
from bot.games.d10.rules.combat import ranges, weapons
from bot.games.d10.rules.combat.exertions import DropDefense, Overreach, SpendAim, SpendFeint, Suffer
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.wounds import Wounds
from bot.model.effects import Effect
from bot.model.fight import Grip, Hold
from bot.text import word
from tests.games.d10.rules.sheets import declared, fight_of, ida, labelled, plan, sheet
from tests.support.refusals import refusal

DUMMY = "defense 0, STA 2"
DEFENDING = Effect("defending", level=2)


@pytest.mark.parametrize(
    ("stats", "words", "cap"),
    [
        ("", "Longswords 2L", 2 + 5 + 4),
        ("", "Hands 1B", 1 + 2 + 4),
        ("", "Pistols 3L", 2 * 3 + 4),
        ("", "Crossbows 3L", 2 * 3 + 4),
        ("", "Bows 1L", 1 + 2 + 3),
        ("", "Bows 1L draw 4", 1 + 2 + 3 + 4),
        ("", "Bows 1L needs-str 3", 1 + 2 + 3 + 3),
        ("", "Bows 1L draw 4 needs-str 3", 1 + 2 + 3 + 4),
        ("", "STR5 Longswords 2L", 2 + 5 + 5),
        ("", "Blade3(Longswords) 2L", 2 + 3 + 4),
        ("", "Longswords 2L nospec", 2 + 2 + 4),
        ("", "Longswords weapon -1", -1 + 5 + 4),
        ("", "INT+STR+Occult(Evocation) power 4 weapon 0", 2 + 4 + 3 + 4),
        ("trait Giant = STR+1, Blade+1", "Longswords 2L", 2 + 6 + 5),
        ("trait Keen = cap+2 feat; trait Fine = cap+1 luck on Longswords", "Longswords 2L", 2 + 5 + 4 + 3),
        ("", "Longswords 2L needs-str 3", 2 + 5 + 4),
        ("", "Throwing Weapons 2L", 2 + 1 + 4),
        ("", "Evocation power 4 weapon 0", 2 + 3 + 4),
        ("", "Longswords 2L cap 3", 3),
        ("", "Rays 2L", None),
        ("", "9 2L", None),
        ("", "9 power 2 weapon 0", None),
        ("", "Evocation weapon 0", 2 + 3),
        ("", "Longswords 2L fixed-damage 20", None),
        ("STR 16, DEX 11", "Longswords 2L", 2 + 5 + 16 + 6),
        ("STR 16, DEX 11", "DEX+Blade(Longswords) 2L", 2 + 5 + 16 + 6),
        ("STR 16, DEX 11", "Heavy Throwing Weapons 2L", 2 + 1 + 16 + 6),
        ("STR 11, DEX 11", "Heavy Throwing Weapons 2L", 2 + 1 + 11 + 3),
        ("STR 11, DEX 11", "Throwing Weapons 2L", 2 + 1 + 11 + 6),
        ("STR 16, DEX 11", "Bows 2L", 2 + 2 + 11 + 6),
        ("STR 16, DEX 11", "Pistols 2L", 4 + 4),
        ("trait Keen = cap+2", "Longswords 2L", 2 + 5 + 4 + 2),
        ("trait Keen = cap+2 on Pistols", "Longswords 2L", 2 + 5 + 4),
        ("trait Keen = weapon-damage+2 on Pistols", "Pistols 1L", 2 * 3 + 4),
    ],
)
def test_the_damage_cap(stats, words, cap):
    found = plan(words, attacker=ida(stats)).cap
    assert (found and total(found)) == cap


@pytest.mark.parametrize(
    ("stats", "words", "dice"),
    [
        ("", "Longswords 2L", 12),
        ("trait Keen = weapon-damage+2", "Longswords 2L", 14),
        ("trait Keen = weapon-damage+2", "9 2L", 11),
        ("", "Pistols 0L short-burst", 8 + 1),
        ("", "Pistols 0L long-burst", 8 + 2),
        ("", "Pistols 0L full-auto", 8 + 3),
        ("", "Pistols 6L suppressive", 8),
        ("", "Longswords 0L head", 10 - 4),
        ("", "Longswords 0L eyes", 10 - 4),
        ("", "Longswords 0L belly", 10 - 4),
        ("", "Longswords 0L ribs", 10 - 4),
        ("", "Longswords 0L throat", 10 - 6),
        ("", "Longswords 0L temple", 10 - 12),
        ("", "Longswords 0L disarm", 10 - 3),
        ("", "Longswords 0L sunder", 10 - 3),
        ("", "Pistols 0L head", 8 - 4 + 1),
        ("cover 1", "Pistols 0L", 8 - 1),
        ("cover 3", "Pistols 0L", 8 - 1),
        ("cover 4", "Pistols 0L", 8 - 2),
        ("cover 7", "Pistols 0L", 8 - 2),
        ("cover 8", "Pistols 0L", 8 - 4),
        ("cover 8", "Longswords 0L", 10),
        ("", "Pistols 0L increments 3", 8 - 4),
        ("", "Pistols 0L increments 0", 8),
        ("", "Pistols 0L range 10 metres 0", 8),
        ("", "Pistols 0L range 10 metres 11 needs-str 5", 8 - 2 - 2),
        ("", "Throwing Weapons 0L range 10 metres 11", 5 - 2),
        ("", "Throwing Weapons 0L range 10 metres 11 needs-str 5", 5 - 4 - 2),
        ("", "Throwing Weapons 0L light-thrown", 5 + 1),
        ("", "Throwing Weapons 0L concealed-weapon", 5 + 1),
        ("", "Light Throwing Weapons 0L", 5 + 1),
        ("", "Light Throwing Weapons 0L light-thrown", 5 + 1),
        ("", "Longswords 0L light-thrown", 10),
        ("", "Longswords 0L needs-dex 5", 10 - 4),
        ("", "Longswords 0L needs-skill 6", 10 - 2),
        ("", "Longswords 0L needs-skill 2", 10),
        ("", "Longswords 0L weapon-size 5 heavy", 10 - 2 * (5 + 2 - 4)),
        ("", "Longswords 0L weapon-size 5 two-handed", 10 - 2),
        ("", "Longswords 0L weapon-size 5 two-handed one-handed", 10 - 2 * (5 + 2 - 4)),
        ("", "Longswords 0L weapon-size 6 both-hands", 10 - 2),
        ("", "Longswords 0L weapon-size 6 two-handed both-hands", 10 - 4),
        ("", "Pistols 0L range 10", 8),
        ("", "Pistols 0L range 10 metres 99 increments 2", 8 - 2),
        ("", "Longswords 0L defense 3 head", 10 - 4 - 3 - 4),
        ("", "Longswords 0L defense 3 head flat-footed", 10 - 4 - 3),
        ("", "Pistols 0L needs-str 11 bipod braced", 8 - 2),
        ("", "Pistols 0L needs-str 5 bipod", 8 - 2),
        ("", "Pistols 0L needs-str 5 braced", 8 - 2),
        ("STR 5", "Longswords 0L all-out", 11 + 2),
        ("STR 5, DEX 1", "Longswords 0L all-out", 11 + 1),
        ("", "Longswords 0L all-out +1 enhancement", 10 + 2),
        ("", "Longswords 0L charge 2", 10 + 2),
        ("", "Longswords 0L charge 9", 10 + 3),
        ("STR 2", "Longswords 0L charge 9", 8 + 2),
        ("invisible", "Longswords 0L", 10 + 4),
        ("invisible", "Longswords 0L all-out", 10 + 4 + 2),
        ("invisible", "Throwing Weapons 0L magic light-thrown", 5 + 4 + 1),
        ("", "Throwing Weapons 0L light-thrown concealed-weapon", 5 + 1),
        ("", "Throwing Weapons 0L light-thrown +2 equipment", 5 + 2),
        ("", "STR2 Longswords 0L all-out", 8 + 1),
        ("", "STR5 Longswords 0L needs-str 6", 11 - 2),
        ("", "Longswords 0L needs-str 5 needs-dex 4 needs-skill 6", 10 - 6),
        ("", "Bows 0L draw 6 needs-str 5", 6 - 2),
        ("", "Bows 0L range 10 metres 5 needs-str 5", 6 - 2),
        ("", "Throwing Weapons 0L range 10 metres 11 needs-dex 4", 5 - 2 - 2),
        ("STR 6", "Pistols 0L range 10 metres 11", 8 - 2),
        ("DEX 6", "Throwing Weapons 0L range 10 metres 11", 8 - 2),
        ("trait Keen = weapon-damage+2 feat; trait Fine = weapon-damage+1 luck", "Longswords 2L", 15),
        ("trait Keen = weapon-damage+2", "Pistols 6L suppressive", 8),
        ("invisible", "Longswords 0L area", 10),
        ("", "Longswords 0L defense 3 cover 2", 10 - 5),
    ],
)
def test_the_attackers_dice(stats, words, dice):
    assert plan(words, attacker=ida(stats)).check.pool == dice


def test_each_further_target_of_a_burst_costs_a_die_but_not_those_of_a_barrage():
    assert plan("Pistols 0L full-auto", targets=4).check.pool == 8 + 3 - 3
    assert plan("Pistols 0L suppressive", targets=4).check.pool == 8


def test_someone_with_no_strength_on_their_sheet_lacks_none():
    assert plan("9 0L needs-str 3", attacker=sheet()).check.pool == 9


@pytest.mark.parametrize(("given_up", "dice"), [(0, 3), (2, 1), (5, 0)])
def test_a_second_charge_has_only_the_base_defense_that_is_left(given_up, dice):
    charger = ida(combat=CombatState(overreach=given_up))
    assert plan("Longswords 0L charge 9", attacker=charger).overreach == dice


def test_the_held_lose_the_holds_margin_and_the_holder_nothing():
    for holder, victim, dice in (("mei", "ida", 10 - 3), ("ida", "mei", 10)):
        fight = fight_of("ida", "mei", holds=(Hold(holder, victim, Grip.GRAPPLED, 3),))
        assert plan("Longswords 0L", fight=fight).check.pool == dice


@pytest.mark.parametrize(
    ("words", "aimed_at", "aim"),
    [
        ("Bows 0L", "", 2),
        ("Bows 0L", "mei", 2),
        ("Bows 0L", "orc", 0),
        ("Pistols 0L", "", 3),
        ("Pistols 0L increments 3", "", 3),
        ("Pistols 0L increments 4", "", 0),
        ("Pistols 0L guided", "", 0),
        ("Pistols 0L self-guided", "", 0),
        ("Pistols 0L homing", "", 0),
        ("Pistols 0L cap 4", "", 3),
        ("Throwing Weapons 0L", "", 0),
        ("Longswords 0L", "", 0),
    ],
)
def test_aim_adds_to_the_dice_and_the_cap_of_a_shot_at_its_target(words, aimed_at, aim):
    aimed = plan(words, sheet(DUMMY), ida(aim=2, combat=CombatState(aimed_at=aimed_at)))
    unaimed = plan(words, sheet(DUMMY))
    assert (aimed.check.pool - unaimed.check.pool, total(aimed.cap) - total(unaimed.cap)) == (aim, aim)


def test_aim_counts_for_a_shot_with_no_target_named():
    assert plan("Bows 0L", attacker=ida(aim=2, combat=CombatState(aimed_at="orc"))).check.pool == 6 + 2


HIGH_SPEEDS = {
    "Pistols": 5, "Machine Guns": 5, "Rifles": 5, "Shotguns": 5, "Artillery": 5, 'Firearms("Muskets")': 5,
    "Crossbows": 2, "Bows": 0, "Rays": 0, "Longswords": 0, "Pistols gauss": 6, "Pistols energy-weapon": 8,
    "Throwing Weapons explosive": 5, "Longswords energy-weapon": 0, "9 energy-weapon": 8,
    "Pistols high-speed 1": 1, "Pistols close": 0, "Pistols metres 5": 0, "Pistols metres 6": 5,
    "Bows high-speed 2 close": 2,
}  # fmt: skip


def test_high_speed():
    assert {
        words: plan(f"{words} 0L", sheet(DUMMY)).threat.high_speed for words in HIGH_SPEEDS
    } == HIGH_SPEEDS


@pytest.mark.parametrize(
    ("words", "high_speed"), [("Pistols", 0), ("Pistols invisible", 5), ("Rays gauss", 6)]
)
def test_a_full_defense_sees_a_guns_shot_coming(words, high_speed):
    assert plan(f"{words} 0L", sheet(DUMMY, DEFENDING)).threat.high_speed == high_speed


@pytest.mark.parametrize("figure", ["high-speed", "pierce", "magic-pierce"])
def test_a_piercing_figure_is_the_weapons_and_the_attackers_less_the_targets(figure):
    attacker = ida(f"trait Keen = {figure}+2")
    for resisted, left in ((1, 5), (7, 0)):
        threat = plan(
            f"Longswords {figure} 4", sheet(f"{DUMMY}, resist-{figure} {resisted}"), attacker
        ).threat
        found = {
            "high-speed": threat.high_speed,
            "pierce": threat.pierce,
            "magic-pierce": threat.magic_pierce,
        }
        assert found == dict.fromkeys(found, 0) | {figure: left}


@pytest.mark.parametrize(
    ("words", "feinted", "guarded", "unseen"),
    [
        ("Longswords 0L", True, True, True),
        ("9 0L", True, True, True),
        ("Pistols 0L", False, True, True),
        ("Evocation power 2 0L", False, True, True),
        ("Longswords 0L area", False, False, False),
        ("9 0L suppressive", False, False, False),
        ("Longswords 0L defense 2", False, False, False),
    ],
)
def test_feints_willpower_and_invisibility_count_in_single_attacks(words, feinted, guarded, unseen):
    target = sheet("DEX 1, PER 1, willpower 1, invisible", combat=CombatState(guard_willpower=True))
    threat = plan(words, target, ida(combat=CombatState(feinted="mei"))).threat
    assert (threat.feinted, threat.meets_willpower, threat.unseen_target) == (feinted, guarded, unseen)


def test_a_feint_opens_only_its_own_target():
    assert not plan("Longswords 0L", sheet(DUMMY), ida(combat=CombatState(feinted="orc"))).threat.feinted


@pytest.mark.parametrize("fields", [{"willpower_spent": 1}, {"wounds": Wounds(7)}])
def test_the_spent_and_the_fallen_guard_with_no_willpower(fields):
    target = sheet(f"{DUMMY}, willpower 1", combat=CombatState(guard_willpower=True), **fields)
    assert not plan("Longswords 0L", target).threat.meets_willpower


@pytest.mark.parametrize(
    ("words", "order", "negated"),
    [
        ("Longswords 0L", None, 3),
        ("Longswords 0L", 0, 0),
        ("Longswords 0L", 2, 2),
        ("Longswords 0L", 5, 3),
        ("Longswords 0L negate 3", 0, 3),
        ("Longswords 0L negate 0", None, 0),
        ("Longswords 0L flat-footed", None, 1),
        ("Longswords 0L area", None, 0),
        ("Pistols 0L suppressive", None, 0),
    ],
)
def test_the_successes_negated(words, order, negated):
    target = sheet("DEX 6, PER 6, negations 1", combat=CombatState(guard_negates=order))
    assert total(plan(words, target).check.losses) == negated


def test_with_no_target_the_negations_are_as_typed():
    assert [total(plan(words).check.losses) for words in ("9 0L", "9 0L negate 2")] == [0, 2]


@pytest.mark.parametrize(("words", "again"), [("9 0L 8again", 10), ("9 0L noagain", 11)])
def test_a_plant_is_immune_only_to_the_lower_agains(words, again):
    assert plan(words, sheet(f"{DUMMY}, plant-creature")).check.again == again


@pytest.mark.parametrize(("margin", "turned"), [(2, 2), (5, 3)])
def test_a_lock_turns_dice_into_successes_up_to_the_weapons_figure(margin, turned):
    check = plan(f"Pistols 3L guided locked-on {margin}").check
    assert (check.pool, total(check.extras)) == (11 - turned, turned)


def test_a_weapon_with_a_negative_figure_locks_nothing():
    assert plan("Pistols weapon -1 guided locked-on 2").check.pool == 7


@pytest.mark.parametrize(("nature", "dice"), [("spirit", 22), ("incorporeal", 22), ("undead", 10)])
def test_ghost_touch_gives_twelve_dice_against_the_bodiless(nature, dice):
    assert plan("Longswords 0L ghost-touch", sheet(f"{DUMMY}, {nature}")).check.pool == dice


@pytest.mark.parametrize(("size", "parry", "dice"), [(3, 4, 1), (4, 4, 2), (4, 1, 1)])
def test_mighty_gives_half_its_size_up_to_the_parry(size, parry, dice):
    target = sheet(DUMMY, Effect("parrying", level=parry))
    assert labelled(plan(f"Longswords 0L mighty weapon-size {size}", target).check.terms)["mighty"] == dice


@pytest.mark.parametrize(
    ("words", "target", "why"),
    [
        ("Longswords 0L", sheet(DUMMY, "banished"), "untouchable"),
        ("Longswords head", sheet(f"{DUMMY}, swarm"), "no-vitals"),
        ("Longswords disarm", sheet(f"{DUMMY}, STR 1, swarm"), None),
        ("Longswords coup", sheet(DUMMY), "not-helpless"),
        ("Longswords coup", sheet(DUMMY, "asleep"), None),
        ("Longswords coup", sheet(DUMMY, wounds=Wounds(7)), None),
        ("Longswords coup", None, None),
        ("Longswords area head", None, "not-with"),
        ("Longswords area coup", None, "not-with"),
        ("Pistols area short-burst", None, "not-with"),
        ("Pistols suppressive head", None, "not-with"),
        ("Pistols all-out", None, "melee-only"),
        ("Pistols suppressive coup", None, "not-with"),
        ("Pistols short-burst head", None, None),
        ("Longswords short-burst", None, "guns-only"),
        ("Longswords [short-burst] short-burst", None, None),
        ("9 short-burst", None, None),
        ("Longswords negate 1", sheet(DUMMY), "cannot-negate"),
        ("Longswords all-out charge 2", None, "not-with"),
        ("Longswords charge 12", None, None),
        ("Longswords charge 13", None, "too-far"),
        ("Longswords needs-str 7", None, None),
        ("STR5 Longswords needs-str 8", None, None),
        ("STR5 Throwing Weapons range 10 metres 50", None, None),
        ("Throwing Weapons range 10 metres 41", None, "out-of-range"),
        ("Pistols bombard head", None, "not-with"),
        ("Bows short-burst", None, "guns-only"),
        ("Throwing Weapons charge 1", None, "melee-only"),
        ("Longswords needs-dex 7", None, "beyond-them"),
        ("Longswords needs-skill 9", None, "beyond-them"),
        ("Pistols range 10 metres 50", None, None),
        ("9 range 10 metres 50", None, None),
        ("9 range 10 metres 51", None, "out-of-range"),
        ("Artillery range 10 metres 40", None, None),
        ("Throwing Weapons range 10 metres 40", None, None),
        ("Bows range 90 draw 5 metres 45", None, None),
        ("Bows range 90 draw 6 metres 22", None, None),
        ("Bows range 90 draw 6 metres 23", None, "out-of-range"),
        ("Rays range 10 metres 11", None, "out-of-range"),
    ],
)
def test_what_is_refused(words, target, why):
    assert refusal(plan, words, target) == why


@pytest.mark.parametrize(("way", "most"), [("short-burst", 1), ("long-burst", 2), ("full-auto", 10)])
def test_the_most_targets_of_a_burst(way, most):
    assert [refusal(plan, f"Pistols {way}", targets=n) for n in (most, most + 1)] == [None, "many-targets"]


def test_the_rounds_that_each_way_to_fire_spends():
    spent = {"short-burst": 3, "long-burst": 5, "full-auto": 10, "suppressive": 20, "bombard": 1}
    assert {way: weapons.way_to_fire(declared(f"Pistols {way}")).rounds for way in spent} == spent


@pytest.mark.parametrize(
    ("words", "attacker", "why"),
    [
        ("Longswords all-out", ida(combat=CombatState(all_out=True)), "all-out-again"),
        ("Longswords charge 1", ida(combat=CombatState(all_out=True)), None),
        ("Longswords all-out", ida("fatigue 1"), "cannot-charge"),
        ("Longswords 0L", ida("fatigue 1"), None),
        ("Longswords 0L", ida("", "frozen"), "cannot-attack"),
        ("9 all-out", sheet("defense 3"), ["STR"]),
        ("9 charge 99", sheet("STR 2, defense 3"), None),
        ("9 needs-dex 2", sheet("STR 2"), ["DEX"]),
        ("DEX+Blade(Longswords) 0L", sheet("DEX 2"), ["STR"]),
    ],
)
def test_who_is_refused(words, attacker, why):
    assert refusal(plan, words, attacker=attacker) == why


def test_what_attacking_costs():
    busy = ida("", DEFENDING, aim=1, combat=CombatState(feinted="mei"))
    spent = (SpendAim("ida"), SpendFeint("ida", "", 0), DropDefense("ida"), Overreach("ida", 2, True))
    assert plan("Longswords all-out", sheet(DUMMY), busy, fight_of("ida")).costs == spent
    assert plan("Longswords all-out", sheet(DUMMY), fight=fight_of("mei")).costs == ()
    assert plan("Longswords 0L", sheet(DUMMY), fight=fight_of("ida")).costs == ()


@pytest.mark.parametrize(
    ("words", "fight", "guards", "wear"),
    [
        ("Longswords 0L", fight_of("mei"), False, (Suffer("mei", 2, 1),)),
        ("Longswords 0L", fight_of("ida"), False, ()),
        ("Longswords 0L", None, False, ()),
        ("Longswords 0L", None, True, (Suffer("mei", 0, 1, willpower=True),)),
        ("Longswords area", fight_of("mei"), False, ()),
        ("Pistols suppressive", fight_of("mei"), False, ()),
    ],
)
def test_what_being_attacked_costs(words, fight, guards, wear):
    target = sheet("DEX 1, PER 1, willpower 1, negations 1", combat=CombatState(guard_willpower=guards))
    assert plan(words, target, fight=fight).wear == wear


@pytest.mark.parametrize(("words", "dice"), [("disarm", 5), ("sunder grip 4", 9), ("head", None)])
def test_a_blow_at_a_weapon_is_resisted_with_strength_and_blade(words, dice):
    resistance = plan(f"Longswords {words}", sheet(f"{DUMMY}, STR 3, DEX 1, Blade 2")).resistance
    assert (resistance and resistance.pool) == dice


@pytest.mark.parametrize(
    ("words", "effect", "dc"),
    [
        ("concealed-weapon", "", 1),
        ("concealed-weapon", "surprised", None),
        ("concealed-weapon area", "", None),
    ],
)
def test_only_the_ready_roll_to_notice_a_concealed_weapon(words, effect, dc):
    ambush = plan(f"Throwing Weapons {words}", sheet("DEX 2, PER 3, Investigation 1", effect)).ambush
    assert (ambush and (ambush.notice.pool, ambush.notice.dc)) == (dc and (4, dc))


@pytest.mark.parametrize(
    ("words", "target", "left"),
    [
        ("mighty", DUMMY, ["mighty"]),
        ("bolter", DUMMY, ["bolter"]),
        ("mighty bolter weapon-size 2 stunning", DUMMY, []),
        ("concealed-weapon", DUMMY, ["concealed-weapon"]),
        ("concealed-weapon", None, ["concealed-weapon"]),
        ("concealed-weapon", "DEX 1, PER 1", []),
        ("homing polearm emp", DUMMY, ["homing", "polearm", "emp"]),
        ("reach 3", DUMMY, ["3 m"]),
        ("[glowing] [short-burst]", DUMMY, ["glowing"]),
    ],
)
def test_what_is_left_to_the_gm(words, target, left):
    found = plan(f"Longswords 0L {words}", target and sheet(target)).for_gm
    assert len(found) == len(left)
    assert all(name in word(phrase, "en") for name, phrase in zip(left, found, strict=True))


@pytest.mark.parametrize(
    ("words", "count"), [("[short-burst]", 1), ("[short-burst] short-burst", 0), ("0L", 0)]
)
def test_a_guns_other_ways_to_fire_are_recalled_until_one_is_chosen(words, count):
    assert len(plan(f"Pistols {words}").check.reminders) == count


@pytest.mark.parametrize(
    ("words", "with_target", "alone"),
    [
        ("Bows draw 2", "", ""),
        ("Pistols draw 2", "draw", "draw"),
        ("Bows range 20 metres 9", "", ""),
        ("Pistols metres 5", "", ""),
        ("Pistols metres 6", "metres", "metres"),
        ("Bows metres 5", "metres", "metres"),
        ("Pistols increments 2", "", ""),
        ("Bows increments 2", "increments", "increments"),
        ("Pistols close", "", "close"),
        ("Bows close", "close", "close"),
        ("Pistols close defense 1", "close", "close"),
        ("Pistols dr 1", "", ""),
        ("Pistols force dr 1", "", ""),
        ("Pistols fire dr 1", "dr", "dr"),
        ("Pistols fire slashing dr 1", "dr", "dr"),
        ("Pistols area defense 1", "defense", "defense"),
        ("Pistols disarm grip 1", "", "grip"),
        ("Pistols head grip 1", "grip", "grip"),
        ("Pistols grip 1", "grip", "grip"),
        ("Pistols flat-footed", "", "flat-footed"),
        ("Pistols flat-footed area", "flat-footed", "flat-footed"),
        ("Pistols flat-footed head", "", "flat-footed"),
        ("Pistols flat-footed head defense 1", "", ""),
        ("Pistols magic-pierce 1", "", "magic-pierce"),
        ("Pistols magic-pierce 1 area", "magic-pierce", "magic-pierce"),
        ("Pistols high-speed 1 pierce 1 touch", "", "high-speed pierce touch"),
    ],
)
def test_the_words_that_change_nothing(words, with_target, alone):
    assert plan(words, sheet("STR 1, DEX 1, PER 1")).check.idle == tuple(with_target.split())
    assert plan(words).check.idle == tuple(alone.split())


@pytest.mark.parametrize(
    ("words", "penetrates"),
    [
        ("penetrating", True),
        ("super-penetrating", True),
        ("penetrating magic", True),
        ("penetrating short-burst", True),
        ("penetrating long-burst", False),
        ("penetrating area", False),
        ("gauss", False),
    ],
)
def test_what_goes_through_a_line_of_targets(words, penetrates):
    assert weapons.penetrates(declared(f"Pistols {words}")) == penetrates


@pytest.mark.parametrize(
    ("keyword", "hardness", "slowed"),
    [("penetrating", 0, True), ("super-penetrating", 2, False), ("super-penetrating", 3, True)],
)
def test_a_super_penetrating_shot_is_slowed_only_by_what_it_cannot_pierce(keyword, hardness, slowed):
    assert (
        weapons.is_slowed_by(declared(f"Pistols pierce 2 {keyword} magic"), sheet(f"hardness {hardness}"))
        == slowed
    )


def test_each_strength_legend_adds_a_throws_range_again():
    throw = declared("Throwing Weapons range 10 metres 31")
    assert [ranges.increments(throw, sheet(f"STR {score}")) for score in (5, 6, 11, 16)] == [4, 2, 2, 1]


DAMAGE_WORDS = {
    "Longswords 0L": "", "Longswords holy": "", "Longswords holy-damage": "holy", "Rays holy": "holy",
    "Longswords unholy-damage": "unholy", "9 holy": "holy", "9 1L holy": "", "Evocation power 1 holy": "holy spell",
    "Pistols 0L": "piercing bullet", "Bows silver": "piercing bullet silver", "Pistols slashing": "slashing",
    "Throwing Weapons 0L": "", "Pistols fire": "fire", "Pistols energy-weapon": "pure-energy",
    "Pistols energy-weapon fire": "fire", "Rays 0L": "pure-energy", "Rays fire": "fire",
    "9 power 2 0L": "spell", "Pistols physical piercing": "physical piercing bullet", "Rays pure-energy fire": "pure-energy fire",
}  # fmt: skip


def test_the_kinds_of_damage():
    for words, kinds in DAMAGE_WORDS.items():
        assert plan(words).hit.words == set(kinds.split()), words


def test_only_a_brawl_is_bashing_unless_the_roll_says():
    kinds = {"Hands weapon 1": "bashing", "Hands 1L": "lethal", "Longswords weapon 1": "lethal"}
    assert {words: plan(words).kind for words in kinds} == kinds


@pytest.mark.parametrize(
    ("words", "defense"),
    [
        ("Longswords 0L", 1 + 2 + 4 + 8),
        ("Longswords 0L source", 3 + 2 + 4 + 8),
        ("Longswords 0L mental", 1 + 4 + 8 + 6),
        ("Longswords 0L pierce 5", 1 + 4 + 8),
        ("Longswords 0L pierce 5 force", 1 + 1 + 8),
        ("Longswords 0L pierce 5 super-penetrating magic", 1 + 4 + 3),
        ("Longswords 0L throat", 1 + 2 + 4 + 8 + 6),
        ("Longswords 0L defense 5", 5),
    ],
)
def test_what_an_attacks_words_make_of_a_frightened_targets_defense(words, defense):
    ratings = {"DEX": 3, "PER": 3, "STA": 1, "RES": 3, "COM": 3, "armor": 2, "force": 4, "cover": 8}
    assert total(plan(words, sheet("fear 2", ratings=ratings)).defense) == defense


def test_an_open_lock_adds_to_the_willpower_that_guards():
    guarding = CombatState(guard_willpower=True)
    target = sheet("DEX 0, PER 2, INT 4, willpower 1", Effect("gene-lock", level=1), combat=guarding)
    assert total(plan("Longswords 0L", target).defense) == 3 + 2


def test_the_weapons_that_lock_on():
    guided = {"guided": True, "self-guided": True, "homing magic": True, "gauss": False}
    assert {words: weapons.is_guided(declared(f"Pistols {words}")) for words in guided} == guided


def test_a_raised_weapon_figure_counts_wherever_the_figure_does():
    keen = ida("trait Keen = weapon-damage+2")
    attack = plan("Pistols 4L energy-weapon stunning", sheet(f"{DUMMY}, Survival 1"), keen)
    assert (attack.hit.aggravates, attack.riders[0].rider.figure) == (3, 6)
    assert plan("Pistols 4L suppressive", attacker=keen).fixed_damage == 6


def test_two_keywords_that_aggravate_add_up():
    assert plan("Pistols 4L energy-weapon bolter weapon-size 3", sheet(DUMMY)).hit.aggravates == 2 + 1


def test_negations_and_a_lock_come_on_top_of_the_checks_own_losses_and_extras():
    check = plan("Pistols 3L lose 1 negate 2 extra 4 guided locked-on 3").check
    assert (total(check.losses), total(check.extras)) == (1 + 2, 4 + 3)


def test_an_attack_recalls_the_attackers_traits_and_the_targets():
    attacker = ida('trait Loud = "Bang" on attacks')
    target = sheet(f'{DUMMY}; trait Spines = "Prickly" on defense; trait Smell = "Foul" on defense')
    assert len(plan("Pistols [short-burst]", target, attacker).check.reminders) == 1 + 1 + 2


def test_an_attack_names_the_checks_idle_words_with_its_own():
    assert plan("Pistols speed 3 draw 2").check.idle == ("speed", "draw")


def test_a_typed_cover_or_dr_stands_in_for_the_targets_own():
    attack = plan("Longswords 0L cover 1 dr 1", sheet("DEX 0, PER 0, cover 4, dr 3"))
    assert (total(attack.defense), attack.taken((5,)).wounds) == (1, Wounds(lethal=4))


def test_an_unnoticed_weapon_keeps_the_dice_of_its_situation():
    target = sheet("DEX 2, PER 2, Investigation 1")
    attack = plan("9 0L concealed-weapon full-auto", target, targets=2, situation=(Term("", -3),))
    assert (attack.check.pool, attack.ambush.unnoticed.check.pool) == (9 + 3 - 1 - 3 - 2, 9 + 3 - 1 - 3)


def test_only_the_negations_that_are_left_can_be_typed():
    target = sheet("DEX 6, PER 6", negated=1)
    assert [refusal(plan, f"9 0L negate {n}", target) for n in (1, 2)] == [None, "cannot-negate"]
