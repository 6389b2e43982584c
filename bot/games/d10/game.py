"""Infinite Horror, as the engine sees it."""

from bot.engine.games.game import Game
from bot.games.d10.checks.rolls import D10Rolling
from bot.games.d10.combat.arms import RELOAD
from bot.games.d10.combat.combat import D10Combat
from bot.games.d10.combat.health import HEALTH
from bot.games.d10.conditions.conditions import D10Conditions
from bot.games.d10.rulebook import D10Rulebook
from bot.games.d10.rules.character import NOBODY, D10Character
from bot.games.d10.rules.scenes.extended import RUIN
from bot.games.d10.scenes.gene_lock import GENE_LOCK_USES
from bot.games.d10.scenes.growth import D10Growth
from bot.games.d10.scenes.morals import MORAL_USES
from bot.games.d10.sheet.builder import D10Builder
from bot.games.d10.sheet.sheets import D10Sheets

D10 = Game(
    character=D10Character,
    nobody=NOBODY,
    house_rules={"currents": ("dc", "successes"), "ruin": RUIN},
    sheets=D10Sheets(),
    builder=D10Builder(),
    rolling=D10Rolling(),
    health=HEALTH,
    combat=D10Combat(),
    conditions=D10Conditions(),
    growth=D10Growth(),
    rulebook=D10Rulebook(),
    uses=[*MORAL_USES, *GENE_LOCK_USES, RELOAD],
)
