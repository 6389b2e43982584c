"""Infinite Horror's side of /roll, /odds and /ask."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from bot.engine.context import Context
from bot.engine.games.rolls import Odds, Rolling
from bot.engine.parameters.base import Choice
from bot.engine.replies.blocks import RollBlocks
from bot.engine.selectors import reach
from bot.games.d10.checks import opposition
from bot.games.d10.checks.contests import roll_contest
from bot.games.d10.checks.odds import odds
from bot.games.d10.checks.pools import notation_for
from bot.games.d10.checks.unopposed import roll_initiative, roll_unopposed
from bot.games.d10.combat.attacks import plan_attack, roll_attack
from bot.games.d10.rules.character import NOBODY, D10Character
from bot.games.d10.rules.consequences import SpendWillpower
from bot.games.d10.rules.declaration import Declaration
from bot.games.d10.rules.scenes.assistance import ForgetUser
from bot.games.d10.scenes.aid import roll_for
from bot.games.d10.scenes.extended import roll_extended, weigh_extended
from bot.games.d10.scenes.gene_lock import roll_gene_lock
from bot.games.d10.syntax import Contest, D10Notation, complete_attack, complete_roll, declare
from bot.games.d10.syntax.lexer import scan
from bot.notation.postlexer import meanings
from bot.text import Refusal, Text


def _declare_unopposed(contest: Contest) -> Declaration:
    """Declare a roll that names no other character, refusing one that needs another."""
    declared = declare(contest.check)
    if declared.assists:
        raise Refusal(Text("d10.assist.for-whom"))
    if declared.meets_passive_spot:
        raise Refusal(Text("d10.passive.needs-watcher"))
    return declared


def _extended_check(
    ctx: Context, contest: Contest, who: D10Character, target: D10Character | None
) -> Declaration | None:
    """Return the declaration of an extended check, or None for any other kind of roll."""
    if contest.opponent and contest.opponent.is_tended:
        declared = opposition.matchup(ctx, contest, who).own
    elif contest.opponent or target:
        return None
    else:
        declared = _declare_unopposed(contest)
    return declared if declared.is_extended else None


class D10Rolling(Rolling[D10Character]):
    """Rolls d10 checks. Every roll parses to a `Contest`, whose `opponent` is None for an ordinary check."""

    keeps_names_in = ("assisted", "helper")

    def forgetting(
        self, who: D10Character, user: str, names: Collection[str], someone: str
    ) -> list[ForgetUser]:
        change = ForgetUser(who.key, user, frozenset(names), someone)
        return [] if change.apply(who) == who else [change]

    def notation(self, ctx: Context, who: D10Character) -> D10Notation:
        return notation_for(who)

    def own_cost(self, who: D10Character, typed: str) -> SpendWillpower | None:
        tokens = scan(typed.lstrip("点點"))
        if len(tokens) == 1 and any(each.name == "wp" for each in meanings(tokens[0])):
            return SpendWillpower(who.key)
        return None

    def knows(self, words: str) -> bool:
        return all(token.type != "UNKNOWN" for token in scan(words))

    def reads_sheet(self, contest: Contest) -> bool:
        if contest.opponent and contest.opponent.name:
            return True
        declared = declare(contest.check)
        return declared.dice is None or bool(declared.task) or declared.spends_willpower

    def rating(self, who: D10Character, name: str) -> int:
        who.need(name)
        return who.rating(name)

    def margin(self, facts: Mapping[str, Any]) -> int | None:
        if not {"pool", "successes", "dc"} <= facts.keys():
            return None
        return int(facts["successes"] - (facts["dc"] or 0))

    def roll(self, ctx: Context, contest: Contest, who: D10Character) -> RollBlocks:
        if contest.opponent and contest.opponent.is_tended:
            return (yield from roll_for(ctx, contest, who))
        if contest.opponent:
            return (yield from roll_contest(ctx, contest, who))
        declared = _declare_unopposed(contest)
        if declared.is_extended:
            return (yield from roll_extended(ctx, contest, declared, who))
        if declared.is_gene_lock:
            return (yield from roll_gene_lock(ctx, declared, who))
        if declared.is_initiative:
            return (yield from roll_initiative(ctx, declared, who))
        if declared.attack_words:
            strike = yield from roll_attack(ctx, declared, plan_attack(ctx, declared, who, None), who, None)
            return strike.result
        return (yield from roll_unopposed(ctx, declared, who))

    def check_request(self, ctx: Context, contest: Contest) -> None:
        if contest.opponent:
            match = opposition.matchup(ctx, contest, NOBODY)
            opposition.check_words_fit(match)
            reach.refuse_hidden(ctx, match.opponent.name)
        else:
            _declare_unopposed(contest)

    def odds(
        self, ctx: Context, contest: Contest, who: D10Character, target: D10Character | None
    ) -> Callable[[], list[Odds]]:
        if extended := _extended_check(ctx, contest, who, target):
            pending = [weigh_extended(ctx, contest, extended, who)]
        else:
            pending = odds(ctx, contest, who, target)
        return lambda: [work() for work in pending]

    def how_to_guess(self, contest: Contest) -> Text:
        declared = declare(contest.check)
        is_opposed = not {"Trip", "Bull Rush", "Feint"}.isdisjoint(declared.specialties)
        return Text("odds.guess-pool" if is_opposed else "odds.guess-defense")

    def suggest(
        self, ctx: Context, typed: str, who: D10Character, saved: Mapping[str, str], *, attacking: bool
    ) -> Iterable[Choice]:
        complete = complete_attack if attacking else complete_roll
        return map(Choice._make, complete(typed, ctx.language, saved))
