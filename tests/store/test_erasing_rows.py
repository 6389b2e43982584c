"""Which rows an erasure or a clear-out finds, and which it leaves."""

import msgspec

from bot import limits
from bot.store import upkeep
from bot.store.edits import Edit, Step
from bot.store.events import Levelled, SessionEnded
from bot.store.journal import Rows
from bot.store.shapes import Campaign, Macro
from bot.store.upkeep import NOBODY
from tests.store.rows import NOW, add_entries, add_entry, add_events


def edit(kind="fight", key="table", owner="", path=("round",), was=1):
    return {"undo": msgspec.json.encode([Edit(kind, key, owner, 0, [Step(path, was)])]).decode()}


def save(store, server, document):
    documents = store.documents(server)
    documents.put(document)
    documents.save(0)


def test_a_user_is_found_wherever_they_played_own_something_or_are_named(store):
    add_entries(store, {"server": "played"}, {"user": "anna"})
    save(store, "owns", Macro("ann/hit", "ann", "hit", "2d6"))
    save(store, "named", Campaign("1", "Ours", {"ann": "Ann"}))
    save(store, "namesake", Campaign("1", "Theirs", {"anna": "Anna"}))
    assert store.upkeep.servers_naming("ann") == ["named", "owns", "played"]


def test_other_peoples_edits_are_found_by_the_whole_id_or_a_whole_trace(store):
    naming = [edit(owner="ann"), edit(key="ann/mei"), edit(was="Mei and Kit")]
    not_naming = [edit(key="anna/mei"), edit(was="Mei"), edit(owner="ann") | {"server": "away"}]
    add_entries(store, *naming, *not_naming, user="gm")
    add_entry(store, **edit(owner="ann"))
    assert store.upkeep.undo_naming("ann", "home", [("Mei", "Kit")]) == [1, 2, 3]


def test_the_latest_standing_change_that_others_share_is_found_in_each_channel(store):
    wound = edit("character", "ann/mei", "ann") | {"channel": "side"}
    private = [edit("macro", "ann/hit", "ann"), edit("character", "ann/kit", "ann", path=(), was=None)]
    add_entries(store, edit(), edit(), wound, *private, edit() | {"undone": True}, edit() | {"user": "bob"})
    assert sorted(store.upkeep.latest_shared_changes("ann")) == [2, 3]


def test_a_disowned_row_keeps_nothing_of_its_user(store):
    said = {"dice": "[6]", "record": "{}", "buttons": "[]", "token": "1:0", "margin": 2, "delivered": False}
    add_entries(store, {}, {}, **said, **edit())
    before = store.journal.entry(1)
    store.upkeep.disown(1, [], sealed=False)
    blanks = dict.fromkeys(["record", "buttons", "token", "undo", "margin"])
    assert store.journal.entry(1) == before._replace(
        user=NOBODY, user_name="", command="", dice="[]", logged=False, delivered=True, **blanks
    )
    assert store.journal.entry(2).user == "ann"


def test_an_erased_users_edits_of_others_and_standing_session_ends_stay_unsigned(store, monkeypatch):
    monkeypatch.setattr(upkeep, "_SLICE", 2)
    add_entries(store, {}, {}, {"undone": True}, {}, {"user": "bob"}, {"user": "bob"})
    ended = {"fact": SessionEnded()}
    by_bob = {"user": "bob", "user_name": "Bob"}
    events = ({}, ended, ended, {"fact": Levelled("Kit", 2)}, by_bob, by_bob | {"owner": "ann"})
    add_events(store, *events, owner="bob", remark="a reason")
    while store.upkeep.erase_some_entries_by("ann"):
        pass
    left = [
        (each.entry, each.user, each.user_name, each.remark) for each in store.events.of_owner("bob", Rows())
    ]
    assert left == [(5, "bob", "Bob", "a reason"), (2, NOBODY, "", None), (1, NOBODY, "", None)]
    assert list(store.events.of_owner("ann", Rows())) == []
    assert [row for row in range(1, 7) if store.journal.entry(row)] == [5, 6]


def test_work_that_runs_out_of_time_goes_on_where_it_stopped(store, monkeypatch):
    monkeypatch.setattr(upkeep, "_SLICE_SECONDS", 0)
    add_entries(store, {}, {}, {}, **edit())
    rows = [1, 2]
    assert [store.upkeep.drop_some_undo(rows) for _ in range(2)] == [True, False]
    assert [bool(store.journal.entry(row).undo) for row in (1, 2, 3)] == [False, False, True]


def test_an_abandoned_server_loses_its_events_too_unless_play_resumes(store):
    add_entries(store, {}, {"server": "away"})
    add_events(store, {}, {"server": "away"})
    later = NOW + limits.SERVER_SILENCE + 1
    assert store.upkeep.abandoned_servers(later) == ["away", "home"]
    add_entry(store, at=later)
    for server in ("away", "home"):
        while store.upkeep.erase_some_abandoned(server, later):
            pass
    assert [each.server for each in store.events.of_owner("ann", Rows())] == ["home"]
    assert [row for row in (1, 2, 3) if store.journal.entry(row)] == [1, 3]
