"""Undo and redo of what format 2 recorded. The fixture's first lines show how each scene was played."""

import pytest

from bot.app import APP
from bot.engine.table import Table
from bot.store.buttons import buttons_of
from tests.store.sql import journal_json, load
from tests.support.undoing import button_of, press


@pytest.fixture
async def table(path, clock):
    load("format-2-history", path)
    async with Table.open(APP, path, clock) as opened:
        yield opened


async def undo_first(seat, scene, command):
    """Press [Undo] on the scene's first use of this command."""
    await seat.do(f":in {scene}/main")
    journal = seat.table.database.reader.journal
    entries = map(journal.entry, range(1, journal.next_id()))
    entry = next(each for each in entries if (each.server, each.command) == (scene, command))
    (button,) = (each for each in buttons_of(entry) if each.call.command == "undo reply")
    return await press(seat, button.id)


async def shown(seat, who="Lee"):
    return (await seat.do(f"/sheet show {who}")).result


async def test_an_older_wound_comes_out_from_under_a_later_one_and_goes_back(seat):
    undone = await undo_first(seat, "wounds", "damage")
    assert [(await shown(seat))[name] for name in ("hp", "health")] == [4, 12]
    await press(seat, button_of(undone, "Redo"))
    assert [(await shown(seat))[name] for name in ("hp", "health")] == [0, 8]


@pytest.mark.parametrize(
    ("scene", "command", "blocker"),
    [
        ("typed", "damage", "/sheet set"),
        ("breath", "damage", "/move breath"),
        ("imported", "npc set", "/npc import"),
    ],
)
async def test_what_cant_be_made_again_exactly_is_named_and_goes_first(seat, scene, command, blocker):
    refused = await undo_first(seat, scene, command)
    assert not refused.ok
    assert blocker in refused.message.lines[0]
    await seat.do("/undo")
    assert (await undo_first(seat, scene, command)).ok


async def test_typed_text_is_taken_back_and_put_back_without_being_read(seat, path):
    assert not [edits for edits in journal_json(path, "undo") if "gold+3" in edits]
    await seat.do(":in typed/main", "/damage Lee amount:1")
    undone = await undo_first(seat, "typed", "sheet set")
    assert [(await shown(seat))[name] for name in ("hp", "counters")] == [1, {"gold": 5}]
    await press(seat, button_of(undone, "Redo"))
    assert [(await shown(seat))[name] for name in ("hp", "counters")] == [1, {"gold": 8}]


async def test_typed_text_isnt_put_back_on_a_sheet_that_has_changed_under_it(seat):
    undone = await undo_first(seat, "typed", "sheet set")
    await seat.do("/undo")
    assert not (await press(seat, button_of(undone, "Redo"))).ok


async def test_a_wound_is_taken_back_after_its_fight(seat):
    assert (await undo_first(seat, "ended", "damage")).ok
    await seat.do("/undo")
    assert (await shown(seat, "Orc"))["hp"] == 9


@pytest.mark.parametrize(
    ("scene", "who", "name", "value"),
    [
        ("wound", "Lee", "hp", 2),
        ("new", "Lee", "hp", 10),
        ("effect", "Orc", "effects", ["blessed"]),
        ("turn", "Orc", "hp", 7),
        ("add", "Orc", "hp", 9),
    ],
)
async def test_what_was_taken_back_before_the_upgrade_is_put_back(seat, scene, who, name, value):
    await seat.do(f":in redo-{scene}/main", ":press Redo")
    assert (await shown(seat, who))[name] == value
    await seat.do("/undo", ":press Redo")
    assert (await shown(seat, who))[name] == value


async def test_an_effect_that_is_put_back_keeps_its_end(seat):
    await seat.do(":in redo-effect/main", ":press Redo", "/fight next")
    assert (await shown(seat, "Orc"))["effects"] == []


async def test_a_fights_end_is_put_back(seat):
    await seat.do(":in redo-end/main", ":press Redo")
    assert "no fight" in await seat.refused("/fight show")


async def test_text_that_was_taken_back_before_the_upgrade_has_to_be_typed_again(seat):
    await seat.do(":in redo-typed/main")
    assert "too old" in await seat.refused(":press Redo")
