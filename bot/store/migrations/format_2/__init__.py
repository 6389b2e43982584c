"""From format 1, which kept sentences, whole earlier documents, and a grant for each GM."""

from bot.store.migrations.format_2.rows import migrate

__all__ = ["migrate"]
