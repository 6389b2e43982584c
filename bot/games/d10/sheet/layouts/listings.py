"""Weapons, armor and techniques as the shop sets them out, alone or in a follower's block."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.games.d10.sheet import entries
from bot.games.d10.sheet.layouts import audit, defenses, titles
from bot.games.d10.sheet.layouts.armory import Armory
from bot.games.d10.sheet.layouts.attack_lines import DAMAGE, Weapon, damage_of
from bot.games.d10.sheet.layouts.bonuses import bears_on
from bot.games.d10.sheet.layouts.pieces import SEED, Piece, has_figure, joined, without_asides
from bot.games.d10.sheet.layouts.standing_grants import standing_grants
from bot.games.d10.sheet.layouts.weapon_keywords import keywords_in
from bot.sheet_text.passages import Described, Entries, Note, Passage, Unplaced
from bot.sheet_text.rule_words import rule_words
from bot.sheet_text.spelling import in_quotes

_TAGGED_NAME = re.compile(r"\[(?:专属)?(?:武器|盔甲|防具|盾牌|装备|物品|饰品|技能|能力|法术)\] ?:?")
_BARE_NAME = re.compile(r"[^:,;|]{1,40}:?")
_FIGURES_LABEL = re.compile(r"(?:武器|盔甲|盾牌)?(?:基本|基础|特殊)属性")


@dataclass
class Listing:
    """A name, and the labelled lines under it."""

    title: Piece
    lines: list[Piece]

    @property
    def name(self) -> str:
        tag = _TAGGED_NAME.match(self.title.plain)
        untagged = self.title.cut(tag.end()) if tag else self.title
        return re.split("[(（:：]", untagged.typed)[0].strip() or untagged.typed

    def value_of(self, label: str) -> str:
        for line in self.lines:
            own_label, rest = line.labelled()
            if own_label.plain == label:
                return rest.plain
        return ""


def with_listings(whole: Piece, lines: Sequence[Piece], *, in_a_block: bool = True) -> list[Piece | Listing]:
    """Gather the lines of each listing. A listing ends at `====`, a heading or the next listing.

    In a block, one above the Attributes is the creature's own.
    """
    gathered: list[Piece | Listing] = []
    listing = None
    may_open = not in_a_block
    previous_end = 0
    for line, following in zip(lines, [*lines[1:], whole.cut(0, 0)], strict=True):
        is_scores = titles.SCORES.match(line.plain) is not None
        if is_scores or titles.is_heading(line) or "====" in whole.typed[previous_end : line.start]:
            listing = None
        # A second price is that of another entry, whose name was lost with a line break.
        if listing and not in_a_block and line.label.plain in titles.ONLY_IN_THE_SHOP:
            listing = None if listing.value_of(line.label.plain) else listing
        may_open |= is_scores
        previous_end = line.span[1]
        if may_open and _opens_a_listing(line, following):
            listing = Listing(line, [])
            gathered.append(listing)
        elif listing:
            listing.lines.append(line)
        else:
            gathered.append(line)
    return gathered


def _opens_a_listing(line: Piece, following: Piece) -> bool:
    if _TAGGED_NAME.match(line.plain):
        return True
    is_a_name = _BARE_NAME.fullmatch(line.plain) and not titles.is_heading(line)
    if not (is_a_name and following.label.plain in SEED.listing_openers):
        return False
    # Above an entry that has lost its name, there may be a line of the sheet itself.
    return "=" not in line.plain and not any(rule_words(entries.vocabulary()).beside_figures(line.plain))


def read_listing(listing: Listing, armory: Armory, owner: str) -> Iterator[Passage]:
    if listing.value_of("动作") or listing.value_of("能耗"):
        yield _technique(listing)
        return
    item = _Item(listing, owner)
    for line in listing.lines:
        yield from item.read(line)
    if item.weapon:
        yield from armory.listed(listing.title, item.weapon)
    if item.grants:
        name = f"{listing.name}效果" if item.weapon else listing.name
        yield Entries(listing.title.span, f"item {in_quotes(name)} = {', '.join(item.grants)}")
    yield from _reminder(listing, " ".join(item.riders), is_on_the_sheet=bool(item.weapon or item.grants))


class _Item:
    """Gathers what the lines of a listing give."""

    def __init__(self, listing: Listing, owner: str) -> None:
        self._listing = listing
        self._owner = owner
        self.weapon: Weapon | None = None
        self.grants: list[str] = []
        self.riders: list[str] = []
        """The text that is left for the GM."""

    def read(self, line: Piece) -> Iterator[Passage]:
        label, rest = line.labelled()
        damage = DAMAGE.search(rest.plain)
        if label.plain in SEED.listing_facts:
            yield Note(f"{self._listing.name}：{line.typed}")
        elif not _FIGURES_LABEL.fullmatch(label.plain):
            yield from self._feature(line)
        elif damage and self.weapon is None:
            self.weapon = _weapon(self._listing, damage)
            yield from _add_keywords(self.weapon, rest.cut(0, damage.start()))
            yield from _add_keywords(self.weapon, rest.cut(damage.end()))
        elif self.weapon and not label.plain.startswith(("盔甲", "盾牌")):
            yield from _add_keywords(self.weapon, rest)
        else:
            read = defenses.read_line(rest)
            self.grants += read.grants
            self.riders += (clause.typed for clause in read.prose)
            yield from (Unplaced(clause.span) for clause in read.unplaced)

    def _feature(self, line: Piece) -> Iterator[Passage]:
        label, rest = line.labelled()
        standing = standing_grants(rest, self._owner)
        for bonus in standing.on_rolls:
            if self.weapon and bonus.is_on_attacks:
                self.weapon.keywords.append(bonus.in_a_roll)
            else:
                self.grants.append(bonus.as_a_grant)
        self.grants += standing.figures
        if not standing.written:
            self.riders.append(line.typed)
        elif standing.rest:
            self.riders.append(f"{label.typed}：{joined(standing.rest)}")
        made: list[Passage] = [
            Entries(line.span, " ".join(standing.written)),
            Described(label.typed, rest.typed),
        ]
        yield from audit.unaccounted(line, made, self._owner, has_sums=False)


def _weapon(listing: Listing, damage: re.Match[str]) -> Weapon:
    kind = without_asides(listing.value_of("分类"))
    weapon = Weapon(listing.name, damage_of(damage), about=kind, kind=kind)
    size = listing.value_of("体积")
    if size.isdecimal():
        weapon.keywords.append(f"武器体积{size}")
    return weapon


def _add_keywords(weapon: Weapon, text: Piece) -> Iterator[Passage]:
    for clause, is_conditional in text.clauses():
        keywords, left_over = keywords_in(clause.plain)
        if has_figure(left_over) or (is_conditional and has_figure(clause.plain)):
            yield Unplaced(clause.span)
            continue
        weapon.keywords += keywords
        weapon.about += f" {clause.plain}"
        if left_over:
            yield Note(f"{weapon.name}：{clause.typed}")


def _technique(listing: Listing) -> Described:
    """Return a technique as text for the GM, since its figures count only when it is used."""
    text = " ".join(line.typed for line in listing.lines)
    return Described(listing.name, text, scopes=bears_on(Piece.of(text).plain))


def _reminder(listing: Listing, text: str, *, is_on_the_sheet: bool) -> Iterator[Passage]:
    scopes = bears_on(Piece.of(text).plain)
    if not is_on_the_sheet:
        yield Described(listing.name, text, is_item=True, scopes=scopes)
    elif text:
        yield Described(f"{listing.name}说明", text, scopes=scopes)
