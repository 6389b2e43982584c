"""The words of a Soterion roll: into a tree, and from the tree into the rules' input."""

from bot.games.soterion.syntax.completion import complete_roll
from bot.games.soterion.syntax.declarations import declare
from bot.games.soterion.syntax.notation import SoterionNotation
from bot.games.soterion.syntax.parser import read_skill
from bot.games.soterion.syntax.tree import Roll

__all__ = ["Roll", "SoterionNotation", "complete_roll", "declare", "read_skill"]
