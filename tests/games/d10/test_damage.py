"""Damage types, reducers in the book's order, and what keeps the wounded going."""

import pytest

from bot.games.d10.combat.health import HEALTH
from bot.games.d10.rules.wounds import Wounds
from tests.games.d10.duel import begin
from tests.games.d10.faces import pool, roll
from tests.games.d10.rules.sheets import sheet


async def track(seat, who="Orc"):
    shown = (await seat.do(f"/sheet show {who}")).result
    return shown["bashing"], shown["lethal"], shown["aggravated"]


async def state(seat, who):
    return (await seat.do(f"/sheet show {who}")).result["state"]


@pytest.mark.parametrize(
    ("stats", "amount", "taken"),
    [
        ("dr 3", "6L physical", (0, 3, 0)),
        ("dr 6", "6L slashing", (0, 0, 0)),
        ("dr 7", "6L slashing", (0, 0, 0)),
        ("dr 3", "2B physical 3L physical", (0, 2, 0)),
        ("dr 3", "6L fire", (0, 6, 0)),
        ("dr 3/-", "6L force", (0, 3, 0)),
        ("dr 3/magic", "6L force", (0, 6, 0)),
        ("dr 3/magic", "6L magic", (0, 6, 0)),
        ("dr 3/magic", "6L divine", (0, 6, 0)),
        ("dr 3/divine", "6L magic", (0, 3, 0)),
        ("dr 3/cold iron", "6L piercing cold iron", (0, 6, 0)),
        ("dr 3/bludgeoning", "6L slashing", (0, 3, 0)),
        ("dr 3/bludgeoning", "6L bludgeoning", (0, 6, 0)),
        ("dr 5/magic, dr 3/divine", "6L physical", (0, 1, 0)),
        ("dr 5/magic, dr 3/divine", "6L magic", (0, 3, 0)),
        ("resist fire 5, resist all 3", "6L fire", (0, 1, 0)),
        ("resist fire 5, resist all 3", "6L energy", (0, 3, 0)),
        ("resist all 3", "6L physical", (0, 6, 0)),
        ("resist holy 3, resist fire 2", "5L fire holy", (0, 3, 0)),
        ("resist fire 2, resist unholy 1", "5L fire unholy", (0, 4, 0)),
        ("resist all 3", "5L fire unholy", (0, 2, 0)),
        ("immune fire", "5L fire holy", (0, 5, 0)),
        ("immune fire, immune holy", "5L fire holy", (0, 0, 0)),
        ("immune physical", "5L slashing", (0, 0, 0)),
        ("absorb 5, absorb all 3", "6L physical", (0, 1, 0)),
        ("absorb 5, absorb all 3", "6L mental", (0, 3, 0)),
        ("absorb 2, dr 3, hardness 3", "6L falling", (0, 4, 0)),
        ("dr 1, hardness 1, ignore 1, absorb all 1, offset 1, resist all 1", "6L poison", (0, 6, 0)),
        ("dr 1, hardness 1, ignore 1, absorb all 1, offset 1, resist all 1", "6L mental", (0, 3, 0)),
        ("dr 1, hardness 1, ignore 1, absorb all 1, offset 1, resist all 1", "6L physical", (0, 1, 0)),
        ("hardness 2", "8L fire", (0, 6, 0)),
        ("hardness 2, object", "8L cold", (0, 3, 0)),
        ("hardness 2", "8L energy", (0, 3, 0)),
        ("hardness 2", "8L acid", (0, 4, 0)),
        ("hardness 2", "8L lightning", (0, 8, 0)),
        ("hardness 2, object", "8L lightning", (0, 4, 0)),
        ("hardness 2, object", "8L sonic", (0, 8, 0)),
        ("hardness 2, object", "8L light", (0, 8, 0)),
        ("dark-creature", "2B holy 3L holy", (0, 2, 3)),
        ("dark-creature", "3L unholy", (0, 3, 0)),
        ("light-creature", "3A unholy", (0, 0, 3)),
        ("bulletproof", "2B bullet 3L bullet 4A bullet", (5, 4, 0)),
        ("bulletproof", "3L piercing", (0, 3, 0)),
        ("temp-health 3", "2B 2L 2A", (2, 1, 0)),
        ("temp-health 3, dr 2", "5L physical", (0, 0, 0)),
        ("undead", "1B 2L 3A", (1, 5, 0)),
        ("immune slashing", "5L slashing", (0, 0, 0)),
        ("immune slashing", "5L piercing", (0, 5, 0)),
        ("object", "8L acid", (0, 4, 0)),
        ("spirit", "5L slashing", (0, 0, 0)),
        ("spirit", "5L slashing divine", (0, 5, 0)),
        ("spirit", "5L fire", (0, 5, 0)),
        ("swarm", "7L slashing", (0, 3, 0)),
        ("swarm", "8L piercing", (0, 4, 0)),
        ("swarm", "7L bludgeoning", (0, 7, 0)),
        ("swarm", "7L fire", (0, 7, 0)),
        ("swarm, dr 2", "8L slashing", (0, 2, 0)),
        ("tiny-swarm", "7L bludgeoning", (0, 0, 0)),
        ("tiny-swarm", "7L fire", (0, 7, 0)),
        ("伤害减免3/银，火焰抗力2，免疫毒素", "6严重火焰 6严重挥砍 6点严重毒素伤害", (0, 7, 0)),
    ],
)
async def test_what_gets_through(seat, stats, amount, taken):
    await seat.do(f"/sheet new Orc game:d10 stats:health 90, {stats}", f"/damage Orc amount:{amount}")
    assert await track(seat) == taken


async def test_the_books_long_example_of_the_order(seat):
    stats = "immune lightning, ignore 2, hardness 2, object, absorb all 3, convert 5, resist fire 3, offset 4"
    await seat.do(f"/sheet new Orc game:d10 stats:health 90, {stats}")
    await seat.do("/damage Orc amount:15L fire 15A fire 5L lightning")
    assert await track(seat) == (0, 0, 3)


async def test_untyped_damage_is_final_and_says_so_only_to_someone_with_a_reducer(seat):
    await seat.do("/sheet new Mei game:d10 stats:health 9", "/sheet new Orc game:d10 stats:health 9, dr 2")
    assert "final" not in (await seat.do("/damage Mei amount:3")).text
    assert "final" in (await seat.do("/damage Orc amount:3")).text
    assert "damage reduction takes off 2" in (await seat.do("/damage Orc amount:3 physical")).text
    assert await track(seat) == (0, 4, 0)


@pytest.mark.parametrize(
    "line", ["/damage Orc amount:3 wet", "/damage Orc amount:3 B L", "/heal Orc amount:3 fire"]
)
async def test_words_that_fit_no_amount_are_refused(seat, line):
    await seat.do("/sheet new Orc game:d10 stats:health 9, lethal 4")
    await seat.refused(line)
    assert await track(seat) == (0, 4, 0)


async def test_a_save_comes_before_the_reducers(seat):
    await seat.do("/sheet new Orc game:d10 stats:health 20, DEX 2, Athletics 1, resist fire 1")
    await seat.do("/damage Orc amount:6L fire save:reflex", dice=pool(3, 2))
    assert await track(seat) == (0, 3, 0)


@pytest.mark.parametrize(
    ("stats", "words", "taken"),
    [
        ("dr 2", "Blade(Longswords) 6L", (0, 3, 0)),
        ("dr 2", "Blade(Longswords) 6L fire", (0, 5, 0)),
        ("dr 2/silver", "Blade(Longswords) 6A silver", (0, 0, 5)),
        ("dr 2", "Athletics2(Rays)", (0, 5, 0)),
        ("resist all 2", "Athletics2(Rays)", (0, 3, 0)),
        ("resist all 2, dr 4", "INT3+Occult3(Evocation) power 2", (0, 3, 0)),
        ("dr 2/piercing", "Firearms2(Pistols) 3L", (0, 5, 0)),
        ("armor 2, bulletproof", "Archery2(Bows) 3L pierce 1", (5, 0, 0)),
        ("armor 2, bulletproof", "Firearms2(Pistols) 3L pierce 2", (0, 5, 0)),
        ("natural 2, bulletproof", "Firearms2(Pistols) 3L pierce 2", (5, 0, 0)),
        ("armor 2, hardness 3", "Blade(Longswords) 6L pierce 2", (0, 2, 0)),
        ("armor 2, hardness 3", "Blade(Longswords) 6L pierce 4", (0, 4, 0)),
    ],
)
async def test_an_attack_meets_the_reducers(seat, stats, words, taken):
    await begin(seat, "STR 3, DEX 3, Blade 3 (Longswords)", f"DEX 1, PER 1, {stats}")
    await roll(seat, f"/attack Orc with:{words} +9", 5)
    assert await track(seat) == taken


async def test_players_learn_that_an_npc_softened_a_blow_and_not_how(seat):
    await begin(seat, "STR 3", "defense 0, dr 2/silver")
    await seat.do(":as Ann", "/sheet new Kai game:d10 stats:STR 3, STA 2", "/fight join init:1")
    text = (await roll(seat, "/attack Orc with:9", 5)).text
    assert ("softened" in text, "reduction" in text, "silver" in text) == (True, False, False)


async def test_protections_are_written_as_they_are_read(seat):
    entries = [
        "armor 2/4",
        "dr 1",
        "dr 5/magic",
        "resist fire 5",
        "immune poison",
        "deflection 2",
        "hardness 3",
    ]
    await seat.do(f"/sheet new Orc game:d10 stats:STA 2, {', '.join(entries)}")
    exported = str((await seat.do("/sheet export")).file)
    assert [entry for entry in entries if entry not in exported] == []
    await seat.do("/sheet set armor +1, dr +2/magic, resist fire 0, immune poison no")
    exported = str((await seat.do("/sheet export")).file)
    assert [word in exported for word in ("armor 3/5", "dr 7/magic", "fire", "poison")] == [1, 1, 0, 0]
    await seat.do("/sheet set armor 1")
    assert "armor 1/" not in str((await seat.do("/sheet export")).file)


@pytest.mark.parametrize(
    ("rate", "amount", "left"),
    [
        (3, "2B 2L", (0, 1, 0)),
        (3, "2A", (0, 0, 2)),
        (4, "2A", (0, 0, 1)),
        (4, "1L 2A", (0, 0, 2)),
        (9, "1L 3A", (0, 0, 1)),
    ],
)
async def test_regeneration_heals_as_the_turn_begins(seat, rate, amount, left):
    await begin(seat, "STR 1", f"regeneration {rate}")
    seen = await seat.do(f"/damage Orc amount:{amount}", "/fight next")
    assert await track(seat) == left
    assert ("regenerates" in seen.text) == ((rate, amount) != (3, "2A"))


async def test_the_undead_have_double_health_and_no_dying(seat):
    await seat.do("/sheet new Orc game:d10 stats:STA 2, undead", "/damage Orc amount:13A")
    assert await state(seat, "Orc") == "up"
    await seat.do("/damage Orc amount:1")
    assert await state(seat, "Orc") == "dead"


async def felled(seat, amount):
    """Ann's Kai, with 5 boxes and 4 Willpower, is hit on the Orc's turn."""
    await seat.do(":as gm", "/fight start d10", "/fight add Orc init:20 hp:9", ":as Ann")
    await seat.do("/sheet new Kai game:d10 stats:health 5, RES 2, COM 2", "/fight join init:1", ":as gm")
    await seat.do("/fight next", f"/damage Kai amount:{amount}")


async def test_willpower_paid_after_the_hit_covers_the_next_turn_and_no_more(seat):
    await felled(seat, "5L")
    await seat.do(":as Ann", ":press Spend Willpower: Kai", ":as gm", "/fight next")
    assert await state(seat, "Kai") == "up"
    await seat.do("/fight next", "/fight next")
    assert await state(seat, "Kai") == "unconscious"
    await seat.do(":as Ann", ":press Spend Willpower: Kai")
    assert (await seat.do("/sheet show")).result["willpower"] == 2


async def test_the_dying_pay_again_each_turn_and_after_each_hit_and_go_on_dying(seat):
    await felled(seat, "6L")
    await seat.do("/maneuver stay-up who:Kai", "/fight next")
    assert await state(seat, "Kai") == "unconscious"
    await seat.do("/maneuver stay-up who:Kai", "/fight next")
    assert (await state(seat, "Kai"), await track(seat, "Kai")) == ("up", (0, 3, 2))
    await seat.do("/damage Kai amount:1")
    assert await state(seat, "Kai") == "unconscious"


async def test_willpower_keeps_up_only_the_wounded_and_for_an_hour_out_of_a_fight(seat):
    await seat.do("/sheet new Kai game:d10 stats:health 5, RES 2, COM 2")
    await seat.refused("/maneuver stay-up")
    await seat.do("/damage Kai amount:5L", "/maneuver stay-up", "/rest 59 minutes")
    assert await state(seat, "Kai") == "up"
    await seat.do("/rest 1 hour")
    assert await state(seat, "Kai") == "unconscious"


async def test_healing_stops_the_dying(seat):
    await felled(seat, "6L")
    await seat.do("/heal Kai amount:1", "/fight next", "/fight next")
    assert await track(seat, "Kai") == (0, 3, 1)


@pytest.mark.parametrize(("rescued", "end"), [(False, "dead"), (True, "unconscious")])
async def test_suffocation_hampers_then_knocks_out_then_kills(seat, rescued, end):
    await seat.do(":as gm", "/sheet new Kai game:d10 stats:STR 3, STA 1, Athletics 2", "/fight start d10")
    await seat.do("/fight join init:1", "/effect add underwater", *["/fight next"] * 6)
    assert (await roll(seat, "/roll STR+Athletics")).result["pool"] == 5
    await seat.do("/fight next", dice=[8])
    assert (await roll(seat, "/roll STR+Athletics")).result["pool"] == 4
    await seat.do("/fight next", dice=[8])
    assert "dying" in (await seat.do("/fight next")).text
    assert await state(seat, "Kai") == "unconscious"
    await seat.do(*["/effect remove underwater"] * rescued, "/fight next")
    assert await state(seat, "Kai") == end


async def test_the_books_example_of_a_track_that_overflows(seat):
    await seat.do("/sheet new Orc game:d10 stats:health 20")
    await seat.do(*(f"/damage Orc amount:{amount}" for amount in ("3B", "4L", "5A", "10B 10L")))
    assert (await track(seat), await state(seat, "Orc")) == ((0, 14, 6), "unconscious")


@pytest.mark.parametrize("nature", ["", ", object"])
@pytest.mark.parametrize("quality", ["slashing", "magic", "divine", "cold iron"])
async def test_hardness_is_halved_only_by_a_divine_blow_on_an_object(seat, quality, nature):
    await seat.do(f"/sheet new Orc game:d10 stats:health 90, hardness 4{nature}")
    await seat.do(f"/damage Orc amount:9L {quality}")
    hardness = 2 if quality == "divine" and nature else 4
    assert await track(seat) == (0, 9 - hardness, 0)


@pytest.mark.parametrize("shell", ["armor 4", "natural 4", "armor 4, natural 9"])
@pytest.mark.parametrize(("amount", "taken"), [(5, (3, 0, 0)), (6, (0, 4, 0))])
async def test_an_enclosed_shell_lightens_a_blast_that_is_under_it(seat, shell, amount, taken):
    await seat.do(
        f"/sheet new Orc game:d10 stats:health 90, DEX 2, PER 2, Athletics 1, enclosed 2, {shell}",
        ":dice " + "2 " * 30,
        f"/damage Orc amount:{amount}L fire save:reflex",
    )
    assert await track(seat) == taken


async def test_temporary_health_is_used_up(seat):
    await seat.do("/sheet new Orc game:d10 stats:health 90, temp-health 5")
    await seat.do("/damage Orc amount:3L", "/damage Orc amount:3L")
    assert await track(seat) == (0, 1, 0)
    assert "temp-health" not in (await seat.do("/sheet show")).result["ratings"]


@pytest.mark.parametrize(
    ("health", "before", "amount", "is_offered"),
    [
        (10, 0, "10B", False),
        (10, 0, "15B", True),
        (10, 4, "4L", False),
        (10, 3, "5L", True),
        (11, 0, "5L", False),
        (11, 0, "6L", True),
        (10, 8, "3L", True),
    ],
)
async def test_the_books_examples_of_what_triggers_gene_lock(seat, health, before, amount, is_offered):
    await seat.do(":as Ann", f"/sheet new Mei game:d10 stats:health {health}, lethal {before}")
    seen = await seat.do(f"/damage Mei amount:{amount}")
    assert ("Gene lock: Mei" in seen.buttons) == is_offered


@pytest.mark.parametrize("amount", ["3B holy", "3L holy"])
async def test_a_step_that_only_turns_wounds_counts_each_point_once(seat, amount):
    await seat.do("/sheet new Orc game:d10 stats:health 90, dark-creature")
    assert "makes 3 a step worse" in (await seat.do(f"/damage Orc amount:{amount}")).text


async def test_reflex_against_damage_has_the_armor_against_shots_and_a_null_attribute_takes_none(seat):
    await seat.do("/sheet new Orc game:d10 stats:health 9, DEX 1, STA -, Athletics 1, armor 1/4")
    await seat.do("/damage Orc amount:1 save:reflex", dice=pool(2 + 4))
    await seat.do("/damage Orc amount:5 save:fortitude", dice=[])
    assert await track(seat) == (0, 1, 0)


def test_a_save_stops_a_bare_number_as_it_would_lethal_damage():
    left = HEALTH.after_save({"aggravated": 2, "": 2, "bashing": 2}, {"successes": 3})
    assert left == {"bashing": 0, "": 1, "aggravated": 2}


def test_each_type_is_a_hit_of_its_own_and_what_they_lose_adds_up():
    amounts = {"fire": 3, "fire lethal": 1, "bashing cold": 3, "": 1}
    (wound,) = HEALTH.harm(None, sheet("resist all 2"), amounts)
    assert (wound.wounds, wound.steps) == (Wounds(1, 2 + 1), {"resist": 2 + 2})


async def test_an_npcs_blow_offers_gene_lock_and_willpower_only_as_it_fells(seat):
    await felled(seat, "1B")
    assert {"Gene lock: Kai", "Spend Willpower: Kai"} <= {
        *(await roll(seat, "/attack Kai with:4 defense 0", 4)).buttons
    }
    assert "Spend Willpower: Kai" not in (await seat.do("/damage Kai amount:1B")).buttons
