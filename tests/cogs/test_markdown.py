"""Text as Discord's Markdown: what is escaped, and how it is cut to fit."""

import pytest

from bot.cogs import mentions
from bot.cogs.markdown import in_full, short, shortened, to_markdown
from bot.text.markup import BOLD, CHANNEL, COMMAND, HEADING, SCORING, SMALL, STRIKE, TYPED_BACKTICK, length


@pytest.mark.parametrize(
    ("line", "markdown"),
    [
        ("_a_ ~~b~~ \\", r"\_a\_ \~\~b\~\~ \\"),
        (":skull: at 3:00", r"\:skull: at 3:00"),
        ("# big", r"\# big"),
        ("-# small", r"\-# small"),
        ("+ item", r"\+ item"),
        ("> quote", r"\> quote"),
        ("12. item", r"12\. item"),
        (f"{SMALL}# *a*", r"-# \# \*a\*"),
        (f"{HEADING}{BOLD}@here{BOLD}", "### @\u200bhere"),
        (f"{STRIKE}1{STRIKE} {SCORING}8 10{SCORING}", "~~1~~ **`8` `10`**"),
        (f"`*a*{TYPED_BACKTICK}{BOLD}` *b*", r"`*a*ˋ` \*b\*"),
        ("``", "` `"),
        (f"in `{CHANNEL}7`", "in <#7>"),
    ],
)
def test_only_the_bots_own_marks_become_markdown(line, markdown):
    assert to_markdown(line) == markdown


@pytest.mark.parametrize(
    ("label", "shown"),
    [(f"{BOLD}abcdef{BOLD}", "abcdef"), ("abcdefg", "abcde…"), ("🐉" * 3, "🐉" * 3), ("🐉" * 4, "🐉🐉…")],
)
def test_a_label_is_clipped_by_discords_count(label, shown):
    assert short(label, 6) == shown


@pytest.mark.parametrize(("room", "text"), [(11, "**`8` `9`**"), (10, "**8 9**"), (7, "**8 9**"), (6, None)])
def test_dice_lose_their_tiles_before_anything_is_cut(room, text):
    assert in_full([f"{SCORING}8 9{SCORING}"], room) == text


def test_an_emoji_takes_two_of_the_room():
    assert [in_full(["🐉🐉"], room) for room in (3, 4)] == [None, "🐉🐉"]


def test_long_lines_lose_their_ends_before_any_line_goes():
    first, second, third = shortened(["a total", "🐉" * 500, "another"], 300, "en").split("\n")
    assert (first, second[-1], third) == ("a total", "…", "another")
    assert 150 < length(second) < 300


def test_lines_that_still_dont_fit_are_counted():
    lines = [f"line {number}" for number in range(100)]
    text = shortened(lines, 300, "en")
    *kept, last = text.split("\n")
    assert (kept, last) == (lines[: len(kept)], f"… and {100 - len(kept)} more lines")
    assert 250 < length(text) <= 300


def test_a_command_is_a_mention_in_either_chinese_script(monkeypatch):
    monkeypatch.setattr(mentions, "_mentions", {"/战斗 开始": "</fight start:1>"})
    for hint in ("/战斗 开始 d10", "/戰鬥 開始 d10"):
        assert to_markdown(f"`{COMMAND}{hint}`") == "</fight start:1> `d10`"
