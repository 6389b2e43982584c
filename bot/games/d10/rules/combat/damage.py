"""What gets through of a hit, step by step in the book's order."""

from collections.abc import Callable, Iterator
from typing import get_args

from msgspec import Struct

from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.damage_types import DAMAGE_TYPES, Reducer
from bot.games.d10.rules.keywords import ARMOR_KEYWORDS
from bot.games.d10.rules.wounds import KINDS, Wounds

_REDUCERS = {*get_args(Reducer), "immune", "convert", "bulletproof", "enclosed", "spell-resist"}
_ABSORBERS: tuple[Reducer, ...] = ("absorb", "absorb-all")


class Hit(Struct, frozen=True):
    """The traits of a blow that decide which of the target's protections reduce it."""

    words: frozenset[str]
    """The damage's types and qualities."""
    spare_pierce: int = 0
    armor_holed: bool = False
    is_area: bool = False
    keywords: frozenset[str] = frozenset()
    """The weapon's keywords, which get past the DR that names them."""
    worsens: int = 0
    """The points that the keywords make a step worse."""
    aggravates: int = 0
    """The points that the keywords make aggravated."""

    @property
    def types(self) -> list[str]:
        """The damage's types. If none is given, a spell is pure energy and anything else is physical."""
        usual = "pure-energy" if "spell" in self.words else "physical"
        return [name for name in DAMAGE_TYPES if name in self.words] or [usual]

    @property
    def is_physical(self) -> bool:
        return all((DAMAGE_TYPES[name].like or name) == "physical" for name in self.types)

    @property
    def touches_spirits(self) -> bool:
        return "divine" in self.words or "ghost-touch" in self.keywords

    def meets(self, keyword: str, who: D10Character) -> int:
        """Return a target's figure for an armor keyword, or 0 if the hit has pierced the armor."""
        return 0 if self.armor_holed and ARMOR_KEYWORDS[keyword].holed else who.rating(keyword)


class Reduced(Struct, frozen=True):
    wounds: Wounds
    steps: dict[str, int] = {}
    """Each step that changed the damage, with the points that it stopped or turned."""


def reducers_of(who: D10Character) -> dict[str, int]:
    return {
        key: figure
        for key, figure in who.figures.ratings.items()
        if figure and key.partition("/")[0].removesuffix("-all") in _REDUCERS
    }


def reaction_to_damage(who: D10Character) -> object:
    """Return all that `reduced` reads from a character, so that undo can tell when it has changed."""
    natures = ["object", "bodiless", "swarm", "tiny-swarm"]
    natures += [row.worse_on for row in DAMAGE_TYPES.values() if row.worse_on]
    return reducers_of(who), [*map(who.rating, natures)]


def reduced(wounds: Wounds, hit: Hit, who: D10Character) -> Reduced:
    steps = {}
    for name, step in _steps(hit, who):
        after = step(wounds)
        if after != wounds:
            # A conversion keeps the total, and moves each point that it turns by one severity.
            steps[name] = abs(wounds.total - after.total) or abs(wounds.weight - after.weight)
            wounds = after
    return Reduced(wounds, steps)


def _steps(hit: Hit, who: D10Character) -> Iterator[tuple[str, Callable[[Wounds], Wounds]]]:
    """Yield each step that a hit goes through, as its name and what it does to the wounds."""

    def less(*reducers: Reducer) -> Callable[[Wounds], Wounds]:
        return lambda wounds: wounds.healed(_figure(reducers, hit, who))

    rows = [DAMAGE_TYPES[name] for name in hit.types]
    if all(_is_immune(who, name) for name in hit.types):
        yield "immune", lambda wounds: Wounds()
    if who.rating("bodiless") and hit.is_physical and not hit.touches_spirits and "magic" not in hit.words:
        yield "bodiless", lambda wounds: Wounds()
    if who.rating("swarm"):
        yield "swarm", lambda wounds: _on_swarm(wounds, hit, who)
    yield "ignore", less("ignore")
    yield "hardness", lambda wounds: _past_hardness(wounds, hit, who)
    yield "absorb", less(*_ABSORBERS)
    if any(row.worse_on and who.rating(row.worse_on) for row in rows):
        yield "worse", lambda wounds: wounds.worsened(wounds.total)
    yield "keyword", lambda wounds: _aggravated(wounds, hit.aggravates).worsened(hit.worsens)
    if "bullet" in hit.words and hit.meets("bulletproof", who):
        yield "bulletproof", lambda wounds: wounds.softened(wounds.total)
    enclosed = hit.meets("enclosed", who) if hit.is_area else 0
    if enclosed:
        shell = enclosed + (who.rating("armor-ranged") or who.rating("natural"))
        yield "enclosed-lighter", lambda wounds: wounds.softened(wounds.total if wounds.total < shell else 0)
    yield "convert", lambda wounds: wounds.softened(who.rating("convert"))
    resisted = _resisted(hit, who)
    if "spell" in hit.words and who.rating("spell-resist") > resisted:
        yield "spell-resist", lambda wounds: wounds.healed(who.rating("spell-resist"))
    else:
        is_energy = all("resist" in row.stopped_by for row in rows)
        yield "resist" if is_energy else "dr", lambda wounds: wounds.healed(resisted)
    # Both are offsets, of which only the best counts.
    if enclosed > _figure(("offset",), hit, who):
        yield "enclosed", lambda wounds: wounds.healed(enclosed)
    else:
        yield "offset", less("offset")


def _on_swarm(wounds: Wounds, hit: Hit, who: D10Character) -> Wounds:
    if hit.is_area:
        return wounds + wounds
    if hit.is_physical and who.rating("tiny-swarm"):
        return Wounds()
    is_edged = hit.is_physical and not hit.words.isdisjoint(["slashing", "piercing"])
    return wounds.healed((wounds.total + 1) // 2) if is_edged else wounds


def _aggravated(wounds: Wounds, points: int) -> Wounds:
    """Make that many points aggravated, lightest first."""
    turned = min(points, wounds.bashing + wounds.lethal)
    return wounds.healed(turned) + Wounds(aggravated=turned)


def _is_immune(who: D10Character, name: str) -> bool:
    return who.is_immune(name) or who.is_immune(DAMAGE_TYPES[name].like or name)


def _figure(reducers: tuple[Reducer, ...], hit: Hit, who: D10Character) -> int:
    """Return what the reducers stop. Of a mixed hit's types, the one that is stopped least decides."""
    return min(_best(reducers, name, hit, who) for name in hit.types)


def _best(reducers: tuple[Reducer, ...], name: str, hit: Hit, who: D10Character) -> int:
    fitting = DAMAGE_TYPES[name].stopped_by.intersection(reducers)
    return max((_rating(each, name, hit, who) for each in fitting), default=0)


def _resisted(hit: Hit, who: D10Character) -> int:
    """Return what DR or resistance stops, plus any physical absorption that a mixed hit got past."""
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
            beaten = hit.words | hit.keywords
            if "divine" in hit.words:
                beaten |= {"magic"}
            held = [key for key in who.figures.ratings if key.startswith("dr/") and key[3:] not in beaten]
            return max(map(who.rating, ["dr", *held]))
        case "sheer-dr":
            return who.rating("dr")
        case "hardness":
            hardness = who.rating("hardness")
            if "divine" in hit.words and who.rating("object"):
                hardness //= 2
            return max(0, hardness - hit.spare_pierce)
    return who.rating(reducer)


def _past_hardness(wounds: Wounds, hit: Hit, who: D10Character) -> Wounds:
    """Take hardness off each severity, and round halves up, as the book's example does."""
    hardness = _figure(("hardness",), hit, who)
    is_of = {"hard": who.rating("hardness") or who.rating("object"), "object": who.rating("object"), None: 0}
    halved = all(is_of[DAMAGE_TYPES[name].halved_on] for name in hit.types)
    left = [max(0, getattr(wounds, kind) - hardness) for kind in KINDS]
    if halved:
        left = [(points + 1) // 2 for points in left]
    return Wounds(*left)
