"""Fifty channels at play: beside the heaviest rolls, odds and exports that are allowed, and through kills."""

import asyncio
import itertools
import random
import time
from statistics import median, quantiles

from bot import limits
from tests.benchmarks import inputs, rig
from tests.benchmarks.history import multiply_journal
from tests.benchmarks.report import Row, ms
from tests.loopback.interactions import Response
from tests.loopback.ledger import Ledger
from tests.loopback.stand_in import DISCORDS_DEADLINE

CHANNELS = 50
QUIET_SECONDS, HEAVY_SECONDS = 3, 12
KILLS = 10
HEAVY_USERS_OF_EACH_KIND = 3
_ALLOWED_PAUSE = 3

ROLLS = (
    "/roll 1000d1000000kh500",
    "/roll 1000d10!3",
    "/roll 30x 33d6!2",
    "/roll 1000d100rr<85",
    "/roll 30x 33 8again dc9",
)
ODDS = (
    "/odds 1000d{}",
    "/odds {}d20kh30",
    "/odds {}d100! dc2000",
    "/odds d1000*d{}",
    "/odds {} 8again dc400",
)
"""Each is sent with a number within 5% of the largest that the bot accepts."""
EXPORTS = ("/log export:csv", "/log export:markdown", "/privacy export")


def _move(player):
    return random.choice(
        [
            lambda: player.send(f"/roll {inputs.check()}"),
            lambda: player.complete(f"/roll expression:{inputs.part_typed(inputs.check())}"),
            lambda: player.send("/fight next"),
            lambda: player.send("/damage Ghoul 2 amount:1"),
        ]
    )()


async def _keep_sending(send, pause, seconds):
    """At its own pace, whether or not the bot keeps up."""
    sent, end = [], time.monotonic() + seconds
    await asyncio.sleep(random.uniform(0, pause))
    while time.monotonic() < end:
        sent.append(await send())
        await asyncio.sleep(pause)
    return sent


async def _send_all(senders, seconds):
    sent = await asyncio.gather(*(_keep_sending(send, pause, seconds) for send, pause in senders))
    sent = list(itertools.chain(*sent))
    await asyncio.gather(*(each.answer() for each in sent))
    return sent


def _cycling(player, lines):
    order = itertools.cycle(random.sample(lines, len(lines)))
    return lambda: player.send(next(order))


async def _prepare(launcher):
    discord = launcher.stand_in
    players = [discord.player("Ann", discord.channels.create(has_bot=n % 2 == 0)) for n in range(CHANNELS)]
    exporters = [discord.player("Eve") for _ in range(HEAVY_USERS_OF_EACH_KIND)]
    async with launcher.serve() as bot:
        for exporter in exporters:
            await exporter.do(inputs.new_sheet("Ilsa"), *(f"/roll {inputs.check()}" for _ in range(100)))
        await bot.stop()
    multiply_journal(launcher.database, (limits.EXPORT_ROWS + 1000) * len(exporters))
    return players, exporters


async def _heaviest_odds(discord, template):
    accepted, refused = 0, 10_000
    while refused - accepted > 1 + accepted // 20:
        middle = (accepted + refused) // 2
        # A new user each time, to stay within the allowance.
        if (await discord.player("Eve").do(template.format(middle))).files:
            accepted = middle
        else:
            refused = middle
    assert accepted, f"{template} was always refused"
    return template.format(accepted)


def _waits(interactions):
    return [each.seconds for each in interactions]


async def crowd():
    async with rig.launching() as launcher:
        discord = launcher.stand_in
        players, exporters = await _prepare(launcher)
        async with launcher.serve() as bot:
            for line in ROLLS:
                assert not (await players[0].do(line)).private, f"{line} was refused, which is no load"
            odds = [await _heaviest_odds(discord, template) for template in ODDS]
            for player in players:
                await rig.do(player, inputs.new_sheet("Ilsa"), "/fight start d10", "/fight join")
                await rig.do(player, "/fight add Ghoul count:6 hp:900 init:4 stats:STA 3", "/fight next")
            playing = [(lambda player=player: _move(player), 0.5) for player in players]
            heavy = []
            for exporter in exporters:
                heavy.append((_cycling(discord.player("Eve"), ROLLS), 0.1))
                heavy.append((_cycling(discord.player("Eve"), odds), _ALLOWED_PAUSE))
                heavy.append((_cycling(exporter, EXPORTS), _ALLOWED_PAUSE))
            quiet = await _send_all(playing, QUIET_SECONDS)
            loaded, heavies = await asyncio.gather(
                *(_send_all(each, HEAVY_SECONDS) for each in (playing, heavy))
            )
            for each in heavies:
                await each.reply()
            peak = rig.megabytes(bot, "VmHWM")
    everything = _waits(loaded + heavies)
    usual, baseline = median(_waits(loaded)), median(_waits(quiet))
    deferred = sum(each.response["type"] == Response.DEFERRAL for each in loaded)
    return [
        Row(
            f"{CHANNELS} channels playing beside the heaviest rolls, odds and exports",
            f"players' median {ms(usual)}, 99% within {ms(quantiles(_waits(loaded), n=100)[-1])}, "
            f"{deferred} deferred; slowest of all {len(everything):,}: {ms(max(everything))}; peak {peak:.0f} MB",
            f"the players alone: median {ms(baseline)}",
            usual / baseline,
            f"all within {DISCORDS_DEADLINE} s",
            max(everything) < DISCORDS_DEADLINE,
        )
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
