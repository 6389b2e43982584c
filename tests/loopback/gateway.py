"""The gateway: shards, sessions, and the replay of missed events on resuming."""

import asyncio
from collections import deque
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from tests.loopback import wire

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_REPLAYABLE = 1000


class _Session:
    def __init__(self, socket, transport):
        self.socket, self.transport = socket, transport
        self.sequence = 0
        self.events = deque(maxlen=_REPLAYABLE)

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = msgspec.json.encode({"op": _DISPATCH, "t": event, "s": self.sequence, "d": data}).decode()
        self.events.append((self.sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                # A text frame skips discord.py's decompressor.
                await self.socket.send_str(frame)

    async def resume(self, socket, transport, last_seen):
        while missed := [event for event in self.events if event[0] > last_seen]:
            for last_seen, frame in missed:  # noqa: B007
                await socket.send_str(frame)
        self.socket, self.transport = socket, transport
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self):
        self.shards = 1
        self.logins_left = 1000
        self.logins_reset_ms = 0
        self.servers = []
        """The ids of those that the bot is a member of. Each is listed as down, as at any login."""
        self.identifies = []
        self.resumes = 0
        self._sessions = {}
        self._pong = asyncio.Event()

    def routes(self):
        return [web.get("/gateway", self._connect), web.get(f"{wire.API}/gateway/bot", self._directions)]

    async def dispatch(self, event, data, server=None):
        await self._sessions[self._shard_of(server)].dispatch(event, data)

    async def join(self, server):
        if server not in self.servers:
            self.servers.append(server)
            await self.dispatch("GUILD_CREATE", {"id": server, "name": "club"}, server)

    async def ping(self):
        """Returns once the bot's event loop has had a moment to answer."""
        self._pong.clear()
        await self._sessions[0].socket.ping()
        await self._pong.wait()

    async def lose_session(self, server):
        """The shard of this server has to log in afresh, and its missed events are gone."""
        await self._sessions[self._shard_of(server)].socket.send_json({"op": _INVALID_SESSION, "d": False})

    async def close(self, code):
        for session in self._sessions.values():
            socket, session.socket = session.socket, None
            # Only the frame. `close` would hang up before the bot answers, and it would see a broken line instead.
            await socket.send_frame(code.to_bytes(2), WSMsgType.CLOSE)

    def cut(self):
        """As a broken network does, with no closing frame."""
        for session in self._sessions.values():
            session.socket = None
            session.transport.abort()

    def _shard_of(self, server):
        return (int(server or 0) >> 22) % self.shards

    async def _directions(self, request):
        limit = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": self.logins_reset_ms,
            "max_concurrency": 1,
        }
        return wire.respond(
            {"url": f"ws://{request.host}/gateway", "shards": self.shards, "session_start_limit": limit}
        )

    async def _connect(self, request):
        socket = web.WebSocketResponse(compress=False, autoping=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        with suppress(ConnectionError):
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(request, socket, frame.json())
                elif frame.type is WSMsgType.PONG:
                    self._pong.set()
        return socket

    async def _receive(self, request, socket, packet):
        data = packet["d"]
        if packet["op"] == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif packet["op"] == _IDENTIFY:
            await self._identify(request, socket, data)
        elif packet["op"] == _RESUME:
            await self._sessions[int(data["session_id"])].resume(socket, request.transport, data["seq"])
            self.resumes += 1

    async def _identify(self, request, socket, data):
        shard, _ = data.get("shard", (0, 1))
        session = self._sessions[shard] = _Session(socket, request.transport)
        ready = {
            "v": 10,
            "user": wire.BOT,
            "guilds": [
                {"id": each, "unavailable": True} for each in self.servers if self._shard_of(each) == shard
            ],
            "session_id": str(shard),
            "shard": [shard, self.shards],
            "resume_gateway_url": f"ws://{request.host}/gateway",
            "application": {"id": wire.APPLICATION, "flags": 0},
        }
        await session.dispatch("READY", ready)
        self.identifies.append(data)
