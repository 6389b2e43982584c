"""A bestiary as text. Each entry is a sheet, headed by its game; encounters come first."""

import re
from typing import NamedTuple

from bot import limits
from bot.engine.actions import local_name
from bot.engine.context import Context
from bot.engine.games.sheets import exported
from bot.model.character import Character
from bot.notation.phrases import translations
from bot.sheet_text.splitting import GAME_HEADING, game_named, split_sheets
from bot.sheet_text.writing import QUOTED, in_quotes, out_of_quotes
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


class Pasted(NamedTuple):
    name: str
    game: str | None
    unique: bool
    stats: str


def written(ctx: Context, saved: Character | Encounter) -> str:
    if isinstance(saved, Encounter):
        name, listed = in_quotes(saved.name), in_quotes(saved.text)
        return plain(word(Text("npc.text.quoted-encounter", name=name, text=listed), ctx.language))
    title, game, *lines = exported(ctx, saved).split("\n")
    unique = f" {word(local_name('unique'), ctx.language)};" if saved.unique else ""
    return plain("\n".join([title, game + unique, *lines]))


def read(text: str) -> tuple[list[Pasted], dict[str, str]]:
    """The entries, and each encounter's list by its name."""
    sheets = split_sheets(text)
    preamble = sheets.pop(0)[1] if sheets and not sheets[0][0] else ""
    encounters = dict(map(_encounter, _ENCOUNTER.finditer(preamble)))
    if not (sheets or encounters) or re.search(r"\d", _ENCOUNTER.sub("", preamble)):
        raise Refusal(Text("npc.import.no-name"))
    return [_pasted(name, stats) for name, stats in sheets], encounters


def _encounter(found: re.Match[str]) -> tuple[str, str]:
    if found["quoted_name"]:
        return out_of_quotes(found["quoted_name"]), out_of_quotes(found["quoted_text"])
    return found["name"], found["text"].strip()


def _pasted(name: str, stats: str) -> Pasted:
    """The game's heading stays on its stats, where it tells the reader that they are an export's."""
    game, heading, unique, start = None, "", False, 0
    while found := _HEADING.match(stats, start):
        if found["game"]:
            game, heading = game_named(found["game"]), found[0]
            if game is None:
                raise Refusal(Text("npc.import.which-game", name=name, typed=found["game"]))
        unique |= bool(found["unique"])
        start = found.end()
    return Pasted(name, game, unique, heading + stats[start:])
