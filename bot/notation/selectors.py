"""Small notations: lists of characters, the ends of effects, and lengths of rest."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from lark import Token, UnexpectedInput

from bot import limits
from bot.notation import parsers
from bot.notation.normalize import (
    NUMERAL,
    fold,
    fold_expression,
    measure,
    numeral_value,
    whole_number,
    with_digits,
)
from bot.text import Reading, Refusal, Text

PARTY_ALIASES = frozenset({"队伍", "隊伍", "全隊", "全员", "全員"})
EVERYONE = frozenset({"all", "everyone", "everybody", "所有人", "大家"})
_PARSER = parsers.load("selectors", ["targets", "npcs", "until", "duration"])
_DIGITS = re.compile("[0-9]+")
_DICE = re.compile("[0-9]+d[0-9]+([-+][0-9]+)?", re.IGNORECASE)
_AND = r"(?<=[\w)])[和与與跟](?=\w)| and "
_EVERY = re.compile("^(all (the )?|the |every |所有的?|全部的?|全[体體])(?=.)|(?<=.)[们們]$")
_NUMBER = f"第?(?P<number>[0-9]+|{NUMERAL})"
_NUMBERED = (f"{_NUMBER}[号號个個只隻] ?(?P<stem>.+)", f"(?P<stem>.+?) ?{_NUMBER}[号號]?")
_AS = re.compile("(.+?)(?: as | ?(?:[化改]?名[为為叫]|叫[作做]|作[为為]|化名) ?)(.+)", re.IGNORECASE)
_PLURALS = {"s": "", "es": "", "ies": "y", "men": "man", "ves": "f"}
_COUNT_LAST = re.compile("(?<![第0-9])([0-9]+)[个個只隻](?=$| |[隐隱分各])")
_LONGEST_NUMBERING = 4
_MINUTES = {"MINUTES": 1, "HOURS": 60, "DAYS": 24 * 60, "WEEKS": 7 * 24 * 60}
_SPOKEN = {
    r"([0-9]+)[个個]半": r"\1.5",
    r"半|half (?:an? )?": "0.5",
    r"\b(?:an?|one) ": "1",
    r"(?:1?|一整?)(?:night|overnight|[晚夜])$": "8h",
}


class Selected(NamedTuple):
    name: str
    numbers: range | None = None


class Listed(NamedTuple):
    name: str
    copies: int = 1
    hidden: bool = False
    dice: str = ""
    """Dice to roll for the number of copies, each time that they are seated."""
    separately: bool = False
    """Whether each copy has a turn of its own."""
    says_one: bool = False
    """Whether a count of 1 was typed."""
    called: str = ""
    """Another name for the copies to go by."""

    @property
    def is_counted(self) -> bool:
        return self.copies > 1 or bool(self.dice)


class Until(NamedTuple):
    at_end: bool
    """Whether the effect ends at the end of the turn, rather than at its start."""
    whose: str
    """Whose turn it is. Empty for the effect's bearer."""


def _name(words: Sequence[Token]) -> str:
    """Join words into a name, spaced as they were typed."""
    later = [word if word.start_pos == before.end_pos else f" {word}" for before, word in pairwise(words)]
    return "".join([*words[:1], *later])


def _figures(token: Token) -> list[int]:
    return [whole_number(digits) for digits in _DIGITS.findall(token)]


def _numbering(token: Token) -> range | None:
    if token.type != "NUMBERS" or max(map(len, _DIGITS.findall(token))) > _LONGEST_NUMBERING:
        return None
    ends = _figures(token)
    if max(ends) - min(ends) >= limits.COMBATANTS:
        raise Refusal(Text("selectors.range-too-long", count=limits.COMBATANTS))
    return range(min(ends), max(ends) + 1)


def unquoted(name: str) -> str:
    """Strip the quotes that let a name hold any words or figures."""
    folded = fold(name)
    if len(folded) > 2 and folded[0] == folded[-1] == '"':
        return name[1:-1].strip()
    return name


def as_a_name(typed: str) -> Reading:
    """The reading in which all that was typed is the name."""
    return Reading(f'"{typed}"', label=Text("selectors.as-a-name"), option="name")


def singulars(name: str) -> list[str]:
    """The name itself, and then whatever it could be the plural of."""
    endings = [end for end in _PLURALS if name[2:].lower().endswith(end)]
    return [name, *(name[: -len(end)] + _PLURALS[end] for end in endings)]


def without_every(key: str) -> str:
    """Reduce `all the goblins` or `所有丧尸` to the bare name."""
    return _EVERY.sub("", key)


def with_number_last(name: str) -> str:
    """Respell `一号强盗`, `强盗1号` or `强盗一` as a group's members are named: `强盗 1`."""
    for pattern in _NUMBERED:
        if found := re.fullmatch(pattern, fold(name)):
            number = found["number"]
            return f"{found['stem']} {number if number.isdigit() else numeral_value(number)}"
    return name


def and_to_commas(text: str, names: Iterable[str] = ()) -> str:
    """Replace each `and` or `和` with a comma, except within these names."""
    kept = sorted({re.escape(name) for name in names if re.search(_AND, f"x{name}x")}, key=len, reverse=True)
    pattern = "|".join([*kept, f"({_AND})"])
    return re.sub(pattern, lambda found: "," if found[1] else found[0], fold(text), flags=re.IGNORECASE)


@lru_cache(maxsize=1024)
def read_targets(text: str) -> tuple[Selected, ...]:
    """Parse a list of names, each with the numbers after it. A lone number goes with the name before."""
    text = " ".join(fold(text).replace("#", " ").split())
    found: list[Selected] = []
    for target in parsers.parse(_PARSER, text, "targets", Text("selectors.targets-example")).children:
        numbers = _numbering(target.children[-1])
        name = _name(target.children[:-1] if numbers else target.children)
        if not name and found:
            name = found[-1].name
        found.append(Selected(name, numbers))
    return tuple(found)


def read_npcs(text: str) -> tuple[Listed, ...]:
    text = " ".join(fold(text).strip().replace("\n", ",").split())
    text = ",".join(map(_counted_in_digits, re.split("[,;]", text)))
    npcs = parsers.parse(_PARSER, text, "npcs", Text("selectors.npcs-example")).children
    listed = tuple(_listed(npc.children) for npc in npcs)
    if not all(npc.copies for npc in listed) or sum(npc.copies for npc in listed) > limits.COMBATANTS:
        raise Refusal(Text("selectors.npc-count", count=limits.COMBATANTS))
    return listed


def with_other_name(listed: Listed) -> Listed | None:
    """Read a listed name as `Orc as Grug` or `Orc x3 as Guard`. Return None if it isn't of that form."""
    found = _AS.fullmatch(listed.name)
    if found is None or unquoted(listed.name) != listed.name:
        return None
    model = read_npcs(found[1])[0]
    counted = model if model.is_counted else listed
    if model.is_counted and listed.is_counted:
        raise Refusal(Text("selectors.two-counts", name=model.name))
    return counted._replace(
        name=model.name,
        called=unquoted(found[2]),
        hidden=model.hidden or listed.hidden,
        separately=model.separately or listed.separately,
    )


def _counted_in_digits(npc: str) -> str:
    """Put the count of 两只狼 or 狼两只 in digits. A numeral in the middle is part of the name."""
    counted = with_digits(npc.strip(), before="个個只隻名")
    if counted[:1].isdigit():
        return counted
    return _COUNT_LAST.sub(r" x\1", counted) if _COUNT_LAST.search(counted) else npc


def _listed(words: list[Token]) -> Listed:
    counts = [words.pop(0)] if words[0].type == "HOW_MANY" else []
    manners = set()
    while len(words) > 1 and words[-1].type in ("TIMES", "HIDDEN", "SEPARATELY"):
        last = words.pop()
        if last.type == "TIMES":
            counts.append(last)
        manners.add(last.type)
    if len(counts) > 1:
        raise Refusal(Text("selectors.two-counts", name=_name(words)))
    listed = Listed(_name(words), hidden="HIDDEN" in manners, separately="SEPARATELY" in manners)
    if not counts:
        return listed
    if dice := _DICE.search(counts[0]):
        return listed._replace(dice=dice[0])
    copies = _figures(counts[0])[0]
    return listed._replace(copies=copies, says_one=copies == 1)


def read_until(text: str) -> Until:
    text = fold_expression(text).replace("#", " ").strip()
    if until := _until(text):
        return until
    edges = [
        Reading(f"start of {text}", label=Text("selectors.start-of", name=text)),
        Reading(f"end of {text}", label=Text("selectors.end-of", name=text)),
    ]
    readings = [edge for edge in edges if text and _until(edge.text)]
    raise Refusal(Text("selectors.which-edge"), readings=readings)


def _until(text: str) -> Until | None:
    try:
        words: list[Token] = list(_PARSER.parse(text, "until").scan_values(bool))
    except UnexpectedInput:
        return None
    edges = [word.type for word in words if word.type in ("START", "END")]
    name = _name([word for word in words if word.type not in edges])
    # Past the first edge, the lexer takes a second for part of the name.
    if {"start", "end"} & set(name.casefold().split()):
        return None
    return Until(edges == ["END"], name.removesuffix("'s").strip())


def read_duration(text: str, too_short: Text | None = None) -> int:
    """Parse a length of time into minutes."""
    figures = with_digits(fold_expression(text), before="分个個小钟鐘天日周週星")
    for spoken, figure in _SPOKEN.items():
        figures = re.sub(spoken, figure, figures, flags=re.IGNORECASE)
    try:
        parts: list[Token] = list(_PARSER.parse(figures, "duration").scan_values(bool))
    except UnexpectedInput:
        readings = []
        if _DIGITS.fullmatch(text) and measure(text):
            readings = [
                Reading(f"{text}h", label=Text("selectors.hours", figure=text)),
                Reading(f"{text}d", label=Text("selectors.days", figure=text)),
            ]
        raise Refusal(Text("selectors.how-long", typed=text), readings=readings) from None
    minutes = sum(
        measure(figure) * _MINUTES[unit.type] for figure, unit in zip(parts[::2], parts[1::2], strict=True)
    )
    if minutes < 1:
        raise Refusal(too_short or Text("selectors.too-short"))
    return round(minutes)
