"""Asks for the ratings that a command lacks, saves them, and carries on with the command."""

from typing import Any

from msgspec.structs import replace

from bot.commands import access, names, sheets
from bot.commands.context import Context
from bot.errors import MissingRatings, Refusal
from bot.markup import series
from bot.replies.fight import GAME_NAMES
from bot.replies.message import Button, Field, Form, Message
from bot.rules.character import Character
from bot.rules.d10.data import BOOK
from bot.rules.house import Game

_MOST_FIELDS = 5
_NAME = "character name"
_SPECIALTIES = " Specialties"
_HINTS = {"class": "Commoner", "height": "5.5", "modifier": "+2", "initiative": "0", "level": "1"}


def _form(ctx: Context, missing: MissingRatings, who: Character | None) -> Form:
    fields = [] if who else [Field(_NAME, "Character's name", value=ctx.person.name[:40])]
    for name in missing.names:
        fields.append(Field(name, name, _HINTS.get(name.split()[-1], "3" if missing.game == "d10" else "12")))
        if missing.game == "d10" and name in BOOK.skills:
            held = ", ".join(missing.specialties)
            fields.append(
                Field(name + _SPECIALTIES, f"{name}{_SPECIALTIES} that you hold", value=held, required=False)
            )
    return Form(f"{who.name}'s ratings" if who else "Your character", tuple(fields[:_MOST_FIELDS]))


def ask_for(ctx: Context, missing: MissingRatings) -> str:
    """The refusal's sentence. Its button goes to whoever may give the ratings."""
    who = ctx.docs.get(Character, missing.key) if missing.key else None
    wanted = series(missing.names)
    if missing.key and who is None:
        return f"That needs {wanted}. Add it to the stats."
    options: dict[str, Any] = {"game": missing.game, "key": missing.key}
    button = Button("Fill in", "fill", options, "primary", once="ever", form=_form(ctx, missing, who))
    if who and not who.owner:
        button.fight = ctx.running_fight().id
    if who and not access.controls(ctx, who):
        keeper = "the GM" if access.is_npc(ctx, who) else who.owner_name
        ctx.draft.notices.append(
            Message(
                [f"{ctx.person.name} is waiting for {keeper} to fill in {who.name}'s {wanted}."],
                buttons=[button],
            )
        )
        return f"{who.name}'s sheet has no {wanted}, so I've asked {keeper}. Try again once it's there."
    # It stands in for the button that was pressed, so the two are used up together.
    pressed = ctx.button or button
    options["then"] = ctx.running
    ctx.draft.buttons.append(
        replace(
            button,
            token=pressed.token,
            stamp=pressed.stamp,
            fight=pressed.fight or button.fight,
            once="ever" if pressed.once == "no" else pressed.once,
        )
    )
    if who:
        return f"{who.name}'s sheet has no {wanted}. Tap Fill in and I'll carry on, or use `/sheet set`."
    return f"That needs {wanted}, and you have no {GAME_NAMES[missing.game]} sheet here yet. Tap Fill in and I'll carry on."


def _stats(answers: dict[str, str]) -> str:
    held = {
        name.removesuffix(_SPECIALTIES): f"({text.strip('()')})"
        for name, text in answers.items()
        if name.endswith(_SPECIALTIES)
    }
    return "\n".join(
        f"{name} {value} {held.get(name, '')}"
        for name, value in answers.items()
        if not name.endswith(_SPECIALTIES)
    )


def fill(
    ctx: Context, game: Game, key: str | None, then: tuple[str, dict[str, Any]] | None = None, **answers: str
) -> None:
    name = answers.pop(_NAME, ctx.person.name)
    if key is None:
        # They may have made the sheet since the button was drawn.
        made = ctx.docs.get(Character, names.character_key(ctx.user, name))
        who = names.of_game(made, game) if made else replace(sheets.blank(ctx, name, game), partial=True)
    elif not access.controls(ctx, who := ctx.character(key, Character)):
        raise Refusal(f"Only {who.name}'s owner or GM can give their ratings.")
    reader = sheets.read(who, _stats(answers))
    ctx.docs.put(reader.character)
    if key is None:
        access.choose(ctx, who)
    saved = f"Saved for {who.name}: {', '.join(reader.understood.values())}."
    if then is None:
        ctx.draft.private = True
        ctx.draft.lines.append(saved)
        return
    ctx.docs.keep()
    ctx.kept_lines.append(saved)
    ctx.running = then
    ctx.run(*then)
