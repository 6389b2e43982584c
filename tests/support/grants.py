"""Strategies for every grant and source that a game's sheets can hold."""

from functools import cache

from hypothesis import strategies as st
from msgspec.structs import replace

from bot.model.sources import ADD, BEST, REMINDER, Grant, Source, Use, UseKind
from bot.model.spans import Span
from bot.notation.normalize import name_key
from bot.sheet_text.grants import words_of

NAMES = [
    "Die Hard",
    "死硬",
    "Vest x2",
    "Lights off",
    "9mm",
    'the "lucky" one',
    "a = b; c",
    "甲（旧）",
    "none",
    "7",
]
_TEXTS = ["Never lost", "STR+2; 力量＋２, “or so”", 'a "b" \\', "trait x = none", "1/2/3"]
_USES = [
    (UseKind.HEAL, "2d8+1 spend 1 mana"),
    (UseKind.DAMAGE, "3"),
    (UseKind.ROLL, "2d6+1"),
    (UseKind.EFFECT, "haste mod:+2 rounds:3"),
]
_WITHOUT_ROWS = {
    "d10": ["dr/magic", "Crafts-Cooking"],
    "soterion": ["Agility modifier", "Craft (Old Ways)", "Fire Magic"],
}


@cache
def _meanings(lexicon):
    return tuple(sorted({lexicon.find(each) for each in lexicon.spellings} - {None}))


@st.composite
def _on_a_figure(draw, words, figures):
    name = draw(st.sampled_from(figures))
    row = words.row(name)
    if row.form == "flag":
        return [Grant(BEST, name)]
    names = [name, row.pair] if row.pair else [name]
    if row.form == "best" and draw(st.booleans()):
        return [Grant(BEST, each, draw(st.integers(0, 9))) for each in names]
    types = [each for each in ["", *_meanings(words.types)] if words.typed_figure(name, each) == name]
    bonus_type = draw(st.sampled_from(types)) or row.usual_type
    return [Grant(ADD, each, draw(st.integers(-9, 9)), bonus_type) for each in names]


@st.composite
def _on_rolls(draw, words):
    scope = draw(st.sampled_from(_meanings(words.scopes)))
    kind = draw(st.sampled_from([*words.rolls, REMINDER]))
    if kind == REMINDER:
        return [Grant(kind, draw(st.sampled_from(["", scope])), text=draw(st.sampled_from(_TEXTS)))]
    amount = draw(st.integers(words.rolls[kind].lowest, words.rolls[kind].highest))
    return [Grant(kind, scope, amount, draw(st.sampled_from(["", *_meanings(words.types)])))]


@cache
def grants(kind, figures=None):
    words = words_of(kind(key="", name=""))
    figures = figures or [*sorted(words.figures.keys() - {"armor-ranged"}), *_WITHOUT_ROWS[kind.game]]
    groups = st.lists(
        _on_a_figure(words, figures) | _on_rolls(words), max_size=3, unique_by=lambda each: each[0].on
    )
    return groups.map(lambda drawn: tuple(grant for group in drawn for grant in group))


def _uses(words):
    """`words` are those of each kind."""
    limits = st.sampled_from([(None, False), *((span, spent) for span in Span for spent in (False, True))])
    return st.builds(lambda use, limit: Use(*use, *limit), st.sampled_from(words), limits)


def _as_written(source):
    """It is counted wherever its entry has to show a count."""
    is_only_off = source.off and not (source.grants or source.use)
    return replace(source, counted=source.counted or source.count != 1 or is_only_off)


def _sources(names, granted, uses, most):
    each = st.builds(
        Source,
        kind=st.sampled_from(["item", "trait"]),
        name=st.sampled_from(names),
        grants=granted,
        count=st.sampled_from([1, 1, 1, 0, 12]),
        off=st.sampled_from([False, False, True]),
        counted=st.sampled_from([False, False, True]),
        use=uses,
    )
    return st.lists(each.map(_as_written), max_size=most, unique_by=lambda source: name_key(source.name)).map(
        tuple
    )


@cache
def sources(kind, figures=None, most=3):
    return _sources(NAMES, grants(kind, figures), st.none() | _uses(_USES), most)


def armory(names, attacks):
    """Weapons that are nothing more, or else ones with counts and limits."""
    plain = st.builds(
        lambda name, words: Source("item", name, use=Use(UseKind.ATTACK, words)),
        st.sampled_from(names),
        st.sampled_from(attacks),
    )
    limited = _sources(names, st.just(()), _uses([(UseKind.ATTACK, words) for words in attacks]), 2)
    return st.lists(plain, max_size=3, unique_by=lambda source: source.name).map(tuple) | limited
