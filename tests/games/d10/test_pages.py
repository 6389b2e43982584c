"""The pages of /rules that are drawn from the game's tables."""

import pytest
from msgspec import NODEFAULT
from msgspec.structs import fields, replace

from bot.games.d10.combat import keyword_pages
from bot.games.d10.conditions.pages import condition_page, creature_page
from bot.games.d10.rules.conditions.table import KINDS, STATES
from bot.games.d10.rules.creatures import CREATURE_TYPES
from bot.games.d10.rules.keywords import KEYWORDS


@pytest.mark.parametrize(
    ("table", "page", "undrawn"),
    [
        (KEYWORDS, keyword_pages.page, "in_brackets locks entangles penetrates"),
        (KINDS, condition_page, "stacks"),
        (STATES, condition_page, "grants wastes"),
        (CREATURE_TYPES, creature_page, ""),
    ],
    ids=["keywords", "points", "states", "creatures"],
)
def test_whatever_a_row_says_shows_on_its_page(monkeypatch, table, page, undrawn):
    for name, row in [*table.items()]:
        whole = [*page(name)]
        for field in fields(row):
            usual = field.default if field.default_factory is NODEFAULT else field.default_factory()
            if field.name == "aliases" or field.name in undrawn.split() or usual is NODEFAULT:
                continue
            if getattr(row, field.name) != usual:
                monkeypatch.setitem(table, name, replace(row, **{field.name: usual}))
                assert [*page(name)] != whole, (name, field.name)
                monkeypatch.undo()
