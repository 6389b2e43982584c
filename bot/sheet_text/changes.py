"""The changes that a sheet's entries make in any game. Each holds what was read, never the text."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.model.changes import C, CharacterChange
from bot.model.character import Character, Counter
from bot.model.counters import counter_name, counter_value
from bot.model.effects import Effect
from bot.sheet_text.spelling import counter_figures
from bot.text import Phrase, Refusal, Text, thousands
from bot.text.markup import clip

HIGHEST_COUNT = 10**limits.DIGITS - 1


def out_of_range(title: Phrase, value: int, lowest: int, highest: int) -> Refusal:
    least, most = thousands(lowest), thousands(highest)
    return Refusal(Text("sheet.read.out-of-range", name=title, value=str(value), least=least, most=most))


class Amount(Struct, frozen=True, array_like=True):
    """A figure that replaces the old one, is added to it, or multiplies it."""

    figure: int
    operator: Literal["=", "+", "*"] = "="

    @property
    def is_relative(self) -> bool:
        return self.operator != "="

    def onto(
        self, old: int | None, title: Phrase, lowest: int = 0, highest: int = limits.HIGHEST_FIGURE
    ) -> int:
        """Return the new figure, or refuse one that is out of range. `old` is None if the sheet lacks it."""
        if not self.is_relative:
            value = self.figure
        elif old is None:
            raise Refusal(Text("sheet.read.nothing-to-change", name=title))
        else:
            value = old + self.figure if self.operator == "+" else old * self.figure
        if not lowest <= value <= highest:
            raise out_of_range(title, value, lowest, highest)
        return value


class SheetChange(CharacterChange[C], frozen=True):
    """One entry of a sheet's text."""

    def made_on(self, who: C) -> C:
        """Apply the entry without settling the character, which waits for the end of the text."""
        return self.apply(who)

    @property
    def subject(self) -> str:
        """What the entry sets. A text may not give one subject two values."""
        raise NotImplementedError

    @property
    def amends(self) -> bool:
        """Whether it adds to an earlier entry on its subject, rather than contradicting it."""
        return False

    def entry(self, who: C, was: str) -> Phrase:
        """Write the entry as `who` now has it. `was` goes before the figure, and is `3 → ` or empty."""
        raise NotImplementedError

    def changed_from(self, who: C) -> int | str | None:
        """Return the old figure, if the entry adds to it or multiplies it."""
        return None


class SetCounter(SheetChange[Character], frozen=True, tag="sheet.counter"):
    name: str
    amount: Amount | None
    """None fills the counter."""
    afresh: Counter | None = None
    """A maximum that was given, which defines the counter anew."""
    rests: bool = False

    @property
    def subject(self) -> str:
        return f"counter {self.name}"

    @property
    def amends(self) -> bool:
        return self.amount is None and self.afresh is None

    def apply(self, who: Character) -> Character:
        title, old = counter_name(self.name), who.counters.get(self.name, Counter(0))
        counter = self.afresh or old
        value = self._value(who, old.value, who.most_of(counter))
        counter = replace(counter, value=value, rests=self.rests or counter.rests)
        if counter.most is not None and value > counter.most:
            raise Refusal(Text("sheet.read.over-most", name=title, value=value, most=counter.most))
        if counter.rests and counter.most is None and not counter.most_from:
            raise Refusal(Text("sheet.read.rest-needs-most", name=title))
        counters = who.counters | {self.name: counter}
        if len(counters) > limits.COUNTERS:
            raise Refusal(Text("sheet.read.many-counters", most=limits.COUNTERS))
        return replace(who, counters=counters)

    def _value(self, who: Character, old: int, most: int | None) -> int:
        title, amount = counter_name(self.name), self.amount
        if amount is None:
            return old if most is None else most
        if amount.operator == "+" and -amount.figure > old:
            has, cost = counter_value(self.name, old), counter_value(self.name, -amount.figure)
            raise Refusal(Text("counter.too-little", who=who.name, counter=title, has=has, cost=cost))
        value = amount.onto(old, title, highest=HIGHEST_COUNT)
        if amount.is_relative and most is not None:
            return min(value, max(most, old))
        return value

    def entry(self, who: Character, was: str) -> Phrase:
        return counter_name(self.name), " ", was, counter_figures(who, who.counters[self.name], self.name)

    def changed_from(self, who: Character) -> str | None:
        if self.amount and self.amount.is_relative:
            return counter_value(self.name, who.counters.get(self.name, Counter(0)).value)
        return None


class DropCounter(SheetChange[Character], frozen=True, tag="sheet.drop-counter"):
    name: str

    @property
    def subject(self) -> str:
        return f"counter {self.name}"

    def apply(self, who: Character) -> Character:
        return replace(who, counters={name: each for name, each in who.counters.items() if name != self.name})

    def entry(self, who: Character, was: str) -> Phrase:
        return Text("sheet.read.dropped", name=counter_name(self.name))


class SetEffect(SheetChange[Character], frozen=True, tag="sheet.effect"):
    effect: Effect

    @property
    def subject(self) -> str:
        return f"effect {self.effect.name}"

    def apply(self, who: Character) -> Character:
        affected = who.with_effect(self.effect)
        if len(affected.effects) > limits.EFFECTS:
            raise Refusal(Text("sheet.read.many-effects", most=limits.EFFECTS))
        return affected

    def entry(self, who: Character, was: str) -> Phrase:
        return who.describe(self.effect)


class SetPortrait(SheetChange[Character], frozen=True, tag="sheet.portrait"):
    address: str

    @property
    def subject(self) -> str:
        return "portrait"

    def apply(self, who: Character) -> Character:
        return replace(who, portrait=self.address)

    def entry(self, who: Character, was: str) -> Phrase:
        title = Text("sheet.text.portrait")
        if not self.address:
            return Text("sheet.read.dropped", name=title)
        return title, " ", clip(self.address, 60)


class AskForSkills(SheetChange[Character], frozen=True, tag="sheet.ask-for-skills"):
    asks: bool

    @property
    def subject(self) -> str:
        return "partial"

    def apply(self, who: Character) -> Character:
        return replace(who, partial=self.asks)

    def entry(self, who: Character, was: str) -> Phrase:
        title = Text("sheet.text.partial")
        return title if self.asks else Text("sheet.read.dropped", name=title)


class AddNotes(CharacterChange[Character], frozen=True, tag="sheet.notes"):
    """Adds the lines that the notes don't hold yet."""

    lines: tuple[str, ...]
    afresh: bool = False
    """Whether the old notes are removed first."""

    def new_lines(self, who: Character) -> list[str]:
        old = set() if self.afresh else set(who.notes.splitlines())
        return [line for line in self.lines if line not in old]

    def apply(self, who: Character) -> Character:
        old = [] if self.afresh else who.notes.splitlines()
        notes = "\n".join([*old, *self.new_lines(who)])
        if len(notes) > limits.NOTES_LENGTH:
            raise Refusal(Text("sheet.read.long-notes", count=limits.NOTES_LENGTH))
        return replace(who, notes=notes)
