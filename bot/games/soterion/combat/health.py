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
from bot.games.soterion.combat.concentration import distractions
from bot.games.soterion.rules.book import BOOK, named
from bot.games.soterion.rules.changes import GoWithoutAir, Injure, Mend
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.syntax.vocabulary import names
from bot.model.character import State
from bot.notation.lexicon import Lexicon, translations
from bot.store.buttons import Call
from bot.text import Figure, Phrase, Refusal, Text, choices, clauses, series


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
        """Read a kind of damage. Lethal is the ordinary kind, and is returned as an empty string."""
        kind = _kinds().find(typed)
        if kind is None:
            others = choices(named(each) for each in BOOK.damage_kinds if each != "lethal")
            raise Refusal(Text("soterion.health.no-such-kind", typed=typed, kinds=others))
        return "" if kind == "lethal" else kind

    def attribute(self, typed: str) -> str | None:
        """Return the attribute that the words name, other than Health, whose damage is core damage."""
        name = names("ATTRIBUTE").find(typed)
        return None if name == "Health" else name

    def figures(self, who: SoterionCharacter) -> Phrase:
        parts = []
        if who.hp is not None and who.most_hp is not None:
            hp = Text("soterion.health.hp", left=who.hp, full=who.most_hp)
            if who.nonlethal:
                hp = Text("soterion.health.nonlethal", hp=hp, points=who.nonlethal)
            parts.append(hp)
        if who.health is not None and (who.core or not parts):
            parts.append(Text("soterion.health.core", left=who.health, full=who.full_score("Health")))
        return clauses(parts) or Text("soterion.health.unknown")

    def is_known(self, who: SoterionCharacter) -> bool:
        return who.pool is not None

    def harm(self, ctx: Context, who: SoterionCharacter, amounts: Amounts) -> list[Injure | Call]:
        injuries = [Injure(who.key, points, kind) for kind, points in amounts.items()]
        return [*injuries, *distractions(ctx, who)]

    def heal(self, who: SoterionCharacter, amounts: Amounts) -> Mend:
        return Mend(who.key, dict(amounts))

    def after_save(self, amounts: Amounts, save: Mapping[str, Any]) -> Amounts:
        """Return the damage left after a save: half on a success, and otherwise all."""
        if save["outcome"] is None:
            raise Refusal(Text("health.save-needs-target"))
        if save["outcome"] == "success":
            return {kind: points // 2 for kind, points in amounts.items()}
        return amounts


HEALTH = SoterionHealth()


@report.register
def _report_healing(change: Mend, ctx: Context, before: SoterionCharacter, who: SoterionCharacter) -> Blocks:
    yield Line(HEALTH.news(who, _recovery(before, who)))
    if who.bodily_state is not State.UP and who.health is not None:
        needed = Text("soterion.health.stays-down", who=who, health=who.health, count=1 - who.health)
        veiled = None if who.is_npc else Text("soterion.health.needs-health", who=who)
        yield Line(Figure(who, needed, veiled))
    elif who.bodily_state is State.UP and who.state is not State.UP:
        yield Line(Text("soterion.health.still-out", who=who))


@report.register
def _report_injury(change: Injure, ctx: Context, before: SoterionCharacter, who: SoterionCharacter) -> Blocks:
    event: Phrase
    match change.cause:
        case "blow":
            wound = Text(f"soterion.damage.{change.kind or 'lethal'}", count=change.points)
            event = Text("soterion.health.takes", who=who, wounds=wound)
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
def _report_held_breath(
    change: GoWithoutAir, ctx: Context, before: SoterionCharacter, who: SoterionCharacter
) -> Blocks:
    injury = change.injury(before)
    if injury.points:
        yield from _report_injury(injury, ctx, before, who)


def drown(ctx: Context) -> Blocks:
    for who, rounds in without_air(ctx):
        assert isinstance(who, SoterionCharacter)
        breath = who.breath_rounds
        if breath is None:
            if rounds == 1:
                yield Line(Text("soterion.health.breath-unknown", who=who))
        elif rounds > breath:
            yield Injure(who.key, 1, "core", "drowning")


def _recovery(before: SoterionCharacter, after: SoterionCharacter) -> Phrase:
    regained = {
        "soterion.health.hp-gained": (after.hp or 0) - (before.hp or 0),
        "soterion.health.core-gained": (after.health or 0) - (before.health or 0),
    }
    gains = [Text(key, count=points) for key, points in regained.items() if points]
    if gains:
        return Text("soterion.health.regains", who=after, gains=series(gains))
    return Text("soterion.health.regains-nothing", who=after)
