"""/soterion."""

from typing import Annotated

from bot.features.rolls import Expression, RollCommand


class RollSoterion(RollCommand, command="soterion", rolls=True):
    game = "soterion"

    expression: Annotated[str, Expression(game="soterion")]
