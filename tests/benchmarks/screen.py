"""What a table waits for and scrolls past: trips to Discord, messages, screens and typing."""

import asyncio
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from tests.benchmarks import inputs, rig
from tests.benchmarks.report import Row, ms, within
from tests.loopback.interactions import Response

_ONE_WAY_SECONDS = 0.05
_SAMPLES = 7


async def _until_shown(discord, sending):
    """Seconds until the last request that the command causes has reached Discord."""
    interaction = await sending
    assert not rig.is_refusal(await interaction.reply()), interaction.original.text
    seen = None
    while seen != (seen := discord.last_arrival):  # noqa: ASYNC110
        await asyncio.sleep(2.5 * _ONE_WAY_SECONDS)
    return seen - interaction.sent_at


async def _tapped_attack(discord):
    """Until the card has become the result. The next card is a message of its own, which may have to ping."""
    gm = discord.player("Gus")
    await rig.do(gm, "/fight start game:soterion")
    for name in ("Ogre", "Troll"):
        await rig.do(gm, f"/fight add {name} hp:900 stats:Axe 9; weapon axe = Axe dmg 1d8")
    await rig.do(gm, "/fight next")
    discord.one_way_seconds, waits = _ONE_WAY_SECONDS, []
    for _ in range(_SAMPLES):
        await asyncio.sleep(6 * _ONE_WAY_SECONDS)
        card = gm.channel.public[-1]
        interaction = await gm.choose(card, card.menus[0]["options"][0]["label"])
        assert (await interaction.answer())["type"] == Response.UPDATE
        waits.append(interaction.seconds)
    usual = median(waits)
    work, baseline = (
        "Until the result is on screen: an attack from the card",
        f"one way: {ms(_ONE_WAY_SECONDS)}",
    )
    return within(1.2, work, ms(usual), baseline, usual / _ONE_WAY_SECONDS)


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
        rows.append(await _tapped_attack(discord))
    return rows


async def _played(play):
    """The counts, and the phone screens that an onlooker scrolls past, if there is a browser to draw them."""
    # Imported here, since the simulator that it brings is of no use to the other benchmarks.
    from tests.support.evening import PHONE_HEIGHT, open_evening

    with tempfile.TemporaryDirectory() as folder:
        async with open_evening(Path(folder) / "eightup.db") as evening:
            counts = await play(evening)
            if not (shutil.which("chromium") and find_spec("playwright")):
                return counts, None
            heights = (await evening.heights("Onlooker"))[-counts.messages :]
    assert len(heights) == counts.messages
    return counts, sum(heights) / PHONE_HEIGHT


def _row(work, counts, screens, most_messages, most_screens, *, may_fill_in):
    drawn = "screens not measured, for want of Chromium" if screens is None else f"{screens:.1f} screens"
    measured = (
        f"{counts.messages} messages, {drawn}, {counts.commands} typed commands, "
        f"{counts.fields} typed fields, {counts.interactions} GM interactions"
    )
    target = f"{most_messages}, {most_screens}, {'no typed command' if may_fill_in else 'nothing typed'}"
    typed = counts.commands + (0 if may_fill_in else counts.fields)
    met = counts.messages <= most_messages and not typed
    if met:
        met = None if screens is None else screens <= most_screens
    return Row(work, measured, "", None, target, met)


async def reference_round():
    from tests.support.reference_round import play, play_messily

    return [
        _row("The reference round, at 390 × 735 px", *await _played(play), 9, 4, may_fill_in=False),
        _row("The messy rounds", *await _played(play_messily), 20, 9, may_fill_in=True),
    ]
