"""A session in a few lines: its fights, falls, awards and levels, and its best and worst rolls."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.logbook import Logbook
from bot.engine.replies.blocks import Blocks, Status
from bot.features.history.rows import command_row, timestamps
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
"""A session with fewer rolls than this has no best and worst."""


class Recap(NamedTuple):
    lines: list[Phrase]
    continues_at: int | None
    """The newest journal row whose highlight didn't fit, if any."""


def recap(book: Logbook, rows: Rows, language: str) -> Recap:
    groups = _group_events(islice(book.highlights(rows), _MOST_EVENTS))
    shown = groups[-_MOST_HIGHLIGHTS:]
    times = timestamps(events[0].at for events in shown)
    lines: list[Phrase] = []
    for time, events in zip(times, shown, strict=True):
        text = word(describe_highlight(events), language)
        lines.append((time, " ", clip_words(text, _LONGEST_LINE)))
    continues_at = None
    if len(groups) > len(shown):
        oldest_shown = shown[0][0]
        continues_at = oldest_shown.entry - 1
        rows = rows._replace(after=continues_at)
    return Recap([*lines, *_best_and_worst(book, rows, language)], continues_at)


def _group_events(newest_first: Iterable[Event]) -> list[list[Event]]:
    """Group events by the line that tells of them, oldest first: one fight, or one kind from one command."""
    groups: dict[object, list[Event]] = {}
    for event in reversed(list(newest_first)):
        fact = event.fact
        fight = fact.fight if isinstance(fact, FightBegan | FightEnded | Fell) else None
        groups.setdefault(fight or (event.entry, type(fact)), []).append(event)
    return list(groups.values())


def describe_highlight(events: Sequence[Event]) -> Phrase:
    facts = [event.fact for event in events]
    falls = [fact for fact in facts if isinstance(fact, Fell)]
    match facts[-1]:
        case Awarded(said, headline):
            return headline if len(facts) > 1 else said  # type: ignore[no-any-return]
        case Levelled():
            levels = (fact for fact in facts if isinstance(fact, Levelled))
            return sentences(Text("recap.level", who=each.name, level=each.level) for each in levels)
        case FightEnded(_, rounds, foes):
            beaten = [name for fall in falls if fall.are_npcs for name in fall.names]
            all_foes = list(dict.fromkeys([*foes, *beaten]))
            return sentences([_fight(rounds, all_foes), *_fallen(falls)])
        case Fell(fight=None):
            return sentences(_fallen(falls))
    return sentences([Text("recap.fight-under-way"), *_fallen(falls)])


def _fight(rounds: int, foes: Sequence[str]) -> Phrase:
    fight = Text("recap.fight-with", foes=numbered(foes)) if foes else Text("recap.fight")
    if rounds:
        return Text("recap.lasted", fight=fight, count=rounds)
    return (fight, Text("log.full-stop"))


def _fallen(falls: Sequence[Fell]) -> Iterator[Phrase]:
    """Say who fell, the party first. Each character is named once, for their latest fall."""
    party: dict[str, State] = {}
    npcs: list[str] = []
    for fall in falls:
        if fall.are_npcs:
            npcs += fall.names
        else:
            party |= dict.fromkeys(fall.names, fall.state)
    names_by_fate = {
        "dead": [name for name, state in party.items() if state is State.DEAD],
        "down": [name for name, state in party.items() if state is not State.DEAD],
        "beaten": list(dict.fromkeys(npcs)),
    }
    for fate, names in names_by_fate.items():
        if names:
            yield Text(f"recap.{fate}", names=numbered(names))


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
    """Posts the recap of the session that is ending, with only what this channel saw."""

    def run(self, ctx: Context) -> Blocks:
        book = Logbook(ctx, for_channel=True)
        summary = recap(book, book.session(ctx.entry_id).rows, ctx.channel_language)
        # The journal doesn't keep a status, so no name outlives its owner's erasure here.
        yield from map(Status, summary.lines)
        if summary.continues_at:
            yield Status(Text("recap.more-in-the-log"))
