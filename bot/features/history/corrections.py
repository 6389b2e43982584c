"""[Correct]: a GM changes one hit of an earlier attack, and everything since then still stands."""

from typing import Annotated, Any

import msgspec

from bot.engine import approval
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.combat import WoundNews
from bot.engine.games.health import Amounts
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.replies.blocks import Blocks, Headline, Proposal
from bot.features.fights.attack_card import CORRECT
from bot.features.health.amounts import roll_amounts
from bot.features.health.wounds import harm
from bot.features.history import replay, rewrite
from bot.features.history.replay import Clash
from bot.model.changes import CharacterChange, from_json
from bot.model.character import Character
from bot.store.documents import as_plain, steps_between
from bot.store.edits import Edit, Step, reverted
from bot.text import Refusal, Text


class Void(CharacterChange[Character], frozen=True, tag="void"):
    """Removes the effect of some of an earlier journal row's changes from a character."""

    row: int
    changes: list[dict[str, Any]]
    steps: list[Step]

    def apply(self, who: Character) -> Character:
        return msgspec.convert(reverted(as_plain(who), self.steps), type(who))

    def premise(self, who: Character) -> object:
        return who


def _voids_in(edit: Edit) -> list[Void]:
    return [each for each in from_json(edit.changes) if isinstance(each, Void)]


def _void(ctx: Context, who: Character, row: int, changes: list[dict[str, Any]]) -> Void:
    """Return the change that leaves `who` as if journal `row` had never made `changes`."""
    new_void = Void(who.key, row, changes, [])
    # Earlier corrections are replayed with this one, so go back to the oldest hit that any of them voids.
    start = row
    while True:
        history = rewrite.history_since(ctx, start, who)
        voids = [new_void]
        for _, edit in history.edits:
            voids += _voids_in(edit)
        oldest_hit = min(void.row for void in voids)
        if oldest_hit >= start:
            break
        start = oldest_hit

    def changes_left(entry: int, edit: Edit) -> list[dict[str, Any]]:
        made = zip(edit.changes, from_json(edit.changes), strict=True)
        kept = [stored for stored, change in made if not isinstance(change, Void)]
        voided = [change for void in voids if void.row == entry for change in void.changes]
        for change in voided:
            if change not in kept:
                raise Clash(entry)
            kept.remove(change)
        return kept

    corrected = replay.with_other_changes(history, changes_left)
    return Void(who.key, row, changes, steps_between(corrected, who))


def _harm_quietly(ctx: Context, who: Character, amounts: Amounts) -> Blocks:
    """Deal the corrected damage without the wound's own report, since the headline gives it."""
    for block in harm(ctx, who, amounts):
        if isinstance(block, Proposal):
            yield from (each for each in approval.make_or_hold(ctx, block) if not isinstance(each, WoundNews))
        else:
            yield block


class CorrectHit(
    Action, command=CORRECT, audience="board", listed=False, gm=True, leaves_note="correct.note"
):
    """Corrects a hit. The news goes on the attack's own card, so the turn card stays last in the channel."""

    row: int
    attacker: str
    target: Annotated[Character, CharacterName(REFERRED)]
    changes: list[dict[str, Any]]
    amount: str = ""

    def run(self, ctx: Context) -> Blocks:
        target = self.target
        health = ctx.game(target).health
        if ctx.turn_of(target) is None:
            raise Refusal(Text("correct.too-late", who=target))
        try:
            yield _void(ctx, target, self.row, self.changes)
        except Clash:
            raise Refusal(Text("correct.too-late", who=target)) from None
        headline = Text("correct.to-a-miss", attacker=self.attacker, target=target)
        if self.amount not in ("", "0"):
            amounts = yield from roll_amounts(ctx, self.amount, health)
            yield from _harm_quietly(ctx, ctx.current(target), amounts)
            headline = Text("correct.to", attacker=self.attacker, target=target, points=sum(amounts.values()))
        yield Headline(health.news(ctx.current(target), headline), first=True)
