"""What gets through of a hit, step by step in the book's order."""

from collections.abc import Callable, Iterator
from typing import get_args

from msgspec import Struct

from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.damage_types import DAMAGE_TYPES, Reducer
from bot.games.d10.rules.wounds import KINDS, Wounds

_REDUCERS = {*get_args(Reducer), "immune", "convert", "bulletproof", "spell-resist"}
_ABSORBERS: tuple[Reducer, ...] = ("absorb", "absorb-all")


class Hit(Struct, frozen=True):
    words: frozenset[str]
    """Its types and qualities."""
    spare_pierce: int = 0
    armor_holed: bool = False

    @property
    def types(self) -> list[str]:
        """A silver hit, with no more said, is physical, and a spell is pure energy."""
        usual = "pure-energy" if "spell" in self.words else "physical"
        return [name for name in DAMAGE_TYPES if name in self.words] or [usual]


class Reduced(Struct, frozen=True):
    wounds: Wounds
    steps: dict[str, int] = {}
    """Whatever changed it, with the points that it stopped or turned."""


def reducers_of(who: D10Character) -> dict[str, int]:
    return {
        key: figure
        for key, figure in who.figures.ratings.items()
        if figure and key.partition("/")[0].removesuffix("-all") in _REDUCERS
    }


def reaction_to_damage(who: D10Character) -> object:
    """All that `reduced` reads from them."""
    natures = ("object", *(row.worse_on for row in DAMAGE_TYPES.values() if row.worse_on))
    return reducers_of(who), [*map(who.rating, natures)]


def reduced(wounds: Wounds, hit: Hit, who: D10Character) -> Reduced:
    steps = {}
    for name, step in _steps(hit, who):
        if (after := step(wounds)) != wounds:
            # A conversion keeps the total, and moves each point that it turns by one severity.
            steps[name] = wounds.total - after.total or abs(wounds.weight - after.weight)
            wounds = after
    return Reduced(wounds, steps)


def _steps(hit: Hit, who: D10Character) -> Iterator[tuple[str, Callable[[Wounds], Wounds]]]:
    def less(*reducers: Reducer) -> Callable[[Wounds], Wounds]:
        return lambda wounds: wounds.healed(_figure(reducers, hit, who))

    rows = [DAMAGE_TYPES[name] for name in hit.types]
    if all(_is_immune(who, name) for name in hit.types):
        yield "immune", lambda wounds: Wounds()
    yield "ignore", less("ignore")
    yield "hardness", lambda wounds: _past_hardness(wounds, hit, who)
    yield "absorb", less(*_ABSORBERS)
    if any(row.worse_on and who.rating(row.worse_on) for row in rows):
        yield "worse", lambda wounds: wounds.worsened(wounds.total)
    if "bullet" in hit.words and who.rating("bulletproof") and not hit.armor_holed:
        yield "bulletproof", lambda wounds: wounds.softened(wounds.total)
    yield "convert", lambda wounds: wounds.softened(who.rating("convert"))
    resisted = _resisted(hit, who)
    if "spell" in hit.words and who.rating("spell-resist") > resisted:
        yield "spell-resist", lambda wounds: wounds.healed(who.rating("spell-resist"))
    else:
        is_energy = all("resist" in row.stopped_by for row in rows)
        yield "resist" if is_energy else "dr", lambda wounds: wounds.healed(resisted)
    yield "offset", less("offset")


def _is_immune(who: D10Character, name: str) -> bool:
    return who.is_immune(name) or who.is_immune(DAMAGE_TYPES[name].like or name)


def _figure(reducers: tuple[Reducer, ...], hit: Hit, who: D10Character) -> int:
    """Of a mixed hit's types, the one that is stopped least decides."""
    return min(_best(reducers, name, hit, who) for name in hit.types)


def _best(reducers: tuple[Reducer, ...], name: str, hit: Hit, who: D10Character) -> int:
    fitting = DAMAGE_TYPES[name].stopped_by.intersection(reducers)
    return max((_rating(each, name, hit, who) for each in fitting), default=0)


def _resisted(hit: Hit, who: D10Character) -> int:
    """Physical absorption that a mixed hit got past is held over, and counts here beside DR."""
    absorbed = _figure(_ABSORBERS, hit, who)
    return min(
        _best(("resist", "dr", "sheer-dr"), name, hit, who) + _best(_ABSORBERS, name, hit, who) - absorbed
        for name in hit.types
    )


def _rating(reducer: Reducer, name: str, hit: Hit, who: D10Character) -> int:
    match reducer:
        case "resist":
            return max(who.rating(f"resist/{name}"), who.rating("resist-all"))
        case "dr":
            beaten = hit.words | {"magic"} if "divine" in hit.words else hit.words
            held = [key for key in who.figures.ratings if key.startswith("dr/") and key[3:] not in beaten]
            return max(map(who.rating, ["dr", *held]))
        case "sheer-dr":
            return who.rating("dr")
        case "hardness":
            return max(0, who.rating("hardness") - hit.spare_pierce)
    return who.rating(reducer)


def _past_hardness(wounds: Wounds, hit: Hit, who: D10Character) -> Wounds:
    """As the book works its example: off each severity, with halves rounded up."""
    hardness = _figure(("hardness",), hit, who)
    is_of = {"hard": who.rating("hardness") or who.rating("object"), "object": who.rating("object"), None: 0}
    halved = all(is_of[DAMAGE_TYPES[name].halved_on] for name in hit.types)
    left = (max(0, getattr(wounds, kind) - hardness) for kind in KINDS)
    return Wounds(*((points + 1) // 2 if halved else points for points in left))
