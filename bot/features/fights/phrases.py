"""Phrases for groups of combatants, and for effects and their ends."""

import re
from collections.abc import Sequence

from bot.model.character import Character, Mention
from bot.model.effects import Effect
from bot.model.fight import Fight, Turn
from bot.text import DEFAULT_LANGUAGE, Phrase, Text, clauses, series, word
from bot.text.lists import runs


def effect_span(effect: Effect, fight: Fight | None) -> Phrase:
    """Say how long an effect lasts."""
    ends = effect.ends
    if ends is None:
        return Text("effects.next-fight", count=effect.rounds) if effect.rounds else Text("effects.lasting")
    turn = fight.turn_in_sight(ends.turn) if fight else None
    if turn is None:
        return Text("effects.until-round", round=ends.round)
    whose = turn.title
    if ends.at_end:
        return Text("effects.until-end", turn=whose, round=ends.round)
    return Text("effects.until-start", turn=whose, round=ends.round)


def _names(characters: Sequence[Character]) -> Phrase:
    numbers: dict[str, list[int]] = {}
    for who in characters:
        stem, _, last = who.name.rpartition(" ")
        if not who.owner and last.isascii() and last.isdigit():
            numbers.setdefault(f"{stem} ", []).append(int(last))
        else:
            numbers.setdefault(who.name, [])
    return series((name, runs(sorted(each))) for name, each in numbers.items())


def roll_call(characters: Sequence[Character]) -> Phrase:
    """List characters, as in `Mei and Goblin 1-3, 5`. Only a reader who may know of them all sees it."""
    return _names(characters), *(Mention(who.key, "") for who in characters)


def group_name(member: str) -> str:
    return re.sub(r"\s*\d+$", "", member)


def turn_name(members: Sequence[Character]) -> str:
    """Return the name for part of a group. It is stored and typed, so it is the same in every language."""
    return word(_names(members), DEFAULT_LANGUAGE)


def arrival(who: Phrase, count: int, turn: Turn, fight: Fight) -> Phrase:
    news = [Text("seating.joins", who=who, count=count, initiative=turn.initiative)]
    if fight.is_latecomer(turn):
        news.append(Text("seating.from-round", round=turn.first_round))
    return clauses(news)
