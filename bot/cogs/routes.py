"""The requests that send and edit messages.

They go through discord.py's transports, which keep to the rate limits, but not through its views and message objects.
Building those for each reply, and again from Discord's echo of it, would add about a tenth to a command's processor time.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import discord
import msgspec
from discord import InteractionResponseType
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import async_context

from bot.engine.replies.messages import File

Fields = dict[str, Any]
"""A message in Discord's JSON."""

ORIGINAL = "@original"
"""Stands for the id of an interaction's first response."""

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_FOLLOW_UPS = "/webhooks/{webhook_id}/{webhook_token}"


class Sent(NamedTuple):
    """A message that Discord has taken."""

    id: int
    is_private: bool


def _sent(message: Any) -> Sent:
    is_private = message.get("flags", 0) & discord.MessageFlags.ephemeral.flag
    return Sent(int(message["id"]), bool(is_private))


@contextmanager
def _form(payload: Fields, file: File) -> Iterator[MultipartParameters]:
    upload = discord.File(io.BytesIO(file.content), file.name)
    parts: list[dict[str, Any]] = [
        {"name": "payload_json", "value": msgspec.json.encode(payload).decode()},
        {
            "name": "files[0]",
            "value": upload.fp,
            "filename": file.name,
            "content_type": "application/octet-stream",
        },
    ]
    try:
        yield MultipartParameters(None, parts, [upload])
    finally:
        # discord.py leaves the stream open and in a cycle, which would hold an export until the next collection.
        upload.close()
        upload.fp.close()


async def _by_token(
    interaction: discord.Interaction,
    route: Route,
    payload: Fields,
    file: File | None = None,
    query: dict[str, int] | None = None,
) -> Any:
    request = async_context.get().request
    session, proxy = interaction._session, interaction.client.http.proxy
    if file is None:
        return await request(route, session, proxy=proxy, params=query, payload=payload)
    with _form(payload, file) as form:
        return await request(
            route, session, proxy=proxy, params=query, multipart=form.multipart, files=form.files
        )


def _callback(interaction: discord.Interaction) -> Route:
    return Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)


async def respond(
    interaction: discord.Interaction, fields: Fields, file: File | None = None, *, echo: bool = False
) -> Sent | None:
    """Answer an interaction with a new message. Discord says what became of it only if asked to `echo`."""
    payload = {"type": InteractionResponseType.channel_message.value, "data": fields}
    query = {"with_response": 1} if echo else None
    answer = await _by_token(interaction, _callback(interaction), payload, file, query)
    return _sent(answer["resource"]["message"]) if echo else None


async def respond_in_place(interaction: discord.Interaction, fields: Fields) -> None:
    """Answer an interaction by editing the message whose control was used."""
    payload = {"type": InteractionResponseType.message_update.value, "data": fields}
    await _by_token(interaction, _callback(interaction), payload)


async def follow_up(interaction: discord.Interaction, fields: Fields, file: File | None = None) -> Sent:
    route = Route("POST", _FOLLOW_UPS, webhook_id=interaction.application_id, webhook_token=interaction.token)
    return _sent(await _by_token(interaction, route, fields, file, {"wait": 1}))


async def edit_reply(interaction: discord.Interaction, message: int | str, fields: Fields) -> None:
    """Edit an interaction's response, one of its follow-ups, or the message whose control was used."""
    path = f"{_FOLLOW_UPS}/messages/{message}"
    route = Route("PATCH", path, webhook_id=interaction.application_id, webhook_token=interaction.token)
    await _by_token(interaction, route, fields)


async def post(client: discord.Client, channel: int, fields: Fields, file: File | None = None) -> Sent:
    if file is None:
        return _sent(await client.http.send_message(channel, params=MultipartParameters(fields, None, None)))
    with _form(fields, file) as form:
        return _sent(await client.http.send_message(channel, params=form))


async def edit_post(client: discord.Client, channel: int, message: int, fields: Fields) -> None:
    await client.http.edit_message(channel, message, params=MultipartParameters(fields, None, None))
