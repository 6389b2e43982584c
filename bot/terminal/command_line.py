"""Splits a line, as one would paste it into Discord, into a command and its options. Any language's names do."""

import re
from collections import defaultdict
from functools import cache

from bot.app import APP
from bot.engine.actions import Action, local_name
from bot.features.help.commands import ALIASES
from bot.notation.lexicon import simplified
from bot.notation.suggestions import did_you_mean, nearest
from bot.text import LANGUAGES, Refusal, Text, choices, word
from bot.text.markup import clean_line, clip


def first_word(text: str) -> tuple[str, str]:
    """Split off the first word. Either part may be empty."""
    parts = text.split(maxsplit=1)
    first = parts[0] if parts else ""
    rest = parts[1] if len(parts) > 1 else ""
    return first, rest


@cache
def spellings(name: str) -> frozenset[str]:
    return frozenset([name, *(word(local_name(name), language) for language in LANGUAGES)])


def _comparable(typed: str) -> str:
    return typed.casefold() if typed.isascii() else simplified(typed)


def means(typed: str, name: str) -> bool:
    return _comparable(typed) in spellings(name)


@cache
def _families() -> dict[str, list[type[Action]]]:
    """Return the commands by their first word, in every language."""
    families = defaultdict(list)
    for action in APP.commands:
        for spelling in spellings(action.command.split()[0]):
            families[spelling].append(action)
    return families


def find_command(line: str, language: str = "en") -> tuple[type[Action], str]:
    """Return a line's command, and the text after the command's name."""
    typed, rest = first_word(line[1:])
    family = _families().get(_comparable(typed))
    if not family:
        known = dict.fromkeys(
            word(local_name(action.command.split()[0]), language) for action in APP.commands
        )
        advice = did_you_mean([f"/{each}" for each in nearest(typed, known)]) or Text("terminal.help-lists")
        raise Refusal(Text("terminal.no-command", typed=clip(clean_line(typed.casefold()), 40)), advice)
    if " " not in family[0].command:
        return family[0], rest
    typed, rest = first_word(rest)
    members = {action.command.split()[1]: action for action in family}
    for name, action in members.items():
        if means(typed, name) or simplified(typed) in ALIASES.get(action.command, ()):
            return action, rest
    head = local_name(family[0].command.split()[0])
    raise Refusal(Text("terminal.followed-by", command=head, choices=choices(map(local_name, members))))


_OPTION_NAME = re.compile(r"(?<!\S)([^\W\d_][\w-]*)[:：]")


@cache
def _options_by_title(command: str) -> dict[str, str]:
    options = APP.actions[command].options()
    return {word(each.title, language): each.name for each in options for language in LANGUAGES}


def split_options(action: type[Action], text: str) -> dict[str, str]:
    """Return the typed options by their English names. Text before any `option:` is the first option."""
    names = [option.name for option in action.options()]
    if not names:
        if text.strip():
            raise Refusal(Text("terminal.takes-nothing", command=action.title()))
        return {}
    named = _options_by_title(action.command)
    candidates = ((simplified(mark[1].casefold()), mark) for mark in _OPTION_NAME.finditer(text))
    marks = [(named[title], mark) for title, mark in candidates if title in named]
    leading, *ends = [*(mark.start() for _, mark in marks), len(text)]
    given = [(names[0], text[:leading])] if text[:leading].strip() else []
    given += [(name, text[mark.end() : end]) for (name, mark), end in zip(marks, ends, strict=True)]
    options = dict(given)
    if len(options) < len(given):
        raise Refusal(Text("terminal.option-twice", usage=action.usage()))
    return options
