"""/roll and /odds, and the reading and making of rolls for every other command.

Games may use only the names below.
"""

from bot.features.rolls.parameters import Expression
from bot.features.rolls.roll import RollCommand

__all__ = ["Expression", "RollCommand"]
