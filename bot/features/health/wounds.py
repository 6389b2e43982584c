"""/damage and /heal."""

from abc import abstractmethod
from collections.abc import Generator
from typing import Annotated, Any

from bot.dice import Plain, is_constant, lift_costs, read_amounts, read_rolls
from bot.engine import approval, holds, permissions, sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.health import Amounts, Health
from bot.engine.parameters.characters import AFFECTED, REFERRED, CharacterName
from bot.engine.replies.blocks import Block, Blocks, Emphasis, Label, Line, Proposal, Result, RollBlocks
from bot.engine.selectors import defaults, names
from bot.features.health.amounts import EVERYTHING, Amount, read_kinds, roll_amounts
from bot.features.health.attributes import attribute_harms, attribute_healings, wounds_only
from bot.features.rolls.costs import pay
from bot.features.rolls.line_each import a_line_each, facts
from bot.features.rolls.parameters import Expression
from bot.features.rolls.roll_reader import read
from bot.model.changes import Change, CharacterChange, CheckIfDead
from bot.model.character import Character, State
from bot.notation.normalize import fold_expression, label_of
from bot.store.buttons import Call
from bot.store.records import Tone
from bot.text import Refusal, Text, code


class _HealthCommand(Action):
    who: Annotated[tuple[Character, ...], CharacterName(AFFECTED, several=True)]
    amount: Annotated[str, Amount(help="option.amount")]
    user: str = ""
    """The key of the character whose trait or item causes this, when it comes from /use."""

    @abstractmethod
    def lands_at_once(self, ctx: Context, who: Character) -> bool:
        """Whether this use of a trait or item affects `who` without waiting for their [Apply]."""

    def acting_user(self, ctx: Context) -> Character | None:
        """Return the trait's or item's user, if it is their turn and they still have an action."""
        if not (self.user and ctx.fight and ctx.fight.is_turn_of(self.user)):
            return None
        # Read them as they were before this command, since their own spell may have felled them.
        user = ctx.docs.original(Character, self.user)
        if user and holds.can_act(ctx, user) and ctx.game(user).combat.has_an_action(user):
            return user
        return None

    def side(self, ctx: Context, who: Character) -> Character | None:
        """Return the character whose side must agree to the change, if anyone's must."""
        return None if self.lands_at_once(ctx, who) else who

    def health(self, ctx: Context) -> Health[Any]:
        if len({each.game for each in self.who}) > 1:
            raise Refusal(Text("health.two-games"))
        return ctx.game(self.who[0]).health

    def pay_and_roll(self, ctx: Context, *, healing: bool = False) -> Generator[Block, None, Amounts]:
        """Pay any cost typed with the amount, from the sheet that a roll would use, and roll the amount."""
        typed, costs = lift_costs(fold_expression(self.amount))
        if costs:
            yield from pay(costs, names.only(ctx, defaults.unnamed(ctx, self.who[0].game, fighting=True)))
        try:
            return (yield from roll_amounts(ctx, typed, self.health(ctx), healing=healing))
        except Refusal as refusal:
            readings = [
                each._replace(text=" ".join([each.text, *map(str, costs)])) for each in refusal.readings
            ]
            raise Refusal(*refusal.sentences, readings=readings) from None

    def offer(self, ctx: Context, key: str, who: Character, amounts: Amounts, **more: str) -> Line:
        """Return the line that tells `who` what waits for their [Apply]. It is empty if nothing waits."""
        if permissions.controls(ctx, who) or self.lands_at_once(ctx, who):
            return Line(None)
        typed, _ = lift_costs(fold_expression(self.amount))
        points = sum(amounts.values())
        has_dice = any(each.formula and not is_constant(each.formula) for each in read_amounts(typed))
        amount = code(typed)
        if has_dice and points < EVERYTHING:
            amount = (amount, " = ", points)
        return Line(Text(key, name=ctx.person.name, who=who, amount=amount, **more))


class Damage(_HealthCommand, command="damage"):
    save: Annotated[str, Expression(title="health.save", gives_away="nothing")] = ""

    def lands_at_once(self, ctx: Context, who: Character) -> bool:
        """Whether the damage needs no [Apply], by the same rule as an attack's.

        Attribute damage always waits, since a few points would fell anything.
        """
        user = self.acting_user(ctx)
        if user is None or not approval.applies_itself(ctx, user, who):
            return False
        typed, _ = lift_costs(fold_expression(self.amount))
        kinds = {kind: 1 for _, kind in read_kinds(typed, self.health(ctx))}
        return wounds_only(kinds) == kinds

    def run(self, ctx: Context) -> Blocks:
        saves = [written_save(ctx, self.save, who) for who in self.who] if self.save else []
        amounts = yield from self.pay_and_roll(ctx)
        yield Result({"damage": sum(amounts.values())})
        if saves:
            rolls = (
                self._damage_with_save(ctx, who, save, amounts)
                for who, save in zip(self.who, saves, strict=True)
            )
            results = yield from a_line_each(ctx, len(self.who), rolls)
            yield Label(label_of(self.save))
            yield facts(results, ({"who": who.name} for who in self.who))
            return
        for who in self.who:
            yield self.offer(ctx, "health.offers-damage", who, amounts)
            yield from harm(ctx, ctx.current(who), amounts, side=self.side(ctx, who))
        yield Emphasis(Tone.POOR, self.who)

    def _damage_with_save(self, ctx: Context, who: Character, save: str, amounts: Amounts) -> RollBlocks:
        """Roll the save and deal what is left. A save from someone else's sheet waits for their [Apply]."""
        if permissions.controls(ctx, who) or self.lands_at_once(ctx, who):
            return (yield from _roll_save_and_harm(ctx, ctx.current(who), save, amounts))
        yield self.offer(ctx, "health.offers-damage-with-save", who, amounts, save=save)
        yield Proposal((), who, then=[Save.call(who=who, save=save, amounts=amounts, among=len(self.who))])
        return {}


class Save(Action, command="damage save", follows=True, rolls=True):
    who: Annotated[Character, CharacterName(REFERRED)]
    save: str
    amounts: dict[str, int]
    among: int

    def run(self, ctx: Context) -> Blocks:
        yield from a_line_each(ctx, self.among, [_roll_save_and_harm(ctx, self.who, self.save, self.amounts)])


class Heal(_HealthCommand, command="heal"):
    amount: Annotated[str, Amount()]

    def lands_at_once(self, ctx: Context, who: Character) -> bool:
        """Whether the healing needs no [Apply]: it is for a living ally in the fight, and a GM could undo it."""
        turn = ctx.turn_of(who)
        if turn is None or who.state is State.DEAD or not sight.public(ctx, [who]):
            return False
        if turn.npc and not who.runner:
            return False
        return bool(ctx.gms and self.acting_user(ctx))

    def run(self, ctx: Context) -> Blocks:
        amounts = yield from self.pay_and_roll(ctx, healing=True)
        # Healing a group passes over the dead, who come back only if they are named alone.
        is_group = len(self.who) > 1
        for who in self.who:
            if is_group and permissions.controls(ctx, who):
                ctx.docs.apply(CheckIfDead(who.key))
            if is_group and who.state is State.DEAD:
                yield Line(Text("who.dead-passed-over", who=who))
                continue
            yield self.offer(ctx, "health.offers-healing", who, amounts)
            yield Proposal(_healings(ctx, ctx.current(who), amounts), self.side(ctx, who))
        points = sum(amounts.values())
        yield Result({"amount": "all" if points >= EVERYTHING else points})
        yield Emphasis(Tone.GOOD, self.who)


def _healings(ctx: Context, who: Character, amounts: Amounts) -> list[Change]:
    wounds = wounds_only(amounts)
    mending = [ctx.game(who).health.heal(who, wounds)] if wounds else []
    return [*attribute_healings(who, amounts), *mending]


def _harms(ctx: Context, who: Character, amounts: Amounts) -> list[Change | Call]:
    wounds = wounds_only(amounts)
    wounding = ctx.game(who).health.harm(ctx, who, wounds) if any(wounds.values()) else ()
    return [*wounding, *attribute_harms(who, amounts)]


def harm(ctx: Context, who: Character, amounts: Amounts, *, side: Character | None = None) -> Blocks:
    """Deal damage. If a `side` is given that the caller doesn't control, the damage waits for its [Apply]."""
    harms = _harms(ctx, who, amounts)
    changes = [each for each in harms if isinstance(each, Change)]
    follow_ups = [each for each in harms if isinstance(each, Call)]
    if not changes:
        yield Line(ctx.game(who).health.news(who, Text("health.unharmed", who=who)))
    yield Proposal(changes, side, then=follow_ups)


def check_harms(ctx: Context, who: Character, typed: str) -> None:
    """Refuse an amount that couldn't be dealt to `who`, without rolling it."""
    health = ctx.game(who).health
    one_of_each = {kind: 1 for _, kind in read_kinds(typed, health)}
    for each in _harms(ctx, who, one_of_each):
        if isinstance(each, CharacterChange):
            each.apply(who)


def written_save(ctx: Context, save: str, who: Character) -> str:
    """Check that `save` is a single check for `who`, and return it written out in full."""
    rolls = read(ctx, save, who)
    if len(rolls.each) > 1 or isinstance(rolls.each[0], Plain):
        raise Refusal(Text("health.not-a-save"))
    return str(rolls)


def _roll_save_and_harm(ctx: Context, who: Character, save: str, amounts: Amounts) -> RollBlocks:
    game = ctx.game(who)
    rolls = read_rolls(save, game.rolling.notation(ctx, who))
    yield from pay(rolls.costs, who)
    with ctx.about(who):
        result = yield from game.health.roll_save(ctx, rolls.each[0], ctx.current(who), amounts)
    left = game.health.after_save(amounts, result)
    yield from harm(ctx, ctx.current(who), left)
    return result | {"damage": sum(left.values())}
