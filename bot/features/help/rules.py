"""/rules: finds a page in any game's rulebook."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.rulebook import Rulebook
from bot.engine.parameters.base import Choice, Parameter, matching
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.help.shared_rules import SharedRules
from bot.notation.folding import name_key
from bot.notation.phrases import Lexicon
from bot.notation.suggestions import suggestion
from bot.text import LANGUAGES, Refusal, Text, bold, commas, word
from bot.text.markup import clip

Page = tuple[Rulebook, str]

_SHARED = SharedRules()


def _books(ctx: Context) -> tuple[Rulebook, ...]:
    return (*(game.rulebook for game in ctx.app.games.values()), _SHARED)


def _pages(books: Iterable[Rulebook]) -> list[Page]:
    return [(book, topic) for book in books for _, topics in book.contents() for topic in topics]


@cache
def _index(books: tuple[Rulebook, ...]) -> Lexicon[Page]:
    """Any page's title comes before another's alias."""
    titles = [
        (word(book.title(topic), each), (book, topic)) for each in LANGUAGES for book, topic in _pages(books)
    ]
    aliases = [(alias, (book, topic)) for book in books for alias, topic in book.aliases().items()]
    return Lexicon([*titles, *aliases])


def _find(index: Lexicon[Page], typed: str) -> Page:
    """By a whole name, or the start of only one page's."""
    starting = {index.find(each) for each in index.spellings if name_key(each).startswith(name_key(typed))}
    if page := index.find(typed) or (starting.pop() if len(starting) == 1 else None):
        return page
    unknown = Text("help.rules.unknown", typed=clip(typed, 40))
    raise Refusal(unknown, suggestion(typed, index.spellings), Text("help.rules.lists-them"))


class Topic(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        if typed:
            return matching(typed, _index(_books(ctx)).spellings)
        return (Choice(word(book.title(topic), ctx.language)) for book, topic in _pages(_books(ctx)))


class Rules(Action, command="rules", audience="caller"):
    topic: Annotated[str | None, Topic()] = None

    def run(self, ctx: Context) -> Blocks:
        if self.topic:
            book, topic = _find(_index(_books(ctx)), self.topic)
            yield from book.page(topic)
            return
        yield Headline(Text("help.rules.contents"))
        for book in _books(ctx):
            for heading, topics in book.contents():
                yield Line((bold(heading), " ", commas(map(book.title, topics))))
