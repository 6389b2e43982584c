"""A sheet as text that reads back as itself, in any language."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bot.model.character import Character, Counter
from bot.model.counters import counter_name
from bot.model.effects import SCOPES, Effect
from bot.notation.folding import name_key
from bot.notation.phrases import translations
from bot.text import DEFAULT_LANGUAGE, Phrase, Text, commas, joined, word
from bot.text.catalogue import catalogue

QUOTED = r'(?<!\\)"(?:\\.|[^"\\\n])*"'
EFFECT_FIGURES = ("mod", "rounds", "level", "count", "progress")
_OUTER_SEPARATORS = re.compile(r"^[\s,;|，；]+|(?<![\s,;|，；])[\s,;|，；]+$")


class Sections(NamedTuple):
    """A sheet's entries, each as it would be typed."""

    attributes: Sequence[Phrase]
    skills: Sequence[Phrase]
    other: Sequence[Phrase]
    toll: Sequence[Phrase]
    """Wounds taken and points spent."""
    counters: Sequence[Phrase] = ()


def as_text(who: Character, sections: Sections, language: str) -> str:
    """Every line ends in a semicolon, so it reads the same with its line breaks lost."""
    title = Text("sheet.text.titled", name=in_quotes(who.name))
    game = Text("sheet.text.game", game=game_name(who.game))
    counters = [_counter_entry(who, name) for name in who.counters]
    alone = [
        *(_weapon_entry(name, words) for name, words in who.weapons.items()),
        *(effect_entry(who, effect, language) for effect in who.effects),
        (Text("sheet.text.portrait"), " ", in_quotes(who.portrait)) if who.portrait else "",
        Text("sheet.text.partial") if who.partial else "",
        *((Text("sheet.text.note"), " ", in_quotes(line)) for line in who.notes.splitlines()),
    ]
    lines = [title, game, *map(commas, sections._replace(counters=counters)), *alone]
    return "\n".join(word((line, ";"), language) for line in lines if line)


def game_name(game: str) -> Text:
    return Text(f"name.{game}")


def _counter_entry(who: Character, name: str) -> Phrase:
    title = counter_name(name)
    shown = in_quotes(title) if isinstance(title, str) else title
    return Text("sheet.text.counter"), " ", shown, " ", counter_figures(who, who.counters[name])


def _weapon_entry(name: str, words: str) -> Phrase:
    # `weapon group` begins the name of a skill.
    is_plain = name.replace(" ", "").isalpha() and not name.casefold().startswith("group")
    return Text("sheet.text.weapon", name=name if is_plain else in_quotes(name)), " = ", words


def counter_figures(who: Character, counter: Counter) -> Phrase:
    most_from = [who.scopes.get(name, name) for name in counter.most_from]
    plus = f"{counter.most_plus:+}" if counter.most_plus and counter.most is None else ""
    most = joined(most_from, "+") if counter.most is None else str(counter.most)
    rest = (" ", Text("sheet.text.rest")) if counter.rests else ""
    return str(counter.value), ("/", most, plus) if most else "", rest


def by_title(titles: Mapping[str, Text]) -> dict[str, str]:
    """Each name, under what any language calls it. Where two share a title, the first has it."""
    pairs = [(name_key(each), name) for name, title in titles.items() for each in translations(title)]
    return dict(reversed(pairs))


@cache
def _effects() -> dict[str, str]:
    keys = (key for key in catalogue(DEFAULT_LANGUAGE).messages if key.startswith("effect."))
    return by_title({key.removeprefix("effect."): Text(key) for key in keys})


def effect_named(title: str) -> str:
    """An effect that brings rules is kept under its English name, and any other as it was typed."""
    return _effects().get(name_key(title), title)


def _scope_titles(kind: type[Character]) -> dict[str, Text]:
    return {**SCOPES, **kind.scopes}


@cache
def _scopes(kind: type[Character]) -> dict[str, str]:
    return by_title(_scope_titles(kind))


def scope_named(kind: type[Character], title: str) -> str | None:
    return title if title in _scope_titles(kind) else _scopes(kind).get(name_key(title))


def effect_entry(who: Character, effect: Effect, language: str) -> Phrase:
    """A title that would be read as something else is followed, or replaced, by the name that is kept."""
    title = word(effect.title, language)

    def parts() -> Iterator[tuple[str, str]]:
        if effect_named(title) != effect.name:
            yield "named", in_quotes(effect.name)
        yield from ((part, str(figure)) for part in EFFECT_FIGURES if (figure := getattr(effect, part)))
        if effect.on:
            scope = word(_scope_titles(type(who)).get(effect.on, effect.on), language)
            yield "on", in_quotes(scope if scope_named(type(who), scope) == effect.on else effect.on)
        if effect.damage:
            yield "damage", in_quotes(effect.damage)

    said = [(" ", Text(f"sheet.effect.{part}"), " ", value) for part, value in parts()]
    return Text("sheet.text.effect"), " ", in_quotes(title), *said


def trimmed(text: str) -> str:
    return _OUTER_SEPARATORS.sub("", text)


def in_quotes(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def out_of_quotes(quoted: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", quoted[1:-1])


def unquoted(text: str, marks: str = '"') -> str:
    """What is in the quotes, or failing a pair of those, the text without these marks around it."""
    return out_of_quotes(text) if re.fullmatch(QUOTED, text) else text.strip(marks)
