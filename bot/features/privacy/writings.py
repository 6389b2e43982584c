"""What a user wrote that may have been copied into others' documents, and into the edits that undo keeps."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from bot.model.changes import CharacterChange
from bot.model.character import Character
from bot.store.database import Store
from bot.store.documents import as_plain
from bot.store.edits import Edit

_FIELDS = ("notes", "portrait")


class Writings(NamedTuple):
    names: set[str]
    """Of their characters, past and present."""
    texts: set[str]
    """The notes and portraits of those, and of the NPCs that they made."""

    def are_in(self, text: str) -> bool:
        """Someone else may have added to a note."""
        return bool(text) and text.startswith(tuple(self.texts))

    def in_edits(self) -> Iterator[tuple[str, ...]]:
        """Each way for an edit to hold one of the texts."""
        for text in self.texts:
            yield from ((f'"{field}"', msgspec.json.encode(text).decode()[:-1]) for field in _FIELDS)


class EraseWritings(CharacterChange[Character], frozen=True, tag="erase-writings"):
    notes: bool
    portrait: bool

    def apply(self, who: Character) -> Character:
        return replace(
            who, notes="" if self.notes else who.notes, portrait="" if self.portrait else who.portrait
        )


def writings_of(store: Store, server: str, user: str) -> Writings:
    sheets = [as_plain(who) for who in store.documents(server).owned(Character, user)]
    for edits in store.upkeep.edits_by(user, server):
        sheets += (sheet for edit in edits for sheet in _own_sheets(edit, user))
    return Writings(
        {sheet["name"] for sheet in sheets if sheet.get("owner") == user},
        {sheet[field] for sheet in sheets for field in _FIELDS if sheet.get(field)},
    )


def _own_sheets(edit: Edit, user: str) -> Iterator[dict[str, Any]]:
    """Whoever an edit made, and as much as it keeps of one of the user's own characters."""
    if edit.kind != "character":
        return
    yield from (change["character"] for change in edit.changes if change["change"] == "create")
    for step in edit.steps if edit.owner == user else ():
        if not step.path and step.was:
            yield step.was
        elif len(step.path) == 1 and step.path[0] in _FIELDS:
            yield {str(step.path[0]): step.was}
