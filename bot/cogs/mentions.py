"""Command mentions, such as `</fight add:123>`. Each client shows one in its own language, and it can be tapped."""

from collections.abc import Iterable

from discord.app_commands import AppCommand

from bot.engine.actions import Action
from bot.text import LANGUAGES, word
from bot.text.scripts import simplified

_mentions: dict[str, str] = {}
"""The mentions, by the command's title in each language.

A process runs one application, so one set of ids.
"""


def learn(actions: Iterable[type[Action]], registered: Iterable[AppCommand]) -> None:
    ids = {command.name: command.id for command in registered}
    for action in actions:
        mention = f"</{action.command}:{ids[action.command.split()[0]]}>"
        for language in LANGUAGES:
            _mentions[word(action.title(), language)] = mention


def split(hint: str) -> tuple[str, str] | None:
    """Split a hint into its command's mention and the rest. Return None if it names only a family."""
    words = hint.split(" ")
    for length in (1, 2):
        if mention := _mentions.get(simplified(" ".join(words[:length]))):
            return mention, " ".join(words[length:])
    return None
