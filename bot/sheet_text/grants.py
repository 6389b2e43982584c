"""Grants as text: `STR+2 inherent, armor 4/2, +1 on athletics, "Never lost"`. They are read once, into data."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import islice
from typing import Literal, NamedTuple

from msgspec import Struct

from bot import limits
from bot.model.character import Character
from bot.model.sources import ADD, BEST, BONUS, REMINDER, Grant
from bot.notation.folding import whole_number
from bot.notation.phrases import Lexicon
from bot.notation.suggestions import suggestion
from bot.sheet_text.cursor import SMALL_WORDS, Cursor, cursor_over, folded_in_place
from bot.sheet_text.writing import QUOTED, in_quotes, out_of_quotes
from bot.text import Phrase, Refusal, Text, commas, joined
from bot.text.markup import clip

_CLAUSE = re.compile(rf'(?:{QUOTED}|\([^()]*\)|[^,"])+|"')
_ON = Text("sources.on")


class FigureRow(NamedTuple):
    """A figure that a source can change."""

    title: Phrase
    form: Literal["signed", "sum", "best", "flag"]
    """What a figure with no sign does: it is refused, adds, or counts if it is the best. A flag takes none."""
    spellings: Iterable[str] = ()
    usual_type: str = ""
    """The bonus type of a signed figure that names none."""
    pair: str = ""
    """The figure that follows the slash in `armor 4/2`, or gets the same if there is no slash."""


class RollRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of grant that acts on a scope of rolls. The message `sources.roll.<kind>` writes it."""

    words: tuple[str, ...]
    lowest: int
    highest: int


class Target(NamedTuple):
    """What a name may mean in a grant. An Attribute is a figure, and also a scope of rolls."""

    figure: str = ""
    scope: str = ""


class GrantWords:
    """What one game's sources can grant."""

    example: Text

    def __init__(
        self,
        figures: Mapping[str, FigureRow],
        rolls: Mapping[str, RollRow],
        scopes: Lexicon[str],
        types: Lexicon[str],
    ) -> None:
        self.figures, self.rolls, self.scopes, self.types = figures, rolls, scopes, types
        self.figure_names = Lexicon((each, name) for name, row in figures.items() for each in row.spellings)
        self.roll_words = Lexicon((each, kind) for kind, row in rolls.items() for each in row.words)

    def row(self, figure: str) -> FigureRow:
        return self.figures[figure]

    def scope_title(self, scope: str) -> Phrase:
        raise NotImplementedError

    def type_title(self, bonus_type: str) -> Phrase:
        return bonus_type

    def narrowed(self, target: Target, cursor: Cursor) -> Target:
        """With whatever follows a name and narrows it, such as a Specialty in brackets."""
        return target

    def qualified(self, figure: str, cursor: Cursor) -> str:
        """With whatever follows an amount and says which figure it is of, such as the `/magic` of a DR."""
        return figure

    def typed_figure(self, figure: str, bonus_type: str) -> str:
        """The figure that a bonus of this type goes to."""
        return figure

    def read(self, typed: str) -> tuple[Grant, ...]:
        """Refuses the whole text if any word of it finds no place."""
        folded, grants = folded_in_place(typed), list[Grant]()
        for found in _CLAUSE.finditer(folded):
            clause = _Clause(self, typed[slice(*found.span())], found[0])
            grants += islice(clause.read(), limits.GRANTS + 1)
            if len(grants) > limits.GRANTS:
                raise Refusal(Text("sources.many-grants", most=limits.GRANTS))
        if not grants:
            raise Refusal(Text("sources.write-like", example=self.example))
        # `armor 4, armor-ranged 2` gives ranged armor twice, and means the second.
        last = {each.on: each for each in grants if each.kind == BEST}
        return tuple(each for each in grants if each.kind != BEST or last[each.on] is each)

    def written(self, grants: Sequence[Grant]) -> Phrase:
        """As `read` takes them, in any language."""
        entries, rest = [], list(grants)
        while rest:
            grant = rest.pop(0)
            if grant.kind not in (ADD, BEST):
                entries.append(self._scoped_entry(grant))
            elif rest and rest[0].on == self.row(grant.on).pair and rest[0].kind == grant.kind:
                entries.append(self.figure_entry(grant, rest.pop(0)))
            else:
                entries.append(self.figure_entry(grant))
        return commas(entries)

    def figure_entry(self, grant: Grant, paired: Grant | None = None) -> Phrase:
        row = self.row(grant.on)
        if row.form == "flag":
            return row.title
        if grant.kind == BEST:
            return row.title, " ", grant.amount, ("/", paired.amount) if paired else ""
        second = ("/", f"{paired.amount:+}") if paired and paired.amount != grant.amount else ""
        bonus_type = (" ", self.type_title(grant.type)) if grant.type != row.usual_type else ""
        return row.title, f"{grant.amount:+}", second, bonus_type

    def _scoped_entry(self, grant: Grant) -> Phrase:
        what: Phrase = in_quotes(grant.text)
        if grant.kind != REMINDER:
            amount = f"{grant.amount:+}" if self.rolls[grant.kind].lowest < 0 else str(grant.amount)
            what = Text(f"sources.roll.{grant.kind}", amount=amount)
        bonus_type = [self.type_title(grant.type)] if grant.type else []
        scope = [_ON, self.scope_title(grant.on)] if grant.on else []
        return joined([what, *bonus_type, *scope], " ")


@singledispatch
def words_of(who: Character) -> GrantWords:
    """Those of their game, which registers them."""
    raise NotImplementedError


class _Clause:
    """The text between two commas. It holds one grant, or several that only spaces part."""

    def __init__(self, words: GrantWords, typed: str, folded: str) -> None:
        self._words, self._typed, self._folded = words, typed, folded

    def read(self) -> Iterator[Grant]:
        before, *quoted = re.split(f"({QUOTED})", self._folded)
        if '"' in before or len(quoted) > 2:
            raise self._unreadable(Text("sources.quotes"))
        cursor = self._cursor(before)
        while cursor:
            yield from self._grants(cursor)
            cursor.small_word("and")
        if quoted:
            yield self._reminder(self._typed[len(before) :][: len(quoted[0])], self._cursor(quoted[1]))

    def _cursor(self, text: str) -> Cursor:
        # The book puts keywords in square brackets, and `9-again` has a dash that is no sign.
        return cursor_over(re.sub(r"[\[\]]|(?<=[0-9])-(?=[^\W0-9])", " ", text), self._words.example)

    def _unreadable(self, *advice: Phrase | None) -> Refusal:
        return Refusal(Text("sources.unreadable", typed=clip(self._typed.strip(), 60)), *advice)

    def _unknown(self, cursor: Cursor) -> Refusal:
        spellings = [*self._words.figure_names.spellings, *self._words.scopes.spellings]
        word = cursor.word() if cursor else ""
        near = suggestion(word, [*spellings, *self._words.types.spellings]) if word else None
        return self._unreadable(near, Text("sources.write-like", example=self._words.example))

    def _reminder(self, quoted: str, cursor: Cursor) -> Grant:
        text = " ".join(out_of_quotes(quoted).split())
        if not 0 < len(text) <= limits.REMINDER_LENGTH:
            raise Refusal(Text("sources.long-reminder", most=limits.REMINDER_LENGTH))
        if not cursor:
            return Grant(REMINDER, text=text)
        target = self._target(cursor, scope_first=True) if cursor.small_word("on") else None
        if cursor or not target or not (target.scope or target.figure == "defense"):
            raise self._unknown(cursor)
        return Grant(REMINDER, target.scope or target.figure, text=text)

    def _target(self, cursor: Cursor, *, scope_first: bool = False) -> Target | None:
        """Takes the longest name that is next."""
        as_figure, as_scope = cursor.scout(), cursor.scout()
        figures, scopes = as_figure.phrase(self._words.figure_names), as_scope.phrase(self._words.scopes)
        end = max(as_figure.position, as_scope.position)
        figure = figures[0] if figures and as_figure.position == end else ""
        scope = scopes[0] if scopes and as_scope.position == end else ""
        cursor.position = end
        target = self._words.narrowed(Target(figure, scope), cursor)
        if scope_first and target.scope:
            return Target(scope=target.scope)
        return target if any(target) else None

    def _bonus_type(self, cursor: Cursor) -> str:
        """Takes one, unless the same word begins the next grant, as in `STR+2 armor 4`."""
        scout = cursor.scout()
        group = scout.take("GROUP")
        found = [self._words.types.find(group)] if group else scout.phrase(self._words.types)
        as_figure = cursor.scout()
        if as_figure.phrase(self._words.figure_names) and (
            as_figure.at_figure or as_figure.position > scout.position
        ):
            return ""
        if not (found and found[0]):
            return ""
        cursor.position = scout.position
        return found[0]

    def _roll_kind(self, cursor: Cursor) -> str:
        return next(iter(cursor.phrase(self._words.roll_words)), "")

    def _grants(self, cursor: Cursor) -> list[Grant]:
        """A name and an amount, in either order, and then any words that qualify them."""
        words, target = self._words, self._target(cursor)
        if target and target.figure and words.row(target.figure).form == "flag" and not cursor.at_figure:
            return [Grant(BEST, target.figure)]
        roll_kind = self._roll_kind(cursor)
        if roll_kind == BONUS:
            # As in 运动检定附加成功+1.
            roll_kind = self._roll_kind(cursor) or BONUS
        # The dash of `armor - 1` could be a sign, or only part the two.
        has_dash = cursor.position > 0 and "-" in cursor.gap
        if has_dash or not (token := cursor.take("SIGNED", "NUMBER")):
            raise self._unknown(cursor)
        amounts = [whole_number(token)]
        cursor.small_word("unit")
        if roll_kind in ("", BONUS):
            roll_kind = self._roll_kind(cursor) or roll_kind
        target = target or self._leading_target(cursor)
        if target and target.figure:
            target = target._replace(figure=words.qualified(target.figure, cursor))
            if words.row(target.figure).pair and (cursor.mark("/") or "/" in cursor.gap):
                amounts.append(self._second_amount(cursor))
        bonus_type = self._bonus_type(cursor)
        cursor.small_word("bonus")
        if not target and cursor.small_word("on"):
            target = self._target(cursor, scope_first=True)
            cursor.small_word("checks")
            bonus_type = bonus_type or self._bonus_type(cursor)
        if not target:
            raise self._unknown(cursor)
        if target.figure and not roll_kind:
            return self._on_figure(target.figure, amounts, token.type == "SIGNED", bonus_type)
        return [
            self._on_rolls(roll_kind or BONUS, target.scope, amounts[0], token.type == "SIGNED", bonus_type)
        ]

    def _second_amount(self, cursor: Cursor) -> int:
        if not (token := cursor.take("SIGNED", "NUMBER")):
            raise self._unknown(cursor)
        return whole_number(token)

    def _leading_target(self, cursor: Cursor) -> Target | None:
        """The STR of `+2 STR`. In `+2 morale on attacks`, the same word as a figure's is a type."""
        scout = cursor.scout()
        target = self._target(scout)
        if not target or (target.figure and self._words.row(target.figure).usual_type):
            return None
        after = scout.scout()
        after.small_word("bonus")
        if after.is_at(SMALL_WORDS["on"]):
            return None
        cursor.position = scout.position
        return target

    def _on_figure(self, figure: str, amounts: list[int], is_signed: bool, bonus_type: str) -> list[Grant]:
        figure = self._words.typed_figure(figure, bonus_type)
        row = self._words.row(figure)
        if row.form == "flag":
            raise self._unreadable(Text("sources.no-figure", name=row.title))
        if row.form == "signed" and not is_signed:
            raise self._unreadable(Text("sources.needs-sign", example=(row.title, f"{amounts[0]:+}")))
        if max(map(abs, amounts)) > limits.HIGHEST_GRANT:
            raise self._out_of_range(-limits.HIGHEST_GRANT, limits.HIGHEST_GRANT)
        each = [(figure, amounts[0]), (row.pair, amounts[-1])] if row.pair else [(figure, amounts[0])]
        if is_signed or row.form == "sum" or bonus_type:
            return [Grant(ADD, name, amount, bonus_type or row.usual_type) for name, amount in each]
        return [Grant(BEST, name, amount) for name, amount in each]

    def _on_rolls(self, kind: str, scope: str, amount: int, is_signed: bool, bonus_type: str) -> Grant:
        row = self._words.rolls[kind]
        if not scope:
            raise self._unreadable(Text("sources.write-like", example=self._words.example))
        if kind == BONUS and not is_signed:
            example = self._words.written([Grant(kind, scope, amount)])
            raise self._unreadable(Text("sources.needs-sign", example=example))
        if not row.lowest <= amount <= row.highest:
            raise self._out_of_range(row.lowest, row.highest)
        return Grant(kind, scope, amount, bonus_type)

    def _out_of_range(self, lowest: int, highest: int) -> Refusal:
        return self._unreadable(Text("sources.out-of-range", lowest=str(lowest), highest=str(highest)))
