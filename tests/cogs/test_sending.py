from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import aiohttp
import discord
import pytest

from bot.cogs import routes, sender
from bot.engine.replies.messages import File, Message


def test_a_network_error_is_logged_without_its_address():
    assert sender.reason(aiohttp.InvalidURL("/webhooks/1/interaction-token")) == "InvalidURL"


def test_a_refusal_from_discord_is_logged_by_status_and_code():
    response = SimpleNamespace(status=403, reason="Forbidden")
    error = discord.Forbidden(response, {"code": 50001, "message": "Missing Access"})
    assert sender.reason(error) == "403, code 50001"


def test_a_sent_upload_lets_go_of_its_content_at_once():
    with routes._form({}, File("rolls.csv", b"1,2")) as form:
        (upload,) = form.files
        assert upload.fp.read() == b"1,2"
    assert upload.fp.closed


@pytest.mark.parametrize(("in_channel", "in_threads"), [(True, False), (False, True)])
@pytest.mark.parametrize("kind", [discord.Thread, discord.TextChannel])
async def test_a_thread_and_a_channel_each_go_by_their_own_permission(
    monkeypatch, kind, in_channel, in_threads
):
    monkeypatch.setattr(sender, "to_channel", AsyncMock(return_value="posted"))
    monkeypatch.setattr(sender, "follow_up", AsyncMock(return_value="followed up"))
    allowed = discord.Permissions(
        view_channel=True, send_messages=in_channel, send_messages_in_threads=in_threads
    )
    interaction = MagicMock(channel=MagicMock(spec=kind, is_private=lambda: False), app_permissions=allowed)
    may_post = in_threads if kind is discord.Thread else in_channel
    assert await sender.post(interaction, Message(["a turn"])) == ("posted" if may_post else "followed up")
