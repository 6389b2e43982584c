"""Every kind of button that format 1 could hold still works, and what it does can be undone.

The fixture's first lines show how each scene was played.
"""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from bot.app import APP
from bot.engine.table import Table
from bot.store import files
from tests.store.sql import load
from tests.support.seat import Seat

HITS = ":dice" + " 8" * 12


@cache
def migrated():
    with TemporaryDirectory() as folder:
        path = Path(folder) / "eightup.db"
        load("format-1-buttons", path)
        files.open_current(path).close()
        return path.read_bytes()


@pytest.fixture
async def table(path, clock):
    path.write_bytes(migrated())
    async with Table.open(APP, path, clock) as opened:
        yield opened


async def sheets(seat):
    """What the owners see of everyone in the scene."""
    seen = []
    for owner, name in (("Ann", "Mei"), ("Bob", "Hu"), ("Gil", "Orc"), ("Ann", "Wren"), ("Gil", "Ogre")):
        await seat.do(f":as {owner}")
        sheet = await seat.send(f"/sheet show {name}")
        seen.append((await seat.do(":press Whole sheet") if "Whole sheet" in sheet.buttons else sheet).text)
    await seat.do(":as Gil")
    fight = await seat.send("/fight show")
    return [*seen, fight.text]


# fmt: off
CHANGES = [
    ("wound", "Gil", [":press Apply"], "Orc takes 1 bashing"),
    ("bear", "Bob", [":press Apply"], "applies it"),
    ("tie", "Bob", [":press Apply"], "Hu is bound at DC 2"),
    ("shed", "Gil", [":press Apply"], "applies it"),
    ("wriggle", "Gil", [":press Apply"], "Mei slips the binding"),
    ("grab", "Bob", [":press Apply"], "Mei has Hu grappled"),
    ("regrip", "Bob", [":press Apply"], "applies it"),
    ("injure", "Gil", [":press Apply"], "Ogre takes 9"),
    ("distract", "Gil", [":press Apply"], "keep concentrating"),
    ("blind", "Gil", [":press View", ":press Apply"], "Mei's fatigue is now"),
    ("gathering", "Gil", [":press Surprise round"], "Orc is surprised"),
    ("gathering", "Gil", [":press Begin"], "Round 1: Mei"),
    ("gathering", "Bob", [":press Join"], "Hu"),
    ("turn", "Ann", [":press End turn"], "Round 2: Orc"),
    ("turn", "Ann", [HITS, ":press Attack Orc"], "Mei hits Orc"),
    ("turn", "Ann", [":press Attack", HITS, "/fill Orc | Brawl(Hands)"], "Mei hits Orc"),
    ("turn", "Ann", [":press Parry"], "Mei parries"),
    ("turn", "Ann", [":press Defend"], "full defense"),
    ("turn", "Ann", [":press Aim"], "Mei takes aim"),
    ("turn", "Ann", [":press Delay"], "Orc"),
    ("prone", "Ann", [":press Stand up"], "back on their feet"),
    ("climbing", "Ann", [":press Off the wall"], "back on their feet"),
    ("bound", "Ann", [HITS, ":press Escape"], "slips the binding"),
    ("sunk", "Ann", [":press Swim", HITS, "/fill swim calm"], "Mei swims"),
    ("hold", "Ann", [":press Release"], "Mei lets go of Hu"),
    ("hold", "Gil", [":dice 8 8 8 2 2 2 2 2", ":press Pin"], "Mei pins Hu"),
    ("hold", "Gil", [":dice 8 2 2 2 2 2 2 2", ":press Struggle"], "Hu breaks free"),
    ("advance", "Gil", [":press Confirm"], "Wren reaches level 6"),
    ("lesson", "Gil", [":dice 7 7 6", ":press Confirm"], "Wren learns Climb"),
    ("prey", "Gil", [":dice 7 7 7", ":press Grab Wren"], "Ogre grabs Wren"),
    ("damage", "Gil", [":press Damage", "/fill 7"], "Wren takes 7"),
    ("crush", "Gil", [":dice 2 3 2 7 7 7", ":press Next round"], "Wren is crushed"),
]
OTHERS = [
    ("rolls", "Ann", [":dice 3", ":press Again"], "103"),
    ("rolls", "Ann", [":dice 4", "/roll lucky"], "104"),
    ("rolls", "Gil", [":press View"], "77777"),
    ("rolls", "Gil", [":press Reveal"], "77777"),
    ("rolls", "Ann", [":press CSV"], "2 entries"),
    ("rolls", "Ann", [":press Markdown"], "2 entries"),
    ("rolls", "Ann", [":press Rules", ":pick climb"], "climb"),
    ("rolls", "Ann", [":press Sample characters"], "Wren"),
    ("rolls", "Ann", [":press Erase everything"], "erased"),
    ("rolls", "Cy", [":press Fill in", "/fill Lin | 3 | 2"], "DEX 3"),
    ("rolls", "Dee", [":press Paste", "/fill STR 4"], "Lin"),
    ("contest", "Bob", [":dice 2", ":press Roll"], "2 against 0"),
    ("request", "Bob", [":dice 5", ":press Roll"], "Hu rolls 15"),
    ("request", "Gil", [":press Roll for…", ":dice 5", "/fill Hu"], "Hu rolls 15"),
    ("request", "Gil", ["/undo", ":as Ann", ":dice 6", ":press Roll"], "Mei rolls 16"),
    ("blind", "Gil", [":press Reveal"], "Mei"),
    ("gathering", "Gil", [":press GM view"], "Lurker"),
    ("climbing", "Ann", [HITS, ":press Climb"], "Mei climbs"),
    ("fall", "Ann", [HITS, ":press Stop the fall"], "against DC 8"),
    ("fall", "Ann", [":press Fall", "/fill 12"], "Mei falls 12 m"),
    ("tire", "Ann", [":press Apply"], "Mei's fatigue is now 4"),
    ("hold", "Gil", [":press Undo"], "Taken back"),
    ("conceal", "Ann", [":press Apply", "/party join", ":as Bob", "/roll search vs Mei"], "hid the item earlier, with 2 successes"),
    ("crush", "Gil", [":press Keeps"], "Ogre keeps concentrating"),
    ("crush", "Gil", [":press Loses concentration"], "+5"),
]
# fmt: on


def each_of(presses):
    titles = [
        f"{scene} {next(line for line in lines if line[:5] != ':dice')}" for scene, _, lines, _ in presses
    ]
    return pytest.mark.parametrize(("scene", "user", "lines", "said"), presses, ids=titles)


@each_of(CHANGES)
async def test_a_button_changes_the_table_and_the_gm_takes_it_back(seat, scene, user, lines, said):
    await seat.do(f":in {scene}/main")
    before = await sheets(seat)
    assert said in (await seat.do(f":as {user}", *lines)).text
    assert await sheets(seat) != before
    await seat.do(":as Gil", "/undo")
    assert await sheets(seat) == before


@each_of(OTHERS)
async def test_a_button_does_what_it_did(seat, scene, user, lines, said):
    assert said in (await seat.do(f":in {scene}/main", f":as {user}", *lines)).text


@pytest.mark.parametrize(
    ("scene", "user", "label"),
    [
        ("rolls", "Bob", "View"),
        ("rolls", "Bob", "Erase everything"),
        ("blind", "Ann", "View"),
        ("blind", "Ann", "Reveal"),
        ("wound", "Bob", "Apply"),
        ("tire", "Bob", "Apply"),
        ("advance", "Ann", "Confirm"),
        ("gathering", "Ann", "GM view"),
        ("request", "Ann", "Roll"),
        ("turn", "Bob", "End turn"),
    ],
)
async def test_a_button_is_still_only_for_those_it_was_for(seat, scene, user, label):
    await seat.do(f":in {scene}/main", f":as {user}")
    await seat.refused(f":press {label}")


async def test_a_gm_keeps_the_sheets_that_were_shared_and_gains_no_others(seat):
    await seat.do(":in turn/main", ":as Gil", "/fight end", "/sheet show Mei", ":in contest/main")
    await seat.refused("/sheet show Mei")


async def test_undo_goes_back_through_a_whole_fight(seat):
    wounded = (await seat.do(":in turn/main", ":as Gil", "/sheet show Orc")).result
    assert wounded["bashing"] == 1
    assert (await seat.do(*["/undo"] * 4, "/sheet show Orc")).result["bashing"] == 0
    await seat.do(*["/undo"] * 5)
    assert "no fight" in await seat.refused("/fight show")


async def test_filling_in_carries_on_with_the_arguments_that_the_command_had(path, clock):
    resumed = '["attack",{"target":"Orc","words":"Brawl(Hands)","who":null}]'
    fill = (
        f'[{{"label":"Fill in","command":"fill","options":{{"game":"d10","key":"ann/mei","then":{resumed}}},'
    )
    form = '"form":{"title":"Ratings","fields":[{"option":"Stealth","label":"Stealth"}]},"id":"1:0"}]'
    row = f"NULL, 1, 0, 'turn', 'turn>main', 'ann', 'Ann', '/attack', '[]', NULL, '{fill}{form}'"
    load("format-1-buttons", path, f"INSERT INTO journal VALUES ({row}, NULL, NULL, 0, 1, 0, 0);")
    async with Table.open(APP, path, clock) as table:
        heard = await Seat(table).do(":in turn/main", ":as Ann", ":press Fill in", HITS, "/fill 2")
    assert "Mei hits Orc" in heard.text
