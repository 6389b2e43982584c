"""Starting `eightup serve`, and what it says when it can't."""

import asyncio
import re

import pytest

from tests.loopback import wire
from tests.loopback.launcher import EIGHTUP
from tests.loopback.proxy import Proxy
from tests.loopback.waiting import until
from tests.store.sql import query

NEEDS_THE_HOST = 78


@pytest.mark.usefixtures("punctual")
async def test_from_first_start_to_both_example_rolls(discord, bot, ann):
    assert f"authorize?client_id={wire.APPLICATION}&" in await bot.read_line()
    assert discord.gateway.identifies[0]["intents"] == 1, "servers only, and nothing privileged"

    asking = await ann.do("/roll DEX+Athletics(Climbing) dc4")
    assert asking.private
    rolled = await (await ann.fill(await ann.press(asking, "Fill in"), ["Mei", "4", "3", "Climbing"])).reply()
    assert "DEX 4 + Athletics 3 + Climbing 1 = 8 dice" in rolled.text
    assert "tn 21 − rank 15 = 6" in (await ann.do("/soterion 3d8 tn21 rank15")).text

    typing = await ann.complete("/roll DEX+Athl")
    assert "DEX+Athletics" in await typing.choices()


async def test_commands_are_synced_only_when_discords_differ(discord, launcher):
    for expected in (1, 1):
        async with launcher.serve():
            assert discord.application.syncs == expected
    discord.application.commands.pop()
    async with launcher.serve():
        assert discord.application.syncs == 2


async def test_bare_eightup_serves_with_a_token_from_a_windows_env_file(launcher, ann):
    (launcher.folder / ".env").write_bytes(f'\ufeffDISCORD_TOKEN = "{wire.TOKEN}"\r\n'.encode())
    async with launcher.serve(EIGHTUP, DISCORD_TOKEN=None):
        assert "8" in (await ann.do("/roll 1d1+7")).text


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": None}, "put your bot's token in .env"),
        ({"DISCORD_TOKEN": "some.other.token"}, "Reset Token"),
        ({"DISCORD_TOKEN": "“some.other.token”"}, "curly quotes"),
        ({"EIGHTUP_DB": "notes.txt/eightup.db"}, "a file that you can write"),
        ({"EIGHTUP_DB": "notes.txt"}, "not a database"),
    ],
)
async def test_what_only_the_host_can_mend_gets_one_plain_line(launcher, settings, advice):
    (launcher.folder / "notes.txt").write_text("Not a folder, and not a database either.")
    status, output, log = await launcher.eightup("serve", **settings)
    assert (status, output) == (NEEDS_THE_HOST, "")
    assert len(log.splitlines()) == 1
    assert advice in log
    assert "some.other.token" not in log


async def test_a_refused_sync_is_not_asked_for_again(discord, launcher):
    refusal = discord.fail("PUT .*/commands", 403, code=50001, times=9)
    status, _, log = await launcher.eightup("serve")
    assert (status, refusal.hits) == (NEEDS_THE_HOST, 1)
    assert "Installation page" in log


async def test_a_token_that_is_reset_while_running_stops_the_bot(discord, bot):
    await discord.gateway.close(4004)
    assert (await bot.finish())[0] == NEEDS_THE_HOST
    assert "Reset Token" in bot.log.splitlines()[-1]


@pytest.mark.usefixtures("hasty")
async def test_failed_logins_back_off_and_a_good_one_starts_the_count_again(discord, launcher, ann):
    discord.fail("GET .*/users/@me", 503, times=2)
    async with launcher.serve() as bot:
        await until(lambda: "Ready" in bot.log)
        await discord.gateway.close(4010)
        await until(lambda: len(discord.gateway.identifies) == 2)
        assert "8" in (await ann.do("/roll 1d1+7")).text
    assert re.findall(r"again in (\d+) s", bot.log) == ["1", "2", "1"]


async def test_the_last_logins_of_the_day_are_spread_out(discord, launcher):
    discord.gateway.logins_left, discord.gateway.logins_reset_ms = 20, 3_600_000
    async with launcher.start(*EIGHTUP, "serve", forked=True) as bot:
        await until(lambda: "Waiting 360 s" in bot.log)
        assert (await bot.stop())[0] == 0
    assert not discord.gateway.identifies


@pytest.mark.usefixtures("hasty")
async def test_every_shard_plays_and_its_servers_are_noted(discord, launcher):
    discord.gateway.shards = 2
    discord.gateway.servers = [str(number << 22) for number in (10, 11)]
    players = [discord.player("Ann", discord.channels.create(server)) for server in discord.gateway.servers]
    async with launcher.serve() as bot:
        replies = await asyncio.gather(*(player.do("/roll 1d1+7") for player in players))
        await until(lambda: "in 2 servers on 2 shards" in bot.log)
        down, gone = discord.gateway.servers
        await discord.gateway.dispatch("GUILD_DELETE", {"id": down, "unavailable": True}, down)
        await players[0].do("/help")
        await discord.gateway.dispatch("GUILD_DELETE", {"id": gone}, gone)
        left = await until(lambda: query(launcher.database, "SELECT id FROM servers WHERE left_at"))
    assert ["8" in reply.text for reply in replies] == [True, True]
    assert left == [gone]


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("shards", [1, 2])
async def test_a_removal_during_a_lost_session_is_noticed(discord, launcher, shards):
    discord.gateway.shards = shards
    *_, gone = discord.gateway.servers = [str(number << 22) for number in (10, 11, 12)]
    async with launcher.serve() as bot:
        await until(lambda: "in 3 servers" in bot.log)
        discord.gateway.servers.remove(gone)
        await discord.gateway.lose_session(gone)
        assert await until(lambda: query(launcher.database, "SELECT id FROM servers WHERE left_at")) == [gone]


async def test_logs_never_hold_a_token(discord, launcher, ann):
    discord.fail("GET .*/users/@me", 503, message=f"No upstream for Bot {wire.TOKEN}")
    discord.fail("/callback", hangs_up=True, times=9)
    async with launcher.serve() as bot:
        await ann.send("/roll 2d6")
        await until(lambda: "didn't arrive" in bot.log)
    assert "Can't play (503, code 0)" in bot.log
    assert "No upstream" not in bot.log
    assert wire.TOKEN not in bot.log
    assert "interaction-token" not in bot.log


async def test_everything_goes_through_the_proxy_and_its_password_is_not_logged(discord, launcher, ann):
    async with Proxy(discord) as proxy:
        address = f"http://ann:sesame@127.0.0.1:{proxy.port}"
        async with launcher.serve(HTTPS_PROXY=address, STAND_IN_PROXY_PORT=proxy.port) as bot:
            assert "Ox is ready" in (await ann.do("/sheet new Ox game:soterion", file=b"hp 20")).text
            started = await ann.do("/fight start game:d10")
            await until(lambda: started.pinned)
            await ann.at(discord.channels.create(has_bot=False)).do("/roll 1d6 secret:gm")
            await bot.stop()
    assert any("/webhooks/" in line for line in discord.requests)
    assert all("Proxy-Authorization: Basic YW5uOnNlc2FtZQ==" in head for head in proxy.heads)
    assert f"through the proxy at 127.0.0.1:{proxy.port}" in bot.log
    assert not re.search("sesame|WARNING|ERROR", bot.log)
