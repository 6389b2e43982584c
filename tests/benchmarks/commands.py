"""Every command, timed through Discord and the terminal, and again with a million journal rows."""

import json
import random
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, median, quantiles

from bot.app import APP
from bot.terminal.lines import find_command
from tests.benchmarks import inputs, rig
from tests.benchmarks.history import multiply_journal
from tests.benchmarks.report import Row
from tests.loopback.launcher import EIGHTUP

ROUNDS = 25
JOURNAL_ROWS = 1_000_000
_FEELS_INSTANT_SECONDS = 0.1
_SCRIPT = Path(__file__).with_name("every_command.txt")
# It reads up to 50,000 rows by design. The crowd benchmark covers it.
_EXPORT = "privacy export"
_REFUSED_COLOUR = 0x80848E


def _steps():
    """Who types each line, and its command's name."""
    for line in _SCRIPT.read_text(encoding="utf-8").splitlines():
        if line.startswith(":as "):
            who = line.removeprefix(":as ")
        elif line.startswith("/"):
            yield who, line, find_command(line)[0].name


class _DiscordTable:
    def __init__(self, discord):
        channel = discord.channels.create()
        self.players = {name: discord.player(name, channel) for name in ("gm", "Ann")}

    async def time(self, who, line):
        """Seconds, or None for a refusal."""
        typed, _, last_word = line.rpartition(" ")
        player = self.players[who]
        if last_word in self.players:
            interaction = await player.send(typed, user=self.players[last_word])
        else:
            interaction = await player.send(line)
        reply = await interaction.reply()
        await rig.settle()
        return None if reply.colour == _REFUSED_COLOUR else interaction.seconds


async def _time_at_terminal(terminal, who, line):
    started = time.perf_counter()
    terminal.process.stdin.write(f":as {who}\n{line}\n".encode())
    answer = await terminal.read_line()
    seconds = time.perf_counter() - started
    await rig.settle()
    return seconds if json.loads(answer)["ok"] else None


def _per_command(timings, summarize):
    done = {name: list(filter(None, each)) for name, each in timings.items()}
    return {name: summarize(each) for name, each in done.items() if len(each) > 1}


def _lower_quartile(seconds):
    """Steadier than the median. The worst of many ratios would otherwise mostly measure noise."""
    return quantiles(seconds, n=4)[0]


async def every_command():
    on_discord, at_terminal, echoes = defaultdict(list), defaultdict(list), []
    async with (
        rig.eightup() as (discord, _),
        rig.echo_bot() as (echo_discord, _),
        rig.launching() as launcher,
        launcher.start(*EIGHTUP, "play", "--json", "--db", launcher.database) as terminal,
    ):
        echoer = echo_discord.player("Ann")
        for number in range(ROUNDS):
            table = _DiscordTable(discord)
            terminal.process.stdin.write(f":in server{number}/table\n".encode())
            for who, line, name in _steps():
                on_discord[name].append(await table.time(who, line))
                at_terminal[name].append(await _time_at_terminal(terminal, who, line))
                echoes.append(await rig.round_trip(echoer.send(f"/echo {line[:40].replace(':', ' ')}")))
    timed = {"Discord": _per_command(on_discord, median), "the terminal": _per_command(at_terminal, median)}
    _list_each(timed)
    return [_summary(interface, seconds, median(echoes)) for interface, seconds in timed.items()]


def _list_each(timed):
    """On standard error, to stay out of the table."""
    for command in APP.commands:
        figures = (
            f"{where} {rig.ms(each[command.command]) if command.command in each else 'not timed'}"
            for where, each in timed.items()
        )
        print(f"/{command.command:<18} {', '.join(figures)}", file=sys.stderr)


def _summary(interface, seconds, echo):
    slowest, usual = max(seconds, key=seconds.get), median(seconds.values())
    return Row(
        f"{len(seconds)} of the {len(APP.commands)} commands, through {interface}",
        f"median {rig.ms(usual)}; slowest `/{slowest}`, {rig.ms(seconds[slowest])}",
        f"echo bot: {rig.ms(echo)}",
        usual / echo,
        f"each under {rig.ms(_FEELS_INSTANT_SECONDS)}",
        len(seconds) == len(APP.commands) and seconds[slowest] < _FEELS_INSTANT_SECONDS,
    )


async def _tables_with_a_past(launcher):
    tables = [_DiscordTable(launcher.stand_in) for _ in range(ROUNDS)]
    async with launcher.serve() as bot:
        for table in tables:
            for player in table.players.values():
                rolls = (f"/roll {inputs.check()}" for _ in range(20))
                await player.do(inputs.new_sheet("Past"), *rolls, "/sheet show", "/sheet delete Past")
        await bot.stop()
    return tables


async def million_rows():
    large, empty = defaultdict(list), defaultdict(list)
    async with rig.launching() as launcher, rig.eightup() as (empty_discord, _):
        tables = await _tables_with_a_past(launcher)
        multiply_journal(launcher.database, JOURNAL_ROWS)
        size = launcher.database.stat().st_size / 1e6
        async with launcher.serve():
            for table in tables:
                pair = [(large, table), (empty, _DiscordTable(empty_discord))]
                for who, line, name in _steps():
                    if name != _EXPORT:
                        random.shuffle(pair)
                        for timings, each in pair:
                            timings[name].append(await each.time(who, line))
    large, empty = _per_command(large, _lower_quartile), _per_command(empty, _lower_quartile)
    worst = max(large.keys() & empty.keys(), key=lambda name: large[name] / empty[name])
    compared = {
        f"Every command with a million journal rows ({size:,.0f} MB)": [
            geometric_mean(each.values()) for each in (large, empty)
        ],
        f"The one that they slow most, `/{worst}`": (large[worst], empty[worst]),
    }
    return [
        Row(
            work,
            rig.ms(ours),
            f"empty database: {rig.ms(base)}",
            ours / base,
            "within 1.2×",
            ours <= 1.2 * base,
        )
        for work, (ours, base) in compared.items()
    ]


BENCHMARKS = {"commands": rig.bounded(every_command), "million-rows": rig.bounded(million_rows)}
