"""The d10 notation: text is parsed into a tree, and the tree becomes a Declaration for the rules."""

from bot.games.d10.syntax.completion import complete_attack, complete_roll
from bot.games.d10.syntax.declarations import declare, ways_to_attack
from bot.games.d10.syntax.lexer import Opponents
from bot.games.d10.syntax.notation import D10Notation
from bot.games.d10.syntax.tree import Contest, Opponent, ParsedCheck

__all__ = [
    "Contest",
    "D10Notation",
    "Opponent",
    "Opponents",
    "ParsedCheck",
    "complete_attack",
    "complete_roll",
    "declare",
    "ways_to_attack",
]
