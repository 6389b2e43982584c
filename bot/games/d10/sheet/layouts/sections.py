"""Walks a stat block or a card, and hands each line to the reader of the heading that it stands under."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.games.d10.sheet.layouts import (
    audit,
    card,
    defenses,
    figures,
    gear,
    listings,
    situational,
    titles,
    traits,
)
from bot.games.d10.sheet.layouts.attack_lines import DAMAGE
from bot.games.d10.sheet.layouts.block import OTHER_BODY, Block
from bot.games.d10.sheet.layouts.pieces import CONDITION, SEED, Piece, Sum, has_figure
from bot.games.d10.sheet.layouts.weapon_keywords import keywords_in
from bot.sheet_text.passages import Described, Entries, Layout, Note, Ordinary, Passage, Remark, Unplaced
from bot.sheet_text.questions import Fix
from bot.sheet_text.spelling import QUOTED
from bot.text import Text

if TYPE_CHECKING:
    from bot.games.d10.sheet.reader import D10Reader

_SECTIONS = {heading: section for section, headings in SEED.headings.items() for heading in headings}
_ANY_HEADING = "|".join(sorted(_SECTIONS, key=len, reverse=True))
_HEADING = re.compile(rf"\[?(?P<heading>{_ANY_HEADING})\]?[* ]*(?::[* ]*|$|(?<=基本能力),)")
_DESCRIBED_SECTIONS = ("feats", "traits", "gear")
_AUDITED_SECTIONS = ("figures", "attacks", "defenses", *_DESCRIBED_SECTIONS)
# Entries in the bot's own form, which a draft's fixes write into a block.
_OWN_FORM = re.compile(
    rf"(?:note|备注) ?{QUOTED}"  # note "…"
    rf'|(?:weapon|trait|item|武器|特性|物品) [^=:;]{{1,60}}=(?:{QUOTED}|[^;"])*'  # trait Name = …
)
_BARE_FIGURE = re.compile("[0-9]+(?:/[0-9]+)?")
# `以人类为蓝本` begins a variant of the creature.
_VARIANT = re.compile(r"(?:^|:)以[^,;]{1,20}作?为(?:蓝本|模板)")


def is_laid_out(text: str) -> bool:
    """Whether a text is a card, a stat block or an entry of the shop."""
    if text.isascii():
        return False
    whole = Piece.of(text)
    return _is_a_character(whole) or titles.is_shop_entry(whole)


def layout_of(reader: "D10Reader", text: str) -> Layout | None:
    if text.isascii():
        return None
    whole = Piece.of(text)
    if _is_a_character(whole):
        return Layout(text, _Walker(Block(reader, whole)).read(whole))
    if titles.is_shop_entry(whole):
        return Layout(text, _Walker(Block(reader, whole)).read_shop_entries(whole))
    return None


def _is_a_character(whole: Piece) -> bool:
    return titles.is_card(whole) or titles.is_block(whole)


class _Walker:
    """Follows the headings of one text."""

    def __init__(self, block: Block) -> None:
        self._block = block
        self._line_above = Piece.of("")
        self._weapons_are_natural = False
        self._is_from_the_shop = False
        """In the shop, all that stands above the Attributes is description."""

    def read(self, whole: Piece) -> Iterator[Passage]:
        block = self._block
        lines = titles.lines_of(whole)
        parts = lines if block.is_card else listings.with_listings(whole, lines)
        for part in parts:
            if isinstance(part, listings.Listing):
                yield from self._listing(part)
                continue
            yield from _in_own_form(part)
            if rest := part.without(_OWN_FORM).trimmed():
                yield from self._audited_line(rest)
            self._line_above = rest
        yield from block.close()
        if block.no_defense:
            yield Entries(block.no_defense.span, "defense 0")
        if not (block.is_card or block.armory.has_weapons or block.reader.revising):
            yield Remark(Text("d10.layout.no-weapon"))
        if block.has_feats and not block.has_totals:
            yield Remark(Text("d10.layout.no-totals"))

    def read_shop_entries(self, whole: Piece) -> Iterator[Passage]:
        """Read things to be added to a sheet. Their figures, such as Size, aren't the character's."""
        for part in listings.with_listings(whole, titles.lines_of(whole), in_a_block=False):
            if isinstance(part, listings.Listing):
                yield from self._listing(part)
                continue
            self._is_from_the_shop |= part.label.plain in SEED.listing_openers
            if self._is_from_the_shop and part.label.plain in SEED.listing_facts:
                yield Note(part.typed)
            else:
                yield Ordinary(part.span)

    def _listing(self, listing: listings.Listing) -> Iterator[Passage]:
        block = self._block
        yield from block.close()
        if block.section == OTHER_BODY:
            yield from (Note(line.typed) for line in (listing.title, *listing.lines))
        else:
            for line in listing.lines:
                yield from _in_own_form(line)
            others = filter(None, (line.without(_OWN_FORM).trimmed() for line in listing.lines))
            rest = listings.Listing(listing.title, list(others))
            yield from listings.read_listing(rest, block.armory, block.owner)

    def _audited_line(self, line: Piece) -> Iterator[Passage]:
        """Yield a line's passages, and then any figure that they fail to account for."""
        block = self._block
        effect = situational.effect_of_a_state(block.section, self._line_above, line)
        if effect and not (block.is_card or _HEADING.match(line.plain)):
            yield effect
            return
        trait_above = block.described
        made: list[Passage] = []
        for passage in self._line(line):
            if passage is not trait_above:
                made.append(passage)
            yield passage
        if block.section != OTHER_BODY:
            yield from audit.unused_total(line, made)
        if block.is_card or block.section not in _AUDITED_SECTIONS or not has_figure(line.plain):
            return
        if block.described:
            goes_on = block.described is trait_above
            if goes_on and CONDITION.search(Piece.of(block.described.text).plain):
                # The trait's condition covers this line too.
                return
            made.append(block.described)
        yield from audit.unaccounted(line, made, block.owner, has_sums=block.has_sums)

    def _line(self, line: Piece) -> Iterator[Passage]:
        """Read a line by its section, unless it is a heading or means the same under any."""
        block = self._block
        yield from self._notice_other_body(line)
        heading = _HEADING.match(line.plain)
        follows_feats = block.follows_feats
        block.follows_feats = False
        if block.section == OTHER_BODY:
            yield Note(line.typed)
        elif not heading and self._is_shop_description(line):
            yield from self._title(line)
        elif line.plain.partition(":")[0] in ("能量池", "刻度"):
            yield from self._pool(line)
        elif follows_feats and not heading and traits.lists_feats(line):
            yield from traits.read_feats(block, line)
        elif heading and not self._is_only_a_label(heading, line):
            yield from block.close()
            yield from self._heading(heading["heading"], line, line.cut(heading.end()).trimmed())
        elif block.section in ("title", "figures") and not block.is_card and _is_a_labelled_row(line):
            block.section = "figures"
            _, row = line.labelled()
            yield from block.figures.read(row)
        elif self._is_own_figure(line):
            yield from block.close()
            if block.section in ("title", "prose", "purse"):
                block.section = "figures"
            yield from self._figure_line(line)
        else:
            yield from self._under(block.section, line)

    def _notice_other_body(self, line: Piece) -> Iterator[Passage]:
        """Leave the character's own sections at a second set of Attributes, or at a variant."""
        block = self._block
        if titles.SCORES.match(line.plain) and "STR" in block.figures.given and block.section != OTHER_BODY:
            yield from block.close()
            yield Remark(Text("d10.layout.second-block"))
            block.section = OTHER_BODY
        elif block.section == "traits" and _VARIANT.search(line.plain):
            yield from block.close()
            yield block.begin_other_body(line)

    def _is_shop_description(self, line: Piece) -> bool:
        return (
            self._is_from_the_shop and self._block.section == "title" and not titles.SCORES.match(line.plain)
        )

    def _pool(self, line: Piece) -> Iterator[Passage]:
        """Read `能量池:`. A block only names its pools, and a card has their texts under the label."""
        block = self._block
        text = line.plain.partition(":")[2].strip()
        if block.is_card and text:
            yield from self._under(block.section, line)
        elif block.is_card:
            yield from block.close()
            block.section = "traits"
        elif text not in ("", "无"):
            yield Note(line.typed, is_aside=True)

    def _is_only_a_label(self, heading: re.Match[str], line: Piece) -> bool:
        """Whether what looks like a heading is a label on a card, as `特殊:` is in an item's text."""
        block = self._block
        if not block.is_card or heading.end() == len(line.plain):
            return False
        is_in_a_text = block.section in _DESCRIBED_SECTIONS and block.described is not None
        return is_in_a_text or heading["heading"] == "攻击方式"

    def _is_own_figure(self, line: Piece) -> bool:
        """Whether a line under another heading gives one of the character's own figures."""
        block = self._block
        name = figures.opening_rating(line)
        if name is None or block.section == "figures" or line.plain.rstrip().endswith(":"):
            return False
        if block.section in ("title", "attacks", "defenses"):
            return True
        is_given = name in block.figures.given or name in block.reader.understood
        could_be_an_items = name in figures.TOTALS and (block.section == "gear" or block.is_card)
        return not (is_given or could_be_an_items)

    def _figure_line(self, line: Piece) -> Iterator[Passage]:
        if self._block.is_card:
            return card.read_figure(line)
        return self._block.figures.read(line)

    def _heading(self, heading: str, line: Piece, rest: Piece) -> Iterator[Passage]:
        """Enter a heading's section, and read the `rest` of the heading's own line."""
        block = self._block
        stated, after_sum = Sum.opening(rest)
        section = self._enter(_SECTIONS[heading], rest, is_a_sum=stated is not None)
        self._weapons_are_natural = heading == "天生武器"
        if not rest:
            return
        if rest.plain == "无":
            if section == "defenses":
                block.no_defense = line
        elif section == "prose":
            yield Note(line.typed, is_aside=True)
        elif stated and section in ("attacks", "defenses"):
            if stated.added_up != stated.total and not block.is_card:
                yield _wrong_sum(line, rest, stated)
            else:
                yield from self._sum(section, line, stated, after_sum)
        elif section == "defenses" and rest.plain.removesuffix("点").isdecimal():
            yield Entries(line.span, f"defense {rest.plain}")
        elif section == "gear":
            yield from gear.read_list(block, rest)
        elif section == "traits" and not rest.label:
            yield from traits.read_names(line, rest)
        elif heading == "武器" and not DAMAGE.search(rest.plain):
            yield Note(line.typed)
        else:
            yield from self._under(section, rest)
            self._weapons_are_natural = False

    def _enter(self, section: str, rest: Piece, *, is_a_sum: bool) -> str:
        """Set the section of the lines below a heading, and return that of the heading's own line."""
        block = self._block
        if block.section == "title" and section in ("traits", "prose"):
            return "prose"
        # In a block, a sum or a list on the heading's own line is the whole section.
        is_one_line = rest and not block.is_card and (is_a_sum or section in ("feats", "gear", "prose"))
        if not is_one_line:
            block.section = section
        elif section == "feats" and block.section in ("attacks", "defenses"):
            block.section = "traits"
        return section

    def _sum(self, section: str, line: Piece, stated: Sum, after_sum: Piece) -> Iterator[Passage]:
        if section == "attacks":
            yield from self._block.armory.summed(line, stated, keywords=after_sum.plain)
            if keywords_in(after_sum.plain).left_over.strip(","):
                yield Unplaced(after_sum.span)
        else:
            stated, protections = defenses.with_parry(stated, after_sum)
            yield from defenses.summed_defense(line, stated, self._block.reader.character)
            yield from defenses.defenses(protections)

    def _under(self, section: str, line: Piece) -> Iterator[Passage]:
        block = self._block
        if block.is_card and section not in _DESCRIBED_SECTIONS and card.is_unfilled(line):
            return
        ability = situational.paid_ability(section, line)
        if ability and not block.is_card:
            yield ability
            return
        match section:
            case "title":
                yield from self._title(line)
            case "figures":
                yield from self._among_figures(line)
            case "attacks":
                yield from self._attack(line)
            case "defenses":
                yield from block.read_defense(line)
            case "feats":
                yield from traits.read_feats(block, line)
            case "traits":
                yield from traits.read_trait(block, line)
            case "gear":
                yield from gear.read_line(block, line)
            case "purse":
                yield from card.read_purse(line)
            case _:
                yield Note(line.typed)

    def _title(self, line: Piece) -> Iterator[Passage]:
        """Read a line above the Attributes, which may name the creature."""
        if found := titles.title_match(titles.TITLE, line):
            self._block.reader.caption = titles.name_in(line, found)
        if line.label.plain in ("本质", "价格"):
            self._is_from_the_shop = True
        if not line.label:
            self._block.owner += f" {line.plain}"
        if line.plain.lower().startswith(("姓名:", "name:")):
            yield Ordinary(line.span)
        else:
            yield Note(line.typed)

    def _among_figures(self, line: Piece) -> Iterator[Passage]:
        """Read a line below the Attributes. Many blocks put traits and attacks here with no heading."""
        block = self._block
        label, rest = line.labelled()
        if block.is_card or block.figures.begins(line):
            yield from self._figure_line(line)
        elif defenses.opens_with_a_part(line):
            yield from block.read_defense(line)
        elif label and not has_figure(rest.plain) and _names_a_type(rest):
            yield from figures.descriptors(rest)
        elif label.plain == "生物类型":
            if rest:
                yield Note(line.typed)
        elif label and DAMAGE.match(rest.plain):
            yield from self._attack(line)
        elif block.described or (label and rest and not _BARE_FIGURE.fullmatch(rest.plain)):
            yield from traits.read_trait(block, line)
        elif line.plain.endswith("模板"):
            yield Described(line.typed)
        elif "speed" not in block.figures.given and figures.speed_in_prose(line):
            yield from traits.read_trait(block, line)
        else:
            yield from figures.descriptors(line)

    def _attack(self, line: Piece) -> Iterator[Passage]:
        block = self._block
        name, rest = line.labelled()
        if block.is_card and block.attack_preset.takes(line):
            yield from block.attack_preset.read(line)
        elif defenses.opens_with_a_part(line):
            block.section = "defenses"
            yield from block.read_defense(line)
        elif stated := Sum.read(rest.plain):
            if stated.added_up == stated.total or block.is_card:
                yield from block.armory.summed(line, stated, name.typed)
            else:
                yield _wrong_sum(line, rest, stated)
        else:
            yield from block.armory.read(line, natural=self._weapons_are_natural)


def _in_own_form(line: Piece) -> Iterator[Ordinary]:
    return (Ordinary(line.cut(*found.span()).span) for found in _OWN_FORM.finditer(line.plain))


def _wrong_sum(line: Piece, working: Piece, stated: Sum) -> Unplaced:
    """Ask about a sum whose terms don't give its total. The slip may be in either."""
    equals = working.start + working.plain.index("=") - line.start
    before, after = line.typed[:equals], line.typed[equals:]
    by_total = f"{before}{stated.total - stated.added_up:+}其他{after}"
    by_terms = before + re.sub(r"\d+", str(stated.added_up), after, count=1)
    fixes = (
        Fix(line.span, by_total, Text("d10.layout.use-total", total=stated.total)),
        Fix(line.span, by_terms, Text("d10.layout.use-parts", total=stated.added_up)),
    )
    return Unplaced(line.span, fixes)


def _is_a_labelled_row(line: Piece) -> bool:
    """Whether a line is like `生理系属性:力量6 敏捷1`, whose label isn't a trait's name."""
    label, rest = line.labelled()
    return bool(label and not figures.rating_called(label.plain) and figures.opening_rating(rest))


def _names_a_type(text: Piece) -> bool:
    return any(isinstance(each, Entries) for each in figures.descriptors(text))
