"""How the other side of a contest answers, in any game: at once, or by a button for whoever plays it."""

from bot.engine import permissions, secrets
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks
from bot.model.character import Character
from bot.store.buttons import Button, Call
from bot.text import Refusal, Text


def answers_at_once(ctx: Context, who: Character, other: Character) -> bool:
    """Whether `other` rolls now, with no button. A GM rolls for a player only to keep the contest secret."""
    if not other.key or other.owner == ctx.user:
        return True
    if other.is_npc:
        return ctx.answers_a_request or permissions.controls(ctx, other)
    return secrets.is_unseen(ctx, who) and permissions.controls(ctx, other)


def invite(
    ctx: Context,
    who: Character,
    other: Character,
    challenge: Blocks,
    answer: Call,
    advice: Text | None = None,
) -> Blocks:
    """Show the challenge with a button that answers it. Refuse if the other side couldn't see it."""
    if secrets.is_unseen(ctx, who) or ctx.answers_a_request:
        cause = "contest.gm-in-the-open" if other.is_npc else "contest.player-in-the-open"
        raise Refusal(Text(cause, other=other), advice)
    yield from challenge
    yield Button(Text("contest.roll"), answer, "primary", once="ever")


def check_may_answer(ctx: Context, other: Character) -> None:
    if permissions.controls(ctx, other):
        return
    if other.is_npc:
        raise Refusal(Text("contest.gms-roll", other=other))
    raise Refusal(Text("contest.players-roll", other=other, player=other.owner_name))
