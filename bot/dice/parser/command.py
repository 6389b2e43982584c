"""A command's text into its rolls: prefixes, repeats, `;`, the label, and saved rolls."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.dice.costs import Cost, lift_costs
from bot.dice.notation import Check, Notation
from bot.dice.parser import dialects, plain
from bot.dice.parser.labels import SECRECY
from bot.dice.parser.options import refuse_too_many
from bot.dice.parser.syntax import Outline, Piece, parse_outline
from bot.dice.rolls import Repeated, Rolls, labelled, repeated
from bot.dice.tree import Plain
from bot.notation.normalize import fold, fold_expression
from bot.notation.slips import with_working_readings
from bot.text import Reading, Refusal, Text, choices
from bot.text.markup import clip
from bot.text.scripts import simplified

_PREFIX = re.compile(
    r"^ *[.。．!！/](?:"
    r"(?:roll|r|(?P<hidden>rh|gm?r|gmroll|[ps]r|selfroll|privateroll|w gm|(?P<blind>br|blindroll)))"
    r"(?=[^a-z]|d(?![a-z])|df|$) *|(?P<pool>ww?)(?:(?P<hidden_pool>h)(?![a-z])| *(?P<times>[0-9]+[#＃]))|(?=[a-z]))",
    re.IGNORECASE,
)
_SHEET_COMMAND = re.compile(r" *[.。．!！]st(?![a-z])", re.IGNORECASE)
# A phone types a full stop when space is pressed twice.
_FULL_STOP = re.compile(r"^([^#＃]*[^#＃.。 ]) ?[.。] *$")
_HASH_REPEAT = re.compile(
    r"(?P<before>(?:[^#＃]*[;；])? *)(?P<times>\d+)(?P<gap> *)[#＃](?P<roll>[^;；#＃]+)"
)
_SECRET_OPTION = re.compile(r"\bsecret[ :=：＝]*(gm|blind)\b", re.IGNORECASE)
_LABEL_FIRST = re.compile(r"(.+?)(?:[ :]+|(?<=[\u3400-\u9fff]))([0-9]*d[0-9%].*)", re.IGNORECASE)
_MOST_READINGS = 4

Saved = Mapping[str, str]
"""Macros or weapons: each name, and the text that it stands for."""
_Read = Callable[[str, Notation[Any]], Rolls[Any]]


def read_rolls(text: str, game: Notation[Check], *saved: Saved) -> Rolls[Check]:
    """Parse a command's rolls, looking names up in each of `saved` in turn, so a macro may name a weapon.

    A refusal's readings are whole expressions, and each has been tried.
    """
    if not any(saved) and len(text) <= limits.EXPRESSION_LENGTH:
        return _read_with_nothing_saved(text, game)
    return with_working_readings(_Reader(game, tuple(filter(None, saved))).read, text)


def _cached(read: _Read) -> _Read:
    """Cache a reader's results and its refusals.

    A roll of one game is often tried in the other, whose suggestions are slow to find.
    """

    @lru_cache(maxsize=4096)
    def outcome(text: str, game: Notation[Any]) -> Rolls[Any] | Refusal:
        try:
            return read(text, game)
        except Refusal as refusal:
            return refusal.copy()

    def cached_read(text: str, game: Notation[Any]) -> Rolls[Any]:
        found = outcome(text, game)
        if isinstance(found, Refusal):
            raise found.copy()
        return found

    return cached_read


@_cached
def _read_with_nothing_saved(text: str, game: Notation[Any]) -> Rolls[Any]:
    return with_working_readings(_Reader(game, ()).read, text)


def leading_name(text: str, names: Iterable[str]) -> tuple[str, str] | None:
    """Return the longest of the names that a roll starts with, and the words after that name."""
    simple = simplified(text)
    start = simple[:1].casefold()
    candidates = [name for name in names if simplified(name[:1]).casefold() == start]
    # Of one name in both Chinese scripts, the one that was typed comes first.
    for name in sorted(candidates, key=lambda name: (len(name), text.startswith(name)), reverse=True):
        spelled = "[- ]".join(map(re.escape, re.split("[- ]", simplified(name))))
        if found := re.match(rf"{spelled}(?![^\W_]|-[^\W0-9])", simple, re.IGNORECASE):
            return name, text[found.end() :].strip()
    return None


@lru_cache(maxsize=4096)
def read_outline(text: str) -> Outline:
    """Split a command into the text of each roll, for no game in particular."""
    return parse_outline(fold_expression(text))


@_cached
def _read_one(text: str, game: Notation[Any]) -> Rolls[Any]:
    is_plain = plain.starts_with_dice(text) and not game.claims(text)
    roll = plain.read_plain(text, game) if is_plain else game.read(text)
    if isinstance(roll, Plain):
        return Rolls((Repeated(1, roll),))
    # Printed in place, a check's own label would swallow the rolls after it.
    return Rolls((Repeated(1, dataclasses.replace(roll, label="")),), roll.label)


@contextmanager
def as_one_of(rolls: Rolls[Any], roll: object) -> Iterator[None]:
    """Put the repeat, costs, label and other rolls back in the readings of a roll refused in this block."""
    try:
        yield
    except Refusal as refusal:
        place = [each.roll for each in rolls.repeats].index(roll)
        pieces = (Piece(each.times, str(replace(each, times=1))) for each in rolls.repeats)
        outline = Outline(tuple(pieces), rolls.label)
        costs = rolls.repeats[place].costs
        refusal.readings = tuple(
            each if each.option else _in_place(outline, place, each, costs) for each in refusal.readings
        )
        raise


def _use_secret_option(text: str, *, blind: bool, as_label: Sequence[Reading] = ()) -> Refusal:
    """Refuse a roll whose words ask for secrecy, and offer the `secret` option in their place."""
    return _offer_secret(text, ["blind"] if blind else ["gm", "blind"], as_label)


def _offer_secret(text: str, kinds: Sequence[str], as_label: Sequence[Reading] = ()) -> Refusal:
    readings = [Reading(text, (("secret", kind),), Text(f"dice.roll-{kind}")) for kind in kinds]
    options = choices((Text("name.secret"), ":", Text(f"name.{kind}")) for kind in kinds)
    return Refusal(
        Text("dice.secret-option", options=options),
        Text("dice.if-label", roll=as_label[0].text) if as_label else None,
        readings=[*readings, *as_label],
    )


def _in_place(outline: Outline, place: int, reading: Reading, costs: Sequence[Cost] = ()) -> Reading:
    """Turn a reading of the roll at `place` into a reading of the whole command."""
    roll, _, label = reading.text.partition("#")
    pieces = list(outline.pieces)
    first, *more = roll.split(";")
    pieces[place : place + 1] = [
        Piece(pieces[place].times, " ".join([first.strip(), *map(str, costs)])),
        *(Piece(1, each.strip()) for each in more),
    ]
    rolls = "; ".join(repeated(*piece) for piece in pieces)
    label = labelled([label.strip(), outline.label])
    return reading._replace(text=" # ".join(filter(None, [rolls, label])))


class _Reader(Struct, Generic[Check], frozen=True):
    game: Notation[Check]
    saved: tuple[Saved, ...]
    translates: bool = True
    """Whether to try other bots' notation. False for a text that is already a translation."""

    def accepts(self, text: str) -> bool:
        with suppress(Refusal):
            self.read(text)
            return True
        return False

    def read(self, text: str) -> Rolls[Check]:
        fold_expression(text)  # Refuses an overlong text before any pattern sees it.
        outline = read_outline(self._with_repeats(_without_prefix(text)))
        _refuse_too_many_rolls(times for times, _ in outline.pieces)
        repeats: list[Repeated[Check]] = []
        labels = []
        for place, (times, typed) in enumerate(outline.pieces):
            is_games_own = None if plain.starts_with_dice(typed) else self.game.keyword_in
            roll, costs = lift_costs(typed, is_games_own)
            try:
                found = self._roll(roll)
            except Refusal as refusal:
                better = self._improved(roll, refusal)
                readings = [_in_place(outline, place, reading, costs) for reading in better.readings]
                raise Refusal(*better.sentences, readings=readings) from None
            if costs and len(found.repeats) > 1:
                raise Refusal(Text("dice.several-rolls", name=roll, more=str(costs[0])))
            repeats += [Repeated(times * each.times, each.roll, each.costs + costs) for each in found.repeats]
            labels.append(found.label)
            _refuse_too_many_rolls(each.times for each in repeats)
        rolls = Rolls(tuple(repeats), labelled([*labels, outline.label]))
        refuse_too_many(rolls.dice)
        return rolls

    def _with_repeats(self, text: str) -> str:
        """Rewrite `3#d20` as `3x d20`. In `7#the door` or `7 # climb`, the `#` starts a label and stays."""
        while found := _HASH_REPEAT.match(text):
            roll = fold(found["roll"]).strip()
            is_dice = plain.starts_with_dice(roll)
            if not self._is_roll(roll) or (found["gap"] and not is_dice):
                break
            start = found["before"] + found["times"]
            rest = text[found.start("roll") :].strip()
            text = f"{start}x {rest}"
            as_label = f"{start} # {rest}"
            if roll.isalpha() and not is_dice and self.accepts(as_label):
                raise Refusal(
                    Text("dice.repeat-or-label", repeat=text, label=as_label),
                    readings=[Reading(text), Reading(as_label)],
                )
        return text

    def _is_roll(self, text: str) -> bool:
        with suppress(Refusal):
            return plain.starts_with_dice(text) or bool(self._roll(text))
        return False

    def _roll(self, text: str) -> Rolls[Check]:
        if not text:
            raise Refusal(Text("dice.cost-alone"))
        for place, saved in enumerate(self.saved):
            if found := leading_name(text, saved):
                name, more = found
                rolls = _Reader(self.game, self.saved[place + 1 :]).read(saved[name])
                return self._continued(name, rolls, more) if more else rolls
        if disputed := dialects.meanings(text, "disputed"):
            raise _perhaps(text, disputed)
        try:
            return _read_one(text, self.game)
        except Refusal:
            if translation := self._translation(text):
                return translation
            raise

    def _translation(self, text: str) -> Rolls[Check] | None:
        """Read a text as another bot's notation. A refusal is passed on only if it offers readings."""
        if not self.translates or SECRECY.search(text):
            return None
        translated = dialects.translated(text)
        if not translated:
            return None
        try:
            return replace(self, translates=False).read(translated)
        except Refusal as refusal:
            if refusal.readings:
                raise
            return None

    def _continued(self, name: str, rolls: Rolls[Check], more: str) -> Rolls[Check]:
        if len(rolls.repeats) > 1:
            raise Refusal(Text("dice.several-rolls", name=name, more=more))
        (saved,) = rolls.repeats
        roll = saved.roll
        label = labelled([roll.label if isinstance(roll, Plain) else "", rolls.label])
        try:
            longer: Plain | Check
            if isinstance(roll, Plain):
                longer = plain.continued(roll, more, self.game)
            else:
                longer = self.game.continued(roll, more)
        except Refusal as refusal:
            outline = Outline((Piece(saved.times, name),), label)
            raise Refusal(
                *refusal.sentences, readings=[_in_place(outline, 0, each) for each in refusal.readings]
            ) from None
        return Rolls((replace(saved, roll=longer),), label)

    def _likely(self, text: str) -> list[str]:
        if not self.translates:
            return []
        meanings = dialects.meanings(text, "likely")[:_MOST_READINGS]
        return list(filter(replace(self, translates=False).accepts, meanings))

    def _improved(self, text: str, refusal: Refusal) -> Refusal:
        """Return a better refusal if the cause is secrecy, another bot's notation, or a label in front."""
        if wish := SECRECY.search(text):
            rest = " ".join(SECRECY.sub("", text).split())
            if self._is_roll(rest):
                as_label = [reading for reading in refusal.readings if "#" in reading.text]
                return _use_secret_option(rest, blind=bool(wish["blind"]), as_label=as_label)
        likely = self._likely(text)
        offered = [reading.text for reading in refusal.readings]
        is_plain = plain.starts_with_dice(text)
        if any(meaning not in offered for meaning in likely):
            others = [each for each in offered if is_plain or _has_wordy_label(each)]
            return _perhaps(text, list(dict.fromkeys(likely + others)))
        if offered or is_plain:
            return refusal
        if found := _LABEL_FIRST.fullmatch(text):
            label, dice = found.groups()
            if label.replace(" ", "").isalpha():
                return Refusal(*refusal.sentences, readings=[Reading(f"{dice} # {label}")])
        return refusal


def _has_wordy_label(text: str) -> bool:
    return text.partition("#")[2].replace(" ", "").isalpha()


def _perhaps(text: str, meanings: list[str]) -> Refusal:
    offer = Text("dice.type-one", rolls=choices(meanings))
    return Refusal(Text("dice.perhaps", typed=clip(text, 60)), offer, readings=map(Reading, meanings))


def _without_prefix(text: str) -> str:
    """Drop another bot's prefix, such as `.r`. One that asks for secrecy is refused instead."""
    if _SHEET_COMMAND.match(text):
        raise Refusal(Text("dice.sheet-command"))
    text = _FULL_STOP.sub(r"\1", text)
    prefix = _PREFIX.match(text)
    if prefix:
        # `.ww 3#8` is three pools of 8.
        text = f"{prefix['times'] or ''}{prefix['pool'] or ''}{text[prefix.end() :]}"
    if option := _SECRET_OPTION.search(text):
        roll = " ".join(_SECRET_OPTION.sub("", text).split()).rstrip("#＃ ")
        raise _offer_secret(roll, [option[1].lower()])
    if prefix and (prefix["hidden"] or prefix["hidden_pool"]):
        raise _use_secret_option(text, blind=bool(prefix["blind"]))
    return text


def _refuse_too_many_rolls(repeats: Iterable[int]) -> None:
    times = list(repeats)
    if 0 in times or sum(times) > limits.ROLLS:
        raise Refusal(Text("dice.too-many-rolls", count=limits.ROLLS))
