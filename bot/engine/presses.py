"""Finds a pressed button in the journal, and checks it against the present fight and rights."""

from collections.abc import Iterator
from typing import Any

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.replies.messages import Spent
from bot.engine.request import Place
from bot.store.buttons import REDO, UNDO, Button, Call, Field, Form, buttons_of
from bot.store.database import Store
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.text import Phrase, Refusal, Text, word
from bot.text.markup import clean

_LARGEST_SQL_INTEGER = 2**63 - 1


def token(button: Button, user: str) -> str | None:
    """Return the token that this user's press uses up, or None if the button can be pressed again."""
    if button.once == "no":
        return None
    return button.token if button.once == "ever" else f"{button.token}/{user}"


def entry_of_button(ctx: Context, id_or_token: str) -> Entry | None:
    """Return the journal row of the command that drew a button. The id is untrusted, and may be anything."""
    interaction = id_or_token.partition(":")[0]
    if not interaction.isdecimal() or int(interaction) > _LARGEST_SQL_INTEGER:
        return None
    return ctx.store.journal.of_interaction(int(interaction))


def find_button(ctx: Context, button_id: str) -> Button:
    """Return the stored button with this id, or refuse if the caller can't press it now."""
    entry = entry_of_button(ctx, button_id)
    buttons = buttons_of(entry) if entry else []
    button = next((each for each in buttons if each.id == button_id), None)
    if entry is None or button is None:
        raise Refusal(Text("press.erased"))
    _check_fight(ctx, button)
    as_gm = button.or_gm and ctx.is_gm and permissions.inherits(ctx, entry.id)
    if button.users is not None and ctx.user not in button.users and not as_gm:
        raise Refusal(Text("press.someone-elses" if button.users else "press.gms"))
    # Otherwise anyone could open a GM's box, and be refused only after filling it in.
    if button.form and ctx.gms and ctx.app.actions[button.call.command].gm:
        permissions.require_gm(ctx)
    # A copy of a button has the token of its original.
    original = entry_of_button(ctx, button.token) or entry
    if button.once == "ever" and (entry.undone or original.undone):
        raise Refusal(Text("press.undone"))
    used = token(button, ctx.user)
    if used and ctx.store.journal.token_is_used(used):
        raise Refusal(Text("press.used"))
    return button


def is_unspent(ctx: Context, token: str) -> bool:
    """Whether a button can still be used: it has no press in force, and its command hasn't been undone."""
    entry = entry_of_button(ctx, token)
    return not (ctx.store.journal.token_is_used(token) or (entry and entry.undone))


def spent(ctx: Context, *, went_through: bool) -> Spent:
    """Return the buttons on the pressed card that nobody can use any more. A board is redrawn instead."""
    entry = entry_of_button(ctx, ctx.request.button or "")
    buttons = buttons_of(entry) if entry else []
    pressed = next((each for each in buttons if each.id == ctx.request.button), None)
    if entry is None or pressed is None or pressed.board:
        return Spent()
    # This command's own row isn't in the journal yet.
    just_used = pressed.token if went_through and pressed.once == "ever" else None
    is_undone = entry.undone or (went_through and pressed.call.command == UNDO)

    def is_over(button: Button) -> bool:
        if not _is_of_this_turn(ctx, button):
            return True
        if button.once != "ever":
            return False
        return is_undone or button.token == just_used or ctx.store.journal.token_is_used(button.token)

    gone = {each.id for each in buttons if is_over(each)}
    note = ""
    note_key = ctx.app.actions[pressed.call.command].leaves_note if went_through else ""
    if note_key:
        gone.add(pressed.id)
        language = ctx.language if pressed.private else ctx.channel_language
        note = word(Text(note_key, name=ctx.person.name), language)
    left = (each for each in buttons if each.id not in gone and not each.kept)
    still_waits = any(each.once == "ever" and each.style == "primary" for each in left)

    def reversed_by(command: str) -> int | None:
        is_done = went_through and pressed.call.command == command
        return pressed.call.arguments["interaction"] if is_done else None

    of_play = frozenset(each.id for each in buttons if each.board or each.stamp is not None)
    return Spent(
        frozenset(gone), note, still_waits, undid=reversed_by(UNDO), redid=reversed_by(REDO), of_play=of_play
    )


def _is_of_this_turn(ctx: Context, button: Button) -> bool:
    """Whether the fight and the turn that a button is tied to, if any, are still going on."""
    if button.fight is None and button.stamp is None:
        return True
    fight = ctx.fight
    return fight is not None and button.fight in (None, fight.id) and button.stamp in (None, fight.stamp)


def _check_fight(ctx: Context, button: Button) -> None:
    if _is_of_this_turn(ctx, button):
        return
    fight = ctx.fight
    if fight is None or button.fight not in (None, fight.id):
        raise Refusal(Text("press.fight-over"))
    turn = fight.up_now
    now = Text("press.now", round=fight.round, turn=turn.title) if turn else None
    raise Refusal(Text("press.earlier-turn"), now)


def filled_in(ctx: Context, button: Button) -> Call:
    """Return the button's action, with what was picked from its menu or written in its form."""
    arguments: dict[str, Any] = dict(button.call.arguments)
    picked = [entry.value for index, entry in enumerate(button.entries) if index in ctx.request.picks]
    if picked:
        arguments[button.fills] = picked if button.many else picked[0]
    if button.form is not None:
        _add_answers(ctx, button.form, button.label, arguments)
    return Call(button.call.command, arguments)


def _add_answers(ctx: Context, form: Form, label: Phrase, arguments: dict[str, Any]) -> None:
    """Put a form's answers and any file among the arguments. `label` is that of the form's button."""
    has_file = bool(form.file) and ctx.request.upload is not None
    if has_file:
        arguments[form.file] = ctx.request.upload
    answers = ctx.request.answers or {}
    for field in form.fields:
        # A field called `typed.age` fills the key `age` of the argument `typed`.
        argument, _, key = field.argument.partition(".")
        answer = _answer(field, answers.get(field.argument, ""))
        if answer is None:
            if field.required and not has_file:
                raise Refusal(Text("press.left-blank", field=field.label, button=label))
        elif key:
            arguments[argument] = arguments.get(argument, {}) | {key: " ".join(str(answer).split())}
        else:
            arguments[argument] = answer


def _answer(field: Field, given: str) -> object:
    """Return a field's text or picked values, or None if it was left blank."""
    if not field.entries:
        return clean(given).strip() or None
    picked = [entry.value for place, entry in enumerate(field.entries) if str(place) in given.split(",")]
    if not picked:
        return None
    return picked if field.many else picked[0]


def in_view(store: Store, place: Place, user: str) -> Iterator[Button]:
    """Yield the buttons that a user can see here, newest first. The terminal has no messages to tap."""
    for entry in store.journal.with_buttons(place.server, place.channel):
        record = record_of(entry)
        knows_secret = user in (record.audience or record.gms)
        for button in buttons_of(entry):
            was_shown = not button.private or entry.user == user
            is_visible = knows_secret if button.kept else was_shown
            if is_visible:
                yield button
