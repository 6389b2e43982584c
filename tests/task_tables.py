"""Writes the tables of d10 tasks in docs/ from the seeds: `make reference`."""

import re
from pathlib import Path

from bot.games.d10.rulebook import about, describe, pool_of
from bot.games.d10.rules.book import TASKS, named
from bot.text import word
from bot.text.markup import plain

DOCS = Path(__file__).parent.parent / "docs" / "infinite-horror"
PAGES = {"physical": DOCS / "tasks.md", "mental": DOCS / "knowing.md", "social": DOCS / "talking.md"}
TABLE = re.compile(r"(?<=<!-- make reference -->\n).*?(?=<!-- end -->)", re.DOTALL)


def _row(name, task):
    own = (pair for pair in task.conditions.items() if pair[1].key.startswith(f"{task.key}."))
    conditions = [word(describe(*pair), "en") for pair in own]
    if task.conditions_of:
        conditions.append(f"Those of `{task.conditions_of}`")
    title = f"`{name}` {word(named(name), 'zh-CN')}<br>{word(pool_of(task), 'en')}"
    return f"| {title} | {plain(word(about(task), 'en'))} | {'<br>'.join(conditions)} |\n"


def page(group):
    rows = (_row(name, task) for name, task in TASKS.items() if task.group == group)
    table = "\n| Task | Rules | Conditions |\n|---|---|---|\n" + "".join(rows) + "\n"
    written, count = TABLE.subn(lambda _: table, PAGES[group].read_text(encoding="utf-8"))
    assert count == 1
    return written


if __name__ == "__main__":
    for group, path in PAGES.items():
        path.write_text(page(group), encoding="utf-8")
