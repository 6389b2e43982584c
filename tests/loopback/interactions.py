"""Interactions, and the routes that answer them: the first response, its edits, and follow-ups."""

import asyncio
import time
from dataclasses import dataclass, field
from enum import IntEnum

from aiohttp import web

from tests.loopback import wire
from tests.loopback.channels import Channel, Message
from tests.loopback.waiting import PATIENCE, until
from tests.loopback.wire import Rejection
from tests.support.discord_limits import check_choices, check_modal

_FOLLOW_UPS_WITHOUT_THE_BOT = 5


class Response(IntEnum):
    MESSAGE = 4
    DEFERRAL = 5
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


@dataclass(eq=False)
class Interaction:
    payload: dict = field(repr=False)
    channel: Channel
    pressed: Message | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    attempts: int = 0
    response: dict | None = None
    seconds: float | None = None
    """Until the first response."""
    original: Message | None = None
    follow_ups: list = field(default_factory=list)

    @property
    def id(self):
        return self.payload["id"]

    async def answer(self):
        async with asyncio.timeout(PATIENCE):
            await self.answered.wait()
        return self.response

    async def choices(self):
        return [choice["value"] for choice in (await self.answer())["data"]["choices"]]

    async def shown(self):
        """The choices' names, by value. Picking one puts its name in the field."""
        return {choice["value"]: choice["name"] for choice in (await self.answer())["data"]["choices"]}

    async def reply(self):
        """The message that the user ends up with, waiting past a deferral."""
        if (await self.answer())["type"] == Response.DEFERRAL:
            await until(lambda: self.original.text)
        return self.original


class Interactions:
    def __init__(self, deadline):
        self.deadline = deadline
        self._by_token = {}

    def expect(self, interaction):
        self._by_token[interaction.payload["token"]] = interaction

    def routes(self):
        webhook = f"{wire.API}/webhooks/{wire.APPLICATION}/{{token}}"
        return [
            web.post(f"{wire.API}/interactions/{{id}}/{{token}}/callback", self._respond),
            web.get(webhook + "/messages/@original", self._original),
            web.patch(webhook + "/messages/@original", self._edit_original),
            web.patch(webhook + "/messages/{message}", self._edit_other),
            web.post(webhook, self._follow_up),
        ]

    async def _respond(self, request):
        interaction = self._by_token[request.match_info["token"]]
        body, files = await wire.read(request)
        seconds = time.perf_counter() - interaction.sent_at
        interaction.attempts += 1
        if interaction.response:
            raise Rejection(400, 40060, "Interaction has already been acknowledged")
        if seconds > self.deadline:
            raise Rejection(404, 10062, "Unknown interaction")
        _carry_out(interaction, Response(body["type"]), body.get("data", {}), files)
        interaction.response, interaction.seconds = body, seconds
        interaction.answered.set()
        if request.query.get("with_response") not in ("1", "true"):
            return web.Response(status=204)
        result = {"interaction": {"id": interaction.id, "type": interaction.payload["type"]}}
        if message := interaction.original:
            result["interaction"]["response_message_id"] = message.id
            result["interaction"]["response_message_ephemeral"] = message.private
            result["resource"] = {"type": body["type"], "message": message.json()}
        return wire.respond(result)

    def _answered(self, request):
        interaction = self._by_token[request.match_info["token"]]
        if interaction.response is None:
            raise Rejection(404, 10015, "Unknown Webhook")
        return interaction

    async def _original(self, request):
        return wire.respond(self._answered(request).original.json())

    async def _edit_original(self, request):
        interaction = self._answered(request)
        payload, files = await wire.read(request)
        if files and payload.get("components") and interaction.response["type"] == Response.DEFERRAL:
            raise Rejection(400, 50035, "Invalid Form Body", field="attachments")
        interaction.original.edit(payload, files)
        return wire.respond(interaction.original.json())

    async def _edit_other(self, request):
        """A token reaches its own follow-ups, and the message whose control was used."""
        interaction = self._answered(request)
        within_reach = {each.id: each for each in (*interaction.follow_ups, interaction.pressed) if each}
        if (message := within_reach.get(request.match_info["message"])) is None:
            raise Rejection(404, 10008, "Unknown Message")
        message.edit(*await wire.read(request))
        return wire.respond(message.json())

    async def _follow_up(self, request):
        interaction = self._answered(request)
        if not interaction.channel.installed and len(interaction.follow_ups) >= _FOLLOW_UPS_WITHOUT_THE_BOT:
            raise Rejection(400, 40094, "This interaction has hit the maximum number of follow up messages")
        payload, files = await wire.read(request)
        assert not (files and payload.get("components")), "a follow-up can't have both"
        interaction.follow_ups.append(message := interaction.channel.add(payload, files))
        return wire.respond(message.json())


def _carry_out(interaction, response, data, files):
    match response:
        case Response.MESSAGE | Response.DEFERRAL:
            interaction.original = interaction.channel.add(data, files)
        case Response.UPDATE:
            interaction.original = interaction.pressed
            interaction.original.edit(data, files)
        case Response.CHOICES:
            check_choices(data["choices"])
        case Response.MODAL:
            check_modal(data)
