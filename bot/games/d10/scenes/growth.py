"""Infinite Horror's side of /advance raise."""

from collections.abc import Iterable

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.sheets import Growth
from bot.engine.replies.blocks import Blocks, Headline, Line, Result
from bot.games.d10.rules.book import BOOK, named, specialty_name
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.pool import unknown_specialty
from bot.games.d10.rules.scenes.growth import PAYMENTS, Buy
from bot.games.d10.syntax.parser import parse
from bot.games.d10.syntax.tree import Rating, Specialties
from bot.games.d10.syntax.vocabulary import names
from bot.model.counters import counter_name
from bot.notation.lexicon import near_phrases
from bot.notation.normalize import fold_expression
from bot.notation.suggestions import did_you_mean
from bot.text import Figure, Phrase, Reading, Refusal, Text, sentences


class D10Growth(Growth[D10Character]):
    payments = PAYMENTS

    def knows(self, typed: str) -> bool:
        return names("ATTRIBUTE", "SKILL", "SPECIALTY").find(typed) is not None

    def offers(self, who: D10Character | None) -> Iterable[Phrase]:
        yield from map(named, BOOK.attributes)
        yield from (named(skill) for skill in BOOK.skills if skill not in BOOK.branching_skills)
        for skill in BOOK.branching_skills:
            own = who.sub_skills(skill) if who else {}
            branches = {*own, *BOOK.specialties_of(skill)}
            yield from ((named(skill), "-", specialty_name(each)) for each in sorted(branches))
        for skill in BOOK.skills:
            if who and who.rating(skill) and skill not in BOOK.branching_skills:
                lacking = (each for each in BOOK.specialties_of(skill) if not who.holds(skill, each))
                yield from ((named(skill), "(", named(each), ")") for each in lacking)

    def buy(self, ctx: Context, who: D10Character, typed: str, ranks: int, pay: str | None) -> Blocks:
        rating, specialty = _wanted(typed, who)
        if rating in BOOK.branching_skills and specialty:
            held = (each for each in who.sub_skills(rating) if each.casefold() == specialty.casefold())
            rating = f"{rating}-{next(held, specialty)}"
            specialty = None
        elif rating in BOOK.branching_skills and not who.rating(rating):
            example = named(BOOK.specialties_of(rating)[-1])
            raise Refusal(Text("d10.growth.which-sub-skill", skill=named(rating), example=example))
        if specialty and ranks > 1:
            raise Refusal(Text("d10.growth.specialty-has-no-ranks"))
        yield Buy(who.key, rating, specialty, ranks, pay or PAYMENTS[0])


def _wanted(typed: str, who: D10Character) -> tuple[str, str | None]:
    """Parse what is to be bought: the rating, and any Specialty or sub-skill of it."""
    if rating := names("ATTRIBUTE", "SKILL").find(typed):
        return rating, None
    if listed := names("SPECIALTY").find(typed):
        homes = BOOK.specialties[listed].skills
        if len(homes) == 1:
            return homes[0], listed
    text = fold_expression(typed)
    stem, dash, branch = text.partition("-")
    if dash and names("SKILL").find(stem) in BOOK.branching_skills:
        text = f"{stem}({branch})"
    if "(" not in text or "#" in text:
        known = names("ATTRIBUTE", "SKILL", "SPECIALTY").spellings
        near = near_phrases(text, known)
        raise Refusal(Text("d10.growth.what"), did_you_mean(near), readings=map(Reading, near))
    contest = parse(text, who.own_specialties)
    match contest.check.parts:
        case (Rating("skill", skill, None), Specialties((name,), quoted)) if not contest.opponent:
            is_own = name in quoted or skill in BOOK.branching_skills or who.lists(skill, name)
            if not is_own and name not in BOOK.specialties_of(skill):
                raise unknown_specialty(name, skill, who)
            return skill, name
    raise Refusal(Text("d10.growth.what"))


def _balance(who: D10Character, counter: str) -> int:
    return who.counters[counter].value if counter in who.counters else 0


@report.register
def _report_purchase(change: Buy, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    skill, _, branch = change.rating.partition("-")
    had = _balance(before, change.counter)
    left = _balance(who, change.counter)
    told = [Text("d10.growth.paid", cost=had - left, counter=counter_name(change.counter), left=left)]
    if change.specialty:
        yield Headline(Text("d10.growth.learns", who=who, what=specialty_name(change.specialty)))
        if had <= left:
            told = [Text("d10.growth.free")]
    else:
        what = (named(skill), "-", specialty_name(branch)) if branch else named(skill)
        yield Headline(Text("d10.growth.raises", who=who, what=what))
        told.insert(0, Text("d10.growth.now", score=who.rating(change.rating)))
    if owed := who.free_specialties.get(skill):
        told.append(Text("d10.growth.to-choose", count=owed, skill=named(skill)))
    yield Line(Figure(who, sentences(told)))
    yield Result({"cost": had - left, "left": left})
