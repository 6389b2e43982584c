"""Reads the options typed within an effect's name, as in `haste +2` or `诅咒 3轮`.

Ambiguous text is refused with its possible readings. A name in quotes is only a name.
"""

import re
from collections.abc import Collection, Sequence

from bot.engine.actions import local_name
from bot.engine.context import Context
from bot.engine.parameters.new_names import with_options_apart
from bot.engine.selectors import reach
from bot.features.effects.vocabulary import SEED, find_scope, states
from bot.model.character import Character
from bot.notation.lexicon import is_chinese, simplified
from bot.notation.normalize import NUMERAL, fold, name_key, with_digits
from bot.notation.selectors import and_to_commas, as_a_name
from bot.text import Reading, Refusal, Text, joined
from bot.text.markup import clip

_EACH_TURN = r"(?: ?(?:(?:a|per|each|every) |/)(?:turn|round)\b)?"
_DICE = r"[0-9]*d[0-9]+(?:[-+][0-9]+)?"
# A numeral before 天 is left alone, since names such as 凤舞九天 hold one.
_LENGTH = (
    r"(?:(?:[0-9]+(?:\.[0-9]+)?|(?<=for )(?:half an|an?|one)) ?(?:minutes?|mins?|hours?|hrs?|h|days?|weeks?)\b"
    rf"|(?:[0-9]+|{NUMERAL}|半) ?(?:[个個]半?)?(?:分[钟鐘]|小[时時])|[0-9]+ ?天)"
)
_CLAUSES = [
    (option, re.compile(pattern, re.IGNORECASE))
    for option, pattern in (
        ("until", r"(?:\b(?:until|till) |直到)(.*(?:start|end|[开開]始|[结結]束)\D*(?:[0-9]+(?:'s\D*)?)?)$"),
        ("until", r"(?:\bfor (?:the|this|a) |持[续續](?:1个|本)?)(scene|session|adventure|[场場]景)$"),
        ("until", rf"(?:\bfor |持[续續] ?)?(?<![-+.0-9a-z])((?:{_LENGTH} ?)+)"),
        (
            "rounds",
            r"(?:\bfor |持[续續] ?)?(?<![-+.0-9d])([0-9]+(?:d[0-9]+(?:[-+][0-9]+)?)?) ?(?:(?:rounds?|rds?|r|turns?)\b|[个個]?(?:[轮輪]|回合))",
        ),
        ("dc", r"(?:(?<![a-z])dc|[难難]度值?) ?([0-9]+)"),
        (
            "damage",
            rf"(?:每回合|每[轮輪])?(?<![-+a-z0-9])({_DICE}|[0-9]+) ?(?:damage\b|dmg\b|[点點]?[伤傷]害){_EACH_TURN}",
        ),
        ("points", r"([-+]?[0-9]+) ?(?:points?(?: of)?\b|[点點])"),
    )
]
_ONE_ROUND = re.compile(r"\b(?:for an?|one)(?= (?:round|turn)\b)", re.IGNORECASE)
_FIGURE = re.compile(r"([-+] ?)?([0-9]+)(?: ?(?:dice\b|die\b|dp\b|骰子?))?", re.IGNORECASE)
_LOOSE_DICE = re.compile(rf"(?:每回合|每[轮輪])?(?<![-+a-z0-9])({_DICE}){_EACH_TURN}(.*)", re.IGNORECASE)
_SIGNED_DICE = re.compile(rf"[-+] ?{_DICE}", re.IGNORECASE)
_LISTED = re.compile(r'(?:"[^"]*"|\([^()]*\)|[^,;])+')
_LINK = re.compile(r"^(?:on|to|for) | (?:on|to|for)$|^[给給对對]", re.IGNORECASE)
_LOOSE_DIGIT = re.compile(r"(?<![a-z0-9])[0-9]|\bx[0-9]|\b(?:until|till) |直到", re.IGNORECASE)


def each_effect(ctx: Context, typed: str, bearers: Sequence[Character]) -> list[str]:
    """Split a list into its effects.

    `prone, haste +2, for 3 rounds` is two effects. `and` only separates names that the game knows.
    """
    effects: list[str] = []
    for found in _LISTED.finditer(fold(typed)):
        part = typed[slice(*found.span())].strip()
        joined_up = [each.strip() for each in and_to_commas(part).split(",")]
        if len(joined_up) > 1 and all(_is_known(ctx, each, bearers) for each in joined_up):
            effects += joined_up
        elif effects and _only_qualifies(found[0]):
            effects[-1] += f", {part}"
        elif part:
            effects.append(part)
    return effects if len(effects) > 1 else [typed]


def _only_qualifies(part: str) -> bool:
    """Return whether a part has no name of its own, and so goes with the effect before it."""
    rest = _with_figures_in_digits(part.strip())
    for _, clause in _CLAUSES:
        rest = clause.sub("", rest)
    rest = _FIGURE.sub("", rest).strip()
    return bool(part.strip()) and (not rest or ":" in rest or _LINK.match(rest) is not None)


def options_in_name(
    ctx: Context, typed: str, bearers: Sequence[Character], given: Collection[str]
) -> dict[str, str]:
    """Return the bare name and each option typed within it, or nothing if there were no options."""
    if _is_known(ctx, typed, bearers):
        return {}
    if apart := with_options_apart(ctx, typed, need_colons=True):
        raise _unclear(typed, apart)
    name = _with_figures_in_digits(fold(typed))
    found: dict[str, str] = {}
    for option, clause in _CLAUSES:
        match = clause.search(name)
        if match and option not in found:
            found[option] = match[1]
            name = _without(name, match)
    if "who" not in given:
        _refuse_a_bearer(ctx, typed, name, found)
    _refuse_loose_dice(typed, name, found)
    name, figures = _split_figure(ctx, typed, name, bearers, found, given)
    found |= figures
    if not name or _LOOSE_DIGIT.search(name):
        raise _unclear(typed)
    for option in found:
        if option in given:
            raise Refusal(Text("effects.given-twice", option=local_name(option)))
    if not found:
        return {}
    return {"name": name} | found


def _with_figures_in_digits(text: str) -> str:
    """Rewrite `for a round` and `三轮` as `1 round` and `3轮`."""
    return _ONE_ROUND.sub("1", with_digits(text, before="轮輪回个個点點"))


def _without(text: str, match: re.Match[str]) -> str:
    rest = re.sub(r"\( *\)", " ", f"{text[: match.start()]} {text[match.end() :]}")
    return " ".join(rest.split()).strip(" ,:")


def _is_known(ctx: Context, name: str, bearers: Sequence[Character]) -> bool:
    games = {ctx.game(who).conditions for who in bearers}
    return any(states(conditions).find(name) or conditions.find(name) for conditions in games)


def _reading(name: str, found: dict[str, str], **more: str) -> Reading:
    label = joined([(local_name(option), ":", value) for option, value in more.items()], " ")
    return Reading(name, tuple((found | more).items()), label=label, option="name")


def _unclear(typed: str, *readings: Reading) -> Refusal:
    unclear = Text("effects.unclear", typed=clip(typed, 60))
    return Refusal(unclear, readings=[*readings, as_a_name(typed)])


def _refuse_a_bearer(ctx: Context, typed: str, name: str, found: dict[str, str]) -> None:
    """Refuse a bearer's name inside an effect's name.

    `prone Orc` would otherwise put a label on the caller's own character.
    """
    for who in sorted(reach.present(ctx), key=lambda each: -len(each.name)):
        gap = " ?" if is_chinese(who.name) else " "
        theirs = " ?".join(map(re.escape, name_key(who.name).split()))
        match = re.search(f"{gap}{theirs}$|^[给对]?{theirs}{gap}", simplified(name), re.IGNORECASE)
        if match and _without(name, match):
            effect = _LINK.sub("", _without(name, match))
            raise _unclear(typed, _reading(effect, found, who=who.name))


def _refuse_loose_dice(typed: str, name: str, found: dict[str, str]) -> None:
    """Refuse dice that no word explains. Those with no sign may be damage."""
    if dice := _LOOSE_DICE.search(name):
        raise _unclear(typed, _reading(_without(name, dice), found, damage=dice[1] + dice[2]))
    if signed := _SIGNED_DICE.search(name):
        raise Refusal(Text("effects.modifier-isnt-dice", typed=signed[0]), readings=[as_a_name(typed)])


def _split_figure(
    ctx: Context,
    typed: str,
    name: str,
    bearers: Sequence[Character],
    found: dict[str, str],
    given: Collection[str],
) -> tuple[str, dict[str, str]]:
    """Take a figure with no unit out of the name. Return the rest, and the options it stands for.

    `burning 3` gives points and `haste +2` a modifier. `haste 2` is refused, since it may mean rounds.
    """
    match = _FIGURE.search(name)
    if match is None:
        return name, {}
    sign = (match[1] or "").strip()
    figure = sign + match[2]
    bare = _without(name, match)
    other_options = {*found, *given} - {"who"}
    is_a_condition = all(ctx.game(who).conditions.find(bare) for who in bearers)
    # A condition's points take no other option, so `slow -1 for 2 rounds` is a modifier.
    if is_a_condition and not (sign == "-" and other_options):
        return bare, {"points": figure}

    before = name[: match.start()]
    after = name[match.end() :].strip(" ,)")
    touches_a_letter = before[-1:].isascii() and before[-1:].isalpha()
    # The dash of `STR-2` is a minus sign, but that of `Plan-9` may be part of the name.
    if sign == "-" and touches_a_letter and not find_scope(ctx, bearers[0], before.split()[-1]):
        raise _unclear(typed, _reading(bare, found, mod=figure))
    if sign:
        return _modifier(ctx, typed, before.strip(" ,:("), figure, after, bearers[0], found)
    if touches_a_letter or after or not bare:
        return name, {}
    meanings = _meanings_of_number(ctx, bare, figure, bearers[0])
    free = [option for option in meanings if option not in other_options]
    raise _unclear(typed, *(_reading(bare, found, **{option: meanings[option]}) for option in free))


def _meanings_of_number(ctx: Context, effect: str, number: str, who: Character) -> dict[str, str]:
    """Return each option that an unsigned number after an effect's name may be, with its value."""
    if states(ctx.game(who).conditions).find(effect) in SEED.with_a_dc:
        return {"dc": number, "rounds": number}
    return {"rounds": number, "mod": f"+{number}"}


def _modifier(
    ctx: Context, typed: str, before: str, mod: str, after: str, who: Character, found: dict[str, str]
) -> tuple[str, dict[str, str]]:
    """Return the name and options of `haste +2`, `+2 haste`, `shield +2 to defense` or `STR+2`."""
    if before and after:
        return before, {"mod": mod, "on": _LINK.sub("", after)}
    name = before or _LINK.sub("", after)
    if find_scope(ctx, who, name):
        return name, {"mod": mod, "on": name}
    starts = range(1, len(name) - 1) if is_chinese(name) else [gap.end() for gap in re.finditer(" ", name)]
    for start in starts:
        if find_scope(ctx, who, name[start:]):
            narrowed = _reading(name[:start].strip(), found, mod=mod, on=name[start:].strip())
            raise _unclear(typed, narrowed, _reading(name, found, mod=mod))
    return name, {"mod": mod}
