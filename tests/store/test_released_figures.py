"""Sheets that format 2 stored keep every figure. `make_figures.py` asked that release for the answers."""

import json

from bot.app import APP
from bot.engine.table import Table
from tests.store.sql import FIXTURES, load
from tests.support.seat import Seat


async def test_upgraded_sheets_and_their_undo_give_the_figures_that_the_release_gave(path):
    load("format-2-figures", path)
    answers = json.loads((FIXTURES / "format-2-figures.json").read_text(encoding="utf-8"))
    async with Table.open(APP, path) as table:
        seat = Seat(table)
        for line, was_ok, figures in answers:
            if seen := await seat.send(line):
                given = {name: seen.result.get(name) for name in figures}
                assert (seen.ok, given) == (was_ok, figures), f"{line}: {seen.text}"
