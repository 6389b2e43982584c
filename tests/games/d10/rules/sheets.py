"""Characters, checks and attacks for calling the rules directly, with no table."""

from functools import cache

from msgspec.structs import replace

from bot.games.d10.rules import pool
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat import attack
from bot.games.d10.sheet.reader import D10Reader
from bot.games.d10.syntax import D10Notation, declare
from bot.model.effects import Effect
from bot.model.fight import Fight, Turn

HOUSE = {"currents": "dc", "ruin": "exceed"}
IDA = (
    "STR 4, DEX 3, INT 2, PER 3, RES 1, COM 1, Blade 5 (Longswords), Brawl 2 (Hands), Firearms 4 (all specialties), "
    "Archery 2 (Bows), Athletics 1 (all specialties), Occult 3 (Evocation)"
)


@cache
def _read(stats):
    blank = D10Character(key="mei", name="Mei", owner="ann")
    if not stats:
        return blank
    reading = D10Reader(blank).read(stats)
    assert (reading.refusal, reading.notes) == (None, []), stats
    return reading.character


def sheet(stats="", *effects, **fields):
    """A player's character. An effect may be given by its name."""
    borne = tuple(Effect(each) if isinstance(each, str) else each for each in effects)
    return replace(_read(stats.strip(", ")), effects=borne, **fields)


def ida(stats="", *effects, **fields):
    """An attacker, with these stats in place of her own."""
    who = D10Reader(_read(IDA)).read(stats).character if stats else _read(IDA)
    return replace(who, key="ida", effects=sheet("", *effects).effects, **fields)


def declared(words):
    return declare(D10Notation().read(words).check)


def check(words, who=None, **keywords):
    return pool.build(declared(words), who or sheet(), HOUSE, **keywords)


def plan(words, target=None, attacker=None, fight=None, **keywords):
    return attack.plan(declared(words), attacker or ida(), target, fight, HOUSE, **keywords)


def fight_of(*keys, holds=(), **fields):
    """A fight in its second round, in which everyone has acted."""
    turns = tuple(Turn(place, key, 10 - place, (key,), has_acted=True) for place, key in enumerate(keys, 1))
    return replace(Fight(key="table", id=1, game="d10", round=2, turns=turns, holds=holds), **fields)


def labelled(terms):
    """Terms as a dict, by the last word of each label's key."""
    return {getattr(term.label, "key", str(term.label)).rpartition(".")[2]: term.value for term in terms}
