"""Fifty channels at play: beside the greediest users that the limits allow, and through kills."""

import asyncio
import itertools
import os
import random
import time
from contextlib import nullcontext, suppress
from statistics import median

from tests.benchmarks import greedy, inputs, rig
from tests.benchmarks.greedy import Sender
from tests.benchmarks.report import Row, ms, within
from tests.loopback.ledger import Ledger
from tests.loopback.waiting import PATIENCE

CHANNELS = 50
QUIET_SECONDS, CROWDED_SECONDS = 4, 15
KILLS = 10
SLOW_COMMANDS = ("/odds 4d6kh3", "/odds DEX+Athletics dc3 who:Ilsa", "/log export:csv", "/privacy export")
_MOST_RATIO, _LONGEST_WAIT, _LONGEST_SLOW_WAIT, _MOST_MEMORY = 2, 0.25, 2, 5


def _move(player):
    return random.choice(
        [
            lambda: player.send(f"/roll {inputs.check()} who:Ilsa"),
            lambda: player.complete(f"/roll expression:{inputs.part_typed(inputs.check())}"),
            lambda: player.send("/fight next"),
            lambda: player.send("/damage Ghoul 2 amount:1"),
        ]
    )()


async def _keep_sending(sender, seconds):
    """At its own pace, whether or not the bot keeps up."""
    sent, end = [], time.monotonic() + seconds
    await asyncio.sleep(random.uniform(0, sender.pause))
    while time.monotonic() < end:
        sent.append(await sender.send())
        await asyncio.sleep(sender.pause)
    return sent


async def _send_all(senders, seconds):
    sent = await asyncio.gather(*(_keep_sending(sender, seconds) for sender in senders))
    return list(itertools.chain(*sent))


async def _waits(senders, seconds):
    """Until each first response, or for as long as the stand-in waits."""
    sent = await _send_all(senders, seconds)
    await asyncio.gather(*(each.answer() for each in sent), return_exceptions=True)
    return [each.seconds or PATIENCE for each in sent]


async def _slow_wait(players):
    """Until the result itself, past any deferral."""
    started = time.perf_counter()
    with suppress(TimeoutError):
        await rig.do(random.choice(players), random.choice(SLOW_COMMANDS))
    return time.perf_counter() - started


async def _seat_players(launcher):
    discord = launcher.stand_in
    players = [discord.player("Ann", discord.channels.create(has_bot=n % 2 == 0)) for n in range(CHANNELS)]
    async with launcher.serve() as bot:
        for player in players:
            await rig.do(player, inputs.new_sheet("Ilsa"), "/fight start game:d10", "/fight join")
            await rig.do(player, "/fight add Ghoul count:6 hp:900 init:4 stats:STA 3", "/fight next")
        await bot.stop()
    return players


async def _warm_up(players):
    """Loads the grammars, and starts both workers."""
    for player in players[:5]:
        await rig.do(player, f"/roll {inputs.check()} who:Ilsa", "/fight next", "/damage Ghoul 2 amount:1")
    await asyncio.gather(*(rig.do(player, *SLOW_COMMANDS) for player in players[:2]))


async def _crowded(launcher, players, greedy_senders, *, half_a_core):
    """The speed table's row, and the most memory that the bot and its workers held."""
    playing = [Sender(lambda player=player: _move(player), 1) for player in players]
    async with launcher.serve() as bot:
        await _warm_up(players)
        with rig.half_a_core(bot) if half_a_core else nullcontext():
            alone = await _waits(playing, QUIET_SECONDS)
            waits, slow_waits, memory, _ = await asyncio.gather(
                _waits(playing, CROWDED_SECONDS),
                _send_all([Sender(lambda: _slow_wait(players), 0.5)], CROWDED_SECONDS),
                _send_all([Sender(lambda: asyncio.to_thread(rig.all_megabytes, bot), 0.2)], CROWDED_SECONDS),
                _send_all(greedy_senders, CROWDED_SECONDS),
            )
    assert "Traceback" not in bot.log, bot.log
    ratio = median(waits) / median(alone)
    row = Row(
        f"{CHANNELS} channels beside the {len(greedy_senders)} greediest users"
        + ", on half a core" * half_a_core,
        f"median {ms(median(waits))}; slowest of {len(waits):,}: {ms(max(waits))}; "
        f"odds and exports: median {ms(median(slow_waits))}, slowest {ms(max(slow_waits))}",
        f"alone: median {ms(median(alone))}, slowest {ms(max(alone))}",
        ratio,
        f"within {_MOST_RATIO}×; none over {ms(_LONGEST_WAIT)}; odds and exports within {_LONGEST_SLOW_WAIT} s",
        ratio <= _MOST_RATIO and max(waits) <= _LONGEST_WAIT and max(slow_waits) <= _LONGEST_SLOW_WAIT,
    )
    return row, max(memory)


async def crowd():
    async with rig.echo_bot() as (echo_discord, echo):
        await echo_discord.player("Ann").do("/echo hello")
        baseline = rig.all_megabytes(echo)
    async with rig.launching() as launcher:
        greedy_senders = await greedy.prepare(launcher)
        players = await _seat_players(launcher)
        runs = [await _crowded(launcher, players, greedy_senders, half_a_core=False)]
        if os.geteuid() == 0:
            runs.append(await _crowded(launcher, players, greedy_senders, half_a_core=True))
    peak = max(peak for _, peak in runs)
    memory = "Memory at the peak of those, workers included"
    return [
        *(row for row, _ in runs),
        within(_MOST_MEMORY, memory, f"{peak:.0f} MB", f"echo bot: {baseline:.0f} MB", peak / baseline),
    ]


async def kills():
    async with rig.launching() as launcher:
        ledger = Ledger(launcher, CHANNELS)
        lost = len(await ledger.kill_repeatedly(KILLS))
    acknowledged = len(ledger.acknowledged)
    return [
        Row(
            f"{KILLS} SIGKILLs, {CHANNELS} changes in flight",
            f"{acknowledged - lost:,} kept, in a sound file",
            f"{acknowledged:,} acknowledged",
            (acknowledged - lost) / acknowledged,
            "none lost",
            not lost,
        )
    ]
