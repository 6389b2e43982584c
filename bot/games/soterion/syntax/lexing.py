"""The Soterion post-lexer: keeps a damage formula whole, and settles words that have several meanings."""

import re

from lark import Token

from bot.games.soterion.syntax.vocabulary import vocabulary
from bot.notation.postlexer import Grammar, mark_leading, meanings, retyped, span, terminal
from bot.text import Refusal, Text

GRAMMAR = Grammar("soterion")
_OPERAND = r"(?:[0-9]*d[0-9%]+[a-z0-9!]*|[0-9]+)"
_FORMULA = re.compile(rf"[ :=]*({_OPERAND}(?: ?[-+*/] ?{_OPERAND})*)", re.IGNORECASE)


def scan(text: str, start: int = 0) -> list[Token]:
    return GRAMMAR.scan(text, vocabulary(), start=start)


def terminals(text: str) -> list[Token]:
    done: list[Token] = []
    waiting = scan(text)
    while waiting:
        token = waiting.pop(0)
        sizes = [each for each in meanings(token) if each.terminal == "SIZE"]
        # `medium` is a range, except after `size`.
        done.append(
            retyped(token, "SIZE", *sizes) if sizes and done and done[-1].type == "SIZE_OF" else token
        )
        if token.type == "DAMAGE" and (formula := _FORMULA.match(text, span(token)[1])):
            if text.startswith("+", formula.end()):
                raise Refusal(Text("soterion.syntax.damage-takes-dice"))
            done.append(terminal("FORMULA", text, *formula.span(1)))
            waiting = scan(text, formula.end())
    return mark_leading(done, ["FEET"])
