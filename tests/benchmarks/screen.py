"""What a table waits for and scrolls past: trips to Discord, messages and taps."""

import asyncio
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks import inputs, rig
from tests.benchmarks.report import Row, ms, within

_ONE_WAY_SECONDS = 0.05
_SAMPLES = 7
_MOST_MESSAGES, _MOST_INTERACTIONS = 9, 12


async def _until_shown(discord, sending):
    """Seconds until the last request that the command causes has reached Discord."""
    interaction = await sending
    assert not rig.is_refusal(await interaction.reply()), interaction.original.text
    seen = None
    while seen != (seen := discord.last_arrival):  # noqa: ASYNC110
        await asyncio.sleep(2.5 * _ONE_WAY_SECONDS)
    return seen - interaction.sent_at


async def on_screen():
    lines = {
        "a roll": lambda: f"/roll {inputs.check()} who:Ilsa",
        "an attack in a fight of 13": lambda: "/attack Ghoul 1 with:Brawl(Hands) who:Ilsa",
        "`/damage` in that fight": lambda: "/damage Ghoul amount:1d4",
        "`/fight next` in that fight": lambda: "/fight next",
    }
    rows = []
    async with rig.eightup() as (discord, _):
        gm = discord.player("Gil")
        await rig.do(gm, "/fight start game:d10")
        await rig.do(discord.player("Ann", gm.channel), inputs.new_sheet("Ilsa"), "/fight join")
        for name, count in (("Ghoul", 6), ("Wight", 3), ("Shade", 3)):
            await rig.do(gm, f"/fight add {name} count:{count} hp:200 stats:{inputs.stats()}")
        await rig.do(gm, "/fight next")
        await rig.settle(discord)
        discord.one_way_seconds = _ONE_WAY_SECONDS
        for described, line in lines.items():
            usual = median([await _until_shown(discord, gm.send(line())) for _ in range(_SAMPLES)])
            work, baseline = f"Until all is on screen: {described}", f"one way: {ms(_ONE_WAY_SECONDS)}"
            rows.append(within(1.2, work, ms(usual), baseline, usual / _ONE_WAY_SECONDS))
    return rows


async def reference_round():
    # Imported here, since the simulator that they bring is of no use to the other benchmarks.
    from tests.support.evening import open_evening
    from tests.support.reference_round import play

    with tempfile.TemporaryDirectory() as folder:
        async with open_evening(Path(folder) / "eightup.db") as evening:
            messages, interactions, typed = await play(evening)
    return [
        Row(
            "The reference round, by taps alone",
            f"{messages} public messages, {interactions} GM interactions, {typed or 'nothing'} typed",
            "",
            None,
            f"{_MOST_MESSAGES}, {_MOST_INTERACTIONS}, nothing",
            messages <= _MOST_MESSAGES and interactions <= _MOST_INTERACTIONS and not typed,
        )
    ]
