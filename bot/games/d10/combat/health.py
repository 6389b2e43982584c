"""Wounds and healing, and the rolls that a hit calls for."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.combat import WoundNews
from bot.engine.games.health import Amounts, Health
from bot.engine.replies.blocks import Blocks, Line, RollBlocks, SmallPrint
from bot.games.d10.checks.aftermath import fall_button, roll_button, typed_task
from bot.games.d10.checks.pools import check_for
from bot.games.d10.checks.throws import reserve_dice
from bot.games.d10.checks.unopposed import roll_check
from bot.games.d10.combat.turn_card import stay_up_buttons
from bot.games.d10.rules.book import named
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.combat import defense
from bot.games.d10.rules.combat.damage import Hit, reduced, reducers_of
from bot.games.d10.rules.combat.harm import Mend, Regenerate, Wound
from bot.games.d10.rules.damage_types import DAMAGE_WORDS
from bot.games.d10.rules.wounds import KINDS, Wounds
from bot.games.d10.scenes.gene_lock import offer_on_wound
from bot.games.d10.syntax import Contest, declare
from bot.games.d10.syntax.vocabulary import names
from bot.model.character import State
from bot.model.effects import Known
from bot.notation.lexicon import Lexicon, phrase_key, translations
from bot.text import Figure, Phrase, Refusal, Text, choices, clauses, commas, joined, series

_SHORT_KINDS = {"bashing": ("b",), "lethal": ("l",), "aggravated": ("a", "agg")}
_FILLERS = ("damage", "and", "点", "伤害")


@cache
def _words() -> Lexicon[str]:
    meant = (
        (spelling, name)
        for name, aliases in (_SHORT_KINDS | DAMAGE_WORDS | {"area": ()}).items()
        for spelling in (*translations(named(name)), *aliases)
    )
    return Lexicon([*meant, *((filler, "") for filler in _FILLERS)])


def _read_words(typed: str) -> Iterator[str]:
    """Yield the meaning of each phrase typed after an amount, taking the longest that fits each time."""
    lexicon = _words()
    words = phrase_key(typed)
    while words:
        for length in range(min(len(words), lexicon.longest), 0, -1):
            if meanings := lexicon.meanings(words[:length]):
                break
        else:
            raise Refusal(Text("d10.health.no-such-kind", typed=typed, kinds=choices(map(named, KINDS))))
        yield meanings[0]
        words = words[length:]


def _severity_and_types(kind: str) -> tuple[str, frozenset[str]]:
    """Split a kind such as `fire lethal` into its severity, which may be empty, and its damage types."""
    words = frozenset(kind.split())
    return next(iter(words.intersection(KINDS)), ""), words.difference(KINDS)


def _severity_rank(kind: str) -> int:
    severity, _ = _severity_and_types(kind)
    return KINDS.index(severity or "lethal")


class D10Health(Health[D10Character]):
    kinds: ClassVar = {kind: named(kind) for kind in KINDS}

    def kind(self, typed: str) -> str:
        words = set(_read_words(typed)) - {""}
        severities = [named(kind) for kind in KINDS if kind in words]
        if len(severities) > 1:
            raise Refusal(Text("notation.choose-one", names=choices(severities)))
        return " ".join(sorted(words))

    def attribute(self, typed: str) -> str | None:
        return names("ATTRIBUTE").find(typed)

    def figures(self, who: D10Character) -> Phrase:
        if who.boxes is None or who.intact is None:
            return Text("d10.health.unknown")
        boxes = Text("d10.health.boxes", intact=who.intact, boxes=who.boxes)
        track = [Text(f"d10.health.track.{kind}", boxes=filled) for kind, filled in _by_kind(who.wounds)]
        if track:
            wounds = joined(track, Text("d10.health.between-wounds"))
            boxes = Text("d10.health.with-track", boxes=boxes, track=wounds)
        parts = [boxes]
        if temporary := who.rating("temp-health"):
            parts.append(Text("d10.health.temporary", count=temporary))
        if who.bleeding:
            parts.append(Text("d10.health.bleeding"))
        if who.combat.stays_up and not who.intact:
            parts.append(Text("d10.health.on-willpower"))
        return clauses(parts)

    def in_brief(self, who: D10Character) -> Phrase:
        """Return just the boxes left, unless the character is out of boxes or down."""
        if who.intact and who.state is State.UP:
            return f"{who.intact}/{who.boxes}"
        return self.with_state(who)

    def is_known(self, who: D10Character) -> bool:
        return who.boxes is not None

    def harm(self, ctx: Context, who: D10Character, amounts: Amounts) -> list[Wound]:
        """Return the wound that typed damage deals, after the character's protections.

        A bare number is lethal. Amounts of the same types are one hit, and a hit with no type isn't reduced.
        """
        hits: dict[frozenset[str], dict[str, int]] = {}
        for kind, points in amounts.items():
            severity, words = _severity_and_types(kind)
            hit = hits.setdefault(words, dict.fromkeys(KINDS, 0))
            hit[severity or "lethal"] += points
        taken = Wounds()
        steps: dict[str, int] = {}
        for words, points_by_kind in hits.items():
            dealt = Wounds(**points_by_kind)
            if not words:
                taken += dealt
                continue
            left = reduced(dealt, Hit(words, is_area="area" in words), who)
            taken += left.wounds
            for name, points in left.steps.items():
                steps[name] = steps.get(name, 0) + points
        final = frozenset() in hits and bool(reducers_of(who))
        return [Wound(who.key, taken, steps=steps, final=final)] if taken.total or steps else []

    def heal(self, who: D10Character, amounts: Amounts) -> Mend:
        for kind in amounts:
            _, types = _severity_and_types(kind)
            if types:
                raise Refusal(Text("d10.health.heals-no-type", word=named(min(types))))
        return Mend(who.key, dict(amounts))

    def roll_save(self, ctx: Context, contest: Contest, who: D10Character, amounts: Amounts) -> RollBlocks:
        """Roll a save. Reflex against anything but a fall is against an area, so armor and cover add dice."""
        declared = declare(contest.check)
        words = {word for kind in amounts for word in kind.split()}
        if contest.opponent or declared.save != "reflex" or declared.dice is not None or "falling" in words:
            return (yield from super().roll_save(ctx, contest, who, amounts))
        shelter = defense.shelter(who, defense.Threat(ranged=True, mental="mental" in words))
        sheltered = check_for(ctx, declared, who, shelter.terms)
        reserve_dice(ctx, sheltered)
        result = yield from roll_check(ctx, declared, sheltered, who)
        return result | {"area": True}

    def after_save(self, amounts: Amounts, save: Mapping[str, Any]) -> Amounts:
        """Return the damage left after a save. Each success stops one point, the lightest first."""
        if save.get("immune"):
            return dict.fromkeys(amounts, 0)
        successes = save.get("successes", 0)
        left = {}
        for kind in sorted(amounts, key=_severity_rank):
            stopped = min(successes, amounts[kind])
            successes -= stopped
            _, types = _severity_and_types(kind)
            # Damage with no type is final, and marking it as an area's would let protections reduce it.
            kind_left = f"{kind} area" if types and save.get("area") else kind
            left[kind_left] = amounts[kind] - stopped
        return left


HEALTH = D10Health()


def _by_kind(wounds: Wounds) -> list[tuple[str, int]]:
    return [(kind, points) for kind, points in asdict(wounds).items() if points]


def damage_dealt(wounds: Wounds) -> Phrase:
    amounts = [Text("d10.health.damage", count=points, kind=named(kind)) for kind, points in _by_kind(wounds)]
    return series(amounts) if amounts else Text("d10.health.no-damage")


def reductions(who: D10Character, steps: Mapping[str, int]) -> Line:
    """List what changed a blow's damage. Those who can't read the sheet learn only that something did."""
    if not steps:
        return Line(None)
    listed = commas(Text(f"d10.damage.step.{name}", count=points) for name, points in steps.items())
    only_worsened = steps.keys() <= {"worse", "keyword"}
    veiled = Text("d10.damage.worsened" if only_worsened else "d10.damage.softened")
    return Line(Figure(who, Text("d10.damage.steps", steps=listed), veiled))


@report.register
def _report_healing(mend: Mend | Regenerate, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    # The boxes that a full healing clears would tell how many there are.
    cleared = Text("d10.health.heals", who=who, count=before.wounds.total - who.wounds.total)
    yield Line(HEALTH.news(who, Figure(who, cleared, Text("d10.health.is-healed", who=who))))


@report.register
def _report_wound(wound: Wound, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    if wound.wounds.total or wound.steps:
        yield WoundNews(
            HEALTH.news(who, Text("d10.health.takes", who=who, damage=damage_dealt(wound.wounds)))
        )
    yield reductions(who, wound.steps)
    if wound.final:
        yield SmallPrint(Figure(who, Text("d10.damage.final", who=who)))
    if spent := before.rating("temp-health") - who.rating("temp-health"):
        yield Line(Figure(who, Text("d10.damage.temporary", count=spent)))
    if before.state is State.UP:
        yield from stay_up_buttons(who)
    if not wound.is_friendly:
        yield from offer_on_wound(ctx, before, who)
    if wound.wounds.total:
        needs_no_roll = who.state is State.UP and (who.rating("spider-climb") or who.rating("climb-speed"))
        climbing = who.effect(Known.CLIMBING)
        if climbing and not needs_no_roll:
            yield from _roll_or_fall(ctx, who, "climb", "hold-on", climbing.level)
    if wobbling := who.effect(Known.OFF_BALANCE):
        yield from _roll_or_fall(ctx, who, "balance", "stay-up", wobbling.level)


def _roll_or_fall(ctx: Context, who: D10Character, task: str, condition: str, dc: int) -> Blocks:
    """Ask a wounded climber or balancer to roll, or let them fall. Buttons are named, as several may be hurt."""
    feat = Text(f"d10.health.to.{condition}")
    if who.state is State.UP:
        yield Line(
            Text("d10.health.must-roll-at" if dc else "d10.health.must-roll", who=who, feat=feat, dc=dc)
        )
        label = Text(f"d10.health.button.{condition}", who=who)
        button = roll_button(label, who, typed_task(ctx, task, condition, dc=dc or None))
        yield replace(button, unless_dead=who.key)
    else:
        yield Line(Text("d10.health.falls", who=who, feat=feat))
        yield replace(fall_button(who), label=Text("d10.health.button.fall", who=who))
