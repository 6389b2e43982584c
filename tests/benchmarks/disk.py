"""What play adds to the database file, indexes included, and how long the largest changes hold the event loop."""

import asyncio
import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from string import ascii_lowercase

from bot import limits
from bot.app import APP
from bot.engine.request import Person, Place, Request
from bot.engine.table import Table
from tests.benchmarks.report import Row
from tests.benchmarks.rig import ms

_ROLLS = 2000
_BLOWS = 10
_TARGETS = 100
_ROLL_BYTES = 400
_BLOW_BYTES = 20_000
_HOLD_SECONDS = 0.05
_STATS = "STR 3, DEX 4, STA 3, PER 2, INT 2, RES 2, COM 3, Athletics 3 (Climbing), Stealth 2, Brawl 2"
_CHECKS = (
    "DEX+Athletics(Climbing) dc{n}",
    "STR+Brawl +{n}",
    "DEX+Stealth dc{n} # past the guards",
    "{n}d6+3",
)


class _Evening:
    """Its ids are as long as Discord's, since every row and index holds them."""

    def __init__(self, table, path):
        self._table, self._path = table, path
        self.random = random.Random(8)
        self._id = self._snowflake()
        self._place = Place(str(self._snowflake()), str(self._snowflake()))
        self.people = [Person(str(self._snowflake()), name) for name in ("Gil", "Ann", "Bob", "小虎")]

    def _snowflake(self):
        return self.random.randrange(10**18, 2 * 10**18)

    async def do(self, person, command="", button=None, **options):
        """Gives the ids of the reply's buttons, by label."""
        self._id += self.random.randrange(10**10, 10**11)
        reply = await self._table.handle(
            Request(
                id=self._id, person=person, place=self._place, command=command, options=options, button=button
            )
        )
        assert reply.ok, reply.message.lines
        await self._table.delivered_now(reply)
        return {each.label: each.id for each in reply.message.controls}

    async def seat_a_horde(self):
        def label(length):
            return "".join(self.random.choices(ascii_lowercase, k=length))

        gm = self.people[0]
        stats = _STATS + "".join(
            f"; weapon {label(12)} = Brawl(Hands) weapon 2 # {label(150)}" for _ in range(25)
        )
        await self.do(gm, "fight start", game="d10")
        await self.do(gm, "fight add", name="Ghoul", count=_TARGETS, init="5", hp="900", stats=stats)
        await self.do(gm, "fight next")

    async def blow(self):
        return await self.do(self.people[0], "damage", who="Ghoul", amount="2d6")

    def size(self):
        with closing(sqlite3.connect(self._path)) as connection:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return connection.execute(query).fetchone()[0]


@asynccontextmanager
async def _evening():
    with tempfile.TemporaryDirectory() as folder:
        async with Table.open(APP, path := Path(folder) / "eightup.db") as table:
            yield _Evening(table, path)


async def _roll_bytes():
    async with _evening() as evening:
        for person in evening.people:
            await evening.do(person, "sheet new", name=f"{person.name}ling", game="d10", stats=_STATS)
        before, pick = evening.size(), evening.random.choice
        for _ in range(_ROLLS):
            expression = pick(_CHECKS).format(n=pick(range(1, 6)))
            await evening.do(pick(evening.people), "roll", expression=expression)
        return (evening.size() - before) / _ROLLS


async def _blow_bytes():
    async with _evening() as evening:
        await evening.seat_a_horde()
        before = evening.size()
        for _ in range(_BLOWS):
            await evening.blow()
        return (evening.size() - before) / _BLOWS


async def _holding(work):
    """Its result, and the most CPU time that the event loop spent on one step meanwhile."""
    task, longest = asyncio.create_task(work), 0
    while not task.done():
        start = time.thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.thread_time() - start)
    return task.result(), longest


async def _holds():
    async with _evening() as evening:
        await evening.seat_a_horde()
        gm, first = evening.people[0], await evening.blow()
        blows = [(await _holding(evening.blow()))[1] for _ in range(limits.LATER_CHANGES)]
        _, oldest = await _holding(evening.do(gm, button=first["Undo"]))
        _, latest = await _holding(evening.do(gm, "undo"))
    return {
        "`/damage`": statistics.median(blows),
        "`/undo`": latest,
        f"Undo past {limits.LATER_CHANGES} later blows": oldest,
    }


def _row(work, size, most):
    return Row(work, f"{size / 1000:,.2f} kB", "the target", size / most, f"{most / 1000:g} kB", size <= most)


def disk():
    return [
        _row("Disk for a roll", asyncio.run(_roll_bytes()), _ROLL_BYTES),
        _row(f"Disk for `/damage` on {_TARGETS} large sheets", asyncio.run(_blow_bytes()), _BLOW_BYTES),
        *(
            Row(
                f"Hold on the event loop: {work}, on those sheets",
                ms(held),
                "the target",
                held / _HOLD_SECONDS,
                ms(_HOLD_SECONDS),
                held <= _HOLD_SECONDS,
            )
            for work, held in asyncio.run(_holds()).items()
        ),
    ]


BENCHMARKS = {"disk": disk}
