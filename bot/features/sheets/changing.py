"""/sheet set."""

from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import Sheet
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.sheets.describing import remarks
from bot.features.sheets.pasting import SheetFile, Stats, given_text, paste_box
from bot.model.character import Character
from bot.text import Text, commas


class Set(Action, command="sheet set", audience="caller"):
    stats: Stats = None
    who: Annotated[Character, Sheet()]
    file: SheetFile = None

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        if (text := given_text(ctx, self.stats, self.file)) is None:
            yield paste_box(ctx, Set.call(who=who), Text("sheet.box-set", who=who), who.game)
            return
        reading = ctx.game(who).sheets.read(ctx, who, text)
        ctx.docs.put(reading.character)
        yield Headline(Text("sheet.unchanged" if reading.character == who else "sheet.updated", who=who))
        yield Line(commas(reading.understood.values()))
        yield from remarks(reading)
