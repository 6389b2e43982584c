"""Finds a pressed button in the journal, and checks it against the present fight and rights."""

from collections.abc import Iterator
from typing import Any

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.replies.messages import Spent
from bot.engine.request import Place
from bot.store.buttons import UNDO, Button, Call, Field, buttons_of
from bot.store.database import Store
from bot.store.journal import Entry
from bot.store.records import record_of
from bot.text import Refusal, Text, word
from bot.text.markup import clean

_LARGEST_SQL_INTEGER = 2**63 - 1


def token(button: Button, user: str) -> str | None:
    return {"no": None, "ever": button.token, "each": f"{button.token}/{user}"}[button.once]


def drawn_by(ctx: Context, id_or_token: str) -> Entry | None:
    """The row of the command that drew a button. The id comes from outside, so it may be anything."""
    interaction = id_or_token.partition(":")[0]
    if not interaction.isdecimal() or int(interaction) > _LARGEST_SQL_INTEGER:
        return None
    return ctx.store.journal.of_interaction(int(interaction))


def pressed(ctx: Context, button_id: str) -> Button:
    entry = drawn_by(ctx, button_id)
    button = next((each for each in buttons_of(entry) if each.id == button_id), None) if entry else None
    if entry is None or button is None:
        raise Refusal(Text("press.erased"))
    _check_fight(ctx, button)
    as_gm = button.or_gm and ctx.is_gm and permissions.inherits(ctx, entry.id)
    if button.users is not None and ctx.user not in button.users and not as_gm:
        raise Refusal(Text("press.someone-elses" if button.users else "press.gms"))
    # A copy of a button has the token of its original.
    original = drawn_by(ctx, button.token) or entry
    if button.once == "ever" and (entry.undone or original.undone):
        raise Refusal(Text("press.undone"))
    if (used := token(button, ctx.user)) and ctx.store.journal.token_is_used(used):
        raise Refusal(Text("press.used"))
    return button


def is_unspent(ctx: Context, token: str) -> bool:
    """Nothing that stands has used the button, and whatever drew it still stands."""
    entry = drawn_by(ctx, token)
    return not (ctx.store.journal.token_is_used(token) or (entry and entry.undone))


def spent(ctx: Context, *, went_through: bool) -> Spent:
    """Which buttons beside the pressed one can no longer be used by anybody. A board is redrawn instead."""
    entry = drawn_by(ctx, ctx.request.button or "")
    buttons = buttons_of(entry) if entry else []
    this = next((each for each in buttons if each.id == ctx.request.button), None)
    if entry is None or this is None or this.board:
        return Spent()
    # This command's own row isn't in the journal yet.
    just_used = this.token if went_through and this.once == "ever" else None
    is_undone = entry.undone or (went_through and this.call.command == UNDO)

    def is_over(button: Button) -> bool:
        if not _is_of_this_turn(ctx, button):
            return True
        if button.once != "ever":
            return False
        return is_undone or button.token == just_used or ctx.store.journal.token_is_used(button.token)

    gone = {each.id for each in buttons if is_over(each)}
    note = ""
    if went_through and (key := ctx.app.actions[this.call.command].leaves_note):
        gone.add(this.id)
        note = word(Text(key, name=ctx.person.name), ctx.language if this.private else ctx.channel_language)
    left = (each for each in buttons if each.id not in gone and not each.kept)
    return Spent(frozenset(gone), note, any(each.once == "ever" and each.style == "primary" for each in left))


def _is_of_this_turn(ctx: Context, button: Button) -> bool:
    if button.fight is None and button.stamp is None:
        return True
    fight = ctx.fight
    return fight is not None and button.fight in (None, fight.id) and button.stamp in (None, fight.stamp)


def _check_fight(ctx: Context, button: Button) -> None:
    if _is_of_this_turn(ctx, button):
        return
    if (fight := ctx.fight) is None or button.fight not in (None, fight.id):
        raise Refusal(Text("press.fight-over"))
    turn = fight.up_now
    now = Text("press.now", round=fight.round, turn=turn.title) if turn else None
    raise Refusal(Text("press.earlier-turn"), now)


def filled_in(ctx: Context, button: Button) -> Call:
    """The button's action, with what was picked from its menu or written in its form."""
    arguments: dict[str, Any] = dict(button.call.arguments)
    if picked := [entry.value for place, entry in enumerate(button.entries) if place in ctx.request.picks]:
        arguments[button.fills] = picked if button.many else picked[0]
    has_file = False
    if button.form and button.form.file and ctx.request.upload is not None:
        has_file = True
        arguments[button.form.file] = ctx.request.upload
    for field in button.form.fields if button.form else ():
        argument, _, entry = field.argument.partition(".")
        if (answer := _answer(field, (ctx.request.answers or {}).get(field.argument, ""))) is None:
            if field.required and not has_file:
                raise Refusal(Text("press.left-blank", field=field.label, button=button.label))
        elif entry:
            arguments[argument] = arguments.get(argument, {}) | {entry: " ".join(str(answer).split())}
        else:
            arguments[argument] = answer
    return Call(button.call.command, arguments)


def _answer(field: Field, given: str) -> object:
    """None if it was left blank."""
    if not field.entries:
        return clean(given).strip() or None
    picked = [entry.value for place, entry in enumerate(field.entries) if str(place) in given.split(",")]
    return (picked if field.many else picked[0]) if picked else None


def in_view(store: Store, place: Place, user: str) -> Iterator[Button]:
    """The buttons that this user can see here, newest first, for an interface with no messages to tap."""
    for entry in store.journal.with_buttons(place.server, place.channel):
        record = record_of(entry)
        privy = user in (record.audience or record.gms)
        for button in buttons_of(entry):
            if privy if button.kept else not button.private or entry.user == user:
                yield button
