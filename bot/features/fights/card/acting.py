"""What every control of a turn's card does: an action, and then the next card or this one again."""

import re
from dataclasses import field
from typing import Any

from bot.engine.actions import Action, redrawn
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Label, TurnResult
from bot.notation.folding import fold
from bot.store.buttons import Call, Field, MenuEntry
from bot.text import Text

CARRY_ON = "carry on"
SAME_TURN = "same turn"

_BONUS_AND_REASON = (
    re.compile(r"(?P<bonus>[+-]?[0-9]+)(?:[ ,:]+|(?![ -~]))(?P<reason>[^0-9]*)"),
    re.compile(r"(?P<reason>[^0-9]+?)[ ,:]*(?P<bonus>[+-][0-9]+)"),
)


class Act(Action, command="card act", listed=False, in_fight=True):
    """The action itself reads and checks whatever was picked."""

    act: Call
    target: Any = None
    who: Any = None
    with_: str = ""
    circumstances: tuple[str, ...] = ()
    words: str = ""
    """A bonus with its reason, or else any words that the roll takes."""
    damage: str = ""
    check: dict[str, str] = field(default_factory=dict)
    """The parts of a roll, in order."""
    given: dict[str, Any] = field(default_factory=dict)
    """Any other arguments of the action."""
    ends_turn: bool = True
    panel: Call | None = None
    from_card: bool = False

    def run(self, ctx: Context) -> Blocks:
        bonus, reason = _bonus_and_reason(self.words)
        act, stamp = self._filled_in(bonus), ctx.running_fight().stamp
        ctx.wrap_step = lambda step: Act.call(
            act=act if step.command == CARRY_ON else step, ends_turn=self.ends_turn
        )
        yield act
        if reason:
            yield Label(f"{bonus} {reason}")
        if self.from_card:
            yield TurnResult()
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
            picked["expression"] = _listed(" ".join(self.check.values()), bonus)
        else:
            picked["with_"] = _listed(f"{self.with_} {self.damage}".strip(), *self.circumstances, bonus)
        return self.act.given(**self.given, **{name: each for name, each in picked.items() if each})


def _listed(*words: str) -> str:
    """A comma keeps `+2` out of a weapon's `dmg 1d8`."""
    return ", ".join(filter(None, words))


def _bonus_and_reason(typed: str) -> tuple[str, str]:
    """`+2 high ground` or `high ground +2`. Anything else is left whole, for the roll to read or refuse."""
    for pattern in _BONUS_AND_REASON:
        if found := pattern.fullmatch(fold(typed)):
            return f"{int(found['bonus']):+}", found["reason"].strip()
    return typed, ""


def _may_change_who_is_next(ctx: Context) -> bool:
    """An NPC loses its turn if what waits for [Apply] fells it. A player who is down still has theirs."""
    return any(each.target and each.target.is_npc for each in ctx.awaiting)


def bonus_field() -> Field:
    return Field("words", Text("card.bonus"), Text("card.bonus-hint"), required=False)


def then_field(*, ends_turn: bool = True) -> Field:
    entries = MenuEntry(Text("card.end-the-turn"), True), MenuEntry(Text("card.keep-the-turn"), False)
    return Field("ends_turn", Text("card.then"), value="0" if ends_turn else "1", entries=entries)
