"""A game's own states, and its conditions that are counted in points. A game with none uses this class as it is."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from bot.engine.context import Context
from bot.engine.replies.blocks import Block
from bot.model.changes import Change
from bot.model.character import Character
from bot.text import Refusal, Text

C = TypeVar("C", bound=Character)


class Conditions(Generic[C]):
    @property
    def states(self) -> Mapping[str, Sequence[str]]:
        """Effects that bring this game's rules with them, and their aliases. Each is shown as `effect.<name>`."""
        return {}

    @property
    def kinds(self) -> Mapping[str, Text]:
        """The title of each kind of points."""
        return {}

    def find(self, typed: str) -> str | None:
        """The kind that a name means, in any language."""
        return None

    def is_immune(self, who: C, state: str) -> bool:
        return False

    def borne(self, who: C) -> Iterable[str]:
        """Return the kinds of points that a character has."""
        return ()

    def change(self, who: C, kind: str, points: int, *, stacks: bool) -> Change:
        """Return the change that gives points.

        `points:3` is a new dose, while `points:+3` and `points:-2` stack.
        """
        raise NotImplementedError

    def clear(self, who: C, kind: str) -> Change:
        raise NotImplementedError

    def wound_to_rest(self, typed: str) -> str:
        """The kind of wound that a rest is to mend first."""
        raise Refusal(Text("rest.no-choice"))

    def why_no_rest(self, who: C) -> Text | None:
        """Return what stops a character from resting, if anything does."""
        return None

    def scene_ended(self, ctx: Context, who: C) -> Iterable[Block]:
        """Roll and report what a scene's end does to a character, beyond `Character.after`."""
        return ()

    def after_rest(self, ctx: Context, who: C, minutes: int) -> Iterable[Block]:
        return ()
