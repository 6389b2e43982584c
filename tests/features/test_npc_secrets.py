"""Plays tests/transcripts/npc-secrets.txt in two more ways: out of the players' sight, and undoing each step."""

from itertools import takewhile
from pathlib import Path

import pytest

from bot.store.documents import KINDS
from bot.store.shapes import Campaign, Link
from tests.support import transcript
from tests.support.undoing import button_of, press

SCRIPT = Path(__file__).parent.parent / "transcripts" / "npc-secrets.txt"
CASES = [
    pytest.param([step.line for step in steps], id=title)
    for title, steps in transcript.cases(SCRIPT.read_text(encoding="utf-8"))
]
NEEDS_NO_NPC = ("/fight start", "/fight next", "/gm end")


async def send_to_all(seat, line):
    """Gives what the channel sees. In a new fight, Mei is seated so that there is a turn to pass."""
    seen = await seat.do(line)
    if line.startswith("/fight start"):
        game = line.split()[-1]
        await seat.do(":as Ann", f"/sheet new Mei game:{game} stats:gold 1", "/fight join init:7", ":as you")
    return seen.public if seen else ""


@pytest.mark.parametrize("lines", CASES)
async def test_the_channel_sees_what_it_would_if_the_hidden_werent_there(seat, lines):
    # A hold brings both sides into view.
    for line in takewhile(lambda line: not line.startswith("/grapple start"), lines):
        without_them = ""
        if line.startswith(NEEDS_NO_NPC):
            await seat.do(":in empty/main")
            without_them = await send_to_all(seat, line)
            await seat.do(":in home/main")
        hidden = " hidden:true" if line.startswith("/fight add") else ""
        assert await send_to_all(seat, line + hidden) == without_them, line


def documents(seat):
    """All but the campaign that a fight begins, which is there to stay."""
    docs = seat.table.database.reader.documents("home")
    return [docs.starting(kind, "") for kind in KINDS if kind not in (Campaign, Link)]


@pytest.mark.parametrize("lines", CASES)
async def test_undo_restores_every_document_and_so_does_redo(seat, lines):
    for line in lines:
        before = documents(seat)
        await seat.do(line)
        after = documents(seat)
        if after == before or line == ":press Reroll":
            continue
        undone = await press(seat, button_of(seat.reply, "Undo"))
        assert documents(seat) == before, line
        await press(seat, button_of(undone, "Redo"))
        assert documents(seat) == after, line
