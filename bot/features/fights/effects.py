"""/effect."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import SeveralOrActor
from bot.engine.parameters.values import Integer
from bot.engine.replies.blocks import Blocks, Headline
from bot.engine.selectors import names, reach
from bot.features.fights.wording import alike, effect_name, effect_span, roll_call
from bot.model.character import Character
from bot.model.effects import Effect, Known, Moment
from bot.model.fight import Turn
from bot.notation.folding import name_key
from bot.notation.phrases import Lexicon, translations
from bot.notation.selectors import Until, read_until
from bot.resources import load_seed
from bot.text import Phrase, Refusal, Text, choices, clauses, word
from bot.text.markup import clip


class _Seed(Struct, forbid_unknown_fields=True):
    usual: list[Known]
    with_a_dc: list[Known]
    aliases: dict[Known, list[str]]


_SEED = load_seed("effects", _Seed)
KNOWN = Lexicon(
    (spelling, known.value)
    for known in Known
    for spelling in (*translations(known.phrase), *_SEED.aliases.get(known, ()))
)


class _NewName(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        return KNOWN.find(typed) or names.checked_name(typed)

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return [Choice(typed), *matching(typed, (word(known.phrase, ctx.language) for known in _SEED.usual))]


class _BorneName(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        bearers = reach.controlled(ctx)
        if named := ctx.request.options.get("who"):
            with suppress(Refusal):
                bearers = [names.mine(ctx, named)]
        return matching(
            typed, (word(effect.title, ctx.language) for who in bearers for effect in who.effects)
        )


class _TurnEdge(Parameter):
    takes_readings = True

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        edges = (
            edge
            for turn in _known_turns(ctx)
            for edge in (Text("effects.start-of", name=turn.name), Text("effects.end-of", name=turn.name))
        )
        return matching(typed, (word(edge, ctx.language) for edge in edges))


class Add(Action, command="effect add"):
    name: Annotated[str, _NewName()]
    who: Annotated[tuple[Character, ...], SeveralOrActor()]
    rounds: Annotated[int | None, Integer(1, limits.HIGHEST_FIGURE)] = None
    until: Annotated[str, _TurnEdge()] = ""
    mod: Annotated[int, Integer(-100, 100)] = 0
    dc: Annotated[int, Integer(1, limits.HIGHEST_FIGURE)] = 0

    def run(self, ctx: Context) -> Blocks:
        if self.rounds and self.until:
            raise Refusal(Text("effects.two-ends"))
        if self.dc and self.name not in _SEED.with_a_dc:
            raise Refusal(Text("effects.no-dc", effects=choices(known.phrase for known in _SEED.with_a_dc)))
        news = []
        for bearer in self.who:
            effect = self._for(ctx, bearer)
            ctx.docs.put(bearer.with_effect(effect))
            news.append((bearer, clauses([effect_name(effect), effect_span(effect, ctx.fight)])))
        yield from _headlines(ctx, news)

    def _for(self, ctx: Context, bearer: Character) -> Effect:
        effect = Effect(self.name, self.mod, self.rounds, level=self.dc)
        if self.until:
            effect = replace(effect, ends=_moment(ctx, bearer, self.until))
        elif self.name == Known.SURPRISED:
            effect = replace(effect, rounds=self.rounds or 1)
        if old := bearer.effect(self.name):
            # Renewing `underwater` isn't a fresh breath.
            effect = replace(effect, count=old.count, progress=old.progress, level=self.dc or old.level)
        elif len(bearer.effects) >= limits.EFFECTS:
            raise Refusal(Text("effects.too-many", who=bearer, most=limits.EFFECTS))
        return ctx.running_fight().started(effect) if ctx.turn_of(bearer) else effect


class Remove(Action, command="effect remove"):
    name: Annotated[str, _BorneName()]
    who: Annotated[tuple[Character, ...], SeveralOrActor()]

    def run(self, ctx: Context) -> Blocks:
        meant = self._meant(ctx)
        spellings = [effect.name for effect in meant]
        bearers = [who for who in self.who if any(map(who.effect, spellings))]
        for bearer in bearers:
            ctx.docs.put(bearer.without(*spellings))
        yield from _headlines(ctx, [(who, Text("effects.ends", name=meant[0].title)) for who in bearers])

    def _meant(self, ctx: Context) -> list[Effect]:
        """The one effect that was named, in each spelling that it is borne under."""
        borne = [*{effect.name: effect for who in self.who for effect in who.effects}.values()]
        typed = name_key(self.name)
        found = (
            [effect for effect in borne if name_key(effect.name) == typed]
            or [effect for effect in borne if effect.name == KNOWN.find(self.name)]
            or [
                effect
                for effect in borne
                if any(
                    name_key(each).startswith(typed)
                    for each in (effect.name, word(effect.title, ctx.language))
                )
            ]
        )
        if len({name_key(effect.name) for effect in found}) == 1:
            return found
        shown, options = clip(self.name, 60), choices(effect.title for effect in found or borne)
        raise Refusal(
            Text("effects.ambiguous", typed=shown) if found else Text("effects.not-borne", typed=shown),
            Text("effects.choose", effects=options) if borne else Text("effects.none-borne"),
        )


def _headlines(ctx: Context, news: Iterable[tuple[Character, Phrase]]) -> Blocks:
    for bearers, phrase in alike(ctx, news):
        yield Headline(Text("effects.news", who=roll_call(bearers), news=phrase))


def _known_turns(ctx: Context) -> list[Turn]:
    return [turn for turn in fight.order if ctx.is_gm or not turn.hidden] if (fight := ctx.fight) else []


def _edge_and_name(typed: str, known: Iterable[str]) -> Until:
    """The names are looked for first, since they may hold the notation's own words: end of The Lich."""
    for name in sorted(known, key=len, reverse=True):
        before, found, after = name_key(typed).rpartition(name_key(name))
        with suppress(Refusal):
            if found and not (until := read_until(f"{before} {after}")).whose:
                return Until(until.at_end, name)
    return read_until(typed)


def _moment(ctx: Context, bearer: Character, typed: str) -> Moment:
    if not ctx.turn_of(bearer):
        raise Refusal(Text("effects.no-turns", who=bearer))
    fight, known = ctx.running_fight(), _known_turns(ctx)
    nameable = [turn.name for turn in known] + [who.name for who in reach.fighters(ctx)]
    at_end, whose = _edge_and_name(typed, nameable)
    if turn := next((turn for turn in known if name_key(turn.name) == name_key(whose)), None):
        ctx.typed_a_secret |= turn.hidden
    else:
        other = names.target(ctx, whose) if whose else bearer
        if (turn := ctx.turn_of(other)) is None:
            raise Refusal(Text("effects.no-turn", who=other))
    return fight.next_end_of(turn) if at_end else fight.next_start_of(turn)
