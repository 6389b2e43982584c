"""Loads the grammars, and turns their errors into sentences."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from bot.resources import GRAMMAR
from bot.text import Phrase, Refusal, Text
from bot.text.markup import clip


def load(
    name: str,
    starts: Iterable[str],
    transformer: Transformer[Token, Any] | None = None,
    flags: int = 0,
    terminals: Mapping[str, str] | None = None,
    **options: Any,
) -> Lark:
    """The parser of grammar/<name>.lark, with any more `terminals` as patterns. Letter case never matters."""
    grammar = (GRAMMAR / f"{name}.lark").read_text(encoding="utf-8")
    for terminal, pattern in (terminals or {}).items():
        grammar += f"\n{terminal}: /(?:{pattern})/"
    return Lark(
        grammar,
        parser="lalr",
        start=list(starts),
        transformer=transformer,
        g_regex_flags=re.IGNORECASE | flags,
        **{"maybe_placeholders": False, **options},
    )


def parse(parser: Lark, text: str, start: str, example: Phrase) -> Any:
    try:
        return parser.parse(text, start)
    except UnexpectedInput as error:
        raise unreadable(text, error, example) from None


def unreadable(text: str, error: UnexpectedInput, example: Phrase) -> Refusal:
    if isinstance(error, UnexpectedCharacters):
        trouble = Text("notation.unreadable", rest=clip(text[error.pos_in_stream :], 30))
    elif isinstance(error, UnexpectedToken) and error.token:
        trouble = Text("notation.unreadable", rest=clip(text[error.token.start_pos :], 30))
    elif text:
        trouble = Text("notation.stops-short", typed=clip(text, 60))
    else:
        trouble = Text("notation.empty")
    return Refusal(trouble, Text("notation.try", example=example))
