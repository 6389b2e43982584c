"""Attack and defense lines that certainly don't always hold, and so become reminders for the GM.

Other conditional lines stop the save, since "while in its shell" may be how the creature usually fights.
"""

import re

from bot.games.d10.sheet.layouts.attack_lines import DAMAGE
from bot.games.d10.sheet.layouts.pieces import CONDITION, Piece
from bot.sheet_text.passages import Described
from bot.text.markup import clip

_SCOPES = {"attacks": "attacks", "defenses": "defense"}
"""The rolls under which each section's reminders are shown."""
# "May spend 2 points"
_OPTIONAL_COST = re.compile(r"可以[^,;]{0,12}(?:消耗|花费|使用)[0-9]+点")
_LONGEST_MADE_UP_NAME = 8


def paid_ability(section: str, line: Piece) -> Described | None:
    """Return a reminder for a line that is only one optional ability, with a cost for each use."""
    label, text = line.labelled()
    if section not in _SCOPES or not _OPTIONAL_COST.search(text.plain):
        return None
    is_all_conditional = all(is_conditional for _, is_conditional in text.clauses())
    if DAMAGE.search(line.plain) or not is_all_conditional:
        return None
    name = label.typed or clip(line.typed, _LONGEST_MADE_UP_NAME)
    return Described(name, text.typed, scopes=(_SCOPES[section],))


def effect_of_a_state(section: str, above: Piece, line: Piece) -> Described | None:
    """Return a reminder for a line that the one above introduces, as with `狂化:该状态下获得如下能力:`."""
    if section not in _SCOPES or not above.plain.endswith(":"):
        return None
    state, text = above.labelled()
    sentences = text.sentences()
    if not (state and sentences and CONDITION.search(sentences[-1].plain)):
        return None
    # A weapon is worth having on the sheet, whenever it can be used.
    if DAMAGE.search(line.plain):
        return None
    return Described(f"{state.typed}效果", sentences[-1].typed + line.typed, scopes=(_SCOPES[section],))
