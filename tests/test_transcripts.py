from pathlib import Path

import pytest

from bot.engine import permissions
from tests.support import buttons, transcript

CASES = [
    pytest.param(steps, id=f"{path.stem}: {title}")
    for path in sorted((Path(__file__).parent / "transcripts").glob("*.txt"))
    for title, steps in transcript.cases(path.read_text(encoding="utf-8"))
]


@pytest.fixture(autouse=True)
def rights_are_never_stale(monkeypatch):
    """A kept answer outlives most changes, so each is checked against a fresh one."""
    kept = permissions.rights

    def checked(ctx, who):
        found = kept(ctx, who)
        assert not who.key or found == permissions._compute_rights(ctx, ctx.last_known(who) or who)
        return found

    monkeypatch.setattr(permissions, "rights", checked)


@pytest.mark.parametrize("steps", CASES)
async def test_transcript(seat, steps):
    await transcript.play(seat, steps)
    buttons.check_guards(seat.table)
