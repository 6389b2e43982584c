"""Walks a stat block or a card, and hands each line to the reader of the heading that it stands under."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot import limits
from bot.games.d10.sheet.layouts import audit, defenses, equipment, figures, titles, traits
from bot.games.d10.sheet.layouts.attacks import DAMAGE, Armoury, attack_line, keywords_in
from bot.games.d10.sheet.layouts.bonuses import bears_on, total_grant
from bot.games.d10.sheet.layouts.pieces import CONDITION, HAN, SEED, Piece, Sum, has_figure, joined
from bot.notation.folding import name_key
from bot.sheet_text.passages import Described, Entries, Layout, Note, Ordinary, Passage, Remark, Unplaced
from bot.sheet_text.questions import Fix
from bot.sheet_text.writing import QUOTED, in_quotes
from bot.text import Text
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.games.d10.sheet.reader import D10Reader

_SECTIONS = {heading: section for section, headings in SEED.headings.items() for heading in headings}
_HEADING = re.compile(
    r"\[?(?P<heading>{})\]?[* ]*(?::[* ]*|$|(?<=基本能力),)".format(
        "|".join(sorted(_SECTIONS, key=len, reverse=True))
    )
)
_OWN_FORM = re.compile(
    rf'(?:note|备注) ?{QUOTED}|(?:weapon|trait|item|武器|特性|物品) [^=:;]{{1,60}}=(?:{QUOTED}|[^;"])*'
)
_FEAT = re.compile(r"(?P<name>[^\W0-9]{1,8})(?P<aside>\([^()0-9]*\))? ?\(?(?P<level>[0-9]{1,2})?级?\)?")
_BARE_FIGURE = re.compile("[0-9]+(?:/[0-9]+)?")
_LISTED = re.compile(r"(?:\([^()]*\)|[^,;])+")
_SHORT_NAME = re.compile(r"[^:,;=]{1,16}")
_ARMOR = re.compile(
    r"(?:盔甲|盾牌|护甲)(?:防御)?:?[0-9]|[0-9]点?(?:盔甲|盾牌|护甲)|[0-9]/[0-9]+[^0-9,]{0,4}甲"
)
_ITS_OWN_BODY = re.compile(r"(?:^| )(?:生命值?|结构值|装甲值):? ?[0-9]")
_VARIANTS = re.compile(r"(?:^|:)以[^,;]{1,20}作?为(?:蓝本|模板)")
_PURSE = re.compile(r"(?P<plots>(?:[0-9]*[DCBAS]\+?)*) ?(?P<points>[0-9]+)?(?:分|点|奖励点数?)?")
_FRAGMENT = re.compile(
    rf"{QUOTED}|(?<![\w:])(?P<label>天生武器|(?i:natural weapons?)|防御|{HAN}{{1,6}}[衣甲盾])[* ]*:[* ]*(?P<rest>[^;|\t]+)"
)
_A_TOTAL = re.compile(r"(?<![^\s#*|])(?:生命值?|先攻)[*: ]*[0-9]")
_A_SUM = re.compile(r"防御:[^\n]{1,80}=[0-9]")
_RULE_SECTIONS = ("figures", "attacks", "defenses", "feats", "traits", "gear")
_MAY_HOLD_A_FRAGMENT = re.compile(r"(?:武器|[wW]eapons?|WEAPONS?|[御禦衣甲盾])[* ]*[:：]")


def is_laid_out(text: str) -> bool:
    return _laid_out(text) is not None


def layout_of(reader: "D10Reader", text: str) -> Layout | None:
    whole = _laid_out(text)
    return Layout(text, _Sections(reader, whole).read()) if whole else None


def _laid_out(text: str) -> Piece | None:
    """The whole text, if it is a card or a stat block."""
    if text.isascii():
        return None
    whole = Piece.of(text)
    return whole if titles.is_card(whole) or titles.is_block(whole) else None


def with_fragments_restated(reader: "D10Reader", line: str) -> str:
    """A block's `天生武器:` or `防御:` in any other text, as entries. One that isn't wholly understood stays."""
    if not _MAY_HOLD_A_FRAGMENT.search(line):
        return line
    whole, parts, done = Piece.of(line), list[str](), 0
    while found := _FRAGMENT.search(whole.plain, done):
        entries, end = list[str](), found.end()
        if found["label"]:
            entries, end = _fragment(reader, whole, found)
        if entries:
            parts += line[done : found.start()], f"; {'; '.join(entries)}; "
        else:
            parts.append(line[done:end])
        done = end
    return "".join([*parts, line[done:]])


def _fragment(reader: "D10Reader", whole: Piece, found: re.Match[str]) -> tuple[list[str], int]:
    """The entries of a fragment, and where it ends."""
    piece, rest = whole.cut(*found.span()).trimmed(), whole.cut(*found.span("rest"))
    end = found.end()
    if "武器" in found["label"] or found["label"].isascii():
        listed = attack_line(rest)
        end = min((each.start for each in (*listed.prose, *listed.unplaced)), default=end)
        passages = [*Armoury(reader).read(rest.cut(0, end - rest.start).trimmed(), natural=True)]
    elif stated := Sum.read(rest.plain):
        passages = [*defenses.summed_defense(piece, stated, reader.character)]
    elif found["label"] == "防御":
        passages = [*defenses.defenses(rest.trimmed())]
    else:
        passages = [*defenses.defenses(piece)]
    if not passages or not all(isinstance(each, Entries | Remark) for each in passages):
        return [], found.start("rest")
    return [each.text for each in passages if isinstance(each, Entries)], end


class _Sections:
    def __init__(self, reader: "D10Reader", whole: Piece) -> None:
        self._reader = reader
        self._whole = whole
        self._is_card = titles.is_card(whole)
        self._has_sums = _A_SUM.search(whole.plain) is not None
        self._has_totals = self._is_card or self._has_sums or _A_TOTAL.search(whole.plain) is not None
        """Whether the text's own figures already hold what its traits give."""
        self._owner = Piece.of(reader.original.name).plain
        """The words by which the traits may call their creature."""
        self._section = "figures" if self._is_card else "title"
        self._figures = figures.Figures()
        self._armoury = Armoury(reader)
        self._are_natural = False
        """Whether the weapons that follow are."""
        self._described: Described | None = None
        """The trait or item whose text may go on in the next line."""
        self._preset: dict[str, Piece] = {}
        """The lines of a card's attack, by their labels."""
        self._has_no_defense: Piece | None = None
        self._follows_feats = False
        self._has_feats = False
        self._is_listed = False
        """Whether it is from the shop, where all that stands above the Attributes is description."""

    def read(self) -> Iterator[Passage]:
        lines = titles.lines_of(self._whole)
        for part in lines if self._is_card else equipment.with_listings(self._whole, lines):
            if isinstance(part, equipment.Listing):
                yield from self._listing(part)
                continue
            for found in _OWN_FORM.finditer(part.plain):
                yield Ordinary(part.cut(*found.span()).span)
            blanked = _OWN_FORM.sub(lambda found: " " * len(found[0]), part.plain)
            if rest := Piece(part.start, part.typed, blanked).trimmed():
                yield from self._audited(rest)
        yield from self._close()
        if self._has_no_defense:
            yield Entries(self._has_no_defense.span, "defense 0")
        if not (self._is_card or self._armoury.has_weapons or self._reader.revising):
            yield Remark(Text("d10.layout.no-weapon"))
        if self._has_feats and not self._has_totals:
            yield Remark(Text("d10.layout.no-totals"))

    def _listing(self, listing: equipment.Listing) -> Iterator[Passage]:
        yield from self._close()
        if self._section == "other-body":
            yield from (Note(line.typed) for line in (listing.title, *listing.lines))
        else:
            yield from equipment.read_listing(listing, self._armoury, self._owner)

    def _audited(self, line: Piece) -> Iterator[Passage]:
        """The line's passages, and then any figure that they fail to account for."""
        earlier, made = self._described, list[Passage]()
        for passage in self._line(line):
            if passage is not earlier:
                made.append(passage)
            yield passage
        if self._is_card or self._section not in _RULE_SECTIONS or not has_figure(line.plain):
            return
        if earlier and earlier is self._described and CONDITION.search(Piece.of(earlier.text).plain):
            # It goes on with a trait's text, and whatever condition that has.
            return
        if self._described:
            made.append(self._described)
        yield from audit.unaccounted(line, made, self._owner, has_sums=self._has_sums)

    def _close(self) -> Iterator[Passage]:
        """Ends whatever was being gathered from several lines."""
        if self._described:
            self._described.scopes = () if self._is_card else bears_on(Piece.of(self._described.text).plain)
            yield self._described
        self._described = None
        yield from self._attack_preset()

    def _line(self, line: Piece) -> Iterator[Passage]:
        if titles.SCORES.match(line.plain) and "STR" in self._figures.given and self._section != "other-body":
            yield from self._close()
            yield Remark(Text("d10.layout.second-block"))
            self._section = "other-body"
        elif _VARIANTS.search(line.plain) and self._section == "traits":
            yield from self._close()
            yield from self._other_body(line)
        heading = _HEADING.match(line.plain)
        follows_feats, self._follows_feats = self._follows_feats, False
        if self._section == "other-body":
            yield Note(line.typed)
        elif (
            self._is_listed and self._section == "title" and not (heading or titles.SCORES.match(line.plain))
        ):
            yield from self._title(line)
        elif line.plain.partition(":")[0] in ("能量池", "刻度"):
            yield from self._pool(line)
        elif follows_feats and not heading and _lists_feats(line):
            yield from self._feats(line)
        elif heading and not self._goes_on_under(heading, line):
            yield from self._close()
            yield from self._headed(heading["heading"], line, line.cut(heading.end()).trimmed())
        elif self._section in ("title", "figures") and not self._is_card and _is_a_labelled_row(line):
            self._section = "figures"
            yield from self._figure_line(line.labelled()[1])
        elif self._is_a_figure(line):
            yield from self._close()
            self._section = "figures" if self._section in ("title", "prose", "purse") else self._section
            yield from self._figure_line(line)
        else:
            yield from self._under(self._section, line)

    def _pool(self, line: Piece) -> Iterator[Passage]:
        """A block only names its pools of energy. On a card, the heading has their texts under it."""
        text = line.plain.partition(":")[2].strip()
        if self._is_card and text:
            yield from self._under(self._section, line)
        elif self._is_card:
            yield from self._close()
            self._section = "traits"
        elif text not in ("", "无"):
            yield Note(line.typed, is_aside=True)

    def _other_body(self, line: Piece) -> Iterator[Passage]:
        self._section = "other-body"
        yield Remark(Text("d10.layout.other-body", typed=clip(line.typed, 30)))

    def _goes_on_under(self, heading: re.Match[str], line: Piece) -> bool:
        """Whether what looks like a heading is only a label here, as `特殊:` is in an item's text."""
        if heading.end() == len(line.plain):
            return False
        is_text = (
            self._is_card and self._section in ("feats", "traits", "gear") and self._described is not None
        )
        return is_text or (self._is_card and heading["heading"] == "攻击方式")

    def _is_a_figure(self, line: Piece) -> bool:
        """Whether a line gives one of the character's own figures, whatever heading it stands under."""
        name = figures.opening_rating(line)
        if name is None or self._section == "figures" or line.plain.rstrip().endswith(":"):
            return False
        if self._section in ("title", "attacks", "defenses"):
            return True
        is_given = name in self._figures.given or name in self._reader.understood
        is_an_items = self._section == "gear" and name in figures.TOTALS
        return not (is_given or is_an_items or (self._is_card and name in figures.TOTALS))

    def _figure_line(self, line: Piece) -> Iterator[Passage]:
        if self._is_card:
            return figures.card_line(line)
        return self._figures.read(line)

    def _headed(self, heading: str, line: Piece, rest: Piece) -> Iterator[Passage]:
        section = _SECTIONS[heading]
        self._are_natural = heading == "天生武器"
        stated, _ = Sum.opening(rest)
        # A list on the heading's own line is all that it has.
        is_one_line = rest and not self._is_card and (stated or section in ("feats", "gear", "prose"))
        if self._section == "title" and section in ("traits", "prose"):
            section = "prose"
        elif not is_one_line:
            self._section = section
        elif section == "feats" and self._section in ("attacks", "defenses"):
            self._section = "traits"
        if rest.plain == "无":
            self._has_no_defense = line if section == "defenses" else self._has_no_defense
        elif not rest:
            return
        elif section == "prose":
            yield Note(line.typed, is_aside=True)
        elif stated and section in ("attacks", "defenses"):
            yield from self._summed(section, line, rest)
        elif section == "defenses" and rest.plain.removesuffix("点").isdecimal():
            yield Entries(line.span, f"defense {rest.plain}")
        elif section == "gear":
            yield from self._carried(rest)
        elif section == "traits" and not rest.labelled()[0]:
            yield from self._named_traits(line, rest)
        elif heading == "武器" and not DAMAGE.search(rest.plain):
            yield Note(line.typed)
        else:
            yield from self._under(section, rest)
            self._are_natural = False

    def _summed(self, section: str, line: Piece, working: Piece) -> Iterator[Passage]:
        stated, after_sum = Sum.opening(working)
        assert stated is not None
        if stated.added_up != stated.total and not self._is_card:
            yield _wrong_sum(line, working, stated)
        elif section == "attacks":
            yield from self._armoury.summed(line, stated, keywords=after_sum.plain)
            if keywords_in(after_sum.plain)[1].strip(","):
                yield Unplaced(after_sum.span)
        else:
            stated, protections = defenses.with_parry(stated, after_sum)
            yield from defenses.summed_defense(line, stated, self._reader.character)
            yield from defenses.defenses(protections)

    def _under(self, section: str, line: Piece) -> Iterator[Passage]:
        if self._is_card and figures.is_unfilled(line) and section not in ("feats", "traits", "gear"):
            return
        match section:
            case "title":
                yield from self._title(line)
            case "figures":
                yield from self._among_figures(line)
            case "attacks":
                yield from self._attack(line)
            case "defenses":
                yield from self._defense(line)
            case "feats":
                yield from self._feats(line)
            case "traits":
                yield from self._trait(line)
            case "gear":
                yield from self._gear(line)
            case "purse":
                yield from _purse(line)
            case _:
                yield Note(line.typed)

    def _title(self, line: Piece) -> Iterator[Passage]:
        if found := titles.title_match(titles.TITLE, line):
            self._reader.caption = titles.name_in(line, found)
        label, _ = line.labelled()
        self._is_listed |= label.plain in ("本质", "价格")
        if not label:
            self._owner += f" {line.plain}"
        is_caption = line.plain.lower().startswith(("姓名:", "name:"))
        yield Ordinary(line.span) if is_caption else Note(line.typed)

    def _among_figures(self, line: Piece) -> Iterator[Passage]:
        label, rest = line.labelled()
        if self._is_card or self._figures.begins(line):
            yield from self._figure_line(line)
        elif defenses.opens_with_a_part(line):
            yield from self._defense(line)
        elif label and not has_figure(rest.plain) and _names_a_type(rest):
            yield from figures.descriptors(rest)
        elif label.plain == "生物类型":
            yield Note(line.typed if rest else "")
        elif label and DAMAGE.match(rest.plain):
            yield from self._attack(line)
        elif self._described or (label and rest and not _BARE_FIGURE.fullmatch(rest.plain)):
            yield from self._trait(line)
        elif line.plain.endswith("模板"):
            yield Described(line.typed)
        elif "speed" not in self._figures.given and [*figures.speed_in_prose(line)]:
            yield from self._trait(line)
        else:
            yield from figures.descriptors(line)

    def _attack(self, line: Piece) -> Iterator[Passage]:
        label = re.match(r"(攻击方式|攻击模式|攻击附加成功|攻击特殊属性|命中额外特效) ?[:=]", line.plain)
        name, rest = line.labelled()
        if label and self._is_card:
            if label[1] in self._preset:
                yield from self._attack_preset()
            self._preset[label[1]] = line.cut(label.end()).trimmed()
        elif defenses.opens_with_a_part(line):
            self._section = "defenses"
            yield from self._defense(line)
        elif stated := Sum.read(rest.plain):
            if stated.added_up == stated.total or self._is_card:
                yield from self._armoury.summed(line, stated, name.typed)
            else:
                yield _wrong_sum(line, rest, stated)
        else:
            yield from self._armoury.read(line, natural=self._are_natural)

    def _attack_preset(self) -> Iterator[Passage]:
        preset, self._preset = self._preset, {}
        name, pool = preset.get("攻击方式"), preset.get("攻击模式")
        stated = Sum.read(pool.plain) if pool else None
        if pool and stated:
            extra = (
                re.search("=([0-9]+)$", preset["攻击附加成功"].plain) if "攻击附加成功" in preset else None
            )
            keywords = preset["攻击特殊属性"].plain if "攻击特殊属性" in preset else ""
            stated = Sum(stated.terms, stated.total, int(extra[1]) if extra else stated.extra)
            yield from self._armoury.summed(pool, stated, name.typed if name else "", keywords)
        elif pool:
            yield Unplaced(pool.span)
        elif name:
            yield from self._armoury.read(name)
        if effect := preset.get("命中额外特效"):
            yield Note(effect.typed)

    def _defense(self, line: Piece) -> Iterator[Passage]:
        label, rest = line.labelled()
        if label.plain == "防御特殊属性":
            passages = [*defenses.defenses(rest)]
        elif self._is_card and "=" in line.plain and not label:
            passages = [*defenses.preset(line)]
        else:
            passages = [*defenses.defenses(line)]
        if any(not isinstance(each, Note) for each in passages):
            self._has_no_defense = None
        elif label and rest:
            passages = [Described(label.typed, rest.typed, scopes=("defense",))]
        yield from passages

    def _feats(self, line: Piece) -> Iterator[Passage]:
        """A list of names and levels, or on a card, each name above its text."""
        listed = [*_FEAT.finditer(line.plain)]
        are_names = all(
            found["level"] or (len(found["name"]) <= 6 and not self._described) for found in listed
        )
        is_list = are_names and not _FEAT.sub("", line.plain).strip(" ,;:")
        if is_list and listed:
            for found in listed:
                yield from self._close()
                name = line.typed[found.start() : found.end("aside" if found["aside"] else "name")]
                self._described = Described(f"{name} {found['level']}" if found["level"] else name)
            self._follows_feats = not self._is_card
            self._has_feats = True
            if not self._is_card:
                yield from self._close()
        else:
            yield from self._trait(line)

    def _named_traits(self, line: Piece, rest: Piece) -> Iterator[Passage]:
        """`能力:甲、乙` lists names whose texts follow, and `特殊:` with a sentence is a note."""
        listed = rest.parts(_LISTED)
        if all(len(each.plain) <= 10 and not CONDITION.search(each.plain) for each in listed):
            for each in listed:
                flag = figures.flag_called(each.plain)
                yield Entries(each.span, flag) if flag else Described(each.typed)
        else:
            yield Note(line.typed)

    def _trait(self, line: Piece) -> Iterator[Passage]:
        """Reads a line of a trait, whose text is kept for the GM."""
        label, rest = line.labelled()
        yield from self._totals_in_a_trait(line)
        ruled = [*self._ruled_trait(line)] if label and not self._is_card else []
        flag = figures.flag_called(label.plain or line.plain)
        is_named = label and not label.plain[0].isdigit() and not (self._is_card and rest and self._described)
        is_bare_name = self._is_card and _SHORT_NAME.fullmatch(line.plain) and ";" not in line.plain
        if ruled:
            yield from self._close()
            for passage in ruled:
                if isinstance(passage, Described) and not passage.scopes:
                    self._described = passage
                else:
                    yield passage
        elif flag and not CONDITION.search(rest.plain):
            yield Entries(line.span, flag)
            if label:
                yield Note(line.typed)
        elif is_named:
            yield from self._close()
            self._described = Described(label.typed, rest.typed)
        elif is_bare_name and not self._described:
            yield from self._close()
            self._described = Described(line.typed)
        elif self._described and len(self._described.text + line.typed) < limits.NOTES_LENGTH:
            self._described.text += f" {line.typed}"
        else:
            yield Note(line.typed)

    def _totals_in_a_trait(self, line: Piece) -> Iterator[Passage]:
        """Reads a block's Speed, or what a card's trait adds to a total, from a sentence."""
        if not self._is_card and "speed" not in self._figures.given:
            for speed in figures.speed_in_prose(line):
                self._figures.given.add("speed")
                yield speed
        grant = total_grant(line.plain)
        if grant and self._is_card and self._described:
            name = f"{self._described.name} {grant}"
            yield Entries(line.span, f"trait {in_quotes(name)} = {grant}")

    def _ruled_trait(self, line: Piece) -> Iterator[Passage]:
        """Reads a block's trait that gives a weapon, a protection or a bonus which no total holds."""
        label, rest = line.labelled()
        standing = traits.StandingGrants() if self._has_totals else traits.standing_grants(rest, self._owner)
        if _is_only_weapons(rest):
            yield from self._armoury.read(line)
        elif standing.written:
            # A list of names may have given it already.
            self._reader.forget(f"source {name_key(label.typed)}")
            yield Entries(line.span, f"trait {in_quotes(label.typed)} = {', '.join(standing.written)}")
            if standing.rest:
                yield Described(f"{label.typed}说明", joined(standing.rest))
        elif defenses.opens_with_a_protection(rest):
            yield from defenses.defenses(line)

    def _carried(self, listed: Piece) -> Iterator[Passage]:
        """`6/6盔甲、手枪8L、绳索` on one line."""
        weapons = attack_line(listed)
        for each in listed.parts(_LISTED):
            if _ARMOR.search(each.plain):
                yield from self._defense(each)
            elif any(each.start == clause.start for clause in weapons.prose):
                yield Note(each.typed) if has_figure(each.plain) else Described(each.typed, is_item=True)
        if weapons.weapons:
            yield from (each for each in self._armoury.read(listed) if not isinstance(each, Note | Described))

    def _gear(self, line: Piece) -> Iterator[Passage]:
        """An item's name, and then lines that describe it."""
        label, rest = line.labelled()
        name = self._described.name if self._described else ""
        if _ITS_OWN_BODY.search(line.plain):
            # A vehicle's or a summons's figures aren't its owner's.
            yield from self._close()
            self._section = "prose"
            if not self._is_card:
                yield from self._other_body(line)
            yield Note(line.typed)
        elif _SHORT_NAME.fullmatch(line.plain.removesuffix(":")) and not (
            DAMAGE.search(line.plain) or _ARMOR.search(line.plain)
        ):
            yield from self._close()
            self._described = Described(line.typed.rstrip(":："), is_item=True)
        elif attack_line(rest).weapons:
            is_its_figures = name and (not label or re.search("属性|伤害", label.plain))
            if is_its_figures:
                yield from self._armoury.read(rest, label=name)
            else:
                yield from self._armoury.read(line)
        elif _ARMOR.search(line.plain):
            is_its_armor = name and re.search("属性|效果", label.plain)
            yield from defenses.defenses(rest if is_its_armor else line)
        else:
            yield Note(f"{name}：{line.typed}" if name else line.typed)


def _wrong_sum(line: Piece, working: Piece, stated: Sum) -> Unplaced:
    """A sum whose terms don't give its total. Either of the two may hold the slip."""
    equals = working.start + working.plain.index("=") - line.start
    before, after = line.typed[:equals], line.typed[equals:]
    by_total = f"{before}{stated.total - stated.added_up:+}其他{after}"
    by_terms = before + re.sub(r"\d+", str(stated.added_up), after, count=1)
    fixes = (
        Fix(line.span, by_total, Text("d10.layout.use-total", total=stated.total)),
        Fix(line.span, by_terms, Text("d10.layout.use-parts", total=stated.added_up)),
    )
    return Unplaced(line.span, fixes)


def _lists_feats(line: Piece) -> bool:
    """Whether a line goes on with a list of feats that was wrapped."""
    listed = [*_FEAT.finditer(line.plain)]
    are_feats = all(found["level"] and not figures.rating_called(found["name"]) for found in listed)
    return are_feats and not _FEAT.sub("", line.plain).strip(" ,;")


def _is_a_labelled_row(line: Piece) -> bool:
    """`生理系属性:力量6 敏捷1`, whose label isn't a trait's name."""
    label, rest = line.labelled()
    return bool(label and not figures.rating_called(label.plain) and figures.opening_rating(rest))


def _names_a_type(text: Piece) -> bool:
    return any(isinstance(each, Entries) for each in figures.descriptors(text))


def _is_only_weapons(text: Piece) -> bool:
    listed = attack_line(text) if DAMAGE.match(text.plain) and "武器" in text.plain else None
    return bool(listed and listed.weapons and not listed.prose)


def _purse(line: Piece) -> Iterator[Passage]:
    found = _PURSE.fullmatch(line.plain)
    if found is None:
        yield Ordinary(line.span)
        return
    if plots := found["plots"].replace("+", ""):
        yield Entries(line.span, f"side-plots {plots}")
    if found["points"]:
        yield Entries(line.span, f"reward-points {found['points']}")
