"""The cogs. Each passes one kind of interaction to the relay, and holds no handler of its own."""

from collections.abc import Iterable
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import boxes, components, greeting, slash
from bot.cogs.relay import Relay
from bot.engine.actions import Action
from bot.text import Text

_MESSAGE_COMMANDS = {"undo message": Text("button.undo"), "details": Text("discord.details")}
_NO_INTERACTION = "0"


class Domain(commands.Cog):
    """Puts the actions of one game or feature on Discord as slash commands."""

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


class Buttons(commands.Cog):
    """Presses, picks and filled-in boxes. Their ids lead to the journal, so no view is kept in memory."""

    def __init__(self, relay: Relay) -> None:
        self._relay = relay

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        if data.get("custom_id") == greeting.START:
            await self._relay.relay(interaction, command="help")
        elif interaction.type is discord.InteractionType.component:
            values = data.get("values", ())
            if all(map(str.isdecimal, values)):
                await self._relay.relay(interaction, button=data["custom_id"], picks=tuple(map(int, values)))
            else:
                # In a menu of buttons, an entry's value is its button's id.
                await self._relay.relay(interaction, button=values[0])
        elif interaction.type is discord.InteractionType.modal_submit:
            answers, upload = boxes.answers(data), boxes.attachment(interaction)
            await self._relay.relay(interaction, button=data["custom_id"], answers=answers, upload=upload)


class MessageCommands(commands.Cog):
    """Undo and Details, on the menu of any of the bot's messages."""

    def __init__(self, tree: app_commands.CommandTree, relay: Relay) -> None:
        self._tree = tree
        self._relay = relay

    async def cog_load(self) -> None:
        for command, name in _MESSAGE_COMMANDS.items():
            self._add(command, name)

    def _add(self, command: str, name: Text) -> None:
        async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
            is_ours = message.author == interaction.client.user
            reply = _interaction_of(message) if is_ours else _NO_INTERACTION
            await self._relay.relay(interaction, command=command, options={"reply": reply})

        self._tree.add_command(app_commands.ContextMenu(name=slash.translatable(name), callback=callback))


def _interaction_of(message: discord.Message) -> str:
    """Return the id of the interaction that last drew a message, which its controls' ids begin with."""
    for control_id in components.control_ids(components.of_message(message)):
        return control_id.partition(":")[0]
    # A message with no controls can only be a direct reply.
    return str(message.interaction_metadata.id) if message.interaction_metadata else _NO_INTERACTION
