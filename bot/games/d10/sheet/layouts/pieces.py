"""Parts of a laid-out text that remember where they stand, and the grammar that every section shares."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec import Struct

from bot.notation.phrases import simplified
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
    r"若|如果|假如|当(?![做作成前])|(?<![小同临即随])时|每|则|对抗|针对|面对|只对|只要|仅|期间|状态下|情况下|形态|命中|[之以]后|花费|消耗|可以(?!造成)"
)
"""What a clause says holds only sometimes."""

_FULL_STOP = re.compile("。")
_RULE = re.compile(r"={4,}")
_DECORATION = " \t#*_>▓|,;.\\"
_LABEL = re.compile(r"(?P<label>[^:,;\[\]]{1,30}?)[* ]*:[* ]*")
_SENTENCE = re.compile(r"(?:\([^()]{0,200}\)|[^;])+")
# A space ends a clause only between one figure and the name of the next.
_CLAUSE = re.compile(
    rf"(?:\([^()]{{0,200}}\)|\[[^\[\]]{{0,40}}\]|(?!(?<=[0-9\]点米]) +{HAN}{{2,8}}[: ]?[-+]?[0-9])[^,])+"
)
_TERM = re.compile(
    r"(?P<name>[^0-9()+]+?) ?\(? ?(?P<figure>-?[0-9]{1,6}) ?\)?"
    r"|(?P<leading>-?[0-9]{1,6})[BLA点]? ?(?:\([^()]*\))? ?(?P<trailing>[^0-9()+]*)(?:\([^()]*\))?"
)
_TOTAL = re.compile(
    r"(?P<total>[0-9]{1,6}) ?(?:DP)? ?(?:\(? ?\+ ?(?P<extra>[0-9]{1,3})(?:附加成功|(?![0-9]|[\u3400-\u9fff]))\)?)?"
)


@dataclass(frozen=True, slots=True)
class Piece:
    start: int
    typed: str
    plain: str
    """The same, character for character, in Simplified characters, with ASCII marks and `;` for a full stop.

    The rules that part a chapter's blocks are spaces.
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

    def overlaps(self, span: Span) -> bool:
        return self.start < span[1] and span[0] < self.span[1]

    def cut(self, start: int, end: int | None = None) -> "Piece":
        return Piece(self.start + start, self.typed[start:end], self.plain[start:end])

    def trimmed(self) -> "Piece":
        start = len(self.plain) - len(self.plain.lstrip(_DECORATION))
        return self.cut(start, len(self.plain.rstrip(_DECORATION)))

    def parts(self, pattern: re.Pattern[str]) -> list["Piece"]:
        found = (self.cut(*each.span()).trimmed() for each in pattern.finditer(self.plain))
        return [part for part in found if part]

    def labelled(self) -> tuple["Piece", "Piece"]:
        """What stands before the colon, if anything does, and the rest."""
        found = _LABEL.match(self.plain)
        if found is None:
            return self.cut(0, 0), self
        return self.cut(*found.span("label")).trimmed(), self.cut(found.end())

    def sentences(self) -> list["Piece"]:
        return self.parts(_SENTENCE)

    def clauses(self) -> Iterator[tuple["Piece", bool]]:
        """Each clause, and whether a condition in it or earlier in its sentence governs it."""
        for sentence in self.sentences():
            is_conditional = False
            for clause in sentence.parts(_CLAUSE):
                is_conditional |= CONDITION.search(without_asides(clause.plain)) is not None
                yield clause, is_conditional

    def governed(self, clause: "Piece") -> "Piece":
        """One of its conditional clauses, with the condition and the rest of their sentence."""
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
        """The sum that a text begins with, and what follows its first total."""
        equals = piece.plain.find("=")
        total = _TOTAL.match(piece.plain, equals + 1)
        stated = cls.read(piece.plain[: total.end()]) if total else None
        return (stated, piece.cut(total.end()).trimmed()) if stated and total else (None, piece)

    @classmethod
    def read(cls, text: str) -> "Sum | None":
        working, equals, result = text.rpartition("=")
        stated = _TOTAL.fullmatch(result.strip())
        if not (equals and stated):
            return None
        terms = []
        for term in re.split(r"\+(?![^()]*\))|(?<=\))/|(?<=[^+(])(?=-[0-9])", working):
            found = _TERM.fullmatch(term.strip())
            if found is None:
                return None
            name = found["name"] or found["trailing"]
            terms.append((name.strip(), int(found["figure"] or found["leading"])))
        return cls(terms, int(stated["total"]), int(stated["extra"]) if stated["extra"] else None)
