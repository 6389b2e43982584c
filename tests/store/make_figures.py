"""`python -m tests.store.make_figures CHECKOUT`: has the release of format 2 store varied sheets, and tell their figures.

CHECKOUT holds that release's code. Its answers are what the upgraded sheets are tested against.
"""

import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.store.sql import FIXTURES, dumped

SHEETS = 24
_ATTRIBUTES = ("STR", "DEX", "STA", "PER", "RES", "COM")
_TOTALS = ("health", "willpower", "speed", "initiative", "defense")
_OTHERS = (
    "undead",
    "size 8",
    "armor-penalty 2",
    "armor 4/1",
    "natural 3",
    "dodge 2",
    "bashing 1",
    "bonus +2 feat on athletics",
    "bonus +1 on all",
    "bonus +3 on initiative",
    'effect "haste" mod 2 on "speed"',
    'effect "ward" mod 1 on "defense"',
)
_KEPT = ("intact", "bashing", "willpower", "speed", "state", "pool", "total")


def _entries(chance):
    attributes = [
        f"{name} {chance.randint(2, 12)}{chance.choice(['', '', '+2', '-1'])}"
        for name in _ATTRIBUTES
        if chance.random() < 0.85
    ]
    totals = [f"{name} {chance.randint(2, 30)}" for name in _TOTALS if chance.random() < 0.5]
    return ", ".join(["Athletics 2", *attributes, *totals, *chance.sample(_OTHERS, 4)])


def _evening():
    chance = random.Random(2)
    yield from (f"/sheet new N{n:02} game:d10 stats:{_entries(chance)}" for n in range(SHEETS))
    yield "/sheet new Husk game:d10 stats:STA 0, STR 2-2, DEX 2"
    yield from (f"/sheet set {_entries(chance)} who:N{n:02}" for n in range(6))
    yield from ("/sheet new Last game:d10 stats:STA 3+1, health 20", "/undo")


def _questions(name):
    yield f"/sheet show {name}"
    yield from (f"/roll {roll} who:{name}" for roll in ("STR+Athletics", "will", "fortitude"))
    yield from (":dice 5", f"/roll initiative who:{name}")
    for attack in ("Blade 4(Longswords)", "Archery 4(Bows)", "Blade 4(Longswords) flat-footed"):
        yield f"/attack {name} with:STR 60+{attack} 2L who:Husk"


def _all_questions():
    names = [f"N{n:02}" for n in range(SHEETS)]
    yield from (":press Redo", "/sheet show Last", "/undo")
    yield from (
        line for n in range(6) for line in (f"/sheet show N{5 - n:02}", "/undo", f"/sheet show N{5 - n:02}")
    )
    yield "/sheet show Husk"
    yield from (line for name in names for line in _questions(name))


def _play(checkout, database, lines):
    command = [sys.executable, "-P", "-m", "bot", "play", "--json", "--db", database]
    environment = os.environ | {"PYTHONPATH": checkout}
    played = subprocess.run(
        command, input="\n".join(lines), env=environment, text=True, capture_output=True, check=False
    )
    return [json.loads(line) for line in played.stdout.splitlines()]


def main(checkout):
    with tempfile.TemporaryDirectory() as folder:
        database = str(Path(folder) / "figures.db")
        assert all(reply["ok"] for reply in _play(checkout, database, _evening()))
        with closing(sqlite3.connect(database)) as connection:
            dump = dumped(connection)
        questions = [*_all_questions()]
        replies = iter(_play(checkout, database, questions))
    answers = []
    for line in questions:
        reply = None if line.startswith(":dice") else next(replies)
        figures = reply and {name: reply["result"][name] for name in _KEPT if name in reply["result"]}
        answers.append(json.dumps([line, reply and reply["ok"], figures]))
    (FIXTURES / "format-2-figures.sql").write_text(dump, encoding="utf-8")
    (FIXTURES / "format-2-figures.json").write_text("[\n" + ",\n".join(answers) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
