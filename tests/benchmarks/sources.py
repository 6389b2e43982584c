"""A sheet roll with a hundred traits and items, beside the same roll with none."""

import random
import tempfile
import time
from pathlib import Path
from statistics import median

from bot.app import APP
from bot.engine.table import Table
from tests.benchmarks import inputs
from tests.benchmarks.report import ms, within
from tests.support.seat import Seat

_SOURCES = 100
_ROLLS = 400
_TYPES = ("inherent", "enhancement", "feat", "morale", "luck")
_PROTECTIONS = (
    "armor 3/2",
    "resist fire 4",
    "immune poison",
    "health+2",
    "dr 2/magic",
    "speed+1",
    "natural 2",
)


def _source(number):
    """Three in ten bear on the kind of roll that is timed, and every other one has a reminder."""
    grant = random.choice(_PROTECTIONS)
    if number % 10 < 2:
        grant += f", {random.choice(inputs.ATTRIBUTES)}+1 {random.choice(_TYPES)}"
    elif number % 10 == 2:
        grant += f", +1 {random.choice(_TYPES)} on {random.choice([*inputs.SPECIALTIES])}"
    reminder = ', "Once a scene, and only in daylight, as the GM allows"' * (number % 2)
    return f"{random.choice(['trait', 'item'])} Gift {number} = {grant}{reminder}"


async def many_sources():
    stats, seconds = inputs.stats(), {"bare": [], "laden": []}
    sheets = {"bare": stats, "laden": "; ".join([stats, *map(_source, range(_SOURCES))])}
    with tempfile.TemporaryDirectory() as folder:
        async with Table.open(APP, Path(folder) / "eightup.db") as table:
            seats = {name: Seat(table) for name in sheets}
            for name, seat in seats.items():
                await seat.do(f":as {name}", f"/sheet new {name} game:d10 stats:{sheets[name]}")
            for _ in range(_ROLLS):
                line = f"/roll {inputs.check()}"
                for name in random.sample([*seats], 2):
                    started = time.process_time()
                    await seats[name].do(line)
                    seconds[name].append(time.process_time() - started)
    bare, laden = median(seconds["bare"]), median(seconds["laden"])
    work = f"CPU for a sheet roll with {_SOURCES} traits and items"
    return [within(1.2, work, ms(laden), f"with none: {ms(bare)}", laden / bare)]
