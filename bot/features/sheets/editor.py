"""[Edit]: one section of a sheet at a time in a box, and boxes that add a weapon, an item or a trait."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot import limits
from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.builder import menu_entries, weapon_name
from bot.engine.games.sheets import save
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.characters import READABLE, CharacterName, callers_sheet
from bot.engine.parameters.values import Integer, Paragraphs
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line, OpenForm, SmallPrint
from bot.features.sheets.changes import Set
from bot.features.sheets.layout import may_read_notes
from bot.features.sheets.sections import SECTIONS, Entry, entries_of, read_entries, rewrite, rewrite_notes
from bot.features.sheets.sheet_menus import back_to_sheet
from bot.model.character import Character
from bot.sheet_text.spelling import in_quotes
from bot.store.buttons import Button, Call, Field, Form, MenuEntry, menus
from bot.text import Phrase, Refusal, Text, commas, dotted, word
from bot.text.markup import clip, plain

_PAGE_LENGTH = 3000
"""A page's length in characters. Discord's box takes 4,000, which leaves room to write more."""
_ADDABLE = ("weapon", "item", "trait")


class _Editing(Action):
    who: Annotated[Character, CharacterName(READABLE, unnamed=callers_sheet)]


class Edit(_Editing, command="edit sheet", audience="caller", listed=False, outlasts_fight=True):
    def run(self, ctx: Context) -> Blocks:
        yield InPlace()
        yield Headline(Text("edit.title", who=self.who))
        yield from _controls(ctx, self.who)


def _controls(ctx: Context, who: Character) -> Blocks:
    if permissions.may_rewrite(ctx, who):
        sections = [*_section_entries(ctx, who)]
        yield from menus(Button(Text("edit.pick-section"), OpenSection.call(who=who), fills="part"), sections)
        kinds = menu_entries({kind: Text(f"edit.add.{kind}") for kind in _ADDABLE})
        yield Button(Text("edit.pick-kind"), OpenAdding.call(who=who), entries=kinds, fills="kind")
    yield Button(Text("edit.paste"), Set.call(who=who))
    yield back_to_sheet(who)


def _pages(entries: Sequence[Entry]) -> list[range]:
    """Split a section into runs of lines that each fit a box. A line too long for any box isn't offered."""
    pages: list[range] = []
    room = 0
    for place, entry in enumerate(entries):
        length = len(entry.line) + 1
        if length <= room:
            pages[-1] = range(pages[-1].start, place + 1)
        elif length <= _PAGE_LENGTH:
            pages.append(range(place, place + 1))
            room = _PAGE_LENGTH
        room -= length
    return pages or [range(0)]


def _title(section: str) -> Text:
    return Text("edit.counters") if section == "counters" else Text(f"sheet.section.{section}")


def _section_entries(ctx: Context, who: Character) -> Iterator[MenuEntry]:
    for section in SECTIONS:
        if section == "notes" and not may_read_notes(ctx, who):
            continue
        pages = len(_pages(entries_of(ctx, who, section)))
        for page in range(pages):
            yield MenuEntry((_title(section), f" {page + 1}/{pages}" if pages > 1 else ""), (section, page))


def _box(ctx: Context, title: Phrase, call: Call, *fields: Field) -> Button:
    return Button(title, call, users=(ctx.user,), form=Form(title, fields))


class OpenSection(_Editing, command="edit section", audience="caller", listed=False, outlasts_fight=True):
    part: tuple[str, int]
    """The section's name and the page's number."""

    def run(self, ctx: Context) -> Blocks:
        permissions.require_rewriter(ctx, self.who)
        section, page = self.part
        if section == "notes" and not may_read_notes(ctx, self.who):
            raise Refusal(Text("giving.not-the-sheet", who=self.who))
        entries = entries_of(ctx, self.who, section)
        pages = _pages(entries)
        places = pages[min(page, len(pages) - 1)]
        shown = entries[places.start : places.stop]
        label = Text("edit.notes-label") if section == "notes" else Text("edit.lines-label")
        field = Field("text", label, value="\n".join(each.line for each in shown), required=False, long=True)
        call = SaveSection.call(who=self.who, section=section, shown=shown, start=places.start)
        yield OpenForm(_box(ctx, _title(section), call, field))


class SaveSection(_Editing, command="save section", audience="caller", listed=False, outlasts_fight=True):
    section: str
    shown: tuple[Entry, ...]
    start: int = 0
    """The number of the section's lines that came before those shown."""
    text: Annotated[str, Paragraphs()] = ""

    def run(self, ctx: Context) -> Blocks:
        permissions.require_rewriter(ctx, self.who)
        lines = [line.strip() for line in self.text.splitlines() if line.strip()]
        before = entries_of(ctx, self.who, self.section)
        if self.section == "notes":
            rewrite_notes(ctx, self.who, self.shown, self.start, lines)
        else:
            rewrite(ctx, self.who, self.section, self.shown, lines)
        who = ctx.current(self.who)
        after = entries_of(ctx, who, self.section)
        yield InPlace()
        yield Headline(Text("sheet.unchanged" if who == self.who else "sheet.updated", who=who))
        removed = [clip(each.line, 80) for each in before if each not in after]
        added = [clip(each.line, 80) for each in after if each not in before]
        yield Line(commas(added) if added else None)
        if removed:
            yield SmallPrint(Text("edit.was", entries=commas(removed)))
        yield from _controls(ctx, who)


class OpenAdding(_Editing, command="adding box", audience="caller", listed=False, outlasts_fight=True):
    kind: str

    def run(self, ctx: Context) -> Blocks:
        call = Add.call(who=self.who, kind=self.kind)
        yield OpenForm(_box(ctx, Text(f"edit.add.{self.kind}"), call, *self._inputs(ctx)))

    def _inputs(self, ctx: Context) -> Iterator[Field]:
        yield Field("name", Text("edit.name"))
        if self.kind == "weapon":
            builder = ctx.game(self.who).builder
            kinds = menu_entries(
                {each: dotted([weapon_name(each), builder.skill_of(each)]) for each in builder.weapons}
            )
            yield Field("like", Text("edit.like"), entries=kinds)
            yield Field(
                "damage", Text("edit.damage"), Text(f"edit.damage-hint.{self.who.game}"), required=False
            )
            yield Field("rank", Text("edit.rank"), required=False)
            return
        if self.kind == "item":
            yield Field("count", Text("edit.count"), required=False)
        yield Field("does", Text("edit.does"), Text(f"edit.does-hint.{self.who.game}"), required=False)


class Add(_Editing, command="add source", audience="caller", listed=False, outlasts_fight=True):
    kind: str
    name: Annotated[str, Parameter(title="edit.name")]
    like: str = ""
    damage: Annotated[str, Parameter(title="edit.damage")] = ""
    rank: Annotated[int | None, Integer(0, limits.HIGHEST_FIGURE, title="edit.rank")] = None
    count: Annotated[int | None, Integer(0, limits.HIGHEST_FIGURE, title="edit.count")] = None
    does: Annotated[str, Parameter(title="edit.does")] = ""

    def run(self, ctx: Context) -> Blocks:
        permissions.require_rewriter(ctx, self.who)
        if held := self.who.source(self.name):
            raise Refusal(Text("edit.already-held", who=self.who, name=held.name))
        entries = [self._entry(ctx)]
        if self.rank is not None:
            entries.insert(0, (ctx.game(self.who).builder.skill_of(self.like), " ", self.rank))
        reading = read_entries(ctx, self.who, [plain(word(each, ctx.language)) for each in entries])
        save(ctx, reading)
        yield InPlace()
        yield Headline(Text("sheet.updated", who=self.who))
        yield Line(commas(reading.understood.values()))
        yield from _controls(ctx, ctx.current(self.who))

    def _entry(self, ctx: Context) -> Phrase:
        """Return the new entry as it would be typed, so that the rules of /sheet set hold."""
        name = in_quotes(self.name)
        if self.kind == "weapon":
            attack = ctx.game(self.who).builder.attack(self.like, self.damage)
            return Text("sheet.text.weapon", name=name), " = ", attack
        count = "" if self.count is None else f" x{self.count}"
        return Text(f"sources.{self.kind}"), " ", name, count, f" = {self.does}" if self.does else ""
