import re
from pathlib import Path

import pytest

from tests import reference

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def text(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return [
        line
        for block in re.findall(r"```eightup\n(.*?)```", text(page), re.DOTALL)
        for line in block.splitlines()
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
async def test_the_examples_play(seat, page):
    if page == ROOT / "README.md":
        await seat.do("/sheet sample")
    lines = examples(page)
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        await (seat.refused if following == ":press Fill in" else seat.do)(line)


async def test_the_table_of_plain_dice_rolls(seat):
    table = text(ROOT / "docs" / "dice.md").partition("## Plain dice")[2].partition("\n\nOptions")[0]
    forms = [
        form
        for row in table.splitlines()
        if row.startswith("| `")
        for form in re.findall("`(.+?)`", row.split("|")[1])
    ]
    assert len(forms) > 20
    await seat.do(*(f"/roll {form}" for form in forms))


def test_the_command_reference_is_current():
    assert text(ROOT / "docs" / "commands.md") == reference.page() + "\n", "run `make reference`"


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
