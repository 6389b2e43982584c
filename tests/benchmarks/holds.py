"""How long the heaviest allowed inputs keep everyone else waiting, on a bot that has only just started."""

import asyncio
import time

from bot import limits
from tests.benchmarks import inputs, rig
from tests.benchmarks.history import multiply_journal
from tests.benchmarks.report import Row, ms
from tests.loopback.waiting import until

_NOTICED_SECONDS = 0.05
_HORDE = limits.COMBATANTS - 1


class _Watch:
    """Pings the bot over its gateway connection while it works. A pong needs only a free event loop."""

    def __init__(self, discord):
        self._discord = discord
        self.readings = {}

    async def __call__(self, described, player, line):
        return await self.during(described, rig.do(player, line))

    async def during(self, described, work):
        async def finish():
            reply = await work
            await asyncio.sleep(0.02)
            return reply

        await rig.settle(self._discord)
        task, waits = asyncio.create_task(finish()), []
        while not task.done():
            started = time.perf_counter()
            await asyncio.sleep(0.001)
            await self._discord.gateway.ping()
            waits.append(time.perf_counter() - started)
        self.readings[described] = max(waits)
        return task.result()


async def _first_uses(watch, ann, _):
    await watch("The first sheet", ann, inputs.new_sheet("Ilsa"))
    await watch("The first d10 roll", ann, f"/roll {inputs.check()}")
    await watch("The first roll in Traditional Chinese", ann, "/roll 敏捷+運動 難度3")
    await watch("The first Soterion roll", ann, "/soterion 3d8 tn21 rank15")
    await watch("The first plain dice with a target", ann, "/roll 4d6kh3 tn12")
    await watch("The first `/odds`", ann, "/odds 8 dc3")
    await watch("The first `/rules`", ann, "/rules climbing")
    await watch("The first `/help`", ann, "/help")


async def _dice(watch, ann, _):
    await watch("1,000 exploding dice", ann, "/roll 1000d10!3")
    await watch("30 pools of 33", ann, "/roll 30x 33 8again dc9")
    await watch("The odds of `1000d20`", ann, "/odds 1000d20")


async def _sheets(watch, ann, folder):
    (path := folder / "sheet.txt").write_text(f"{inputs.large_stats()}\nnotes: {inputs.words(9000)}")
    await watch("A sheet of 14 kB: `/sheet new`", ann, f"/sheet new Big game:d10 file:{path}")
    await watch("A sheet of 14 kB: `/sheet show`", ann, "/sheet show")
    await watch("A sheet of 14 kB: `/sheet export`", ann, "/sheet export")


async def _undo(player, message):
    reply = await (await player.use_on(message, "Undo")).reply()
    assert not rig.is_refusal(reply), reply.text


async def _horde(watch, gm, _):
    await rig.do(gm, "/fight start game:d10", f"/fight add Wight init:1 hp:9000 stats:{inputs.stats()}")
    adding = f"/fight add Ghoul count:{_HORDE} init:5 hp:900 stats:{inputs.large_stats()}"
    await watch("A horde: `/fight add`", gm, adding)
    await watch("A horde: `/fight next`", gm, "/fight next")
    await watch("A horde: `/roll`", gm, f"/roll {inputs.check()} who:Ghoul")
    await watch("A horde: `/attack` by all", gm, "/attack Wight with:Brawl(Hands) who:Ghoul")
    await watch("A horde: `/attack` on all", gm, "/attack Ghoul with:Brawl(Hands) area who:Wight")
    await watch("A horde: `/damage` with a save", gm, "/damage Ghoul amount:2d6 save:reflex dc2")
    await watch("A horde: `/effect add`", gm, "/effect add dizzy who:Ghoul points:2")
    first = await watch("A horde: `/damage`", gm, "/damage Ghoul amount:2d6")
    await rig.do(gm, *["/damage Ghoul amount:1"] * limits.LATER_CHANGES)
    await watch.during(f"A horde: Undo past {limits.LATER_CHANGES} later blows", _undo(gm, first))
    await watch("A horde: `/undo`", gm, "/undo")
    await watch("A horde: `/log`", gm, "/log")
    await watch("A horde: `/rest`", gm, "/rest 8h who:Ghoul")
    await watch("A horde: `/fight end`", gm, "/fight end")


async def _bestiary(watch, gm, folder):
    (path := folder / "bestiary.txt").write_text(
        inputs.bestiary(limits.ENTRIES, lambda: inputs.large_stats(7))
    )
    size = f"{limits.ENTRIES:,} entries, {path.stat().st_size / 1e6:.1f} MB"
    await watch(f"{size}: `/npc import`", gm, f"/npc import file:{path}")
    await watch("A full bestiary: `/npc list`", gm, "/npc list")
    await watch("A full bestiary: `/npc export`", gm, "/npc export")
    await watch.during("A full bestiary: autocomplete", rig.round_trip(gm.complete("/npc show ka")))
    await watch("A full bestiary: `/undo` of the import", gm, "/undo")


async def _history(watch, ann):
    await watch(f"{limits.EXPORT_ROWS:,} rows: `/log export:csv`", ann, "/log export:csv")
    await watch(f"{limits.EXPORT_ROWS:,} rows: `/privacy export`", ann, "/privacy export")


async def holds():
    async with rig.launching() as launcher:
        discord = launcher.stand_in
        veteran = discord.player("Eve")
        async with launcher.serve() as bot:
            await rig.do(veteran, inputs.new_sheet("Ilsa"), *(f"/roll {inputs.check()}" for _ in range(50)))
            await bot.stop()
        multiply_journal(launcher.database, limits.EXPORT_ROWS + 1000)
        async with launcher.serve() as bot:
            await until(lambda: "Ready" in bot.log)
            watch = _Watch(discord)
            for scene in (_first_uses, _dice, _sheets, _horde, _bestiary):
                await scene(watch, discord.player("Gil"), launcher.folder)
            await _history(watch, veteran)
    longest = max(watch.readings, key=watch.readings.get)
    over = sum(wait > _NOTICED_SECONDS for wait in watch.readings.values())
    return [
        Row(
            f"The longest hold on the event loop, of {len(watch.readings)} heavy inputs",
            f"{ms(watch.readings[longest])} ({longest}); {over} over {ms(_NOTICED_SECONDS)}",
            "",
            None,
        )
    ]
