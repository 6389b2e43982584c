"""Bonuses that a block or a card gives in a sentence, and the rolls that other sentences bear on."""

import re
from typing import NamedTuple

from bot.games.d10.sheet.layouts.pieces import HAN, without_asides
from bot.games.d10.syntax.vocabulary import names

_SCOPES = {
    "枪械": "Firearms",
    "白刃": "Blade",
    "肉搏": "Brawl",
    "近战": "melee",
    "远程": "ranged",
    "射击": "ranged",
    "攻击": "attacks",
    "三豁免": "saves",
    "强韧豁免": "fortitude",
    "反射豁免": "reflex",
    "意志豁免": "will",
}
_SAVES = ("saves", "fortitude", "reflex", "will")
_SUBJECT = re.compile(
    r"(?:其|你|所有|全部|的|在)*"  # "All its"
    r"(?:(?:近战|远程)(?=枪械|白刃|肉搏))?"  # The 近战 of 近战白刃 adds nothing.
    rf"(?P<scope>{'|'.join(_SCOPES)})"
    r"(?:格斗|的?攻击|检定|判定|时|上)*(?=.)"  # "attack checks"
)
_AMOUNT = re.compile(
    r"(?:和|以及|与|并且?)?"  # "And"
    r"(?P<verb>获得|拥有|提升|增加|受到|承受|减少|降低)? ?"
    r"(?P<figure>[-+]?[0-9]{1,3}) ?(?:DP|点|个)*的?"
    r"(?:(?P<extra>附加成功)"  # Then extra successes,
    rf"|(?P<type>{HAN}{{2}})??(?P<ending>加值|减值|调整)"  # a bonus or a penalty, such as 速度加值,
    r"|(?![^和以与并]))"  # or nothing before the next "and"
)
_LOWERING = ("受到", "承受", "减少", "降低", "减值")
_ANY_WEAPON = re.compile(
    r"[^\[\]]{0,20}使用(?:任何|任意|所有)(?P<kinds>[^\[\]]+)获得(?P<keywords>(?:\[[^\[\]]+\])+)(?:特性)?"
)
_ON_ATTACKS = re.compile(
    r"(?:攻击|攻防|[有部全]检定)[^;]{0,40}"  # Attacks or all checks, and later in the sentence
    r"(?:[加减]值|附加成功|[-+][0-9]|[0-9]DP|[0-9]点[^;,]{0,4}伤害)"  # a bonus or more damage
    r"|武器伤害|攻击DP|代替[^;,]{0,12}攻击检定"  # A change to the pool
    r"|[0-9]点?(?:破甲|破魔|高速|加骰)|(?:破甲|破魔|高速)[0-9]"  # A keyword with its figure
)
_ON_DEFENSE = re.compile(
    r"(?:防御|攻防)[^;]{0,40}(?:[加减]值|[-+][0-9])|(?:获得|增加)[^;,]{0,20}防御"  # A bonus to Defense
    r"|无视[0-9]+点高速"
    r"|(?:免疫[^;,]{0,20}|受到的[^;,]{0,6})伤害|受到伤害时"  # A change to the damage taken
    r"|DR|抗力|伤害吸收|硬度|快速医疗"  # A protection
)
_RAISES_A_TOTAL = re.compile(
    r"(?:(?:人物|角色|你)的)?(?:基础|移动)*(?P<total>生命值?|先攻|速度|意志值)(?:上限)?(?:\+|提升|增加)(?P<amount>[0-9]{1,3})[点米]?"
)
_ALREADY_COUNTED = re.compile("已(?:经)?计[入算]")


class Bonus(NamedTuple):
    amount: int
    kind: str
    """A bonus type or 附加成功, as the block spells it. It may have neither."""
    scope: str

    @property
    def is_on_attacks(self) -> bool:
        return self.scope not in _SAVES

    @property
    def as_a_grant(self) -> str:
        return f"{self.amount:+} {self.kind} on {self.scope}"

    @property
    def in_a_roll(self) -> str:
        return f"{self.kind}{self.amount}" if self.kind == "附加成功" else f"{self.amount:+}{self.kind}"


def attack_bonuses(clause: str, scope: str = "") -> list[Bonus]:
    """Return the bonuses of `攻击检定-2DP` or `近战获得+3DP速度加值和1点附加成功`, if all of it is understood.

    `scope` is used if the clause names none.
    """
    text = without_asides(clause).strip()
    at = 0
    if subject := _SUBJECT.match(text):
        scope, at = _SCOPES[subject["scope"]], subject.end()
    bonuses = []
    while scope and at < len(text):
        found = _AMOUNT.match(text, at)
        if found is None or (found["type"] and not names("BONUS_TYPE").find(found["type"])):
            return []
        amount = int(found["figure"])
        if found["verb"] in _LOWERING or found["ending"] in _LOWERING:
            amount = -abs(amount)
        bonuses.append(Bonus(amount, found["extra"] or found["type"] or "", scope))
        at = found.end()
    return bonuses


def attack_grants(clause: str) -> list[str]:
    return [bonus.as_a_grant for bonus in attack_bonuses(clause)]


def any_weapon_grants(sentence: str) -> list[str]:
    """Return the grants of `使用任何白刃武器获得[8加骰][破甲4]`. A keyword with no figure can't be granted."""
    found = _ANY_WEAPON.fullmatch(sentence)
    if found is None:
        return []
    skills = re.findall("白刃|肉搏|枪械|弓箭", found["kinds"])
    added_dice = re.findall(r"\[([89]加骰)\]", found["keywords"])
    figures = re.findall(r"\[(破甲|破魔|高速)([0-9]+)\]", found["keywords"])
    return [
        *(f"{again} on {skill}" for again in added_dice for skill in skills),
        *(f"{word}+{figure}" for word, figure in figures),
    ]


def total_grant(sentence: str) -> str | None:
    """Return the grant of a card's `人物的生命值+2`, since a card needn't state the total."""
    found = _RAISES_A_TOTAL.fullmatch(sentence)
    return f"{found['total']}+{found['amount']}" if found else None


def bears_on(text: str) -> tuple[str, ...]:
    """Return the rolls under which the GM should be reminded of a trait's text."""
    if _ALREADY_COUNTED.search(text):
        return ()
    scopes = (("attacks", _ON_ATTACKS), ("defense", _ON_DEFENSE))
    return tuple(scope for scope, pattern in scopes if pattern.search(text))
