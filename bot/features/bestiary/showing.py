"""Looking through a bestiary."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.engine.selectors import reach
from bot.features.bestiary.parameters import Entry
from bot.features.fights.commands.opening import Start
from bot.features.sheets import showing
from bot.model.character import Character
from bot.store.buttons import Button, MenuEntry, menus
from bot.store.shapes import Encounter
from bot.text import Text, bold
from bot.text.rows import in_rows

_MOST_IN_MENUS = 100


class Show(showing.Show, command="npc show", audience="caller", outlasts_fight=True):
    who: Annotated[Character, Entry()]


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
            yield Line(bold(game.title) if listed else None)
            yield from map(Line, in_rows(listed, ctx.language))
        for encounter in encounters:
            yield Line(Text("encounter.listed", name=encounter.name, text=encounter.text))
        yield Line(None if entries else Text("npc.make-one"))
        if len(entries) <= _MOST_IN_MENUS:
            offered = [MenuEntry(who.name, Entry().store(who)) for who in entries]
            yield from menus(Button(Text("npc.open"), Show.call(), fills="who"), offered)
        if len(encounters) <= _MOST_IN_MENUS and not ctx.fight:
            offered = [MenuEntry(each.name, each.name) for each in encounters]
            yield from menus(Button(Text("encounter.start"), Start.call(), fills="encounter"), offered)
        yield Result(
            {"entries": [who.name for who in entries], "encounters": [each.name for each in encounters]}
        )
