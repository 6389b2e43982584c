"""Which events each search finds."""

from bot.store.events import Edited, Levelled, SessionEnded
from bot.store.journal import Rows
from tests.store.rows import add_entries, add_events, ids

HIGHLIGHT, SESSION = {"fact": Levelled("Mei", 2)}, {"fact": SessionEnded()}


def test_a_history_leaves_out_an_earlier_character_with_the_same_key(store):
    add_events(store, {}, {"made": 2}, {"server": "away"}, {"character": "kit"}, HIGHLIGHT, {"owner": "bob"})
    assert ids(store.events.of_character("home", "mei", 1, Rows())) == [6, 1]


def test_a_member_finds_only_their_own_characters_in_one_campaign(store):
    add_events(store, {"user": "gm"}, {"owner": "bob"}, {"campaign": "theirs"}, HIGHLIGHT, SESSION)
    events = store.events
    assert ids(events.of_member("ann", "ours", "edit", Rows())) == [1]
    assert ids(events.of_owner("ann", Rows())) == [5, 4, 3, 1]
    by_kind = [ids(events.of_campaign("ours", kind, Rows())) for kind in ("edit", "highlight", "session")]
    assert by_kind == [[2, 1], [4], [5]]


def test_a_channel_finds_only_the_highlights_that_it_saw(store):
    others = ({"public": False}, {"channel": "side"}, {"server": "away"}, {"fact": Edited("Mei")})
    add_events(store, {}, *others, **HIGHLIGHT)
    assert ids(store.events.seen_in("home", "table", Rows())) == [1]


def test_events_come_newest_first_within_their_range_and_know_if_they_were_undone(store):
    add_entries(store, {}, {"undone": True}, {}, {})
    add_events(store, {}, {}, {"remark": "first"}, {}, {"entry": 3, "remark": "second"})
    found = store.events.of_owner("ann", Rows(after=1, last=3))
    assert [(each.entry, each.remark, each.undone) for each in found] == [
        (3, "second", False),
        (3, "first", False),
        (2, None, True),
    ]
