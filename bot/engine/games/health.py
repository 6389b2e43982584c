"""A game's wounds, healing and rest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks
from bot.model.character import Character, State
from bot.text import Figure, Phrase, Text, clauses

C = TypeVar("C", bound=Character)

Amounts = Mapping[str, int]
"""Points of damage or healing by kind. A bare number's kind is empty."""


class Health(ABC, Generic[C]):
    @abstractmethod
    def kind(self, typed: str) -> str:
        """The kind of damage that the words after an amount mean, or a refusal."""

    @abstractmethod
    def figures(self, who: C) -> Phrase:
        """Such as 3/8 boxes. It is up to the caller to mark it as a `Figure`."""

    @abstractmethod
    def harm(self, ctx: Context, who: C, amounts: Amounts) -> Blocks: ...

    @abstractmethod
    def heal(self, ctx: Context, who: C, amounts: Amounts) -> Blocks: ...

    @abstractmethod
    def rested(self, who: C, minutes: int) -> C: ...

    def with_state(self, who: C) -> Phrase:
        return self.figures(who) if who.state is State.UP else clauses([self.figures(who), who.state.phrase])

    def news(self, who: C, event: Phrase) -> Phrase:
        """What happened to them, and how they now stand: in figures where those may be read, else in a word."""
        return Text("health.news", event=event, health=Figure(who, self.with_state(who), who.look))
