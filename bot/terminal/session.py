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
from bot.notation.normalize import fold
from bot.store.buttons import Button
from bot.terminal import controls
from bot.terminal.command_line import find_command, first_word, means, split_options
from bot.text import DEFAULT_LANGUAGE, Refusal, Text, choices, language_for, sentences, word
from bot.text.markup import clean_line

_DEFAULT_USER = "you"
DIRECTIVES = {
    f":{name}": Text(f"terminal.directive.{name}") for name in ("as", "in", "lang", "dice", "press", "pick")
}


def _person(name: str, language: str) -> Person:
    name = clean_line(name).removeprefix("@")
    # Stored keys are joined with slashes.
    user = name.casefold().replace("/", " ")
    # Replies are in the third person, where "you rolls" won't do.
    return Person(user, word(Text("terminal.player"), language) if user == _DEFAULT_USER else name)


class Session:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.place = Place("home", "home>main")
        self.open_box: Control | None = None
        self._name = _DEFAULT_USER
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
        """Run one line.

        A command, a press or a pick returns a reply, and any other line returns None or refuses.
        """
        first, rest = first_word(line)
        if fold(first).startswith("/") or first in (":press", ":pick"):
            try:
                return await self._submit(self._parse_request(first, rest, line.strip()))
            except Refusal as refused:
                return refusal(sentences(refused.sentences), self.language)
            finally:
                self._faces = None
        if first and not first.startswith("#"):
            self._run_directive(first, rest.strip())
        return None

    async def fill(self, answers: list[str]) -> Reply:
        return await self._submit(self._box_request(answers))

    def complete(self, action: type[Action], options: dict[str, str], option: str) -> list[Completion]:
        others = {name: text.strip() for name, text in options.items()}
        return self.table.complete(
            self._new_request(command=action.command, options=others), option, options[option].lstrip()
        )

    def in_view(self) -> Iterator[Button]:
        return self.table.buttons_in_view(self.place, self.person.id)

    def _run_directive(self, directive: str, rest: str) -> None:
        parts = [clean_line(part) for part in rest.split("/")]
        faces = rest.replace(",", " ").split()
        if directive == ":as" and _person(rest, self.language).name:
            self._name = clean_line(rest).removeprefix("@")
            self.open_box = None
        elif directive == ":in" and len(parts) in (2, 3) and all(parts):
            parent = ">".join(parts[:2]) if len(parts) == 3 else None
            self.place = Place(parts[0], ">".join(parts), parent)
            self.open_box = None
        elif directive == ":lang" and rest:
            self._languages[self._name.casefold()] = language_for(rest)
        elif directive == ":dice" and all(map(_is_face, faces)):
            self._faces = tuple(map(int, faces))
        elif directive in DIRECTIVES:
            raise Refusal(Text("terminal.directive-is", directive=directive, does=DIRECTIVES[directive]))
        else:
            raise Refusal(Text("terminal.line-starts", directives=choices(DIRECTIVES)))

    def _new_request(self, **fields: Any) -> Request:
        self._last_id = max(self._last_id + 1, time.time_ns())
        return Request(
            id=self._last_id,
            person=self.person,
            place=self.place,
            locale=self.language,
            faces=self._faces,
            **fields,
        )

    def _parse_request(self, first: str, rest: str, line: str) -> Request:
        if first == ":press":
            return self._new_request(button=controls.button(self.in_view(), rest, self.language).id)
        if first == ":pick":
            menu, picks = controls.picks(self.in_view(), rest, self.language)
            return self._new_request(button=menu.id, picks=picks)
        if means(first[1:], "fill"):
            box = self.open_box.box if self.open_box else None
            has_several_fields = box is not None and len(box.inputs) > 1
            return self._box_request(rest.replace("｜", "|").split("|") if has_several_fields else [rest])
        action, text = find_command(line, self.language)
        options: dict[str, Any] = dict(split_options(action, text))
        for option in action.options():
            kind = option.parameter
            if not isinstance(kind, User | Attachment):
                continue
            given = options.pop(option.name, "").strip()
            if given and isinstance(kind, Attachment):
                options[option.name] = _read_file(given, kind)
            elif given:
                options[option.name] = _person(given, self.language)
        return self._new_request(command=action.command, options=options)

    def _box_request(self, answers: list[str]) -> Request:
        """Return the request that submits the open box. A blank answer keeps the field's value."""
        if self.open_box is None or self.open_box.box is None:
            raise Refusal(Text("terminal.no-box"))
        box = self.open_box.box
        if len(answers) > len(box.inputs):
            raise Refusal(Text("terminal.too-many-answers", fields=len(box.inputs), answers=len(answers)))
        written = {each.name: each.value for each in box.inputs}
        for field, text in zip(box.inputs, answers, strict=False):
            if text.strip():
                written[field.name] = controls.answer(field, text)
        return self._new_request(button=self.open_box.id, answers=written)

    async def _submit(self, request: Request) -> Reply:
        reply = await self.table.handle(request) or refusal(Text("terminal.already-done"), self.language)
        if reply.ok:
            self.open_box = reply.opens
        elif request.answers is not None:
            # The box stays open, with what was entered.
            again = (
                each for each in reply.message.controls if each.box and _opens_same_box(each, self.open_box)
            )
            self.open_box = next(again, self.open_box)
        return reply


def _is_face(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) <= limits.DIGITS


def _opens_same_box(one: Control, other: Control | None) -> bool:
    return bool(one.box and other and other.box and one.box.title == other.box.title)


def _read_file(path: str, kind: Attachment) -> bytes:
    try:
        with Path(path.strip("'\"")).expanduser().open("rb") as file:
            return file.read(kind.most_bytes + 1)
    except (OSError, ValueError, RuntimeError):
        raise Refusal(Text("terminal.no-file", path=clean_line(path)[:200])) from None
