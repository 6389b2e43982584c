"""`eightup`, but it never takes itself to be late. On a busy machine it would otherwise defer at random."""

import os

from bot.__main__ import main
from bot.cogs import delivery
from bot.engine.table import shares, workers

if __name__ == "__main__":
    assert delivery._DEFER_AFTER_SECONDS < delivery._LAST_START_SECONDS, (
        "renaming these must not go unnoticed"
    )
    delivery._DEFER_AFTER_SECONDS = float(os.environ.get("DEFER_AFTER_SECONDS", "3600"))
    delivery._LAST_START_SECONDS = 3600
    assert workers._SHORT_NICENESS < workers._LONG_NICENESS
    # Other tests would starve a worker of low priority.
    workers._SHORT_NICENESS = workers._LONG_NICENESS = 0
    # A test types faster than any table.
    assert shares._REST_PER_SECOND_HELD
    shares._REST_PER_SECOND_HELD = 0
    main()
