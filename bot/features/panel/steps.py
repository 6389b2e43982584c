"""The panel's controls. Each stands for an ordinary command, with that command's checks, reply and [Undo]."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field

from bot import limits
from bot.engine import holds
from bot.engine.actions import Action, redrawn
from bot.engine.context import Context
from bot.engine.replies.blocks import Blocks, TurnResult
from bot.engine.request import Person
from bot.features.effects import add, remove
from bot.features.effects.vocabulary import SEED, title
from bot.features.fights import hidden_npcs, rounds
from bot.features.fights.card.act import SAME_TURN
from bot.features.fights.card.attack_box import OpenBox
from bot.features.fights.commands.combatants import Give, Remove
from bot.features.fights.commands.lifecycle import End
from bot.features.fights.commands.order import Next
from bot.features.fights.commands.stealth import Hide, Reveal
from bot.features.health.wounds import Damage, Heal
from bot.features.sheets.changes import Set
from bot.model.character import Character
from bot.model.fight import Turn
from bot.store.buttons import Button, Call, Field, Form, MenuEntry, Style
from bot.text import Phrase, Text

_AMOUNTS = (*map(str, range(1, 16)), "20", "25", "30", "1d4", "1d6", "1d8", "1d10", "2d6", "3d6")
_ROUNDS = (*range(1, 7), 10)


class Step(Action, command="panel step", listed=False, gm=True, in_fight=True):
    """Runs the commands behind a control, with what its form was given, and redraws the panel or turn card."""

    calls: tuple[Call, ...]
    panel: Call | None = None
    """The panel to redraw, or None if the control was on a turn card."""
    given: dict[str, str] = field(default_factory=dict)
    instead: dict[str, str] = field(default_factory=dict)
    """Typed arguments, which override those in `given` that were picked from a menu."""
    kind: str = ""
    """The kind of damage, which is appended to the amount."""

    def run(self, ctx: Context) -> Blocks:
        given = self.given | self.instead
        if self.kind and "amount" in given:
            given["amount"] += f" {self.kind}"
        for call in self.calls:
            yield call.given(**given)
        if self.panel:
            yield redrawn(ctx, self.panel)
        else:
            yield TurnResult()
            yield Call(SAME_TURN)


def for_the_picked(ctx: Context, picked: Sequence[Character], panel: Call) -> Iterator[Button]:
    def step(label: Phrase, calls: Sequence[Call], *fields: Field, style: Style = "plain") -> Button:
        form = Form(label, fields) if fields else None
        return Button(label, Step.call(calls=calls, panel=panel), style, form=form)

    able = [who for who in picked if holds.can_act(ctx, who)]
    are_npcs = all(turn and turn.npc for turn in map(ctx.turn_of, picked))
    if able and are_npcs:
        # Their turn may end, and then the panel picks whoever is up next.
        after = Call(panel.command) if ctx.running_fight().is_turn_of(able[0].key) else panel
        yield Button(Text("button.attack"), OpenBox.call(who=able, panel=after), "primary")
    kinds = menu_of(ctx.game(picked[0]).health.kinds)
    kind = Field("kind", Text("panel.kind"), required=False, entries=kinds)
    yield step(Text("panel.damage"), [Damage.call(who=picked)], *_amount_fields(), kind)
    if any(who.health_left < 1 for who in picked):
        yield step(Text("panel.heal"), [Heal.call(who=picked)], *_amount_fields(healing=True))
    yield step(Text("panel.effect"), [add.Add.call(who=picked)], *_effect_fields(ctx, picked[0]))
    burdens = {each.name: each.title for each in remove.burdens(ctx, picked)}
    if burdens:
        which = Field("given.name", Text("panel.which-effect"), value="0", entries=menu_of(burdens))
        yield step(Text("panel.end-effect"), [remove.Remove.call(who=picked)], which)
    if hiders := _npcs_by_turn(ctx, picked, hidden=False):
        yield step(Text("panel.hide"), [Hide.call(who=each) for each in hiders])
    if hidden := _npcs_by_turn(ctx, picked, hidden=True):
        yield step(Text("panel.reveal"), [Reveal.call(who=each) for each in hidden])
    if are_npcs:
        stats = Field("given.stats", Text("panel.new-stats"), ctx.game(picked[0]).sheets.reader.example)
        yield step(Text("panel.edit"), [Set.call(who=picked)], stats)
        yield from _give_button(ctx, picked)
    yield step(Text("panel.remove"), [Remove.call(who=picked)], style="danger")


def for_the_fight(ctx: Context, panel: Call, *, nobody_is_picked: bool) -> Iterator[Button]:
    fight = ctx.running_fight()
    if rounds.anyone_able(ctx):
        label = Text("button.end-turn") if fight.round else Text("button.begin")
        yield Button(label, Step.call(calls=[Next.call()], panel=Call(panel.command)), stamp=fight.stamp)
    if nobody_is_picked:
        yield from ctx.game(fight).combat.scene_menus(fight)
    # The panel opens on the NPC whose turn it is, and the fight may be over all the same.
    yield Button(Text("button.end-fight"), End.call(), "danger", rare=not nobody_is_picked)


def _give_button(ctx: Context, npcs: Sequence[Character]) -> Iterator[Button]:
    turn, *others = {ctx.turn_of(who) for who in npcs}
    players = dict.fromkeys(Person(who.owner, who.owner_name) for who in ctx.combatants() if not who.is_npc)
    if players and not others and turn in ctx.running_fight().order:
        entries = tuple(MenuEntry(player.name, player) for player in players)[: limits.MENU_ENTRIES]
        is_given = any(who.runner for who in npcs)
        label = Text("panel.give-or-take") if is_given else Text("panel.give-to")
        form = Form(Text("panel.give"), (Field("user", label, required=not is_given, entries=entries),))
        yield Button(Text("panel.give"), Give.call(who=npcs), form=form)


def _amount_fields(*, healing: bool = False) -> Iterator[Field]:
    amounts: dict[str, Phrase] = {"all": Text("panel.all")} if healing else {}
    entries = menu_of(amounts | {each: each for each in _AMOUNTS})
    yield Field(
        "given.amount", Text("panel.how-much"), value="0" if healing else "", required=False, entries=entries
    )
    yield Field("instead.amount", Text("panel.or-amount"), Text("panel.how-much-hint"), required=False)


def menu_of(titles: Mapping[str, Phrase]) -> tuple[MenuEntry, ...]:
    return tuple(MenuEntry(label, name) for name, label in titles.items())[: limits.MENU_ENTRIES]


def numbers_field(argument: str, label: Phrase, numbers: Sequence[int]) -> Field:
    return Field(argument, label, required=False, entries=menu_of({str(n): str(n) for n in numbers}))


def _npcs_by_turn(ctx: Context, picked: Sequence[Character], *, hidden: bool) -> list[list[Character]]:
    """Group the picked NPCs who are hidden, or in sight, by turn. Those in a hold are left out."""
    fight = ctx.running_fight()
    found: dict[Turn, list[Character]] = {}
    for who in picked:
        is_free = not (fight.hold_on(who.key) or fight.hold_by(who.key))
        turn = fight.turn_of(who.key)
        if turn and turn.npc and is_free and hidden_npcs.is_hidden(ctx, who) == hidden:
            found.setdefault(turn, []).append(who)
    return [*found.values()]


def _effect_fields(ctx: Context, who: Character) -> Iterator[Field]:
    conditions = ctx.game(who).conditions
    names = [*(each.value for each in SEED.usual), *conditions.states]
    known = menu_of({name: title(name) for name in names})
    yield Field("given.name", Text("panel.which-effect"), required=False, entries=known)
    yield Field("instead.name", Text("panel.or-another"), required=False)
    yield numbers_field("given.rounds", Text("panel.rounds"), _ROUNDS)
    yield Field("given.mod", Text("panel.mod"), "-2", required=False)
    if conditions.kinds:
        yield Field("given.points", Text("panel.points"), required=False)
