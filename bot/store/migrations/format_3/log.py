"""Gives the log its events, and its rows a campaign.

Older rows have none, so each is still read in its own channel alone. Characters' histories and recaps begin
here, since earlier formats kept only sentences.
"""

import sqlite3

_TABLES = """
ALTER TABLE journal ADD COLUMN campaign TEXT NOT NULL DEFAULT '';
ALTER TABLE journal ADD COLUMN margin INTEGER;
CREATE INDEX journal_by_campaign ON journal (campaign) WHERE logged AND campaign != '';
CREATE TABLE events (
    entry     INTEGER NOT NULL,
    at        REAL NOT NULL,
    server    TEXT NOT NULL,
    channel   TEXT NOT NULL,
    user      TEXT NOT NULL,
    user_name TEXT NOT NULL,
    campaign  TEXT NOT NULL,
    fact      BLOB NOT NULL,
    character TEXT NOT NULL,
    made      INTEGER NOT NULL,
    owner     TEXT NOT NULL,
    public    INTEGER NOT NULL,
    remark    BLOB,
    kind      TEXT NOT NULL
);
CREATE INDEX events_by_character ON events (server, character, entry);
CREATE INDEX events_by_campaign ON events (campaign, kind, entry);
CREATE INDEX events_by_owner ON events (owner, campaign, entry);
CREATE INDEX events_by_user ON events (user);
CREATE INDEX events_seen ON events (channel, entry) WHERE kind = 'highlight' AND public;
"""


def migrate(connection: sqlite3.Connection) -> None:
    # One at a time, since executescript would commit the migration half-way.
    for statement in _TABLES.split(";"):
        connection.execute(statement)
