"""/move: distance and endurance, holding one's breath, and flying."""

from typing import Annotated, NamedTuple

from bot import limits
from bot.engine import holds
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier, Parameter
from bot.engine.parameters.values import Integer, Number
from bot.engine.replies.blocks import Blocks, Headline, Label, Line, Result
from bot.games.soterion.checks.rolls import SoterionRolling
from bot.games.soterion.commands.parameters import Who
from bot.games.soterion.movement import journey
from bot.games.soterion.rules.book import BOOK, named
from bot.games.soterion.rules.changes import GoWithoutAir
from bot.games.soterion.syntax import Roll, SoterionNotation, declare
from bot.notation.lexicon import spelled_like
from bot.notation.normalize import fold_expression, label_of
from bot.text import Figure, Phrase, Refusal, Text


class Travel(Action, command="move travel"):
    feet: Annotated[float, Number(1)]
    who: Who

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        holds.check_can_act(ctx, who)
        needed = {"height": who.height, "Health": who.health}
        unknown = [name for name, figure in needed.items() if figure is None]
        if unknown:
            raise who.missing(*unknown)
        yield Headline(Text("soterion.move.covers", who=who, feet=self.feet))
        for pace in BOOK.strides:
            rounds = who.rounds_to_cover(self.feet, pace)
            yield Line(Figure(who, journey(who, pace, rounds)))
            yield Result({pace: rounds})


class HoldBreath(Action, command="move breath"):
    rounds: Annotated[int, Integer(1, limits.HIGHEST_FIGURE)]
    who: Who

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        holding = GoWithoutAir(who.key, self.rounds)
        lost = holding.injury(who).points
        yield Headline(
            Text("soterion.breath.held" if lost else "soterion.breath.unharmed", who=who, count=self.rounds)
        )
        yield Line(Figure(who, Text("soterion.breath.lasts", count=who.breath_rounds or 0)))
        yield holding
        yield Result({"lost": lost})


class FlightRoll(NamedTuple):
    roll: Roll
    label: str


class FlightDifficulty(Parameter):
    """A difficulty's name or number, parsed into a Flight roll against that difficulty."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> FlightRoll:
        difficulty = fold_expression(typed)
        tn = "tn" if difficulty[:1].isdigit() else ""
        roll = SoterionNotation().read(f"{spelled_like(typed, named('Flight'))} {tn}{difficulty}")
        declared = declare(roll)
        if "tn" not in declared.figures and "difficulty" not in declared.choices:
            raise Refusal(Text("soterion.fly.bad-difficulty"))
        return FlightRoll(roll, label_of(typed))


class Fly(Action, command="move fly"):
    maneuvers: Annotated[int, Integer(1, limits.HIGHEST_FIGURE)]
    difficulty: Annotated[FlightRoll | None, FlightDifficulty(gives_away="figures")] = None
    who: Who

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        holds.check_can_act(ctx, who)
        free = who.maneuvers
        if free is None:
            raise who.missing("Agility")
        if self.maneuvers <= free:
            yield Headline(Text("soterion.fly.no-roll", who=who, count=self.maneuvers))
        elif self.difficulty is None:
            raise Refusal(Text("soterion.fly.needs-difficulty", who=who, count=free))
        else:
            with ctx.about(who):
                yield Result((yield from SoterionRolling().roll(ctx, self.difficulty.roll, who)))
                yield Label(self.difficulty.label)
        yield Line(Figure(who, Text("soterion.fly.free", count=free)))
