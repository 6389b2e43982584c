"""Finds labels that may be meant to change the roll or to hide it, so that the user is asked."""

import re
from collections.abc import Callable, Iterator

from bot.dice.parser import dialects
from bot.dice.tree import Brackets, Operation, Plain, Pool, pools
from bot.notation.normalize import NUMERAL
from bot.text import Reading, Refusal, Text, choices

_FLAGS = re.IGNORECASE | re.ASCII
SECRECY = re.compile(
    r"(?:\bsecret[ :=]*)?(?:(?P<blind>\bblind\b|盲[骰投掷擲])|\bgm(?: only)?$)|\b(?:secret(?:ly)?|hidden|private(?:ly)?|whisper)\b"
    r"|[暗私][骰投掷擲]|秘密|悄悄|^p (?=[0-9d])|(?<=[0-9]) (?:p|-h)$|^s(?=[0-9]+d[0-9])",
    _FLAGS,
)
_NOTATION = re.compile(
    r"\b(?:with )?(?:adv|dis|disadv|advantage|disadvantage|k[hl]?|d[hl]|ie)\b|[优優劣][势勢]"
    r"|(?:\b(?:keep|drop) (?:the )?(?:high|low)(?:est)?\b|(?:取|保留|去掉?)最?[高低])(?: ?[0-9]+)?"
    r"|(?:\b(?:dc|tn|vs|harder|easier)|[难難]度|目[标標]值|更[难難易])[ :=]*[0-9]+|[-+*/] ?[0-9]*d?[0-9]+",
    _FLAGS,
)
_OTHER_CHANGES = re.compile(
    r"\b(?:drop|keep|take)\w* (?:the )?(?:(?:low|high)(?:er|est)?|best|worst)\b"
    r"|\b(?:twice|doubled?|halved?|half)$|[减減]半|[加翻]倍|[爆重][骰投掷擲]|^!$|^(?:[bep]|-h|max|maximi[sz]ed)$"
    r"|\b(?:explod(?:e|es|ing)|reroll(?:ing)?|round(?:ed)? up|(?:plus|minus) (?:one|two|three|four|five)|times$)\b|向上取整"
    rf"|^(?:加上?|[减減]去?|乘以?|除以)(?:{NUMERAL})",
    _FLAGS,
)
# A hyphen inside a word is no minus sign.
_ARITHMETIC = re.compile(r"[0-9+]|(?<![^\W0-9])-|-(?![^\W0-9])")


def looks_like_notation(label: str) -> bool:
    if any(pattern.search(label) for pattern in (_ARITHMETIC, _NOTATION, _OTHER_CHANGES, SECRECY)):
        return True
    roll = f"d20 {label.strip('()/ ')}"
    return bool(dialects.translated(roll) or dialects.meanings(roll, "likely"))


class DoubtfulLabel(Refusal):
    """A label that may be notation. `explained` finds the readings later, as trying them may raise this."""

    def __init__(self, plain: Plain) -> None:
        super().__init__()
        self.plain = plain

    def explained(self, tidied: Callable[[str], str | None]) -> Refusal:
        """Return the refusal to show. `tidied` respells a text, or gives None if it can't be rolled."""
        dice = str(Plain(self.plain.formula, self.plain.target))
        label = self.plain.label
        likely = list(dict.fromkeys(filter(None, map(tidied, _guesses(self.plain, dice, label)))))
        as_label = f"{dice} # {label}"
        return Refusal(
            Text("dice.label-or-roll", label=label),
            Text("dice.if-roll", rolls=choices(likely)) if likely else Text("dice.numbers-first"),
            Text("dice.if-label", roll=as_label),
            readings=map(Reading, [*likely, as_label]),
        )


def _guesses(plain: Plain, dice: str, label: str) -> Iterator[str]:
    """Yield the rolls that may have been meant if the label is notation. Not all of them will parse."""
    formula = plain.formula
    target = dice.removeprefix(str(formula))
    if not pools(formula):
        yield f"{dice}x {label}"
    if times := re.fullmatch("x([0-9]+)(.*)", label, _FLAGS):
        yield f"{times[1]}x {dice}{times[2]}"
        whole = Brackets(formula) if isinstance(formula, Operation) else formula
        yield f"{whole}*{times[1]}{target}{times[2]}"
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
    if label == "!":
        yield f"{formula}!{target}"
