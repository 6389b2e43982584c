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
def _acted_on(change: ActOn, ctx: Context, before: D10Character, who: D10Character) -> Blocks:
    moral = title(change.moral)
    in_full = Text("d10.morals.acts-on-named", who=who, moral=moral, name=who.morals[change.moral])
    yield Headline(Figure(who, in_full, Text("d10.morals.acts-on", who=who, moral=moral)))
    if who.willpower is not None and who.most_willpower is not None:
        yield Line(Figure(who, Text("d10.sheet.willpower", left=who.willpower, most=who.most_willpower)))


MORAL_USES = (
    GameUse[D10Character](
        title("virtue"),
        partial(_act_on, "virtue"),
        lambda who: "virtue" in who.morals and not who.virtue_used,
    ),
    GameUse[D10Character](
        title("vice"), partial(_act_on, "vice"), lambda who: "vice" in who.morals and not who.vice_used
    ),
)
