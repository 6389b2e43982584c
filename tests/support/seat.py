"""A seat at the terminal table, in this process."""

import json
from dataclasses import dataclass

from bot.terminal.output import json_line
from bot.terminal.prompt import completions
from bot.terminal.session import Session


@dataclass
class Seen:
    """One line of `eightup play --json`."""

    ok: bool
    private: bool
    text: str
    public: str
    buttons: list
    dice: list
    result: dict
    menus: dict | None = None
    form: list | None = None
    file: dict | None = None


class Seat:
    def __init__(self, table):
        self.table = table
        self.session = Session(table)
        self.reply = None

    async def send(self, line):
        """Type a line. Directives such as `:as Ann` give None."""
        reply = await self.session.execute(line)
        if reply is None:
            return None
        self.reply = reply
        self.table.delivered(reply)
        return Seen(**json.loads(json_line(reply)))

    def complete(self, line):
        """What Tab offers after this much of a line: each choice, and its hint."""
        return {each.text: each.display_meta_text for each in completions(self.session, line)}

    async def do(self, *lines, dice=None):
        """Type lines that must all succeed. `dice` are exactly the faces that the last one throws."""
        seen = None
        for place, line in enumerate(lines, 1):
            if dice is not None and place == len(lines):
                await self.send(":dice " + " ".join(map(str, dice)))
            seen = await self.send(line)
            assert seen is None or seen.ok, f"{line} was refused: {seen.text}"
        assert dice is None or seen.dice == list(dice)
        return seen

    async def refused(self, line):
        """Type a line that must be refused, privately and without rolling. Gives the refusal's text."""
        seen = await self.send(line)
        assert (seen.ok, seen.private, seen.dice) == (False, True, []), f"{line} gave: {seen.text}"
        return seen.text
