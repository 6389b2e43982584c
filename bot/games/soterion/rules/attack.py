"""An attack's target number, term by term."""

from msgspec import Struct

from bot.dice.terms import Term, Terms, nonzero
from bot.games.soterion.rules.book import BOOK, can_attack, named, named_size
from bot.games.soterion.rules.character import SoterionCharacter, throw_bands
from bot.games.soterion.rules.declaration import Declaration
from bot.model.character import State
from bot.text import Refusal, Text, commas

_LADDER = sorted(BOOK.difficulties.values())
_DIFFICULTY_NAMES = {figure: name for name, figure in BOOK.difficulties.items()}


class Defender(Struct, frozen=True):
    character: SoterionCharacter
    armor_counts: bool = True
    """Whether armor raises the target number. It doesn't for a grab."""


def check_is_attack(declared: Declaration) -> None:
    is_armed = can_attack(declared.skill) if declared.skill else "rank" in declared.figures
    if not is_armed:
        raise Refusal(Text("soterion.attack.needs-weapon", example=Text("soterion.attack.example")))
    if declared.resisted:
        raise Refusal(Text("soterion.attack.resist"))
    if declared.opponent:
        raise Refusal(Text("soterion.contest.no-attack"))


def size_gap(attacker: str, defender: str) -> int:
    return BOOK.sizes.index(attacker) - BOOK.sizes.index(defender)


def size_bonus(attacker: str, defender: str) -> int:
    """Return the Defense for being at least two size categories smaller than the attacker."""
    return 10 * max(0, size_gap(attacker, defender) - 1)


def shot_difficulty(declared: Declaration) -> Term | None:
    """Return a shot's difficulty by motion and wind. Either word alone implies the easiest of the other."""
    if not declared.choices.keys() & {"motion", "wind"}:
        return None
    motion = declared.choices.get("motion", "still")
    wind = declared.choices.get("wind", "no-wind")
    return Term(commas([named(motion), named(wind)]), BOOK.shots[motion][wind])


def called(difficulty: Term, shot: str) -> tuple[Term, bool]:
    """The difficulty of a called shot, and whether the top of the ladder cut it short."""
    if difficulty.value not in _LADDER:
        raise Refusal(Text("soterion.attack.off-ladder", tn=difficulty.value))
    step = _LADDER.index(difficulty.value) + BOOK.called_shots[shot]
    figure = _LADDER[min(step, len(_LADDER) - 1)]
    label = Text("soterion.term.called", difficulty=named(_DIFFICULTY_NAMES[figure]))
    return Term(label, figure), step >= len(_LADDER)


def range_terms(declared: Declaration, attacker: SoterionCharacter) -> Terms:
    band = declared.choices.get("range")
    if declared.feet is not None:
        if band:
            raise Refusal(Text("soterion.attack.band-or-feet", band=named(band)))
        ends = _band_ends(declared, attacker)
        band = next((name for name, end in zip(BOOK.ranges, ends, strict=True) if declared.feet <= end), None)
        if band is None:
            raise Refusal(Text("soterion.attack.out-of-range", feet=declared.feet, longest=ends[-1]))
    if band:
        return (Term(Text("soterion.term.range", band=named(band)), BOOK.ranges[band].modifier),)
    if declared.ranges:
        raise Refusal(Text("soterion.attack.needs-distance"))
    return ()


def _band_ends(declared: Declaration, attacker: SoterionCharacter) -> tuple[float, ...]:
    if declared.ranges:
        return tuple(end * BOOK.bow_range_scale[attacker.size] for end in declared.ranges)
    if declared.skill in BOOK.bow_skills:
        raise Refusal(Text("soterion.attack.needs-ranges"))
    return throw_bands(attacker.score("Strength"), attacker.size)


def defenses(declared: Declaration, attacker: SoterionCharacter, defender: Defender | None) -> Terms:
    """Return what the defender adds to the target number. Typed figures win over the sheet's."""
    typed = declared.figures
    armor = _armor(typed.get("target-ar"), defender)
    if "behind" in declared.flags:
        return armor
    if defender is None:
        return (*armor, *_typed_defenses(declared, attacker))

    who = defender.character
    if who.state is not State.UP:
        return armor
    if who.partial and "Defense" not in who.ranks and "target-defense" not in typed:
        raise who.missing("Defense")
    skill = Term(named("Defense"), typed.get("target-defense", who.ranks.get("Defense", 0)))
    agility = who.modifier("Agility")
    if "target-agility" in typed:
        agility = (Term(named("Agility"), typed["target-agility"]),)
    smaller = _size_terms(attacker.size, declared.choices.get("target-size", who.size))
    wards = (*who.figures.added_to("defense"), *who.figures.bonuses("Defense"))
    return (*armor, skill, *agility, *smaller, *wards)


def _typed_defenses(declared: Declaration, attacker: SoterionCharacter) -> Terms:
    """Return the Defense, Agility and size that were typed for a target with no sheet."""
    terms = nonzero(
        Term(named("Defense"), declared.figures.get("target-defense", 0)),
        Term(named("Agility"), declared.figures.get("target-agility", 0)),
    )
    if size := declared.choices.get("target-size"):
        terms += _size_terms(attacker.size, size)
    return terms


def _armor(typed: int | None, defender: Defender | None) -> Terms:
    title = Text("soterion.term.armor")
    if defender is None:
        return nonzero(Term(title, typed or 0))
    if not defender.armor_counts:
        return ()
    return defender.character.figures.working("ar", title) if typed is None else (Term(title, typed),)


def _size_terms(attacker: str, defender: str) -> Terms:
    label = Text("soterion.term.sizes", attacker=named_size(attacker), defender=named_size(defender))
    return nonzero(Term(label, size_bonus(attacker, defender)))


def damage_kind(declared: Declaration) -> str:
    """Return `nonlethal`, or an empty string for ordinary damage."""
    harm = declared.choices.get("harm", "nonlethal" if declared.skill == "Brawling" else "lethal")
    return harm if harm == "nonlethal" else ""
