-- A deleted document keeps its row, with no body, so that undo can tell that it has been touched.
CREATE TABLE documents (
    server   TEXT NOT NULL,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    owner    TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- the journal row that last changed it
    body     TEXT,
    campaign TEXT NOT NULL DEFAULT '',  -- as in the body
    PRIMARY KEY (server, kind, key)
);
CREATE INDEX documents_by_owner ON documents (owner, server, kind, key);
CREATE INDEX documents_by_campaign ON documents (server, kind, campaign) WHERE campaign != '';
CREATE INDEX documents_deleted ON documents (revision) WHERE body IS NULL;

-- One row for each command. AUTOINCREMENT, because revisions must never be reused after an erasure.
-- The record, buttons and undo are JSON, as text or deflated.
CREATE TABLE journal (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    interaction INTEGER NOT NULL UNIQUE,
    at          REAL NOT NULL,
    server      TEXT NOT NULL,
    channel     TEXT NOT NULL,
    user        TEXT NOT NULL,
    user_name   TEXT NOT NULL,
    command     TEXT NOT NULL,
    dice        TEXT NOT NULL,
    record      TEXT,  -- what was said, and who may see it
    buttons     TEXT,
    token       TEXT,  -- the single-use button that this command used up
    undo        TEXT,  -- what differed in each document that it changed
    logged      INTEGER NOT NULL,
    delivered   INTEGER NOT NULL,
    undone      INTEGER NOT NULL DEFAULT 0,
    revealed    INTEGER NOT NULL DEFAULT 0,
    campaign    TEXT NOT NULL DEFAULT '',
    margin      INTEGER  -- how well a player's open roll went
);
CREATE INDEX journal_by_user ON journal (user, server);
CREATE INDEX journal_by_server ON journal (server);
CREATE INDEX journal_log ON journal (channel) WHERE logged;
CREATE INDEX journal_by_campaign ON journal (campaign) WHERE logged AND campaign != '';
CREATE INDEX journal_undoable ON journal (server, channel, id) WHERE undo IS NOT NULL;
CREATE INDEX journal_undoable_by_user ON journal (server, channel, user, id) WHERE undo IS NOT NULL;
CREATE INDEX journal_tokens ON journal (token) WHERE token IS NOT NULL;
CREATE INDEX journal_undelivered ON journal (id) WHERE NOT delivered;

-- Characters' histories, the highlights of play, and the ends of sessions. A fact is deflated JSON.
CREATE TABLE events (
    entry     INTEGER NOT NULL,  -- the journal row of the command that did it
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
    kind      TEXT NOT NULL  -- edit, highlight or session
);
CREATE INDEX events_by_character ON events (server, character, entry);
CREATE INDEX events_by_campaign ON events (campaign, kind, entry);
CREATE INDEX events_by_owner ON events (owner, campaign, entry);
CREATE INDEX events_by_user ON events (user);
CREATE INDEX events_seen ON events (channel, entry) WHERE kind = 'highlight' AND public;

-- The servers that the bot is in, or was removed from.
CREATE TABLE servers (id TEXT PRIMARY KEY, left_at REAL) WITHOUT ROWID;

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
