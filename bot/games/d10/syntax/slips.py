"""Refusals for words that the d10 grammar can't place, each with its likely readings."""

from lark import Token

from bot.dice.parser.labels import looks_like_notation
from bot.games.d10.rules.book import TASKS, named
from bot.games.d10.rules.conditions import table
from bot.games.d10.syntax.keywords import is_attack
from bot.games.d10.syntax.lexer import OPPOSING, conditions_taken, is_shorthand, task_of
from bot.games.d10.syntax.vocabulary import CONDITIONS, names, suggestible
from bot.notation.lexicon import is_chinese, near_phrases, one_character_off, spelled_like
from bot.notation.postlexer import Meaning, meanings, span, terminal, touches
from bot.notation.slips import as_label, replacing, unknown_word, unread_stretch
from bot.notation.suggestions import did_you_mean, nearest
from bot.text import Phrase, Reading, Refusal, Text

EXAMPLE = Text("d10.syntax.example")
_NEEDING_NUMBERS = ("FIGURE", "SIGNED_FIGURE", "MEASURE", "TRAIT")
_SURELY_A_TYPO = 80


def with_reason_as_label(text: str, tokens: list[Token]) -> list[Token]:
    """Turn a reason after the shorthand, as in `8a10 开门`, into a label. Refuse other unknown words."""
    stretch = unread_stretch(tokens)
    reason = text[slice(*span(stretch[0], stretch[-1]))]
    roll, label = _without(tokens, stretch)
    is_last = not text[span(stretch[-1])[1] :].partition("#")[0].strip()
    is_only_words = all(token.type in ("UNKNOWN", "SMALL") for token in stretch)
    if is_last and is_only_words and any(map(is_shorthand, tokens)) and not _may_be_a_slip(reason):
        return [*roll, Token("LABEL", " ".join(["#", reason, *(each[1:].strip() for each in label)]))]
    raise _unknown_word_refusal(text, tokens, stretch)


def _without(tokens: list[Token], stretch: list[Token]) -> tuple[list[Token], list[Token]]:
    """Return the roll's tokens outside the stretch, and its label if it has one."""
    taken = set(map(span, stretch))
    roll = [token for token in tokens if span(token) not in taken and token.type != "LABEL"]
    return roll, [token for token in tokens if token.type == "LABEL"]


def with_patient_last(text: str, tokens: list[Token]) -> list[Token] | None:
    """Rewrite `first-aid Kai` and `给小凯急救` as `first-aid for Kai`, and `assist Kai climb` likewise."""
    if any(token.type in OPPOSING for token in tokens):
        return None
    task = TASKS.get(task_of(tokens) or "")
    says_for = any(map(names("FOR").find, unread_stretch(tokens)))
    # `impersonate Kai` means to look like Kai, so a task outside Medicine needs the word `for`.
    tends = task and task.tends and (task.skill == "Medicine" or says_for)
    assists = any(Meaning("FLAG", "assist") in meanings(token) for token in tokens)
    found = _find_name(text, tokens) if tends or assists else None
    if found is None:
        return None
    name, stretch = found
    roll, label = _without(tokens, stretch)
    return [*roll, Token("FOR", spelled_like(text, named("for"))), name, *label]


def _find_name(text: str, tokens: list[Token]) -> tuple[Token, list[Token]] | None:
    """Return the unknown words as a name, with the tokens that they cover, if they could be one."""
    stretch = unread_stretch(tokens)
    if any(token.type == "STRAY" for token in stretch):
        return None
    unknown = [token for token in stretch if token.type != "SMALL"]
    # A name such as 阿光 holds a character that is also a word.
    for token in tokens:
        if len(token) == 1 and is_chinese(token) and token.type == "FLAG":
            if touches(unknown[-1], token):
                unknown, stretch = [*unknown, token], [*stretch, token]
            elif touches(token, unknown[0]):
                unknown, stretch = [token, *unknown], [token, *stretch]
    name = terminal("NAME", text, *span(unknown[0], unknown[-1]))
    if nearest(name, suggestible(task_of(tokens)), _SURELY_A_TYPO):
        return None
    return name, stretch


def _as_contest(text: str, tokens: list[Token]) -> Reading | None:
    """Offer `sneak vs Guard` as a reading of `sneak Guard`."""
    found = _find_name(text, tokens)
    if found is None:
        return None
    name, stretch = found
    start, end = span(stretch[0], stretch[-1])
    rest, mark, label = f"{text[:start]} {text[end:].lstrip()}".partition("#")
    return Reading(f"{' '.join(rest.split())} {spelled_like(text, named('vs'))} {name} {mark}{label}".strip())


def _may_be_a_slip(label: str) -> bool:
    typos = (nearest(word, suggestible(None), _SURELY_A_TYPO) for word in label.split())
    return looks_like_notation(label) or any(typos)


def _unknown_word_refusal(text: str, tokens: list[Token], stretch: list[Token]) -> Refusal:
    """Refuse a `stretch` of unknown words, and offer to read it as a slip, an opponent's name or a label."""
    first, *others = (token for token in stretch if token.type != "SMALL")
    label = as_label(text, stretch)
    if first.type == "STRAY":
        # With its sign taken out, the 2 of STR*2 would be read as the rating.
        return Refusal(*cant_go_there(first).sentences, readings=[] if first in ("*", "/") else [label])
    cut = next((position for position, token in enumerate(tokens) if token.type in OPPOSING), len(tokens))
    is_rollers = any(first is token for token in tokens[:cut])
    task = task_of(tokens[:cut] if is_rollers else tokens[cut:])
    where = unknown_word(tokens, first)
    word = text[slice(*where)]
    if is_attack(tokens) and any(word.casefold() in table.spellings(kind) for kind in table.KINDS):
        rider = f"{spelled_like(word, named('on-hit'))} {word}"
        return Refusal(
            Text("d10.rider.needs-on-hit", word=word), readings=[*replacing(text, where, [rider]), label]
        )

    spans = [where]
    if others:
        spans.append(span(first, others[0]))
    where, near = _near_words(text, tokens, spans, task)
    sentences: list[Phrase | None] = [Text("notation.unknown-word", word=word), did_you_mean(near)]
    readings = [*replacing(text, where, near)]
    lacks_opponent = cut == len(tokens) and task and TASKS[task].opposed_by and not TASKS[task].tends
    is_one_word = where == span(first, *others[-1:])
    contest = _as_contest(text, tokens) if lacks_opponent and is_one_word else None
    if contest:
        readings.append(contest)
    if contest and not near:
        sentences.append(Text("d10.syntax.if-opponent"))
    if not near or where != span(stretch[0], stretch[-1]):
        sentences.append(Text("notation.label-advice"))
    if not near or names(*CONDITIONS).find(near[0]):
        sentences.append(conditions_taken(task))
    return Refusal(*sentences, readings=[*readings, label])


def _near_words(
    text: str, tokens: list[Token], spans: list[tuple[int, int]], task: str | None
) -> tuple[tuple[int, int], list[str]]:
    """Return the span that is a slip, and the known words near it. Only a sure typo counts past the first span."""
    for where in spans:
        if near := nearest(text[slice(*where)], suggestible(task), _SURELY_A_TYPO):
            return where, near
    word = text[slice(*spans[0])]
    near = near_phrases(word, suggestible(task))
    if not near and not any(map(is_shorthand, tokens)):
        near = one_character_off(word, suggestible(task))
    return spans[0], near


def misplaced(text: str, previous: Token | None, token: Token | None) -> Refusal:
    if previous and previous.type == "AGAIN":
        return Refusal(Text("d10.syntax.again"))
    if previous and previous.type in _NEEDING_NUMBERS:
        return Refusal(Text("notation.needs-number", word=str(previous)))
    if previous and previous.type in OPPOSING:
        return Refusal(Text("d10.syntax.needs-opponent", word=str(previous)))
    if token and token.type == "BONUS_TYPE":
        return Refusal(Text("d10.syntax.bonus-type", word=str(token)))
    if previous and previous.type == "MINUS":
        return cant_go_there(previous)
    return cant_go_there(token) if token else nothing_to_roll()


def stray_number(text: str, tokens: list[Token]) -> Refusal:
    number = tokens[0]
    if number.type != "NUMBER":
        return cant_go_there(text[slice(*span(number, tokens[-1]))])
    dc = spelled_like(text, named("dc"))
    return Refusal(
        Text("d10.syntax.stray-number", number=str(number)),
        readings=replacing(text, span(number), [f"+{number}", f"{dc}{number}"]),
    )


def cant_go_there(typed: str) -> Refusal:
    return Refusal(Text("d10.syntax.misplaced", typed=str(typed)), Text("notation.try", example=EXAMPLE))


def nothing_to_roll() -> Refusal:
    return Refusal(Text("d10.syntax.nothing", example=EXAMPLE))
