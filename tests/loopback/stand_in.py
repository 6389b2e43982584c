"""A stand-in for Discord on 127.0.0.1, for what needs a real bot process."""

import asyncio
import time
import traceback

from aiohttp import web

from tests.loopback import wire
from tests.loopback.application import Application
from tests.loopback.channels import FILE_LIMIT, Channels
from tests.loopback.faults import Fault
from tests.loopback.gateway import Gateway
from tests.loopback.interactions import Interactions
from tests.loopback.player import Player
from tests.loopback.rate_limits import RateLimits
from tests.loopback.wire import Rejection

DISCORDS_DEADLINE = 3
_NEED_THE_TOKEN = tuple(
    f"{wire.API}/{each}/" for each in ("users", "oauth2", "applications", "gateway", "channels")
)


class StandIn:
    """Leaving it fails if any payload broke Discord's limits, or any request had no route."""

    def __init__(self, deadline=DISCORDS_DEADLINE):
        self.application = Application()
        self.gateway = Gateway()
        self.channels = Channels()
        self.interactions = Interactions(deadline)
        self.rate_limits = RateLimits()
        self.attachments = {}
        self.requests = []
        """Each as "METHOD path"."""
        self.one_way_seconds = 0
        """How long a request takes to arrive, and its answer to get back."""
        self.last_arrival = 0
        self._faults = []
        self._violations = []

    async def __aenter__(self):
        app = web.Application(middlewares=[self._travel, self._handle], client_max_size=2 * FILE_LIMIT)
        for part in (self.application, self.gateway, self.channels, self.interactions):
            app.add_routes(part.routes())
        app.add_routes([web.get("/attachments/{id}", self._attachment)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self._violations, "\n".join(self._violations)

    def player(self, name, channel=None):
        """A new user, by default alone in a new server."""
        return Player(self, wire.user(wire.snowflake(), name), channel or self.channels.create())

    def fail(self, route, status=None, **details):
        self._faults.append(fault := Fault(route, status, **details))
        return fault

    async def _attachment(self, request):
        return web.Response(body=self.attachments[request.match_info["id"]])

    @web.middleware
    async def _travel(self, request, handler):
        if not self.one_way_seconds:
            return await handler(request)
        await asyncio.sleep(self.one_way_seconds)
        self.last_arrival = time.perf_counter()
        response = await handler(request)
        await asyncio.sleep(self.one_way_seconds)
        return response

    @web.middleware
    async def _handle(self, request, handler):
        self.requests.append(line := f"{request.method} {request.path}")
        try:
            if (
                request.path.startswith(_NEED_THE_TOKEN)
                and request.headers.get("Authorization") != f"Bot {wire.TOKEN}"
            ):
                raise Rejection(401, 0, "401: Unauthorized")
            fault = next((each for each in self._faults if each.applies_to(line)), None)
            headers = self.rate_limits.spend(request)
            response = await (fault.strike(request, handler) if fault else handler(request))
            if headers:
                response.headers.update(headers)
            return response
        except Rejection as rejection:
            return rejection.response()
        except ConnectionError:
            return Rejection(400, 0, "The bot was killed part-way through").response()
        except Exception:  # noqa: BLE001 - reported on leaving
            self._violations.append(f"{line}\n{traceback.format_exc()}")
            return Rejection(400, 50035, "Invalid Form Body").response()
