"""The other side of `vs` or `watched-by`: who opposes a roll, and with which checks."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from bot.dice.chances import mean
from bot.dice.terms import Terms
from bot.engine.context import Context
from bot.engine.selectors import names
from bot.games.d10.checks.pools import check_for, notation_for
from bot.games.d10.rules import contest, maneuvers, pool, tasks
from bot.games.d10.rules.book import Side
from bot.games.d10.rules.character import NOBODY, D10Character
from bot.games.d10.rules.check import Check, success_chances
from bot.games.d10.rules.conditions import hindrance
from bot.games.d10.rules.declaration import Declaration, for_task
from bot.games.d10.syntax import Contest, Opponent, declare
from bot.model.character import State
from bot.model.effects import Known
from bot.model.fight import Hold
from bot.text import Refusal, Text

_WATCHABLE = ("escape", "pickpocket")


@dataclass(frozen=True)
class Matchup:
    """Both sides of a contest, once the opponent has been looked up."""

    who: D10Character
    opponent: D10Character
    """NOBODY, when the other side is a typed pool."""
    typed: Contest
    """The roll as typed, with the opponent's name split from the opponent's check."""

    @property
    def other_side(self) -> Opponent:
        assert self.typed.opponent is not None
        return self.typed.opponent

    @cached_property
    def own(self) -> Declaration:
        return declare(self.typed.check)

    @property
    def theirs(self) -> Declaration | None:
        """The opponent's typed check, or None if the task decides what they roll."""
        return declare(self.other_side.check) if self.other_side.check else None

    @property
    def watched(self) -> bool:
        return self.other_side.watches

    @property
    def tends(self) -> bool:
        """Whether the other side is a patient, who rolls nothing."""
        return self.other_side.is_tended

    @property
    def task_chooses_their_roll(self) -> bool:
        task = contest.governing_task(self.own)
        return self.theirs is None and (self.watched or bool(task and task.opposed_by))

    @property
    def kept_result(self) -> int | None:
        """The score that stands in for the opponent's roll: passive Spot, a likeness or a concealment."""
        if self.own.meets_passive_spot:
            dc = self.opponent.passive_spot - self.own.figures.get("distractions", 0)
            return max(1, dc // 2 if "unwatched" in self.own.flags else dc)
        if self.own.task_name == "unmask" and self.theirs is None:
            return self.opponent.likeness
        return self.opponent.concealed if contest.is_search(self.own) and self.theirs is None else None

    @property
    def is_watched_escape(self) -> bool:
        return self.watched and self.own.task_name == "escape"

    @property
    def ties(self) -> Side | None:
        """The side that wins a tie.

        A watched escape has to be won outright. A passive Spot is a DC, which need only be met.
        """
        if self.own.meets_passive_spot:
            return "first"
        return "second" if self.is_watched_escape else contest.tie_goes_to(self.own, self.theirs)

    def hold_at_stake(self, ctx: Context) -> Hold | None:
        """Return the grapple that this escape would loosen, if the opponent is its holder."""
        if self.own.task_name != "escape" or self.watched or ctx.fight is None:
            return None
        hold = ctx.fight.hold_by(self.opponent.key)
        return hold if hold and hold.victim == self.who.key else None

    def works_on_binding(self, ctx: Context) -> bool:
        """Return whether this is an escape from bonds, whose binder rolled when tying the knots."""
        bound = self.own.task_name == "escape" and self.who.effect(Known.BOUND) is not None
        return bound and self.theirs is None and not self.watched and not self.hold_at_stake(ctx)

    def own_check(self, ctx: Context) -> Check:
        sizes: Terms = ()
        if self.hold_at_stake(ctx):
            hindrance.check_can(self.who, "standard")
            sizes = maneuvers.outsized(self.who, self.opponent)
        check = check_for(ctx, self.own, self.who, sizes, opposed=not self.watched)
        return replace(check, dc=None, dc_terms=()) if _is_weighted(self.own) else check

    def weights(self, ctx: Context) -> Terms:
        """Return the terms added to the opponent's successes. For a hack, they include the firewall."""
        if not _is_weighted(self.own):
            return ()
        found = tasks.demands(self.own, self.who, ctx.house_rules)
        firewall = found.bases if self.own.task_name == "hack" else ()
        return (*firewall, *found.adjustments)

    def cover_up(self, ctx: Context) -> Check | None:
        """Return the extra check that hides a watched escape."""
        sleight = replace(contest.SLEIGHT, inline=self.own.inline)
        return pool.build(sleight, self.who, ctx.house_rules) if self.is_watched_escape else None

    def their_checks(self, ctx: Context) -> list[tuple[Declaration, Check]]:
        """Return the checks that the opponent rolls. An opponent with a kept result rolls none."""
        if self.kept_result is not None:
            return []
        if self.theirs:
            ways = [self.theirs]
        else:
            ways = [for_task("spot")] if self.watched else contest.opposing_rolls(self.own)
            if self.opponent.state is not State.UP:
                return [(ways[0], pool.HELPLESS)]
        sizes = maneuvers.outsized(self.opponent, self.who) if self.hold_at_stake(ctx) else ()
        checks = [(each, check_for(ctx, each, self.opponent, sizes, opposed=True)) for each in ways]
        task = self.own.task
        if task and task.one_answer:
            return [max(checks, key=lambda each: mean(success_chances(each[1])))]
        return checks


def matchup(ctx: Context, typed: Contest, who: D10Character) -> Matchup:
    def specialties_of(name: str) -> tuple[str, ...] | None:
        found = names.opponents(ctx, name)
        if not found:
            return None
        sheets = (each for each in found if isinstance(each, D10Character))
        return tuple(own for sheet in sheets for own in sheet.own_specialties)

    typed = notation_for(who).with_opponent(typed, specialties_of)
    other = typed.opponent
    assert other is not None
    opponent = names.opponent(ctx, other.name, D10Character) if other.name else NOBODY
    match = Matchup(who, opponent, typed)
    # With no GM, nothing says which sheets are NPCs.
    is_played = opponent.key and ctx.gms and not opponent.is_npc
    if is_played and not (match.tends or other.check):
        task = match.own.task
        if task and task.npcs_only:
            raise Refusal(Text("d10.contest.npcs-only", other=opponent))
    return match


def check_words_fit(match: Matchup) -> None:
    """Refuse words that don't fit a contest.

    Both sides are checked at once, so a slip in the opponent's words doesn't wait for a player's answer.
    """
    own, theirs = match.own, match.theirs
    if (own.is_extended and not match.tends) or (theirs and (theirs.is_extended or theirs.assists)):
        raise Refusal(Text("d10.extended.plain"))
    if not (match.tends or own.assists):
        _check_contest_words(match, own, theirs)
    elif theirs or own.attack_words or not match.tends or match.opponent.key in ("", match.who.key):
        raise Refusal(Text("d10.assist.for-whom") if own.assists else Text("d10.aid.for-whom"))


def _check_contest_words(match: Matchup, own: Declaration, theirs: Declaration | None) -> None:
    sides = [own, theirs] if theirs else [own]
    if own.attack_words:
        raise Refusal(Text("d10.contest.is-attack"))
    if any(side.is_gene_lock for side in sides):
        raise Refusal(Text("d10.syntax.gene-lock"))
    has_only_a_name = bool(match.opponent.key) and not theirs
    if (theirs and theirs.meets_passive_spot) or (own.meets_passive_spot and not has_only_a_name):
        raise Refusal(Text("d10.passive.needs-watcher"))
    if any(side.is_initiative for side in sides):
        raise Refusal(Text("d10.contest.initiative"))
    if "hours" in own.conditions:
        raise Refusal(Text("d10.contest.hours"))
    if match.watched and own.task_name not in _WATCHABLE:
        raise Refusal(Text("d10.contest.unwatchable"))
    if match.who.key and match.who.key == match.opponent.key:
        raise Refusal(Text("d10.contest.own-opponent", who=match.who))
    if theirs:
        _check_opponents_words(theirs, match.opponent)
    elif own.dice is not None and not own.task_name:
        raise Refusal(Text("d10.contest.rolls-what", other=match.opponent))
    if not match.watched:
        _refuse_a_dc(own, theirs)


def _refuse_a_dc(own: Declaration, theirs: Declaration | None) -> None:
    """Refuse a DC on either side, since each has the other's successes to beat instead."""
    if _roller_sets_a_dc(own) or (theirs and _sets_a_dc(theirs)):
        watchable = own.task_name in _WATCHABLE
        raise Refusal(Text("d10.contest.no-dc-unless-watched" if watchable else "d10.contest.no-dc"))


def _check_opponents_words(theirs: Declaration, opponent: D10Character) -> None:
    if theirs.attack_words or theirs.spends_willpower or "hours" in theirs.conditions:
        raise Refusal(Text("d10.contest.plain-check"))
    ratings = ("RES", "COM") if theirs.task_name == "will" and theirs.dice is None else theirs.attributes
    needs_a_sheet = {*ratings, theirs.skill} - {*theirs.inline, None}
    if needs_a_sheet and not opponent.key:
        raise Refusal(Text("d10.contest.whose-ratings"))


def _is_weighted(declared: Declaration) -> bool:
    return declared.task is not None and declared.task.weighted


def _roller_sets_a_dc(declared: Declaration) -> bool:
    if not _is_weighted(declared):
        return _sets_a_dc(declared)
    if declared.task_name == "hack":
        return False
    condition_sets_dc = any(each.dc is not None for each in declared.circumstances.values())
    return bool(declared.dc) or condition_sets_dc or "words" in declared.conditions


def _sets_a_dc(declared: Declaration) -> bool:
    return bool(declared.figures.keys() & {"dc", "harder", "easier"}) or any(
        each.dc is not None
        or each.adjust
        or each.bands
        or each.reaches
        or (each.scale and _is_weighted(declared))
        for each in declared.circumstances.values()
    )
