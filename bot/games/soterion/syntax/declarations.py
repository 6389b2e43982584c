"""Turns a roll's tree into a Declaration. Whatever depends on a sheet is left to the rules."""

from typing import TypeVar

from msgspec.structs import replace

from bot.games.soterion.rules.book import BOOK, WORDS, can_attack, named, named_skill
from bot.games.soterion.rules.declaration import Declaration
from bot.games.soterion.syntax.tree import (
    Added,
    Attribute,
    Choice,
    Damage,
    Dice,
    Distance,
    Modifier,
    Part,
    Ranges,
    Roll,
    Setting,
    Skill,
    Versus,
)
from bot.notation.slips import once
from bot.text import Phrase, Refusal, Text, choices

P = TypeVar("P", bound=Part)


def declare(roll: Roll) -> Declaration:
    skill = _skill(roll)
    scores: dict[str, int | None] = {}
    added: dict[str, None] = {}
    settings: dict[str, int | None] = {"rank": skill.rank} if skill and skill.rank is not None else {}
    for part in roll.parts:
        match part:
            case Attribute(name, score):
                once(scores, name, score, named(name))
            case Added(name):
                once(added, name, None, named(name))
            case Setting(name, figure):
                once(settings, name, figure, named(name))
    _at_most_one(roll, Dice, "3d8")
    distance = _at_most_one(roll, Distance, named("feet"))
    ranges = _at_most_one(roll, Ranges, named("ranges"))
    amounts = {part.name: part.formula for part in _parts(roll, Damage)}
    declared = Declaration(
        skill=skill.name if skill else None,
        scores={name: score for name, score in scores.items() if score is not None},
        plus=tuple(added),
        bonuses=tuple(part.amount for part in _parts(roll, Modifier)),
        figures={name: figure for name, figure in settings.items() if figure is not None},
        choices=_choices(roll),
        flags=frozenset(name for name, figure in settings.items() if figure is None),
        feet=distance.feet if distance else None,
        ranges=ranges.ends if ranges else None,
        damage=amounts.get("dmg"),
        resisted=amounts.get("resist"),
        opponent="".join(part.opponent for part in _parts(roll, Versus)),
    )
    declared = replace(declared, attribute=_checked_attribute(declared, list(scores)))
    _check_attack_words(declared)
    if declared.opponent:
        check_is_a_side(declared, first=True)
    return declared


def check_is_a_side(declared: Declaration, *, first: bool) -> None:
    """Refuse a target or attack words in a contest, where the other side's total is the only target."""
    aims = declared.figures.keys() - {"rank"} or declared.flags or declared.choices
    if aims or declared.attack_words or declared.resisted or (declared.opponent and not first):
        raise Refusal(Text("soterion.contest.plain-sides"))


def _parts(roll: Roll, kind: type[P]) -> list[P]:
    return [part for part in roll.parts if isinstance(part, kind)]


def _at_most_one(roll: Roll, kind: type[P], shown: Phrase) -> P | None:
    parts = _parts(roll, kind)
    if len(parts) > 1:
        raise Refusal(Text("notation.twice", word=shown))
    return next(iter(parts), None)


def _skill(roll: Roll) -> Skill | None:
    skills = _parts(roll, Skill)
    if len(skills) > 1:
        first, second = skills[0].name, skills[1].name
        advice = "soterion.syntax.their-defense" if second == "Defense" else "soterion.syntax.keep-one"
        raise Refusal(
            Text("soterion.syntax.two-skills", first=named_skill(first), second=named_skill(second)),
            Text(advice),
        )
    return next(iter(skills), None)


def _choices(roll: Roll) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for part in _parts(roll, Choice):
        if part.among in chosen and part.among in WORDS:
            raise Refusal(Text("notation.twice", word=named(part.among)))
        if part.among in chosen:
            raise Refusal(
                Text("notation.choose-one", names=choices(map(named, [chosen[part.among], part.name])))
            )
        chosen[part.among] = part.name
    return chosen


def _checked_attribute(declared: Declaration, attributes: list[str]) -> str | None:
    """Return the attribute of an attribute check.

    A skill roll may name only the Strength behind a throw.
    """
    if not (declared.skill or "rank" in declared.figures or declared.feet is not None):
        if len(attributes) > 1:
            raise Refusal(Text("soterion.syntax.two-attributes", names=choices(map(named, attributes))))
        return next(iter(attributes), None)
    throws = declared.feet is not None and declared.ranges is None
    for name in attributes:
        if not (name == "Strength" and name in declared.scores and throws):
            raise Refusal(
                Text("soterion.syntax.not-the-score", attribute=named(name)),
                Text("soterion.syntax.their-agility") if name == "Agility" else None,
            )
    return None


def _check_attack_words(declared: Declaration) -> None:
    """Refuse attack words with a skill that can't attack.

    Otherwise `disguise medium` would be read as an easy shot at medium range.
    """
    rolled = declared.skill or declared.attribute
    if declared.attack_words and rolled and not (declared.skill and can_attack(declared.skill)):
        raise Refusal(
            Text(
                "soterion.syntax.not-a-weapon",
                word=named(declared.attack_words[0]),
                skill=named_skill(rolled) if declared.skill else named(rolled),
            ),
            Text("soterion.syntax.difficulties", names=choices(map(named, BOOK.difficulties))),
        )
    if declared.skill == "Thrown" and declared.ranges:
        raise Refusal(Text("soterion.syntax.thrown-ranges"))
