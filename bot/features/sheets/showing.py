"""/sheet show, showing a sheet to the table, and /sheet export."""

import re
from typing import Annotated

from bot.engine import sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.sheets import exported
from bot.engine.parameters.characters import Controlled, OwnedOrChosen, Sheet
from bot.engine.replies.blocks import Blocks, Headline, Line, Portrait, Result, SmallPrint
from bot.engine.replies.messages import File
from bot.features.fights.holds import as_held
from bot.features.sheets import tapping
from bot.features.sheets.describing import described, laid_out, may_read_notes, notes_of
from bot.features.sheets.editing import Edit
from bot.model.character import Character
from bot.store.buttons import Button
from bot.text import Figure, Refusal, Text, clauses
from bot.text.markup import plain

_LONGEST_INLINE_EXPORT = 1500


class Show(Action, command="sheet show", audience="caller", outlasts_fight=True):
    who: Annotated[Character, Sheet()]

    def run(self, ctx: Context) -> Blocks:
        who, game = as_held(ctx, self.who), ctx.game(self.who)
        yield from _heading(ctx, who)
        yield from described(ctx, who)
        if may_read_notes(ctx, who):
            yield from notes_of(who)
        yield from tapping.menus_for(ctx, who)
        yield Button(Text("sheet.tap.edit"), Edit.call(who=who))
        yield from _offer_to_share(ctx, who)
        effects = [plain(effect.name) for effect in who.effects]
        counters = {plain(key): counter.value for key, counter in who.counters.items()}
        facts = {"name": who.name, "state": who.state, "effects": effects, "counters": counters}
        facts["weapons"] = [*map(plain, who.weapons)]
        facts["traits"] = [plain(each.name) for each in who.named_sources if each.kind == "trait"]
        facts["items"] = {plain(each.name): each.count for each in who.named_sources if each.kind == "item"}
        yield Result(facts | game.sheets.facts(who))


class Share(Action, command="share sheet", listed=False, outlasts_fight=True):
    """Without its notes, where a player may keep secrets."""

    who: Annotated[Character, Controlled()]

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        if not sight.public(ctx, [who]):
            raise Refusal(Text("sheet.share.hidden", who=who))
        yield from _heading(ctx, who)
        if not who.is_npc:
            yield from (Line(Figure(who, line)) for line in laid_out(ctx, who, ctx.channel_language))


def _heading(ctx: Context, who: Character) -> Blocks:
    yield Headline(clauses([who, ctx.game(who).title]))
    yield Portrait(who)


def _offer_to_share(ctx: Context, who: Character) -> Blocks:
    """A player's sheet is theirs to show. Of an NPC there is only the portrait."""
    if not who.is_npc:
        if who.owner == ctx.user:
            yield Button(Text("sheet.share.sheet"), Share.call(who=who))
    elif who.portrait and sight.public(ctx, [who]):
        yield Button(Text("sheet.share.portrait"), Share.call(who=who))


class Export(Action, command="sheet export", audience="caller"):
    who: Annotated[Character, OwnedOrChosen()]

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        text = exported(ctx, who)
        if len(text) <= _LONGEST_INLINE_EXPORT:
            yield from map(Line, text.split("\n"))
        else:
            yield Line(Text("sheet.in-the-file", who=who))
        yield File(re.sub(r"\W+", "-", who.name).strip("-") + ".txt", plain(text).encode() + b"\n")
        yield SmallPrint(Text("sheet.pastes-back"))
        yield Result({"sheet": plain(text)})
