"""The protocol through which the dice, which know no game, read a game's checks."""

from typing import Any, ClassVar, Protocol, TypeVar


class Tree(Protocol):
    """A game's own tree for one roll: a frozen dataclass, whose `str` reads back as itself."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def label(self) -> str: ...


Check = TypeVar("Check", bound=Tree)


class Notation(Protocol[Check]):
    """A game's reader of checks.

    Each text is one normalized roll, with no prefix, repeat, `;` or `#` label. Answers are cached, so
    they must depend on the text alone.
    """

    def __hash__(self) -> int: ...

    def read(self, text: str) -> Check:
        """Parse a check, or raise a Refusal whose readings replace this one roll of the command."""

    def continued(self, check: Check, more: str) -> Check:
        """Apply more words to the whole of a saved check, as in `slash -1 dc3`."""

    def disclosed(self, check: Check) -> str:
        """What a secret request may show: what to roll, with no target, condition, label or opponent."""

    def claims(self, text: str) -> bool:
        """Whether a roll that starts with dice is a check all the same, as `3d8 hard` may be."""

    def pool(self, count: int, sides: int) -> str | None:
        """The words of the check that bare dice may also mean: `7` for 7d10."""

    def keyword_in(self, label: str) -> str | None:
        """The first word, as typed, that would change a check: `wp` or `9again`, but no rating's name."""

    def rating(self, name: str) -> str | None:
        """The usual spelling of a rating that can be added to plain dice: `DEX` for `dexterity` or `敏捷`."""
