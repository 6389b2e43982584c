import pytest

from tests.loopback.launcher import EQUAL_PRIORITY, PATIENT, UNPACED, Launcher, patched_bot
from tests.loopback.stand_in import StandIn
from tests.loopback.waiting import PATIENCE


@pytest.fixture
async def discord():
    """With a long deadline, since a busy machine is no fault. Tests of lateness set the real one.

    The rate limits' window is short, except in their own test.
    """
    async with StandIn(deadline=PATIENCE) as stand_in:
        stand_in.rate_limits.seconds = 1
        yield stand_in


@pytest.fixture
def launcher(discord, tmp_path):
    launcher = Launcher(discord, tmp_path, forks=True)
    launcher.program = patched_bot(PATIENT)
    return launcher


@pytest.fixture
def punctual(launcher):
    """For tests of lateness: the bot keeps its real deadlines."""
    launcher.program = patched_bot(UNPACED | EQUAL_PRIORITY)


@pytest.fixture
def hasty(launcher):
    """For tests that wait until the bot is ready, which otherwise takes seconds for each shard."""
    launcher.program = patched_bot(PATIENT, "hasty_bot.py")


@pytest.fixture
async def bot(launcher):
    async with launcher.serve() as program:
        yield program
    assert "Traceback" not in program.log


@pytest.fixture
def ann(discord):
    return discord.player("Ann")


@pytest.fixture(params=[True, False], ids=["server install", "user install"])
def anyone(discord, request):
    return discord.player("Ann", discord.channels.create(has_bot=request.param))
