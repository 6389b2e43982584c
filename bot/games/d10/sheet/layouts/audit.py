"""Checks what was made of a stat block's line, so that a figure the grammar missed stops the save."""

import re
from collections.abc import Iterator, Sequence

from bot.games.d10.sheet import entries
from bot.games.d10.sheet.layouts import defenses
from bot.games.d10.sheet.layouts.attack_lines import DAMAGE
from bot.games.d10.sheet.layouts.pieces import Piece, Sum, without_asides
from bot.games.d10.sheet.layouts.standing_grants import standing_clauses
from bot.sheet_text.passages import Described, Entries, Note, Ordinary, Passage, Remark, Unplaced
from bot.sheet_text.rule_words import rule_words
from bot.text import Text
from bot.text.markup import clip

# A weapon's damage is told from any other figure by its letter.
_FIGURE = re.compile("[0-9]+(?:[BLA](?![A-Za-z0-9级]))?")
# These figures change nothing or aren't amounts, so no entry has them.
_IDLE = re.compile(r"10加骰|1[dD]10|(?<![0-9])0(?![0-9BLA])|\*[0-9]+")
_OWNS = re.compile(r"获得|拥有|具有|[0-9]")
_CHANGES_A_TOTAL = re.compile(r"(?:基础|移动)*(?:生命|先攻|速度|意志[力值])")
# The 51 of `擒抱检定:51(+8)`
_BARE_POOL = re.compile(r"[^:]*(?:检定|豁免)[* ]*:[* ]*(?P<total>[0-9]{1,6}) ?(?:DP)? ?(?:\([^()]*\))?")


def unaccounted(
    line: Piece, passages: Sequence[Passage], owner: str, *, has_sums: bool
) -> Iterator[Unplaced]:
    """Yield the clauses with a figure that is in no entry, and that the GM won't be reminded of.

    A note may hold a figure that has no rule word. A trait's text may hold any, except that of a weapon, a
    protection or a total which its owner always has. With `has_sums`, the block works those out itself.
    """
    if "=" in line.plain:
        # A sum is checked against its own total, or else reported by `unused_total`.
        return
    placed, described, noted = _figures_in(passages)
    handed_on = [each.span for each in passages if isinstance(each, Ordinary | Unplaced)]
    _, text = line.labelled()
    standing = dict(standing_clauses(text, owner))
    for clause, _ in text.clauses():
        if any(map(clause.overlaps, handed_on)):
            continue
        words = _IDLE.sub("", standing.get(clause, without_asides(clause.plain)))
        missing = set(_FIGURE.findall(words)) - placed
        if not missing:
            continue
        if missing <= described:
            is_settled = has_sums or clause not in standing or not _equips(words)
        else:
            is_settled = missing <= described | noted and not rule_words(entries.vocabulary()).are_in(words)
        if not is_settled:
            yield Unplaced(clause.span)


def unused_total(line: Piece, passages: Sequence[Passage]) -> Iterator[Remark]:
    """Say so if a line states a total, such as a grapple's pool, and is kept only as text."""
    if any(isinstance(each, Entries | Ordinary | Unplaced) for each in passages):
        return
    label, rest = line.labelled()
    stated, _ = Sum.opening(rest)
    bare = _BARE_POOL.fullmatch(line.plain)
    total = stated.total if stated else bare and int(bare["total"])
    if total:
        yield Remark(Text("d10.layout.unused-total", name=clip((label or line).typed, 30), total=total))


def _figures_in(passages: Sequence[Passage]) -> tuple[set[str], set[str], set[str]]:
    """Return the figures in entries, those in the text of traits, and those in notes."""
    placed, described, noted = set[str](), set[str](), set[str]()
    for passage in passages:
        match passage:
            case Entries(_, text):
                placed.update(_FIGURE.findall(text))
            case Described(name, text):
                described.update(_FIGURE.findall(Piece.of(f"{name} {text}").plain))
            case Note(text, is_aside):
                kept = described if is_aside else noted
                kept.update(_FIGURE.findall(Piece.of(text).plain))
    return placed, described, noted


def _equips(words: str) -> bool:
    """Whether a clause gives its owner a weapon, a part of Defense or a protection, or changes a total."""
    if _CHANGES_A_TOTAL.match(words) or ("武器伤害" in words and DAMAGE.search(words)):
        return True
    return bool(_OWNS.match(words) and (DAMAGE.search(words) or defenses.has_a_rated_part(words)))
