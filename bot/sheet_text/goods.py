"""Reads awards, gifts and prices: `xp 12, D+1000`, `15 gold`, `Potion x2`, `item Vest = armor 4`."""

import re
from collections.abc import Callable, Collection

from msgspec.structs import replace

from bot import limits
from bot.model.character import Character
from bot.model.counters import REWARD_POINTS, SIDE_PLOTS, counter_key, listed_counters, plots_value
from bot.model.goods import Goods
from bot.model.sources import Source, UseKind
from bot.notation.lexicon import spelled_like
from bot.notation.normalize import name_key, whole_number, with_digits
from bot.notation.suggestions import suggestion
from bot.sheet_text.amounts import in_digits, scaled_up
from bot.sheet_text.cursor import folded_in_place
from bot.sheet_text.sources import SetSource, checked_name, source_change
from bot.sheet_text.spelling import QUOTED, TRAIT_WORDS, unquoted
from bot.sheet_text.uses import check_use, read_use
from bot.text import Reading, Refusal, Text
from bot.text.markup import clip

_PLOT_WORD = r"(?: ?(?i:side[- ]?plots?|plots?)\b|支[线線](?:[剧劇]情)?)"
_GRADE = (
    r"(?:[0-9]{1,6} ?[个個]?|[一二两兩三四五六七八九][个個])?"  # Any count: 2, 两个
    r"(?:[SABCD]|d+|[sabc](?![a-z]))"  # The grade's letter, but not the start of a word,
    r"(?![0-9]+(?![SABCD0-9个個]))[级級]?"  # nor the d of 2d6
)
_PLOTS = re.compile(rf"(?:{_GRADE})+(?:{_PLOT_WORD}|(?= ?(?:[-+,;]|$)))")
# `D x2` or `D级支线2个`
_PLOTS_COUNTED = re.compile(rf"([SABCD])(?:[级級]?{_PLOT_WORD} ?[x*]?|[级級]? ?[x*]) ?([0-9]{{1,6}})[个個]?")
_FIGURE = (
    r"(?P<dice>[0-9]*[dD][0-9]+(?:[-+*][0-9]+(?![0-9dD]))?)"
    r"|(?P<scaled>[0-9]{1,9}(?:\.[0-9]{1,4})?) ?(?P<scale>[千万萬])"
    r"|(?P<number>[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+(?:\.[0-9]+)?|[一二两兩三四五六七八九十]+(?=[个個点點支瓶把件枚发發]))"
)
_FIGURE_FIRST = re.compile(rf"(?:{_FIGURE})(?: ?[x*] )? ?")
_FIGURE_LAST = re.compile(rf"[ :=]*[+x*]? ?(?:{_FIGURE})(?:[个個点點](?![\u3400-\u9fff]))?")
_MEASURE_WORD = re.compile("[个個点點支瓶把件枚发發份颗顆张張]")
_BETWEEN = re.compile(r"(?:[ ,;+]|and |和)*")
_PIECE_ENDS = re.compile(r" *(?:[,;+]|and |和|$)")
_SOURCE = re.compile(
    rf"(?:(?i:item|trait) |物品|特性|(?i:{TRAIT_WORDS}) (?=[^=,;]+=))"
    rf'(?:{QUOTED}|[^=,;"])*'  # Its name and count
    rf"(?:=(?:{QUOTED}|[^;])*)?"  # Any grants, which run to a semicolon
)
_WEAPON = re.compile(rf'(?:(?i:weapon) |武器)(?P<name>{QUOTED} *|[^=,;"]+)=(?P<words>[^;]*)')
_NEW_COUNTER = re.compile(rf"(?:(?i:counter) |[计計][数數]器? ?)({QUOTED}|[0-9]*[^\W0-9]+(?:[ -][^\W0-9]+)*)")
_POINTS = ("points", "point", "pts", "分", "点", "點", "点数", "點數")


class GoodsReader:
    """Reads a list of goods. Every word has to find a place, since a price that lost one would be wrong."""

    def __init__(
        self,
        who: Character,
        throw: Callable[[str], int],
        *,
        counters: Collection[str] = (),
        has_points: bool = False,
    ) -> None:
        """`counters` can be named besides the character's own. `has_points` lets `points` mean reward points."""
        self._who = who
        self._throw = throw
        self._has_points = has_points
        self._known = {*who.counters, *counters}

    def read(self, typed: str, *, held: bool = False) -> Goods:
        """Read goods. With `held`, items are among the character's. Otherwise each is written as on a sheet."""
        self._typed = typed
        self._text = folded_in_place(typed)
        self._held = held
        self._position = 0
        self._counters: dict[str, int] = {}
        self._sources: dict[str, Source] = {}
        follows_plots = False
        while between := self._take(_BETWEEN):
            start = self._position
            if start >= len(self._text):
                break
            if self._source() or self._weapon() or self._name_first():
                follows_plots = False
            elif self._plots():
                follows_plots = True
            elif self._figure_first(are_points=follows_plots and "+" in between[0]):
                follows_plots = False
            else:
                raise self._unreadable(start)
        if not (self._counters or self._sources):
            raise self._unreadable(0)
        return Goods(self._counters, tuple(self._sources.values()))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self._position)
        if found:
            self._position = found.end()
        return found

    def _source(self) -> bool:
        found = self._take(_SOURCE)
        if found is None:
            return False
        entry = self._typed[slice(*found.span())]
        change = source_change(self._who, entry)
        if not isinstance(change, SetSource):
            raise self._unreadable(found.start())
        source = change.apply(replace(self._who, sources=())).sources[0]
        if self._held:
            held = self._who.source(source.name)
            if held is None or "=" in found[0]:
                raise self._unreadable(found.start())
            self._add(held, source.count)
        else:
            self._add(source, source.count)
        return True

    def _weapon(self) -> bool:
        """Take `weapon axe = Axe dmg 1d8`, which is a new item whose use is an attack."""
        found = None if self._held else self._take(_WEAPON)
        if found is None:
            return False
        name = checked_name(unquoted(" ".join(found["name"].split())))
        try:
            attack = read_use(UseKind.ATTACK, found["words"])
            check_use(self._who, name, attack)
        except Refusal as refusal:
            raise Refusal(Text("sheet.read.bad-weapon", name=name), *refusal.sentences) from None
        self._add(Source("item", name, use=attack), 1)
        return True

    def _name(self) -> str | Source | None:
        """Take the longest name that is next, and return a counter's key or a source that is held."""
        new = self._take(_NEW_COUNTER)
        if new:
            name = unquoted(new[1])
            if not any(map(str.isalpha, name)) or len(name) > limits.NAME_LENGTH:
                raise Refusal(Text("sheet.read.counter-name"))
            return counter_key(name, self._known)
        start, text = self._position, self._text
        for end in range(min(len(text), start + limits.NAME_LENGTH + 2), start, -1):
            splits_a_word = re.fullmatch("[A-Za-z]{2}|[0-9]{2}", text[end - 1 : end + 1])
            if splits_a_word or not (text[end - 1].isalnum() or self._who.source(text[start:end])):
                continue
            meant = self._meaning(text[start:end])
            if meant:
                self._position = end
                return meant
        return None

    def _meaning(self, name: str) -> str | Source | None:
        singular = name.lower().removesuffix("s")
        spellings = [each for each in (name, singular, f"{singular}s") if name_key(each)]
        for spelling in spellings:
            held = self._who.source(spelling)
            if held and self._held:
                return held
            # A lexicon overlooks marks, and would take `gold, xp` for one name.
            key = counter_key(spelling, self._known)
            if re.fullmatch(r"[\w -]+", spelling) and key in self._known:
                return key
        if self._has_points and name.lower() in _POINTS:
            return REWARD_POINTS
        if _PLOTS.match(name) or not re.fullmatch(r"[\w -]+", name):
            return None
        return listed_counters().find(name)

    def _name_first(self) -> bool:
        """Take `gold 5`, `xp+12`, `Potion x2`, `side-plots C`, or an item by itself."""
        start = self._position
        if _PLOTS.match(self._text, start) and not self._who.source(self._piece(start)):
            return False
        meant = self._name()
        if meant == SIDE_PLOTS and _PLOTS.match(self._text[self._position :].lstrip(" :=+")):
            return True
        figure = self._take(_FIGURE_LAST) if meant else None
        if meant and figure:
            self._add(meant, self._amount(figure))
        elif isinstance(meant, Source):
            self._add(meant, 1)
        else:
            self._position = start
        return self._position > start

    def _plots(self) -> bool:
        counted = self._take(_PLOTS_COUNTED)
        if counted:
            self._add(SIDE_PLOTS, plots_value(counted[2] + counted[1]))
            return True
        found = self._take(_PLOTS)
        if found:
            self._add(SIDE_PLOTS, plots_value(with_digits(re.sub(_PLOT_WORD, "", found[0]), before="个個")))
        return found is not None

    def _figure_first(self, *, are_points: bool) -> bool:
        """Take `15 gold` or `2瓶药水`. The 600 of `D+600` needs no name."""
        figure = self._take(_FIGURE_FIRST)
        if figure is None:
            return False
        after = self._position
        meant = self._name_after_figure()
        # In `D+1000 xp 12`, the name belongs to the figure after it.
        if are_points and (meant is None or self._has_own_figure()):
            self._position, meant = after, REWARD_POINTS
        if meant:
            self._add(meant, self._amount(figure))
        return meant is not None

    def _name_after_figure(self) -> str | Source | None:
        """Take a name after any measure word. That word may itself begin the name, as in `1支线` and `500点`."""
        start = self._position
        if self._take(_MEASURE_WORD):
            if meant := self._name():
                return meant
            self._position = start
        return self._name()

    def _has_own_figure(self) -> bool:
        figure = _FIGURE_LAST.match(self._text, self._position)
        return bool(figure and "+" not in figure[0] and _PIECE_ENDS.match(self._text, figure.end()))

    def _amount(self, figure: re.Match[str]) -> int:
        if figure["dice"]:
            return max(1, self._throw(figure["dice"]))
        if figure["scaled"]:
            return whole_number(scaled_up(figure["scaled"], figure["scale"]))
        digits = in_digits(figure["number"].replace(",", ""))
        if not digits.isascii():
            raise self._unreadable(figure.start())
        return whole_number(digits)

    def _add(self, what: str | Source, amount: int) -> None:
        if amount < 1:
            raise Refusal(Text("loot.at-least-one"))
        if isinstance(what, str):
            self._counters[what] = self._counters.get(what, 0) + amount
        elif self._held and what.kind == "trait":
            raise Refusal(Text("loot.is-a-trait", name=what.name))
        elif name_key(what.name) in self._sources:
            raise Refusal(Text("loot.named-twice", name=what.name))
        else:
            self._sources[name_key(what.name)] = replace(what, count=amount)

    def _piece(self, start: int) -> str:
        """Return what was typed from `start` to the next comma or semicolon."""
        length = len(re.split("[,;]", self._text[start:])[0])
        return self._typed[start : start + length].strip()

    def _unreadable(self, start: int) -> Refusal:
        """Return the refusal of the piece at `start`, with the advice that fits it best."""
        piece = self._piece(start) or self._typed
        unreadable = Text("loot.unreadable", typed=clip(piece, 60))
        if piece.startswith("-") or re.search("- ?[0-9]+$", piece):
            return Refusal(unreadable, Text("loot.no-minus"))
        if piece.isdecimal():
            names = sorted(self._known - {SIDE_PLOTS})
            if self._has_points and REWARD_POINTS not in names:
                names.append(REWARD_POINTS)
            readings = self._readings(start, [f"{piece} {name}" for name in names])
            return Refusal(Text("loot.of-what", figure=clip(piece, 20)), readings=readings)
        if self._held:
            names = [*(each.name for each in self._who.named_sources), *self._known]
            near = suggestion(re.sub(r"[x*]?[0-9]+", "", piece).strip(), names)
            return Refusal(unreadable, near or Text("loot.write-held-like", who=self._who))
        return Refusal(
            unreadable, Text("loot.write-like"), readings=self._readings(start, _as_entries(piece))
        )

    def _readings(self, start: int, fixes: list[str]) -> list[Reading]:
        """Return a reading for each fix, with one piece rewritten and the rest as it was typed."""
        before, after = self._typed[:start], self._typed[start + len(self._piece(start)) :]
        return [Reading(before + fix + after, label=clip(fix, 60)) for fix in fixes[:5]]


def _as_entries(piece: str) -> list[str]:
    """Return the entries that a piece with an unknown name could stand for."""
    if _SOURCE.match(piece):
        return []
    entry = piece
    kinds = [Text("sources.item"), Text("sources.trait")]
    if counted := re.fullmatch(r"([0-9]+) (\D+)", piece):
        entry = f"{counted[2]} x{counted[1]}"
        kinds = [Text("sources.item")]
    elif re.fullmatch(r"\D+[0-9]+", piece) and not re.search("[=+*]| x[0-9]", piece):
        kinds = [Text("sheet.text.counter")]
    return [f"{spelled_like(piece, kind)} {entry}" for kind in kinds]
