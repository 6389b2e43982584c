"""Takes one edit out of a document's history, or puts it back, and makes the later ones again.

A document is thus always what its standing edits make of it, in the order in which they were first made.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from bot.engine.games.game import Game
from bot.model import changes
from bot.model.character import Character
from bot.store.documents import Document, as_plain, from_plain
from bot.store.edits import Edit, Patch, reverted, steps_back
from bot.text import Refusal

Games = Mapping[str, Game[Any]]


class Clash(Refusal):
    """The edit of this journal row can't be made on the document as it would then be."""

    def __init__(self, entry: int) -> None:
        super().__init__()
        self.entry = entry


class History(NamedTuple):
    document: Document | None
    revision: int
    edits: Sequence[tuple[int, Edit]]
    """By journal row: the one in question, and then all later ones."""


def without_first(history: History, games: Games) -> History:
    *_, document = states = _states_newest_first(history.document, history.edits)
    (entry, first), *later = _patched(history.edits, states, games)
    rest = _played(document, first.revision, later, games)
    return rest._replace(edits=[(entry, first), *rest.edits])


def with_first(history: History, games: Games) -> History:
    first, *later = history.edits
    *_, document = states = _states_newest_first(history.document, later)
    revision = later[0][1].revision if later else history.revision
    if first[1].kind != "character" and revision != first[1].revision:
        raise Clash(first[0])
    return _played(document, revision, [first, *_patched(later, states, games)], games)


def _states_newest_first(
    document: Document | None, edits: Sequence[tuple[int, Edit]]
) -> list[Document | None]:
    states = [document]
    for _, edit in reversed(edits):
        states.append(from_plain(edit.kind, reverted(as_plain(states[-1]), edit.steps)))
    return states


def _patched(
    edits: Sequence[tuple[int, Edit]], newest_first: list[Document | None], games: Games
) -> Iterator[tuple[int, Edit]]:
    """Each with whatever it did beyond its `changes`."""
    states = newest_first[::-1]
    for (entry, edit), before, after in zip(edits, states, states[1:], strict=False):
        try:
            explained = _changed(before, edit, games)
        except Refusal:
            explained, edit = before, replace(edit, changes=[])  # noqa: PLW2901
        yield entry, replace(edit, patch=_patch(as_plain(explained), as_plain(after)))


def _patch(was: Any, now: Any) -> Patch:
    if was is None or now is None:
        return Patch(was, now)
    fields = {name for name in was | now if was.get(name) != now.get(name)}
    # Going in or out of a fight ties effects to its turns, or frees them.
    fields |= {"made", "fight", "effects"} if "fight" in fields else {"made", "fight"}
    return Patch(
        {name: was.get(name) for name in sorted(fields)}, {name: now.get(name) for name in sorted(fields)}
    )


def _played(
    document: Document | None, revision: int, edits: Sequence[tuple[int, Edit]], games: Games
) -> History:
    played = []
    for entry, edit in edits:
        try:
            after = from_plain(edit.kind, _applied(edit.patch, as_plain(_changed(document, edit, games))))
        except (Refusal, msgspec.ValidationError):
            raise Clash(entry) from None
        steps = steps_back(as_plain(document), as_plain(after))
        played.append((entry, replace(edit, revision=revision, steps=steps, patch=None)))
        document, revision = after, entry
    return History(document, revision, played)


def _changed(document: Document | None, edit: Edit, games: Games) -> Document | None:
    """What a change took from its fight, such as the turn on which an effect ends, is left to the patch."""
    if isinstance(document, Character):
        for change in changes.from_json(edit.changes):
            if isinstance(change, changes.Vanish) or (
                isinstance(change, changes.Delete) and not change.copied
            ):
                return None
            if isinstance(change, changes.CharacterChange):
                document = change.apply(document)
            elif isinstance(change, changes.Retype):
                reading = games[document.game].sheets.reader(document).read(change.text)
                if reading.refusal:
                    raise reading.refusal
                document = reading.character
    return document


def _applied(patch: Patch | None, ours: Any) -> Any:
    if patch is None:
        raise Refusal
    was, now = patch.was, patch.now
    if None in (was, now, ours):
        if ours != was:
            raise Refusal
        return now
    if any(ours.get(name) != was[name] for name in ("made", "fight")):
        raise Refusal
    if was["fight"] != now["fight"] and ours.get("effects") != was["effects"]:
        raise Refusal
    if "last_attack" in now:
        # Only the latest counts, whatever it replaced.
        was = was | {"last_attack": ours.get("last_attack")}
    return _merged(was, now, ours)


def _merged(was: Any, now: Any, ours: Any) -> Any:
    """Ours, with the parts that went from `was` to `now`. It may not differ in any of those itself."""
    if was == now:
        return ours
    if was == ours:
        return now
    parts = [part for part in (ours, now, was) if part is not None]
    if all(isinstance(part, dict) for part in parts):
        was, now, ours = was or {}, now or {}, ours or {}
        merged = {name: _merged(was.get(name), now.get(name), ours.get(name)) for name in ours | now | was}
        # None stands for a part that is absent, unless the document holds a null there.
        nulls = {name for name, part in ours.items() if part is None}
        return {name: part for name, part in merged.items() if part is not None or name in nulls}
    if all(isinstance(part, list) and all(map(_is_named, part)) for part in parts):
        return [
            *_merged(*({each["name"]: each for each in part or ()} for part in (was, now, ours))).values()
        ]
    raise Refusal


def _is_named(part: object) -> bool:
    return isinstance(part, dict) and "name" in part
