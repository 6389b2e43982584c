"""A fight in either game: its order of turns, its tracker and turn card, /attack and /grapple.

Games may use only the names below.
"""

from bot.features.fights.card.targets import foes as foes_of
from bot.features.fights.commands.stealth import Ambush
from bot.features.fights.grapple import MOD, held_by, what_is_left
from bot.features.fights.grapple import Start as StartGrapple
from bot.features.fights.hold_card import whose
from bot.features.fights.phrases import effect_span
from bot.features.fights.rounds import without_air

__all__ = [
    "MOD",
    "Ambush",
    "StartGrapple",
    "effect_span",
    "foes_of",
    "held_by",
    "what_is_left",
    "whose",
    "without_air",
]
