"""What is under way, which an export keeps: a rest that is part done, a standing guard, a disguise."""

from functools import cache
from operator import attrgetter

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.character import NOBODY, D10Character
from bot.notation.lexicon import translations
from bot.sheet_text.amounts import take_amount
from bot.sheet_text.changes import Amount, SheetChange
from bot.sheet_text.cursor import Cursor
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Text

_FIELDS = {
    "minutes-mending": "minutes_mending",
    "minutes-calming": "minutes_recovering_will",
    "concealment-successes": "concealed",
    "disguise-successes": "likeness",
    "guard-negations": "combat.guard_negates",
    "virtue-used": "virtue_used",
    "vice-used": "vice_used",
    "rerolls-used": "rerolls_used",
    "movie-rerolls-used": "fate_rerolls_used",
    "guard-willpower": "combat.guard_willpower",
    "dying-stopped": "combat.stable",
    "staying-up": "combat.stays_up",
    "roused": "roused",
    "died-suffocating": "combat.suffocated",
}


def _title(name: str) -> Text:
    return Text(f"d10.sheet.progress.{name}")


def _figure(who: D10Character, name: str) -> int | None:
    figure: int | None = attrgetter(_FIELDS[name])(who)
    return figure


def _entry(who: D10Character, name: str) -> Phrase:
    return _title(name), " ", int(_figure(who, name) or 0)


class SetProgress(SheetChange[D10Character], frozen=True, tag="d10.sheet.progress"):
    name: str
    amount: Amount

    @property
    def subject(self) -> str:
        return self.name

    def apply(self, who: D10Character) -> D10Character:
        is_flag = isinstance(_figure(NOBODY, self.name), bool)
        highest = 1 if is_flag else limits.HIGHEST_FIGURE
        figure = self.amount.onto(_figure(who, self.name), _title(self.name), 0, highest)
        holder, _, field = _FIELDS[self.name].rpartition(".")
        changed = {field: bool(figure) if is_flag else figure}
        if holder:
            return replace(who, combat=replace(who.combat, **changed))
        return replace(who, **changed)

    def entry(self, who: D10Character, was: str) -> Phrase:
        return _entry(who, self.name)


def _read(reader: SheetReader[D10Character], name: str, cursor: Cursor) -> None:
    amount = take_amount(reader, name, cursor, lambda who: _figure(who, name), _title(name))
    reader.write(SetProgress(reader.original.key, name, amount))


@cache
def _spellings() -> dict[str, list[str]]:
    return {name: translations(_title(name)) for name in _FIELDS}


def _written(who: D10Character) -> list[Phrase]:
    return [_entry(who, name) for name in _FIELDS if _figure(who, name) != _figure(NOBODY, name)]


PROGRESS = SheetWords(_spellings, _read, _written, is_toll=True)
