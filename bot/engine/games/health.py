"""A game's wounds, healing and rest."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from bot.engine.context import Context
from bot.engine.replies.blocks import RollBlocks
from bot.model.changes import Change
from bot.model.character import Character, State
from bot.store.buttons import Call
from bot.text import Figure, Phrase, Text, bold, clauses, joined

C = TypeVar("C", bound=Character)

_SQUARES = 5
_GREEN, _YELLOW, _RED, _EMPTY = "🟩", "🟨", "🟥", "⬛"
_MARKS = {State.UNCONSCIOUS: "💫", State.DEAD: "💀"}
_DOWN = "💀"

Amounts = Mapping[str, int]
"""Points of damage or healing by kind. A bare number's kind is empty, and the others are the game's own."""


def _bar(colour: str, filled: int) -> str:
    return colour * filled + _EMPTY * (_SQUARES - filled)


def dot(who: Character) -> str:
    """Return one coloured square, which tells no more than `who.look`."""
    if who.state is not State.UP:
        return _EMPTY
    if who.health_left >= 1:
        return _GREEN
    return _YELLOW if who.health_left > 0.5 else _RED


def steps(who: Character) -> str:
    """Return a coarse health bar, which tells no more than `who.look`."""
    colour = dot(who)
    return _bar(colour, {_GREEN: _SQUARES, _YELLOW: 3, _RED: 1, _EMPTY: 0}[colour])


class Health(ABC, Generic[C]):
    """A game's rules for harm and healing. Both are changes, which `approval.report` announces."""

    every_kind: ClassVar[tuple[str, ...]] = ("",)
    """The kinds of damage that a bare `all` heals."""
    kinds: ClassVar[Mapping[str, Phrase]]
    """The main words that can follow an amount, with their titles."""

    @abstractmethod
    def kind(self, typed: str) -> str:
        """The kind of damage that the words after an amount mean, with any type such as fire, or a refusal."""

    @abstractmethod
    def attribute(self, typed: str) -> str | None:
        """The attribute that these words name, if damage can lower it."""

    @abstractmethod
    def figures(self, who: C) -> Phrase:
        """Return health in figures, such as 3/8 boxes. The caller has to mark it as a `Figure`."""

    @abstractmethod
    def is_known(self, who: C) -> bool:
        """Whether the sheet says how much damage the character can take."""

    @abstractmethod
    def harm(self, ctx: Context, who: C, amounts: Amounts) -> Iterable[Change | Call]: ...

    @abstractmethod
    def heal(self, who: C, amounts: Amounts) -> Change: ...

    def roll_save(self, ctx: Context, check: Any, who: C, amounts: Amounts) -> RollBlocks:
        """Roll a save against damage. `check` is a tree from this game's notation."""
        return ctx.game(who).rolling.roll(ctx, check, who)

    @abstractmethod
    def after_save(self, amounts: Amounts, save: Mapping[str, Any]) -> Amounts:
        """Return the damage that gets through. `save` is what `roll_save` returned."""

    def bar(self, who: C) -> str:
        """Return an exact bar, to be marked as a `Figure`.

        It is full only when unhurt, and empty only at zero.
        """
        if not self.is_known(who):
            return ""
        left = max(0, who.health_left)
        filled = _SQUARES if left >= 1 else min(_SQUARES - 1, math.ceil(left * _SQUARES))
        if left > 2 / 3:
            return _bar(_GREEN, filled)
        return _bar(_YELLOW if left > 1 / 3 else _RED, filled)

    def with_state(self, who: C) -> Phrase:
        return self.figures(who) if who.state is State.UP else clauses([self.figures(who), who.state.phrase])

    def in_brief(self, who: C) -> Phrase:
        """Return a short form of `with_state`, which fits a phone's line beside a bar and a name."""
        return self.with_state(who)

    def gauge(self, who: C) -> Phrase:
        """Return the health bar, followed by the figures."""
        return joined(filter(None, [self.bar(who), self.with_state(who)]), " ")

    def news(self, who: C, event: Phrase, *, brief: bool = False) -> Phrase:
        """Return an event with the character's health after it: in figures for those who may read them, else a word."""
        figures = self.in_brief(who) if brief else self.with_state(who)
        news = Text("health.news", event=event, health=Figure(who, figures, who.look))
        if who.state is State.UP:
            return news
        return Figure(who, _MARKS[who.state], _DOWN), " ", bold(news)
