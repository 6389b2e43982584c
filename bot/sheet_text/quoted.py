"""Reads the entries that the grammar takes whole: weapons, effects and the portrait."""

import re
from functools import cache
from math import ceil
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from msgspec.structs import replace

from bot import limits
from bot.model.effects import Effect, modifier
from bot.model.sources import UseKind
from bot.model.spans import Span
from bot.notation.normalize import fold, name_key, whole_number
from bot.sheet_text.changes import SetEffect, SetPortrait
from bot.sheet_text.cursor import SMALL_WORDS, Cursor
from bot.sheet_text.grants import words_of
from bot.sheet_text.sources import SetWeapon
from bot.sheet_text.spelling import (
    EFFECT_FIGURES,
    QUOTED,
    by_title,
    effect_named,
    out_of_quotes,
    scope_named,
    unquoted,
)
from bot.sheet_text.uses import LONGEST_USE, check_use, read_use
from bot.text import Refusal, Text
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

# A word and its value, such as `rounds 3` or `until "scene"`.
_PART = re.compile(rf"([^\W0-9]+) ?(-?[0-9]+|{QUOTED})")
_ADDRESS = re.compile(r'[a-z]+://[^\s"<>\u3000-\u303f\uff00-\uffef]*', re.IGNORECASE)
# Discord refuses a whole message for one address that it finds malformed.
_SOUND_ADDRESS = re.compile(r"https://([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z]{2,}(/\S*)?", re.IGNORECASE)


def read_weapon(reader: "SheetReader[Any]", entry: str, cursor: Cursor) -> None:
    name, words = (" ".join(part.split()) for part in re.split("[=:]", entry, maxsplit=1))
    name = unquoted(re.sub("(?i)^(weapon|武器) ?", "", name), "*_\"' ").strip()
    if words.count('"') % 2:
        words = words.removesuffix('"')
    if not 0 < len(name) <= limits.NAME_LENGTH or len(words) > LONGEST_USE:
        raise Refusal(Text("sheet.read.long-weapon", name=clip(name, 40)))
    if SMALL_WORDS["none"].find(words):
        reader.write(SetWeapon(reader.original.key, name, None))
        return
    try:
        _check_attack(reader, name, words)
    except Refusal as refusal:
        raise Refusal(Text("sheet.read.bad-weapon", name=name), *refusal.sentences) from None
    while more := _more_words(reader, name, words, cursor):
        words += f" {more}"
    reader.review_weapon(name, words)
    reader.write(SetWeapon(reader.original.key, name, read_use(UseKind.ATTACK, words)))


def _check_attack(reader: "SheetReader[Any]", name: str, words: str) -> None:
    check_use(reader.so_far, name, read_use(UseKind.ATTACK, words))


def _begins_entry(reader: "SheetReader[Any]", cursor: Cursor) -> bool:
    """Whether an entry is next. `energy 5` is one, and `energy-weapon` only starts with an entry's name."""
    return bool(reader.begin_entry(cursor)) and not cursor.peek("WORD")


def _lists_on(reader: "SheetReader[Any]", words: str, cursor: Cursor) -> bool:
    """Whether the next words go on with a list of ratings that ends a weapon's words."""
    start = cursor.position
    cursor.skip("WORD", "NUMBER")
    return cursor.position > start and reader.runs_on(f"{words} {cursor.typed(start, cursor.position)}")


def _more_words(reader: "SheetReader[Any]", name: str, words: str, cursor: Cursor) -> str:
    """Take what follows a comma, as in `4L, pierce 2`, if it is no entry and the weapon can have it."""
    ahead = cursor.lookahead()
    mark = ahead.take("CELL")
    if mark not in (",", ";"):
        return ""
    if _begins_entry(reader, ahead.lookahead()) and not (
        mark == "," and _lists_on(reader, words, ahead.lookahead())
    ):
        return ""
    start = ahead.position
    if not ahead.skip("WORD", "NUMBER", "SIGNED", "GROUP") or (ahead and not ahead.peek("CELL")):
        return ""
    more = ahead.typed(start, ahead.position)
    longer = f"{words} {more}"
    # A label would take any words at all.
    if "#" in longer or len(longer) > LONGEST_USE:
        return ""
    try:
        _check_attack(reader, name, longer)
    except Refusal:
        return ""
    cursor.advance_to(ahead)
    return more


def read_effect(reader: "SheetReader[Any]", folded: str, typed: str) -> None:
    """Read an effect. `folded` and `typed` are the same entry, character for character."""
    parts = [(found[1], typed[slice(*found.span(2))]) for found in _PART.finditer(folded)]
    _, quoted_title = parts.pop(0)
    title = out_of_quotes(quoted_title).strip()
    effect = _with_parts(reader, Effect(effect_named(title)), parts)
    if effect is None or not 0 < len(effect.name) <= limits.NAME_LENGTH:
        raise Refusal(Text("sheet.read.bad-effect", name=clip(title, 40)))
    reader.write(SetEffect(reader.original.key, effect))


def _with_parts(reader: "SheetReader[Any]", effect: Effect, parts: list[tuple[str, str]]) -> Effect | None:
    """Give an effect its typed parts, such as `rounds 3`. Return None if one is unreadable or out of range."""
    who = reader.original
    mod, scope = 0, ""
    for spelling, value in parts:
        part = _effect_parts().get(name_key(spelling))
        is_quoted = fold(value).startswith('"')
        changed: Effect | None = effect
        if part == "mod" and not is_quoted:
            mod = whole_number(fold(value))
        elif part == "on" and is_quoted:
            scope = scope_named(type(who), out_of_quotes(value)) or ""
            if not scope:
                return None
        elif is_quoted:
            changed = _with_text(reader, effect, part, value)
        else:
            changed = _with_figure(effect, part, whole_number(fold(value)), who.seconds_a_round)
        if changed is None:
            return None
        effect = changed
    figures = (effect.rounds or 0, effect.level, effect.count, effect.progress, abs(mod))
    if not all(0 <= each <= limits.HIGHEST_FIGURE for each in figures):
        return None
    return replace(effect, rounds=effect.rounds or None, grants=(*effect.grants, *modifier(mod, scope)))


def _with_figure(effect: Effect, part: str | None, figure: int, seconds_a_round: int) -> Effect | None:
    """Return the effect with a part such as `rounds 3`, or None if that part takes no figure."""
    if part in EFFECT_FIGURES:
        return replace(effect, **{part: figure})
    if part == "seconds":
        return replace(effect, rounds=ceil(figure / seconds_a_round), timed=True)
    return None


def _with_text(reader: "SheetReader[Any]", effect: Effect, part: str | None, quoted: str) -> Effect | None:
    """Return the effect with a part such as `until "scene"`, or None if that part can't take this text."""
    text = out_of_quotes(quoted)
    match part:
        case "until" if name_key(text) in _spans():
            return replace(effect, lasts=Span(_spans()[name_key(text)]))
        case "named":
            return replace(effect, name=text.strip())
        case "does":
            return replace(effect, grants=words_of(reader.original).read(text))
        case "damage" if len(quoted) <= limits.EXPRESSION_LENGTH:
            reader.check_damage(text)
            return replace(effect, damage=text)
    return None


def read_portrait(reader: "SheetReader[Any]", entry: str) -> None:
    address = ""
    if "://" in fold(entry):
        found = _ADDRESS.search(entry)
        address = quote(found[0].rstrip(","), safe="%/:?#@!$&'()*+,=~") if found else ""
        if len(address) > limits.PORTRAIT_LENGTH or not _SOUND_ADDRESS.fullmatch(address):
            raise Refusal(Text("sheet.read.bad-portrait", scheme="https://", most=limits.PORTRAIT_LENGTH))
        address = "https" + address[len("https") :]
    reader.write(SetPortrait(reader.original.key, address))


@cache
def _effect_parts() -> dict[str, str]:
    parts = (*EFFECT_FIGURES, "seconds", "until", "mod", "on", "damage", "named", "does")
    return by_title({part: Text(f"sheet.effect.{part}") for part in parts})


@cache
def _spans() -> dict[str, str]:
    return by_title({span: Text(f"name.{span}") for span in Span})
