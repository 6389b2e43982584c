"""Takes a journal row back or restores it, and rewrites the later rows' edits to match."""

from collections.abc import Iterable

from bot import limits
from bot.engine import permissions
from bot.engine.context import Context
from bot.features.history import checks, replay
from bot.features.history.descriptions import describe, was_public, was_shown
from bot.features.history.replay import Clash, History
from bot.model.character import Character
from bot.model.fight import Fight
from bot.store.documents import Document, as_plain, from_plain
from bot.store.edits import Edit, edits_of, reverted
from bot.store.journal import Entry
from bot.store.records import ENCODER, record_of
from bot.store.upkeep import NOBODY
from bot.text import Refusal, Text

_MOST_QUICK_EDITS = 30


def toggle(ctx: Context, entry: Entry) -> list[Character]:
    """Take a row back, or restore one that was. Return the characters whose later changes were replayed."""
    journal_edits = _JournalEdits(ctx, entry)
    edits = journal_edits.of_first_row
    # One query for all the sheets, since each of a worker's queries is made again on the event loop.
    ctx.docs.many(Character, [edit.key for edit in edits if edit.kind == "character"])
    try:
        histories = [journal_edits.history(edit) for edit in ctx.slow.each(edits)]
        rewritten = [_toggle_first(ctx, entry, history) for history in ctx.slow.each(histories)]
    except Clash as clash:
        raise _refusal(ctx, entry, clash.row) from None
    for history in ctx.slow.each(rewritten):
        _, first_edit = history.edits[0]
        ctx.docs.restore(first_edit, history.document, history.revision)
    permissions.refuse_regained(ctx)
    checks.check_limits(ctx)
    checks.check_names(ctx, entry.id)
    journal_edits.save(rewritten)
    replayed = [history.document for history in rewritten if len(history.edits) > 1]
    return [document for document in replayed if isinstance(document, Character)]


def _toggle_first(ctx: Context, entry: Entry, history: History) -> History:
    rewrite = replay.with_first if entry.undone else replay.without_first
    if len(history.edits) > _MOST_QUICK_EDITS:
        return ctx.slow(rewrite, history)
    return rewrite(history)


def history_since(ctx: Context, row: int, who: Character) -> History:
    """Return a journal row's edit of a character, and all later edits of that character."""
    entry = ctx.store.journal.entry(row)
    if entry is None or entry.undone:
        raise Clash(row)
    for edit in edits_of(entry):
        if edit.kind == "character" and edit.key == who.key:
            return _JournalEdits(ctx, entry).history(edit)
    raise Clash(row)


def withdraw(ctx: Context, entry: Entry) -> None:
    """Take back the edits of a row that nothing has built on, so that this command can take its place."""
    for edit in edits_of(entry):
        document, _ = ctx.docs.edited_by(edit)
        ctx.docs.rewind(edit, from_plain(edit.kind, reverted(as_plain(document), edit.steps)))


class _JournalEdits:
    """The edits of one journal row, and of the later ones that touched the same documents."""

    def __init__(self, ctx: Context, first: Entry) -> None:
        self._ctx = ctx
        self._first = first
        self._entries: dict[int, Entry] = {}
        self._edits: dict[int, dict[tuple[str, str], Edit]] = {}
        self._add(first)

    @property
    def of_first_row(self) -> list[Edit]:
        return list(self._edits[self._first.id].values())

    def _add(self, entry: Entry) -> None:
        self._entries[entry.id] = entry
        self._edits[entry.id] = {(edit.kind, edit.key): edit for edit in edits_of(entry)}

    def history(self, edit: Edit) -> History:
        """Return the history of the edit's document, or raise Clash at a later edit that can't be replayed."""
        first = self._first
        document, latest = self._ctx.docs.edited_by(edit)
        may_replay_any = self._may_replay(edit, document)
        if latest > first.id and not (may_replay_any or self._may_have_secrets(edit, document)):
            raise Clash(latest)
        later = []
        revision = latest
        while revision > first.id:
            self._ctx.slow.check_time()
            found = self._edit(revision, edit)
            later.append((revision, found))
            if not (may_replay_any or _is_gm_secret(self._entries[revision])):
                raise Clash(revision)
            revision = found.revision
        if not first.undone and revision != first.id:
            raise Clash(revision)
        return History(document, latest, [(first.id, edit), *reversed(later)])

    def _may_replay(self, edit: Edit, document: Document | None) -> bool:
        """Whether the caller may replay later edits. Only a sheet's can be, and only by whoever controls it."""
        if isinstance(document, Character):
            return permissions.controls(self._ctx, document)
        return edit.kind == "character" and not edit.owner and self._ctx.is_gm

    def _may_have_secrets(self, edit: Edit, document: Document | None) -> bool:
        """Whether the document is a fight or an NPC, which a GM may have changed unseen.

        Such changes are replayed for any caller, since a refusal would give them away.
        """
        if not was_public(self._first):
            return False
        if isinstance(document, Character):
            return document.is_npc
        return isinstance(document, Fight) or (edit.kind == "character" and not edit.owner)

    def _edit(self, row: int, of: Edit) -> Edit:
        if row not in self._entries:
            if len(self._entries) > limits.LATER_CHANGES:
                raise Refusal(Text("undo.too-far-back", most=limits.LATER_CHANGES))
            entry = self._ctx.store.journal.entry(row)
            if entry is None or entry.undone:
                raise Clash(row)
            self._add(entry)
        edit = self._edits[row].get((of.kind, of.key))
        if edit is None:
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


def _is_gm_secret(entry: Entry) -> bool:
    return record_of(entry).as_gm and not was_public(entry)


def _refusal(ctx: Context, entry: Entry, row: int) -> Refusal:
    if row == entry.id:
        return Refusal(Text("redo.no-longer-fits"))
    blocker = ctx.store.journal.entry(row)
    if blocker is None or blocker.user == NOBODY:
        return Refusal(Text("undo.erased-since"))
    # What a GM did out of sight may be the work of a hidden NPC.
    may_know = blocker.user == ctx.user or ctx.is_gm or was_shown(blocker)
    if record_of(blocker).as_gm and not may_know:
        return Refusal(Text("undo.blocked"))
    return Refusal(Text("undo.blocked-by", change=describe(ctx, blocker)))
