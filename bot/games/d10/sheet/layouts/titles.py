"""Tells a stat block or a card from other text, and finds where each block of a chapter begins."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bot import limits
from bot.games.d10.sheet.layouts.pieces import HAN, SEED, Piece
from bot.sheet_text.spelling import QUOTED

_ATTRIBUTE = (
    r"(?:力量|敏捷|耐力|体魄|智力|感知|决心|风度|操控|沉着)[* ]*(?:\([^()]{1,6}\))?[*:. \t]*(?:[0-9]+|-)"
)
SCORES = re.compile(
    r"生理系属性: ?力量"
    rf"|(?:{HAN}{{2,5}}: ?)?(?=力量)"  # Or any label, and from Strength on,
    rf"(?:{_ATTRIBUTE}(?: ?\([^()]{{1,8}}\))?[ ,;|\t]*){{3}}"  # three Attributes with their scores
)
"""The line of Attributes that every block has."""
TITLE = re.compile(
    r"(?P<name>[^:;]{1,60}?)[ *\t]*"  # The name, and then
    r"(?:(?:(?<![A-Za-z])[A-DS]{1,3}[-+]? ?级?|无支线级?)(?:怪物|生物|BOSS|NPC)"  # a grade: C级怪物
    r"|(?<![^ ,])出自|出自[: ]?《)"  # or the film that it is from
    r"[^;]{0,80}"
)
# `猎犬 D+500`
_PRICED = re.compile(r"(?P<name>[^:;,0-9]{1,20}?) +(?:[A-DS]{1,3} ?\+? ?)?[0-9]{2,6}分?")
_BARE_NAME = re.compile(r"(?!\[)(?P<name>[^:,;|]{1,20}):?")
_LISTED_NAME = re.compile(r"(?!\[)(?P<name>[^:;|]{1,40})")
_BLOCK_MARK = re.compile(
    r"基本能力|生理系属性|分类:(?:坐骑|随从)|级怪物|支线怪物"  # Words that only blocks use
    r"|\| *运动:"  # The table of Skills
    r"|(?<![^\s#*])(?:特性|攻击|防御)(?:能力)?:?\** *$",  # A heading at the end of a line
    re.MULTILINE,
)
_CARD_MARK = re.compile(r"▓|(?:属性段|技能段|攻击预设|防御预设):")
_SHOP_LABEL = re.compile(rf"(?<![^\s#*])({'|'.join(SEED.listing_openers + SEED.listing_facts)})[* ]*:")
ONLY_IN_THE_SHOP = ("本质", "价格", "分类")
_OWN_SCORE = re.compile(rf"(?<![^\s#*|]){_ATTRIBUTE}")
_NOT_IN_A_NAME = re.compile("[,，、;；#＃*`]")
_LINE = re.compile("[^\n]+")
_LOST_BREAK = re.compile(
    r"(?<=[^ ]) +(?=▓)"  # Before a card's heading
    rf"|(?<![▓|,:(]) +(?=# |(?:{HAN}|[/()]){{2,12}}:|力量|不死生物特性|[A-DS]+级BOSS模板)"  # Before a label
    rf"|(?<=[;|:]) (?={HAN}{{1,8}}[:视])"  # Between a sentence or a cell and a name
)
_HEADINGS = {each for headings in SEED.headings.values() for each in headings}
_FARTHEST_TITLE = 12
_FARTHEST_LISTED_NAME = 25
_LONGEST_TITLE = 150


def is_card(whole: Piece) -> bool:
    return _CARD_MARK.search(_unquoted(whole)) is not None


def is_block(whole: Piece) -> bool:
    text = _unquoted(whole)
    return bool(SCORES.search(text) and _BLOCK_MARK.search(text))


def is_shop_entry(whole: Piece) -> bool:
    """Whether a text has the shop's labels, and below them no Attributes that would make it a creature."""
    text = _unquoted(whole)
    labels = {found[1]: found.end() for found in _SHOP_LABEL.finditer(text)}
    if len(labels) < 2 or labels.keys().isdisjoint(ONLY_IN_THE_SHOP):
        return False
    return not _OWN_SCORE.search(text, min(labels.values()))


def is_heading(line: Piece) -> bool:
    return line.plain.removesuffix(":") in _HEADINGS


def _unquoted(whole: Piece) -> str:
    return re.sub(rf"(?:note|备注) ?{QUOTED}", "", whole.plain)


def lines_of(whole: Piece) -> list[Piece]:
    """Cut a text into lines. One whose lines Discord has joined is cut at its labels."""
    if "\n" in whole.plain.strip():
        return [line for line in map(_out_of_cell, whole.parts(_LINE)) if line]
    unquoted = re.sub(QUOTED, lambda quoted: "_" * len(quoted[0]), whole.plain)
    edges = [0, *(found.end() for found in _LOST_BREAK.finditer(unquoted)), len(unquoted)]
    lines = (whole.cut(start, end).trimmed() for start, end in pairwise(edges))
    return [line for line in lines if line]


def _out_of_cell(line: Piece) -> Piece:
    """Remove a bullet, or the quotes that a spreadsheet puts round a line."""
    if re.fullmatch('"[^"]*"', line.plain):
        return line.cut(1, -1).trimmed()
    return line.cut(2).trimmed() if line.plain.startswith(("- ", "• ")) else line


def title_match(pattern: re.Pattern[str], line: Piece) -> re.Match[str] | None:
    """Match a line that could be a title, being neither long nor a heading."""
    if len(line.plain) > _LONGEST_TITLE:
        return None
    found = pattern.fullmatch(line.plain)
    return found if found and found["name"].strip() not in _HEADINGS else None


def name_in(line: Piece, found: re.Match[str]) -> str:
    """Return a title's name, without any subtitle or the marks that a name can't have."""
    end = len(re.split("--|,", found["name"])[0]) or len(found["name"])
    words = _NOT_IN_A_NAME.sub(" ", line.typed[:end]).split()
    # The rest is room for a namesake's number.
    return " ".join(words)[: limits.NAME_LENGTH - 4]


def _listed_name(lines: Sequence[Piece]) -> tuple[Piece, str] | None:
    """Find a name as the shop has it, above lines such as `本质:` and `价格:`."""
    for line, following in reversed([*pairwise(lines[-_FARTHEST_LISTED_NAME:])]):
        found = title_match(_LISTED_NAME, line)
        if found and following.label.plain in SEED.listing_openers:
            return line, name_in(line, found)
    return None


def _title_above(lines: Sequence[Piece]) -> tuple[Piece, str] | None:
    """Find the line that names a block, and the name, among the lines above its Attributes."""
    if listed := _listed_name(lines):
        return listed
    for pattern in (TITLE, _PRICED, _BARE_NAME):
        for line in reversed(lines[-_FARTHEST_TITLE:]):
            found = title_match(pattern, line)
            if found and any(map(str.isalpha, found["name"])) and not line.plain.startswith("体"):
                return line, name_in(line, found)
    return None


def blocks_in(text: str) -> list[tuple[str, int]]:
    """Return the name of each stat block, and where its title starts. Namesakes are numbered."""
    whole = Piece.of(text)
    if not is_block(whole):
        return []
    blocks = []
    above: list[Piece] = []
    seen: Counter[str] = Counter()
    for line in lines_of(whole):
        if not SCORES.match(line.plain):
            above.append(line)
            continue
        if title := _title_above(above):
            title_line, name = title
            seen[name.casefold()] += 1
            number = seen[name.casefold()]
            blocks.append((name if number == 1 else f"{name} ({number})", title_line.start))
        above = []
    return blocks
