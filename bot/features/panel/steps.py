"""The panel's controls. Each stands for an ordinary command, with that command's checks, reply and [Undo]."""

from collections.abc import Iterator, Sequence
from dataclasses import field

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, Notice
from bot.engine.selectors import reach
from bot.features.effects import add, remove
from bot.features.effects.vocabulary import SEED, title
from bot.features.fights import holds
from bot.features.fights.card.attacking import OpenBox
from bot.features.fights.commands.add import Add
from bot.features.fights.commands.joining import Remove
from bot.features.fights.commands.stealth import Hide, Reveal
from bot.features.health.wounds import Damage, Heal
from bot.model.character import Character
from bot.model.fight import Turn
from bot.store.buttons import Button, Call, Field, Form, MenuEntry, Style
from bot.text import Phrase, Text

_COUNTS = (*range(2, 13), 15, 20)
_ROUNDS = (*range(1, 7), 10)


class Step(Action, command="panel step", listed=False, gm=True, in_fight=True):
    calls: tuple[Call, ...]
    panel: Call
    given: dict[str, str] = field(default_factory=dict)
    instead: dict[str, str] = field(default_factory=dict)
    """What was typed wins over what was picked."""

    def run(self, ctx: Context) -> Blocks:
        for call in self.calls:
            yield call.given(**self.given | self.instead)
        panel = ctx.app.actions[self.panel.command].read(ctx, self.panel.arguments)
        yield Notice(panel.run(ctx), private=True)


def offered(ctx: Context, picked: Sequence[Character], panel: Call) -> Iterator[Button]:
    def step(label: Phrase, calls: Sequence[Call], *fields: Field, style: Style = "plain") -> Button:
        form = Form(label, fields) if fields else None
        return Button(label, Step.call(calls=calls, panel=panel), style, form=form)

    if picked:
        able = [who for who in picked if holds.can_act(ctx, who)]
        if able and all((turn := ctx.turn_of(who)) and turn.npc for who in picked):
            yield Button(Text("button.attack"), OpenBox.call(who=able), "primary")
        amount = Field("given.amount", Text("panel.how-much"), Text("panel.how-much-hint"))
        yield step(Text("panel.damage"), [Damage.call(who=picked)], amount)
        if any(who.health_left < 1 for who in picked):
            amount = Field("given.amount", Text("panel.how-much"), value=Text("panel.all"))
            yield step(Text("panel.heal"), [Heal.call(who=picked)], amount)
        yield step(Text("panel.effect"), [add.Add.call(who=picked)], *_effect_fields(ctx, picked[0]))
        if borne := {each.name: each.title for each in remove.burdens(ctx, picked)}:
            which = Field("given.name", Text("panel.which-effect"), value="0", entries=_menu(borne))
            yield step(Text("panel.end-effect"), [remove.Remove.call(who=picked)], which)
        if hiders := _npcs_by_turn(ctx, picked, hidden=False):
            yield step(Text("panel.hide"), [Hide.call(who=each) for each in hiders])
        if hidden := _npcs_by_turn(ctx, picked, hidden=True):
            yield step(Text("panel.reveal"), [Reveal.call(who=each) for each in hidden])
        yield step(Text("panel.remove"), [Remove.call(who=picked)], style="danger")
    if len(ctx.running_fight().combatants) < limits.COMBATANTS:
        yield step(Text("panel.add"), [Add.call()], *_newcomer_fields(ctx))


def _menu(titles: dict[str, Phrase]) -> tuple[MenuEntry, ...]:
    return tuple(MenuEntry(label, name) for name, label in titles.items())[: limits.MENU_ENTRIES]


def _numbers(argument: str, label: Phrase, numbers: Sequence[int]) -> Field:
    return Field(argument, label, required=False, entries=_menu({str(n): str(n) for n in numbers}))


def _npcs_by_turn(ctx: Context, picked: Sequence[Character], *, hidden: bool) -> list[list[Character]]:
    """Nobody in a hold can hide."""
    fight, found = ctx.running_fight(), dict[Turn, list[Character]]()
    for who in picked:
        is_free = not (fight.hold_on(who.key) or fight.hold_by(who.key))
        if (turn := fight.turn_of(who.key)) and turn.npc and turn.hidden == hidden and is_free:
            found.setdefault(turn, []).append(who)
    return [*found.values()]


def _effect_fields(ctx: Context, who: Character) -> Iterator[Field]:
    conditions = ctx.game(who).conditions
    known = _menu({name: title(name) for name in (*(each.value for each in SEED.usual), *conditions.states)})
    yield Field("given.name", Text("panel.which-effect"), required=False, entries=known)
    yield Field("instead.name", Text("panel.or-another"), required=False)
    yield _numbers("given.rounds", Text("panel.rounds"), _ROUNDS)
    yield Field("given.mod", Text("panel.mod"), "-2", required=False)
    if conditions.kinds:
        yield Field("given.points", Text("panel.points"), required=False)


def _newcomer_fields(ctx: Context) -> Iterator[Field]:
    game = ctx.running_fight().game
    entries = [who for who in reach.entries(ctx) if who.game == game and not who.fight]
    if known := _menu({who.name: who.name for who in sorted(entries, key=lambda who: -who.made)}):
        yield Field("given.name", Text("panel.from-bestiary"), required=False, entries=known)
    yield Field("instead.name", Text("panel.or-another" if known else "panel.name"), required=not known)
    yield _numbers("given.count", Text("panel.how-many"), _COUNTS)
    sight = _menu({"false": Text("panel.in-sight"), "true": Text("panel.hidden")})
    yield Field("given.hidden", Text("panel.seen"), value="0", entries=sight)
    yield Field("given.stats", Text("panel.stats"), required=False)
