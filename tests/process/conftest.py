import pytest

from tests.loopback.launcher import EIGHTUP, PATIENT, Launcher, patched_bot
from tests.loopback.stand_in import StandIn
from tests.loopback.waiting import PATIENCE


@pytest.fixture
async def discord():
    """With a long deadline, since a busy machine is no fault. Tests of lateness set the real one."""
    async with StandIn(deadline=PATIENCE) as stand_in:
        yield stand_in


@pytest.fixture
def launcher(discord, tmp_path):
    launcher = Launcher(discord, tmp_path, forks=True)
    launcher.program = patched_bot(PATIENT)
    return launcher


@pytest.fixture
def punctual(launcher):
    """For tests of lateness: the bot keeps its real deadlines."""
    launcher.program = EIGHTUP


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
