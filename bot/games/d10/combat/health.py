"""Wounds and healing, and the rolls that a hit calls for."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.health import Amounts, Health
from bot.engine.replies.blocks import Blocks, Line
from bot.games.d10.checks.aftermath import fall_button, roll_button, typed_task
from bot.games.d10.rules.attack import Wound
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.wounds import KINDS, Wounds
from bot.games.d10.syntax.vocabulary import names
from bot.model.changes import CharacterChange
from bot.model.character import State
from bot.model.effects import Known
from bot.model.fight import Fight
from bot.text import Figure, Phrase, Refusal, Text, choices, clauses, joined, series

_SHORT_KINDS = {"agg": "aggravated"} | {kind[0]: kind for kind in KINDS}


class Mend(CharacterChange[D10Character], frozen=True, tag="d10.mend"):
    boxes: dict[str, int]

    def apply(self, who: D10Character, fight: Fight | None) -> D10Character:
        wounds = who.wounds
        # A bare number goes last, or it would use itself up on boxes that were named.
        for kind in (*KINDS, ""):
            wounds = wounds.healed(self.boxes.get(kind, 0), kind or None)
        return replace(who, wounds=wounds)


class D10Health(Health[D10Character]):
    def kind(self, typed: str) -> str:
        if typed in _SHORT_KINDS:
            return _SHORT_KINDS[typed]
        if (kind := names("FLAG").find(typed)) is None or kind not in KINDS:
            raise Refusal(Text("d10.health.no-such-kind", typed=typed, kinds=choices(map(named, KINDS))))
        return kind

    def figures(self, who: D10Character) -> Phrase:
        if who.boxes is None or who.intact is None:
            return Text("d10.health.unknown")
        boxes = Text("d10.health.boxes", intact=who.intact, boxes=who.boxes)
        if track := [Text(f"d10.health.track.{kind}", boxes=filled) for kind, filled in _by_kind(who.wounds)]:
            boxes = Text("d10.health.with-track", boxes=boxes, track=joined(track, " "))
        return clauses([boxes, Text("d10.health.bleeding")]) if who.bleeding else boxes

    def harm(self, ctx: Context, who: D10Character, amounts: Amounts) -> list[Wound]:
        """A bare number is lethal."""
        points = {kind: amounts.get(kind, 0) for kind in KINDS}
        points["lethal"] += amounts.get("", 0)
        wounds = Wounds(**points)
        return [Wound(who.key, wounds)] if wounds.total else []

    def heal(self, who: D10Character, amounts: Amounts) -> Mend:
        return Mend(who.key, dict(amounts))

    def after_save(self, amounts: Amounts, save: Mapping[str, Any]) -> Amounts:
        """Each success stops a point."""
        stops, left = save.get("successes", 0), {}
        for kind, points in amounts.items():
            left[kind], stops = max(0, points - stops), max(0, stops - points)
        return left


HEALTH = D10Health()


def _by_kind(wounds: Wounds) -> list[tuple[str, int]]:
    return [(kind, points) for kind, points in asdict(wounds).items() if points]


def damage_dealt(wounds: Wounds) -> Phrase:
    amounts = [Text("d10.health.damage", count=points, kind=named(kind)) for kind, points in _by_kind(wounds)]
    return series(amounts) if amounts else Text("d10.health.no-damage")


def _takes(who: D10Character, wounds: Wounds) -> Line:
    return Line(HEALTH.news(who, Text("d10.health.takes", who=who, damage=damage_dealt(wounds))))


@report.register
def _mended(mend: Mend, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    # The boxes that a full healing clears would tell how many there are.
    cleared = Text("d10.health.heals", who=who, count=before.wounds.total - who.wounds.total)
    yield Line(HEALTH.news(who, Figure(who, cleared, Text("d10.health.is-healed", who=who))))


@report.register
def _wounded(wound: Wound, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    if wound.wounds.total:
        yield _takes(who, wound.wounds)
        needs_no_roll = who.state is State.UP and (who.rating("spider-climb") or who.rating("climb-speed"))
        if (climbing := who.effect(Known.CLIMBING)) and not needs_no_roll:
            yield from _roll_or_fall(ctx, who, "climb", "hold-on", climbing.level)
    if wobbling := who.effect(Known.OFF_BALANCE):
        yield from _roll_or_fall(ctx, who, "balance", "stay-up", wobbling.level)


def _roll_or_fall(ctx: Context, who: D10Character, task: str, condition: str, dc: int) -> Blocks:
    """One command can wound several, so each button says whose it is."""
    feat = Text(f"d10.health.to.{condition}")
    if who.state is State.UP:
        yield Line(
            Text("d10.health.must-roll-at" if dc else "d10.health.must-roll", who=who, feat=feat, dc=dc)
        )
        label = Text(f"d10.health.button.{condition}", who=who)
        yield roll_button(label, who, typed_task(ctx, task, condition, dc=dc or None))
    else:
        yield Line(Text("d10.health.falls", who=who, feat=feat))
        yield replace(fall_button(who), label=Text("d10.health.button.fall", who=who))
