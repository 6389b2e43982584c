"""A sheet's traits and items: `trait Die Hard = health+2`, `item Bandage x3`, `item Vest off`."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace

from bot import limits
from bot.model.character import Character
from bot.model.sources import Grant, Source, Use, UseKind
from bot.notation.folding import name_key
from bot.notation.suggestions import suggestion
from bot.sheet_text.changes import Amount, SheetChange
from bot.sheet_text.cursor import SMALL_WORDS, Cursor, folded_in_place
from bot.sheet_text.grants import GrantWords, words_of
from bot.sheet_text.uses import check_use, split_use, use_entry, use_words
from bot.sheet_text.writing import QUOTED, in_quotes, out_of_quotes
from bot.text import Phrase, Refusal, Text, commas
from bot.text.markup import clip

if TYPE_CHECKING:
    from bot.sheet_text.reader import SheetReader

TRAIT_WORDS = "feat|bloodline|power|spell|专长|專長|血统|血統|法术|法術"
"""Other words for `trait`. They are also sheet words or prose, so each needs a space and grants."""

_ENTRY = re.compile(
    rf"(?:(?P<item>item|物品)|trait|特性|{TRAIT_WORDS}) *(?P<name>{QUOTED}|[^=]{{0,100}}?)"
    r"(?:(?: +|(?<![a-z]))[x*] ?(?P<count>[0-9]+))?"
    r"(?: +(?P<on>on)| +(?P<off>off)| *(?P<chinese_on>启用|啟用)| *(?P<chinese_off>停用))? *(?:=(?P<grants>.*))?",
    re.IGNORECASE,
)
_ATTRIBUTE_DAMAGE = Text("sources.attribute-damage-word")
_BRACKETS = re.compile(r"\([^()]*\)")
_PLAIN_NAME = re.compile(r"[^\W_]+(?:[ '-][^\W_]+){0,3}")
_HAS_A_LOOSE_FIGURE = re.compile(r"(?:^| )[0-9]+$|^[0-9]+ ")
_ENDS_IN_A_SIGNED_FIGURE = re.compile(r"(?P<stem>.+?) ?(?P<change>[-+][0-9]{1,4})")


class _SourceChange(SheetChange[Character], frozen=True, kw_only=True):
    in_a_text: bool = False
    """False for one that is made by itself, as an award is."""

    def made_on(self, who: Character) -> Character:
        changed = self.apply(who)
        return changed if self.in_a_text else changed.settled(who)


class SetSource(_SourceChange, frozen=True, tag="sheet.source"):
    """Adds a trait or an item. If they hold it already, whatever is None stays as it was."""

    kind: Literal["trait", "item"]
    name: str
    grants: tuple[Grant, ...] | None = None
    count: int | None = None
    off: bool | None = None
    use: Use | None = None
    """It is restated with the grants, so that grants with no use take the old one away."""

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
        return (
            (title, " = ", use_words(self.attack)) if self.attack else Text("sheet.read.dropped", name=title)
        )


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
    """After the word, as in `attribute-damage STA 3`."""
    named = [each.name for each in cursor.phrase(reader.vocabulary) if each.terminal == "ATTRIBUTE"]
    if not named:
        example = _ATTRIBUTE_DAMAGE, " ", next(iter(reader.original.scopes.values())), " 2"
        raise Refusal(Text("sources.needs-attribute", example=example))
    amount = reader.amount(named[0], cursor, lambda who: who.attribute_damage.get(named[0], 0))
    reader.write(SetAttributeDamage(reader.original.key, named[0], amount))


def _not_held(who: Character, name: str) -> Refusal:
    held = [each.name for each in who.named_sources]
    return Refusal(Text("sources.not-held", name=name), suggestion(name, held))


def read_source(reader: "SheetReader[Any]", typed: str) -> None:
    reader.write(replace(source_change(reader.so_far, typed), in_a_text=True))


def source_change(who: Character, typed: str) -> SetSource | DropSource:
    """What an entry that begins with `trait` or `item` does to them."""
    typed = typed.strip()
    folded = folded_in_place(typed)
    if not (found := _ENTRY.fullmatch(folded)):
        raise Refusal(Text("sources.write-like", example=words_of(who).example))
    name = typed[slice(*found.span("name"))]
    name = " ".join((out_of_quotes(name) if re.fullmatch(QUOTED, found["name"]) else name).split())
    if not name_key(name) or len(name) > limits.NAME_LENGTH:
        raise Refusal(Text("sources.bad-name", name=clip(name, 40), most=limits.NAME_LENGTH))
    if len(found["count"] or "") > len(str(limits.HIGHEST_FIGURE)):
        raise Refusal(Text("sources.many-of-one", name=name, most=limits.HIGHEST_FIGURE))
    is_bare = found["count"] is None and found["grants"] is None
    if found["item"] and is_bare and _HAS_A_LOOSE_FIGURE.search(found["name"]):
        raise Refusal(Text("sources.count-or-name", name=name))
    if is_bare:
        _refuse_a_changed_count(who, found["name"])
    grants, use = None, None
    if found["grants"] is not None:
        if SMALL_WORDS["none"].find(found["grants"]) and '"' not in found["grants"]:
            return DropSource(who.key, name)
        try:
            grants, use = _grants_and_use(who, name, typed[slice(*found.span("grants"))])
        except Refusal as refusal:
            raise Refusal(Text("sources.bad-entry", entry=clip(typed, 80)), *refusal.sentences) from None
    is_off, is_on = found["off"] or found["chinese_off"], found["on"] or found["chinese_on"]
    return SetSource(
        who.key,
        "item" if found["item"] else "trait",
        name,
        grants,
        int(found["count"]) if found["count"] else None,
        bool(is_off) if is_off or is_on else None,
        use,
    )


def _refuse_a_changed_count(who: Character, name: str) -> None:
    """`item Potion+1` may be one more potion, or a better one."""
    signed = _ENDS_IN_A_SIGNED_FIGURE.fullmatch(name)
    held = who.source(signed["stem"]) if signed and not who.source(name) else None
    if signed and held and held.is_used_up:
        count = max(0, held.count + int(signed["change"]))
        example = Text(f"sources.{held.kind}"), " ", held.name, f" x{count}"
        raise Refusal(Text("sources.new-count-or-name", example=example))


def _as_a_use(who: Character, name: str, typed: str) -> Text | None:
    """Advice for `heal 4`, which lacks its first word."""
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
            advice = _as_a_use(who, name, typed)
            raise (Refusal(refusal.sentences[0], advice) if advice else refusal) from None
    try:
        check_use(who, name, use)
    except Refusal as refusal:
        raise Refusal(*refusal.sentences, Text("use.comes-last") if "," in use.words else None) from None
    return words_of(who).read(granted) if granted.strip() else (), use


def standing(source: Source) -> Phrase:
    """Its count and whether it is off, where those aren't the usual."""
    # With nothing else beside it, `off` would only switch off one that is held.
    needs_count = source.is_used_up or (source.off and not (source.grants or source.use))
    return f" x{source.count}" if needs_count else "", (" ", Text("sources.off")) if source.off else ""


def source_entries(who: Character) -> list[Phrase]:
    """For an export."""
    held = [held_entry(who, each) for each in who.named_sources]
    return [*held, *(attribute_damage_entry(who, name) for name in who.attribute_damage)]


def held_entry(who: Character, source: Source) -> Phrase:
    return _weapon_line(source) or source_entry(source, words_of(who))


def _weapon_line(source: Source) -> Phrase | None:
    """The short way to write a weapon that is nothing more, if its words allow it."""
    name = source.name
    if source.use is None or source != Source("item", name, use=Use(UseKind.ATTACK, source.attack)):
        return None
    if re.search("[=:,;|]", name) or folded_in_place(name) != name or "," in _BRACKETS.sub("", source.attack):
        return None
    # `weapon group` begins the name of a skill.
    is_plain = name.replace(" ", "").isalpha() and not name.casefold().startswith("group")
    return Text("sheet.text.weapon", name=name if is_plain else in_quotes(name)), " = ", source.attack


def source_entry(source: Source, words: GrantWords) -> Phrase:
    """As it would be typed."""
    found = _ENTRY.fullmatch(f"item {source.name}")
    is_plain = _PLAIN_NAME.fullmatch(source.name) and found and found["name"] == source.name
    is_folded = folded_in_place(source.name) == source.name
    is_bare = not (source.grants or source.use or source.is_used_up)
    has_a_count = _HAS_A_LOOSE_FIGURE.search(source.name) or (
        is_bare and _ENDS_IN_A_SIGNED_FIGURE.fullmatch(source.name)
    )
    name = source.name if is_plain and is_folded and not has_a_count else in_quotes(source.name)
    parts = [words.written(source.grants)] if source.grants else []
    parts += [use_entry(source.use)] if source.use else []
    grants = (" = ", commas(parts)) if parts else ""
    return Text(f"sources.{source.kind}"), " ", name, standing(source), grants
