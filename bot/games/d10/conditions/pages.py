"""The pages of /rules for each condition and creature type, drawn from their rows."""

from collections.abc import Iterable, Iterator

from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.games.d10.rules.book import has_message, named
from bot.games.d10.rules.conditions.table import KINDS, STATES, FixedState, Kind, title
from bot.games.d10.rules.creatures import CREATURE_TYPES, immunity_title, nature_text, type_title
from bot.games.d10.rules.scopes import scope_name
from bot.text import Phrase, Text, joined, sentences, series, signed


def condition_page(name: str) -> Blocks:
    if name in KINDS:
        yield Headline(Text("d10.condition.points-title", kind=title(name)))
        yield from map(Line, _of_kind(KINDS[name]))
    else:
        yield Headline(Text("d10.condition.state-title", state=title(name)))
        yield from map(Line, _of_state(STATES[name]))
    note = Text(f"d10.condition.{name}.note")
    if has_message(note.key):
        yield Line(note)


def _scopes(scopes: Iterable[str]) -> Phrase:
    return series(map(scope_name, scopes))


def _of_kind(kind: Kind) -> Iterator[Text]:
    if kind.hampers:
        yield Text("d10.condition.hampers", scopes=_scopes(kind.hampers))
    for word, scopes in kind.hampers_with.items():
        yield Text("d10.condition.hampers-with", scopes=_scopes(scopes), word=named(word))
    if kind.costs:
        yield Text("d10.condition.each-costs", scopes=_scopes(kind.costs))
    if kind.slows:
        yield Text("d10.condition.slows")
    if kind.wears:
        yield Text("d10.condition.wears")
    if kind.deals:
        yield Text("d10.condition.deals", type=named(kind.deals))
    yield from (Text(f"d10.condition.bars-{deed}") for deed in kind.bars)
    yield from _of_its_course(kind)


def _of_its_course(kind: Kind) -> Iterator[Text]:
    """Describe how a condition worsens and how it ends."""
    keys = joined(map(named, kind.keys), " + ")
    if kind.severe:
        yield Text("d10.condition.severe", keys=keys, state=title(kind.severe))
    if kind.ruinous:
        key = "d10.condition.lasting" if kind.lasting else "d10.condition.ruinous"
        yield Text(key, keys=keys, state=title(kind.ruinous))
    if kind.drains:
        yield Text("d10.condition.drains", keys=keys, attributes=series(map(named, kind.drains)))
    if kind.mind:
        yield Text("d10.condition.mind")
    if kind.cancels:
        yield Text("d10.condition.cancels", kind=title(kind.cancels))
    if kind.saves:
        pools = (joined(map(named, save.split("+")), " + ") for save in kind.saves)
        yield Text("d10.condition.saves", pools=series(pools, "or"))
    else:
        yield Text("d10.condition.usual-save", keys=series(map(named, kind.keys)))


def _of_state(state: FixedState) -> Iterator[Text]:
    yield from (Text(f"d10.condition.bars-{deed}") for deed in state.bars)
    if state.loses:
        parts = (Text(f"d10.defense.part.{part}") for part in state.loses)
        yield Text("d10.condition.loses", parts=series(parts))
    rows = {"fails": state.fails, "halves": state.halves, "spares": state.spares, "costs": state.costs}
    yield from (Text(f"d10.condition.{what}", scopes=_scopes(each)) for what, each in rows.items() if each)
    for against, points in state.guards.items():
        yield Text(f"d10.condition.guards-{against}", points=signed(points))
    if state.mind:
        yield Text("d10.condition.mind")
    if state.speed < 1:
        yield Text("d10.condition.half-speed" if state.speed else "d10.condition.no-speed")
    if state.mutes:
        yield Text("d10.condition.mutes", kind=title(state.mutes))
    if state.spreads:
        yield Text("d10.condition.spreads", kind=title(state.spreads))
    if state.helpless:
        yield Text("d10.condition.open-to-coup")
    if state.brief:
        yield Text("d10.condition.brief")


def creature_page(name: str) -> Blocks:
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
