"""What /sheet and [Fill in] need of a d10 character."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from bot.dice.terms import summed, total
from bot.engine.games.sheets import SheetRolls, Sheets
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named, specialty_name
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat.defense import Exposure, defense, negations_left
from bot.games.d10.rules.combat.exertions import aim_with
from bot.games.d10.rules.figures import TOTALS
from bot.games.d10.rules.scopes import SAVES
from bot.games.d10.sheet import entries, ratings
from bot.games.d10.sheet.reader import D10Reader
from bot.games.d10.syntax.brackets import bracketed
from bot.model.character import MissingRatings
from bot.notation.normalize import fold
from bot.sheet_text.spelling import Sections
from bot.store.buttons import Field
from bot.text import Phrase, Text, commas

_SPECIALTIES = " Specialties"


class D10Sheets(Sheets[D10Character]):
    reader = D10Reader
    health_word = "health"
    derived_words = ("size", "speed", "willpower", "initiative", "defense")

    def rating_name(self, name: str) -> Phrase:
        return ratings.rating_name(name)

    def sections(self, who: D10Character) -> Sections:
        return entries.sections(who)

    def in_force(self, who: D10Character) -> D10Character:
        changed = (name for name in who.figures.changes if name.partition("-")[0] in BOOK.skills)
        rated = {name: who.rating(name) for name in (*BOOK.attributes, *changed) if who.knows(name)}
        return replace(who, ratings=who.ratings | rated).with_sheet_grants(())

    def derived(self, who: D10Character) -> list[Phrase]:
        return [*_figures(who), *self.in_play(who)]

    def in_play(self, who: D10Character) -> list[Phrase]:
        lines = [*_changing_figures(who)]
        with suppress(MissingRatings):
            lines.append(Text("d10.sheet.defense", working=summed(defense(who, Exposure()))))
        return lines

    def rolls(self, who: D10Character) -> SheetRolls:
        by_skill = {skill: [*_ways_to_roll(who, skill)] for skill in BOOK.skills}
        return SheetRolls(
            [roll for rolls in by_skill.values() for roll in rolls],
            [*map(named, SAVES), *(named(name) for name in BOOK.attributes if name in who.ratings)],
            [named(skill) for skill, rolls in by_skill.items() if not rolls],
        )

    def facts(self, who: D10Character) -> dict[str, Any]:
        conditions = {kind: who.points_of(kind) for kind in who.points}
        return {
            "conditions": conditions,
            "intact": who.intact,
            **asdict(who.wounds),
            "willpower": who.willpower,
            "speed": who.speed,
            "negations": negations_left(who),
            "ratings": {name: figure for name, figure in who.figures.ratings.items() if name not in TOTALS},
            "initiative": total(who.initiative),
            "defense": _whole_defense(who),
        }

    def fields(self, rating: str, specialties: Sequence[str]) -> Iterator[Field]:
        name = self.rating_name(rating)
        yield Field(rating, name, "3")
        if rating in BOOK.skills:
            asked = "d10.sheet.sub-skills-held" if rating in BOOK.branching_skills else "d10.sheet.held"
            held = commas(map(ratings.specialty_name, specialties))
            yield Field(rating + _SPECIALTIES, Text(asked, skill=name), value=held, required=False)

    def from_answers(self, answers: Mapping[str, str]) -> str:
        rated = {name: answer for name, answer in answers.items() if not name.endswith(_SPECIALTIES)}
        for skill, rank in list(rated.items()):
            held = fold(answers.get(skill + _SPECIALTIES, "")).strip("()")
            if not held:
                continue
            if skill not in BOOK.branching_skills:
                rated[skill] += f" ({held})"
                continue
            # A branching Skill's rank goes to each of its sub-skills.
            branches = {f"{skill}-{name}": rank for name, _ in bracketed(f"({held})")}
            if branches and fold(rank).strip() != "0":
                del rated[skill]
                rated |= branches
        return super().from_answers(rated)


def _whole_defense(who: D10Character) -> int | None:
    with suppress(MissingRatings):
        return total(defense(who, Exposure()))
    return None


def _ways_to_roll(who: D10Character, skill: str) -> Iterator[Phrase]:
    if who.rating(skill):
        yield named(skill)
    for name in who.specialties.get(skill, ()):
        if name != ALL_SPECIALTIES:
            yield named(skill), "(", specialty_name(name), ")"
    for name in who.sub_skills(skill):
        yield named(skill), "-", specialty_name(name)


def _figures(who: D10Character) -> Iterator[Phrase]:
    """Yield the derived figures that the sheet has the ratings for."""
    yield Text("d10.sheet.size", size=who.size)
    if who.speed is not None:
        yield Text("d10.sheet.speed", metres=who.speed)
    if {"DEX", "COM"} <= who.ratings.keys() or "initiative" in who.stated:
        yield Text("d10.sheet.initiative", bonus=total(who.initiative))
    if who.passive_spot:
        yield Text("d10.sheet.passive-spot", dc=who.passive_spot)
    if who.breath_rounds is not None and not who.is_npc:
        yield Text("d10.sheet.breath", rounds=who.breath_rounds)


def _changing_figures(who: D10Character) -> Iterator[Phrase]:
    if who.willpower is not None and who.most_willpower:
        yield Text("d10.sheet.willpower", left=who.willpower, most=who.most_willpower)
    if most := who.most_negations:
        limit = who.combat.guard_negates
        told = "d10.sheet.negations" if limit is None else "d10.sheet.negations-limited"
        yield Text(told, left=negations_left(who), most=most, limit=limit or 0)
    if who.aim:
        yield Text("d10.sheet.aim", aim=aim_with(who))
    for helper, bonus in who.assisted.items():
        dice = Text("count.dice", count=bonus.dice)
        yield Text("d10.sheet.help", helper=helper, dice=dice, skill=named(bonus.skill))
