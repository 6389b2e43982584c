"""Takes entries off a sheet. An entry's marks are the fields that it sets on a blank sheet."""

from functools import singledispatch
from typing import Any

import msgspec
from msgspec import Struct

from bot.model.changes import CharacterChange
from bot.model.character import Character
from bot.model.sources import Grant


class Mark(Struct, frozen=True, array_like=True, order=True):
    """One thing that a sheet holds: a field, an entry of one, or a member of a list in either."""

    path: tuple[str, ...]
    member: str = ""


def marks(who: Character) -> set[Mark]:
    """Return everything that a sheet holds, other than its sources, which are removed by name."""
    found: set[Mark] = set()

    def visit(path: tuple[str, ...], value: Any) -> None:
        if isinstance(value, dict):
            for key, each in value.items():
                visit((*path, key), each)
        elif isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
            found.update(Mark(path, each) for each in value)
        else:
            found.add(Mark(path))

    visit((), msgspec.to_builtins(msgspec.structs.replace(who, sources=())))
    return found


@singledispatch
def keeping_stated(erased: Character, before: Character) -> Character:
    """Return the erased sheet with its stated totals unchanged. A game that has such totals registers this."""
    return erased


class Erase(CharacterChange[Character], frozen=True, tag="sheet.erase"):
    marks: tuple[Mark, ...]
    grants: tuple[Grant, ...] = ()
    """The grants written straight on the sheet, such as the +2 of `STR 4+2`."""

    def apply(self, who: Character) -> Character:
        stored = msgspec.to_builtins(who)
        for mark in self.marks:
            *parents, last = mark.path
            holder = stored
            for key in parents:
                holder = holder.get(key, {})
            others = [each for each in holder.get(last, ()) if each != mark.member] if mark.member else []
            if others:
                holder[last] = others
            else:
                holder.pop(last, None)
        erased = msgspec.convert(stored, type(who))
        kept = (each for each in who.sheet_grants if each not in self.grants)
        return keeping_stated(erased.with_sheet_grants(kept), who)
