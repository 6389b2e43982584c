"""The bot's own text styles, which users can't type.

Bold text, struck text and scoring dice are marked with control characters, and code with backticks. Everything that a
user types goes through `clean` first, so any mark in a reply is the bot's. Each interface then turns
the marks into its own styles and shows the rest literally.
"""

import re
import unicodedata

BOLD = "\x02"
STRIKE = "\x03"
SCORING = "\x04"
"""Around the dice that scored."""
COMMAND = "\x05"
"""At the start of code that names a command, in the bot's own words. Discord can make that tappable."""
CHANNEL = "\x06"
"""At the start of code that holds a channel's id. Discord can show that as a link."""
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


def clean(typed: str) -> str:
    """Typed text, with its lines, but without marks or invisible characters."""
    if not (typed.isascii() and typed.isprintable()):
        typed = _INVISIBLE.sub("", _BLANKS.sub(" ", _LINE_BREAKS.sub("\n", typed)))
        # Some keyboards and files keep an accent apart from its letter.
        typed = unicodedata.normalize("NFC", typed)
    return typed.replace(CODE, TYPED_BACKTICK)


def clean_line(typed: str) -> str:
    return " ".join(clean(typed).split())


def plain(text: str) -> str:
    unstyled = text.replace(BOLD, "").replace(SCORING, "").replace(COMMAND, "").replace(CHANNEL, "#")
    return unstyled.replace(STRIKE, "~").replace(TYPED_BACKTICK, CODE)


def length(text: str) -> int:
    """Counted the longer way, in which an emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    """Shorten text to about `most` characters, closing any style left open."""
    if len(text) <= most:
        return text
    kept = text[: most - 1] + "…"
    return kept + "".join(mark for mark in (CODE, SCORING, STRIKE, BOLD) if kept.count(mark) % 2)
