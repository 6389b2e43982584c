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
    """The names of the user's characters, past and present."""
    labels: set[str]
    """Those names with the user's own added, as they stand beside a namesake."""
    texts: set[str]
    """The notes and portraits of those characters, and of the NPCs that the user made."""

    def include(self, text: str) -> bool:
        """Whether `text` starts with one of the user's texts. Someone else may have added to a note."""
        return bool(text) and text.startswith(tuple(self.texts))

    def edit_patterns(self) -> Iterator[tuple[str, ...]]:
        """Yield the pairs of JSON fragments by which a stored edit is known to hold one of the texts."""
        for text in self.texts:
            # Without its closing quote, the text also matches a longer one.
            start = msgspec.json.encode(text).decode().removesuffix('"')
            for field in _FIELDS:
                yield f'"{field}"', start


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
        for edit in edits:
            sheets += _own_sheets(edit, user)
    theirs = [sheet for sheet in sheets if sheet.get("owner") == user]
    names = {sheet["name"] for sheet in theirs}
    user_names = {sheet["owner_name"] for sheet in theirs if "owner_name" in sheet}
    labels = {f"{name} ({user_name})" for name in names for user_name in user_names}
    texts = {sheet[field] for sheet in sheets for field in _FIELDS if sheet.get(field)}
    return Writings(names, labels, texts)


def _own_sheets(edit: Edit, user: str) -> Iterator[dict[str, Any]]:
    """Yield the sheets that an edit created, and the old parts that it keeps of the user's own sheet."""
    if edit.kind != "character":
        return
    yield from (change["character"] for change in edit.changes if change["change"] == "create")
    if edit.owner != user:
        return
    for step in edit.steps:
        if not step.path and step.was:
            yield step.was
        elif step.path == ("name",):
            yield {"owner": user, "name": step.was}
        elif len(step.path) == 1 and step.path[0] in _FIELDS:
            yield {str(step.path[0]): step.was}
