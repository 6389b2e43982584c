"""A reply's colour says how things went for the players, whoever it is about."""

from collections.abc import Iterator

from bot.engine.context import Context
from bot.model.character import Character
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text

_FOR_THE_OTHER_SIDE = {Tone.GREAT: Tone.BAD, Tone.GOOD: Tone.BAD, Tone.POOR: Tone.GOOD, Tone.BAD: Tone.GOOD}


class Colour:
    """Handlers give each tone as whoever it is about would feel it."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._results: set[Tone] = set()
        self._falls: set[Tone] = set()

    @property
    def tone(self) -> Tone:
        """A fall outweighs the rest. Among results that disagree, only bad news keeps its colour."""
        tones = self._falls or self._results
        if len(tones) == 1:
            return next(iter(tones))
        if tones == {Tone.GOOD, Tone.GREAT}:
            return Tone.GOOD
        return Tone.BAD if Tone.BAD in tones else Tone.NEUTRAL

    def note(self, tone: Tone, phrase: Phrase) -> None:
        """It is about the first of the handler's subjects, or failing any, whoever is named first."""
        self._results.add(self._for_players(tone, [*self._ctx.subjects] or [*_named(phrase)]))

    def set(self, tone: Tone, each: tuple[Character, ...]) -> None:
        self._results = {self._for_players(tone, [who]) for who in each} or {tone}

    def note_fall(self, who: Character) -> None:
        self._falls.add(Tone.GREAT if self._is_enemy(who, []) else Tone.BAD)

    def _for_players(self, tone: Tone, about: list[Character]) -> Tone:
        is_enemy = bool(about) and self._is_enemy(about[0], about[1:])
        return _FOR_THE_OTHER_SIDE.get(tone, tone) if is_enemy else tone

    def _is_enemy(self, who: Character, others: list[Character]) -> bool:
        """An NPC that no player runs, in a fight or up against a player's character."""
        if who.runner or not (who.key and who.is_npc):
            return False
        return bool(who.fight) or any(not other.is_npc for other in others)


def _named(phrase: Phrase) -> Iterator[Character]:
    match phrase:
        case Character():
            yield phrase
        case Figure():
            yield from _named(phrase.owner)
        case Text():
            yield from _named(tuple(phrase.arguments.values()))
        case tuple():
            for part in phrase:
                yield from _named(part)
