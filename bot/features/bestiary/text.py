"""A bestiary as text. Each entry is a sheet, headed by its game; encounters come first."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from bot import limits
from bot.engine.actions import local_name
from bot.engine.games.game import Game
from bot.model.character import Character
from bot.notation.folding import name_key
from bot.notation.phrases import translations
from bot.sheet_text.splitting import split_sheets
from bot.store.shapes import Encounter
from bot.text import Refusal, Text, word
from bot.text.markup import plain


def _any_language(name: str) -> str:
    return "|".join(map(re.escape, translations(local_name(name))))


_HEADING = re.compile(
    rf"(?:(?:{_any_language('game')})\s*[:：]\s*(?P<game>[^;；,，\n]+)|(?P<unique>{_any_language('unique')}))"
    r"[ \t]*(?:[;；,，\n]\s*|$)",
    re.IGNORECASE,
)
# The name is bounded and spaces are never given back, so that a search takes time in step with the text.
_ENCOUNTER = re.compile(
    rf'(?:{_any_language("encounter")})\s*+[:：]\s*+(?P<quote>"?)(?P<name>.{{1,{2 * limits.NAME_LENGTH}}}?)'
    r"(?P=quote)\s*+=\s*+(?P<text>[^;\n]+)",
    re.IGNORECASE,
)


class Pasted(NamedTuple):
    name: str
    game: str | None
    unique: bool
    stats: str


def write(
    entries: Iterable[Character],
    encounters: Iterable[Encounter],
    games: Mapping[str, Game[Any]],
    language: str,
) -> str:
    lists = (
        word(Text("npc.text.encounter", name=each.name, text=re.sub("[;；]", ",", each.text)), language)
        for each in encounters
    )
    parts = ["\n".join(lists)]
    for who in entries:
        title, *lines = games[who.game].sheets.export(who, language).split("\n")
        heading = Text("npc.text.unique" if who.unique else "npc.text.game", game=local_name(who.game))
        parts.append("\n".join([title, word(heading, language), *lines]))
    return plain("\n\n".join(filter(None, parts)))


def read(text: str, games: Iterable[str]) -> tuple[list[Pasted], dict[str, str]]:
    """The entries, and each encounter's list by its name."""
    spellings = {name_key(each): game for game in games for each in translations(local_name(game))}
    sheets = split_sheets(text)
    preamble = sheets.pop(0)[1] if sheets and not sheets[0][0] else ""
    encounters = {found["name"]: found["text"].strip() for found in _ENCOUNTER.finditer(preamble)}
    if not (sheets or encounters) or re.search(r"\d", _ENCOUNTER.sub("", preamble)):
        raise Refusal(Text("npc.import.no-name"))
    return [_pasted(name, stats, spellings) for name, stats in sheets], encounters


def _pasted(name: str, stats: str, games: Mapping[str, str]) -> Pasted:
    game, unique, start = None, False, 0
    while found := _HEADING.match(stats, start):
        if found["game"] and (game := games.get(name_key(found["game"]))) is None:
            raise Refusal(Text("npc.import.which-game", name=name, typed=found["game"]))
        unique |= bool(found["unique"])
        start = found.end()
    return Pasted(name, game, unique, stats[start:])
