"""A stat block's `天生武器：爪子视为13L，破甲4`, as the weapon entries that it stands for."""

import re

from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.syntax.vocabulary import names
from bot.notation.phrases import spelled_like
from bot.sheet_text.writing import QUOTED
from bot.text import Text

_WEAPON = re.compile(
    r"(?P<name>[^\W0-9]{1,20}?)(?: ?\*[0-9])? ?[均都各]?(?:[视視][为為])?[ :]?(?P<damage>[0-9]+ ?[BLA])(?![a-z])"
    r"(?P<keywords>(?:[ ,(]*(?:破甲|破魔|高速|(?:armou?r[- ]|magic[- ])?pierce|high[- ]speed) ?[0-9]+\)?)*)[ ,;。]*",
    re.IGNORECASE,
)
_HEADING = re.compile(rf"{QUOTED}|(?<![\w:])(?P<heading>天生武器|natural weapons?)[* ]*:[* ]*", re.IGNORECASE)


def as_weapon_entries(line: str, folded: str) -> str:
    """The two are the same line, character for character. What follows the last weapon stays as it is."""
    parts, done = [], 0
    for heading in _HEADING.finditer(folded):
        if heading["heading"] and heading.start() >= done and _WEAPON.match(folded, heading.end()):
            parts.append(line[done : heading.start()])
            done = heading.end()
            while weapon := _WEAPON.match(folded, done):
                parts += (
                    f"; {_entry(name, weapon)}; "
                    for name in re.split("(?<=.)[和与與及](?=.)", weapon["name"])
                )
                done = weapon.end()
    return "".join([*parts, line[done:]])


def _entry(name: str, weapon: re.Match[str]) -> str:
    strength, brawl = (spelled_like(name, named(each)) for each in ("STR", "Brawl"))
    listed = names("SPECIALTY").find(name)
    # A listed Specialty supplies its own Attribute.
    is_listed = listed and "Brawl" in BOOK.specialties[listed].skills and BOOK.specialties[listed].attack
    check = f"{brawl}({name})" if is_listed else f'{strength}+{brawl}("{name}")'
    keywords = re.sub("[ ,()]+", " ", weapon["keywords"]).strip()
    title = spelled_like(name, Text("d10.word.weapon"))
    return f"{title} {name} = {check} {weapon['damage'].replace(' ', '')} {keywords}".strip()
