"""Lists of ratings that are laid out some other way, as each name and then its figure."""

import re

from bot.notation.lexicon import Lexicon, phrase_key
from bot.notation.normalize import fold
from bot.notation.postlexer import Meaning
from bot.sheet_text.spelling import QUOTED

_LONGEST_LIST = 1000
_OTHER_BOTS_COMMAND = re.compile(
    r"^ *[.。!/]st(?![a-z]) *"  # .st
    r"(?:(?P<name>[^\W0-9]{1,20})-+(?=[^\W0-9]))?",  # 小明-
    re.IGNORECASE | re.MULTILINE,
)
_ESCAPE = re.compile(rf"{QUOTED}|\\(?P<mark>[-+*_.=~#|()\[\]])")
_LEFT_OVER_FIGURE = re.compile(r" *[0-9]+ *(?:[,;(]|$)")
# `3 Athletics (Climbing),`
_FIGURE_FIRST = re.compile(r"([0-9]+)[ \t,;]+([^\W0-9][^0-9,;\t(]*)(\([^()]*\))?[ ,;\t]*")
_SLASHED = re.compile(
    r"(?<![\w/／])([^\W0-9]+(?: ?[/／] ?[^\W0-9]+){1,8})"  # STR/DEX
    r"[ :：=]*(\d+(?: ?[/／] ?\d+){1,8})(?![\d/／])"  # 3/4
)


def without_command(text: str, vocabulary: Lexicon[Meaning]) -> str:
    """Remove another bot's `.st`. The dash follows a name in `.st 小明-力量3`, and a rating in `.st 手艺-厨艺3`."""

    def rest(found: re.Match[str]) -> str:
        name = found["name"]
        if not name:
            return ""
        return f"{name}-" if vocabulary.find(name) else f'name: "{name}"; '

    return _OTHER_BOTS_COMMAND.sub(rest, text)


def unescaped(text: str) -> str:
    """Remove the backslashes that a Markdown editor puts before marks."""
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda found: found["mark"] or found[0], text)


def rejoined(lines: list[str], vocabulary: Lexicon[Meaning]) -> list[str]:
    """Join each line that was wrapped before a figure or inside brackets."""
    joined = lines[:1]
    for line in lines[1:]:
        if len(joined[-1]) < _LONGEST_LIST and _is_wrapped(joined[-1], line, vocabulary):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _is_wrapped(above: str, below: str, vocabulary: Lexicon[Meaning]) -> bool:
    ending, opening = fold(above[-60:]), fold(below[:60])
    if ending.rfind("(") > ending.rfind(")") and re.match(r"[^(]*\)", opening):
        return True
    if not _LEFT_OVER_FIGURE.match(opening):
        return False
    last_words = phrase_key(re.split(r"[,;\d]", ending)[-1])
    return any(vocabulary.meanings(last_words[start:]) for start in range(len(last_words)))


def in_pairs(line: str, vocabulary: Lexicon[Meaning]) -> str:
    """Rewrite `3 STR, 4 DEX` and `STR/DEX 3/4` as `STR 3, DEX 4`."""

    def paired(found: re.Match[str]) -> str:
        names, figures = ([each.strip() for each in fold(half).split("/")] for half in found.groups())
        if len(names) != len(figures) or not all(map(vocabulary.find, names)):
            return found[0]
        return ", ".join(map(" ".join, zip(names, figures, strict=True)))

    if len(line) >= _LONGEST_LIST or ('"' in line and not line[:1].isdigit()):
        return line
    pairs = _FIGURE_FIRST.findall(line) if line[:1].isdigit() else []
    if any(vocabulary.find(name) for _, name, _ in pairs) and not _FIGURE_FIRST.sub("", line).strip():
        return ", ".join(f"{name} {figure} {group}" for figure, name, group in pairs)
    return _SLASHED.sub(paired, line) if "/" in line or "／" in line else line
