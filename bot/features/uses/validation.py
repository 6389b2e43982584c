"""Validates a use when it is written on a sheet, with the readers of the command that the use stands for."""

import re
from typing import Any

from bot import limits
from bot.dice import Plain, lift_costs, read_rolls
from bot.engine.actions import Action, Option
from bot.engine.games.game import Game
from bot.engine.parameters.values import Integer
from bot.features.effects.add import Add
from bot.features.effects.durations import read_lasting, read_rounds
from bot.features.effects.vocabulary import SEED, scopes, states
from bot.features.health.amounts import read_kinds
from bot.features.health.wounds import Damage
from bot.model.character import Character
from bot.model.effects import SCOPES
from bot.model.sources import Use, UseKind
from bot.notation.lexicon import simplified, translations
from bot.notation.selectors import read_until
from bot.sheet_text.grants import words_of
from bot.sheet_text.spelling import QUOTED
from bot.text import Refusal, Text, choices

_NOT_IN_A_NAME = re.compile(r"(?<![a-z0-9])[0-9]|:|\b(?:until|till) |直到", re.IGNORECASE)


def check(game: Game[Any], who: Character, name: str, use: Use) -> None:
    words, _ = lift_costs(use.words)
    match use.kind:
        case UseKind.ATTACK:
            game.sheets.reader(who).check_weapon(name, words)
        case UseKind.ROLL:
            read_rolls(use.words, game.sheets.reader(who).notation)
        case UseKind.HEAL:
            read_kinds(words, game.health, healing=True)
        case UseKind.DAMAGE:
            _check_damage(game, who, arguments_of(Damage, words))
        case UseKind.EFFECT:
            _check_effect(game, who, arguments_of(Add, words))


def _options(command: type[Action]) -> tuple[Option, dict[str, Option]]:
    """Return a command's first, unnamed option, and the rest by their titles in any language.

    `who` is left out, since /use gives it.
    """
    first, *rest = (option for option in command.options() if option.name != "who")
    return first, {title: option for option in rest for title in (option.name, *translations(option.title))}


def arguments_of(command: type[Action], words: str) -> dict[str, str]:
    """Split words such as `haste mod:+2 rounds:3` into the command's arguments."""
    first, named = _options(command)
    if not named:
        return {first.argument: words}
    titles = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    arguments, argument, start = {}, first.argument, 0
    marks = re.compile(rf"{QUOTED}|(?<![a-z-])(?P<title>{titles}) ?:", re.IGNORECASE | re.ASCII)
    for found in marks.finditer(simplified(words)):
        if found["title"]:
            option = named[found["title"].lower()]
            arguments[argument] = words[start : found.start()].strip(" ,")
            if option.argument in arguments:
                raise Refusal(Text("effects.given-twice", option=option.title))
            argument, start = option.argument, found.end()
    return arguments | {argument: words[start:].strip(" ,")}


def _check_damage(game: Game[Any], who: Character, given: dict[str, str]) -> None:
    read_kinds(given["amount"], game.health)
    if "save" in given:
        _check_save(game, who, given["save"])


def _check_save(game: Game[Any], who: Character, words: str) -> None:
    save, *more = read_rolls(words, game.sheets.reader(who).notation).each
    if more or isinstance(save, Plain):
        raise Refusal(Text("health.not-a-save"))


def _check_effect(game: Game[Any], who: Character, given: dict[str, str]) -> None:
    name = given["name"]
    is_loose = _NOT_IN_A_NAME.search(name) and not re.fullmatch(QUOTED, name)
    if is_loose or not all(given.values()) or len(name) > limits.NAME_LENGTH:
        raise Refusal(Text("use.effect-like"))
    _check_effect_options(game, who, given)
    kind = game.conditions.find(name)
    if "points" in given and kind is None:
        raise Refusal(Text("effects.has-no-points", typed=name))
    if "points" in given and not given.keys() <= {"name", "points", "save"}:
        raise Refusal(Text("effects.points-alone"))
    if "save" in given and "points" not in given:
        raise Refusal(Text("effects.nothing-to-save"))
    has_figures = given.keys() & {"points", "mod", "does", "damage"}
    if kind and not has_figures and not states(game.conditions).find(name):
        raise Refusal(Text("effects.needs-points", name=game.conditions.kinds[kind]))
    if given.keys() >= {"rounds", "until"}:
        raise Refusal(Text("effects.two-ends"))
    if "on" in given and "mod" not in given:
        raise Refusal(Text("effects.on-needs-mod"))


def _check_effect_options(game: Game[Any], who: Character, given: dict[str, str]) -> None:
    for option in Add.options():
        if option.argument in given and isinstance(option.parameter, Integer):
            option.parameter.read(given[option.argument], option.title)
    if "points" in given:
        Integer(-limits.HIGHEST_FIGURE, limits.HIGHEST_FIGURE).read(given["points"], Text("name.points"))
    if "dc" in given and states(game.conditions).find(given["name"]) not in SEED.with_a_dc:
        raise Refusal(Text("effects.no-dc", effects=choices(known.phrase for known in SEED.with_a_dc)))
    if "on" in given and not scopes(type(who)).find(given["on"]):
        raise Refusal(Text("effects.no-such-scope", typed=given["on"], scopes=choices(SCOPES.values())))
    if "rounds" in given:
        read_rounds(given["rounds"])
    if "until" in given and read_lasting(given["until"]) is None:
        read_until(given["until"])
    if "damage" in given:
        read_kinds(given["damage"], game.health)
    if "save" in given:
        _check_save(game, who, given["save"])
    if "does" in given:
        words_of(who).read(given["does"])
