"""A block's Attributes, table of Skills and totals, and the lines of a card that aren't ordinary entries."""

import re
from collections.abc import Iterable, Iterator

from bot.games.d10.rules.book import BOOK
from bot.games.d10.sheet import entries
from bot.games.d10.sheet.layouts.pieces import HAN, SEED, Piece, has_figure, without_asides
from bot.games.d10.sheet.ratings import GIFTS, rating_name
from bot.games.d10.syntax.brackets import bracketed
from bot.model.counters import listed_counters
from bot.notation.phrases import spelled_like
from bot.sheet_text.passages import Entries, Note, Ordinary, Passage, Unplaced

TOTALS = ("health", "size", "willpower", "initiative", "speed")

_LONGEST_FLAG = 30
_CELL = re.compile(r"[^|\t]+")
_RATED = re.compile(
    rf"(?P<label>{HAN}{{0,7}}?)(?:-(?P<branch>{HAN}{{1,8}}))?[* ]*(?:\([^()0-9]{{1,8}}\))?(?:[*= ]*:[* ]*|[=为. ]*)"
    r"(?P<figure>(?:1[dD]10)?\+?[0-9]+(?:[+/][0-9]+)?|(?:-+|无)(?![^ ,;]))[点级]?(?: *(?P<group>\([^()]*\)))?[ ,;]*"
)
_BLANK = re.compile(rf"{HAN}{{2,5}}:(?: +|$)")
_SPECIALTIES = re.compile(r"专业: ?(?P<listed>.*)")
_SUB_SKILLS = re.compile(rf"(?P<skill>{HAN}{{2}})-子技能: ?(?P<listed>.*)")
_SUB_SKILL = re.compile(rf"(?P<branch>{HAN}{{1,8}}):? ?(?P<rank>[0-9]{{1,2}})[ ,/]*")
_SIZE_IN_BRACKETS = re.compile(rf"体型: ?{HAN}{{0,6}} ?\(体积[:为]?(?P<size>[0-9]{{1,4}})\)")
_SPEED = re.compile(r"(?:基础|陆行|步行)?(?:移动)?速度[* ]*[:=为]?")
_NEXT_TOTAL = re.compile(r" +(?:生命值?|体[型积]|意志[力值]?|先攻) ?:? ?[0-9]")
_METRES = re.compile(r"(?<![0-9.])([0-9]{1,6})(?![0-9.]| ?(?:公里|千米|km|KM|倍|节|马赫|米?/[小时秒]))")
_ON_FOOT = re.compile("步行|陆行|地面|陆地")
_SPEED_IN_PROSE = re.compile(r"(?:基础|地面|陆行)(?:移动)?速度[为是:]?([0-9]{1,4})米")
_WORDS = re.compile(r"[^ ,;]+")
_METERS = {
    re.compile(r"生命值:上限([0-9]+)"): "health",
    re.compile(r"([0-9]+) ?B"): "bashing",
    re.compile(r"([0-9]+) ?L"): "lethal",
    re.compile(r"([0-9]+) ?A"): "aggravated",
}
_FOR_REFERENCE = re.compile(r"(?:陆行速度|飞行速度|敏感范围|侦查|.{2}(?:豁免|检定)) ?=")
_UNFILLED = re.compile(r"[^=]+=(?:.*= ?0(?:\+0)?)?|[0-9]+完好|[^:]+: ?0/0|[^:]+:[?/ 无]*")


def rating_called(label: str) -> str | None:
    """The Attribute, Skill or total that a label names."""
    meaning = entries.vocabulary().find(label)
    name = SEED.older_names.get(label) or (meaning and meaning.name)
    return name if name in BOOK.attributes or name in BOOK.skills or name in TOTALS else None


def opening_rating(line: Piece) -> str | None:
    """The rating or the counter whose figure the line begins with."""
    speed = _SPEED.match(line.plain)
    if speed and speed[0].endswith(":") and has_figure(line.plain):
        return "speed"
    if _SIZE_IN_BRACKETS.match(line.plain):
        return "size"
    found = _RATED.match(line.plain)
    if found is None or found["figure"].startswith("+"):
        return None
    return rating_called(found["label"]) or listed_counters().find(found["label"])


def speed_in_prose(line: Piece) -> Iterator[Passage]:
    """A mount's block gives its Speed only in a sentence."""
    for clause, is_conditional in line.clauses():
        found = _SPEED_IN_PROSE.search(clause.plain)
        if found and not is_conditional:
            yield Entries(clause.span, f"speed {found[1]}")
            return


def card_line(line: Piece) -> Iterator[Passage]:
    for pattern, rating in _METERS.items():
        if found := pattern.fullmatch(line.plain):
            if int(found[1]):
                yield Entries(line.span, f"{rating} {found[1]}")
            return
    if _FOR_REFERENCE.match(line.plain) and not is_unfilled(line):
        yield Note(line.typed)
    elif not is_unfilled(line):
        yield Ordinary(line.span)


def is_unfilled(line: Piece) -> bool:
    """Whether a line is as the blank card has it. A blank Skill says that its rank is 0, and so doesn't count."""
    return (
        bool(_UNFILLED.fullmatch(line.plain)) and rating_called(line.labelled()[0].plain) not in BOOK.skills
    )


class Figures:
    """Reads the lines above a block's attacks."""

    def __init__(self) -> None:
        self.given: set[str] = set()
        self._last_skill = ""

    def begins(self, line: Piece) -> bool:
        """Whether the line is figures, rather than a sentence or a named trait."""
        is_row = "|" in line.plain or "\t" in line.plain
        is_blank = _BLANK.match(line.plain) and rating_called(line.labelled()[0].plain)
        is_listing = _SPECIALTIES.match(line.plain) or _SUB_SKILLS.match(line.plain)
        return bool(is_row or is_blank or is_listing or opening_rating(line) or _SPEED.match(line.plain))

    def read(self, line: Piece) -> Iterator[Passage]:
        cells = line.parts(_CELL)
        if len(cells) > 1 and not any(":" in cell.plain for cell in cells):
            cells = [Piece(line.start, line.typed, re.sub(r"[|\t]", " ", line.plain))]
        for cell in cells:
            rest = cell if cell.plain.strip("-: ") else cell.cut(0, 0)
            while rest:
                end, passages = self._next_figure(rest)
                yield from passages
                rest = rest.cut(end).trimmed()

    def _next_figure(self, text: Piece) -> tuple[int, Iterable[Passage]]:
        """Where the figure that opens a text ends, and what it is read as."""
        if listing := _SPECIALTIES.match(text.plain):
            return listing.end(), self._held(text, listing["listed"])
        if listing := _SUB_SKILLS.match(text.plain):
            return listing.end(), _sub_skills(text, listing)
        if sized := _SIZE_IN_BRACKETS.match(text.plain):
            self.given.add("size")
            return sized.end(), [Entries(text.cut(0, sized.end()).span, f"size = {sized['size']}")]
        following = _NEXT_TOTAL.search(text.plain)
        before_next_total = text.cut(0, following.start()) if following else text
        if _SPEED.match(text.plain):
            end = len(before_next_total.plain.partition(" 免疫")[0])
            return end, self._speed(text.cut(0, end))
        rated = _RATED.match(text.plain)
        if rated and rated["label"]:
            return rated.end(), self._rated(text.cut(0, rated.end()).trimmed(), rated)
        if blank := _BLANK.match(text.plain):
            self._last_skill = rating_called(blank[0].strip(": ")) or ""
            return blank.end(), []
        return len(before_next_total.plain), descriptors(before_next_total, beside_figures=True)

    def _held(self, piece: Piece, listed: str) -> Iterator[Passage]:
        """The Specialties of `专业:攀爬、游泳`, which follows its Skill."""
        if not listed.strip("无- "):
            return
        if self._last_skill not in BOOK.skills or has_figure(listed):
            yield Unplaced(piece.span)
            return
        group = "({})".format(re.sub("[,/ ]+", ",", without_asides(listed)))
        yield Entries(piece.span, f"{self._last_skill} {_specialties(group)}")

    def _rated(self, piece: Piece, found: re.Match[str]) -> Iterator[Passage]:
        figure, group = found["figure"], found["group"] or ""
        name = rating_called(found["label"])
        self._last_skill = name or ""
        if name is None:
            yield Ordinary(piece.span)
            return
        self.given.add(name)
        if not has_figure(figure) and name in BOOK.attributes:
            yield Entries(piece.span, f"{name} -")
        elif not has_figure(figure):
            yield Note(piece.typed)
        elif name in BOOK.skills:
            branch = f"-{found['branch']}" if found["branch"] else ""
            yield Entries(piece.span, f"{name}{branch} {figure} {_specialties(group)}")
        else:
            yield Entries(piece.span, f"{name} = {figure.removeprefix('+')}")
            if group:
                yield Note(piece.typed, is_aside=True)

    def _speed(self, piece: Piece) -> Iterator[Passage]:
        """The first figure in metres, or the one on foot. Any other ways of moving are kept as a note."""
        ways = [clause.plain for clause, _ in piece.clauses() if _METRES.search(clause.plain)]
        on_foot = [way for way in ways if _ON_FOOT.search(way)]
        if "speed" in self.given or not has_figure(piece.plain):
            yield Note(piece.typed, is_aside=True)
        elif not ways:
            yield Unplaced(piece.span)
        else:
            self.given.add("speed")
            yield Entries(piece.span, f"speed {_METRES.findall((on_foot or ways)[0])[0]}")
            if _METRES.sub("", _SPEED.sub("", piece.plain), count=1).strip("米m 单移动"):
                yield Note(piece.typed, is_aside=True)


def _sub_skills(piece: Piece, listing: re.Match[str]) -> Iterator[Passage]:
    """The entries of `表达-子技能:唱歌4`."""
    if _SUB_SKILL.sub("", listing["listed"]).strip("无"):
        yield Unplaced(piece.span)
        return
    for found in _SUB_SKILL.finditer(listing["listed"]):
        yield Entries(piece.span, f"{listing['skill']}-{found['branch']} {found['rank']}")


def _specialties(group: str) -> str:
    """A bracket of Specialties as typed on a sheet. Those that the book doesn't list go in quotes,
    since a block's own are no slips.
    """
    held = [name for name, _ in bracketed(group)] if group else []
    written = (name if name in BOOK.specialties or name.startswith("全") else f'"{name}"' for name in held)
    return f"({', '.join(written)})" if held else ""


def flag_called(text: str) -> str | None:
    """The entry for a word that needs no figure, such as a creature type or an immunity."""
    if len(text) > _LONGEST_FLAG:
        return None
    bare = text.strip("[] ").removesuffix("特性").strip("[] ")
    bare = SEED.flags.get(bare, bare)
    spellings = (
        bare,
        f"{bare}生物",
        bare.removesuffix("生物"),
        bare.removesuffix("效果").replace("所有", ""),
        bare.removesuffix("伤害"),
    )
    for spelling in dict.fromkeys(spellings):
        meaning = entries.vocabulary().find(spelling)
        if meaning and (meaning.name in GIFTS or meaning.name.startswith("immune/")):
            return spelled_like(text, rating_name(meaning.name))
    return None


def descriptors(piece: Piece, *, beside_figures: bool = False) -> Iterator[Passage]:
    """Reads `不死生物特性`, a list of immunities, or a remark."""
    if has_figure(piece.plain):
        is_stray = (
            beside_figures and not re.match(HAN, piece.plain) and has_figure(without_asides(piece.plain))
        )
        yield Unplaced(piece.span) if is_stray else Ordinary(piece.span)
        return
    words = [clause for clause, is_conditional in piece.clauses() if not is_conditional]
    words = [word for clause in words for word in clause.parts(_WORDS)]
    flags, immune = [], ""
    for word in words:
        # In `免疫火焰,毒素` the verb is for both.
        flags.append((word, flag_called(immune + word.plain) or flag_called(word.plain)))
        immune = "免疫" if word.plain.startswith("免疫") else immune
    yield from (Entries(word.span, flag) for word, flag in flags if flag)
    if not flags or not all(flag for _, flag in flags):
        yield Note(piece.typed)
