"""How long an effect lasts: some rounds, a span of time, or until a scene or a turn ends."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from bot import dice, limits
from bot.engine import sight
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.values import Integer
from bot.engine.selectors import names
from bot.features.effects.vocabulary import SEED
from bot.features.fights.phrases import effect_span
from bot.model.character import Character
from bot.model.effects import Effect, Moment
from bot.model.fight import Fight, Turn
from bot.model.spans import Span
from bot.notation.lexicon import Lexicon, translations
from bot.notation.normalize import fold, name_key, with_digits
from bot.notation.selectors import read_duration, read_until
from bot.text import Phrase, Refusal, Text, duration, word

_AROUND_A_SPAN = re.compile(
    r"\b(?:until|till|for|the|this|an?|end|ends|of|rest)\b|'s|^(?:直到|持[续續])|[结結]束[时時]?|^(?:[这這一1][个個]?|当前|當前)"
)
_ENDS_IN_A_UNIT = re.compile(
    r"(?:(?<![a-z])(?:minutes?|mins?|hours?|hrs?|days?|weeks?)|[0-9] ?[mhdw]|分[钟鐘]?|小[时時]|[钟鐘][头頭]|[天日周週]|星期)$"
)
_SECONDS = re.compile(r"([0-9]{1,5}) ?(?:seconds?|secs?|s|秒[钟鐘]?)")
_TOO_SHORT = Text("effects.too-short")
_USUAL_MINUTES = (1, 10, 60)


@cache
def _spans() -> Lexicon[Span]:
    return Lexicon(
        (spelling, span)
        for span in Span
        for spelling in (*translations(Text(f"name.{span}")), *SEED.spans.get(span, ()))
    )


def read_lasting(typed: str) -> Span | int | None:
    """Return the span whose end the text names, or a length in seconds.

    None means that the text can only be the start or end of a turn.
    """
    text = fold(typed).casefold().strip()
    bare = _AROUND_A_SPAN.sub("", _AROUND_A_SPAN.sub("", text))
    span = _spans().find(bare) or _spans().find(bare.removeprefix("本"))
    if span:
        return span
    length = re.sub("^(?:for |持[续續])", "", text)
    in_seconds = _SECONDS.fullmatch(with_digits(length, before="秒"))
    if in_seconds:
        if not int(in_seconds[1]):
            raise Refusal(_TOO_SHORT)
        return int(in_seconds[1])
    if not _ENDS_IN_A_UNIT.search(text) or re.search("start|end|[开開]始|[结結]束", text):
        return None
    minutes = read_duration(length, too_short=_TOO_SHORT)
    if minutes > limits.EFFECT_DAYS * 24 * 60:
        raise Refusal(Text("effects.too-long", most=limits.EFFECT_DAYS))
    return minutes * 60


class Until(Parameter):
    """The start or end of someone's next turn, the end of a span, or a length of time."""

    takes_readings = True

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        edges = []
        for turn in sight.turns(ctx):
            edges += [Text("effects.start-of", name=turn.name), Text("effects.end-of", name=turn.name)]
        lengths = [*(Text(f"effects.end-of-{span}") for span in Span), *map(duration, _USUAL_MINUTES)]
        return [
            *matching(typed, (word(each, ctx.language) for each in edges)),
            *matching(typed, (word(each, ctx.language) for each in lengths)),
        ]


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


def _edge_and_name(typed: str, known: Iterable[str]) -> tuple[bool, str | None]:
    """Return whether the end of a turn is meant, rather than its start, and whose turn.

    The names are looked for first, since they may hold the notation's own words: end of The Lich.
    """
    for name in sorted(known, key=len, reverse=True):
        before, found, after = name_key(typed).rpartition(name_key(name))
        if not found:
            continue
        with suppress(Refusal):
            until = read_until(f"{before} {after}")
            if not until.whose:
                return until.at_end, name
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


class Rounds(Parameter):
    """A number of rounds, or the dice to roll for that number."""

    longest = limits.NAME_LENGTH

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> int | dice.Formula:
        return read_rounds(typed)


def read_rounds(typed: str) -> int | dice.Formula:
    if re.search("d[0-9]", fold(typed), re.IGNORECASE):
        return dice.read_formula(typed)
    return int(Integer(1, limits.HIGHEST_FIGURE).read(typed, Text("name.rounds")))


def how_long(who: Character, effect: Effect, fight: Fight | None) -> Phrase:
    if effect.lasts:
        return Text(f"effects.until-{effect.lasts}")
    if effect.name in who.brief_states and not (effect.ends or effect.rounds):
        return Text("effects.until-their-turn")
    left = effect.rounds or 0
    if effect.ends and fight:
        left = effect.ends.round - fight.round
    seconds = left * who.seconds_a_round
    if effect.timed and seconds >= 60:
        return Text("effects.for-a-time", duration=duration(round(seconds / 60)))
    return effect_span(effect, fight)
