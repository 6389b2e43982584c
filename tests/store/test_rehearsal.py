"""A worker's rehearsal holds only while all that it read is as it was."""

import pytest

from bot.store.database import Store
from bot.store.rehearsal import rehearsing
from tests.store.rows import add_entries, add_entry


@pytest.fixture
def rehearsal(empty_file):
    """One that finds no change of Ann's to undo and no note, and then makes two writes."""
    _, path = empty_file
    with rehearsing(path) as (connection, made):
        snapshot = Store(connection, path)
        assert snapshot.upkeep.note("a") is None
        assert not list(snapshot.journal.undoable("home", "table", "ann"))
        for value in ("first", "second"):
            snapshot.upkeep.set_note("b", value)
    return made


def test_a_rehearsal_is_made_in_order_after_changes_that_it_didnt_read(rehearsal, store):
    add_entries(store, {"user": "bob"}, {"channel": "side"}, undo="[]")
    assert store.agrees_with(rehearsal)
    assert store.upkeep.note("b") is None
    store.make(rehearsal)
    assert store.upkeep.note("b") == "second"


@pytest.mark.parametrize(
    "change",
    [lambda store: store.upkeep.set_note("a", ""), lambda store: add_entry(store, undo="[]")],
    ids=["first read", "last read"],
)
def test_a_row_where_a_rehearsal_found_none_spoils_it(rehearsal, store, change):
    change(store)
    assert not store.agrees_with(rehearsal)
