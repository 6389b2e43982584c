"""Autocomplete: the choices for an option that is being typed. It changes nothing."""

from typing import NamedTuple

from bot import limits
from bot.engine.context import App, Context
from bot.engine.replies.audiences import CALLER
from bot.engine.request import Request
from bot.store.database import Store
from bot.text import word
from bot.text.markup import clean_line, length

LONGEST_CHOICE = 100


class Completion(NamedTuple):
    value: str
    hint: str = ""


def complete(app: App, store: Store, request: Request, option: str, typed: str) -> list[Completion]:
    options = app.actions[request.command].options()
    parameter = next((each.parameter for each in options if each.name == option), None)
    if parameter is None or len(typed) > LONGEST_CHOICE:
        return []
    ctx = Context(app, store, request)
    ctx.answers_privately = True
    found: dict[str, str] = {}
    text = clean_line(typed)
    if typed[-1:].isspace():
        # A trailing space asks for the next word.
        text += " "
    for value, hint in parameter.choices(ctx, text):
        if 0 < length(value) <= LONGEST_CHOICE and not found.get(value):
            found[value] = word(CALLER.settle(ctx, hint) or "", ctx.language)
            if len(found) == limits.MENU_ENTRIES:
                break
    return [Completion(value, hint) for value, hint in found.items()]
