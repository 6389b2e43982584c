"""`eightup`, but heavy users aren't made to wait. A script that plays flat out would time those waits."""

from bot.__main__ import main
from bot.engine.table import shares

if __name__ == "__main__":
    assert shares._REST_PER_SECOND_HELD, "renaming this must not go unnoticed"
    shares._REST_PER_SECOND_HELD = 0
    main()
