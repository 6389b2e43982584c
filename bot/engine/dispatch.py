"""One request, inside one transaction: perform its action, compose the reply, and write the journal row."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import log_writer, pressing, quota, refusing, sight
from bot.engine.actions import BadArgument
from bot.engine.context import App, Context
from bot.engine.execution import Execution
from bot.engine.replies.blocks import Blocks, Forget, Line, OpenForm
from bot.engine.replies.composer import Composed, compose
from bot.engine.replies.messages import Reply
from bot.engine.request import Person, Request
from bot.engine.selectors import reach
from bot.engine.slow_work import SlowWork
from bot.store.buttons import Call
from bot.store.database import Store
from bot.store.journal import Entry
from bot.store.records import ENCODER
from bot.store.upkeep import NOBODY
from bot.text import Refusal, word
from bot.text.markup import clean_line

# Counting down from here never meets an interaction's id.
_HIGHEST_ID = 2**63 - 1


class Dispatched(NamedTuple):
    reply: Reply
    forgets: Forget | None
    stored_bytes: int
    """What counts against the user's share of the disk."""


class Overtaken(Exception):
    """While a command was in a worker, another changed what it depends on."""


def is_wanted(store: Store, request: Request) -> bool:
    """Not if it has been handled already, or has come too late."""
    return not store.journal.has(request.id) and request.in_time()


def dispatch(app: App, store: Store, request: Request, now: float, row: int, slow: SlowWork) -> Dispatched:
    """The command becomes the journal's `row`."""
    ctx = Context(app, store, _with_clean_name(request), now, row)
    ctx.slow = slow
    execution, ok = _attempt(ctx)
    growth = quota.check_growth(ctx)
    edits = ctx.docs.edits()
    # A worker's row is numbered before it takes its snapshot, and a document's revisions must only rise.
    if any(edit.revision > row for edit in edits):
        raise Overtaken
    slow.check_time()
    composed = compose(ctx, execution, undoable=bool(edits))
    slow.check_time()
    # Dice that a passing turn throws for the hidden would show in the log, and in who may take it back.
    in_passing = composed.record.lines or execution.board
    faces = sight.faces(ctx) if in_passing and not execution.rolled else ctx.dice.faces
    rolled = not execution.page.private and (execution.rolled or bool(faces))
    if rolled and ctx.secret_for is None and (shown := reach.newly_seen(ctx)):
        composed = composed._replace(record=replace(composed.record, rolled_as=shown))
    logged = rolled or (bool(edits) and not execution.page.private and log_writer.is_news(ctx))
    if logged:
        composed = composed._replace(record=log_writer.for_the_log(ctx, execution, composed.record))
    events = list(log_writer.events(ctx, edits, composed.record))
    # A result has to reach its user, or they may do it again. A refusal or a look at a sheet needn't.
    matters = any(True for _ in ctx.docs.changes()) or logged or bool(ctx.dice.faces)
    ctx.docs.save(ctx.entry)
    used = pressing.token(ctx.pressed, ctx.user) if ctx.pressed and ok and not execution.opens else None
    if request.button and not execution.opens:
        composed.reply.spent = pressing.spent(ctx, went_through=ok)
        if execution.on_board and (note := composed.reply.spent.note):
            # The reply is private, so the note is all that the channel gets.
            told = word(execution.page.lines[0].phrase, ctx.channel_language)
            composed.reply.spent = replace(composed.reply.spent, note=f"{note} {told}")
    entry = _entry(ctx, composed, matters=matters)
    if logged:
        margin = log_writer.margin(ctx, execution, composed.record)
        entry = entry._replace(logged=True, campaign=ctx.campaign.key, margin=margin)
    size = store.journal.add(
        entry._replace(dice=_json(faces), token=used, undo=_json(edits) if edits else None)
    )
    size += store.events.add(events)
    composed.reply.ok, composed.reply.settles = ok, (request.id,) if matters else ()
    return Dispatched(composed.reply, execution.forgets, max(0, size + growth))


def dispatch_unasked(
    app: App, cause: Request, now: float, act: Callable[[Context], Blocks], store: Store
) -> Reply:
    """A change that follows from a request, but is nobody's command and can't be taken back."""
    entry = store.journal.next_id()
    request = Request(
        id=_HIGHEST_ID - entry, person=Person(NOBODY, ""), place=cause.place, locale=cause.locale
    )
    ctx = Context(app, store, request, now, entry)
    execution = Execution(ctx)
    execution.take(act(ctx))
    execution.finish()
    composed = compose(ctx, execution, undoable=False)
    store.events.add(log_writer.events(ctx, ctx.docs.edits(), composed.record))
    ctx.docs.save(entry)
    store.journal.add(
        _entry(ctx, composed, matters=True)._replace(
            logged=bool(ctx.dice.faces), campaign=ctx.campaign.key, delivered=True
        )
    )
    return composed.reply


def _with_clean_name(request: Request) -> Request:
    name = clean_line(request.person.name) or "?"
    return (
        request
        if name == request.person.name
        else replace(request, person=replace(request.person, name=name))
    )


def _attempt(ctx: Context) -> tuple[Execution, bool]:
    """What came of the request, and whether it went through."""
    execution = Execution(ctx)
    try:
        _perform(ctx, execution)
    except (Refusal, BadArgument) as refusal:
        if not ctx.has_guessed:
            return _refused(ctx, refusal, execution), False
        # This refusal would confirm a secret name, so the caller gets what an unknown one gives.
        ctx.docs.discard()
        ctx.start_afresh()
        ctx.may_guess = False
        return _attempt(ctx)
    return execution, True


def _perform(ctx: Context, execution: Execution) -> None:
    request = ctx.request
    if request.button is None:
        options = ctx.app.actions[request.command].options()
        given = {
            option.argument: request.options[option.name]
            for option in options
            if option.name in request.options
        }
        execution.perform(Call(request.command, given))
    else:
        button = ctx.pressed = pressing.pressed(ctx, request.button)
        if button.form and request.answers is None:
            execution.take([OpenForm(button)])
            return
        execution.perform(pressing.filled_in(ctx, button))
    execution.finish()


def _refused(ctx: Context, refusal: Refusal | BadArgument, abandoned: Execution) -> Execution:
    ctx.docs.discard()
    ctx.start_afresh()
    execution = Execution(ctx)
    ctx.answers_privately = execution.page.private = True
    execution.take(map(Line, abandoned.standing))
    execution.take(refusing.explain(ctx, refusal))
    if not (abandoned.standing or any(button.form for button in execution.page.buttons)):
        execution.take(refusing.box_again(ctx))
    return execution


def _json(value: object) -> str:
    return ENCODER.encode(value).decode()


def _entry(ctx: Context, composed: Composed, *, matters: bool) -> Entry:
    request = ctx.request
    return Entry(
        id=ctx.entry,
        interaction=request.id,
        at=ctx.now,
        server=request.place.server,
        channel=request.place.channel,
        user=ctx.user,
        user_name=ctx.person.name,
        command=ctx.pressed.call.command if ctx.pressed else request.command,
        dice=_json(ctx.dice.faces),
        record=_json(composed.record) if matters or composed.record.details else None,
        buttons=_json(composed.buttons) if composed.buttons else None,
        token=None,
        undo=None,
        logged=False,
        delivered=not matters,
    )
