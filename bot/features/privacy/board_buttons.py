"""A board's buttons are kept in the journal row of whoever last redrew it, and have to outlive that user."""

from msgspec.structs import replace

from bot.store.buttons import Button, buttons_of
from bot.store.journal import Archive

_ONE_TO_A_BOARD = ("gm view", "answer request")
_ON_BOARDS = (*_ONE_TO_A_BOARD, "fight next", "fight join", "answer for", "decline request", "view", "reveal")


def still_needed(archive: Archive, user: str) -> dict[int, list[Button]]:
    """By row: those of the user's latest drawing of each board."""
    found: dict[int, list[Button]] = {}
    seen: set[tuple[str, object]] = set()
    for entry in archive.entries_by(user):
        public = (each for each in buttons_of(entry) if not (each.kept or each.private))
        shown = [each for each in public if user not in (each.users or ())]
        boards = {
            (entry.channel, each.call.arguments.get("request"))
            for each in shown
            if each.call.command in _ONE_TO_A_BOARD
        }
        if boards - seen:
            seen |= boards
            found[entry.id] = [_unfilled(each) for each in shown if each.call.command in _ON_BOARDS]
    return found


def _unfilled(button: Button) -> Button:
    """A form may suggest a character by name."""
    if button.form is None:
        return button
    fields = tuple(replace(field, value="") for field in button.form.fields)
    return replace(button, form=replace(button.form, fields=fields))
