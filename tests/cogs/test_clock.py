"""Telling an interaction's age by Discord's clock."""

from datetime import UTC, datetime
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from bot.cogs import clock as module
from bot.cogs.clock import DiscordClock

START = 1_800_000_000


class Watch:
    """A clock, and the seconds that have passed since Discord's time was `START`."""

    def __init__(self):
        self.clock = DiscordClock()
        self.passed = 0

    async def hear(self, *, taking=0.0, wrong_by=0, path="/api/v10/users/@me", dated=True):
        call = SimpleNamespace()
        await self.clock._on_request_start(None, call, None)
        headers = {"Date": formatdate(START + self.passed + wrong_by, usegmt=True)} if dated else {}
        self.passed += taking
        end = SimpleNamespace(response=SimpleNamespace(headers=headers), url=SimpleNamespace(path=path))
        await self.clock._on_request_end(None, call, end)

    def age(self, really):
        sent = datetime.fromtimestamp(START + self.passed - really, UTC)
        return self.clock.arrived(SimpleNamespace(created_at=sent))


def about(seconds):
    """A Date header counts whole seconds."""
    return pytest.approx(seconds, abs=0.51, rel=0)


@pytest.fixture
def watch(monkeypatch):
    made = Watch()
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: made.passed))
    return made


async def test_an_age_is_known_from_the_first_answer_however_slow(watch):
    assert watch.age(really=5) == 0
    await watch.hear(taking=2)
    assert watch.age(really=5) == about(5)
    assert watch.clock.now() == about(START + 2)


async def test_an_age_is_never_negative_and_a_newer_id_sets_the_time(watch):
    await watch.hear(wrong_by=-60)
    assert (watch.age(really=0), watch.clock.now()) == (0, START)


@pytest.mark.parametrize(
    "doubt", [{"taking": 2}, {"path": "/attachments/1/a.txt"}, {"dated": False}], ids=str
)
async def test_a_doubtful_answer_doesnt_set_the_clock(watch, doubt):
    await watch.hear()
    watch.passed += 60
    await watch.hear(wrong_by=30, **doubt)
    assert watch.age(really=1) == about(1)


@pytest.mark.parametrize(("taking", "later"), [(2, 0), (0, 11)])
async def test_a_slow_or_old_reading_gives_way_to_a_prompt_one(watch, taking, later):
    await watch.hear(taking=taking, wrong_by=30)
    watch.passed += later
    await watch.hear()
    assert watch.age(really=1) == about(1)
