"""Points discord.py at the stand-in before the bot's first line runs, and refuses every other address.

Python loads this through PYTHONPATH, and would only warn if it raised. So a failure ends the process.
"""

import os
import sys


def _install():
    port = int(os.environ["STAND_IN_PORT"])
    # A test's own proxy takes the stand-in's place, so that going around it fails.
    reachable = ("127.0.0.1", int(os.environ.get("STAND_IN_PROXY_PORT", port)))

    def refuse_other_addresses(event, arguments):
        if event in ("socket.connect", "socket.sendto") and arguments[1] != reachable:
            raise RuntimeError(f"The shim refused to reach {arguments[1]!r}")
        if event in ("socket.getaddrinfo", "socket.gethostbyname") and arguments[0] != "127.0.0.1":
            raise RuntimeError(f"The shim refused to look up {arguments[0]!r}")

    sys.addaudithook(refuse_other_addresses)

    # The bot's workers never load discord.py, which would add to their measured time and memory.
    if any(argument.startswith("from multiprocessing.") for argument in sys.orig_argv):
        return

    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    assert Route.BASE, "a release that renames these must not go unnoticed"
    assert DiscordWebSocket.DEFAULT_GATEWAY
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


try:
    _install()
except BaseException as error:  # noqa: BLE001
    print(f"The shim failed: {error!r}", file=sys.stderr, flush=True)
    os._exit(1)
