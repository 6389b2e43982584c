"""Who is at the keyboard, where they are, and what each line asks of the table."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot import limits
from bot.engine.actions import Action
from bot.engine.completion import Completion
from bot.engine.parameters.values import Attachment, User
from bot.engine.replies.messages import Control, Reply
from bot.engine.request import Person, Place, Request
from bot.engine.table import Table, refusal
from bot.notation.folding import fold
from bot.store.buttons import Button
from bot.terminal import controls
from bot.terminal.lines import find_command, first_word, means, split_options
from bot.text import DEFAULT_LANGUAGE, Refusal, Text, choices, language_for, sentences, word
from bot.text.markup import clean_line

_AT_FIRST = "you"
DIRECTIVES = {
    f":{name}": Text(f"terminal.directive.{name}") for name in ("as", "in", "lang", "dice", "press", "pick")
}


def _person(name: str, language: str) -> Person:
    name = clean_line(name).removeprefix("@")
    # Stored keys are joined with slashes.
    user = name.casefold().replace("/", " ")
    # Replies are in the third person, where "you rolls" won't do.
    return Person(user, word(Text("terminal.player"), language) if user == _AT_FIRST else name)


class Session:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.place = Place("home", "home>main")
        self.open_box: Control | None = None
        self._name = _AT_FIRST
        self._languages: dict[str, str] = {}
        self._faces: tuple[int, ...] | None = None
        self._last_id = 0

    @property
    def person(self) -> Person:
        return _person(self._name, self.language)

    @property
    def language(self) -> str:
        return self._languages.get(self._name.casefold(), DEFAULT_LANGUAGE)

    async def execute(self, line: str) -> Reply | None:
        """A command, a press or a pick gets a reply. Any other line gets none, or raises a Refusal."""
        first, rest = first_word(line)
        if fold(first).startswith("/") or first in (":press", ":pick"):
            try:
                return await self._submit(self._request(first, rest, line.strip()))
            except Refusal as refused:
                return refusal(sentences(refused.sentences), self.language)
            finally:
                self._faces = None
        if first and not first.startswith("#"):
            self._direct(first, rest.strip())
        return None

    async def fill(self, answers: list[str]) -> Reply:
        return await self._submit(self._box_request(answers))

    def complete(self, action: type[Action], options: dict[str, str], option: str) -> list[Completion]:
        others = {name: text.strip() for name, text in options.items()}
        return self.table.complete(
            self._new(command=action.command, options=others), option, options[option].lstrip()
        )

    def in_view(self) -> Iterator[Button]:
        return self.table.buttons_in_view(self.place, self.person.id)

    def _direct(self, directive: str, rest: str) -> None:
        parts = [clean_line(part) for part in rest.split("/")]
        faces = rest.replace(",", " ").split()
        if directive == ":as" and _person(rest, self.language).name:
            self._name, self.open_box = clean_line(rest).removeprefix("@"), None
        elif directive == ":in" and len(parts) in (2, 3) and all(parts):
            parent = ">".join(parts[:2]) if len(parts) == 3 else None
            self.place, self.open_box = Place(parts[0], ">".join(parts), parent), None
        elif directive == ":lang" and rest:
            self._languages[self._name.casefold()] = language_for(rest)
        elif directive == ":dice" and all(
            f.removeprefix("-").isdecimal() and len(f) <= limits.DIGITS for f in faces
        ):
            self._faces = tuple(map(int, faces))
        elif directive in DIRECTIVES:
            raise Refusal(Text("terminal.directive-is", directive=directive, does=DIRECTIVES[directive]))
        else:
            raise Refusal(Text("terminal.line-starts", directives=choices(DIRECTIVES)))

    def _new(self, **fields: Any) -> Request:
        self._last_id = max(self._last_id + 1, time.time_ns())
        return Request(
            id=self._last_id,
            person=self.person,
            place=self.place,
            locale=self.language,
            faces=self._faces,
            **fields,
        )

    def _request(self, first: str, rest: str, line: str) -> Request:
        if first == ":press":
            return self._new(button=controls.button(self.in_view(), rest, self.language).id)
        if first == ":pick":
            menu, picks = controls.picks(self.in_view(), rest, self.language)
            return self._new(button=menu.id, picks=picks)
        if means(first[1:], "fill"):
            several = self.open_box and self.open_box.box and self.open_box.box.inputs[1:]
            return self._box_request(rest.replace("｜", "|").split("|") if several else [rest])
        action, text = find_command(line, self.language)
        options: dict[str, Any] = dict(split_options(action, text))
        for option in action.options():
            kind = option.parameter
            if isinstance(kind, User | Attachment) and (given := options.pop(option.name, "").strip()):
                read = (
                    _read_file(given, kind) if isinstance(kind, Attachment) else _person(given, self.language)
                )
                options[option.name] = read
        return self._new(command=action.command, options=options)

    def _box_request(self, answers: list[str]) -> Request:
        """A blank answer leaves what the box already held."""
        if self.open_box is None or (box := self.open_box.box) is None:
            raise Refusal(Text("terminal.no-box"))
        if len(answers) > len(box.inputs):
            raise Refusal(Text("terminal.too-many-answers", fields=len(box.inputs), answers=len(answers)))
        written = {each.name: each.value for each in box.inputs}
        written |= {
            each.name: controls.answer(each, text)
            for each, text in zip(box.inputs, answers, strict=False)
            if text.strip()
        }
        return self._new(button=self.open_box.id, answers=written)

    async def _submit(self, request: Request) -> Reply:
        reply = await self.table.handle(request) or refusal(Text("terminal.already-done"), self.language)
        if reply.ok:
            self.open_box = reply.opens
        elif request.answers is not None:
            # The box stays open, with what was entered.
            again = (each for each in reply.message.controls if each.box and _is_like(each, self.open_box))
            self.open_box = next(again, self.open_box)
        return reply


def _is_like(one: Control, other: Control | None) -> bool:
    return bool(one.box and other and other.box and one.box.title == other.box.title)


def _read_file(path: str, kind: Attachment) -> bytes:
    try:
        with Path(path.strip("'\"")).expanduser().open("rb") as file:
            return file.read(kind.most_bytes + 1)
    except (OSError, ValueError, RuntimeError):
        raise Refusal(Text("terminal.no-file", path=clean_line(path)[:200])) from None
