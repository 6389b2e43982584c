"""Takes one edit out of a document's history, or puts it back, and makes the later ones again.

A document is thus always what its standing edits make of it, in the order in which they were first made.
"""

import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine import sight
from bot.model.changes import CharacterChange, Create, Delete, from_json
from bot.model.character import Character
from bot.model.fight import Fight
from bot.store.documents import Document, as_plain, from_plain, steps_between
from bot.store.edits import Edit, Redo, reverted
from bot.text import Refusal

Edits = Sequence[tuple[int, Edit]]
"""Pairs of a journal row and its edit, oldest first."""
Fights = dict[int, tuple[Fight, Fight]]
"""By journal row, a fight as it was before and after."""

# The last two are for stored changes and steps that no longer fit today's shapes.
_REPLAY_ERRORS = (Refusal, msgspec.ValidationError, LookupError)


class Clash(Refusal):
    """Raised when the edit of a journal row can't be replayed on the rewritten document."""

    def __init__(self, row: int) -> None:
        super().__init__()
        self.row = row


class History(NamedTuple):
    document: Document | None
    revision: int
    edits: Edits
    """The edit to take out or put back, and then all later ones."""


def without_first(history: History) -> History:
    """Return the history with its first edit taken back."""
    document, edits, fights = _rewind(history.document, history.edits)
    (first_row, first_edit), *later = edits
    rest = _replay(document, first_edit.revision, later, fights)
    _check_first_still_counts(history.edits, history.document, rest.document)
    return rest._replace(edits=[(first_row, first_edit), *rest.edits])


def with_first(history: History) -> History:
    """Return the history with its first edit, which was taken back, restored."""
    (first_row, first_edit), *later = history.edits
    revision = history.revision
    if later:
        _, next_edit = later[0]
        revision = next_edit.revision
    document, later, fights = _rewind(history.document, later)
    restored = _replay(document, revision, [(first_row, first_edit), *later], fights, restoring=first_row)
    _check_first_still_counts(history.edits, restored.document, history.document)
    return restored


def with_other_changes(
    history: History, instead: Callable[[int, Edit], list[dict[str, Any]]]
) -> Document | None:
    """The document as it would now be, had each row made the changes that `instead` gives for it."""
    document, edits, _ = _rewind(history.document, history.edits)
    for row, edit in edits:
        if not edit.changes:
            raise Clash(row)
        try:
            _, document = _apply_changes(document, replace(edit, changes=instead(row, edit)))
        except _REPLAY_ERRORS:
            raise Clash(row) from None
    return document


def _check_first_still_counts(edits: Edits, with_it: Document | None, without_it: Document | None) -> None:
    """Raise Clash unless each change of the first edit keeps its full effect under the later edits."""
    (_, first), *later = edits
    if not (later and isinstance(with_it, Character) and isinstance(without_it, Character)):
        return
    with suppress(msgspec.ValidationError):
        for change in from_json(first.changes):
            if isinstance(change, CharacterChange) and not change.still_counts(with_it, without_it):
                latest_row, _ = later[-1]
                raise Clash(latest_row)


def _rewind(
    document: Document | None, edits: Edits
) -> tuple[Document | None, list[tuple[int, Edit]], Fights]:
    """Return the document before these edits, the edits ready to replay, and each state of a fight."""
    undone = []
    fights: Fights = {}
    for row, edit in reversed(edits):
        before = from_plain(edit.kind, reverted(as_plain(document), edit.steps))
        undone.append((row, _with_redo(edit, before, document)))
        if isinstance(before, Fight) and isinstance(document, Fight):
            fights[row] = before, document
        document = before
    return document, undone[::-1], fights


def _with_redo(edit: Edit, before: Document | None, after: Document | None) -> Edit:
    """Return the edit with what is needed to replay it.

    Its changes are replayed only if they still give the same result, so new rules never rewrite history.
    Otherwise the edit keeps just its outcome.
    """
    if edit.changes:
        with suppress(*_REPLAY_ERRORS):
            premises, result = _apply_changes(before, edit)
            if result == after:
                return replace(edit, redo=Redo(_identity(before, edit), premises))
    return replace(
        edit, changes=[], redo=Redo(steps=steps_between(after, before), checksum=_checksum(before))
    )


def _replay(
    document: Document | None, revision: int, edits: Edits, fights: Fights, restoring: int = 0
) -> History:
    played = []
    for row, edit in edits:
        try:
            if row in fights and isinstance(document, Fight):
                after: Document | None = sight.with_hidden_change(document, *fights[row])
            else:
                in_place = row == restoring and revision == edit.revision
                after = _replay_edit(document, edit, in_place=in_place)
        except _REPLAY_ERRORS:
            raise Clash(row) from None
        steps = steps_between(document, after)
        played.append((row, replace(edit, revision=revision, steps=steps, redo=None)))
        document, revision = after, row
    return History(document, revision, played)


def _replay_edit(document: Document | None, edit: Edit, *, in_place: bool) -> Document | None:
    """Return the document with the edit made again, or raise Refusal if the edit no longer fits.

    An edit that keeps just its outcome fits only `in_place`: on the very revision that it was first made on.
    """
    redo = edit.redo
    if redo is None:
        raise Refusal
    if redo.premises is not None:
        if _identity(document, edit) != redo.identity:
            raise Refusal
        premises, after = _apply_changes(document, edit)
        if premises != redo.premises:
            raise Refusal
        return after
    if not in_place or redo.checksum not in (None, _checksum(document)):
        raise Refusal
    _, changed = _apply_changes(document, edit)
    return from_plain(edit.kind, reverted(as_plain(changed), redo.steps))


def _checksum(document: Document | None) -> int | None:
    """Sum up a fight or a sheet, which can change within one revision when an earlier edit is taken out."""
    if not isinstance(document, Fight | Character):
        return None
    return zlib.crc32(msgspec.json.encode(as_plain(document), order="sorted"))


def _identity(document: Document | None, edit: Edit) -> list[Any] | None:
    """Return what must match for the edit to fit: the same character, in the same fight."""
    if not isinstance(document, Character):
        return None
    [first_change] = from_json(edit.changes[:1])
    if isinstance(first_change, Create):
        return None
    return [document.game, document.made, document.fight]


def _apply_changes(document: Any, edit: Edit) -> tuple[list[Any], Document | None]:
    """Return the premise of each of the edit's changes, and the document after them all."""
    premises = []
    for change in from_json(edit.changes):
        if isinstance(change, Create):
            document = change.apply(document)
        elif document and isinstance(change, CharacterChange | Delete):
            premises.append(as_plain(change.premise(document)))
            document = change.made_on(document)
        else:
            raise Refusal
    return premises, document
