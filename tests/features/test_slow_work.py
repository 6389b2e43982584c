"""A slow command runs in a worker, keeps nobody else waiting, and ends as it would have on the event loop."""

import asyncio
import gc
import threading
import weakref
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import limits
from bot.engine import slow_work
from bot.engine.request import Request
from bot.engine.table import runner, workers
from bot.features.history import log
from tests.loopback.waiting import until
from tests.support import transcript
from tests.support.seat import Seat
from tests.support.sharing import Ticking, sharing

pytestmark = pytest.mark.usefixtures("commits_on_a_thread")

LONG_SHEET = "STR 3, " * 300 + "STA 4"
TRANSCRIPTS = Path(__file__).parents[1] / "transcripts"


@pytest.fixture
def no_moment(monkeypatch):
    """Every shared command goes to a worker."""
    monkeypatch.setattr(limits, "MOMENT_SECONDS", 0)
    monkeypatch.setattr(limits, "MOMENT_WITHOUT_A_WORKER", 0)


@pytest.fixture
def steps(monkeypatch):
    """Each step of a command takes a millisecond."""
    clock = Ticking(0.001)
    monkeypatch.setattr(slow_work, "time", SimpleNamespace(thread_time=clock))
    return clock


class Gate:
    """Makes the worker for long jobs wait with a command's result in hand, until it is let go."""

    def __init__(self, dispatch):
        self._dispatch = dispatch
        self._reached, self.let_go = threading.Semaphore(0), threading.Event()
        self.command = None
        self.in_a_worker = []
        self._proved_long = set()

    def __call__(self, app, store, request, *rest):
        if threading.current_thread() is threading.main_thread():
            return self._dispatch(app, store, request, *rest)
        attempt = request.person.id, request.id
        if attempt not in self._proved_long:
            self.in_a_worker.append(request.command)
        try:
            if request.command == self.command and rest[-1]._deadline is not None:
                raise slow_work.TooSlow
            done = self._dispatch(app, store, request, *rest)
        except slow_work.TooSlow:
            self._proved_long.add(attempt)
            raise
        self._proved_long.discard(attempt)
        if request.command == self.command:
            self._reached.release()
            assert self.let_go.wait(10), "nobody else got a turn"
        return done

    async def hold(self, command, doing):
        self.command = command
        task = asyncio.create_task(doing)
        assert await asyncio.to_thread(self._reached.acquire, timeout=10)
        return task


@pytest.fixture
def gate(monkeypatch):
    monkeypatch.setattr(runner, "dispatch", gate := Gate(runner.dispatch))
    yield gate
    gate.let_go.set()


async def seated(table, name):
    seat = sharing(table)
    await seat.do(f":in {name}/main", f":as {name}")
    return seat


@pytest.mark.parametrize(
    "steps_of_case",
    [
        pytest.param(case, id=title)
        for title, case in transcript.cases((TRANSCRIPTS / "history.txt").read_text(encoding="utf-8"))
    ],
)
async def test_commands_do_the_same_in_a_worker(table, no_moment, steps_of_case):
    await transcript.play(sharing(table), steps_of_case)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("odds", "STR dc2"),
        ("log", "export:csv"),
        ("privacy export", ""),
        ("sheet set", f"stats:{LONG_SHEET}"),
    ],
    ids=["odds", "log", "privacy", "sheet"],
)
async def test_others_roll_and_get_their_odds_meanwhile(seat, table, gate, command, options):
    await seat.do("/sheet new Mei game:d10 stats:STR 1")
    slow = await gate.hold(command, seat.do(f"/{command} {options}"))
    gate.command = None
    await (await seated(table, "Bob")).do("/roll 1d6", "/odds 2d6")
    assert not slow.done()
    gate.let_go.set()
    await slow


async def test_a_turn_of_many_effects_leaves_the_loop_after_a_moment(seat, table, gate, steps):
    await seat.do("/fight start d10", "/fight add Rat count:100 init:5 hp:900 stats:STR 2")
    await seat.do(*(f"/effect add {name} who:Rat damage:1d1" for name in ("rot", "rust")), "/fight next")
    await sharing(table).do("/roll 2d6", "/fight next")
    assert gate.in_a_worker == ["fight next"]
    assert "898" in (await seat.do("/sheet show who:Rat 100")).text


async def test_a_command_that_has_just_overrun_goes_straight_to_a_worker(seat, table, gate, monkeypatch):
    eve = await seated(table, "Eve")
    with monkeypatch.context() as patched:
        patched.setattr(limits, "MOMENT_WITHOUT_A_WORKER", 0)
        await eve.do("/roll 2d6")
    await eve.do("/roll 2d6", "/help")
    await (await seated(table, "Bob")).do("/roll 2d6")
    assert gate.in_a_worker == ["roll", "roll"]


@pytest.fixture
def budgets(monkeypatch):
    """The time allowed to each job so far. Every brief try runs out of it."""
    budgets = []

    def rehearse(*arguments):
        budgets.append(arguments[-1])
        if arguments[-1] == limits.BRIEF_JOB_SECONDS:
            raise slow_work.TooSlow
        return real(*arguments)

    real = runner._rehearse
    rehearse.__module__, rehearse.__qualname__ = real.__module__, real.__qualname__
    monkeypatch.setattr(runner, "_rehearse", rehearse)
    return budgets


async def test_every_job_gets_a_brief_try_before_any_gets_a_longer_one(table, budgets):
    ann, bob = await seated(table, "Ann"), await seated(table, "Bob")
    await asyncio.gather(ann.do("/odds 2d6"), bob.do("/odds 2d6"))
    assert budgets == [limits.BRIEF_JOB_SECONDS] * 2 + [limits.SHORT_JOB_SECONDS] * 2


async def test_a_job_that_starts_again_skips_the_tries_that_it_overran(table, budgets, steps, monkeypatch):
    steps.step = 0
    stale = [runner.StaleSnapshot]

    def commit(*arguments):
        if stale:
            raise stale.pop()
        return real(*arguments)

    real = runner._commit
    monkeypatch.setattr(runner, "_commit", commit)
    await (await seated(table, "Ann")).do("/odds 2d6")
    assert budgets == [limits.BRIEF_JOB_SECONDS, limits.SHORT_JOB_SECONDS, limits.SHORT_JOB_SECONDS]


async def test_a_large_change_leaves_the_loop_before_it_is_taken_back(seat, table, gate, steps, monkeypatch):
    steps.step = 0
    monkeypatch.setattr(limits, "MOMENT_WITHOUT_A_WORKER", 0.001)
    await seat.do("/fight start d10", "/fight add Rat count:100 init:5 stats:STR 2")
    await sharing(table).do("/undo")
    assert gate.in_a_worker == ["undo"]


async def test_a_wound_taken_while_a_sheet_is_read_is_kept(seat, table, gate):
    await seat.do("/sheet new Mei game:d10 stats:STR 1, STA 1")
    slow = await gate.hold("sheet set", seat.do(f"/sheet set stats:{LONG_SHEET}"))
    await Seat(table).do("/damage Mei amount:1L")
    gate.let_go.set()
    await slow
    shown = await seat.do("/sheet show")
    assert (shown.result["lethal"], "STA 4" in shown.text) == (1, True)
    await seat.do("/undo")
    assert (await seat.do("/sheet show")).result["lethal"] == 1


async def test_play_elsewhere_does_not_make_a_worker_start_again(seat, table, gate):
    await seat.do("/sheet new Mei game:d10 stats:STR 1")
    slow = await gate.hold("sheet set", seat.do(f"/sheet set stats:{LONG_SHEET}"))
    await Seat(table).do(":as Bob", "/sheet new Kai game:d10 stats:STR 2", "/roll STR")
    gate.let_go.set()
    await slow
    assert gate.in_a_worker == ["sheet set"]


async def test_a_repeated_request_acts_once(seat, table, no_moment):
    await seat.do("/sheet new Mei game:d10 stats:STA 3")
    session, options = seat.session, {"who": "Mei", "amount": "1L"}
    request = Request(
        id=1, person=session.person, place=session.place, command="damage", options=options, throttled=True
    )
    replies = await asyncio.gather(table.handle(request), table.handle(request))
    assert replies.count(None) == 1
    assert (await seat.do("/sheet show")).result["lethal"] == 1


async def test_a_second_long_job_leaves_the_other_worker_free(table, gate, steps, monkeypatch):
    ann, bob, cat = [await seated(table, name) for name in ("Ann", "Bob", "Cat")]
    await bob.do(*["/roll 2d6"] * 40)
    monkeypatch.setattr(limits, "SHORT_JOB_SECONDS", 0.03)
    first = await gate.hold("log", ann.do("/log export:csv"))
    second = asyncio.create_task(bob.do("/log export:csv"))
    await cat.do("/odds 2d6", "/odds 3d6")
    assert not second.done()
    gate.let_go.set()
    await first
    assert (await second).result["rows"] == 40


async def test_users_take_turns_and_each_has_a_short_queue(table, gate, monkeypatch):
    monkeypatch.setattr(limits, "SHORT_JOB_SECONDS", 0)
    monkeypatch.setattr(limits, "SLOW_COMMANDS_WAITING", 3)
    ann, bob = await seated(table, "Ann"), await seated(table, "Bob")
    anns = [await gate.hold("odds", ann.do("/odds 2d6"))]
    anns += [asyncio.create_task(ann.send("/odds 2d6")) for _ in range(3)]
    bobs = asyncio.create_task(bob.do("/privacy export"))
    assert "still working" in (await next(asyncio.as_completed(anns))).text
    await until(lambda: "privacy export" in gate.in_a_worker)
    gate.let_go.set()
    await asyncio.gather(*anns, bobs)
    assert gate.in_a_worker[-1] == "odds"


async def test_an_export_is_freed_without_the_collector(seat):
    gc.collect()
    await seat.do("/roll 2d6")
    in_time = lambda: True  # noqa: E731
    still_held = weakref.ref(in_time)
    session = seat.session
    gc.disable()
    try:
        reply = await seat.table.handle(
            Request(
                id=1, person=session.person, place=session.place, command="privacy export", in_time=in_time
            )
        )
        assert reply.message.file
        del in_time, reply
        await seat.do("/roll 2d6")
        assert still_held() is None
        # The worker's thread lets go of its result only when it next runs.
        await until(lambda: not any(isinstance(each, runner._Rehearsed) for each in gc.get_objects()))
    finally:
        gc.enable()


async def test_every_hour_of_odds_counts_towards_the_limit_of_rolls(seat):
    await seat.do("/sheet new Mei game:d10 stats:STA 3, Survival 1")
    assert len((await seat.do("/odds endure hours 15 +0; endure hours 15 +1")).result["rolls"]) == 30
    assert "30" in await seat.refused("/odds endure hours 15 +0; endure hours 16 +1")


async def test_a_log_that_takes_long_to_word_is_worded_in_a_worker(seat, table, gate, steps):
    await seat.do(*["/roll 2d6"] * log.RECENT)
    steps.step = limits.MOMENT_WITHOUT_A_WORKER / 10
    assert len((await sharing(table).do("/log")).result["rolls"]) == log.RECENT
    assert gate.in_a_worker == ["log"]


async def test_one_huge_row_of_the_log_is_never_worded_on_the_loop(seat, gate):
    await seat.do("/fight start d10", "/fight add Rat count:100 init:5 hp:900 stats:STR 2")
    await seat.do(
        *(f"/effect add {name} who:Rat damage:1d2+1d2+1d2" for name in ("rot", "rust", "mange", "fleas"))
    )
    await seat.do("/fight next", "/fight next", "/log")
    assert gate.in_a_worker == ["log"]


async def test_a_slow_command_is_journalled_after_a_change_that_came_before_its_worker_began(
    seat, no_moment, monkeypatch
):
    run, waiting = workers.Worker.run, ["/damage Lee amount:2"]

    async def run_after_another_command(worker, work):
        if waiting:
            await seat.do(waiting.pop())
        return await run(worker, work)

    await seat.do("/sheet new Lee game:soterion stats:hp 10")
    monkeypatch.setattr(workers.Worker, "run", run_after_another_command)
    await sharing(seat.table).do("/damage Lee amount:1")
    assert "8/10" in (await seat.do("/undo", "/sheet show")).text
