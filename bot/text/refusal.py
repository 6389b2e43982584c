"""How a command is turned down, from any layer. It rolls nothing and changes nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.text.phrases import Phrase


class Reading(NamedTuple):
    """One thing that the user may have meant. It becomes a button that does it."""

    text: str
    """What to type in place of the option that was refused."""
    options: tuple[tuple[str, str], ...] = ()
    """Other options that it sets, such as `secret`."""
    label: Phrase = ""
    """By default, the text."""
    option: str = ""
    """The option that it is for, where that isn't the one that was refused."""


class Refusal(Exception):
    """Sentences that name the cause, and say what to do instead."""

    def __init__(self, *sentences: Phrase | None, readings: Iterable[Reading] = ()) -> None:
        super().__init__(*sentences)
        self.sentences = tuple(filter(None, sentences))
        self.readings = tuple(readings)

    def copy(self) -> "Refusal":
        """Without the traceback, which holds on to every frame that it was raised through."""
        return Refusal(*self.sentences, readings=self.readings)
