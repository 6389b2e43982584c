"""A game's conditions that are counted in points. A game with none uses this class as it is."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from bot.model.changes import Change
from bot.model.character import Character
from bot.text import Text

C = TypeVar("C", bound=Character)


class Conditions(Generic[C]):
    @property
    def kinds(self) -> Mapping[str, Text]:
        """The title of each kind of points."""
        return {}

    def find(self, typed: str) -> str | None:
        """The kind that a name means, in any language."""
        return None

    def borne(self, who: C) -> Iterable[str]:
        return ()

    def change(self, who: C, kind: str, points: int, *, stacks: bool) -> Change:
        """`points:3` is a new dose; `points:+3` and `points:-2` stack. Its report tells the news."""
        raise NotImplementedError

    def clear(self, who: C, kind: str) -> Change:
        raise NotImplementedError
