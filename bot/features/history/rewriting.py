"""Takes a journal row back or restores it, and rewrites the later rows' edits to match."""

from collections.abc import Iterable

from bot import limits
from bot.engine import permissions
from bot.engine.context import Context
from bot.features.history import replaying, room
from bot.features.history.describing import described, was_public, was_shown
from bot.features.history.replaying import Clash, History
from bot.model.character import Character
from bot.model.fight import Fight
from bot.store.documents import Document, as_plain, from_plain
from bot.store.edits import Edit, edits_of, reverted
from bot.store.journal import Entry
from bot.store.records import ENCODER, record_of
from bot.store.upkeep import NOBODY
from bot.text import Refusal, Text

_QUICK_REPLAYS = 30


def toggle(ctx: Context, entry: Entry) -> list[Character]:
    """Take it back, or if it has been, restore it. Returns those whose later changes were made again."""
    rows = _Rows(ctx, entry)
    replay = replaying.with_first if entry.undone else replaying.without_first
    try:
        histories = [rows.history(edit) for edit in ctx.slow.each(edits_of(entry))]
        rewritten = [
            ctx.slow(replay, history) if len(history.edits) > _QUICK_REPLAYS else replay(history)
            for history in ctx.slow.each(histories)
        ]
    except Clash as clash:
        raise _refusal(ctx, entry, clash.entry) from None
    for history in ctx.slow.each(rewritten):
        ctx.docs.restore(history.edits[0][1], history.document, history.revision)
    permissions.refuse_regained(ctx)
    room.check(ctx)
    room.check_names(ctx, entry.id)
    rows.save(rewritten)
    return [
        each.document for each in rewritten if len(each.edits) > 1 and isinstance(each.document, Character)
    ]


def history_since(ctx: Context, row: int, who: Character) -> History:
    """This row's edit of a character, and all later ones."""
    entry = ctx.store.journal.entry(row)
    for edit in edits_of(entry) if entry and not entry.undone else ():
        if (edit.kind, edit.key) == ("character", who.key):
            assert entry is not None
            return _Rows(ctx, entry).history(edit)
    raise Clash(row)


def withdraw(ctx: Context, entry: Entry) -> None:
    """Takes back the edits of a row with nothing on top of it, for this command to take its place."""
    for edit in edits_of(entry):
        document, _ = ctx.docs.edited_by(edit)
        ctx.docs.rewind(edit, from_plain(edit.kind, reverted(as_plain(document), edit.steps)))


class _Rows:
    """The edits of one journal row, and of the later ones that touched the same documents."""

    def __init__(self, ctx: Context, first: Entry) -> None:
        self._ctx, self._first = ctx, first
        self._entries: dict[int, Entry] = {}
        self._edits: dict[int, dict[tuple[str, str], Edit]] = {}
        self._add(first)

    def _add(self, entry: Entry) -> None:
        self._entries[entry.id] = entry
        self._edits[entry.id] = {(edit.kind, edit.key): edit for edit in edits_of(entry)}

    def history(self, edit: Edit) -> History:
        first, (document, latest) = self._first, self._ctx.docs.edited_by(edit)
        may_replay_any = self._may_replay(edit, document)
        if latest > first.id and not (may_replay_any or self._may_have_secrets(edit, document)):
            raise Clash(latest)
        later, revision = [], latest
        while revision > first.id:
            self._ctx.slow.check_time()
            later.append((revision, found := self._edit(revision, edit)))
            if not (may_replay_any or _is_behind_the_screen(self._entries[revision])):
                raise Clash(revision)
            revision = found.revision
        if not first.undone and revision != first.id:
            raise Clash(revision)
        return History(document, latest, [(first.id, edit), *reversed(later)])

    def _may_replay(self, edit: Edit, document: Document | None) -> bool:
        """Only a sheet's changes can be told apart, and only by someone who still has a right to it."""
        if isinstance(document, Character):
            return permissions.controls(self._ctx, document)
        return edit.kind == "character" and not edit.owner and self._ctx.is_gm

    def _may_have_secrets(self, edit: Edit, document: Document | None) -> bool:
        """A GM's unseen change to a fight or an NPC is made again for anyone, or being stopped would tell of it."""
        if not was_public(self._first):
            return False
        if isinstance(document, Character):
            return document.is_npc
        return isinstance(document, Fight) or (edit.kind == "character" and not edit.owner)

    def _edit(self, row: int, of: Edit) -> Edit:
        if row not in self._entries:
            if len(self._entries) > limits.LATER_CHANGES:
                raise Refusal(Text("undo.too-far-back", most=limits.LATER_CHANGES))
            if (entry := self._ctx.store.journal.entry(row)) is None or entry.undone:
                raise Clash(row)
            self._add(entry)
        if (edit := self._edits[row].get((of.kind, of.key))) is None:
            raise Clash(row)
        return edit

    def save(self, histories: Iterable[History]) -> None:
        for history in histories:
            for row, edit in history.edits:
                self._edits[row][edit.kind, edit.key] = edit
        for row, entry in self._ctx.slow.each(self._entries.items()):
            edits = ENCODER.encode([*self._edits[row].values()]).decode()
            undone = entry is self._first and not entry.undone
            self._ctx.store.journal.rewrite(entry._replace(undo=edits, undone=undone))


def _is_behind_the_screen(entry: Entry) -> bool:
    return record_of(entry).as_gm and not was_public(entry)


def _refusal(ctx: Context, entry: Entry, row: int) -> Refusal:
    if row == entry.id:
        return Refusal(Text("redo.no-longer-fits"))
    if (blocker := ctx.store.journal.entry(row)) is None or blocker.user == NOBODY:
        return Refusal(Text("undo.erased-since"))
    # What a GM did out of sight may be the work of a hidden NPC.
    if record_of(blocker).as_gm and blocker.user != ctx.user and not (ctx.is_gm or was_shown(blocker)):
        return Refusal(Text("undo.blocked"))
    return Refusal(Text("undo.blocked-by", change=described(ctx, blocker)))
