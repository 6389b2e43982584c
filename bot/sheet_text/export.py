"""A whole sheet as text that reads back as itself, in any language."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.counters import counter_name
from bot.model.effects import Effect
from bot.sheet_text.grants import words_of
from bot.sheet_text.sources import source_entries
from bot.sheet_text.spelling import (
    EFFECT_FIGURES,
    Sections,
    counter_figures,
    effect_named,
    game_name,
    in_quotes,
)
from bot.text import Phrase, Text, commas, word


def as_text(who: Character, sections: Sections, language: str) -> str:
    """Write a sheet. Every line ends in a semicolon, so it reads the same with its line breaks lost."""
    title = Text("sheet.text.titled", name=in_quotes(who.name))
    game = Text("sheet.text.game", game=game_name(who.game))
    counters = [counter_entry(who, name) for name in who.counters]
    notes = [(Text("sheet.text.note"), " ", in_quotes(line)) for line in who.notes.splitlines()]
    rows = map(commas, sections._replace(counters=counters))
    lines = [title, game, *rows, *lone_entries(who, language), *notes]
    return "\n".join(word((line, ";"), language) for line in lines if line)


def lone_entries(who: Character, language: str) -> list[Phrase]:
    """Write the entries that take a line each, other than notes."""
    entries = source_entries(who)
    entries += (effect_entry(who, effect, language) for effect in who.effects)
    if who.portrait:
        entries.append((Text("sheet.text.portrait"), " ", in_quotes(who.portrait)))
    if who.partial:
        entries.append(Text("sheet.text.partial"))
    return entries


def counter_entry(who: Character, name: str) -> Phrase:
    title = counter_name(name)
    shown = in_quotes(title) if isinstance(title, str) else title
    return Text("sheet.text.counter"), " ", shown, " ", counter_figures(who, who.counters[name])


def effect_entry(who: Character, effect: Effect, language: str) -> Phrase:
    """Write an effect. If its title would read back as another effect, its stored name follows."""
    title = word(effect.title, language)
    parts = []
    if effect_named(title) != effect.name:
        parts.append(("named", in_quotes(effect.name)))
    parts += _effect_parts(who, effect, language)
    written = [(" ", Text(f"sheet.effect.{part}"), " ", value) for part, value in parts]
    return Text("sheet.text.effect"), " ", in_quotes(title), *written


def _effect_parts(who: Character, effect: Effect, language: str) -> Iterator[tuple[str, str]]:
    """Yield the name and the text of each part that an effect has, such as `rounds` and `3`."""
    if effect.timed and effect.rounds:
        yield "seconds", str(effect.rounds * who.seconds_a_round)
    for part in EFFECT_FIGURES:
        figure = getattr(effect, part)
        if figure and not (part == "rounds" and effect.timed):
            yield part, str(figure)
    if effect.lasts:
        yield "until", in_quotes(word(Text(f"name.{effect.lasts}"), language))
    if effect.grants:
        yield "does", in_quotes(word(words_of(who).written(effect.grants), language))
    if effect.damage:
        yield "damage", in_quotes(effect.damage)
