"""The names of skills that a sheet makes up, as in `skill Fire Magic 8`."""

from bot import limits
from bot.games.soterion.rules.book import named
from bot.games.soterion.sheet import entries
from bot.games.soterion.syntax.vocabulary import names, own_vocabulary, vocabulary
from bot.notation.phrases import Lexicon, near_phrases, translations
from bot.notation.postlexer import Meaning
from bot.sheet_text.cursor import Cursor
from bot.text import Refusal, Text
from bot.text.markup import clip

_WORD = Lexicon((spelling, True) for spelling in translations(entries.SKILL_WORD))
_SURELY_A_TYPO = 80


def take_new_name(cursor: Cursor) -> str:
    """Takes the word `skill` and the name after it, unless that is a word of the sheet's already."""
    scout = cursor.scout()
    if not scout.phrase(_WORD) or scout.gap.strip():
        return ""
    start = scout.position
    while scout.take("WORD") and scout.gap in ("", " ", "-"):
        pass
    if scout.position == start:
        return ""
    name = scout.typed(start, scout.position)
    if entries.vocabulary().find(name):
        return ""
    cursor.position = scout.position
    return name.title() if name.islower() else name


def take_name(cursor: Cursor, own_skills: tuple[str, ...]) -> str:
    """Takes one that the sheet has, with or without the word `skill`, or a new one that a figure follows."""
    scout = cursor.scout()
    is_mid_sentence = cursor.position > 0 and cursor.tokens[cursor.position - 1].type == "WORD"
    name = "" if is_mid_sentence else take_new_name(scout)
    known = own_vocabulary(own_skills).find(name) if name else None
    if name and not known and scout.peek("NUMBER", "SIGNED", "DOTS"):
        cursor.position = scout.position
        return name
    scout = cursor.scout()
    scout.phrase(_WORD)
    found = scout.phrase(own_vocabulary(own_skills)) if own_skills else []
    if not found:
        return ""
    cursor.position = scout.position
    return found[0].name


def take_listed_name(cursor: Cursor) -> list[Meaning]:
    """Takes `skill Spot`, which is only the book's Spot."""
    scout = cursor.scout()
    found = scout.phrase(names("SKILL")) if scout.phrase(_WORD) and not scout.gap.strip() else []
    if not (found and scout.peek("NUMBER", "SIGNED", "DOTS", "GROUP")):
        return []
    cursor.position = scout.position
    return [Meaning("SKILL", found[0])]


def check_name(name: str) -> None:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(Text("soterion.own-skill.too-long", name=clip(name, 40), most=limits.NAME_LENGTH))
    if vocabulary().find(name):
        raise Refusal(Text("soterion.own-skill.taken", name=name))


def doubt_about(name: str) -> Text | None:
    """If a new name may be a slip for one of the book's."""
    near = near_phrases(name, names("SKILL").spellings, _SURELY_A_TYPO)
    listed = names("SKILL").find(near[0]) if near else None
    return Text("soterion.own-skill.near", name=name, listed=named(listed)) if listed else None
