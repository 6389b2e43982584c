"""Builds a d10 character by the book's points. Only what is legal is ever offered."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.games.builder import Answer, Builder, Prompt, Screen, menu_entries, weapon_name
from bot.games.d10.rules.book import BOOK, named, specialty_name
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.creation import (
    ATTRIBUTE_POINTS,
    CREATION,
    SKILL_POINTS,
    Concept,
    Points,
    usual_specialties,
)
from bot.model.character import Counter
from bot.store.buttons import MenuEntry
from bot.text import Phrase, Text, bold, commas, dotted, joined, word


class Plan(Struct, frozen=True):
    """The choices made so far for a character who is being built."""

    attributes: Points = ATTRIBUTE_POINTS
    skills: Points = SKILL_POINTS
    weapon: str = ""
    specialties: tuple[str, ...] = ()
    """Each as `Skill/Specialty`."""
    morals: dict[str, str] = {}

    def weapons_on_offer(self) -> list[str]:
        trained = [name for name, weapon in CREATION.weapons.items() if self.skills.rating(weapon.skill)]
        return [*dict.fromkeys([*trained, CREATION.unarmed])]

    def specialties_on_offer(self) -> list[str]:
        """Return the Specialties to choose from: the weapon's first, and then those of the best Skills."""
        trained = [skill for skill in BOOK.skills if self.skills.rating(skill)]
        trained.sort(key=self.skills.rating, reverse=True)
        offered = [f"{skill}/{name}" for skill in trained for name in usual_specialties(skill)]
        weapon = CREATION.weapons[self.weapon]
        offered.sort(key=lambda each: each != f"{weapon.skill}/{weapon.specialty}")
        return [each for each in offered if each not in self.specialties]

    def after(self, answer: Answer) -> "Plan":
        (picked,) = answer.picked
        name, _, figure = picked.rpartition(" ")
        match answer.question:
            case "attribute":
                return replace(self, attributes=self.attributes.with_rating(name, int(figure)))
            case "skill":
                return replace(self, skills=self.skills.with_rating(name, int(figure)))
            case "weapon":
                return replace(self, weapon=picked)
            case "specialty":
                return replace(self, specialties=(*self.specialties, picked))
            case "concept":
                return self._filled(CREATION.concepts[picked])
            case moral:
                return replace(self, morals=self.morals | {moral: picked})

    def _filled(self, concept: Concept) -> "Plan":
        """Return the plan with whatever hasn't been chosen taken from a concept."""
        plan = replace(
            self,
            attributes=self.attributes.filled(concept.ratings),
            skills=self.skills.filled(concept.ratings),
            morals={"virtue": concept.virtue, "vice": concept.vice} | self.morals,
        )
        weapons = plan.weapons_on_offer()
        usual_weapon = concept.weapon if concept.weapon in weapons else weapons[0]
        plan = replace(plan, weapon=self.weapon or usual_weapon)
        offered = plan.specialties_on_offer()
        wished = [each for each in concept.specialties if each in offered]
        specialties = tuple(dict.fromkeys([*self.specialties, offered[0], *wished, *offered]))
        return replace(plan, specialties=specialties[: CREATION.specialties])


class D10Builder(Builder[D10Character]):
    weapons = tuple(CREATION.weapons)

    def screen(self, answers: Sequence[Answer], needs: Sequence[str] = ()) -> Screen | None:
        screen = _next_screen(reduce(Plan.after, answers, Plan()))
        if screen is None:
            return None
        concepts = menu_entries({name: Text(f"d10.build.concept.{name}") for name in CREATION.concepts})
        if not answers:
            quickest = Prompt("concept", Text("d10.build.from-concept"), concepts)
            return screen._replace(heading=Text("d10.build.start"), prompts=[quickest, *screen.prompts])
        return screen._replace(prompts=[*screen.prompts, Prompt("concept", Text("d10.build.fill"), concepts)])

    def built(self, blank: D10Character, answers: Sequence[Answer], language: str) -> D10Character:
        plan = reduce(Plan.after, answers, Plan())
        ratings = {name: plan.attributes.rating(name) for name in BOOK.attributes} | plan.skills.raised
        specialties: dict[str, tuple[str, ...]] = {}
        for each in plan.specialties:
            skill, name = each.split("/")
            specialties[skill] = (*specialties.get(skill, ()), name)
        unspent = {
            Text("d10.build.feat-points"): CREATION.feat_points,
            Text("d10.build.language-points"): CREATION.language_points_per_int * ratings["INT"],
        }
        who = replace(
            blank,
            ratings=ratings,
            specialties=specialties,
            morals={moral: word(_moral_name(name), language) for moral, name in plan.morals.items()},
            counters={word(title, language): Counter(points) for title, points in unspent.items()},
        )
        return self.armed(who, plan.weapon, language)

    def attack(self, weapon: str, damage: str = "") -> Phrase:
        row = (CREATION.weapons | CREATION.foes_weapons)[weapon]
        figure = damage or row.damage
        lethal = f"{figure}L" if figure.isdecimal() else figure
        return named(row.skill), "(", specialty_name(row.specialty), ") ", lethal

    def skill_of(self, weapon: str) -> Phrase:
        return named(CREATION.weapons[weapon].skill)

    def advice(self) -> Phrase:
        return Text("d10.build.advice")


def _next_screen(plan: Plan) -> Screen | None:
    if plan.attributes.left:
        return _points_screen("attributes", plan.attributes, [*_attribute_menus(plan.attributes)])
    if plan.skills.left:
        return _points_screen("skills", plan.skills, [*_skill_menus(plan.skills)])
    if not plan.weapon:
        weapons = {name: _weapon_title(plan, name) for name in plan.weapons_on_offer()}
        return _one_question("weapon", weapons)
    if len(plan.specialties) < CREATION.specialties:
        left = CREATION.specialties - len(plan.specialties)
        held = [commas(map(_specialty_title, plan.specialties))] if plan.specialties else []
        offered = menu_entries({each: _specialty_title(each) for each in plan.specialties_on_offer()})
        prompt = Prompt("specialty", Text("d10.build.pick.specialty"), offered)
        return Screen(
            Text("d10.build.left.specialties", count=left), held, [prompt], Text("d10.build.hint.specialty")
        )
    for moral, names in CREATION.morals.items():
        if moral not in plan.morals:
            return _one_question(moral, {name: _moral_name(name) for name in names})
    return None


def _one_question(question: str, titles: Mapping[str, Phrase]) -> Screen:
    prompt = Prompt(question, Text(f"d10.build.pick.{question}"), menu_entries(titles))
    return Screen(Text(f"d10.build.ask.{question}"), [], [prompt], Text(f"d10.build.hint.{question}"))


def _points_screen(kind: str, points: Points, prompts: Sequence[Prompt]) -> Screen:
    lines: list[Phrase] = []
    for group, names in points.groups.items():
        room = points.room(group)
        status = Text("d10.build.room", room=room) if room else Text("d10.build.full")
        lines.append(dotted([bold(_group_name(group)), status]))
        if rated := [_rated(name, points.rating(name)) for name in names if points.rating(name)]:
            lines.append(dotted(rated))
    budget = points.budget
    hint = Text(f"d10.build.hint.{kind}", shares=joined(budget.shares, "/"), free=budget.free)
    return Screen(Text(f"d10.build.left.{kind}", count=points.left), lines, prompts, hint)


def _attribute_menus(points: Points) -> Iterator[Prompt]:
    for group in points.groups:
        entries = [
            MenuEntry((Text(f"d10.build.attribute.{name}"), " ", figure), f"{name} {figure}")
            for name, figure in points.raises(group)
        ]
        yield Prompt("attribute", Text("d10.build.raise-group", group=_group_name(group)), entries)


def _skill_menus(points: Points) -> Iterator[Prompt]:
    """Yield a menu for each rank, since one for each group would be too long."""
    raises = points.all_raises()
    for rank in range(len(points.budget.costs), 0, -1):
        entries = [
            MenuEntry(_rated(name, rank), f"{name} {rank}") for name, figure in raises if figure == rank
        ]
        yield Prompt("skill", Text("d10.build.raise-to", rank=rank), entries)


def _rated(name: str, figure: int) -> Phrase:
    skill, _, branch = name.partition("-")
    if branch:
        return named(skill), "-", specialty_name(branch), " ", figure
    return named(skill), " ", figure


def _weapon_title(plan: Plan, weapon: str) -> Phrase:
    skill = CREATION.weapons[weapon].skill
    return dotted([weapon_name(weapon), _rated(skill, plan.skills.rating(skill))])


def _specialty_title(specialty: str) -> Phrase:
    skill, name = specialty.split("/")
    return dotted([specialty_name(name), named(skill)])


def _group_name(group: str) -> Text:
    return Text(f"d10.build.group.{group}")


def _moral_name(name: str) -> Text:
    return Text(f"d10.build.moral.{name}")
