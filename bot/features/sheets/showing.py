"""/sheet show and /sheet export."""

import re
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import OwnedOrChosen, Sheet
from bot.engine.replies.blocks import Blocks, Headline, Line, Result, SmallPrint
from bot.engine.replies.messages import File
from bot.features.sheets.describing import described, notes_of
from bot.model.character import Character
from bot.text import Text, clauses
from bot.text.markup import plain

_LONGEST_INLINE_EXPORT = 1500


class Show(Action, command="sheet show", audience="caller"):
    who: Annotated[Character, Sheet()]

    def run(self, ctx: Context) -> Blocks:
        who, game = self.who, ctx.game(self.who)
        yield Headline(clauses([who, game.title]))
        yield from described(ctx, who)
        yield from notes_of(who)
        effects = [plain(effect.name) for effect in who.effects]
        counters = {plain(key): counter.value for key, counter in who.counters.items()}
        facts = {"name": who.name, "state": who.state, "effects": effects, "counters": counters}
        yield Result(facts | game.sheets.facts(who))


class Export(Action, command="sheet export", audience="caller"):
    who: Annotated[Character, OwnedOrChosen()]

    def run(self, ctx: Context) -> Blocks:
        who, sheets = self.who, ctx.game(self.who).sheets
        if fight := ctx.fight_of(who):
            who = who.leaving_fight(fight.round)
        text = ctx.slow.result(who, lambda: sheets.export(who, ctx.language))
        if len(text) <= _LONGEST_INLINE_EXPORT:
            yield from map(Line, text.split("\n"))
        else:
            yield Line(Text("sheet.in-the-file", who=who))
        yield File(re.sub(r"\W+", "-", who.name).strip("-") + ".txt", plain(text).encode() + b"\n")
        yield SmallPrint(Text("sheet.pastes-back"))
        yield Result({"sheet": plain(text)})
