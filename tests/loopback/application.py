"""Logging in, and the registered commands."""

from aiohttp import web

from tests.loopback import wire
from tests.support.discord_limits import check_commands


class Application:
    def __init__(self):
        self.commands = []
        self.syncs = 0

    def routes(self):
        return [
            web.get(f"{wire.API}/users/@me", self._bot),
            web.get(f"{wire.API}/oauth2/applications/@me", self._details),
            web.get(f"{wire.API}/applications/{wire.APPLICATION}/commands", self._list),
            web.put(f"{wire.API}/applications/{wire.APPLICATION}/commands", self._sync),
        ]

    async def _bot(self, request):
        return wire.respond(wire.BOT)

    async def _details(self, request):
        names = {"id": wire.APPLICATION, "name": "bot", "description": "", "icon": None, "verify_key": ""}
        access = {"bot_public": True, "bot_require_code_grant": False, "owner": wire.user("1", "host")}
        return wire.respond(names | access)

    async def _list(self, request):
        return wire.respond(self.commands)

    async def _sync(self, request):
        declared, _ = await wire.read(request)
        check_commands(declared)
        self.syncs += 1
        # A message command is declared with no description, and comes back with an empty one.
        filled_in = {"application_id": wire.APPLICATION, "description": ""}
        self.commands = [filled_in | command | {"id": wire.snowflake()} for command in declared]
        return wire.respond(self.commands)
