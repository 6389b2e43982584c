"""Rounds spent without air. What they cost is up to each game."""

from msgspec.structs import replace

from bot.engine.context import Context
from bot.model.character import Character, State
from bot.model.effects import AIRLESS


def without_air(ctx: Context) -> list[tuple[Character, int]]:
    """Count another round for each combatant who can't breathe. Returns them, with their counts."""
    found = []
    for who in ctx.combatants():
        airless = [effect for effect in who.effects if effect.name in AIRLESS]
        if airless and who.state is not State.DEAD:
            rounds = 1 + max(effect.count for effect in airless)
            effects = tuple(replace(each, count=rounds) if each in airless else each for each in who.effects)
            ctx.docs.put(breathless := replace(who, effects=effects))
            found.append((breathless, rounds))
    return found
