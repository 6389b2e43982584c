"""/sheet show, showing a sheet to the table, and /sheet export."""

import re
from collections.abc import Iterator
from typing import Annotated

from bot.engine import sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.sheets import exported
from bot.engine.holds import as_held
from bot.engine.parameters.characters import (
    CONTROLLED,
    OWNED,
    READABLE,
    CharacterName,
    callers_sheet,
)
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line, Portrait, Result, SmallPrint
from bot.engine.replies.messages import File
from bot.features.sheets import sheet_menus
from bot.features.sheets.editor import Edit
from bot.features.sheets.first_screen import first_screen
from bot.features.sheets.layout import laid_out, may_read_notes, sections_of
from bot.model.character import Character
from bot.store.buttons import Button
from bot.text import Figure, Phrase, Refusal, Text, clauses, commas
from bot.text.markup import plain

_LONGEST_INLINE_EXPORT = 1500
_CONTROLS = 5
_FIRST_MENUS = 3


class Show(Action, command="sheet show", audience="caller", outlasts_fight=True):
    """Shows as much of a sheet as fits on one phone screen."""

    who: Annotated[Character, CharacterName(READABLE, unnamed=callers_sheet)]

    def run(self, ctx: Context) -> Blocks:
        who = as_held(ctx, self.who)
        screen = first_screen(ctx, who, _sections(ctx, who))
        yield from _heading(ctx, who)
        yield from map(Line, laid_out(screen.sections))
        if screen.left_out:
            yield SmallPrint(Text("sheet.left-out", sections=commas(screen.left_out)))
        menus = [*sheet_menus.menus_for(ctx, who)]
        rare = _rare_buttons(ctx, who)
        edit = Button(Text("sheet.tap.edit"), Edit.call(who=who))
        if screen.left_out or len([*menus, *rare, edit]) > _CONTROLS:
            yield from (*menus[:_FIRST_MENUS], Button(Text("sheet.tap.whole"), ShowWhole.call(who=who)), edit)
        else:
            yield from (*menus, edit, *rare)
        yield _facts(ctx, who)


class ShowWhole(Action, command="whole sheet", audience="caller", listed=False, outlasts_fight=True):
    """Shows the whole sheet, with the controls that the first screen had no room for."""

    who: Annotated[Character, CharacterName(READABLE, unnamed=callers_sheet)]

    def run(self, ctx: Context) -> Blocks:
        who = as_held(ctx, self.who)
        yield InPlace()
        yield from _heading(ctx, who)
        yield from map(Line, laid_out(_sections(ctx, who)))
        yield from [*sheet_menus.menus_for(ctx, who)][_FIRST_MENUS:]
        yield sheet_menus.back_to_sheet(who)
        yield from _rare_buttons(ctx, who)
        yield _facts(ctx, who)


def _sections(ctx: Context, who: Character) -> dict[str, list[Phrase]]:
    return sections_of(ctx, who, ctx.language, notes=may_read_notes(ctx, who))


def _rare_buttons(ctx: Context, who: Character) -> list[Button]:
    return [*sheet_menus.untrained_button(ctx, who), *_offer_to_share(ctx, who)]


def _facts(ctx: Context, who: Character) -> Result:
    effects = [plain(effect.name) for effect in who.effects]
    counters = {plain(key): counter.value for key, counter in who.counters.items()}
    facts = {"name": who.name, "state": who.state, "effects": effects, "counters": counters}
    facts["weapons"] = [*map(plain, who.weapons)]
    facts["traits"] = [plain(each.name) for each in who.named_sources if each.kind == "trait"]
    facts["items"] = {plain(each.name): each.count for each in who.named_sources if each.kind == "item"}
    return Result(facts | ctx.game(who).sheets.facts(who))


class Share(Action, command="share sheet", listed=False, outlasts_fight=True):
    """Shows a sheet to the table, without the notes, where a player may keep secrets."""

    who: Annotated[Character, CharacterName(CONTROLLED)]

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        if not sight.public(ctx, [who]):
            raise Refusal(Text("sheet.share.hidden", who=who))
        yield from _heading(ctx, who)
        if not who.is_npc:
            lines = laid_out(sections_of(ctx, who, ctx.channel_language))
            yield from (Line(Figure(who, line)) for line in lines)


def _heading(ctx: Context, who: Character) -> Blocks:
    yield Headline(clauses([who, ctx.game(who).title]))
    yield Portrait(who)


def _offer_to_share(ctx: Context, who: Character) -> Iterator[Button]:
    """Offer to show the table a player's own sheet, or an NPC's portrait."""
    if not who.is_npc:
        if who.owner == ctx.user:
            yield Button(Text("sheet.share.sheet"), Share.call(who=who))
    elif who.portrait and sight.public(ctx, [who]):
        yield Button(Text("sheet.share.portrait"), Share.call(who=who))


class Export(Action, command="sheet export", audience="caller"):
    who: Annotated[Character, CharacterName(OWNED, unnamed=callers_sheet)]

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
