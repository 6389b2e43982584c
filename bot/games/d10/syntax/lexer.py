"""The d10 post-lexer: cuts off the opponent's name, and settles words that have several meanings."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from lark import Token

from bot import limits
from bot.games.d10.rules.book import BOOK, TASKS, named
from bot.games.d10.rules.keywords import KEYWORDS
from bot.games.d10.syntax import keywords
from bot.games.d10.syntax.brackets import bracketed
from bot.games.d10.syntax.vocabulary import CONDITIONS, own_specialties, vocabulary
from bot.notation.lexicon import is_chinese, phrase_key, spelled_like
from bot.notation.postlexer import (
    Grammar,
    Meaning,
    meanings,
    name_of,
    retyped,
    span,
    terminal,
    touches,
    with_next,
)
from bot.text import Reading, Refusal, Text, choices, code, series

Opponents = Callable[[str], tuple[str, ...] | None]
"""A look-up from a character's whole name to their unlisted Specialties. Any other text gives None."""

GRAMMAR = Grammar("d10")
OPPOSING = ("VERSUS", "WATCHED_BY", "FOR")
_NEEDS = {"STR": "needs-str", "DEX": "needs-dex"}
_POOLS = ("NUMBER", "SUM", "DIE")


def scan(text: str, specialties: tuple[str, ...] = (), start: int = 0) -> list[Token]:
    scanned = _words(text, specialties, start)
    tokens: list[Token] = []
    for token in scanned:
        is_square = token.type == "BRACKETS" and token.startswith("[")
        tokens += _in_square_brackets(text, token, scanned, specialties) if is_square else [token]
    for position, (token, following) in enumerate(pairwise(tokens), 1):
        # In Crafts-Armor, the sheet's own sub-skill wins over any other meaning.
        if _has_sub_skills(token) and (own := own_specialties(specialties).find(following)):
            tokens[position] = retyped(following, own.terminal, own)
    tokens = _with_prerequisites(_with_unlisted_sub_skill(text, tokens))
    return [_skill_or_task(tokens, position) for position in range(len(tokens))]


def _words(text: str, specialties: tuple[str, ...], start: int) -> list[Token]:
    """Scan the text into tokens. The words after `on-hit` are scanned with the riders' own vocabulary."""
    tokens = GRAMMAR.scan(text, vocabulary(), own_specialties(specialties), start=start)
    for position, token in enumerate(tokens):
        if token.type == "ON_HIT":
            rider = keywords.rider_tokens(GRAMMAR.scan(text, keywords.rider_words(), start=span(token)[1]))
            done = [*tokens[: position + 1], *rider]
            return done + _words(text, specialties, span(done[-1])[1])
        # In `energy weapon 3` and `energy-weapon 3`, the figure is the weapon's.
        is_energy_weapon = Meaning("FLAG", "energy-weapon") in meanings(token)
        if is_energy_weapon and _starts_with_a_figure(tokens[position + 1 :]):
            cut = span(token)[1] - len(spelled_like(token, named("weapon")))
            return [
                *tokens[:position],
                *_words(text[:cut].removesuffix("-"), (), span(token)[0]),
                *_words(text, specialties, cut),
            ]
    return tokens


def _rating(token: Token) -> str | None:
    return next((each.name for each in meanings(token) if each.terminal in ("ATTRIBUTE", "SKILL")), None)


def _with_prerequisites(tokens: list[Token]) -> list[Token]:
    """Retype the ratings in `requires STR 5 Blade 3` as the weapon's figures, not its wielder's."""
    done: list[Token] = []
    is_listing = False
    for token, following in with_next(tokens):
        rating = _rating(token)
        if token.type == "REQUIRES":
            done.append(retyped(token, "SMALL", Meaning("SMALL", "requires")))
            is_listing = True
        elif is_listing and rating and following and following.type == "NUMBER":
            done.append(retyped(token, "FIGURE", Meaning("FIGURE", _prerequisite(rating, done))))
        else:
            done.append(token)
            is_listing = is_listing and token.type in ("NUMBER", "SMALL")
    return done


def _prerequisite(rating: str, before: list[Token]) -> str:
    skills = {name for name in map(_rating, before) if name in BOOK.skills}
    if rating in BOOK.skills and skills <= {rating}:
        return "needs-skill"
    if rating not in _NEEDS:
        raise Refusal(Text("d10.syntax.other-prerequisite", rating=named(rating)))
    return _NEEDS[rating]


def ends_in_prerequisites(text: str) -> bool:
    tokens = _words(text, (), 0)
    while len(tokens) > 1 and _rating(tokens[-2]) and tokens[-1].type == "NUMBER":
        del tokens[-2:]
    return bool(tokens) and tokens[-1].type == "REQUIRES"


def further_prerequisites(text: str) -> dict[str, str]:
    """Return, by rating, the prerequisites that only follow another: the `DEX 4` of `requires STR 3 DEX 4`."""
    tokens = _words(text, (), 0)
    found = {}
    for position, (before, token) in enumerate(pairwise(_with_prerequisites(tokens)), 1):
        rating = _rating(tokens[position])
        if rating and before.type == "NUMBER" and token is not tokens[position]:
            found[rating] = text[slice(*span(token, tokens[position + 1]))]
    return found


def _has_sub_skills(token: Token) -> bool:
    return any(each.name in BOOK.branching_skills for each in meanings(token))


def _with_unlisted_sub_skill(text: str, tokens: list[Token]) -> list[Token]:
    """Read whatever a hyphen joins to Crafts or Expression as a sub-skill."""
    for position, (skill, first) in enumerate(pairwise(tokens), 1):
        start = span(skill)[1]
        if not _has_sub_skills(skill) or text[start : span(first)[0]] != "-" or first.type == "SPECIALTY":
            continue
        stop = position + 1
        while (
            stop < len(tokens) and touches(tokens[stop - 1], tokens[stop]) and _continues_a_name(tokens[stop])
        ):
            stop += 1
        end = span(tokens[stop - 1])[1]
        branch = terminal("SPECIALTY", text, start, end, Meaning("SPECIALTY", text[start + 1 : end]))
        return [*tokens[:position], branch, *tokens[stop:]]
    return tokens


def _continues_a_name(token: Token) -> bool:
    return is_chinese(token) and token.type not in ("FIGURE", "FLAG", *OPPOSING)


def _in_square_brackets(
    text: str, token: Token, tokens: list[Token], specialties: tuple[str, ...]
) -> list[Token]:
    """Read square brackets as a Specialty, or else as weapon keywords: `7L【魔法】【9加骰】`."""
    start, end = span(token)
    before = [each for each in tokens if span(each)[1] <= start]
    keyword = keywords.as_keyword(token, before, specialties, attacks=keywords.is_attack(tokens))
    if keyword and name_of(keyword) in KEYWORDS:
        return [keyword]
    inside = _words(text[: end - 1], specialties, start + 1)
    kinds = {each.terminal for word in inside for each in meanings(word)}
    is_known = all(meanings(word) or word.type == "NUMBER" for word in inside)
    if is_known and "SPECIALTY" not in kinds and kinds & {"FLAG", "FIGURE", "AGAIN", "ON_HIT"}:
        return inside
    return [keyword or token]


def _skill_or_task(tokens: list[Token], position: int) -> Token:
    """Read a word such as 盗窃 as the Skill when a rank or brackets follow, and otherwise as its task."""
    token = tokens[position]
    if not {"SKILL", "TASK"} <= {each.terminal for each in meanings(token)}:
        return token
    after = tokens[position + 1 :]
    is_skill = _starts_with_a_figure(after) or (bool(after) and after[0].type == "BRACKETS")
    kept = [each for each in meanings(token) if (each.terminal == "SKILL") == is_skill]
    return retyped(token, kept[0].terminal, *kept)


def terminals(text: str, specialties: tuple[str, ...]) -> list[Token]:
    """Return the tokens for the parser.

    All that follows `vs` is one NAME unless it is a pool, since finding where a name ends takes the
    list of characters.
    """
    tokens = _with_patient(scan(text, specialties))
    label = [tokens.pop()] if tokens and tokens[-1].type == "LABEL" else []
    cut = next((position for position, token in enumerate(tokens) if token.type in OPPOSING), None)
    if cut is None:
        return [*_side(text, _with_reason(text, tokens)), *label]
    own, versus = tokens[:cut], tokens[cut]
    roll = text[: span(label[0])[0]].rstrip() if label else text.rstrip()
    start = len(roll) - len(roll[span(versus)[1] :].lstrip(".:=, "))
    theirs = scan(roll, start=start)
    if theirs and not re.match(r"[0-9]+( |$)", roll[start:]):
        return [*_side(text, own), versus, terminal("NAME", text, start, len(roll)), *label]
    if _holds_a_stray_condition(theirs):
        own, theirs = own + theirs[1:], theirs[:1]
    return [*_side(text, own), versus, *_side(text, theirs), *label]


def _side(text: str, tokens: list[Token]) -> list[Token]:
    """Settle one side's tokens. Refuse a hyphen between two ratings, which could be a minus sign."""
    tokens = settled(tokens)
    for first, second in pairwise(tokens):
        start, end = span(first)[1], span(second)[0]
        if text[start:end] == "-" and {first.type, second.type} in ({"ATTRIBUTE"}, {"ATTRIBUTE", "SKILL"}):
            added = Reading(f"{text[:start]}+{text[end:]}")
            raise Refusal(Text("d10.syntax.minus-rating", word=str(second)), readings=[added])
    return tokens


def _with_reason(text: str, tokens: list[Token]) -> list[Token]:
    """Mark a task's condition, such as `door`, as unknown in a shorthand roll that has no task.

    There the word is part of the reason for the roll.
    """
    if not any(map(is_shorthand, tokens)) or task_of(tokens):
        return tokens
    return [terminal("UNKNOWN", text, *span(each)) if _is_only_a_condition(each) else each for each in tokens]


def _is_only_a_condition(token: Token) -> bool:
    return bool(meanings(token)) and all(each.terminal in CONDITIONS for each in meanings(token))


def is_shorthand(token: Token) -> bool:
    """Return whether the token is other bots' shorthand: `ww`, or the `a9` of `7a9`."""
    return token.type == "SHORTHAND" or (token.type == "FLAG" and name_of(token) == "ww")


def _with_patient(tokens: list[Token]) -> list[Token]:
    """Read `for` as naming a patient in a roll that tends or assists someone. Elsewhere it is filler."""
    assists = any(Meaning("FLAG", "assist") in meanings(token) for token in tokens)
    for position, token in enumerate(tokens):
        if token.type in OPPOSING:
            break
        if not any(each.terminal == "FOR" for each in meanings(token)):
            continue
        task = task_of(tokens[:position])
        if assists or (task and TASKS[task].tends):
            return [*tokens[:position], retyped(token, "FOR"), *tokens[position + 1 :]]
    return tokens


class OtherSide(NamedTuple):
    """The text after `vs`, split into a name and each side's words."""

    name: str | None
    their_words: str = ""
    rollers_words: str = ""
    """Words after a name that say only how to roll, as in `sneak vs Guard full-speed`."""
    specialties: tuple[str, ...] = ()


def split_other_side(text: str, opponents: Opponents) -> OtherSide:
    """Split what follows `vs`. Try the longest whole name, then a pool, then one word as a name's start."""
    ends = [end for end in range(1, len(text) + 1) if _may_end_a_name(text, end)]
    for end in reversed([end for end in ends if end <= 2 * limits.NAME_LENGTH]):
        specialties = opponents(text[:end])
        if specialties is not None:
            rest = text[end:].strip(" ,:").removeprefix("and ")
            if rest and opponents(rest) is not None:
                raise Refusal(Text("d10.syntax.one-opponent"))
            return _split_after_name(text, end, specialties)
    tokens = scan(text)
    if _holds_a_stray_condition(tokens):
        return OtherSide(None, str(tokens[0]), text[span(tokens[1])[0] :])
    if _says_what_to_roll(tokens[0]):
        return OtherSide(None, text)
    return _split_after_name(text, len(text.split()[0].rstrip(",:")), ())


def _split_after_name(text: str, end: int, specialties: tuple[str, ...]) -> OtherSide:
    name, rest = text[:end], text[end:].lstrip(" ,:")
    tokens = scan(rest, specialties)
    if tokens and _says_what_to_roll(tokens[0]):
        return OtherSide(name, their_words=rest, specialties=specialties)
    return OtherSide(name, rollers_words=rest)


def _may_end_a_name(text: str, end: int) -> bool:
    following = text[end : end + 1]
    return text[end - 1] not in " ,:" and (following in " ,:" or is_chinese(following))


def _says_what_to_roll(token: Token) -> bool:
    """Return whether the token names a pool, rating or task, rather than a way of rolling."""
    return token.type in _POOLS or any(
        each.terminal in ("ATTRIBUTE", "SKILL", "TASK") for each in meanings(token)
    )


def _holds_a_stray_condition(tokens: list[Token]) -> bool:
    """Return whether a pool is followed by the roller's condition: `sneak vs 5 full-speed`."""
    starts_with_pool = bool(tokens) and tokens[0].type == "NUMBER"
    return starts_with_pool and any(map(_is_only_a_condition, tokens)) and task_of(tokens) is None


def _names_a_task(token: Token) -> bool:
    """Return whether the token is meant as a task.

    攀爬 is both a task and its Specialty, and as a Specialty it can stand beside another task.
    """
    found = {each.terminal: each.name for each in meanings(token)}
    task = found.get("TASK")
    if task is None:
        return False
    specialty = BOOK.specialties.get(found.get("SPECIALTY", ""))
    return not (specialty and specialty.task == task) or phrase_key(token) == phrase_key(task)


def task_of(tokens: Sequence[Token]) -> str | None:
    """Return the task that the tokens name or imply. The task decides what each condition means."""
    tasks: dict[str, None] = {}
    specialties: list[str] = []
    attributes: list[str] = []
    skills: list[str] = []
    for token in tokens:
        found = {each.terminal: each.name for each in meanings(token)}
        if _names_a_task(token):
            tasks[found["TASK"]] = None
        elif "ATTRIBUTE" in found:
            attributes.append(found["ATTRIBUTE"])
        elif "SKILL" in found and found["SKILL"] not in skills:
            skills.append(found["SKILL"])
        elif "SPECIALTY" in found:
            specialties.append(found["SPECIALTY"])
        elif token.type == "BRACKETS":
            specialties += [name for name, _ in bracketed(token)]
    if len(tasks) > 1:
        raise Refusal(Text("d10.syntax.two-tasks", tasks=series(code(named(n)) for n in list(tasks)[:2])))
    brought = (BOOK.specialties[name].task for name in specialties if name in BOOK.specialties)
    task = next(filter(None, [*tasks, *brought]), None)
    return "judge-jump" if task == "jump" and attributes == ["INT"] else task


def conditions_taken(task: str | None) -> Text | None:
    if task is None or not TASKS[task].conditions:
        return None
    return Text("d10.syntax.takes", task=named(task), conditions=choices(map(named, TASKS[task].conditions)))


def settled(tokens: list[Token]) -> list[Token]:
    """Return one side's tokens, each narrowed to a single meaning."""
    task = task_of(tokens)
    tokens = _with_leading_numbers(tokens)
    done: list[Token] = []
    for position, token in enumerate(tokens):
        if token.type == "RIDER_WORD" or not meanings(token):
            done.append(token)
            continue
        fitting = [each for each in meanings(token) if each.among in ("", task)]
        if not fitting:
            homes = choices(named(each.among) for each in meanings(token))
            raise Refusal(Text("d10.syntax.goes-with", word=str(token), tasks=homes), conditions_taken(task))
        meaning = _choose_meaning(token, fitting, done, task, tokens[position + 1 :])
        done.append(retyped(token, meaning.terminal, meaning))
    return done


def _choose_meaning(
    token: Token, fitting: list[Meaning], before: list[Token], task: str | None, after: list[Token]
) -> Meaning:
    """Choose among a word's meanings, by the tokens `before` and `after` it."""
    kinds = {each.terminal: each for each in fitting}
    if meaning := _meaning_beside_a_number(kinds, before, after):
        return meaning
    first = fitting[0]
    # 物理 and 精神 are types of damage, except in a task or straight after their own Skill.
    if first.terminal == "SPECIALTY" and "FLAG" in kinds:
        return first if task or _follows_its_skill(first.name, before) else kinds["FLAG"]
    if "SPECIALTY" in kinds:
        # 隐藏 is the Skill the first time, and its Specialty after that.
        repeats_its_skill = any(kinds.get("SKILL") in meanings(each) for each in before)
        if repeats_its_skill or ("TASK" in kinds and not _names_a_task(token)):
            return kinds["SPECIALTY"]
    return first


def _meaning_beside_a_number(
    kinds: dict[str, Meaning], before: list[Token], after: list[Token]
) -> Meaning | None:
    """Return the meaning that a neighbouring number calls for: a bonus's type, a figure's name, or a unit."""
    previous = [each.type for each in before[-3:] if each.type != "DICE"]
    follows_a_modifier = previous[-2:] in (["PLUS", "NUMBER"], ["MINUS", "NUMBER"])
    # In `+2 size 6` size is a rating, and lockpicking's `harder` takes no number.
    if "BONUS_TYPE" in kinds and follows_a_modifier and not _starts_with_a_figure(after):
        return kinds["BONUS_TYPE"]
    if "FIGURE" in kinds and after and after[0].type == "NUMBER":
        return kinds.get("MEASURE", kinds["FIGURE"])
    if previous[-1:] == ["NUMBER"]:
        return kinds.get("UNIT")
    return None


def _follows_its_skill(specialty: str, before: list[Token]) -> bool:
    if not before or before[-1].type != "SKILL" or specialty not in BOOK.specialties:
        return False
    return name_of(before[-1]) in BOOK.specialties[specialty].skills


def _with_leading_numbers(tokens: list[Token]) -> list[Token]:
    """Mark the numbers that lead their word, as in `9again`, `9-again` and `7a9`."""
    kept = _without_hyphen_before_again(tokens)
    for position, (token, following) in enumerate(pairwise(kept)):
        if token.type != "NUMBER":
            continue
        is_shorthand_pool = following.type == "SHORTHAND" and touches(token, following)
        if is_shorthand_pool or (following.type == "AGAIN" and _leads_a_word(kept[position:])):
            kept[position] = retyped(token, "LEADING")
    return kept


def _without_hyphen_before_again(tokens: list[Token]) -> list[Token]:
    return [
        token
        for token, following in with_next(tokens)
        if not (token.type == "MINUS" and following and following.type == "AGAIN")
    ]


def _starts_with_a_figure(tokens: list[Token]) -> bool:
    """Return whether the tokens start with a number that is free to go with the word before them."""
    return bool(tokens) and tokens[0].type == "NUMBER" and not _leads_a_word(tokens)


def _leads_a_word(tokens: list[Token]) -> bool:
    """Return whether the number that starts the tokens belongs to the next word: `30m`, `2 weeks`, `9again`.

    A word that can take its number on either side takes the later one, unless that leads a word too.
    """
    rest = _without_hyphen_before_again(tokens)[1:]
    while rest:
        kinds = {rest[0].type, *(each.terminal for each in meanings(rest[0]))}
        if not kinds & {"UNIT", "PERCENT", "AGAIN", "MEASURE"}:
            return False
        takes_either_side = kinds & {"AGAIN", "MEASURE", "FIGURE"}
        if not (takes_either_side and len(rest) > 1 and rest[1].type == "NUMBER"):
            return True
        del rest[:2]
    return False
