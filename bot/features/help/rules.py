"""/rules: finds a page in the rulebook of the game that is being played, or among those of no one game."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.game import Rulebook
from bot.engine.parameters.base import Choice, Parameter, matching
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line
from bot.engine.selectors import defaults
from bot.notation.lexicon import Lexicon
from bot.notation.normalize import name_key
from bot.notation.suggestions import suggestion
from bot.store.buttons import Button, MenuEntry, menus
from bot.text import DEFAULT_LANGUAGE, LANGUAGES, Phrase, Refusal, Text, word
from bot.text.markup import clip

_PARAGRAPHS = {
    "house-rules": ("currents", "ruin", "ties", "crush", "changing"),
    "dice": ("basics", "options", "extras"),
    "many": ("naming", "attacks", "saves", "others"),
    "counters": ("keeping", "changing", "spending"),
    "effects": ("lasting", "figures", "costs"),
}


class SharedRules(Rulebook):
    def contents(self) -> Iterable[tuple[Phrase, Sequence[str]]]:
        return [(Text("help.rules.both"), tuple(_PARAGRAPHS))]

    def title(self, topic: str) -> Phrase:
        return Text(f"help.topic.{topic}")

    def aliases(self) -> Mapping[str, str]:
        return {
            "currents": "house-rules",
            "ruin": "house-rules",
            "ties": "house-rules",
            "村规": "house-rules",
            "plain-dice": "dice",
            "notation": "dice",
            **dict.fromkeys(("spend", "ammo", "gold", "energy-pools", "消耗", "弹药", "能量池"), "counters"),
        }

    def page(self, topic: str) -> Blocks:
        yield Headline(Text(f"help.topic.{topic}.heading"))
        for paragraph in _PARAGRAPHS[topic]:
            yield Line(Text(f"help.topic.{topic}.{paragraph}"))


Page = tuple[Rulebook, str]

_SHARED = SharedRules()


def _books(ctx: Context) -> tuple[Rulebook, ...]:
    """Return the shared rules and the table's rulebook, or every game's if the table has no game."""
    game = defaults.tables_game(ctx)
    games = [ctx.game(game)] if game else ctx.app.games.values()
    return (*(each.rulebook for each in games), _SHARED)


def _pages(books: Iterable[Rulebook]) -> list[Page]:
    return [(book, topic) for book in books for _, topics in book.contents() for topic in topics]


@cache
def _index(books: tuple[Rulebook, ...]) -> Lexicon[Page]:
    """Index the pages by title and alias. Titles come first, so that no alias hides another page."""
    spellings: list[tuple[str, Page]] = []
    for language in LANGUAGES:
        for book, topic in _pages(books):
            spellings.append((word(book.title(topic), language), (book, topic)))
    for book in books:
        for alias, topic in book.aliases().items():
            spellings.append((alias, (book, topic)))
    return Lexicon(spellings)


def _find(index: Lexicon[Page], typed: str) -> Page:
    """Find a page by its whole name, or by the start of a name if only one page fits."""
    if page := index.find(typed):
        return page
    starting = {index.find(each) for each in index.spellings if name_key(each).startswith(name_key(typed))}
    page = starting.pop() if len(starting) == 1 else None
    if page:
        return page
    unknown = Text("help.rules.unknown", typed=clip(typed, 40))
    raise Refusal(unknown, suggestion(typed, index.spellings), Text("help.rules.lists-them"))


class Topic(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        if typed:
            return matching(typed, _index(_books(ctx)).spellings)
        return (Choice(word(book.title(topic), ctx.language)) for book, topic in _pages(_books(ctx)))


class Rules(Action, command="rules", audience="caller", outlasts_fight=True):
    topic: Annotated[str | None, Topic()] = None

    def run(self, ctx: Context) -> Blocks:
        yield InPlace()
        if not self.topic:
            yield Headline(Text("help.rules"))
            yield Line(Text("help.rules.contents"))
            for book in _books(ctx):
                for heading, topics in book.contents():
                    yield from _menus(book, heading, topics)
            return
        book, topic = _find(_index(_books(ctx)), self.topic)
        yield from book.page(topic)
        for heading, topics in book.contents():
            if topic in topics:
                yield from _menus(book, heading, topics)
        yield Button(Text("help.rules.all"), Rules.call())


def _menus(book: Rulebook, heading: Phrase, topics: Sequence[str]) -> Blocks:
    entries = [MenuEntry(book.title(topic), word(book.title(topic), DEFAULT_LANGUAGE)) for topic in topics]
    yield from menus(Button(heading, Rules.call(), fills="topic"), entries)
