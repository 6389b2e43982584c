"""Where both interfaces play: one request in, one transaction, one reply out."""

from bot.engine.table.table import Table, refusal

__all__ = ["Table", "refusal"]
