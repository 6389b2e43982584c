"""Channels, their messages, and the routes that send, edit, delete and pin them."""

import copy
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from aiohttp import web

from tests.loopback import wire
from tests.loopback.wire import Rejection
from tests.support.discord_limits import (
    BUTTON,
    COMPONENTS_V2,
    CONTAINER,
    FILE,
    MENU,
    THUMBNAIL,
    check_message,
    text_in,
    walk,
)

EPHEMERAL = 64
FILE_LIMIT = 10 << 20


@dataclass(eq=False)
class Message:
    channel: "Channel"
    payload: dict
    files: dict
    private: bool = False
    pinned: bool = False
    id: str = field(default_factory=wire.snowflake)
    author: dict = field(default_factory=lambda: wire.BOT, repr=False)
    picked: dict = field(default_factory=dict)
    """What each user's client still shows as picked in each menu. Only an edit clears it."""

    @property
    def text(self):
        return self.payload.get("content") or text_in(self.payload.get("components"))

    @property
    def colour(self):
        containers = (each for each in self.payload.get("components") or () if each["type"] == CONTAINER)
        return next((each["accent_color"] for each in containers), None)

    @property
    def buttons(self):
        """Their ids, by label."""
        every = walk(self.payload.get("components"))
        return {each["label"]: each["custom_id"] for each in every if each["type"] == BUTTON}

    @property
    def menus(self):
        return [each for each in walk(self.payload.get("components")) if each["type"] == MENU]

    @property
    def picture(self):
        """The thumbnail's address, or None once its signature has expired."""
        (address,) = (
            each["media"]["url"] for each in walk(self.payload["components"]) if each["type"] == THUMBNAIL
        )
        expiry = parse_qs(urlsplit(address).query).get("ex")
        return None if expiry and int(expiry[0], 16) < wire.now() else address

    def edit(self, payload, files):
        _check(self.payload | payload, files)
        self.channel.moderate(payload, self.private)
        self.picked.clear()
        self.payload, self.files = self.payload | payload, self.files | files

    def json(self):
        return {
            "id": self.id,
            "channel_id": self.channel.id,
            "author": self.author,
            "type": 0,
            "content": self.payload.get("content") or "",
            "embeds": self.payload.get("embeds") or [],
            "components": self._components(),
            "flags": EPHEMERAL * self.private | self.payload.get("flags", 0) & COMPONENTS_V2,
            "attachments": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": self.pinned,
            "tts": False,
            "timestamp": wire.TIMESTAMP,
            "edited_timestamp": None,
        }

    def _components(self):
        """As Discord hands them back, with an address in place of each file's name."""
        components = self.payload.get("components") or []
        if self.files:
            components = copy.deepcopy(components)
            for file in (each["file"] for each in walk(components) if each["type"] == FILE):
                file["url"] = (
                    file["url"].replace("attachment://", "https://cdn.invalid/attachments/") + "?ex=0"
                )
        return components


def _check(payload, files):
    check_message(payload)
    assert payload.get("content") or not payload.get("components") or payload["flags"] & COMPONENTS_V2
    assert sum(map(len, files.values())) <= FILE_LIMIT


@dataclass(eq=False)
class Channel:
    server: str | None
    """None for a direct message."""
    parent: "Channel | None" = None
    has_bot: bool = True
    """False where the bot is not a member."""
    server_install: bool = False
    """The server has the commands, even if it has no bot user."""
    external_apps: bool = True
    """Without this permission, every reply of a user install is private."""
    omitted: tuple = ()
    """Fields that its payload lacks."""
    pin_notices: int = 0
    """System messages, one for each pin."""
    archived: bool = False
    private: bool = False
    """Of a thread. The bot has the parent's permissions in it, but no access until it is invited."""
    invited: bool = False
    blocked_word: str | None = None
    """AutoMod rejects any public message that holds it."""
    notifications: list = field(default_factory=list, repr=False)
    """Each ping: the user's id, and what their lock screen shows."""
    id: str = field(default_factory=wire.snowflake)
    messages: dict = field(default_factory=dict, repr=False)

    @property
    def installed(self):
        return self.has_bot or self.server_install

    @property
    def public(self):
        return [message for message in self.messages.values() if not message.private]

    def showing(self, text):
        return [message for message in self.public if text in message.text]

    def add(self, payload, files):
        _check(payload, files)
        if payload.get("enforce_nonce"):
            for earlier in self.messages.values():
                if earlier.payload.get("nonce") == payload["nonce"]:
                    return earlier
        private = bool(payload.get("flags", 0) & EPHEMERAL) or not (self.installed or self.external_apps)
        message = Message(self, payload, files, private)
        self.moderate(payload, private)
        self.messages[message.id] = message
        self.archived &= message.private
        if not private:
            self._notify(message)
        return message

    def moderate(self, payload, private):
        text = payload.get("content") or text_in(payload.get("components"))
        if self.blocked_word and self.blocked_word in text and not private:
            raise Rejection(400, 200000, "Message was blocked by automatic moderation")

    def _notify(self, message):
        """Only a new message pings, and a lock screen shows nothing but its `content`."""
        allowed = [str(user) for user in (message.payload.get("allowed_mentions") or {}).get("users", ())]
        for user in re.findall("<@([0-9]+)>", message.text):
            if user in allowed:
                self.notifications.append((user, message.payload.get("content") or ""))

    def json(self):
        latest = next((each.id for each in reversed(self.messages.values()) if not each.private), None)
        fields = self._fields() | {"last_message_id": latest}
        return {name: value for name, value in fields.items() if name not in self.omitted}

    def _fields(self):
        if self.server is None:
            return {"id": self.id, "type": 1, "recipients": []}
        common = {"id": self.id, "guild_id": self.server, "name": "table"}
        if self.parent is None:
            return common | {"type": 0, "position": 0}
        state = {"archived": self.archived, "auto_archive_duration": 60, "archive_timestamp": wire.TIMESTAMP}
        counts = {"message_count": 0, "member_count": 1}
        return (
            common
            | counts
            | {
                "type": 12 if self.private else 11,
                "parent_id": self.parent.id,
                "owner_id": "1",
                "thread_metadata": state,
            }
        )


class Channels:
    def __init__(self):
        self._channels = {}

    def create(self, server=None, **traits):
        """In a server of its own, unless one is given."""
        return self._keep(Channel(server or wire.snowflake(), **traits))

    def thread(self, parent, **traits):
        return self._keep(Channel(parent.server, parent, parent.has_bot, **traits))

    def direct(self):
        return self._keep(Channel(None))

    def routes(self):
        messages = f"{wire.API}/channels/{{channel}}/messages"
        return [
            web.post(messages, self._send),
            web.patch(messages + "/{message}", self._edit),
            web.delete(messages + "/{message}", self._delete),
            web.put(messages + "/pins/{message}", self._pin),
            web.delete(messages + "/pins/{message}", self._pin),
        ]

    def _keep(self, channel):
        self._channels[channel.id] = channel
        return channel

    def _channel(self, request):
        channel = self._channels[request.match_info["channel"]]
        if not channel.has_bot or (channel.private and not channel.invited):
            raise Rejection(403, 50001, "Missing Access")
        return channel

    def _message(self, request):
        channel = self._channel(request)
        message = channel.messages.get(request.match_info["message"])
        if message is None or message.private:
            raise Rejection(404, 10008, "Unknown Message")
        if channel.archived:
            raise Rejection(400, 50083, "Thread is archived")
        return message

    async def _send(self, request):
        return wire.respond(self._channel(request).add(*await wire.read(request)).json())

    async def _edit(self, request):
        message = self._message(request)
        message.edit(*await wire.read(request))
        return wire.respond(message.json())

    async def _delete(self, request):
        message = self._message(request)
        del message.channel.messages[message.id]
        return web.Response(status=204)

    async def _pin(self, request):
        message, pinning = self._message(request), request.method == "PUT"
        message.channel.pin_notices += pinning and not message.pinned
        message.pinned = pinning
        return web.Response(status=204)
