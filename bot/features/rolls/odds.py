"""/odds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any

from bot import limits
from bot.dice import Plain, Target, as_one_of
from bot.dice.tree import counts_successes
from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.rolls import Odds
from bot.engine.parameters.characters import CONTROLLED, VISIBLE, CharacterName
from bot.engine.parameters.values import GameName
from bot.engine.replies.blocks import Block, Blocks, Headline, Line, Result, Working
from bot.engine.selectors import defaults, names
from bot.features.rolls.chart import chart
from bot.features.rolls.parameters import Expression
from bot.features.rolls.results import roller, with_bare_dice, with_ratings
from bot.features.rolls.roll_reader import ParsedRolls, RollReader, macros, unnamed_roller
from bot.model.character import Character
from bot.text import Phrase, Refusal, Text, dotted, percent

_IMPOSSIBLE = 1e-15


class ShowOdds(Action, command="odds", audience="caller"):
    expression: Annotated[str, Expression(help="option.any-roll")]
    who: Annotated[Character | None, CharacterName(CONTROLLED)] = None
    game: Annotated[str | None, GameName()] = None
    target: Annotated[Character | None, CharacterName(VISIBLE, help="command.odds.target")] = None

    def run(self, ctx: Context) -> Blocks:
        parsed = self._parse(ctx)
        who = self.who or self._unnamed(ctx, parsed)
        (game, rolls), _ = with_bare_dice(ctx, parsed)
        plains: list[Plain] = []
        sums: list[Callable[[], list[Odds]]] = []
        for roll in dict.fromkeys(rolls.each):
            if not isinstance(roll, Plain):
                target = self.target and names.of_game(ctx, self.target, game.name)
                if target and not permissions.controls(ctx, target):
                    raise Refusal(Text("odds.would-give-away", who=target), game.rolling.how_to_guess(roll))
                with as_one_of(rolls, roll):
                    sums.append(game.rolling.odds(ctx, roll, roller(ctx, game, who), target))
            elif self.target:
                raise Refusal(Text("odds.plain-attack"))
            else:
                plains.append(with_ratings(ctx, game, roll, who))
                sums.append(partial(_of_plain, plains[-1]))
        yield from ctx.slow(_compute_and_show, ctx, plains, sums)

    def _unnamed(self, ctx: Context, parsed: ParsedRolls) -> Character | None:
        """Return the character who would make the attack or roll when `who:` is left out."""
        if self.target:
            return names.only(ctx, defaults.unnamed(ctx, self.target.game, fighting=True))
        return unnamed_roller(ctx, parsed)

    def _parse(self, ctx: Context) -> ParsedRolls:
        reader = RollReader.for_roller(ctx, self.who, macros(ctx))
        if self.game:
            return reader.in_game(self.expression, self.game)
        if self.target:
            return reader.in_game(self.expression, self.target.game)
        return reader.in_usual_game(self.expression, self.who.game if self.who else None)


def _compute_and_show(
    ctx: Context, plains: Sequence[Plain], sums: Sequence[Callable[[], list[Odds]]]
) -> Iterator[Block]:
    ctx.slow.check_time(needed=_seconds_for(plains))
    found: list[Odds] = []
    for done, work in enumerate(ctx.slow.each(sums), 1):
        found += work()
        # One check can be many rolls, as a day's march is.
        if len(found) + len(sums) - done > limits.ROLLS:
            raise Refusal(Text("dice.too-many-rolls", count=limits.ROLLS))
    results: list[dict[str, Any]] = []
    for odds in found:
        average = odds.chances.mean
        yield from _show_odds(odds, average)
        results.append({"chance": odds.chance, "mean": average, "outcomes": odds.outcomes})
    if len(found) == 1:
        yield chart(found[0])
    yield Result(results[0] if len(results) == 1 else {"rolls": results})


def _seconds_for(plains: Sequence[Plain]) -> float:
    """Estimate how long the odds will take, refusing as soon as the estimate passes the limit."""
    total = 0.0
    for plain in plains:
        from bot.dice.odds import seconds

        total += seconds(plain.formula)
        if total > limits.ODDS_SECONDS:
            raise Refusal(Text("dice.odds-too-costly"))
    return total


def _of_plain(plain: Plain) -> list[Odds]:
    from bot.dice.odds import spread

    totals = spread(plain.formula)
    counts = counts_successes(plain.formula)
    target = plain.target or (Target(1) if counts else None)
    subject: Phrase = str(plain.formula)
    if aim := plain.target:
        figure = Text("dice.or-under", figure=aim.figure) if aim.under else aim.figure
        subject = Text("odds.against", dice=subject, target=figure)
    odds = Odds(
        subject=subject,
        chances=totals.columns,
        unit="successes" if counts else "total",
        needed=target.figure if target else None,
        under=bool(target and target.under),
        chance=totals.chance_of(target) if target else None,
    )
    return [odds]


def _show_odds(odds: Odds, average: float) -> Iterator[Block]:
    rounded = round(average, 2)
    usually = Text(f"odds.average-{odds.unit}", count=int(rounded) if rounded == int(rounded) else rounded)
    if odds.chance is None:
        yield Headline(Text("odds.of", odds=usually, subject=odds.subject))
    else:
        chance = Text("odds.chance", chance=percent(odds.chance), goal=odds.goal or Text("odds.to-succeed"))
        yield Headline(Text("odds.of", odds=chance, subject=odds.subject))
    outcomes = [
        (Text(f"outcome.{name.replace(' ', '-')}"), " ", percent(share))
        for name, share in odds.outcomes.items()
        if share > _IMPOSSIBLE
    ]
    # With only success and failure, the list would repeat the headline.
    shares = None if odds.outcomes.keys() == {"success", "failure"} else dotted(outcomes)
    yield Line(shares or None)
    yield Line(None if odds.chance is None else usually)
    yield from map(Working, filter(None, odds.working))
