"""Characters and checks for calling the rules directly, with no table."""

from functools import cache

from msgspec.structs import replace

from bot.games.soterion.rules import target_number
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.sheet.reader import SoterionReader
from bot.games.soterion.syntax import SoterionNotation, declare
from bot.model.effects import Effect

HOUSE = {"ties": "meet", "crush": "score"}


@cache
def _read(stats):
    blank = SoterionCharacter(key="wren", name="Wren", owner="ann")
    if not stats:
        return blank
    reading = SoterionReader(blank).read(stats)
    assert (reading.refusal, reading.notes) == (None, []), stats
    return reading.character


def sheet(stats="", *effects, **fields):
    """A player's character. An effect may be given by its name."""
    borne = tuple(Effect(each) if isinstance(each, str) else each for each in effects)
    return replace(_read(stats.strip(", ")), effects=borne, **fields)


def declared(words):
    return declare(SoterionNotation().read(words))


def check(words, who=None, defender=None, usual="", **house):
    return target_number.build(declared(words), who or sheet(), HOUSE | house, defender, usual)
