"""The name of something new, which never swallows what was meant for one of the command's other options.

`/sheet new Mei d10` is refused with its readings. A name in quotes is only a name.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from bot.engine.actions import Option, local_name
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier, Parameter
from bot.notation.folding import fold
from bot.notation.phrases import is_chinese, simplified, translations
from bot.notation.selectors import as_a_name, unquoted
from bot.text import Phrase, Reading, Refusal, Text, joined
from bot.text.markup import clip

_FIGURE = re.compile(r"[ :]*[-+]?[0-9]")
_WORD_BEFORE_A_FIGURE = re.compile(r"([^\W0-9]+)[ :]*[0-9]")
_LONGEST_CHINESE_RATING = 4


class NewName(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        if unquoted(typed) == typed and (reading := with_options_apart(ctx, typed)):
            raise more_than_a_name(typed, [reading, as_a_name(typed)])
        return unquoted(typed)

    def store(self, value: Any) -> str:
        """In quotes, so that a box which follows doesn't ask again."""
        return f'"{value}"'


def more_than_a_name(typed: str, readings: Sequence[Reading]) -> Refusal:
    return Refusal(Text("selectors.more-than-a-name", typed=clip(typed, 60)), readings=readings)


def with_options_apart(ctx: Context, typed: str, *, need_colons: bool = False) -> Reading | None:
    """The reading in which the end of a name is for the running command's other options, if it could be."""
    assert ctx.running is not None
    options = [each for each in ctx.app.actions[ctx.running.command].options()[1:] if _can_be_typed(each)]
    source = fold(typed)
    text = simplified(source)
    marks = [mark for option in options for mark in _marks(ctx, option, text, need_colons=need_colons)]
    if not need_colons and any(option.name == "stats" for option in options):
        marks += [(start, start, "stats", "") for start in _ratings(ctx, text)]
    firsts: dict[str, tuple[int, int, str]] = {}
    for start, end, option, value in sorted(marks):
        if start and not any(start < taken for _, taken, _ in firsts.values()):
            firsts.setdefault(option, (start, end, value))
    if not firsts:
        return None
    starts = [start for start, _, _ in firsts.values()]
    values = {
        option: value or source[end:stop].strip(" ,")
        for (option, (_, end, value)), stop in zip(firsts.items(), [*starts[1:], len(source)], strict=True)
    }
    name = source[: starts[0]].strip(" ,(")
    label = joined([name, *((local_name(option), ":", value) for option, value in values.items())], " ")
    return Reading(name, tuple(values.items()), label, option="name")


def _can_be_typed(option: Option) -> bool:
    return option.parameter.widget not in ("file", "user")


def _marks(
    ctx: Context, option: Option, text: str, *, need_colons: bool
) -> Iterator[tuple[int, int, str, str]]:
    """The start and end of each sign of this option, its name, and any value that the sign itself gives."""
    for start, end in _places(text, translations(option.title)):
        if text[end:].lstrip().startswith(":"):
            yield start, text.index(":", end) + 1, option.name, ""
        elif need_colons:
            continue
        elif option.parameter.widget == "boolean" and end == len(text):
            yield start, end, option.name, "true"
        elif _FIGURE.match(text, end):
            yield start, end, option.name, ""
    for value in option.parameter.fixed_choices(ctx.app):
        for start, end in _places(text, [value, *translations(local_name(value))]):
            if text[start - 1 : start] == " ":
                yield start, end, option.name, value


def _places(text: str, spellings: Sequence[str]) -> Iterator[tuple[int, int]]:
    words = "|".join(map(re.escape, spellings))
    for found in re.finditer(f"(?<![a-z])(?:{words})(?![a-z])", text, re.IGNORECASE):
        yield found.span()


def _ratings(ctx: Context, text: str) -> Iterator[int]:
    """Where each rating with a figure begins. Chinese sets none off from the name before it."""
    for found in _WORD_BEFORE_A_FIGURE.finditer(text):
        first, end = found.span(1)
        starts = (
            range(max(first, end - _LONGEST_CHINESE_RATING), end - 1) if is_chinese(found[1]) else [first]
        )
        yield from (start for start in starts if _is_a_rating(ctx, text[start:end]))


def _is_a_rating(ctx: Context, word: str) -> bool:
    return any(
        game.rolling.notation(ctx, game.nobody).rating(word) or word.title() in game.character.scopes
        for game in ctx.app.games.values()
    )
