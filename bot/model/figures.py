"""Works out each figure of a character from its base and the grants of their sources."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.model.sources import ADD, BEST, BONUS, REMINDER, Granted, Source
from bot.text import Phrase, Text

TypedTerm = tuple[str, Term]

_SHEET_BONUS = Text("sources.sheet-bonus")


@dataclass(frozen=True, eq=False)
class Stacking:
    """How a game adds up grants."""

    types: Mapping[str, Literal["all", "penalties", "none"]]
    """What adds up within each bonus type. Of the rest, the best bonus and the worst penalty count."""
    needs_base: frozenset[str]
    """Figures that stay unknown until the sheet gives their base. Any other starts from 0."""
    always_adds: frozenset[str] = frozenset()
    """Figures whose changes add up whatever their types."""

    def stack(self, modifiers: Iterable[TypedTerm]) -> tuple[Terms, Terms]:
        """Split modifiers into those that count, and those that a stronger one of their type shuts out."""
        counted: list[Term] = []
        shut_out: list[Term] = []
        places: dict[tuple[str, bool], int] = {}
        for bonus_type, term in modifiers:
            stacks = self.types.get(bonus_type, "none") if bonus_type else "all"
            slot = bonus_type, term.value < 0
            if stacks == "all" or (stacks == "penalties" and term.value < 0):
                counted.append(term)
            elif slot not in places:
                places[slot] = len(counted)
                counted.append(term)
            else:
                held = counted[places[slot]]
                if abs(term.value) > abs(held.value):
                    counted[places[slot]] = term
                    shut_out.append(held)
                elif term != held:
                    shut_out.append(term)
        return tuple(counted), tuple(shut_out)


class Figures(Struct, frozen=True):
    """A character's figures and grants in force. It is cached and shared, so never mutate its mappings."""

    stacking: Stacking
    base: Mapping[str, int]
    ratings: Mapping[str, int]
    """The value in force of each known figure."""
    changes: Mapping[str, Terms] = {}
    """What each source adds to a figure, after stacking."""
    grants: Mapping[str, Mapping[str, tuple[Granted, ...]]] = {}
    """Every grant in force, by its kind and then by what it is on."""

    def added_to(self, figure: str) -> Terms:
        return self.changes.get(figure, ())

    def working(self, figure: str, title: Phrase) -> Terms:
        """Return a figure as terms: its base, and then what each source adds."""
        changes = self.added_to(figure)
        return (Term(title, self.ratings.get(figure, 0) - total(changes)), *changes)

    def of_kind(self, kind: str) -> list[Granted]:
        return [each for held in self.grants.get(kind, {}).values() for each in held]

    def grants_on(self, kind: str, scopes: Collection[str], words: Collection[str] = ()) -> list[Granted]:
        """The grants of a kind that bear on a roll with these scopes and words."""
        found = []
        for scope, held in self.grants.get(kind, {}).items():
            if scope not in scopes:
                continue
            for each in held:
                grant = each.grant
                if grant.when and grant.when not in words:
                    continue
                if grant.unless and any(spared in scopes for spared in grant.unless):
                    continue
                found.append(each)
        return found

    def stacked(self, kind: str, scopes: Collection[str], words: Collection[str] = ()) -> Terms:
        counted, _ = self.stacking.stack(typed_terms(self.grants_on(kind, scopes, words)))
        return counted

    def bonuses(self, *scopes: str) -> Terms:
        return self.stacked(BONUS, scopes)

    def reminders(self, scopes: Collection[str]) -> tuple[Text, ...]:
        """Return a roll's reminders. One with no scope goes on the rolls that its source has grants on."""
        if REMINDER not in self.grants:
            return ()
        on_rolls = (kind for kind in self.grants if kind not in (ADD, BEST, REMINDER))
        helping = {each.name for kind in on_rolls for each in self.grants_on(kind, scopes)}
        unscoped = [each for each in self.grants[REMINDER].get("", ()) if each.name in helping]
        due = [*self.grants_on(REMINDER, scopes), *unscoped]
        return tuple(Text("sources.reminder", name=each.title, text=each.grant.text) for each in due)

    def plus(self, granted: Sequence[Granted]) -> "Figures":
        """Return the figures with these grants in force too."""
        if not granted:
            return self
        grants = {kind: dict(by_target) for kind, by_target in self.grants.items()}
        for each in granted:
            by_target = grants.setdefault(each.grant.kind, {})
            by_target[each.grant.on] = (*by_target.get(each.grant.on, ()), each)
        ratings = dict(self.ratings)
        changes = dict(self.changes)
        for figure in dict.fromkeys(each.grant.on for each in granted if each.grant.kind in (ADD, BEST)):
            best = grants.get(BEST, {}).get(figure, ())
            added = grants.get(ADD, {}).get(figure, ())
            changes[figure] = self._changes(figure, best, added)
            if figure in self.base or figure not in self.stacking.needs_base:
                ratings[figure] = max(0, self.base.get(figure, 0) + total(changes[figure]))
        return replace(self, ratings=ratings, changes=changes, grants=grants)

    def _changes(self, figure: str, best: Sequence[Granted], added: Sequence[Granted]) -> Terms:
        raised: Terms = ()
        if best:
            highest = max(best, key=lambda each: each.grant.amount)
            raised = nonzero(Term(highest.title, max(0, highest.grant.amount - self.base.get(figure, 0))))
        if figure in self.stacking.always_adds:
            return (*raised, *terms(added))
        counted, _ = self.stacking.stack(typed_terms(added))
        return (*raised, *counted)

    def overridden(self, typed: Mapping[str, int]) -> "Figures":
        """Set figures to what was typed, whatever the sources say."""
        if not typed:
            return self
        changes = {figure: each for figure, each in self.changes.items() if figure not in typed}
        return replace(self, ratings={**self.ratings, **typed}, changes=changes)


def terms(granted: Iterable[Granted]) -> Terms:
    return tuple([Term(each.title, each.grant.amount) for each in granted])


def typed_terms(granted: Iterable[Granted]) -> list[TypedTerm]:
    return [(each.grant.type, Term(each.title, each.grant.amount)) for each in granted]


def with_sources(base: Mapping[str, int], sources: tuple[Source, ...], stacking: Stacking) -> Figures:
    """Apply a sheet's traits and items to its base figures."""
    if not sources:
        return Figures(stacking, base, base)
    return _with_sources(tuple(base.items()), sources, stacking)


# Each command loads its characters afresh, while traits and items seldom change.
@lru_cache(maxsize=256)
def _with_sources(
    base: tuple[tuple[str, int], ...], sources: tuple[Source, ...], stacking: Stacking
) -> Figures:
    granted = [
        Granted(grant, source.name, source.name or _SHEET_BONUS)
        for source in sources
        if source.is_active
        for grant in source.grants
    ]
    return Figures(stacking, dict(base), dict(base)).plus(granted)
