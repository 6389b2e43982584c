"""A game's checks: reading, rolling, suggesting and weighing them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from bot.dice import Notation
from bot.dice.chances import Columns
from bot.engine.context import Context
from bot.engine.parameters.base import Choice
from bot.engine.replies.blocks import RollBlocks
from bot.model.changes import CharacterChange
from bot.model.character import Character
from bot.text import Phrase, Refusal, Text

C = TypeVar("C", bound=Character)


@dataclass(frozen=True, kw_only=True)
class Odds:
    subject: Phrase
    chances: Columns
    """The chance of each number of successes, total or damage."""
    unit: str
    """`successes`, `total` or `damage`."""
    needed: int | None
    under: bool = False
    """Whether `needed` is the most that will do, rather than the least."""
    chance: float | None
    goal: Phrase | None = None
    """What the chance is of, if not simply succeeding."""
    outcomes: dict[str, float] = field(default_factory=dict)
    """The chance of each outcome, by its JSON name.

    Each has a message `outcome.<name>`, hyphens for spaces.
    """
    working: Sequence[Phrase] = ()


class Rolling(ABC, Generic[C]):
    """A game's checks. Each `check` argument is a tree from the game's own notation."""

    @abstractmethod
    def notation(self, ctx: Context, who: C) -> Notation[Any]:
        """Return the notation for this character's rolls, which knows their own Skills or Specialties."""

    @abstractmethod
    def knows(self, words: str) -> bool:
        """Whether all these words are the game's own, so that no macro may take them as its name."""

    @abstractmethod
    def reads_sheet(self, check: Any) -> bool:
        """Whether a check uses the sheet. A typed pool doesn't, so its reply needn't name a character."""

    def rating(self, who: C, name: str) -> int:
        """Return the number that a rating adds to plain dice, as in `1d20+DEX`. By default none does."""
        raise Refusal(Text("dice.unknown-rating", name=name))

    @abstractmethod
    def roll(self, ctx: Context, check: Any, who: C) -> RollBlocks: ...

    @abstractmethod
    def margin(self, facts: Mapping[str, Any]) -> int | None:
        """By how much a check beat what it needed, given what `roll` returned. None for any other facts."""

    @abstractmethod
    def check_request(self, ctx: Context, check: Any) -> None:
        """Refuse a check that the players couldn't be asked for, such as one against nobody."""

    @abstractmethod
    def odds(self, ctx: Context, check: Any, who: C, target: C | None) -> Callable[[], list[Odds]]:
        """Read the sheets, and return the arithmetic as a function, which may be too slow for the event loop."""

    @abstractmethod
    def how_to_guess(self, check: Any) -> Text:
        """Return advice on the figures to type for /odds, in place of a target whose own are secret."""

    @abstractmethod
    def suggest(
        self, ctx: Context, typed: str, who: C, saved: Mapping[str, str], *, attacking: bool
    ) -> Iterable[Choice]:
        """Return completions, each holding all that was typed.

        `saved` maps macros and weapons to their text.
        """

    def own_cost(self, who: C, typed: str) -> CharacterChange[C] | None:
        """Return the change that spends a point of the named pool, if it is the game's own and not a counter."""
        return None

    keeps_names_in: ClassVar[tuple[str, ...]] = ()
    """The stored fields, of this game's characters and changes, that hold another character's name."""

    def forgetting(
        self, who: C, user: str, names: Collection[str], someone: str
    ) -> Iterable[CharacterChange[C]]:
        """Return the changes that remove an erased user's characters, who had these names, from this sheet."""
        return ()
