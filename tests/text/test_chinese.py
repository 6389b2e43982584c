"""Played in Chinese, no transcript shows an English word that nobody typed."""

import re
from pathlib import Path

import pytest

from bot.app import APP
from bot.terminal.command_line import find_command
from bot.text.catalogue import catalogue
from bot.text.markup import plain
from tests.support import transcript

CASES = [
    pytest.param(steps, id=f"{path.stem}: {title}")
    for path in sorted((Path(__file__).parents[1] / "transcripts").glob("*.txt"))
    for title, steps in transcript.cases(path.read_text(encoding="utf-8"))
]
# The same in any language: dice, the book's letters for wounds, and the terminal's directives, place and time zone.
NOTATION = re.compile(
    r"[0-9]*d[0-9%F][\w!<>=]*|[0-9]+[BLAx]\b|:(as|in|dice|press|pick|lang)\b|#home>main|Eightup|Discord|UTC"
)


def words(text):
    return set(re.findall("[a-z]{2,}", NOTATION.sub(" ", text).casefold()))


def as_typed_on_discord(line):
    """There the names of a command and its options are picked in Chinese. Those inside a use are typed."""
    before, *use = re.split(r"(?= use )", line, maxsplit=1)
    return re.sub(r"^/\w+|\b[a-z-]+:", "", before) + "".join(use)


@pytest.mark.parametrize("steps", CASES)
async def test_no_english_that_nobody_typed(seat, steps):
    # A weapon's counter is named in the weapon's own language, as in `rifle rounds`.
    typed, strays = {"gm", "rounds"}, {}
    for line in [":as gm", *(step.line for step in steps)]:
        typed |= words(as_typed_on_discord(line))
        await seat.send(":lang zh-CN")
        if seen := await seat.send(line):
            shown = "\n".join([seen.text, seen.public, *seen.buttons, *(seen.form or ())])
            if not seen.ok and re.search("[A-Za-z]", line.partition(" ")[2]):
                # A slip in English is put right in English.
                shown = re.sub("`.*?`", "", seen.text)
            strays |= dict.fromkeys(words(shown) - typed, line)
    assert strays == {}


def test_every_command_that_a_chinese_message_names_exists():
    families = {action.command.split()[0] for action in APP.commands if " " in action.command}
    names = {catalogue("zh-CN").template(f"name.{family}") for family in (*families, "fill")}
    for key, message in catalogue("zh-CN").messages.items():
        for line in re.findall(r"`(/[^`{]+)`", plain(message)):
            if line[1:] not in names:
                assert find_command(line), key
