"""Finds the bonuses that a trait or a piece of equipment always gives, as against those with a condition."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from bot.games.d10.sheet.layouts import defenses
from bot.games.d10.sheet.layouts.bonuses import Bonus, attack_bonuses, total_grant
from bot.games.d10.sheet.layouts.pieces import CONDITION, Piece, without_asides

# "When attacking with this weapon" and "when worn" always hold for the item that says them.
_IN_USE = re.compile(r"当?[^,]{0,12}(?:使用本武器(?:进行[^,]{0,6})?攻击|装备(?:本[^,]{1,3})?)时")
# A duration or an action shows that the effect doesn't last.
_PASSING = re.compile(r"持续|直[到至]|[此该本下]次|[此该]效果|动作")
_OTHERS = re.compile(r"友方|敌方|队友|敌人|目标|(?<!本)单位")
_LINKING = re.compile(r"(?:同时|此外|并且?|且|然后|另外|而|因此|这?会?[使让令]得?)*")
_PRONOUN = r"你|它|他|她|其|本随从|本生物载具|本生物|本单位|穿戴者|装备者|使用者"
_SUBJECT = re.compile(r"(?P<subject>.{2,16}?)(?=的|获得|拥有|具有|免疫|在)")


@dataclass
class StandingGrants:
    """What a text always gives its owner."""

    on_rolls: list[Bonus] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)
    """Parts of Defense, protections and changes to the totals, as they would be typed."""
    rest: list[Piece] = field(default_factory=list)
    """The clauses that gave neither."""

    @property
    def written(self) -> list[str]:
        return [*(bonus.as_a_grant for bonus in self.on_rolls), *self.figures]


def standing_clauses(text: Piece, owner: str) -> Iterator[tuple[Piece, str]]:
    """Yield each clause that comes before any condition or other creature, and its words without their subject."""
    for sentence in text.sentences():
        clauses = [clause for clause, _ in sentence.clauses()]
        standing = [*takewhile(_always_holds, clauses)]
        if any(_PASSING.search(clause.plain) for clause in standing):
            return
        for clause in standing:
            words = without_asides(clause.plain).strip()
            if _IN_USE.fullmatch(words):
                yield clause, ""
            else:
                yield clause, _without_owner(words, owner)
        if standing != clauses:
            return


def _always_holds(clause: Piece) -> bool:
    words = without_asides(clause.plain).strip()
    if _IN_USE.fullmatch(words):
        return True
    # `持续至…时` is no condition of its own, but ends whatever came before it.
    return words.startswith("持续") or not (CONDITION.search(words) or _OTHERS.search(words))


def _without_owner(words: str, owner: str) -> str:
    words = _LINKING.sub("", words, count=1)
    if pronoun := re.match(_PRONOUN, words):
        return words[pronoun.end() :].removeprefix("的")
    # A block calls its creature by any part of the title.
    named = _SUBJECT.match(words)
    if named and named["subject"].removesuffix("小队") in owner:
        return words[named.end() :].removeprefix("的")
    return words


def standing_grants(text: Piece, owner: str) -> StandingGrants:
    found = StandingGrants()
    understood: set[Piece] = set()
    bonuses: list[Bonus] = []
    for clause, words in standing_clauses(text, owner):
        # In `攻击检定承受6DP减值,然后获得2个附加成功` both clauses are about attacks.
        bonuses = attack_bonuses(words, scope=bonuses[-1].scope if bonuses else "")
        figures = [] if bonuses else _figures_granted(words)
        found.on_rolls += bonuses
        found.figures += figures
        if bonuses or figures:
            understood.add(clause)
    found.rest = [clause for clause, _ in text.clauses() if clause not in understood]
    return found


def _figures_granted(words: str) -> list[str]:
    if total := total_grant(words):
        return [total]
    if re.match("获得|拥有|具有|免疫|在?防御", words):
        return defenses.wholly_granted(words)
    return []
