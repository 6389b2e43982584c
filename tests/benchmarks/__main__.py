"""`python -m tests.benchmarks [names]`: the speed table, or some of its rows."""

import argparse

from tests.benchmarks import commands, crowd, disk, in_process, kills, round_trips
from tests.benchmarks.report import print_heading, print_rows

BENCHMARKS = {
    name: run
    for module in (in_process, round_trips, commands, disk, crowd, kills)
    for name, run in module.BENCHMARKS.items()
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("names", nargs="*", help=f"by default all of: {' '.join(BENCHMARKS)}")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark called {unknown[0]}. Choose from: {' '.join(BENCHMARKS)}")
    print_heading()
    for name in names:
        print_rows(BENCHMARKS[name]())


if __name__ == "__main__":
    main()
