"""Results that never reached their user, and are shown with later replies."""

import re
import sqlite3

import pytest

from bot.store.failures import StorageFailure


@pytest.mark.parametrize("count", [1, 3, 4, 7])
async def test_each_is_shown_once_and_in_order_however_many_there_are(seat, count):
    replies = [await seat.session.execute(f"/roll 1d6 # deed {number}") for number in range(count)]
    for reply in replies:
        seat.table.lost(seat.session.person.id, reply)
    shown = []
    for _ in range(4):
        shown += re.findall(r"deed (\d)", (await seat.do("/roll 1d6")).text)
    assert shown == [str(number) for number in range(count)]


async def test_one_that_has_been_taken_back_is_not_said_to_have_gone_through(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", "/sheet new Lee game:soterion stats:hp 10", "/party join")
    seat.table.lost("ann", await seat.session.execute("/damage Lee amount:3"))
    await seat.do(":as gm", "/undo", ":as Ann")
    assert "went through" not in (await seat.do("/roll 1d6")).text


async def missed_labels(seat, line, *then):
    """Lose the reply to a line, and give the labels of the buttons that come back with it."""
    seat.table.lost(seat.session.person.id, await seat.session.execute(line))
    await seat.do(*then, "/roll 1d6")
    (missed,) = seat.reply.notices
    return [control.label for control in missed.controls]


async def test_its_buttons_come_back_only_in_its_own_channel(seat):
    assert "Undo" in await missed_labels(seat, "/macro save hit text:1d6")
    assert await missed_labels(seat, "/macro save miss text:1d6", ":in home/study") == []
    assert "in another channel" in seat.reply.notices[0].lines[0]


async def test_its_buttons_come_back_in_their_order(seat):
    await seat.do("/sheet new Mei game:d10 stats:STR 1, Athletics 1", ":dice 2 2")
    assert (await missed_labels(seat, "/roll climb dc4"))[:2] == ["Stop the fall", "Fall"]


@pytest.mark.parametrize(("secret", "comes_back"), [("gm", True), ("blind", False)])
async def test_a_kept_button_comes_back_only_to_one_who_may_see_the_roll(seat, secret, comes_back):
    await seat.do(":as gm", "/gm claim", ":as Ann", "/sheet sample soterion", "/party join", ":dice 2 3 3")
    labels = await missed_labels(seat, f"/soterion swim hard secret:{secret}")
    assert any(label.startswith("Apply") for label in labels) == comes_back


async def test_it_comes_back_only_to_its_user_and_with_only_what_they_may_know(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann")
    for line in ("/roll 1d1+700 secret:gm", "/roll 1d1+800 secret:blind"):
        seat.table.lost("ann", await seat.session.execute(line))
    assert "went through" not in (await seat.do(":as gm", "/roll 1d6")).text
    seen = await seat.do(":as Ann", "/roll 1d6")
    assert ("701" in seen.text, "701" in seen.public, "801" in seen.text) == (True, False, False)


async def test_a_blind_roll_that_was_revealed_meanwhile_comes_back_whole_in_the_readers_language(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann")
    seat.table.lost("ann", await seat.session.execute("/roll 1d1+800 secret:blind"))
    await seat.do(":as gm", ":press Reveal")
    seen = await seat.do(":as Ann", ":lang zh-CN", "/roll 1d6")
    assert ("801" in seen.text, "请不要重复操作" in seen.text) == (True, True)


async def test_it_waits_while_a_box_is_opened(seat):
    await seat.refused("/roll STR")
    seat.table.lost(seat.session.person.id, await seat.session.execute("/roll 1d1+700"))
    assert (await seat.do(":press Fill in")).form
    assert seat.reply.notices == []
    assert "701" in (await seat.do("/roll 1d6")).text


async def test_a_delivery_that_couldnt_be_saved_is_saved_with_the_next(seat, monkeypatch):
    def fail(*_):
        seat.table.delivered(meanwhile)
        raise StorageFailure(sqlite3.OperationalError("database is locked"))

    first, meanwhile, second = [await seat.session.execute("/roll 1d6") for _ in range(3)]
    with monkeypatch.context() as patch:
        patch.setattr(seat.table.database, "transact", fail)
        await seat.table.delivered_now(first)
    await seat.table.delivered_now(second)
    assert [*seat.table.database.reader.journal.undelivered()] == []
