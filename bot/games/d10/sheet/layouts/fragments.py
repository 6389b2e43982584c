"""Reads a stat block's `天生武器:` or `防御:` where it turns up in a text that is no stat block."""

import re
from typing import TYPE_CHECKING

from bot.games.d10.sheet.layouts import defenses
from bot.games.d10.sheet.layouts.armory import Armory
from bot.games.d10.sheet.layouts.attack_lines import attack_line
from bot.games.d10.sheet.layouts.pieces import HAN, Piece, Sum
from bot.sheet_text.passages import Entries, Remark
from bot.sheet_text.spelling import QUOTED

if TYPE_CHECKING:
    from bot.games.d10.sheet.reader import D10Reader

# A quick look at the line as it was typed, which saves folding most lines.
_MAY_HOLD_A_FRAGMENT = re.compile(r"(?:武器|[wW]eapons?|WEAPONS?|[御禦衣甲盾])[* ]*[:：]")
_FRAGMENT = re.compile(
    rf"{QUOTED}|"  # Quoted text is matched only to pass over it.
    rf"(?<![\w:])(?P<label>天生武器|(?i:natural weapons?)|防御|{HAN}{{1,6}}[衣甲盾])"
    r"[* ]*:[* ]*(?P<rest>[^;|\t]+)"
)


def with_fragments_restated(reader: "D10Reader", line: str) -> str:
    """Return a line with each fragment as entries. One that isn't wholly understood stays as it is."""
    if not _MAY_HOLD_A_FRAGMENT.search(line):
        return line
    whole = Piece.of(line)
    parts: list[str] = []
    done = 0
    while found := _FRAGMENT.search(whole.plain, done):
        entries, end = _read_fragment(reader, whole, found)
        if entries:
            parts += line[done : found.start()], f"; {'; '.join(entries)}; "
        else:
            parts.append(line[done:end])
        done = end
    return "".join([*parts, line[done:]])


def _read_fragment(reader: "D10Reader", whole: Piece, found: re.Match[str]) -> tuple[list[str], int]:
    """Return a fragment's entries, and the position to go on from."""
    label, end = found["label"], found.end()
    if not label:
        return [], end
    fragment = whole.cut(*found.span()).trimmed()
    rest = whole.cut(*found.span("rest"))
    if "武器" in label or label.isascii():
        # The weapons end where other text begins.
        listed = attack_line(rest)
        end = min((clause.start for clause in listed.prose + listed.unplaced), default=end)
        weapons = rest.cut(0, end - rest.start).trimmed()
        passages = list(Armory(reader).read(weapons, natural=True))
    elif stated := Sum.read(rest.plain):
        passages = list(defenses.summed_defense(fragment, stated, reader.character))
    elif label == "防御":
        passages = list(defenses.defenses(rest.trimmed()))
    else:
        passages = list(defenses.defenses(fragment))
    if not passages or not all(isinstance(each, Entries | Remark) for each in passages):
        return [], rest.start
    return [each.text for each in passages if isinstance(each, Entries)], end
