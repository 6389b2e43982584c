"""How a game's characters buy their ratings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks
from bot.model.character import Character
from bot.text import Phrase

C = TypeVar("C", bound=Character)


class Growth(ABC, Generic[C]):
    payments: ClassVar[tuple[str, ...]] = ()
    """The ways to pay, if there are several. Each needs a `name.` message."""

    @abstractmethod
    def knows(self, typed: str) -> bool:
        """Whether the text names something that can be bought in this game."""

    @abstractmethod
    def offers(self, who: C | None) -> Iterable[Phrase]:
        """What could be bought, as it would be typed."""

    @abstractmethod
    def buy(self, ctx: Context, who: C, typed: str, ranks: int, pay: str | None) -> Blocks: ...
