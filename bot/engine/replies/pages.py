"""One message in the making, with each block filed under those who may read it."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.context import Context
from bot.engine.replies.audiences import (
    CALLER,
    CHANNEL,
    GMS,
    GMS_OF_THOSE_IN_SIGHT,
    Viewer,
    for_channel_and_gms,
)
from bot.engine.replies.blocks import (
    Block,
    Emphasis,
    Fall,
    ForGms,
    Headline,
    InPlace,
    Label,
    Line,
    Ping,
    Portrait,
    Row,
    SmallPrint,
    Status,
    Working,
)
from bot.engine.replies.colours import Colour
from bot.engine.replies.messages import Chart, File
from bot.model.character import Character, Mention
from bot.store.buttons import Button, Field, Form
from bot.store.records import Role, StoredLine, Tone
from bot.text import Figure, Phrase, Text, bold, dotted


class _OpenRow(NamedTuple):
    """A row's parts so far, as the page's readers see them and as the GMs do."""

    shown: list[StoredLine]
    in_full: list[StoredLine]


class Page:
    """Collects one message's blocks: `lines` for its readers, and `details` for the GMs."""

    def __init__(self, ctx: Context, *, private: bool = False) -> None:
        self._ctx = ctx
        self.private = private
        self.lines: list[StoredLine] = []
        self.details: list[StoredLine] = []
        """Further lines that only the GMs may read."""
        self.veils_figures = False
        """Whether there would be details even if nobody were hidden, so that [View] gives nothing away."""
        self.tells_of_the_hidden = False
        """Whether any of the details are about a hidden NPC."""
        self.small_print: list[Phrase] = []
        self.buttons: list[Button] = []
        self.pings: list[str] = []
        self.alerts: list[Phrase] = []
        self.chart: Chart | None = None
        self.file: File | None = None
        self.picture = ""
        self.in_place = False
        self._colour = Colour(ctx)
        self._row: _OpenRow | None = None

    @property
    def tone(self) -> Tone:
        return self._colour.tone

    @property
    def _viewer(self) -> Viewer:
        return CALLER if self.private else CHANNEL

    def shown_buttons(self) -> list[Button]:
        """Return the buttons that aren't kept back for those who may read the secret part."""
        return [button for button in self.buttons if not button.kept]

    def extend(self, blocks: Iterable[Block]) -> "Page":
        for block in blocks:
            self.add(block)
        return self

    def add(self, block: Block) -> None:
        match block:
            case Status():
                self._add_line(Role.STATUS, block.phrase, None)
            case Working():
                self._add_line(Role.WORKING, block.phrase, block.tone)
            case Line():
                self._add_line(Role.LINE, block.phrase, block.tone)
            case Headline():
                self._add_line(Role.HEADLINE, block.phrase, block.tone, first=block.first)
            case Button():
                self._add_button(block)
            case SmallPrint():
                self._add_small_print(block.phrase)
            case Label(text):
                self._add_label(text)
            case Row():
                self._end_row()
                self._row = _OpenRow([], []) if block is Row.BEGINS else None
            case ForGms():
                self._add_detail(Role.LINE, block.phrase, None, GMS.settle(self._ctx, block.phrase))
            case Emphasis(tone, of):
                self._emphasise(tone, of)
            case _:
                self._attach(block)

    def _attach(self, block: Block) -> None:
        match block:
            case InPlace():
                self.in_place = True
            case Fall(who):
                self._add_fall(who)
            case Portrait(who):
                self.picture = who.portrait if self._viewer.sees(self._ctx, who) else ""
            case Ping():
                self._add_ping(block)
            case Chart():
                self.chart = block
            case File():
                self.file = block
            case _:
                raise TypeError(f"A {type(block).__name__} can't go on a page")

    def _add_fall(self, who: Character) -> None:
        if not self._viewer.sees(self._ctx, who):
            return
        self._colour.note_fall(who)
        player = who.player
        if player and player != self._ctx.user:
            self._add_ping(Ping([player], Text("card.is-down", who=who)))

    def _emphasise(self, tone: Tone | None, of: tuple[Character, ...]) -> None:
        ctx = self._ctx
        if tone:
            self._colour.set(tone, tuple(who for who in of if self._viewer.sees(ctx, who)))
        if len(of) > 1 or not self.lines or self.lines[0].role is not Role.LINE:
            return
        self.lines[0] = StoredLine(Role.HEADLINE, self.lines[0].phrase)
        for who in of:
            self._show_health(who)

    def _show_health(self, who: Character) -> None:
        ctx = self._ctx
        now, before = ctx.docs.get(Character, who.key), ctx.docs.original(Character, who.key)
        if now is None or before is None or not ctx.game(now).health.is_known(now):
            return
        # A change in an NPC's health may be too small for the table to see.
        exact = Figure(now, ctx.game(now).health.bar(now))
        bar = self._viewer.settle(ctx, exact)
        if bar and now.health_left != before.health_left:
            self.lines.insert(1, StoredLine(Role.STATUS, bar))
            self._colour.set(Tone.GOOD if now.health_left > before.health_left else Tone.POOR, (now,))

    def _add_ping(self, ping: Ping) -> None:
        """Add a ping, unless it is about someone hidden and would give them away."""
        about = self._viewer.settle(self._ctx, ping.about or "")
        if about is None or not ping.users:
            return
        self.pings += ping.users
        if about and about not in self.alerts:
            self.alerts.append(about)

    def _versions(self, phrase: Phrase) -> tuple[Phrase | None, Phrase | None]:
        """Return a phrase for this page's readers, and for the GMs. A private page has nothing for the GMs."""
        if self.private:
            return CALLER.settle(self._ctx, phrase), None
        return for_channel_and_gms(self._ctx, phrase)

    def _add_line(self, role: Role, phrase: Phrase | None, tone: Tone | None, *, first: bool = False) -> None:
        if phrase is None:
            return
        shown, in_full = self._versions(phrase)
        if shown is not None:
            if self._row:
                self._row.shown.append(StoredLine(role, shown))
            elif not (role is Role.STATUS and shown and StoredLine(Role.LINE, shown) in self.lines):
                self.lines.insert(0 if first else len(self.lines), StoredLine(role, shown))
            if tone:
                self._colour.note(tone, phrase)
        # The GMs read their version after the public one, so it mustn't be a second headline.
        is_repeated = shown is not None and role is not Role.WORKING
        self._add_detail(Role.LINE if is_repeated else role, phrase, shown, in_full, first=first)

    def _add_label(self, text: str) -> None:
        if not text:
            return
        # The channel may see a hidden attacker's victim wounded, but not the words on the attack.
        actors = self._ctx.acted_as.values()
        is_in_sight = not actors or any(self._viewer.sees(self._ctx, who) for who in actors)
        lines = self.lines if self.lines and is_in_sight else self.details
        lines.insert(0 if lines and lines[0].role is Role.ROW else 1, StoredLine(Role.LABEL, text))

    def _end_row(self) -> None:
        if self._row is None:
            return
        shown, in_full = self._row
        self.lines += _as_row(shown, Role.ROW)
        if [line.phrase for line in in_full] != [line.phrase for line in shown]:
            self.details += _as_row(in_full, Role.LINE if shown else Role.ROW)

    def _add_small_print(self, phrase: Phrase) -> None:
        shown, in_full = self._versions(phrase)
        if shown is not None and shown not in self.small_print:
            self.small_print.append(shown)
        if not self._row:
            self._add_detail(Role.LINE, phrase, shown, in_full)

    def _add_detail(
        self, role: Role, phrase: Phrase, shown: Phrase | None, in_full: Phrase | None, *, first: bool = False
    ) -> None:
        """Add the GMs' version of a phrase, `in_full`, if it says more than the version that was `shown`."""
        if in_full is None:
            return
        if in_full != shown:
            if shown is None and GMS_OF_THOSE_IN_SIGHT.settle(self._ctx, phrase) is None:
                self.tells_of_the_hidden = True
            else:
                self.veils_figures = True
        if self._row:
            self._row.in_full.append(StoredLine(role, in_full))
        elif in_full != shown:
            self.details.insert(0 if first else len(self.details), StoredLine(role, in_full))

    def _add_button(self, button: Button) -> None:
        """Add a button. If it acts on a hidden NPC, it is kept back for the GMs."""
        if shown := self._settled(button, self._viewer):
            self.buttons.append(shown)
        elif shown := self._settled(button, GMS):
            self.buttons.append(replace(shown, kept=True))

    def _settled(self, button: Button, viewer: Viewer) -> Button | None:
        ctx = self._ctx
        involved = [Mention(key, "") for key in button.call.characters]
        label = viewer.settle(ctx, (button.label, *involved) if involved else button.label)
        if label is None:
            return None
        if not (button.entries or button.form):
            return replace(button, label=label)
        entries = [(viewer.settle(ctx, entry.label), entry) for entry in button.entries]
        shown = tuple(replace(entry, label=label) for label, entry in entries if label is not None)
        if entries and not shown:
            return None
        form = settled_form(ctx, button.form, viewer) if button.form else None
        return replace(button, label=label, entries=shown, form=form)


def _as_row(parts: list[StoredLine], role: Role) -> list[StoredLine]:
    """Join a row's parts into one line with the first part in bold, and a second line for any working."""
    told = [line.phrase for line in parts if line.phrase and line.role is not Role.WORKING]
    working = [line.phrase for line in parts if line.phrase and line.role is Role.WORKING]
    lines = []
    if told:
        result, *rest = told
        phrase = dotted([bold(result), *rest]) if rest or working else result
        lines.append(StoredLine(role, phrase))
    if working:
        lines.append(StoredLine(Role.WORKING, dotted(working)))
    return lines


def settled_form(ctx: Context, form: Form, viewer: Viewer) -> Form:
    """Settle a form for the readers of its button, since anyone who can press the button gets the form."""

    def settle(phrase: Phrase) -> Phrase:
        return viewer.settle(ctx, phrase) or ""

    def settled(field: Field) -> Field:
        # An entry keeps its place, since the field's value is given in places.
        entries = tuple(replace(entry, label=settle(entry.label) or "…") for entry in field.entries)
        return replace(
            field,
            label=settle(field.label),
            hint=settle(field.hint),
            value=settle(field.value),
            entries=entries,
        )

    return replace(form, title=settle(form.title) or "…", fields=tuple(map(settled, form.fields)))
