"""/effect add."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from bot import limits
from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.game import Game
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import RecipientsOrActor
from bot.engine.parameters.values import Integer
from bot.engine.replies.blocks import Blocks, Emphasis, Line, Proposal
from bot.engine.selectors import names, playing
from bot.features.effects.description import options_in_name
from bot.features.effects.news import headlines
from bot.features.effects.until import TurnEdge, moments
from bot.features.effects.vocabulary import SEED, find_scope, scope_titles, scopes, states, title
from bot.features.fights.wording import effect_span
from bot.features.health.wounds import check_harms
from bot.model.changes import RenewEffect
from bot.model.character import Character
from bot.model.effects import SCOPES, Effect, Known, Moment
from bot.notation.folding import fold
from bot.notation.selectors import as_a_name, unquoted
from bot.notation.suggestions import suggestion
from bot.store.records import Tone
from bot.text import Phrase, Refusal, Text, choices, clauses, signed, word
from bot.text.markup import clip

_MOST_POINTS = Integer(-limits.HIGHEST_FIGURE, limits.HIGHEST_FIGURE)


def _likely_games(ctx: Context) -> Iterable[Game[Any]]:
    return [ctx.game(usual)] if (usual := playing.usual_game(ctx)) else ctx.app.games.values()


class _Name(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        titles = [known.phrase for known in SEED.usual]
        for game in _likely_games(ctx):
            titles += [*map(title, game.conditions.states), *game.conditions.kinds.values()]
        return [Choice(typed), *matching(typed, (word(each, ctx.language) for each in titles))]


class _Scope(Parameter):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        titles = (each for game in _likely_games(ctx) for each in scope_titles(game.character).values())
        return matching(typed, (word(each, ctx.language) for each in titles))


class _Dose(NamedTuple):
    points: int
    stacks: bool


class _Points(Parameter):
    """Text, since +3 and 3 differ."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> _Dose:
        return _Dose(int(_MOST_POINTS.parse(ctx, typed, earlier, name)), fold(typed)[0] in "+-")


class _Damage(Parameter):
    longest = limits.NAME_LENGTH


class Add(Action, command="effect add"):
    name: Annotated[str, _Name()]
    who: Annotated[tuple[Character, ...], RecipientsOrActor()]
    rounds: Annotated[int | None, Integer(1, limits.HIGHEST_FIGURE)] = None
    until: Annotated[str, TurnEdge()] = ""
    mod: Annotated[int, Integer(-100, 100)] = 0
    on: Annotated[str, _Scope()] = ""
    damage: Annotated[str, _Damage()] = ""
    points: Annotated[_Dose | None, _Points()] = None
    dc: Annotated[int, Integer(1, limits.HIGHEST_FIGURE)] = 0

    def run(self, ctx: Context) -> Blocks:
        if not self._is_quoted:
            assert ctx.running is not None
            given = [option for option, typed in ctx.running.arguments.items() if typed not in (None, "")]
            options = options_in_name(ctx, self.name, self.who, given)
            if options:
                yield ctx.running.given(**options)
                return
        if self.points:
            yield from self._count(ctx, self.name, self.points)
            return
        if self.rounds and self.until:
            raise Refusal(Text("effects.two-ends"))
        if self.on and not self.mod:
            raise Refusal(Text("effects.on-needs-mod"))
        ends = moments(ctx, self.until, self.who) if self.until else [None] * len(self.who)
        effects = [(who, self._for(ctx, who, end)) for who, end in zip(self.who, ends, strict=True)]
        yield from headlines(
            ctx, [(who, clauses([who.describe(each), effect_span(each, ctx.fight)])) for who, each in effects]
        )
        yield from (Proposal([RenewEffect(who.key, each)], who) for who, each in effects)

    @property
    def _is_quoted(self) -> bool:
        return unquoted(self.name) != self.name

    def _for(self, ctx: Context, who: Character, ends: Moment | None) -> Effect:
        conditions = ctx.game(who).conditions
        name = states(conditions).find(self.name)
        kind = conditions.find(self.name)
        # With figures of its own, `burning` is the user's effect, whatever the game calls so.
        if kind and not (name or self.mod or self.damage or self._is_quoted):
            needs_points = Text("effects.needs-points", name=conditions.kinds[kind])
            ends_itself = Text("effects.points-end") if self.rounds or self.until else None
            reminder = as_a_name(self.name)._replace(label=Text("effects.only-a-reminder"))
            raise Refusal(needs_points, ends_itself, readings=[reminder])
        if self.dc and name not in SEED.with_a_dc:
            raise Refusal(Text("effects.no-dc", effects=choices(known.phrase for known in SEED.with_a_dc)))
        if self.damage:
            check_harms(ctx, who, self.damage)
        effect = Effect(
            name or names.checked_name(unquoted(self.name)),
            self.mod,
            self.rounds or (1 if name == Known.SURPRISED and not ends else None),
            ends,
            level=self.dc,
            damage=fold(self.damage),
            on=self.on and self._scope(ctx, who),
        )
        return ctx.running_fight().started(effect) if ctx.turn_of(who) else effect

    def _scope(self, ctx: Context, who: Character) -> str:
        if found := find_scope(ctx, who, self.on):
            return found
        unknown = Text("effects.no-such-scope", typed=clip(self.on, 60), scopes=choices(SCOPES.values()))
        raise Refusal(unknown, suggestion(self.on, scopes(type(who)).spellings))

    def _count(self, ctx: Context, name: str, dose: _Dose) -> Blocks:
        if any((self.rounds, self.until, self.mod, self.on, self.damage, self.dc)):
            raise Refusal(Text("effects.points-alone"))
        for who in self.who:
            conditions = ctx.game(who).conditions
            if (kind := conditions.find(name)) is None:
                kinds = [word(each, ctx.language) for each in conditions.kinds.values()]
                raise Refusal(Text("effects.has-no-points", typed=clip(name, 60)), suggestion(name, kinds))
            if not permissions.controls(ctx, who):
                points = signed(dose.points) if dose.stacks else dose.points
                yield Line(Text("effects.news", who=who, news=(conditions.kinds[kind], " ", points)))
            yield Proposal([conditions.change(who, kind, dose.points, stacks=dose.stacks)], who)
        yield Emphasis(Tone.NEUTRAL, headline=len(self.who) == 1)
