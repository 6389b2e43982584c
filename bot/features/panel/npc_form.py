"""[Add NPCs]: the form, and the list that comes before it when the bestiary is too large for one menu."""

import math
from collections.abc import Iterator, Sequence

from msgspec import to_builtins

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Headline, InPlace, OpenForm
from bot.engine.selectors import reach
from bot.features.fights.commands.add import Add
from bot.features.panel.steps import Step, menu_of, numbers_field
from bot.store.buttons import Button, Call, Field, Form, MenuEntry, menus
from bot.text import Phrase, Text

_COUNTS = (*range(2, 13), 15, 20)
_PAGE_SIZE = 5 * limits.MENU_ENTRIES


def add_button(ctx: Context, panel: Call) -> Iterator[Button]:
    if len(ctx.running_fight().combatants) >= limits.COMBATANTS:
        return
    names = _bestiary(ctx)
    if len(names) > limits.MENU_ENTRIES:
        yield Button(Text("panel.add"), Browse.call(panel=panel))
    else:
        yield _form_button(ctx, Text("panel.add"), panel, names)


def ready_made_buttons(ctx: Context, panel: Call) -> Iterator[Button]:
    """Yield the buttons for quick and sample NPCs, for a GM who has prepared nothing that suits."""
    if len(ctx.running_fight().combatants) >= limits.COMBATANTS:
        return
    yield Button(Text("foes.quick"), Call("npc quick", {"panel": to_builtins(panel)}))
    if not _bestiary(ctx):
        yield Button(Text("foes.offer-samples"), Step.call(calls=[Call("npc samples")], panel=panel))


class Browse(Action, command="panel bestiary", audience="caller", listed=False, gm=True, in_fight=True):
    panel: Call
    page: int = 0
    name: str = ""

    def run(self, ctx: Context) -> Blocks:
        if self.name:
            yield OpenForm(_form_button(ctx, Text("panel.add"), self.panel, [self.name], picked="0"))
            return
        entries = [MenuEntry(name, name) for name in _bestiary(ctx)]
        pages = max(1, math.ceil(len(entries) / _PAGE_SIZE))
        start = self.page % pages * _PAGE_SIZE
        yield InPlace()
        yield Headline(Text("panel.from-bestiary"))
        menu = Button(Text("panel.add"), Browse.call(panel=self.panel), fills="name")
        yield from menus(menu, entries[start : start + _PAGE_SIZE])
        if pages > 1:
            yield Button(Text("panel.next"), Browse.call(panel=self.panel, page=self.page + 1))
        yield _form_button(ctx, Text("panel.by-name"), self.panel, [])
        yield Button(Text("button.back"), self.panel)


class AddFromCard(Action, command="card add", listed=False, gm=True, in_fight=True):
    def run(self, ctx: Context) -> Blocks:
        button = _form_button(ctx, Text("panel.add"), None, _bestiary(ctx))
        button.stamp = ctx.running_fight().stamp
        yield OpenForm(button)


def _bestiary(ctx: Context) -> list[str]:
    game = ctx.running_fight().game
    names = {who.name for who in reach.bestiary(ctx) if who.game == game and not who.fight}
    return sorted(names, key=str.casefold)


def _form_button(
    ctx: Context, label: Phrase, panel: Call | None, names: Sequence[str], picked: str = ""
) -> Button:
    if known := menu_of({name: name for name in names}):
        name_fields = [
            Field("given.name", Text("panel.from-bestiary"), value=picked, required=False, entries=known),
            Field("instead.name", Text("panel.or-another"), required=False),
        ]
    else:
        name_fields = [Field("instead.name", Text("panel.name"), required=True)]
    sight = menu_of({"false": Text("panel.in-sight"), "true": Text("panel.hidden")})
    example = ctx.game(ctx.running_fight()).sheets.reader.example
    fields = (
        *name_fields,
        numbers_field("given.count", Text("panel.how-many"), _COUNTS),
        Field("given.hidden", Text("panel.seen"), value="0", entries=sight),
        Field("given.stats", Text("panel.stats"), example, required=False),
    )
    return Button(label, Step.call(calls=[Add.call()], panel=panel), form=Form(Text("panel.add"), fields))
