import pytest

from bot.notation.selectors import Listed, read_duration, read_npcs, read_targets, read_until
from bot.text import LANGUAGES, Refusal, word


@pytest.mark.parametrize(
    ("text", "selected"),
    [
        ("Dan, goblin 1-4, 6", [("Dan", None), ("goblin", range(1, 5)), ("goblin", range(6, 7))]),
        ("Goblin #3 and Jean-Luc;", [("Goblin", range(3, 4)), ("Jean-Luc", None)]),
        ("Unit 7 Alpha, Sandy Anders", [("Unit 7 Alpha", None), ("Sandy Anders", None)]),
        ("哥布林４到２、和尚 和 小林", [("哥布林", range(2, 5)), ("和尚", None), ("小林", None)]),
        ("Agent 123456", [("Agent 123456", None)]),
    ],
)
def test_targets(text, selected):
    assert list(read_targets(text)) == selected


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        (
            "Bandit x6, Archer x3 hidden, Raphad",
            [("Bandit", 6, False), ("Archer", 3, True), ("Raphad", 1, False)],
        ),
        ("3 Wolf (hidden)\n2x Max", [("Wolf", 3, True), ("Max", 2, False)]),
        ("The Hidden One, Rex 2", [("The Hidden One", 1, False), ("Rex 2", 1, False)]),
        ("强盗×6，3个弓手隐藏", [("强盗", 6, False), ("弓手", 3, True)]),
        ("十二只狼、张三名", [("狼", 12, False), ("张三名", 1, False)]),
        (
            "1d4+1 wolves, Rat x2D6, R2D2",
            [("wolves", 1, False, "1d4+1"), ("Rat", 1, False, "2D6"), ("R2D2", 1, False)],
        ),
    ],
)
def test_npcs(text, listed):
    assert read_npcs(text) == tuple(Listed(*each) for each in listed)


@pytest.mark.parametrize(
    ("text", "until"),
    [
        ("start of B", (False, "B")),
        ("B's turn end", (True, "B")),
        ("the end of Goblin 2's next turn", (True, "Goblin 2")),
        ("end of Theo", (True, "Theo")),
        ("END", (True, "")),
        ("小林的下回合结束时", (True, "小林")),
        ("回合開始", (False, "")),
    ],
)
def test_until(text, until):
    assert read_until(text) == until


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("8h", 480),
        ("1.5 Hours", 90),
        ("1 day and 30 mins", 1470),
        ("1h30m", 90),
        ("半小时", 30),
        ("两天", 2880),
        ("8個小時", 480),
    ],
)
def test_durations(text, minutes):
    assert read_duration(text) == minutes


@pytest.mark.parametrize(
    ("read", "text", "readings"),
    [
        (read_targets, "goblin 1-500", []),
        (read_targets, "", []),
        (read_npcs, "Rat x101", []),
        (read_npcs, "Rat x0", []),
        (read_npcs, "2 Rat x3", []),
        (read_until, "B", ["start of B", "end of B"]),
        (read_until, "start end", []),
        (read_duration, "8", ["8h", "8d"]),
        (read_duration, "2 months", []),
        (read_duration, "0m", []),
    ],
)
def test_refusals(read, text, readings):
    with pytest.raises(Refusal) as caught:
        read(text)
    assert [reading.text for reading in caught.value.readings] == readings
    assert all(word(caught.value.sentences, language) for language in LANGUAGES)
