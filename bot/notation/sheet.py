"""The part of reading a sheet that both games share: lines, cells, titles, figures and weapons."""

import re
from typing import ClassVar, Generic, TypeVar

from lark import Token
from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.markup import clip
from bot.notation import parsers
from bot.notation.cells import VALUES, looks_like_a_rating, rows
from bot.notation.cursor import Cursor, Lexicon
from bot.notation.text import did_you_mean, fold, name_key, whole_number
from bot.rules.character import Character

C = TypeVar("C", bound=Character)
M = TypeVar("M")

HIGHEST_FIGURE = 999_999
_MOST_HEADINGS = 40
_FILLED_DOTS = "●◉⬤•"
_HEADING_WORDS = "attributes skills specialties specialty physical mental social stats and 属性 技能 专业 生理系 心智系 互动系 社交系"
_HEADINGS = Lexicon((word, word) for word in _HEADING_WORDS.split())
_MAXIMUMS = {
    "hp": "Wounds are for `/damage` and `/heal`.",
    "health": "Wounds are for `/damage` and `/heal`.",
    "willpower": "To spend a point, use `willpower-spent+1`.",
}


def two_readings(typed: str, as_change: str, as_value: str) -> Refusal:
    return Refusal(
        f"`{typed}` could be a change or a new figure, so nothing was saved. Write `{as_change}` or `{as_value}`."
    )


class SheetReader(Generic[C, M]):
    """Reads text onto a character. A game supplies its vocabulary and reads one entry at a time."""

    example: ClassVar[str]
    vocabulary: Lexicon[M]

    def __init__(self, character: C) -> None:
        self.character = character
        self.understood: dict[str, str] = {}
        """Each entry, as an export would write it, or with its old figure too if it was a change."""
        self.skipped: list[str] = []
        self.doubts: list[str] = []
        self.revising = self.has_ratings(character)
        self._changed_from: dict[str, int] = {}

    def has_ratings(self, character: C) -> bool:
        raise NotImplementedError

    def read_entry(self, meaning: M, cursor: Cursor) -> None:
        raise NotImplementedError

    def check_weapon(self, name: str, words: str) -> None:
        raise NotImplementedError

    def read(self, text: str) -> None:
        if len(text.encode()) > limits.SHEET_BYTES:
            raise Refusal(f"That is too long: a sheet can be {limits.SHEET_BYTES // 1000} kB.")
        text = self._without_own_name(fold(text))
        for line in rows(parsers.tokens("sheet", "sheet", text, self.example), self._names_a_rating):
            cursor = Cursor(text, line)
            if len(self.skipped) < _MOST_HEADINGS and self._is_title(cursor):
                self.skipped.append(clip(" ".join(cursor.typed(0, len(line)).split()), 40))
            else:
                self._read_line(cursor)
        if not self.understood:
            raise Refusal(f"I found no ratings in that. Write them like `{self.example}`.")

    def _without_own_name(self, text: str) -> str:
        """A title shares its line with the ratings once Discord has flattened a paste."""
        name = self.character.name
        if self.vocabulary.find(name.split()[0]) is not None:
            return text
        return re.sub(rf"^\W*{re.escape(fold(name))}(?![\w']) *[-:,]?", "", text, flags=re.IGNORECASE)

    def _names_a_rating(self, cell: list[Token]) -> bool:
        return bool(Cursor("", cell).phrase(self.vocabulary))

    def _is_title(self, line: Cursor) -> bool:
        """Whether a line only heads or describes the sheet. One that may be a misspelt rating doesn't."""
        scan = Cursor(line.text, line.tokens)
        scan.skip("CELL", "OTHER", "CAPTION")
        while scan.phrase(_HEADINGS):
            scan.skip("CELL")
        if (
            not scan
            or scan.peek("WEAPON")
            or Cursor(line.text, scan.tokens[scan.position :]).phrase(self.vocabulary)
        ):
            return False
        if not any(token.type in VALUES for token in line.tokens):
            return len(line.tokens) > 2 or not scan.unknown(self.vocabulary.spellings, 85)[1]
        if (
            self.understood
            or looks_like_a_rating(list(line.tokens))
            or scan.unknown(self.vocabulary.spellings, 75)[1]
        ):
            return False
        while scan:
            if not scan.phrase(self.vocabulary):
                scan.next()
            elif scan.peek(*VALUES):
                return False
        return True

    def _read_line(self, cursor: Cursor) -> None:
        while cursor:
            if cursor.take("CELL", "CAPTION"):
                continue
            if weapon := cursor.take("WEAPON"):
                self._read_weapon(weapon)
            elif meanings := cursor.phrase(self.vocabulary):
                self.read_entry(self.choose(meanings, cursor), cursor)
            elif not cursor.phrase(_HEADINGS) and not self._take_ornament(cursor):
                word, near = cursor.unknown(self.vocabulary.spellings)
                advice = did_you_mean(near) or f"Write ratings like `{self.example}`."
                after = f" after `{list(self.understood.values())[-1]}`" if self.understood else ""
                raise Refusal(f"I can't read `{clip(word, 40)}`{after}, so nothing was saved. {advice}")

    @staticmethod
    def _take_ornament(cursor: Cursor) -> bool:
        """Emoji and bullets between entries say nothing. Anything that could be arithmetic does."""
        token = cursor.peek("OTHER", "DOTS")
        return (
            token is not None
            and (token == "•" or (token.type == "OTHER" and not token.isascii()))
            and bool(cursor.next())
        )

    def choose(self, meanings: list[M], cursor: Cursor) -> M:
        return meanings[0]

    def with_old_figure(self, name: str, entry: str) -> str:
        if name not in self._changed_from:
            return entry
        return f"{name} {self._changed_from[name]} →{entry.removeprefix(name)}"

    def note(self, name: str, entry: str) -> None:
        entry = self.with_old_figure(name, entry)
        if self.understood.setdefault(name, entry) != entry:
            raise Refusal(f"{name} is there twice, as `{self.understood[name]}` and `{entry}`. Keep one.")

    def figure(
        self, name: str, cursor: Cursor, now: int | None, lowest: int = 0, highest: int = HIGHEST_FIGURE
    ) -> int:
        """The rating's new figure. A signed one changes what it is `now`, which is None if unknown."""
        token, gap = self._figure_token(name, cursor)
        value = sum(map(token.count, _FILLED_DOTS)) if token.type == "DOTS" else whole_number(token)
        if "-" in gap and token.type == "NUMBER":
            if lowest < 0:
                raise Refusal(
                    f"Is that dash a minus? Write `{name} -{token}` or `{name} {token}`. Nothing was saved."
                )
            if now and 0 < value < now:
                raise two_readings(f"{name} - {value}", f"{name} {now - value}", f"{name} {value}")
        if token.type == "SIGNED" and self.revising and "=" not in gap:
            value = self._changed(name, now, value, could_be_value=lowest < 0)
        if not lowest <= value <= highest:
            raise Refusal(
                f"{name} can't be {value}: it runs from {lowest:,} to {highest:,}. Nothing was saved."
            )
        return value

    def _changed(self, name: str, now: int | None, change: int, *, could_be_value: bool) -> int:
        if now is None:
            raise Refusal(
                f"The sheet has no {name} to change, so nothing was saved. Give it whole, as in `{name} 3`."
            )
        if not could_be_value:
            self._changed_from[name] = now
            if name in _MAXIMUMS:
                self.doubts.append(f"That changed the most {name} that they can have. {_MAXIMUMS[name]}")
        elif now:
            raise two_readings(f"{name} {change:+}", f"{name} = {now + change}", f"{name} = {change}")
        return now + change

    def _figure_token(self, name: str, cursor: Cursor) -> tuple[Token, str]:
        """The figure, and the marks that stand before it."""
        cursor.skip("CELL")
        token = cursor.take("NUMBER", "SIGNED", "DOTS")
        if token is None:
            found = (
                f", not `{clip(cursor.next(), 20)}`"
                if cursor.peek("WORD") and not cursor.phrase(self.vocabulary)
                else ""
            )
            raise Refusal(f"{name} needs a number{found}. Nothing was saved; write it like `{name} 3`.")
        return token, cursor.text[cursor.tokens[cursor.position - 2].end_pos : token.start_pos]

    def _read_weapon(self, token: Token) -> None:
        name, words = (
            " ".join(part.split()) for part in re.split("[=:]", token[len("weapon") :], maxsplit=1)
        )
        name = name.strip("*_\"' ")
        words = words.removesuffix('"') if words.count('"') % 2 else words
        if not 0 < len(name) <= limits.NAME_LENGTH or len(words) > limits.EXPRESSION_LENGTH // 2:
            raise Refusal(
                f"The weapon `{clip(name, 40)}` needs a short name and a short attack. Nothing was saved."
            )
        weapons = {
            old: text for old, text in self.character.weapons.items() if name_key(old) != name_key(name)
        }
        if words.casefold() != "none":
            try:
                self.check_weapon(name, words)
            except Refusal as refusal:
                raise Refusal(f"The weapon {name} can't be read, so nothing was saved. {refusal}") from None
            weapons[name] = words
        if len(weapons) > limits.WEAPONS:
            raise Refusal(f"A sheet holds {limits.WEAPONS} weapons. Drop one with `weapon {name} = none`.")
        self.note(f"weapon {name}", f"weapon {name} = {words}")
        self.character = replace(self.character, weapons=weapons)


def write_sheet(character: Character, lines: list[list[str]]) -> str:
    """An export. Every line ends in a semicolon, so it reads the same with its line breaks lost."""
    title = 'Name: "' + fold(character.name).replace('"', "'") + '"'
    weapons = [[f"weapon {name} = {words}"] for name, words in character.weapons.items()]
    return "\n".join(f"{', '.join(line)};" for line in [[title], *lines, *weapons] if line)
