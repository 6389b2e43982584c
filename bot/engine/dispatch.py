"""Handles one request in one transaction: runs its action, composes the reply and writes the journal row."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine import log_writer, presses, quota, refusals, sight
from bot.engine.actions import BadArgument
from bot.engine.context import App, Context
from bot.engine.execution import Execution
from bot.engine.replies.blocks import Blocks, EraseCaller, Line, OpenForm
from bot.engine.replies.composer import compose
from bot.engine.replies.messages import Reply, Spent
from bot.engine.request import Person, Request
from bot.engine.selectors import reach
from bot.engine.slow_work import SlowWork
from bot.store.buttons import Button, Call
from bot.store.database import Store
from bot.store.journal import Entry
from bot.store.records import ENCODER, Record, Role
from bot.store.upkeep import NOBODY
from bot.text import Refusal, word
from bot.text.markup import clean_line

# Counting down from here never meets an interaction's id.
_HIGHEST_ID = 2**63 - 1


class Dispatched(NamedTuple):
    reply: Reply
    erasure: EraseCaller | None
    stored_bytes: int
    """The bytes that count against the user's share of the disk."""


class StaleSnapshot(Exception):
    """Another command changed this one's data while it ran in a worker."""


def is_wanted(store: Store, request: Request) -> bool:
    """Whether to run a request: not if it has been handled already or has come too late."""
    return not store.journal.has(request.id) and request.in_time()


def dispatch(app: App, store: Store, request: Request, now: float, row: int, slow: SlowWork) -> Dispatched:
    """Run a request, save its changes, and record it in the journal under the id `row`."""
    ctx = Context(app, store, _with_clean_name(request), now, row)
    ctx.slow = slow
    execution, ok = _attempt(ctx)
    growth = quota.check_growth(ctx)
    edits = ctx.docs.edits()
    # A worker's row is numbered before it takes its snapshot, and a document's revisions must only rise.
    if any(edit.revision > row for edit in edits):
        raise StaleSnapshot

    slow.check_time()
    reply, record, buttons = compose(ctx, execution, undoable=bool(edits))
    slow.check_time()

    faces = _recorded_faces(ctx, execution, record)
    is_public = not execution.page.private
    rolled = is_public and (execution.rolled or bool(faces))
    if rolled and ctx.secret_for is None:
        record = replace(record, rolled_as=reach.newly_seen(ctx))
    logged = rolled or (is_public and bool(edits) and log_writer.is_news(ctx))
    if logged:
        record = log_writer.for_the_log(ctx, execution, record)
    events = list(log_writer.events(ctx, edits, record))
    # A result has to reach its user, or they may do it again. A refusal or a look at a sheet needn't.
    must_arrive = logged or bool(ctx.dice.faces) or bool(ctx.docs.changes())
    ctx.docs.save(ctx.entry_id)

    entry = _entry(ctx, record, buttons, faces, must_arrive=must_arrive)
    if edits:
        entry = entry._replace(undo=_json(edits))
    if logged:
        margin = log_writer.margin(ctx, execution, record)
        entry = entry._replace(logged=True, campaign=ctx.campaign.key, margin=margin)
    if request.button and not execution.opens:
        reply.spent = _spent_buttons(ctx, execution, ok=ok)
        if ok and ctx.pressed:
            entry = entry._replace(token=presses.token(ctx.pressed, ctx.user))
    size = store.journal.add(entry) + store.events.add(events)

    reply.ok = ok
    reply.result_ids = (request.id,) if must_arrive else ()
    return Dispatched(reply, execution.erasure, max(0, size + growth))


def _recorded_faces(ctx: Context, execution: Execution, record: Record) -> list[int]:
    """Return the dice to record, without any that a passing turn threw for the hidden.

    Those would show in the log, and in who may take the command back.
    """
    if not execution.rolled and (record.lines or execution.board):
        return sight.public_faces(ctx)
    return ctx.dice.faces


def _spent_buttons(ctx: Context, execution: Execution, *, ok: bool) -> Spent:
    spent = presses.spent(ctx, went_through=ok)
    # A result about the hidden has no headline for the channel.
    headline = next((line for line in execution.page.lines if line.role is Role.HEADLINE), None)
    if not (execution.on_board and spent.note and headline):
        return spent
    # The reply is private, so the note is all that the channel gets.
    return replace(spent, note=f"{spent.note} {word(headline.phrase, ctx.channel_language)}")


def dispatch_side_effect(
    app: App, cause: Request, now: float, act: Callable[[Context], Blocks], store: Store
) -> Reply:
    """Make a change that follows from a request but is nobody's command. It can't be undone."""
    row = store.journal.next_id()
    request = Request(id=_HIGHEST_ID - row, person=Person(NOBODY, ""), place=cause.place, locale=cause.locale)
    ctx = Context(app, store, request, now, row)
    execution = Execution(ctx)
    execution.process(act(ctx))
    execution.finish()
    reply, record, buttons = compose(ctx, execution, undoable=False)
    store.events.add(log_writer.events(ctx, ctx.docs.edits(), record))
    ctx.docs.save(row)
    store.journal.add(
        _entry(ctx, record, buttons, ctx.dice.faces, must_arrive=True)._replace(
            logged=bool(ctx.dice.faces), campaign=ctx.campaign.key, delivered=True
        )
    )
    return reply


def _with_clean_name(request: Request) -> Request:
    name = clean_line(request.person.name) or "?"
    if name == request.person.name:
        return request
    return replace(request, person=replace(request.person, name=name))


def _attempt(ctx: Context) -> tuple[Execution, bool]:
    """Run the request.

    Return its execution, or one that explains its refusal, and whether it went through.
    """
    execution = Execution(ctx)
    try:
        _run_request(ctx, execution)
    except (Refusal, BadArgument) as refusal:
        if not ctx.has_guessed:
            return _refused(ctx, refusal, execution), False
        # This refusal would confirm a secret name, so the caller gets what an unknown one gives.
        ctx.docs.discard()
        ctx.reset()
        ctx.may_guess = False
        return _attempt(ctx)
    return execution, True


def _run_request(ctx: Context, execution: Execution) -> None:
    request = ctx.request
    if request.button is None:
        options = ctx.app.actions[request.command].options()
        given = {
            option.argument: request.options[option.name]
            for option in options
            if option.name in request.options
        }
        execution.run(Call(request.command, given))
    else:
        button = ctx.pressed = presses.find_button(ctx, request.button)
        if button.form and request.answers is None:
            execution.process([OpenForm(button)])
            return
        execution.run(presses.filled_in(ctx, button))
    execution.finish()


def _refused(ctx: Context, refusal: Refusal | BadArgument, abandoned: Execution) -> Execution:
    """Discard a refused command's changes, and return an execution that explains the refusal in private."""
    ctx.docs.discard()
    ctx.reset()
    execution = Execution(ctx)
    ctx.answers_privately = execution.page.private = True
    execution.process(map(Line, abandoned.checkpoints))
    execution.process(refusals.explain(ctx, refusal))
    if not (abandoned.checkpoints or any(button.form for button in execution.page.buttons)):
        execution.process(refusals.box_again(ctx))
    return execution


def _json(value: object) -> str:
    return ENCODER.encode(value).decode()


def _entry(
    ctx: Context, record: Record, buttons: list[Button], faces: list[int], *, must_arrive: bool
) -> Entry:
    request = ctx.request
    return Entry(
        id=ctx.entry_id,
        interaction=request.id,
        at=ctx.now,
        server=request.place.server,
        channel=request.place.channel,
        user=ctx.user,
        user_name=ctx.person.name,
        command=ctx.pressed.call.command if ctx.pressed else request.command,
        dice=_json(faces),
        record=_json(record) if must_arrive or record.details else None,
        buttons=_json(buttons) if buttons else None,
        token=None,
        undo=None,
        logged=False,
        delivered=not must_arrive,
    )
