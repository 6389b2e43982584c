"""Headlines about effects, with one line for all the characters who have the same news."""

from collections.abc import Iterable

from bot.engine import sight
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline
from bot.features.fights.phrases import roll_call
from bot.model.character import Character
from bot.text import Phrase, Text


def headlines(ctx: Context, news: Iterable[tuple[Character, Phrase]]) -> Blocks:
    for bearers, phrase in sight.grouped(ctx, news):
        yield Headline(Text("effects.news", who=roll_call(bearers), news=phrase))
