"""A board's buttons are kept in the journal row of whoever last redrew it, and have to outlive that user."""

from msgspec.structs import replace

from bot.store.buttons import Button, buttons_of
from bot.store.journal import Archive


def still_needed(archive: Archive, user: str) -> dict[int, list[Button]]:
    """By row: those of the user's latest drawing of each board."""
    found: dict[int, list[Button]] = {}
    seen: set[tuple[str, str]] = set()
    for entry in archive.entries_by(user):
        shown = [each for each in buttons_of(entry) if each.board and user not in (each.users or ())]
        boards = {(entry.channel, each.board) for each in shown}
        if boards - seen:
            seen |= boards
            found[entry.id] = [_unfilled(each) for each in shown]
    return found


def _unfilled(button: Button) -> Button:
    """A form may suggest a character by name."""
    if button.form is None:
        return button
    fields = tuple(replace(field, value="") for field in button.form.fields)
    return replace(button, form=replace(button.form, fields=fields))
