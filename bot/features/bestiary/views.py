"""/npc show and /npc list."""

from collections.abc import Iterable
from itertools import chain
from typing import Annotated, Any

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier
from bot.engine.parameters.characters import CharacterName, stored
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.engine.selectors import reach
from bot.features.bestiary.parameters import BESTIARY
from bot.features.fights.commands.lifecycle import Start
from bot.features.fights.commands.parameters import SavedEncounter, saved_encounter
from bot.features.sheets import sheet_view
from bot.model.character import Character
from bot.store.buttons import Button, MenuEntry, menus
from bot.store.shapes import Encounter
from bot.text import Phrase, Text, bold, commas
from bot.text.rows import in_rows

_MOST_IN_MENUS = 100


class _EntryOrEncounter(CharacterName):
    """The name of an entry or an encounter. If both have the name, the entry is meant."""

    def value(self, ctx: Context, given: Any, earlier: Earlier, name: Phrase) -> Any:
        if isinstance(given, str):
            encounter = saved_encounter(ctx, given)
            if encounter and not reach.named(ctx, ctx.user, given):
                return encounter
        return super().value(ctx, given, earlier, name)

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        return chain(super().choices(ctx, typed), SavedEncounter().choices(ctx, typed))


class Show(Action, command="npc show", audience="caller", outlasts_fight=True):
    who: Annotated[Character | Encounter, _EntryOrEncounter(BESTIARY, help="option.entry-or-encounter")]

    def run(self, ctx: Context) -> Blocks:
        if isinstance(self.who, Character):
            yield from sheet_view.Show(who=self.who).run(ctx)
        if encounter := saved_encounter(ctx, self.who.name):
            yield Line(Text("encounter.listed", name=encounter.name, text=encounter.text))
            if not ctx.fight:
                yield Button(Text("encounter.start-it"), Start.call(encounter=encounter.name))


class List(Action, command="npc list", audience="caller"):
    def run(self, ctx: Context) -> Blocks:
        entries, encounters = reach.entries(ctx), ctx.docs.owned(Encounter, ctx.user)
        yield Headline(Text("npc.yours", count=len(entries)) if entries else Text("npc.none"))
        for game in ctx.app.games.values():
            listed = [
                Text("npc.unique", name=who.name) if who.unique else who.name
                for who in entries
                if who.game == game.name
            ]
            if listed:
                yield from map(Line, ("", bold(game.title), *in_rows(listed, ctx.language)))
        if others := reach.shared_npcs(ctx):
            yield Line("")
            yield Line(Text("npc.from-other-gms", names=commas(who.name for who in others)))
        yield Line("" if encounters else None)
        for encounter in encounters:
            yield Line(Text("encounter.listed", name=encounter.name, text=encounter.text))
        yield Line(None if entries else Text("npc.make-one"))
        if len(entries) <= _MOST_IN_MENUS:
            offered = [MenuEntry(who.name, stored(who)) for who in entries]
            yield from menus(Button(Text("npc.open"), Show.call(), fills="who"), offered)
        if len(encounters) <= _MOST_IN_MENUS and not ctx.fight:
            offered = [MenuEntry(each.name, each.name) for each in encounters]
            yield from menus(Button(Text("encounter.start"), Start.call(), fills="encounter"), offered)
        yield Result(
            {"entries": [who.name for who in entries], "encounters": [each.name for each in encounters]}
        )
