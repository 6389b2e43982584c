"""/party show, the GM's menu of its sheets, and the invitation to join it."""

from collections.abc import Iterator
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CONTROLLED, CharacterName, stored
from bot.engine.replies.blocks import Blocks, Board, Headline, Line, Result, SmallPrint
from bot.engine.selectors import names, reach
from bot.features.party.join import Join
from bot.features.sheets import sheet_view
from bot.model.character import Character, Mention
from bot.store.buttons import Button, MenuEntry, menus
from bot.store.shapes import Post
from bot.text import Text, dotted
from bot.text.phrases import small
from bot.text.rows import in_rows

_MOST_IN_FULL = 12


class Show(Action, command="party show"):
    def run(self, ctx: Context) -> Blocks:
        party = names.labelled(reach.members(ctx))
        yield Headline(Text("party.title" if party else "party.empty"))
        for label, who in party.items():
            yield from _member(ctx, label, who, in_brief=len(party) > _MOST_IN_FULL)
        yield Button(Text("button.join"), Join.call(), "plain" if party else "primary")
        entries = [MenuEntry(label, stored(who)) for label, who in party.items() if ctx.gms]
        yield from menus(Button(Text("party.open"), Open.call(), users=(), or_gm=True, fills="who"), entries)
        yield Result({"party": [*party]})


def _member(ctx: Context, label: str, who: Character, *, in_brief: bool) -> Blocks:
    """Show a party member's health and counters."""
    game = ctx.game(who)
    extras = [*who.burdens, *game.sheets.counters(who)]
    inline = extras if in_brief else []
    status = dotted([game.health.with_state(who), *inline])
    rows = [] if in_brief else [*in_rows(extras, ctx.channel_language)]
    bar = "" if in_brief else f"{game.health.bar(who)} ".lstrip()
    yield Line((bar, Text("party.member", who=Mention(who.key, label), status=status)))
    yield from (Line(small(row)) for row in rows)


class Open(Action, command="open sheet", audience="caller", listed=False, outlasts_fight=True):
    who: Annotated[Character, CharacterName(CONTROLLED)]

    def run(self, ctx: Context) -> Blocks:
        yield sheet_view.Show.call(who=self.who)


class Invite(Action, command="party invite", listed=False, gm=True, outlasts_fight=True):
    def run(self, ctx: Context) -> Blocks:
        yield Board(_invitation_key(ctx), ctx.place, _invitation(ctx))


def stale(ctx: Context) -> Iterator[Board]:
    """Yield this channel's invitation, if it has one and the party has changed."""
    if not any(_party_of(before) != _party_of(after) for before, after in ctx.docs.changes()):
        return
    pressed = ctx.pressed is not None and ctx.pressed.board == _invitation_key(ctx)
    if pressed or ctx.docs.get(Post, _invitation_key(ctx)):
        # The board is closed, so that a deleted invitation isn't posted again.
        yield Board(_invitation_key(ctx), ctx.place, _invitation(ctx), closed=True, pressed=pressed)


def _party_of(document: object) -> str:
    return document.campaign if isinstance(document, Character) and not document.is_npc else ""


def _invitation_key(ctx: Context) -> str:
    return f"invitation/{ctx.place.channel}"


def _invitation(ctx: Context) -> Blocks:
    yield Headline(Text("invitation.heading", name=ctx.campaign.name))
    party = reach.members(ctx)
    if not party:
        yield Line(Text("invitation.how"))
    for who in party:
        yield Line(Text("invitation.member", who=who, player=who.owner_name))
    yield SmallPrint(Text("invitation.shares"))
    yield Button(Text("button.join"), Join.call(), "primary")
