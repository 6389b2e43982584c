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
    """A grab doesn't have to get through armor."""


def check_is_attack(declared: Declaration) -> None:
    if not (can_attack(declared.skill) if declared.skill else "rank" in declared.figures):
        raise Refusal(Text("soterion.attack.needs-weapon", example=Text("soterion.attack.example")))
    if declared.resisted:
        raise Refusal(Text("soterion.attack.resist"))
    if declared.opponent:
        raise Refusal(Text("soterion.contest.no-attack"))


def size_gap(attacker: str, defender: str) -> int:
    return BOOK.sizes.index(attacker) - BOOK.sizes.index(defender)


def size_bonus(attacker: str, defender: str) -> int:
    """Defense for being at least two size categories smaller."""
    return 10 * max(0, size_gap(attacker, defender) - 1)


def shot_difficulty(declared: Declaration) -> Term | None:
    """What motion and wind make of a shot. Either word alone implies the easiest of the other."""
    if not declared.choices.keys() & {"motion", "wind"}:
        return None
    motion, wind = declared.choices.get("motion", "still"), declared.choices.get("wind", "no-wind")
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
    if declared.ranges and not band:
        raise Refusal(Text("soterion.attack.needs-distance"))
    return (Term(Text("soterion.term.range", band=named(band)), BOOK.ranges[band].modifier),) if band else ()


def _band_ends(declared: Declaration, attacker: SoterionCharacter) -> tuple[float, ...]:
    if declared.ranges:
        return tuple(end * BOOK.bow_range_scale[attacker.size] for end in declared.ranges)
    if declared.skill in BOOK.bow_skills:
        raise Refusal(Text("soterion.attack.needs-ranges"))
    return throw_bands(attacker.score("Strength"), attacker.size)


def defenses(declared: Declaration, attacker: SoterionCharacter, defender: Defender | None) -> Terms:
    """What the defender adds to the target. Typed figures win over the sheet's."""
    typed, who = declared.figures, defender.character if defender else None
    worn = _armor(typed.get("target-ar"), defender)
    if "behind" in declared.flags or (who and who.state is not State.UP):
        return worn
    if who and who.partial and "Defense" not in who.ranks and "target-defense" not in typed:
        raise who.missing("Defense")
    agility = who.modifier("Agility") if who else (Term(named("Agility"), 0),)
    if "target-agility" in typed:
        agility = (Term(named("Agility"), typed["target-agility"]),)
    skill = Term(named("Defense"), typed.get("target-defense", who.ranks.get("Defense", 0) if who else 0))
    size = declared.choices.get("target-size", who.size if who else None)
    wards = (*who.figures.added_to("defense"), *who.figures.bonuses("Defense")) if who else ()
    smaller = _size_terms(attacker.size, size) if size else ()
    return (*worn, *((skill, *agility) if who else nonzero(skill, *agility)), *smaller, *wards)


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
    """Empty for ordinary damage."""
    harm = declared.choices.get("harm", "nonlethal" if declared.skill == "Brawling" else "lethal")
    return harm if harm == "nonlethal" else ""
