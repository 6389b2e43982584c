"""Plain dice, and the outline that every roll command shares. Import `odds` on use, since it loads numpy."""

from bot.dice.completion import complete_any_roll
from bot.dice.costs import Cost, lift_costs
from bot.dice.notation import Notation
from bot.dice.parser.amounts import Amount, read_amounts, read_formula
from bot.dice.parser.command import as_one_of, leading_name, read_outline, read_rolls
from bot.dice.parser.plain import starts_with_dice
from bot.dice.printer import faces, headline, small_print, working
from bot.dice.roller import Dice, Rolled, ScriptedDice, roll
from bot.dice.rolls import Rolls
from bot.dice.terms import Term, Terms
from bot.dice.tree import Formula, Plain, Target, dice_in, is_constant, ratings, with_ratings

__all__ = [
    "Amount",
    "Cost",
    "Dice",
    "Formula",
    "Notation",
    "Plain",
    "Rolled",
    "Rolls",
    "ScriptedDice",
    "Target",
    "Term",
    "Terms",
    "as_one_of",
    "complete_any_roll",
    "dice_in",
    "faces",
    "headline",
    "is_constant",
    "leading_name",
    "lift_costs",
    "ratings",
    "read_amounts",
    "read_formula",
    "read_outline",
    "read_rolls",
    "roll",
    "small_print",
    "starts_with_dice",
    "with_ratings",
    "working",
]
