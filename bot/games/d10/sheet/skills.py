"""Reads a sheet's Skills and their Specialties: `Athletics 3 (Climbing)`, `Crafts-Cooking 2`."""

from lark import Token
from msgspec.structs import replace

from bot import limits
from bot.games.d10.rules.book import ALL_SPECIALTIES, BOOK, named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.sheet import entries, ratings
from bot.games.d10.sheet.changes import HoldSpecialties, Rate, RateSubSkill, figure_of
from bot.games.d10.syntax.brackets import bracketed, limbs_in
from bot.games.d10.syntax.vocabulary import names
from bot.notation.postlexer import span
from bot.sheet_text.amounts import is_bracketed_figure, take_amount
from bot.sheet_text.changes import Amount
from bot.sheet_text.cursor import SMALL_WORDS, Cursor
from bot.sheet_text.questions import Fix, Question
from bot.sheet_text.reader import SheetReader
from bot.text import Refusal, Text, choices


def read_skill(reader: SheetReader[D10Character], skill: str, cursor: Cursor) -> None:
    """Read a Skill's rank, and any Specialties in brackets before or after it."""
    cursor.skip("CELL")
    group = None if is_bracketed_figure(cursor) else cursor.take("GROUP")
    if not group or cursor.at_figure:
        rank = take_amount(reader, skill, cursor, lambda who: figure_of(who, skill))
        reader.write(Rate(reader.original.key, skill, rank))
    elif reader.revising and reader.original.partial and not _has_heard_of(reader.character, skill):
        raise Refusal(Text("sheet.read.needs-number", name=named(skill)))
    ahead = cursor.lookahead()
    ahead.skip("CELL")
    if not group and ahead.peek("GROUP"):
        group = ahead.next()
        cursor.advance_to(ahead)
    held = [*bracketed(group)] if group else []
    if held:
        _add_specialties(reader, skill, held, group)


def read_sub_skill(reader: SheetReader[D10Character], skill: str, cursor: Cursor) -> None:
    """Read what follows the hyphen of `Crafts-Cooking 2`."""
    start = cursor.position
    cursor.skip("WORD")
    typed = _checked_name(skill, cursor.typed(start, cursor.position))
    unrated = RateSubSkill(reader.original.key, skill, names("SPECIALTY").find(typed) or typed, Amount(0))
    amount = take_amount(reader, skill, cursor, lambda who: unrated.held(who)[1])
    reader.write(replace(unrated, amount=amount))


def read_specialty(reader: SheetReader[D10Character], specialty: str, last_skill: str | None) -> None:
    """Add a Specialty that stands alone. It goes to the Skill before it if it can, or else to its only one."""
    homes = tuple(BOOK.skills) if specialty == ALL_SPECIALTIES else BOOK.specialties[specialty].skills
    if last_skill in homes:
        skill = last_skill
    elif len(homes) == 1:
        skill = homes[0]
    else:
        raise Refusal(Text("d10.sheet.which-skill", specialty=named(specialty), skill=named(homes[0])))
    _add_specialties(reader, skill, [(specialty, True)])


def _has_heard_of(who: D10Character, skill: str) -> bool:
    return skill in who.ratings or skill in who.specialties


def _add_specialties(
    reader: SheetReader[D10Character], skill: str, typed: list[tuple[str, bool]], group: Token | None = None
) -> None:
    """Add Specialties, each given with whether it was in quotes. `none` first clears the Skill's old ones."""
    added: list[str] = []
    afresh = False
    for name, is_quoted in typed:
        if SMALL_WORDS["none"].find(name) and not is_quoted:
            added, afresh = [], True
        else:
            added.append(_checked_name(skill, name))
            if group and not is_quoted:
                _check_spelling(reader, skill, added[-1], group)
    limbs = limbs_in(group) if group else {}
    reader.write(HoldSpecialties(reader.original.key, skill, tuple(added), afresh, limbs))


def _checked_name(skill: str, name: str) -> str:
    """Return a Specialty's name as it is stored, or refuse a text that can't be one."""
    if len(name) > limits.NAME_LENGTH or name.strip("+- ").isdigit() or set(name) & set("()[]"):
        raise Refusal(Text("d10.sheet.brackets", skill=named(skill)))
    if SMALL_WORDS["all"].find(name) or entries.vocabulary().find(name) == entries.EVERY_SPECIALTY:
        return ALL_SPECIALTIES
    return name


def _check_spelling(reader: SheetReader[D10Character], skill: str, name: str, group: Token) -> None:
    """Ask about a Specialty that is a slip away from the book's, since a wrong name would halve the rank."""
    near = ratings.listed_near(skill, name)
    if not near or reader.character.lists(skill, name):
        return
    fixes = []
    if name in group:
        start = span(group)[0] + group.index(name)
        where = start, start + len(name)
        fixes = [Fix(where, each) for each in near]
        fixes.append(Fix(where, f'"{name}"', Text("d10.sheet.keep-own", name=name)))
    sentence = Text("d10.sheet.near-specialty", name=name, listed=choices(near))
    reader.problems.append((Question(sentence, fixes, is_slip=bool(fixes)), None))
