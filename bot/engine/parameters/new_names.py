"""The name of something new, which never swallows what was meant for one of the command's other options.

`/sheet new Mei d10` is refused with its readings. A name in quotes is only a name.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bot.engine.actions import Option, local_name
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier, Parameter
from bot.notation.lexicon import is_chinese, simplified, translations
from bot.notation.normalize import fold
from bot.notation.selectors import as_a_name, unquoted
from bot.text import Phrase, Reading, Refusal, Text, joined
from bot.text.markup import clip

_FIGURE = re.compile(r"[ :]*[-+]?[0-9]")
_WORD_BEFORE_A_FIGURE = re.compile(r"([^\W0-9]+)[ :]*[0-9]")
_LONGEST_CHINESE_RATING = 4


class _Mark(NamedTuple):
    """The place in a name where one of the command's other options seems to begin."""

    start: int
    end: int
    option: str
    value: str = ""
    """Set if the marked word is itself the value, as `d10` is for `game`."""


class NewName(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        if unquoted(typed) != typed:
            return unquoted(typed)
        if reading := with_options_apart(ctx, typed):
            raise more_than_a_name(typed, [reading, as_a_name(typed)])
        return typed

    def store(self, value: Any) -> str:
        """Store the name in quotes, so that a box which follows doesn't question it again."""
        return f'"{value}"'


def more_than_a_name(typed: str, readings: Sequence[Reading]) -> Refusal:
    return Refusal(Text("selectors.more-than-a-name", typed=clip(typed, 60)), readings=readings)


def with_options_apart(ctx: Context, typed: str, *, need_colons: bool = False) -> Reading | None:
    """Read the end of a name as the running command's other options. Return None if it holds none."""
    assert ctx.running is not None
    options = [each for each in ctx.app.actions[ctx.running.command].options()[1:] if _can_be_typed(each)]
    source = fold(typed)
    text = simplified(source)
    found = [mark for option in options for mark in _marks(ctx, option, text, need_colons=need_colons)]
    if not need_colons and any(option.name == "stats" for option in options):
        found += [_Mark(start, start, "stats") for start in _ratings(ctx, text)]
    marks = _first_of_each_option(found)
    if not marks:
        return None

    stops = [mark.start for mark in marks[1:]] + [len(source)]
    values = {
        mark.option: mark.value or source[mark.end : stop].strip(" ,")
        for mark, stop in zip(marks, stops, strict=True)
    }
    name = source[: marks[0].start].strip(" ,(")
    label = joined([name, *((local_name(option), ":", value) for option, value in values.items())], " ")
    return Reading(name, tuple(values.items()), label, option="name")


def _first_of_each_option(marks: list[_Mark]) -> list[_Mark]:
    """Return each option's first mark, in order, skipping any that overlaps another or leaves no name."""
    firsts: dict[str, _Mark] = {}
    for mark in sorted(marks):
        if mark.start > 0 and all(mark.start >= earlier.end for earlier in firsts.values()):
            firsts.setdefault(mark.option, mark)
    return list(firsts.values())


def _can_be_typed(option: Option) -> bool:
    return option.parameter.widget not in ("file", "user")


def _marks(ctx: Context, option: Option, text: str, *, need_colons: bool) -> Iterator[_Mark]:
    """Yield each sign of an option in the text: its name with a colon or a figure, or one of its choices."""
    for start, end in _spans(text, translations(option.title)):
        if text[end:].lstrip().startswith(":"):
            yield _Mark(start, text.index(":", end) + 1, option.name)
        elif need_colons:
            continue
        elif option.parameter.widget == "boolean" and end == len(text):
            yield _Mark(start, end, option.name, "true")
        elif _FIGURE.match(text, end):
            yield _Mark(start, end, option.name)
    for value in option.parameter.fixed_choices(ctx.app):
        for start, end in _spans(text, [value, *translations(local_name(value))]):
            if text[start - 1 : start] == " ":
                yield _Mark(start, end, option.name, value)


def _spans(text: str, spellings: Sequence[str]) -> Iterator[tuple[int, int]]:
    words = "|".join(map(re.escape, spellings))
    for found in re.finditer(f"(?<![a-z])(?:{words})(?![a-z])", text, re.IGNORECASE):
        yield found.span()


def _ratings(ctx: Context, text: str) -> Iterator[int]:
    """Yield the start of each rating that has a figure, such as `STR 3`."""
    for found in _WORD_BEFORE_A_FIGURE.finditer(text):
        first, end = found.span(1)
        if is_chinese(found[1]):
            # Chinese has no space between the name and the rating, so each ending of the word is tried.
            starts = range(max(first, end - _LONGEST_CHINESE_RATING), end - 1)
        else:
            starts = range(first, first + 1)
        yield from (start for start in starts if _is_a_rating(ctx, text[start:end]))


def _is_a_rating(ctx: Context, word: str) -> bool:
    return any(
        game.rolling.notation(ctx, game.nobody).rating(word) or word.title() in game.character.scopes
        for game in ctx.app.games.values()
    )
