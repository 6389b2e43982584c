"""The names of skills that a sheet makes up, as in `skill Fire Magic 8`."""

from bot import limits
from bot.games.soterion.rules.book import named
from bot.games.soterion.sheet import entries
from bot.games.soterion.syntax.vocabulary import names, own_vocabulary, vocabulary
from bot.notation.lexicon import Lexicon, near_phrases, translations
from bot.notation.postlexer import Meaning
from bot.sheet_text.cursor import Cursor
from bot.text import Refusal, Text
from bot.text.markup import clip

_WORD = Lexicon((spelling, True) for spelling in translations(entries.SKILL_WORD))
_SURELY_A_TYPO = 80


def take_new_name(cursor: Cursor) -> str:
    """Take the word `skill` and the name after it, unless that is a word of the sheet's already."""
    ahead = cursor.lookahead()
    if not ahead.take_phrase(_WORD) or ahead.gap.strip():
        return ""
    start = ahead.position
    while ahead.take("WORD") and ahead.gap in ("", " ", "-"):
        pass
    if ahead.position == start:
        return ""
    name = ahead.typed(start, ahead.position)
    if entries.vocabulary().find(name):
        return ""
    cursor.advance_to(ahead)
    return name.title() if name.islower() else name


def take_name(cursor: Cursor, own_skills: tuple[str, ...]) -> str:
    """Take a made-up skill that the sheet has, with or without the word `skill`, or a new one and its word."""
    ahead = cursor.lookahead()
    is_mid_sentence = cursor.position > 0 and cursor.last.type == "WORD"
    name = "" if is_mid_sentence else take_new_name(ahead)
    if name and not own_vocabulary(own_skills).find(name) and ahead.peek("NUMBER", "SIGNED", "DOTS"):
        cursor.advance_to(ahead)
        return name
    ahead = cursor.lookahead()
    ahead.take_phrase(_WORD)
    found = ahead.take_phrase(own_vocabulary(own_skills)) if own_skills else []
    if not found:
        return ""
    cursor.advance_to(ahead)
    return found[0].name


def take_listed_name(cursor: Cursor) -> list[Meaning]:
    """Take `skill Spot`, which is only the book's Spot."""
    ahead = cursor.lookahead()
    found = ahead.take_phrase(names("SKILL")) if ahead.take_phrase(_WORD) and not ahead.gap.strip() else []
    if not (found and ahead.peek("NUMBER", "SIGNED", "DOTS", "GROUP")):
        return []
    cursor.advance_to(ahead)
    return [Meaning("SKILL", found[0])]


def check_name(name: str) -> None:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(Text("soterion.own-skill.too-long", name=clip(name, 40), most=limits.NAME_LENGTH))
    if vocabulary().find(name):
        raise Refusal(Text("soterion.own-skill.taken", name=name))


def doubt_about(name: str) -> Text | None:
    """Return a warning if a new name may be a slip for one of the book's skills."""
    near = near_phrases(name, names("SKILL").spellings, _SURELY_A_TYPO)
    listed = names("SKILL").find(near[0]) if near else None
    return Text("soterion.own-skill.near", name=name, listed=named(listed)) if listed else None
