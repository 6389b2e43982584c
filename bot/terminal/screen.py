"""Prints replies in colour."""

import re
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot import text
from bot.engine.replies.layout import arranged
from bot.engine.replies.messages import Control, File, Message, Reply
from bot.store.records import Tone
from bot.terminal.output import messages
from bot.text.markup import BOLD, CODE, SCORING, SMALL, STRIKE, plain

_COLOURS = {
    Tone.NEUTRAL: "blue",
    Tone.GREAT: "bright_cyan",
    Tone.GOOD: "green",
    Tone.POOR: "yellow",
    Tone.BAD: "red",
    Tone.REFUSED: "magenta",
}
_STYLES = {BOLD: "bold", SCORING: "bold reverse", STRIKE: "strike dim", CODE: "cyan"}
_MARKS = re.compile(f"([{''.join(_STYLES)}])")


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False)

    def show(self, reply: Reply) -> None:
        for message in messages(reply):
            self._show_message(message)

    def remark(self, line: str) -> None:
        self._console.print(self._styled(line))

    def _styled(self, line: str) -> Text:
        if self._console.color_system is None:
            return Text(plain(line))
        styled = Text(style="dim" if line.startswith(SMALL) else "")
        active: set[str] = set()
        for part in _MARKS.split(line):
            if part in _STYLES:
                active ^= {_STYLES[part]}
            else:
                styled.append(plain(part), " ".join(active))
        return styled

    def _show_message(self, message: Message) -> None:
        lines = [self._styled(line) for line in message.lines]
        if message.file:
            lines.append(Text(text.word(_save(message.file), message.language)))
        only_you = text.word(text.Text("terminal.only-you"), message.language) if message.private else ""
        if small_print := " · ".join(filter(None, [plain(message.small_print), only_you])):
            lines.append(Text(small_print, "dim"))
        controls = arranged(message.controls, message.language)
        lines += (_menu(control) for control in controls if control.entries and not control.rare)
        if buttons := [_button(control) for control in controls if not control.entries]:
            lines.append(Text(" ").join(buttons))
        lines += (_menu(control) for control in controls if control.entries and control.rare)
        # Assembled, since a text's own style would spread to whatever is added to it.
        edge = Text.assemble(("┆ " if message.private else "▌ ", _COLOURS[message.tone]))
        width = max(20, self._console.width - 2)
        wrapped = [edge + row for line in lines for row in line.wrap(self._console, width)]
        self._console.print(Text("\n").join(wrapped), end="\n\n")


def _button(control: Control) -> Text:
    return Text(f"[{plain(control.label)}]", "blue" if control.style == "plain" else "bold blue")


def _menu(control: Control) -> Text:
    return Text.assemble((f"▾ {plain(control.label)} ", "blue"), (plain(" · ".join(control.entries)), "dim"))


def _save(file: File) -> text.Text:
    """Save a file in the current folder, never over another, and return a line that says so."""
    wanted = Path(file.name)
    paths = (wanted.with_stem(f"{wanted.stem}-{copy}") if copy > 1 else wanted for copy in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        path.write_bytes(file.content)
    except OSError as error:
        return text.Text("terminal.cannot-save", path=str(path), reason=error.strerror or "")
    return text.Text("terminal.saved", path=str(path))
