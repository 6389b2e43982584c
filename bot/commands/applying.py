"""[Apply]."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.commands import access
from bot.commands.combat import Bear, Regrip, Shed
from bot.commands.context import Context
from bot.commands.d10.aftermath import Conceal, Tire, Wriggle
from bot.commands.d10.attacks import Suffer
from bot.commands.d10.health import Wound
from bot.commands.d10.maneuvers import Tie
from bot.commands.grapple import BeginFight, TakeHold
from bot.commands.soterion.health import Distract, Injure
from bot.commands.telling import lead
from bot.errors import Refusal
from bot.rules.character import Character

_Stored = (
    Bear
    | Shed
    | Regrip
    | BeginFight
    | TakeHold
    | Conceal
    | Tire
    | Wriggle
    | Suffer
    | Wound
    | Tie
    | Distract
    | Injure
)


def apply(
    ctx: Context,
    consequences: list[dict[str, Any]],
    approver: str | None,
    fight: int | None,
    shared: Sequence[str] = (),
) -> None:
    """With no approver it is a secret roll's, and `shared` are those whom a GM could change at the time."""
    if fight != (ctx.fight.id if ctx.fight else None):
        raise Refusal(
            "A fight has begun or ended since that was rolled, so it no longer applies. Roll it again."
        )
    # What a secret roll did is still secret.
    ctx.draft.private = approver is None
    for key in [approver] if approver else _needing_rights(ctx, consequences, shared):
        if not access.controls(ctx, who := ctx.character(key, Character)):
            raise Refusal(f"That is for {who.name}'s owner or GM to apply.")
    for consequence in msgspec.convert(consequences, list[_Stored]):
        consequence.apply(ctx)
    lead(ctx, f"{ctx.person.name} applies it")


def _needing_rights(ctx: Context, consequences: list[dict[str, Any]], shared: Sequence[str]) -> Sequence[str]:
    """Rolling in secret leaves that one result to the GM, even on a sheet that was never shared."""
    return shared if ctx.is_gm else [each["key"] for each in consequences if "key" in each]
