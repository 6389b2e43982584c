"""`eightup`, but heavy users aren't made to wait. A script that plays flat out would time those waits."""

import math

from bot.__main__ import main
from bot.engine.table import shares

if __name__ == "__main__":
    assert shares._HEAVY_ON_THE_LOOP, "renaming this must not go unnoticed"
    shares._HEAVY_ON_THE_LOOP = math.inf
    main()
