"""Builds a Soterion character. The rules that we have give no points to spend, so it asks for the figures."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.games.builder import Answer, Builder, Prompt, Screen, menu_entries, weapon_name
from bot.games.soterion.rules.book import BOOK, OPEN_TO_ALL, named, named_class, named_skill
from bot.games.soterion.rules.character import NOBODY, SoterionCharacter
from bot.games.soterion.sheet import entries
from bot.notation.normalize import fold
from bot.resources import load_seed
from bot.store.buttons import Field
from bot.text import Phrase, Refusal, Text, dotted
from bot.text.markup import clip

_BOXES = {"body": tuple(BOOK.attributes)[:4], "mind": tuple(BOOK.attributes)[4:]}
"""A box has five fields, and the first also asks for hp."""
_SCORE_AND_MODIFIER = re.compile(r"([0-9]{1,3})(?=[^0-9])[ ,/(]*([-+]?) *([0-9]{1,3})[ )]*")
_HIT_POINTS = re.compile(r"[1-9][0-9]{0,4}")
_RANKS = range(1, 21)
_USUAL_RANK = 5
"""Our own suggestion: the lowest that earns a reroll."""
_NEEDED = "rank in "
_ARMOR_RATINGS = range(16)
_DAMAGE = ("1d4", "1d6", "1d8", "1d8+1", "1d8+2", "1d10", "1d12", "2d6", "2d8", "2d10", "3d8")


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    skill: str
    damage: str


class Armory(Struct, frozen=True, forbid_unknown_fields=True):
    weapons: dict[str, Weapon]
    foes_weapons: dict[str, Weapon]


_ARMORY = load_seed("soterion/building", Armory)


class SoterionBuilder(Builder[SoterionCharacter]):
    weapons = tuple(_ARMORY.weapons)

    def screen(self, answers: Sequence[Answer], needs: Sequence[str] = ()) -> Screen | None:
        answered = {answer.question for answer in answers}
        who = _with_answers(NOBODY, answers)
        if who.calling is None:
            callings = sorted(BOOK.classes, key=lambda calling: not _taught(calling, needs))
            classes = menu_entries({calling: _class_title(calling, needs) for calling in callings})
            prompt = Prompt("class", Text("soterion.build.pick-class"), classes)
            return Screen(Text("soterion.build.ask.class"), [], [prompt])
        sections = entries.sections(who)
        so_far = [dotted(each) for each in (sections.other, sections.attributes, sections.skills) if each]
        for box in _BOXES:
            if box not in answered:
                heading = Text(f"soterion.build.ask.{box}")
                return Screen(heading, so_far, [_attribute_box(box)], Text("soterion.build.hint.attributes"))
        if "gear" in answered:
            return None
        own_list = BOOK.classes[who.calling].skills
        skills = [
            _skill_box(Text("soterion.build.class-skills"), own_list),
            _skill_box(Text("soterion.build.general-skills"), BOOK.general_skills),
        ]
        unlearned = [skill for skill in _taught(who.calling, needs) if skill not in who.skills]
        gear = _gear_box((*OPEN_TO_ALL, *own_list), unlearned)
        prompts = [gear, *skills] if who.skills else [*skills, gear]
        return Screen(Text("soterion.build.ask.skills"), so_far, prompts, Text("soterion.build.hint.skills"))

    def check(self, answer: Answer) -> None:
        _with_answers(NOBODY, [answer])

    def built(self, blank: SoterionCharacter, answers: Sequence[Answer], language: str) -> SoterionCharacter:
        gear = answers[-1].typed
        return self.armed(_with_answers(blank, answers), gear["weapon"], language, gear.get("damage", ""))

    def attack(self, weapon: str, damage: str = "") -> Phrase:
        row = (_ARMORY.weapons | _ARMORY.foes_weapons)[weapon]
        return named_skill(row.skill), " ", named("dmg"), " ", damage or row.damage

    def skill_of(self, weapon: str) -> Phrase:
        return named_skill(_ARMORY.weapons[weapon].skill)


def _with_answers(who: SoterionCharacter, answers: Iterable[Answer]) -> SoterionCharacter:
    for answer in answers:
        typed = answer.typed
        match answer.question:
            case "class":
                (calling,) = answer.picked
                who = replace(who, calling=calling, level=_first_level(calling))
            case "skills":
                who = replace(who, skills=who.skills | dict.fromkeys(answer.picked, int(typed["rank"])))
            case "gear":
                ranks = {
                    name.removeprefix(_NEEDED): int(rank)
                    for name, rank in typed.items()
                    if name.startswith(_NEEDED)
                }
                ranks[_ARMORY.weapons[typed["weapon"]].skill] = int(typed["rank"])
                who = replace(who, skills=who.skills | ranks, armor=int(typed["armor"]))
            case box:
                for name in _BOXES[box]:
                    who = _with_attribute(who, name, typed[name])
                if "hp" in typed:
                    who = replace(who, pool=_hit_points(typed["hp"]))
    return who


def _with_attribute(who: SoterionCharacter, name: str, typed: str) -> SoterionCharacter:
    found = _SCORE_AND_MODIFIER.fullmatch(fold(typed))
    if found is None:
        raise Refusal(Text("soterion.build.needs-both", attribute=named(name), typed=clip(typed, 30)))
    score, sign, modifier = found.groups()
    return replace(
        who, scores=who.scores | {name: int(score)}, modifiers=who.modifiers | {name: int(sign + modifier)}
    )


def _hit_points(typed: str) -> int:
    if not _HIT_POINTS.fullmatch(fold(typed)):
        raise Refusal(Text("soterion.build.needs-hp", typed=clip(typed, 30)))
    return int(fold(typed))


def _first_level(calling: str) -> int:
    return 1 if calling in BOOK.subclasses else BOOK.guild_level


def _taught(calling: str, needs: Sequence[str]) -> list[str]:
    """Return the skills among `needs` that this class can learn."""
    return [skill for skill in needs if skill in BOOK.classes[calling].skills]


def _class_title(calling: str, needs: Sequence[str]) -> Phrase:
    level = entries.rating_name("level"), " ", _first_level(calling)
    return dotted([named_class(calling), level, *map(named_skill, _taught(calling, needs))])


def _attribute_box(box: str) -> Prompt:
    fields = [
        Field(f"typed.{name}", Text("soterion.build.attribute", attribute=named(name)), "12 +1", "10 +0")
        for name in _BOXES[box]
    ]
    if box == "body":
        fields.append(Field("typed.hp", Text("soterion.build.hp"), value="20"))
    return Prompt(box, Text(f"soterion.build.box.{box}"), fields=fields)


def _figures(argument: str, label: Phrase, figures: Iterable[int], picked: str = "") -> Field:
    return Field(
        argument, label, value=picked, entries=menu_entries({str(each): str(each) for each in figures})
    )


def _rank(label: Phrase, name: str = "rank") -> Field:
    return _figures(f"typed.{name}", label, _RANKS, picked=str(_RANKS.index(_USUAL_RANK)))


def _skill_box(label: Phrase, skills: Iterable[str]) -> Prompt:
    """Return a box for ranking several skills. Those with kinds, such as Craft, are added on the sheet later."""
    offered = menu_entries({name: named_skill(name) for name in skills if name not in BOOK.skills_with_kinds})
    which = Field("picked", Text("soterion.build.which-skills"), entries=offered, many=True)
    return Prompt("skills", label, fields=[which, _rank(Text("soterion.build.rank"))])


def _gear_box(skills: Sequence[str], needed: Sequence[str]) -> Prompt:
    """Return the box for a weapon and armor. It has room for one skill that a roll is waiting for."""
    weapons = {
        name: dotted([weapon_name(name), named_skill(weapon.skill), weapon.damage])
        for name, weapon in _ARMORY.weapons.items()
        if weapon.skill in skills
    }
    damage = menu_entries({each: each for each in _DAMAGE})
    fields = [
        Field("typed.weapon", Text("soterion.build.weapon"), entries=menu_entries(weapons)),
        _rank(Text("soterion.build.weapon-rank")),
        Field("typed.damage", Text("soterion.build.damage"), required=False, entries=damage),
        _figures("typed.armor", Text("soterion.build.armor"), _ARMOR_RATINGS, picked="0"),
    ]
    if needed:
        skill = needed[0]
        fields.append(_rank(Text("soterion.build.needed-rank", skill=named_skill(skill)), _NEEDED + skill))
    return Prompt("gear", Text("soterion.build.box.gear"), fields=fields)
