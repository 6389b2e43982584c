"""How much a command adds to the stored documents, and the cap on what one user may keep there."""

from bot import limits
from bot.engine.context import Context
from bot.store.records import ENCODER
from bot.store.shared_parts import without_common_parts
from bot.text import Refusal, Text

_GROWTH_IN_PLAY = 1000
"""More bytes than a wound or an effect adds to a sheet."""


def check_growth(ctx: Context) -> int:
    """Return the bytes that the documents gain. Refuse a large addition that would pass the user's cap."""
    growth = added = 0
    for before, after in ctx.docs.changes():
        ctx.slow.check_time()
        old, new = without_common_parts(before, after)
        gained = _size(new) - _size(old)
        growth += gained
        if before is None or abs(gained) > _GROWTH_IN_PLAY:
            added += gained
    if added > _GROWTH_IN_PLAY:
        kept = ctx.store.journal.archive.document_bytes(ctx.user)
        if kept + added > limits.DOCUMENT_BYTES:
            raise Refusal(Text("table.no-space", megabytes=limits.DOCUMENT_BYTES // 1_000_000))
    return growth


def _size(document: object) -> int:
    return 0 if document is None else len(ENCODER.encode(document))
