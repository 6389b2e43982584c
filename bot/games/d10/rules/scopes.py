"""The kinds of roll that a condition, a standing bonus or an effect can be narrowed to."""

from bot.games.d10.rules.book import BOOK, named
from bot.games.d10.rules.declaration import Declaration
from bot.text import Text

SAVES = ("reflex", "fortitude", "will")
BROAD = ("all", "attacks", "melee", "ranged", "saves", "skills", "physical", "mental", "social")
SCOPES = (*BROAD, "initiative", "extended", *SAVES, *BOOK.attributes, *BOOK.skills, *BOOK.specialties)


def scope_name(scope: str) -> Text:
    return Text(f"d10.scope.{scope}") if scope in BROAD else named(scope)


def scopes_of(declared: Declaration) -> set[str]:
    save, skill = declared.save, declared.skill
    scopes = {"all", *declared.attributes, *declared.specialties, *filter(None, (save, skill))}
    if save:
        scopes.add("saves")
    if save == "will" and declared.dice is None:
        scopes |= {"RES", "COM"}
    # Fortitude is something that the body does, rather than a use of Survival.
    if skill and save != "fortitude":
        scopes |= {"skills", BOOK.skills[skill].group}
    if declared.is_extended:
        scopes.add("extended")
    if declared.is_attack:
        scopes.add("attacks")
        if declared.ranged is not None:
            scopes.add("ranged" if declared.ranged else "melee")
    return scopes
