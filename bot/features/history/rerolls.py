"""[Reroll]. The first roll's row is taken back, so its costs, its results and its buttons all go."""

from typing import Any

from msgspec.structs import replace

from bot.dice.roller import ReplayedDice, Tries
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, SmallPrint
from bot.engine.rerolls import REROLL
from bot.features.history import rewrite
from bot.model.changes import from_json
from bot.store.buttons import UNDO, Call, buttons_of
from bot.store.edits import edits_of
from bot.store.journal import Entry
from bot.text import Refusal, Text


class Reroll(Action, command=REROLL, listed=False, rolls=True):
    interaction: int
    asked: Call
    faces: list[int]
    tries: Tries
    mark: str
    cost: list[dict[str, Any]]
    turn: int | None = None

    def run(self, ctx: Context) -> Blocks:
        entry = ctx.store.journal.of_interaction(self.interaction)
        if entry is None or self._has_play_moved_on(ctx, entry):
            raise Refusal(Text("reroll.too-late"))
        rewrite.withdraw(ctx, entry)
        if entry.token and ctx.pressed:
            # The button that made the first roll stays used.
            ctx.pressed = replace(ctx.pressed, token=entry.token)
        dice = ReplayedDice(ctx.dice, self.faces, self.tries)
        ctx.dice = dice
        yield from from_json(self.cost)
        yield self.asked
        if dice.rerolled != self.mark:
            raise Refusal(Text("reroll.too-late"))
        # Last, since a refusal would put the documents back and not the journal.
        ctx.store.journal.rewrite(entry._replace(undo=None, undone=True))
        yield SmallPrint(Text("reroll.replaces"))

    def _has_play_moved_on(self, ctx: Context, entry: Entry) -> bool:
        """Whether anything has happened since that may depend on the first result."""
        current_turn = ctx.fight.stamp if ctx.fight else None
        if self.turn != current_turn:
            return True
        buttons = buttons_of(entry)
        if entry.undo is None and any(each.call.command == UNDO for each in buttons):
            return True
        if any(ctx.store.journal.token_is_used(each.token) for each in buttons if each.once == "ever"):
            return True
        for edit in edits_of(entry):
            _, latest_row = ctx.docs.edited_by(edit)
            if latest_row != entry.id:
                return True
        return False
