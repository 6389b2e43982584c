"""The weapons saved on a sheet: their magazines, and what some of them can do besides attacking."""

from collections.abc import Collection
from contextlib import suppress
from typing import ClassVar

from msgspec.structs import replace

from bot import limits
from bot.dice import Plain, read_rolls
from bot.engine.actions import Question
from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.uses import GameUse
from bot.engine.replies.blocks import Blocks, Headline, Line, SmallPrint
from bot.games.d10.checks.pools import notation_for
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat import weapons
from bot.games.d10.rules.combat.exertions import SpendAim
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.syntax import declare
from bot.model.changes import CharacterChange
from bot.model.character import Counter
from bot.model.counters import counter_key
from bot.model.sources import BEST, Grant
from bot.notation.lexicon import spelled_like
from bot.store.buttons import call_for
from bot.text import DEFAULT_LANGUAGE, Figure, Refusal, Text, choices, word

_RELOAD = Text("d10.magazine.reload")


def _magazine_key(who: D10Character, weapon: str) -> str:
    """Return the key of the counter that holds a weapon's rounds, so that the sheet shows and edits them."""
    suffix = word(Text("d10.magazine.counter", weapon=""), DEFAULT_LANGUAGE)
    stem = weapon[: limits.NAME_LENGTH - len(suffix)]
    return counter_key(spelled_like(weapon, Text("d10.magazine.counter", weapon=stem)), who.counters)


class LoadRounds(CharacterChange[D10Character], frozen=True, tag="d10.load-rounds"):
    """Fills a magazine."""

    weapon: str
    size: int

    def apply(self, who: D10Character) -> D10Character:
        return _with_rounds(who, self.weapon, self.size, self.size)


class FireRounds(CharacterChange[D10Character], frozen=True, tag="d10.fire-rounds"):
    is_cost: ClassVar[bool] = True

    weapon: str
    size: int
    rounds: int

    def apply(self, who: D10Character) -> D10Character:
        left = _rounds_left(who, self.weapon, self.size)
        if left < self.rounds:
            raise Refusal(Text("d10.magazine.too-few", weapon=self.weapon, left=left, count=self.rounds))
        return _with_rounds(who, self.weapon, left - self.rounds, self.size)


def _rounds_left(who: D10Character, weapon: str, size: int) -> int:
    """Return the rounds in a weapon's magazine, which is full if it has never been fired."""
    counter = who.counters.get(_magazine_key(who, weapon))
    return size if counter is None else min(size, counter.value)


def _with_rounds(who: D10Character, weapon: str, rounds: int, size: int) -> D10Character:
    counters = who.counters | {_magazine_key(who, weapon): Counter(rounds, size)}
    if len(counters) > limits.COUNTERS:
        raise Refusal(Text("sheet.read.many-counters", most=limits.COUNTERS))
    return replace(who, counters=counters)


def _saved_weapons(who: D10Character) -> dict[str, Declaration]:
    found = {}
    for name, words in who.weapons.items():
        # A weapon can't be read if it needs a Specialty that the character has since lost.
        with suppress(Refusal):
            check = read_rolls(words, notation_for(who)).each[0]
            if not isinstance(check, Plain):
                found[name] = declare(check.check)
    return found


def _has_all_of(attack: Declaration, weapon: Declaration) -> bool:
    return (
        (attack.skill, attack.tags) == (weapon.skill, weapon.tags)
        and set(weapon.specialties) <= set(attack.specialties)
        and weapon.flags <= attack.flags
        and weapon.figures.items() <= attack.figures.items()
    )


def fire(declared: Declaration, who: D10Character) -> Blocks:
    """Take an attack's rounds from the saved weapon that best matches it. Of equal matches, a loaded one fires."""
    size = declared.figures.get("magazine")
    if size is None or any(row.endless for row in weapons.keywords(declared).values()):
        return
    way = weapons.way_to_fire(declared)
    rounds = way.rounds if way else 1
    saved = {name: each for name, each in _saved_weapons(who).items() if "magazine" in each.figures}
    fitting = [name for name, each in saved.items() if _has_all_of(declared, each)]
    if not fitting:
        yield SmallPrint(Figure(who, Text("d10.magazine.unsaved")))
        return

    def likeness(name: str) -> tuple[int, bool]:
        return len(saved[name].attack_words), _rounds_left(who, name, size) >= rounds

    # An entry is the pattern for its copies, which must each start loaded.
    if who.unique or not who.entry:
        yield FireRounds(who.key, max(fitting, key=likeness), size, rounds)


@report.register
def _report_rounds_left(change: FireRounds, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    left = _rounds_left(who, change.weapon, change.size)
    yield SmallPrint(
        Figure(who, Text("d10.magazine.left", weapon=change.weapon, left=left, size=change.size))
    )


def _is_short_of_rounds(who: D10Character) -> bool:
    counters = (who.counters.get(_magazine_key(who, name)) for name in who.weapons)
    return any(counter and counter.value < (counter.most or 0) for counter in counters)


def _reload(ctx: Context, who: D10Character, named: str) -> Blocks:
    sizes = {
        name: each.figures["magazine"]
        for name, each in _saved_weapons(who).items()
        if "magazine" in each.figures
    }
    if not sizes:
        raise Refusal(Text("d10.magazine.none", who=who))
    if named:
        source = who.source(named)
        if source is None or source.name not in sizes:
            raise Refusal(Text("d10.magazine.which", weapons=choices(sizes)))
        sizes = {source.name: sizes[source.name]}
    short = [name for name, size in sizes.items() if _rounds_left(who, name, size) < size]
    if not short:
        raise Refusal(Text("d10.magazine.full"))
    if len(short) > 1:
        title = word(_RELOAD, DEFAULT_LANGUAGE)
        answers = [(name, call_for(who.key, "use", what=f"{title} {name}")) for name in short]
        raise Question(Text("d10.magazine.which", weapons=choices(short)), answers)
    (name,) = short
    yield LoadRounds(who.key, name, sizes[name])
    if who.aim:
        yield SpendAim(who.key)
    yield Headline(Text("d10.magazine.reloads", who=who))
    yield Line(Figure(who, Text("d10.magazine.left", weapon=name, left=sizes[name], size=sizes[name])))


RELOAD = GameUse(_RELOAD, run=_reload, is_offered=_is_short_of_rounds)


def parrying_shield(who: D10Character, skills: Collection[str]) -> tuple[Grant, ...]:
    """Return the shield grant of the largest parrying weapon that is used with one of these Skills."""
    sizes = [
        each.figures.get("weapon-size", 0)
        for each in _saved_weapons(who).values()
        if each.skill in skills and any(row.shields for row in weapons.keywords(each).values())
    ]
    return (Grant(BEST, "shield", max(sizes)),) if any(sizes) else ()


def guided(who: D10Character) -> list[Declaration]:
    return [each for each in _saved_weapons(who).values() if weapons.is_guided(each)]


def flexible_ways(who: D10Character) -> list[Declaration]:
    """Return the rolls with which a character's flexible weapons grapple and trip, in place of Brawl."""
    return [
        Declaration(attributes=("STR",), skill=each.skill, specialties=each.specialties)
        for each in _saved_weapons(who).values()
        if each.ranged is False and any(row.entangles for row in weapons.keywords(each).values())
    ]
