"""A request as the channel sees it."""

from collections.abc import Iterator
from contextlib import suppress

from bot.engine import secrets
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Board, Headline, Line, Row, SmallPrint
from bot.engine.request import Place
from bot.features.requests.answers import Decline, RollForAbsent, RollForMe
from bot.features.rolls.roll_reader import RollReader
from bot.model.character import Character
from bot.store.buttons import Button, Field, Form
from bot.store.shapes import RollRequest
from bot.text import Refusal, Text, code, series
from bot.text.phrases import waiting

_ANSWERS_WITH_WORKING = 8


def board(ctx: Context, request: RollRequest) -> Board:
    pressed = ctx.pressed is not None and ctx.pressed.board == _key(request)
    return Board(_key(request), _place(ctx, request), _blocks(ctx, request), pressed=pressed)


def stale(ctx: Context) -> Iterator[Board]:
    """Yield the boards of the requests that this command changed or took back."""
    for before, after in ctx.docs.changes():
        if isinstance(after, RollRequest):
            yield board(ctx, after)
        elif isinstance(before, RollRequest):
            yield Board(
                _key(before), _place(ctx, before), [Headline(Text("request.taken-back"))], closed=True
            )


def _key(request: RollRequest) -> str:
    return f"request/{request.key}"


def _place(ctx: Context, request: RollRequest) -> Place:
    return ctx.place if request.channel == ctx.place.channel else Place(ctx.place.server, request.channel)


def _as_shown(ctx: Context, request: RollRequest) -> str:
    """Return the requested roll as the channel may see it. A secret one loses its figures."""
    if not request.secret:
        return request.expression
    # A custom skill can be read only with a sheet that has it.
    for who in (None, *ctx.docs.many(Character, request.expected)):
        with suppress(Refusal):
            reader = RollReader.for_stored_text(ctx, who)
            game, rolls = reader.in_game(request.expression, request.game or ctx.app.default_game)
            return rolls.disclosed(game.rolling.notation(ctx, game.nobody)) or "…"
    # A request can outlive a word of the notation, and its answers must still be shown.
    return "…"


def _blocks(ctx: Context, request: RollRequest) -> Blocks:
    yield Headline(Text(f"request.asks-{request.secret or 'openly'}", name=request.asker))
    yield Line(code(_as_shown(ctx, request)))
    has_room = len(request.answers) <= _ANSWERS_WITH_WORKING
    for answer in request.answers:
        yield Row.BEGINS
        lines = answer.summary if has_room else answer.summary[:1]
        yield from secrets.stored_lines_as_blocks(list(lines))
        yield Row.ENDS
    if request.missing or request.open_to_all:
        is_awaited = request.missing or not request.expected
        yield Button(
            Text("request.roll"), RollForMe.call(request=request.key), "primary" if is_awaited else "plain"
        )
    absent = list(request.missing.values())
    if absent:
        yield Line(waiting(Text("request.waiting", names=series(absent))))
        form = Form(Text("request.roll-for-absent"), (Field("who", Text("request.whom"), value=absent[0]),))
        yield Button(
            Text("request.roll-for"), RollForAbsent.call(request=request.key), users=(), or_gm=True, form=form
        )
        yield Button(Text("request.decline"), Decline.call(request=request.key))
    elif request.expected:
        yield SmallPrint(Text("request.complete"))
    if request.secret and request.answers:
        rolls = [answer.interaction for answer in request.answers]
        yield secrets.view_button(rolls)
        yield secrets.reveal_button(rolls)
