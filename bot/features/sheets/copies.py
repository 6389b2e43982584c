"""Turns a sheet that was copied off the screen into the entries that would make that sheet.

The screen shows ratings with their bonuses, and derived figures. A rating's base comes from the working section.
Any other figure becomes an entry only if the sheet doesn't already show the figure, and does with that entry.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from bot.engine.context import Context
from bot.features.sheets.layout import HEADINGS, heading, sections_of, worded
from bot.model.character import Character
from bot.sheet_text.reader import SheetReading
from bot.sheet_text.spelling import game_name, in_quotes
from bot.text import LANGUAGES, Phrase, Refusal, Text, clauses, word
from bot.text.markup import TYPED_BACKTICK, plain

Parts = dict[str, list[str]]
"""The lines under each heading. The lines above the first heading are under `health`."""

_DOT = " · "
_LONGEST_COPY = 12_000
_MOST_TRIED = 80
"""How many figures are tried as entries. Each try reads the whole sheet again."""
_MARKDOWN = re.compile(rf"^(?:#+|-#) |\*\*|[`{TYPED_BACKTICK}]")
_ESCAPED = re.compile(r"\\([^\w\s\"]|_)")
_BAR = re.compile("[🟥🟨🟩⬛]{5} *")
_FIGURE = re.compile("[0-9]{1,9}")
_WORKING = re.compile(r"(?P<name>.+?) (?P<base>[0-9]{1,9}) .* = (?P<total>[0-9]{1,9})")
_BRACKETS = re.compile(r" ?[(（](.*)[)）]")
_EFFECT = re.compile(
    r"(?P<name>[^(（,，]+?)(?: ?[(（](?P<does>.*)[)）])?(?:[,，][^0-9]*(?P<rounds>[0-9]+)?.*)?"
)


def as_entries(ctx: Context, text: str, targets: Sequence[Character]) -> str:
    """Turn text copied from a shown sheet into entries. Any other text is returned unchanged.

    `targets` are the characters whom the text may be for, in different games.
    """
    if len(text) > _LONGEST_COPY or "\n" not in text:
        return text
    lines = [
        _ESCAPED.sub(r"\1", _MARKDOWN.sub("", each.strip())) for each in text.splitlines() if each.strip()
    ]
    found = {language: _parts(lines, language) for language in LANGUAGES}
    language = max(found, key=lambda each: len(found[each]))
    parts = found[language]
    top = parts["health"]
    titled = [name for name, game in ctx.app.games.items() if top and _is_title(top[0], game.title, language)]
    if len(parts) == 1 or not (titled or any(map(_BAR.match, top))):
        return text
    left_out = word(Text("sheet.left-out", sections=""), language)
    if any(line.startswith(left_out) for line in lines):
        raise Refusal(Text("sheet.copy-the-whole"))
    if titled:
        del top[0]
        targets = [who for who in targets if who.game in titled]
    if not targets:
        return _game_line(titled[0], language)
    copies = [ctx.slow(_Copy, ctx, who, parts, language) for who in targets]
    return min(copies, key=lambda copy: copy.unplaced).text()


def _parts(lines: Sequence[str], language: str) -> Parts:
    headings = {word(heading(section), language): section for section in HEADINGS}
    parts: Parts = {"health": []}
    section = "health"
    for line in lines:
        if line in headings and section != "notes":
            section = headings[line]
            parts.setdefault(section, [])
        else:
            parts[section].append(line)
    return parts


def _is_title(line: str, game: Phrase, language: str) -> bool:
    return line.endswith(word(clauses(["…", game]), language).removeprefix("…"))


def _game_line(game: str, language: str) -> str:
    return word(Text("sheet.text.game", game=game_name(game)), language) + ";"


def _cells(lines: Sequence[str]) -> list[str]:
    return [cell for line in lines for cell in line.split(_DOT)]


def _label(cell: str) -> str:
    return re.split("[0-9:：]", cell)[0].strip()


def _without_figures(cell: str) -> list[str]:
    return _FIGURE.split(_BAR.sub("", cell))


class _Copy:
    """The entries that would make one character's sheet show the copied lines."""

    def __init__(self, ctx: Context, who: Character, parts: Parts, language: str) -> None:
        self._ctx, self._who, self._parts, self._language = ctx, who, parts, language
        self._sheets = ctx.game(who).sheets
        self._already = self._shown(who)
        """The lines that the sheet shows now. They are skipped, so text that the screen clips isn't lost."""
        self._entries = [*self._ratings(), *self._sources(), *self._notes()]
        self._reading = self._read()
        figures = self._figures()
        for cell in figures[:_MOST_TRIED]:
            self._add_entry_for(cell)
        self._entries += figures[_MOST_TRIED:]
        self.unplaced = _unplaced(self._reading)

    def text(self, *more: str) -> str:
        return "\n".join([_game_line(self._who.game, self._language), *self._entries, *more])

    def _word(self, phrase: Phrase) -> str:
        return plain(word(phrase, self._language))

    def _read(self, *more: str) -> SheetReading[Any]:
        self._ctx.slow.check_time()
        return self._sheets.reader(self._who).read(self.text(*more))

    def _shown(self, who: Character, *, notes: bool = True) -> set[str]:
        sections = sections_of(self._ctx, who, self._language, notes=notes)
        rows = (worded(self._ctx, row, self._language) for rows in sections.values() for row in rows)
        lines = [_MARKDOWN.sub("", row) for row in rows]
        return {*lines, *_cells(lines)}

    def _not_yet_shown(self, texts: Sequence[str]) -> list[str]:
        return [each for each in texts if each not in self._already]

    def _ratings(self) -> Iterator[str]:
        workings = filter(None, map(_WORKING.fullmatch, self._parts.get("working", ())))
        by_name = {each["name"]: each for each in workings}
        standing = re.compile(rf"([+−-]) {self._word(Text('sources.sheet-bonus'))} ([0-9]+)")
        for cell in self._not_yet_shown(
            _cells([*self._parts.get("attributes", ()), *self._parts.get("skills", ())])
        ):
            working, figure = by_name.get(_label(cell)), _FIGURE.search(cell)
            if working is None or figure is None:
                yield cell
                continue
            base = int(figure[0]) - int(working["total"]) + int(working["base"])
            bonuses = "".join(sign + amount for sign, amount in standing.findall(working[0]))
            yield f"{cell[: figure.start()]}{base}{bonuses}{cell[figure.end() :]}"

    def _sources(self) -> Iterator[str]:
        use = self._word(Text("name.use"))
        for line in self._not_yet_shown(self._parts.get("weapons", ())):
            name, _, rest = line.replace("：", ": ", 1).partition(": ")
            words, _, grants = rest.partition(_DOT)
            yield self._source("item", name, grants, f"{use} {self._word(Text('name.attack'))} {words}")
        for kind in ("trait", "item"):
            for line in self._not_yet_shown(self._parts.get(f"{kind}s", ())):
                held, _, used = line.partition(f"{_DOT}{use} ")
                name, *grants_if_any = re.split(": |：", held, maxsplit=1)
                yield self._source(kind, name, *grants_if_any, used and f"{use} {used}")

    def _source(self, kind: str, name: str, *parts: str) -> str:
        standing = re.search(rf"( x[0-9]+)?( {self._word(Text('sources.off'))})?$", name)
        assert standing is not None
        entry = f"{self._word(Text(f'sources.{kind}'))} {in_quotes(name[: standing.start()])}{standing[0]}"
        return f"{entry} = {', '.join(filter(None, parts))}" if any(parts) else entry

    def _notes(self) -> Iterator[str]:
        return map(self._note, self._not_yet_shown(self._parts.get("notes", ())))

    def _note(self, line: str) -> str:
        return f"{self._word(Text('sheet.text.note'))} {in_quotes(line)}"

    def _figures(self) -> list[str]:
        """Return the copy's figures, with derived ones after those they depend on, and health last."""
        who = self._reading.character
        derived = [*map(self._word, (*self._sheets.derived(who), *self._sheets.in_play(who)))]
        labels = {*map(_label, _cells(derived))}
        cells = self._not_yet_shown(_cells([*self._parts.get("other", ()), *self._parts["health"]]))
        return sorted(cells, key=lambda cell: (bool(_BAR.match(cell)), _label(cell) in labels))

    def _add_entry_for(self, cell: str) -> None:
        if cell in self._shown(self._reading.character, notes=False):
            return
        tries = (self._entry_that_shows(cell, each) for each in self._ways_to_write(cell))
        entry = next(filter(None, tries), "")
        if entry:
            self._entries.append(entry)
        elif len(self._read(cell).open_lines) > len(self._reading.open_lines):
            # The draft will ask about this cell.
            self._entries.append(cell)
        else:
            self._entries.append(self._note(cell))
        self._reading = self._read()

    def _entry_that_shows(self, cell: str, entry: str, *, may_correct: bool = True) -> str:
        """Return `entry` if it makes the sheet show `cell`, or else an empty string.

        The entry's figure is corrected for whatever else adds to it.
        """
        reading = self._read(entry)
        if _unplaced(reading) != _unplaced(self._reading):
            return ""
        shown = self._shown(reading.character, notes=False)
        if cell in shown:
            return entry
        alike = [each for each in shown if _without_figures(each) == _without_figures(cell)]
        if may_correct and alike:
            for wanted, got in zip(_FIGURE.findall(cell), _FIGURE.findall(alike[0]), strict=True):
                if wanted != got:
                    corrected = re.sub(rf"\b{wanted}\b", str(2 * int(wanted) - int(got)), entry, count=1)
                    return self._entry_that_shows(cell, corrected, may_correct=False)
        return ""

    def _ways_to_write(self, cell: str) -> Iterator[str]:
        if _BAR.match(cell):
            yield from self._ways_to_write_health(cell)
            return
        yield cell
        yield _BRACKETS.sub("", cell)
        if figures := _FIGURE.findall(cell):
            yield f"{_label(cell)} {figures[-1]}"
            name, _, amount = cell.rpartition(" ")
            yield f"{self._word(Text('sheet.text.counter'))} {in_quotes(name)} {amount}"
        if effect := _EFFECT.fullmatch(cell):
            words: list[Phrase] = [Text("sheet.text.effect"), in_quotes(effect["name"])]
            if effect["rounds"]:
                words += [Text("sheet.effect.rounds"), effect["rounds"]]
            if effect["does"]:
                words += [Text("sheet.effect.does"), in_quotes(effect["does"])]
            yield " ".join(map(self._word, words))

    def _ways_to_write_health(self, gauge: str) -> Iterator[str]:
        track = "".join(_BRACKETS.findall(gauge))
        kinds = [each.strip() for each in _FIGURE.split(track) if each.strip()]
        try:
            named = [*map(self._ctx.game(self._who).health.kind, kinds)]
        except Refusal:
            return
        wounds = ", ".join(map(" ".join, zip(named, _FIGURE.findall(track), strict=False)))
        yield wounds
        if left := re.search("[0-9]+/[0-9]+", gauge):
            yield f"{self._word(self._sheets.rating_name(self._sheets.health_word))} {left[0]}\n{wounds}"


def _unplaced(reading: SheetReading[Any]) -> int:
    return len(reading.open_lines) + len(reading.notes) + (reading.refusal is not None)
