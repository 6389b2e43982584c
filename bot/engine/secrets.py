"""Secret rolls, and [View] and [Reveal] for whatever a reply keeps back."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine import permissions, presses
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Earlier
from bot.engine.parameters.values import OneOf
from bot.engine.replies.blocks import Blocks, Headline, Line, SmallPrint, Working
from bot.model.character import Character
from bot.store.buttons import Button, buttons_of
from bot.store.journal import Entry
from bot.store.records import Role, StoredLine, Tone, record_of
from bot.store.upkeep import NOBODY
from bot.text import Phrase, Refusal, Text, quoted

KINDS = ("gm", "blind")
SILENT = "silent"
"""A GM's roll that the channel isn't even told of. A request can't be silent, since it is posted there."""


def make_secret(ctx: Context, secret: str | None) -> None:
    """Make this roll secret. The present GMs may see it, and with `gm` so may the roller."""
    if secret == "blind" and not ctx.gms:
        raise Refusal(Text("secret.no-gm"))
    if secret == SILENT:
        permissions.require_gm(ctx, Text("secret.only-gm-silent"))
    if secret:
        ctx.secrecy = secret
        ctx.secret_for = tuple(ctx.gms)
        if secret == "gm" and not ctx.is_gm:
            ctx.secret_for += (ctx.user,)


def is_unseen(ctx: Context, who: Character) -> bool:
    """Whether the channel won't see this character's roll, so that nobody there can be asked to answer it."""
    return ctx.secrecy is not None or permissions.is_hidden(ctx, who)


@dataclass(frozen=True)
class Secrecy(OneOf):
    """The `secret:` option. Reading it makes the action's reply secret."""

    values: tuple[str, ...] = (*KINDS, SILENT)
    help: str = "option.secret-roll"

    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        secret = super().parse(ctx, typed, earlier, name)
        make_secret(ctx, secret)
        return secret


def view_button(interactions: list[int]) -> Button:
    return Button(Text("button.view"), View.call(interactions=interactions))


def reveal_button(interactions: list[int]) -> Button:
    return Button(Text("button.reveal"), Reveal.call(interactions=interactions))


def stored_lines_as_blocks(
    lines: list[StoredLine], tone: Tone | None = None, *, waiting: bool = False
) -> Blocks:
    """Turn stored lines back into blocks. Status lines are included only while a button is `waiting`."""
    for line in lines:
        if line.role is Role.HEADLINE:
            yield Headline(line.phrase, tone)
        elif line.role is Role.WORKING:
            yield Working(line.phrase)
        elif waiting or line.role is not Role.STATUS:
            yield Line(quoted(line.phrase) if line.role is Role.LABEL else line.phrase)


def _entries(ctx: Context, interactions: list[int]) -> list[Entry]:
    found = map(ctx.store.journal.of_interaction, interactions)
    entries = [entry for entry in found if entry and entry.user != NOBODY]
    if not entries:
        raise Refusal(Text("secret.nothing"))
    return entries


class View(Action, command="view", audience="caller", listed=False, outlasts_fight=True):
    """Show the caller, in private, whatever earlier replies kept back for them."""

    interactions: list[int]

    def run(self, ctx: Context) -> Blocks:
        shown = False
        for entry in _entries(ctx, self.interactions):
            record = record_of(entry)
            if record.keeps_something_for(ctx.user):
                kept = [button for button in buttons_of(entry) if button.kept]
                waiting = any(each.once == "ever" and presses.is_unspent(ctx, each.token) for each in kept)
                yield from stored_lines_as_blocks(record.seen_by(ctx.user), record.tone, waiting=waiting)
                yield from (self._copy(button, entry) for button in kept)
            elif entry.revealed:
                yield from stored_lines_as_blocks(record.secret, record.tone)
            else:
                continue
            shown = True
        if not shown:
            raise Refusal(Text("secret.not-yours"))

    def _copy(self, button: Button, entry: Entry) -> Button:
        """Copy a kept button, token and all.

        Among several rolls, a label that names nobody gains the roller.
        """
        anonymous = len(self.interactions) > 1 and not any(button.call.characters)
        label = Text("button.whose", label=button.label, name=entry.user_name) if anonymous else button.label
        return replace(button, label=label, kept=False, id="")


class Reveal(Action, command="reveal", listed=False, outlasts_fight=True):
    """Show secret rolls to the channel.

    Only a GM who may see them can, or the roller where there is no GM.
    """

    interactions: list[int]

    def run(self, ctx: Context) -> Blocks:
        allowed = ctx.is_gm or not ctx.gms
        records = [(entry, record_of(entry)) for entry in _entries(ctx, self.interactions)]
        theirs = [(entry, record) for entry, record in records if ctx.user in record.audience]
        if not (allowed and theirs):
            raise Refusal(Text("secret.only-gm-reveals"))
        secret = [(entry, record) for entry, record in theirs if record.secret and not entry.revealed]
        if not secret:
            raise Refusal(Text("secret.nothing-left"))
        for entry, record in secret:
            yield from stored_lines_as_blocks(record.secret, record.tone)
            ctx.store.journal.mark_revealed(entry)
        yield SmallPrint(Text("secret.revealed", name=ctx.person.name))
