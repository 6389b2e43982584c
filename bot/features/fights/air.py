"""Rounds spent without air. What they cost is up to each game."""

from bot.engine import sight
from bot.engine.context import Context
from bot.model.changes import LoseBreath
from bot.model.character import Character, State
from bot.model.effects import AIRLESS


def without_air(ctx: Context) -> list[tuple[Character, int]]:
    """Count another round for each combatant who can't breathe, and return each with their count."""
    found = []
    for who in sight.everyone(ctx):
        if any(map(who.effect, AIRLESS)) and who.state is not State.DEAD:
            breathless = ctx.docs.apply(LoseBreath(who.key))
            found.append((breathless, breathless.rounds_without_air))
    return found
