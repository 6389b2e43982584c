"""`eightup play`: at a prompt, from a pipe, or in JSON."""

import io
import sys
from collections.abc import Callable
from pathlib import Path

from bot.app import APP
from bot.engine.replies.messages import Reply
from bot.engine.table import Table
from bot.terminal.output import json_line
from bot.terminal.session import Session
from bot.text import Refusal, sentences, word
from bot.text.markup import plain


async def play(path: Path, history: Path, *, as_json: bool, with_samples: bool) -> None:
    async with Table.open(APP, path) as table:
        session = Session(table)
        if with_samples and not table.note("samples"):
            if reply := await session.execute("/sheet sample"):
                await table.delivered_now(reply)
            await table.save_note("samples", "given")
        if as_json:
            await _read_lines(session, _print_json)
            return
        from bot.terminal.screen import Screen

        if sys.stdin.isatty():
            from bot.terminal.prompt import converse

            await converse(session, Screen(), history)
        else:
            await _read_lines(session, Screen().show)


def _print_json(reply: Reply) -> None:
    sys.stdout.buffer.write(json_line(reply))
    sys.stdout.buffer.flush()


async def _read_lines(session: Session, show: Callable[[Reply], None]) -> None:
    for line in io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace"):
        try:
            reply = await session.execute(line)
        except Refusal as refused:
            print(plain(word(sentences(refused.sentences), session.language)), file=sys.stderr)
            continue
        if reply:
            show(reply)
            # Reading the next line blocks the event loop, so the receipt can't be left for later.
            await session.table.delivered_now(reply)
