"""/damage and /heal."""

from abc import abstractmethod
from collections.abc import Generator
from typing import Annotated, Any

from bot.dice import Plain, is_constant, lift_costs, read_amounts, read_rolls
from bot.engine import approval, holds, permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.health import Amounts, Health
from bot.engine.parameters.characters import AFFECTED, REFERRED, CharacterName
from bot.engine.replies.blocks import Block, Blocks, Emphasis, Label, Line, Proposal, Result, Rolled
from bot.engine.selectors import names, playing
from bot.features.health.amounts import EVERYTHING, Amount, read_kinds, roll_amounts
from bot.features.health.attributes import attribute_harms, attribute_healings, of_wounds
from bot.features.rolls.costs import pay
from bot.features.rolls.line_each import a_line_each, facts
from bot.features.rolls.parameters import Expression
from bot.features.rolls.reading import read
from bot.model.changes import Change, CharacterChange, CheckIfDead
from bot.model.character import Character, State
from bot.notation.folding import fold_expression, label_of
from bot.store.buttons import Call
from bot.store.records import Tone
from bot.text import Refusal, Text, code


class _HealthCommand(Action):
    who: Annotated[tuple[Character, ...], CharacterName(AFFECTED, several=True)]
    amount: Annotated[str, Amount(help="option.amount")]
    user: str = ""
    """The key of the character whose trait or item this is the use of."""

    @abstractmethod
    def lands_at_once(self, ctx: Context, who: Character) -> bool:
        """Whether it is a use that needs no [Apply] from them."""

    def acting_user(self, ctx: Context) -> Character | None:
        """Its user, if it is their turn and they could spend it on an attack instead."""
        if not (self.user and ctx.fight and ctx.fight.is_turn_of(self.user)):
            return None
        # As they stood when they began, in case they are caught in their own spell.
        user = ctx.docs.original(Character, self.user)
        if user and holds.can_act(ctx, user) and ctx.game(user).combat.has_an_action(user):
            return user
        return None

    def side(self, ctx: Context, who: Character) -> Character | None:
        """Whose side has to agree."""
        return None if self.lands_at_once(ctx, who) else who

    def health(self, ctx: Context) -> Health[Any]:
        if len({each.game for each in self.who}) > 1:
            raise Refusal(Text("health.two-games"))
        return ctx.game(self.who[0]).health

    def paid_and_rolled(self, ctx: Context, *, healing: bool = False) -> Generator[Block, None, Amounts]:
        """A spell's or a potion's cost falls on whoever a roll would be by."""
        typed, costs = lift_costs(fold_expression(self.amount))
        if costs:
            yield from pay(costs, names.only(ctx, playing.unnamed(ctx, self.who[0].game, fighting=True)))
        try:
            return (yield from roll_amounts(ctx, typed, self.health(ctx), healing=healing))
        except Refusal as refusal:
            readings = [
                each._replace(text=" ".join([each.text, *map(str, costs)])) for each in refusal.readings
            ]
            raise Refusal(*refusal.sentences, readings=readings) from None

    def offer(self, ctx: Context, key: str, who: Character, amounts: Amounts, **more: str) -> Line:
        """What waits for someone else's [Apply], since no change tells of it yet."""
        if permissions.controls(ctx, who) or self.lands_at_once(ctx, who):
            return Line(None)
        typed, _ = lift_costs(fold_expression(self.amount))
        points, amount = sum(amounts.values()), code(typed)
        if points < EVERYTHING and not all(
            is_constant(each.formula) for each in read_amounts(typed) if each.formula
        ):
            amount = amount, " = ", points
        return Line(Text(key, name=ctx.person.name, who=who, amount=amount, **more))


class Damage(_HealthCommand, command="damage"):
    save: Annotated[str, Expression(title="health.save", gives_away="nothing")] = ""

    def lands_at_once(self, ctx: Context, who: Character) -> bool:
        """As an attack does, if it only wounds. A point or two off an attribute can fell anything."""
        user = self.acting_user(ctx)
        if user is None or not approval.applies_itself(ctx, user, who):
            return False
        typed, _ = lift_costs(fold_expression(self.amount))
        kinds = {kind: 1 for _, kind in read_kinds(typed, self.health(ctx))}
        return of_wounds(kinds) == kinds

    def run(self, ctx: Context) -> Blocks:
        saves = [written_save(ctx, self.save, who) for who in self.who] if self.save else []
        amounts = yield from self.paid_and_rolled(ctx)
        yield Result({"damage": sum(amounts.values())})
        if saves:
            each = (self._with_save(ctx, *pair, amounts) for pair in zip(self.who, saves, strict=True))
            results = yield from a_line_each(ctx, len(self.who), each)
            with ctx.about(self.who[0]):
                yield Label(label_of(self.save))
            yield facts(results, ({"who": who.name} for who in self.who))
            return
        for who in self.who:
            yield self.offer(ctx, "health.offers-damage", who, amounts)
            yield from harm(ctx, ctx.current(who), amounts, side=self.side(ctx, who))
        yield Emphasis(Tone.POOR, self.who)

    def _with_save(self, ctx: Context, who: Character, save: str, amounts: Amounts) -> Rolled:
        """Nobody rolls from another's sheet, so the save itself waits for that side."""
        if permissions.controls(ctx, who) or self.lands_at_once(ctx, who):
            return (yield from _save_against(ctx, ctx.current(who), save, amounts))
        yield self.offer(ctx, "health.offers-damage-with-save", who, amounts, save=save)
        yield Proposal((), who, then=[Save.call(who=who, save=save, amounts=amounts, among=len(self.who))])
        return {}


class Save(Action, command="damage save", follows=True, rolls=True):
    who: Annotated[Character, CharacterName(REFERRED)]
    save: str
    amounts: dict[str, int]
    among: int

    def run(self, ctx: Context) -> Blocks:
        yield from a_line_each(ctx, self.among, [_save_against(ctx, self.who, self.save, self.amounts)])


class Heal(_HealthCommand, command="heal"):
    amount: Annotated[str, Amount()]

    def lands_at_once(self, ctx: Context, who: Character) -> bool:
        """On anyone living on the party's side of the fight, where a GM is there to take it back."""
        turn = ctx.turn_of(who)
        if turn is None or turn.hidden or (turn.npc and not who.runner) or who.state is State.DEAD:
            return False
        return bool(ctx.gms and self.acting_user(ctx))

    def run(self, ctx: Context) -> Blocks:
        amounts = yield from self.paid_and_rolled(ctx, healing=True)
        # Only a name of their own brings the dead back.
        for who in self.who:
            if len(self.who) > 1 and permissions.controls(ctx, who):
                ctx.docs.apply(CheckIfDead(who.key))
            if who.state is State.DEAD and len(self.who) > 1:
                yield Line(Text("who.dead-passed-over", who=who))
                continue
            yield self.offer(ctx, "health.offers-healing", who, amounts)
            yield Proposal(healings(ctx, ctx.current(who), amounts), self.side(ctx, who))
        points = sum(amounts.values())
        yield Result({"amount": "all" if points >= EVERYTHING else points})
        yield Emphasis(Tone.GOOD, self.who)


def healings(ctx: Context, who: Character, amounts: Amounts) -> list[Change]:
    wounds = of_wounds(amounts)
    mending = [ctx.game(who).health.heal(who, wounds)] if wounds else []
    return [*attribute_healings(who, amounts), *mending]


def _harms(ctx: Context, who: Character, amounts: Amounts) -> list[Change | Call]:
    wounds = of_wounds(amounts)
    wounding = ctx.game(who).health.harm(ctx, who, wounds) if any(wounds.values()) else ()
    return [*wounding, *attribute_harms(who, amounts)]


def harm(ctx: Context, who: Character, amounts: Amounts, *, side: Character | None = None) -> Blocks:
    """With a `side`, it waits for them unless the caller controls them."""
    health = ctx.game(who).health
    done = _harms(ctx, who, amounts)
    if not (changes := [each for each in done if isinstance(each, Change)]):
        yield Line(health.news(who, Text("health.unharmed", who=who)))
    yield Proposal(changes, side, then=[each for each in done if isinstance(each, Call)])


def check_harms(ctx: Context, who: Character, typed: str) -> None:
    """Refuses an amount that couldn't be dealt to them, and rolls nothing."""
    health = ctx.game(who).health
    for each in _harms(ctx, who, {kind: 1 for _, kind in read_kinds(typed, health)}):
        if isinstance(each, CharacterChange):
            each.apply(who)


def written_save(ctx: Context, save: str, who: Character) -> str:
    rolls = read(ctx, save, who)
    if len(rolls.each) > 1 or isinstance(rolls.each[0], Plain):
        raise Refusal(Text("health.not-a-save"))
    return str(rolls)


def _save_against(ctx: Context, who: Character, save: str, amounts: Amounts) -> Rolled:
    game = ctx.game(who)
    rolls = read_rolls(save, game.rolling.notation(ctx, who))
    yield from pay(rolls.costs, who)
    with ctx.about(who):
        result = yield from game.health.roll_save(ctx, rolls.each[0], ctx.current(who), amounts)
    left = game.health.after_save(amounts, result)
    yield from harm(ctx, ctx.current(who), left)
    return result | {"damage": sum(left.values())}
