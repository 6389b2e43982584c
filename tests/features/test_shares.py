"""Users are charged for time and space. Past their share they are told how to go on, and lose nothing."""

import asyncio
import re
from types import SimpleNamespace

import pytest

from bot import limits
from bot.app import APP
from bot.engine.request import Request
from bot.engine.table import Table
from bot.engine.table.fair_lock import FairLock
from bot.engine.table.shares import Shares
from bot.engine.table.workers import Worker, Workers
from bot.text import Refusal
from tests.support.sharing import Ticking, sharing

pytestmark = pytest.mark.usefixtures("commits_on_a_thread")

LARGE_SHEET = "STR 2, STA 2; notes: " + "teeth and claws " * 300


class SlowWorker(Worker):
    """Each job takes 25 seconds."""

    def __init__(self, clock):
        self._clock = clock

    async def run(self, work):
        self._clock.now += 25
        return await super().run(work)


@pytest.fixture
def monotonic():
    return Ticking()


@pytest.fixture
def processor():
    """Its step is what each command costs on the event loop."""
    return Ticking()


@pytest.fixture
async def seat(tmp_path, clock, monotonic, processor):
    shares, workers = Shares(monotonic, processor), Workers(lambda _: SlowWorker(monotonic))
    async with Table.open(APP, tmp_path / "eightup.db", clock, workers=workers, shares=shares) as table:
        yield sharing(table)


def wait_in(refusal):
    return int(re.search(r"again in ([\d,]+)", refusal)[1].replace(",", ""))


async def test_commands_and_autocomplete_spend_one_share_of_the_loop(seat, clock, monotonic, processor):
    await seat.do("/sheet new Mei game:d10 stats:STA 3")
    processor.step = 0.009
    while seat.complete("/damage M"):
        assert processor.now < 3 * limits.LOOP_SHARE.at_once
    refusal = await seat.refused("/damage Mei amount:1L")
    await seat.do(":as Bob", "/roll 2d6", ":as you")
    clock.pass_days(1)
    await seat.refused("/roll 2d6")
    monotonic.now += wait_in(refusal)
    assert (await seat.do("/sheet show")).result["lethal"] == 0


async def test_slow_work_has_a_share_of_its_own(seat, monotonic):
    await seat.do(*["/odds 2d6"] * 3)
    refusal = await seat.refused("/odds 2d6")
    await seat.do("/roll 2d6", ":as Bob", "/odds 2d6", ":as you")
    monotonic.now += wait_in(refusal)
    await seat.do("/odds 2d6")


@pytest.fixture
def rests(monkeypatch):
    """The length of each rest that is taken. One lasts until the event is set."""
    taken, over, sleep = [], asyncio.Event(), asyncio.sleep

    async def rest(seconds):
        taken.append(round(seconds, 2))
        await over.wait()
        await sleep(0)

    monkeypatch.setattr("bot.engine.table.shares.asyncio", SimpleNamespace(Lock=asyncio.Lock, sleep=rest))
    return SimpleNamespace(taken=taken, over=over)


async def hold_the_loop(share, seconds, *clocks):
    async with share.loop_turn():
        with share.on_the_loop():
            for each in clocks:
                each.now += seconds


@pytest.mark.parametrize(("held", "rest"), [(0.03, 0.57), (2, 1)], ids=["a slow command", "a stalled host"])
async def test_heavy_users_rest_together_and_only_while_others_play(monotonic, processor, rests, held, rest):
    shares = Shares(monotonic, processor)
    rests.over.set()
    for user in ("ann", "ann", "cat"):
        await hold_the_loop(shares.of(user), 0.1, processor)
    with shares.of("cat").on_the_loop():
        monotonic.now += held
    await hold_the_loop(shares.of("bob"), 0.001, processor)
    assert rests.taken == []
    await hold_the_loop(shares.of("ann"), 0.1, monotonic, processor)
    assert rests.taken == [pytest.approx(rest)]


async def test_a_lane_goes_to_the_lightest_waiter_and_outlives_one_who_gives_up():
    lane, served = FairLock(), []

    async def queue(used_lately):
        async with lane.turn(used_lately):
            served.append(used_lately)

    async with lane.turn(0):
        waiting = [asyncio.create_task(queue(used)) for used in (0, 1, 9, 3)]
        await asyncio.sleep(0)
        waiting[0].cancel()
    waiting[1].cancel()
    await asyncio.gather(*waiting, return_exceptions=True)
    assert (served, lane.is_taken) == ([3, 9], False)


async def test_a_flood_waits_and_then_is_refused_once(seat, monotonic, processor, rests, monkeypatch):
    monkeypatch.setattr("bot.engine.table.shares._MOST_WAITING", 2)
    bob, session = sharing(seat.table), seat.session
    await bob.do(":as Bob", "/roll 2d6")
    monotonic.step, processor.step = 0.01, 0.1
    await seat.do("/roll 2d6")
    monotonic.step = processor.step = 0
    typing = Request(id=1, person=session.person, place=session.place, command="rules", throttled=True)
    rolling = asyncio.create_task(seat.do("/roll 2d6"))
    completing = asyncio.create_task(seat.table.complete_in_turn(typing, "topic", "clim"))
    await bob.do("/roll 2d6")
    assert (rolling.done(), completing.done()) == (False, False)
    assert "still working" in await seat.refused("/roll 2d6")
    assert await seat.table.handle(typing) is None
    rests.over.set()
    await rolling
    assert await completing


async def test_an_honest_gm_with_100_combatants_on_a_slow_host_is_never_refused(monotonic, processor):
    """For four hours: every five seconds, ten keystrokes and a command on them all, at twice their usual cost."""
    share = Shares(monotonic, processor).of("gm")
    for _ in range(4 * 60 * 60 // 5):
        for seconds in [0.022] * 10 + [0.2]:
            share.admit()
            with share.on_the_loop():
                processor.now += seconds
        async with share.slow_turn():
            with share.in_a_worker():
                monotonic.now += 0.5
        share.store(10_000)
        monotonic.now += 4.5
    assert not share.is_heavy_in_workers


def test_a_share_is_forgotten_only_once_it_has_refilled(monotonic, processor):
    shares = Shares(monotonic, processor)
    shares.of("ann").store(limits.DISK_SHARE.at_once)
    monotonic.now += limits.DAY
    with pytest.raises(Refusal):
        shares.of("ann").store(limits.DISK_SHARE.at_once)
    monotonic.now += 2 * limits.DAY
    shares.of("bob")
    assert "ann" not in shares._shares


def seating(thread):
    return f":in home/main/{thread}", "/fight start d10", "/fight add Ghoul count:20"


async def test_copies_in_new_threads_count_towards_a_cap(seat, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 250_000)
    await seat.do("/gm claim", f"/npc new Ghoul game:d10 stats:{LARGE_SHEET}", *seating(1), *seating(2))
    *going, adding = seating(3)
    await seat.do(*going)
    assert "/fight end" in await seat.refused(adding)

    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 1)
    await seat.do(":in home/main/1", "/fight next", "/damage Ghoul amount:1", "/effect add rot who:Ghoul")
    await seat.do("/undo", "/npc export", "/privacy export", "/fight end")

    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 250_000)
    await seat.do(":in home/main/3", adding)


async def test_one_users_documents_do_not_count_against_another(seat, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 8000)
    await seat.do(f"/sheet new Mei game:d10 stats:{LARGE_SHEET}")
    await seat.do(":in away/main")
    await seat.refused(f"/sheet new Kai game:d10 stats:{LARGE_SHEET}")
    await seat.do(":as Bob", f"/sheet new Kai game:d10 stats:{LARGE_SHEET}")


async def test_much_stored_lately_holds_back_only_what_is_large(seat, monotonic, monkeypatch):
    monkeypatch.setattr(limits, "DISK_SHARE", limits.Allowance(at_once=150_000, each_second=10))
    await seat.do("/gm claim", f"/npc new Ghoul game:d10 stats:{LARGE_SHEET}", *seating(1))
    *going, adding = seating(2)
    await seat.do(*going)
    refusal = await seat.refused(adding)
    await seat.do("/roll 2d6", ":in home/main/1", "/fight end", "/npc export", ":in home/main/2")
    monotonic.now += 60 * wait_in(refusal) + 300
    await seat.do(adding)


async def test_journal_rows_count_too(seat, monotonic, monkeypatch):
    monkeypatch.setattr(limits, "DISK_SHARE", limits.Allowance(at_once=5000, each_second=100))
    rolls = [await seat.send("/roll 2d6") for _ in range(30)]
    assert (rolls[0].ok, rolls[-1].ok) == (True, False)
    monotonic.now += wait_in(rolls[-1].text)
    assert (await seat.do("/log export:csv")).result["rows"] == sum(roll.ok for roll in rolls)
