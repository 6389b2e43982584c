"""Soterion's pages of /rules, with tables drawn from the data that the rolls use."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from bot.engine.games.game import Rulebook
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.games.soterion.rules.book import BOOK, named, named_class, named_pace, named_size
from bot.resources import load_seed
from bot.text import Phrase, Text, bold, clauses, commas, signed

_TOPICS = load_seed("soterion/topics", dict[str, tuple[str, ...]])


def _row(key: str, figures: Mapping[str, Phrase], name: Callable[[str], Phrase] = named) -> Phrase:
    entries = clauses((name(word), " ", figure) for word, figure in figures.items())
    return Text(f"soterion.table.{key}", entries=entries)


def _ranged() -> Iterator[Phrase]:
    yield from (_row(motion, winds) for motion, winds in BOOK.shots.items())
    bands = {
        name: Text("soterion.table.band", modifier=signed(band.modifier), percent=band.percent)
        for name, band in BOOK.ranges.items()
    }
    yield _row("bands", bands)
    yield _row("throws", BOOK.throw_feet_per_strength, named_size)
    yield _row("bows", {size: ("×", scale) for size, scale in BOOK.bow_range_scale.items()}, named_size)


def _class_lists() -> Iterator[Phrase]:
    general = map(named, (*BOOK.general_skills, *BOOK.general_weapons))
    yield Text("soterion.table.general", entries=commas(general))
    for calling, skills in BOOK.classes.items():
        specific = (Text("soterion.table.specific", skill=named(skill)) for skill in skills.specific)
        yield bold(named_class(calling)), " ", commas([*map(named, skills.open), *specific])


_TABLES: dict[str, Sequence[Phrase]] = {
    "skill-rolls": [_row("difficulties", BOOK.difficulties)],
    "ranged": [*_ranged()],
    "movement": [_row("strides", BOOK.strides, named_pace)],
    "skills": [*_class_lists()],
}


class SoterionRulebook(Rulebook):
    def contents(self) -> Iterable[tuple[Phrase, Sequence[str]]]:
        return [(Text("game.soterion"), [*_TOPICS])]

    def title(self, topic: str) -> Phrase:
        return Text(f"soterion.topic.{topic}")

    def aliases(self) -> Mapping[str, str]:
        return {alias: topic for topic, aliases in _TOPICS.items() for alias in aliases}

    def page(self, topic: str) -> Blocks:
        yield Headline(Text(f"soterion.topic.{topic}.heading"))
        yield Line(Text(f"soterion.topic.{topic}.text"))
        yield from map(Line, _TABLES.get(topic, ()))
