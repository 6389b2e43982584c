"""`python -m tests.benchmarks [names]`: the speed table, or some of its rows."""

import argparse
import asyncio
import gc
import sys
import time
from pathlib import Path

from tests.benchmarks import commands, crowd, dice, disk, holds, report, round_trips, screen, sources

BENCHMARKS = {
    "on-screen": screen.on_screen,
    "round": screen.reference_round,
    "rolls": round_trips.sheet_rolls,
    "sources": sources.many_sources,
    "disk": disk.disk,
    "holds": holds.holds,
    "dice": dice.against_d20,
    "latency": round_trips.latency,
    "memory": round_trips.memory,
    "million-rows": commands.million_rows,
    "commands": commands.every_command,
    "crowd": crowd.crowd,
    "kills": crowd.kills,
}
_PAGE = Path(__file__).parents[2] / "docs" / "performance.md"
_LONGEST_RUN_SECONDS = 600


def _run(name):
    started = time.monotonic()
    # The stand-in keeps every message, and its pauses to collect garbage would be blamed on the bot.
    gc.collect()
    gc.disable()
    results = asyncio.run(asyncio.wait_for(BENCHMARKS[name](), _LONGEST_RUN_SECONDS))
    print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
    return results


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("names", nargs="*", help=f"by default all of: {' '.join(BENCHMARKS)}")
    parser.add_argument("--save", action="store_true", help=f"put the results in docs/{_PAGE.name}")
    asked = parser.parse_args()
    if unknown := [name for name in asked.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark called {unknown[0]}. Choose from: {' '.join(BENCHMARKS)}")
    if asked.save and asked.names:
        parser.error("only a whole run can be saved")
    results = []
    try:
        for name in asked.names or BENCHMARKS:
            results += _run(name)
    finally:
        print(text := report.markdown(results))
    if asked.save:
        report.save(text, _PAGE)


if __name__ == "__main__":
    main()
