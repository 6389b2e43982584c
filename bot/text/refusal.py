"""The exception by which any layer turns a command down, so that it rolls nothing and changes nothing."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.text.phrases import Phrase


class Reading(NamedTuple):
    """One thing that the user may have meant. It becomes a button that does it."""

    text: str
    """What to type in place of the option that was refused."""
    options: tuple[tuple[str, str], ...] = ()
    """Other options to set, such as `secret`."""
    label: Phrase = ""
    """The button's label. By default it is the text."""
    option: str = ""
    """The option that the text is for, if that isn't the one that was refused."""


class Refusal(Exception):
    """Sentences that name the cause, and say what to do instead."""

    def __init__(self, *sentences: Phrase | None, readings: Iterable[Reading] = ()) -> None:
        super().__init__(*sentences)
        self.sentences = tuple(filter(None, sentences))
        self.readings = tuple(readings)

    def copy(self) -> "Refusal":
        """Return a copy without the traceback, which keeps every frame alive."""
        return Refusal(*self.sentences, readings=self.readings)
