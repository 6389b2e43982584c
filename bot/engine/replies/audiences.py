"""Settles a phrase for one audience: characters become names, and figures are shown, veiled or withheld."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.engine import permissions
from bot.engine.context import Context
from bot.engine.permissions import Readers, Rights
from bot.model.character import Character
from bot.text import Figure, Named, Phrase, Text


class _Withheld(Exception):
    """The phrase holds something that this audience may not know."""


class Viewer(NamedTuple):
    """An audience, defined by what it may know of a character."""

    knows_of: Callable[[Rights], bool]
    """Whether the audience may know that a character is there."""
    reads: Callable[[Rights], bool]
    """Whether the audience may know a character's figures."""

    def sees(self, ctx: Context, who: Character) -> bool:
        return self.knows_of(permissions.rights(ctx, who))

    def settle(self, ctx: Context, phrase: Phrase) -> Phrase | None:
        """Return the phrase with no characters left in it, or None if this audience gets none of it."""
        if not all(self.sees(ctx, who) for who in ctx.subjects):
            return None
        try:
            return self._settle(ctx, phrase)
        except _Withheld:
            return None

    def _settle(self, ctx: Context, phrase: Any) -> Phrase:
        match phrase:
            case str() | int() | float():
                return phrase
            case Text() if not phrase.arguments:
                return phrase
            case Text():
                settled = {name: self._settle(ctx, each) for name, each in phrase.arguments.items()}
                return Text(phrase.key, **settled)
            case tuple() | list():
                return _flatten([part if type(part) is str else self._settle(ctx, part) for part in phrase])
            case Figure():
                rights = self._rights_or_withhold(ctx, phrase.owner)
                if rights and self.reads(rights):
                    return self._settle(ctx, phrase.full)
                if phrase.veiled is None:
                    raise _Withheld
                return self._settle(ctx, phrase.veiled)
            case dict():
                # From the journal, and so settled already.
                return phrase  # type: ignore[return-value]
        self._rights_or_withhold(ctx, phrase)
        # Someone who rolls with no sheet goes by their own name.
        return self._settle(ctx, phrase.name) if phrase.key or phrase.name else ctx.person.name

    def _rights_or_withhold(self, ctx: Context, named: Named) -> Rights | None:
        who = ctx.last_known(named)
        rights = permissions.rights(ctx, who) if who else None
        if rights and not self.knows_of(rights):
            raise _Withheld
        return rights


def _flatten(parts: list[Phrase]) -> Phrase:
    """Flatten nested tuples and join neighbouring strings, which keeps the journal small."""
    flat: list[Phrase] = []
    for part in parts:
        pieces = part if isinstance(part, tuple) else (part,)
        for piece in pieces:
            last = flat[-1] if flat else None
            if isinstance(piece, str) and isinstance(last, str):
                flat[-1] = last + piece
            else:
                flat.append(piece)
    if not flat:
        return ""
    return flat[0] if len(flat) == 1 else tuple(flat)


CHANNEL = Viewer(
    knows_of=lambda rights: not rights.hidden,
    reads=lambda rights: rights.readers is Readers.ALL,
)
GMS = Viewer(
    knows_of=lambda rights: not (rights.hidden and rights.away),
    reads=lambda rights: rights.readers is not Readers.NOBODY,
)
GMS_OF_THOSE_IN_SIGHT = Viewer(knows_of=CHANNEL.knows_of, reads=GMS.reads)
CALLER = Viewer(
    knows_of=lambda rights: rights.known,
    reads=lambda rights: rights.readers is Readers.ALL or rights.controls,
)
