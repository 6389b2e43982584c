"""Strategies for every grant and source that a game's sheets can hold."""

from hypothesis import strategies as st

from bot.model.sources import ADD, BEST, REMINDER, Grant, Source
from bot.notation.folding import name_key
from bot.sheet_text.grants import words_of

NAMES = [
    "Die Hard",
    "死硬",
    "Vest x2",
    "Lights off",
    "9mm",
    'the "old" one',
    "a = b; c",
    "甲（旧）",
    "none",
    "7",
]
_TEXTS = ["Never lost", "STR+2; 力量＋２, “or so”", 'a "b" \\', "trait x = none", "1/2/3"]
_WITHOUT_ROWS = {"d10": ["dr/magic", "Crafts-Cooking"], "soterion": ["Agility modifier", "Craft (Old Ways)"]}


def _meanings(lexicon):
    return sorted({lexicon.find(each) for each in lexicon.spellings} - {None})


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


def grants(kind, figures=None):
    words = words_of(kind(key="", name=""))
    figures = figures or [*sorted(words.figures.keys() - {"armor-ranged"}), *_WITHOUT_ROWS[kind.game]]
    groups = st.lists(
        _on_a_figure(words, figures) | _on_rolls(words), max_size=3, unique_by=lambda each: each[0].on
    )
    return groups.map(lambda drawn: tuple(grant for group in drawn for grant in group))


def sources(kind, figures=None, most=3):
    each = st.builds(
        Source,
        kind=st.sampled_from(["trait", "item"]),
        name=st.sampled_from(NAMES),
        grants=grants(kind, figures),
        count=st.sampled_from([1, 1, 1, 0, 12]),
        off=st.sampled_from([False, False, True]),
    )
    return st.lists(each, max_size=most, unique_by=lambda source: name_key(source.name)).map(tuple)
