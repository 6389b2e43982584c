"""What reading a Soterion sheet's text does to a character."""

from msgspec.structs import replace

from bot.games.soterion.rules.book import named
from bot.games.soterion.rules.character import MODIFIER, SoterionCharacter
from bot.games.soterion.rules.progression import failed_lessons
from bot.games.soterion.sheet import entries
from bot.games.soterion.sheet.entries import TRAITS, rating_name
from bot.games.soterion.syntax.lexer import scan
from bot.model.sources import Use, UseKind
from bot.notation.postlexer import name_of
from bot.sheet_text.changes import Amount, SheetChange
from bot.text import Phrase, Refusal, Text

_HIGHEST_RATING = 999
_MOST_SKILLS = 200


def _check_skills(count: int) -> None:
    if count > _MOST_SKILLS:
        raise Refusal(Text("soterion.sheet.many-skills", most=_MOST_SKILLS))


def rank_of(who: SoterionCharacter, skill: str) -> int | None:
    """Return the rank that `skill+1` would add to, or None if the sheet can't supply it."""
    if skill in who.skills:
        return who.skills[skill]
    if who.partial:
        return None
    return who.learned_rank(skill) or 0


class RateAttribute(SheetChange[SoterionCharacter], frozen=True, tag="soterion.sheet.attribute"):
    """Sets an attribute's score, modifier or core damage. Any that is None stays as it was."""

    name: str
    score: Amount | None = None
    modifier: int | None = None
    core: int | None = None
    """The 3 of `Health 9/12`."""

    @property
    def subject(self) -> str:
        return self.name

    @property
    def amends(self) -> bool:
        return self.score is None

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        name = self.name
        if self.score:
            score = self.score.onto(who.scores.get(name), named(name), 0, _HIGHEST_RATING)
            who = replace(who, scores=who.scores | {name: score})
        if self.modifier is not None:
            title = rating_name(name + MODIFIER)
            modifier = Amount(self.modifier).onto(None, title, -_HIGHEST_RATING, _HIGHEST_RATING)
            who = replace(who, modifiers=who.modifiers | {name: modifier})
        return who if self.core is None else replace(who, core=self.core)

    def entry(self, who: SoterionCharacter, was: str) -> Phrase:
        return named(self.name), " ", was, entries.attribute(who, self.name)

    def changed_from(self, who: SoterionCharacter) -> int | None:
        return who.scores.get(self.name) if self.score and self.score.is_relative else None


class RateSkill(SheetChange[SoterionCharacter], frozen=True, tag="soterion.sheet.skill"):
    name: str
    amount: Amount

    @property
    def subject(self) -> str:
        return self.name

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        rank = self.amount.onto(self.changed_from(who), rating_name(self.name), 0, _HIGHEST_RATING)
        skills = who.skills | {self.name: rank}
        _check_skills(len(skills))
        return replace(who, skills=skills)

    def entry(self, who: SoterionCharacter, was: str) -> Phrase:
        return entries.skill_entry_name(self.name), " ", was, who.skills[self.name]

    def changed_from(self, who: SoterionCharacter) -> int | None:
        return rank_of(who, self.name) if self.amount.is_relative else None


def own_skills_in(use: Use, who: SoterionCharacter) -> list[str]:
    """Return the character's made-up skills that a use rolls."""
    if use.kind not in (UseKind.ROLL, UseKind.ATTACK):
        return []
    rolled = {name_of(token) for token in scan(use.words, who.own_skills) if token.type == "SKILL"}
    return [name for name in who.own_skills if name in rolled]


class DropSkill(SheetChange[SoterionCharacter], frozen=True, tag="soterion.sheet.drop-skill"):
    """Removes a made-up skill, unless a source rolls it."""

    name: str

    @property
    def subject(self) -> str:
        return self.name

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        for source in who.sources:
            if source.use and self.name in own_skills_in(source.use, who):
                raise Refusal(Text("soterion.own-skill.in-use", skill=self.name, name=source.name))
        return replace(
            who,
            skills={name: rank for name, rank in who.skills.items() if name != self.name},
            failed_lessons={name: count for name, count in who.failed_lessons.items() if name != self.name},
            former_skills=who.former_skills - {self.name},
        )

    def entry(self, who: SoterionCharacter, was: str) -> Phrase:
        return Text("sheet.read.dropped", name=self.name)


class SetTrait(SheetChange[SoterionCharacter], frozen=True, tag="soterion.sheet.trait"):
    """Sets a word of seeds/soterion/sheet.toml, such as `hp` or `race`."""

    name: str
    value: Amount | str | float

    @property
    def subject(self) -> str:
        return self.name

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        trait, value = TRAITS[self.name], self.value
        if isinstance(value, Amount):
            value = value.onto(self.changed_from(who), rating_name(self.name), trait.lowest)
        return replace(who, **{trait.field: value})

    def entry(self, who: SoterionCharacter, was: str) -> Phrase:
        return rating_name(self.name), " ", was, entries.trait(who, self.name)

    def changed_from(self, who: SoterionCharacter) -> int | None:
        is_relative = isinstance(self.value, Amount) and self.value.is_relative
        return getattr(who, TRAITS[self.name].field) if is_relative else None


class SetCareer(SheetChange[SoterionCharacter], frozen=True, tag="soterion.sheet.career"):
    """Records `failed-lessons Spot 2`, or with no figure, `frozen Sneak`."""

    skill: str
    failures: Amount | None = None

    @property
    def _word(self) -> str:
        return "failed-lessons" if self.failures else "frozen"

    @property
    def subject(self) -> str:
        return f"{self._word} {self.skill}"

    def apply(self, who: SoterionCharacter) -> SoterionCharacter:
        if self.failures:
            failed = failed_lessons(who)
            count = self.failures.onto(failed.get(self.skill, 0), rating_name(self._word), 0, _HIGHEST_RATING)
            who = replace(who, failed_lessons=failed | {self.skill: count}, lessons_level=who.level)
        else:
            who = replace(who, former_skills=who.former_skills | {self.skill})
        _check_skills(len(who.former_skills | who.failed_lessons.keys()))
        return who

    def entry(self, who: SoterionCharacter, was: str) -> Phrase:
        return entries.career_entry(who, self._word, self.skill)
