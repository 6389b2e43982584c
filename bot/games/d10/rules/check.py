"""A d10 check, from its pool to its outcome. Rolling and odds share `score` and `outcome`."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from bot.dice import chances
from bot.dice.chances import NEGLIGIBLE, Chances
from bot.dice.roller import Dice, Tries
from bot.dice.terms import Term, Terms, total
from bot.games.d10.rules.book import NEVER_AGAIN, SIDES, SUCCESS_FROM
from bot.text import Phrase

NULL_SAVE = "null-save"
"""Why a save is waived for a creature that lacks its Attribute, and so is immune."""


class Outcome(StrEnum):
    GREAT_SUCCESS = "great_success"
    SUCCESS = "success"
    FAILURE = "failure"
    BAD_FAILURE = "bad_failure"
    CRITICAL_FAILURE = "critical_failure"

    @property
    def succeeded(self) -> bool:
        return self in (Outcome.GREAT_SUCCESS, Outcome.SUCCESS)

    @property
    def plain(self) -> "Outcome":
        """Success or failure, without its degree."""
        return Outcome.SUCCESS if self.succeeded else Outcome.FAILURE


class Check(Struct, frozen=True, kw_only=True):
    """Everything that is settled before the dice are thrown."""

    terms: Terms
    again: int = SIDES
    losses: Terms = ()
    extras: Terms = ()
    halvings: tuple[Phrase, ...] = ()
    halves_first: bool = False
    """Whether the rolled successes are halved before any are lost, as in rapids under the house rule."""
    trim: int = 0
    cap: Terms = ()
    """The most successes that a spell can have."""
    dc: int | None = None
    dc_terms: Terms = ()
    luck: int = 0
    """The PRE legend, which helps a chance die."""
    rolls: int = 1
    """How many times the check is rolled."""
    keeps_best: bool = False
    """Whether the best of those rolls counts, rather than the worst."""
    fails: str | None = None
    """Why the check fails with no roll. Each reason has a message, `d10.no-roll.<reason>`."""
    waived: str | None = None
    """Why the check succeeds with no roll."""
    rank: int = 0
    halved_from: Term | None = None
    """The Specialty whose lack halved the rank, and the whole rank."""
    unspecialised: bool = False
    unstacked: Terms = ()
    """Typed modifiers that a better one of their type shut out."""
    idle: tuple[str, ...] = ()
    """Words that were typed, but have nothing to act on in this roll."""
    reminders: tuple[Phrase, ...] = ()
    """What the roller's traits and items say about such a roll, for the GM to apply."""

    @property
    def skips_dice(self) -> bool:
        """Whether the check fails or succeeds with no roll."""
        return bool(self.fails or self.waived)

    @property
    def pool(self) -> int:
        return total(self.terms)

    @property
    def is_immune(self) -> bool:
        return self.waived == NULL_SAVE

    @property
    def adds_from(self) -> int:
        """The lowest face that adds a die. For a chance die it is never under 10."""
        return self.again if self.again >= SIDES or self.pool > 0 else SIDES

    def counting(self, throws: Iterable["Throw"]) -> "Throw":
        pick = max if self.keeps_best else min
        return pick(throws, key=Throw.worth)

    def after_losses(self, rolled: int) -> int:
        if self.halves_first:
            rolled //= 2
        return max(0, rolled - total(self.losses))

    def score(self, rolled: int) -> int:
        """Return the successes that count, given the successes on the dice."""
        left = self.after_losses(rolled)
        if not left:
            return 0
        extra = total(self.extras) if self.pool > 0 else 0
        made = max(0, (left + extra) // (len(self.halvings) + 1) - self.trim)
        return min(made, total(self.cap)) if self.cap else made

    def outcome(self, successes: int) -> Outcome:
        if self.waived:
            return Outcome.SUCCESS
        if self.dc is None or self.fails:
            return Outcome.SUCCESS if successes else Outcome.FAILURE
        if successes >= self.dc:
            return Outcome.GREAT_SUCCESS if successes >= 2 * self.dc else Outcome.SUCCESS
        return Outcome.BAD_FAILURE if successes < self.dc // 2 else Outcome.FAILURE

    def chance_die_succeeds(self, face: int) -> bool:
        return face != 1 and face + self.luck >= SIDES


class Throw(Struct, frozen=True):
    faces: Sequence[int] = ()
    added: Sequence[int] = ()
    rolled: int = 0
    botched: bool = False

    def worth(self) -> tuple[int, bool]:
        return self.rolled, not self.botched


class Roll(Struct, frozen=True):
    check: Check
    throws: tuple[Throw, ...]
    successes: int
    outcome: Outcome
    tries: Tries = Tries()
    set_aside: tuple[Throw, ...] = ()
    """The throws that don't count because of a reroll."""

    def left_of(self, points: int) -> int:
        """Return the points that get past this roll as a save."""
        return 0 if self.check.is_immune else max(0, points - self.successes)


def roll(check: Check, dice: Dice) -> Roll:
    if check.skips_dice:
        return Roll(check, (), 0, check.outcome(0))
    made, tries = dice.tries(lambda: tuple([_throw(check, dice) for _ in range(check.rolls)]))
    throws = max(made, key=lambda each: check.counting(each).worth()) if tries.rerolls else made[0]
    counting = check.counting(throws)
    successes = check.score(counting.rolled)
    outcome = Outcome.CRITICAL_FAILURE if counting.botched else check.outcome(successes)
    set_aside = tuple([throw for each in made if each is not throws for throw in each])
    return Roll(check, throws, successes, outcome, tries, set_aside)


def _throw(check: Check, dice: Dice) -> Throw:
    chance_die = check.pool <= 0
    faces = dice.throw(max(1, check.pool), SIDES)
    added: list[int] = []
    wave = faces
    while count := _reaching(wave, check.adds_from):
        wave = dice.throw(count, SIDES)
        added += wave
    first = check.chance_die_succeeds(faces[0]) if chance_die else _reaching(faces, SUCCESS_FROM)
    return Throw(faces, added, first + _reaching(added, SUCCESS_FROM), botched=chance_die and faces[0] == 1)


def _reaching(faces: Sequence[int], lowest: int) -> int:
    return len([face for face in faces if face >= lowest])


@lru_cache(maxsize=128)
def rolled_chances(pool: int, again: int) -> tuple[float, ...]:
    """The chance of each number of successes on a pool's dice, from none upwards.

    One die's generating function is (miss + hit·x) / (1 − chain·x). Differentiating its power gives a
    three-term recurrence, so the work grows with the answer and not with its square.
    """
    miss = (SUCCESS_FROM - 1) / SIDES
    chain = (NEVER_AGAIN - again) / SIDES
    hit = (again - SUCCESS_FROM) / SIDES
    growth = pool * (hit + miss * chain)
    decay = hit - miss * chain
    carry = hit * chain
    found: list[float] = []
    before = 0.0
    chance = miss**pool
    successes = 0
    while chance > before or chance > NEGLIGIBLE / 100:
        found.append(chance)
        following = (growth - decay * successes) * chance + carry * (successes - 1) * before
        successes += 1
        before, chance = chance, following / (miss * successes)
    return tuple(found)


def _chance_die_chances(check: Check) -> Chances:
    adds = 0.0 if check.again > SIDES else 1 / SIDES
    succeeds = sum(check.chance_die_succeeds(face) for face in range(1, SIDES + 1)) / SIDES
    found = {1 + more: adds * chance for more, chance in enumerate(rolled_chances(1, SIDES))}
    return found | {0: 1 - succeeds, 1: found[1] + succeeds - adds}


def success_chances(check: Check) -> Chances:
    """The chance of each number of successes that count."""
    if check.skips_dice:
        return {0: 1.0}
    if check.pool > 0:
        rolled = dict(enumerate(rolled_chances(check.pool, check.again)))
    else:
        rolled = _chance_die_chances(check)
    pick = chances.higher if check.keeps_best else chances.lower
    kept = rolled
    for _ in range(check.rolls - 1):
        kept = pick(kept, rolled)
    adjusted = check.losses or check.extras or check.halvings or check.halves_first or check.trim
    return chances.mapped(kept, check.score) if adjusted or check.cap else kept


def success_chance(check: Check) -> float:
    return 1.0 if check.waived else chances.at_least(success_chances(check), check.dc or 1)


def outcome_chances(check: Check) -> dict[Outcome, float]:
    found = dict.fromkeys(Outcome, 0.0)
    for successes, chance in success_chances(check).items():
        found[check.outcome(successes)] += chance
    if check.pool <= 0 and not check.skips_dice:
        botch = 1 - (1 - 1 / SIDES) ** check.rolls
        found[check.outcome(0)] -= botch
        found[Outcome.CRITICAL_FAILURE] = botch
    return found
