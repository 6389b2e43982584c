"""The Specialties inside a Skill's brackets, in a roll or on a sheet."""

import re
from collections.abc import Iterator
from itertools import chain

from bot.games.d10.rules.book import named
from bot.games.d10.syntax.vocabulary import names, own_specialties
from bot.notation.lexicon import translations
from bot.text.scripts import simplified

_ITEM = re.compile(r'"([^"]*)"|([^,;/"]+)')
_CAPTION = re.compile(r"^ *(专业|專業|specialty|specialties) ?:", re.IGNORECASE)
_LIMBS = ("Hands", "Legs", "Teeth")
_CHINESE_WORD = re.compile(r"[\u3400-\u9fff]+")
_CHINESE_GAP = re.compile(r"(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])")


def bracketed(brackets: str, own: tuple[str, ...] = ()) -> Iterator[tuple[str, bool]]:
    """Yield each Specialty in the brackets, by its listed name if any, and whether it was quoted."""
    for quoted, bare in _ITEM.findall(" ".join(brackets[1:-1].split())):
        pieces = _CHINESE_GAP.split(_CAPTION.sub("", bare))
        typed_names = [quoted.strip()] if quoted else chain.from_iterable(map(_split_listed_names, pieces))
        for typed in typed_names:
            if name := _known_name(typed, own):
                yield name, bool(quoted)


def _known_name(typed: str, own: tuple[str, ...]) -> str:
    """Return a Specialty as the book spells it, or else as the sheet does, or else as typed."""
    if listed := names("SPECIALTY").find(typed):
        return listed
    held = own_specialties(own).find(typed)
    return held.name if held else typed


def limbs_in(brackets: str) -> dict[str, str]:
    """Map each Specialty that was typed as another limb to the typed word.

    The reply shows the typed word, since 手 in place of 爪击 would look like a mistake.
    """
    found: dict[str, str] = {}
    for typed in _CHINESE_WORD.findall(brackets):
        name = names("SPECIALTY").find(typed)
        if name in _LIMBS and simplified(typed) not in translations(named(name)):
            found.setdefault(name, typed)
    return found


def _split_listed_names(text: str) -> list[str]:
    """Split `Climbing Jumping` into two names. Text with any unlisted word, like `Hand Axes`, is one."""
    listed = names("SPECIALTY")
    words = text.split()
    if len(words) == 1:
        return words
    found = []
    while words:
        lengths = range(min(len(words), listed.longest), 0, -1)
        length = next((n for n in lengths if listed.find(" ".join(words[:n]))), 0)
        if not length:
            return [text.strip()]
        found.append(" ".join(words[:length]))
        del words[:length]
    return found
