"""A session in a few lines: its fights, falls, awards and levels, and its best and worst rolls."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.logbook import Logbook
from bot.engine.replies.blocks import Blocks, Status
from bot.features.history.rows import command_row, times
from bot.model.character import State
from bot.store.events import Awarded, Event, Fell, FightBegan, FightEnded, Levelled
from bot.store.journal import Rows
from bot.text import Phrase, Text, quoted, sentences, word
from bot.text.lists import numbered
from bot.text.markup import clip_words

_MOST_HIGHLIGHTS = 12
_MOST_EVENTS = 1000
_LONGEST_LINE = 200
_FEWEST_ROLLS = 3
"""Among fewer, none is worth calling the best."""


class Recap(NamedTuple):
    lines: list[Phrase]
    goes_on_at: int | None
    """The latest journal row of those that didn't fit."""


def recap(book: Logbook, rows: Rows, language: str) -> Recap:
    stories = _stories(islice(book.highlights(rows), _MOST_EVENTS))
    shown = stories[-_MOST_HIGHLIGHTS:]
    told = (clip_words(word(highlight_told(story), language), _LONGEST_LINE) for story in shown)
    when = times(story[0].at for story in shown)
    lines: list[Phrase] = [(time, " ", text) for time, text in zip(when, told, strict=True)]
    goes_on_at = shown[0][0].entry - 1 if len(stories) > len(shown) else None
    if goes_on_at:
        rows = rows._replace(after=goes_on_at)
    return Recap([*lines, *_best_and_worst(book, rows, language)], goes_on_at)


def _stories(newest_first: Iterable[Event]) -> list[list[Event]]:
    """The events that share a line, oldest first: a fight's, or those of one kind from one command."""
    stories: dict[object, list[Event]] = {}
    for event in reversed(list(newest_first)):
        fact = event.fact
        fight = fact.fight if isinstance(fact, FightBegan | FightEnded | Fell) else None
        stories.setdefault(fight or (event.entry, type(fact)), []).append(event)
    return list(stories.values())


def highlight_told(story: Sequence[Event]) -> Phrase:
    facts = [event.fact for event in story]
    falls = [fact for fact in facts if isinstance(fact, Fell)]
    match facts[-1]:
        case Awarded(said, headline):
            return headline if len(facts) > 1 else said  # type: ignore[no-any-return]
        case Levelled():
            levels = (fact for fact in facts if isinstance(fact, Levelled))
            return sentences(Text("recap.level", who=each.name, level=each.level) for each in levels)
        case FightEnded(_, rounds, foes):
            beaten = [name for fall in falls if fall.are_npcs for name in fall.names]
            return sentences([_fight(rounds, [*dict.fromkeys([*foes, *beaten])]), *_fallen(falls)])
        case Fell(fight=None):
            return sentences(_fallen(falls))
    return sentences([Text("recap.fight-under-way"), *_fallen(falls)])


def _fight(rounds: int, foes: Sequence[str]) -> Phrase:
    fight = Text("recap.fight-with", foes=numbered(foes)) if foes else Text("recap.fight")
    return Text("recap.lasted", fight=fight, count=rounds) if rounds else (fight, Text("log.full-stop"))


def _fallen(falls: Sequence[Fell]) -> Iterator[Phrase]:
    """The party's come first, and each is named once, for their latest fall."""
    party = {name: fall.state for fall in falls if not fall.are_npcs for name in fall.names}
    groups = {
        "dead": [name for name, state in party.items() if state is State.DEAD],
        "down": [name for name, state in party.items() if state is not State.DEAD],
        "beaten": [*dict.fromkeys(name for fall in falls if fall.are_npcs for name in fall.names)],
    }
    return (Text(f"recap.{fate}", names=numbered(names)) for fate, names in groups.items() if names)


def _best_and_worst(book: Logbook, rows: Rows, language: str) -> Iterator[Phrase]:
    ranked = book.ranked_rolls(rows)
    if len(ranked) < _FEWEST_ROLLS:
        return
    for title, row in (("best", ranked[-1]), ("worst", ranked[0])):
        if command := book.command(row):
            roll = command_row(command, language)
            label = (" ", quoted(roll.label)) if roll.label else ""
            said = word(Text(f"recap.{title}", roll=(roll.result, label)), language)
            yield clip_words(said, _LONGEST_LINE)


class PostRecap(Action, command="post recap", follows=True):
    """That of the session that is ending, with only what this channel saw."""

    def run(self, ctx: Context) -> Blocks:
        book = Logbook(ctx, for_channel=True)
        found = recap(book, book.session(ctx.entry).rows, ctx.channel_language)
        # The journal doesn't keep a status, so no name outlives its owner's erasure here.
        yield from map(Status, found.lines)
        if found.goes_on_at:
            yield Status(Text("recap.more-in-the-log"))
