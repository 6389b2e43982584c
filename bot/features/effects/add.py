"""/effect add."""

from collections.abc import Generator, Iterable
from math import ceil
from typing import Annotated, Any, NamedTuple

from msgspec.structs import replace

from bot import dice, limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.game import Game
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import AFFECTED, CharacterName, whoever_acts
from bot.engine.parameters.values import Integer
from bot.engine.replies.blocks import Block, Blocks, Line, Proposal, SmallPrint
from bot.engine.selectors import defaults, names
from bot.features.effects.description import each_effect, options_in_name
from bot.features.effects.durations import Rounds, Until, how_long, moments, read_lasting
from bot.features.effects.news import headlines
from bot.features.effects.points import give_points
from bot.features.effects.vocabulary import SEED, find_scope, scope_titles, scopes, states, title
from bot.features.health.wounds import check_harms
from bot.features.rolls.parameters import Expression
from bot.model.changes import RenewEffect
from bot.model.character import Character
from bot.model.effects import SCOPES, Effect, Known, modifier
from bot.model.spans import Span
from bot.notation.normalize import fold
from bot.notation.selectors import as_a_name, unquoted
from bot.notation.suggestions import suggestion
from bot.sheet_text.grants import words_of
from bot.store.buttons import Call
from bot.text import Figure, Phrase, Refusal, Text, choices, clauses, word
from bot.text.markup import clip

_MOST_POINTS = Integer(-limits.HIGHEST_FIGURE, limits.HIGHEST_FIGURE)


def _likely_games(ctx: Context) -> Iterable[Game[Any]]:
    if usual := defaults.usual_game(ctx):
        return [ctx.game(usual)]
    return ctx.app.games.values()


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
    """A number of condition points. With a sign they add to those held, so +3 and 3 differ."""

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> _Dose:
        return _Dose(int(_MOST_POINTS.parse(ctx, typed, earlier, name)), fold(typed)[0] in "+-")


class _Damage(Parameter):
    longest = limits.NAME_LENGTH


def _in_full(ctx: Context, who: Character, effect: Effect) -> Phrase:
    described = who.describe(effect, words_of(who).written(effect.grants))
    return clauses([described, how_long(who, effect, ctx.fight)])


class Add(Action, command="effect add"):
    name: Annotated[str, _Name()]
    who: Annotated[tuple[Character, ...], CharacterName(AFFECTED, several=True, unnamed=whoever_acts)]
    does: Annotated[str, Parameter()] = ""
    rounds: Annotated[int | dice.Formula | None, Rounds()] = None
    until: Annotated[str, Until()] = ""
    mod: Annotated[int, Integer(-100, 100)] = 0
    on: Annotated[str, _Scope()] = ""
    damage: Annotated[str, _Damage()] = ""
    points: Annotated[_Dose | None, _Points()] = None
    save: Annotated[str, Expression(title="health.save", gives_away="nothing")] = ""
    dc: Annotated[int, Integer(1, limits.HIGHEST_FIGURE)] = 0

    def run(self, ctx: Context) -> Blocks:
        assert ctx.running is not None
        listed = each_effect(ctx, self.name, self.who)
        if len(listed) > 1:
            yield from self._add_each(ctx, ctx.running, listed)
        elif options := self._options_in_name(ctx, ctx.running, self.name):
            yield ctx.running.given(**options)
        else:
            yield from self._add(ctx)

    def _options_in_name(self, ctx: Context, call: Call, name: str) -> dict[str, str]:
        if unquoted(name) != name:
            return {}
        given = [option for option, typed in call.arguments.items() if typed not in (None, "")]
        return options_in_name(ctx, name, self.who, given)

    def _add_each(self, ctx: Context, call: Call, listed: list[str]) -> Blocks:
        if self.does or self.mod or self.damage:
            raise Refusal(Text("effects.whose-figures"))
        if len(listed) > limits.EFFECTS:
            raise Refusal(Text("sheet.read.many-effects", most=limits.EFFECTS))
        try:
            for name in listed:
                options = {"name": name} | self._options_in_name(ctx, call, name)
                yield from Add.read(ctx, call.given(**options).arguments)._add(ctx)
        except Refusal as refusal:
            # A reading of one name would drop the others.
            readings = [each for each in refusal.readings if each.option != "name"]
            raise Refusal(*refusal.sentences, readings=readings) from None

    def _add(self, ctx: Context) -> Blocks:
        if self.points:
            yield from self._add_points(ctx, self.name, self.points)
            return
        if self.save:
            raise Refusal(Text("effects.nothing-to-save"))
        if self.rounds and self.until:
            raise Refusal(Text("effects.two-ends"))
        if self.on and not self.mod:
            raise Refusal(Text("effects.on-needs-mod"))
        effects = [self._effect_for(ctx, who) for who in self.who]
        if self.until:
            effects = self._with_end(ctx, effects)
        else:
            effects = yield from self._with_rounds(ctx, effects)
        borne = [
            (who, ctx.running_fight().started(effect) if ctx.turn_of(who) else effect)
            for who, effect in zip(self.who, effects, strict=True)
        ]
        yield from headlines(ctx, [(who, _in_full(ctx, who, effect)) for who, effect in borne])
        for who, effect in borne:
            yield Proposal([RenewEffect(who.key, effect)], who)
            if ctx.game(who).conditions.is_immune(who, effect.name):
                yield Line(Figure(who, Text("effects.immune", who=who, effect=effect.title)))

    def _with_end(self, ctx: Context, effects: list[Effect]) -> list[Effect]:
        lasting = read_lasting(self.until)
        if isinstance(lasting, Span):
            return [replace(effect, lasts=lasting) for effect in effects]
        if lasting:
            return [
                replace(effect, rounds=ceil(lasting / who.seconds_a_round), timed=True)
                for who, effect in zip(self.who, effects, strict=True)
            ]
        ends = moments(ctx, self.until, self.who)
        return [replace(effect, ends=end) for effect, end in zip(effects, ends, strict=True)]

    def _with_rounds(self, ctx: Context, effects: list[Effect]) -> Generator[Block, None, list[Effect]]:
        """Give the effects their rounds. Any dice are rolled once for all bearers."""
        if self.rounds is None:
            return [replace(each, rounds=1) if each.name == Known.SURPRISED else each for each in effects]
        if isinstance(self.rounds, int):
            rounds = self.rounds
        else:
            rolled = dice.roll(self.rounds, ctx.dice)
            rounds = min(max(1, rolled.total), limits.HIGHEST_FIGURE)
            with ctx.about(self.who[0]):
                yield SmallPrint((dice.working(rolled), " = ", rolled.total))
        return [replace(effect, rounds=rounds) for effect in effects]

    def _effect_for(self, ctx: Context, who: Character) -> Effect:
        conditions = ctx.game(who).conditions
        name = states(conditions).find(self.name)
        kind = conditions.find(self.name)
        is_quoted = unquoted(self.name) != self.name
        # `burning` with its own figures is a custom effect, even if the game has a condition of that name.
        if kind and not (name or self.does or self.mod or self.damage or is_quoted):
            needs_points = Text("effects.needs-points", name=conditions.kinds[kind])
            ends_itself = Text("effects.points-end") if self.rounds or self.until else None
            reminder = as_a_name(self.name)._replace(label=Text("effects.only-a-reminder"))
            raise Refusal(needs_points, ends_itself, readings=[reminder])
        if self.dc and name not in SEED.with_a_dc:
            raise Refusal(Text("effects.no-dc", effects=choices(known.phrase for known in SEED.with_a_dc)))
        if self.damage:
            check_harms(ctx, who, self.damage)
        grants = words_of(who).read(self.does) if self.does else ()
        return Effect(
            name or names.checked_name(unquoted(self.name)),
            level=self.dc,
            damage=fold(self.damage),
            grants=(*grants, *modifier(self.mod, self.on and self._scope(ctx, who))),
        )

    def _scope(self, ctx: Context, who: Character) -> str:
        if found := find_scope(ctx, who, self.on):
            return found
        unknown = Text("effects.no-such-scope", typed=clip(self.on, 60), scopes=choices(SCOPES.values()))
        raise Refusal(unknown, suggestion(self.on, scopes(type(who)).spellings))

    def _add_points(self, ctx: Context, name: str, dose: _Dose) -> Blocks:
        if any((self.does, self.rounds, self.until, self.mod, self.on, self.damage, self.dc)):
            raise Refusal(Text("effects.points-alone"))
        yield from give_points(ctx, self.who, name, dose.points, self.save, stacks=dose.stacks)
