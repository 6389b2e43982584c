"""A sheet as text that reads back as itself, in any language."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.model.character import Character, Counter
from bot.model.effects import SCOPES, Effect
from bot.notation.folding import fold
from bot.text import Phrase, Text, commas, joined, word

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
    title = Text("sheet.text.name", name=fold(who.name).replace('"', "'"))
    counters = [(Text("sheet.text.counter"), " ", each) for each in sections.counters]
    alone = [
        *((Text("sheet.text.weapon", name=name), " = ", words) for name, words in who.weapons.items()),
        *(effect_entry(who, effect, language) for effect in who.effects),
        (Text("sheet.text.portrait"), " ", in_quotes(who.portrait)) if who.portrait else "",
        Text("sheet.text.partial") if who.partial else "",
        *((Text("sheet.text.note"), " ", in_quotes(line)) for line in who.notes.splitlines()),
    ]
    lines = [title, *map(commas, sections._replace(counters=counters)), *alone]
    return "\n".join(word((line, ";"), language) for line in lines if line)


def counter_figures(who: Character, counter: Counter) -> Phrase:
    most_from = [who.scopes.get(name, name) for name in counter.most_from]
    plus = f"{counter.most_plus:+}" if counter.most_plus and counter.most is None else ""
    most = joined(most_from, "+") if counter.most is None else str(counter.most)
    rest = (" ", Text("sheet.text.rest")) if counter.rests else ""
    return str(counter.value), ("/", most, plus) if most else "", rest


def effect_entry(who: Character, effect: Effect, language: str) -> Phrase:
    def parts() -> Iterator[tuple[str, str]]:
        yield from ((part, str(figure)) for part in EFFECT_FIGURES if (figure := getattr(effect, part)))
        if effect.on:
            yield "on", in_quotes(word({**SCOPES, **who.scopes}.get(effect.on, effect.on), language))
        if effect.damage:
            yield "damage", in_quotes(effect.damage)

    said = [(" ", Text(f"sheet.effect.{part}"), " ", value) for part, value in parts()]
    return Text("sheet.text.effect"), " ", in_quotes(word(effect.title, language)), *said


def trimmed(text: str) -> str:
    return _OUTER_SEPARATORS.sub("", text)


def in_quotes(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def out_of_quotes(quoted: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", quoted[1:-1])
