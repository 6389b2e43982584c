"""What a roll is made with, for those who mustn't learn what it is made against, or why."""

import re
from itertools import groupby

from bot.errors import Forbidden, Refusal
from bot.notation.cursor import Cursor, bracketed_names
from bot.notation.d10.check import EXAMPLE, named_task
from bot.notation.d10.opposed import split_opposed
from bot.notation.d10.vocabulary import BONUS_TYPES, SPECIALTIES, VOCABULARY, Kind
from bot.notation.plain import Plain, written
from bot.notation.rolls import read_outline, read_rolls
from bot.notation.soterion.roll import read_roll
from bot.rules.house import Game

_RATINGS = {Kind.ATTRIBUTE, Kind.SKILL}
_TYPED_POOL = re.compile(r"(?:ww ?)?([0-9]+)", re.IGNORECASE)
# A formula holds only dice and arithmetic, but for its tags and the face that a die has to reach.
_TAG_OR_THRESHOLD = re.compile(r" ?\[[^\]]*\]|(>=|t)[0-9]+")


def what_to_roll(text: str, game: Game | None) -> str:
    """Built up from the dice, ratings and task alone, so that any other word stays out."""
    try:
        if game == "soterion":
            rolls = [_soterion(words) for words in read_outline(text).each]
        else:
            rolls = [_dice(each) if isinstance(each, Plain) else _d10(each) for each in read_rolls(text).each]
    except (Refusal, Forbidden):
        # A stored request may hold words that are no longer read.
        return "…"
    repeats = [(len(list(same)), roll) for roll, same in groupby(rolls)]
    return "; ".join(roll if times == 1 else f"{times}x {roll}" for times, roll in repeats)


def _dice(roll: Plain) -> str:
    return _TAG_OR_THRESHOLD.sub("", written(roll.formula))


def _soterion(words: str) -> str:
    order = read_roll(words)
    return order.skill or order.attribute or "3d8"


def _d10(words: str) -> str:
    own = split_opposed(words).own
    task = named_task(Cursor.over_words(own, EXAMPLE))
    cursor = Cursor.over_words(own, EXAMPLE)
    ratings = [pool[1]] if (pool := _TYPED_POOL.match(own)) else []
    feats: list[str] = []
    while cursor:
        start = cursor.position
        if meanings := cursor.phrase(VOCABULARY):
            kinds = {meaning.kind for meaning in meanings if meaning.task in (None, task)}
            if Kind.CONDITION in kinds:
                continue
            if kinds & _RATINGS:
                ratings.append(cursor.typed(start))
            elif kinds & {Kind.TASK, Kind.SPECIALTY}:
                feats.append(cursor.typed(start))
        elif (token := cursor.next()).type == "GROUP":
            feats += [f"({name})" for name, _ in bracketed_names(token) if SPECIALTIES.find(name)]
        elif token.type == "SIGNED":
            cursor.phrase(BONUS_TYPES)
    return " ".join(["+".join(ratings), *feats]).strip() or "…"
