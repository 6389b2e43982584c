"""The words of a d10 check into an order. What depends on a sheet is left to the rules."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from lark import Token

from bot import limits
from bot.errors import Forbidden, Refusal
from bot.markup import choices, series
from bot.notation.cursor import Cursor, Lexicon, once
from bot.notation.d10.vocabulary import (
    BONUS_TYPES,
    GENERAL_SPELLINGS,
    SPECIALTIES,
    Kind,
    Meaning,
    next_meanings,
    specialty_names,
)
from bot.notation.text import did_you_mean, whole_number
from bot.rules.d10.check import NEVER_AGAIN, SUCCESS_FROM
from bot.rules.d10.data import BOOK, TASKS
from bot.rules.d10.order import Order
from bot.rules.d10.wounds import KINDS
from bot.rules.terms import Term

EXAMPLE = "DEX+Athletics(Climbing) dc4"
_MOST_HALVINGS = 20
_SMALL_WORDS = ("a", "an", "the", "in", "on", "up", "to", "of", "for", "and", "with")


@lru_cache(maxsize=4096)
def read_check(text: str, own_specialties: tuple[str, ...] = ()) -> Order:
    """`own_specialties` are the unlisted ones on the roller's sheet, which then work without brackets."""
    cursor = Cursor.over_words(text, EXAMPLE)
    reader = _Reader(
        cursor, named_task(Cursor(text, cursor.tokens)), Lexicon((n, n) for n in own_specialties)
    )
    while cursor:
        reader.read_next()
    return reader.order()


def named_task(cursor: Cursor) -> str | None:
    """Found first, since it decides what the conditions mean, wherever they stand."""
    named: list[str] = []
    brought: list[str] = []
    attributes: list[str] = []
    stealth = False
    while cursor:
        meanings = {meaning.kind: meaning.name for meaning in next_meanings(cursor)}
        if Kind.TASK in meanings:
            named.append(meanings[Kind.TASK])
        elif Kind.ATTRIBUTE in meanings:
            attributes.append(meanings[Kind.ATTRIBUTE])
        elif Kind.SKILL in meanings and not stealth:
            # 隐藏 is the Skill the first time, and its Specialty after that.
            stealth = meanings[Kind.SKILL] == "Stealth"
        elif Kind.SPECIALTY in meanings:
            brought.append(meanings[Kind.SPECIALTY])
        elif not meanings and (token := cursor.next()).type == "GROUP":
            brought += filter(None, (SPECIALTIES.find(name) for name, _ in specialty_names(token)))
    if len(set(named)) > 1:
        raise Refusal(
            f"That names two tasks, {series(f'`{n}`' for n in named[:2])}. Put `;` between two rolls."
        )
    task = next(filter(None, [*named, *(BOOK.specialties[name].task for name in brought)]), None)
    return "judge-jump" if task == "jump" and attributes == ["INT"] else task


@dataclass
class _Reader:
    cursor: Cursor
    task_name: str | None
    own_specialties: Lexicon[str]
    dice: int | None = None
    attributes: dict[str, None] = field(default_factory=dict)
    skill: str | None = None
    specialties: dict[str, bool] = field(default_factory=dict)
    """Each named Specialty, and whether it was quoted."""
    inline: dict[str, int] = field(default_factory=dict)
    bonuses: list[Term] = field(default_factory=list)
    conditions: dict[str, int] = field(default_factory=dict)
    words: dict[str, int] = field(default_factory=dict)
    attack_words: dict[str, int] = field(default_factory=dict)
    shorthand: bool = False
    """After `ww` or `5a10`, a bare signed number counts successes, as it does for other bots."""
    shift: int = 0

    def read_next(self) -> None:
        cursor, start = self.cursor, self.cursor.position
        own = cursor.phrase(self.own_specialties)
        own_end, cursor.position = cursor.position, start
        meanings = next_meanings(cursor)
        # The longest phrase wins, so a sheet's Hand Axes isn't read as Hands.
        if own_end > cursor.position:
            cursor.position = own_end
            self.specialties[own[0]] = False
        elif meanings:
            self._word(self._choose(meanings, cursor.typed(start)))
        elif cursor.peek("WORD"):
            raise self._unknown_word()
        elif (token := cursor.next()).type != "PLUS":
            self._symbol(token)

    def _symbol(self, token: Token) -> None:
        first = self.dice is None and (self.cursor.position == 1 or self.words.keys() == {"ww"})
        match token.type:
            case "NUMBER" if first:
                self.dice = whole_number(token)
            case "DIE" if first and token.lower().endswith("d10"):
                self.dice = whole_number(token[:-3] or "1")
            case "NUMBER":
                raise Refusal(
                    f"What is `{token}` for? Type `+{token}` for more dice, or `dc{token}` for the DC."
                )
            case "SIGNED":
                self._signed(whole_number(token))
            case "GROUP":
                for name, quoted in specialty_names(token):
                    self.specialties[SPECIALTIES.find(name) or self.own_specialties.find(name) or name] = (
                        quoted
                    )
            case "AGAIN":
                self._again(whole_number(token.lower().rstrip("agin- ")))
            case "SHORTHAND" if self.dice is None:
                self.dice, again = map(whole_number, re.findall("[0-9]+", token))
                self._again(again)
                self.shorthand = True
            case _:
                raise Refusal(f"`{token}` can't go there in a d10 check. Try something like `{EXAMPLE}`.")

    def _signed(self, value: int) -> None:
        in_dice = self.cursor.word("dp")
        kind = self._bonus_type()
        if (self.shorthand or "ww" in self.words) and not (in_dice or kind):
            self.shift += value
        else:
            self.bonuses.append(Term(kind, value))

    def _bonus_type(self) -> str:
        cursor, start = self.cursor, self.cursor.position
        kinds = cursor.phrase(BONUS_TYPES)
        # In `+2 size 6`, size is a rating.
        if kinds and cursor.peek("NUMBER"):
            cursor.position = start
            return ""
        return kinds[0] if kinds else ""

    def _again(self, lowest: int) -> None:
        if not SUCCESS_FROM <= lowest <= NEVER_AGAIN:
            raise Refusal("Dice are added on `10again`, `9again` or `8again`, or not at all with `noagain`.")
        once(self.words, "again", lowest)

    def _choose(self, meanings: list[Meaning], typed: str) -> Meaning:
        fitting = [meaning for meaning in meanings if meaning.task in (None, self.task_name)]
        if not fitting:
            homes = choices(dict.fromkeys(meaning.task for meaning in meanings))
            raise Refusal(f"`{typed}` goes with {homes}.{self._condition_list()}")
        fitting.sort(key=lambda meaning: meaning.kind.value)
        best = fitting[0]
        # Lockpicking's `harder` takes no number, and the Skill 隐藏 is not named twice.
        shadows = (best.name == "harder" and self.cursor.peek("NUMBER")) or best.name == self.skill
        return fitting[-1] if shadows else best

    def _condition_list(self) -> str:
        conditions = TASKS[self.task_name].conditions if self.task_name else None
        return f" `{self.task_name}` takes {choices(conditions)}." if conditions else ""

    def _unknown_word(self) -> Refusal:
        conditions = list(TASKS[self.task_name].conditions) if self.task_name else []
        word, near = self.cursor.unknown([*conditions, *GENERAL_SPELLINGS, *BOOK.bonus_types])
        if word.casefold() in BOOK.bonus_types:
            return Refusal(f"`{word}` is a type of modifier, so it follows a signed number: `+2 {word}`.")
        if word.casefold() in _SMALL_WORDS:
            return Refusal(f"Leave `{word}` out: a roll is just its key words, as in `climb brick wall`.")
        advice = did_you_mean(near) or "A label goes after `#`."
        listed = self._condition_list() if not near or near[0] in conditions else ""
        return Refusal(f"I don't know `{word}`. {advice}{listed}")

    def _word(self, meaning: Meaning) -> None:
        name, cursor = meaning.name, self.cursor
        match meaning.kind:
            case Kind.ATTRIBUTE | Kind.SKILL:
                self._rating(meaning)
            case Kind.SPECIALTY:
                self.specialties[name] = False
            case Kind.CONDITION:
                takes_number = TASKS[meaning.task or ""].conditions[name].number
                once(self.conditions, name, cursor.figure(name) if takes_number else 0)
                if takes_number:
                    cursor.word(*(("cm",) if name == "width" else ("m", "metres", "meters")))
            case Kind.RATING:
                once(self.inline, name, cursor.figure(name))
            case Kind.FIGURE:
                once(self.words, name, cursor.target_figure(name) if name == "dc" else cursor.figure(name))
            case Kind.FLAG:
                self._flag(name)
            case Kind.ATTACK_FIGURE:
                once(self.attack_words, name, cursor.figure(name, signed=name == "weapon"))
            case Kind.ATTACK_FLAG:
                once(self.attack_words, name, 0)

    def _rating(self, meaning: Meaning) -> None:
        name = meaning.name
        if meaning.kind is Kind.ATTRIBUTE:
            once(self.attributes, name, None)
        elif self.skill:
            raise Refusal(f"A check has one Skill, and that names both {self.skill} and {name}.")
        else:
            self.skill = name
        if self.cursor.peek("NUMBER"):
            self.inline[name] = self.cursor.figure(name)
            if meaning.kind is Kind.SKILL and self.inline[name] > BOOK.highest_rank:
                raise Refusal(f"A Skill runs from 0 to {BOOK.highest_rank}.")

    def _flag(self, name: str) -> None:
        if name == "noagain":
            self._again(NEVER_AGAIN)
        elif name == "halve":
            times = self.cursor.figure(name) if self.cursor.peek("NUMBER") else 1
            self.words[name] = self.words.get(name, 0) + times
            if self.words[name] > _MOST_HALVINGS:
                raise Refusal(f"A roll can be halved at most {_MOST_HALVINGS} times.")
        else:
            once(self.words, name, 0)

    def order(self) -> Order:
        if (self.dice or 0) > limits.DICE_ASKED:
            raise Forbidden("too_many_dice")
        if self.words.get("dc") == 0:
            raise Refusal("A DC is at least 1. Leave `dc` out to count successes.")
        for rivals in (BOOK.called_shots, KINDS):
            if len(named := [word for word in self.attack_words if word in rivals]) > 1:
                raise Refusal(f"Choose one of {choices(named)}.")
        if "hours" in self.conditions and "wp" in self.words:
            raise Refusal("`wp` adds dice to one roll. Roll that hour alone, as in `endure hour 3 wp`.")
        if self.shift:
            word = "extra" if self.shift > 0 else "lose"
            self.words[word] = self.words.get(word, 0) + abs(self.shift)
        usual_attribute = not self.attributes and self.dice is None
        self._settle_skill()
        self._settle_attribute()
        skill = self.skill
        listed = {name for name, each in BOOK.specialties.items() if skill in each.skills}
        return Order(
            dice=self.dice,
            attributes=tuple(self.attributes),
            usual_attribute=usual_attribute,
            skill=skill,
            specialties=tuple(self.specialties),
            unlisted=tuple(
                name for name, quoted in self.specialties.items() if not quoted and name not in listed
            ),
            inline=self.inline,
            bonuses=tuple(self.bonuses),
            task_name=self.task_name,
            conditions=self.conditions,
            words=self.words,
            attack_words=self.attack_words,
        )

    def _settle_skill(self) -> None:
        if self.dice is not None and not self.attributes and not self.skill:
            # A typed pool stands for all the ratings, and a task only brings its conditions.
            if self.specialties and not self.task_name:
                raise Refusal(
                    f"A Specialty goes with its Skill, as in `{EXAMPLE}`. For one more die, type `+1`."
                )
            self.specialties.clear()
            return
        task = TASKS[self.task_name] if self.task_name else None
        if task and task.specialty and self.skill in (None, task.skill):
            self.skill = task.skill
            self.specialties.setdefault(task.specialty, False)
        if self.specialties and not self.skill:
            homes = [BOOK.specialties[name].skills for name in self.specialties if name in BOOK.specialties]
            skills = min(homes, key=len, default=())
            if len(skills) != 1:
                name = next(iter(self.specialties))
                raise Refusal(
                    f"Name the Skill too, as in {choices(f'{s}({name})' for s in skills or ['Blade'])}."
                )
            self.skill = skills[0]

    def _settle_attribute(self) -> None:
        if self.task_name == "conceal" and list(self.attributes) == ["DEX"]:
            self.conditions.setdefault("quick", 0)
        if self.task_name == "will":
            if self.skill or self.attributes.keys() - {"RES", "COM"}:
                raise Refusal("`will` is rolled from RES and COM. For other ratings, leave `will` out.")
            return
        if self.attributes or self.dice is not None:
            return
        if not self.skill:
            raise Refusal(f"There is nothing to roll. Try `7 dc4`, `{EXAMPLE}`, `climb rope` or `2d6+3`.")
        task = TASKS[self.task_name] if self.task_name else None
        usual = [
            *(task.conditions[name].attribute for name in self.conditions if task),
            task.attribute if task else None,
            *(BOOK.specialty(self.skill, name).attribute for name in self.specialties),
            # Self-Protection's depends on its Skill, so only the saves know it.
            *(
                t.attribute
                for t in TASKS.values()
                if t.skill == self.skill and t.specialty in self.specialties
            ),
        ]
        if (attribute := next(filter(None, usual), None)) is None:
            raise _which_attribute(self.skill)
        self.attributes[attribute] = None


def _which_attribute(skill: str) -> Refusal:
    if weapon := BOOK.weapon_skills.get(skill):
        return Refusal(
            f"Name a Specialty, as in {choices(ways_to_attack(skill))}, "
            f"or an Attribute, as in `{weapon.attribute}+{skill}`."
        )
    likely = {"physical": "DEX", "mental": "INT", "social": "PRE"}[BOOK.skills[skill].group]
    return Refusal(f"Which Attribute goes with {skill}? Name one, as in `{likely}+{skill}`.")


def ways_to_attack(skill: str | None) -> list[str]:
    """A few of them, as they would be typed."""
    names = [name for name, each in BOOK.specialties.items() if each.attack and skill in each.skills]
    return [f"{skill}({name})" for name in names[:4]]
