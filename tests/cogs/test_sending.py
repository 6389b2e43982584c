from types import SimpleNamespace

import aiohttp
import discord

from bot.cogs import renderer, sender
from bot.engine.replies.messages import File


def test_a_network_error_is_logged_without_its_address():
    assert sender.reason(aiohttp.InvalidURL("/webhooks/1/interaction-token")) == "InvalidURL"


def test_a_refusal_from_discord_is_logged_by_status_and_code():
    response = SimpleNamespace(status=403, reason="Forbidden")
    error = discord.Forbidden(response, {"code": 50001, "message": "Missing Access"})
    assert sender.reason(error) == "403, code 50001"


def test_a_sent_upload_lets_go_of_its_content_at_once():
    upload = renderer.as_upload(File("rolls.csv", b"1,2"))
    upload.close()
    assert upload.fp.closed
