"""Builds a check from what was asked for and the sheet of whoever rolls it."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot import limits
from bot.dice.terms import Term, Terms, nonzero, total
from bot.games.d10.rules import gene_lock, tasks
from bot.games.d10.rules.book import BOOK, NEVER_AGAIN, SIDES, legend_of, named, specialty_name
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.check import NULL_SAVE, Check
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.conditions.table import title
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.figures import AGAIN, EXTRA, STACKING
from bot.games.d10.rules.scopes import scopes_of
from bot.model.character import State
from bot.model.figures import TypedTerm, typed_terms
from bot.model.sources import BONUS, Granted
from bot.notation.lexicon import translations
from bot.notation.suggestions import suggestion
from bot.text import Refusal, Text, series

WILLPOWER_DICE = 3
_TRIES = ("best-of", "worst-of")
HELPLESS = Check(terms=(), fails="helpless")
"""The failed check of someone who is down, for anything that takes a will or a move."""


class _Training(Struct, frozen=True):
    """What a Skill and its Specialties bring to a check."""

    rank: int = 0
    terms: Terms = ()
    bonus: Term | None = None
    halved_from: Term | None = None
    untrained: bool = False
    lacks: str | None = None
    """The reason that the roller can't roll at all, such as `no-specialty`."""


def as_rolled(declared: Declaration, who: D10Character) -> D10Character:
    """The character, with the ratings typed in the roll in place of the sheet's."""
    return who.with_typed(declared.inline)


def build(
    declared: Declaration,
    who: D10Character,
    house: Mapping[str, str],
    situation: Terms = (),
    *,
    opposed: bool = False,
) -> Check:
    """Build the check for a roll. `situation` holds dice from outside it, such as a target's Defense.

    An `opposed` check is rolled even by someone who needs no roll, since a contest compares successes.
    """
    if _is_helpless(declared, who):
        return HELPLESS
    if opposed and declared.usual_attribute and declared.task and declared.task.opposed_attribute:
        declared = replace(declared, attributes=(declared.task.opposed_attribute,))
    declared = _with_either_attribute(declared, as_rolled(declared, who))

    if _uses_a_null_attribute(declared, who):
        if declared.save:
            return Check(terms=(), waived=NULL_SAVE)
        return Check(terms=(), fails="null-attribute")
    hindered = hindrance.to_roll(declared, scopes_of(declared), who)
    if hindered.fails:
        return Check(terms=(), fails=hindered.fails)
    if declared.spends_willpower and "asleep" in who.states:
        raise Refusal(Text("d10.willpower.down", who=who, state=title("asleep")))
    declared, who = _in_sub_skill(declared, as_rolled(declared, who))
    demands = tasks.demands(declared, who, house)
    if demands.waived and not opposed:
        return Check(terms=(), waived=demands.waived)
    who.need(*declared.attributes, *filter(None, [declared.skill]), specialties=declared.specialties)
    training = _training(declared, who)
    if training.lacks:
        return Check(terms=(), fails=training.lacks)

    check = _add_up(declared, who, training, demands, hindered, situation, opposed=opposed)
    if check.pool > limits.DICE_ASKED:
        raise Refusal(Text("dice.too-many-dice", count=limits.DICE_ASKED))
    return check


def _is_helpless(declared: Declaration, who: D10Character) -> bool:
    """Whether the roller is down, and the check takes a move or a Skill. Refuse if they spend Willpower."""
    if who.state is State.UP:
        return False
    if declared.spends_willpower:
        raise Refusal(Text("d10.willpower.down", who=who, state=who.state.phrase))
    return declared.task_name == "reflex" or bool(declared.skill and not declared.is_fortitude)


def _add_up(
    declared: Declaration,
    who: D10Character,
    training: _Training,
    demands: tasks.Demands,
    hindered: hindrance.Hindrance,
    situation: Terms,
    *,
    opposed: bool,
) -> Check:
    """Add up the dice, successes and DC of a check that nothing has settled without a roll."""
    scopes = scopes_of(declared)
    granted = who.figures.grants_on(BONUS, scopes, declared.flags)
    bonuses, unstacked = STACKING.stack(
        _typed_bonuses(declared, training.bonus, demands.enhancement, granted)
    )
    terms = (*_dice(declared, who, training, bonuses), *demands.dice, *hindered.dice, *situation)
    agains = [each.grant.amount for each in who.figures.grants_on(AGAIN, scopes)]
    rolls, keeps_best = _tries(declared, demands.rolls, total(terms))
    loss = _untrained_loss(declared, training)
    rank_extras = sum(training.rank >= rank for rank in BOOK.extra_success_ranks)
    fails = demands.fails
    if not fails and loss is None:
        fails = "untrained"

    return Check(
        terms=terms,
        again=_lowest_again(declared.again, agains),
        losses=nonzero(
            Term(Text("d10.pool.untrained"), loss or 0),
            *demands.losses,
            *hindered.losses,
            Term("", declared.figures.get("lose", 0)),
        ),
        extras=nonzero(
            *(Term(legend_of(name), who.legend(name)) for name in _attributes(declared)),
            Term(Text("d10.pool.rank", rank=training.rank), rank_extras),
            *demands.extras,
            *who.figures.stacked(EXTRA, scopes),
            Term("", declared.figures.get("extra", 0)),
        ),
        halvings=(*demands.halvings, *hindered.halvings, *[""] * declared.halvings),
        halves_first=demands.halves_first,
        trim=declared.measures.get("trim", 0) + declared.figures.get("pull", 0),
        cap=spell_cap(declared, who, training.rank) if declared.is_casting and not opposed else (),
        dc=demands.dc,
        dc_terms=(*demands.bases, *demands.adjustments),
        luck=who.legend("PRE"),
        rolls=rolls,
        keeps_best=keeps_best,
        fails=fails,
        rank=training.rank,
        halved_from=training.halved_from,
        unspecialised=bool(training.rank) and not declared.specialties,
        unstacked=unstacked,
        idle=(*_idle_words(declared), *_idle_tries(declared, total(terms))),
        reminders=who.figures.reminders(scopes),
    )


def _untrained_loss(declared: Declaration, training: _Training) -> int | None:
    """Return the successes lost for having no rank, or None if the Skill can't be rolled untrained."""
    if declared.skill and training.untrained:
        return BOOK.untrained_loss.get(BOOK.skills[declared.skill].group)
    return 0


def _is_will_save(declared: Declaration) -> bool:
    """Whether the pool is the sheet's Will, rather than a typed number of dice."""
    return declared.task_name == "will" and declared.dice is None


def _attributes(declared: Declaration) -> tuple[str, ...]:
    return ("RES", "COM") if _is_will_save(declared) else declared.attributes


def _dice(declared: Declaration, who: D10Character, training: _Training, bonuses: Terms) -> list[Term]:
    """Return the dice that the roller brings, in the order in which the working shows them."""
    dice = []
    if declared.dice is not None:
        dice.append(Term("", declared.dice))
    if _is_will_save(declared):
        dice += _will(who)
    else:
        for name in declared.attributes:
            dice += who.working(name)
    dice += training.terms
    if power := declared.figures.get("power"):
        dice.append(Term(named("power"), power))
    dice += bonuses
    if "STR" in _attributes(declared) and who.legend("STR"):
        dice.append(Term(legend_of("STR"), who.legend("STR")))
    if declared.spends_willpower:
        dice.append(Term(Text("d10.pool.willpower"), WILLPOWER_DICE))
        dice += gene_lock.willpower_terms(who)
    return dice


def _uses_a_null_attribute(declared: Declaration, who: D10Character) -> bool:
    return any(who.lacks(name) and name not in declared.inline for name in _attributes(declared))


def _tries(declared: Declaration, worst_of: int, dice: int) -> tuple[int, bool]:
    """Return how often a check is rolled, and whether the best counts. The two kinds of extra roll cancel."""
    # Each extra roll to keep the best of counts for 1, and each to keep the worst of for -1.
    balance = 1 - worst_of
    if dice > 0:
        balance += declared.figures.get("best-of", 1) - declared.figures.get("worst-of", 1)
    return 1 + abs(balance), balance > 0


def _idle_tries(declared: Declaration, dice: int) -> list[str]:
    """Return `best-of` and `worst-of` if they were typed for a chance die, which ignores them."""
    return [word for word in _TRIES if word in declared.figures] if dice <= 0 else []


def _lowest_again(typed: int | None, granted: list[int]) -> int:
    """Return the lowest face that adds a die. A roll that forbids added dice overrules any trait."""
    return NEVER_AGAIN if typed == NEVER_AGAIN else min([typed or SIDES, *granted])


def best(
    ways: Iterable[Declaration], who: D10Character, house: Mapping[str, str], situation: Terms = ()
) -> Check:
    """The largest pool among several ways to roll, or the first of equals."""
    ways = list(ways)
    who.need(*(attribute for declared in ways for attribute in declared.attributes))
    return max((build(declared, who, house, situation) for declared in ways), key=lambda check: check.pool)


def spell_cap(declared: Declaration, who: D10Character, rank: int) -> Terms:
    """Return the most successes that a spell can have. A typed pool has no ratings to be capped by."""
    if not declared.skill:
        return ()
    return nonzero(
        *(Term(named(name), who.rating(name)) for name in declared.attributes),
        Term(Text("d10.attack.rank"), rank),
        Term(named("power"), declared.figures.get("power", 0)),
    )


def resistance(
    ways: Iterable[Declaration], who: D10Character, house: Mapping[str, str], situation: Terms = ()
) -> Check:
    """Return the best of these checks, or a failure for someone who is down."""
    return best(ways, who, house, situation) if who.state is State.UP else HELPLESS


def _idle_words(declared: Declaration) -> tuple[str, ...]:
    """Return the typed words that make no difference to this roll, so that the reply can say so."""
    if not declared.inline and "nospec" not in declared.flags:
        return ()
    task = declared.task
    moves = task and (task.pace or task.leaps)
    read = {
        "armor-penalty": task and task.armor,
        "speed": moves,
        "size": moves or "item" in declared.conditions,
        "specialty-bonus": declared.specialties,
        "nospec": declared.specialties,
    }
    return tuple(word for word in (*declared.inline, *declared.flags) if not read.get(word, True))


def _will(who: D10Character) -> Terms:
    """The Will value, however the sheet comes by it, and the dice of the RES legend."""
    if "willpower" in who.stated and not who.knows("RES", "COM"):
        will: Terms = (Term(Text("d10.pool.will"), who.most_willpower or 0),)
    else:
        who.need("RES", "COM")
        legends = Term(Text("d10.pool.legends"), who.legend("RES") + who.legend("COM"))
        stated = Term(Text("d10.stated"), who.stated.get("willpower", 0))
        will = (*who.working("RES"), *who.working("COM"), *nonzero(legends, stated))
        will += who.figures.added_to("willpower")
    return (*will, *nonzero(Term(legend_of("RES"), who.legend("RES"))))


def holds(declared: Declaration, who: D10Character, specialty: str) -> bool:
    """Whether the roller holds a Specialty. With an inline rank, one that the roll names counts as held."""
    if specialty in declared.specialties:
        if "nospec" in declared.flags:
            return False
        if declared.skill in declared.inline:
            return True
    return who.holds(declared.skill, specialty)


def _with_either_attribute(declared: Declaration, who: D10Character) -> Declaration:
    """Pick the Attribute of a task that allows two: the higher, or the lower for an unheld instinct."""
    task = declared.task
    if not (declared.usual_attribute and task and task.or_attribute):
        return declared
    pair = (*declared.attributes, task.or_attribute)
    specialty = task.specialty or ""
    is_instinct = BOOK.specialty(task.skill, specialty).instinct
    if is_instinct:
        who.need(*pair)
    pick = min if is_instinct and not holds(declared, who, specialty) else max
    return replace(declared, attributes=(pick(pair, key=who.rating),))


def _in_sub_skill(declared: Declaration, who: D10Character) -> tuple[Declaration, D10Character]:
    """Use the lowest of the named sub-skills as the Skill's rank, or else the highest on the sheet."""
    skill = declared.skill
    sub_skills = who.sub_skills(skill)
    if not skill or not sub_skills or skill in declared.inline:
        return declared, who
    ranks = {name.casefold(): rank for name, rank in sub_skills.items()}
    names_another = any(name.casefold() not in ranks for name in declared.specialties)
    if who.partial and not who.knows(skill) and names_another:
        return declared, who  # So that the rank is asked for.
    plain = who.rating(skill)
    highest, best_name = max((rank, name) for name, rank in sub_skills.items())
    if not declared.specialties and highest >= plain:
        declared = replace(declared, specialties=(best_name,))
    asked = [ranks.get(name.casefold(), plain) for name in declared.specialties]
    return declared, who.with_typed({skill: min(asked, default=plain)})


def _training(declared: Declaration, who: D10Character) -> _Training:
    skill = declared.skill
    if skill is None:
        return _Training()
    needs_specialty = declared.task is not None and declared.task.needs_specialty
    if needs_specialty and not declared.specialties:
        raise Refusal(Text("d10.syntax.name-the-field"))
    check_own_specialties(declared, skill, who)
    whole = who.rating(skill)
    asked = [name for name in declared.specialties if not BOOK.specialty(skill, name).special]
    held = [name for name in asked if holds(declared, who, name)]
    lacking = [name for name in asked if name not in held and not BOOK.specialty(skill, name).instinct]
    has_instinct = gene_lock.open_tier(who) > 0
    if has_instinct:
        lacking = []
    if lacking and needs_specialty:
        return _Training(lacks="no-specialty")
    if lacking and not whole and skill in BOOK.branching_skills:
        return _Training(lacks="no-sub-skill")
    needs_riding = "mounted" in declared.flags and "Riding" not in asked
    rides_well = needs_riding and who.holds("Animal Ken", "Riding")
    if needs_riding and not rides_well and not has_instinct:
        lacking.append("Riding")

    if lacking:
        half = whole // 2
        halved_from = Term(specialty_name(lacking[0]), whole) if whole else None
        return _Training(half, (Term(named(skill), half),), halved_from=halved_from, untrained=not whole)
    terms = who.working(skill)
    if rides_well:
        terms += (Term(named("Riding"), 1),)
    bonus = None
    if held:
        bonus = Term(who.limbs.get(held[0]) or specialty_name(held[0]), who.specialty_bonus)
    return _Training(whole, terms, bonus, untrained=not (whole or has_instinct))


def check_own_specialties(declared: Declaration, skill: str, who: D10Character) -> None:
    """Refuse a Specialty that neither the book nor the sheet lists under the Skill."""
    for name in declared.unlisted:
        if not who.lists(skill, name):
            raise unknown_specialty(name, skill, who)


def unknown_specialty(name: str, skill: str, who: D10Character) -> Refusal:
    if listed := BOOK.specialties.get(name):
        homes = series(map(named, listed.skills), "or")
        return Refusal(Text("d10.specialty.elsewhere", name=named(name), homes=homes, skill=named(skill)))
    known = (spelling for each in BOOK.specialties_of(skill) for spelling in translations(named(each)))
    return Refusal(
        Text("d10.specialty.unknown", name=name, skill=named(skill)),
        suggestion(name, dict.fromkeys([*who.specialties.get(skill, ()), *who.sub_skills(skill), *known])),
        Text("d10.specialty.your-own", name=name, skill=named(skill)),
    )


def _typed_bonuses(
    declared: Declaration, specialty: Term | None, enhancement: Term | None, granted: Iterable[Granted]
) -> list[TypedTerm]:
    """Pair each bonus with its type, ready for stacking."""
    bonuses = []
    if specialty:
        bonuses.append(("specialty", specialty))
    if enhancement:
        bonuses.append(("enhancement", enhancement))
    weapon = declared.weapon
    if weapon and weapon.equipment:
        bonuses.append(("equipment", Term(Text("d10.pool.light-weapon"), weapon.equipment)))
    bonuses += [(each.type or "", each.term) for each in declared.bonuses]
    return bonuses + typed_terms(granted)


def initiative(declared: Declaration, who: D10Character, face: int) -> Terms:
    """Return what is added to the one d10 of initiative, which is no check and has no pool."""
    who = as_rolled(declared, who)
    who.need_initiative()
    return who.initiative_with(face, tuple(each.term for each in declared.bonuses))
