"""The stretches of play by which things last, or may be used once."""

from enum import StrEnum


class Span(StrEnum):
    """A stretch of play. The members run from the shortest to the longest."""

    SCENE = "scene"
    SESSION = "session"
    ADVENTURE = "adventure"

    def ends(self, other: "Span | None") -> bool:
        """Whether the end of this span also ends the other. None stands for something with no set end."""
        order = list(Span)
        return other is not None and order.index(other) <= order.index(self)
