"""Stands in for discord.py's transports, so that a test can see each request and choose how it ends."""

import asyncio
from collections import defaultdict
from itertools import count
from types import SimpleNamespace
from typing import NamedTuple

import aiohttp
import discord
import msgspec

from tests.support.discord_limits import check_message, text_in, walk

SERVER, HERE, USER = 3, 7, 5
PRIVATE = discord.MessageFlags.ephemeral.flag
LAID_OUT = discord.MessageFlags.components_v2.flag


def refused(status, code=0, message=""):
    kinds = {403: discord.Forbidden, 404: discord.NotFound}
    kind = discord.DiscordServerError if status >= 500 else kinds.get(status, discord.HTTPException)
    return kind(SimpleNamespace(status=status, reason=""), {"code": code, "message": message})


def never_connected():
    return aiohttp.ClientConnectorError(SimpleNamespace(host="discord", port=443, ssl=True), OSError())


async def settle():
    """Let every task go as far as it can."""
    for _ in range(10):
        await asyncio.sleep(0)


class Thread(discord.Thread):
    def __init__(self, *, private=False, archived=False):
        self.id, self.parent_id, self.archived = HERE, 6, archived
        self._type = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread


def shown(fields, number=50):
    """The message that Discord would make of these fields, as it comes with a tap."""
    return SimpleNamespace(
        id=number,
        edited_at=None,
        channel=SimpleNamespace(id=HERE),
        flags=discord.MessageFlags._from_value(fields["flags"]),
        components=[SimpleNamespace(to_dict=each.copy) for each in fields["components"]],
    )


class Request(NamedTuple):
    way: str
    fields: dict
    message: str = ""
    """The message that an edit is for."""
    file: bytes | None = None
    token: str = ""
    """The interaction's token that an edit is made with."""

    @property
    def text(self):
        return self.fields.get("content") or text_in(self.fields.get("components"))

    @property
    def labels(self):
        return [each["label"] for each in walk(self.fields.get("components")) if "label" in each]

    @property
    def is_private(self):
        return bool(self.fields["flags"] & PRIVATE)


class Wire:
    """The ways are `respond`, `in place`, `defer`, `follow up`, `edit reply`, `post` and `edit post`."""

    def __init__(self):
        self.requests = []
        self.waits = []
        """The seconds between tries, which don't really pass."""
        self.hides_replies = False
        self.guild = SimpleNamespace(get_thread=lambda _: None)
        self.client = SimpleNamespace(
            http=self, get_guild=lambda number: self.guild if number == SERVER else None
        )
        self.proxy = None
        self._failures = defaultdict(list)
        self._gates = {}
        self._interactions, self._messages = count(1), count(100)

    def interaction(self, **fields):
        """A command in a server's channel, where the bot may do anything."""
        usual = {
            "id": next(self._interactions),
            "type": discord.InteractionType.application_command,
            "data": {},
            "token": "token",
            "application_id": 1,
            "client": self.client,
            "_session": None,
            "guild_id": SERVER,
            "channel_id": HERE,
            "channel": SimpleNamespace(last_message_id=None),
            "message": None,
            "user": SimpleNamespace(id=USER, display_name="Ann"),
            "locale": discord.Locale.american_english,
            "permissions": discord.Permissions(),
            "app_permissions": discord.Permissions.all(),
            "filesize_limit": 1000,
            "is_expired": lambda: False,
            "response": self,
        }
        return SimpleNamespace(**usual | fields)

    def tap(self, message, **fields):
        return self.interaction(type=discord.InteractionType.component, message=message, **fields)

    def fail(self, way, *errors):
        """Make the next requests of one way fail."""
        self._failures[way] += errors

    def hold(self, way):
        """Keep requests of one way unanswered until the event is set."""
        return self._gates.setdefault(way, asyncio.Event())

    @property
    def ways(self):
        return [each.way for each in self.requests]

    def sent(self, way):
        return [each for each in self.requests if each.way == way]

    async def sleep(self, seconds):
        self.waits.append(seconds)

    async def defer(self, *, ephemeral, thinking):
        assert thinking
        await self._take("defer", {"flags": PRIVATE * ephemeral})

    async def request(self, route, session, *, proxy, params, payload=None, multipart=None, files=None):
        payload, file = _opened(payload, multipart)
        if route.method == "PATCH":
            return await self._take(
                "edit reply", payload, route.url.rpartition("/")[2], token=route.webhook_token
            )
        if not route.url.endswith("/callback"):
            message = await self._take("follow up", payload, file=file)
            return message if params else None
        is_edit = payload["type"] == discord.InteractionResponseType.message_update.value
        message = await self._take("in place" if is_edit else "respond", payload["data"], file=file)
        return {"resource": {"message": message}} if params else None

    async def send_message(self, channel, *, params):
        fields, file = _opened(params.payload, params.multipart)
        return await self._take("post", fields | {"channel": channel}, file=file)

    async def edit_message(self, channel, message, *, params):
        await self._take("edit post", params.payload | {"channel": channel}, str(message))

    async def _take(self, way, fields, message="", file=None, token=""):
        check_message(fields)
        self.requests.append(Request(way, fields, message, file, token))
        if way in self._gates:
            await self._gates[way].wait()
        if self._failures[way]:
            raise self._failures[way].pop(0)
        number = message or str(next(self._messages))
        return {"id": number, "flags": fields["flags"] | PRIVATE * self.hides_replies}


def _opened(payload, multipart):
    if multipart is None:
        return payload, None
    fields, file = multipart
    return msgspec.json.decode(fields["value"]), file["value"].read()
