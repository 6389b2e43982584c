"""Other bots' notation and plain speech into ours, by the tables of seeds/dialects.toml."""

import re
from functools import cache

from bot.notation.lexicon import simplified
from bot.notation.normalize import NUMERAL, numeral_value, with_digits
from bot.resources import load_seed

_SHORTHANDS = {"ROLL": r"[0-9]*d[0-9%f]+", "OPTION": r"(?<=[0-9%]) ?", "NUMERAL": f"({NUMERAL})"}


@cache
def _rows(table: str) -> list[tuple[re.Pattern[str], list[str]]]:
    rows = []
    for pattern, *replacements in load_seed("dialects", dict[str, list[list[str]]])[table]:
        expanded = re.sub("|".join(_SHORTHANDS), lambda found: _SHORTHANDS[found[0]], pattern)
        rows.append((re.compile(expanded, re.IGNORECASE), replacements))
    return rows


def _replaced(pattern: re.Pattern[str], meaning: str, text: str) -> str:
    """Replace each match in the text's Simplified form. The rest keeps the script that it was typed in."""
    for found in reversed(list(pattern.finditer(simplified(text)))):
        parts = re.split(r"\\([0-9])", meaning)
        typed = (text[slice(*found.span(int(group)))] for group in parts[1::2])
        parts[1::2] = [str(numeral_value(each)) if re.fullmatch(NUMERAL, each) else each for each in typed]
        text = text[: found.start()] + "".join(parts) + text[found.end() :]
    return text.strip()


def translated(text: str) -> str | None:
    """Translate notation that can mean only one thing. Return None if the text has none."""
    ours = typed = with_digits(text, before="次个個颗顆枚粒面")
    for pattern, (meaning,) in _rows("sure"):
        ours = _replaced(pattern, meaning, ours)
    return ours if ours != typed else None


def meanings(text: str, table: str) -> list[str]:
    """Return what a text may mean, by the `likely` or the `disputed` rows."""
    simple = simplified(text)
    found = []
    for pattern, replacements in _rows(table):
        if pattern.search(simple):
            found += [_replaced(pattern, replacement, text) for replacement in replacements]
    return found
