"""Fair faces from the operating system, and a formula rolled with them."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from bot import limits
from bot.dice.tree import Brackets, Formula, Operation, Pool, Scaled, Signed, Tagged
from bot.text import Refusal, Text

T = TypeVar("T")

_WORD = 2**32


def _fair(count: int, faces: range) -> list[int]:
    """Throw dice with one system call. Random words that would favor the low faces are discarded."""
    sides = len(faces)
    fair_below = _WORD - _WORD % sides
    thrown: list[int] = []
    while len(thrown) < count:
        words = memoryview(os.urandom(4 * (count - len(thrown)))).cast("I")
        thrown += [faces.start + word % sides for word in words if word < fair_below]
    return thrown


class Tries(NamedTuple):
    """Which of a command's rolls this is, and how often it has been rerolled."""

    start: int = 0
    """The number of faces thrown before this roll."""
    rerolls: int = 0


class Dice:
    """The dice of one command. `faces` is everything thrown so far, in order."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self.seen = self.faces
        """Every face so far, replayed ones included."""
        self.rerolled = ""
        """The mark of the roll that was given one more try."""

    def tries(self, make_roll: Callable[[], T]) -> tuple[list[T], Tries]:
        """Make a roll that may be rerolled, and return every try at it."""
        start = len(self.seen)
        return [make_roll()], Tries(start)

    def throw(self, count: int, sides: int) -> list[int]:
        return self.throw_any(count, range(1, sides + 1))

    def throw_any(self, count: int, faces: range) -> list[int]:
        if len(self.faces) + count > limits.DICE_THROWN:
            raise Refusal(Text("dice.too-many-thrown", count=limits.DICE_THROWN))
        thrown = self._draw(count, faces)
        self.faces += thrown
        return thrown

    def _draw(self, count: int, faces: range) -> list[int]:
        return _fair(count, faces)


class ScriptedDice(Dice):
    """Uses the given faces first: real dice at the terminal table, a replay or a test."""

    def __init__(self, script: Sequence[int]) -> None:
        super().__init__()
        self.unused = list(script)

    def _draw(self, count: int, faces: range) -> list[int]:
        given, self.unused = self.unused[:count], self.unused[count:]
        for face in given:
            if face not in faces:
                raise Refusal(Text("dice.impossible-face", face=face, lowest=faces[0], highest=faces[-1]))
        return given + _fair(count - len(given), faces)


class ReplayedDice(Dice):
    """Dice that repeat an earlier command's faces, and give one of its rolls one more try."""

    def __init__(self, fresh: Dice, faces: Sequence[int], tries: Tries) -> None:
        super().__init__()
        self.faces = fresh.faces
        self.seen = []
        self._fresh = fresh
        self._script = list(faces)
        self._tries = tries
        self._owes_reroll = True

    def throw_any(self, count: int, faces: range) -> list[int]:
        # A better result may lead to other dice than the first did.
        if any(face not in faces for face in self._script[:count]):
            self._script = []
        replayed, self._script = self._script[:count], self._script[count:]
        thrown = replayed + self._fresh.throw_any(count - len(replayed), faces)
        self.seen += thrown
        return thrown

    def tries(self, make_roll: Callable[[], T]) -> tuple[list[T], Tries]:
        start, rerolls = self._tries
        if not self._owes_reroll or len(self.seen) != start:
            return super().tries(make_roll)
        made = [make_roll() for _ in range(1 + rerolls)]
        later = self._script
        self._script = []  # The new try gets fresh dice.
        self._owes_reroll = False
        made.append(make_roll())
        self._script = later
        return made, Tries(start, rerolls + 1)


class Throw(NamedTuple):
    pool: Pool
    kept: list[int]
    discarded: list[int]
    """Dropped or rerolled."""

    @property
    def total(self) -> int:
        threshold = self.pool.threshold
        if threshold is None:
            return sum(self.kept)
        return sum(face >= threshold for face in self.kept)


class Rolled(NamedTuple):
    formula: Formula
    total: int
    throws: list[Throw]
    """One for each pool, from the left."""


def roll(formula: Formula, dice: Dice) -> Rolled:
    throws: list[Throw] = []
    return Rolled(formula, _total(formula, dice, throws), throws)


def constant_value(constant: Formula) -> int:
    return roll(constant, Dice()).total


def _total(formula: Formula, dice: Dice, throws: list[Throw]) -> int:
    match formula:
        case Pool():
            throw = _throw(formula, dice)
            throws.append(throw)
            return throw.total
        case Operation():
            return formula.of(_total(formula.left, dice, throws), _total(formula.right, dice, throws))
        case Scaled():
            return formula.of(_total(formula.inner, dice, throws))
        case Signed():
            return formula.sign * _total(formula.inner, dice, throws)
        case Brackets() | Tagged():
            return _total(formula.inner, dice, throws)
    return formula.value


def _throw(pool: Pool, dice: Dice) -> Throw:
    faces, discarded = _settle(pool, dice)
    if pool.bounds:
        faces = [pool.bounded(face) for face in faces]
    if pool.keeps:
        ranked = sorted(faces)
        places = pool.kept(len(faces))
        faces = ranked[places.start : places.stop]
        del ranked[places.start : places.stop]
        discarded = ranked + discarded
    return Throw(pool, faces, discarded)


def _settle(pool: Pool, dice: Dice) -> tuple[list[int], list[int]]:
    """Throw, reroll and explode until the dice lie still. Returns those that stand and those replaced."""
    standing: list[int] = []
    replaced: list[int] = []
    count = pool.count
    while count:
        wave = dice.throw_any(count, pool.faces)
        while pool.reroll:
            rerolled = [face for face in wave if face in pool.reroll]
            if not rerolled:
                break
            replaced += rerolled
            wave = [face for face in wave if face not in pool.reroll]
            wave += dice.throw_any(len(rerolled), pool.faces)
            if not pool.reroll_until_clear:
                break
        standing += wave
        count = 0 if pool.explode_from is None else sum(face >= pool.explode_from for face in wave)
    return standing, replaced
