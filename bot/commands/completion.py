"""Autocomplete. Picking a choice replaces the whole field, so each one holds all that was typed before it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from bot.commands import macros, names
from bot.commands.context import Context
from bot.errors import Refusal
from bot.markup import length
from bot.notation.text import fold, name_key
from bot.replies import reference
from bot.rules.character import Character
from bot.rules.d10 import data as d10
from bot.rules.effects import Known
from bot.rules.house import Game
from bot.rules.soterion import data as soterion
from bot.rules.soterion.character import SoterionCharacter

MOST_CHOICES = 25
LONGEST_CHOICE = 100

# Brackets that no keyboard has, so that they can only be the bot's.
_SHOWN_HINT = re.compile(r" ?⟨[^⟨⟩]*⟩(\w?)")
_NO_BRACKETS = str.maketrans("⟨⟩", "<>")


class Choice(NamedTuple):
    value: str
    hint: str = ""

    @property
    def label(self) -> str:
        """What Discord shows, and sends in place of the value if the user types on."""
        room = LONGEST_CHOICE - length(f"{self.value} ⟨⟩")
        hint = self.hint.translate(_NO_BRACKETS)[:LONGEST_CHOICE]
        while hint and length(hint) > room:
            hint = hint[:-2] + "…" if len(hint) > 2 else ""
        return f"{self.value} ⟨{hint}⟩" if hint else self.value


def without_hints(field: str) -> str:
    """A field's text, with each label that was picked turned back into its value."""
    return _SHOWN_HINT.sub(lambda hint: hint[1] and f" {hint[1]}", field)


Completer = Callable[[Context, str], Iterable[Choice]]


def best(offered: Iterable[Choice]) -> list[Choice]:
    distinct: dict[str, Choice] = {}
    for choice in offered:
        if 0 < length(choice.value) <= LONGEST_CHOICE and (
            choice.value not in distinct or not distinct[choice.value].hint
        ):
            distinct[choice.value] = choice
            if len(distinct) == MOST_CHOICES:
                break
    return list(distinct.values())


def _matching(typed: str, options: Iterable[str]) -> Iterator[Choice]:
    wanted = name_key(typed)
    found = [option for option in options if wanted in name_key(option)]
    return map(Choice, sorted(found, key=lambda option: not name_key(option).startswith(wanted)))


def own_characters(ctx: Context, typed: str) -> Iterator[Choice]:
    return _matching(typed, names.labelled(names.own(ctx)))


def characters(ctx: Context, typed: str) -> Iterator[Choice]:
    return _matching(typed, names.labelled(names.controlled(ctx)))


def targets(ctx: Context, typed: str) -> Iterator[Choice]:
    return _matching(typed, names.labelled(sorted(names.present(ctx), key=lambda who: who.state != "up")))


def character_lists(ctx: Context, typed: str) -> Iterator[Choice]:
    *done, last = fold(typed).split(",")
    groups = [turn.name for turn in fight.order if turn.group] if ctx.is_gm and (fight := ctx.fight) else []
    options = [*[names.PARTY] * ctx.is_gm, *groups, *names.labelled(names.controlled(ctx))]
    return (Choice(", ".join([*map(str.strip, done), choice.value])) for choice in _matching(last, options))


def named_character(ctx: Context, game: Game | None = None) -> Character | None:
    with suppress(Refusal):
        return names.actor(ctx, ctx.request.options.get("who"), game)
    return None


def effects_to_add(ctx: Context, typed: str) -> Iterator[Choice]:
    usual = (
        Known.FLAT_FOOTED,
        Known.PRONE,
        Known.SURPRISED,
        Known.UNDERWATER,
        Known.CLIMBING,
        Known.UNCONSCIOUS,
    )
    return chain([Choice(typed)], _matching(typed, map(str, usual)))


def effects_borne(ctx: Context, typed: str) -> Iterator[Choice]:
    named = named_character(ctx) if ctx.request.options.get("who") else None
    return _matching(
        typed,
        (effect.name for who in ([named] if named else names.controlled(ctx)) for effect in who.effects),
    )


def turn_edges(ctx: Context, typed: str) -> Iterator[Choice]:
    order = (
        [turn.name for turn in fight.order if ctx.is_gm or not turn.hidden] if (fight := ctx.fight) else []
    )
    return _matching(typed, (f"{edge} of {name}" for name in order for edge in ("start", "end")))


def macro_names(ctx: Context, typed: str) -> Iterator[Choice]:
    return (Choice(m.name, m.text) for m in macros.saved(ctx) if name_key(typed) in name_key(m.name))


def topics(ctx: Context, typed: str) -> Iterator[Choice]:
    return _matching(typed, reference.SUBJECTS.spellings if typed else [*reference.TOPICS, *d10.TASKS])


def soterion_skills(ctx: Context, typed: str) -> Iterator[Choice]:
    who = named_character(ctx, "soterion")
    return _matching(typed, [*(who.skills if isinstance(who, SoterionCharacter) else ()), *soterion.SKILLS])
