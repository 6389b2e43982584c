"""How a game adds sheet words that have a shape of their own, such as `dr 5/magic`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from bot.model.character import Character
from bot.sheet_text.cursor import Cursor
from bot.text import Phrase

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class SheetWords(Generic[C]):
    spellings: Callable[[], Mapping[str, Iterable[str]]]
    """By the name of each word that begins an entry."""
    read: Callable[["SheetReader[C]", str, Cursor], None]
    """Given that name, with the cursor just after it. It writes the entry's change."""
    written: Callable[[C], Iterable[Phrase]]
    """The entries that a character has, each as it would be typed."""
    is_toll: bool = False
    """They go with the wounds, which an export has and a sheet doesn't list."""
