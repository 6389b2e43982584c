"""Picks a reply's colour, which shows how things went for the players."""

from collections.abc import Iterator

from bot.engine.context import Context
from bot.model.character import Character
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text

_FOR_THE_OTHER_SIDE = {Tone.GREAT: Tone.BAD, Tone.GOOD: Tone.BAD, Tone.POOR: Tone.GOOD, Tone.BAD: Tone.GOOD}


class Colour:
    """Collects a page's tones.

    Actions give each for its subject, so an enemy's success is turned to bad news.
    """

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._results: set[Tone] = set()
        self._falls: set[Tone] = set()

    @property
    def tone(self) -> Tone:
        """The page's tone.

        A fall outweighs the rest, and among mixed results only bad news keeps its colour.
        """
        tones = self._falls or self._results
        if len(tones) == 1:
            return next(iter(tones))
        if tones == {Tone.GOOD, Tone.GREAT}:
            return Tone.GOOD
        return Tone.BAD if Tone.BAD in tones else Tone.NEUTRAL

    def note(self, tone: Tone, phrase: Phrase) -> None:
        """Add a line's tone. The line is about the action's first subject, or else the first one named."""
        about = list(self._ctx.subjects or _named(phrase))
        self._results.add(self._for_players(tone, about))

    def set(self, tone: Tone, each: tuple[Character, ...]) -> None:
        self._results = {self._for_players(tone, [who]) for who in each} or {tone}

    def note_fall(self, who: Character) -> None:
        self._falls.add(Tone.GREAT if self._is_enemy(who, []) else Tone.BAD)

    def _for_players(self, tone: Tone, about: list[Character]) -> Tone:
        is_enemy = bool(about) and self._is_enemy(about[0], about[1:])
        return _FOR_THE_OTHER_SIDE.get(tone, tone) if is_enemy else tone

    def _is_enemy(self, who: Character, others: list[Character]) -> bool:
        """Whether this is an NPC that no player runs, and is in a fight or up against a player's character."""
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
