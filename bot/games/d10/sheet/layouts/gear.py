"""The lines under 装备: items, among which there may be weapons and armor."""

import re
from collections.abc import Iterator

from bot.games.d10.sheet.layouts import defenses
from bot.games.d10.sheet.layouts.attack_lines import DAMAGE, attack_line
from bot.games.d10.sheet.layouts.block import Block
from bot.games.d10.sheet.layouts.pieces import Piece, has_figure
from bot.sheet_text.passages import Described, Note, Passage

_ARMOR = re.compile(
    r"(?:盔甲|盾牌|护甲)(?:防御)?:?[0-9]"  # 盔甲防御:4
    r"|[0-9]点?(?:盔甲|盾牌|护甲)"  # 4点盔甲
    r"|[0-9]/[0-9]+[^0-9,]{0,4}甲"  # 4/2的锁子甲
)
# Health, structure or plating, which a vehicle or a summons has.
_ITS_OWN_BODY = re.compile(r"(?:^| )(?:生命值?|结构值|装甲值):? ?[0-9]")


def read_list(block: Block, listed: Piece) -> Iterator[Passage]:
    """Read gear that is all on its heading's line, as in `装备:6/6盔甲、手枪8L、绳索`."""
    attacks = attack_line(listed)
    other_starts = {clause.start for clause in attacks.prose}
    for item in listed.items():
        if _ARMOR.search(item.plain):
            yield from block.read_defense(item)
        elif item.start in other_starts and has_figure(item.plain):
            yield Note(item.typed)
        elif item.start in other_starts:
            yield Described(item.typed, is_item=True)
    if attacks.weapons:
        # The rest of the line has been read above.
        yield from (each for each in block.armory.read(listed) if not isinstance(each, Note | Described))


def read_line(block: Block, line: Piece) -> Iterator[Passage]:
    """Read an item's name, or a line that describes the item above it."""
    label, rest = line.labelled()
    item = block.described.name if block.described else ""
    if _ITS_OWN_BODY.search(line.plain):
        yield from block.close()
        if block.is_card:
            block.section = "prose"
        else:
            yield block.begin_other_body(line)
        yield Note(line.typed)
    elif _names_an_item(line):
        yield from block.describe(Described(line.typed.rstrip(":："), is_item=True))
    elif attack_line(rest).weapons:
        if item and (not label or re.search("属性|伤害", label.plain)):
            yield from block.armory.read(rest, label=item)
        else:
            yield from block.armory.read(line)
    elif _ARMOR.search(line.plain):
        is_the_items = item and re.search("属性|效果", label.plain)
        yield from defenses.defenses(rest if is_the_items else line)
    elif item:
        yield Note(f"{item}：{line.typed}")
    else:
        yield Note(line.typed)


def _names_an_item(line: Piece) -> bool:
    name = line.cut(0, len(line.plain.removesuffix(":")))
    return name.is_a_short_name and not (DAMAGE.search(line.plain) or _ARMOR.search(line.plain))
