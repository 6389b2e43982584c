"""Builds a check from what was asked for and the sheet of whoever rolls it."""

from msgspec.structs import replace

from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.soterion.rules import attack
from bot.games.soterion.rules.attack import Defender
from bot.games.soterion.rules.book import (
    BOOK,
    OPEN_TO_ALL,
    WEAPON_SKILLS,
    HouseRules,
    family,
    named,
    named_skill,
)
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.rules.check import DARK_RANK, RANKS_A_REROLL, Check
from bot.games.soterion.rules.declaration import Declaration
from bot.model.sources import EVERY_ROLL
from bot.text import Phrase, Refusal, Text, series

USUAL_DIFFICULTY = "easy"


def _as_rolled(declared: Declaration, who: SoterionCharacter) -> SoterionCharacter:
    """The character, with the figures typed in the roll in place of the sheet's."""
    if not declared.scores and "size" not in declared.choices:
        return who
    core = 0 if "Health" in declared.scores else who.core
    return replace(who.with_typed(declared.scores), size=declared.choices.get("size", who.size), core=core)


def build(
    declared: Declaration,
    who: SoterionCharacter,
    house: HouseRules,
    defender: Defender | None = None,
    usual: str = "",
) -> Check:
    """`usual` is the scene's difficulty, for an attack that names none."""
    who = _as_rolled(declared, who)
    skill = who.skill_named(declared.skill) if declared.skill else None
    rank = _rank(declared, skill, who)
    if "dark" in declared.flags and rank < DARK_RANK:
        raise Refusal(Text("soterion.check.dark-needs-rank", needed=DARK_RANK, rank=rank))
    if who.partial and (unknown := [name for name in declared.plus if name not in who.modifiers]):
        raise who.missing_modifiers(*unknown)
    attacking = bool(declared.attack_words) or defender is not None
    obstacles, off_the_ladder = _obstacles(declared, who, (usual or USUAL_DIFFICULTY) if attacking else "")
    scopes = _scopes(declared, attacking)
    return Check(
        bonuses=(
            *(term for name in declared.plus for term in who.modifier(name)),
            *(Term("", bonus) for bonus in declared.bonuses),
            *who.figures.bonuses(*scopes),
        ),
        obstacles=obstacles,
        defenses=attack.defenses(declared, who, defender) if attacking else (),
        ability=_ability(declared, who, skill, rank),
        rerolls=rank // RANKS_A_REROLL,
        must_exceed=house["ties"] == "exceed" and not declared.attribute,
        dark="dark" in declared.flags,
        skill=skill,
        reminders=who.figures.reminders(scopes),
        unlearned=bool(skill) and not rank and "rank" not in declared.figures,
        health_is_lowered="Health" in declared.plus and who.core > 0,
        off_the_ladder=off_the_ladder,
        from_behind="behind" in declared.flags,
        size_unknown=attacking and defender is None and _size_matters(declared, who),
    )


def attribute_check(attribute: str, difficulty: int, who: SoterionCharacter, house: HouseRules) -> Check:
    return build(Declaration(attribute=attribute, figures={"tn": difficulty}), who, house)


def _scopes(declared: Declaration, attacking: bool) -> list[str]:
    """What a bonus may be narrowed to, and still count."""
    scopes = [EVERY_ROLL, *filter(None, [family(declared.skill or ""), declared.attribute]), *declared.plus]
    return [*scopes, "attacks"] if attacking or declared.skill in WEAPON_SKILLS else scopes


def _rank(declared: Declaration, skill: str | None, who: SoterionCharacter) -> int:
    if "rank" in declared.figures or skill is None:
        return declared.figures.get("rank", 0)
    rank = who.rank(skill)
    if rank is None and who.partial:
        raise who.missing(skill)
    if not rank and skill not in OPEN_TO_ALL:
        raise Refusal(Text("soterion.check.unlearned", who=who, skill=named_skill(skill)))
    return rank or 0


def _ability(declared: Declaration, who: SoterionCharacter, skill: str | None, rank: int) -> Terms:
    if "final" in declared.flags:
        return ()
    title: Phrase
    if attribute := declared.attribute:
        title, figure, changes = named(attribute), who.score(attribute), who.figures.added_to(attribute)
    else:
        title, figure = named_skill(skill) if skill else named("rank"), rank
        changes = who.figures.added_to(skill) if skill and "rank" not in declared.figures else ()
    lowering = [Term(term.label, -term.value) for term in (Term(title, figure - total(changes)), *changes)]
    return tuple(lowering) if declared.attribute else nonzero(*lowering)


def _size_matters(declared: Declaration, who: SoterionCharacter) -> bool:
    if "target-size" in declared.choices or "behind" in declared.flags:
        return False
    return attack.size_bonus(who.size, "small") > 0 or ("size" in declared.choices and declared.feet is None)


def _difficulty(declared: Declaration, usual: str) -> Term | None:
    chosen = declared.choices.get("difficulty")
    given = [
        *([Term(named("tn"), declared.figures["tn"])] if "tn" in declared.figures else []),
        *([Term(named(chosen), BOOK.difficulties[chosen])] if chosen else []),
        *filter(None, [attack.shot_difficulty(declared)]),
    ]
    if len(given) > 1:
        raise Refusal(Text("soterion.check.two-difficulties", given=series(map(_with_figure, given))))
    if given:
        return given[0]
    # `final` speaks of a typed target, so it can't lean on the default.
    return Term(named(usual), BOOK.difficulties[usual]) if usual and "final" not in declared.flags else None


def _with_figure(difficulty: Term) -> Phrase:
    label, figure = difficulty.label, difficulty.value
    return (label, " ", figure) if label == named("tn") else (label, " (", figure, ")")


def _obstacles(declared: Declaration, who: SoterionCharacter, usual: str) -> tuple[Terms | None, bool]:
    difficulty = _difficulty(declared, usual)
    if difficulty is None:
        needy = (declared.figures.keys() | declared.flags) & {"harder", "easier", "final"}
        if needy or declared.resisted:
            raise Refusal(Text("soterion.check.no-target", word=named(min(needy, default="resist"))))
        return None, False
    off_the_ladder = False
    if shot := declared.choices.get("called"):
        difficulty, off_the_ladder = attack.called(difficulty, shot)
    shifts = nonzero(
        Term(named("harder"), declared.figures.get("harder", 0)),
        Term(named("easier"), -declared.figures.get("easier", 0)),
    )
    return (difficulty, *shifts, *attack.range_terms(declared, who)), off_the_ladder
