"""Parts of a laid-out text that remember where they stand, and the grammar that every section shares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct

from bot.notation.lexicon import simplified
from bot.resources import load_seed
from bot.sheet_text.cursor import folded_in_place
from bot.sheet_text.questions import Span
from bot.text import Text, word


class WeaponHint(Struct, frozen=True):
    skill: str
    words: tuple[str, ...]


class _Seed(Struct, frozen=True):
    listing_openers: tuple[str, ...]
    listing_facts: tuple[str, ...]
    headings: dict[str, tuple[str, ...]]
    older_names: dict[str, str]
    flags: dict[str, str]
    weapon_hints: tuple[WeaponHint, ...]
    specialty_hints: dict[str, str]


SEED = load_seed("d10/layouts", _Seed)
HAN = r"[\u3400-\u9fff]"
CONDITION = re.compile(
    r"若|如果|假如|当(?![做作成前])|(?<![小同临即随])时|每|则"  # If, when, each, then
    r"|对抗|针对|面对|只对|只要|仅"  # Against, only
    r"|期间|状态下|情况下|形态|命中|[之以]后"  # During, on a hit, after
    r"|花费|消耗|可以(?!造成)"  # At a cost, or by choice
)
"""The words which show that a clause holds only sometimes."""

_FULL_STOP = re.compile("。")
_RULE = re.compile(r"={4,}")
_DECORATION = " \t#*_>▓|,;.\\"
_LABEL = re.compile(r"(?P<label>[^:,;\[\]]{1,30}?)[* ]*:[* ]*")
_SENTENCE = re.compile(r"(?:\([^()]{0,200}\)|[^;])+")
_CLAUSE = re.compile(
    r"(?:\([^()]{0,200}\)|\[[^\[\]]{0,40}\]"  # Brackets are taken whole.
    rf"|(?!(?<=[0-9\]点米]) +{HAN}{{2,8}}[: ]?[-+]?[0-9])"  # A space ends a clause in `硬度2 再生4`,
    r"[^,])+"  # and a comma always does.
)
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;])+")
_SHORT_NAME = re.compile(r"[^:,;=]{1,16}")
_BETWEEN_TERMS = re.compile(
    r"\+(?![^()]*\))"  # A plus outside brackets
    r"|(?<=\))/"  # The slash of `敏捷(4)/感知(3)`
    r"|(?<=[^+(])(?=-[0-9])"  # The place before a minus
)
_TERM = re.compile(
    r"(?P<name>[^0-9()+]+?) ?\(? ?(?P<figure>-?[0-9]{1,6}) ?\)?"  # 敏捷(4)
    r"|(?P<leading>-?[0-9]{1,6})[BLA点]? ?(?:\([^()]*\))? ?"  # Or 6(+3)
    r"(?P<trailing>[^0-9()+]*)(?:\([^()]*\))?"  # and then 基础
)
_TOTAL = re.compile(
    r"(?P<total>[0-9]{1,6}) ?(?:DP)? ?"
    rf"(?:\(? ?\+ ?(?P<extra>[0-9]{{1,3}})(?:附加成功|(?![0-9]|{HAN}))\)?)?"  # (+3), but not +3格挡
)


@dataclass(frozen=True, slots=True)
class Piece:
    """A part of the pasted text, which is false if it is empty. `start` is its position in the whole."""

    start: int
    typed: str
    plain: str
    """The typed text, character for character, in Simplified characters and with ASCII marks.

    A full stop is `;`, and the `====` between a chapter's blocks is spaces.
    """

    @classmethod
    def of(cls, text: str) -> "Piece":
        folded = _FULL_STOP.sub(";", folded_in_place(text))
        folded = _RULE.sub(lambda rule: " " * len(rule[0]), folded)
        return cls(0, text, folded.translate({ord(each): simplified(each)[0] for each in set(folded)}))

    def __bool__(self) -> bool:
        return bool(self.plain)

    @property
    def span(self) -> Span:
        return self.start, self.start + len(self.plain)

    @property
    def label(self) -> "Piece":
        label, _ = self.labelled()
        return label

    @property
    def is_a_short_name(self) -> bool:
        return _SHORT_NAME.fullmatch(self.plain) is not None

    def overlaps(self, span: Span) -> bool:
        return self.start < span[1] and span[0] < self.span[1]

    def cut(self, start: int, end: int | None = None) -> "Piece":
        return Piece(self.start + start, self.typed[start:end], self.plain[start:end])

    def trimmed(self) -> "Piece":
        start = len(self.plain) - len(self.plain.lstrip(_DECORATION))
        return self.cut(start, len(self.plain.rstrip(_DECORATION)))

    def without(self, pattern: re.Pattern[str]) -> "Piece":
        """Return the piece with spaces in place of each match."""
        blanked = pattern.sub(lambda found: " " * len(found[0]), self.plain)
        return Piece(self.start, self.typed, blanked)

    def parts(self, pattern: re.Pattern[str]) -> list["Piece"]:
        """Return each match of a pattern, trimmed."""
        found = (self.cut(*each.span()).trimmed() for each in pattern.finditer(self.plain))
        return [part for part in found if part]

    def labelled(self) -> tuple["Piece", "Piece"]:
        """Return what stands before the colon, which may be nothing, and the rest."""
        found = _LABEL.match(self.plain)
        if found is None:
            return self.cut(0, 0), self
        return self.cut(*found.span("label")).trimmed(), self.cut(found.end())

    def items(self) -> list["Piece"]:
        """Return the items of a list, which commas or full stops separate."""
        return self.parts(_ITEM)

    def sentences(self) -> list["Piece"]:
        return self.parts(_SENTENCE)

    def clauses(self) -> Iterator[tuple["Piece", bool]]:
        """Yield each clause, and whether a condition in it or earlier in its sentence governs it."""
        for sentence in self.sentences():
            is_conditional = False
            for clause in sentence.parts(_CLAUSE):
                is_conditional |= CONDITION.search(without_asides(clause.plain)) is not None
                yield clause, is_conditional

    def with_condition(self, clause: "Piece") -> "Piece":
        """Return a conditional clause together with its condition and the rest of its sentence."""
        sentence = next(each for each in self.sentences() if each.span[1] >= clause.span[1])
        first = next(each for each, is_conditional in sentence.clauses() if is_conditional)
        return sentence.cut(first.start - sentence.start)


def joined(clauses: list[Piece]) -> str:
    return word(Text("list.pause"), "zh-CN").join(clause.typed for clause in clauses)


def without_asides(text: str) -> str:
    return re.sub(r"\([^()]*\)", "", text)


def has_figure(text: str) -> bool:
    return re.search("[0-9]", text) is not None


@dataclass(frozen=True)
class Sum:
    """`6(+3)基础+8闪避=14(+3)`, or a card's `敏捷(4)+沉着(2)=6`."""

    terms: list[tuple[str, int]]
    total: int
    extra: int | None
    """The successes that go with the total."""

    @property
    def added_up(self) -> int:
        return sum(figure for _, figure in self.terms)

    @classmethod
    def opening(cls, piece: Piece) -> "tuple[Sum | None, Piece]":
        """Return any sum that a text begins with, and what follows its first total."""
        equals = piece.plain.find("=")
        total = _TOTAL.match(piece.plain, equals + 1)
        if total is None:
            return None, piece
        if stated := cls.read(piece.plain[: total.end()]):
            return stated, piece.cut(total.end()).trimmed()
        return None, piece

    @classmethod
    def read(cls, text: str) -> "Sum | None":
        working, equals, result = text.rpartition("=")
        stated = _TOTAL.fullmatch(result.strip())
        if not (equals and stated):
            return None
        terms = []
        for term in _BETWEEN_TERMS.split(working):
            found = _TERM.fullmatch(term.strip())
            if found is None:
                return None
            name = found["name"] or found["trailing"]
            terms.append((name.strip(), int(found["figure"] or found["leading"])))
        extra = int(stated["extra"]) if stated["extra"] else None
        return cls(terms, int(stated["total"]), extra)
