"""A game, as the sum of its parts, and its pages of /rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.engine.games.builder import Builder
from bot.engine.games.combat import Combat
from bot.engine.games.conditions import Conditions
from bot.engine.games.health import Health
from bot.engine.games.rolls import Rolling
from bot.engine.games.sheets import Growth, Sheets
from bot.engine.games.uses import GameUse
from bot.engine.replies.blocks import Blocks
from bot.model.character import Character
from bot.text import Phrase, Text


class Rulebook(ABC):
    """A game's pages of /rules."""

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


C = TypeVar("C", bound=Character)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[C]):
    character: type[C]
    nobody: C
    """The blank character of someone with no sheet, who must type or be asked for every rating."""
    house_rules: Mapping[str, tuple[str, ...]]
    """The possible settings of each house rule, the default first."""

    sheets: Sheets[C]
    builder: Builder[C]
    rolling: Rolling[C]
    health: Health[C]
    combat: Combat[C]
    growth: Growth[C]
    rulebook: Rulebook
    conditions: Conditions[C] = field(default_factory=Conditions)
    uses: Sequence[GameUse[C]] = ()

    @property
    def name(self) -> str:
        return self.character.game

    @property
    def title(self) -> Text:
        return Text(f"game.{self.name}")
