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
    """Returns the spellings of each word that begins an entry, by the word's name."""
    read: Callable[["SheetReader[C]", str, Cursor], None]
    """Reads an entry and writes its change. It is given the word's name, and the cursor just after the word."""
    written: Callable[[C], Iterable[Phrase]]
    """The entries that a character has, each as it would be typed."""
    is_toll: bool = False
    """Whether the entries go with the wounds, which an export has and a sheet doesn't list."""
