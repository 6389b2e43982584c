"""`python -m tests.store.make_fixture`: plays an evening, and dumps it in the newest format.

Run it once, when a format is released. Its dump is never made again, and until then it has none.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.app import APP
from bot.engine.table import Table
from bot.store.migrations import newest_format
from bot.store.shapes import Post
from tests.store.sql import FIXTURES, dumped
from tests.support.seat import Seat

EVENING = """
:in club/horror
:as Gil
/gm claim
/gm game d10
/gm rule ties value:exceed
:as Ann
/sheet sample d10
/macro save scale text:DEX+Athletics(Climbing) +1
/roll scale dc4 # the east wall
/roll 1d1+77776 secret:gm
:as Bob
/sheet new 阿虎 game:d10 stats:STR 4, DEX 2, STA 3, PER 2, RES 2, COM 2, Brawl 3 (Hands, Grappling)
/sheet new Spare game:d10 stats:STR 1
/sheet delete Spare
:as Gil
/npc new Cultist game:d10 stats:STR 2, STA 2, gold 3
/npc encounter Rite text:Cultist x2
/ask STR+Athletics dc1
:as Ann
:press Roll
:as Gil
/fight start
/fight add Ghoul count:3 init:10 hp:6 stats:STR 2, DEX 2, STA 2, PER 2
/fight add Lurker init:1 hp:9 hidden:true
:as Ann
/fight join init:20
:as Bob
/fight join init:5
:as Gil
/fight next
/effect add blessed who:Mei rounds:3 mod:1
/damage Mei amount:2B 1L
:as Bob
:dice 8 8 1 1 1 1 1 1 1 1
/attack Ghoul 2 with:Brawl(Hands)

:in club/bridge
:as Gil
/sheet new Ogre game:soterion stats:Strength 24 (+5), Health 20, hp 90, size huge, Brawling 10
/sheet sample soterion
/advance raise Sneak
/soterion disguise difficult
/fight start soterion
/fight add Ogre init:20
/fight add Wren init:10
/fight next
/grapple start Wren who:Ogre margin:15
/damage Wren amount:5
"""


async def _play(path):
    async with Table.open(APP, path) as table:
        await Seat(table).do(*EVENING.splitlines())
        await table.save_post("club", Post("fight/1", 1234, pinned=True))
        await table.joined("club")


def main():
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_play(path := Path(folder) / "evening.db"))
        with closing(sqlite3.connect(path)) as connection:
            dump = dumped(connection)
    with (FIXTURES / f"format-{newest_format()}.sql").open("x", encoding="utf-8") as fixture:
        fixture.write(dump)


if __name__ == "__main__":
    main()
