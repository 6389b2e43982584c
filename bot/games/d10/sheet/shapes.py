"""The words of a d10 sheet that have shapes of their own."""

from bot.games.d10.rules.character import D10Character
from bot.games.d10.sheet.bonuses_and_points import BONUSES, POINTS
from bot.games.d10.sheet.growth import FREE_SPECIALTIES
from bot.games.d10.sheet.morals import VIRTUE_AND_VICE
from bot.games.d10.sheet.progress import PROGRESS
from bot.games.d10.sheet.protections import PROTECTIONS
from bot.sheet_text.words import SheetWords

SHAPES: list[SheetWords[D10Character]] = [
    FREE_SPECIALTIES,
    VIRTUE_AND_VICE,
    PROTECTIONS,
    BONUSES,
    POINTS,
    PROGRESS,
]
