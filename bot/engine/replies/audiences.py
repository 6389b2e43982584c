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
        return _Settler(ctx, self).settle(phrase)


class _Settler:
    """Settles one phrase for one audience."""

    __slots__ = ("_ctx", "_viewer", "has_veiled")

    def __init__(self, ctx: Context, viewer: Viewer) -> None:
        self._ctx = ctx
        self._viewer = viewer
        self.has_veiled = False

    def settle(self, phrase: Phrase) -> Phrase | None:
        for who in self._ctx.subjects:
            if not self._viewer.sees(self._ctx, who):
                return None
        try:
            return self._part(phrase)
        except _Withheld:
            return None

    def _part(self, phrase: Any) -> Phrase:
        match phrase:
            case str():
                return phrase
            case Text():
                return self._text(phrase) if phrase.arguments else phrase
            case tuple() | list():
                return _flatten([part if type(part) is str else self._part(part) for part in phrase])
            case int() | float():
                return phrase
            case Figure():
                return self._figure(phrase)
            case dict():
                # From the journal, and so settled already.
                return phrase  # type: ignore[return-value]
        self._rights_or_withhold(phrase)
        # Someone who rolls with no sheet goes by their own name.
        return self._part(phrase.name) if phrase.key or phrase.name else self._ctx.person.name

    def _text(self, text: Text) -> Text:
        return Text(text.key, **{name: self._part(each) for name, each in text.arguments.items()})

    def _figure(self, figure: Figure) -> Phrase:
        rights = self._rights_or_withhold(figure.owner)
        if rights and self._viewer.reads(rights):
            return self._part(figure.full)
        if figure.veiled is None:
            raise _Withheld
        self.has_veiled = True
        return self._part(figure.veiled)

    def _rights_or_withhold(self, named: Named) -> Rights | None:
        who = self._ctx.last_known(named)
        rights = permissions.rights(self._ctx, who) if who else None
        if rights and not self._viewer.knows_of(rights):
            raise _Withheld
        return rights


def for_channel_and_gms(ctx: Context, phrase: Phrase) -> tuple[Phrase | None, Phrase | None]:
    """Settle a phrase for the channel and for the GMs, who get the same unless something was kept back."""
    settler = _Settler(ctx, CHANNEL)
    shown = settler.settle(phrase)
    if shown is None or settler.has_veiled:
        return shown, GMS.settle(ctx, phrase)
    return shown, shown


def _flatten(parts: list[Phrase]) -> Phrase:
    """Flatten nested tuples and join neighbouring strings, which keeps the journal small."""
    flat: list[Phrase] = []
    for part in parts:
        for piece in part if isinstance(part, tuple) else (part,):
            if flat and isinstance(piece, str) and isinstance(flat[-1], str):
                flat[-1] += piece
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
