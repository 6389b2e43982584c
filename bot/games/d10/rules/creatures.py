"""Creature types and null Attributes, and what each grants."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.games.d10.rules.book import BOOK, Seed, check_messages, check_names, named
from bot.games.d10.rules.conditions.table import KINDS, STATES, Hinders, title
from bot.games.d10.rules.damage_types import DAMAGE_TYPES
from bot.model.sources import BEST, Grant, Granted
from bot.resources import load_seed
from bot.text import Text

_WHOLE_MIND = ("INT", "PER", "RES")
"""Without any one of these, a creature has no mind to affect."""


class CreatureType(Seed, frozen=True):
    aliases: tuple[str, ...] = ()
    like: str | None = None
    track: tuple[str, ...] = ()
    track_unless: str | None = None
    immune: tuple[str, ...] = ()
    natures: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()

    def grants(self, *, with_track: bool) -> list[Grant]:
        natures = (*self.natures, *self.track) if with_track else self.natures
        return [
            *(Grant(BEST, nature) for nature in natures),
            *(Grant(BEST, f"immune/{name}") for name in self.immune),
            *(Grant(Hinders.LOSES, part) for part in self.loses),
        ]


class _Table(Seed, frozen=True):
    types: dict[str, CreatureType]
    immunities: dict[str, tuple[str, ...]]


_TABLE = load_seed("d10/creatures", _Table)
OTHER_IMMUNITIES = _TABLE.immunities
IMMUNITIES = (*DAMAGE_TYPES, *KINDS, *STATES, "flat-footed", *OTHER_IMMUNITIES)
MIND_AFFECTING = frozenset(["mental", *(name for name, row in (KINDS | STATES).items() if row.mind)])


def type_title(name: str) -> Text:
    return Text(f"d10.sheet.word.{name}")


def nature_text(nature: str) -> Text:
    return Text(f"d10.creature.nature.{nature}")


def immunity_title(name: str) -> Text:
    if name in OTHER_IMMUNITIES:
        return Text(f"d10.immunity.{name}")
    return title(name) if name in KINDS or name in STATES else named(name)


def _checked(name: str, row: CreatureType) -> CreatureType:
    check_names(name, row.immune, IMMUNITIES)
    check_names(name, [row.like], _TABLE.types)
    check_names(name, [row.track_unless], BOOK.attributes)
    check_messages(type_title(name).key, *(nature_text(each).key for each in (*row.track, *row.natures)))
    if row.like is None:
        return row
    model = _TABLE.types[row.like]
    return replace(model, aliases=row.aliases, natures=(*model.natures, *row.natures))


CREATURE_TYPES = {name: _checked(name, row) for name, row in _TABLE.types.items()}


def null_key(attribute: str) -> str:
    """The rating that marks an Attribute as null."""
    return f"null/{attribute}"


_NULL_KEYS = {null_key(attribute): attribute for attribute in BOOK.attributes}


def null_attributes(ratings: Mapping[str, int]) -> list[str]:
    return [attribute for key, attribute in _NULL_KEYS.items() if key in ratings]


def of_types(ratings: Mapping[str, int], base: Mapping[str, int], *, is_npc: bool) -> list[Granted]:
    """Return the grants of creature types. `ratings` includes the types that sources give; `base` doesn't."""
    granted = []
    for name, row in CREATURE_TYPES.items():
        if ratings.get(name):
            is_native = is_npc or bool(base.get(name))
            with_track = is_native and not base.get(row.track_unless or "")
            granted += [Granted(grant, name, type_title(name)) for grant in row.grants(with_track=with_track)]
    return granted


def of_null_attributes(attributes: list[str]) -> list[Granted]:
    """Return the immunities of null Attributes: a creature takes no points that a lacking one resists."""
    granted = []
    for attribute in attributes:
        immunities = [kind for kind, row in KINDS.items() if attribute in row.keys]
        if attribute in _WHOLE_MIND:
            immunities.append("mind")
        granted += [
            Granted(Grant(BEST, f"immune/{each}"), attribute, named(attribute)) for each in immunities
        ]
    return granted
