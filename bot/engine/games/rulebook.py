"""A game's pages of /rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from bot.engine.replies.blocks import Blocks
from bot.text import Phrase


class Rulebook(ABC):
    @abstractmethod
    def contents(self) -> Iterable[tuple[Phrase, Sequence[str]]]:
        """Each heading, with its topics."""

    @abstractmethod
    def title(self, topic: str) -> Phrase:
        """Return what to type for a topic. Every language's title finds the page."""

    @abstractmethod
    def aliases(self) -> Mapping[str, str]:
        """Other spellings, with their topics."""

    @abstractmethod
    def page(self, topic: str) -> Blocks: ...
