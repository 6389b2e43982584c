"""Fair faces from the operating system, and a formula rolled with them."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from bot import limits
from bot.dice.tree import Brackets, Formula, Operation, Pool, Scaled, Signed, Tagged
from bot.text import Refusal, Text

_WORD = 2**32


def _fair(count: int, faces: range) -> list[int]:
    """One call to the system for a whole pool. Words that would favour the low faces are thrown away."""
    sides = len(faces)
    fair_below = _WORD - _WORD % sides
    thrown: list[int] = []
    while len(thrown) < count:
        words = memoryview(os.urandom(4 * (count - len(thrown)))).cast("I")
        thrown += [faces.start + word % sides for word in words if word < fair_below]
    return thrown


class Dice:
    """The dice of one command. `faces` is everything thrown so far, in order."""

    def __init__(self) -> None:
        self.faces: list[int] = []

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


class Throw(NamedTuple):
    pool: Pool
    kept: list[int]
    discarded: list[int]
    """Dropped or rerolled."""

    @property
    def total(self) -> int:
        if (threshold := self.pool.threshold) is None:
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


def worked_out(constant: Formula) -> int:
    return roll(constant, Dice()).total


def _total(formula: Formula, dice: Dice, throws: list[Throw]) -> int:
    match formula:
        case Pool():
            throws.append(throw := _throw(formula, dice))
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
        ranked, places = sorted(faces), pool.kept(len(faces))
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
        while (reroll := pool.reroll) and (bad := [face for face in wave if face in reroll]):
            replaced += bad
            wave = [face for face in wave if face not in reroll] + dice.throw_any(len(bad), pool.faces)
            if not pool.reroll_until_clear:
                break
        standing += wave
        count = 0 if pool.explode_from is None else sum(face >= pool.explode_from for face in wave)
    return standing, replaced
