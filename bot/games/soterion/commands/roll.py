"""/soterion."""

from typing import Annotated

from bot.features.rolls.parameters import Expression
from bot.features.rolls.roll import RollCommand


class RollSoterion(RollCommand, command="soterion", rolls=True):
    game = "soterion"

    expression: Annotated[str, Expression(game="soterion")]
