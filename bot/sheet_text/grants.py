"""Grants as text: `STR+2 inherent, armor 4/2, +1 on athletics, "Never lost"`. They are read once, into data."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import islice
from typing import Literal, NamedTuple

from msgspec import Struct

from bot import limits
from bot.model.character import Character
from bot.model.sources import ADD, BEST, BONUS, REMINDER, Grant
from bot.notation.lexicon import Lexicon
from bot.notation.normalize import whole_number
from bot.notation.suggestions import suggestion
from bot.sheet_text.cursor import SMALL_WORDS, Cursor, cursor_over, folded_in_place
from bot.sheet_text.spelling import QUOTED, in_quotes, out_of_quotes
from bot.text import Phrase, Refusal, Text, commas, joined
from bot.text.markup import clip

# The text between commas that are outside quotes and brackets.
_CLAUSE = re.compile(rf'(?:{QUOTED}|\([^()]*\)|[^,"])+|"')
# Quotes and brackets are matched only to pass over the commas in them.
_LIST_COMMA = re.compile(rf'{QUOTED}|\([^()]*\)|(?<!["\s]),(?! *")')
_ON = Text("sources.on")


class FigureRow(NamedTuple):
    """A figure that a source can change."""

    title: Phrase
    form: Literal["signed", "sum", "best", "flag"]
    """How an amount with no sign is read: `signed` refuses it, `sum` adds it and `best` keeps the highest.

    A `flag` takes no amount.
    """
    spellings: Iterable[str] = ()
    usual_type: str = ""
    """The bonus type of a signed figure that names none."""
    pair: str = ""
    """The figure that follows the slash in `armor 4/2`, or gets the same if there is no slash."""
    unit: str = ""
    """The word of seeds/sheets.toml that may follow its amount, such as `metres`."""


class RollRow(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of grant that acts on a scope of rolls. The message `sources.roll.<kind>` writes it."""

    words: tuple[str, ...] = ()
    """The words that name it. A kind that is named after a figure needs none: `pierce+2 on Blade`."""
    lowest: int = -100
    highest: int = 100


class Target(NamedTuple):
    """What a name may mean in a grant. An Attribute is a figure, and also a scope of rolls."""

    figure: str = ""
    scope: str = ""


class GrantWords(ABC):
    """What one game's sources can grant."""

    example: Text

    def __init__(
        self,
        figures: Mapping[str, FigureRow],
        rolls: Mapping[str, RollRow],
        scopes: Lexicon[str],
        types: Lexicon[str],
        groups: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        """`groups` are the spellings of names that stand for several figures, which `narrowed` lists."""
        self.figures = figures
        self.rolls = rolls
        self.scopes = scopes
        self.types = types
        spellings = {**{name: row.spellings for name, row in figures.items()}, **(groups or {})}
        self.figure_names = Lexicon((each, name) for name, listed in spellings.items() for each in listed)
        self.roll_words = Lexicon((each, kind) for kind, row in rolls.items() for each in row.words)

    @abstractmethod
    def row(self, figure: str) -> FigureRow: ...

    @abstractmethod
    def scope_title(self, scope: str) -> Phrase: ...

    def type_title(self, bonus_type: str) -> Phrase:
        return bonus_type

    @abstractmethod
    def narrowed(self, target: Target, cursor: Cursor) -> list[Target]:
        """Take whatever follows a name and narrows it, such as Specialties in brackets."""

    def like_flag(self, flag: str, cursor: Cursor) -> str:
        """Take another flag that shares this one's first word, as `fear` does in `immune poison and fear`."""
        return ""

    def qualified(self, figure: str, cursor: Cursor) -> str:
        """Take whatever follows an amount and says which figure it is of, such as the `/magic` of a DR."""
        return figure

    def typed_figure(self, figure: str, bonus_type: str) -> str:
        """Return the figure that a bonus of this type goes to."""
        return figure

    def read(self, typed: str) -> tuple[Grant, ...]:
        """Read a list of grants. The whole text is refused if any word of it finds no place."""
        folded, grants = _with_lists_joined(typed), list[Grant]()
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
        """Write grants as `read` takes them, in any language."""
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
        """Write a grant on a figure. `paired` is the 2 of `armor 4/2`."""
        row = self.row(grant.on)
        if row.form == "flag":
            return row.title
        if grant.kind == BEST:
            parts: list[Phrase] = [row.title, " ", grant.amount]
            if paired:
                parts += "/", paired.amount
            return tuple(parts)
        parts = [row.title, f"{grant.amount:+}"]
        if paired and paired.amount != grant.amount:
            parts += "/", f"{paired.amount:+}"
        if grant.type != row.usual_type:
            parts += " ", self.type_title(grant.type)
        return tuple(parts)

    def _scoped_entry(self, grant: Grant) -> Phrase:
        what: Phrase = in_quotes(grant.text)
        if grant.kind in self.figures:
            what = self.figures[grant.kind].title, f"{grant.amount:+}"
        elif grant.kind != REMINDER:
            amount = f"{grant.amount:+}" if self.rolls[grant.kind].lowest < 0 else str(grant.amount)
            what = Text(f"sources.roll.{grant.kind}", amount=amount)
        parts = [what]
        if grant.type:
            parts.append(self.type_title(grant.type))
        if grant.on:
            parts += _ON, self.scope_title(grant.on)
        return joined(parts, " ")


def _with_lists_joined(typed: str) -> str:
    """Fold a text, and turn the Chinese list comma 、 into the `and` that it means."""

    def joined_up(found: re.Match[str]) -> str:
        return "和" if typed[slice(*found.span())] == "、" else found[0]

    return _LIST_COMMA.sub(joined_up, folded_in_place(typed))


@singledispatch
def words_of(who: Character) -> GrantWords:
    """Return the grant words of a character's game, which registers them."""
    raise NotImplementedError


class _Amounts(NamedTuple):
    """The amount of a grant, or both of `4/2`."""

    first: int
    second: int
    is_signed: bool


class _Clause:
    """Reads the text between two commas: one grant, or several with only spaces between them."""

    def __init__(self, words: GrantWords, typed: str, folded: str) -> None:
        self._words = words
        self._typed = typed
        self._folded = folded

    def read(self) -> Iterator[Grant]:
        before, *quoted = re.split(f"({QUOTED})", self._folded)
        if '"' in before or len(quoted) > 2:
            raise self._unreadable(Text("sources.quotes"))
        yield from self._every_grant(self._cursor(before))
        if not quoted:
            return
        reminder, rest = quoted
        after = self._cursor(rest)
        yield from self._reminders(self._typed[len(before) : len(before) + len(reminder)], after)
        if after and not after.take_small_word("and"):
            raise self._unknown(after)
        yield from self._every_grant(after)

    def _every_grant(self, cursor: Cursor) -> Iterator[Grant]:
        while cursor:
            yield from self._grants(cursor)
            cursor.take_small_word("and")

    def _cursor(self, text: str) -> Cursor:
        # The book puts keywords in square brackets, and `9-again` has a dash that is no sign.
        return cursor_over(re.sub(r"[\[\]\n]|(?<=[0-9])-(?=[^\W0-9])", " ", text))

    def _unreadable(self, *advice: Phrase | None) -> Refusal:
        return Refusal(Text("sources.unreadable", typed=clip(self._typed.strip(), 60)), *advice)

    def _unknown(self, cursor: Cursor) -> Refusal:
        spellings = [*self._words.figure_names.spellings, *self._words.scopes.spellings]
        word = cursor.take_word() if cursor else ""
        known = dict.fromkeys([*spellings, *self._words.types.spellings])
        near = suggestion(word, known) if word else None
        return self._unreadable(near, Text("sources.write-like", example=self._words.example))

    def _reminders(self, quoted: str, cursor: Cursor) -> list[Grant]:
        text = " ".join(out_of_quotes(quoted).split())
        if not 0 < len(text) <= limits.REMINDER_LENGTH:
            raise Refusal(Text("sources.long-reminder", most=limits.REMINDER_LENGTH))
        if not cursor.take_small_word("on"):
            return [Grant(REMINDER, text=text)]
        targets = self._scopes(cursor)
        if not all(each.scope or each.figure == "defense" for each in targets):
            raise self._unknown(cursor)
        return [Grant(REMINDER, each.scope or each.figure, text=text) for each in targets]

    def _name(self, cursor: Cursor) -> list[Target]:
        """Take the longest name that is next. It may stand for several things, as `all attributes` does."""
        as_figure, as_scope = cursor.lookahead(), cursor.lookahead()
        figures, scopes = (
            as_figure.take_phrase(self._words.figure_names),
            as_scope.take_phrase(self._words.scopes),
        )
        end = max(as_figure.position, as_scope.position)
        figure = figures[0] if figures and as_figure.position == end else ""
        scope = scopes[0] if scopes and as_scope.position == end else ""
        cursor.position = end
        return [each for each in self._words.narrowed(Target(figure, scope), cursor) if any(each)]

    def _is_flag(self, targets: list[Target]) -> bool:
        return any(each.figure and self._words.row(each.figure).form == "flag" for each in targets)

    def _flags(self, first: str, cursor: Cursor) -> list[Grant]:
        flags, ahead = [first], cursor.lookahead()
        while ahead.take_small_word("and"):
            flag = self._words.like_flag(first, ahead)
            if not flag or (ahead and not ahead.is_at(SMALL_WORDS["and"])):
                break
            flags.append(flag)
            cursor.advance_to(ahead)
        return [Grant(BEST, flag) for flag in flags]

    def _more_names(self, cursor: Cursor) -> list[Target]:
        """Take the DEX of `STR and DEX+2`."""
        targets, ahead = list[Target](), cursor.lookahead()
        while ahead.take_small_word("and"):
            more = self._name(ahead)
            if not more:
                break
            targets += more
            cursor.advance_to(ahead)
        return targets

    def _scopes(self, cursor: Cursor) -> list[Target]:
        """Take the list after `on`. A name that has an amount of its own begins the next grant."""
        targets = self._name(cursor)
        if not targets:
            raise self._unknown(cursor)
        cursor.take_small_word("checks")
        ahead = cursor.lookahead()
        while ahead.take_small_word("and"):
            more = self._name(ahead)
            if not more or self._is_flag(more):
                break
            after = ahead.lookahead()
            self._kind_before_amount(after)
            if after.at_figure:
                break
            ahead.take_small_word("checks")
            targets += more
            cursor.advance_to(ahead)
        return [Target(scope=each.scope) if each.scope else each for each in dict.fromkeys(targets)]

    def _bonus_type(self, cursor: Cursor) -> str:
        """Take a bonus type, unless the same word begins the next grant, as in `STR+2 armor 4`."""
        as_type = cursor.lookahead()
        if group := as_type.take("GROUP"):
            bonus_type = self._words.types.find(group)
        else:
            bonus_type = next(iter(as_type.take_phrase(self._words.types)), None)
        if not bonus_type:
            return ""
        as_figure = cursor.lookahead()
        is_a_figure = as_figure.take_phrase(self._words.figure_names)
        if is_a_figure and (as_figure.at_figure or as_figure.position > as_type.position):
            return ""
        cursor.advance_to(as_type)
        return bonus_type

    def _roll_kind(self, cursor: Cursor) -> str:
        return next(iter(cursor.take_phrase(self._words.roll_words)), "")

    def _kind_before_amount(self, cursor: Cursor) -> str:
        """Take the kind of grant in 运动检定附加成功+1 or `Blade pierce+2`."""
        kind = self._roll_kind(cursor)
        if kind not in ("", BONUS):
            return kind
        ahead = cursor.lookahead()
        figures = ahead.take_phrase(self._words.figure_names)
        if figures and figures[0] in self._words.rolls:
            cursor.advance_to(ahead)
            return figures[0]
        return self._roll_kind(cursor) or kind

    def _grants(self, cursor: Cursor) -> list[Grant]:
        """Take names and an amount, in either order, and then any words that qualify them."""
        targets = self._name(cursor)
        if self._is_flag(targets) and not cursor.at_figure:
            return self._flags(targets[0].figure, cursor)
        if targets:
            targets = list(dict.fromkeys(targets + self._more_names(cursor)))
        roll_kind = self._kind_before_amount(cursor)

        amounts = self._amounts(cursor)
        if roll_kind in ("", BONUS):
            roll_kind = self._roll_kind(cursor) or roll_kind
        targets = targets or self._name_after_amount(cursor)
        figure = targets[0].figure if len(targets) == 1 else ""
        if figure:
            targets = [targets[0]._replace(figure=self._words.qualified(figure, cursor))]
            amounts = self._with_second_amount(amounts, self._words.row(figure), cursor)

        bonus_type = self._bonus_type(cursor)
        cursor.take_small_word("bonus")
        can_have_scopes = not targets or figure in self._words.rolls
        if can_have_scopes and cursor.take_small_word("on"):
            roll_kind = figure or roll_kind
            targets = self._scopes(cursor)
            bonus_type = bonus_type or self._bonus_type(cursor)
        if not targets:
            raise self._unknown(cursor)

        grants: list[Grant] = []
        for target in targets:
            if target.figure and not roll_kind:
                grants += self._on_figure(target.figure, amounts, bonus_type)
            else:
                grants.append(self._on_rolls(roll_kind or BONUS, target.scope, amounts, bonus_type))
        return grants

    def _amounts(self, cursor: Cursor) -> _Amounts:
        """Take an amount, which stands for both of a pair until a second is read."""
        # The dash of `armor - 1` could be a sign, or only a separator.
        has_dash = cursor.position > 0 and "-" in cursor.gap
        if has_dash or not cursor.peek("SIGNED", "NUMBER"):
            raise self._unknown(cursor)
        token = cursor.next()
        cursor.take_small_word("rank-unit")
        amount = whole_number(token)
        return _Amounts(amount, amount, is_signed=token.type == "SIGNED")

    def _with_second_amount(self, amounts: _Amounts, row: FigureRow, cursor: Cursor) -> _Amounts:
        """Take a figure's unit, and the `/2` of `armor 4/2`."""
        if row.unit:
            cursor.take_small_word(row.unit)
        has_second = row.pair and (cursor.take_mark("/") or "/" in cursor.gap)
        if not has_second:
            return amounts
        if not cursor.peek("SIGNED", "NUMBER"):
            raise self._unknown(cursor)
        return amounts._replace(second=whole_number(cursor.next()))

    def _name_after_amount(self, cursor: Cursor) -> list[Target]:
        """Take the STR of `+2 STR`. In `+2 morale on attacks` the word is a bonus type, and is left."""
        ahead = cursor.lookahead()
        targets = self._name(ahead)
        if any(each.figure and self._words.row(each.figure).usual_type for each in targets):
            return []
        after = ahead.lookahead()
        after.take_small_word("bonus")
        if after.is_at(SMALL_WORDS["on"]) and not any(each.figure in self._words.rolls for each in targets):
            return []
        if targets:
            cursor.advance_to(ahead)
        return targets

    def _on_figure(self, figure: str, amounts: _Amounts, bonus_type: str) -> list[Grant]:
        figure = self._words.typed_figure(figure, bonus_type)
        row = self._words.row(figure)
        if row.form == "flag":
            raise self._unreadable(Text("sources.no-figure", name=row.title))
        if row.form == "signed" and not amounts.is_signed:
            raise self._unreadable(Text("sources.needs-sign", example=(row.title, f"{amounts.first:+}")))
        if max(abs(amounts.first), abs(amounts.second)) > limits.HIGHEST_GRANT:
            raise self._out_of_range(-limits.HIGHEST_GRANT, limits.HIGHEST_GRANT)
        granted = [(figure, amounts.first)]
        if row.pair:
            granted.append((row.pair, amounts.second))
        if amounts.is_signed or row.form == "sum" or bonus_type:
            return [Grant(ADD, name, amount, bonus_type or row.usual_type) for name, amount in granted]
        return [Grant(BEST, name, amount) for name, amount in granted]

    def _on_rolls(self, kind: str, scope: str, amounts: _Amounts, bonus_type: str) -> Grant:
        amount = amounts.first
        row = self._words.rolls[kind]
        if not scope:
            raise self._unreadable(Text("sources.write-like", example=self._words.example))
        if kind == BONUS and not amounts.is_signed:
            example = self._words.written([Grant(kind, scope, amount)])
            raise self._unreadable(Text("sources.needs-sign", example=example))
        if not row.lowest <= amount <= row.highest:
            raise self._out_of_range(row.lowest, row.highest)
        return Grant(kind, scope, amount, bonus_type)

    def _out_of_range(self, lowest: int, highest: int) -> Refusal:
        return self._unreadable(Text("sources.out-of-range", lowest=str(lowest), highest=str(highest)))
