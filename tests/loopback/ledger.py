"""Load whose every change can be counted, to show that none is lost or applied twice."""

import asyncio
import random

from bot.app import APP
from bot.engine.request import Person, Place, Request
from bot.engine.table import Table
from tests.loopback import wire
from tests.loopback.waiting import until
from tests.store.sql import query

FULL_HP = 100_000
NEW_SHEET = f"/sheet new Ox game:soterion stats:Health 10, hp {FULL_HP}"
WOUND = "/damage Ox amount:1"
WOUNDED = "Ox takes 1 damage"
_DEFERRED = "Done. It is posted below"


async def wounds_on_disk(database, players):
    """How many times each player's Ox has been wounded."""
    async with Table.open(APP, database) as table:
        return [FULL_HP - await _hp(table, player) for player in players]


async def _hp(table, player):
    request = Request(
        id=int(wire.snowflake()),
        person=Person(player.user["id"], player.user["username"]),
        place=Place(player.channel.server, player.channel.id),
        command="sheet show",
    )
    return (await table.handle(request)).result["hp"]


class Ledger:
    """Players who each wound their own character, one command after another. Half have only a user install."""

    def __init__(self, launcher, players):
        self._launcher = launcher
        discord = launcher.stand_in
        channels = [discord.channels.create(has_bot=number % 2 == 0) for number in range(players)]
        self.players = [discord.player("Ann", channel) for channel in channels]
        self.sent = []

    @property
    def acknowledged(self):
        """One that was deferred says only that its result follows."""
        replied = (each for each in self.sent if each.original)
        return [each for each in replied if WOUNDED in each.original.text or _DEFERRED in each.original.text]

    async def make_sheets(self):
        await asyncio.gather(*(player.do(NEW_SHEET) for player in self.players))

    async def interrupt_play(self, interruption):
        """Await the interruption at a random moment of play."""
        begun = len(self.sent)
        playing = [asyncio.create_task(self._play(player)) for player in self.players]
        try:
            await until(lambda: len(self.sent) > begun + 2 * len(self.players))
            await asyncio.sleep(random.uniform(0, 0.3))
            return await interruption()
        finally:
            for task in playing:
                task.cancel()

    async def _play(self, player):
        for _ in range(500):
            self.sent.append(interaction := await player.send(WOUND))
            await interaction.answer()

    async def audit(self):
        """Asserts that the file is sound and each sheet matches the journal. Gives the ids that were saved."""
        database = self._launcher.database
        assert query(database, "PRAGMA integrity_check") == ["ok"]
        saved = set(map(str, query(database, "SELECT interaction FROM journal WHERE command = 'damage'")))
        assert await wounds_on_disk(database, self.players) == [
            sum(each.id in saved for each in self.sent if each.channel is player.channel)
            for player in self.players
        ]
        return saved

    async def kill_repeatedly(self, kills):
        """Gives the acknowledged changes that were ever found missing."""
        lost = set()
        for kill in range(kills + 1):
            # The audit follows the restart, so that the bot itself is what recovers the file.
            async with self._launcher.serve() as bot:
                if kill == 0:
                    await self.make_sheets()
                saved = await self.audit()
                lost |= {each.id for each in self.acknowledged} - saved
                if kill < kills:
                    await self.interrupt_play(bot.kill)
        return lost
