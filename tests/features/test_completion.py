import pytest

from bot.app import APP
from bot.cogs.slash import label, without_hints
from bot.engine.completion import Completion
from bot.games.d10.rules.book import TASKS
from bot.text import LANGUAGES, word
from bot.text.markup import length

TOPICS = sorted(
    {
        spelling
        for rulebook in (game.rulebook for game in APP.games.values())
        for _, topics in rulebook.contents()
        for topic in topics
        for spelling in (*(word(rulebook.title(topic), each) for each in LANGUAGES), *rulebook.aliases())
    }
)


def offered(seat, command, option, typed, **others):
    return {
        choice.value: choice.hint
        for choice in seat.session.complete(APP.actions[command], others | {option: typed}, option)
    }


@pytest.mark.parametrize(
    ("typed", "value", "hint"),
    [
        ("cli", "climb", "STR + Athletics (Climbing)"),
        ("climb", "climb smooth", "DC 10"),
        ("climb br", "climb brick-wall", "DC 4"),
        ("climb brick w", "climb brick-wall", "DC 4"),
        ("climb rope ", "climb rope slippery", "DC +1"),
        ("STR+Athletics(Swimming) ", "STR+Athletics(Swimming) rough", "DC 3"),
        ("1d6; track s", "1d6; track snow", "DC 1"),
        ("DEX+Ath", "DEX+Athletics", ""),
        ("DEX+Athletics(Cl", "DEX+Athletics(Climbing)", ""),
    ],
)
def test_rolls_complete(seat, typed, value, hint):
    assert offered(seat, "roll", "expression", typed)[value] == hint


def test_what_was_typed_comes_first(seat):
    assert next(iter(offered(seat, "roll", "expression", "climb rop"))) == "climb rop"


def test_only_conditions_that_still_fit_are_offered(seat):
    words = {value.split()[-1] for value in offered(seat, "roll", "expression", "climb rope slippery ")}
    assert "corner" in words
    assert not words & {"brick-wall", "calm", "full-load"}


@pytest.mark.parametrize("task", TASKS)
def test_every_condition_of_a_task_can_be_found(seat, task):
    words = {value.split()[-1] for value in offered(seat, "roll", "expression", f"{task} ")}
    assert {name for name, each in TASKS[task].conditions.items() if not each.needs} <= words


async def test_macros_weapons_and_ranks_come_from_the_caller(seat):
    await seat.do("/sheet sample", "/macro save zap text:1d6")
    assert list(offered(seat, "roll", "expression", ""))[:3] == ["zap", "sword", "sidearm"]
    assert offered(seat, "soterion", "expression", "dis")["Disguise"] == "rank 10"
    assert offered(seat, "soterion", "expression", "disguise ")["disguise hard"] == "tn 27"
    assert offered(seat, "attack", "with", "sword ey")["sword eyes"] == "−4 dice"
    await seat.do(":as Bob")
    assert "zap" not in offered(seat, "roll", "expression", "z")


async def test_names_complete_only_for_those_who_may_know_them(seat):
    await seat.do(
        "/fight start d10", "/fight add Goblin count:2 init:1", "/fight add Lurker init:1 hidden:true"
    )
    assert list(offered(seat, "damage", "who", "goblin 1, l"))[:1] == ["goblin 1, Lurker"]
    assert {"party", "Goblin", "Goblin 2"} <= offered(seat, "damage", "who", "").keys()
    await seat.do(":as Ann")
    assert list(offered(seat, "attack", "target", "")) == ["Goblin", "Goblin 1", "Goblin 2"]
    assert not offered(seat, "damage", "who", "")
    assert not offered(seat, "effect add", "until", "lurk")


@pytest.mark.parametrize("hint", ["", "DC 4", "1d6 # a ⟨torch⟩; 2d6", "长" * 200, "🎲" * 200])
@pytest.mark.parametrize("size", [1, 50, *range(93, 101)])
def test_a_label_reads_as_its_value_whatever_follows(hint, size):
    choice = Completion("x" * size, hint)
    assert length(label(choice)) <= 100
    for more in ("", " rope", "+2", "; 1d6 # a · b"):
        assert without_hints(label(choice) + more) == choice.value + more


@pytest.mark.parametrize("more", ["rope", "绳索"])
def test_a_word_typed_straight_after_a_hint_is_a_new_word(more):
    assert without_hints(label(Completion("climb", "STR")) + more) == f"climb {more}"


async def test_discords_limits_hold(seat):
    await seat.do(f"/macro save {'z' * 40} text:1d6")
    await seat.do(*(f"/macro save zap{n} text:1d6 # {'y' * 90}" for n in range(40)))
    typed = "1d6; " * 14 + "z"
    chosen = seat.session.complete(APP.actions["roll"], {"expression": typed}, "expression")
    assert len(chosen) == 25
    assert all(0 < len(choice.value) <= len(label(choice)) <= 100 for choice in chosen)


async def test_every_offered_topic_has_a_page(seat):
    assert TOPICS
    for topic in TOPICS:
        assert len((await seat.do(f"/rules {topic}")).text.splitlines()) > 1, topic


async def test_effects_and_newcomers_are_offered_from_those_at_hand(seat):
    await seat.do(":as gm", "/gm claim", ":as Ann", "/sheet new Mei game:d10 stats:STR 1", "/party join")
    await seat.do(":as gm", "/fight start d10", "/npc new Bandit game:soterion stats:hp 1")
    assert [*seat.complete("/fight add name:")] == ["party", "Mei"]
    await seat.do("/fight add Orc init:1", "/effect add hexed who:Orc", "/effect add blessed who:Mei")
    assert [*seat.complete("/effect remove who:Orc name:")] == ["hexed"]
    await seat.do(":as Ann")
    assert "hexed" not in seat.complete("/effect remove who:Orc name:")
