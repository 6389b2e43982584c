"""A use as text: `use heal 2d8 spend 1 mana once a scene`. It follows any grants, and runs to the entry's end."""

import re
from functools import singledispatch

from bot import limits
from bot.model.character import Character
from bot.model.sources import Source, Use, UseKind
from bot.model.spans import Span
from bot.notation.lexicon import Lexicon, translations
from bot.sheet_text.cursor import folded_in_place
from bot.sheet_text.spelling import QUOTED, trimmed
from bot.text import Phrase, Refusal, Text, choices, joined

LONGEST_USE = limits.EXPRESSION_LENGTH // 2
"""The longest that a use's words may be, which leaves room in a roll for those typed after a weapon."""

# Quotes are matched first, since a reminder may hold any of these words.
_OPENING = re.compile(rf"{QUOTED}|(?P<use>(?<![\w-])use\b|(?<![\u3400-\u9fff])使用) *:?", re.IGNORECASE)
_ONCE = re.compile(
    rf"{QUOTED}|"
    r"(?:\b(?:once (?:an?|per|each|every) |1 ?/ ?)(?P<english>scene|session|adventure)\b"  # once a scene, 1/scene
    r"|每一?[个個次部场場]??(?P<chinese>[场場]景|跑[团團]|冒[险險]|影片|恐怖片)限?[一1]次)"  # 每场景一次
    r"(?P<spent> ?\((?:used|已用)\))?",
    re.IGNORECASE,
)
_OTHER_LIMIT = re.compile(
    r"\b(?:once|twice|[a-z0-9]+ times) (?:an?|per|each|every) [a-z]+"  # twice a day
    r"|[0-9] ?/ ?(?:day|rest|round|turn|scene|session|adventure)\b"  # 3/day
    r"|每[\u3400-\u9fff]{1,4}?[0-9一二两兩三四五六七八九十]次",  # 每天三次
    re.IGNORECASE,
)
_SPANS = Lexicon(
    [
        *((span.value, span) for span in Span),
        ("场景", Span.SCENE),
        ("跑团", Span.SESSION),
        *((spelling, Span.ADVENTURE) for spelling in ("冒险", "影片", "恐怖片")),
    ]
)
_FIRST_WORD = re.compile(r" *([a-z]+|[\u3400-\u9fff]{2})[ :]*", re.IGNORECASE)
_KINDS = Lexicon((spelling, kind) for kind in UseKind for spelling in translations(Text(f"name.{kind}")))


@singledispatch
def check_use(who: Character, name: str, use: Use) -> None:
    """Refuse a use that its command would refuse whenever it was run. Each game registers its check."""
    raise NotImplementedError


@singledispatch
def unknown_costs(who: Character, source: Source) -> list[Phrase]:
    """Return a warning for each cost of a source's use that the character can't pay. Each game registers this."""
    raise NotImplementedError


def split_use(typed: str) -> tuple[str, Use | None]:
    """Return the text of the grants, and the use that follows them."""
    folded = folded_in_place(typed)
    opening = next((found for found in _OPENING.finditer(folded) if found["use"]), None)
    if opening is None:
        return typed, None
    first_word = _FIRST_WORD.match(folded, opening.end())
    kind = _KINDS.find(first_word[1]) if first_word else None
    if first_word is None or kind is None:
        kinds = choices(Text(f"name.{kind}") for kind in UseKind)
        raise Refusal(Text("use.needs-kind", kinds=kinds))
    return trimmed(typed[: opening.start()]), read_use(kind, folded[first_word.end() :])


def read_use(kind: UseKind, folded: str) -> Use:
    """Read a use from the words after its kind."""
    if len(folded) > LONGEST_USE:
        raise Refusal(Text("use.too-long", most=LONGEST_USE))
    spans = [found for found in _ONCE.finditer(folded) if found["english"] or found["chinese"]]
    if len(spans) > 1:
        raise Refusal(Text("use.two-limits"))
    once, spent = None, False
    for found in spans:
        once, spent = _SPANS.find(found["english"] or found["chinese"]), bool(found["spent"])
        folded = f"{folded[: found.start()].rstrip(' ,')} {folded[found.end() :].lstrip(' ,')}"
    words = " ".join(folded.split()).strip(" ,")
    # A limit that isn't known would otherwise pass for a label, or for part of an effect's name.
    other_limit = _OTHER_LIMIT.search(re.sub(f"{QUOTED}|#.*", "", words))
    if other_limit:
        known = choices(Text(f"use.once-{span}") for span in Span)
        raise Refusal(Text("use.other-limit", typed=other_limit[0], limits=known))
    if not words:
        raise Refusal(Text("use.needs-words", kind=Text(f"name.{kind}")))
    return Use(kind, words, once, spent)


def use_words(use: Use) -> Phrase:
    """Write all that follows a use's kind."""
    parts: list[Phrase] = [use.words]
    if use.once:
        parts.append(Text(f"use.once-{use.once}"))
    if use.spent:
        parts.append(Text("use.used"))
    return joined(parts, " ")


def use_entry(use: Use) -> Phrase:
    """Write a use as it would be typed."""
    return joined([Text("name.use"), Text(f"name.{use.kind}"), use_words(use)], " ")
