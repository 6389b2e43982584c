"""An HTTP proxy on 127.0.0.1 that leads to the stand-in, whatever it is asked for."""

import asyncio
from contextlib import suppress


async def _copy(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()
    writer.close()


class Proxy:
    def __init__(self, stand_in):
        self._stand_in = stand_in
        self.heads = []
        """The first request of each connection, without its body."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._forward, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _forward(self, from_bot, to_bot):
        head = await from_bot.readuntil(b"\r\n\r\n")
        self.heads.append(head.decode())
        from_discord, to_discord = await asyncio.open_connection("127.0.0.1", self._stand_in.port)
        to_discord.write(head)
        await asyncio.gather(_copy(from_bot, to_discord), _copy(from_discord, to_bot))
