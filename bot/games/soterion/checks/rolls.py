"""Soterion's side of /soterion, /ask and /odds."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from bot.dice import roll, working
from bot.dice.chances import columns
from bot.engine import holds, permissions
from bot.engine.context import Context
from bot.engine.games.rolls import Odds, Rolling
from bot.engine.parameters.base import Choice
from bot.engine.replies.blocks import Line, Proposal, RollBlocks, SmallPrint
from bot.games.soterion.checks import contests, views
from bot.games.soterion.combat import attacks
from bot.games.soterion.combat.concentration import distractions
from bot.games.soterion.rules import contest
from bot.games.soterion.rules.attack import Defender, damage_kind
from bot.games.soterion.rules.book import family, named
from bot.games.soterion.rules.changes import Injure
from bot.games.soterion.rules.character import NOBODY, SoterionCharacter
from bot.games.soterion.rules.check import RolledCheck, roll_check, success_chance, total_chances
from bot.games.soterion.rules.declaration import Declaration
from bot.games.soterion.rules.target_number import build
from bot.games.soterion.syntax import Roll, SoterionNotation, complete_roll, declare
from bot.games.soterion.syntax.lexer import scan
from bot.notation.completion import Words
from bot.text import Figure, Refusal, Text


class SoterionRolling(Rolling[SoterionCharacter]):
    def notation(self, ctx: Context, who: SoterionCharacter) -> SoterionNotation:
        return SoterionNotation(who.own_skills)

    def knows(self, words: str) -> bool:
        return all(token.type != "UNKNOWN" for token in scan(words))

    def reads_sheet(self, check: Roll) -> bool:
        declared = declare(check)
        return bool(declared.skill or declared.attribute or declared.plus)

    def check_request(self, ctx: Context, check: Roll) -> None:
        if declare(check).opponent:
            contests.other_side(ctx, check, NOBODY)

    def roll(self, ctx: Context, check: Roll, who: SoterionCharacter) -> RollBlocks:
        declared = declare(check)
        built = build(declared, who, ctx.house_rules, usual=attacks.scene_difficulty(ctx))
        # An attribute check may be a reaction, so it needs no action and breaks no concentration.
        acts = bool(built.skill or declared.attack_words)
        if acts:
            holds.check_can_act(ctx, who)
        injuries: list[Injure] = []
        if declared.opponent:
            facts = yield from contests.roll_contest(ctx, check, who)
        else:
            rolled = roll_check(built, ctx.dice)
            facts = yield from _show_unopposed(ctx, declared, rolled, who)
            injuries = _injuries(declared, rolled, who, facts.get("amount", 0))
        yield Proposal(injuries, then=distractions(ctx, who) if acts or injuries else ())
        return facts

    def margin(self, facts: Mapping[str, Any]) -> int | None:
        return facts.get("margin") if "target" in facts else None

    def how_to_guess(self, check: Roll) -> Text:
        return Text("odds.guess-armor")

    def odds(
        self, ctx: Context, check: Roll, who: SoterionCharacter, target: SoterionCharacter | None
    ) -> Callable[[], list[Odds]]:
        declared = declare(check)
        if declared.opponent and not target:
            weighed = _contest_odds(ctx, check, who)
            return lambda: [weighed]
        if target:
            built = attacks.plan(ctx, declared, who, Defender(target))
        else:
            built = build(declared, who, ctx.house_rules, usual=attacks.scene_difficulty(ctx))
        notes = [*filter(None, [views.target_line(built, target)]), *views.notes(built)]
        if declared.damage or declared.resisted:
            notes.append(Text("soterion.odds.roll-alone"))
        chance = success_chance(built)
        odds = Odds(
            subject=Text("soterion.odds.on", roll=str(check), target=target) if target else str(check),
            chances=columns(total_chances(built)),
            unit="total",
            needed=None if built.target is None else built.target + built.must_exceed,
            chance=chance,
            outcomes={} if chance is None else {"success": chance, "failure": 1 - chance},
            working=notes,
        )
        return lambda: [odds]

    def suggest(
        self, ctx: Context, typed: str, who: SoterionCharacter, saved: Words, *, attacking: bool
    ) -> Iterable[Choice]:
        return map(Choice._make, complete_roll(typed, ctx.language, saved, who.skills))


def _show_unopposed(
    ctx: Context, declared: Declaration, rolled: RolledCheck, who: SoterionCharacter
) -> RollBlocks:
    """Show a check that has no opponent, and roll any damage that it resists or deals."""
    skill = rolled.check.skill
    facts = views.facts(rolled)
    yield views.headline(who, rolled, skill or declared.attribute)
    if beaten := views.highest_beaten(rolled):
        yield Line(Figure(who, beaten))
    if family(skill or "") == "Craft" and rolled.quality is not None:
        facts["quality"] = rolled.quality
        yield Line(views.quality(rolled.quality))
    if declared.resisted:
        effect = roll(declared.resisted, ctx.dice)
        points = max(0, effect.total)
        facts["amount"] = rolled.resisted(points)
        yield Line(views.resistance(points, facts["amount"]))
        if effect.throws:
            yield SmallPrint((working(effect), " = ", points))
    yield from views.shown_working(who, rolled)
    if rolled.succeeded and declared.damage:
        facts["damage"] = yield from attacks.roll_damage(ctx, declared, who)
    elif rolled.succeeded and not declared.resisted and declared.choices.get("harm"):
        yield Line(Text("soterion.check.harm", kind=named(declared.choices["harm"])))
    if _sinks(rolled):
        yield Line(Text("soterion.check.sinks"))
    return facts


def _sinks(rolled: RolledCheck) -> bool:
    return rolled.check.skill == "Swim" and rolled.succeeded is False


def _injuries(
    declared: Declaration, rolled: RolledCheck, who: SoterionCharacter, unresisted: int
) -> list[Injure]:
    """Return the harm that a check does to its roller: what they failed to resist, and sinking."""
    injuries = []
    if unresisted and who.pool is not None:
        injuries.append(Injure(who.key, unresisted, damage_kind(declared)))
    if _sinks(rolled) and who.health is not None:
        injuries.append(Injure(who.key, 1, "core"))
    return injuries


def _contest_odds(ctx: Context, check: Roll, who: SoterionCharacter) -> Odds:
    other = contests.other_side(ctx, check, who)
    if other.who.key and not permissions.controls(ctx, other.who):
        raise Refusal(Text("soterion.contest.odds-tell", other=other.who))
    own = contest.side(declare(check), who, ctx.house_rules)
    chance = contest.winning_chance(own, other.bonuses(ctx))
    subject = Text("soterion.odds.on", roll=str(check), target=other.who) if other.who.key else str(check)
    outcomes = {"success": chance, "failure": 1 - chance}
    return Odds(
        subject=subject,
        chances=columns(contest.totals(own)),
        unit="total",
        needed=None,
        chance=chance,
        outcomes=outcomes,
    )
