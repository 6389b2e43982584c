"""What a roll leaves on the sheet of whoever made it."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from bot.games.d10.rules import maneuvers
from bot.games.d10.rules.attempt import Attempt
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions.changes import Inflict
from bot.model.changes import AddEffect, Change, CharacterChange, RemoveEffects
from bot.model.effects import Effect, Known


class SpendWillpower(CharacterChange[D10Character], frozen=True, tag="d10.spend-willpower"):
    is_cost: ClassVar[bool] = True

    def apply(self, who: D10Character) -> D10Character:
        return who.spending_willpower()


class Tire(CharacterChange[D10Character], frozen=True, tag="d10.tire"):
    points: int

    def apply(self, who: D10Character) -> D10Character:
        return Inflict(self.key, "fatigue", self.points, stacking=True).apply(who)


class Conceal(CharacterChange[D10Character], frozen=True, tag="d10.conceal"):
    successes: int

    def apply(self, who: D10Character) -> D10Character:
        return replace(who, concealed=self.successes)


class Impersonate(CharacterChange[D10Character], frozen=True, tag="d10.impersonate"):
    successes: int

    def apply(self, who: D10Character) -> D10Character:
        return replace(who, likeness=self.successes)


class Wriggle(CharacterChange[D10Character], frozen=True, tag="d10.wriggle"):
    """Loosens a bound character's binding, by the successes of a minute's work."""

    successes: int

    def apply(self, who: D10Character) -> D10Character:
        binding = who.effect(Known.BOUND)
        looser = maneuvers.loosened(binding, self.successes) if binding else None
        return who.with_effect(looser) if looser else who.without(Known.BOUND)


def consequences(made: Attempt, who: D10Character, *, in_fight: bool) -> Iterator[Change]:
    """Yield the changes that the task's row gives for this outcome."""
    row = made.consequence
    check = made.roll.check
    match row.successes:
        case "tire" if made.shortfall:
            yield Tire(who.key, made.shortfall)
        case "conceal":
            yield Conceal(who.key, made.roll.successes)
        case "impersonate" if made.roll.throws:
            yield Impersonate(who.key, made.roll.successes)
        case "loosen" if check.dc is None and who.effect(Known.BOUND):
            yield Wriggle(who.key, made.roll.successes)
    # With no DC, it is for the GM to say how it went.
    is_settled = bool(check.dc or check.waived or row.falls)
    if is_settled and any(map(who.effect, row.sheds)):
        yield RemoveEffects(who.key, row.sheds)
    if is_settled and in_fight and row.bears:
        effect = Effect(row.bears, level=int((check.dc or 0) * row.dc_share))
        # Someone who sinks again gets no fresh breath.
        borne = who.effect(row.bears)
        if row.briefly or borne is None or borne.level != effect.level:
            yield AddEffect(who.key, effect, until_next_turn=row.briefly)
