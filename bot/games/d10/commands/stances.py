"""What a combatant does without a roll: aiming, parrying, full defense and getting up."""

from typing import Annotated

from bot.dice.terms import summed, total
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import Boolean, OneOf
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.features.fights.holds import check_can_act
from bot.features.fights.wording import effect_span
from bot.games.d10.commands.maneuver import Fighter
from bot.games.d10.rules import attack, defense
from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.model.changes import AddEffect, RemoveEffects
from bot.model.effects import Effect, Known
from bot.text import Figure, Phrase, Refusal, Text, series


class Aim(Action, command="maneuver aim"):
    whole_turn: Annotated[bool, Boolean()] = False
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        check_can_act(ctx, self.who)
        ctx.docs.put(who := attack.aimed(self.who, whole_turn=self.whole_turn))
        yield Headline(Text("d10.maneuver.aims", who=who))
        bonus = "d10.maneuver.most-aim" if who.aim == attack.MOST_AIM else "d10.maneuver.aim-so-far"
        yield Line(Figure(who, Text(bonus, count=who.aim)))
        yield Result({"aim": who.aim})


class Parry(Action, command="maneuver parry"):
    skill: Annotated[str | None, OneOf(tuple(BOOK.weapon_skills))] = None
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        who, skills = self.who, [self.skill] if self.skill else ["Blade", "Brawl"]
        _check_free_to(ctx, who, "parry")
        who.need(*skills)
        terms = max((defense.parry(who, skill) for skill in skills), key=total)
        if not total(terms):
            raise Refusal(Text("d10.maneuver.no-parry", who=who, skills=series(map(named, skills), "or")))
        yield AddEffect(who.key, Effect(Known.PARRYING, level=total(terms)), until_next_turn=True)
        yield Headline(Text("d10.maneuver.parries", who=who, until=_span(ctx, who, Known.PARRYING)))
        yield Line(Figure(who, Text("d10.maneuver.parry", parry=summed(terms))))


class Defend(Action, command="maneuver defend"):
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        _check_free_to(ctx, who, "dodge")
        dodge = defense.base_defense(who)
        yield AddEffect(who.key, Effect(Known.DEFENDING, level=dodge), until_next_turn=True)
        yield Headline(Text("d10.maneuver.defends", who=who, until=_span(ctx, who, Known.DEFENDING)))
        yield Line(Figure(who, Text("d10.maneuver.dodge", dodge=dodge)))


class Stand(Action, command="stand", listed=False):
    who: Fighter

    def run(self, ctx: Context) -> Blocks:
        check_can_act(ctx, self.who)
        if not (ended := tuple(filter(self.who.effect, (Known.PRONE, Known.CLIMBING)))):
            raise Refusal(Text("d10.maneuver.already-standing", who=self.who))
        yield RemoveEffects(self.who.key, ended)
        yield Headline(Text("d10.maneuver.stands", who=self.who))


def _check_free_to(ctx: Context, who: D10Character, part: str) -> None:
    check_can_act(ctx, who)
    for name, lost in defense.hindrances(who).items():
        if part in lost:
            move = Text(f"d10.defense.part.{part}")
            raise Refusal(Text("d10.maneuver.hindered", who=who, move=move, effect=Effect(name).title))


def _span(ctx: Context, who: D10Character, name: Known) -> Phrase:
    stance = ctx.current(who).effect(name)
    if stance and stance.ends:
        return effect_span(stance, ctx.fight_of(who))
    return Text("d10.maneuver.until-a-fight")
