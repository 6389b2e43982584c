"""A bestiary as text. Each entry is a sheet, headed by its game; encounters come first."""

import re
from typing import NamedTuple

from bot import limits
from bot.engine.actions import local_name
from bot.engine.context import App, Context
from bot.engine.games.sheets import exported
from bot.model.character import Character
from bot.notation.lexicon import translations
from bot.sheet_text.captions import GAME_HEADING, game_named, split_sheets
from bot.sheet_text.files import Tab
from bot.sheet_text.rule_words import rule_words
from bot.sheet_text.spelling import QUOTED, in_quotes, out_of_quotes
from bot.sheet_text.tables import as_lines
from bot.store.shapes import Encounter
from bot.text import Refusal, Text, word
from bot.text.markup import plain


def _any_language(name: str) -> str:
    return "|".join(map(re.escape, translations(local_name(name))))


_HEADING = re.compile(
    rf"(?:{GAME_HEADING}|(?P<unique>{_any_language('unique')}))"
    r"[ \t]*(?:[;；,，\n]\s*|$)",
    re.IGNORECASE,
)
# An export quotes the name and the list. Typed after a colon, they need no quotes.
# The name is bounded and spaces are never given back, so that a search takes time in step with the text.
_ENCOUNTER = re.compile(
    rf"(?:{_any_language('encounter')})(?: (?P<quoted_name>{QUOTED}) = (?P<quoted_text>{QUOTED})|"
    rf'\s*+[:：]\s*+(?P<quote>"?)(?P<name>.{{1,{2 * limits.NAME_LENGTH}}}?)'
    r"(?P=quote)\s*+=\s*+(?P<text>[^;\n]+))",
    re.IGNORECASE,
)
_NAMES_ITS_ENTRIES = re.compile(r"^[^\w\n]*(?:name|姓名) ?[:：]", re.IGNORECASE | re.MULTILINE)
_UNTITLED = re.compile(r"(?:sheet|tabelle|feuil|工作表) ?[0-9]*", re.IGNORECASE)


class Pasted(NamedTuple):
    name: str
    game: str | None
    unique: bool
    stats: str
    is_block: bool = False


def written(ctx: Context, saved: Character | Encounter) -> str:
    if isinstance(saved, Encounter):
        name, listed = in_quotes(saved.name), in_quotes(saved.text)
        return plain(word(Text("npc.text.quoted-encounter", name=name, text=listed), ctx.language))
    title, game, *lines = exported(ctx, saved).split("\n")
    unique = f" {word(local_name('unique'), ctx.language)};" if saved.unique else ""
    return plain("\n".join([title, game + unique, *lines]))


class Bestiary(NamedTuple):
    entries: list[Pasted]
    encounters: dict[str, str]
    """Each encounter's list of NPCs, by the encounter's name."""
    left_out: list[str]
    """Text that belongs to no entry."""


def read(app: App, tabs: list[Tab]) -> Bestiary:
    """Split imported tabs into entries and encounters.

    A worksheet that names nobody is one entry, under its own title.
    """
    found = Bestiary([], {}, [])
    for title, text in tabs:
        preamble, entries = _blocks(app, text) or _captioned(text)
        found.encounters.update(map(_encounter, _ENCOUNTER.finditer(preamble)))
        preamble = _ENCOUNTER.sub("", preamble).strip(" ;\n")
        is_rated = not any(entry.is_block for entry in entries) and _has_ratings(app, preamble)
        if is_rated and (entries or not title or _UNTITLED.fullmatch(title)):
            raise Refusal(Text("npc.import.no-name"))
        found.entries.extend([_pasted(title, preamble)] if is_rated else entries)
        if not is_rated and any(map(str.isalnum, preamble)):
            found.left_out.append(preamble)
    if not (found.entries or found.encounters):
        raise Refusal(Text("npc.import.no-name"))
    return found


def _has_ratings(app: App, text: str) -> bool:
    text = re.sub('[,;\t|"]', " ", as_lines(text))
    readers = (game.sheets.reader(game.nobody) for game in app.games.values())
    return any(rule_words(reader.vocabulary).are_in(text) for reader in readers)


def _blocks(app: App, text: str) -> tuple[str, list[Pasted]] | None:
    """Split a chapter of a game's book into the text above its first stat block, and the blocks."""
    if _NAMES_ITS_ENTRIES.search(text):
        return None
    for name, game in app.games.items():
        if blocks := game.sheets.reader.blocks_in(text):
            ends = [*(start for _, start in blocks[1:]), len(text)]
            entries = (
                Pasted(title, name, False, text[start:end], True)
                for (title, start), end in zip(blocks, ends, strict=True)
            )
            return text[: blocks[0][1]], [*entries]
    return None


def _captioned(text: str) -> tuple[str, list[Pasted]]:
    sheets = split_sheets(text)
    preamble = sheets.pop(0)[1] if sheets and not sheets[0][0] else ""
    return preamble, [_pasted(name, stats) for name, stats in sheets]


def _encounter(found: re.Match[str]) -> tuple[str, str]:
    if found["quoted_name"]:
        return out_of_quotes(found["quoted_name"]), out_of_quotes(found["quoted_text"])
    return found["name"], found["text"].strip()


def _pasted(name: str, stats: str) -> Pasted:
    """Read the headings above an entry's stats.

    The game's heading stays on its stats, to tell the sheet reader that the stats are an export.
    """
    game = None
    heading = ""
    unique = False
    start = 0
    while found := _HEADING.match(stats, start):
        if found["game"]:
            game, heading = game_named(found["game"]), found[0]
            if game is None:
                raise Refusal(Text("npc.import.which-game", name=name, typed=found["game"]))
        unique |= bool(found["unique"])
        start = found.end()
    return Pasted(name, game, unique, heading + stats[start:])
