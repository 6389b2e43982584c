"""What comes of a task once it is rolled: metres moved, time taken, a fall."""

import math
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.dice.roller import Dice
from bot.games.d10.rules import tasks
from bot.games.d10.rules.book import Condition, Consequence
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import Check, Outcome, Roll, roll
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.pool import as_rolled
from bot.text import Refusal, Text


class Attempt(Struct, frozen=True, kw_only=True):
    """A task's roll, and what follows from it."""

    declared: Declaration
    roll: Roll
    speed: int | None
    time: tuple[int, str] | None = None
    """How long the task took, with the unit."""

    @property
    def result(self) -> Outcome:
        """The outcome against the DC. A botched chance die is no worse than no successes."""
        return self.roll.check.outcome(self.roll.successes)

    @property
    def purpose(self) -> Condition | None:
        """The condition that makes the roll be for something else, such as stopping a fall."""
        return next((each for each in self.declared.circumstances.values() if each.has_own_outcomes), None)

    @property
    def consequence(self) -> Consequence:
        """The consequence of this outcome, from the first of the waiver, conditions and task that has any."""
        task = self.declared.task
        if task is None:
            return Consequence()
        waiver = task.conditions.get(self.roll.check.waived or "")
        for row in (waiver, *self.declared.circumstances.values(), task):
            if row and row.outcomes:
                outcomes: Mapping[Any, Consequence] = row.outcomes
                return outcomes.get(self.result) or outcomes.get(self.result.plain) or Consequence()
        return Consequence()

    @property
    def pace(self) -> int | None:
        """What Speed is divided by, when the character moves."""
        task = self.declared.task
        if not task or not task.pace or self.purpose or not self.result.succeeded:
            return None
        if self.roll.check.waived:
            return 1
        if self.roll.check.dc is None:
            return None
        usual, great = task.pace
        return great if self.result is Outcome.GREAT_SUCCESS else usual

    @property
    def leaps(self) -> dict[str, float]:
        task = self.declared.task
        if task is None:
            return {}
        return {way: round(each * self.roll.successes, 1) for way, each in task.leaps.items()}

    @property
    def metres(self) -> float | None:
        if leaps := self.leaps:
            return max(leaps.values())
        if not self.result.succeeded:
            return 0.0
        if not self.pace or self.speed is None:
            return None
        return float(self.speed // self.pace)

    @property
    def overshoot(self) -> float:
        """Metres by which the run-up and the jump pass Speed."""
        if not self.leaps or self.speed is None:
            return 0.0
        covered = self.declared.measures.get("runup", 0) + (self.metres or 0)
        return max(0.0, round(covered - self.speed, 1))

    @property
    def swept_by(self) -> str | None:
        return None if self.purpose or self.result.succeeded else tasks.current(self.declared)

    @property
    def shortfall(self) -> int:
        return max(0, (self.roll.check.dc or 0) - self.roll.successes)

    @property
    def facts_learned(self) -> int:
        """How many facts were learned of a monster. A typed DC implies a grade of its square root."""
        dc = self.roll.check.dc or 1
        return 1 + (self.roll.successes - dc) // (tasks.grade(self.declared) or math.isqrt(dc))

    @property
    def reached(self) -> str | None:
        """The last row of the task's table whose DC the successes meet."""
        rows = self.declared.task.conditions.items() if self.declared.task else ()
        met = [word for word, row in rows if row.dc and row.dc <= self.roll.successes]
        return met[-1] if met else None


def each_hour(declared: Declaration) -> list[Declaration]:
    """Split `endure hours N` into one roll for each hour. Any other roll is returned alone."""
    hours = declared.measures.get("hours")
    if not hours or "hour" in declared.conditions:
        return [declared]
    if hours > limits.ROLLS:
        raise Refusal(Text("dice.too-many-rolls", count=limits.ROLLS))
    return [replace(declared, conditions=("hour",), measures={"hour": hour}) for hour in range(1, hours + 1)]


def attempt(
    declared: Declaration, check: Check, who: D10Character, dice: Dice, *, timed: bool = True
) -> Attempt:
    rolled = roll(check, dice)
    who = as_rolled(declared, who)
    speed = who.speed
    if check.waived == "climb-speed":
        # A bare `climb-speed` is stored as 1, which says that there is one but not how fast.
        climb_speed = who.rating("climb-speed")
        speed = climb_speed if climb_speed > 1 else None
    time = _time(declared, rolled, dice) if timed and rolled.throws else None
    return Attempt(declared=declared, roll=rolled, speed=speed, time=time)


def _time(declared: Declaration, rolled: Roll, dice: Dice) -> tuple[int, str] | None:
    times = (each.time for each in (*declared.circumstances.values(), declared.task) if each and each.time)
    time = next(times, None)
    if time is None:
        return None
    taken = 1
    if time.dice:
        taken = sum(dice.throw(time.dice, time.sides)) * time.times + time.plus
    dc = rolled.check.dc
    if time.shortens and dc and rolled.successes >= taken:
        rate = rolled.successes // taken
        taken = min(taken, math.ceil(dc / rate))
    return taken, time.unit
