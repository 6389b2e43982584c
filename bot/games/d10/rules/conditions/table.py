"""The kinds of condition points and the fixed states, as seeds/ gives them."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.games.d10.rules.book import BOOK, WORDS, Seed, check_messages, check_names
from bot.games.d10.rules.scopes import SAVES, SCOPES
from bot.model.sources import ADD, BEST, BONUS, Grant
from bot.notation.lexicon import translations
from bot.resources import load_seed
from bot.text import Text

Deed = Literal["act", "standard", "full-round", "attack", "charge"]


class Hinders(StrEnum):
    """The kinds of grant that conditions bring. The seeds explain each."""

    COSTS = "costs"
    FAILS = "fails"
    HALVES = "halves"
    LOSES = "loses"
    WEARS = "wears"
    BARS = "bars"
    DEALS = "deals"
    SPEED = "speed"
    GUARDS = "guards"


class Kind(Seed, frozen=True):
    keys: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    hampers: tuple[str, ...] = ()
    hampers_with: dict[str, tuple[str, ...]] = {}
    costs: tuple[str, ...] = ()
    stacks: bool = False
    slows: bool = False
    wears: bool = False
    bars: tuple[Deed, ...] = ()
    deals: Literal["fire", "physical"] | None = None
    severe: str | None = None
    ruinous: str | None = None
    lasting: bool = False
    saves: tuple[str, ...] = ()
    cancels: str | None = None
    mind: bool = False
    drains: tuple[str, ...] = ()

    def grants_of_a_point(self, name: str) -> list[Grant]:
        # As a bonus type, its name keeps it from counting twice in a roll that is in two of its scopes.
        grants = [Grant(BONUS, scope, -1, type=name) for scope in self.hampers]
        for word, scopes in self.hampers_with.items():
            grants += [Grant(BONUS, scope, -1, type=name, when=word) for scope in scopes]
        grants += [Grant(Hinders.COSTS, scope) for scope in self.costs]
        grants += [Grant(Hinders.BARS, deed) for deed in self.bars]
        if self.slows:
            grants.append(Grant(ADD, "speed", -1))
        if self.wears:
            grants.append(Grant(Hinders.WEARS, "defense", unless=tuple(self.hampers_with)))
        if self.deals:
            grants.append(Grant(Hinders.DEALS, self.deals))
        return grants


class FixedState(Seed, frozen=True):
    aliases: tuple[str, ...] = ()
    helpless: bool = False
    loses: tuple[Literal["base", "dodge", "insight", "parry"], ...] = ()
    bars: tuple[Deed, ...] = ()
    fails: tuple[str, ...] = ()
    halves: tuple[str, ...] = ()
    costs: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    speed: float = 1
    mutes: str | None = None
    spreads: str | None = None
    brief: bool = False
    mind: bool = False
    guards: dict[Literal["melee", "ranged", "area"], int] = {}
    waived_by: str | None = None
    wastes: str | None = None
    grants: tuple[Grant, ...] = ()

    def all_grants(self) -> list[Grant]:
        grants = [
            *self.grants,
            *(Grant(Hinders.LOSES, part) for part in self.loses),
            *(Grant(Hinders.BARS, deed) for deed in self.bars),
            *(Grant(Hinders.COSTS, scope) for scope in self.costs),
            *(Grant(Hinders.FAILS, scope, unless=self.spares) for scope in self.fails),
            *(Grant(Hinders.HALVES, scope, unless=self.spares) for scope in self.halves),
        ]
        grants += [Grant(Hinders.GUARDS, against, points) for against, points in self.guards.items()]
        if self.speed < 1:
            grants.append(Grant(Hinders.SPEED, amount=int(100 * self.speed)))
        if self.helpless:
            grants.append(Grant(BEST, "helpless"))
        return grants


class Table(Seed, frozen=True):
    points: dict[str, Kind]
    states: dict[str, FixedState]
    postures: dict[str, FixedState] = {}


class Points(Struct, frozen=True, omit_defaults=True):
    """The two counters of one kind."""

    highest: int = 0
    """The highest of the doses that don't stack."""
    stacked: int = 0
    endured: int = 0
    """The points that are held down, and don't count for now."""

    @property
    def borne(self) -> int:
        return max(self.highest, self.stacked)

    @property
    def in_force(self) -> int:
        return max(0, self.borne - self.endured)

    def plus(self, points: int, *, stacking: bool) -> "Points":
        if stacking:
            return replace(self, stacked=self.stacked + points)
        return replace(self, highest=max(self.highest, points))

    def less(self, points: int) -> "Points":
        """Take points off the counter in force."""
        if self.highest > self.stacked:
            return self._left(self.highest - points, self.stacked)
        return self._left(self.highest, self.stacked - points)

    def both_less(self, points: int) -> "Points":
        return self._left(self.highest - points, self.stacked - points)

    def giving_way(self) -> "Points":
        """Stop enduring: the endured points come back doubled."""
        if self.highest > self.stacked:
            return Points(self.highest + self.endured, self.stacked)
        return Points(self.highest, self.stacked + self.endured)

    def _left(self, highest: int, stacked: int) -> "Points":
        highest, stacked = max(0, highest), max(0, stacked)
        return Points(highest, stacked, min(self.endured, max(highest, stacked)))


def title(name: str) -> Text:
    return Text(f"effect.{name}")


def spellings(kind: str) -> list[str]:
    names = (*translations(title(kind)), *translations(Text("d10.points.of-kind", kind=title(kind))))
    return [*names, *KINDS[kind].aliases]


def _whole(state: FixedState, table: Table) -> FixedState:
    if not state.helpless:
        return state
    usual = table.states["helpless"]
    return replace(state, loses=usual.loses, bars=usual.bars, fails=usual.fails)


def checked(table: Table) -> Table:
    check_messages(*(title(name).key for name in (*table.points, *table.states, *table.postures)))
    for name, kind in table.points.items():
        check_names(name, (*kind.keys, *kind.drains), BOOK.attributes)
        check_names(name, kind.hampers_with, WORDS)
        for scopes in (kind.hampers, kind.costs, *kind.hampers_with.values()):
            check_names(name, scopes, SCOPES)
        check_names(name, [kind.severe, kind.ruinous], table.states)
        check_names(name, [kind.cancels], table.points)
        check_names(name, (save.removesuffix("+Survival") for save in kind.saves), [*SAVES, *BOOK.attributes])
    for name, state in (table.states | table.postures).items():
        check_names(name, (*state.fails, *state.halves, *state.costs, *state.spares), SCOPES)
        check_names(name, [state.mutes, state.spreads, state.wastes], table.points)
    return replace(table, states={name: _whole(each, table) for name, each in table.states.items()})


_TABLE = checked(load_seed("d10/conditions", Table))
KINDS = _TABLE.points
STATES = _TABLE.states
POSTURES = _TABLE.postures
