"""What is known about a stat block or a card while its lines are being read."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.games.d10.sheet.layouts import defenses, titles
from bot.games.d10.sheet.layouts.armory import Armory
from bot.games.d10.sheet.layouts.bonuses import bears_on
from bot.games.d10.sheet.layouts.card import AttackPreset, defense_preset
from bot.games.d10.sheet.layouts.figures import Figures
from bot.games.d10.sheet.layouts.pieces import Piece
from bot.sheet_text.passages import Described, Note, Passage, Remark
from bot.text import Text
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.games.d10.sheet.reader import D10Reader

OTHER_BODY = "other-body"
"""The section of a vehicle, a summons or a variant, whose figures aren't the character's."""

_STATES_A_TOTAL = re.compile(r"(?<![^\s#*|])(?:生命值?|先攻)[*: ]*[0-9]")  # 生命值:12
_STATES_A_SUM = re.compile(r"防御:[^\n]{1,80}=[0-9]")  # 防御:2基础+4盔甲=6


class Block:
    """The state that the readers of all the sections share."""

    def __init__(self, reader: "D10Reader", whole: Piece) -> None:
        self.reader = reader
        self.is_card = titles.is_card(whole)
        self.has_sums = _STATES_A_SUM.search(whole.plain) is not None
        self.has_totals = self.is_card or self.has_sums or _STATES_A_TOTAL.search(whole.plain) is not None
        """Whether the text's own figures already include what its traits give."""
        self.owner = Piece.of(reader.original.name).plain
        """The words by which the traits may call their creature."""
        self.section = "figures" if self.is_card else "title"
        """A key of the headings in seeds/d10/layouts.toml, or else "title" or OTHER_BODY."""
        self.figures = Figures()
        self.armory = Armory(reader)
        self.attack_preset = AttackPreset(self.armory)
        self.described: Described | None = None
        """The trait or item whose text may go on in the next line."""
        self.no_defense: Piece | None = None
        """The line that said `防御:无`, unless a later one has given a defense."""
        self.has_feats = False
        self.follows_feats = False
        """Whether the last line was a list of feats, which may have been wrapped."""

    def close(self) -> Iterator[Passage]:
        """Yield whatever was being gathered from several lines."""
        if self.described:
            text = Piece.of(self.described.text)
            self.described.scopes = () if self.is_card else bears_on(text.plain)
            yield self.described
        self.described = None
        yield from self.attack_preset.close()

    def describe(self, described: Described) -> Iterator[Passage]:
        """Close the last trait or item, and begin gathering this one's text."""
        yield from self.close()
        self.described = described

    def begin_other_body(self, line: Piece) -> Remark:
        self.section = OTHER_BODY
        return Remark(Text("d10.layout.other-body", typed=clip(line.typed, 30)))

    def read_defense(self, line: Piece) -> list[Passage]:
        """Read a line of defenses. A labelled one that gives no figure becomes a reminder under Defense."""
        label, rest = line.labelled()
        if label.plain == "防御特殊属性":
            passages = list(defenses.defenses(rest))
        elif self.is_card and "=" in line.plain and not label:
            passages = list(defense_preset(line))
        else:
            passages = list(defenses.defenses(line))
        if any(not isinstance(each, Note) for each in passages):
            self.no_defense = None
        elif label and rest:
            return [Described(label.typed, rest.typed, scopes=("defense",))]
        return passages
