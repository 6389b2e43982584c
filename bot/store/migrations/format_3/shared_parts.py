"""Makes room for what the copies of a character share. Older documents stay whole until they next change."""

import sqlite3

_STATEMENTS = (
    "ALTER TABLE documents ADD COLUMN shared BLOB",
    "CREATE INDEX documents_by_shared ON documents (shared) WHERE shared IS NOT NULL",
    "CREATE TABLE shared_parts (digest BLOB PRIMARY KEY, body TEXT NOT NULL)",
    """CREATE TRIGGER unshare_on_update AFTER UPDATE OF shared ON documents
WHEN old.shared IS NOT NULL AND NOT EXISTS (SELECT 1 FROM documents WHERE shared = old.shared)
BEGIN DELETE FROM shared_parts WHERE digest = old.shared; END""",
    """CREATE TRIGGER unshare_on_delete AFTER DELETE ON documents
WHEN old.shared IS NOT NULL AND NOT EXISTS (SELECT 1 FROM documents WHERE shared = old.shared)
BEGIN DELETE FROM shared_parts WHERE digest = old.shared; END""",
    """CREATE VIEW whole_documents AS
SELECT server, kind, key, owner, revision, campaign, CAST(
    CASE WHEN shared IS NULL THEN body
    ELSE substr(body, 1, length(body) - 1) || ','
        || coalesce((SELECT substr(CAST(body AS BLOB), 2) FROM shared_parts WHERE digest = shared), '')
    END AS BLOB
) AS body FROM documents""",
)


def migrate(connection: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        connection.execute(statement)
