"""Any text gives a result or a clear refusal. A crash is logged by the error boundary, which fails the test."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app import APP
from bot.cogs.renderer import for_edit
from bot.cogs.slash import label
from bot.games.d10.syntax.vocabulary import vocabulary as d10_words
from bot.games.soterion.syntax.vocabulary import vocabulary as soterion_words
from bot.text.markup import length
from tests.support.discord_limits import check_message
from tests.support.sitting import Sitting
from tests.support.strategies import ANY_CHARACTER

SYMBOLS = [
    *"+-*/()[]!<>=;#,:\"'%.|`x\t●＋−、（）²İ",
    ">=",
    "kh",
    "dl",
    "ro",
    "rr",
    "mi",
    "d",
    "dF",
    "a",
    "again",
    "vs",
    "dmg",
    "spend 1 ",
    "次",
    "两个",
    "[[",
    " plus ",
]
NAMES = [
    "Mei",
    "Wren",
    "Orc",
    "goblin 1",
    "goblin 1-2",
    "party",
    "sword",
    "knife",
    "watched-by",
    "weapon w =",
]
NUMBERS = st.one_of(st.integers(0, 12), st.sampled_from([100, 999, 1000, 999_999_999, 10**12])).map(str)
DICE = st.builds("{}d{}".format, NUMBERS, NUMBERS)
INTERNALS = re.compile(
    r"Traceback|went wrong|\b(WORDS?|NUMBER|SIGNED|POOL|TRAILING|__ANON\w*|\$END)\b|None\b"
)


def soup(*vocabularies):
    words = st.sampled_from([spelling for each in vocabularies for spelling in each.spellings])
    piece = st.one_of(words, words, words, NUMBERS, DICE, st.sampled_from(SYMBOLS), st.sampled_from(NAMES))
    spaced = st.tuples(piece, st.sampled_from([" ", " ", ""])).map("".join)
    return st.one_of(st.lists(spaced, max_size=7).map("".join), st.text(ANY_CHARACTER, max_size=30))


ARITHMETIC = st.lists(st.one_of(DICE, DICE, NUMBERS, st.sampled_from(SYMBOLS)), max_size=8).map("".join)
ROLLS = st.one_of(soup(d10_words()), soup(soterion_words()), ARITHMETIC)


@pytest.fixture(scope="module")
def sitting():
    table = Sitting()
    for line in (
        "/sheet sample",
        "/fight start d10",
        "/fight add Goblin count:2 init:1 hp:900 stats:DEX 1, PER 1",
    ):
        assert table.send(line).ok
    yield table
    table.close()


def check(sitting, line):
    before = sitting.documents()
    seen = sitting.send(line)
    assert seen.text
    assert not INTERNALS.search(seen.text) or INTERNALS.search(line), seen.text
    check_message(for_edit(sitting.seat.reply.message))
    if not seen.ok:
        assert (seen.private, seen.dice, sitting.documents()) == (True, [], before)
    elif "Undo" in seen.buttons:
        assert sitting.send("/undo").ok


@pytest.mark.parametrize(
    "command", ["/roll", "/soterion", "/odds", "/attack Goblin 1 with:", "/ask", "/macro save mine text:"]
)
@given(text=ROLLS)
def test_any_roll(sitting, command, text):
    check(sitting, f"{command} {text}")


@pytest.mark.parametrize(
    "command", ["/sheet new Kit stats:", "/sheet set who:Mei stats:", "/sheet set who:Wren stats:"]
)
@given(
    lines=st.lists(
        soup(*(game.sheets.reader(game.nobody).vocabulary for game in APP.games.values())),
        min_size=1,
        max_size=3,
    )
)
def test_any_sheet(sitting, command, lines):
    check(sitting, command + "\n".join(lines))


@given(data=st.data())
def test_any_options_of_any_command(sitting, data):
    command = data.draw(st.sampled_from([each for each in APP.commands if not each.command.startswith("gm")]))
    options = []
    for option in command.options():
        widget = option.parameter.widget
        if widget != "file" and (option.required or data.draw(st.booleans())):
            likely = (
                st.sampled_from(option.parameter.fixed_choices(APP) or NAMES) if widget == "text" else NUMBERS
            )
            options.append(f"{option.name}:{data.draw(st.one_of(likely, likely, ROLLS))}")
    check(sitting, " ".join([f"/{command.command}", *options]))


@pytest.mark.parametrize(
    ("command", "option"),
    [("roll", "expression"), ("soterion", "expression"), ("attack", "with"), ("damage", "who")],
)
@given(typed=ROLLS)
def test_autocomplete_takes_any_text(sitting, command, option, typed):
    offered = sitting.seat.session.complete(APP.actions[command], {option: typed}, option)
    assert len(offered) <= 25
    assert all(0 < length(choice.value) <= 100 and length(label(choice)) <= 100 for choice in offered)
