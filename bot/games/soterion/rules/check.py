"""The 3d8 roll. Rolling and odds share `rerolls_for` and `succeeds`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

from msgspec import Struct

from bot.dice import Dice
from bot.dice.chances import Chances
from bot.dice.terms import Terms, total
from bot.text import Phrase

DICE = 3
SIDES = 8
RANKS_A_REROLL = 5
DARK_RANK = 15
_ALWAYS_FAILS = (2, 2, 2)
_SIX_EIGHTS = 48


class Check(Struct, frozen=True, kw_only=True):
    bonuses: Terms = ()
    obstacles: Terms | None = None
    """The difficulty and what changes it, or None for a roll with no target."""
    defenses: Terms = ()
    ability: Terms = ()
    """The rank or score that comes off the target."""
    rerolls: int = 0
    must_exceed: bool = False
    dark: bool = False
    skill: str | None = None
    unlearned: bool = False
    health_is_lowered: bool = False
    """The typed Health modifier is in the total, though the score has since fallen."""
    off_the_ladder: bool = False
    """A called shot would have gone past the hardest difficulty."""
    from_behind: bool = False
    size_unknown: bool = False
    """The attacker's size could matter, but the target's wasn't given."""
    reminders: tuple[Phrase, ...] = ()
    """What the roller's traits and items say about such a roll, for the GM to apply."""

    @property
    def target(self) -> int | None:
        return None if self.obstacles is None else total((*self.obstacles, *self.defenses, *self.ability))

    def succeeds(self, natural: int, *, fumbled: bool) -> bool | None:
        """Judge a sum of the dice. Return None if there is no target and the dice decide nothing alone."""
        if fumbled:
            return False
        if self.dark and natural == _SIX_EIGHTS:
            return True
        target = self.target
        if target is None:
            return None
        return natural + total(self.bonuses) >= target + self.must_exceed


def rerolls_for(first: Sequence[int], allowed: int) -> int:
    """Count the rerolls: one for each first die that shows 1 or 8, up to the number allowed."""
    return min(allowed, len([face for face in first if face in (1, SIDES)]))


class RolledCheck(Struct, frozen=True):
    check: Check
    first: Sequence[int]
    rerolled: Sequence[int]

    @property
    def natural(self) -> int:
        return sum(self.first) + sum(self.rerolled)

    @property
    def total(self) -> int:
        return self.natural + total(self.check.bonuses)

    @property
    def fumbled(self) -> bool:
        return tuple(self.first) == _ALWAYS_FAILS

    @property
    def lucky(self) -> bool:
        return self.check.dark and self.natural == _SIX_EIGHTS

    @property
    def succeeded(self) -> bool | None:
        return self.check.succeeds(self.natural, fumbled=self.fumbled)

    @property
    def margin(self) -> int | None:
        target = self.check.target
        return None if target is None else self.total - target

    def beats(self, difficulty: int) -> bool:
        """Whether this roll would have succeeded against another difficulty."""
        target = difficulty + total((*self.check.defenses, *self.check.ability))
        return not self.fumbled and self.total >= target + self.check.must_exceed

    @property
    def quality(self) -> int | None:
        """The quality of the item that a Craft roll makes, which is below 0 for a failure."""
        margin = self.margin
        if margin is None:
            return None
        return max(0, margin - 4) if self.succeeded else min(margin, -1)

    def resisted(self, amount: int) -> int:
        return amount // 2 if self.succeeded else amount


class Effort(Struct, frozen=True):
    """3d8 with no target and no rerolls: initiative, or one side of a struggle."""

    faces: Sequence[int]
    bonuses: Terms

    @property
    def total(self) -> int:
        return sum(self.faces) + total(self.bonuses)


def effort(bonuses: Terms, dice: Dice) -> Effort:
    return Effort(dice.throw(DICE, SIDES), bonuses)


def roll_check(check: Check, dice: Dice) -> RolledCheck:
    first = dice.throw(DICE, SIDES)
    return RolledCheck(check, first, dice.throw(rerolls_for(first, check.rerolls), SIDES))


@cache
def _natural_chances(allowed: int) -> dict[tuple[int, bool], float]:
    """Return the chance of each sum of the dice, keyed by the sum and by whether it is the fumble."""
    faces = range(1, SIDES + 1)
    added = [Counter(map(sum, product(faces, repeat=count))) for count in range(DICE + 1)]
    found: dict[tuple[int, bool], float] = defaultdict(float)
    for first in product(faces, repeat=DICE):
        rerolls = rerolls_for(first, allowed)
        for more, ways in added[rerolls].items():
            found[sum(first) + more, first == _ALWAYS_FAILS] += ways / SIDES ** (DICE + rerolls)
    return found


def total_chances(check: Check) -> Chances:
    found: Chances = defaultdict(float)
    for (natural, _), chance in _natural_chances(min(check.rerolls, DICE)).items():
        found[natural + total(check.bonuses)] += chance
    return dict(found)


def success_chance(check: Check) -> float | None:
    if check.target is None:
        return None
    success = 0.0
    for (natural, fumbled), chance in _natural_chances(min(check.rerolls, DICE)).items():
        if check.succeeds(natural, fumbled=fumbled):
            success += chance
    return success
