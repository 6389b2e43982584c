"""A sheet as text that reads back as itself, in any language."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.character import Character
from bot.notation.folding import fold
from bot.text import Phrase, Text, commas, word


class Sections(NamedTuple):
    """A sheet's entries, each as it would be typed."""

    attributes: Sequence[Phrase]
    skills: Sequence[Phrase]
    other: Sequence[Phrase]
    toll: Sequence[Phrase]
    """Wounds taken and points spent."""


def as_text(who: Character, sections: Sections, language: str) -> str:
    """Every line ends in a semicolon, so it reads the same with its line breaks lost."""
    title = Text("sheet.text.name", name=fold(who.name).replace('"', "'"))
    weapons = [[(Text("sheet.text.weapon", name=name), " = ", words)] for name, words in who.weapons.items()]
    return "\n".join(word((commas(line), ";"), language) for line in [[title], *sections, *weapons] if line)
