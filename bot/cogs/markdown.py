"""Turns the bot's marks into Discord's Markdown. Everything else is escaped, so users' text stays text."""

import re

from bot.cogs import mentions
from bot.text import Text, word
from bot.text.markup import (
    BOLD,
    CHANNEL,
    CODE,
    COMMAND,
    HEADING,
    SCORING,
    SMALL,
    STRIKE,
    TIME,
    TYPED_BACKTICK,
    WAITING,
    clip,
    length,
    plain,
)

# Besides styles: links, mentions and emoji, and at the start of a line, headings, quotes and lists.
_SPECIAL = re.compile(r"[\\*_~|<\[]|:(?=//|\w+:)")
_STARTS_A_BLOCK = re.compile(r"[-+#>]|[0-9]+\.")
_INSIDE_CODE = str.maketrans({BOLD: None, COMMAND: None, SCORING: None, STRIKE: None, TYPED_BACKTICK: "ˋ"})
_SCORING = re.compile(f"{SCORING}([^{SCORING}]*){SCORING}")
_SHORTEST_LINE = 40


def short(text: str, most: int) -> str:
    """Return a label without styles, clipped to `most` of Discord's UTF-16 units."""
    text = plain(text)
    if length(text) <= most:
        return text
    has_wide_characters = length(text) != len(text)
    return clip(text, most // 2 if has_wide_characters else most)


def _as_tiles(scored: re.Match[str]) -> str:
    """Show scoring dice as bold code, since bold alone hardly shows on digits."""
    return BOLD + " ".join(f"`{face}`" for face in scored[1].split()) + BOLD


def _escaped(text: str) -> str:
    text = _SPECIAL.sub(lambda special: f"\\{special[0]}", text)
    if SCORING in text:
        text = _SCORING.sub(_as_tiles, text)
    if start := _STARTS_A_BLOCK.match(text):
        text = f"{text[: start.end() - 1]}\\{text[start.end() - 1 :]}"
    return (
        text.replace(BOLD, "**").replace(STRIKE, "~~").replace(TYPED_BACKTICK, "\\`").replace("@", "@\u200b")
    )


def _code(text: str) -> str:
    return f"`{text.translate(_INSIDE_CODE) or ' '}`"


def _code_or_mention(text: str) -> str:
    if text.startswith(CHANNEL):
        return f"<#{text.removeprefix(CHANNEL)}>"
    if text.startswith(TIME):
        style, seconds = text[1], text[2:]
        return f"<t:{seconds}:{style}>"
    found = mentions.split(text.removeprefix(COMMAND)) if text.startswith(COMMAND) else None
    if found is None:
        return _code(text)
    mention, options = found
    return f"{mention} {_code(options)}" if options else mention


def to_markdown(line: str) -> str:
    if line.startswith(HEADING):
        return f"### {to_markdown(line.removeprefix(HEADING).replace(BOLD, ''))}"
    if line.startswith(WAITING):
        return f"⏳ {to_markdown(line.removeprefix(WAITING))}"
    if line.startswith(SMALL):
        return f"-# {to_markdown(line.removeprefix(SMALL))}"
    if CODE not in line:
        return _escaped(line)
    parts = line.split(CODE)
    return "".join(
        _code_or_mention(part) if place % 2 else _escaped(part) for place, part in enumerate(parts)
    )


def _without_tiles(lines: list[str]) -> list[str]:
    return [line.replace(SCORING, BOLD) for line in lines]


def in_full(lines: list[str], room: int) -> str | None:
    """Return the lines as Markdown, or None if they don't fit even without the dice's tiles."""
    text = "\n".join(map(to_markdown, lines))
    if length(text) > room:
        text = "\n".join(map(to_markdown, _without_tiles(lines)))
    return text if length(text) <= room else None


def shortened(lines: list[str], room: int, language: str) -> str:
    """Return the lines as Markdown cut to fit. The longest lose their ends first, since totals come first."""
    lines = _without_tiles(lines)
    longest = min(room, max(map(len, lines), default=0))
    while True:
        longest = max(_SHORTEST_LINE, longest * 3 // 4)
        text = "\n".join(to_markdown(clip(line, longest)) for line in lines)
        if length(text) <= room or longest == _SHORTEST_LINE:
            break
    kept = text.split("\n")
    while length(text) > room:
        del kept[-1 - len(kept) // 20 :]
        text = "\n".join([*kept, word(Text("discord.more-lines", count=len(lines) - len(kept)), language)])
    return text


def fitted(lines: list[str], room: int, language: str) -> str:
    text = in_full(lines, room)
    return shortened(lines, room, language) if text is None else text
