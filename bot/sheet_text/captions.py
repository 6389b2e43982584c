"""The headings that part several characters in one text, and say which game each is for."""

import re
from functools import cache

from bot.model.character import Character
from bot.notation.lexicon import translations
from bot.notation.normalize import name_key
from bot.sheet_text.cursor import SMALL_WORDS
from bot.sheet_text.spelling import QUOTED, by_title, game_name, trimmed, unquoted
from bot.sheet_text.tables import as_lines
from bot.text import Text


def _captions(words: str) -> re.Pattern[str]:
    """Return the pattern of a caption such as `Name: Mei`, which opens with one of these words."""
    return re.compile(
        rf"{QUOTED}|"  # Quoted text is matched only to pass over it.
        r"(?:^[^\w\n]*|(?<=[;；]) *)"  # A line's start, or a semicolon if Discord has joined the lines
        rf"(?:{words})[* ]*"
        r"(?:[:：=】]\t?|(?=[,;\t][^,;\t\n]+[,;\t]*$)[,;\t]|\t)[* ]*"  # A colon, or the edge of a cell
        rf'(?P<name>{QUOTED}|"[^"\n]*"|[^,;，；|\t\n【]+)',
        re.IGNORECASE | re.MULTILINE,
    )


# On a card that has a 姓名, a 名称 is a power's or an item's.
_CAPTIONS = _captions("name|姓名"), _captions("monster|creature|名字|角色名|(?:[单單]位)?名[称稱]|怪物")
_HEADING = re.compile(r"^(?P<level>#{1,6}) +(?P<name>[^\n]+)", re.MULTILINE)
_GAME_WORD = "|".join([*translations(Text("name.game")), "遊戲"])
GAME_HEADING = re.compile(rf"(?:{_GAME_WORD})\s*[:：=]\s*(?P<game>[^;；,，\n]+)").pattern
_EXPORT_HEADING = re.compile(
    rf"[\s\x1a]*(?:(?:name|姓名) ?[:：] ?{QUOTED}[;；\s]*)?{GAME_HEADING}[;；,，]?\s*", re.IGNORECASE
)


@cache
def _games() -> dict[str, str]:
    return by_title({kind.game: game_name(kind.game) for kind in Character.__subclasses__()})


def game_named(title: str) -> str | None:
    return _games().get(name_key(title))


def split_game(text: str) -> tuple[str | None, str]:
    """Return the game that heads an export, and the text after it. Any other text is left whole."""
    found = _EXPORT_HEADING.match(text)
    game = game_named(found["game"]) if found else None
    if found is None or game is None:
        return None, text
    return game, text[found.end() :]


def _titles(text: str) -> list[re.Match[str]]:
    """Find a text's captions, or else its Markdown headings as deep as the first with figures under it."""
    for pattern in _CAPTIONS:
        if titles := [found for found in pattern.finditer(text) if found["name"]]:
            return titles
    headings = [each for each in _HEADING.finditer(text) if not SMALL_WORDS["heading"].find(each["name"])]
    ends = [*(each.start() for each in headings[1:]), len(text)]
    for heading, end in zip(headings, ends, strict=False):
        if re.search(r"\d", text[heading.end() : end]):
            return [each for each in headings if each["level"] == heading["level"]]
    return []


def split_sheets(text: str) -> list[tuple[str, str]]:
    """Return each character's name and text. Any text above the first caption has an empty name."""
    text = as_lines(text)
    titles = _titles(text)
    names = ["", *(" ".join(unquoted(title["name"].strip("* ")).split()) for title in titles)]
    starts = [0, *(title.end() for title in titles)]
    ends = [*(title.start() for title in titles), len(text)]
    bodies = (trimmed(text[start:end]) for start, end in zip(starts, ends, strict=True))
    return [sheet for sheet in zip(names, bodies, strict=True) if any(sheet)]
