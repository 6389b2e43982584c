"""/sheet set, which changes one or more sheets from typed or pasted text."""

from typing import Annotated

from msgspec.structs import replace

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.games.sheets import save, try_readings
from bot.engine.parameters.characters import READABLE, CharacterName, callers_sheet
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.sheets import drafts
from bot.features.sheets.copies import as_entries
from bot.features.sheets.layout import remarks
from bot.features.sheets.paste import SheetFile, Stats, given_text, paste_box
from bot.model.character import Character
from bot.store.buttons import Call
from bot.text import Text, commas, series


def _unspent(who: Character) -> Character:
    """Return the character with every counter at zero, to compare sheets whatever has been spent."""
    return replace(who, counters={key: replace(each, value=0) for key, each in who.counters.items()})


class Set(drafts.TakesAPaste, command="sheet set", audience="caller", outlasts_fight=True):
    stats: Stats = None
    who: Annotated[tuple[Character, ...], CharacterName(READABLE, several=True, unnamed=callers_sheet)]
    file: SheetFile = None
    saves_a_draft: Call | None = None
    """The call that saves a draft, when this action runs as a step of another command."""

    def run(self, ctx: Context) -> Blocks:
        text = given_text(ctx, self.stats, self.file)
        if text is None:
            title = Text("sheet.box-set", who=series(self.who))
            yield paste_box(ctx, Set.call(who=self.who), title, self.who[0].game)
        else:
            yield from self.take(ctx, as_entries(ctx, text, self.who) if len(self.who) == 1 else text)

    def take(self, ctx: Context, text: str) -> Blocks:
        readings = {reading.character.key: reading for reading in try_readings(ctx, self.who, text, ctx.dice)}
        for who in self.who:
            reading = readings[who.key]
            if reading.refusal:
                whose = Text("sheet.for", who=who) if len(self.who) > 1 else None
                raise drafts.refusal_of(ctx, reading, self.saves_a_draft or Set.call(who=self.who), whose)
            if _unspent(reading.character) != _unspent(who):
                permissions.require_rewriter(ctx, who)
            save(ctx, reading)
            outcome = Text("sheet.unchanged" if reading.character == who else "sheet.updated", who=who)
            entries = commas(reading.understood.values())
            if len(self.who) > 1:
                yield Line(Text("sheet.changes", outcome=outcome, entries=entries))
            else:
                yield from (Headline(outcome), Line(entries or None))
            yield from remarks(reading)
