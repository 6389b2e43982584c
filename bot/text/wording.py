"""Turns a phrase into words, in one language."""

import re
from typing import Any

from bot.text.catalogue import Catalogue, catalogue
from bot.text.markup import CODE
from bot.text.numbers import number, thousands
from bot.text.phrases import Phrase, Text

_KEY = "_"
_CHINESE = "[一-鿿]"
_WANTS_A_SPACE_BEFORE = re.compile(f"[0-9]+ |{CODE}")
_WANTS_A_SPACE_AFTER = re.compile(f"([ 、-][0-9]+|{CODE})$")


def word(phrase: Phrase, language: str) -> str:
    """Word a phrase. The engine must first have replaced its characters and `Figure`s for the reader."""
    return _word(phrase, catalogue(language))


def as_json(text: Text) -> dict[str, Phrase]:
    """Return a text as the journal stores it. `word` takes that form too."""
    return {_KEY: text.key, **text.arguments}


def _word(phrase: object, messages: Catalogue) -> str:
    match phrase:
        case str():
            return phrase
        case Text():
            return _message(phrase.key, phrase.arguments, messages)
        case tuple() | list():
            return "".join([part if type(part) is str else _word(part, messages) for part in phrase])
        case int() | float():
            return number(phrase)
        case dict():
            return _stored_message(phrase, messages)
    raise TypeError(f"A {type(phrase).__name__} can't be worded before its audience is settled")


def _stored_message(stored: dict[str, Any], messages: Catalogue) -> str:
    """Word a stored message. If it is gone or lacks an argument, list all that was stored instead."""
    try:
        return _message(stored[_KEY], stored, messages)
    except KeyError:
        return " · ".join(_word(part, messages) for part in stored.values())


def _message(key: str, arguments: dict[str, Any], messages: Catalogue) -> str:
    if not arguments:
        return messages.template(key)
    worded = {name: _word(argument, messages) for name, argument in arguments.items()}
    count = arguments.get("count")
    if count is not None:
        worded["count"] = thousands(count)
    template = messages.template(key, count)
    if not template.isascii():
        template = _spaced(template, worded)
    return template.format_map(worded)


def _spaced(template: str, worded: dict[str, str]) -> str:
    """Add the spaces that Chinese puts around code, and beside a spaced number: 兽人 1 受到, 和 2 点."""
    for name, words in worded.items():
        if _WANTS_A_SPACE_BEFORE.match(words):
            template = re.sub(f"(?<={_CHINESE})(?={{{name}}})", " ", template)
        if _WANTS_A_SPACE_AFTER.search(words):
            template = re.sub(f"(?<={{{name}}})(?={_CHINESE})", " ", template)
    return template
