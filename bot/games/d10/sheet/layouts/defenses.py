"""The lines under 防御: parts of Defense and protections, with each figure before or after its name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.combat_book import COMBAT
from bot.games.d10.sheet import entries
from bot.games.d10.sheet.layouts.bonuses import bears_on
from bot.games.d10.sheet.layouts.figures import TOTALS, flag_called
from bot.games.d10.sheet.layouts.pieces import HAN, Piece, Sum, has_figure, joined, without_asides
from bot.games.d10.sheet.protections import bypasses
from bot.games.d10.sheet.ratings import GIFTS, TRAITS
from bot.notation.lexicon import is_chinese
from bot.sheet_text.passages import Described, Entries, Note, Passage, Unplaced
from bot.sheet_text.questions import Fix
from bot.sheet_text.spelling import in_quotes

_OTHER_NAMES = {
    "DR": "dr",
    "天生护甲": "natural",
    "盔甲值": "armor",
    "护甲防御": "armor",
    "掩蔽防御": "cover",
    "快速治疗": "regeneration",
    "快速恢复": "regeneration",
    "能量抗力": "resist-all",
    "物理吸收": "absorb",
    "全吸收": "absorb-all",
}
_NOT_PROTECTIONS = (*TOTALS, "defense", "bashing", "lethal", "aggravated", "willpower-spent", "climb-speed")
_AMOUNT = r"(?P<amount>[-+]?[0-9]{1,6}(?: ?/ ?[0-9]{1,6})?)(?![0-9])"
_BYPASS = rf"(?: ?/ ?(?P<bypass>-+|(?:(?![和与及且并]){HAN}){{1,8}}))?"  # /魔法 or /-
# `在防御上获得4点偏斜加值`
_BONUS = re.compile(
    rf"在?防御(?:上)?(?:获得|拥有)?\+?(?P<amount>[0-9]{{1,4}})(?:DP|点)的?(?P<type>{HAN}{{2}})加值"
)
# `4/2的锁子甲`
_WORN = re.compile(rf"(?P<amount>[0-9]{{1,3}}/[0-9]{{1,3}})的?{HAN}{{0,4}}(?:甲|甲胄|衣)")
# `抵消3点破甲` or `无视3点高速`
_RESISTS = re.compile(r"抵(?:消|挡)?([0-9]+)点?(破甲|破魔|高速)|无视([0-9]+)点(高速)")
# `DR6/银或神圣`
_TWO_BYPASSES = re.compile(rf"(DR ?[0-9]+|[0-9]+ ?DR)/({HAN}+?)[ /或且和与]+({HAN}+)")
_ASIDE = re.compile(r"\(([^()]*[0-9][^()]*)\)")
_FLAG = re.compile(r"\[[^\[\]]*\]")
_BRACKETED_FIGURE = re.compile(r"\[([^\[\]]*[0-9][^\[\]]*)\]")
_SUBJECT = re.compile(r"^[^0-9]{0,10}?(?:获得|拥有|具有|具备|提供)")
_FILLER = re.compile(r"获得|拥有|具有|以及|并且|额外|另有|特性|效果|加值|[和与及且有的点 :/+]")
# The name at the end of `[防弹]特性的背心`.
_WORN_THING = re.compile(r"(?<=\]特性)的[^0-9]{1,12}$")
# The middle of `2个基于敏捷的防御附加成功`.
_BASED_ON = re.compile(r"个(?:基于[^的]{1,6}的)?(?=防御附加成功)")
# The 0 of "no lower than 0" is no figure to place.
_FLOOR = re.compile(r"0 ?以下|(?:最低|最少|降低|低于)[为到至]?0")
_ABOUT_THE_FLOOR = re.compile(r"0 ?以下|无论如何")
_RULE_WORD = re.compile(r"防御|DR|吸收|抗[力性]|减免|硬度|甲|再生|医疗|抵")


@cache
def part_names() -> dict[str, str]:
    """Return each part of Defense and each protection that takes a figure, by its spellings."""
    vocabulary = entries.vocabulary()
    found = {}
    for spelling in vocabulary.spellings:
        meaning = vocabulary.find(spelling)
        name = meaning.name if meaning else ""
        is_rated = name in TRAITS and name not in (*GIFTS, *_NOT_PROTECTIONS)
        if (is_rated or name.startswith("resist/")) and (is_chinese(spelling) or spelling == name):
            found[spelling] = name
    return found | _OTHER_NAMES


def _any_part() -> str:
    spellings = sorted(part_names(), key=len, reverse=True)
    return "(?P<name>{})".format("|".join(map(re.escape, spellings)))


@cache
def _name_first() -> re.Pattern[str]:
    """Return the pattern of `硬度20` and `闪避防御减少14点`."""
    verb = r"(?:视为|为|[: ])*(?:(?P<less>减少|降低)|增加|提升)?"
    return re.compile(rf"{_any_part()}值?{verb} ?{_AMOUNT}点?{_BYPASS}")


@cache
def _figure_first() -> re.Pattern[str]:
    """Return the pattern of `10点硬度` and `10DR/神圣`."""
    return re.compile(rf"{_AMOUNT} ?(?:点|DP)?的? ?{_any_part()}{_BYPASS}")


def opens_with_a_part(line: Piece) -> bool:
    label, _ = line.labelled()
    return bool(_name_first().match(line.plain)) or all(_name_and_part(label))


def opens_with_a_protection(text: Piece) -> bool:
    """Whether a trait's text opens with a protection, which no total of a block includes."""
    clause, is_conditional = next(text.clauses(), (None, False))
    if clause is None or is_conditional:
        return False
    is_rated = has_figure(clause.plain) and not re.search("防御|甲", clause.plain)
    return is_rated and bool(wholly_granted(clause.plain))


def has_a_rated_part(text: str) -> bool:
    return bool(_name_first().search(text) or _figure_first().search(text))


def wholly_granted(clause: str) -> list[str]:
    """Return a clause's parts and protections, if it says nothing else."""
    grants, left = _read_clause(clause)
    return [] if left else grants


def _grant(found: re.Match[str]) -> str | None:
    """Write a part or a protection as it would be typed. Return None for a bypass that the rules don't have."""
    name, amount = part_names()[found["name"]], found["amount"].replace(" ", "")
    if found.groupdict().get("less") or amount.startswith("-"):
        # A block's dodge may go below 0, and so takes from the rest of Defense.
        lowered = "defense" if name == "dodge" else name
        return f"{lowered}-{amount.lstrip('+-')}"
    bypass = (found["bypass"] or "").strip("-无").removesuffix("伤害").removesuffix("武器")
    if bypass and (name != "dr" or not bypasses().find(bypass)):
        return None
    title = found["name"] if name.startswith("resist/") else name
    rated = f"{title} {amount.lstrip('+')}"
    return f"{rated}/{bypass}" if bypass else rated


def _opening_grant(text: str) -> tuple[str | None, int]:
    """Return any grant that a text opens with, and how many characters to pass."""
    if found := _name_first().match(text) or _figure_first().match(text):
        return _grant(found), found.end()
    if found := _FLAG.match(text):
        return flag_called(found[0]), found.end()
    if found := _WORN.match(text):
        return f"armor {found['amount']}", found.end()
    if found := _BONUS.match(text):
        part = part_names().get(f"{found['type']}防御")
        return f"{part} {found['amount']}" if part else None, found.end()
    return None, 1


def _read_clause(text: str) -> tuple[list[str], str]:
    """Return a clause's grants, and the words that are left over."""
    text = _in_usual_words(text)
    if flags := _only_flags(_SUBJECT.sub("", text)):
        return flags, ""
    grants = []
    left = ""
    while text:
        grant, end = _opening_grant(text)
        if grant:
            grants.append(grant)
        else:
            left += text[:end]
        text = text[end:]
    if grants:
        left = _SUBJECT.sub("", left)
    return grants, _FILLER.sub("", left)


def _only_flags(text: str) -> list[str]:
    """Return the types or immunities in a text such as `黑暗生物与不死生物特性`, if it names nothing else."""
    if flag := flag_called(text):
        return [flag]
    named = [flag_called(part) for part in re.split("以及|[和与及]", text)]
    flags = list(filter(None, named))
    return flags if flags == named else []


def _in_usual_words(text: str) -> str:
    """Rewrite the book's rarer wordings, so that each figure stands next to its name."""
    text = _WORN_THING.sub("", text)
    text = _BASED_ON.sub("点", text)
    text = _BRACKETED_FIGURE.sub(r" \1 ", text)
    return _RESISTS.sub(lambda found: "{}点抵{}".format(*filter(None, found.groups())), text)


@dataclass
class DefenseLine:
    """The clauses of a line of defenses, sorted into grants, unplaced figures and prose."""

    grants: list[str] = field(default_factory=list)
    unplaced: list[Piece] = field(default_factory=list)
    prose: list[Piece] = field(default_factory=list)


def read_line(text: Piece, part: str = "") -> DefenseLine:
    """Sort a line's clauses. `part` is from the line's label, and names a figure at the very start."""
    line = DefenseLine()
    for clause, is_conditional, words in _clauses_in_full(text, part):
        grants, left = _read_clause(words)
        has_rule = has_figure(_FLOOR.sub("", words)) and bool(grants or _RULE_WORD.search(words))
        is_understood = not (is_conditional or _FLAG.sub("", left))
        if is_understood:
            line.grants += grants
        elif has_rule and is_conditional:
            # Nobody could mend a figure without seeing its condition.
            line.unplaced.append(text.with_condition(clause))
        elif has_rule:
            line.unplaced.append(clause)
        says_more = left or not is_understood or "(" in clause.plain
        if says_more and not has_rule and not _ABOUT_THE_FLOOR.search(words):
            line.prose.append(clause)
    line.unplaced = list(dict.fromkeys(line.unplaced))
    for unplaced in line.unplaced:
        line.prose = [clause for clause in line.prose if not unplaced.overlaps(clause.span)]
    return line


def _clauses_in_full(text: Piece, part: str) -> Iterator[tuple[Piece, bool, str]]:
    """Yield each clause, whether it is conditional, and its words with whatever they leave unsaid."""
    follows_an_immunity = False
    for clause, is_conditional in text.clauses():
        # `12/12盔甲(3DR/魔法)` grants both.
        asides = [aside for aside in _ASIDE.findall(clause.plain) if not _read_clause(aside)[1]]
        words = " ".join([without_asides(clause.plain), *asides]).strip()
        opens_with_a_figure = clause.start == text.start and words[:1].isdigit()
        if part and opens_with_a_figure and not _figure_first().match(words):
            words = part + words
        # In `免疫火焰,毒素` the verb is for both.
        if follows_an_immunity and flag_called(f"免疫{words}"):
            words = f"免疫{words}"
        follows_an_immunity = words.startswith("免疫")
        yield clause, is_conditional, words


def _name_and_part(label: Piece) -> tuple[str, str]:
    """Split a label, which is a name such as `甲壳`, a part such as `天生防御`, or both: `甲壳(天生防御)`."""
    glossed = re.search(r"\((.+)\)$", label.plain)
    if glossed and glossed[1] in part_names():
        return label.typed[: glossed.start()], glossed[1]
    if label.plain in part_names():
        return "", label.plain
    return label.typed, ""


def defenses(line: Piece) -> Iterator[Passage]:
    """Read a line. One with a name of its own becomes an item or a trait, so that it can be switched off."""
    label, rest = line.labelled()
    name, part = _name_and_part(label)
    read = read_line(rest, part)
    yield from _granted(line, name, read.grants)
    yield from (Unplaced(clause.span, _each_bypass(clause)) for clause in read.unplaced)
    if read.grants and any(bears_on(clause.plain) or has_figure(clause.plain) for clause in read.prose):
        yield Described(f"{label.typed or '防御'}说明", joined(read.prose), scopes=("defense",))
    elif read.prose:
        yield Note(line.typed)


def _each_bypass(clause: Piece) -> tuple[Fix, ...]:
    """Offer each bypass of `DR6/银 神圣`, since a sheet's DR has only one."""
    found = _TWO_BYPASSES.fullmatch(clause.plain)
    if found is None:
        return ()
    rated, *listed = found.groups()
    ways = [f"{rated}/{bypass}" for bypass in listed if bypasses().find(bypass)]
    return tuple(Fix(clause.span, f"{way}; note {in_quotes(clause.typed)};", way) for way in ways)


def _granted(line: Piece, name: str, grants: list[str]) -> Iterator[Passage]:
    if name and grants:
        is_worn = any(grant.startswith(("armor ", "shield ")) for grant in grants)
        kind = "item" if is_worn else "trait"
        yield Entries(line.span, f"{kind} {in_quotes(name)} = {', '.join(grants)}")
        return
    penalties = [grant for grant in grants if re.search(r"-[0-9]+$", grant)]
    if own := [grant for grant in grants if grant not in penalties]:
        yield Entries(line.span, ", ".join(own))
    if penalties:
        yield Entries(line.span, f"trait 防御减值 = {', '.join(penalties)}")


def summed_defense(line: Piece, stated: Sum, who: D10Character) -> Iterator[Passage]:
    """Read `2基础+4盔甲=6`. Base and insight follow from the Attributes, and the stated total always holds."""
    parts = []
    is_all_known = True
    for term, figure in stated.terms:
        name = part_names().get(term) or part_names().get(f"{term}防御")
        if name in COMBAT.on_sheets and name != "insight-bonus":
            if who.rating(name) != figure:
                parts.append(f"{name} {figure}")
        elif not term.startswith(("基础", "洞察")):
            is_all_known = False
    negations = (stated.extra or 0) - who.most_negations
    if negations > 0:
        parts.append(f"negations {negations}")
    yield Entries(line.span, ", ".join([*parts, f"defense {stated.total}"]))
    if not is_all_known:
        yield Note(line.typed)


def with_parry(stated: Sum, rest: Piece) -> tuple[Sum, Piece]:
    """Extend a sum by the `+3格挡+2盾牌=11` that follows it, less the parry, which the rules work out."""
    if not rest.plain.startswith("+"):
        return stated, rest
    parrying, following = Sum.opening(rest.cut(1))
    if parrying is None:
        return stated, rest
    kept = [(term, figure) for term, figure in parrying.terms if not term.endswith("格挡")]
    total = stated.total + sum(figure for _, figure in kept)
    return Sum([*stated.terms, *kept], total, stated.extra), following
