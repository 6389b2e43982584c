"""The sheet entries that say what they protect against: `armor 2/4`, `dr 5/magic`, `resist fire 5`."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.damage_types import BYPASSES, DAMAGE_TYPES, DAMAGE_WORDS
from bot.notation.phrases import Lexicon, translations
from bot.sheet_text.cursor import VALUES, Cursor
from bot.sheet_text.reader import SheetReader
from bot.sheet_text.words import SheetWords
from bot.text import Phrase, Text

_RESISTED = [
    name for name, row in DAMAGE_TYPES.items() if "resist" in row.stopped_by and name != "pure-energy"
]
_OTHER_WAYS = {"resist": ("{} resistance", "{}能量抗力"), "immune": ("immune to {}", "{} immunity", "{}免疫")}


def protection_name(key: str) -> Text:
    """Of a rating such as `resist/fire`."""
    word, _, against = key.partition("/")
    return Text(f"d10.sheet.against.{word}", what=named(against))


def _ways_to_say(damage_word: str) -> list[str]:
    return [*translations(named(damage_word)), *DAMAGE_WORDS[damage_word]]


@cache
def _spellings() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {"armor": [], "armor-ranged": [], "dr": []}
    for word, types in (("resist", _RESISTED), ("immune", [*DAMAGE_TYPES])):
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
def _bypasses() -> Lexicon[str]:
    return Lexicon((spelling, name) for name in BYPASSES for spelling in _ways_to_say(name))


def _read(reader: SheetReader[D10Character], key: str, cursor: Cursor) -> None:
    if key.startswith("immune/"):
        _rate(reader, key, int(cursor.small_word("yes") or not cursor.small_word("no")))
        return
    # The bypass follows the figure, but says which rating that figure is of.
    bypass = _bypass(scout := cursor.scout()) if key == "dr" else None
    key, was = f"dr/{bypass}" if bypass else key, reader.character.rating("armor")
    _rate(reader, key, figure := reader.figure(key, cursor, reader.character.rating(key)))
    if bypass:
        cursor.position = scout.position
    if key == "armor":
        _read_ranged_armor(reader, cursor, figure - was)


def _bypass(cursor: Cursor) -> str | None:
    cursor.skip("CELL")
    return (
        next(iter(cursor.phrase(_bypasses())), None) if cursor.take(*VALUES) and "/" in cursor.gap else None
    )


def _read_ranged_armor(reader: SheetReader[D10Character], cursor: Cursor, change: int) -> None:
    """A single figure stands for both, and a signed one moves both."""
    who, typed = reader.character, cursor.tokens[cursor.position - 1]
    if cursor.mark("/") or ("/" in cursor.gap and cursor.peek("NUMBER")):
        _rate(reader, "armor-ranged", reader.figure("armor-ranged", cursor, None))
    elif "armor-ranged" in who.ratings and "armor-ranged" not in reader.understood:
        ratings = dict(who.ratings)
        ranged = ratings.pop("armor-ranged")
        moved = {"armor-ranged": max(0, ranged + change)} if typed.type == "SIGNED" else {}
        reader.character = replace(who, ratings=ratings | moved)


def _rate(reader: SheetReader[D10Character], key: str, figure: int) -> None:
    reader.note(
        key, reader.entry(key, figure) if not (figure and key.startswith("immune/")) else reader.named(key)
    )
    ratings = reader.character.ratings | {key: figure}
    if "/" in key and not figure:
        del ratings[key]
    reader.character = replace(reader.character, ratings=ratings)


def _written(who: D10Character) -> Iterator[Phrase]:
    ratings, dr = who.ratings, Text("d10.sheet.word.dr")
    if ratings.keys() & {"armor", "armor-ranged"}:
        ranged = ("/", ratings["armor-ranged"]) if "armor-ranged" in ratings else ""
        yield Text("d10.sheet.word.armor"), " ", who.rating("armor"), ranged
    if "dr" in ratings:
        yield dr, " ", ratings["dr"]
    yield from (
        (dr, " ", who.rating(f"dr/{name}"), "/", named(name)) for name in BYPASSES if f"dr/{name}" in ratings
    )
    for key in _spellings():
        if "/" in key and key in ratings:
            yield (
                protection_name(key)
                if key.startswith("immune/")
                else (protection_name(key), " ", ratings[key])
            )


PROTECTIONS = SheetWords(_spellings, _read, _written)
