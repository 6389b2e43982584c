"""Each keyword's page of /rules, drawn from its row."""

from collections.abc import Iterator

from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.games.d10.combat.attack_lines import rider_effect
from bot.games.d10.rules.book import WORDS, has_message, named
from bot.games.d10.rules.keywords import ARMOR_KEYWORDS, KEYWORDS, Keyword, WayToFire
from bot.text import Text, signed

TOPICS = (*KEYWORDS, *ARMOR_KEYWORDS)


def _sheet_word(name: str) -> Text:
    return Text(f"d10.sheet.word.{name}")


def title(name: str) -> Text:
    return named(name) if name in KEYWORDS else _sheet_word(name)


def aliases() -> dict[str, str]:
    return {alias: name for name in KEYWORDS for alias in WORDS[name].aliases}


def page(name: str) -> Blocks:
    if name in KEYWORDS:
        yield Headline(Text("d10.keyword.of-weapons", keyword=title(name)))
        yield from map(Line, (*_damage_lines(KEYWORDS[name]), *_use_lines(KEYWORDS[name])))
    else:
        yield Headline(Text("d10.keyword.of-armor", keyword=title(name)))
    note = f"d10.keyword.{name}.note"
    if has_message(note):
        yield Line(Text(note))
    if name in ARMOR_KEYWORDS and ARMOR_KEYWORDS[name].holed:
        yield Line(Text("d10.keyword.holed"))
    if name in KEYWORDS and KEYWORDS[name].for_gm:
        yield Line(Text("d10.keyword.for-gm"))


def _fire_lines(fire: WayToFire) -> Iterator[Text]:
    if fire.barrage:
        yield Text("d10.keyword.barrage")
    else:
        yield Text("d10.keyword.burst", dice=signed(fire.dice), count=fire.most_targets or 1)
    yield Text("d10.keyword.rounds", count=fire.rounds)
    yield Text("d10.keyword.way-to-fire")


def _damage_lines(row: Keyword) -> Iterator[Text]:
    if row.high_speed:
        yield Text("d10.keyword.high-speed", points=row.high_speed)
    if row.deals:
        yield Text("d10.keyword.deals", type=named(row.deals))
    if row.worse_on:
        yield Text("d10.keyword.worse-on", creature=_sheet_word(row.worse_on))
    if row.aggravates:
        yield Text("d10.keyword.aggravates", figure=named(row.aggravates))
    if row.stopped_by:
        yield Text("d10.keyword.stopped-by", armor=_sheet_word(row.stopped_by))


def _use_lines(row: Keyword) -> Iterator[Text]:
    if row.fire:
        yield from _fire_lines(row.fire)
    for creature, dice in row.dice_against.items():
        yield Text("d10.keyword.dice-against", dice=signed(dice), creature=Text(f"d10.keyword.on.{creature}"))
    if row.thrown_dice:
        yield Text("d10.keyword.thrown-dice", dice=signed(row.thrown_dice))
    if row.heavier_with:
        yield Text("d10.keyword.heavier-with", word=named(row.heavier_with))
    if row.lighter_with:
        yield Text("d10.keyword.lighter-with", word=named(row.lighter_with))
    if row.noticed_at:
        yield Text("d10.keyword.noticed-at", dc=row.noticed_at)
    if row.rider:
        figure = Text(f"d10.keyword.figure.{row.rider.figure}")
        yield Text("d10.keyword.rider", effect=rider_effect(row.rider, "N"), figure=figure)
    switches = {
        "over-bulk": row.rider and row.rider.over_bulk,
        "under-armor": row.under_armor,
        "breaks-parry": row.breaks_parry,
        "shields": row.shields,
        "no-aim": row.no_aim,
        "through-cover": row.through_cover,
        "endless": row.endless,
    }
    yield from (Text(f"d10.keyword.{switch}") for switch, is_on in switches.items() if is_on)
