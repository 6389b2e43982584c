"""The bot's own text styles, which users can't type.

Bold text, struck text and scoring dice are marked with control characters, and code with backticks. Everything that a
user types goes through `clean` first, so any mark in a reply is the bot's. Each interface then turns
the marks into its own styles and shows the rest literally.
"""

import re
import unicodedata
from datetime import UTC, datetime

BOLD = "\x02"
STRIKE = "\x03"
SCORING = "\x04"
"""Around the dice that scored."""
COMMAND = "\x05"
"""At the start of code that names a command, in the bot's own words. Discord can make that tappable."""
CHANNEL = "\x06"
"""At the start of code that holds a channel's id. Discord can show that as a link."""
TIME = "\x07"
"""At the start of code that holds `t` and a Unix time, or `f` to give the date too. Discord shows it in local time."""
HEADING = "\x0e"
"""At the start of the line that gives a card's answer."""
SMALL = "\x0f"
"""At the start of a line of small print."""
WAITING = "\x10"
"""At the start of a line that holds only until the card's buttons have been used."""
CODE = "`"
TYPED_BACKTICK = "\x1a"

_LINE_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x19\x1b-\x1f\x7f-\x9f\xad\u034f\u061c\u17b4\u17b5\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb\ud800-\udfff]"
    # A joiner has work to do only inside an emoji or a joined script.
    "|(?<![^\x00-\x7f])[\u200c\u200d]+|[\u200c\u200d]+(?![^\x00-\x7f])"
)
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
_TIME = re.compile(f"{TIME}([tf])([0-9]+)")
# Chinese has no spaces, and may break after any character.
_UNFINISHED_WORD = re.compile(r"[^\s\u2e80-\u9fff\uff00-\uffef]+$")


def clean(typed: str) -> str:
    """Typed text, with its lines, but without marks or invisible characters."""
    if not (typed.isascii() and typed.isprintable()):
        typed = _INVISIBLE.sub("", _BLANKS.sub(" ", _LINE_BREAKS.sub("\n", typed)))
        # Some keyboards and files keep an accent apart from its letter.
        typed = unicodedata.normalize("NFC", typed)
    return typed.replace(CODE, TYPED_BACKTICK)


def clean_line(typed: str) -> str:
    return " ".join(clean(typed).split())


def _in_utc(marked: re.Match[str]) -> str:
    time = datetime.fromtimestamp(int(marked[2]), UTC)
    return f"{time:%Y-%m-%d %H:%M} UTC" if marked[1] == "f" else f"{time:%H:%M}"


def plain(text: str) -> str:
    if text.isprintable():
        return text
    if TIME in text:
        text = _TIME.sub(_in_utc, text)
    unstyled = text.replace(BOLD, "").replace(SCORING, "").replace(COMMAND, "").replace(CHANNEL, "#")
    unstyled = unstyled.replace(HEADING, "").replace(SMALL, "").replace(WAITING, "⏳ ")
    return unstyled.replace(STRIKE, "~").replace(TYPED_BACKTICK, CODE)


def length(text: str) -> int:
    """Count a text's length in UTF-16 units, in which an emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    """Shorten text to about `most` characters, closing any style left open."""
    if len(text) <= most:
        return text
    kept = text[: most - 1] + "…"
    return kept + "".join(mark for mark in (CODE, SCORING, STRIKE, BOLD) if kept.count(mark) % 2)


def clip_words(text: str, most: int) -> str:
    """Like `clip`, but between words, unless one word is most of the text."""
    if len(text) <= most:
        return text
    kept = text[: most - 1]
    if not text[most - 1].isspace():
        kept = _UNFINISHED_WORD.sub("", kept)
    if len(kept) <= most // 2:
        return clip(text, most)
    return clip(text, len(kept.rstrip()) + 1)
