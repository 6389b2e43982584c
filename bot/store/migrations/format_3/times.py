"""Dates each command from Discord by its id. Earlier formats took the host's clock, which may have been wrong."""

import sqlite3

_TIME_IN_ID = "(interaction >> 22) / 1000.0 + 1420070400"
_TOLERANCE_SECONDS = 3600
# The terminal's channels have names. Rows that the bot adds by itself have ids that count down from the top.
_ON_DISCORD = "channel NOT GLOB '*[^0-9]*'"
_IS_A_COMMAND = "interaction < (1 << 62)"
_TIME_OF_CAUSE = f"(SELECT at FROM journal AS cause WHERE cause.id < journal.id AND +{_IS_A_COMMAND} ORDER BY id DESC LIMIT 1)"


def migrate(connection: sqlite3.Connection) -> None:
    for rows, time in ((_IS_A_COMMAND, _TIME_IN_ID), (f"NOT {_IS_A_COMMAND}", _TIME_OF_CAUSE)):
        connection.execute(
            f"UPDATE journal SET at = {time} "
            f"WHERE {_ON_DISCORD} AND {rows} AND abs(at - ({time})) > {_TOLERANCE_SECONDS}"
        )
