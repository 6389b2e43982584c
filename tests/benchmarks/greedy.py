"""The greediest users that the limits allow. Each has a server of their own, and one way to take all they can."""

import itertools
import random
import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from bot import limits
from tests.benchmarks import inputs, rig
from tests.benchmarks.history import multiply_journal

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
"""Each is sent with a number within 10% of the largest that the bot accepts."""
EXPORTS = ("/log export:csv", "/log export:markdown", "/privacy export")
LARGE_ENTRIES = 500
LARGE_ENTRY = f"{inputs.large_stats()}; notes: {inputs.words(9000)}"


class Sender(NamedTuple):
    send: Callable
    pause: float


def _cycling(player, lines):
    order = itertools.cycle(random.sample(lines, len(lines)))
    return lambda: player.send(next(order))


async def prepare(launcher):
    """Fills the launcher's database with what they need, and gives a sender for each of them."""
    discord = launcher.stand_in
    veteran, collector = discord.player("Eve"), discord.player("Eve")
    async with launcher.serve() as bot:
        await rig.do(veteran, inputs.new_sheet("Ilsa"), *(f"/roll {inputs.check()}" for _ in range(100)))
        multiply_journal(launcher.database, limits.EXPORT_ROWS + 1000)
        await rig.do(collector, f"/npc new Seedling game:d10 stats:{LARGE_ENTRY}")
        _copy_entry(launcher.database, "Seedling", inputs.names(LARGE_ENTRIES - 1))
        senders = [
            Sender(_cycling(veteran, EXPORTS), 1),
            Sender(lambda: collector.send("/npc export"), 1),
            *[await each(discord) for each in (_rolls, _odds, _effects, _imports, _long_sheets, _threads)],
        ]
        await bot.stop()
    return senders


def _copy_entry(database, name, new_names):
    """Quicker than importing them."""
    with closing(sqlite3.connect(database, timeout=30)) as connection, connection:
        connection.executemany(
            "INSERT INTO documents SELECT server, kind, replace(key, lower(:old), lower(:new)), owner, revision, "
            "replace(replace(body, :old, :new), lower(:old), lower(:new)), campaign, shared FROM documents "
            "WHERE kind = 'character' AND key LIKE '%/' || :old",
            [{"old": name, "new": f"{each}ling"} for each in new_names],
        )


async def _rolls(discord):
    eve = discord.player("Eve")
    await rig.do(eve, *ROLLS)
    return Sender(_cycling(eve, ROLLS), 0.03)


async def _odds(discord):
    heaviest = [await _heaviest_odds(discord.player("Eve"), template) for template in ODDS]
    return Sender(_cycling(discord.player("Eve"), heaviest), 0.3)


async def _heaviest_odds(player, template):
    accepted, refused = 0, 10_000
    while refused - accepted > 1 + accepted // 10:
        middle = (accepted + refused) // 2
        if rig.is_refusal(await player.do(template.format(middle))):
            refused = middle
        else:
            accepted = middle
    assert accepted, f"{template} was always refused"
    return template.format(accepted)


async def _horde(discord, count):
    gm = discord.player("Eve")
    await rig.do(gm, "/fight start game:d10", f"/fight add Rat count:{count} init:5 hp:90000 stats:STR 2")
    return gm


async def _effects(discord):
    gm = await _horde(discord, limits.COMBATANTS)
    for name in inputs.names(limits.EFFECTS):
        await rig.do(gm, f"/effect add {name} who:Rat damage:1d2+1d2+1d2")
    return Sender(lambda: gm.send("/fight next"), 1)


async def _imports(discord):
    eve, file = discord.player("Eve"), inputs.bestiary(100, lambda: "a\n" * 990).encode()
    return Sender(lambda: eve.send("/npc import", file=file), 1)


async def _long_sheets(discord):
    gm = await _horde(discord, limits.COMBATANTS - 1)
    return Sender(lambda: gm.send(f"/sheet set stats:{'STR 3, ' * 850}STA 2 who:Rat"), 1)


async def _threads(discord):
    gm = discord.player("Eve")
    await rig.do(gm, "/gm claim", "/gm game d10", f"/npc new Ghoul stats:{LARGE_ENTRY}")

    async def seat_copies():
        there = gm.at(discord.channels.thread(gm.channel))
        await there.do("/fight start game:d10")
        return await there.send(f"/fight add Ghoul count:{limits.COMBATANTS}")

    return Sender(seat_copies, 0.3)
