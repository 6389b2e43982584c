"""`until:`, the start or end of someone's next turn."""

from collections.abc import Iterable
from contextlib import suppress

from bot.engine import sight
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Parameter, matching
from bot.engine.selectors import names
from bot.model.character import Character
from bot.model.effects import Moment
from bot.model.fight import Turn
from bot.notation.folding import name_key
from bot.notation.selectors import Until, read_until
from bot.text import Refusal, Text, word


class TurnEdge(Parameter):
    takes_readings = True

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        edges = (
            edge
            for turn in sight.turns(ctx)
            for edge in (Text("effects.start-of", name=turn.name), Text("effects.end-of", name=turn.name))
        )
        return matching(typed, (word(edge, ctx.language) for edge in edges))


def moments(ctx: Context, typed: str, bearers: Iterable[Character]) -> list[Moment]:
    """Return the moment at which the effect ends for each bearer: their own turn, if none is named."""
    turns = []
    for bearer in bearers:
        own = ctx.turn_of(bearer)
        if own is None:
            raise Refusal(Text("effects.no-turns", who=bearer))
        turns.append(own)
    nameable = [turn.name for turn in sight.turns(ctx)] + [who.name for who in sight.combatants(ctx)]
    at_end, whose = _edge_and_name(typed, nameable)
    fight = ctx.running_fight()
    named = _turn_of(ctx, whose) if whose else None
    edge = fight.next_end_of if at_end else fight.next_start_of
    return [edge(named or own) for own in turns]


def _edge_and_name(typed: str, known: Iterable[str]) -> Until:
    """Read which end of whose turn is meant.

    The names are looked for first, since they may hold the notation's own words: end of The Lich.
    """
    for name in sorted(known, key=len, reverse=True):
        before, found, after = name_key(typed).rpartition(name_key(name))
        if not found:
            continue
        with suppress(Refusal):
            until = read_until(f"{before} {after}")
            if not until.whose:
                return Until(until.at_end, name)
    return read_until(typed)


def _turn_of(ctx: Context, whose: str) -> Turn:
    named = names.turns_called(ctx, whose)
    if named:
        return named[0]
    other = names.target(ctx, whose)
    turn = ctx.turn_of(other)
    if turn is None:
        raise Refusal(Text("effects.no-turn", who=other))
    return turn
