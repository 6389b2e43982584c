"""The interactive prompt: history, completion, and boxes asked field by field."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from bot.app import APP
from bot.engine.actions import local_name
from bot.engine.replies.messages import Box, Input, Reply
from bot.terminal import controls
from bot.terminal.command_line import find_command, split_options
from bot.terminal.output import held
from bot.terminal.screen import Screen
from bot.terminal.session import DIRECTIVES, Session
from bot.text import Phrase, Refusal, Text, sentences, word
from bot.text.markup import plain


def completions(session: Session, line: str) -> Iterator[Completion]:
    language = session.language
    starts: dict[str, Phrase]
    if line.startswith(":press "):
        starts = {f":press {label}": "" for label in controls.labels(session.in_view(), language)}
    elif line.startswith(":pick "):
        starts = {f":pick {entry}": "" for entry in controls.entries(session.in_view(), language)}
    else:
        starts = {f"{word(action.title(), language)} ": action.help() for action in APP.commands}
        starts.update(DIRECTIVES)
    for start, hint in starts.items():
        if start.casefold().startswith(line.casefold()) and start != line:
            yield Completion(start, -len(line), display_meta=word(hint, language))
    if line.startswith("/") and " " in line:
        with suppress(Refusal):
            yield from _option_completions(session, line)


def _option_completions(session: Session, line: str) -> Iterator[Completion]:
    language = session.language
    action, text = find_command(line)
    options = action.options()
    if not options or not (text or line.endswith(" ")):
        return
    given = split_options(action, text) or {options[0].name: ""}
    name, typed = list(given.items())[-1]
    option = next(each for each in options if each.name == name)
    typed = typed.lstrip()
    for choice in session.complete(action, given, name):
        if choice.value != typed.strip():
            yield Completion(plain(choice.value), -len(typed), display_meta=plain(choice.hint))
    fixed = (word(local_name(each), language) for each in option.parameter.fixed_choices(APP))
    yield from (Completion(each, -len(typed)) for each in fixed if each.startswith(typed))
    last_word = line.rpartition(" ")[2]
    for each in options:
        title = word(each.title, language)
        if each.name not in given and title.startswith(last_word):
            yield Completion(f"{title}:", -len(last_word), display_meta=word(each.help, language))


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        return completions(self._session, document.text_before_cursor)


def _history(path: Path) -> History:
    """Open the history file, which only its owner can read, since it holds secret rolls."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


async def _ask(box: Box) -> list[str]:
    return [await _ask_one(field) for field in box.inputs]


async def _ask_one(field: Input) -> str:
    """Ask for one field. A menu lists its entries below, and keeps its value if nothing is typed."""
    label = f"{plain(field.label)}: "
    entries = [plain(entry) for entry in field.entries]
    if not entries:
        return await PromptSession[str]().prompt_async(label, default=plain(field.value))
    return await PromptSession[str]().prompt_async(
        label,
        placeholder=plain(held(field)),
        completer=WordCompleter(entries, ignore_case=True, sentence=not field.many),
        bottom_toolbar=" · ".join(entries),
    )


async def _execute(session: Session, line: str) -> Reply | None:
    if line.strip() and not line.lstrip().startswith(("/", "／", ":", "#")):
        line = f"/roll {line}"
    reply = await session.execute(line)
    while reply and reply.opens and reply.opens.box:
        reply = await session.fill(await _ask(reply.opens.box))
    return reply


async def converse(session: Session, screen: Screen, history: Path) -> None:
    prompt = PromptSession[str](history=_history(history), completer=_Completer(session))
    screen.remark(word(Text("terminal.welcome"), session.language))
    while True:
        try:
            where = session.place.channel.replace(">", "/")
            line = await prompt.prompt_async(
                plain(word(Text("terminal.prompt", user=session.person.id, place=where), session.language))
            )
            if reply := await _execute(session, line):
                screen.show(reply)
                session.table.delivered(reply)
        except Refusal as refused:
            screen.remark(word(sentences(refused.sentences), session.language))
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
