"""What the distance to a target does to a shot or a throw."""

import math

from bot.dice.terms import Term
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat import weapons
from bot.games.d10.rules.declaration import Declaration
from bot.text import Refusal, Text

DICE_AN_INCREMENT = 2
_CLOSE_METRES = 5
# In range increments.
_FARTHEST_AIM = 3
_FARTHEST_SHOT = 5
_FARTHEST_SHELL = 4


def is_close(declared: Declaration) -> bool:
    """Whether the target is near enough to see a gun's shot coming."""
    return "close" in declared.flags or declared.figures.get("metres", math.inf) <= _CLOSE_METRES


def _range(declared: Declaration, who: D10Character) -> int:
    metres = declared.figures["range"]
    if weapons.attack_kind(declared) == "thrown":
        return metres * (1 + who.legend("STR"))
    if weapons.attack_kind(declared) == "bow":
        # Each point of STR that the archer lacks halves the range.
        return metres >> weapons.strength_lacking(declared, who)
    return metres


def _is_measured(declared: Declaration) -> bool:
    """Whether to work the increments out from the distance. A typed count is the GM's word, and stands."""
    figures = declared.figures
    return bool(figures.get("range")) and "metres" in figures and "increments" not in figures


def increments(declared: Declaration, who: D10Character) -> int:
    """Count the range increments to the target. A bow has only one."""
    if declared.skill == "Archery":
        return 1
    if _is_measured(declared):
        return max(1, math.ceil(declared.figures["metres"] / _range(declared, who)))
    return declared.figures.get("increments", 1)


def _most_increments(declared: Declaration, who: D10Character) -> int:
    if weapons.attack_kind(declared) == "thrown":
        who.need("STR")
        return who.rating("STR")
    if "Artillery" in declared.specialties:
        return _FARTHEST_SHELL
    return _FARTHEST_SHOT if weapons.attack_kind(declared) in ("gun", None) else 1


def check_in_range(declared: Declaration, who: D10Character) -> None:
    if not _is_measured(declared):
        return
    farthest = _range(declared, who) * _most_increments(declared, who)
    if declared.figures["metres"] > farthest:
        raise Refusal(Text("d10.attack.out-of-range", metres=farthest))


def can_aim(declared: Declaration, who: D10Character) -> bool:
    return increments(declared, who) <= _FARTHEST_AIM


def penalty(declared: Declaration, who: D10Character) -> Term:
    """Return the dice lost to range, which are doubled for someone too weak for what they throw."""
    struggles = weapons.attack_kind(declared) == "thrown" and weapons.strength_lacking(declared, who)
    each = 2 * DICE_AN_INCREMENT if struggles else DICE_AN_INCREMENT
    return Term(Text("d10.attack.range"), -each * max(0, increments(declared, who) - 1))
