"""One request, inside one transaction: run its handler, compose the reply, and write the journal row."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import msgspec

from bot.commands import completion, filling, pressing
from bot.commands.catalogue import COMMANDS
from bot.commands.compose import Composed, compose
from bot.commands.context import Context
from bot.commands.request import Person, Place, Request
from bot.commands.slow import SlowWork
from bot.errors import Forbidden, MissingRatings, Refusal
from bot.markup import clean_line
from bot.replies.message import Button, Reply, Tone
from bot.replies.refusals import explain
from bot.store.database import Store
from bot.store.journal import Entry
from bot.store.upkeep import NOBODY

# Counting down from here never meets an interaction's id.
_HIGHEST_ID = 2**63 - 1


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _with_clean_name(request: Request) -> Request:
    name = clean_line(request.person.name) or "Someone"
    if name == request.person.name:
        return request
    return msgspec.structs.replace(request, person=msgspec.structs.replace(request.person, name=name))


def perform(store: Store, request: Request, now: float, slow_work: SlowWork) -> tuple[Reply, bool] | None:
    """The reply, and whether the caller's journal is to be erased. None for a repeated or late request."""
    if store.journal.has(request.id) or not request.in_time():
        return None
    ctx = Context(store, _with_clean_name(request), now, store.journal.next_id(), partial(_run, slow_work))
    ok = True
    try:
        with slow_work.in_use():
            _start(ctx)
    except (Refusal, Forbidden, MissingRatings) as refusal:
        ok = False
        _refuse(ctx, refusal)
    images = ctx.docs.images()
    composed = compose(ctx, ok=ok, undoable=bool(images))
    # A result has to reach its user, or they may do it again. A refusal or a look at a sheet needn't.
    matters = any(True for _ in ctx.docs.changes()) or ctx.draft.is_roll or bool(ctx.dice.faces)
    ctx.docs.save(ctx.entry)
    store.journal.add(_entry(ctx, composed, _json(images) if images else None, matters))
    composed.reply.settles = (request.id,) if matters else ()
    return composed.reply, ctx.draft.erases_caller


def perform_unasked(store: Store, place: Place, now: float, act: Callable[[Context], None]) -> Reply:
    """A change that is nobody's command, and can't be taken back."""
    entry = store.journal.next_id()
    ctx = Context(
        store, Request(id=_HIGHEST_ID - entry, person=Person(NOBODY, "Someone"), place=place), now, entry
    )
    act(ctx)
    composed = compose(ctx, ok=True, undoable=False)
    ctx.docs.save(entry)
    store.journal.add(_entry(ctx, composed, None, matters=True)._replace(command="departure", delivered=True))
    return composed.reply


def _start(ctx: Context) -> None:
    request = ctx.request
    if request.button is None:
        ctx.running = (request.command, COMMANDS[request.command].read(request.options))
    else:
        button = ctx.button = pressing.pressed(ctx, request.button)
        if button.form and request.answers is None:
            ctx.draft.opens = button
            return
        ctx.running = (button.command, button.options | _answers(button, request.answers or {}))
    ctx.run(*ctx.running)


def _answers(button: Button, written: Mapping[str, str]) -> dict[str, Any]:
    fields = button.form.fields if button.form else ()
    answers = COMMANDS[button.command].read_answers(
        {each.option: written.get(each.option, "") for each in fields}
    )
    if blank := [each.label for each in fields if each.required and each.option not in answers]:
        raise Refusal(f"“{blank[0]}” was left blank. Tap {button.label} again.")
    return answers


def _run(slow_work: SlowWork, ctx: Context, name: str, options: Mapping[str, Any]) -> None:
    command = COMMANDS[name]
    if command.heavy:
        slow_work.admit()
    ctx.draft.private = command.private
    command.handler(ctx, **options)


def _refuse(ctx: Context, refusal: Refusal | Forbidden | MissingRatings) -> None:
    ctx.docs.discard()
    ctx.start_afresh()
    if isinstance(refusal, MissingRatings):
        sentence = filling.ask_for(ctx, refusal)
    else:
        sentence = explain(refusal) if isinstance(refusal, Forbidden) else str(refusal)
    ctx.draft.lines = [*ctx.kept_lines, sentence]
    ctx.draft.private, ctx.draft.tone = True, Tone.REFUSED


def _entry(ctx: Context, composed: Composed, undo: str | None, matters: bool) -> Entry:
    request, button, draft = ctx.request, ctx.button, ctx.draft
    acted = composed.reply.ok and not draft.opens
    return Entry(
        id=ctx.entry,
        interaction=request.id,
        at=ctx.now,
        server=request.place.server,
        channel=request.place.channel,
        user=ctx.user,
        user_name=ctx.person.name,
        command=f"/{request.command}" if request.command else _pressed_name(button),
        dice=_json(ctx.dice.faces),
        record=_json(composed.record) if matters or draft.details else None,
        buttons=_json(composed.buttons) if composed.buttons else None,
        token=pressing.token(button, ctx.user) if button and acted else None,
        undo=undo,
        logged=not draft.private and (draft.is_roll or bool(ctx.dice.faces)),
        delivered=not matters,
    )


def _pressed_name(button: Button | None) -> str:
    return f"[{button.label}]" if button else "[button]"


def complete(store: Store, request: Request, option: str, typed: str) -> list[completion.Choice]:
    """Choices for an option that is being typed. It only reads."""
    completer = next(
        (each.complete for each in COMMANDS[request.command].options if each.name == option), None
    )
    if completer is None or len(typed) > completion.LONGEST_CHOICE:
        return []
    cleaned = clean_line(typed) + " " * typed[-1:].isspace()
    return completion.best(completer(Context(store, request, 0), cleaned))
