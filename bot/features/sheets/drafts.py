"""Drafts: a paste with unread lines, shown with the sheet so far and the controls that correct the lines.

A draft is stored with its buttons in the journal, so it outlives a restart. Only [Fix] holds the draft's text.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import presses, refusals
from bot.engine.actions import Action, Unfinished
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Line
from bot.sheet_text.questions import Fix, OpenLine, Span, answers, as_notes, mended, named_problems
from bot.sheet_text.reader import SheetReading
from bot.store.buttons import Button, Call, Field, Form, MenuEntry, buttons_of
from bot.text import Phrase, Refusal, Text, bold, code
from bot.text.markup import clip
from bot.text.rows import in_rows

_FIELDS_IN_A_BOX = 5
_LONGEST_FIELD = 4000
_MOST_MENUS = 3
_MOST_ANSWERS = 4

Edit = tuple[Span, str]


class Draft(Struct, frozen=True):
    call: Call
    """The action that saves the draft."""
    text: str


class TakesAPaste(Action):
    def take(self, ctx: Context, text: str) -> Blocks:
        """Save what the text makes, or show its draft."""
        raise NotImplementedError


class Mend(Action, command="sheet mend", audience="caller", listed=False, outlasts_fight=True):
    draft: Draft | None = None
    edits: tuple[Edit, ...] = ()
    spans: tuple[Span, ...] = ()
    """Where each line of the form lies in the draft's text."""
    lines: dict[str, str] | None = None
    """The new text of each line, by its position in the form. An emptied line is left out."""

    def run(self, ctx: Context) -> Blocks:
        draft = self.draft or _draft_of_pressed_message(ctx)
        written = self.lines or {}
        retyped = [Fix(span, written.get(str(place), "")) for place, span in enumerate(self.spans)]
        text = mended(draft.text, [*retyped, *(Fix(*edit) for edit in self.edits)])
        action = ctx.app.actions[draft.call.command].read(ctx, draft.call.arguments)
        assert isinstance(action, TakesAPaste)
        yield from action.take(ctx, text)


def _draft_of_pressed_message(ctx: Context) -> Draft:
    entry = presses.entry_of_button(ctx, ctx.pressed.id) if ctx.pressed else None
    for button in buttons_of(entry) if entry else ():
        if button.call.command == Mend.command and "draft" in button.call.arguments:
            draft = Mend.read(ctx, {"draft": button.call.arguments["draft"]}).draft
            assert draft is not None
            return draft
    raise Refusal(Text("press.erased"))


def refusal_of(ctx: Context, reading: SheetReading[Any], call: Call, whose: Phrase | None = None) -> Refusal:
    """Return the refusal for a reading that can't be saved.

    A reading with open lines becomes a draft, which `call` will save.
    """
    assert reading.refusal is not None
    if not reading.open_lines:
        return Refusal(whose, *reading.refusal.sentences)
    return Unfinished(whose, Text("draft.not-saved-yet"), blocks=shown(ctx, reading, call))


def shown(ctx: Context, reading: SheetReading[Any], call: Call, *, afresh: bool = False) -> Blocks:
    """Show a draft's problems and its buttons.

    `afresh` gives the buttons their own token, for when the button that led here is used up.
    """
    yield from map(Line, named_problems(reading.open_lines))
    so_far = [*_combat_summary(ctx, reading)] if reading.understood else []
    if so_far:
        yield from map(Line, ("", bold(Text("draft.so-far")), *so_far))
    for button in _controls(ctx, reading.open_lines, Draft(call, reading.text)):
        yield replace(button, token="draft") if afresh else button


def _combat_summary(ctx: Context, reading: SheetReading[Any]) -> Iterator[Phrase]:
    who = reading.character
    game = ctx.game(who)
    yield game.health.gauge(who)
    yield from in_rows(game.sheets.other_figures(who), ctx.language)
    reader = game.sheets.reader(who)
    for name, words in who.weapons.items():
        dice = reader.attack_dice(who, words)
        line = Text("sheet.weapon-line", name=name, words=code(clip(words, 80)))
        yield line if dice is None else (line, " → ", Text("count.dice", count=dice))
    yield from reading.doubts[:3]


def _edits(fixes: Sequence[Fix]) -> tuple[Edit, ...]:
    return tuple((fix.span, fix.text) for fix in fixes)


def _controls(ctx: Context, lines: Sequence[OpenLine], draft: Draft) -> Iterator[Button]:
    for label, fixes in answers(lines)[:_MOST_ANSWERS]:
        yield refusals.resume_button(ctx, label, Mend.call(edits=_edits(fixes)))
    yield _fix_button(ctx, lines, draft)
    if notes := as_notes(lines):
        yield refusals.resume_button(ctx, Text("sheet.read.keep-as-notes"), Mend.call(edits=_edits(notes)))
    for line in [line for line in lines if line.fixes and not line.refusal][:_MOST_MENUS]:
        menu = refusals.resume_button(ctx, Text("draft.what-is-it", typed=clip(line.typed, 30)), Mend.call())
        entries = tuple(MenuEntry(fix.label, _edits([fix])) for fix in line.fixes)
        yield replace(menu, entries=entries, fills="edits")


def _fix_button(ctx: Context, lines: Sequence[OpenLine], draft: Draft) -> Button:
    # A line that is too long for a field offers only its start.
    spans = [(start, min(end, start + _LONGEST_FIELD)) for start, end in (line.span for line in lines)]
    boxed = tuple(dict.fromkeys(spans))[:_FIELDS_IN_A_BOX]
    fields = tuple(
        Field(
            f"lines.{place}",
            Text("draft.line", number=place + 1),
            value=draft.text[start:end],
            required=False,
            long=True,
        )
        for place, (start, end) in enumerate(boxed)
    )
    button = refusals.resume_button(ctx, Text("draft.fix"), Mend.call(draft=draft, spans=boxed))
    return replace(button, form=Form(Text("draft.fix-title"), fields))
