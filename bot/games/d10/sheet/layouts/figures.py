"""A block's Attributes, its table of Skills, its totals, and words such as 不死生物 that need no figure."""

import re
from collections.abc import Iterable, Iterator

from bot.games.d10.rules.book import BOOK
from bot.games.d10.sheet import entries
from bot.games.d10.sheet.layouts.pieces import HAN, SEED, Piece, has_figure, without_asides
from bot.games.d10.sheet.ratings import GIFTS, rating_name
from bot.games.d10.syntax.brackets import bracketed, limbs_in
from bot.model.counters import listed_counters
from bot.notation.lexicon import spelled_like
from bot.sheet_text.passages import Entries, Note, Ordinary, Passage, Unplaced

TOTALS = ("health", "size", "willpower", "initiative", "speed")

_LONGEST_FLAG = 30
_CELL = re.compile(r"[^|\t]+")
_RATED = re.compile(
    rf"(?P<label>{HAN}{{0,7}}?)(?:-(?P<branch>{HAN}{{1,8}}))?[* ]*"  # 力量 or 手艺-厨艺
    r"(?:\([^()0-9]{1,8}\))?"  # Any other name for it
    r"(?:[*= ]*:[* ]*|[=为. ]*)"
    r"(?P<figure>(?:1[dD]10)?\+?[0-9]+(?:[+/][0-9]+)?"  # 4, 4+2, 5/8 or 1d10+6,
    r"|(?:-+|无)(?![^ ,;]))[点级]?"  # or a dash for none
    r"(?: *(?P<group>\([^()]*\)))?[ ,;]*"  # Any Specialties or remark
)
_BLANK = re.compile(rf"{HAN}{{2,5}}:(?: +|$)")
_SPECIALTIES = re.compile(r"专业: ?(?P<listed>.*)")
_SUB_SKILLS = re.compile(rf"(?P<skill>{HAN}{{2}})-子技能: ?(?P<listed>.*)")
_SUB_SKILL = re.compile(rf"(?P<branch>{HAN}{{1,8}}):? ?(?P<rank>[0-9]{{1,2}})[ ,/]*")
_SIZE_IN_BRACKETS = re.compile(rf"体型: ?{HAN}{{0,6}} ?\(体积[:为]?(?P<size>[0-9]{{1,4}})\)")
_SPEED = re.compile(r"(?:基础|陆行|步行)?(?:移动)?速度[* ]*[:=为]?")
_NEXT_TOTAL = re.compile(r" +(?:生命值?|体[型积]|意志[力值]?|先攻) ?:? ?[0-9]")
# A whole number that has no other unit, such as km or Mach.
_METRES = re.compile(r"(?<![0-9.])([0-9]{1,6})(?![0-9.]| ?(?:公里|千米|km|KM|倍|节|马赫|米?/[小时秒]))")
_ON_FOOT = re.compile("步行|陆行|地面|陆地")
_SPEED_IN_PROSE = re.compile(r"(?:基础|地面|陆行)(?:移动)?速度[为是:]?([0-9]{1,4})米")
_WORDS = re.compile(r"[^ ,;]+")


def rating_called(label: str) -> str | None:
    """Return the Attribute, Skill or total that a label names."""
    meaning = entries.vocabulary().find(label)
    name = SEED.older_names.get(label) or (meaning and meaning.name)
    return name if name in BOOK.attributes or name in BOOK.skills or name in TOTALS else None


def opening_rating(line: Piece) -> str | None:
    """Return the rating or the counter whose figure a line begins with."""
    speed = _SPEED.match(line.plain)
    if speed and speed[0].endswith(":") and has_figure(line.plain):
        return "speed"
    if _SIZE_IN_BRACKETS.match(line.plain):
        return "size"
    found = _RATED.match(line.plain)
    if found is None or found["figure"].startswith("+"):
        return None
    return rating_called(found["label"]) or listed_counters().find(found["label"])


def speed_in_prose(line: Piece) -> Entries | None:
    """Find a Speed in a sentence, which is where a mount's block gives it."""
    for clause, is_conditional in line.clauses():
        found = _SPEED_IN_PROSE.search(clause.plain)
        if found and not is_conditional:
            return Entries(clause.span, f"speed {found[1]}")
    return None


class Figures:
    """Reads the lines above a block's attacks."""

    def __init__(self) -> None:
        self.given: set[str] = set()
        self._last_skill = ""

    def begins(self, line: Piece) -> bool:
        """Whether the line is figures, rather than a sentence or a named trait."""
        is_row = "|" in line.plain or "\t" in line.plain
        is_blank = _BLANK.match(line.plain) and rating_called(line.label.plain)
        is_listing = _SPECIALTIES.match(line.plain) or _SUB_SKILLS.match(line.plain)
        return bool(is_row or is_blank or is_listing or opening_rating(line) or _SPEED.match(line.plain))

    def read(self, line: Piece) -> Iterator[Passage]:
        cells = line.parts(_CELL)
        if len(cells) > 1 and not any(":" in cell.plain for cell in cells):
            cells = [Piece(line.start, line.typed, re.sub(r"[|\t]", " ", line.plain))]
        for cell in cells:
            if not cell.plain.strip("-: "):
                # It is the rule under a Markdown table's headings.
                continue
            rest = cell
            while rest:
                end, passages = self._next_figure(rest)
                yield from passages
                rest = rest.cut(end).trimmed()

    def _next_figure(self, text: Piece) -> tuple[int, Iterable[Passage]]:
        """Return where the figure that opens a text ends, and what it is read as."""
        if listing := _SPECIALTIES.match(text.plain):
            return listing.end(), self._listed_specialties(text, listing["listed"])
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

    def _listed_specialties(self, piece: Piece, listed: str) -> Iterator[Passage]:
        """Read `专业:攀爬、游泳`, which follows its Skill."""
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
        """Read the Speed on foot, or else the first. Any other ways of moving are kept as a note."""
        ways = [clause.plain for clause, _ in piece.clauses() if _METRES.search(clause.plain)]
        on_foot = [way for way in ways if _ON_FOOT.search(way)]
        if "speed" in self.given or not has_figure(piece.plain):
            yield Note(piece.typed, is_aside=True)
        elif not ways:
            yield Unplaced(piece.span)
        else:
            self.given.add("speed")
            way = on_foot[0] if on_foot else ways[0]
            yield Entries(piece.span, f"speed {_METRES.findall(way)[0]}")
            other_words = _METRES.sub("", _SPEED.sub("", piece.plain), count=1)
            if other_words.strip("米m 单移动"):
                yield Note(piece.typed, is_aside=True)


def _sub_skills(piece: Piece, listing: re.Match[str]) -> Iterator[Passage]:
    """Read `表达-子技能:唱歌4`."""
    if _SUB_SKILL.sub("", listing["listed"]).strip("无"):
        yield Unplaced(piece.span)
        return
    for found in _SUB_SKILL.finditer(listing["listed"]):
        yield Entries(piece.span, f"{listing['skill']}-{found['branch']} {found['rank']}")


def _specialties(group: str) -> str:
    """Write a bracket of Specialties. Any that the book doesn't list are quoted, so as not to look like slips."""
    held = [name for name, _ in bracketed(group)] if group else []
    limbs = limbs_in(group)
    written = (
        limbs.get(name, name) if name in BOOK.specialties or name.startswith("全") else f'"{name}"'
        for name in held
    )
    return f"({', '.join(written)})" if held else ""


def flag_called(text: str) -> str | None:
    """Return the entry for a word that needs no figure, such as a creature type or an immunity."""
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
    """Read `不死生物特性`, a list of immunities, or a remark."""
    if has_figure(piece.plain):
        is_unnamed = not re.match(HAN, piece.plain) and has_figure(without_asides(piece.plain))
        if beside_figures and is_unnamed:
            yield Unplaced(piece.span)
        else:
            yield Ordinary(piece.span)
        return
    clauses = [clause for clause, is_conditional in piece.clauses() if not is_conditional]
    words = [word for clause in clauses for word in clause.parts(_WORDS)]
    is_all_read = bool(words)
    verb = ""
    for word in words:
        if flag := flag_called(verb + word.plain) or flag_called(word.plain):
            yield Entries(word.span, flag)
        else:
            is_all_read = False
        # In `免疫火焰,毒素` the verb is for both.
        if word.plain.startswith("免疫"):
            verb = "免疫"
    if not is_all_read:
        yield Note(piece.typed)
