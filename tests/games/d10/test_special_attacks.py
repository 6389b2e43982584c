"""Piercing figures, standing orders, riders, special attacks, spells and areas."""

import itertools
import math

import pytest
from msgspec.structs import asdict

from bot.games.d10.rules.combat.combat_book import COMBAT, CombatBook, Rider
from tests.games.d10.duel import begin, defense_met
from tests.games.d10.faces import pool, roll
from tests.games.d10.test_damage import track

MEI = "STR 7, DEX 5, INT 4, PER 5, Blade 3 (Longswords), Firearms 2 (Pistols), Occult 3 (Evocation)"
# Base 3, insight 1, dodge 2, armor 2, natural 2, cover 2, speed 1, equipment 1, deflection 2, force 1.
KNIGHT = (
    "DEX 3, PER 6, RES 2, COM 2, dodge 2, armor 2/4, natural 2, cover 2, speed-defense 1, equipment 1, "
    "deflection 2, force 1"
)
SWORD = "Blade1(Longswords) STR1 +30"


async def sword_meets(seat):
    return 33 - (await roll(seat, f"/attack Orc with:{SWORD} who:Mei")).result["pool"]


@pytest.mark.parametrize(
    ("words", "defense"),
    [
        ("", 17),
        ("high-speed 6", 11),
        ("high-speed 7", 10),
        ("high-speed 8", 10),
        ("pierce 4", 13),
        ("pierce 5", 12),
        ("pierce 6", 12),
        ("pierce 9 force", 11),
        ("magic-pierce 2", 15),
        ("magic-pierce 4", 14),
        ("high-speed 99 pierce 99 magic-pierce 99", 2),
        ("mental", 17 - 4 + 4),
        ("mental magic-pierce 99", 10),
        ("flat-footed", 11),
    ],
)
async def test_each_figure_takes_only_its_own_parts(seat, words, defense):
    await begin(seat, MEI, KNIGHT)
    assert await defense_met(seat, words) == defense


@pytest.mark.parametrize(
    ("words", "defense"),
    [("Bows", 19), ("Pistols", 14), ("Pistols close", 19), ("Crossbows", 17), ("Pistols high-speed 6", 13)],
)
async def test_shots_meet_ranged_armor_and_guns_have_high_speed(seat, words, defense):
    await begin(seat, "DEX 1, Firearms 1 (Pistols, Crossbows), Archery 1 (Bows)", KNIGHT)
    assert (await roll(seat, f"/attack Orc with:{words} +27")).result["pool"] == 30 - defense


async def test_the_books_pistol_shot_at_a_dragon(seat):
    await begin(seat, f"{MEI}, RES 2, COM 2", "DEX 8, PER 8, dodge 1, natural 6, deflection 2")
    await seat.do("/maneuver guard negate:2 who:Orc")
    seen = await seat.do("/attack Orc with:Pistols 10L wp extra 3", dice=pool(8, 6))
    assert (seen.result["damage"], "after High Speed 5" in seen.text) == (7, True)


async def test_a_plain_attack_mentions_none_of_this(seat):
    await begin(seat, MEI, "DEX 2, PER 2")
    text = (await roll(seat, "/attack Orc with:Longswords 2L", 2)).text
    assert [word for word in ("physical", "Pierce", "Speed", "Damage:", "final") if word in text] == []


async def test_effects_on_attacks_defense_and_damage(seat):
    await begin(seat, MEI, "DEX 2, PER 2")
    await seat.do("/effect add keen mod:2 on:attacks", "/effect add heavy mod:3 on:damage")
    await seat.do("/effect add ward mod:4 on:defense who:Orc")
    seen = await seat.do("/attack Orc with:10 cap 2", dice=pool(10 + 2 - 6, 4))
    assert seen.result["damage"] == 5
    assert (await roll(seat, "/attack Orc with:10")).result["damage"] == 0
    await seat.do("/effect add ward mod:-9 on:defense who:Orc")
    assert await defense_met(seat) == -2


async def test_condition_points_wear_defense_and_are_named(seat):
    await begin(seat, MEI, "STR 3, DEX 3, PER 3, dodge 1")
    await seat.do("/effect add entangle points:2 who:Orc")
    seen = await roll(seat, "/attack Orc with:30")
    assert (seen.result["pool"], "less 2 for" in seen.text) == (28, True)


async def test_a_standing_order_spends_what_there_is_until_it_is_lifted(seat):
    await begin(seat, MEI, "DEX 11, PER 6, willpower 1")
    await seat.do("/maneuver guard negate:2 wp:true who:Orc")
    seen = [(await roll(seat, "/attack Orc with:30", 5)).result for _ in range(3)]
    assert [(each["pool"], each["damage"]) for each in seen] == [(20, 3), (24, 4), (25, 5)]
    lifted = await seat.do("/fight next", "/fight next", "/maneuver guard negate:0 who:Orc")
    assert "Orc spends nothing against attacks" in lifted.text
    assert (await roll(seat, "/attack Orc with:30", 5)).result["damage"] == 5


@pytest.mark.parametrize(("speed", "damage"), [(6, 3), (7, 5)])
async def test_negations_go_with_the_last_of_base_defense(seat, speed, damage):
    await begin(seat, MEI, "DEX 6, PER 6")
    await seat.do("/maneuver guard negate:2 who:Orc")
    assert (await roll(seat, f"/attack Orc with:30 high-speed {speed}", 5)).result["damage"] == damage


async def test_the_defenders_willpower_waits_with_the_wound(seat):
    await seat.do(":as gm", "/fight start d10", "/fight add Orc init:20 hp:9 stats:defense 0, willpower 2")
    await seat.do("/maneuver guard wp:true who:Orc", ":as Ann", "/sheet new Kai game:d10 stats:STA 2")
    await seat.do("/fight join init:1", "/attack Orc with:5", dice=pool(2))
    assert (await seat.do(":as gm", "/sheet show Orc")).result["willpower"] == 2
    assert (await seat.do(":press Apply to Orc", "/sheet show Orc")).result["willpower"] == 1


@pytest.mark.parametrize(
    ("place", "kind"), [("head", "dizzy"), ("eyes", "dazzle"), ("belly", "nausea"), ("ribs", "pain")]
)
@pytest.mark.parametrize(("damage", "saved", "points"), [(7, 1, 2), (6, 3, 0), (2, 0, 1), (1, None, 0)])
async def test_a_called_shot_gives_a_point_for_each_two_damage_less_fortitude(
    seat, place, kind, damage, saved, points
):
    await begin(seat, MEI, "defense 0, STA 3, Survival 1", ready=False)
    save = [] if saved is None else pool(4, saved)
    await seat.do(f"/attack Orc with:14 {place}", dice=pool(10, damage) + save)
    assert (await seat.do("/sheet show Orc")).result["conditions"].get(kind, 0) == points


@pytest.mark.parametrize(
    ("stats", "words", "taken"),
    [
        ("", "16 throat", (2, 2, 3)),
        ("", "16 throat bashing", (4, 3, 0)),
        ("", "16 throat aggravated", (2, 0, 5)),
        ("", "22 temple aggravated", (0, 2, 5)),
        (", dr 1", "16 throat", (2, 2, 2)),
    ],
)
async def test_throat_and_temple_worsen_what_fortitude_does_not_stop(seat, stats, words, taken):
    await begin(seat, MEI, f"defense 0, STA 3, Survival 1{stats}", ready=False)
    await seat.do("/damage Orc amount:2B", f"/attack Orc with:{words}", dice=pool(10, 5) + pool(4, 2))
    assert await track(seat) == taken


async def test_what_temporary_health_takes_brings_no_rider(seat):
    await begin(seat, MEI, "defense 0, STA 3, Survival 1, temp-health 4", ready=False)
    await seat.do("/attack Orc with:14 head", dice=pool(10, 6) + pool(4))
    assert (await seat.do("/sheet show Orc")).result["conditions"] == {"dizzy": 1}


@pytest.mark.parametrize(
    ("stats", "words", "dice"),
    [
        ("STR 5, DEX 5, PER 5", "all-out", 2),
        ("STR 5, DEX 5, PER 1", "all-out", 1),
        ("STR 5, DEX 5, PER 5", "charge 4", 4),
        ("STR 3, DEX 5, PER 5", "charge 13", 3),
        ("STR 5, DEX 5, PER 2", "charge 4", 2),
    ],
)
async def test_all_out_and_charge_trade_base_defense_for_dice_until_the_next_turn(seat, stats, words, dice):
    await begin(seat, stats, "defense 0")
    base = await defense_met(seat, target="Mei", who="Orc")
    await seat.do("/undo", f"/attack Orc with:10 {words}", dice=pool(10 + dice))
    await seat.do("/fight next")
    assert await defense_met(seat, target="Mei", who="Orc") == base - dice
    await seat.do("/fight next", "/fight next")
    assert await defense_met(seat, target="Mei", who="Orc") == base


@pytest.mark.parametrize(("speed", "defense"), [(0, 5), (1, 4), (3, 0)])
async def test_the_books_all_out_attack_loses_its_parry_with_the_last_of_its_base(seat, speed, defense):
    await begin(seat, "STR 7, DEX 5, PER 5, Blade 3", "defense 0")
    await seat.do("/maneuver parry", "/attack Orc with:10 all-out", dice=pool(13))
    assert await defense_met(seat, f"high-speed {speed}", target="Mei", who="Orc") == defense


@pytest.mark.parametrize(
    ("before", "words", "why"),
    [
        (["/attack Orc with:5 all-out"], "5 all-out", "already"),
        (["/effect add fatigue points:1"], "5 all-out", "atigue"),
        (["/effect add fatigue points:1"], "5 charge 1", "atigue"),
        (["/sheet set speed 9"], "5 charge 10", "Speed"),
        ([], "5 charge 1 all-out", "both"),
        ([], "Pistols all-out", "melee"),
        ([], "Longswords full-auto", "gun"),
        ([], "5 area head", "both"),
        ([], "5 coup", "helpless"),
        (["/effect add banished who:Orc"], "5", "banished"),
        (["/effect add stunned"], "5", "stunned"),
    ],
)
async def test_attacks_that_cannot_be_made(seat, before, words, why):
    await begin(seat, MEI, "defense 0")
    await seat.do(*before)
    assert why in await seat.refused(f"/attack Orc with:{words}")


@pytest.mark.parametrize(("words", "damage"), [("10", 8), ("10 extra 2", 10), ("10 cap 5", 5)])
async def test_a_coup_makes_every_die_left_a_success(seat, words, damage):
    await begin(seat, MEI, "DEX 3, PER 3, armor 2")
    await seat.do("/effect add unconscious who:Orc")
    assert (await seat.do(f"/odds {words} coup target:Orc")).result["mean"] == damage
    assert (await seat.do(f"/attack Orc with:{words} coup", dice=[])).result["damage"] == damage


async def feint(seat, own, theirs):
    await begin(
        seat, "STR 1, DEX 1, INT 2, Subterfuge 1 (Feint)", "DEX 3, PER 3, Empathy 1, dodge 2, armor 1"
    )
    await seat.do("/maneuver feint Orc", dice=pool(4, own) + pool(4, theirs))


@pytest.mark.parametrize(("theirs", "turns", "defense"), [(2, 0, 6), (1, 0, 1), (1, 2, 1), (1, 3, 6)])
async def test_a_feint_opens_the_guard_until_the_end_of_the_next_turn(seat, theirs, turns, defense):
    await feint(seat, 2, theirs)
    await seat.do(*["/fight next"] * turns)
    assert await sword_meets(seat) == defense


async def test_a_feint_is_good_for_one_melee_attack(seat):
    await feint(seat, 2, 1)
    assert (await roll(seat, "/attack Orc with:Archery1(Bows) +27")).result["pool"] == 30 - 6
    assert [await sword_meets(seat), await sword_meets(seat)] == [1, 6 - 2]


@pytest.mark.parametrize(
    ("targets", "burst", "dice"),
    [("1", "short-burst", 1), ("1", "long-burst", 2), ("1-2", "long-burst", 1), ("1-3", "full-auto", 1)],
)
async def test_bursts_add_dice_less_one_for_each_further_target(seat, targets, burst, dice):
    await begin(seat, MEI, "defense 0")
    await seat.do("/fight add Imp count:3 init:1 hp:9 stats:defense 0")
    await seat.do(f"/attack Imp {targets} with:Pistols {burst}", dice=pool(8 + dice) * int(targets[-1]))


async def test_a_burst_has_only_so_many_targets_and_willpower_is_paid_once(seat):
    await begin(seat, f"{MEI}, willpower 1", "defense 0")
    await seat.do("/fight add Imp count:3 init:1 hp:9 stats:defense 0")
    await seat.refused("/attack Imp 1-2 with:Pistols short-burst")
    await seat.refused("/attack Imp 1-3 with:Pistols long-burst")
    await seat.do("/attack Imp 1-3 with:Pistols wp", dice=pool(11) * 3)
    assert (await seat.do("/sheet show Mei")).result["willpower"] == 0


@pytest.mark.parametrize(
    ("between", "words", "aim"),
    [
        ([], "Pistols increments 3 +4", 1),
        ([], "Pistols increments 4 +6", 0),
        ([], "Athletics2(Throwing Weapons)", 0),
        (["/attack Orc with:Longswords"], "Pistols", 0),
        (["/maneuver parry"], "Pistols", 0),
        (["/maneuver aim target:Imp"], "Pistols", 0),
        (["/maneuver aim"], "Pistols", 2),
        ([":dice 8 8 2", "/attack Mei with:STR1+Brawl1(Hands) +5 who:Orc"], "Pistols", 0),
        ([":dice 2 2 2", "/attack Mei with:STR1+Brawl1(Hands) +5 who:Orc"], "Pistols", 1),
    ],
)
async def test_aim_is_for_one_shot_at_one_target_with_nothing_in_between(seat, between, words, aim):
    await begin(seat, MEI, "defense 0")
    await seat.do("/fight add Imp init:1", "/maneuver aim target:Orc", *between)
    await seat.do(f"/attack Orc with:{words}", dice=pool(8 + aim))


async def test_a_spell_is_capped_at_its_ratings_and_power(seat):
    await begin(seat, MEI, "defense 2")
    seen = await seat.do("/attack Orc with:INT+Occult(Evocation) power 2 +4", dice=pool(12, 12))
    assert seen.result["damage"] == 9
    assert "casts: 9 successes" in (await roll(seat, "/roll INT+Occult(Evocation) power 2 fire", 10)).text


@pytest.mark.parametrize(
    ("before", "words", "reflex"),
    [
        ([], "", 3 + 6),
        ([], "pierce 3", 3 + 3),
        ([], "pierce 9", 3 + 2),
        ([], "high-speed 2", 3 + 6 - 2),
        (["/effect add prone who:Orc"], "", 3 + 6 + 2),
        (["/maneuver defend who:Orc"], "", 3 + 6 + 2),
        (["/effect add asleep who:Orc"], "", 0),
    ],
)
async def test_an_area_meets_reflex_in_place_of_defense(seat, before, words, reflex):
    await begin(seat, MEI, "DEX 2, PER 2, Athletics 1, shield 9, armor 2, natural 2, cover 2, deflection 5")
    await seat.do(*before)
    saved = min(2, reflex)
    seen = await seat.do(f"/attack Orc with:6 area {words}", dice=pool(6, 5) + pool(reflex, saved))
    assert seen.result["damage"] == 5 - saved


@pytest.mark.parametrize(
    ("words", "own", "theirs", "damage"),
    [
        ("6 noagain cap 3 silver", 4, 0, lambda made, saved: min(made, 3)),
        ("6 noagain pierce 1", 5, 0, lambda made, saved: max(0, made - 1)),
        ("5 noagain area fire", 5, 4, lambda made, saved: max(0, made - saved - 2)),
    ],
)
async def test_odds_agree_with_counting_every_throw(seat, words, own, theirs, damage):
    await begin(seat, MEI, "DEX 2, PER 1, Athletics 1, armor 1, dr 1/silver, resist fire 2")
    # A saving die adds another on a 10, which is followed here until it no longer matters.
    saving = {0: 0.7} | {hits: 0.1 ** (hits - 1) * (0.2 + 0.1 * 0.7) for hits in range(1, 9)}
    mean = sum(
        math.prod(0.3 if hit else 0.7 for hit in hits)
        * math.prod(map(saving.get, saves))
        * damage(sum(hits), sum(saves))
        for hits in itertools.product((0, 1), repeat=own)
        for saves in itertools.product(saving, repeat=theirs)
    )
    assert (await seat.do(f"/odds {words} target:Orc")).result["mean"] == pytest.approx(mean, abs=1e-6)


async def test_an_npcs_piercing_figures_are_named_to_players_without_their_size(seat):
    await begin(seat, MEI, "STR 1")
    await seat.do(
        ":as Ann", "/sheet new Kai game:d10 stats:STA 2, DEX 2, PER 2", "/fight join init:1", ":as gm"
    )
    text = (await roll(seat, "/attack Kai with:5 pierce 77 who:Orc")).public
    assert ("after pierce" in text, "77" in text) == (True, False)


async def test_a_grab_takes_an_attacks_words(seat):
    await begin(seat, "STR 1, DEX 4, Brawl 1 (Grappling), willpower 1", "defense 0, STR 1, DEX 1")
    await seat.refused("/grapple start Orc with:head")
    await seat.do("/grapple start Orc with:DEX wp", dice=pool(4 + 1 + 1 + 3))
    assert (await seat.do("/sheet show Mei")).result["willpower"] == 0


@pytest.mark.parametrize(
    "slip",
    [{"taken_by": {"pierce": ("helmet",)}}, {"riders": {"head": Rider("sulky")}}, {"on_sheets": ("helmet",)}],
)
def test_a_slip_in_the_seed_is_caught_at_load(slip):
    with pytest.raises(ValueError, match=r"helmet|sulky"):
        CombatBook(**asdict(COMBAT) | slip)
