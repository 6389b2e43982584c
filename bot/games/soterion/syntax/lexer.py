"""The Soterion post-lexer: keeps a formula or an opponent whole, and settles words that have several meanings."""

import re

from lark import Token

from bot.games.soterion.rules.book import named
from bot.games.soterion.syntax.vocabulary import own_vocabulary, vocabulary
from bot.notation.postlexer import Grammar, Meaning, mark_leading, meanings, name_of, retyped, span, terminal
from bot.text import Refusal, Text

GRAMMAR = Grammar("soterion")
_OPERAND = r"(?:[0-9]*d[0-9%]+[a-z0-9!]*|[0-9]+)"
_FORMULA = re.compile(rf"[ :=]*(?P<FORMULA>{_OPERAND}(?: ?[-+*/] ?{_OPERAND})*)", re.IGNORECASE)
_POINTS = re.compile(r"[ :=]*(?P<FORMULA>[0-9]+)(?![0-9d])", re.IGNORECASE)
_OPPONENT = re.compile(r"[ .:]*(?P<OPPONENT>[^ .:#](?:[^#]*[^ #])?)")


def scan(text: str, own_skills: tuple[str, ...] = (), start: int = 0) -> list[Token]:
    own = [own_vocabulary(own_skills)] if own_skills else []
    return GRAMMAR.scan(text, vocabulary(), *own, start=start)


def terminals(text: str, own_skills: tuple[str, ...]) -> list[Token]:
    done: list[Token] = []
    waiting = scan(text, own_skills)
    while waiting:
        token = waiting.pop(0)
        sizes = [each for each in meanings(token) if each.terminal == "SIZE"]
        # `medium` is a range, except after `size`.
        if sizes and done and done[-1].type == "SIZE_OF":
            token = retyped(token, "SIZE", *sizes)
        if token.type == "VERSUS" and waiting and waiting[0].type == "NUMBER":
            token = retyped(token, "FIGURE", Meaning("FIGURE", "tn"))
        if token.type == "DAMAGE" and any(meanings(each) == meanings(token) for each in done):
            raise Refusal(Text("notation.twice", word=named(name_of(token))))
        done.append(token)
        if found := _taken_whole(token, text):
            done.append(terminal(found.lastgroup or "", text, *found.span(1)))
            waiting = scan(text, own_skills, found.end())
    return mark_leading(done, ["FEET"])


def _taken_whole(token: Token, text: str) -> re.Match[str] | None:
    """Match the opponent after `vs`, or the formula after `dmg` or `resist`, which stay one token."""
    end = span(token)[1]
    if token.type == "VERSUS":
        return _OPPONENT.match(text, end)
    if token.type != "DAMAGE":
        return None
    if name_of(token) == "resist":
        # The +2 of `resist 11 +2` is on the roll.
        points = _POINTS.match(text, end)
        if points:
            return points
    formula = _FORMULA.match(text, end)
    if formula and text.startswith("+", formula.end()):
        raise Refusal(Text("soterion.syntax.damage-takes-dice"))
    return formula
