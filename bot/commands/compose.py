"""Turns a handler's draft into what each reader gets: the caller, the channel and the journal."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.commands import boards, secrets
from bot.commands.context import Context
from bot.markup import bold
from bot.replies.message import Board, Button, Message, Record, Reply, Tone, within_button_limit

# Any other button that is drawn during a fight ends with it.
_OUTLIVE_A_FIGHT = {
    "again",
    "apply",  # It checks for itself, since a fight that has begun matters too.
    "confirm lesson",
    "confirm level",
    "erase",
    "export log",
    "fill",
}
_MOST_NOTES = 4


class Composed(NamedTuple):
    reply: Reply
    record: Record
    buttons: list[Button]
    """The new ones, which the journal has to remember."""


def compose(ctx: Context, *, ok: bool, undoable: bool) -> Composed:
    draft = ctx.draft
    own_buttons = list(draft.buttons)
    if ctx.running[0] != "view":
        _tie_to_fight(ctx, [*own_buttons, *(button for notice in draft.notices for button in notice.buttons)])
    if undoable:
        own_buttons.append(Button("Undo", "undo reply", {"interaction": ctx.request.id}))
    whole = Message(
        draft.lines, draft.tone, False, own_buttons, " · ".join(draft.notes[:_MOST_NOTES]), draft.pings
    )
    redrawn = boards.redrawn(ctx)
    if draft.private or not (draft.lines or draft.board or draft.secret_for):
        reply, record = _private(ctx, whole)
    elif draft.secret_for is not None:
        reply, record = _secret(ctx, whole, draft.secret_for)
    else:
        reply, record = _public(
            ctx, whole, next((board for board in redrawn if board.key == draft.board), None)
        )
    reply.ok, reply.opens, reply.later = ok, draft.opens, draft.later
    reply.notices += [_as_home(notice, notice.board) for notice in draft.notices]
    homes = {message.board.key for message in (reply.message, *reply.notices) if message.board}
    reply.boards = [board for board in redrawn if board.key not in homes]
    if draft.secret_for is None or ctx.user in draft.secret_for:
        reply.dice, reply.result = ctx.dice.faces, draft.result
    for message in (reply.message, *reply.notices):
        message.pings = _who_have_played(ctx, message.pings)
    fresh = _with_ids(ctx, own_buttons, reply)
    reply.message, *reply.notices = (
        part for message in (reply.message, *reply.notices) for part in _spread(message)
    )
    return Composed(reply, replace(record, as_gm=undoable and ctx.is_gm), fresh)


def _tie_to_fight(ctx: Context, buttons: list[Button]) -> None:
    for button in buttons:
        if button.fight is None and button.command not in _OUTLIVE_A_FIGHT and (fight := ctx.fight):
            button.fight = fight.id


def _who_have_played(ctx: Context, users: tuple[str, ...]) -> tuple[str, ...]:
    """Nobody can have a stranger pinged."""
    has_acted = ctx.store.journal.has_acted
    return tuple(
        user for user in users if user == ctx.user or has_acted(ctx.place.server, ctx.channels, user)
    )


def _spread(message: Message) -> list[Message]:
    """[Undo] and [View] stay with the text that they are about."""
    if len(parts := within_button_limit(message)) == 1:
        return parts
    buttons = sorted(message.buttons, key=lambda button: button.label not in ("Undo", "View"))
    return within_button_limit(replace(message, buttons=buttons))


def _details_record(ctx: Context, lines: list[str]) -> Record:
    details = ctx.draft.details
    return Record(lines, ctx.draft.tone, details=details, gms=tuple(ctx.gms) if details else ())


def _callers_details(ctx: Context) -> list[str]:
    return ctx.draft.details if ctx.draft.details and ctx.is_gm else []


def _private(ctx: Context, whole: Message) -> tuple[Reply, Record]:
    lines = whole.lines + _callers_details(ctx)
    record = replace(_details_record(ctx, whole.lines), private=ctx.draft.private)
    buttons = [button for button in whole.buttons if ctx.is_gm or not button.kept]
    return Reply(replace(whole, lines=lines or ["Done."], private=True, buttons=buttons, pings=())), record


def _secret(ctx: Context, whole: Message, audience: tuple[str, ...]) -> tuple[Reply, Record]:
    for button in whole.buttons:
        button.kept = True
    stub = [bold(f"{ctx.person.name} makes a secret roll")]
    this = [ctx.request.id]
    if ctx.user in audience:
        answer = replace(whole, lines=whole.lines + _callers_details(ctx), private=True)
    else:
        answer = Message(
            [bold("Your roll has gone to the GM"), "It is blind, so only they can see it."], private=True
        )
    notice = Message(stub, buttons=[secrets.view_button(this), secrets.reveal_button(this)])
    record = replace(_details_record(ctx, stub), secret=whole.lines, audience=audience)
    return Reply(answer, notices=[] if ctx.draft.quiet else [notice]), record


def _public(ctx: Context, whole: Message, board: Board | None) -> tuple[Reply, Record]:
    draft = ctx.draft
    record = replace(
        _details_record(ctx, whole.lines), played=tuple(sorted(draft.played)), discreet=draft.discreet
    )
    kept = [button for button in whole.buttons if button.kept]
    shown = _as_home(replace(whole, buttons=[button for button in whole.buttons if not button.kept]), board)
    if draft.details and ctx.gms:
        shown.buttons.append(secrets.view_button([ctx.request.id]))
    # A button has no typed options to give away.
    if draft.discreet and ctx.request.button is None:
        answer = Message(
            _callers_details(ctx) or ["Posted, without what you typed."], Tone.NEUTRAL, True, kept
        )
        return Reply(answer, notices=[shown]), record
    shown.private = draft.quiet
    return Reply(shown, aside=_callers_details(ctx)), record


def _as_home(message: Message, board: Board | None) -> Message:
    if board is None:
        return message
    return replace(
        message,
        lines=message.lines + board.message.lines,
        buttons=board.message.buttons + message.buttons,
        board=board,
    )


def _every_message(reply: Reply) -> list[Message]:
    return [reply.message, *reply.notices, *(board.message for board in reply.boards)]


def _with_ids(ctx: Context, own: list[Button], reply: Reply) -> list[Button]:
    """Give each new button its id. Those kept back come last, so that no id tells how many there are."""
    in_public = [
        button for message in _every_message(reply) if not message.private for button in message.buttons
    ]
    fresh: list[Button] = []
    drawn = [button for message in _every_message(reply) for button in message.buttons]
    for button in sorted([*drawn, *own, *filter(None, [reply.opens])], key=lambda button: button.kept):
        if not button.id:
            button.private = not any(button is each for each in in_public)
            button.id = f"{ctx.request.id}:{len(fresh)}"
            if button.once != "no" and ":" not in button.token:
                button.token = f"{ctx.request.id}:{button.token}" if button.token else button.id
            fresh.append(button)
    return fresh
