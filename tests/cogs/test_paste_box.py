"""The paste box takes a file in place of text."""

import pytest

from bot import limits
from tests.support.evening import fields_of, text_of

CARD = ("kit.txt", "力量3 敏捷4".encode("gbk"))


async def submitted(evening, command, answers):
    opened = await evening.say("Ann", command)
    assert not any(field["required"] for field in fields_of(opened).values())
    await evening.member("Ann").submit_modal(opened, answers)
    return evening.seen_by("Ann")


@pytest.mark.parametrize("command", ["/sheet new Kit", "/npc new Kit"])
async def test_a_file_makes_a_character(evening, command):
    assert "STR 3 · DEX 4" in await submitted(evening, command, {"attached file": CARD})


async def test_a_file_changes_a_sheet(evening):
    await evening.say("Ann", "/sheet new Kit stats:STR 1, Drive 1")
    assert "STR 3, DEX 4" in await submitted(evening, "/sheet set", {"attached file": CARD})


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        ({}, "blank"),
        ({"attached file": CARD, "stats": "STR 1"}, "not both"),
        ({"attached file": ("big.txt", b"a" * (limits.FILE_BYTES + 1))}, "500"),
        ({"attached file": ("kit.txt", b"STR 3, Athletcs 2")}, "Athletics"),
    ],
)
async def test_what_cannot_be_saved_says_why(evening, answers, told):
    seen = await submitted(evening, "/sheet new Kit", answers)
    assert told in seen
    assert "is ready" not in seen


async def test_an_imports_draft_is_mended_on_its_own_card(evening, caplog):
    opened = await evening.say("Ana", "/npc import")
    text = "Name: Eel\nSTR 1, DEX 5\nName: Crab\nSTR 4, DEX 2 53\nName: Newt\nSTR 2, DEX 3 54"
    await evening.fill("Ana", opened, {"text": text})
    await evening.press("Ana", "Keep as notes")
    await evening.press("Ana", "Keep as notes")
    [card] = evening.history("Ana")
    assert "Newt" in text_of(card)
    assert not caplog.text
