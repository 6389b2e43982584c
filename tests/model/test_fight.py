"""The order of turns, the moments at which effects end, and holds."""

import pytest
from msgspec.structs import replace

from bot.model.changes import AddEffect, ChangeGrip
from bot.model.effects import Effect, Moment
from bot.model.fight import Fight, Grip, Hold, Turn
from tests.support.refusals import refusal

ANN = Turn(1, "Ann", 30, ("ann",), began=2, ended=2)
ORCS = Turn(2, "Orcs", 20, ("orc 1", "orc 2"), began=2, ended=1)
CY = Turn(3, "Cy", 10, ("cy",), began=1, ended=1)
FIGHT = Fight(key="table", id=1, game="d10", round=2, current=2, turns=(ANN, ORCS, CY), turns_made=3)
"""In round 2, Ann has acted, the Orcs are up, and Cy is still to come."""
UNBEGUN = Fight(key="table", id=1, game="d10", turns=(Turn(1, "Ann", 30, ("ann",)),), turns_made=1)


def names(turns):
    return [turn.name for turn in turns]


@pytest.mark.parametrize(
    ("initiative", "tie_breaks", "place"),
    [(21, (0, 0), 0), (20, (4, 0), 0), (20, (3, 3), 0), (20, (3, 2), 1), (20, (2, 9), 1), (19, (9, 9), 1)],
)
def test_a_tie_goes_to_each_tie_break_in_turn_and_then_to_whoever_came_first(initiative, tie_breaks, place):
    fight, _ = replace(UNBEGUN, turns=()).seat(Turn(0, "First", 20, ("first",), (3, 2)))
    fight, second = fight.seat(Turn(0, "Second", initiative, ("second",), tie_breaks))
    assert fight.turns.index(second) == place


def test_a_latecomer_waits_for_the_next_round():
    fight, late = FIGHT.seat(Turn(0, "Late", 1, ("late",)))
    following = fight.next_round(set())
    assert (names(fight.waiting), names(following.waiting)) == (["Cy"], ["Ann", "Orcs", "Cy", "Late"])
    assert [each.is_latecomer(late) for each in (fight, following, UNBEGUN)] == [True, False, False]


@pytest.mark.parametrize(
    ("moves", "waiting"),
    [
        ([(CY, 25)], []),
        ([(CY, 20)], ["Cy"]),
        ([(CY, 25), (CY, 40)], []),
        ([(CY, 25), (CY, 5)], ["Cy"]),
        ([(ANN, 5)], ["Cy"]),
        ([(ORCS, 5)], ["Cy"]),
        ([(ORCS, 5), (CY, 25)], ["Cy"]),
    ],
)
def test_moving_a_turn_never_repeats_one_and_passing_the_current_one_costs_the_round(moves, waiting):
    fight = FIGHT
    for turn, initiative in moves:
        fight = fight.reorder(fight.turn(turn.id), initiative)
    assert names(fight.waiting) == waiting
    assert fight.has_overtaken(fight.turn(CY.id)) == (not waiting)
    assert len(fight.next_round(set()).waiting) == 3


@pytest.mark.parametrize(("current", "waiting"), [(ORCS.id, ["Cy"]), (ANN.id, ["Orcs", "Orc 2", "Cy"])])
def test_someone_split_from_the_group_that_is_up_has_had_this_turn(current, waiting):
    fight, apart = replace(FIGHT, current=current).split(ORCS, ("orc 2",), "Orc 2")
    assert (names(fight.waiting), fight.turn(ORCS.id).members) == (waiting, ("orc 1",))
    assert (apart.id, fight.turns_made) == (4, 4)


@pytest.mark.parametrize(("first_acted", "has_acted"), [(0, False), (1, True)])
def test_only_a_first_turn_that_is_delayed_leaves_them_yet_to_act(first_acted, has_acted):
    fight = FIGHT.begin(replace(ORCS, has_acted=bool(first_acted), first_acted=first_acted), acts=True)
    delayed = fight.delay(fight.current_turn, 5)
    assert (fight.current_turn.has_acted, delayed.turn(ORCS.id).has_acted) == (True, has_acted)
    assert names(delayed.waiting) == ["Cy", "Orcs"]


def test_a_turn_that_is_sat_out_is_no_action():
    assert not FIGHT.begin(CY, acts=False).current_turn.has_acted


@pytest.mark.parametrize(
    ("turn", "round_number"),
    [(ANN, 3), (ORCS, 3), (CY, 2), (replace(CY, overtook=2), 3), (replace(CY, first_round=3), 3)],
)
def test_the_round_of_someones_next_turn(turn, round_number):
    assert FIGHT.next_start_of(turn) == Moment(round_number, turn.id)
    assert FIGHT.next_end_of(turn) == Moment(round_number, turn.id, at_end=True)


@pytest.mark.parametrize(
    ("fight", "effect", "until_next_turn", "ends"),
    [
        (FIGHT, Effect("haste", rounds=2), False, Moment(4, ORCS.id)),
        (FIGHT, Effect("haste"), True, Moment(3, ANN.id)),
        (FIGHT, Effect("haste"), False, None),
        (FIGHT, Effect("haste", rounds=2, ends=Moment(9)), False, Moment(9)),
        (FIGHT.unseat("ann"), Effect("haste", rounds=2), False, None),
        (UNBEGUN, Effect("haste", rounds=2), False, Moment(3)),
        (UNBEGUN, Effect("haste"), True, Moment(1, ANN.id)),
    ],
)
def test_when_a_new_effect_ends(fight, effect, until_next_turn, ends):
    assert AddEffect("ann", effect, until_next_turn).resolved(fight).effect.ends == ends


@pytest.mark.parametrize(
    ("ends", "now", "has_passed"),
    [
        (Moment(3, 1), Moment(2, 1), False),
        (Moment(3, 1), Moment(3, 1), True),
        (Moment(3, 1), Moment(4, 1), True),
        (Moment(3, 1), Moment(4, 2), False),
        (Moment(3, 1), Moment(4), False),
        (Moment(3, 1, at_end=True), Moment(3, 1), False),
        (Moment(3, 9), Moment(3), False),
        (Moment(3, 9), Moment(4, 1), False),
        (Moment(3, 9), Moment(4), True),
    ],
)
def test_an_effect_ends_at_its_own_moment_or_if_that_turn_is_gone_with_the_round(ends, now, has_passed):
    assert FIGHT.has_passed(ends, now) == has_passed


def test_an_empty_turn_stays_only_while_an_effect_ends_on_it():
    emptied = FIGHT.unseat("ann").unseat("cy").unseat("orc 1").next_round({CY.id})
    assert (names(emptied.turns), names(emptied.order)) == (["Orcs", "Cy"], ["Orcs"])


TANGLE = replace(
    FIGHT,
    holds=(
        Hold("orc 1", "ann", Grip.GRAPPLED, 2),
        Hold("orc 2", "ann", Grip.GRAPPLED, 5),
        Hold("imp", "ann", Grip.PINNED, 1),
        Hold("ann", "cy", Grip.GRAPPLED, 1),
    ),
)


def holders(holds):
    return [hold.holder for hold in holds]


def test_a_pin_is_the_tightest_hold_and_then_the_widest_margin():
    assert (holders(TANGLE.holds_on("ann")), TANGLE.hold_on("ann").holder) == (
        ["imp", "orc 2", "orc 1"],
        "imp",
    )


@pytest.mark.parametrize(
    ("key", "partners"),
    [("ann", {"orc 1", "orc 2", "imp", "cy"}), ("imp", {"ann", "orc 1", "orc 2"}), ("cy", {"ann"})],
)
def test_who_shares_a_grapple(key, partners):
    assert set(TANGLE.grappling_with(key)) == partners


def test_leaving_the_fight_ends_a_hold_from_either_side():
    assert (TANGLE.unseat("ann").holds, holders(TANGLE.unseat("cy").holds)) == ((), ["orc 1", "orc 2", "imp"])


@pytest.mark.parametrize(("holder", "victim"), [("ann", "imp"), ("cy", "ann")])
def test_a_grip_changes_only_on_the_hold_that_was_meant(holder, victim):
    assert refusal(ChangeGrip(holder, victim, None).apply, TANGLE) == "already-over"
