"""Presses, picks and filled-in boxes. Their ids lead to the journal, so they outlive restarts with no view in memory."""

from typing import Any, cast

import discord
from discord.ext import commands

from bot.cogs import boxes, greeting
from bot.cogs.relay import Relay


class Buttons(commands.Cog):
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
