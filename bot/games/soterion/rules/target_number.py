"""Builds a check, with its target number and bonuses, from a `Declaration` and the roller's sheet."""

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
    """Build the check for a roll. `usual` is the scene's difficulty, for an attack that names none."""
    who = _as_rolled(declared, who)
    skill = who.skill_named(declared.skill) if declared.skill else None
    rank = _rank(declared, skill, who)
    if "dark" in declared.flags and rank < DARK_RANK:
        raise Refusal(Text("soterion.check.dark-needs-rank", needed=DARK_RANK, rank=rank))
    unknown = [name for name in declared.plus if name not in who.modifiers]
    if unknown and who.partial:
        raise who.missing_modifiers(*unknown)
    attacking = bool(declared.attack_words) or defender is not None
    default_difficulty = usual or USUAL_DIFFICULTY
    obstacles, off_the_ladder = _obstacles(declared, who, default_difficulty if attacking else "")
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
    """Return the scopes whose bonuses count on this roll."""
    scopes = [EVERY_ROLL]
    if declared.skill:
        scopes.append(family(declared.skill))
    if declared.attribute:
        scopes.append(declared.attribute)
    scopes += declared.plus
    if attacking or declared.skill in WEAPON_SKILLS:
        scopes.append("attacks")
    return scopes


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
    """Return the score or rank that comes off the target, as negative terms."""
    if "final" in declared.flags:
        return ()
    if attribute := declared.attribute:
        return _subtracted(named(attribute), who.score(attribute), who.figures.added_to(attribute))
    if not skill:
        return nonzero(Term(named("rank"), -rank))
    changes = () if "rank" in declared.figures else who.figures.added_to(skill)
    return nonzero(*_subtracted(named_skill(skill), rank, changes))


def _subtracted(title: Phrase, figure: int, changes: Terms) -> Terms:
    """Split a figure into its base and the changes to it, and negate each."""
    base = Term(title, figure - total(changes))
    return tuple(Term(term.label, -term.value) for term in (base, *changes))


def _size_matters(declared: Declaration, who: SoterionCharacter) -> bool:
    if "target-size" in declared.choices or "behind" in declared.flags:
        return False
    return attack.size_bonus(who.size, "small") > 0 or ("size" in declared.choices and declared.feet is None)


def _difficulty(declared: Declaration, usual: str) -> Term | None:
    given = []
    if "tn" in declared.figures:
        given.append(Term(named("tn"), declared.figures["tn"]))
    if chosen := declared.choices.get("difficulty"):
        given.append(Term(named(chosen), BOOK.difficulties[chosen]))
    if shot := attack.shot_difficulty(declared):
        given.append(shot)
    if len(given) > 1:
        raise Refusal(Text("soterion.check.two-difficulties", given=series(map(_with_figure, given))))
    if given:
        return given[0]
    # `final` speaks of a typed target, so it can't lean on the default.
    if usual and "final" not in declared.flags:
        return Term(named(usual), BOOK.difficulties[usual])
    return None


def _with_figure(difficulty: Term) -> Phrase:
    if difficulty.label == named("tn"):
        return difficulty.label, " ", difficulty.value
    return difficulty.label, " (", difficulty.value, ")"


def _obstacles(declared: Declaration, who: SoterionCharacter, usual: str) -> tuple[Terms | None, bool]:
    """Return the difficulty with what changes it, and whether a called shot ran off the ladder."""
    difficulty = _difficulty(declared, usual)
    if difficulty is None:
        need_a_target = (declared.figures.keys() | declared.flags) & {"harder", "easier", "final"}
        if need_a_target or declared.resisted:
            raise Refusal(Text("soterion.check.no-target", word=named(min(need_a_target, default="resist"))))
        return None, False
    off_the_ladder = False
    if shot := declared.choices.get("called"):
        difficulty, off_the_ladder = attack.called(difficulty, shot)
    shifts = nonzero(
        Term(named("harder"), declared.figures.get("harder", 0)),
        Term(named("easier"), -declared.figures.get("easier", 0)),
    )
    return (difficulty, *shifts, *attack.range_terms(declared, who)), off_the_ladder
