"""Refusals for words that the Soterion grammar can't place, each with its likely readings."""

from lark import Token

from bot.games.soterion.rules.book import BOOK, named, named_size
from bot.games.soterion.syntax.vocabulary import mistaken, names, suggestible
from bot.notation.lexicon import near_phrases, spelled_like
from bot.notation.postlexer import name_of, span
from bot.notation.slips import as_label, replacing, unknown_word, unread_stretch
from bot.notation.suggestions import did_you_mean, nearest
from bot.text import Refusal, Text, choices

_SHORTEST_PREFIX = 3
_SURELY_A_TYPO = 80
_PERHAPS_A_TYPO = 75
_WHAT_MUST_FOLLOW = {
    "VERSUS": Text("soterion.contest.whose-ratings"),
    "FEET": Text("soterion.syntax.needs-distance"),
    "RANGES": Text("soterion.syntax.ranges"),
    "SLASH": Text("soterion.syntax.ranges"),
}


def unknown(text: str, tokens: list[Token]) -> Refusal:
    stretch = unread_stretch(tokens)
    first, *others = (token for token in stretch if token.type != "SMALL")
    label = as_label(text, stretch)
    if first.type == "STRAY":
        return Refusal(*cant_go_there(first).sentences, readings=[label])
    where = unknown_word(tokens, first)
    word = text[slice(*where)]
    near = _meant_by(word)
    if others:
        both_words = span(first, others[0])
        if pair := nearest(text[slice(*both_words)], suggestible(), _SURELY_A_TYPO):
            where, near = both_words, pair
    skill = next((token for token in tokens if token.type == "SKILL"), None)
    if skill and name_of(skill) in BOOK.skills_with_kinds and not near:
        return kind_needs_brackets(text, skill, where)
    return Refusal(
        Text("notation.unknown-word", word=word),
        did_you_mean(near) or Text("notation.label-advice"),
        readings=[*replacing(text, where, near), label],
    )


def _meant_by(word: str) -> list[str]:
    if ours := mistaken().find(word):
        return [spelled_like(word, named(ours))]
    ratings = names("ATTRIBUTE", "SKILL")
    begun = [name for name in ratings.spellings if name.casefold().startswith(word.casefold())]
    if begun and len(word) >= _SHORTEST_PREFIX:
        one_for_each_rating = {ratings.find(name): name for name in reversed(begun)}
        return [*reversed(one_for_each_rating.values())]
    return near_phrases(word, suggestible(), _PERHAPS_A_TYPO)


def kind_needs_brackets(text: str, skill: Token, where: tuple[int, int]) -> Refusal:
    kind = text[slice(*where)].title()
    return Refusal(
        Text("soterion.syntax.kind-in-brackets", skill=named(name_of(skill)), kind=kind),
        readings=replacing(text, where, [f"({kind})"]),
    )


def misplaced(text: str, previous: Token | None, token: Token | None) -> Refusal:
    before = previous.type if previous else None
    if before in ("FIGURE", "SIGNED_FIGURE"):
        return Refusal(Text("notation.needs-number", word=str(previous)))
    if before == "DAMAGE":
        return Refusal(Text("soterion.syntax.needs-damage", word=str(previous)))
    if before == "SIZE_OF":
        sizes = choices(map(named_size, BOOK.sizes))
        return Refusal(Text("soterion.syntax.needs-size", word=str(previous), sizes=sizes))
    if before in _WHAT_MUST_FOLLOW and not (token and token.type == "NUMBER"):
        return Refusal(_WHAT_MUST_FOLLOW[before])
    if token is None or before == "MINUS":
        return cant_go_there(str(previous))
    return _stray(text, token)


def _stray(text: str, token: Token) -> Refusal:
    def spelled(word: str) -> str:
        return spelled_like(text, named(word))

    if token.type == "NUMBER":
        options = [f"{start}{token}" for start in (spelled("tn"), spelled("rank"), "+")]
        trouble = Text("soterion.syntax.stray-number", number=str(token))
        return Refusal(trouble, readings=replacing(text, span(token), options))
    if token.type == "SIZE":
        options = [f"{spelled(whose)} {token}" for whose in ("size", "target-size")]
        trouble = Text("soterion.syntax.whose-size", word=str(token))
        return Refusal(trouble, did_you_mean(options), readings=replacing(text, span(token), options))
    return cant_go_there(token)


def cant_go_there(typed: str) -> Refusal:
    example = Text("notation.try", example=Text("soterion.syntax.example"))
    return Refusal(Text("soterion.syntax.misplaced", typed=str(typed)), example)
