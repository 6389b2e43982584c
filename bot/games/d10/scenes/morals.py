"""/use virtue and /use vice."""

from functools import partial

from bot.engine.approval import report
from bot.engine.context import Context
from bot.engine.games.uses import GameUse
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.games.d10.rules.character import D10Character
from bot.games.d10.rules.renewals import ActOn
from bot.games.d10.sheet.morals import title
from bot.text import Figure, Refusal, Text


def _act_on(moral: str, ctx: Context, who: D10Character, more: str) -> Blocks:
    if more:
        raise Refusal(Text("d10.use.no-more-words", name=title(moral), words=more))
    yield ActOn(who.key, moral)


@report.register
def _report_virtue_or_vice(change: ActOn, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    moral = title(change.moral)
    in_full = Text("d10.morals.acts-on-named", who=who, moral=moral, name=who.morals[change.moral])
    yield Headline(Figure(who, in_full, Text("d10.morals.acts-on", who=who, moral=moral)))
    if who.willpower is not None and who.most_willpower is not None:
        yield Line(Figure(who, Text("d10.sheet.willpower", left=who.willpower, most=who.most_willpower)))


def _would_restore(moral: str, who: D10Character) -> bool:
    is_used = who.virtue_used if moral == "virtue" else who.vice_used
    return moral in who.morals and who.willpower_spent > 0 and not is_used


MORAL_USES = tuple(
    GameUse[D10Character](title(moral), partial(_act_on, moral), partial(_would_restore, moral))
    for moral in ("virtue", "vice")
)
