"""Old [Apply] buttons and undo hold changes under their tags, so each released one must still be read whole."""

import json

import pytest

from bot.app import APP  # noqa: F401  (Each game declares its own changes.)
from bot.model.changes import as_json, from_json
from bot.store.migrations.format_3.effects import with_changes_upgraded
from tests.store.sql import FIXTURES

# Each kind with only the fields that it needs, and again with all of them. Lines are only ever added.
# `retype` and `vanish` were never in a button, and the migration takes them out of undo.
RELEASED = [
    json.loads(line) for line in (FIXTURES / "released-changes.jsonl").read_text("utf-8").splitlines()
]


def holds(now, was):
    if isinstance(was, dict):
        return all(name in now and holds(now[name], value) for name, value in was.items())
    if isinstance(was, list):
        return len(now) == len(was) and all(map(holds, now, was))
    return now == was


@pytest.mark.parametrize("stored", RELEASED, ids=lambda stored: stored["change"])
def test_a_released_change_is_read_with_every_field_that_it_had(stored):
    stored = with_changes_upgraded(stored)
    (written,) = as_json(from_json([stored]))
    assert holds(written, stored)
