"""/npc export and /npc import, which move a bestiary between servers."""

from typing import Annotated, Any

from msgspec.structs import replace

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.values import Attachment, Paragraphs
from bot.engine.replies.blocks import Blocks, Headline, Line, OpenForm, Result, SmallPrint
from bot.engine.replies.messages import File
from bot.engine.selectors import names, playing, reach
from bot.features.bestiary import encounters, text
from bot.features.bestiary.parameters import Entry
from bot.features.history.exports import first_that_fit, offer_next_part
from bot.features.sheets import making
from bot.features.sheets.describing import remarks
from bot.features.sheets.pasting import given_text
from bot.model.character import Character
from bot.notation.folding import name_key
from bot.sheet_text.reader import SheetReading
from bot.store.buttons import Button, Field, Form
from bot.store.shapes import Encounter
from bot.text import Phrase, Refusal, Text, commas

_MOST_NAMED = 30
_MOST_REMARKED_ON = 5


class Export(Action, command="npc export", audience="caller"):
    """A large bestiary comes in parts, each of which imports by itself."""

    who: Annotated[Character | None, Entry()] = None
    part: int = 1
    after: str = ""
    """The place of the last one in the part before."""

    def run(self, ctx: Context) -> Blocks:
        left = [self.who] if self.who else ctx.slow(self._left, ctx)
        if not left:
            raise Refusal(Text("npc.none"), Text("npc.make-one"))
        room = min(limits.BESTIARY_PART_BYTES, ctx.request.file_limit)
        texts = first_that_fit(
            (text.written(ctx, each).encode() + b"\n" for each in ctx.slow.each(left)), room
        )
        held, content = left[: len(texts)], b"\n".join(texts)
        is_whole = self.part == 1 and len(held) == len(left)
        yield Headline(Text("npc.exported", count=sum(isinstance(each, Character) for each in held)))
        yield File("bestiary.txt" if is_whole else f"bestiary-{self.part}.txt", content)
        if len(held) < len(left):
            yield from offer_next_part(self.part, Export.call(part=self.part + 1, after=_place(held[-1])))
        yield SmallPrint(Text("npc.imports-back"))
        yield Result({"bestiary": content.decode().removesuffix("\n")})

    def _left(self, ctx: Context) -> list[Character | Encounter]:
        saved: list[Character | Encounter] = [*ctx.docs.owned(Encounter, ctx.user), *reach.entries(ctx)]
        return sorted((each for each in saved if _place(each) > self.after), key=_place)


def _place(saved: Character | Encounter) -> str:
    """Encounters sort first, since in a file they stand above the first entry."""
    return f"{int(isinstance(saved, Character))} {saved.key}"


class Import(Action, command="npc import", audience="caller"):
    text: Annotated[str | None, Paragraphs()] = None
    file: Annotated[bytes | None, Attachment(limits.BESTIARY_BYTES)] = None

    def run(self, ctx: Context) -> Blocks:
        if (given := given_text(ctx, self.text, self.file)) is None:
            field = Field("text", Text("npc.import.paste-here"), Text("npc.import.example"), long=True)
            form = Form(Text("npc.import.title"), (field,))
            yield OpenForm(Button(Text("sheet.paste"), Import.call(), users=(ctx.user,), form=form))
            return
        usual = playing.usual_game(ctx)
        readings, lists = ctx.slow(_read, ctx, given, usual)
        own = {name_key(who.name): who for who in ctx.docs.owned(Character, ctx.user)}
        replaced = [who for reading in readings if (who := _put(ctx, reading.character, own))]
        if len(reach.entries(ctx)) > limits.ENTRIES:
            raise Refusal(Text("npc.too-many", most=limits.ENTRIES))
        for name, listed in lists.items():
            encounters.save(ctx, name, listed)
        imported = [reading.character.name for reading in readings]
        yield Headline(Text("npc.imported", count=len(imported)))
        yield Line(_some(imported) or None)
        yield Line(Text("npc.import.replaced", names=_some(replaced)) if replaced else None)
        yield Line(Text("npc.import.encounters", names=_some([*lists])) if lists else None)
        doubtful = [(each.character.name, said) for each in readings if (said := list(remarks(each)))]
        for name, said in doubtful[:_MOST_REMARKED_ON]:
            yield Line(Text("npc.import.in-entry", name=name))
            yield from said
        yield Result({"entries": imported})


def _some(listed: list[str]) -> Phrase:
    return commas([*listed[:_MOST_NAMED], *(["…"] if len(listed) > _MOST_NAMED else [])])


def _read(ctx: Context, given: str, usual: str | None) -> tuple[list[SheetReading[Any]], dict[str, str]]:
    app = ctx.app
    pasted, lists = text.read(given)
    if len(pasted) > limits.ENTRIES:
        raise Refusal(Text("npc.too-many", most=limits.ENTRIES))
    readings: dict[str, SheetReading[Any]] = {}
    for name, game, unique, stats in ctx.slow.each(pasted):
        try:
            if (key := reach.key_for("", names.checked_name(name))) in readings:
                raise Refusal(Text("npc.import.twice"))
            games = map(ctx.game, [game] if game else playing.games_on_offer(ctx))
            readers = (each.sheets.reader(each.character(key="", name=name, unique=unique)) for each in games)
            readings[key] = making.best_fit(app, [reader.read(stats) for reader in readers], usual, stats)
        except Refusal as refusal:
            raise Refusal(
                Text("npc.import.refused", name=name[: limits.NAME_LENGTH]), *refusal.sentences
            ) from None
    return [*readings.values()], lists


def _put(ctx: Context, read: Character, own: dict[str, Character]) -> str | None:
    """Returns the name of the entry that it replaces."""
    old = own.get(name_key(read.name))
    if old and (old.fight or not old.entry):
        raise Refusal(Text("npc.is-fighting" if old.entry else "npc.is-a-sheet", who=old))
    key, campaign = (old.key, old.campaign) if old else (reach.new_key(ctx, ctx.user, read.name), "")
    entry = replace(
        read,
        key=key,
        campaign=campaign,
        owner=ctx.user,
        owner_name=ctx.person.name,
        made=ctx.entry,
        entry=True,
    )
    ctx.docs.create(entry, replacing=True)
    return old.name if old else None
