"""What undo keeps of a change: only the parts of each document that differed."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from bot.store.journal import Entry

Path = tuple[str | int, ...]


class Step(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Restores one part of a document. The empty path is the whole document."""

    path: Path
    was: Any = None
    was_absent: bool = False


class Redo(Struct, frozen=True, omit_defaults=True):
    """What it takes to make an edit again, besides its changes."""

    identity: list[Any] | None = None
    """The game, creation and fight of the character that the changes were made to."""
    premises: list[Any] | None = None
    """The premise of each change. None if only the outcome is known, as for any document but a character."""
    steps: list[Step] = []
    """The steps that lead to the outcome."""
    checksum: int | None = None
    """Of the fight or sheet that those steps start from."""


class Edit(Struct, frozen=True, array_like=True):
    """One command's change to one document, and the steps that reverse it."""

    kind: str
    key: str
    owner: str
    revision: int
    """The journal row that had last changed the document."""
    steps: list[Step]
    changes: list[dict[str, Any]] = []
    """The changes that made the edit. They are made again when an earlier edit is taken back."""
    redo: Redo | None = None
    """Set while the edit is taken back."""


_EDITS = msgspec.json.Decoder(list[Edit])


def edits_of(entry: Entry) -> list[Edit]:
    return _EDITS.decode(entry.undo or "[]")


def steps_back(before: Any, after: Any) -> list[Step]:
    return list(_differences((), before, after))


def _differences(path: Path, before: Any, after: Any) -> Iterator[Step]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        yield from (Step((*path, name), was_absent=True) for name in after if name not in before)
        for name, was in before.items():
            if name in after:
                yield from _differences((*path, name), was, after[name])
            else:
                yield Step((*path, name), was)
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for place, pair in enumerate(zip(before, after, strict=True)):
            yield from _differences((*path, place), *pair)
    else:
        yield Step(path, before)


def reverted(document: Any, steps: list[Step]) -> Any:
    """Apply the steps to a plain document in place, and return it."""
    # The holder lets an empty path replace the whole document.
    holder = [document]
    for step in steps:
        *way, last = (0, *step.path)
        part: Any = holder
        for name in way:
            part = part[name]
        if step.was_absent:
            del part[last]
        else:
            part[last] = step.was
    return holder[0]
