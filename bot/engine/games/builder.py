"""How a game builds a character by taps."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from bot.model.character import Character
from bot.model.sources import Source, Use, UseKind
from bot.store.buttons import Call, Field, MenuEntry
from bot.text import Phrase, Text, word

C = TypeVar("C", bound=Character)

BUILD = "sheet build"


class Answer(Struct, frozen=True, array_like=True):
    """The result of one tap. A half-built character is only its answers so far, which its buttons store."""

    question: str
    picked: tuple[str, ...] = ()
    typed: dict[str, str] = {}


class Sequel(Struct, frozen=True):
    """The action that led to the builder, to be resumed once the character is saved."""

    call: Call
    once: Literal["no", "ever", "each"] = "ever"
    token: str = ""
    """The token of the button that led to the builder. Saving the character uses it up."""
    needs: tuple[str, ...] = ()
    """The ratings that the action is waiting for, if it is a roll."""


class Prompt(NamedTuple):
    """A menu, or a box if it has fields. A field's argument is `picked`, or begins with `typed.`."""

    question: str
    label: Phrase
    entries: Sequence[MenuEntry] = ()
    fields: Sequence[Field] = ()


class Screen(NamedTuple):
    heading: Phrase
    lines: Sequence[Phrase]
    prompts: Sequence[Prompt]
    """The likeliest prompt comes first."""
    hint: Phrase | None = None


class Builder(ABC, Generic[C]):
    """The screens of /sheet build for one game, and the character that their answers make."""

    weapons: Sequence[str]
    """The kinds of weapon that a player is offered."""

    @abstractmethod
    def screen(self, answers: Sequence[Answer], needs: Sequence[str] = ()) -> Screen | None:
        """Return the next screen, or None once the character is whole. A roll may await the ratings `needs`."""

    def check(self, answer: Answer) -> None:
        """Refuse an answer whose typed text is invalid."""

    @abstractmethod
    def built(self, blank: C, answers: Sequence[Answer], language: str) -> C: ...

    @abstractmethod
    def attack(self, weapon: str, damage: str = "") -> Phrase:
        """The words of an attack with this kind of weapon, with its usual damage unless one is given."""

    @abstractmethod
    def skill_of(self, weapon: str) -> Phrase: ...

    def advice(self) -> Phrase | None:
        """Return a reminder of the choices that a finished character has still to make with a GM."""
        return None

    def armed(self, who: C, weapon: str, language: str, damage: str = "") -> C:
        use = Use(UseKind.ATTACK, word(self.attack(weapon, damage), language))
        return who.with_source(Source("item", word(weapon_name(weapon), language), use=use))


def weapon_name(weapon: str) -> Text:
    return Text(f"build.weapon.{weapon}")


def menu_entries(titles: Mapping[str, Phrase]) -> tuple[MenuEntry, ...]:
    return tuple(MenuEntry(title, value) for value, title in titles.items())
