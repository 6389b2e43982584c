"""What [Attack Orc] repeats of the last attack: the weapon, and nothing that held for that one blow."""

from bot.commands import macros
from bot.commands.context import Context
from bot.notation.cursor import Cursor
from bot.notation.d10 import vocabulary as d10
from bot.notation.rolls import read_outline
from bot.notation.soterion import vocabulary as soterion
from bot.rules.character import Character

_RATINGS = (
    d10.Kind.ATTRIBUTE,
    d10.Kind.SKILL,
    d10.Kind.SPECIALTY,
    d10.Kind.RATING,
    soterion.Kind.ATTRIBUTE,
    soterion.Kind.SKILL,
)
_OF_THE_WEAPON = {"weapon", "cap", "draw", "rank", "ranges", "bashing", "lethal", "aggravated", "nonlethal"}


def repeatable(ctx: Context, who: Character, words: str) -> str:
    name, rest = macros.leading_name(ctx, read_outline(words).each[0], who)
    if name and not rest:
        return name
    cursor = Cursor.over_words(rest, words)
    kept = [name] if name else []
    while cursor:
        start = cursor.position
        if _takes_lasting_words(cursor, who):
            kept.append(cursor.typed(start))
    return " ".join(kept)


def _takes_lasting_words(cursor: Cursor, who: Character) -> bool:
    """Moves past one word and its figure, and says whether they describe the attacker or the weapon."""
    cursor.take("PLUS")
    if not cursor:
        return False
    meanings = cursor.phrase(d10.VOCABULARY) if who.game == "d10" else cursor.phrase(soterion.VOCABULARY)
    if meanings:
        lasts = any(each.kind in _RATINGS or each.name in _OF_THE_WEAPON for each in meanings)
        if meanings[0].name == "weapon":
            cursor.take("SIGNED")
        elif not lasts and meanings[0].kind is soterion.Kind.SIZE:
            cursor.phrase(soterion.SIZES)
        cursor.take("NUMBER")
        return lasts
    token = cursor.next()
    if token.type == "SIGNED":
        cursor.phrase(d10.BONUS_TYPES)
        return False
    # In Soterion, a number that comes first is a distance.
    return token.type != "NUMBER" or who.game == "d10"
