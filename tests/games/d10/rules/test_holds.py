"""The pools and sums of grapples, shoves, throws and bindings."""

import pytest
from msgspec.structs import replace

from bot.dice.terms import total
from bot.games.d10.rules import grapples, maneuvers
from bot.games.d10.rules.combat_state import CombatState
from bot.games.d10.rules.declaration import Bonus, for_skill
from bot.games.d10.rules.wounds import Wounds
from bot.model.effects import Effect
from tests.games.d10.rules.sheets import HOUSE, declared, sheet
from tests.support.refusals import refusal

# Each way to roll gives another pool.
MEI = (
    "STR 2, DEX 4, STA 1, INT 5, PER 3, Brawl 1 (all specialties), Athletics 3 (all specialties), "
    "Blade 4 (Fans), Subterfuge 2 (Feint), Empathy 2"
)
WHIP = for_skill("STR", "Blade", "Fans")


def mei(stats="", *effects, **fields):
    return sheet(f"{MEI}, {stats}", *effects, **fields)


def pools(tussle):
    return tussle.first.check.pool, tussle.second.check.pool


@pytest.mark.parametrize(
    ("own_size", "flexible", "keywords", "dice"),
    [
        (5, [], {}, (4, 8)),
        (5, [], {"is_held": True}, (8, 4)),
        (3, [], {}, (2, 8)),
        (8, [], {}, (4, 5)),
        (5, [WHIP], {}, (7, 8)),
        (5, [WHIP], {"is_held": True}, (8, 7)),
        (5, [], {"is_held": True, "typed": declared("INT+Brawl")}, (6, 4)),
    ],
)
def test_the_pools_of_a_grapple_contest(own_size, flexible, keywords, dice):
    tussle = grapples.tussle(mei(f"size {own_size}"), mei(), HOUSE, lambda who: flexible, **keywords)
    assert pools(tussle) == dice


@pytest.mark.parametrize(("fields", "dice", "used"), [({}, 4 + 5, "Brawl"), ({"wounds": Wounds(6)}, 0, None)])
def test_help_tips_the_choice_of_roll_and_is_kept_by_someone_who_is_down(fields, dice, used):
    helped = mei(assisted={"Kit": Bonus(5, "perfect", "Brawl")}, **fields)
    side = grapples.tussle(mei(), helped, HOUSE, lambda who: []).second
    assert (side.check.pool, side.helped_with) == (dice, used)


def test_only_those_who_are_up_are_asked_for_their_attributes():
    def contest(other):
        return refusal(grapples.tussle, mei(), other, HOUSE, lambda who: [])

    assert (contest(sheet("health 1")), contest(sheet("health 1", "unconscious"))) == (["STR", "DEX"], None)


@pytest.mark.parametrize(
    ("victim", "dice", "extras"),
    [
        (mei(), (6, 8), 0),
        (mei("size 7"), (4, 8), 0),
        (mei("size 3"), (6, 8), 0),
        (mei("armor-penalty 2", "anchored"), (6, 6), 20),
        (sheet("STR 5, DEX 1, Athletics 1 (Balance)"), (6, 7), 0),
    ],
)
def test_a_throw_meets_the_better_balance(victim, dice, extras):
    throw = grapples.throw(mei(), victim, HOUSE)
    assert (pools(throw), total(throw.second.check.extras)) == (dice, extras)


@pytest.mark.parametrize(("metres", "saved", "damage"), [(5, 2, 1), (5, 3, 0), (20, 0, 20), (23, 1, 20)])
def test_the_damage_of_hitting_an_obstacle(metres, saved, damage):
    assert grapples.impact(metres, saved) == damage


@pytest.mark.parametrize(
    ("size", "words", "rolled"),
    [
        (5, "Legs 2A", "Legs"),
        (5, "Hands 2L weapon-size 2", "Hands"),
        (5, "DEX+Blade(Fans) 2L weapon-size 2", "Hands"),
        (5, "Fans 2L weapon-size 3", None),
        (6, "Fans 2L weapon-size 3", "Hands"),
        (2, "Fans 2L weapon-size 0", "Hands"),
        (2, "Fans 2L weapon-size 1", None),
        (5, "STR+Larceny 2L weapon-size 1", None),
    ],
)
def test_what_strikes_inside_a_hold(size, words, rolled):
    arguments = declared(words), sheet(f"size {size}")
    if rolled:
        blow = grapples.as_close_blow(*arguments)
        assert (blow.attributes, blow.skill, blow.specialties) == (("STR",), "Brawl", (rolled,))
        assert blow.flags == {"bashing"}
    else:
        assert refusal(grapples.as_close_blow, *arguments) == "brawl-only"


def test_a_typed_pool_stays_one_inside_a_hold():
    assert grapples.as_close_blow(declared("7 2L"), sheet()) == declared("7 2B")


def test_the_larger_of_two_in_a_hold_gets_a_face_for_each_odd_size():
    faces = {1: 3, 2: 3, 3: 4, 4: 4, 5: 5, 6: 6, 7: 6, 8: 7, 9: 7, 10: 8, 11: 8, 12: 9, 30: 9}
    shared = {size: grapples.faces_of([sheet(f"size {size}"), sheet()]) for size in faces}
    assert shared == {size: [own, 10 - own] for size, own in faces.items()}


@pytest.mark.parametrize(
    ("who", "target", "why"),
    [("spirit", "spirit", None), ("spirit", "", "no-purchase"), ("", "tiny-swarm", "no-purchase")],
)
def test_only_the_bodiless_can_seize_the_bodiless(who, target, why):
    assert refusal(maneuvers.check_can_seize, sheet(who), sheet(target)) == why


def test_a_trip_is_a_touch_with_the_larger_of_brawl_and_a_flexible_weapon():
    def dice(*flexible):
        return maneuvers.trip(flexible, mei(), mei("armor 2"), None, HOUSE).check.pool

    assert (dice(), dice(WHIP), dice(for_skill("STR", "Blade", "Longswords"))) == (4 - 3, 7 - 3, 4 - 3)


def test_a_lock_is_a_touch_without_the_weapons_figure_and_meets_reflex():
    rocket = declared("Fans 9L guided high-speed 1 magic-pierce 1 needs-skill 5 on-hit pain 2")
    lock = maneuvers.lock_on(rocket, mei(), mei("armor 4, luck 2"), None, HOUSE)
    assert (lock.check.pool, lock.resistance.pool, lock.riders) == (7 - 2 - (3 - 1) - (2 - 1), 8, ())


def test_someone_who_falls_spends_nothing_on_avoiding_the_catch():
    faller = mei("armor 4, negations 2, willpower 2", combat=CombatState(guard_willpower=True))
    catch = maneuvers.catch(mei(), faller, None, HOUSE).check
    assert (catch.pool, catch.losses) == (4 - 3, ())


def test_the_pools_of_a_tumble_and_a_feint():
    strong = sheet("STR 5, DEX 1, Athletics 1 (Tumbling)")
    assert [each.pool for each in maneuvers.tumble_pools(mei(), strong, HOUSE)] == [8, 5]
    assert [each.pool for each in maneuvers.tumble_pools(strong, mei(), HOUSE)] == [7, 4]
    assert [each.pool for each in maneuvers.feint_pools(mei(), mei(), HOUSE)] == [8, 5]


def test_each_knot_adds_half_as_much_of_its_roll_as_the_last():
    who, dcs = sheet(), []
    for _ in range(4):
        who = maneuvers.Tie("mei", 9).apply(who)
        dcs.append(who.effect("bound").level)
    assert dcs == [9, 9 + 4, 9 + 4 + 2, 9 + 4 + 2 + 1]


@pytest.mark.parametrize(
    ("progress", "successes", "after"), [(2, 3, 5), (2, 4, None), (9, 0, 9), (9, 1, None)]
)
def test_a_binding_is_slipped_by_passing_its_dc_and_never_without_a_success(progress, successes, after):
    binding = Effect("bound", level=5, progress=progress)
    assert maneuvers.loosened(binding, successes) == (after and replace(binding, progress=after))


def test_a_fall_that_is_wholly_cushioned_does_no_damage():
    assert maneuvers.falling_damage(2, 3) == 0


def test_a_blow_inside_a_hold_keeps_its_other_words():
    blow = grapples.as_close_blow(declared("Fans 2L weapon-size 1 head wp +2"), sheet())
    assert (blow.flags, blow.bonuses) == ({"bashing", "head", "wp"}, (Bonus(2),))


def test_typed_words_count_in_a_trip_and_beside_help_in_a_contest():
    trip = maneuvers.trip([], mei(), mei("armor 2"), None, HOUSE, declared("Brawl(Trip) wp"))
    helped = mei(assisted={"Kit": Bonus(2, "perfect", "Brawl"), "Zed": Bonus(1, "perfect", "Brawl")})
    tussle = grapples.tussle(helped, mei(), HOUSE, lambda who: [], typed=declared("Brawl(Grappling) +4"))
    assert (trip.check.pool, tussle.first.check.pool) == (4 + 3 - 3, 4 + 4 + 2 + 1)


def test_the_anchored_keep_their_legends_extra_success():
    assert (
        total(grapples.throw(mei(), sheet("STR 6, DEX 1", "anchored"), HOUSE).second.check.extras) == 20 + 1
    )


def test_nobody_grapples_with_the_other_sides_flexible_weapon():
    armed, unarmed = mei(), mei()

    def ways(who):
        return [WHIP] if who is armed else []

    assert pools(grapples.tussle(armed, unarmed, HOUSE, ways, is_held=True)) == (8, 4)
    assert pools(grapples.tussle(unarmed, armed, HOUSE, ways)) == (4, 8)
