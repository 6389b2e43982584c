"""Ids, bodies and errors, as Discord puts them on the wire."""

import itertools
import time
from email.utils import formatdate

import msgspec
from aiohttp import web

API = "/api/v10"
APPLICATION = "100"
TOKEN = "only.for.the-stand-in"
TIMESTAMP = "2026-01-01T00:00:00+00:00"

_DISCORD_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()

clock_ahead = 0
"""Seconds by which Discord's clock is ahead of the host's."""


class Rejection(Exception):
    """An error answer, with one of Discord's JSON error codes."""

    def __init__(self, status, code=0, message="Rejected by the stand-in", retry_after=0.1, field=None):
        super().__init__(message)
        self.status, self.code, self.retry_after = status, code, retry_after
        self.field = field

    def response(self):
        body = {"code": self.code, "message": str(self)}
        if self.field:
            body["errors"] = {self.field: {"_errors": [{"code": "INVALID", "message": "Not allowed here"}]}}
        if self.status == 429:
            # Without Via, discord.py takes a 429 for a ban by Cloudflare.
            return respond(
                body | {"retry_after": self.retry_after, "global": False}, 429, {"Via": "1.1 stand-in"}
            )
        return respond(body, self.status)


def now():
    return time.time() + clock_ahead


def snowflake():
    return str((int(now() * 1000) - _DISCORD_EPOCH_MS) << 22 | next(_serial) % (1 << 22))


def user(user_id, name):
    return {"id": user_id, "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "bot") | {"bot": True}


def respond(body, status=200, headers=None):
    # discord.py only parses JSON when no charset follows the type.
    headers = {"Content-Type": "application/json", "Date": formatdate(now(), usegmt=True), **(headers or {})}
    return web.Response(body=msgspec.json.encode(body), status=status, headers=headers)


async def read(request):
    """The JSON body, and any uploaded files by name."""
    if not request.content_type.startswith("multipart/"):
        return msgspec.json.decode(await request.read()), {}
    body, files = None, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = msgspec.json.decode(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files
