"""A contest: each side adds its rank or score to 3d8, as in a crush, and the first has to beat the second."""

from itertools import product

from bot.dice.chances import Chances
from bot.dice.terms import Term, Terms
from bot.games.soterion.rules.book import HouseRules
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.rules.check import Check, total_chances
from bot.games.soterion.rules.declaration import Declaration
from bot.games.soterion.rules.target_number import build


def side(declared: Declaration, who: SoterionCharacter, house: HouseRules) -> Terms:
    """Return what one side adds to its dice."""
    check = build(declared, who, house)
    return (*(Term(term.label, -term.value) for term in check.ability), *check.bonuses)


def totals(bonuses: Terms) -> Chances:
    return total_chances(Check(bonuses=bonuses))


def winning_chance(first: Terms, second: Terms) -> float:
    pairs = product(totals(first).items(), totals(second).items())
    return sum((mine * theirs for (made, mine), (met, theirs) in pairs if made > met), 0.0)
