"""Damage, healing and drowning in play."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.combat import WoundNews
from bot.engine.games.health import Amounts, Health
from bot.engine.replies.blocks import Blocks, Line
from bot.features.fights import without_air
from bot.games.soterion.combat import vitals
from bot.games.soterion.combat.concentration import distractions
from bot.games.soterion.rules.book import BOOK, named
from bot.games.soterion.rules.changes import GoWithoutAir, Injure, Mend
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.syntax.vocabulary import names
from bot.model.character import State
from bot.notation.phrases import Lexicon, translations
from bot.store.buttons import Call
from bot.text import Figure, Phrase, Refusal, Text, choices


@cache
def _kinds() -> Lexicon[str]:
    return Lexicon(
        (spelling, kind)
        for kind, aliases in BOOK.damage_kinds.items()
        for spelling in (*translations(named(kind)), *aliases)
    )


class SoterionHealth(Health[SoterionCharacter]):
    every_kind = ("", "core")
    kinds: ClassVar = {kind: named(kind) for kind in BOOK.damage_kinds}

    def kind(self, typed: str) -> str:
        """Lethal damage is the ordinary kind."""
        if (kind := _kinds().find(typed)) is None:
            others = choices(named(each) for each in BOOK.damage_kinds if each != "lethal")
            raise Refusal(Text("soterion.health.no-such-kind", typed=typed, kinds=others))
        return "" if kind == "lethal" else kind

    def attribute(self, typed: str) -> str | None:
        """Damage to Health is core damage."""
        name = names("ATTRIBUTE").find(typed)
        return None if name == "Health" else name

    def figures(self, who: SoterionCharacter) -> Phrase:
        return vitals.health(who)

    def is_known(self, who: SoterionCharacter) -> bool:
        return who.pool is not None

    def harm(self, ctx: Context, who: SoterionCharacter, amounts: Amounts) -> list[Injure | Call]:
        injuries = [Injure(who.key, points, kind) for kind, points in amounts.items()]
        return [*injuries, *distractions(ctx, who)]

    def heal(self, who: SoterionCharacter, amounts: Amounts) -> Mend:
        return Mend(who.key, dict(amounts))

    def after_save(self, amounts: Amounts, save: Mapping[str, Any]) -> Amounts:
        """A success halves it."""
        if save["outcome"] is None:
            raise Refusal(Text("health.save-needs-target"))
        return (
            {kind: points // 2 for kind, points in amounts.items()}
            if save["outcome"] == "success"
            else amounts
        )


HEALTH = SoterionHealth()


@report.register
def _mended(change: Mend, ctx: Context, before: SoterionCharacter, who: SoterionCharacter) -> Blocks:
    yield Line(HEALTH.news(who, vitals.recovery(before, who)))
    if who.bodily_state is not State.UP and who.health is not None:
        needed = Text("soterion.health.stays-down", who=who, health=who.health, count=1 - who.health)
        veiled = None if who.is_npc else Text("soterion.health.needs-health", who=who)
        yield Line(Figure(who, needed, veiled))
    elif who.bodily_state is State.UP and who.state is not State.UP:
        yield Line(Text("soterion.health.still-out", who=who))


@report.register
def _injured(change: Injure, ctx: Context, before: SoterionCharacter, who: SoterionCharacter) -> Blocks:
    event: Phrase
    match change.cause:
        case "blow":
            event = vitals.wounding(who, change.points, change.kind)
        case "crush":
            event = Text("soterion.health.crushed", who=who, points=change.points)
        case "drowning":
            event = Text("soterion.health.drowns", who=who)
        case "held-breath":
            # The rounds less the loss would give away an NPC's Health.
            loss = Text("soterion.health.loses", who=who, count=change.points)
            event = Figure(who, loss, Text("soterion.health.out-of-air", who=who))
    yield WoundNews(HEALTH.news(who, event))


@report.register
def _went_without_air(
    change: GoWithoutAir, ctx: Context, before: SoterionCharacter, who: SoterionCharacter
) -> Blocks:
    injury = change.injury(before)
    if injury.points:
        yield from _injured(injury, ctx, before, who)


def drown(ctx: Context) -> Blocks:
    for who, rounds in without_air(ctx):
        assert isinstance(who, SoterionCharacter)
        if (breath := who.breath_rounds) is None:
            yield Line(Text("soterion.health.breath-unknown", who=who) if rounds == 1 else None)
        elif rounds > breath:
            yield Injure(who.key, 1, "core", "drowning")
