"""Every stated limit. Input past one is refused before any work is done."""

from typing import NamedTuple


class Allowance(NamedTuple):
    """What a user may spend in one go, and how fast it comes back."""

    at_once: float
    each_second: float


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
ENCOUNTERS = 200
NPC_LIST_LENGTH = 1_000
BESTIARY_BYTES = 2_000_000
BESTIARY_PART_BYTES = 500_000
WEAPONS = 25
SPECIALTIES = 100
STANDING_BONUSES = 50
REST_SAVES = 96

COMBATANTS = 100
PARTY = 100
EFFECTS = 20
GMS = 25
REQUEST_ANSWERS = 40
UNDO_DEPTH = 100
LATER_CHANGES = 50
MENU_ENTRIES = 25
UNDO_BYTES = 8_000_000

ODDS_SECONDS = 0.5
EXPORT_ROWS = 50_000

DAY = 24 * 60 * 60
GM_SILENCE = 30 * DAY
RETENTION = 30 * DAY
UNDO_AGE = 90 * DAY
SERVER_SILENCE = 365 * DAY

MOMENT_SECONDS = 0.03
"""The processor time after which a command leaves the event loop for a worker."""
MOMENT_WITHOUT_A_WORKER = 0.1
"""Starting one takes most of a second, which a grammar's first loading shouldn't cause."""
SHORT_JOB_SECONDS = 0.5
WORKER_SECONDS = 60
SLOW_COMMANDS_WAITING = 5
LOOP_SHARE = Allowance(at_once=10, each_second=0.1)
WORKER_SHARE = Allowance(at_once=60, each_second=0.25)
DISK_SHARE = Allowance(at_once=50_000_000, each_second=20_000_000 / DAY)
ORDINARY_BYTES = 8_000
DOCUMENT_BYTES = 40_000_000
