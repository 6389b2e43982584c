"""Which rows each of the journal's queries finds, and whose undo is dropped."""

from random import Random

import pytest

from bot import limits
from bot.store import journal
from bot.store.journal import Rows
from tests.store.rows import NOW, add_entries, add_entry, ids

OTHER_SERVER, OTHER_CHANNEL, OTHER_USER = {"server": "away"}, {"channel": "side"}, {"user": "bob"}
UNDONE, UNLOGGED = {"undone": True}, {"logged": False}


def with_undo(store):
    return [row for row in range(1, store.journal.next_id()) if store.journal.entry(row).undo]


def test_a_reserved_id_is_never_given_out_again(store):
    given = [store.journal.reserve_id(), store.journal.reserve_id(), add_entry(store)]
    assert [*given, store.journal.next_id()] == [1, 2, 3, 4]


def test_a_token_is_free_again_once_every_use_is_undone(store):
    add_entries(store, UNDONE, token="1:0")
    assert not store.journal.token_is_used("1:0")
    add_entry(store, token="1:0")
    assert (store.journal.token_is_used("1:0"), store.journal.token_is_used("1:1")) == (True, False)


def test_an_undone_or_unlogged_command_is_still_not_run_twice(store):
    add_entries(store, UNDONE, UNLOGGED)
    assert [store.journal.has(each) for each in (1001, 1002, 1003)] == [True, True, False]


def test_undo_finds_this_channels_standing_changes_newest_first(store):
    add_entries(
        store, {}, OTHER_SERVER, OTHER_CHANNEL, UNDONE, {"undo": None}, OTHER_USER, UNLOGGED, undo="[]"
    )
    assert ids(store.journal.undoable("home", "table", "ann")) == [7, 1]
    assert ids(store.journal.undoable("home", "table", None)) == [7, 6, 1]


def test_a_log_holds_its_own_places_logged_rows(store):
    add_entries(store, {}, OTHER_SERVER, OTHER_CHANNEL, UNLOGGED, UNDONE, {"campaign": ""})
    found = store.journal
    assert ids(found.log("home", "table", 2)) == [6, 5]
    assert ids(found.logged("channel", "table", "home", Rows())) == [6, 5, 1]
    assert ids(found.logged("campaign", "ours", "home", Rows())) == [5, 3, 1]
    assert ids(found.logged("campaign", "ours", "home", Rows(after=1, last=5))) == [5, 3]
    assert ids(found.logged("campaign", "", "home", Rows())) == []


def test_margins_are_those_of_the_latest_rolls_that_stand(store):
    add_entries(store, {}, {"margin": 0}, UNDONE, {"margin": None}, {"margin": -2}, OTHER_CHANNEL, margin=3)
    assert store.journal.margins("channel", "table", "home", Rows(), most=4) == {2: 0, 5: -2}


def test_buttons_are_sought_in_this_channel_however_busy_other_servers_are(store, monkeypatch):
    monkeypatch.setattr(journal, "_BUTTON_WINDOW", 4)
    add_entries(
        store, {}, UNLOGGED, OTHER_CHANNEL, {"buttons": None}, UNDONE, *[OTHER_SERVER] * 4, buttons="[]"
    )
    assert ids(store.journal.with_buttons("home", "table")) == [5, 2]


def test_a_user_is_last_seen_by_their_own_latest_commands_anywhere_on_the_server(store, monkeypatch):
    monkeypatch.setattr(journal, "_LAST_SEEN_WINDOW", 2)
    add_entries(store, {"at": NOW + 9}, OTHER_CHANNEL | UNLOGGED | UNDONE | {"at": NOW + 1}, {})
    add_entries(store, OTHER_SERVER, OTHER_USER, at=NOW + 5)
    assert (store.journal.last_seen("home", "ann"), store.journal.last_seen("home", "cy")) == (NOW + 1, 0)


@pytest.mark.parametrize(
    ("server", "channels", "user", "has_acted"),
    [
        ("home", ["thread", "table"], "ann", True),
        ("home", ["side"], "ann", False),
        ("home", ["table"], "bob", False),
        ("away", ["table"], "ann", False),
    ],
)
def test_a_user_has_acted_only_in_their_own_channels(store, server, channels, user, has_acted):
    add_entry(store)
    assert store.journal.has_acted(server, channels, user) == has_acted


def test_a_row_is_by_its_own_user_alone(store):
    add_entries(store, {}, OTHER_USER)
    assert [store.journal.is_by(row, "ann") for row in (1, 2, 3)] == [True, False, False]


def test_results_wait_oldest_first_until_each_is_delivered(store):
    add_entries(store, {}, {}, OTHER_USER, {}, {"delivered": True}, {}, delivered=False)
    store.journal.mark_delivered([1002, 1004])
    assert store.journal.undelivered() == [("ann", 1001), ("bob", 1003), ("ann", 1006)]


def test_revealing_and_rewriting_touch_one_row(store):
    add_entries(store, {}, {}, {}, undo="[1]")
    store.journal.mark_revealed(store.journal.entry(2))
    store.journal.rewrite(store.journal.entry(2)._replace(undo="[2]", undone=True))
    rows = [(each.revealed, each.undone, each.undo) for each in map(store.journal.entry, (1, 2, 3))]
    assert rows == [(False, False, "[1]"), (True, True, "[2]"), (False, False, "[1]")]


def test_the_depth_of_undo_is_counted_for_each_user_and_channel_and_apart_from_redo(store, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 2)
    add_entries(store, {}, {}, OTHER_SERVER, OTHER_CHANNEL, OTHER_USER, UNDONE, {"undo": None}, {}, undo="[]")
    assert with_undo(store) == [2, 3, 4, 5, 6, 8]


def test_the_latest_change_to_be_taken_back_can_be_put_back_however_old(store, monkeypatch):
    add_entries(store, {}, UNDONE, UNDONE, {}, undo="[]")
    monkeypatch.setattr(limits, "UNDO_DEPTH", 2)
    store.journal.rewrite(store.journal.entry(1)._replace(undone=True))
    assert with_undo(store) == [1, 3, 4]


def test_large_changes_push_out_only_their_users_oldest_on_that_server(store, monkeypatch):
    # About 23 kB each, once deflated.
    large = Random(1).randbytes(20_000).hex()
    monkeypatch.setattr(limits, "UNDO_BYTES", 50_000)
    add_entries(store, OTHER_SERVER, OTHER_USER, OTHER_CHANNEL, {}, {}, undo=large)
    assert with_undo(store) == [1, 2, 4, 5]
    monkeypatch.setattr(limits, "UNDO_BYTES", 1)
    add_entry(store, undo=large)
    assert with_undo(store) == [1, 2, 6]
