"""Takes one edit out of a document's history, or puts it back, and makes the later ones again.

A document is thus always what its standing edits make of it, in the order in which they were first made.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine import sight
from bot.model.changes import CharacterChange, Create, Delete, from_json
from bot.model.character import Character
from bot.model.fight import Fight
from bot.store.documents import Document, as_plain, from_plain
from bot.store.edits import Edit, Redo, reverted, steps_back
from bot.text import Refusal

Edits = Sequence[tuple[int, Edit]]
"""Each with its journal row, oldest first."""
Fights = dict[int, tuple[Fight, Fight]]
"""By journal row, a fight as it was before and after."""

# The last two are for stored changes and steps that no longer fit today's shapes.
_MISFITS = (Refusal, msgspec.ValidationError, LookupError)


class Clash(Refusal):
    """The edit of this journal row can't be made on the document as it would then be."""

    def __init__(self, entry: int) -> None:
        super().__init__()
        self.entry = entry


class History(NamedTuple):
    document: Document | None
    revision: int
    edits: Edits
    """The one in question, and then all later ones."""


def without_first(history: History) -> History:
    document, (first, *later), fights = _wound_back(history.document, history.edits)
    rest = _played(document, first[1].revision, later, fights)
    _check_it_counts(history.edits, history.document, rest.document)
    return rest._replace(edits=[first, *rest.edits])


def with_first(history: History) -> History:
    first, *later = history.edits
    revision = later[0][1].revision if later else history.revision
    document, later, fights = _wound_back(history.document, later)
    restored = _played(document, revision, [first, *later], fights, restoring=first[0])
    _check_it_counts(history.edits, restored.document, history.document)
    return restored


def with_other_changes(
    history: History, instead: Callable[[int, Edit], list[dict[str, Any]]]
) -> Document | None:
    """The document as it would now be, had each row made the changes that `instead` gives for it."""
    document, edits, _ = _wound_back(history.document, history.edits)
    for entry, edit in edits:
        if not edit.changes:
            raise Clash(entry)
        try:
            _, document = _changed(document, replace(edit, changes=instead(entry, edit)))
        except _MISFITS:
            raise Clash(entry) from None
    return document


def _check_it_counts(edits: Edits, with_it: Document | None, without_it: Document | None) -> None:
    (_, first), *later = edits
    if not (later and isinstance(with_it, Character) and isinstance(without_it, Character)):
        return
    with suppress(msgspec.ValidationError):
        for change in from_json(first.changes):
            if isinstance(change, CharacterChange) and not change.still_counts(with_it, without_it):
                raise Clash(later[-1][0])


def _wound_back(
    document: Document | None, edits: Edits
) -> tuple[Document | None, list[tuple[int, Edit]], Fights]:
    """The document as it was before these edits, and the edits with what it takes to make each again."""
    undone, fights = [], {}
    for entry, edit in reversed(edits):
        before = from_plain(edit.kind, reverted(as_plain(document), edit.steps))
        undone.append((entry, _with_redo(edit, before, document)))
        if isinstance(before, Fight) and isinstance(document, Fight):
            fights[entry] = before, document
        document = before
    return document, undone[::-1], fights


def _with_redo(edit: Edit, before: Document | None, after: Document | None) -> Edit:
    """Its changes are trusted only if they still give what they gave, so new rules never rewrite history."""
    if edit.changes:
        with suppress(*_MISFITS):
            premises, result = _changed(before, edit)
            if result == after:
                return replace(edit, redo=Redo(_identity(before, edit), premises))
    return replace(edit, changes=[], redo=Redo(steps=steps_back(as_plain(after), as_plain(before))))


def _played(
    document: Document | None, revision: int, edits: Edits, fights: Fights, restoring: int = 0
) -> History:
    played = []
    for entry, edit in edits:
        try:
            if entry in fights and isinstance(document, Fight):
                after: Document | None = sight.with_hidden_change(document, *fights[entry])
            else:
                after = _made_again(document, edit, in_place=entry == restoring and revision == edit.revision)
        except _MISFITS:
            raise Clash(entry) from None
        steps = steps_back(as_plain(document), as_plain(after))
        played.append((entry, replace(edit, revision=revision, steps=steps, redo=None)))
        document, revision = after, entry
    return History(document, revision, played)


def _made_again(document: Document | None, edit: Edit, *, in_place: bool) -> Document | None:
    """An edit that is known only by its outcome can only be put back `in_place`, with nothing new under it."""
    redo = edit.redo
    if redo is None:
        raise Refusal
    if redo.premises is not None:
        if _identity(document, edit) != redo.identity:
            raise Refusal
        premises, after = _changed(document, edit)
        if premises != redo.premises:
            raise Refusal
        return after
    if not in_place:
        raise Refusal
    _, changed = _changed(document, edit)
    return from_plain(edit.kind, reverted(as_plain(changed), redo.steps))


def _identity(document: Document | None, edit: Edit) -> list[Any] | None:
    """A change fits only the character that it was made to, in the same fight. A creation needs neither."""
    if isinstance(document, Character) and not isinstance(from_json(edit.changes[:1])[0], Create):
        return [document.game, document.made, document.fight]
    return None


def _changed(document: Any, edit: Edit) -> tuple[list[Any], Document | None]:
    """The premise of each of the edit's changes, and what they make of the document."""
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
