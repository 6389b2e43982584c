"""Phrases: what a reply says, held as data until its reader and language are known."""

from dataclasses import dataclass
from typing import Protocol, TypeAlias

from bot.text.markup import BOLD, CHANNEL, CODE, SCORING, SMALL, STRIKE, TIME, WAITING


class Named(Protocol):
    """A character. In a phrase they read as their name, and tell the engine whom it is about."""

    @property
    def key(self) -> str: ...

    @property
    def name(self) -> "Phrase": ...


class Text:
    """A message of the catalogues, with its arguments. One called `count` chooses the plural."""

    __slots__ = ("arguments", "key")

    def __init__(self, key: str, /, **arguments: "Phrase") -> None:
        self.key = key
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.key, self.arguments) == (other.key, other.arguments)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Text({self.key!r}, {self.arguments!r})"


@dataclass(frozen=True, slots=True)
class Figure:
    """A phrase that reveals a character's ratings, and so is only for those who may read their sheet."""

    owner: Named
    full: "Phrase"
    veiled: "Phrase | None" = None
    """What everyone else gets. With None, they don't get the line at all."""


Phrase: TypeAlias = str | int | float | Text | Figure | Named | tuple["Phrase", ...]
"""A string is never translated, so use one only for users' text or notation. A tuple is its parts in a row."""


def bold(phrase: Phrase) -> Phrase:
    return BOLD, phrase, BOLD


def struck(phrase: Phrase) -> Phrase:
    return STRIKE, phrase, STRIKE


def scoring(faces: Phrase) -> Phrase:
    return SCORING, faces, SCORING


def small(line: Phrase) -> Phrase:
    """Small print that stays where it is put."""
    return SMALL, line


def waiting(line: Phrase) -> Phrase:
    return WAITING, line


def channel(key: str) -> Phrase:
    return CODE, CHANNEL, key, CODE


def moment(at: float, *, with_date: bool) -> Phrase:
    return CODE, TIME, "f" if with_date else "t", str(max(0, int(at))), CODE


def code(phrase: Phrase) -> Phrase:
    return CODE, phrase, CODE


def quoted(phrase: Phrase) -> Phrase:
    return "“", phrase, "”"
