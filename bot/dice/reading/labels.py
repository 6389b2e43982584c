"""A label never swallows a word that would change the roll, or who sees it."""

import re
from collections.abc import Callable, Iterator

from bot.dice.tree import Brackets, Operation, Plain, Pool, pools
from bot.text import Reading, Refusal, Text, choices

_FLAGS = re.IGNORECASE | re.ASCII
SECRECY = re.compile(
    r"(?:\bsecret[ :=]*)?(?:(?P<blind>\bblind\b|盲骰|盲投)|\bgm(?: only)?$)|\b(?:secret(?:ly)?|hidden|private(?:ly)?|whisper)\b|暗骰|暗投|秘密",
    _FLAGS,
)
_NOTATION = re.compile(
    r"\b(?:with )?(?:adv|dis|disadv|advantage|disadvantage|k[hl]?|d[hl]|ie)\b|[优優劣][势勢]"
    r"|(?:\b(?:keep|drop) (?:the )?(?:high|low)(?:est)?\b|(?:取|保留|去掉?)最?[高低])(?: ?[0-9]+)?"
    r"|(?:\b(?:dc|tn|vs|harder|easier)|[难難]度|目[标標]值|更[难難易])[ :=]*[0-9]+|[-+*/] ?[0-9]*d?[0-9]+",
    _FLAGS,
)
_EXPLODE = re.compile(r"\bexplod(?:e|es|ing)\b|爆骰|^!$", _FLAGS)
_REROLL = re.compile(r"\breroll(?:ing)?\b|重骰", _FLAGS)
_OTHER_CHANGES = re.compile(
    r"\b(?:drop|keep|take)\w* (?:the )?(?:(?:low|high)(?:er|est)?|best|worst)\b"
    r"|\b(?:twice|doubled?|halved?|half)$|[减減]半|[加翻]倍|[爆重]投",
    _FLAGS,
)
# A hyphen inside a word is no minus sign.
_ARITHMETIC = re.compile(r"[0-9+]|(?<![^\W0-9])-|-(?![^\W0-9])")


def looks_like_notation(label: str) -> bool:
    return any(
        pattern.search(label)
        for pattern in (_ARITHMETIC, _NOTATION, _EXPLODE, _REROLL, _OTHER_CHANGES, SECRECY)
    )


class DoubtfulLabel(Refusal):
    """Its readings are only worked out when it is shown, since trying them may raise others like it."""

    def __init__(self, plain: Plain) -> None:
        super().__init__()
        self.plain = plain

    def explained(self, tidied: Callable[[str], str | None]) -> Refusal:
        """`tidied` gives the usual spelling of a text, or None if it can't be rolled."""
        dice, label = str(Plain(self.plain.formula, self.plain.target)), self.plain.label
        likely = list(dict.fromkeys(filter(None, map(tidied, _guesses(self.plain, dice, label)))))
        as_label = f"{dice} # {label}"
        return Refusal(
            Text("dice.label-or-roll", label=label),
            Text("dice.if-roll", rolls=choices(likely)) if likely else Text("dice.numbers-first"),
            Text("dice.if-label", roll=as_label),
            readings=map(Reading, [*likely, as_label]),
        )


def _guesses(plain: Plain, dice: str, label: str) -> Iterator[str]:
    formula = plain.formula
    target = dice.removeprefix(str(formula))
    if not pools(formula):
        yield f"{dice}x {label}"
    if times := re.fullmatch("x([0-9]+)(.*)", label, _FLAGS):
        yield f"{times[1]}x {dice}{times[2]}"
        yield f"{Brackets(formula) if isinstance(formula, Operation) else formula}*{times[1]}{target}{times[2]}"
    drop = re.match("d([0-9]+)", label, _FLAGS)
    if drop and isinstance(formula, Pool) and int(drop[1]) < formula.count:
        yield f"{formula}dl{label[1:]}{target}"
    if re.match("d?[0-9]", label, _FLAGS) and not (drop and int(drop[1]) == 1):
        if re.match("[0-9]*d", label, _FLAGS) and pools(formula):
            yield f"{dice}; {label.replace(',', ';')}"
        yield f"{formula}+{label}{target}"
    if versus := re.match(r"vs\.? ?([0-9]*d[0-9].*)", label, _FLAGS):
        yield f"{dice}; {versus[1]}"
    if found := _NOTATION.findall(label):
        rest = " ".join(_NOTATION.sub(" ", label).split())
        yield f"{dice} {' '.join(found)} {rest}"
        yield f"{formula} {' '.join(found)}{target} {rest}"
    if isinstance(formula, Pool):
        if _EXPLODE.search(label):
            yield f"{formula}!{target} {_EXPLODE.sub('', label)}"
        if faces := re.fullmatch(rf"(?:{_REROLL.pattern}) ?([0-9]+)s?", label, _FLAGS):
            yield from (f"{formula}{kind}{faces[1]}{target}" for kind in ("ro", "rr"))
