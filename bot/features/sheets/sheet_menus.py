"""A sheet's menus, which roll from the sheet and change its counters."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.sheets import save, try_readings
from bot.engine.games.uses import use_menus
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.characters import CONTROLLED, CharacterName, stored
from bot.engine.replies.blocks import Blocks, Headline, InPlace, Line
from bot.features.fights.attack import Attack
from bot.features.rolls.roll import RollCommand
from bot.model.character import Character
from bot.model.counters import counter_name, counter_value
from bot.sheet_text.spelling import in_quotes
from bot.store.buttons import Button, Call, Field, Form, MenuEntry, menus
from bot.text import Phrase, Refusal, Text, word

_STEPS = (-5, -1, 1, 5)


def menus_for(ctx: Context, who: Character) -> Iterator[Button]:
    """Yield a sheet's menus, the most used first."""
    sheets = ctx.game(who).sheets
    rolls = sheets.rolls(who)
    weapons = [MenuEntry(name, name) for name in who.weapons]
    yield from menus(Button(Text("sheet.tap.weapon"), UseWeapon.call(who=who), fills="weapon"), weapons)
    yield from _roll_menus(ctx, who, Text("sheet.tap.skill"), rolls.skills)
    yield from use_menus(ctx, who)
    counters = [*map(MenuEntry, sheets.counters(who), who.counters)]
    yield from menus(Button(Text("sheet.tap.counter"), Tally.call(who=who), fills="counter"), counters)
    yield from _roll_menus(ctx, who, Text("sheet.tap.attribute"), rolls.attributes)


def untrained_button(ctx: Context, who: Character) -> Iterator[Button]:
    if ctx.game(who).sheets.rolls(who).untrained:
        yield Button(Text("sheet.tap.untrained"), Untrained.call(who=who))


def _roll_menus(ctx: Context, who: Character, label: Text, rolls: Iterable[Phrase]) -> Iterator[Button]:
    entries = [MenuEntry(roll, word(roll, ctx.language)) for roll in rolls]
    return menus(Button(label, RollFromSheet.call(who=[who]), fills="expression"), entries)


class _OnSheet(Action):
    who: Annotated[Character, CharacterName(CONTROLLED)]


class RollFromSheet(RollCommand, command="tapped roll", listed=False, outlasts_fight=True, rolls=True):
    def game_for(self, who: Character | None) -> str:
        """Return the character's own game, since a skill such as Brawl is in both."""
        return who.game if who else ""


class UseWeapon(_OnSheet, command="use weapon", listed=False, outlasts_fight=True):
    """Rolls a weapon. In a fight the roll is an attack, which asks for a target."""

    weapon: str

    def run(self, ctx: Context) -> Blocks:
        if self.weapon not in self.who.weapons:
            raise Refusal(Text("sheet.tap.gone", who=self.who, name=self.weapon))
        if ctx.turn_of(self.who):
            yield Attack.call(with_=self.weapon, who=[self.who])
        else:
            yield RollFromSheet.call(expression=self.weapon, who=[self.who])


class Untrained(_OnSheet, command="untrained skills", audience="caller", listed=False, outlasts_fight=True):
    def run(self, ctx: Context) -> Blocks:
        yield InPlace()
        yield Headline(Text("sheet.tap.untrained-of", who=self.who))
        rolls = ctx.game(self.who).sheets.rolls(self.who)
        yield from _roll_menus(ctx, self.who, Text("sheet.tap.skill"), rolls.untrained)
        yield back_to_sheet(self.who)


class Tally(_OnSheet, command="tally", audience="caller", listed=False, outlasts_fight=True):
    """Shows one counter, with the buttons that change it."""

    counter: str
    amount: Annotated[str, Parameter()] = ""

    def run(self, ctx: Context) -> Blocks:
        if self.counter not in self.who.counters:
            raise Refusal(Text("sheet.tap.gone", who=self.who, name=counter_name(self.counter)))
        who = self._changed(ctx) if self.amount else self.who
        counter, old = who.counters[self.counter], self.who.counters[self.counter]
        shown = dict(zip(who.counters, ctx.game(who).sheets.counters(who), strict=True))
        yield InPlace()
        yield Headline(Text("sheet.tap.tally", who=who, counter=shown[self.counter]))
        yield Line(
            None if counter == old else Text("sheet.tap.was", value=counter_value(self.counter, old.value))
        )
        call, most = Tally.call(who=who, counter=self.counter), who.most_of(counter)
        for step in _STEPS:
            if counter.value + step >= 0 and (step < 0 or most is None or counter.value + step <= most):
                yield Button(f"{step:+}".replace("-", "−"), call.given(amount=f"{step:+}"))
        field = Field("amount", counter_name(self.counter), Text("sheet.tap.amount-hint"))
        yield Button(Text("sheet.tap.amount"), call, form=Form(Text("sheet.tap.counter"), (field,)))
        yield back_to_sheet(who)

    def _changed(self, ctx: Context) -> Character:
        """Change the counter through /sheet set's reader, so that the same rules hold."""
        text = f"counter {in_quotes(self.counter)} {self.amount}"
        (reading,) = try_readings(ctx, [self.who], text, ctx.dice)
        is_one_figure = [*reading.understood] == [f"counter {self.counter}"] and not reading.notes
        if reading.refusal and any(map(str.isdigit, self.amount)):
            raise Refusal(*reading.refusal.sentences)
        if reading.refusal or not is_one_figure or self.counter not in reading.character.counters:
            raise Refusal(Text("sheet.tap.bad-amount"))
        save(ctx, reading)
        return ctx.current(self.who)


class Back(_OnSheet, command="reopen sheet", audience="caller", listed=False, outlasts_fight=True):
    def run(self, ctx: Context) -> Blocks:
        yield InPlace()
        yield Call("sheet show", {"who": stored(self.who)})


def back_to_sheet(who: Character) -> Button:
    return Button(Text("button.back"), Back.call(who=who))
