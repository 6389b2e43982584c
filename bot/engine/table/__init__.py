"""`Table`, the way into the engine for Discord and the terminal: one request, one transaction, one reply."""

from bot.engine.table.table import Table, refusal

__all__ = ["Table", "refusal"]
