"""The sheet entries that say what they protect against: `armor 2/4`, `dr 5/magic`, `resist fire 5`."""

from collections.abc import Iterator
from functools import cache

from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.conditions import table
from bot.games.d10.rules.creatures import IMMUNITIES, OTHER_IMMUNITIES, immunity_title
from bot.games.d10.rules.damage_types import BYPASSES, DAMAGE_TYPES, DAMAGE_WORDS
from bot.games.d10.sheet.changes import Rate, RateBothArmors
from bot.games.d10.sheet.ratings import protection_name
from bot.notation.lexicon import Lexicon, translations
from bot.sheet_text.amounts import take_amount, take_outright
from bot.sheet_text.changes import Amount
from bot.sheet_text.cursor import VALUES, Cursor
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Text

_RESISTED = [
    name for name, row in DAMAGE_TYPES.items() if "resist" in row.stopped_by and name != "pure-energy"
]
_OTHER_WAYS = {"resist": ("{} resistance", "{}能量抗力"), "immune": ("immune to {}", "{} immunity", "{}免疫")}


def _ways_to_say(name: str) -> list[str]:
    if name in table.KINDS:
        return table.spellings(name)
    if name in table.STATES:
        return [*translations(table.title(name)), *table.STATES[name].aliases]
    if name in OTHER_IMMUNITIES:
        return [*translations(immunity_title(name)), *OTHER_IMMUNITIES[name]]
    return [*translations(named(name)), *DAMAGE_WORDS.get(name, ())]


@cache
def spellings() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {"armor": [], "armor-ranged": [], "dr": []}
    for word, types in (
        ("resist", _RESISTED),
        ("immune", IMMUNITIES),
    ):
        for name in types:
            said = _ways_to_say(name)
            forms = (Text(f"d10.sheet.against.{word}", what=each) for each in said)
            found[f"{word}/{name}"] = [
                *translations(protection_name(f"{word}/{name}")),
                *(spelling for form in forms for spelling in translations(form)),
                *(way.format(each) for way in _OTHER_WAYS[word] for each in said),
            ]
    return found


@cache
def immunities() -> Lexicon[str]:
    return Lexicon((spelling, name) for name in IMMUNITIES for spelling in _ways_to_say(name))


@cache
def bypasses() -> Lexicon[str]:
    return Lexicon((spelling, name) for name in BYPASSES for spelling in _ways_to_say(name))


def _read(reader: SheetReader[D10Character], name: str, cursor: Cursor) -> None:
    key = reader.original.key
    if name.startswith("immune/"):
        reader.write(Rate(key, name, Amount(int(cursor.take_yes_or_no()))))
        return
    # The bypass follows the figure, but says which rating that figure is of.
    after_bypass = cursor.lookahead()
    bypass = _take_bypass(after_bypass) if name == "dr" else None
    if bypass:
        name = f"dr/{bypass}"
    amount = take_amount(reader, name, cursor, lambda who: who.ratings.get(name, 0))
    if bypass:
        cursor.advance_to(after_bypass)
    if name == "armor":
        _read_armor(reader, amount, cursor)
    else:
        reader.write(Rate(key, name, amount))


def _read_armor(reader: SheetReader[D10Character], amount: Amount, cursor: Cursor) -> None:
    """Write melee armor, and ranged armor from the figure after any slash."""
    key = reader.original.key
    if cursor.take_mark("/") or ("/" in cursor.gap and cursor.peek("NUMBER")):
        reader.write(Rate(key, "armor", amount))
        reader.write(Rate(key, "armor-ranged", Amount(take_outright(reader, "armor-ranged", cursor))))
    elif "armor-ranged" in reader.understood:
        reader.write(Rate(key, "armor", amount))
    else:
        reader.write(RateBothArmors(key, "armor", amount))


def _take_bypass(cursor: Cursor) -> str | None:
    """Take the `5/magic` of a DR, and return the bypass."""
    cursor.skip("CELL")
    if not cursor.take(*VALUES) or "/" not in cursor.gap:
        return None
    return next(iter(cursor.take_phrase(bypasses())), None)


def _written(who: D10Character) -> Iterator[Phrase]:
    ratings = who.ratings
    dr = Text("d10.sheet.word.dr")
    if "armor" in ratings:
        ranged = ("/", ratings["armor-ranged"]) if "armor-ranged" in ratings else ""
        yield Text("d10.sheet.word.armor"), " ", ratings["armor"], ranged
    elif "armor-ranged" in ratings:
        yield Text("d10.sheet.word.armor-ranged"), " ", ratings["armor-ranged"]
    if "dr" in ratings:
        yield dr, " ", ratings["dr"]
    for bypass in BYPASSES:
        if f"dr/{bypass}" in ratings:
            yield dr, " ", ratings[f"dr/{bypass}"], "/", named(bypass)
    for key in spellings():
        if "/" not in key or key not in ratings:
            continue
        if key.startswith("immune/"):
            yield protection_name(key)
        else:
            yield protection_name(key), " ", ratings[key]


PROTECTIONS = SheetWords(spellings, _read, _written)
