"""What a roll does to the table. It is data, so that it can wait behind [Apply]."""

from collections.abc import Sequence

import msgspec

from bot.commands import access
from bot.commands.context import Context
from bot.commands.telling import say
from bot.replies.message import Button
from bot.rules.character import Character


class Consequence(msgspec.Struct, frozen=True, tag=True):
    """Stored in buttons under its class name, so a name or field that has been released must stay."""

    def apply(self, ctx: Context) -> None:
        raise NotImplementedError


def _apply_button(ctx: Context, consequences: Sequence[Consequence], approver: Character | None) -> Button:
    options = {
        "consequences": msgspec.to_builtins(list(consequences)),
        "approver": approver.key if approver else None,
        "fight": fight.id if (fight := ctx.fight) else None,
    }
    return Button("Apply", "apply", options, style="primary", once="ever")


def hold_back(ctx: Context, consequences: Sequence[Consequence], approver: Character) -> None:
    """Leave them for whoever controls `approver` to apply."""
    if consequences:
        ctx.draft.buttons.append(_apply_button(ctx, consequences, approver))
        if access.is_npc(ctx, approver):
            whom = "the GM"
        else:
            whom = approver.owner_name + (" or the GM" if access.turn_here(ctx, approver) and ctx.gms else "")
        say(ctx, f"Nothing changes until {whom} taps Apply.")


def follow(ctx: Context, consequences: Sequence[Consequence]) -> None:
    """Apply them now, unless that would give a secret roll away."""
    if ctx.draft.secret_for is None:
        for consequence in consequences:
            consequence.apply(ctx)
    elif consequences:
        button = _apply_button(ctx, consequences, None)
        button.users = ctx.draft.secret_for
        touched = ctx.docs.many(Character, [getattr(each, "key", "") for each in consequences])
        button.options["shared"] = [who.key for who in touched if who.fight or access.grants_of(ctx, who.key)]
        button.about = touched[0].name if touched else ""
        ctx.draft.buttons.append(button)
        say(ctx, "To keep the secret, the sheet doesn't change until you tap Apply.")


def applies_itself(ctx: Context, attacker: Character, target: Character) -> bool:
    """A GM's attack does, and so does a combatant's on their own turn against an NPC."""
    if ctx.is_gm and access.controls(ctx, target):
        return True
    fight, turn = ctx.fight, access.turn_here(ctx, target)
    return fight is not None and fight.is_turn_of(attacker.key) and turn is not None and turn.npc


def strike(ctx: Context, attacker: Character, target: Character, consequences: Sequence[Consequence]) -> None:
    if applies_itself(ctx, attacker, target):
        follow(ctx, consequences)
    else:
        hold_back(ctx, consequences, target)
