"""The kinds of roll that a condition, a standing bonus or an effect can be narrowed to."""

from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.rules.declaration import Declaration
from bot.text import Text

SAVES = ("reflex", "fortitude", "will")
BROAD = ("all", "attacks", "melee", "ranged", "saves", "skills", "physical", "mental", "social")
_SKILLS_BY_ATTACKS = {f"{skill} attacks": skill for skill in (*BOOK.weapon_skills, "Athletics")}
SCOPES = (
    *BROAD,
    "initiative",
    "extended",
    *SAVES,
    *BOOK.attributes,
    *BOOK.skills,
    *BOOK.specialties,
    *_SKILLS_BY_ATTACKS,
    *(name for name, shot in BOOK.called_shots.items() if shot.at_item),
)


def scope_name(scope: str) -> Text:
    if scope in _SKILLS_BY_ATTACKS:
        return Text("d10.scope.skill-attacks", skill=named(_SKILLS_BY_ATTACKS[scope]))
    return Text(f"d10.scope.{scope}") if scope in BROAD else named(scope)


def own_scope(skill: str, specialty: str) -> str:
    """Return the scope of a Specialty that the book doesn't list."""
    return f"{skill}({specialty.title()})"


def scopes_of(declared: Declaration) -> set[str]:
    """Return every scope that a roll falls in."""
    save = declared.save
    skill = declared.skill
    scopes = {"all", *declared.attributes, *declared.specialties, *filter(None, (save, skill))}
    if save:
        scopes.add("saves")
    if save == "will" and declared.dice is None:
        scopes |= {"RES", "COM"}
    # Fortitude is something that the body does, rather than a use of Survival.
    if skill and save != "fortitude":
        scopes |= {"skills", BOOK.skills[skill].group}
    if skill:
        scopes.update(own_scope(skill, name) for name in declared.specialties if name not in BOOK.specialties)
    if declared.is_extended:
        scopes.add("extended")
    if declared.is_attack:
        scopes |= {"attacks", f"{skill} attacks", *filter(None, [declared.called_shot])}
        if declared.ranged is not None:
            scopes.add("ranged" if declared.ranged else "melee")
    return scopes
