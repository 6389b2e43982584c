"""Finds a weapon's keywords, such as its pierce, range and type of damage, among the book's words."""

import re
from typing import NamedTuple

from bot.games.d10.rules.damage_types import DAMAGE_TYPES
from bot.games.d10.sheet.layouts.pieces import HAN
from bot.games.d10.syntax.vocabulary import names

RATED_KEYWORD = r"破甲|破魔|高速|(?:armou?r[- ]|magic[- ])?pierce|high[- ]speed"

_KEYWORD = re.compile(
    r"\[? ?(?:"  # These may be in square brackets:
    rf"(?P<word>{RATED_KEYWORD})(?:优势)?[值:为 ]*(?P<figure>[0-9]+)点?"  # 破甲4
    rf"|(?P<leading>[0-9]+)点?的? ?(?P<trailing>{RATED_KEYWORD})(?:(?:高速)?优势)*"  # 4点破甲
    r"|(?P<again>[0-9]+)加骰"  # 9加骰
    r"|(?:基[础本])?射程[:为 ]?(?P<range>[0-9]+)米?"  # 基础射程20米
    r"|体积[:为 ]?(?P<size>[0-9]+)"  # 体积3
    r") ?\]?"
    r"|(?:[装载]弹量?|弹数|弹容量?)[:为]?(?P<rounds>[0-9]+(?:\+1)?)发?"  # 装弹量30发
    r"|需[求要]力量:?(?P<strength>[0-9]+)"  # 需求力量3
    r"|\[(?P<tag>[^\[\]]{1,12})\]",  # Anything else in square brackets
    re.IGNORECASE,
)
_PLAIN_KEYWORDS = {"range": "射程", "size": "武器体积", "rounds": "装弹量", "strength": "需求力量"}
"""How a roll spells the keyword of each of these groups."""
_FILLER = re.compile(
    r"拥有|具有|具备|带有|以及|并且|特性|特效|如常使用|远程|近战|人造|天生|白刃|肉搏|枪械|弓箭|武器|伤害|视为|[的和与且有其 ()]"
)
# `造成挥砍或穿刺伤害`, in which each type has two characters.
_DEALS = re.compile(rf"(?:只能?|可以)?(?:造成|伤害类型为)?((?:{HAN}{{2}}[/和或]?){{1,3}}?)(?:伤害|武器)?")
_TAGS_IN_AN_ASIDE = re.compile(rf"\(({HAN}{{2,5}}(?:[, ]{HAN}{{2,5}})*)\)")


class Keywords(NamedTuple):
    found: list[str]
    """Each as a roll would spell it."""
    left_over: str
    """The words that are neither a keyword nor filler."""


def keywords_in(text: str) -> Keywords:
    text = _TAGS_IN_AN_ASIDE.sub(_as_tags, text)
    spelled = map(_spelled, _KEYWORD.finditer(text))
    keywords = [keyword for keyword in spelled if keyword]
    rest = _KEYWORD.sub("", text)
    if damage_types := _damage_types(rest):
        return Keywords(keywords + damage_types, "")
    return Keywords(keywords, _FILLER.sub("", rest))


def _as_tags(aside: re.Match[str]) -> str:
    """Rewrite `(魔法、幽冥)` as `[魔法][幽冥]`."""
    words = re.split("[, ]", aside[1])
    if not all(map(names("FLAG").find, words)):
        return aside[0]
    return "".join(f"[{word}]" for word in words)


def _spelled(found: re.Match[str]) -> str | None:
    """Return a keyword as a roll spells it, or None if it changes nothing, as 破甲0 and 10加骰 don't."""
    word = found["word"] or found["trailing"]
    figure = found["figure"] or found["leading"]
    if word and int(figure):
        return f"{word} {figure}" if word.isascii() else f"{word}{figure}"
    if found["again"] not in (None, "10"):
        return f"{found['again']}加骰"
    if found["tag"]:
        return f"[{found['tag'].removesuffix('特性')}]"
    for group, spelling in _PLAIN_KEYWORDS.items():
        if found[group]:
            return spelling + found[group]
    return None


def _damage_types(text: str) -> list[str]:
    """Return the types of damage that a text names, if it says nothing else."""
    dealt = _DEALS.fullmatch(text)
    if dealt is None:
        return []
    types = re.findall(f"{HAN}{{2}}", re.sub("[/和或]", "", dealt[1]))
    return types if all(names("FLAG").find(each) in DAMAGE_TYPES for each in types) else []
