"""/npc export and /npc import, which move a bestiary between servers."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec.structs import replace

from bot import limits
from bot.engine.actions import Action, Unfinished
from bot.engine.context import Context
from bot.engine.parameters.characters import CharacterName
from bot.engine.parameters.values import Attachment, Paragraphs
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line, OpenForm, Result, SmallPrint
from bot.engine.replies.messages import File
from bot.engine.selectors import defaults, names, reach
from bot.features.bestiary import encounters, text
from bot.features.bestiary.parameters import OWN_ENTRIES
from bot.features.bestiary.text import Pasted
from bot.features.history.exports import first_that_fit, offer_next_part
from bot.features.sheets import drafts, new
from bot.features.sheets.layout import remarks
from bot.features.sheets.paste import given_tabs
from bot.model.character import Character
from bot.notation.normalize import name_key
from bot.sheet_text.reader import SheetReading
from bot.store.buttons import Button, Field, Form
from bot.store.shapes import Encounter
from bot.text import Phrase, Refusal, Text, commas, quoted
from bot.text.markup import clip

_MOST_NAMED = 30
_MOST_REMARKED_ON = 8


class Export(Action, command="npc export", audience="caller"):
    """Exports the bestiary. A large one comes in parts, each of which can be imported alone."""

    who: Annotated[Character | None, CharacterName(OWN_ENTRIES)] = None
    part: int = 1
    after: str = ""
    """The sort key of the last entry or encounter in the previous part."""

    def run(self, ctx: Context) -> Blocks:
        offered: list[Character | Encounter] = []
        room = min(limits.BESTIARY_PART_BYTES, ctx.request.file_limit)
        texts = first_that_fit(self._texts(ctx, offered), room)
        if not texts:
            raise Refusal(Text("npc.none"), Text("npc.make-one"))
        held, content = offered[: len(texts)], b"\n".join(texts)
        is_whole = self.part == 1 and len(held) == len(offered)
        yield Headline(Text("npc.exported", count=sum(isinstance(each, Character) for each in held)))
        yield File("bestiary.txt" if is_whole else f"bestiary-{self.part}.txt", content)
        if len(held) < len(offered):
            after = _sort_key(type(held[-1]), held[-1].key)
            yield from offer_next_part(self.part, Export.call(part=self.part + 1, after=after))
        yield SmallPrint(Text("npc.imports-back"))
        yield Result({"bestiary": content.decode().removesuffix("\n")})

    def _texts(self, ctx: Context, offered: list[Character | Encounter]) -> Iterator[bytes]:
        """Yield each entry or encounter as text, and add it to `offered`."""
        for saved in ctx.slow.each([self.who] if self.who else self._remaining(ctx)):
            offered.append(saved)
            yield text.written(ctx, saved).encode() + b"\n"

    def _remaining(self, ctx: Context) -> Iterator[Character | Encounter]:
        """Yield what the earlier parts left. Entries are read one by one, since a part may hold few of them."""
        for encounter in ctx.docs.owned(Encounter, ctx.user):
            if _sort_key(Encounter, encounter.key) > self.after:
                yield encounter
        for key in ctx.slow(ctx.docs.keys_owned, Character, ctx.user):
            if _sort_key(Character, key) > self.after:
                who = ctx.docs.get(Character, key)
                if who and who.entry:
                    yield who


def _sort_key(kind: type, key: str) -> str:
    """Return the sort key for an export. Encounters come first, above the first entry."""
    return f"{int(issubclass(kind, Character))} {key}"


class Import(drafts.TakesAPaste, command="npc import", audience="caller"):
    """Saves the entries that were understood. Entries with unread lines follow as drafts, one at a time."""

    text: Annotated[str | None, Paragraphs()] = None
    file: Annotated[bytes | None, Attachment(limits.BESTIARY_BYTES)] = None
    waiting: tuple[Pasted, ...] = ()
    """The entry whose draft is being mended, and those after it."""

    def run(self, ctx: Context) -> Blocks:
        tabs = given_tabs(ctx, self.text, self.file)
        if tabs is None:
            field = Field("text", Text("npc.import.paste-here"), Text("npc.import.example"), long=True)
            form = Form(Text("npc.import.title"), (field,))
            yield OpenForm(Button(Text("sheet.paste"), Import.call(), users=(ctx.user,), form=form))
            return
        bestiary = ctx.slow(text.read, ctx.app, tabs)
        yield from self._import(ctx, bestiary.entries, bestiary.encounters)
        for left_out in bestiary.left_out[:_MOST_REMARKED_ON]:
            opening = clip(" ".join(left_out.strip("#=\n ").split()), 40)
            yield Line(Text("draft.left-out", text=quoted(opening)))

    def take(self, ctx: Context, text: str) -> Blocks:
        mended, *others = self.waiting
        yield InPlace()
        yield from self._import(ctx, [mended._replace(stats=text), *others[:1]], {}, others[1:])

    def _import(
        self, ctx: Context, pasted: list[Pasted], lists: dict[str, str], later: Sequence[Pasted] = ()
    ) -> Blocks:
        read = [*zip(pasted, ctx.slow(_read, ctx, pasted), strict=True)]
        readings = [reading for _, reading in read if not reading.open_lines]
        waiting = [*(entry for entry, reading in read if reading.open_lines), *later]
        draft = next((reading for _, reading in read if reading.open_lines), None)
        if readings or lists:
            yield from self._save(ctx, readings, lists)
            yield from _remarks([pair for pair in read if not pair[1].open_lines])
            yield Result({"entries": [reading.character.name for reading in readings]})
        if draft is None:
            return
        call = Import.call(waiting=(waiting[0]._replace(stats=""), *waiting[1:]))
        whose = Text(
            "draft.entries-wait", count=len(waiting), names=_first_names([each.name for each in waiting])
        )
        heading = Text("npc.import.in-entry", name=waiting[0].name)
        if not (readings or lists):
            raise Unfinished(whose, blocks=[Line(heading), *drafts.shown(ctx, draft, call)])
        yield from (Line(""), Line(whose), Line(heading))
        yield from drafts.shown(ctx, draft, call, afresh=True)

    def _save(self, ctx: Context, readings: list[SheetReading[Any]], lists: dict[str, str]) -> Blocks:
        own = {name_key(who.name): who for who in ctx.docs.owned(Character, ctx.user)}
        earlier = [_put(ctx, reading.character, own) for reading in readings]
        replaced = [who for who in earlier if who]
        if len(reach.entries(ctx)) > limits.ENTRIES:
            raise Refusal(Text("npc.too-many", most=limits.ENTRIES))
        for name, listed in lists.items():
            encounters.save(ctx, name, listed)
        imported = [reading.character.name for reading in readings]
        yield Headline(Text("npc.imported", count=len(imported)))
        yield Line(_first_names(imported) or None)
        yield Line(Text("npc.import.replaced", names=_first_names(replaced)) if replaced else None)
        yield Line(Text("npc.import.encounters", names=_first_names([*lists])) if lists else None)


def _remarks(saved: list[tuple[Pasted, SheetReading[Any]]]) -> Blocks:
    """Show the doubts about each imported entry. A stat block's notes would bury them, so are left out."""
    doubtful = []
    for entry, reading in saved:
        lines = [*map(Line, reading.doubts)] if entry.is_block else [*remarks(reading)]
        if lines:
            doubtful.append((entry.name, lines))
    for name, lines in doubtful[:_MOST_REMARKED_ON]:
        yield Line(Text("npc.import.in-entry", name=name))
        yield from lines
    if others := [name for name, _ in doubtful[_MOST_REMARKED_ON:]]:
        yield Line(Text("draft.more-remarks", count=len(others), names=_first_names(others)))
    if any(entry.is_block for entry, _ in saved):
        yield SmallPrint(Text("draft.rest-is-kept"))


def _first_names(listed: list[str]) -> Phrase:
    if len(listed) > _MOST_NAMED:
        return commas([*listed[:_MOST_NAMED], "…"])
    return commas(listed)


def _read(ctx: Context, pasted: list[Pasted]) -> list[SheetReading[Any]]:
    if len(pasted) > limits.ENTRIES:
        raise Refusal(Text("npc.too-many", most=limits.ENTRIES))
    readings: dict[str, SheetReading[Any]] = {}
    usual, offered = defaults.usual_game(ctx), defaults.games_on_offer(ctx)
    for name, game, unique, stats, _ in ctx.slow.each(pasted):
        try:
            key = reach.key_for("", names.checked_name(name))
            if key in readings:
                raise Refusal(Text("npc.import.twice"))
            games = map(ctx.game, [game] if game else new.games_of(ctx, offered, stats))
            blanks = (each.character(key="", name=name, unique=unique, owner=ctx.user) for each in games)
            attempts = [ctx.game(who).sheets.reader(who).read(stats) for who in blanks]
            reading = readings[key] = new.best_fit(ctx.app, attempts, usual, stats)
            if reading.refusal and not reading.open_lines:
                raise reading.refusal
        except Refusal as refusal:
            raise Refusal(
                Text("npc.import.refused", name=name[: limits.NAME_LENGTH]), *refusal.sentences
            ) from None
    return [*readings.values()]


def _put(ctx: Context, read: Character, own: dict[str, Character]) -> str | None:
    """Save an imported entry. Return the name of the entry that it replaces, if any."""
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
        made=ctx.entry_id,
        entry=True,
    )
    ctx.docs.create(entry, replacing=True)
    return old.name if old else None
