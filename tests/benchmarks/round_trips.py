"""A real bot process against one that only echoes: rate, round trips, memory and start-up."""

import asyncio
import time
from statistics import median

from tests.benchmarks import inputs, rig
from tests.benchmarks.report import Row, at_least, ms, within
from tests.loopback.launcher import ECHO_BOT
from tests.loopback.waiting import until

IN_FLIGHT = 50
COMMANDS_EACH = 40
ROUNDS = 5
SAMPLES = 60


async def _burst(bot, players, command):
    """Commands a second, and the bot's processor time for each."""

    async def play(player, lines):
        for line in lines:
            assert not rig.is_refusal(await player.do(line)), f"{line} was refused"

    scripts = [[f"{command} {inputs.check()}" for _ in range(COMMANDS_EACH)] for _ in players]
    started, used = time.perf_counter(), rig.cpu_seconds(bot)
    await asyncio.gather(*map(play, players, scripts))
    count = len(players) * COMMANDS_EACH
    return count / (time.perf_counter() - started), (rig.cpu_seconds(bot) - used) / count


async def sheet_rolls():
    ours, theirs = [], []
    async with rig.eightup() as (discord, bot), rig.echo_bot() as (echo_discord, echo):
        echoers = [echo_discord.player("Ann") for _ in range(IN_FLIGHT)]
        for _ in range(ROUNDS):
            # New players each time, since the bot slows down anyone who keeps up this pace.
            players = [discord.player("Ann") for _ in range(IN_FLIGHT)]
            for player in players:
                await player.do(inputs.new_sheet("Ilsa"))
            ours.append(await _burst(bot, players, "/roll"))
            theirs.append(await _burst(echo, echoers, "/echo"))
    rate, cpu = map(median, zip(*ours, strict=True))
    echo_rate, echo_cpu = map(median, zip(*theirs, strict=True))
    return [
        at_least(
            0.4,
            f"Committed sheet rolls, {IN_FLIGHT} in flight",
            f"{rate:,.0f} a second, {ms(cpu)} of CPU each",
            f"echo bot: {echo_rate:,.0f} a second, {ms(echo_cpu)} of CPU each",
            rate / echo_rate,
        )
    ]


async def _full_fight(discord):
    """A GM, and 100 combatants with a turn each."""
    gm = discord.player("Gil")
    await rig.do(gm, inputs.new_sheet("Ilsa"), "/fight start game:d10", "/fight join")
    await rig.do(
        gm, *(f"/fight add {name} hp:9 stats:{inputs.stats()}" for name in inputs.names(99)), "/fight next"
    )
    return gm


async def latency():
    async with rig.eightup(rig.UNPACED_BOT) as (discord, _), rig.echo_bot() as (echo_discord, _):
        gm, echoer, ann = await _full_fight(discord), echo_discord.player("Ann"), discord.player("Ann")
        await ann.do(inputs.new_sheet("Ilsa"))
        works = [
            (
                "Autocomplete of a roll",
                lambda: ann.complete(f"/roll expression:{inputs.part_typed(inputs.check())}"),
            ),
            (
                "Autocomplete of a name, 100 combatants",
                lambda: gm.complete(f"/attack target:{inputs.part_typed(inputs.names(1)[0])}"),
            ),
            ("`/fight next`, 100 combatants", lambda: gm.send("/fight next")),
        ]
        rows = []
        for work, send in works:
            ours, theirs = [], []
            for _ in range(SAMPLES):
                ours.append(await rig.round_trip(send()))
                await rig.settle(discord)
                theirs.append(await rig.round_trip(echoer.send(f"/echo {inputs.check()}")))
                await rig.settle(echo_discord)
            ratio = median(ours) / median(theirs)
            baseline = f"echo bot: {ms(median(theirs))}"
            rows.append(Row(work, ms(median(ours)), baseline, ratio))
    return rows


async def _started(launcher, *command):
    """Seconds from launch to the first answer, when the commands are synced already."""
    async with launcher.serve(*command) as bot:
        await bot.stop()
    started = time.perf_counter()
    async with launcher.serve(*command):
        await launcher.stand_in.player("Ann").do("/echo hello" if command else "/roll 2d6")
        return time.perf_counter() - started


async def memory():
    async with rig.eightup() as (discord, bot), rig.echo_bot() as (echo_discord, echo):
        await until(lambda: "Ready" in bot.log)
        ann = discord.player("Ann")
        await rig.do(ann, inputs.new_sheet("Ilsa"), f"/roll {inputs.check()}", "/soterion 3d8 tn21 rank15")
        await echo_discord.player("Ann").do("/echo hello")
        at_rest, baseline = rig.megabytes(bot), rig.megabytes(echo)
    async with rig.launching() as ours, rig.launching() as theirs:
        start, echo_start = await _started(ours), await _started(theirs, ECHO_BOT)
    echoing = f"echo bot: {baseline:.0f} MB"
    return [
        within(
            1.5, "Memory at rest, after a roll of each game", f"{at_rest:.0f} MB", echoing, at_rest / baseline
        ),
        Row("From launch to the first answer", ms(start), f"echo bot: {ms(echo_start)}", start / echo_start),
    ]
