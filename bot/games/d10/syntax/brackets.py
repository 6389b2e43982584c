"""The Specialties inside a Skill's brackets, in a roll or on a sheet."""

import re
from collections.abc import Iterator

from bot.games.d10.syntax.vocabulary import names, own_specialties

_ITEM = re.compile(r'"([^"]*)"|([^,;/"]+)')
_CAPTION = re.compile(r"^ *(专业|專業|specialty|specialties) ?:", re.IGNORECASE)
_CHINESE_GAP = re.compile(r"(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])")


def bracketed(brackets: str, own: tuple[str, ...] = ()) -> Iterator[tuple[str, bool]]:
    """Each by its listed name if it has one, and whether it was quoted."""
    for quoted, bare in _ITEM.findall(" ".join(brackets[1:-1].split())):
        pieces = _CHINESE_GAP.split(_CAPTION.sub("", bare))
        for typed in [quoted.strip()] if quoted else [name for each in pieces for name in _listed_run(each)]:
            held = own_specialties(own).find(typed)
            if name := names("SPECIALTY").find(typed) or (held.name if held else typed):
                yield name, bool(quoted)


def _listed_run(text: str) -> list[str]:
    """`Climbing Jumping` as two names. Any other word in it makes the whole one name, as in `Hand Axes`."""
    listed, words, found = names("SPECIALTY"), text.split(), []
    while words:
        lengths = range(min(len(words), listed.longest), 0, -1)
        if not (length := next((n for n in lengths if listed.find(" ".join(words[:n]))), 0)):
            return [text.strip()]
        found.append(" ".join(words[:length]))
        del words[:length]
    return found
