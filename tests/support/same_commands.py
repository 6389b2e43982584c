"""Lets each simulated bot use the slash commands that the first one built and translated.

Doing both again was half of a short test. A bot in its own process still does.
"""

from contextlib import contextmanager
from functools import cache, partial
from types import SimpleNamespace
from unittest import mock

from discord.app_commands import Command

from bot.cogs import slash

_latest_relay = SimpleNamespace()
_build = cache(partial(slash._slash, _latest_relay))
_translate = Command.get_translated_payload
_payloads = {}


def _built(relay, action):
    _latest_relay.relay, _latest_relay.table = relay.relay, relay.table
    return _build(action)


async def _translated(command, tree, translator):
    key = (command, *sorted(translator._languages))
    if key not in _payloads:
        _payloads[key] = await _translate(command, tree, translator)
    return _payloads[key]


@contextmanager
def same_commands():
    """While a bot logs in. The commands then lead to that bot, so only one can play at a time."""
    with (
        mock.patch.object(slash, "_slash", _built),
        mock.patch.object(Command, "get_translated_payload", _translated),
    ):
        yield
