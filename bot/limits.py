"""Every stated limit. Input past one is refused before any work is done."""

from typing import NamedTuple


class Allowance(NamedTuple):
    """What a user may spend in one go, and how fast it comes back."""

    at_once: float
    each_second: float


# Rolls
EXPRESSION_LENGTH = 500
NESTING = 20
ROLLS = 30
DICE_ASKED = 1_000
DICE_ASKED_OF_MANY = 5_000
PERIODS = 100
AT_ONCE = 100
DICE_THROWN = 10_000
SIDES = 1_000_000
DIGITS = 9
TOTAL_DIGITS = 18
HIGHEST_FIGURE = 999_999

# Sheets and files
SHEET_BYTES = 20_000
SHEET_FILE_BYTES = 100_000
FILE_BYTES = 500_000
WORKBOOK_BYTES = 2_000_000
WORKBOOK_CELLS = 50_000
NOTES_LENGTH = 10_000
COUNTERS = 30
PORTRAIT_LENGTH = 500
NAME_LENGTH = 40
CHARACTERS = 100
MACROS = 200
ENTRIES = 1_000
"""The entries in one user's bestiary."""
ENCOUNTERS = 200
NPC_LIST_LENGTH = 1_000
BESTIARY_BYTES = 2_000_000
BESTIARY_PART_BYTES = 500_000
WEAPONS = 25
SPECIALTIES = 100
STANDING_BONUSES = 50
SOURCES = 200
GRANTS = 30
HIGHEST_GRANT = 9_999
REMINDER_LENGTH = 500
REASON_LENGTH = 200
REST_SAVES = 96

# Fights, parties and history
COMBATANTS = 100
PARTY = 100
PLACES = 5
"""The characters that one player may have in a party."""
EFFECTS = 20
EFFECT_DAYS = 30
GMS = 25
REQUEST_ANSWERS = 40
UNDO_DEPTH = 100
LATER_CHANGES = 50
MENU_ENTRIES = 25
UNDO_BYTES = 8_000_000

ODDS_SECONDS = 0.5
EXPORT_ROWS = 50_000

# Ages, in seconds
DAY = 24 * 60 * 60
GM_SILENCE = 30 * DAY
"""How long a campaign's GMs must have been silent before anyone may take their channel."""
RETENTION = 30 * DAY
UNDO_AGE = 90 * DAY
SERVER_SILENCE = 365 * DAY

# Each user's share of the bot
MOMENT_SECONDS = 0.02
"""The processor time after which a command leaves the event loop for a worker."""
MOMENT_WITHOUT_A_WORKER = 0.1
"""The same while no worker runs. Starting one takes most of a second, so it needs a better reason."""
BRIEF_JOB_SECONDS = 0.04
SHORT_JOB_SECONDS = 0.2
WORKER_SECONDS = 60
SLOW_COMMANDS_WAITING = 5
LOOP_SHARE = Allowance(at_once=10, each_second=0.1)
WORKER_SHARE = Allowance(at_once=60, each_second=0.25)
DISK_SHARE = Allowance(at_once=50_000_000, each_second=20_000_000 / DAY)
ORDINARY_BYTES = 8_000
"""A command that stores no more than this may overdraw `DISK_SHARE`."""
DOCUMENT_BYTES = 40_000_000
