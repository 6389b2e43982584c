"""/advance: levels, skills and guilds."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

from bot import limits
from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.sheets import Growth
from bot.engine.parameters.characters import REFERRED, CharacterName, actor
from bot.engine.parameters.values import Integer, OneOf
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.games.soterion.checks import views
from bot.games.soterion.commands.parameters import SkillName, Who
from bot.games.soterion.rules import progression
from bot.games.soterion.rules.book import BOOK, GUILDS, SKILLS, named_class, named_skill
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.rules.check import roll_check
from bot.games.soterion.rules.target_number import attribute_check
from bot.games.soterion.syntax import read_skill
from bot.model.changes import CharacterChange, CheckIfDead
from bot.model.character import State
from bot.store.buttons import Button
from bot.text import Figure, Phrase, Refusal, Text


class Level(Action, command="advance level"):
    points: Annotated[int | None, Integer(0, limits.HIGHEST_FIGURE)] = None
    who: Annotated[tuple[SoterionCharacter, ...], actor(several=True, game="soterion")]

    def run(self, ctx: Context) -> Blocks:
        waits = self.points is not None and _waits_for_gm(ctx)
        for who in self.who:
            if len(self.who) > 1 and not waits:
                ctx.docs.apply(CheckIfDead(who.key))
            if who.state is State.DEAD and len(self.who) > 1:
                yield Line(Text("who.dead-passed-over", who=who))
                continue
            permissions.require_rewriter(ctx, who)
            after = progression.levelled(who, self.points)
            if self.points is not None and waits:
                request = Text(
                    "soterion.advance.asks-level", who=who, level=after.level or 0, count=self.points
                )
                yield from ConfirmLevel.ask(ctx, who, request, points=self.points, to=after.level)
            else:
                yield from _reach_level(ctx, after, self.points)


class Learn(Action, command="advance learn"):
    skill: Annotated[str, SkillName(help="soterion.option.skill")]
    # Subtracting the reply's target from the typed difficulty would give away the Learning score.
    tn: Annotated[int, Integer(0, limits.HIGHEST_FIGURE, gives_away="figures")]
    who: Who

    def run(self, ctx: Context) -> Blocks:
        progression.check_lesson(self.who, self.skill)
        if _waits_for_gm(ctx):
            request = Text(
                "soterion.advance.asks-lesson", who=self.who, skill=named_skill(self.skill), tn=self.tn
            )
            yield from ConfirmLesson.ask(ctx, self.who, request, skill=self.skill, tn=self.tn)
        else:
            yield from _take_lesson(ctx, self.who, self.skill, self.tn)


class SoterionGrowth(Growth[SoterionCharacter]):
    def knows(self, typed: str) -> bool:
        with suppress(Refusal):
            return bool(read_skill(typed))
        return False

    def offers(self, who: SoterionCharacter | None) -> Iterable[Phrase]:
        own_skills = who.skills if who else ()
        return map(named_skill, (*own_skills, *SKILLS))

    def buy(self, ctx: Context, who: SoterionCharacter, typed: str, ranks: int, pay: str | None) -> Blocks:
        skill = who.skill_named(read_skill(typed, who.own_skills))
        after = progression.raised(who, skill, ranks)
        cost = who.points - after.points
        yield Headline(Text("soterion.advance.raises", who=after, skill=named_skill(skill)))
        yield Line(Figure(after, Text("soterion.advance.bought", rank=after.skills[skill], count=cost)))
        yield from _save(ctx, progression.BuyRanks(who.key, skill, ranks))


class JoinGuild(Action, command="advance guild"):
    class_: Annotated[str, OneOf(GUILDS)]
    who: Who

    def run(self, ctx: Context) -> Blocks:
        permissions.require_rewriter(ctx, self.who)
        member = progression.in_guild(self.who, self.class_)
        with ctx.about(member):
            yield Headline(Text("soterion.advance.joins", who=member, guild=named_class(self.class_)))
            if progression.awaits_guild_level(member):
                yield Line(Text("soterion.advance.opens-later", level=BOOK.guild_level))
        yield from _save(ctx, progression.EnterGuild(member.key, self.class_))


def _waits_for_gm(ctx: Context) -> bool:
    """Return whether the figures that the caller types need a GM's approval."""
    return bool(ctx.gms) and not ctx.is_gm


class Confirm(Action):
    """A GM's approval of the figures that a player typed."""

    who: Annotated[SoterionCharacter, CharacterName(REFERRED, game="soterion")]
    unshared: bool = False
    """Whether the owner asked from a sheet that isn't shared. The GM may then take this one step."""

    @classmethod
    def ask(cls, ctx: Context, who: SoterionCharacter, request: Text, **arguments: Any) -> Blocks:
        unshared = who.owner == ctx.user and not (ctx.turn_of(who) or who.campaign)
        call = cls.call(who=who, unshared=unshared, **arguments)
        yield Headline(request)
        yield Line(Text("soterion.advance.waits"))
        yield Button(Text("soterion.advance.confirm"), call, "primary", users=(), or_gm=True, once="ever")

    def check_rights(self, ctx: Context) -> None:
        if not (self.unshared or permissions.controls(ctx, self.who)):
            raise Refusal(Text("soterion.advance.not-shared", who=self.who))


class ConfirmLevel(Confirm, command="confirm level", listed=False, gm=True, outlasts_fight=True):
    points: int
    to: int

    def run(self, ctx: Context) -> Blocks:
        self.check_rights(ctx)
        after = progression.levelled(self.who, self.points)
        if after.level != self.to:
            raise Refusal(Text("soterion.advance.level-changed", who=after, level=self.to))
        yield from _reach_level(ctx, after, self.points)


class ConfirmLesson(Confirm, command="confirm lesson", listed=False, gm=True, outlasts_fight=True):
    skill: str
    tn: int

    def run(self, ctx: Context) -> Blocks:
        self.check_rights(ctx)
        progression.check_lesson(self.who, self.skill)
        yield from _take_lesson(ctx, self.who, self.skill, self.tn)


def _reach_level(ctx: Context, who: SoterionCharacter, points: int | None) -> Blocks:
    yield Headline(Text("soterion.advance.reaches", who=who, level=who.level or 0))
    yield from _save(ctx, progression.GainLevel(who.key, points))


def _take_lesson(ctx: Context, who: SoterionCharacter, skill: str, tn: int) -> Blocks:
    rolled = roll_check(attribute_check("Learning", tn, who, ctx.house_rules), ctx.dice)
    lesson = progression.TakeLesson(who.key, skill, passed=bool(rolled.succeeded))
    verdict = "soterion.advance.learns" if rolled.succeeded else "soterion.advance.fails"
    with ctx.about(who):
        yield Headline(
            Text(verdict, who=who, skill=named_skill(skill), tally=views.tally(rolled)), views.tone(rolled)
        )
        yield from views.shown_working(who, rolled)
        if not rolled.succeeded:
            left = progression.tries_left(lesson.apply(who), skill)
            yield Line(
                Text("soterion.advance.tries", count=left) if left else Text("soterion.advance.no-tries")
            )
    yield Result(views.facts(rolled))
    yield from _save(ctx, lesson)


def _save(ctx: Context, change: CharacterChange[SoterionCharacter]) -> Blocks:
    who = ctx.docs.apply(change)
    yield Line(Figure(who, Text("soterion.advance.to-spend", count=who.points)))
    yield Result({"level": who.level, "points": who.points})
