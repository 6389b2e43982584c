"""Soterion, as the engine sees it."""

from bot.engine.games.game import Game
from bot.games.soterion.checks.rolls import SoterionRolling
from bot.games.soterion.combat.combat import SoterionCombat
from bot.games.soterion.combat.health import HEALTH
from bot.games.soterion.commands.advance import SoterionGrowth
from bot.games.soterion.rulebook import SoterionRulebook
from bot.games.soterion.rules.book import HOUSE_RULES
from bot.games.soterion.rules.character import NOBODY, SoterionCharacter
from bot.games.soterion.sheet.builder import SoterionBuilder
from bot.games.soterion.sheet.sheets import SoterionSheets

SOTERION = Game(
    character=SoterionCharacter,
    nobody=NOBODY,
    house_rules=HOUSE_RULES,
    sheets=SoterionSheets(),
    builder=SoterionBuilder(),
    rolling=SoterionRolling(),
    health=HEALTH,
    combat=SoterionCombat(),
    growth=SoterionGrowth(),
    rulebook=SoterionRulebook(),
)
