"""Builds a character's check from a declaration, for opposed and unopposed rolls alike."""

from msgspec.structs import replace

from bot.dice.terms import Terms
from bot.engine import holds
from bot.engine.context import Context
from bot.games.d10.rules import pool
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.scenes.assistance import help_with
from bot.games.d10.syntax import D10Notation


def notation_for(who: D10Character) -> D10Notation:
    return D10Notation(who.own_specialties)


def check_for(
    ctx: Context, declared: Declaration, who: D10Character, situation: Terms = (), *, opposed: bool = False
) -> Check:
    """Build a character's check, counting any help given and any hold in this channel's fight."""
    helped = help_with(declared, ctx.current(who)) if who.key else None
    if helped:
        declared = replace(declared, bonuses=(*declared.bonuses, *helped))
    return pool.build(declared, holds.as_held(ctx, who), ctx.house_rules, situation, opposed=opposed)
