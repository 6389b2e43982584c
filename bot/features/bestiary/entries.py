"""/npc new, /npc set and /npc delete."""

from typing import Annotated

from msgspec.structs import replace

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import CharacterName, UnreadName
from bot.engine.parameters.new_names import NewName
from bot.engine.parameters.values import Boolean, GameName
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.engine.selectors import defaults, reach
from bot.features.bestiary.parameters import BESTIARY, OWN_ENTRIES, find_entry
from bot.features.fights import seats
from bot.features.fights.commands.parameters import SavedEncounter
from bot.features.sheets import changes, drafts, new
from bot.features.sheets.layout import described, remarks
from bot.features.sheets.paste import SheetFile, Stats, given_text, paste_box
from bot.model.changes import SetUnique
from bot.model.character import Character
from bot.store.buttons import Call
from bot.store.shapes import Encounter
from bot.text import Refusal, Text

Unique = Annotated[bool | None, Boolean(help="option.unique")]


class New(drafts.TakesAPaste, command="npc new", audience="caller"):
    name: Annotated[str, NewName()]
    game: Annotated[str | None, GameName()] = None
    stats: Stats = None
    file: SheetFile = None
    unique: Unique = None

    def run(self, ctx: Context) -> Blocks:
        blanks = self._blanks(ctx)
        text = given_text(ctx, self.stats, self.file)
        if text is None:
            yield paste_box(ctx, self._again(), Text("sheet.box-new", name=self.name), blanks[0].game)
        else:
            yield from self.take(ctx, text)

    def _blanks(self, ctx: Context) -> list[Character]:
        games = [self.game] if self.game else defaults.games_on_offer(ctx)
        return [new.blank(ctx, self.name, game, entry=True) for game in games]

    def _again(self) -> Call:
        return New.call(name=self.name, game=self.game, unique=self.unique)

    def take(self, ctx: Context, text: str) -> Blocks:
        reading = new.as_any_game(ctx, self._blanks(ctx), text, self._again())
        who = replace(reading.character, unique=bool(self.unique))
        ctx.docs.create(who)
        yield Headline(Text("npc.ready", who=who, game=ctx.game(who).title))
        yield from described(ctx, who)
        yield Line("")
        yield from remarks(reading)
        yield Line(_how_seated(who))


def _how_seated(who: Character) -> Text:
    return Text("npc.seated-as-itself" if who.unique else "npc.seated-as-copies", who=who)


class Set(drafts.TakesAPaste, command="npc set", audience="caller"):
    stats: Stats = None
    who: Annotated[Character, CharacterName(BESTIARY)]
    file: SheetFile = None
    unique: Unique = None

    def run(self, ctx: Context) -> Blocks:
        if self.stats or self.file or self.unique is None:
            yield from self._as_a_sheet().run(ctx)
        yield from self._set_unique(ctx)

    def take(self, ctx: Context, text: str) -> Blocks:
        yield from self._as_a_sheet().take(ctx, text)
        yield from self._set_unique(ctx)

    def _as_a_sheet(self) -> changes.Set:
        again = Set.call(who=self.who, unique=self.unique)
        return changes.Set(stats=self.stats, who=(self.who,), file=self.file, saves_a_draft=again)

    def _set_unique(self, ctx: Context) -> Blocks:
        if self.unique is not None:
            if self.who.fight and not self.unique:
                raise Refusal(Text("npc.is-fighting", who=self.who))
            yield Line(_how_seated(ctx.docs.apply(SetUnique(self.who.key, self.unique))))


class Delete(Action, command="npc delete", audience="caller"):
    who: Annotated[str, UnreadName(CharacterName(OWN_ENTRIES))] = ""
    """The name as typed, since a damaged entry can't be loaded as a character."""
    encounter: Annotated[Encounter | None, SavedEncounter()] = None

    def run(self, ctx: Context) -> Blocks:
        if not (self.who or self.encounter):
            raise Refusal(Text("npc.delete-what"))
        if self.encounter:
            ctx.docs.delete(self.encounter)
            yield Line(Text("encounter.deleted", name=self.encounter.name))
        if ctx.docs.delete_unreadable(Character, reach.key_for(ctx.user, self.who)):
            yield Line(Text("sheet.damaged-deleted", name=self.who))
        elif self.who:
            who = find_entry(ctx, self.who, reach.entries(ctx), prefix=False)
            if who.fight:
                yield from seats.walk_out(ctx, who)
            ctx.docs.delete(who)
            yield Line(Text("sheet.deleted", who=who))
