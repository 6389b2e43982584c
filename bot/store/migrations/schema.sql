-- A deleted document keeps its row, with no body, so that undo can tell that it has been touched.
CREATE TABLE documents (
    server   TEXT NOT NULL,
    kind     TEXT NOT NULL,
    key      TEXT NOT NULL,
    owner    TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- the journal row that last changed it
    body     TEXT,
    campaign TEXT NOT NULL DEFAULT '',  -- as in the body
    shared   BLOB,  -- the digest of the fields that are in shared_parts instead
    PRIMARY KEY (server, kind, key)
);
CREATE INDEX documents_by_owner ON documents (owner, server, kind, key);
CREATE INDEX documents_by_campaign ON documents (server, kind, campaign) WHERE campaign != '';
CREATE INDEX documents_deleted ON documents (revision) WHERE body IS NULL;
CREATE INDEX documents_by_shared ON documents (shared) WHERE shared IS NOT NULL;

-- The bulk of a large character, stored once for all its copies. It goes with the last of them.
CREATE TABLE shared_parts (digest BLOB PRIMARY KEY, body TEXT NOT NULL);
CREATE TRIGGER unshare_on_update AFTER UPDATE OF shared ON documents
WHEN old.shared IS NOT NULL AND NOT EXISTS (SELECT 1 FROM documents WHERE shared = old.shared)
BEGIN DELETE FROM shared_parts WHERE digest = old.shared; END;
CREATE TRIGGER unshare_on_delete AFTER DELETE ON documents
WHEN old.shared IS NOT NULL AND NOT EXISTS (SELECT 1 FROM documents WHERE shared = old.shared)
BEGIN DELETE FROM shared_parts WHERE digest = old.shared; END;

-- Documents are read through this. One whose shared part is missing comes out as damaged JSON.
CREATE VIEW whole_documents AS
SELECT server, kind, key, owner, revision, campaign, CAST(
    CASE WHEN shared IS NULL THEN body
    ELSE substr(body, 1, length(body) - 1) || ','
        || coalesce((SELECT substr(CAST(body AS BLOB), 2) FROM shared_parts WHERE digest = shared), '')
    END AS BLOB
) AS body FROM documents;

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
