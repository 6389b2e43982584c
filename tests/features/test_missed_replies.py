"""Results that never reached their user, and are shown with later replies."""

import re

import pytest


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
