"""Puts lines and buttons in a reply, where only those who may see them will."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.commands.access import is_hidden, readers
from bot.commands.context import Context
from bot.markup import bold
from bot.replies.labels import quoted
from bot.replies.message import Button
from bot.rules.character import Character


def _page(ctx: Context, about: tuple[Character, ...]) -> list[str]:
    if any(is_hidden(ctx, who) for who in about):
        return ctx.draft.details
    ctx.draft.played.update(who.key for who in about[:1] if who.owner == ctx.user)
    return ctx.draft.lines


def say(ctx: Context, line: str | None, *about: Character) -> None:
    """For everyone, unless it is about a hidden NPC."""
    if line:
        _page(ctx, about).append(line)


def headline(ctx: Context, line: str, *about: Character) -> None:
    say(ctx, bold(line), *about)


def lead(ctx: Context, line: str, *about: Character) -> None:
    """A headline that goes above whatever has been said so far."""
    _page(ctx, about).insert(0, bold(line))


def grouped(ctx: Context, said: Iterable[tuple[Character, str]]) -> list[tuple[list[Character], str]]:
    """Those of whom the same is said, for one line each. Hidden NPCs never share a line with others."""
    groups: dict[tuple[bool, str], list[Character]] = {}
    for who, words in said:
        groups.setdefault((is_hidden(ctx, who), words), []).append(who)
    return [(members, words) for (_, words), members in groups.items()]


def label(ctx: Context, text: str) -> None:
    """Under the first headline."""
    if text:
        (ctx.draft.lines or ctx.draft.details).insert(1, quoted(text))


def figures(
    ctx: Context, owner: Character, full: str | None, veiled: str | None = None, *about: Character
) -> None:
    """A line that shows `owner`'s ratings, and what those who may not read them get instead."""
    if not (full or veiled):
        return
    who_reads = readers(ctx, owner)
    if who_reads == "all":
        say(ctx, full, owner, *about)
        return
    if _page(ctx, (owner, *about)) is ctx.draft.lines or who_reads == "nobody":
        say(ctx, veiled, owner, *about)
    if who_reads == "gms" and full:
        ctx.draft.details.append(full)


def note(ctx: Context, owner: Character, remarks: list[str]) -> None:
    """Small print about `owner`'s ratings."""
    if remarks and readers(ctx, owner) == "all":
        ctx.draft.notes += [remark for remark in remarks if remark not in ctx.draft.notes]
    elif remarks:
        figures(ctx, owner, ". ".join(remarks) + ".")


def offer(ctx: Context, button: Button, *about: Character) -> None:
    hidden = any(is_hidden(ctx, who) for who in about)
    ctx.draft.buttons.append(replace(button, kept=True) if hidden else button)


def name_of(ctx: Context, who: Character | None) -> str:
    """Someone who rolls with no sheet goes by their own name."""
    return who.name if who and who.key else ctx.person.name
