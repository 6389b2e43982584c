"""Results, and the Markdown that docs/performance.md holds them in."""

import os
import platform
import sqlite3
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

_BEGINS, _ENDS = "<!-- make bench: begins -->\n", "<!-- make bench: ends -->\n"


class Row(NamedTuple):
    """One line of the speed table."""

    work: str
    measured: str
    baseline: str
    ratio: float | None
    target: str = ""
    met: bool | None = None

    def cells(self):
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}×"
        met = {True: "yes", False: "**no**", None: ""}[self.met]
        return self.work, self.measured, self.baseline, ratio, self.target, met


class Table(NamedTuple):
    """The figures behind a row."""

    title: str
    heading: tuple
    lines: list

    def markdown(self):
        lines = [self.heading, ["---"] * len(self.heading), *self.lines]
        return f"### {self.title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def within(most, work, measured, baseline, ratio):
    return Row(work, measured, baseline, ratio, f"within {most}×", ratio <= most)


def at_least(least, work, measured, baseline, ratio):
    return Row(work, measured, baseline, ratio, f"at least {least}×", ratio >= least)


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.01 else 0}f} ms"


def _machine():
    details = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(": ")[2] for line in details if line.startswith("model name"))
    return (
        f"Measured on {os.cpu_count()} cores ({next(models, platform.machine())}), with Linux, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version} and "
        f"discord.py {version('discord.py')}.\n"
    )


def markdown(results):
    rows = [each.cells() for each in results if isinstance(each, Row)]
    speed = Table("Against the targets", ("Work", "Measured", "Baseline", "Ratio", "Target", "Met"), rows)
    tables = [speed, *(each for each in results if isinstance(each, Table))]
    return "\n".join([_machine(), *map(Table.markdown, tables)])


def save(text, page):
    before, rest = page.read_text(encoding="utf-8").split(_BEGINS)
    page.write_text(f"{before}{_BEGINS}{text}\n{_ENDS}{rest.split(_ENDS)[1]}", encoding="utf-8")
