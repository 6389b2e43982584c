"""What a combatant does without a roll: aiming, parrying, full defense, guarding, and getting or staying up."""

from typing import Annotated

from bot import limits
from bot.dice.terms import summed, total
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.holds import check_can_act
from bot.engine.parameters.characters import VISIBLE, CharacterName
from bot.engine.parameters.values import Boolean, Integer, OneOf
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.features.fights import effect_span
from bot.games.d10.combat.arms import parrying_shield
from bot.games.d10.commands.maneuvers import Fighter
from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat import defense
from bot.games.d10.rules.combat.exertions import MOST_AIM, SetGuard, SpendAim, TakeAim, TakeStance, aim_with
from bot.games.d10.rules.combat.harm import StayUp
from bot.games.d10.rules.conditions import hindrance
from bot.model.changes import RemoveEffects
from bot.model.effects import Effect, Known
from bot.text import Figure, Phrase, Refusal, Text, series


class Aim(Action, command="maneuver aim"):
    whole_turn: Annotated[bool, Boolean()] = False
    who: Fighter
    target: Annotated[D10Character | None, CharacterName(VISIBLE, game="d10")] = None

    def run(self, ctx: Context) -> Blocks:
        check_can_act(ctx, self.who)
        hindrance.check_can(self.who, "attack")
        who = ctx.docs.apply(TakeAim(self.who.key, self.target.key if self.target else "", self.whole_turn))
        yield Headline(Text("d10.maneuver.aims", who=who))
        aim = aim_with(who)
        bonus = "d10.maneuver.most-aim" if aim == MOST_AIM else "d10.maneuver.aim-so-far"
        yield Line(Figure(who, Text(bonus, count=aim)))
        yield Result({"aim": aim})


class Parry(Action, command="maneuver parry"):
    skill: Annotated[str | None, OneOf(tuple(BOOK.weapon_skills))] = None
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        skills = [self.skill] if self.skill else ["Blade", "Brawl"]
        yield from _take_up(ctx, who, "parry")
        who.need(*skills)
        terms = max((defense.parry(who, skill) for skill in skills), key=total)
        shield = parrying_shield(who, skills)
        if not (total(terms) or shield or who.rating("shield")):
            raise Refusal(Text("d10.maneuver.no-parry", who=who, skills=series(map(named, skills), "or")))
        yield TakeStance(
            who.key,
            Effect(Known.PARRYING, level=total(terms), grants=shield),
            until_next_turn=True,
            skills=tuple(skills),
        )
        yield Headline(Text("d10.maneuver.parries", who=who, until=_span(ctx, who, Known.PARRYING)))
        yield Line(Figure(who, Text("d10.maneuver.parry", parry=summed(terms))))


class Defend(Action, command="maneuver defend"):
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        yield from _take_up(ctx, who, "dodge")
        dodge = defense.base_defense(who)
        yield TakeStance(who.key, Effect(Known.DEFENDING, level=dodge), until_next_turn=True)
        yield Headline(Text("d10.maneuver.defends", who=who, until=_span(ctx, who, Known.DEFENDING)))
        yield Line(Figure(who, Text("d10.maneuver.dodge", dodge=dodge)))


class Guard(Action, command="maneuver guard"):
    """Sets what a character spends on each defense, so that no attack has to wait for their answer."""

    negate: Annotated[int | None, Integer(lowest=0, highest=limits.HIGHEST_FIGURE, gives_away="figures")] = (
        None
    )
    wp: Annotated[bool, Boolean(gives_away="figures")] = False
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        who = ctx.docs.apply(SetGuard(self.who.key, self.negate, self.wp))
        spends = who.most_negations if self.negate is None else self.negate
        order = Text("d10.guard.set" if spends or self.wp else "d10.guard.lifted", who=who)
        yield Headline(Figure(who, order, Text("d10.guard.changed", who=who)))
        if spends:
            yield Line(Figure(who, Text("d10.guard.negates", count=spends)))
        if self.wp:
            yield Line(Figure(who, Text("d10.guard.willpower")))


class KeepGoing(Action, command="maneuver stay-up"):
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        yield StayUp(who.key)
        told = "d10.maneuver.stays-up" if ctx.turn_of(who) else "d10.maneuver.stays-up-an-hour"
        yield Headline(Text(told, who=who))
        yield Line(Figure(who, Text("d10.willpower.left", left=ctx.current(who).willpower or 0)))


class Stand(Action, command="stand", listed=False):
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        check_can_act(ctx, self.who)
        ended = tuple(filter(self.who.effect, (Known.PRONE, Known.CLIMBING)))
        if not ended:
            raise Refusal(Text("d10.maneuver.already-standing", who=self.who))
        yield RemoveEffects(self.who.key, ended)
        yield SpendAim(self.who.key)
        yield Headline(Text("d10.maneuver.stands", who=self.who))


def _take_up(ctx: Context, who: D10Character, part: str) -> Blocks:
    """Begin a stance, which needs freedom to move and ends any aim."""
    check_can_act(ctx, who)
    hindrance.check_can(who, "act")
    if states := hindrance.losing(who, part):
        move = Text(f"d10.defense.part.{part}")
        raise Refusal(Text("d10.maneuver.hindered", who=who, move=move, effect=states[0]))
    if who.aim:
        yield SpendAim(who.key)


def _span(ctx: Context, who: D10Character, name: Known) -> Phrase:
    stance = ctx.current(who).effect(name)
    if stance and stance.ends:
        return effect_span(stance, ctx.fight_of(who))
    return Text("d10.maneuver.until-a-fight")
