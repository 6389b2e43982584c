"""Rows for tests of single queries. Unless changed, each is Ann's, in one channel of one campaign."""

from bot.store.events import Edited, Event
from bot.store.journal import Entry

NOW = 1_800_000_000


def add_entry(store, **changes):
    """Add a journal row and return its id. Its interaction is a thousand more."""
    row = store.journal.next_id()
    usual = Entry(
        row, 1000 + row, NOW, "home", "table", "ann", "Ann", "roll", "[]", None, None, None, None, True, True
    )
    store.journal.add(usual._replace(**{"campaign": "ours"} | changes))
    return row


def add_entries(store, *changes, **shared):
    for each in changes:
        add_entry(store, **shared | each)


def add_events(store, *changes, **shared):
    """Add events for journal rows 1, 2 and so on."""
    usual = Event(0, NOW, "home", "table", "ann", "Ann", "ours", Edited("Mei"), "mei", 1, "ann", public=True)
    store.events.add(usual._replace(**{"entry": row} | shared | each) for row, each in enumerate(changes, 1))


def ids(found):
    return [each[0] for each in found]
