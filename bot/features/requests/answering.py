"""[Roll], [Roll for…] and [Decline] on a request."""

from typing import Annotated

from msgspec.structs import replace

from bot import limits
from bot.engine import permissions, secrets
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Parameter
from bot.engine.replies.blocks import Blocks, Headline, Line, Notice, Ping
from bot.engine.replies.pages import Page
from bot.engine.selectors import names, playing
from bot.features.rolls.making import make_rolls
from bot.features.rolls.reading import Reader
from bot.model.character import Character, MissingRatings
from bot.store.records import Role, StoredLine
from bot.store.shapes import Answer, RollRequest
from bot.text import Refusal, Text, joined, series

_MOST_RESULTS = 10


class RollForMe(
    Action, command="answer request", audience="board", listed=False, outlasts_fight=True, rolls=True
):
    request: str

    def run(self, ctx: Context) -> Blocks:
        request = _open(ctx, self.request)
        theirs = [who for who in ctx.docs.many(Character, request.expected) if who.owner == ctx.user]
        if waiting := [who for who in theirs if who.key in request.missing]:
            yield from _answer(ctx, request, waiting[0])
        elif theirs or any(answer.user == ctx.user for answer in request.answers):
            raise Refusal(Text("request.already-rolled"))
        elif request.open_to_all:
            yield from _answer(ctx, request, playing.chosen(ctx, ctx.user, request.game))
        else:
            raise Refusal(Text("request.for-others", names=series(request.expected.values())))


class RollForAbsent(
    Action, command="answer for", audience="board", listed=False, outlasts_fight=True, rolls=True
):
    request: str
    who: Annotated[str, Parameter(help="option.target")]

    def run(self, ctx: Context) -> Blocks:
        request = _open(ctx, self.request)
        absent = names.pick(ctx, self.who, ctx.docs.many(Character, request.missing))
        if not permissions.controls(ctx, absent):
            raise Refusal(Text("request.not-shared", who=absent, owner=absent.owner_name))
        yield from _answer(ctx, request, absent)


class Decline(Action, command="decline request", audience="board", listed=False, outlasts_fight=True):
    """For all of the caller's characters that have yet to roll."""

    request: str

    def run(self, ctx: Context) -> Blocks:
        request = _open(ctx, self.request)
        waiting = request.missing
        if not (theirs := [who for who in ctx.docs.many(Character, waiting) if who.owner == ctx.user]):
            raise Refusal(Text("request.not-awaited"))
        answers = []
        for who in theirs:
            said = StoredLine(Role.LINE, Text("request.declines", name=waiting[who.key]))
            answers.append(Answer(ctx.user, who.key, waiting[who.key], (said,), ctx.request.id))
            yield Line(said.phrase)
        yield from _record(ctx, request, *answers)


def _record(ctx: Context, request: RollRequest, *answers: Answer) -> Blocks:
    """The answer that completes a request pings the GM who made it."""
    ctx.docs.put(answered := replace(request, answers=(*request.answers, *answers)))
    if request.missing and not answered.missing:
        asking = ctx.store.journal.entry(int(request.key))
        if asking and asking.user != ctx.user and asking.user in ctx.gms:
            yield Notice([Line(Text("request.all-in", name=request.asker)), Ping([asking.user])])


def _open(ctx: Context, key: str) -> RollRequest:
    request = ctx.docs.get(RollRequest, key)
    if request is None or not permissions.inherits(ctx, int(key)):
        raise Refusal(Text("request.gone"))
    return request


def _answer(ctx: Context, request: RollRequest, who: Character | None) -> Blocks:
    if len(request.answers) >= limits.REQUEST_ANSWERS and not (who and who.key in request.expected):
        raise Refusal(Text("request.full", most=limits.REQUEST_ANSWERS))
    secrets.keep(ctx, request.secret)
    name = _listed_as(request, who) if who else ctx.person.name
    public = Page(ctx)
    for block in _rolled(ctx, request, who, name):
        if isinstance(block, Headline | Line):
            public.add(block)
        yield block
    if request.secret or not public.lines:
        summary: tuple[StoredLine, ...] = (StoredLine(Role.LINE, Text("request.has-rolled", name=name)),)
    else:
        summary = _summary(public.lines, namesake=name if who and name != who.name else None)
    answer = Answer(who.owner if who else ctx.user, who.key if who else None, name, summary, ctx.request.id)
    yield from _record(ctx, request, answer)


def _listed_as(request: RollRequest, who: Character) -> str:
    """Someone who wasn't expected can't pass for another."""
    others = [*request.expected.values(), *(answer.name for answer in request.answers)]
    has_namesake = any(names.look_alike(who.name, other) for other in others)
    return request.expected.get(who.key) or (f"{who.name} ({who.owner_name})" if has_namesake else who.name)


def _rolled(ctx: Context, request: RollRequest, who: Character | None, name: str) -> Blocks:
    game = request.game or (who.game if who else ctx.app.default_game)
    try:
        meaning = Reader.of_written_out(ctx, who).in_game(request.expression, game)
        yield from make_rolls(ctx, meaning, who, named=True, pools=request.pools)
    except Refusal as refusal:
        if request.secret and not ctx.is_gm and not isinstance(refusal, MissingRatings):
            # The reason may quote any word of the request.
            raise Refusal(Text("request.cannot-roll", name=name, asker=request.asker)) from None
        raise


def _summary(lines: list[StoredLine], *, namesake: str | None) -> tuple[StoredLine, ...]:
    """The results, and for a single roll, the first line of its working."""
    results = [said.phrase for said in lines if said.role is Role.HEADLINE] or [lines[0].phrase]
    shown = joined([*results[:_MOST_RESULTS], "…"][: len(results)], Text("request.between-results"))
    headline = StoredLine(
        Role.HEADLINE, Text("request.whose", name=namesake, results=shown) if namesake else shown
    )
    return (headline, *lines[1:2]) if len(results) == 1 else (headline,)
