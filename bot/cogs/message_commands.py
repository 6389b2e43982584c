"""Undo and Details, on the menu of any of the bot's messages."""

from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.relay import Relay
from bot.cogs.translator import translatable
from bot.text import Text

_COMMANDS = {"undo message": Text("button.undo"), "details": Text("discord.details")}


def _ids(components: Iterable[Any]) -> Iterator[str]:
    for each in components:
        yield from _ids(getattr(each, "children", ()))
        yield from filter(None, [getattr(each, "custom_id", None)])


def _interaction_of(message: discord.Message) -> str:
    """Return the id of the interaction that last drew a message, which its controls' ids begin with."""
    for control_id in _ids(message.components):
        return control_id.partition(":")[0]
    # A message with no controls can only be a direct reply.
    return str(message.interaction_metadata.id) if message.interaction_metadata else "0"


class MessageCommands(commands.Cog):
    def __init__(self, tree: app_commands.CommandTree, relay: Relay) -> None:
        self._tree = tree
        self._relay = relay

    async def cog_load(self) -> None:
        for command, name in _COMMANDS.items():
            self._add(command, name)

    def _add(self, command: str, name: Text) -> None:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            is_ours = message.author == interaction.client.user
            reply = _interaction_of(message) if is_ours else "0"
            await self._relay.relay(interaction, command=command, options={"reply": reply})

        self._tree.add_command(app_commands.ContextMenu(name=translatable(name), callback=callback))
