"""Each creature type's page of /rules, drawn from its row."""

from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.games.d10.rules.book import has_message, named
from bot.games.d10.rules.creatures import CREATURE_TYPES, immunity_title, nature_text, type_title
from bot.text import Text, sentences, series


def page(name: str) -> Blocks:
    row = CREATURE_TYPES[name]
    yield Headline(Text("d10.creature.title", type=type_title(name)))
    if row.track:
        yield Line(sentences(map(nature_text, row.track)))
    if row.track_unless:
        yield Line(Text("d10.creature.track-unless", attribute=named(row.track_unless)))
    if row.immune:
        yield Line(Text("d10.creature.immune", things=series(map(immunity_title, row.immune))))
    if row.loses:
        parts = (Text(f"d10.defense.part.{part}") for part in row.loses)
        yield Line(Text("d10.condition.loses", parts=series(parts)))
    # A type such as swarm is a nature by its own name.
    natures = (nature_text(each) for each in (*row.natures, name))
    yield from (Line(text) for text in natures if has_message(text.key))
