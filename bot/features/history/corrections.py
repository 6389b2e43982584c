"""A GM puts one hit of an earlier result right, and whatever has happened since still stands."""

from typing import Annotated, Any

import msgspec

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.replies.blocks import Blocks, Headline
from bot.features.fights.attack_card import CORRECT
from bot.features.health.amounts import roll_amounts
from bot.features.health.wounds import harm
from bot.features.history import replaying, rewriting
from bot.features.history.replaying import Clash
from bot.model.changes import CharacterChange, from_json
from bot.model.character import Character
from bot.store.documents import as_plain
from bot.store.edits import Edit, Step, reverted, steps_back
from bot.text import Refusal, Text


class Void(CharacterChange[Character], frozen=True, tag="void"):
    """Makes a character what they would be without some changes of an earlier journal row."""

    row: int
    changes: list[dict[str, Any]]
    steps: list[Step]

    def apply(self, who: Character) -> Character:
        return msgspec.convert(reverted(as_plain(who), self.steps), type(who))

    def premise(self, who: Character) -> object:
        return who


def _voids_in(edit: Edit) -> list[Void]:
    return [each for each in from_json(edit.changes) if isinstance(each, Void)]


def _voiding(ctx: Context, who: Character, row: int, changes: list[dict[str, Any]]) -> Void:
    """Earlier corrections are made again with this one, so the history starts at the oldest of their hits."""
    voids, oldest = [Void(who.key, row, changes, [])], ctx.entry
    while (start := min(each.row for each in voids)) < oldest:
        history, oldest = rewriting.history_since(ctx, start, who), start
        voids[1:] = [void for _, edit in history.edits for void in _voids_in(edit)]

    def standing(entry: int, edit: Edit) -> list[dict[str, Any]]:
        made = zip(edit.changes, from_json(edit.changes), strict=True)
        kept = [stored for stored, change in made if not isinstance(change, Void)]
        for change in (change for void in voids if void.row == entry for change in void.changes):
            if change not in kept:
                raise Clash(entry)
            kept.remove(change)
        return kept

    corrected = replaying.with_other_changes(history, standing)
    return Void(who.key, row, changes, steps_back(as_plain(corrected), as_plain(who)))


class CorrectHit(
    Action, command=CORRECT, audience="board", listed=False, gm=True, leaves_note="correct.note"
):
    """The result's own card tells the channel, so that the turn in hand stays at the bottom of it."""

    row: int
    attacker: str
    target: Annotated[Character, CharacterName(REFERRED)]
    changes: list[dict[str, Any]]
    amount: str = ""

    def run(self, ctx: Context) -> Blocks:
        target, health = self.target, ctx.game(self.target).health
        if ctx.turn_of(target) is None:
            raise Refusal(Text("correct.too-late", who=target))
        try:
            yield _voiding(ctx, target, self.row, self.changes)
        except Clash:
            raise Refusal(Text("correct.too-late", who=target)) from None
        told = Text("correct.to-a-miss", attacker=self.attacker, target=target)
        if self.amount not in ("", "0"):
            amounts = yield from roll_amounts(ctx, self.amount, health)
            yield from harm(ctx, ctx.current(target), amounts)
            told = Text("correct.to", attacker=self.attacker, target=target, points=sum(amounts.values()))
        yield Headline(health.news(ctx.current(target), told), first=True)
