"""Turns a check's tree into a Declaration. Whatever depends on a sheet is left to the rules."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.book import BOOK, TASKS, WORDS, named, specialty_name
from bot.games.d10.rules.declaration import Bonus, Declaration
from bot.games.d10.rules.gene_lock_tiers import GENE_LOCK, HIGHEST_TIER
from bot.games.d10.rules.keywords import ExtraDamage, Rider
from bot.games.d10.syntax.slips import EXAMPLE, nothing_to_roll
from bot.games.d10.syntax.tree import (
    Again,
    Condition,
    Modifier,
    OnHit,
    ParsedCheck,
    Part,
    Pool,
    Rating,
    Setting,
    Specialties,
    Tag,
)
from bot.notation.lexicon import spelled_like
from bot.notation.slips import once
from bot.text import Phrase, Reading, Refusal, Text, choices

P = TypeVar("P", bound=Part)

_MOST_HALVINGS = 20
_MOST_TRIES = 10
_MOST_RIDERS = 4
_WAYS_OFFERED = 4


@lru_cache(maxsize=1024)
def declare(check: ParsedCheck) -> Declaration:
    """Turn a check's tree into a Declaration, or raise a Refusal whose readings replace this check."""
    declared = _as_typed(check)
    _refuse_clashes(declared)
    if declared.is_initiative or declared.is_gene_lock:
        return declared
    declared = _with_skill(declared, check)
    declared = _with_attribute(declared, check)
    declared = _with_weapon_size(declared)
    if declared.is_extended:
        _refuse_in_extended(declared)
    if declared.assists and not declared.can_be_assisted:
        raise Refusal(Text("d10.assist.skills-only"))
    quoted = {name for part in _parts(check, Specialties) for name in part.quoted}
    listed = set(BOOK.specialties_of(declared.skill or ""))
    return replace(declared, unlisted=tuple(n for n in declared.specialties if n not in quoted | listed))


def _parts(check: ParsedCheck, kind: type[P]) -> list[P]:
    return [part for part in check.parts if isinstance(part, kind)]


def _each_once(parts: Iterable[Rating | Condition | Setting]) -> dict[str, int | None]:
    found: dict[str, int | None] = {}
    for part in parts:
        once(found, part.name, part.figure, named(part.name))
    return found


def _with_figures(found: dict[str, int | None]) -> dict[str, int]:
    return {name: figure for name, figure in found.items() if figure is not None}


def _as_typed(check: ParsedCheck) -> Declaration:
    ratings = _parts(check, Rating)
    pools = _parts(check, Pool)
    modifiers = _parts(check, Modifier)
    skills = [part.name for part in ratings if part.kind == "skill"]
    if len(skills) > 1:
        raise Refusal(Text("d10.syntax.two-skills", first=named(skills[0]), second=named(skills[1])))
    agains = [part.lowest for part in _parts(check, Again)] + [pool.again for pool in pools if pool.again]
    if len(agains) > 1:
        raise Refusal(Text("notation.twice", word=named("again")))
    conditions = _each_once(_parts(check, Condition))
    halvings = [part.figure for part in _parts(check, Setting) if part.name == "halve"]
    settings = _each_once(part for part in _parts(check, Setting) if part.name != "halve")
    figures = _with_figures(settings)
    if successes := sum(part.amount for part in modifiers if part.changes == "successes"):
        word = "extra" if successes > 0 else "lose"
        figures[word] = figures.get(word, 0) + abs(successes)
    on_hit = [part.brings for part in _parts(check, OnHit)]
    tags = [part.name for part in _parts(check, Tag)]
    if len(on_hit) > _MOST_RIDERS:
        raise Refusal(Text("d10.rider.too-many", most=_MOST_RIDERS))
    if on_hit or tags:
        # Only attacks have riders and tags, and a `weapon` figure is what marks a roll as an attack.
        figures.setdefault("weapon", 0)
    return Declaration(
        dice=pools[0].dice if pools else None,
        attributes=tuple(part.name for part in ratings if part.kind == "attribute"),
        skill=next(iter(skills), None),
        specialties=tuple({name: None for part in _parts(check, Specialties) for name in part.names}),
        inline=_with_figures(_each_once(ratings)),
        bonuses=tuple(Bonus(part.amount, part.type) for part in modifiers if part.changes == "dice"),
        task_name=check.task,
        conditions=tuple(conditions),
        measures=_with_figures(conditions),
        again=next(iter(agains), None),
        halvings=sum(1 if times is None else times for times in halvings),
        flags=frozenset(name for name, figure in settings.items() if figure is None),
        figures=figures,
        riders=tuple(each for each in on_hit if isinstance(each, Rider)),
        extra_damage=tuple(each for each in on_hit if isinstance(each, ExtraDamage)),
        tags=tuple(dict.fromkeys(tags)),
    )


def _refuse_clashes(declared: Declaration) -> None:
    if declared.dc == 0:
        raise Refusal(Text("d10.syntax.dc-zero"))
    if declared.halvings > _MOST_HALVINGS:
        raise Refusal(Text("d10.syntax.halvings", count=_MOST_HALVINGS))
    for among in {WORDS[flag].among for flag in declared.flags} - {""}:
        rivals = [flag for flag in WORDS if flag in declared.flags and WORDS[flag].among == among]
        if len(rivals) > 1:
            raise Refusal(Text("notation.choose-one", names=choices(map(named, rivals))))
    if not all(1 <= declared.figures.get(word, 1) <= _MOST_TRIES for word in ("best-of", "worst-of")):
        raise Refusal(Text("d10.syntax.tries", most=_MOST_TRIES))
    if declared.is_gene_lock or "forced" in declared.flags or "tier" in declared.figures:
        _refuse_in_gene_lock(declared)
    if "hours" in declared.conditions and declared.spends_willpower:
        raise Refusal(Text("d10.syntax.wp-for-hours"))
    if declared.task_name == "will" and (declared.skill or set(declared.attributes) - {"RES", "COM"}):
        raise Refusal(Text("d10.syntax.will"))
    if declared.is_initiative and not _is_only_initiative(declared):
        raise Refusal(Text("d10.syntax.initiative"))


def _is_only_initiative(declared: Declaration) -> bool:
    """Whether a roll has nothing but what initiative takes: DEX, COM, bonuses and typed ratings."""
    bare = Declaration(flags=frozenset(["initiative"]), bonuses=declared.bonuses, inline=declared.inline)
    attributes = tuple(name for name in declared.attributes if name not in ("DEX", "COM"))
    return replace(declared, attributes=attributes) == bare


def _refuse_in_gene_lock(declared: Declaration) -> None:
    tier = declared.figures.get("tier", 1)
    rest = replace(declared, flags=declared.flags - {"forced"}, figures={"tier": tier} | declared.figures)
    if (
        rest != Declaration(flags=frozenset([GENE_LOCK]), figures={"tier": tier})
        or not 1 <= tier <= HIGHEST_TIER
    ):
        raise Refusal(Text("d10.syntax.gene-lock"))


def _refuse_in_extended(declared: Declaration) -> None:
    if declared.spends_willpower:
        raise Refusal(Text("d10.extended.no-willpower"))
    if declared.attack_words or declared.assists or "hours" in declared.conditions:
        raise Refusal(Text("d10.extended.plain"))
    if not 1 <= declared.figures.get("periods", 1) <= limits.PERIODS:
        raise Refusal(Text("d10.extended.periods", most=limits.PERIODS))


def _with_skill(declared: Declaration, check: ParsedCheck) -> Declaration:
    skill, specialties, task = declared.skill, declared.specialties, declared.task
    if declared.dice is not None and not declared.attributes and not skill:
        # A typed pool stands for all the ratings, and a task only brings its conditions.
        if specialties and not task:
            raise Refusal(Text("d10.syntax.specialty-with-pool", example=EXAMPLE))
        return replace(declared, specialties=())
    if task and task.specialty and skill in (None, task.skill):
        skill, specialties = task.skill, tuple(dict.fromkeys([*specialties, task.specialty]))
    if task and not skill and BOOK.specialties.keys().isdisjoint(specialties):
        skill = task.skill
    if specialties and not skill:
        homes = [BOOK.specialties[name].skills for name in specialties if name in BOOK.specialties]
        skills = min(homes, key=len, default=())
        if len(skills) != 1:
            shown = specialty_name(specialties[0])
            ways = choices((named(each), "(", shown, ")") for each in skills or ["Blade"])
            raise Refusal(
                Text("d10.syntax.name-the-skill", ways=ways), readings=_readings_with_rating(skills, check)
            )
        skill = skills[0]
    return replace(declared, skill=skill, specialties=specialties)


def _with_attribute(declared: Declaration, check: ParsedCheck) -> Declaration:
    if declared.task_name == "conceal" and declared.attributes == ("DEX",):
        return replace(declared, conditions=tuple(dict.fromkeys([*declared.conditions, "quick"])))
    if declared.task_name == "will" or declared.attributes or declared.dice is not None:
        return declared
    skill = declared.skill
    if skill is None:
        raise nothing_to_roll()
    usual = [
        *(condition.attribute for condition in declared.circumstances.values()),
        declared.task.attribute if declared.task else None,
        *(BOOK.specialty(skill, name).attribute for name in declared.specialties),
        # The attribute for Self-Protection depends on the Skill, so it is looked up in the saves' tasks.
        *(t.attribute for t in TASKS.values() if t.skill == skill and t.specialty in declared.specialties),
    ]
    attribute = next(filter(None, usual), None)
    if attribute is None:
        raise _which_attribute(skill, check, attacks=bool(declared.attack_words))
    return replace(declared, attributes=(attribute,), usual_attribute=True)


def _with_weapon_size(declared: Declaration) -> Declaration:
    """Read `size 3` in an attack as the weapon's size.

    The shop writes it so, and the wielder's own size changes nothing in an attack.
    """
    if "size" not in declared.inline or not (declared.weapon and declared.attack_words):
        return declared
    inline = dict(declared.inline)
    figures = {"weapon-size": inline.pop("size")} | declared.figures
    return replace(declared, inline=inline, figures=figures)


def _readings_with_rating(ratings: Iterable[str], check: ParsedCheck) -> list[Reading]:
    return [Reading(f"{spelled_like(str(check), named(name))}+{check}") for name in ratings]


def _which_attribute(skill: str, check: ParsedCheck, *, attacks: bool) -> Refusal:
    likely = BOOK.likely_attributes[BOOK.skills[skill].group]
    weapon = BOOK.weapon_skills.get(skill)
    if weapon and weapon.attribute:
        ways = choices(ways_to_attack(skill))
        if attacks:
            return Refusal(Text("d10.attack.needs-specialty", ways=ways))
        return Refusal(
            Text(
                "d10.syntax.name-a-specialty",
                ways=ways,
                attribute=named(weapon.attribute),
                skill=named(skill),
            ),
            readings=_readings_with_rating(dict.fromkeys([weapon.attribute, *likely]), check),
        )
    question = Text("d10.syntax.which-attribute", skill=named(skill), attribute=named(likely[0]))
    return Refusal(question, readings=_readings_with_rating(likely, check))


def ways_to_attack(skill: str) -> list[Phrase]:
    """Return a few attacks that use the Skill, as they would be typed."""
    ways = [name for name, each in BOOK.specialties.items() if each.attack and skill in each.skills]
    return [(named(skill), "(", named(name), ")") for name in ways[:_WAYS_OFFERED]]
