"""The fields that only the book's character card has: its meters, presets and purse."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.games.d10.rules.book import BOOK
from bot.games.d10.sheet.layouts.armory import Armory
from bot.games.d10.sheet.layouts.defenses import part_names
from bot.games.d10.sheet.layouts.figures import rating_called
from bot.games.d10.sheet.layouts.pieces import Piece, Sum
from bot.sheet_text.passages import Entries, Note, Ordinary, Passage, Unplaced

_METERS = {
    re.compile(r"生命值:上限([0-9]+)"): "health",
    re.compile(r"([0-9]+) ?B"): "bashing",
    re.compile(r"([0-9]+) ?L"): "lethal",
    re.compile(r"([0-9]+) ?A"): "aggravated",
}
# Speeds and pools that the card works out for quick reference.
_FOR_REFERENCE = re.compile(r"(?:陆行速度|飞行速度|敏感范围|侦查|.{2}(?:豁免|检定)) ?=")
_UNFILLED = re.compile(
    r"[^=]+=(?:.*= ?0(?:\+0)?)?"  # A sum that is empty, or comes to 0
    r"|[0-9]+完好"  # The intact boxes, which follow from the wounds
    r"|[^:]+: ?0/0"  # An empty meter
    r"|[^:]+:[?/ 无]*"  # A label with nothing after it
)
_ATTACK_FIELD = re.compile(r"(攻击方式|攻击模式|攻击附加成功|攻击特殊属性|命中额外特效) ?[:=]")
_DEFENSES_FROM_THE_RULES = ("全力防御", "白刃格挡", "肉搏格挡")
# `C+2D 1500分`
_PURSE = re.compile(r"(?P<plots>(?:[0-9]*[DCBAS]\+?)*) ?(?P<points>[0-9]+)?(?:分|点|奖励点数?)?")


def is_unfilled(line: Piece) -> bool:
    """Whether a line is as the blank card has it. A blank Skill doesn't count, since it means rank 0."""
    if not _UNFILLED.fullmatch(line.plain):
        return False
    label, _ = line.labelled()
    return rating_called(label.plain) not in BOOK.skills


def read_figure(line: Piece) -> Iterator[Passage]:
    """Read a line among a card's figures. All but the meters are ordinary entries."""
    for pattern, rating in _METERS.items():
        if found := pattern.fullmatch(line.plain):
            if int(found[1]):
                yield Entries(line.span, f"{rating} {found[1]}")
            return
    if is_unfilled(line):
        return
    if _FOR_REFERENCE.match(line.plain):
        yield Note(line.typed)
    else:
        yield Ordinary(line.span)


class AttackPreset:
    """Gathers the fields of one attack under 攻击预设, which take a line each."""

    def __init__(self, armory: Armory) -> None:
        self._armory = armory
        self._fields: dict[str, Piece] = {}

    def takes(self, line: Piece) -> bool:
        return _ATTACK_FIELD.match(line.plain) is not None

    def read(self, line: Piece) -> Iterator[Passage]:
        """Add a field. One that the attack already has begins the next attack."""
        label = _ATTACK_FIELD.match(line.plain)
        assert label is not None
        if label[1] in self._fields:
            yield from self.close()
        self._fields[label[1]] = line.cut(label.end()).trimmed()

    def close(self) -> Iterator[Passage]:
        """Yield the attack that has been gathered, if there is one."""
        if not self._fields:
            return
        name = self._field("攻击方式")
        pool = self._field("攻击模式")
        if pool:
            yield from self._summed(name, pool)
        elif name:
            yield from self._armory.read(name)
        if effect := self._field("命中额外特效"):
            yield Note(effect.typed)
        self._fields = {}

    def _field(self, label: str) -> Piece:
        return self._fields.get(label, Piece.of(""))

    def _summed(self, name: Piece, pool: Piece) -> Iterator[Passage]:
        stated = Sum.read(pool.plain)
        if stated is None:
            yield Unplaced(pool.span)
            return
        if extra := re.search("=([0-9]+)$", self._field("攻击附加成功").plain):
            stated = replace(stated, extra=int(extra[1]))
        yield from self._armory.summed(pool, stated, name.typed, self._field("攻击特殊属性").plain)


def defense_preset(line: Piece) -> Iterator[Passage]:
    """Read a line of 防御预设, such as `盔甲防御=来源(4)=4`."""
    label, _, working = (each.strip() for each in line.plain.partition("="))
    result = working.rpartition("=")[2].strip()
    stated = Sum.read(working)
    name = part_names().get(label)
    if not re.fullmatch(r"[0-9]+(/[0-9]+)?", result):
        yield Unplaced(line.span)
    elif label == "基础防御":
        yield Entries(line.span, f"{label} {result}")
    elif name in ("insight-bonus", "negations") and stated:
        # The rules add the legends themselves.
        legends = sum(figure for term, figure in stated.terms if term.startswith("传奇"))
        if stated.total > legends:
            yield Entries(line.span, f"{name} {stated.total - legends}")
    elif name:
        yield Entries(line.span, f"{name} {result}")
    elif label not in _DEFENSES_FROM_THE_RULES:
        yield Unplaced(line.span)


def read_purse(line: Piece) -> Iterator[Passage]:
    found = _PURSE.fullmatch(line.plain)
    if found is None:
        yield Ordinary(line.span)
        return
    if plots := found["plots"].replace("+", ""):
        yield Entries(line.span, f"side-plots {plots}")
    if found["points"]:
        yield Entries(line.span, f"reward-points {found['points']}")
