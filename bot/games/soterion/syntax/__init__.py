"""The Soterion notation: text is parsed into a tree, and the tree becomes a Declaration for the rules."""

from bot.games.soterion.syntax.completion import complete_roll
from bot.games.soterion.syntax.declarations import declare
from bot.games.soterion.syntax.notation import SoterionNotation
from bot.games.soterion.syntax.parser import read_skill
from bot.games.soterion.syntax.tree import Roll

__all__ = ["Roll", "SoterionNotation", "complete_roll", "declare", "read_skill"]
