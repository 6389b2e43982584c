"""Secret rolls, and [View] and [Reveal] for whatever a reply keeps back."""

import re

import msgspec
from msgspec.structs import replace

from bot.commands.context import Context
from bot.errors import Refusal
from bot.notation.text import fold
from bot.replies.exports import record_of
from bot.replies.message import Button
from bot.store.journal import Entry

KINDS = ("gm", "blind")
_MISPLACED = re.compile(r"\bsecret[ :=]*(gm|blind)\b", re.IGNORECASE)
_BUTTONS = msgspec.json.Decoder(list[Button])


def refuse_misplaced(expression: str) -> None:
    """Typed into the roll itself, it would pass for a label and the roll would be public."""
    if misplaced := _MISPLACED.search(fold(expression)):
        kind = misplaced[1].lower()
        raise Refusal(
            f"To keep that secret, take it out of the roll and use the `secret` option: `secret:{kind}`."
        )


def keep(ctx: Context, secret: str | None) -> None:
    """Fix who may see this roll: the GMs of this moment, and for `gm` the roller too."""
    if secret == "blind" and not ctx.gms:
        raise Refusal(
            "A blind roll goes to the GM alone, and this channel has none. Use `secret:gm`, or `/gm claim`."
        )
    if secret:
        ctx.draft.secret_for = tuple(dict.fromkeys([*ctx.gms, *([ctx.user] if secret == "gm" else [])]))


def view_button(interactions: list[int]) -> Button:
    return Button("View", "view", {"interactions": interactions})


def reveal_button(interactions: list[int]) -> Button:
    return Button("Reveal", "reveal", {"interactions": interactions})


def buttons_of(entry: Entry) -> list[Button]:
    return _BUTTONS.decode(entry.buttons) if entry.buttons else []


def _entries(ctx: Context, interactions: list[int]) -> list[Entry]:
    entries = list(filter(None, map(ctx.store.journal.of_interaction, interactions)))
    if not entries:
        raise Refusal("There is nothing to show: nobody has rolled yet, or the roll was erased.")
    return entries


def _shown(button: Button, about: str) -> Button:
    """A copy of a kept button, for someone who may see it. The two share a token."""
    label = f"{button.label}: {about}" if about else button.label
    return replace(button, label=label, kept=False, id="")


def view(ctx: Context, interactions: list[int]) -> None:
    for entry in _entries(ctx, interactions):
        record = record_of(entry)
        if ctx.user in (*record.audience, *record.gms):
            ctx.draft.lines += record.seen_by(ctx.user)
            kept = [button for button in buttons_of(entry) if button.kept]
            about = next((button.about for button in kept if button.about), entry.user_name)
            ctx.draft.buttons += [_shown(button, about if len(interactions) > 1 else "") for button in kept]
            ctx.draft.tone = record.tone
        elif entry.revealed:
            ctx.draft.lines += record.secret
    if not ctx.draft.lines:
        raise Refusal("That is kept for whoever was GM at the time.")


def reveal(ctx: Context, interactions: list[int]) -> None:
    """Open to a GM who may see it. With no GM, the roller is the only one who can."""
    allowed = ctx.is_gm or not ctx.gms
    entries = [
        each for each in _entries(ctx, interactions) if allowed and ctx.user in record_of(each).audience
    ]
    if not entries:
        raise Refusal("Only a GM who can see that roll can reveal it.")
    if not (secret := [entry for entry in entries if not entry.revealed and record_of(entry).secret]):
        raise Refusal("There is nothing left to reveal.")
    for entry in secret:
        ctx.draft.lines += record_of(entry).secret
        ctx.draft.tone = record_of(entry).tone
        ctx.store.journal.mark_revealed(entry)
    ctx.draft.notes.append(f"Revealed by {ctx.person.name}")
