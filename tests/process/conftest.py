import pytest

from tests.loopback.launcher import PATIENT_BOT, Launcher
from tests.loopback.stand_in import StandIn
from tests.loopback.waiting import PATIENCE


@pytest.fixture
async def discord():
    """With a long deadline, since a busy machine is no fault. Tests of lateness set the real one."""
    async with StandIn(deadline=PATIENCE) as stand_in:
        yield stand_in


@pytest.fixture
def launcher(discord, tmp_path):
    return Launcher(discord, tmp_path, forks=True)


@pytest.fixture
def patient(launcher):
    """For tests that are not about lateness."""
    launcher.program = PATIENT_BOT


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
