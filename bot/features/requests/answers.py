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
from bot.engine.selectors import defaults, names
from bot.features.rolls.results import make_rolls
from bot.features.rolls.roll_reader import RollReader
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
        request = _get_request(ctx, self.request)
        theirs = [who for who in ctx.docs.many(Character, request.expected) if who.owner == ctx.user]
        waiting = [who for who in theirs if who.key in request.missing]
        if waiting:
            yield from _answer(ctx, request, waiting[0])
        elif theirs or any(answer.user == ctx.user for answer in request.answers):
            raise Refusal(Text("request.already-rolled"))
        elif request.open_to_all:
            yield from _answer(ctx, request, defaults.chosen(ctx, ctx.user, request.game))
        else:
            raise Refusal(Text("request.for-others", names=series(request.expected.values())))


class RollForAbsent(
    Action, command="answer for", audience="board", listed=False, outlasts_fight=True, rolls=True
):
    request: str
    who: Annotated[str, Parameter(help="option.target")]

    def run(self, ctx: Context) -> Blocks:
        request = _get_request(ctx, self.request)
        absent = names.pick(ctx, self.who, ctx.docs.many(Character, request.missing))
        if not permissions.controls(ctx, absent):
            raise Refusal(Text("request.not-shared", who=absent, owner=absent.owner_name))
        yield from _answer(ctx, request, absent)


class Decline(Action, command="decline request", audience="board", listed=False, outlasts_fight=True):
    """Declines for all of the caller's characters that have yet to roll."""

    request: str

    def run(self, ctx: Context) -> Blocks:
        request = _get_request(ctx, self.request)
        waiting = request.missing
        theirs = [who for who in ctx.docs.many(Character, waiting) if who.owner == ctx.user]
        if not theirs:
            raise Refusal(Text("request.not-awaited"))
        answers = []
        for who in theirs:
            line = StoredLine(Role.LINE, Text("request.declines", name=waiting[who.key]))
            answers.append(Answer(ctx.user, who.key, waiting[who.key], (line,), ctx.request.id))
            yield Line(line.phrase)
        yield from _record(ctx, request, *answers)


def _record(ctx: Context, request: RollRequest, *answers: Answer) -> Blocks:
    """Store answers on a request, and ping the GM who made it if they complete it."""
    answered = replace(request, answers=(*request.answers, *answers))
    ctx.docs.put(answered)
    if request.missing and not answered.missing:
        asking = ctx.store.journal.entry(int(request.key))
        if asking and asking.user != ctx.user and asking.user in ctx.gms:
            yield Notice([Line(Text("request.all-in", name=request.asker)), Ping([asking.user])])


def _get_request(ctx: Context, key: str) -> RollRequest:
    request = ctx.docs.get(RollRequest, key)
    if request is None or not permissions.inherits(ctx, int(key)):
        raise Refusal(Text("request.gone"))
    return request


def _answer(ctx: Context, request: RollRequest, who: Character | None) -> Blocks:
    is_expected = who is not None and who.key in request.expected
    if len(request.answers) >= limits.REQUEST_ANSWERS and not is_expected:
        raise Refusal(Text("request.full", most=limits.REQUEST_ANSWERS))
    secrets.make_secret(ctx, request.secret)
    name = _listed_as(request, who) if who else ctx.person.name
    public = Page(ctx)
    for block in _roll(ctx, request, who, name):
        if isinstance(block, Headline | Line):
            public.add(block)
        yield block
    if request.secret or not public.lines:
        summary: tuple[StoredLine, ...] = (StoredLine(Role.LINE, Text("request.has-rolled", name=name)),)
    else:
        has_namesake = who is not None and name != who.name
        summary = _summary(public.lines, listed_as=name if has_namesake else None)
    if who:
        answer = Answer(who.owner, who.key, name, summary, ctx.request.id)
    else:
        answer = Answer(ctx.user, None, name, summary, ctx.request.id)
    yield from _record(ctx, request, answer)


def _listed_as(request: RollRequest, who: Character) -> str:
    """Return the name to list an answer under, with the owner's added if it could pass for another's."""
    if expected_name := request.expected.get(who.key):
        return expected_name
    others = [*request.expected.values(), *(answer.name for answer in request.answers)]
    if any(names.look_alike(who.name, other) for other in others):
        return f"{who.name} ({who.owner_name})"
    return who.name


def _roll(ctx: Context, request: RollRequest, who: Character | None, name: str) -> Blocks:
    own_game = who.game if who else ctx.app.default_game
    game = request.game or own_game
    try:
        parsed = RollReader.for_stored_text(ctx, who).in_game(request.expression, game)
        yield from make_rolls(ctx, parsed, who, named=True, pools=request.pools)
    except Refusal as refusal:
        if request.secret and not ctx.is_gm and not isinstance(refusal, MissingRatings):
            # The reason may quote any word of the request.
            raise Refusal(Text("request.cannot-roll", name=name, asker=request.asker)) from None
        raise


def _summary(lines: list[StoredLine], *, listed_as: str | None) -> tuple[StoredLine, ...]:
    """Return an answer's lines on the board: its results, and for a single roll the first line of working."""
    results = [line.phrase for line in lines if line.role is Role.HEADLINE] or [lines[0].phrase]
    if len(results) > _MOST_RESULTS:
        results = [*results[:_MOST_RESULTS], "…"]
    phrase = joined(results, Text("request.between-results"))
    if listed_as:
        phrase = Text("request.whose", name=listed_as, results=phrase)
    headline = StoredLine(Role.HEADLINE, phrase)
    if len(results) == 1 and len(lines) > 1:
        return headline, lines[1]
    return (headline,)
