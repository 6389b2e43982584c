"""Sheets that format 2 stored keep every figure. `make_figures.py` asked that release for the answers."""

import json

from bot.app import APP
from bot.engine.table import Table
from tests.store.sql import FIXTURES, load
from tests.support.seat import Seat

# A Will save now rolls the Will value, which these sheets state.
RULE_CHANGED = {f"/roll will who:N{number:02}" for number in (5, 6, 8, 11, 12, 22, 23)}


async def test_upgraded_sheets_and_their_undo_give_the_figures_that_the_release_gave(path):
    load("format-2-figures", path)
    answers = json.loads((FIXTURES / "format-2-figures.json").read_text(encoding="utf-8"))
    async with Table.open(APP, path) as table:
        seat = Seat(table)
        for line, was_ok, figures in answers:
            seen = await seat.send(line)
            if seen and line not in RULE_CHANGED:
                given = {name: seen.result.get(name) for name in figures}
                assert (seen.ok, given) == (was_ok, figures), f"{line}: {seen.text}"
