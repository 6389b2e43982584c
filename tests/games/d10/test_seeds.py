"""A task is data alone: a row and its messages, checked as they are loaded."""

import msgspec
import pytest

from bot.games.d10.rules import book
from bot.games.d10.rules.book import TASKS, Task, checked_tasks
from bot.resources import SEEDS
from bot.text import LANGUAGES, word
from bot.text.markup import plain
from tests.games.d10.faces import roll

SEED = "".join((SEEDS / "d10" / f"{name}.toml").read_text(encoding="utf-8") for name in book.TASK_SEEDS)
SHEET = "STR 3, DEX 3, STA 3, INT 3, PER 3, RES 3, COM 3, Athletics 2, Larceny 2, Stealth 2, Survival 2, Investigation 2"


def load(text):
    return checked_tasks(msgspec.toml.decode(text, type=dict[str, Task]))


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("corner = { adjust = -1", "corner = { fails = true", "d10.no-roll.corner"),
        ("corner = { adjust = -1", "corner = { waives = true", "d10.no-roll.corner"),
        ("corner = { adjust = -1", "corner = { number = true", "d10.task.climb.corner.note"),
        ("corner = { adjust = -1", "corner = { scale = { every = 2 }", "number = true"),
        ("corner = { adjust = -1", 'corner = { needs = "ice"', "`ice`"),
        ("snow = {", "slush = {", "d10.word.slush"),
        ("[forecast]", "[rope]", "d10.task.rope.success"),
        ('saved_by = "arrest"', 'saved_by = "prayer"', "`prayer`"),
        ('bears = "sunk"', 'bears = "soggy"', "soggy"),
        ("bad_failure = {", "disaster = {", "disaster"),
        ('unit = "rounds"', 'unit = "ages"', "ages"),
        ('conditions_of = "lockpick"', 'conditions_of = "locks"', "`locks`"),
        ("leaps = { long = 1.6 }", "leaps = { far = 1.6 }", "`long`"),
    ],
)
def test_a_slip_in_a_row_is_named_at_load(right, wrong, complaint):
    assert right in SEED
    with pytest.raises(ValueError, match=complaint):
        load(SEED.replace(right, wrong))


async def test_a_row_alone_gives_a_task_its_consequences(seat, monkeypatch):
    rows = load(SEED + '[quicksand.outcomes]\nfailure = { bears = "prone", falls = true }\n')
    monkeypatch.setitem(TASKS, "quicksand", rows["quicksand"])
    await seat.do(f"/sheet new Mei game:d10 stats:{SHEET}", "/fight start d10", "/fight join init:5")
    assert "Fall" not in (await roll(seat, "/roll quicksand", 2)).buttons
    assert (await seat.do("/sheet show")).result["effects"] == []
    assert "Fall" in (await roll(seat, "/roll quicksand", 1)).buttons
    assert (await seat.do("/sheet show")).result["effects"] == ["prone"]


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_task_has_a_page_and_a_story_under_its_own_name(seat, language):
    await seat.do(f":lang {language}", f"/sheet new Mei game:d10 stats:{SHEET}")
    for name, task in TASKS.items():
        typed = word(book.named(name), language)
        assert plain(word(task.message("about"), language)) in (await seat.do(f"/rules {typed}")).text
        for hits in (0, 3):
            seen = await roll(seat, f"/roll 6 {typed} {'' if task.dc else 'dc2'}", hits)
            assert "Mei" in seen.text.splitlines()[0]
