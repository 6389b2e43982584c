"""Who is at the keyboard, where they are, and what each line asks of the table."""

import time
from pathlib import Path
from typing import Any

from bot import limits
from bot.commands.completion import Choice
from bot.commands.declaration import Command
from bot.commands.request import Person, Place, Request
from bot.errors import Refusal
from bot.markup import choices, clean_line
from bot.notation.text import name_key
from bot.replies.message import Button, Reply
from bot.table import Table, refusal
from bot.terminal.lines import find_command, first_word, split_options

_AT_FIRST = "you"
DIRECTIVES = {
    ":as": "act as this user, as in :as Ann",
    ":in": "go to server/channel, or server/channel/thread",
    ":dice": "the next command uses these faces first, as in :dice 8 10 5",
    ":press": "press the newest button with this label, or the start of one",
}


def _person(name: str) -> Person:
    name = clean_line(name).removeprefix("@")
    # Stored keys are joined with slashes.
    user = name.casefold().replace("/", " ")
    # Replies are in the third person, where "you rolls" won't do.
    return Person(user, "Player" if user == _AT_FIRST else name)


def _label_key(label: str) -> str:
    return name_key(label.strip("[] ")).rstrip("….")


class Session:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.person = _person(_AT_FIRST)
        self.place = Place("home", "home>main")
        self.open_form: Button | None = None
        self._faces: tuple[int, ...] | None = None
        self._last_id = 0

    async def execute(self, line: str) -> Reply | None:
        """A command or a press gets a reply. Any other line gets none, or raises a Refusal."""
        word, rest = first_word(line)
        if word.startswith("/") or word == ":press":
            try:
                return await self._submit(self._request(word, rest, line.strip()))
            except Refusal as refused:
                return refusal(str(refused))
            finally:
                self._faces = None
        if word and not word.startswith("#"):
            self._direct(word, rest.strip())
        return None

    async def fill(self, answers: list[str]) -> Reply:
        return await self._submit(self._form_request(answers))

    def complete(self, command: Command, options: dict[str, str], option: str) -> list[Choice]:
        others = {name: text.strip() for name, text in options.items()}
        return self.table.complete(
            self._new(command=command.name, options=others), option, options[option].lstrip()
        )

    def labels(self) -> list[str]:
        return list(
            dict.fromkeys(button.label for button in self.table.buttons_in_view(self.place, self.person.id))
        )

    def _direct(self, word: str, rest: str) -> None:
        parts = [clean_line(part) for part in rest.split("/")]
        if word == ":as" and _person(rest).name:
            self.person, self.open_form = _person(rest), None
        elif word == ":in" and len(parts) in (2, 3) and all(parts):
            parent = ">".join(parts[:2]) if len(parts) == 3 else None
            self.place, self.open_form = Place(parts[0], ">".join(parts), parent), None
        elif word == ":dice" and all(
            face.removeprefix("-").isdecimal() and len(face) <= limits.DIGITS
            for face in rest.replace(",", " ").split()
        ):
            self._faces = tuple(map(int, rest.replace(",", " ").split()))
        elif word in DIRECTIVES:
            raise Refusal(f"`{word}`: {DIRECTIVES[word]}.")
        else:
            raise Refusal(f"A line starts with `/` for a command, or with {choices(DIRECTIVES)}.")

    def _new(self, **fields: Any) -> Request:
        self._last_id = max(self._last_id + 1, time.time_ns())
        return Request(id=self._last_id, person=self.person, place=self.place, faces=self._faces, **fields)

    def _request(self, word: str, rest: str, line: str) -> Request:
        if word == ":press":
            return self._new(button=self._button(rest).id)
        if word == "/fill":
            return self._form_request(
                rest.split("|")
                if self.open_form and self.open_form.form and self.open_form.form.fields[1:]
                else [rest]
            )
        command, text = find_command(line)
        typed = split_options(command, text)
        options: dict[str, Any] = dict(typed)
        for option in command.options:
            if option.kind in ("user", "file") and (given := options.pop(option.name, "").strip()):
                options[option.name] = _person(given) if option.kind == "user" else _read_file(given)
        return self._new(command=command.name, options=options)

    def _button(self, label: str) -> Button:
        """The newest with this whole label, or else the newest whose label starts so."""
        wanted, begun = _label_key(label), None
        for button in self.table.buttons_in_view(self.place, self.person.id):
            if _label_key(button.label) == wanted:
                return button
            if wanted and not begun and _label_key(button.label).startswith(wanted):
                begun = button
        if begun:
            return begun
        known = f" Try {choices(labels[:6])}." if (labels := self.labels()) else ""
        raise Refusal(f"You can see no button called `{clean_line(label)[:80]}` here.{known}")

    def _form_request(self, answers: list[str]) -> Request:
        """A blank answer leaves what the box already held."""
        if self.open_form is None or (form := self.open_form.form) is None:
            raise Refusal(
                "No box is open. `/fill` answers the one that a button or a command has just opened."
            )
        if len(answers) > len(form.fields):
            raise Refusal(f"That box has {len(form.fields)} fields, and that is {len(answers)} answers.")
        written = {field.option: field.value for field in form.fields}
        written |= {
            field.option: text for field, text in zip(form.fields, answers, strict=False) if text.strip()
        }
        return self._new(button=self.open_form.id, answers=written)

    async def _submit(self, request: Request) -> Reply:
        reply = await self.table.handle(request) or refusal("That was already done.")
        if reply.ok:
            self.open_form = reply.opens
        return reply


def _read_file(path: str) -> bytes:
    try:
        with Path(path.strip("'\"")).expanduser().open("rb") as file:
            return file.read(limits.SHEET_BYTES + 1)
    except (OSError, ValueError, RuntimeError):
        raise Refusal(f"I can't open the file `{clean_line(path)[:200]}`. Check its path.") from None
