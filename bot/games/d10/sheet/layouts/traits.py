"""The lines under 专长 and 特性: feats and traits, whose text is kept for the GM."""

import re
from collections.abc import Iterator

from bot import limits
from bot.games.d10.sheet.layouts import defenses, figures
from bot.games.d10.sheet.layouts.attack_lines import DAMAGE, attack_line
from bot.games.d10.sheet.layouts.block import Block
from bot.games.d10.sheet.layouts.bonuses import total_grant
from bot.games.d10.sheet.layouts.pieces import CONDITION, Piece, joined
from bot.games.d10.sheet.layouts.standing_grants import StandingGrants, standing_grants
from bot.notation.normalize import name_key
from bot.sheet_text.passages import Described, Entries, Note, Passage
from bot.sheet_text.spelling import in_quotes

# `巨大身材`, `武器专精(长剑)2` or `快速反射(3级)`
_FEAT = re.compile(r"(?P<name>[^\W0-9]{1,8})(?P<aside>\([^()0-9]*\))? ?\(?(?P<level>[0-9]{1,2})?级?\)?")
_LONGEST_FEAT_WITHOUT_A_LEVEL = 6
_LONGEST_LISTED_TRAIT = 10


def read_feats(block: Block, line: Piece) -> Iterator[Passage]:
    """Read a list of names and levels. On a card, each name stands above its text."""
    feats = list(_FEAT.finditer(line.plain))
    has_other_text = _FEAT.sub("", line.plain).strip(" ,;:")
    if not feats or has_other_text or not all(_is_a_feat(block, feat) for feat in feats):
        yield from read_trait(block, line)
        return
    for feat in feats:
        name = line.typed[feat.start() : max(feat.end("name"), feat.end("aside"))]
        if feat["level"]:
            name += f" {feat['level']}"
        yield from block.describe(Described(name))
    block.has_feats = True
    if not block.is_card:
        block.follows_feats = True
        yield from block.close()


def _is_a_feat(block: Block, found: re.Match[str]) -> bool:
    """Whether a few words are a feat's name, and not a short line of the text above them."""
    if found["level"]:
        return True
    return len(found["name"]) <= _LONGEST_FEAT_WITHOUT_A_LEVEL and not block.described


def lists_feats(line: Piece) -> bool:
    """Whether a line could go on with a list of feats that was wrapped."""
    feats = _FEAT.finditer(line.plain)
    are_feats = all(feat["level"] and not figures.rating_called(feat["name"]) for feat in feats)
    return are_feats and not _FEAT.sub("", line.plain).strip(" ,;")


def read_names(line: Piece, rest: Piece) -> Iterator[Passage]:
    """Read `能力:甲、乙`, which lists names whose texts follow. With a sentence instead, the line is a note."""
    names = rest.items()
    if any(len(name.plain) > _LONGEST_LISTED_TRAIT or CONDITION.search(name.plain) for name in names):
        yield Note(line.typed)
        return
    for name in names:
        if flag := figures.flag_called(name.plain):
            yield Entries(name.span, flag)
        else:
            yield Described(name.typed)


def _begin_with_rules(block: Block, rules: list[Passage]) -> Iterator[Passage]:
    """Yield the rules that a trait's first line states. Its description stays open, for the lines below."""
    yield from block.close()
    for passage in rules:
        if isinstance(passage, Described) and not passage.scopes:
            block.described = passage
        else:
            yield passage


def read_trait(block: Block, line: Piece) -> Iterator[Passage]:
    """Read a line that begins a trait, or goes on with the last one's text."""
    label, rest = line.labelled()
    yield from _totals_in(block, line)
    rules = list(_rules_in(block, line)) if label and not block.is_card else []
    flag = figures.flag_called(label.plain or line.plain)
    # On a card a trait's name has a line to itself, so `label: text` belongs to the trait above.
    goes_on = block.is_card and rest and block.described
    if rules:
        yield from _begin_with_rules(block, rules)
    elif flag and not CONDITION.search(rest.plain):
        yield Entries(line.span, flag)
        if label:
            yield Note(line.typed)
    elif label and not label.plain[0].isdigit() and not goes_on:
        yield from block.describe(Described(label.typed, rest.typed))
    elif block.is_card and line.is_a_short_name and not block.described:
        yield from block.describe(Described(line.typed))
    elif block.described and len(block.described.text + line.typed) < limits.NOTES_LENGTH:
        block.described.text += f" {line.typed}"
    else:
        yield Note(line.typed)


def _totals_in(block: Block, line: Piece) -> Iterator[Passage]:
    """Read a block's Speed, or what a card's trait adds to a total, from a sentence."""
    if block.is_card:
        grant = total_grant(line.plain)
        if grant and block.described:
            name = f"{block.described.name} {grant}"
            yield Entries(line.span, f"trait {in_quotes(name)} = {grant}")
    elif "speed" not in block.figures.given:
        speed = figures.speed_in_prose(line)
        if speed:
            block.figures.given.add("speed")
            yield speed


def _rules_in(block: Block, line: Piece) -> Iterator[Passage]:
    """Read a block's trait that gives a weapon, a protection, or a bonus which no total includes."""
    label, rest = line.labelled()
    standing = StandingGrants() if block.has_totals else standing_grants(rest, block.owner)
    if _is_only_weapons(rest):
        yield from block.armory.read(line)
    elif standing.written:
        # A list of names may have given the trait already.
        block.reader.forget(f"source {name_key(label.typed)}")
        yield Entries(line.span, f"trait {in_quotes(label.typed)} = {', '.join(standing.written)}")
        if standing.rest:
            yield Described(f"{label.typed}说明", joined(standing.rest))
    elif defenses.opens_with_a_protection(rest):
        yield from defenses.defenses(line)


def _is_only_weapons(text: Piece) -> bool:
    if not (DAMAGE.match(text.plain) and "武器" in text.plain):
        return False
    listed = attack_line(text)
    return bool(listed.weapons) and not listed.prose
