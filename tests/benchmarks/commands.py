"""Every command, timed through Discord and the terminal, small and large, and with a million journal rows."""

import json
import random
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median

from bot import limits
from bot.app import APP
from bot.terminal.command_line import find_command
from tests.benchmarks import inputs, rig
from tests.benchmarks.history import multiply_journal
from tests.benchmarks.report import Row, Table, ms, within
from tests.loopback.launcher import EIGHTUP

_ROUNDS = {"small": 3, "large": 3}
_ROUNDS_WITH_A_PAST = 5
_JOURNAL_ROWS = 1_000_000
_SLOWEST_SHOWN = 6
_SCRIPT = Path(__file__).with_name("every_command.txt")
# It reads up to 50,000 rows by design. The benchmark of holds covers it.
_EXPORT = "privacy export"


def _steps(size, folder):
    """Who types each line, and its command's name."""
    is_large = size == "large"
    (bestiary := folder / "bestiary.txt").write_text(inputs.bestiary(100 if is_large else 2))
    blanks = {
        "bestiary": bestiary,
        "ghouls": limits.COMBATANTS - 5 if is_large else 5,
        "gear": inputs.weapons(limits.WEAPONS - 2 if is_large else 1),
        "stats": inputs.large_stats(limits.WEAPONS - 2) if is_large else inputs.stats(),
        "check": f"{limits.ROLLS}x " * is_large + inputs.check(),
        "dice": f"{random.randint(90, 110) if is_large else random.randint(2, 5)}d6",
    }
    for line in _SCRIPT.read_text(encoding="utf-8").format_map(blanks).splitlines():
        if line.startswith(":as "):
            who = line.removeprefix(":as ")
        elif line.startswith("/"):
            yield who, line, find_command(line)[0].command


class _DiscordTable:
    def __init__(self, discord):
        self._discord = discord
        channel = discord.channels.create()
        self.players = {name: discord.player(name, channel) for name in ("gm", "Ann")}

    async def time(self, who, line):
        """Seconds, or None for a refusal."""
        interaction = await rig.send(self.players[who], line, self.players)
        reply = await interaction.reply()
        seconds = time.perf_counter() - interaction.sent_at
        await rig.settle(self._discord)
        return None if rig.is_refusal(reply) else seconds


class _TerminalTable:
    def __init__(self, terminal):
        self._terminal = terminal
        terminal.process.stdin.write(f":in server{time.time_ns()}/table\n".encode())

    async def time(self, who, line):
        started = time.perf_counter()
        self._terminal.process.stdin.write(f":as {who}\n{line}\n".encode())
        answer = await self._terminal.read_line()
        seconds = time.perf_counter() - started
        return seconds if json.loads(answer)["ok"] else None


def _per_command(timings, summarize):
    """A command on several lines counts by its slowest."""
    summaries = defaultdict(float)
    for (name, _), seconds in timings.items():
        if accepted := list(filter(None, seconds)):
            summaries[name] = max(summaries[name], summarize(accepted))
    return dict(summaries)


async def every_command():
    timings = {(way, size): defaultdict(list) for way in ("Discord", "the terminal") for size in _ROUNDS}
    echoes = []
    async with (
        rig.eightup(rig.UNPACED_BOT) as (discord, _),
        rig.echo_bot() as (echo_discord, _),
        rig.launching() as launcher,
        launcher.start(*EIGHTUP, "play", "--json", "--db", launcher.database) as terminal,
    ):
        echoer = echo_discord.player("Ann")
        for size in (size for size, rounds in _ROUNDS.items() for _ in range(rounds)):
            tables = {"Discord": _DiscordTable(discord), "the terminal": _TerminalTable(terminal)}
            for place, (who, line, name) in enumerate(_steps(size, launcher.folder)):
                for way, table in tables.items():
                    timings[way, size][name, place].append(await table.time(who, line))
                echoes.append(await rig.round_trip(echoer.send(f"/echo {inputs.check()}")))
    medians = {column: _per_command(each, median) for column, each in timings.items()}
    worst = defaultdict(float)
    for column in medians.values():
        for name, seconds in column.items():
            worst[name] = max(worst[name], seconds)
    lines = [
        (f"`/{name}`", *(ms(each[name]) if name in each else "not timed" for each in medians.values()))
        for name in sorted(worst, key=worst.get, reverse=True)[:_SLOWEST_SHOWN]
    ]
    heading = ("Command", *(f"{way.removeprefix('the ').title()}, {size}" for way, size in medians))
    summaries = [_summary(*column, seconds, median(echoes)) for column, seconds in medians.items()]
    return [*summaries, Table("The slowest commands", heading, lines)]


def _summary(way, size, seconds, echo):
    if untimed := {action.command for action in APP.commands} - seconds.keys():
        print(f"Always refused through {way}, {size}: {', '.join(sorted(untimed))}", file=sys.stderr)
    usual = median(seconds.values())
    work = f"The median of {len(seconds)} commands through {way}, {size}"
    return Row(work, ms(usual), f"echo bot: {ms(echo)}", usual / echo)


async def _tables_with_a_past(launcher):
    tables = [_DiscordTable(launcher.stand_in) for _ in range(_ROUNDS_WITH_A_PAST)]
    async with launcher.serve(rig.UNPACED_BOT) as bot:
        for table in tables:
            for player in table.players.values():
                rolls = (f"/roll {inputs.check()}" for _ in range(20))
                await rig.do(player, inputs.new_sheet("Past"), *rolls, "/sheet show", "/sheet delete Past")
        await bot.stop()
    return tables


async def million_rows():
    large, empty = defaultdict(list), defaultdict(list)
    async with rig.launching() as launcher, rig.eightup(rig.UNPACED_BOT) as (empty_discord, _):
        tables = await _tables_with_a_past(launcher)
        multiply_journal(launcher.database, _JOURNAL_ROWS)
        size = launcher.database.stat().st_size / 1e6
        async with launcher.serve(rig.UNPACED_BOT):
            for table in tables:
                pair = [(large, table), (empty, _DiscordTable(empty_discord))]
                for place, (who, line, name) in enumerate(_steps("small", launcher.folder)):
                    if name != _EXPORT:
                        for timings, each in random.sample(pair, 2):
                            timings[name, place].append(await each.time(who, line))
    # Best times, since the worst of many ratios would otherwise mostly measure noise.
    large, empty = _per_command(large, min), _per_command(empty, min)
    names = large.keys() & empty.keys()
    ours, baseline = (geometric_mean(each[name] for name in names) for each in (large, empty))
    worst = max(names, key=lambda name: large[name] / empty[name])
    return [
        within(
            1.2,
            f"Any command with a million journal rows ({size:,.0f} MB)",
            f"{ms(ours)}; slowed most: `/{worst}`, {large[worst] / empty[worst]:.2f}×",
            f"empty database: {ms(baseline)}",
            ours / baseline,
        )
    ]
