"""/damage, /heal and /rest, for either game.

Games may use only the names below.
"""

from bot.features.health.amounts import read_kinds, roll_amounts
from bot.features.health.attributes import score_now

__all__ = ["read_kinds", "roll_amounts", "score_now"]
