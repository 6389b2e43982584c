"""How long an effect lasts: some rounds, a span of time, or until a scene or a turn ends."""

import re
from collections.abc import Iterable
from functools import cache

from bot import dice, limits
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.values import Integer
from bot.features.effects.until import TurnEdge
from bot.features.effects.vocabulary import SEED
from bot.features.fights.wording import effect_span
from bot.model.character import Character
from bot.model.effects import Effect
from bot.model.fight import Fight
from bot.model.spans import Span
from bot.notation.folding import fold, with_digits
from bot.notation.phrases import Lexicon, translations
from bot.notation.selectors import read_duration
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


class Until(TurnEdge):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        lengths = [*(Text(f"effects.end-of-{span}") for span in Span), *map(duration, _USUAL_MINUTES)]
        return [
            *super().choices(ctx, typed),
            *matching(typed, (word(each, ctx.language) for each in lengths)),
        ]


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
    left = effect.ends.round - fight.round if effect.ends and fight else effect.rounds or 0
    seconds = left * who.seconds_a_round
    if effect.timed and seconds >= 60:
        return Text("effects.for-a-time", duration=duration(round(seconds / 60)))
    return effect_span(effect, fight)
