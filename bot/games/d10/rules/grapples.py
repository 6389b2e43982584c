"""The contests of a grapple, and the sums of throwing someone or attacking into a hold."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.dice.terms import Terms
from bot.games.d10.rules import maneuvers, pool
from bot.games.d10.rules.book import SIDES
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, success_chances
from bot.games.d10.rules.contest import HOLD, verdict_chances
from bot.games.d10.rules.declaration import Declaration, for_skill
from bot.games.d10.rules.scenes.assistance import help_with
from bot.games.d10.rules.wounds import KINDS
from bot.model.character import State
from bot.model.fight import Grip, Hold
from bot.text import Refusal, Text

House = Mapping[str, str]
FlexibleWays = Callable[[D10Character], Sequence[Declaration]]
"""Gives the rolls with which someone's weapons can stand in for Brawl."""

THROWING = "Heavy Throwing Weapons"
_THROW = for_skill("STR", "Athletics", THROWING)
_WAYS_OUT = (HOLD, for_skill("DEX", "Athletics", "Escape"))
_SMALLER_BY = 3
"""How much smaller than its wielder a made weapon has to be, for use inside a hold."""


class Side(Struct, frozen=True):
    who: D10Character
    check: Check
    helped_with: str | None = None
    """The Skill whose waiting help this roll uses up."""


class Tussle(Struct, frozen=True):
    """A contest, which the first side has to win."""

    first: Side
    second: Side

    @property
    def chance(self) -> float:
        own = success_chances(self.first.check)
        theirs = success_chances(self.second.check)
        return verdict_chances(own, [theirs], None)["first"]


def _side(who: D10Character, ways: Sequence[Declaration], house: House, sizes: Terms) -> Side:
    """Choose a character's best way to roll, counting any help."""
    if who.state is State.UP:
        who.need(*(attribute for way in ways for attribute in way.attributes))
    sides = []
    for way in ways:
        helped = help_with(way, who)
        check = pool.resistance([replace(way, bonuses=(*way.bonuses, *helped))], who, house, sizes)
        sides.append(Side(who, check, way.skill if helped and not check.fails else None))
    return max(sides, key=lambda side: side.check.pool)


def tussle(
    who: D10Character,
    other: D10Character,
    house: House,
    flexible_ways: FlexibleWays,
    *,
    is_held: bool = False,
    typed: Declaration | None = None,
) -> Tussle:
    """A grapple contest that `who` starts. A holder rolls Brawl, and their opponent may wriggle instead."""
    own: Sequence[Declaration] = _WAYS_OUT if is_held else [HOLD]
    theirs: Sequence[Declaration] = [HOLD] if is_held else _WAYS_OUT
    if typed:
        own = [typed]
    own = [*own, *flexible_ways(who)]
    theirs = [*theirs, *flexible_ways(other)]
    return Tussle(
        _side(who, own, house, maneuvers.outsized(who, other)),
        _side(other, theirs, house, maneuvers.outsized(other, who)),
    )


def drag(who: D10Character, other: D10Character, house: House, flexible_ways: FlexibleWays) -> Tussle:
    contest = tussle(who, other, house, flexible_ways)
    resisting = maneuvers.rooted(contest.second.check, other)
    return replace(contest, second=replace(contest.second, check=resisting))


def throw(who: D10Character, victim: D10Character, house: House, typed: Declaration | None = None) -> Tussle:
    check = pool.build(typed or _THROW, who, house, maneuvers.outsized(who, victim))
    return Tussle(Side(who, check), Side(victim, maneuvers.rooted(maneuvers.footing(victim, house), victim)))


def impact(metres_left: int, reflex_successes: int) -> int:
    """The damage of being thrown against something, which Reflex cushions as it does a fall."""
    return min(maneuvers.WORST_FALL, int(maneuvers.cushioned(metres_left, reflex_successes)))


def after_winning_struggle(hold: Hold) -> Grip | None:
    """Return the grip left after the victim wins a struggle. Escaping a pin only leads back to a grapple."""
    return Grip.GRAPPLED if hold.grip is Grip.PINNED else None


def as_close_blow(declared: Declaration, who: D10Character) -> Declaration:
    """Turn an attack into a blow within a grapple, which is rolled with Brawl and is only ever bashing."""
    size = declared.figures.get("weapon-size")
    largest = max(0, who.size - _SMALLER_BY)
    is_made = declared.skill not in ("Brawl", None)
    too_large = size is not None and size > largest
    is_unknown_weapon = is_made and (size is None or not declared.weapon)
    if declared.ranged or too_large or is_unknown_weapon:
        raise Refusal(Text("d10.hold.brawl-only", largest=largest))
    if is_made:
        figures = {name: each for name, each in declared.figures.items() if name != "needs-skill"}
        declared = replace(
            declared, attributes=("STR",), skill="Brawl", specialties=("Hands",), figures=figures
        )
    return replace(declared, flags=declared.flags.difference(KINDS) | {"bashing"})


def faces_of(tangled: Sequence[D10Character]) -> list[int]:
    """Share a die's faces among those in a hold, to pick whom an attack into it lands on."""
    first, second, *others = tangled
    if others:
        return [1] * len(tangled)
    # A face for the first Size of difference, and one more for each two after it.
    shift = min(SIDES // 2 - 1, (abs(first.size - second.size) + 1) // 2)
    faces = SIDES // 2 + (shift if first.size > second.size else -shift)
    return [faces, SIDES - faces]
