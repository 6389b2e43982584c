"""Which changes to a fight can be made again, unseen, after a player's undo."""

import pytest
from msgspec.structs import replace

from bot.engine import sight
from bot.model.fight import Fight
from bot.text import Refusal


@pytest.fixture
async def fight(seat):
    """A fight with Orc in sight, and Spy hidden."""
    await seat.do("/fight start soterion", "/fight add Orc init:9 hp:5")
    await seat.do("/fight add Spy init:5 hp:5 hidden:true")
    place = seat.session.place
    return seat.table.database.reader.documents(place.server).get(Fight, place.channel)


def with_spy(fight, **changed):
    return replace(
        fight, turns=tuple(replace(each, **changed) if each.hidden else each for each in fight.turns)
    )


def without_spy(fight):
    return replace(fight, turns=tuple(each for each in fight.turns if not each.hidden))


def test_only_what_changed_in_a_hidden_turn_is_repeated(fight):
    now = with_spy(fight, name="Scout")
    repeated = sight.with_hidden_change(now, fight, with_spy(fight, members=()))
    assert repeated == with_spy(now, members=())


def test_a_change_that_the_channel_can_see_isnt_repeated(fight):
    with pytest.raises(Refusal):
        sight.with_hidden_change(fight, fight, replace(fight, round=fight.round + 1))


@pytest.mark.parametrize(
    "since",
    [
        without_spy,
        lambda fight: with_spy(fight, hidden=False),
        lambda fight: with_spy(fight, members=("other",)),
    ],
    ids=["gone", "in sight", "other members"],
)
def test_a_change_isnt_repeated_on_a_turn_that_is_no_longer_the_same(fight, since):
    with pytest.raises(Refusal):
        sight.with_hidden_change(since(fight), fight, with_spy(fight, name="Scout"))


def test_a_new_hidden_turn_never_overwrites_another(fight):
    with pytest.raises(Refusal):
        sight.with_hidden_change(with_spy(fight, name="Scout"), without_spy(fight), fight)


def test_a_hidden_groups_numbering_is_repeated_beside_what_the_fight_has_now(fight):
    before, after = replace(fight, numbering={"orc": 2}), replace(fight, numbering={"orc": 2, "spy": 0})
    repeated = sight.with_hidden_change(replace(fight, numbering={"orc": 1}), before, after)
    assert repeated.numbering == {"orc": 1, "spy": 0}


def test_no_later_turn_takes_the_id_of_a_hidden_arrival(fight):
    earlier = replace(without_spy(fight), turns_made=1)
    assert sight.with_hidden_change(earlier, earlier, fight) == fight
