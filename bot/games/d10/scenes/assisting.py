"""Rolls a check that helps someone else's."""

from bot.engine.context import Context
from bot.engine.replies.blocks import Headline, Rolled
from bot.games.d10.checks import aftermath
from bot.games.d10.checks.opposition import Matchup
from bot.games.d10.checks.showing import roll_facts, show, throw
from bot.games.d10.rules.book import named
from bot.games.d10.rules.scenes.assisting import Assist
from bot.store.records import Tone
from bot.text import Text


def roll_assist(ctx: Context, match: Matchup) -> Rolled:
    who = match.who
    friend = match.opponent
    skill = match.own.skill or ""
    check = match.own_check(ctx)
    rolled = throw(ctx, check)
    with ctx.about(who, friend):
        if rolled.successes:
            dice = Text("count.dice", count=rolled.successes)
            told = Text("d10.assist.gives", who=who, friend=friend, dice=dice, skill=named(skill))
            yield Headline(told, Tone.GOOD)
            yield Assist(friend.key, who.name, skill, rolled.successes)
        else:
            yield Headline(Text("d10.assist.fails", who=who, friend=friend), Tone.POOR)
        yield from show(ctx, who, rolled)
    yield from aftermath.spend_willpower(match.own, check, who)
    return roll_facts(rolled)
