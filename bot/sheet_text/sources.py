"""A sheet's traits and items: `trait Die Hard = health+2`, `item Bandage x3`, `item Vest off`."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace

from bot import limits
from bot.model.character import Character
from bot.model.sources import Grant, Source, Use, UseKind
from bot.notation.normalize import name_key
from bot.notation.suggestions import suggestion
from bot.sheet_text.amounts import take_amount
from bot.sheet_text.changes import Amount, SheetChange
from bot.sheet_text.cursor import SMALL_WORDS, Cursor, folded_in_place
from bot.sheet_text.grants import GrantWords, words_of
from bot.sheet_text.spelling import QUOTED, TRAIT_WORDS, in_quotes, out_of_quotes
from bot.sheet_text.uses import check_use, split_use, use_entry, use_words
from bot.text import Phrase, Refusal, Text, commas
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

_ENTRY = re.compile(
    rf"(?:(?P<item>item|物品)|trait|特性|{TRAIT_WORDS}) *"
    rf"(?P<name>{QUOTED}|[^=]{{0,100}}?)"
    r"(?:(?: +|(?<![a-z]))[x*] ?(?P<count>[0-9]+))?"  # x3
    r"(?: +(?P<on>on)| +(?P<off>off)| *(?P<chinese_on>启用|啟用)| *(?P<chinese_off>停用))?"
    r" *(?:[=:](?P<grants>.*))?",
    re.IGNORECASE,
)
_ATTRIBUTE_DAMAGE = Text("sources.attribute-damage-word")
_BRACKETS = re.compile(r"\([^()]*\)")
_PLAIN_NAME = re.compile(r"[^\W_]+(?:[ '-][^\W_]+){0,3}")
_HAS_A_LOOSE_FIGURE = re.compile(r"(?:^| )[0-9]+$|^[0-9]+ ")
_ENDS_IN_A_SIGNED_FIGURE = re.compile(r"(?P<stem>.+?) ?(?P<change>[-+][0-9]{1,4})")


class _SourceChange(SheetChange[Character], frozen=True, kw_only=True):
    in_a_text: bool = False
    """Whether the change is one entry of a text, whose reader fits the sheet to its new maximums at the end."""

    def made_on(self, who: Character) -> Character:
        changed = self.apply(who)
        return changed if self.in_a_text else changed.refitted(who)


class SetSource(_SourceChange, frozen=True, tag="sheet.source"):
    """Adds a trait or an item. If the character holds it already, any field that is None stays as it was."""

    kind: Literal["trait", "item"]
    name: str
    grants: tuple[Grant, ...] | None = None
    count: int | None = None
    off: bool | None = None
    use: Use | None = None
    """The use, which counts only with `grants`. Grants with no use take the old one away."""

    @property
    def subject(self) -> str:
        return f"source {name_key(self.name)}"

    @property
    def amends(self) -> bool:
        return self.grants is None

    def apply(self, who: Character) -> Character:
        old = who.source(self.name)
        if old and old.kind != self.kind:
            raise Refusal(Text(f"sources.already-{old.kind}", name=old.name))
        if old is None and self.off is not None and self.grants is None and self.count is None:
            raise _not_held(who, self.name)
        given = {"grants": self.grants, "count": self.count, "off": self.off}
        changed = {field: value for field, value in given.items() if value is not None}
        source = replace(old or Source(self.kind, self.name), **changed)
        if self.count is not None:
            source = replace(source, counted=True)
        if self.grants is not None:
            source = replace(source, use=self.use)
        return _within_limits(who, source)

    def entry(self, who: Character, was: str) -> Phrase:
        source = who.source(self.name)
        assert source is not None
        return source_entry(source, words_of(who))


class SetWeapon(SheetChange[Character], frozen=True, tag="sheet.weapon"):
    """A `weapon` line. It gives an attack to the trait or item of that name, or else to a new item."""

    name: str
    attack: Use | None
    """None removes the weapon."""

    @property
    def subject(self) -> str:
        return f"weapon {self.name}"

    def apply(self, who: Character) -> Character:
        old = who.source(self.name)
        if self.attack is None:
            return who.without_source(self.name) if old and old.attack else who
        if old and old.use and not old.attack:
            raise Refusal(Text(f"sources.already-{old.kind}", name=old.name))
        return _within_limits(who, replace(old or Source("item", self.name), name=self.name, use=self.attack))

    def entry(self, who: Character, was: str) -> Phrase:
        title = Text("sheet.text.weapon", name=self.name)
        if self.attack is None:
            return Text("sheet.read.dropped", name=title)
        return title, " = ", use_words(self.attack)


def _within_limits(who: Character, source: Source) -> Character:
    changed = who.with_source(source)
    if len(changed.sources) > max(len(who.sources), limits.SOURCES):
        raise Refusal(Text("sources.too-many", most=limits.SOURCES))
    if source.attack and sum(bool(each.attack) for each in changed.sources) > limits.WEAPONS:
        raise Refusal(Text("sheet.read.many-weapons", most=limits.WEAPONS, name=source.name))
    return changed


class DropSource(_SourceChange, frozen=True, tag="sheet.drop-source"):
    name: str

    @property
    def subject(self) -> str:
        return f"source {name_key(self.name)}"

    def apply(self, who: Character) -> Character:
        if who.source(self.name) is None:
            raise _not_held(who, self.name)
        return who.without_source(self.name)

    def entry(self, who: Character, was: str) -> Phrase:
        return Text("sheet.read.dropped", name=self.name)


class SetAttributeDamage(SheetChange[Character], frozen=True, tag="sheet.attribute-damage"):
    attribute: str
    amount: Amount

    @property
    def subject(self) -> str:
        return f"attribute-damage {self.attribute}"

    def apply(self, who: Character) -> Character:
        points = self.amount.onto(who.attribute_damage.get(self.attribute, 0), _ATTRIBUTE_DAMAGE)
        return who.with_attribute_damage(self.attribute, points)

    def entry(self, who: Character, was: str) -> Phrase:
        return attribute_damage_entry(who, self.attribute)


def attribute_damage_entry(who: Character, attribute: str) -> Phrase:
    return _ATTRIBUTE_DAMAGE, " ", who.scopes[attribute], " ", who.attribute_damage.get(attribute, 0)


def read_attribute_damage(reader: "SheetReader[Any]", cursor: Cursor) -> None:
    """Read what follows the first word of `attribute-damage STA 3`."""
    named = [each.name for each in cursor.take_phrase(reader.vocabulary) if each.terminal == "ATTRIBUTE"]
    if not named:
        example = _ATTRIBUTE_DAMAGE, " ", next(iter(reader.original.scopes.values())), " 2"
        raise Refusal(Text("sources.needs-attribute", example=example))
    amount = take_amount(reader, named[0], cursor, lambda who: who.attribute_damage.get(named[0], 0))
    reader.write(SetAttributeDamage(reader.original.key, named[0], amount))


def _not_held(who: Character, name: str) -> Refusal:
    held = [each.name for each in who.named_sources]
    return Refusal(Text("sources.not-held", name=name), suggestion(name, held))


def read_source(reader: "SheetReader[Any]", typed: str) -> None:
    reader.write(replace(source_change(reader.so_far, typed), in_a_text=True))


def source_change(who: Character, typed: str) -> SetSource | DropSource:
    """Return the change that an entry beginning with `trait` or `item` makes to a character."""
    typed = typed.strip()
    found = _ENTRY.fullmatch(folded_in_place(typed))
    if found is None:
        raise Refusal(Text("sources.write-like", example=words_of(who).example))
    name = _source_name(typed, found)
    count = _count(found, name)
    grants, use = None, None
    if found["grants"] is not None:
        if SMALL_WORDS["none"].find(found["grants"]) and '"' not in found["grants"]:
            return DropSource(who.key, name)
        try:
            grants, use = _grants_and_use(who, name, typed[slice(*found.span("grants"))])
        except Refusal as refusal:
            raise Refusal(Text("sources.bad-entry", entry=clip(typed, 80)), *refusal.sentences) from None
    elif count is None:
        if found["item"] and _HAS_A_LOOSE_FIGURE.search(found["name"]):
            raise Refusal(Text("sources.count-or-name", name=name))
        _refuse_a_changed_count(who, found["name"])
    kind: Literal["trait", "item"] = "item" if found["item"] else "trait"
    return SetSource(who.key, kind, name, grants, count, _is_off(found), use)


def _source_name(typed: str, found: re.Match[str]) -> str:
    name = typed[slice(*found.span("name"))]
    if re.fullmatch(QUOTED, found["name"]):
        name = out_of_quotes(name)
    return checked_name(" ".join(name.split()))


def checked_name(name: str) -> str:
    """Return the name of a trait or an item, or refuse one that is blank or too long."""
    if not name_key(name) or len(name) > limits.NAME_LENGTH:
        raise Refusal(Text("sources.bad-name", name=clip(name, 40), most=limits.NAME_LENGTH))
    return name


def _count(found: re.Match[str], name: str) -> int | None:
    if found["count"] is None:
        return None
    if len(found["count"]) > len(str(limits.HIGHEST_FIGURE)):
        raise Refusal(Text("sources.many-of-one", name=name, most=limits.HIGHEST_FIGURE))
    return int(found["count"])


def _is_off(found: re.Match[str]) -> bool | None:
    """Return None if the entry says neither `on` nor `off`."""
    if found["off"] or found["chinese_off"]:
        return True
    if found["on"] or found["chinese_on"]:
        return False
    return None


def _refuse_a_changed_count(who: Character, name: str) -> None:
    """Refuse `item Potion+1`, which may be one more potion or a better one."""
    signed = _ENDS_IN_A_SIGNED_FIGURE.fullmatch(name)
    if signed is None or who.source(name):
        return
    held = who.source(signed["stem"])
    if held and held.is_consumable:
        count = max(0, held.count + int(signed["change"]))
        example = Text(f"sources.{held.kind}"), " ", held.name, f" x{count}"
        raise Refusal(Text("sources.new-count-or-name", example=example))


def _as_a_use(who: Character, name: str, typed: str) -> Text | None:
    """Return advice for a text such as `heal 4`, which lacks its `use`."""
    with suppress(Refusal):
        _, use = split_use(f"use {typed}")
        if use:
            check_use(who, name, use)
            return Text("use.write-as-a-use", example=use_entry(use))
    return None


def _grants_and_use(who: Character, name: str, typed: str) -> tuple[tuple[Grant, ...], Use | None]:
    granted, use = split_use(typed)
    if use is None:
        try:
            return words_of(who).read(granted), None
        except Refusal as refusal:
            if advice := _as_a_use(who, name, typed):
                raise Refusal(refusal.sentences[0], advice) from None
            raise
    try:
        check_use(who, name, use)
    except Refusal as refusal:
        advice = Text("use.comes-last") if "," in use.words else None
        raise Refusal(*refusal.sentences, advice) from None
    if not granted.strip():
        return (), use
    return words_of(who).read(granted), use


def count_and_switch(source: Source) -> Phrase:
    """Write a source's count and whether it is off, where those aren't the usual."""
    # With nothing else beside it, `off` would only switch off one that is held.
    needs_count = source.is_consumable or (source.off and not (source.grants or source.use))
    count = f" x{source.count}" if needs_count else ""
    off = (" ", Text("sources.off")) if source.off else ""
    return count, off


def source_entries(who: Character) -> list[Phrase]:
    """Write every source and all Attribute damage, for an export."""
    held = [held_entry(who, each) for each in who.named_sources]
    return [*held, *(attribute_damage_entry(who, name) for name in who.attribute_damage)]


def held_entry(who: Character, source: Source) -> Phrase:
    return _weapon_line(source) or source_entry(source, words_of(who))


def _weapon_line(source: Source) -> Phrase | None:
    """Write a source as a `weapon` line, if it is only a weapon and its words would read back."""
    name = source.name
    if source.use is None or source != Source("item", name, use=Use(UseKind.ATTACK, source.attack)):
        return None
    if re.search("[=:,;|]", name) or folded_in_place(name) != name or "," in _BRACKETS.sub("", source.attack):
        return None
    # `weapon group` begins the name of a skill.
    is_plain = name.replace(" ", "").isalpha() and not name.casefold().startswith("group")
    return Text("sheet.text.weapon", name=name if is_plain else in_quotes(name)), " = ", source.attack


def source_entry(source: Source, words: GrantWords) -> Phrase:
    """Write a source as it would be typed."""
    name = in_quotes(source.name) if _needs_quotes(source) else source.name
    parts = []
    if source.grants:
        parts.append(words.written(source.grants))
    if source.use:
        parts.append(use_entry(source.use))
    definition = (" = ", commas(parts)) if parts else ""
    return Text(f"sources.{source.kind}"), " ", name, count_and_switch(source), definition


def _needs_quotes(source: Source) -> bool:
    """Whether a source's name would be misread without quotes."""
    name = source.name
    if not _PLAIN_NAME.fullmatch(name) or folded_in_place(name) != name or _HAS_A_LOOSE_FIGURE.search(name):
        return True
    is_bare = not (source.grants or source.use or source.is_consumable)
    if is_bare and _ENDS_IN_A_SIGNED_FIGURE.fullmatch(name):
        return True
    read_back = _ENTRY.fullmatch(f"item {name}")
    return read_back is None or read_back["name"] != name
