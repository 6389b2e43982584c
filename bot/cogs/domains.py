"""One cog for each game and feature. A cog only puts that domain's actions on Discord."""

from collections.abc import Iterable

from discord import app_commands
from discord.ext import commands

from bot.cogs import slash
from bot.cogs.relay import Relay
from bot.engine.actions import Action


class Domain(commands.Cog):
    def __init__(
        self, name: str, actions: Iterable[type[Action]], tree: app_commands.CommandTree, relay: Relay
    ) -> None:
        self.__cog_name__ = name
        self._actions = actions
        self._tree = tree
        self._relay = relay

    async def cog_load(self) -> None:
        for action in self._actions:
            slash.add(self._tree, self._relay, action)
