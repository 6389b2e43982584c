"""A member of a group can be renamed, and still shares the group's turn."""

import pytest


@pytest.mark.parametrize(
    ("name", "statuses"),
    [
        ("Boss", "🟨🟩🟩 Boss hurt; Goblin 2-3 unhurt"),
        ("Orc 7", "🟨🟩🟩 Orc 7 hurt; Goblin 2-3 unhurt"),
        ("Goblin", "🟨🟩🟩 Goblin hurt; Goblin 2-3 unhurt"),
        ("Goblin 9", "🟨🟩🟩 #9 hurt; #2-3 unhurt"),
    ],
)
async def test_the_groups_card_tells_its_members_apart(seat, name, statuses):
    await seat.do("/fight start d10", "/fight add Goblin count:3 hp:6", "/damage Goblin 1 amount:1")
    assert statuses in (await seat.do(f"/sheet rename {name} who:Goblin 1", "/fight next")).text


@pytest.mark.parametrize(("second", "seen_as"), [("Imp 5", "Chief and Imp 1"), ("Mate", "Chief and Mate")])
async def test_a_revealed_group_keeps_no_number_that_counts_the_hidden(seat, second, seen_as):
    await seat.do("/fight start d10", "/fight add Imp count:3 init:8 hidden:true")
    await seat.do("/fight add Imp count:2 init:7 hidden:true", "/sheet rename Chief who:Imp 4")
    await seat.do(f"/sheet rename {second} who:Imp 5", f"/fight reveal Chief, {second}")
    assert (await seat.do(":as Ann", "/fight show")).result["order"] == [seen_as]
