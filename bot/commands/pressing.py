"""Finds a pressed button in the journal, and checks that it may still be pressed by this user."""

from collections.abc import Iterator

from bot.commands.context import Context
from bot.commands.request import Place
from bot.commands.secrets import buttons_of
from bot.errors import Refusal
from bot.replies.exports import record_of
from bot.replies.fight import turn_title
from bot.replies.message import Button
from bot.store.database import Store
from bot.store.journal import Entry


def token(button: Button, user: str) -> str | None:
    return {"no": None, "ever": button.token, "each": f"{button.token}/{user}"}[button.once]


def _drawn_by(ctx: Context, id_or_token: str) -> Entry | None:
    interaction = id_or_token.partition(":")[0]
    return ctx.store.journal.of_interaction(int(interaction)) if interaction.isdecimal() else None


def pressed(ctx: Context, button_id: str) -> Button:
    entry = _drawn_by(ctx, button_id)
    button = next((each for each in buttons_of(entry) if each.id == button_id), None) if entry else None
    if entry is None or button is None or entry.server != ctx.place.server:
        raise Refusal(
            "That button's record has been erased. Type the command instead; `/fight show` redraws a fight."
        )
    if button.stamp is not None:
        _check_turn(ctx, button.stamp)
    if button.fight is not None and (ctx.fight is None or ctx.fight.id != button.fight):
        raise Refusal("That button was for a fight that is over.")
    if button.users is not None and ctx.user not in button.users and not (button.or_gm and ctx.is_gm):
        raise Refusal("That button is for someone else." if button.users else "That button is for the GM.")
    # A copy of a button has the token of its original.
    original = _drawn_by(ctx, button.token) or entry
    if button.once == "ever" and (entry.undone or original.undone):
        raise Refusal("What that button belonged to has been taken back.")
    if (used := token(button, ctx.user)) and ctx.store.journal.token_is_used(used):
        raise Refusal("That button has already been used.")
    return button


def _check_turn(ctx: Context, stamp: int) -> None:
    if (fight := ctx.fight) is None:
        raise Refusal("That button was for a fight that is over.")
    if fight.stamp != stamp:
        turn = fight.current_turn
        now = f" It is now round {fight.round}, {turn_title(turn)}." if turn and turn.members else ""
        raise Refusal(f"That button was for an earlier turn.{now}")


def in_view(store: Store, place: Place, user: str) -> Iterator[Button]:
    """The buttons that this user can see here, newest first, for an interface with no messages to tap."""
    for entry in store.journal.with_buttons(place.server, place.channel):
        record = record_of(entry)
        privy = user in (record.audience or record.gms)
        for button in buttons_of(entry):
            if privy if button.kept else not button.private or entry.user == user:
                yield button
