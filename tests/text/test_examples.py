"""Every command that the docs or a message tell someone to type works as written in Discord's client."""

import re
from pathlib import Path

import pytest

from bot.terminal.command_line import find_command
from bot.text import LANGUAGES, Refusal, word
from bot.text.catalogue import catalogue
from bot.text.markup import plain

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
_EXAMPLE = re.compile(r"`(/[^`\n]+)`|^(/.+)$", re.MULTILINE)


def loses_text(example):
    try:
        action, text = find_command(example)
    except Refusal:
        # A family of commands, a path, or one of the terminal's own.
        return False
    options = action.options()
    if not options or action.takes_unnamed_text():
        return False
    # In a synopsis, an optional name is in brackets.
    text = re.sub(r"\[([^\[\]]+:)\]", r"\1", text).strip()
    names = tuple(
        word(option.title, language) + colon
        for option in options
        for language in LANGUAGES
        for colon in ":："
    )
    return bool(text) and not text.startswith(names)


def losing_text(text):
    return [quoted or line for quoted, line in _EXAMPLE.findall(text) if loses_text(quoted or line)]


@pytest.mark.parametrize(
    ("example", "loses"),
    [
        ("/sheet set gold+5", True),
        ("/角色 设置 金币+5", True),
        ("/sheet set xp+10 who:party", True),
        ("/npc set STR 2 who:Bandit", True),
        ("/sheet set stats:gold+5", False),
        ("/sheet set", False),
        ("/sheet show Mei", False),
        ("/roll 2d6 secret:gm", False),
    ],
)
def test_unnamed_text_needs_a_first_option_that_is_required_or_alone(example, loses):
    assert loses_text(example) == loses


def test_no_example_in_the_docs_loses_its_text():
    losing = {page.name: losing_text(page.read_text(encoding="utf-8")) for page in PAGES}
    assert {page: examples for page, examples in losing.items() if examples} == {}, "name the first option"


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_hint_loses_its_text(language):
    messages = catalogue(language)
    forms = (plain(form) for key in messages.messages for form in messages.forms(key))
    assert losing_text("\n".join(forms)) == [], "name the first option"
