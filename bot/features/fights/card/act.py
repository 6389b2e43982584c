"""The action behind each control of a turn card: run a command, then draw the next card or this one again."""

import re
from dataclasses import field
from typing import Any

from bot.engine.actions import Action, redrawn
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Label, TurnResult
from bot.notation.normalize import fold
from bot.store.buttons import Call, Field, MenuEntry
from bot.text import Text

# The actions `CarryOn` and `SameTurn` of commands/order.py. Importing them would be circular.
CARRY_ON = "carry on"
SAME_TURN = "same turn"

_BONUS_AND_REASON = (
    re.compile(r"(?P<bonus>[+-]?[0-9]+)(?:[ ,:]+|(?![ -~]))(?P<reason>[^0-9]*)"),
    re.compile(r"(?P<reason>[^0-9]+?)[ ,:]*(?P<bonus>[+-][0-9]+)"),
)


class Act(Action, command="card act", listed=False, in_fight=True):
    """Runs a command with the answers of a form or menu added. The command checks its own arguments."""

    act: Call
    """The command to run, such as /attack."""
    target: Any = None
    """This and `who` are passed to the command unread."""
    who: Any = None
    with_: str = ""
    """The weapon. `damage`, `circumstances` and the bonus are added to it, to make /attack's `with:`."""
    circumstances: tuple[str, ...] = ()
    words: str = ""
    """A bonus with its reason, or else any words that the roll takes."""
    damage: str = ""
    check: dict[str, str] = field(default_factory=dict)
    """The parts of a roll, in order, which make /roll's expression."""
    given: dict[str, Any] = field(default_factory=dict)
    """Any other arguments of the action."""
    ends_turn: bool = True
    panel: Call | None = None
    """The GM's panel to redraw afterwards, if the control was on one."""
    from_card: bool = False
    """Whether the control was on the turn card, which the result then replaces."""

    def run(self, ctx: Context) -> Blocks:
        bonus, reason = _bonus_and_reason(self.words)
        act = self._filled_in(bonus)
        stamp = ctx.running_fight().stamp

        def retry(refused: Call) -> Call:
            # A refusal of the turn's end discards the command too, so the retry starts from the command.
            step = act if refused.command == CARRY_ON else refused
            return Act.call(act=step, ends_turn=self.ends_turn)

        ctx.wrap_step = retry
        yield act
        if reason:
            yield Label(f"{bonus} {reason}")
        if self.from_card:
            yield TurnResult()
        # The command may itself have ended the turn or the fight.
        if ctx.fight and ctx.fight.stamp == stamp:
            if self.ends_turn and not _may_change_who_is_next(ctx):
                yield Call(CARRY_ON)
            elif self.from_card:
                yield Call(SAME_TURN)
        if self.panel:
            yield redrawn(ctx, self.panel)

    def _filled_in(self, bonus: str) -> Call:
        picked = {"target": self.target, "who": self.who}
        if self.check:
            picked["expression"] = _with_commas(" ".join(self.check.values()), bonus)
        else:
            picked["with_"] = _with_commas(f"{self.with_} {self.damage}".strip(), *self.circumstances, bonus)
        return self.act.given(**self.given, **{name: each for name, each in picked.items() if each})


def _with_commas(*words: str) -> str:
    """Join a roll's words with commas, which keep a `+2` from being read into a weapon's `dmg 1d8`."""
    return ", ".join(filter(None, words))


def _bonus_and_reason(typed: str) -> tuple[str, str]:
    """Split `+2 high ground` or `high ground +2`. Anything else is left whole, for the roll to read."""
    for pattern in _BONUS_AND_REASON:
        if found := pattern.fullmatch(fold(typed)):
            return f"{int(found['bonus']):+}", found["reason"].strip()
    return typed, ""


def _may_change_who_is_next(ctx: Context) -> bool:
    """Whether a change that waits for [Apply] may fell an NPC, who would then lose its turn."""
    return any(each.target and each.target.is_npc for each in ctx.held_for_approval)


def bonus_field() -> Field:
    return Field("words", Text("card.bonus"), Text("card.bonus-hint"), required=False)


def then_field(*, ends_turn: bool = True) -> Field:
    """Return a box's menu for whether the turn ends afterwards."""
    entries = MenuEntry(Text("card.end-the-turn"), True), MenuEntry(Text("card.keep-the-turn"), False)
    return Field("ends_turn", Text("card.then"), value="0" if ends_turn else "1", entries=entries)
